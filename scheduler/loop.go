// Package scheduler is the event loop: its queues, the policy that picks among
// them, its clock, and the records that it emits.
//
// A turn of the loop runs one task and then a microtask checkpoint. Rendering
// is a task like any other. One goroutine owns a Loop and all that runs on it.
package scheduler

import (
	"time"

	"miniagent/scheduler/timeline"
)

// A Loop is one thread's event loop.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loops
type Loop struct {
	Clock    *Clock
	Recorder *timeline.Recorder
	Thread   timeline.Thread

	// Policy picks the next task. It may be swapped at any time.
	Policy Policy
	// Pacer, if set, ties page time to the wall.
	Pacer Pacer
	// TaskLimit is how much work, in Clock.Exert's units, one task may do.
	TaskLimit float64
	// Script is the engine that runs on this loop, if any.
	Script Script
	// OnTask is called as each task starts, inside its span.
	OnTask func()
	// OnIdle is called when no task is ready, and may queue some.
	OnIdle func()
	// WorkerLag, if set, says how much later than usual a worker's tasks reach other threads.
	WorkerLag func(timeline.Thread) time.Duration
	// Inherited is what the running task passes on to its continuations.
	Inherited Inheritance

	queues   []*Queue // those with a ready task
	ready    int
	delayed  agenda[*Task]
	arrivals agenda[*Arrival]
	betweens agenda[*Arrival]
	order    uint64
	nextBeat time.Duration
	ringing  bool

	view      View
	lastFrame time.Duration
	lastInput time.Duration

	task    timeline.ID // the running task
	cause   timeline.ID
	spans   []timeline.Record
	scratch []*timeline.Record
	sending int
	err     error

	worker  *worker // set on a worker's loop
	workers []*worker
	threads timeline.Thread
}

// Script is what a loop needs of its script engine.
type Script interface {
	// Checkpoint runs microtasks until none is left, unless script is running.
	Checkpoint()
	// Stack is the running script's call stack.
	Stack() timeline.Stack
	// Interrupt makes the running script stop as soon as it can.
	Interrupt(error)
}

// An Inheritance follows a task through its promise continuations, as
// scheduler.yield's priority and signal do. The loop only carries it.
type Inheritance interface {
	Inheritable()
}

// A Pacer holds page time back to the wall's, and brings in live input. Its
// methods may block, and may do what an Arrival may.
type Pacer interface {
	// Busy is called before each task and at every millisecond of one.
	Busy(now time.Duration)
	// Idle waits for page time to reach until, which may be Never. It returns
	// the time reached, which is earlier if it has made something happen.
	Idle(now, until time.Duration) time.Duration
}

// New makes a main loop with a model clock and Chromium's policy.
func New(recorder *timeline.Recorder) *Loop {
	loop := &Loop{Recorder: recorder, Policy: Chromium, TaskLimit: DefaultTaskLimit, nextBeat: Never}
	loop.Clock = &Clock{loop: loop, alarm: float64(Never)}
	return loop
}

// NewReal makes a main loop whose clock reads the wall.
func NewReal(recorder *timeline.Recorder) *Loop {
	loop := New(recorder)
	loop.Clock.real, loop.Clock.origin = true, time.Now()
	return loop
}

// An Outcome says what a Turn did.
type Outcome uint8

// The outcomes of a Turn.
const (
	Ran     Outcome = iota // a task ran
	Waited                 // time passed, and a task may now be ready
	Rested                 // nothing is pending on any thread
	TimeUp                 // the clock has reached the limit
	Stopped                // Stop was called: see Err
)

// Turn runs the next task or, if none is ready, lets time pass until something
// happens. It starts nothing at or after limit.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
func (l *Loop) Turn(limit time.Duration) Outcome {
	now := l.catchUp()
	if l.err != nil {
		return Stopped
	}
	if now >= limit && !l.Resting() {
		return TimeUp
	}
	if l.ready == 0 && l.OnIdle != nil {
		l.OnIdle()
	}
	if task, choice := l.choose(now); task != nil {
		l.run(task, choice)
		return Ran
	}
	return l.wait(now, limit)
}

// RunUntil turns the loop until it rests, stops or reaches limit.
func (l *Loop) RunUntil(limit time.Duration) Outcome {
	for {
		if outcome := l.Turn(limit); outcome != Ran && outcome != Waited {
			return outcome
		}
	}
}

// catchUp brings everything outside the loop up to the present.
func (l *Loop) catchUp() time.Duration {
	now := l.Clock.Now()
	l.runWorkers(now)
	if l.Pacer != nil {
		l.Pacer.Busy(now)
	}
	l.Clock.Charge(0)
	l.runBetweens(now)
	l.Clock.Charge(0)
	l.queueDueTasks(now)
	return now
}

// choose asks the policy for the next task.
func (l *Loop) choose(now time.Duration) (*Task, timeline.Choice) {
	if l.ready == 0 {
		return nil, timeline.Choice{}
	}
	view := &l.view
	view.Now, view.SinceFrame, view.SinceInput = now, now-l.lastFrame, now-l.lastInput
	view.Ready = view.Ready[:0]
	for _, q := range l.queues {
		view.Ready = append(view.Ready, Candidate{
			ID: q.first.id, Name: q.first.name, Source: q.source, Priority: q.priority,
			Order: q.first.order, Delayed: q.first.delayed,
		})
	}
	index, choice := l.Policy(view)
	if index == Wait {
		return nil, choice
	}
	view.countOvertake(&view.Ready[index])
	return l.queues[index].first, choice
}

// run performs one task and the checkpoint that follows it.
func (l *Loop) run(task *Task, choice timeline.Choice) {
	queue := task.queue
	queue.unlink(task)
	l.task, l.cause, l.Clock.effort = task.id, task.id, 0
	depth := l.Depth()
	l.Begin(timeline.Record{
		Kind: timeline.Task, ID: task.id, Cause: task.cause, Name: task.name,
		Source: queue.source, Priority: queue.priority, Since: task.due, Choice: choice,
	})
	if l.worker == nil {
		l.nextBeat = l.Open().Time + beatInterval
		l.setAlarm()
	}
	if l.OnTask != nil {
		l.OnTask()
	}

	work := task.run
	task.run = nil
	work()
	l.Checkpoint()

	l.EndTo(depth)
	l.task, l.cause, l.Inherited = 0, 0, nil
	if l.worker == nil {
		l.nextBeat = Never
	}
}

// Checkpoint runs the waiting microtasks, and those that they queue. It does
// nothing while script is on the stack.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
func (l *Loop) Checkpoint() {
	if l.Script != nil && l.err == nil {
		l.Script.Checkpoint()
	}
}

// wait lets time pass up to the next thing that can happen.
func (l *Loop) wait(now, limit time.Duration) Outcome {
	next := l.nextEvent()
	if l.ready > 0 {
		// The policy holds tasks back, and only for so long.
		next = min(next, now+beatInterval)
	}
	next = l.awaitWorkers(now, min(next, limit), next)
	if next == Never && l.Pacer == nil {
		return Rested
	}
	next = min(next, limit)
	if l.Pacer != nil {
		next = l.Pacer.Idle(now, next)
	}
	l.Clock.skipTo(next)
	return Waited
}

func (l *Loop) nextEvent() time.Duration {
	return min(l.delayed.next(), l.arrivals.next(), l.betweens.next())
}

// Resting reports whether no thread has a task, a timer or an arrival to come.
func (l *Loop) Resting() bool {
	return l.ready == 0 && l.nextEvent() == Never && l.nextWorkerEvent() == Never
}

// Task is the ID of the running task, or zero between tasks.
func (l *Loop) Task() timeline.ID { return l.task }

// InputAwaitsFrame tells the policy that a click or key has changed the page.
func (l *Loop) InputAwaitsFrame() {
	l.view.InputAwaitsFrame, l.lastInput = true, l.Clock.Now()
}

// FrameDone tells the policy that the page has been painted, or will not be.
func (l *Loop) FrameDone() {
	l.view.InputAwaitsFrame, l.lastFrame = false, l.Clock.Now()
}

func (l *Loop) nextOrder() uint64 {
	l.order++
	return l.order
}
