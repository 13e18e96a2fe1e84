package webapi

import (
	"github.com/dop251/goja"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
)

// eventHandlers declares the on* attributes for types of event.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes
func eventHandlers(kinds ...string) []script.Member {
	members := make([]script.Member, len(kinds))
	for i, kind := range kinds {
		members[i] = script.Attribute("on"+dom.LowerASCII(kind),
			func(g *Global, this eventTarget) script.Value { return g.handler(this.AsEventTarget(), kind) },
			func(g *Global, this eventTarget, v script.Value) { g.setHandler(this.AsEventTarget(), kind, v) },
		).Costs(cost.DOMListener)
	}
	return members
}

// handlerOwner is nil for a handler that a body has no window to forward to.
func handlerOwner(target *dom.EventTarget, kind string) *dom.EventTarget {
	if n := target.Node(); n != nil {
		return n.HandlerTarget(kind)
	}
	return target
}

func (g *Global) handler(target *dom.EventTarget, kind string) script.Value {
	if target = handlerOwner(target, kind); target == nil || target.Handler(kind) == nil {
		return script.Null()
	}
	return orNull(g.compiledHandler(target.Handler(kind), target, kind))
}

func (g *Global) setHandler(target *dom.EventTarget, kind string, v script.Value) {
	if target = handlerOwner(target, kind); target == nil {
		return
	}
	if object, ok := v.(*script.Object); ok {
		target.SetHandler(kind, &dom.Handler{Callback: object})
	} else {
		target.SetHandler(kind, nil)
	}
}

// compiledHandler is a handler's function, or nil if its text has a syntax error.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler
func (g *Global) compiledHandler(h *dom.Handler, target *dom.EventTarget, kind string) *script.Object {
	if element := h.Element; element != nil && element.Doc.Window != nil {
		h.Element = nil
		name, parameters := "on"+dom.LowerASCII(kind), []string{"event"}
		var scopes []*script.Object
		if target.Node() != nil {
			scopes = append(scopes, g.wrapNode(&element.Doc.Node))
			if form := element.Form(); form != nil {
				scopes = append(scopes, g.wrapNode(form))
			}
			scopes = append(scopes, g.wrapNode(element))
		} else if kind == "error" {
			parameters = []string{"event", "source", "lineno", "colno", "error"}
		}
		source := script.Source{URL: g.Scope.URL, Text: element.Attr(name), Inline: true, Line: element.AttributeLine(name)}
		if thrown := g.Realm.Try(func() { h.Callback = g.Realm.CompileFunction(source, name, parameters, scopes...).Object }); thrown != nil {
			g.Realm.ReportError(thrown)
		}
	}
	object, _ := h.Callback.(*script.Object)
	return object
}

// https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
func (g *Global) callHandler(h *dom.Handler, e *dom.Event) {
	g.enterListener(e, func() {
		f := g.Realm.Callback(orNull(g.compiledHandler(h, e.CurrentTarget, e.Type)))
		if f == nil {
			return
		}
		this := g.wrapTarget(e.CurrentTarget)
		if e.Type == "error" && e.Interface == "ErrorEvent" && e.CurrentTarget == g.Scope.Target {
			event := g.wrapEvent(e)
			result := f.Invoke(this, event.Get("message"), event.Get("filename"), event.Get("lineno"), event.Get("colno"), event.Get("error"))
			if result.StrictEquals(g.Realm.Bool(true)) {
				e.PreventDefault()
			}
			return
		}
		result := f.Invoke(this, g.wrapEvent(e))
		if e.Interface == "BeforeUnloadEvent" && !script.IsNullish(result) || !goja.IsUndefined(result) && result.StrictEquals(g.Realm.Bool(false)) {
			e.PreventDefault()
		}
	})
}
