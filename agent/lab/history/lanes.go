package history

import (
	"sort"
	"time"

	"miniagent/agent/perf"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// MaxThreadLanes is how many lanes workers and pool threads get. Later workers
// reuse a lane that is free.
const MaxThreadLanes = 4

// A Span is a bar on the timeline.
type Span struct {
	// End is scheduler.Never until the span has ended.
	Start, End time.Duration
	// Position is the one before the record that began it.
	Position int
	Kind     timeline.Kind
	Source   timeline.Source
	// Flagged marks a forced style or layout, a late frame or a discrete input.
	Flagged bool
}

// A Lane is a row of spans in order of time, none overlapping.
type Lane struct {
	Spans []Span
	open  timeline.ID
}

// Lanes index a history for drawing.
type Lanes struct {
	Input, Tasks Lane
	// LongTasks repeats the long ones, once they have ended.
	LongTasks Lane
	// Script has the outermost callbacks and microtasks, and Rendering has style, layout and paint.
	Script, Rendering Lane
	Frames            Lane
	// Threads has the tasks of workers, or the jobs of Node's pool.
	Threads []Lane
	// Sources says which have had a task.
	Sources [timeline.SourceCount]bool
}

// From is the index of the first span that ends after t.
func (l *Lane) From(t time.Duration) int {
	return sort.Search(len(l.Spans), func(i int) bool { return l.Spans[i].End > t })
}

// Near finds the span that is closest to t, if one is within reach.
func (l *Lane) Near(t, reach time.Duration) (nearest Span, ok bool) {
	next := l.From(t)
	for _, span := range l.Spans[max(0, next-1):min(len(l.Spans), next+1)] {
		if distance := max(span.Start-t, t-span.End, 0); distance <= reach {
			nearest, reach, ok = span, distance, true
		}
	}
	return nearest, ok
}

func (l *Lane) follow(r *timeline.Record, position int, flagged bool) {
	switch {
	case r.Edge == timeline.Begin && l.open == 0:
		l.open = r.ID
		l.Spans = append(l.Spans, Span{r.Time, scheduler.Never, position, r.Kind, r.Source, flagged})
	case r.Edge == timeline.End && l.open == r.ID:
		l.open = 0
		l.Spans[len(l.Spans)-1].End = r.Time
	}
}

func (l *Lane) freeAt(t time.Duration) bool { return l.From(t) == len(l.Spans) }

func (l *Lanes) add(r *timeline.Record, position int) {
	if r.Thread != timeline.Main {
		if r.Kind == timeline.Task {
			l.addWorkerTask(r, position)
		}
		return
	}
	switch r.Kind {
	case timeline.Input:
		discrete := r.Name != "mouse move" && r.Name != "wheel"
		l.Input.Spans = append(l.Input.Spans, Span{r.Time, r.Time, position, r.Kind, r.Source, discrete})
	case timeline.Task:
		l.Tasks.follow(r, position, false)
		l.Sources[r.Source] = true
		if r.Edge == timeline.End && r.Duration() >= perf.LongThreshold {
			l.LongTasks.Spans = append(l.LongTasks.Spans, l.Tasks.Spans[len(l.Tasks.Spans)-1])
		}
	case timeline.Script, timeline.Microtask:
		l.Script.follow(r, position, false)
	case timeline.Style, timeline.Layout, timeline.Paint:
		l.Rendering.follow(r, position, r.Name != "")
	case timeline.Frame:
		l.Frames.follow(r, position, r.Count > 0)
	case timeline.PoolJobStarted:
		if lane := l.thread(r.Count); lane != nil {
			lane.Spans = append(lane.Spans, Span{r.Time, r.Time + r.Delay, position, r.Kind, timeline.FromPoll, false})
		}
	}
}

func (l *Lanes) addWorkerTask(r *timeline.Record, position int) {
	// A worker keeps to its own lane while there are enough.
	for n := range MaxThreadLanes {
		lane := l.thread((int(r.Thread) - 1 + n) % MaxThreadLanes)
		if lane.open == r.ID || r.Edge == timeline.Begin && lane.freeAt(r.Time) {
			lane.follow(r, position, false)
			return
		}
	}
}

func (l *Lanes) thread(n int) *Lane {
	if n >= MaxThreadLanes {
		return nil
	}
	for len(l.Threads) <= n {
		l.Threads = append(l.Threads, Lane{})
	}
	return &l.Threads[n]
}

func (l *Lanes) dropBefore(t time.Duration) {
	lanes := []*Lane{&l.Input, &l.Tasks, &l.LongTasks, &l.Script, &l.Rendering, &l.Frames}
	for i := range l.Threads {
		lanes = append(lanes, &l.Threads[i])
	}
	for _, lane := range lanes {
		lane.Spans = lane.Spans[lane.From(t):]
	}
}
