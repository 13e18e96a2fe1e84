package style

import (
	"math"
	"slices"
)

// transitionIndex gives the last position in transition-property that covers p, or -1.
func (s *Style) transitionIndex(p *property) int {
	for i, name := range slices.Backward(s.transitionProperty) {
		if name == "all" || slices.ContainsFunc(lookup(name).longhands(), func(q *property) bool { return q.in(s.Direction) == p }) {
			return i
		}
	}
	return -1
}

// https://drafts.csswg.org/css-transitions/#starting
func (c *change) updateTransitions(m *animated) {
	if c.old == nil {
		return
	}
	for _, a := range m.list {
		if a.Kind == Transition && c.base.transitionIndex(lookup(a.Name).longhand) < 0 {
			a.disown()
		}
	}
	before := m.base
	if before == nil {
		before = c.old
	}
	changedProperties(before, c.base, func(p *property) {
		if p.group != motionGroup {
			c.updateTransition(m, p)
		}
	})
}

func (c *change) updateTransition(m *animated, p *property) {
	s, from, to := c.base, p.get(c.old), p.get(c.base)
	var running *Animation
	for _, a := range m.list {
		covers := slices.ContainsFunc(a.Effect.tracks, func(t track) bool { return t.property == p })
		if covers && a.Kind != Transition && isResolved(a.shown.Value) {
			return
		}
		if covers && a.Kind == Transition && a.isRelevant() && a.Effect.keyframes == nil {
			running = a
		}
	}
	shortening, reversingStart := 1.0, from
	if running != nil {
		t, progress := &running.Effect.tracks[0], running.progress().Value
		from = t.sample(progress, c.old)
		if reversingStart = from; p.holds(s, running.reversingStart) {
			shortening, reversingStart = min(math.Abs(progress*running.shortening+1-running.shortening), 1), t.stops[1].value
		}
		running.disown()
	}
	i := s.transitionIndex(p)
	if i < 0 || p.holds(s, from) {
		return
	}
	timing := Timing{Duration: cycle(s.transitionDuration, i), Delay: cycle(s.transitionDelay, i), Easing: cycle(s.transitionEasing, i), Iterations: 1, Fill: FillModeBackwards}
	if _, smooth := p.blend(from, to, 0.5, s); timing.Duration+timing.Delay <= 0 || !smooth && !cycle(s.transitionDiscrete, i) {
		return
	}
	if s.Display == DisplayNone && !c.displayTransitions() {
		return
	}
	if timing.Duration *= shortening; timing.Delay < 0 {
		timing.Delay *= shortening
	}
	a := c.newAnimation(Transition, p.name, &Effect{
		Timing: timing, Target: c.element, Pseudo: c.pseudo, resolvedFor: s,
		tracks: []track{{p, []stop{{at: 0, value: from}, {at: 1, value: to}}}},
	})
	a.reversingStart, a.shortening, a.position = reversingStart, shortening, c.timeline.generation
	m.add(a)
	_ = a.play(false) // fails only backward
}

// displayTransitions reports whether display itself has a transition, which keeps the element shown.
func (c *change) displayTransitions() bool {
	i := c.base.transitionIndex(properties().display)
	return i >= 0 && cycle(c.base.transitionDiscrete, i) && c.old.Display != DisplayNone
}
