package webapi

import (
	"time"

	"miniagent/agent/script"
	"miniagent/dom"
)

// An abortSignal is the value behind an AbortSignal. An heir of that interface
// embeds one, and binds its own object.
type abortSignal struct {
	dom.AbortSignal
	object *script.Object
}

// A signalHolder is an abortSignal, or a value that embeds one.
type signalHolder interface{ asSignal() *abortSignal }

func (s *abortSignal) asSignal() *abortSignal { return s }

// bindSignal makes object the one that stands for s.
func (g *Global) bindSignal(s *abortSignal, object *script.Object) {
	s.object = g.bindTarget(&s.EventTarget, object)
}

func (g *Global) newAbortSignal() *abortSignal {
	s := new(abortSignal)
	g.bindSignal(s, g.Realm.Wrap("AbortSignal", s))
	return s
}

// signalOption is the signal member of an options object, or nil if it has none.
func signalOption(c script.Call, options script.Dictionary) *abortSignal {
	v := options.Get("signal")
	if v == nil {
		return nil
	}
	return toSignal(c, v)
}

func toSignal(c script.Call, v script.Value) *abortSignal {
	holder, ok := script.Unwrap[signalHolder](c.Realm, v)
	if !ok {
		c.ThrowTypeError("Failed to convert value to 'AbortSignal'.")
	}
	return holder.asSignal()
}

// followSignals makes s abort when any signal of the first argument does.
func followSignals(s *abortSignal, c script.Call) {
	var sources []*dom.AbortSignal
	for _, v := range c.Sequence(0) {
		sources = append(sources, &toSignal(c, v).AbortSignal)
	}
	s.Follow(sources...)
}

func (s *abortSignal) reason() script.Value {
	reason, _ := s.Reason.(script.Value)
	return reason
}

// throwIfAborted throws the reason. s may be nil.
func (s *abortSignal) throwIfAborted() {
	if s != nil && s.Aborted {
		panic(s.reason())
	}
}

// onAbort has run called when s aborts, until forget is. s may be nil.
func (s *abortSignal) onAbort(run func(reason script.Value)) (forget func()) {
	if s == nil {
		return func() {}
	}
	return s.OnAbort(func() { run(s.reason()) })
}

// abortWith aborts s for the reason in the first argument.
func (g *Global) abortWith(s *abortSignal, c script.Call) {
	reason := c.Arg(0)
	if !c.Has(0) {
		reason = g.Realm.NewError("AbortError", "signal is aborted without reason")
	}
	g.Scope.Agent.Abort(&s.AbortSignal, reason)
}

// An abortController is the value behind an AbortController or one of its heirs.
type abortController struct{ signal signalHolder }

// https://dom.spec.whatwg.org/#aborting-ongoing-activities
func abortInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "AbortController", Members: []script.Member{
			script.Constructor(0, func(g *Global, _ script.Call) *abortController { return &abortController{g.newAbortSignal()} }),
			script.Getter("signal", func(_ *Global, a *abortController) *script.Object { return a.signal.asSignal().object }),
			script.Action("abort", 0, func(g *Global, a *abortController, c script.Call) { g.abortWith(a.signal.asSignal(), c) }),
		}},
		{Name: "AbortSignal", Parent: "EventTarget", Members: append(eventHandlers("abort"),
			script.Getter("aborted", func(_ *Global, s signalHolder) bool { return s.asSignal().Aborted }),
			script.Getter("reason", func(_ *Global, s signalHolder) script.Value { return s.asSignal().reason() }),
			script.Action("throwIfAborted", 0, func(_ *Global, s signalHolder, _ script.Call) { s.asSignal().throwIfAborted() }),
			script.Static("abort", 0, func(g *Global, c script.Call) *script.Object {
				s := g.newAbortSignal()
				g.abortWith(s, c)
				return s.object
			}),
			script.Static("any", 1, func(g *Global, c script.Call) *script.Object {
				s := g.newAbortSignal()
				followSignals(s, c)
				return s.object
			}),
			script.Static("timeout", 1, abortAfter),
		)},
	}
}

func abortAfter(g *Global, c script.Call) *script.Object {
	const longest = 1 << 40 // milliseconds, which no run reaches
	s, delay := g.newAbortSignal(), c.Finite(0)
	if delay < 0 {
		c.ThrowTypeError("Value is outside the 'unsigned long long' value range.")
	}
	g.Scope.Timers.Set(func() {
		g.Scope.Agent.Abort(&s.AbortSignal, g.Realm.NewError("TimeoutError", "signal timed out"))
	}, time.Duration(min(delay, longest))*time.Millisecond, false)
	return s.object
}
