package tasksources

import (
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// FrameInterval is the time between rendering opportunities: 60 to a second.
const FrameInterval = (time.Second + 59) / 60

// compositorHop is how long a request for a frame takes to come back as a task.
const compositorHop = 500 * time.Microsecond

// Frames is the rendering task source. It queues a task only when a frame has
// been asked for, and at most one for each refresh of the display.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#rendering-opportunity
type Frames struct {
	loop   *scheduler.Loop
	queue  *scheduler.Queue
	render func(opportunity time.Duration, missed int)

	wanted    bool
	suspended bool
	rendering bool
	due       time.Duration // the first opportunity since the frame was wanted
	last      time.Duration // the opportunity that the last frame took
	refresh   *scheduler.Arrival
	task      *scheduler.Task
}

// NewFrames makes the source. Its tasks call render with the opportunity's time
// and the number of earlier ones that went by while the thread was busy.
func NewFrames(loop *scheduler.Loop, render func(opportunity time.Duration, missed int)) *Frames {
	return &Frames{loop: loop, queue: loop.NewQueue(timeline.FromRendering, timeline.Normal), render: render, last: -FrameInterval}
}

// Request asks for a frame. As in Chromium, it comes almost at once if the
// present refresh has had none, and otherwise with the next.
func (s *Frames) Request() {
	if s.wanted {
		return
	}
	s.wanted = true
	if s.suspended {
		return
	}
	s.loop.Emit(timeline.Record{Kind: timeline.FrameRequested})
	if !s.rendering {
		s.postAt(max(s.last+FrameInterval, s.loop.Clock.Now()+compositorHop))
	}
}

// Hurry is called once a click or key has been handled. If that changed the
// page, the frame goes ahead of the page's tasks, and starts at once unless
// this refresh has had its frame.
func (s *Frames) Hurry() {
	if !s.Wanted() || s.rendering {
		return
	}
	s.loop.InputAwaitsFrame()
	if !s.task.Pending() {
		s.postSoonest()
	}
}

// Wanted reports whether a frame is on its way.
func (s *Frames) Wanted() bool { return s.wanted && !s.suspended }

// nextOpportunity is the time of the display's next refresh.
func (s *Frames) nextOpportunity() time.Duration {
	return s.loop.Clock.Now().Truncate(FrameInterval) + FrameInterval
}

// Rendered reports whether the present refresh has had its frame.
func (s *Frames) Rendered() bool { return s.last+FrameInterval == s.nextOpportunity() }

// Suspend holds frames back, as for a hidden page, or lets them run again.
func (s *Frames) Suspend(suspended bool) {
	if suspended == s.suspended {
		return
	}
	s.suspended = suspended
	if suspended {
		s.refresh.Cancel()
		s.task.Cancel()
		s.loop.FrameDone()
	} else if s.wanted {
		s.loop.Emit(timeline.Record{Kind: timeline.FrameRequested})
		s.postAt(s.nextOpportunity())
	}
}

func (s *Frames) postSoonest() { s.postAt(max(s.last+FrameInterval, s.loop.Clock.Now())) }

func (s *Frames) postAt(t time.Duration) {
	s.refresh.Cancel()
	s.due = t.Truncate(FrameInterval)
	s.refresh = s.loop.At(t, func() { s.task = s.queue.Post("update the rendering", s.run) })
}

func (s *Frames) run() {
	s.last = s.loop.Clock.Now().Truncate(FrameInterval)
	s.wanted, s.rendering = false, true
	s.render(s.last, int((s.last-s.due)/FrameInterval))
	s.rendering = false
	s.loop.FrameDone()
	if s.Wanted() {
		// An animation that overran its frame goes on at once, not at the
		// refresh after: 20 ms of work a frame gives 50 frames a second.
		s.postSoonest()
		s.due = s.last + FrameInterval
	}
}

// Due is the opportunity that a wanted frame is to take.
func (s *Frames) Due() time.Duration { return s.due }
