package webapi

import (
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/scheduler/timeline"
)

// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers
func timerMembers() []script.Member {
	clearer := func(name string) script.Member {
		return script.Action(name, 0, func(g *Global, _ any, c script.Call) { g.Scope.Timers.Clear(int32(c.Int(0))) })
	}
	return []script.Member{
		timerSetter("setTimeout", false), timerSetter("setInterval", true), clearer("clearTimeout"), clearer("clearInterval"),
		script.Action("queueMicrotask", 1, func(g *Global, _ any, c script.Call) {
			callback := c.Callback(0)
			g.Realm.QueueMicrotask("queueMicrotask", func() { callback.Invoke(nil) })
		}),
		script.Action("reportError", 1, func(g *Global, _ any, c script.Call) { g.Realm.ReportError(c.Arg(0)) }),
	}
}

func timerSetter(name string, repeats bool) script.Member {
	entry := userCallback("TimerHandler:" + name)
	return script.Function(name, 1, func(g *Global, c script.Call) int {
		var run func()
		if callback := g.Realm.Callback(c.Arg(0)); callback != nil {
			args := c.Rest(2)
			run = func() { g.Realm.Call(entry, callback, g.Realm.Global, args...) }
		} else {
			at := g.Realm.Stack().Top()
			source := script.Source{URL: at.URL, Line: at.Line, Column: at.Column, Text: c.String(0), Inline: true}
			run = func() { g.Realm.RunScript(source) }
		}
		return int(g.Scope.Timers.Set(run, time.Duration(c.Int(1))*time.Millisecond, repeats))
	}).Costs(cost.Timer)
}

// userCallback is the entry of a callback, named as long-animation-frame entries name it.
func userCallback(invoker string) script.Entry {
	return script.Entry{Name: invoker, Type: timeline.UserCallback}
}
