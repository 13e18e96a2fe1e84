package webapi

import (
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/tasksources"
)

// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames
// https://w3c.github.io/requestidlecallback/#window_extensions
func frameCallbackInterfaces() []script.Interface {
	return []script.Interface{
		{Into: []string{windowGlobal}, Members: []script.Member{
			script.Function("requestAnimationFrame", 1, requestAnimationFrame).Costs(cost.Timer),
			script.Action("cancelAnimationFrame", 1, func(g *Global, _ any, c script.Call) { g.Window.CancelAnimationFrame(uint32(c.Uint(0))) }),
			script.Function("requestIdleCallback", 1, requestIdleCallback).Costs(cost.Timer),
			script.Action("cancelIdleCallback", 1, func(g *Global, _ any, c script.Call) { g.Window.Idle.Cancel(uint32(c.Uint(0))) }),
		}},
		{Name: "IdleDeadline", Members: []script.Member{
			script.Getter("didTimeout", func(_ *Global, d *tasksources.IdleDeadline) bool { return d.DidTimeout }),
			script.Method("timeRemaining", 0, func(g *Global, d *tasksources.IdleDeadline, _ script.Call) time.Duration {
				g.Realm.ReadClock() // a loop on the deadline is a busy-wait like any other
				return d.Remaining()
			}).Costs(cost.None),
		}},
	}
}

func requestAnimationFrame(g *Global, c script.Call) int {
	callback := c.Callback(0)
	return int(g.Window.RequestAnimationFrame(func(frameTime time.Duration) {
		g.Realm.Call(userCallback("FrameRequestCallback"), callback, nil, g.Realm.Float(milliseconds(frameTime)))
	}))
}

func requestIdleCallback(g *Global, c script.Call) int {
	callback := c.Callback(0)
	var timeout time.Duration
	if v := c.Dictionary(1).Get("timeout"); v != nil {
		timeout = time.Duration(script.ToUnsignedLong(v)) * time.Millisecond
	}
	return int(g.Window.Idle.Request(func(deadline tasksources.IdleDeadline) {
		g.Scope.Loop.Inherited = &schedulingState{priority: tasksources.Background}
		g.Realm.Call(userCallback("IdleRequestCallback"), callback, nil, g.Realm.Wrap("IdleDeadline", &deadline))
	}, timeout))
}
