package scheduler

import (
	"errors"
	"slices"

	"miniagent/scheduler/timeline"
)

// Limits that keep a runaway page from hanging or filling the machine.
const (
	// MaxTasks is how many tasks and timers may wait on one loop.
	MaxTasks = 1_000_000
	// DefaultTaskLimit is the work that takes this engine about a minute.
	DefaultTaskLimit = 60e9
)

// The reasons for which a loop stops itself.
var (
	ErrEndlessTask  = errors.New("a task did not end within the limit on work: an endless loop or microtask chain?")
	ErrTooManyTasks = errors.New("more than 1,000,000 tasks and timers are waiting")
)

// Stop ends the loop for good, and interrupts its running script. Only the
// first cause counts. Stopping the main loop stops its workers too; call it
// when a run is over, so that they are released.
func (l *Loop) Stop(cause error) {
	if l.err != nil {
		return
	}
	stop, fromWorker := errors.AsType[*StopError](cause)
	if !fromWorker {
		stop = &StopError{Cause: cause}
	}
	l.err = stop
	if l.Script != nil && l.task != 0 {
		if !fromWorker {
			stop.At = l.Script.Stack().Top()
		}
		l.Script.Interrupt(stop)
	}
	for _, w := range slices.Clone(l.workers) {
		w.loop.Stop(cause)
	}
	if l.worker != nil {
		l.worker.end(stop)
	}
}

// Err is nil until the loop stops, and then a *StopError.
func (l *Loop) Err() error { return l.err }

// A StopError says why a loop stopped and, if script was running, where.
type StopError struct {
	Cause error
	At    timeline.Location
}

func (e *StopError) Error() string {
	if e.At.URL == "" {
		return e.Cause.Error()
	}
	return e.Cause.Error() + " (at " + e.At.String() + ")"
}

func (e *StopError) Unwrap() error { return e.Cause }
