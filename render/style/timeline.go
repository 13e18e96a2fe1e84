package style

import (
	"cmp"
	"slices"

	"miniagent/dom"
)

// A timeline is the document's animations that need frames, and the events that they have queued.
//
// https://drafts.csswg.org/web-animations-1/#document-timelines
type timeline struct {
	active []*Animation
	events []AnimationEvent
	// created counts animations, and generation counts recalculations.
	created, generation int
}

// An AnimationEvent waits to be dispatched in the rendering steps.
type AnimationEvent struct {
	Target *dom.EventTarget
	Event  *dom.Event
}

// TimelineTime is the time by which animations run, in milliseconds.
func (e *Engine) TimelineTime() float64 {
	if e.Clock == nil {
		return 0
	}
	return e.Clock()
}

// track has frames look at an animation that has changed, and its target show it.
func (e *Engine) track(a *Animation) {
	if !a.listed {
		a.listed, e.timeline.active = true, append(e.timeline.active, a)
	}
	if !e.recalculating {
		e.show(a)
	}
	e.requestFrame()
}

func (e *Engine) requestFrame() {
	if e.OnAnimate != nil {
		e.OnAnimate()
	}
}

// show has the target restyled if the animation has moved since it was last sampled.
func (e *Engine) show(a *Animation) {
	effect := a.Effect
	if effect.Target == nil || effect.Target.Doc != e.doc || effect.Pseudo > After {
		return
	}
	r, now := ensureRecord(effect.Target), a.progress().Value
	if a.Kind == ScriptAnimation && a.isRelevant() {
		r.ensureMotion()[effect.Pseudo].add(a)
	}
	if r.Style != nil && r.motion() != nil && now != a.shown.Value && (isResolved(now) || isResolved(a.shown.Value)) {
		e.enqueue(effect.Target, r, needsSample)
	}
}

// IsAnimating reports whether animations need another frame.
func (e *Engine) IsAnimating() bool { return len(e.timeline.active)+len(e.timeline.events) > 0 }

// SampleAnimations has styles follow the timeline's time, which has moved on outside a frame.
func (e *Engine) SampleAnimations() {
	for _, a := range e.timeline.active {
		e.show(a)
	}
}

// compareComposite is the order of https://drafts.csswg.org/css-animations-2/#animation-composite-order.
func compareComposite(a, b *Animation) int {
	if a.Kind != b.Kind || a.Kind == ScriptAnimation {
		return compareAnimations(a, b)
	}
	return cmp.Or(compareInTree(a.Effect.Target, b.Effect.Target), cmp.Compare(a.Effect.Pseudo, b.Effect.Pseudo), compareAnimations(a, b))
}

// UpdateAnimations moves animations to the time of a frame. A microtask checkpoint and TakeAnimationEvents follow it.
//
// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
func (e *Engine) UpdateAnimations() {
	var eventful []*Animation
	e.timeline.active = slices.DeleteFunc(e.timeline.active, func(a *Animation) bool {
		e.show(a)
		a.listed = a.Pending() || a.rate != 0 && a.PlayState() == "running"
		if !a.listed || a.hasMoved() {
			eventful = append(eventful, a)
		}
		return !a.listed
	})
	slices.SortStableFunc(eventful, compareComposite)
	for _, a := range eventful {
		a.updateFinished(false)
		a.queuePhaseEvents()
	}
	for _, a := range eventful {
		if a.Kind == ScriptAnimation && a.Effect.Target != nil {
			e.removeReplaced(a.Effect)
		}
	}
}

// StartPendingAnimations follows the painting of a frame.
func (e *Engine) StartPendingAnimations() {
	for _, a := range e.timeline.active {
		if a.Pending() {
			a.becomeReady()
		}
	}
}

// TakeAnimationEvents gives the events that are due.
func (e *Engine) TakeAnimationEvents() []AnimationEvent {
	events := e.timeline.events
	e.timeline.events = nil
	return events
}

// removeReplaced drops the finished animations of an effect's target whose properties later ones all hide.
//
// https://drafts.csswg.org/web-animations-1/#removing-replaced-animations
func (e *Engine) removeReplaced(effect *Effect) {
	r := RecordOf(effect.Target)
	if r == nil || r.motion() == nil || effect.Pseudo > After {
		return
	}
	var hidden propertySet
	for _, a := range slices.Backward(r.motion()[effect.Pseudo].list) {
		if a.Kind != ScriptAnimation || !a.isRelevant() || a.PlayState() != "finished" || a.Effect.resolvedFor == nil {
			continue
		}
		shows := slices.ContainsFunc(a.Effect.tracks, func(t track) bool { return !hidden.has(t.property) })
		for _, t := range a.Effect.tracks {
			hidden.add(t.property)
		}
		if !shows && !a.Persisted {
			a.Removed = true
			a.queuePlaybackEvent("remove")
		}
	}
}

// Animations is getAnimations of an element, or of a document or shadow root with subtree set.
func (e *Engine) Animations(root *dom.Node, subtree bool) []*Animation {
	var found []*Animation
	for n := root; n != nil && (subtree || n == root); n = n.Following(root) {
		r := RecordOf(n)
		if r == nil || r.motion() == nil {
			continue
		}
		for pseudo, m := range r.motion() {
			for _, a := range m.list {
				if a.isRelevant() && (subtree || pseudo == 0) {
					found = append(found, a)
				}
			}
		}
	}
	slices.SortStableFunc(found, compareComposite)
	return found
}

// CommitStyles writes the values that an animation gives its target now into the style attribute. Style must be up to date.
func (e *Engine) CommitStyles(a *Animation) error {
	el := a.Effect.Target
	s := Of(el)
	if s == nil || s.Display == DisplayNone || a.Effect.Pseudo != NoPseudo {
		return invalidState("Target element is not rendered.")
	}
	if !isResolved(a.shown.Value) {
		return nil
	}
	e.EditInline(el, func(block *Declarations) (changed bool) {
		for _, t := range a.Effect.tracks {
			changed = block.Set(t.property.name, t.property.format(s), false) || changed
		}
		return changed
	})
	return nil
}
