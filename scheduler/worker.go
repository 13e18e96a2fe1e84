package scheduler

import (
	"errors"
	"iter"
	"slices"
	"time"

	"miniagent/scheduler/timeline"
)

const (
	// workerLead is how far a worker may run ahead of an idle main thread.
	workerLead = 250 * time.Microsecond
	// threadHop is how long a task takes to reach another thread.
	threadHop = 50 * time.Microsecond
)

// ErrTerminated is the cause with which to Stop a loop that is no longer needed.
var ErrTerminated = errors.New("terminated")

// A worker is a second loop with its own clock. It runs as a coroutine of the
// main loop, which resumes it whenever it has fallen behind. So the two seem to
// run side by side, and yet every run interleaves them in the same way.
type worker struct {
	loop, main *Loop
	resume     func() (struct{}, bool)
	release    func()
	yield      func(struct{}) bool
	running    bool
	lag        time.Duration
	horizon    time.Duration // how far it may run
}

// Spawn starts a worker thread for the script at url, and returns its loop,
// which turns by itself. Reach it with PostFrom, and end it with Stop.
func (l *Loop) Spawn(url string) *Loop {
	now, main := l.Clock.Now(), l
	if l.worker != nil {
		main = l.worker.main
	}
	loop := New(l.Recorder)
	main.threads++
	loop.Thread, loop.Clock.now = main.threads, float64(now)
	loop.TaskLimit = l.TaskLimit
	loop.Clock.real, loop.Clock.origin = l.Clock.real, l.Clock.origin
	w := &worker{loop: loop, main: main}
	if main.WorkerLag != nil {
		w.lag = main.WorkerLag(loop.Thread)
	}
	w.resume, w.release = iter.Pull(w.turns)
	loop.worker = w
	main.workers = append(main.workers, w)
	loop.Emit(timeline.Record{Kind: timeline.ThreadStarted, Text: url, Cause: l.cause})
	return loop
}

// PostFrom queues a task from the thread of sender, which may be another one.
func (q *Queue) PostFrom(sender *Loop, name string, run func()) {
	if sender == q.loop {
		q.Post(name, run)
		return
	}
	if q.closed || q.loop.err != nil {
		return
	}
	if len(q.loop.arrivals) >= MaxTasks {
		sender.Stop(ErrTooManyTasks)
		return
	}
	cause, hop := sender.cause, threadHop
	if sender.worker != nil {
		hop += sender.worker.lag
	}
	q.loop.At(sender.Clock.Now()+hop, func() { q.PostFor(cause, name, run) })
}

// turns is the body of the coroutine.
func (w *worker) turns(yield func(struct{}) bool) {
	w.yield = yield
	for w.loop.err == nil {
		if w.loop.Turn(w.horizon) != Ran && w.next() >= w.horizon {
			w.pause()
		}
	}
}

// pause hands control back until the horizon has moved on.
func (w *worker) pause() {
	if !w.yield(struct{}{}) {
		w.loop.Stop(ErrTerminated)
	}
}

// next is when the worker next has something to do.
func (w *worker) next() time.Duration {
	now := time.Duration(w.loop.Clock.now)
	if w.loop.task != 0 || w.loop.ready > 0 {
		return now
	}
	return max(now, w.loop.nextEvent())
}

func (w *worker) runTo(horizon time.Duration) {
	if w.loop.err != nil || w.next() >= horizon {
		return
	}
	if w.loop.Clock.real {
		horizon = time.Since(w.loop.Clock.origin) + beatInterval
	}
	w.horizon, w.loop.nextBeat = horizon, horizon
	w.loop.setAlarm()
	w.running = true
	w.resume()
	w.running = false
}

// end unwinds a stopped worker. One that stopped itself returns on its own.
func (w *worker) end(cause error) {
	w.main.workers = slices.DeleteFunc(slices.Clone(w.main.workers), func(other *worker) bool { return other == w })
	if !w.running {
		w.release()
	}
	if !errors.Is(cause, ErrTerminated) {
		w.main.Stop(cause)
	}
}

// runWorkers lets every worker catch up with the main thread.
func (l *Loop) runWorkers(now time.Duration) {
	for _, w := range l.workers {
		w.runTo(now)
	}
}

// awaitWorkers runs the workers a little way toward limit while the main thread
// is idle. It returns when the main thread should next look, which is next if
// no worker has anything to do before then.
func (l *Loop) awaitWorkers(now, limit, next time.Duration) time.Duration {
	first := l.nextWorkerEvent()
	if first >= limit || first > now+workerLead {
		return min(next, first)
	}
	horizon := min(limit, max(first, now)+workerLead)
	l.runWorkers(horizon)
	return min(horizon, l.nextEvent())
}

func (l *Loop) nextWorkerEvent() time.Duration {
	first := Never
	for _, w := range l.workers {
		first = min(first, w.next())
	}
	return first
}
