package style

import (
	"cmp"
	"slices"

	"miniagent/dom"
)

// animated is the animations of an element or of one of its pseudo-elements.
type animated struct {
	// base is the style without them.
	base *Style
	// list is in the order in which they apply. It keeps a CSS animation for as long as animation-name does.
	list []*Animation
}

// elementMotion is indexed by Pseudo.
type elementMotion [After + 1]animated

func (r *Record) motion() *elementMotion {
	if r.extra == nil {
		return nil
	}
	return r.extra.motion
}

func (r *Record) ensureMotion() *elementMotion {
	extra := r.ensureExtra()
	if extra.motion == nil {
		extra.motion = new(elementMotion)
	}
	return extra.motion
}

func compareAnimations(a, b *Animation) int {
	if a.Kind == Transition && b.Kind == Transition {
		return cmp.Or(cmp.Compare(a.position, b.position), cmp.Compare(a.Name, b.Name))
	}
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.position, b.position), cmp.Compare(a.sequence, b.sequence))
}

func (m *animated) add(a *Animation) {
	if !slices.Contains(m.list, a) {
		m.list = append(m.list, a)
		slices.SortFunc(m.list, compareAnimations)
	}
}

// A change is the step from one style of an element or pseudo-element to the next.
type change struct {
	*Engine
	element *dom.Node
	pseudo  Pseudo
	// old is the last style with its animations, or nil. Base is the new one without.
	old, base, parent *Style
	matched           *matchSet
}

// mayMove reports whether a style names an animation or has a transition that takes time.
func (s *Style) mayMove() bool {
	if s == nil || s.Motion == Initial().Motion {
		return false
	}
	isPositive := func(ms float64) bool { return ms > 0 }
	return len(s.animationName) > 1 || s.animationName[0] != "none" ||
		slices.ContainsFunc(s.transitionDuration, isPositive) || slices.ContainsFunc(s.transitionDelay, isPositive)
}

// animate starts and cancels the animations that new styles call for, and gives those styles with all animations applied.
func (e *Engine) animate(el *dom.Node, r, above *Record, base *Style, pseudos *pseudoStyles) (*Style, *pseudoStyles) {
	if r.motion() == nil && !base.mayMove() && (pseudos == nil || !pseudos[Before].mayMove() && !pseudos[After].mayMove()) {
		return base, pseudos
	}
	var motion elementMotion
	if kept := r.motion(); kept != nil {
		motion = *kept
	}
	c := change{Engine: e, element: el, old: r.Style, base: base, parent: Initial(), matched: r.matched}
	if above != nil {
		c.parent = above.Style
	}
	if c.old == nil || c.old.Display == DisplayNone {
		c.old = e.startingStyle(el, r, above)
	}
	now, shown := c.run(&motion[NoPseudo]), pseudos
	for c.pseudo = Before; c.pseudo <= After; c.pseudo++ {
		c.old, c.base, c.parent = r.Pseudo(c.pseudo), pseudos.get(c.pseudo), now
		if s := c.run(&motion[c.pseudo]); s != c.base {
			shown = new(*shown)
			shown[c.pseudo] = s
		}
	}
	if slices.ContainsFunc(motion[:], func(m animated) bool { return len(m.list) > 0 }) {
		*r.ensureMotion() = motion
		r.extra.basePseudos = pseudos
	} else if r.extra != nil {
		r.extra.motion = nil
	}
	return now, shown
}

// startingStyle gives the style that @starting-style makes an element's transitions start from, or nil.
func (e *Engine) startingStyle(el *dom.Node, r, above *Record) *Style {
	if !r.hasStartingStyle {
		return nil
	}
	m := matching{Engine: e, element: el, ancestors: &anyAncestors, starting: true}
	s, _ := e.resolve(el, &Record{matched: m.run()}, above, needsMatch)
	return s
}

func (c *change) run(m *animated) *Style {
	if c.base == nil {
		m.cancelCSS()
		return nil
	}
	if m.base != c.base {
		c.updateTransitions(m)
		c.updateCSSAnimations(m)
	}
	m.base = c.base
	m.list = slices.DeleteFunc(m.list, func(a *Animation) bool {
		return (a.Kind != CSSAnimation || a.position < 0) && !a.isRelevant()
	})
	s := c.sample(m)
	if s.Display == DisplayNone && c.base.Display == DisplayNone {
		m.cancelCSS()
	}
	return s
}

// cancelCSS ends the transitions and CSS animations of something that is no longer rendered.
func (m *animated) cancelCSS() {
	m.base = nil
	m.list = slices.DeleteFunc(m.list, func(a *Animation) bool {
		if a.Kind != ScriptAnimation {
			a.disown()
		}
		return a.Kind != ScriptAnimation
	})
}

// disown cancels an animation that style no longer calls for.
func (a *Animation) disown() {
	a.shown.Value = Unresolved
	if a.Kind == CSSAnimation || a.PlayState() != "finished" {
		a.Cancel()
	}
	a.position = -1
}

// stopMotion follows the loss of an element's style.
func (r *Record) stopMotion() {
	if motion := r.motion(); motion != nil {
		for i := range motion {
			motion[i].cancelCSS()
		}
	}
}

func (c *change) sample(m *animated) *Style {
	b := derive(c.base)
	b.parent = c.parent
	for _, a := range m.list {
		if a.shown = a.progress(); !isResolved(a.shown.Value) || a.Removed {
			continue
		}
		effect := a.Effect
		if effect.keyframes != nil && effect.resolvedFor != c.base {
			var easing Easing
			if a.Kind == CSSAnimation {
				easing = cycle(c.base.animationEasing, max(a.position, 0))
			}
			effect.resolve(c.Engine, c.base, c.parent, easing)
		}
		for i := range effect.tracks {
			if t := &effect.tracks[i]; a.Kind == Transition || c.pseudo != NoPseudo || !c.matched.important.has(t.property) {
				b.set(t.property, t.sample(a.shown.Value, b.style))
			}
		}
	}
	if !slices.Contains(b.owned[:], true) {
		return c.base
	}
	if b.style.fontSize != c.base.fontSize {
		b.finishFont()
	}
	b.adjustBorders()
	return b.style
}

// https://drafts.csswg.org/css-animations/#animations
func (c *change) updateCSSAnimations(m *animated) {
	s, unclaimed := c.base, slices.DeleteFunc(slices.Clone(m.list), func(a *Animation) bool { return a.Kind != CSSAnimation || a.position < 0 })
	for i, name := range s.animationName {
		rule := c.keyframesNamed(c.element, name)
		if rule == nil || s.Display == DisplayNone && (c.old == nil || c.old.Display == DisplayNone) {
			continue
		}
		var a *Animation
		if at := slices.IndexFunc(unclaimed, func(a *Animation) bool { return a.Name == name }); at >= 0 {
			a, unclaimed = unclaimed[at], slices.Delete(unclaimed, at, at+1)
		} else if s.Display == DisplayNone {
			continue
		}
		c.updateCSSAnimation(m, a, i, rule)
	}
	for _, a := range unclaimed {
		a.disown()
	}
}

// updateCSSAnimation gives a, or a new animation if it is nil, the values at position i of the lists.
func (c *change) updateCSSAnimation(m *animated, a *Animation, i int, rule *Rule) {
	s, isNew := c.base, a == nil
	if isNew {
		a = c.newAnimation(CSSAnimation, rule.Name, &Effect{Target: c.element, Pseudo: c.pseudo})
	}
	effect := a.Effect
	if isNew || m.base == nil || m.base.Motion != s.Motion {
		effect.Timing = Timing{
			Delay: cycle(s.animationDelay, i), Duration: cycle(s.animationDuration, i), Iterations: cycle(s.animationIterations, i),
			Direction: cycle(s.animationDirection, i), Fill: cycle(s.animationFill, i),
		}
	}
	a.position, effect.keyframes, effect.resolvedFor = i, keyframesOf(rule, cycle(s.animationEasing, i)), nil
	m.add(a)
	// Neither call fails while the rate is positive, and style has nobody to tell if script has reversed it.
	switch paused := cycle(s.animationPaused, i); {
	case a.playedByScript || !isNew && paused == a.pausedByCSS:
		a.changed(false)
	case paused:
		a.pausedByCSS, _ = true, a.pause()
	default:
		a.pausedByCSS, _ = false, a.play(false)
	}
}

// keyframesNamed looks in the element's own shadow tree, then in its tree and those around it.
func (e *Engine) keyframesNamed(el *dom.Node, name string) *Rule {
	if name == "none" {
		return nil
	}
	host := el
	if el.ShadowRoot() == nil {
		host = hostOf(el)
	}
	for ; host != nil; host = hostOf(host) {
		if rule := e.rulesWithin(host).keyframes[name]; rule != nil {
			return rule
		}
	}
	return e.document.rules.keyframes[name]
}
