package scheduler

import (
	"time"

	"miniagent/scheduler/timeline"
)

// beatInterval is how often a busy thread lets the rest of the world catch up.
const beatInterval = time.Millisecond

// An Arrival is something that happens outside the loop's tasks at a known
// time: a click, a response, a display refresh, a message from another thread.
type Arrival struct {
	slot
	agenda *agenda[*Arrival]
	cause  timeline.ID
	run    func()
}

// Cancel keeps the arrival from happening. A nil arrival is ignored.
func (a *Arrival) Cancel() {
	if a != nil {
		a.agenda.remove(a)
	}
}

// At calls run when the clock reaches t, even in the middle of a task. So run
// stands for another thread: it may queue tasks, emit records and make further
// arrivals, but must leave script and the DOM alone.
func (l *Loop) At(t time.Duration, run func()) *Arrival {
	arrival := l.schedule(&l.arrivals, t, run)
	l.setAlarm()
	return arrival
}

// Between calls run at the first gap between tasks from t on. It is for the
// tools that drive a page: run may look at the DOM, and is not a task.
func (l *Loop) Between(t time.Duration, run func()) *Arrival {
	return l.schedule(&l.betweens, t, run)
}

func (l *Loop) schedule(list *agenda[*Arrival], t time.Duration, run func()) *Arrival {
	arrival := &Arrival{slot: slot{when: t, seq: l.nextOrder()}, agenda: list, cause: l.cause, run: run}
	list.add(arrival)
	return arrival
}

func (l *Loop) setAlarm() {
	if !l.ringing {
		l.Clock.alarm = float64(min(l.arrivals.next(), l.nextBeat))
	}
}

// ring delivers what happened while the clock moved from the given time to its
// present one. The clock is wound back to each moment, which keeps the records
// in order and gives input its true time stamp.
func (l *Loop) ring(from float64) {
	clock := l.Clock
	present, cause := clock.now, l.cause
	l.ringing, clock.alarm = true, float64(Never)
	for l.err == nil {
		next := min(l.arrivals.next(), l.nextBeat)
		if float64(next) > present {
			break
		}
		from = max(from, float64(next))
		clock.now = from
		if next == l.nextBeat {
			l.beat()
			continue
		}
		arrival := l.arrivals.takeFirst()
		l.cause = arrival.cause
		arrival.run()
	}
	l.ringing, l.cause, clock.now = false, cause, present
	if l.err == nil {
		l.setAlarm()
	}
}

// beat runs every beatInterval of a task.
func (l *Loop) beat() {
	if l.Clock.effort > l.TaskLimit {
		l.Stop(ErrEndlessTask)
		return
	}
	if l.worker != nil {
		l.worker.pause()
		return
	}
	now := l.Clock.Now()
	l.nextBeat = now + beatInterval
	l.runWorkers(now)
	if l.Pacer != nil {
		l.Pacer.Busy(now)
	}
}

func (l *Loop) runBetweens(now time.Duration) {
	for l.betweens.next() <= now && l.err == nil {
		l.betweens.takeFirst().run()
	}
}
