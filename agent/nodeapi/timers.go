package nodeapi

import (
	"github.com/dop251/goja"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/tasksources"
)

// A timer is a Timeout or an Immediate.
type timer struct {
	*tasksources.Handle
	id int
}

func (h *host) timerFunctions(as declare) []script.Member {
	return []script.Member{
		member(as, "setTimeout", h.setTimer("setTimeout", false)).Costs(cost.Timer),
		member(as, "setInterval", h.setTimer("setInterval", true)).Costs(cost.Timer),
		member(as, "setImmediate", h.setImmediate).Costs(cost.Timer),
		member(as, "clearTimeout", h.clearTimer("Timeout")),
		member(as, "clearInterval", h.clearTimer("Timeout")),
		member(as, "clearImmediate", h.clearTimer("Immediate")),
	}
}

func (h *host) setTimer(name string, repeats bool) function {
	return func(c script.Call) script.Value {
		f, args := h.callback(c.Arg(0)), c.Rest(2)
		h.timerID++
		t := &timer{id: h.timerID}
		object := h.realm.Wrap("Timeout", t)
		t.Handle = h.loop.SetTimer(func() {
			if !repeats {
				delete(h.timers, t.id)
			}
			h.call(name, f, object, args...)
		}, c.Float(1), repeats)
		return object
	}
}

func (h *host) setImmediate(c script.Call) script.Value {
	f, args, t := h.callback(c.Arg(0)), c.Rest(1), new(timer)
	object := h.realm.Wrap("Immediate", t)
	t.Handle = h.loop.SetImmediate(func() { h.call("setImmediate", f, object, args...) })
	return object
}

func (h *host) clearTimer(class string) function {
	return func(c script.Call) script.Value {
		var t *timer
		if h.realm.Implements(c.Arg(0), class) {
			t, _ = script.Unwrap[*timer](h.realm, c.Arg(0))
		} else if goja.IsNumber(c.Arg(0)) || goja.IsString(c.Arg(0)) {
			t = h.timers[c.Int(0)]
		}
		if t != nil {
			t.Clear()
			delete(h.timers, t.id)
		}
		return nil
	}
}

func (h *host) timerInterfaces() []script.Interface {
	chained := func(name string, f func(*timer)) script.Member {
		return script.Method(name, 0, func(_ any, t *timer, c script.Call) script.Value {
			f(t)
			return c.This
		})
	}
	handle := []script.Member{
		chained("ref", func(t *timer) { t.SetRef(true) }),
		chained("unref", func(t *timer) { t.SetRef(false) }),
		script.Method("hasRef", 0, func(_ any, t *timer, _ script.Call) bool { return t.HasRef() }),
	}
	return []script.Interface{
		namespace("timers", h.timerFunctions(script.Static)...),
		{Name: "Immediate", Hidden: true, Members: handle},
		{Name: "Timeout", Hidden: true, Members: append(handle,
			chained("refresh", (*timer).Refresh),
			chained("close", (*timer).Clear),
			script.Method("valueOf", 0, func(_ any, t *timer, _ script.Call) int {
				if t.Pending() {
					h.timers[t.id] = t
				}
				return t.id
			}),
		)},
	}
}
