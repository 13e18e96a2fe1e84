package perf

import (
	"time"

	"miniagent/scheduler/timeline"
)

const (
	scriptThreshold = 5 * time.Millisecond
	maxFrameScripts = 100
)

// A LongFrame is a long-animation-frame entry. RenderStart, StyleAndLayoutStart
// and FirstUIEvent are zero if the frame had no such part.
//
// https://w3c.github.io/long-animation-frames/
type LongFrame struct {
	Start               time.Duration
	Duration            time.Duration
	RenderStart         time.Duration
	StyleAndLayoutStart time.Duration
	FirstUIEvent        time.Duration
	BlockingDuration    time.Duration
	Scripts             []Script
}

// A Script is an entry into script that took over 5 ms with its microtasks.
type Script struct {
	Invoker              string
	InvokerType          string
	At                   timeline.Location
	Start                time.Duration
	Duration             time.Duration
	ForcedStyleAndLayout time.Duration
}

// frameTiming follows the tasks that lead up to one rendering update.
type frameTiming struct {
	frame     LongFrame
	open      bool
	rendering bool          // the running task updates the rendering
	longest   time.Duration // of the tasks before rendering
	excess    time.Duration // what those tasks took beyond the threshold
	depth     int           // of script and checkpoint spans
	script    Script        // the latest entry into script, if InvokerType is set
}

func (f *frameTiming) beginTask(r *timeline.Record) {
	if !f.open {
		f.frame = LongFrame{Start: r.Time}
		f.open, f.longest, f.excess = true, 0, 0
	}
	f.rendering, f.depth = false, 0
}

func (f *frameTiming) beginRendering(r *timeline.Record) {
	f.rendering, f.frame.RenderStart = true, r.Time
}

func (f *frameTiming) noteInput(stamp time.Duration) {
	if f.frame.FirstUIEvent == 0 {
		f.frame.FirstUIEvent = stamp
	}
}

func (f *frameTiming) span(r *timeline.Record) {
	switch {
	case r.Kind == timeline.Style || r.Kind == timeline.Layout:
		f.styleOrLayout(r)
	case r.Edge == timeline.End:
		f.depth--
		f.script.Duration = r.Time - f.script.Start
		if f.depth == 0 && r.Kind == timeline.Script && f.script.Start == r.Start {
			f.script.At = r.At // a callback's place is known only once it has run
		}
	default:
		f.depth++
		if f.depth > 1 {
			return
		}
		if r.Kind == timeline.Script {
			f.closeScript()
			f.script = Script{Invoker: r.Name, InvokerType: r.Text, At: r.At, Start: r.Time}
		} else if f.script.InvokerType == "" {
			// No callback came first, so the task itself settled a promise.
			f.script = Script{Invoker: "Promise.resolve", InvokerType: timeline.ResolvePromise, Start: r.Time}
		}
	}
}

func (f *frameTiming) styleOrLayout(r *timeline.Record) {
	switch {
	case r.Edge != timeline.End:
	case f.depth > 0:
		f.script.ForcedStyleAndLayout += r.Duration()
	case f.rendering && f.frame.StyleAndLayoutStart == 0:
		f.frame.StyleAndLayoutStart = r.Start
	}
}

func (f *frameTiming) closeScript() {
	if f.script.Duration > scriptThreshold {
		keep(&f.frame.Scripts, f.script, maxFrameScripts)
	}
	f.script.InvokerType, f.script.Duration = "", 0
}

// endTask reports whether the task completed a long frame.
func (f *frameTiming) endTask(r *timeline.Record, awaitsFrame bool) bool {
	f.closeScript()
	if !f.rendering {
		f.longest = max(f.longest, r.Duration())
		f.excess += blocking(r.Duration())
		if awaitsFrame {
			return false
		}
	}
	f.open = false
	return r.Time-f.frame.Start > LongThreshold
}

// entry completes the frame. Rendering counts as part of its longest task.
func (f *frameTiming) entry(end time.Duration) LongFrame {
	frame := f.frame
	frame.Duration, frame.BlockingDuration = end-frame.Start, f.excess
	if f.rendering {
		frame.BlockingDuration += blocking(f.longest+end-frame.RenderStart) - blocking(f.longest)
		if frame.StyleAndLayoutStart == 0 {
			frame.StyleAndLayoutStart = end
		}
	}
	return frame
}

func blocking(task time.Duration) time.Duration { return max(0, task-LongThreshold) }
