package history

import (
	"cmp"
	"slices"
	"time"

	"miniagent/scheduler/timeline"
)

// MaxWaiting is how many entries of one kind a State follows. It ignores more.
const MaxWaiting = 20_000

// nextTick names the records of a callback in Node's own queue.
const nextTick = "process.nextTick"

// A State is the main loop at one moment: what runs and what waits.
type State struct {
	Time time.Duration
	// Running are the open spans, outermost first.
	Running []Running
	// Recent is where script last was or, in a task that forced layout, where it did that.
	Recent timeline.Stack

	Tasks, Microtasks, Timers, Requests Waiting
	Hidden                              bool

	// Ticks are the callbacks of Node's nextTick queue.
	Ticks Waiting
	// Phase is that of Node's loop. Jobs wait for a pool thread, and Pool holds
	// the PoolJobStarted record of each thread's job, or nil.
	Phase string
	Jobs  Waiting
	Pool  []*timeline.Record

	frameWanted bool
	forced      bool // the running task has forced layout
}

// Running is an open span, and the script's stack while it is the innermost.
type Running struct {
	timeline.Record
	Frames timeline.Stack
}

// Waiting holds the records that made things wait, oldest first.
type Waiting []*timeline.Record

func (w Waiting) find(id timeline.ID) (int, bool) {
	return slices.BinarySearchFunc(w, id, func(r *timeline.Record, id timeline.ID) int { return cmp.Compare(r.ID, id) })
}

// add keeps a copy, so that a long wait does not hold on to the record's chunk.
func (w *Waiting) add(r timeline.Record) {
	if i, known := w.find(r.ID); known {
		(*w)[i] = &r
	} else if len(*w) < MaxWaiting {
		*w = slices.Insert(*w, i, &r)
	}
}

func (w *Waiting) remove(id timeline.ID) *timeline.Record {
	i, known := w.find(id)
	if !known {
		return nil
	}
	r := (*w)[i]
	if i == 0 {
		*w = (*w)[1:]
	} else {
		*w = slices.Delete(*w, i, i+1)
	}
	return r
}

// Task is the running task, or nil.
func (s *State) Task() *timeline.Record {
	if len(s.Running) == 0 || s.Running[0].Kind != timeline.Task {
		return nil
	}
	return &s.Running[0].Record
}

// AtRest reports whether nothing runs on the main thread, and nothing is known to be on its way.
func (s *State) AtRest() bool {
	busy := func(job *timeline.Record) bool { return job != nil }
	return len(s.Running)+len(s.Tasks)+len(s.Timers)+len(s.Requests) == 0 && !s.frameWanted && !slices.ContainsFunc(s.Pool, busy)
}

// Stack is the running script's call stack, innermost first.
func (s *State) Stack() timeline.Stack {
	if len(s.Running) == 0 {
		return nil
	}
	return s.Running[len(s.Running)-1].Frames
}

func (s *State) clone() State {
	c := *s
	c.Running, c.Pool = slices.Clone(s.Running), slices.Clone(s.Pool)
	for _, w := range c.lists() {
		*w = slices.Clone(*w)
	}
	return c
}

func (s *State) lists() [6]*Waiting {
	return [...]*Waiting{&s.Tasks, &s.Microtasks, &s.Timers, &s.Requests, &s.Ticks, &s.Jobs}
}

func (s *State) bytes() (bytes int) {
	for _, w := range s.lists() {
		bytes += len(*w) * pointerBytes
	}
	return bytes
}

func (s *State) apply(r *timeline.Record) {
	if r.Thread != timeline.Main {
		return
	}
	s.Time = max(s.Time, r.Time)
	switch r.Edge {
	case timeline.Begin:
		s.begin(r)
	case timeline.End:
		s.finish(r)
	default:
		s.happen(r)
	}
}

func (s *State) begin(r *timeline.Record) {
	frames := s.Stack()
	switch r.Kind {
	case timeline.Task:
		s.Tasks.remove(r.ID)
		s.forced = false
	case timeline.Frame:
		s.frameWanted = false
	case timeline.Checkpoint:
		frames = nil
	case timeline.Microtask:
		s.Microtasks.remove(r.ID)
		frames = nil
	case timeline.Script:
		if r.Name == nextTick && len(s.Ticks) > 0 {
			s.Ticks = s.Ticks[1:]
		}
	case timeline.Layout:
		if len(r.Stack) > 0 {
			frames, s.Recent, s.forced = r.Stack, r.Stack, true
		}
	}
	s.Running = append(s.Running, Running{*r, frames})
}

func (s *State) finish(r *timeline.Record) {
	if i := slices.IndexFunc(s.Running, func(open Running) bool { return open.ID == r.ID }); i >= 0 {
		s.Running = s.Running[:i]
	}
	if r.Kind == timeline.Task {
		s.Microtasks = nil // those that the engine dropped, or ran unseen
	}
}

func (s *State) happen(r *timeline.Record) {
	switch r.Kind {
	case timeline.Line, timeline.Sample:
		if n := len(s.Running); n > 0 && s.Running[n-1].Kind != timeline.Task && s.Running[n-1].Kind != timeline.Checkpoint {
			s.Running[n-1].Frames = r.Stack
		}
		if !s.forced && len(r.Stack) > 0 {
			s.Recent = r.Stack
		}
	case timeline.TaskQueued:
		s.queue(*r)
	case timeline.TaskCancelled:
		s.Tasks.remove(r.ID)
	case timeline.MicrotaskQueued:
		if r.Name == nextTick {
			s.Ticks.add(*r)
		} else {
			s.Microtasks.add(*r)
		}
	case timeline.TimerArmed:
		s.Timers.add(*r)
	case timeline.TimerCleared:
		s.Timers.remove(r.ID)
	case timeline.Request:
		s.Requests.add(*r)
	case timeline.Response:
		s.Requests.remove(r.ID)
	case timeline.Lifecycle:
		s.Hidden = r.Name == "hidden" || s.Hidden && r.Name != "visible"
	case timeline.FrameRequested:
		s.frameWanted = true
	case timeline.Phase:
		s.Phase = r.Name
	case timeline.PoolJobQueued:
		s.Jobs.add(*r)
	case timeline.PoolJobStarted:
		s.Jobs.remove(r.ID)
		for len(s.Pool) <= r.Count {
			s.Pool = append(s.Pool, nil)
		}
		s.Pool[r.Count] = new(*r)
	}
}

// queue adds a task, which ends the wait of the timer or pool job behind it.
func (s *State) queue(task timeline.Record) {
	if timer := s.Timers.remove(task.Cause); timer != nil {
		task.At = timer.At
	}
	for thread, job := range s.Pool {
		if job != nil && job.ID == task.Cause {
			s.Pool[thread] = nil
		}
	}
	s.Tasks.add(task)
}
