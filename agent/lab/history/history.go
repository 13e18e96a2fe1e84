// Package history keeps what a live page has done, so that any moment of it can
// be shown again without running anything.
//
// A position in a History counts the records before it. Records are kept in
// chunks that each begin with a copy of the loop's State, so finding the state at
// a position takes one short replay, and the oldest chunk can be dropped.
package history

import (
	"iter"
	"sort"
	"time"
	"unsafe"

	"miniagent/agent/perf"
	"miniagent/agent/report"
	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
)

// DefaultLimit is about how many bytes a History holds before it drops its oldest part.
const DefaultLimit = 96 << 20

const (
	chunkRecords = 2048
	// chunkShare is the most of the limit, as a divisor, that one chunk takes.
	chunkShare = 16
	// maxSharedParts bounds the set by which pictures' common parts are weighed once.
	maxSharedParts = 50_000
	// MaxMessages is how many console messages are kept. They outlive their records.
	MaxMessages = 5000
	// maxText is how much of a record's text is kept.
	maxText = 4 << 10

	recordBytes   = int(unsafe.Sizeof(timeline.Record{}) + unsafe.Sizeof(Span{}))
	locationBytes = int(unsafe.Sizeof(timeline.Location{}))
	pointerBytes  = int(unsafe.Sizeof(uintptr(0)))
	rectBytes     = int(unsafe.Sizeof(display.Rect{}))
)

// A History is a sink that keeps a page's recent past.
type History struct {
	Lanes    Lanes
	Pictures Series[report.Picture]
	Relayout Series[Relayout]
	Messages Series[timeline.Record]
	// Interactions has an entry each time that one is seen, or turns out slower.
	Interactions Series[Interaction]
	// Forced has the costliest forced-layout sites, each time that they change.
	Forced Series[[]perf.ForcedSite]

	limit, bytes int
	chunks       []*chunk
	end          int
	state        State // at end
	sharedParts  map[uint64]bool
	figures      figures
}

type chunk struct {
	first   int // position
	before  State
	records []timeline.Record
	bytes   int
}

// A Relayout is where on the page one layout worked.
type Relayout struct {
	Time   time.Duration
	Forced bool
	Boxes  []display.Rect
}

// New returns an empty history that holds about limit bytes.
func New(limit int) *History {
	h := &History{limit: limit, sharedParts: map[uint64]bool{}}
	h.chunks = []*chunk{{}}
	h.figures.start(h)
	return h
}

// Start is the first position that is still kept. Above zero, some have been dropped.
func (h *History) Start() int { return h.chunks[0].first }

// End is the position after the last record.
func (h *History) End() int { return h.end }

// StartTime is the page time at Start.
func (h *History) StartTime() time.Duration { return h.chunks[0].before.Time }

// EndTime is the page time at End.
func (h *History) EndTime() time.Duration { return h.state.Time }

// Record implements timeline.Sink.
func (h *History) Record(r *timeline.Record) {
	last := h.chunks[len(h.chunks)-1]
	if len(last.records) == chunkRecords || last.bytes > h.limit/chunkShare {
		last = &chunk{first: h.end, before: h.state.clone(), records: make([]timeline.Record, 0, chunkRecords)}
		h.chunks = append(h.chunks, last)
		h.weigh(last.before.bytes() + chunkRecords*recordBytes)
	}
	last.records = append(last.records, *r)
	r = &last.records[len(last.records)-1]
	if len(r.Text) > maxText {
		r.Text = string([]rune(r.Text[:maxText])) + "…"
	}
	h.Lanes.add(r, h.end)
	h.end++
	h.state.apply(r)
	h.figures.record(r)
	switch r.Kind {
	case timeline.Console, timeline.Error, timeline.LoadFailure, timeline.Unsupported:
		h.Messages.add(h.end, *r)
		h.Messages.keepLast(MaxMessages)
	case timeline.Line:
		h.nameCallback(r)
	}
	h.weigh(len(r.Text) + (len(r.Stack)+len(r.Write))*locationBytes)
}

// nameCallback gives a span of the script lane the name of its function, which
// its first line tells.
func (h *History) nameCallback(line *timeline.Record) {
	if lane := &h.Lanes.Script; line.Name != "" && lane.open != 0 && lane.open == line.Parent {
		if begin := h.At(lane.Spans[len(lane.Spans)-1].Position); begin != nil {
			begin.At.Function = line.Stack.Top().Function
		}
	}
}

// AddPicture keeps a frame that was painted after the last record.
func (h *History) AddPicture(p report.Picture) {
	h.Pictures.add(h.end, p)
	if len(h.sharedParts) > maxSharedParts {
		clear(h.sharedParts)
	}
	h.weigh(p.List.Footprint(h.sharedParts))
}

// AddRelayout keeps the boxes that the last record, a Layout, laid out.
func (h *History) AddRelayout(boxes []display.Rect) {
	if layout := h.At(h.end - 1); layout != nil {
		h.Relayout.add(h.end, Relayout{layout.Time, layout.Name != "", boxes})
		h.weigh(len(boxes) * rectBytes)
	}
}

func (h *History) weigh(bytes int) {
	h.chunks[len(h.chunks)-1].bytes += bytes
	for h.bytes += bytes; h.bytes > h.limit && len(h.chunks) > 2; {
		h.bytes -= h.chunks[0].bytes
		h.chunks[0], h.chunks = nil, h.chunks[1:]
		h.Lanes.dropBefore(h.StartTime())
		h.Pictures.dropBefore(h.Start())
		h.Relayout.dropBefore(h.Start())
		h.Forced.dropBefore(h.Start())
	}
}

func (h *History) chunkAt(position int) int {
	return max(0, sort.Search(len(h.chunks), func(i int) bool { return h.chunks[i].first > position })-1)
}

// At is the record that follows a position, or nil if it is not kept.
func (h *History) At(position int) *timeline.Record {
	if position < h.Start() || position >= h.end {
		return nil
	}
	c := h.chunks[h.chunkAt(position)]
	return &c.records[position-c.first]
}

// After yields the records that follow a position, each with the position before it.
func (h *History) After(position int) iter.Seq2[int, *timeline.Record] {
	return func(yield func(int, *timeline.Record) bool) {
		for _, c := range h.chunks[h.chunkAt(position):] {
			for i := max(0, position-c.first); i < len(c.records); i++ {
				if !yield(c.first+i, &c.records[i]) {
					return
				}
			}
		}
	}
}

// Before is like After for the records before a position, latest first.
func (h *History) Before(position int) iter.Seq2[int, *timeline.Record] {
	return func(yield func(int, *timeline.Record) bool) {
		for n := h.chunkAt(position); n >= 0; n-- {
			c := h.chunks[n]
			for i := min(len(c.records), position-c.first) - 1; i >= 0; i-- {
				if !yield(c.first+i, &c.records[i]) {
					return
				}
			}
		}
	}
}

// StateAt is the main loop as it was at a position. It is good until the next record.
func (h *History) StateAt(position int) *State {
	if position >= h.end {
		return &h.state
	}
	c := h.chunks[h.chunkAt(position)]
	state := c.before.clone()
	for i := range position - c.first {
		state.apply(&c.records[i])
	}
	return &state
}

// PositionAt is the position after all that the main thread had done by a time.
func (h *History) PositionAt(t time.Duration) int {
	n := max(0, sort.Search(len(h.chunks), func(i int) bool { return h.chunks[i].before.Time > t })-1)
	for position, r := range h.After(h.chunks[n].first) {
		if r.Thread == timeline.Main && r.Time > t {
			return position
		}
	}
	return h.end
}
