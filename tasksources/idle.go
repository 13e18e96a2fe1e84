package tasksources

import (
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// longestIdlePeriod leaves time to answer input within 100 ms.
const longestIdlePeriod = 50 * time.Millisecond

// Idle is the task source of requestIdleCallback.
//
// https://w3c.github.io/requestidlecallback/#processing
type Idle struct {
	loop     *scheduler.Loop
	frames   *Frames
	queue    *scheduler.Queue
	timeouts *scheduler.Queue

	active    map[uint32]*idleRequest
	waiting   []*idleRequest // for the next idle period
	lastID    uint32
	periodEnd time.Duration
	wakeUp    *scheduler.Arrival
}

type idleRequest struct {
	id            uint32
	callback      func(IdleDeadline)
	task, timeout *scheduler.Task
}

// An IdleDeadline tells an idle callback how long it has.
type IdleDeadline struct {
	DidTimeout bool
	source     *Idle
	end        time.Duration
}

// Remaining is the time left in the idle period, which a frame or a timer that
// has since been asked for cuts short.
func (d IdleDeadline) Remaining() time.Duration {
	return max(0, min(d.end, d.source.busyAt())-d.source.loop.Clock.Now())
}

// NewIdle makes the source. Call its StartPeriod when the loop is idle.
func NewIdle(loop *scheduler.Loop, frames *Frames) *Idle {
	return &Idle{
		loop: loop, frames: frames, active: map[uint32]*idleRequest{},
		queue:    loop.NewQueue(timeline.FromIdle, timeline.BestEffort),
		timeouts: loop.NewQueue(timeline.FromTimer, timeline.Normal),
	}
}

// Request is requestIdleCallback. A timeout of zero means none.
func (s *Idle) Request(callback func(IdleDeadline), timeout time.Duration) uint32 {
	s.lastID++
	request := &idleRequest{id: s.lastID, callback: callback}
	s.active[request.id] = request
	s.waiting = append(s.waiting, request)
	if timeout > 0 {
		request.timeout = s.timeouts.PostAfter(scheduler.Delay{Asked: timeout, Granted: timeout}, "requestIdleCallback timeout", func() {
			s.Cancel(request.id)
			callback(IdleDeadline{DidTimeout: true, source: s})
		})
	}
	return request.id
}

// Cancel is cancelIdleCallback.
func (s *Idle) Cancel(id uint32) {
	if request := s.active[id]; request != nil {
		request.task.Cancel()
		request.timeout.Cancel()
		request.callback = nil
		delete(s.active, id)
	}
}

// StartPeriod queues the callbacks requested so far, if an idle period may
// start. One that is requested during a period waits for the next.
//
// https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm
func (s *Idle) StartPeriod() {
	s.wakeUp.Cancel()
	if len(s.active) == 0 {
		s.waiting = nil
		return
	}
	if s.frames.Wanted() && !s.frames.Rendered() {
		return
	}
	if s.loop.Clock.Now() < s.periodEnd {
		s.wakeUp = s.loop.At(s.periodEnd, func() {})
		return
	}
	s.renewPeriod()
	for _, request := range s.waiting {
		if request.callback != nil {
			request.task = s.queue.Post("requestIdleCallback", func() { s.invoke(request) })
		}
	}
	s.waiting = nil
}

func (s *Idle) renewPeriod() {
	s.periodEnd = min(s.loop.Clock.Now()+longestIdlePeriod, s.busyAt())
}

// busyAt is when the loop next has work that it knows of.
func (s *Idle) busyAt() time.Duration {
	if s.frames.Wanted() {
		return min(s.loop.NextWakeUp(), s.frames.Due())
	}
	return s.loop.NextWakeUp()
}

func (s *Idle) invoke(request *idleRequest) {
	callback := request.callback
	s.Cancel(request.id)
	if s.loop.Clock.Now() >= s.periodEnd {
		s.renewPeriod()
	}
	callback(IdleDeadline{source: s, end: s.periodEnd})
}

// Close cancels every callback for good.
func (s *Idle) Close() {
	s.queue.Close()
	s.timeouts.Close()
	s.wakeUp.Cancel()
	clear(s.active)
}
