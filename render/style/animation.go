package style

import (
	"math"

	"miniagent/dom"
)

// AnimationKind says what made an animation. Later kinds override earlier ones.
type AnimationKind uint8

const (
	Transition AnimationKind = iota
	CSSAnimation
	ScriptAnimation
)

// A Promise is the state of an animation's ready or finished promise.
type Promise struct {
	Resolved bool
	// Script is set once script has asked for the promise.
	Script interface{ Settle(resolved bool) }
}

func (p *Promise) resolve() {
	if !p.Resolved && p.Script != nil {
		p.Script.Settle(true)
	}
	p.Resolved = true
}

// abort rejects the promise, and leaves a new one in its place.
func (p *Promise) abort() {
	if !p.Resolved && p.Script != nil {
		p.Script.Settle(false)
	}
	*p = Promise{}
}

type pendingTask uint8

const (
	nothingPending pendingTask = iota
	playPending
	pausePending
)

// An Animation plays an effect. Times are milliseconds, and may be Unresolved.
//
// https://drafts.csswg.org/web-animations-1/#animations
type Animation struct {
	dom.EventTarget
	Kind AnimationKind
	// Name is that of the keyframes, or of the transition's property.
	Name, ID        string
	Effect          *Effect // never nil
	Ready, Finished Promise
	// Persisted keeps a finished animation that others hide from being Removed.
	Persisted, Removed bool

	engine                        *Engine
	startTime, holdTime, lastTime float64
	rate                          float64
	pending                       pendingTask
	finishQueued, listed          bool
	// sequence orders animations by creation, and position orders those of one animation-name.
	sequence, position int

	// seen is the progress at the last frame, and shown the one in the target's style.
	seen, shown Progress
	// What a transition needs in order to be reversed.
	reversingStart value
	shortening     float64
	// pausedByCSS is animation-play-state as last applied, which playedByScript overrides.
	pausedByCSS, playedByScript bool
}

// NewAnimation makes an idle animation.
func (e *Engine) NewAnimation(effect *Effect) *Animation {
	return e.newAnimation(ScriptAnimation, "", effect)
}

func (e *Engine) newAnimation(kind AnimationKind, name string, effect *Effect) *Animation {
	e.timeline.created++
	a := &Animation{
		Kind: kind, Name: name, Effect: effect, Ready: Promise{Resolved: true}, engine: e, sequence: e.timeline.created,
		startTime: Unresolved, holdTime: Unresolved, lastTime: Unresolved, rate: 1, shown: Progress{Value: Unresolved},
	}
	effect.animation = a
	return a
}

// StartTime is the time of the timeline at which the current time was 0.
func (a *Animation) StartTime() float64 { return a.startTime }

// PlaybackRate is how fast the current time runs.
func (a *Animation) PlaybackRate() float64 { return a.rate }

// Pending reports whether the animation waits for a frame in order to play or pause.
func (a *Animation) Pending() bool { return a.pending != nothingPending }

func (a *Animation) runningTime() float64 { return (a.engine.TimelineTime() - a.startTime) * a.rate }

// CurrentTime is how far the animation has come.
func (a *Animation) CurrentTime() float64 {
	if isResolved(a.holdTime) || !isResolved(a.startTime) {
		return a.holdTime
	}
	// Between frames, the time stops at either end as it will when the finished state is updated.
	if a.rate > 0 {
		return min(a.runningTime(), a.Effect.EndTime())
	}
	return max(a.runningTime(), 0)
}

func (a *Animation) progress() Progress { return a.Effect.at(a.CurrentTime(), a.rate < 0) }

func (a *Animation) isAtEnd(time float64) bool {
	return a.rate > 0 && time >= a.Effect.EndTime()-timeTolerance || a.rate < 0 && time <= timeTolerance
}

// PlayState is "idle", "paused", "finished" or "running".
func (a *Animation) PlayState() string {
	switch time := a.CurrentTime(); {
	case !isResolved(time) && !isResolved(a.startTime) && !a.Pending():
		return "idle"
	case a.pending == pausePending || !isResolved(a.startTime) && a.pending != playPending:
		return "paused"
	case a.isAtEnd(time):
		return "finished"
	}
	return "running"
}

func (a *Animation) setTime(time float64) {
	if isResolved(a.holdTime) || !isResolved(a.startTime) || a.rate == 0 {
		a.holdTime = time
	} else {
		a.startTime = a.engine.TimelineTime() - time/a.rate
	}
	a.lastTime = Unresolved
}

// Seek sets the current time.
func (a *Animation) Seek(time float64) {
	a.setTime(time)
	if a.pending == pausePending {
		a.holdTime, a.startTime = time, Unresolved
		a.endPending()
	}
	a.changed(true)
}

func (a *Animation) endPending() {
	a.pending = nothingPending
	a.Ready.resolve()
}

func (a *Animation) beginPending(task pendingTask) {
	if !a.Pending() {
		a.Ready = Promise{}
	}
	a.pending = task
}

// SetStartTime sets the start time, which may be Unresolved.
func (a *Animation) SetStartTime(time float64) {
	previous := a.CurrentTime()
	if a.startTime = time; !isResolved(time) {
		a.holdTime = previous
	} else if a.rate != 0 {
		a.holdTime = Unresolved
	}
	if a.Pending() {
		a.endPending()
	}
	a.changed(true)
}

// SetPlaybackRate changes the rate, and keeps the current time.
func (a *Animation) SetPlaybackRate(rate float64) {
	time := a.CurrentTime()
	if a.rate = rate; isResolved(time) {
		a.setTime(time)
		a.changed(true)
	}
}

func invalidState(message string) error {
	return &dom.Exception{Name: "InvalidStateError", Message: message}
}

// rewound gives the time from which the animation plays in its direction.
func (a *Animation) rewound() (float64, error) {
	if a.rate >= 0 {
		return 0, nil
	}
	if end := a.Effect.EndTime(); !math.IsInf(end, 1) {
		return end, nil
	}
	return 0, invalidState("Cannot play reversed Animation with infinite target effect end.")
}

// Play is https://drafts.csswg.org/web-animations-1/#play-an-animation.
func (a *Animation) Play() error {
	a.playedByScript = true
	return a.play(true)
}

func (a *Animation) play(rewind bool) error {
	time := a.CurrentTime()
	if !isResolved(time) || rewind && (a.isAtEnd(time) || a.rate > 0 && time < 0 || a.rate < 0 && time > a.Effect.EndTime()) {
		from, err := a.rewound()
		if err != nil {
			return err
		}
		a.holdTime = from
	}
	if isResolved(a.holdTime) {
		a.startTime = Unresolved
	} else if a.pending != pausePending {
		return nil
	}
	a.beginPending(playPending)
	a.changed(false)
	return nil
}

// Pause is https://drafts.csswg.org/web-animations-1/#pause-an-animation.
func (a *Animation) Pause() error {
	a.playedByScript = true
	return a.pause()
}

func (a *Animation) pause() error {
	if a.PlayState() == "paused" {
		return nil
	}
	if !isResolved(a.CurrentTime()) {
		from, err := a.rewound()
		if err != nil {
			return err
		}
		a.holdTime = from
	}
	a.beginPending(pausePending)
	a.changed(false)
	return nil
}

// Reverse plays the other way.
func (a *Animation) Reverse() error {
	a.SetPlaybackRate(-a.rate)
	if time := a.CurrentTime(); isResolved(time) {
		a.holdTime = time
	}
	err := a.Play()
	if err != nil {
		a.SetPlaybackRate(-a.rate)
	}
	return err
}

// Finish is https://drafts.csswg.org/web-animations-1/#finish-an-animation.
func (a *Animation) Finish() error {
	limit := 0.0
	if a.rate > 0 {
		limit = a.Effect.EndTime()
	}
	if a.rate == 0 {
		return invalidState("Cannot finish Animation with a playbackRate of 0.")
	} else if math.IsInf(limit, 1) {
		return invalidState("Cannot finish Animation with an infinite target effect end.")
	}
	a.holdTime, a.startTime = limit, a.engine.TimelineTime()-limit/a.rate
	if a.Pending() {
		a.endPending()
	}
	a.changed(true)
	a.notifyFinished()
	return nil
}

// Cancel is https://drafts.csswg.org/web-animations-1/#cancel-an-animation.
func (a *Animation) Cancel() {
	if a.PlayState() == "idle" {
		return
	}
	a.queueCancelEvent()
	if a.Pending() {
		a.pending = nothingPending
		a.Ready.abort()
		a.Ready.Resolved = true
	}
	a.Finished.abort()
	a.startTime, a.holdTime, a.seen = Unresolved, Unresolved, Progress{}
	a.queuePlaybackEvent("cancel")
	a.changed(false)
}

// becomeReady runs the pending task, once a frame has shown the animation.
func (a *Animation) becomeReady() {
	switch {
	case a.pending == pausePending:
		a.holdTime, a.startTime = a.CurrentTime(), Unresolved
	case isResolved(a.holdTime) && a.rate == 0:
		a.startTime = a.engine.TimelineTime()
	case isResolved(a.holdTime):
		a.startTime, a.holdTime = a.engine.TimelineTime()-a.holdTime/a.rate, Unresolved
	}
	a.endPending()
	a.updateFinished(false)
}

// changed follows a change that script or style has made.
func (a *Animation) changed(didSeek bool) {
	a.updateFinished(didSeek)
	a.engine.track(a)
}

// https://drafts.csswg.org/web-animations-1/#update-an-animations-finished-state
func (a *Animation) updateFinished(didSeek bool) {
	if isResolved(a.startTime) && !a.Pending() {
		time := a.runningTime()
		if didSeek && isResolved(a.holdTime) {
			time = a.holdTime
		}
		switch limit := max(0, math.Copysign(a.Effect.EndTime(), a.rate)); {
		case a.isAtEnd(time) && didSeek:
			a.holdTime = time
		case a.isAtEnd(time) && (a.lastTime-limit)*a.rate > 0:
			a.holdTime = a.lastTime
		case a.isAtEnd(time):
			a.holdTime = limit
		case a.rate != 0:
			if didSeek && isResolved(a.holdTime) {
				a.startTime = a.engine.TimelineTime() - a.holdTime/a.rate
			}
			a.holdTime = Unresolved
		}
	}
	a.lastTime = a.CurrentTime()
	switch finished := a.PlayState() == "finished"; {
	case !finished && a.Finished.Resolved:
		a.Finished = Promise{}
	case !finished || a.Finished.Resolved || a.finishQueued:
	case a.Script == nil || a.engine.doc.Agent.QueueMicrotask == nil:
		a.notifyFinished()
	default:
		a.finishQueued = true
		a.engine.doc.Agent.QueueMicrotask("animation finish", func() {
			a.finishQueued = false
			a.notifyFinished()
		})
	}
}

func (a *Animation) notifyFinished() {
	if a.PlayState() == "finished" && !a.Finished.Resolved {
		a.Finished.resolve()
		a.queuePlaybackEvent("finish")
	}
}

// isRelevant reports whether the animation has an effect now, or will have.
func (a *Animation) isRelevant() bool {
	p := a.progress()
	return !a.Removed && (isResolved(p.Value) || p.phase == beforePhase && a.rate > 0 || p.phase == afterPhase && a.rate < 0)
}
