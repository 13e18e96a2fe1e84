// Package perf turns the record stream into performance figures.
//
// A [Monitor] makes the entries that a page sees through PerformanceObserver.
// An [Analysis] builds on the same entries to explain them: interactions and
// INP, time by line, forced layouts and queueing delay. Both are streaming
// folds that hold bounded memory, and all their times are page time.
package perf

import (
	"slices"
	"time"

	"miniagent/scheduler/timeline"
)

// LongThreshold is the length from which a task or a frame is long.
const LongThreshold = 50 * time.Millisecond

// Buffer sizes, from https://w3c.github.io/timing-entrytypes-registry/.
const (
	longBufferSize  = 200
	eventBufferSize = 150
)

// A LongTask is a main-thread task that, with its microtasks, took
// LongThreshold or more.
type LongTask struct {
	ID       timeline.ID
	Name     string
	Source   timeline.Source
	Start    time.Duration
	Duration time.Duration
}

// A Paint is a Paint Timing entry: "first-paint" or "first-contentful-paint".
type Paint struct {
	Name string
	Time time.Duration
}

// An Observer receives entries as they are completed. Nil fields are skipped.
// The calls come from inside the record stream, so they should do no more than
// keep the entry and queue a task.
type Observer struct {
	LongTask   func(LongTask)
	LongFrame  func(LongFrame)
	Event      func(Event) // every event, however short
	FirstInput func(Event)
	Paint      func(Paint)
}

// Entries holds what an observer that asks for buffered entries is given.
type Entries struct {
	LongTasks  []LongTask
	LongFrames []LongFrame
	Events     []Event // those of DefaultEventThreshold or more
	FirstInput []Event // at most one
	Paints     []Paint
}

// A Monitor is a sink that makes performance entries for the main thread. Its
// exported fields are about the current document, and start afresh with each
// navigation. The zero value is ready to use.
type Monitor struct {
	Buffered         Entries
	InteractionCount int

	observers   []*Observer
	frameWanted bool
	hidden      bool
	events      eventTiming
	frame       frameTiming
}

// Observe subscribes o to later entries, until cancel is called.
func (m *Monitor) Observe(o Observer) (cancel func()) {
	m.observers = append(m.observers, &o)
	return func() {
		m.observers = slices.DeleteFunc(slices.Clone(m.observers), func(other *Observer) bool { return other == &o })
	}
}

// Record implements timeline.Sink.
func (m *Monitor) Record(r *timeline.Record) {
	if r.Thread != timeline.Main {
		return
	}
	switch r.Kind {
	case timeline.Task:
		if r.Edge == timeline.Begin {
			m.frame.beginTask(r)
		} else {
			m.endTask(r)
		}
	case timeline.Script, timeline.Checkpoint, timeline.Style, timeline.Layout:
		m.frame.span(r)
	case timeline.Dispatch:
		if r.Source == timeline.FromInput && IsTimedEvent(r.Name) {
			m.dispatch(r)
		}
	case timeline.FrameRequested:
		m.frameWanted = true
	case timeline.Frame:
		if r.Edge == timeline.Begin {
			m.frameWanted = false
			m.frame.beginRendering(r)
		}
	case timeline.Presented:
		m.presented(r)
	case timeline.Lifecycle:
		if r.Name == "hidden" || r.Name == "visible" {
			m.hidden = r.Name == "hidden"
		}
	case timeline.Navigation:
		m.finishEvents(r.Time)
		m.Buffered, m.InteractionCount, m.frameWanted = Entries{}, 0, false
	}
}

func (m *Monitor) endTask(r *timeline.Record) {
	if r.Duration() >= LongThreshold {
		task := LongTask{ID: r.ID, Name: r.Name, Source: r.Source, Start: r.Start, Duration: r.Duration()}
		keep(&m.Buffered.LongTasks, task, longBufferSize)
		for _, o := range m.observers {
			notify(o.LongTask, task)
		}
	}
	awaitsFrame := m.frameWanted && !m.hidden
	if !awaitsFrame && !m.frame.rendering || m.hidden {
		m.finishEvents(r.Time)
	}
	if m.frame.endTask(r, awaitsFrame) {
		frame := m.frame.entry(r.Time)
		keep(&m.Buffered.LongFrames, frame, longBufferSize)
		for _, o := range m.observers {
			notify(o.LongFrame, frame)
		}
	}
}

func (m *Monitor) presented(r *timeline.Record) {
	shown := r.Time + r.Delay
	if r.Name != "unchanged" && len(m.Buffered.Paints) == 0 {
		m.paint(Paint{"first-paint", shown})
	}
	if r.Count > 0 && len(m.Buffered.Paints) == 1 {
		m.paint(Paint{"first-contentful-paint", shown})
	}
	m.finishEvents(shown)
}

func (m *Monitor) paint(p Paint) {
	m.Buffered.Paints = append(m.Buffered.Paints, p)
	for _, o := range m.observers {
		notify(o.Paint, p)
	}
}

func notify[T any](callback func(T), entry T) {
	if callback != nil {
		callback(entry)
	}
}

func keep[T any](buffer *[]T, entry T, size int) {
	if len(*buffer) < size {
		*buffer = append(*buffer, entry)
	}
}
