package webapi

import (
	"cmp"
	"time"

	"github.com/dop251/goja"

	"miniagent/agent/script"
	"miniagent/dom"
)

// wrapEvent is an event's object, or nil for nil.
func (g *Global) wrapEvent(e *dom.Event) *script.Object {
	if e == nil {
		return nil
	}
	if object, ok := e.Script.(*script.Object); ok {
		return object
	}
	return g.bindEvent(e, g.Realm.Wrap(cmp.Or(e.Interface, "Event"), e))
}

// bindEvent gives an event's object isTrusted, which is its own so that no page can forge it.
func (g *Global) bindEvent(e *dom.Event, object *script.Object) *script.Object {
	if g.dom.isTrusted == nil {
		g.dom.isTrusted = g.Realm.NewFunction("get isTrusted", 0, func(c goja.FunctionCall) script.Value {
			event, ok := script.Unwrap[*dom.Event](g.Realm, c.This)
			if !ok {
				g.Realm.ThrowTypeError("Illegal invocation")
			}
			return g.Realm.Bool(event.Trusted)
		})
	}
	g.Realm.Check(object.DefineAccessorProperty("isTrusted", g.dom.isTrusted, nil, goja.FLAG_FALSE, goja.FLAG_TRUE))
	e.Script = object
	return object
}

// constructEvent does what every event's constructor begins with.
func (g *Global) constructEvent(c script.Call, class string) (*dom.Event, script.Dictionary) {
	kind, init := c.String(0), c.Dictionary(1)
	e := &dom.Event{
		Type: kind, Interface: class, TimeStamp: g.Scope.Now(),
		Bubbles: init.Bool("bubbles"), Cancelable: init.Bool("cancelable"), Composed: init.Bool("composed"),
	}
	g.bindEvent(e, c.Object())
	return e, init
}

// initEvent does what every legacy init method begins with, and reports whether it may go on.
func initEvent(e *dom.Event, c script.Call) bool { return e.Init(c.String(0), c.Bool(1), c.Bool(2)) }

// https://dom.spec.whatwg.org/#interface-event
func eventInterface() script.Interface {
	target := func(g *Global, e *dom.Event) *script.Object { return g.wrapTarget(e.Target) }
	return script.Interface{Name: "Event", Members: append(constants("NONE", "CAPTURING_PHASE", "AT_TARGET", "BUBBLING_PHASE"),
		script.Constructor(1, func(g *Global, c script.Call) *dom.Event {
			e, _ := g.constructEvent(c, "")
			return e
		}),
		script.Getter("type", func(_ *Global, e *dom.Event) string { return e.Type }),
		script.Getter("target", target),
		script.Getter("currentTarget", func(g *Global, e *dom.Event) *script.Object { return g.wrapTarget(e.CurrentTarget) }),
		script.Getter("eventPhase", func(_ *Global, e *dom.Event) int { return int(e.Phase) }),
		script.Getter("bubbles", func(_ *Global, e *dom.Event) bool { return e.Bubbles }),
		script.Getter("cancelable", func(_ *Global, e *dom.Event) bool { return e.Cancelable }),
		script.Getter("defaultPrevented", func(_ *Global, e *dom.Event) bool { return e.DefaultPrevented() }),
		script.Getter("composed", func(_ *Global, e *dom.Event) bool { return e.Composed }),
		script.Getter("timeStamp", func(_ *Global, e *dom.Event) time.Duration { return e.TimeStamp }),
		script.Getter("srcElement", target),
		script.Attribute("returnValue", func(_ *Global, e *dom.Event) bool { return !e.DefaultPrevented() },
			func(_ *Global, e *dom.Event, allowed bool) {
				if !allowed {
					e.PreventDefault()
				}
			}),
		script.Attribute("cancelBubble", func(_ *Global, e *dom.Event) bool { return e.Stopped() },
			func(_ *Global, e *dom.Event, stop bool) {
				if stop {
					e.StopPropagation()
				}
			}),
		script.Method("composedPath", 0, func(g *Global, e *dom.Event, _ script.Call) *script.Object {
			return script.ArrayOf(g.Realm, e.ComposedPath(), g.wrapTarget)
		}),
		script.Action("initEvent", 1, func(_ *Global, e *dom.Event, c script.Call) { initEvent(e, c) }),
		script.Action("preventDefault", 0, func(_ *Global, e *dom.Event, _ script.Call) { e.PreventDefault() }),
		script.Action("stopImmediatePropagation", 0, func(_ *Global, e *dom.Event, _ script.Call) { e.StopImmediatePropagation() }),
		script.Action("stopPropagation", 0, func(_ *Global, e *dom.Event, _ script.Call) { e.StopPropagation() }),
	)}
}
