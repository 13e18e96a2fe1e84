package tasksources

import (
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

const (
	// A timer that is set from a timer nested this deep is clamped, so the
	// seventh of a chain is the first to wait.
	clampedNesting = 6
	clampedDelay   = 4 * time.Millisecond

	// A hidden page's delayed tasks wake once a second and, after a minute,
	// its deeply nested timers once a minute.
	hiddenWakeUp    = time.Second
	intensiveWakeUp = time.Minute
)

// Timers is the timer task source of one window or worker.
//
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers
type Timers struct {
	loop *scheduler.Loop
	// Three queues, since a hidden page throttles each differently.
	immediate, delayed, nested *scheduler.Queue

	active   map[int32]*timer
	lastID   int32
	nesting  int // of the running timer task
	hiddenAt time.Duration
}

type timer struct {
	id       int32
	callback func()
	delay    time.Duration
	repeats  bool
	nesting  int
	task     *scheduler.Task
}

// NewTimers makes the source.
func NewTimers(loop *scheduler.Loop) *Timers {
	queue := func() *scheduler.Queue { return loop.NewQueue(timeline.FromTimer, timeline.Normal) }
	return &Timers{
		loop: loop, immediate: queue(), delayed: queue(), nested: queue(),
		active: map[int32]*timer{}, hiddenAt: scheduler.Never,
	}
}

// Set is setTimeout or, if repeats is true, setInterval. It returns the id.
//
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
func (s *Timers) Set(callback func(), delay time.Duration, repeats bool) int32 {
	s.lastID++
	t := &timer{id: s.lastID, callback: callback, delay: max(delay, 0), repeats: repeats, nesting: s.nesting}
	s.active[t.id] = t
	s.arm(t, 0)
	return t.id
}

// Clear is clearTimeout and clearInterval.
func (s *Timers) Clear(id int32) {
	if t := s.active[id]; t != nil {
		t.task.Cancel()
		delete(s.active, id)
	}
}

// arm starts the wait for a timer's next run. An interval that ran late keeps
// to its original beat, and skips the runs that it missed.
func (s *Timers) arm(t *timer, late time.Duration) {
	delay, queue := t.delay, s.delayed
	switch {
	case t.nesting >= clampedNesting:
		delay, queue = max(delay, clampedDelay), s.nested
	case delay == 0:
		queue = s.immediate
	}
	if s.hiddenAt <= s.loop.Clock.Now()-intensiveWakeUp {
		s.hiddenAt = scheduler.Never
		s.nested.Throttle(intensiveWakeUp)
	}
	if delay > 0 {
		delay -= late % delay
	}
	t.nesting++
	name := "setTimeout"
	if t.repeats {
		name = "setInterval"
	}
	due := s.loop.Clock.Now() + delay
	t.task = queue.PostAfter(scheduler.Delay{Asked: t.delay, Granted: delay, Nesting: t.nesting}, name, func() { s.fire(t, due) })
}

func (s *Timers) fire(t *timer, due time.Duration) {
	// The level lasts through the microtasks: in Chromium, a loop that awaits
	// a timer is clamped too.
	s.nesting = t.nesting
	if t.repeats {
		// The standard does this after the callback, and Chromium before.
		s.arm(t, s.loop.Clock.Now()-due)
	} else {
		delete(s.active, t.id)
	}
	t.callback()
	s.loop.Checkpoint()
	s.nesting = 0
}

// SetHidden throttles the timers of a hidden page, or lifts the throttle.
func (s *Timers) SetHidden(hidden bool) {
	s.hiddenAt = scheduler.Never
	if hidden {
		s.hiddenAt = s.loop.Clock.Now()
	}
	s.delayed.Throttle(wakeUpInterval(hidden))
	s.nested.Throttle(wakeUpInterval(hidden))
}

func wakeUpInterval(hidden bool) time.Duration {
	if hidden {
		return hiddenWakeUp
	}
	return 0
}

// Close cancels every timer for good.
func (s *Timers) Close() {
	s.immediate.Close()
	s.delayed.Close()
	s.nested.Close()
	clear(s.active)
}
