package style

import "miniagent/dom"

func (a *Animation) queuePlaybackEvent(kind string) {
	if !a.HasListeners(kind) {
		return
	}
	fields := dom.Fields{"timelineTime": a.engine.TimelineTime()}
	if time := a.CurrentTime(); isResolved(time) {
		fields["currentTime"] = time
	}
	a.queue(&a.EventTarget, dom.NewEvent(kind, 0).As("AnimationPlaybackEvent", fields))
}

func (a *Animation) queue(target *dom.EventTarget, event *dom.Event) {
	a.engine.timeline.events = append(a.engine.timeline.events, AnimationEvent{target, event})
	a.engine.requestFrame()
}

// queueElementEvent queues animationstart, transitionend or the like, given the end of its name.
func (a *Animation) queueElementEvent(suffix string, elapsed float64) {
	fields := dom.Fields{"elapsedTime": elapsed / 1000, "pseudoElement": a.Effect.Pseudo.String()}
	var event *dom.Event
	if a.Kind == Transition {
		fields["propertyName"] = a.Name
		event = dom.NewEvent("transition"+suffix, dom.Bubbles|dom.Cancelable).As("TransitionEvent", fields)
	} else {
		fields["animationName"] = a.Name
		event = dom.NewEvent("animation"+suffix, dom.Bubbles|dom.Cancelable).As("AnimationEvent", fields)
	}
	a.queue(a.Effect.Target.AsTarget(), event)
}

func (a *Animation) queueCancelEvent() {
	if a.Kind != ScriptAnimation && a.seen.phase != idlePhase && a.seen.phase != afterPhase {
		a.queueElementEvent("cancel", max(0, min(a.CurrentTime()-a.Effect.Delay, a.Effect.ActiveDuration())))
	}
}

// queuePhaseEvents reports how a transition or CSS animation has moved since the last frame.
//
// https://drafts.csswg.org/css-animations-2/#event-dispatch
// https://drafts.csswg.org/css-transitions-2/#event-dispatch
func (a *Animation) queuePhaseEvents() {
	was, now, t := a.seen, a.progress(), &a.Effect.Timing
	if a.seen = now; a.Kind == ScriptAnimation || a.position < 0 || now.phase == idlePhase {
		return
	}
	start, end := max(0, min(-t.Delay, t.ActiveDuration())), max(0, min(t.EndTime()-t.Delay, t.ActiveDuration()))
	if was.phase == idlePhase {
		if was.phase = beforePhase; a.Kind == Transition {
			a.queueElementEvent("run", start)
		}
	}
	if was.phase > now.phase {
		start, end = end, start
	}
	switch {
	case was.phase != now.phase:
		if was.phase != activePhase {
			a.queueElementEvent("start", start)
		}
		if now.phase != activePhase {
			a.queueElementEvent("end", end)
		}
	case now.phase == activePhase && now.Iteration != was.Iteration:
		a.queueElementEvent("iteration", max(now.Iteration, was.Iteration)*t.Duration)
	}
}

// hasMoved reports whether the animation is in another phase or iteration than at the last frame.
// As in Chromium, one that has yet to start sends no events.
func (a *Animation) hasMoved() bool {
	p := a.progress()
	return (a.pending != playPending || isResolved(a.startTime)) &&
		(p.phase != a.seen.phase || p.phase == activePhase && p.Iteration != a.seen.Iteration)
}
