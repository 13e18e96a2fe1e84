package page

import (
	"time"

	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// An animationClock stands still for the length of a task.
type animationClock struct {
	time time.Duration
	task timeline.ID
	// sampled is the time that styles were last asked to follow.
	sampled time.Duration
}

func (w *Window) startAnimations() {
	w.Renderer.Styles.Clock = func() float64 { return float64(w.animationTime()) / float64(time.Millisecond) }
	w.Renderer.Styles.OnAnimate = func() {
		if w.phase == betweenFrames {
			w.RequestFrame()
		}
	}
}

// animationTime is that of the frame or, between frames, of the last rendering opportunity.
func (w *Window) animationTime() time.Duration {
	clock := &w.styling.clock
	if task := w.Loop.Task(); task != clock.task {
		clock.task, clock.time = task, max(clock.time, w.Loop.Clock.Now().Truncate(tasksources.FrameInterval)-w.TimeOrigin)
	}
	return clock.time
}

// sampleAnimations lets script that reads a style between frames see animations where they are by now.
func (w *Window) sampleAnimations() {
	if styles := w.Renderer.Styles; styles.IsAnimating() && w.animationTime() != w.styling.clock.sampled {
		w.styling.clock.sampled = w.styling.clock.time
		styles.SampleAnimations()
	}
}

// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
func (w *Window) updateAnimations(frameTime time.Duration) {
	w.styling.clock = animationClock{time: frameTime, task: w.Loop.Task(), sampled: frameTime}
	styles := w.Renderer.Styles
	if !styles.IsAnimating() {
		return
	}
	styles.UpdateAnimations()
	w.Loop.Checkpoint()
	for _, queued := range styles.TakeAnimationEvents() {
		w.Agent.Dispatch(queued.Target, queued.Event)
	}
}

// animationsNeedFrame follows each frame. The animations that it first showed start from its time.
func (w *Window) animationsNeedFrame() bool {
	w.Renderer.Styles.StartPendingAnimations()
	return w.Renderer.Styles.IsAnimating()
}
