package webapi

import (
	"math"

	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render/style"
)

func (g *Global) wrapAnimation(a *style.Animation) *script.Object {
	if object, ok := a.Script.(*script.Object); ok {
		return object
	}
	class := [...]string{style.Transition: "CSSTransition", style.CSSAnimation: "CSSAnimation", style.ScriptAnimation: "Animation"}[a.Kind]
	return g.bindTarget(&a.EventTarget, g.Realm.Wrap(class, a))
}

// An animationPromise is the ready or finished promise of an animation.
type animationPromise struct {
	*script.Promise
	g         *Global
	animation *style.Animation
}

func (p animationPromise) Settle(resolved bool) {
	if resolved {
		p.Resolve(p.g.wrapAnimation(p.animation))
		return
	}
	// A cancelled animation is no unhandled rejection.
	p.g.Realm.Then(p.Object, nil, func(script.Value) {})
	p.Reject(p.g.Realm.NewError("AbortError", "The user aborted a request."))
}

func (g *Global) promiseOf(a *style.Animation, state *style.Promise) *script.Promise {
	if state.Script == nil {
		state.Script = animationPromise{g.Realm.NewPromise(), g, a}
		if state.Resolved {
			state.Script.Settle(true)
		}
	}
	return state.Script.(animationPromise).Promise
}

// timeValue makes null of an unresolved time.
func (g *Global) timeValue(ms float64) script.Value {
	if math.IsNaN(ms) {
		return script.Null()
	}
	return g.Realm.Float(ms)
}

func (g *Global) toTime(v script.Value) float64 {
	if script.IsNullish(v) {
		return style.Unresolved
	}
	ms := v.ToFloat()
	if math.IsNaN(ms) || math.IsInf(ms, 0) {
		g.Realm.ThrowTypeError("The provided double value is non-finite.")
	}
	return ms
}

func documentTimeline(g *Global) *script.Object { return g.Realm.Wrap("DocumentTimeline", g) }

// flushed brings style up to date for an animation that style controls.
func (g *Global) flushed(a *style.Animation) *style.Animation {
	if a.Kind != style.ScriptAnimation {
		g.Window.ForceStyle("Animation")
	}
	return a
}

func getAnimations(g *Global, root *dom.Node, c script.Call) *script.Object {
	subtree := !root.IsElement() || c.Dictionary(0).Bool("subtree")
	g.Window.ForceStyle("getAnimations")
	return script.ArrayOf(g.Realm, g.styles().Animations(root, subtree), g.wrapAnimation)
}

// https://drafts.csswg.org/web-animations-1/#programming-interface
func animationInterfaces() []script.Interface {
	name := func(attribute string) []script.Member {
		return []script.Member{script.Getter(attribute, func(_ *Global, a *style.Animation) string { return a.Name })}
	}
	return []script.Interface{
		{Name: "Animation", Parent: "EventTarget", Members: append(eventHandlers("finish", "cancel", "remove"), animationMembers()...)},
		{Name: "CSSAnimation", Parent: "Animation", Members: name("animationName")},
		{Name: "CSSTransition", Parent: "Animation", Members: name("transitionProperty")},
		{Name: "AnimationTimeline", Members: []script.Member{
			script.Getter("currentTime", func(g, _ *Global) float64 { return g.styles().TimelineTime() }),
		}},
		{Name: "DocumentTimeline", Parent: "AnimationTimeline"},
		{Into: []string{"Document"}, Members: []script.Member{singleton("timeline", documentTimeline)}},
		{Into: []string{"Document", "ShadowRoot", "Element"}, Members: []script.Member{script.Method("getAnimations", 0, getAnimations)}},
		{Into: []string{"Element"}, Members: []script.Member{
			script.Method("animate", 1, func(g *Global, el *dom.Node, c script.Call) *script.Object {
				a := g.styles().NewAnimation(g.newEffect(el, c, 0))
				if _, ok := c.Arg(1).(*script.Object); ok {
					a.ID = c.Dictionary(1).String("id", "")
				}
				object := g.wrapAnimation(a)
				c.Check(a.Play())
				return object
			}),
		}},
	}
}

func animationMembers() []script.Member {
	control := func(name string, run func(*style.Animation) error) script.Member {
		return script.Action(name, 0, func(g *Global, a *style.Animation, c script.Call) { c.Check(run(g.flushed(a))) })
	}
	return []script.Member{
		script.Constructor(0, func(g *Global, c script.Call) *style.Animation {
			effect := script.NullableArg[*style.Effect](c, 0, "AnimationEffect")
			if effect == nil {
				effect = &style.Effect{}
			}
			a := g.styles().NewAnimation(effect)
			g.bindTarget(&a.EventTarget, c.Object())
			return a
		}),
		script.Attribute("id", func(_ *Global, a *style.Animation) string { return a.ID }, func(_ *Global, a *style.Animation, id string) { a.ID = id }),
		script.Getter("effect", func(g *Global, a *style.Animation) *script.Object { return g.wrapEffect(a.Effect) }),
		singleton("timeline", documentTimeline),
		script.Attribute("startTime", func(g *Global, a *style.Animation) script.Value { return g.timeValue(a.StartTime()) },
			func(g *Global, a *style.Animation, v script.Value) { a.SetStartTime(g.toTime(v)) }),
		script.Attribute("currentTime", func(g *Global, a *style.Animation) script.Value { return g.timeValue(a.CurrentTime()) },
			func(g *Global, a *style.Animation, v script.Value) {
				if !script.IsNullish(v) {
					a.Seek(g.toTime(v))
				} else if !math.IsNaN(a.CurrentTime()) {
					g.Realm.ThrowTypeError("currentTime may not be changed from resolved to unresolved")
				}
			}),
		script.Attribute("playbackRate", func(_ *Global, a *style.Animation) float64 { return a.PlaybackRate() },
			func(g *Global, a *style.Animation, v script.Value) { a.SetPlaybackRate(g.toTime(v.ToNumber())) }),
		script.Action("updatePlaybackRate", 1, func(_ *Global, a *style.Animation, c script.Call) { a.SetPlaybackRate(c.Finite(0)) }),
		script.Getter("playState", func(g *Global, a *style.Animation) string { return g.flushed(a).PlayState() }),
		script.Getter("pending", func(g *Global, a *style.Animation) bool { return g.flushed(a).Pending() }),
		script.Getter("replaceState", func(_ *Global, a *style.Animation) string {
			switch {
			case a.Persisted:
				return "persisted"
			case a.Removed:
				return "removed"
			}
			return "active"
		}),
		script.Getter("ready", func(g *Global, a *style.Animation) *script.Promise { return g.promiseOf(a, &a.Ready) }),
		script.Getter("finished", func(g *Global, a *style.Animation) *script.Promise { return g.promiseOf(a, &a.Finished) }),
		control("play", (*style.Animation).Play),
		control("pause", (*style.Animation).Pause),
		control("reverse", (*style.Animation).Reverse),
		control("finish", (*style.Animation).Finish),
		script.Action("cancel", 0, func(_ *Global, a *style.Animation, _ script.Call) { a.Cancel() }),
		script.Action("persist", 0, func(_ *Global, a *style.Animation, _ script.Call) {
			a.Persisted, a.Removed = true, false
			a.Effect.Changed()
		}),
		script.Action("commitStyles", 0, func(g *Global, a *style.Animation, c script.Call) {
			g.Window.ForceStyle("commitStyles")
			c.Check(g.styles().CommitStyles(a))
		}),
	}
}
