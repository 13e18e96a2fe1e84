package webapi

import (
	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

// An eventTarget is any Go value that embeds a dom.EventTarget.
type eventTarget interface{ AsEventTarget() *dom.EventTarget }

// bindTarget makes object the one that stands for a target in events, and returns it.
func (g *Global) bindTarget(target *dom.EventTarget, object *script.Object) *script.Object {
	target.Script = object
	return object
}

// wrapTarget is the object of a node or of a bound target. It is nil for nil.
func (g *Global) wrapTarget(target *dom.EventTarget) *script.Object {
	if target == nil {
		return nil
	}
	if object, ok := target.Script.(*script.Object); ok {
		return object
	}
	return g.wrapNode(target.Node())
}

// fire dispatches a plain trusted event that does not bubble.
func (g *Global) fire(target *dom.EventTarget, kind string) {
	g.Scope.Agent.Dispatch(target, dom.NewEvent(kind, 0))
}

// https://dom.spec.whatwg.org/#interface-eventtarget
func eventTargetInterface() script.Interface {
	return script.Interface{Name: "EventTarget", Members: []script.Member{
		script.Constructor(0, func(g *Global, c script.Call) *dom.EventTarget {
			target := new(dom.EventTarget)
			g.bindTarget(target, c.Object())
			return target
		}),
		script.Action("addEventListener", 2, addEventListener).Costs(cost.DOMListener),
		script.Action("removeEventListener", 2, func(_ *Global, this eventTarget, c script.Call) {
			target, kind, callback := this.AsEventTarget(), c.String(0), listenerArgument(c)
			if capture, _ := listenerOptions(c); callback != nil {
				if l := target.FindListener(kind, callback, capture); l != nil {
					target.RemoveListener(l)
				}
			}
		}).Costs(cost.DOMListener),
		script.Method("dispatchEvent", 1, func(g *Global, this eventTarget, c script.Call) bool {
			e := script.Arg[*dom.Event](c, 0, "Event")
			if e.Uninitialized {
				c.Throw("InvalidStateError", "The event provided is uninitialized.")
			} else if e.Dispatching() {
				c.Throw("InvalidStateError", "The event is already being dispatched.")
			}
			e.Trusted = false
			return g.Scope.Agent.Dispatch(this.AsEventTarget(), e)
		}),
	}}
}

func listenerArgument(c script.Call) *script.Object {
	callback, ok := c.Arg(1).(*script.Object)
	if !ok && !script.IsNullish(c.Arg(1)) {
		c.ThrowTypeError("parameter 2 is not of type 'Object'.")
	}
	return callback
}

func listenerOptions(c script.Call) (capture bool, options script.Dictionary) {
	if _, ok := c.Arg(2).(*script.Object); !ok {
		return c.Bool(2), options
	}
	options = c.Dictionary(2)
	return options.Bool("capture"), options
}

// https://dom.spec.whatwg.org/#add-an-event-listener
func addEventListener(g *Global, this eventTarget, c script.Call) {
	target, kind, callback := this.AsEventTarget(), c.String(0), listenerArgument(c)
	capture, options := listenerOptions(c)
	l := &dom.Listener{Type: kind, Callback: callback, Capture: capture, Once: options.Bool("once")}
	if passive := options.Get("passive"); passive != nil {
		l.Passive = passive.ToBoolean()
	} else {
		l.Passive = g.passiveByDefault(target, kind)
	}
	signal := signalOption(c, options)
	if callback == nil || signal != nil && signal.Aborted {
		return
	}
	l.Handle = g.listenerFor(callback)
	target.AddListener(l)
	if signal != nil {
		signal.OnAbort(func() { target.RemoveListener(l) })
	}
}

// https://dom.spec.whatwg.org/#default-passive-value
func (g *Global) passiveByDefault(target *dom.EventTarget, kind string) bool {
	if kind != "wheel" && kind != "mousewheel" && kind != "touchstart" && kind != "touchmove" {
		return false
	}
	n := target.Node()
	return target == g.Scope.Target || n != nil && (n.Type == dom.DocumentNode || n == n.Doc.DocumentElement() || n == n.Doc.Body())
}

// listenerFor calls a function, or an object's handleEvent.
func (g *Global) listenerFor(object *script.Object) func(*dom.Event) {
	var function *script.Callback // found at the first call, which most listeners never get
	return func(e *dom.Event) {
		g.enterListener(e, func() {
			if function == nil {
				function = g.Realm.Callback(object)
			}
			if function != nil {
				function.Invoke(g.wrapTarget(e.CurrentTarget), g.wrapEvent(e))
			} else if method := g.Realm.Callback(object.Get("handleEvent")); method != nil {
				method.Invoke(object, g.wrapEvent(e))
			} else {
				g.Realm.ThrowTypeError("The provided callback's handleEvent is not a function.")
			}
		})
	}
}

// enterListener runs script for an event, which is window.event until the
// microtasks that follow have run.
func (g *Global) enterListener(e *dom.Event, call func()) {
	outer := g.dom.event
	if n := e.CurrentTarget.Node(); n == nil || !n.InShadowTree() {
		g.dom.event = e
	}
	defer func() { g.dom.event = outer }()
	g.Realm.Enter(script.Entry{Name: g.invokerName(e), Type: timeline.EventListener}, call)
}

// invokerName names a listener as a long animation frame's script entry does.
func (g *Global) invokerName(e *dom.Event) string {
	switch n := e.CurrentTarget.Node(); {
	case n.IsElement() && n.ID() != "":
		return n.Name() + "#" + n.ID() + ".on" + e.Type
	case n != nil:
		return n.Name() + ".on" + e.Type
	case e.CurrentTarget == g.Scope.Target && g.Window != nil:
		return "DOMWindow.on" + e.Type
	}
	return g.Realm.InterfaceOf(orNull(g.wrapTarget(e.CurrentTarget))) + ".on" + e.Type
}
