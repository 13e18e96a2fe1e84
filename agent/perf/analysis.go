package perf

import (
	"cmp"
	"slices"
	"time"

	"miniagent/scheduler/timeline"
)

// MaxListed bounds each list that an Analysis keeps. When one is full the
// shortest entries make way; counts and totals still cover them all.
const MaxListed = 1000

// Totals are the figures that cover a whole run, across navigations.
type Totals struct {
	Elapsed       time.Duration
	Busy          time.Duration // the time for which the main thread ran tasks
	Blocking      time.Duration // what long tasks took beyond LongThreshold
	Tasks         int
	LongTasks     int
	LongFrames    int
	Frames        int
	DroppedFrames int
	Interactions  int
	ForcedLayouts int
	ForcedTime    time.Duration // in forced style and layout
	// ScriptedClicks counts el.click() and the like, which are no interactions.
	ScriptedClicks int
	Thrashed       bool // one pair of lines has forced layout over and over in a task
}

// An Analysis is a sink that explains where the main thread's time went.
type Analysis struct {
	Totals Totals
	// OnInteraction, if set, is told of each new interaction, and again
	// whenever a later event of it turns out to be slower.
	OnInteraction func(Interaction)

	monitor      Monitor
	profile      profiler
	forced       forcedLayouts
	waits        [timeline.SourceCount]*histogram
	longTasks    []ProfiledTask
	longFrames   []LongFrame
	interactions []Interaction
	newest       int
}

// NewAnalysis returns an analysis that has seen no records.
func NewAnalysis() *Analysis {
	a := &Analysis{}
	a.monitor.Observe(Observer{LongTask: a.addLongTask, LongFrame: a.addLongFrame, Event: a.addEvent})
	return a
}

// Record implements timeline.Sink.
func (a *Analysis) Record(r *timeline.Record) {
	if r.Thread != timeline.Main {
		return
	}
	a.Totals.Elapsed = max(a.Totals.Elapsed, r.Time)
	ended := r.Edge == timeline.End
	switch r.Kind {
	case timeline.Task:
		if ended {
			a.Totals.Tasks++
			a.Totals.Busy += r.Duration()
			a.forced.endTask()
		} else {
			a.addWait(r.Source, r.Time-r.Since)
		}
	case timeline.Style, timeline.Layout:
		if ended && r.Name != "" {
			a.addForced(r)
		}
	case timeline.Frame:
		if ended {
			a.Totals.Frames++
			a.Totals.DroppedFrames += r.Count
		}
	case timeline.Dispatch:
		if ended && r.Name == "click" && r.Source != timeline.FromInput {
			a.Totals.ScriptedClicks++
		}
	case timeline.TaskQueued, timeline.TimerArmed:
		return
	}
	a.profile.record(r)
	a.monitor.Record(r)
}

func (a *Analysis) addLongTask(task LongTask) {
	a.Totals.LongTasks++
	a.Totals.Blocking += blocking(task.Duration)
	a.longTasks = keepLongest(a.longTasks, a.profile.task.snapshot(), func(t ProfiledTask) time.Duration { return t.Duration })
}

func (a *Analysis) addLongFrame(frame LongFrame) {
	a.Totals.LongFrames++
	a.longFrames = keepLongest(a.longFrames, frame, func(f LongFrame) time.Duration { return f.Duration })
}

// LongTasks lists the long tasks in order of time.
func (a *Analysis) LongTasks() []ProfiledTask { return a.longTasks }

// LongFrames lists the long animation frames in order of time.
func (a *Analysis) LongFrames() []LongFrame { return a.longFrames }

// RunningTask is the task that has begun and not ended, as far as it has got.
func (a *Analysis) RunningTask() (ProfiledTask, bool) {
	if !a.profile.running {
		return ProfiledTask{}, false
	}
	task := a.profile.task.snapshot()
	task.Duration = a.Totals.Elapsed - task.Start
	return task, true
}

// keepLongest appends an entry to a list in order of time. A full list first
// loses its shortest entry.
func keepLongest[T any](list []T, entry T, length func(T) time.Duration) []T {
	if len(list) < MaxListed {
		return append(list, entry)
	}
	shortest := 0
	for i := range list {
		if length(list[i]) < length(list[shortest]) {
			shortest = i
		}
	}
	if length(entry) <= length(list[shortest]) {
		return list
	}
	return append(slices.Delete(list, shortest, shortest+1), entry)
}

// longestFirst returns a sorted copy, in which equal entries keep their order.
func longestFirst[T any](list []T, length func(T) time.Duration) []T {
	sorted := slices.Clone(list)
	slices.SortStableFunc(sorted, func(a, b T) int { return cmp.Compare(length(b), length(a)) })
	return sorted
}
