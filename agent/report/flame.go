package report

import (
	"cmp"
	"slices"
	"time"

	"miniagent/scheduler/timeline"
)

// A bar is one box of a flame chart: a recorded span, or a function that
// samples found on the stack.
type bar struct {
	*timeline.Record
	start, end time.Duration
	depth      int
	function   timeline.Location // if the record is a sample
}

// bars lays the spans out so that those of a thread nest, outer before inner.
// Samples fill the time of the script that took them, around its other children.
func (rec *Recording) bars() []bar {
	spans := rec.finished()
	children := map[timeline.ID][]*timeline.Record{}
	known := map[timeline.ID]bool{}
	for i := range spans {
		if span := &spans[i]; span.Edge == timeline.End || span.Kind == timeline.Sample {
			parent := span.Parent
			if !known[parent] {
				parent = 0
			}
			known[span.ID] = span.ID != 0
			children[parent] = append(children[parent], span)
		}
	}
	// A sample may seem to begin before its script, and so be met first.
	roots := slices.DeleteFunc(children[0], func(span *timeline.Record) bool {
		if span.Kind == timeline.Sample && known[span.Parent] {
			children[span.Parent] = append(children[span.Parent], span)
		}
		return span.Kind == timeline.Sample
	})
	f := flame{children: children}
	for _, root := range roots {
		f.add(root, 0)
	}
	return f.bars
}

type flame struct {
	children map[timeline.ID][]*timeline.Record
	bars     []bar
}

func (f *flame) add(span *timeline.Record, depth int) {
	f.bars = append(f.bars, bar{Record: span, start: span.Start, end: span.Time, depth: depth})
	children := f.children[span.ID]
	slices.SortStableFunc(children, func(a, b *timeline.Record) int { return cmp.Compare(a.Time, b.Time) })

	var calls []int // indexes of the function bars that are open, outermost first
	cursor := span.Start
	for _, child := range children {
		start := min(max(child.Start, cursor), child.Time)
		if child.Kind == timeline.Sample || child.Stack != nil {
			calls = f.call(calls, child, start, depth+1)
		} else {
			calls = nil
		}
		for _, i := range calls {
			f.bars[i].end = child.Time
		}
		if child.Kind != timeline.Sample {
			f.add(child, depth+1+len(calls))
		}
		cursor = child.Time
	}
}

// call opens bars for the frames of a record's stack that are not open yet.
func (f *flame) call(calls []int, r *timeline.Record, start time.Duration, depth int) []int {
	sample := &timeline.Record{Kind: timeline.Sample, Thread: r.Thread}
	for i := range r.Stack {
		frame := r.Stack[len(r.Stack)-1-i]
		if i < len(calls) {
			if open := f.bars[calls[i]].function; open.Function == frame.Function && open.URL == frame.URL {
				continue
			}
		}
		calls = append(calls[:i], len(f.bars))
		f.bars = append(f.bars, bar{Record: sample, start: start, end: start, depth: depth + i, function: frame})
	}
	return calls[:len(r.Stack)]
}
