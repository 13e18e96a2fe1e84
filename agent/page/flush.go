package page

import (
	"miniagent/agent/cost"
	"miniagent/scheduler/timeline"
)

// writes remembers which lines made rendering stale, so that a forced style or
// layout can name them. Each is the first since that stage last ran.
type writes struct {
	style, layout timeline.Stack
	// layoutTask is the last task in which script forced a layout.
	layoutTask timeline.ID
	// batched says that Config.Batched has left changes to be charged as one layout.
	batched bool
}

func (w *Window) noteWrite(mayAffectLayout bool) {
	if w.phase == betweenFrames {
		w.Page.Frames.Request()
	}
	if w.writes.style != nil && (w.writes.layout != nil || !mayAffectLayout) || w.loading.revealing {
		return
	}
	stack := w.Loop.Stack()
	if w.writes.style == nil {
		w.writes.style = stack
	}
	if mayAffectLayout {
		w.writes.layout = stack
	}
}

// Flush brings style and layout up to date for the browser's own needs.
func (w *Window) Flush() {
	if w.writes.batched {
		w.writes.batched = false
		w.Renderer.Tree.DirtyAgain()
		w.Renderer.Tree.Remember(false)
	}
	w.ForceLayout("")
}

// ForceStyle brings style up to date. If script is running, the work is recorded
// as forced by api, with the lines that read and wrote.
func (w *Window) ForceStyle(api string) {
	if w.Renderer.NeedsStyle() {
		w.updateStyle(w.blame(api))
	}
}

// ForceLayout is ForceStyle for style and then layout.
func (w *Window) ForceLayout(api string) {
	r := w.Renderer
	if !r.NeedsStyle() && !r.NeedsLayout() {
		return
	}
	reader := w.blame(api)
	if r.NeedsStyle() {
		w.updateStyle(reader)
	}
	if r.NeedsLayout() {
		w.updateLayout(reader)
	}
	w.writes.style, w.writes.layout = nil, nil
}

// A reader is the script that forces a flush, or the zero value if none does.
type reader struct {
	api   string
	stack timeline.Stack
}

func (w *Window) blame(api string) reader {
	if api != "" {
		if stack := w.Loop.Stack(); len(stack) > 0 {
			return reader{api, stack}
		}
	}
	return reader{}
}

func (w *Window) beginFlush(kind timeline.Kind, by reader, write timeline.Stack) {
	w.ChargeDOM()
	if by.api == "" {
		write = nil
	}
	w.Loop.Begin(timeline.Record{Kind: kind, Name: by.api, Stack: by.stack, Write: write})
}

func (w *Window) updateStyle(by reader) {
	w.beginFlush(timeline.Style, by, w.writes.style)
	work := w.Renderer.UpdateStyle()
	if !w.joinsBatch(by) {
		w.Meter.Add(cost.StylePass, 1)
	}
	w.charge(work)
	w.Loop.Open().Count = work.Elements
	w.Loop.End()

	// A write that turned out to move nothing is not to blame for a later layout.
	if !w.Renderer.NeedsLayout() {
		w.writes.layout = nil
	} else if w.writes.layout == nil {
		w.writes.layout = w.writes.style
	}
	w.writes.style = nil
}

func (w *Window) updateLayout(by reader) {
	w.beginFlush(timeline.Layout, by, w.writes.layout)
	work := w.Renderer.UpdateLayout()
	if !w.joinsBatch(by) {
		w.Meter.Add(cost.LayoutPass, 1)
		w.charge(work)
	}
	if by.api != "" {
		w.writes.layoutTask, w.writes.batched = w.Loop.Task(), w.Page.Batched
		w.Renderer.Tree.Remember(w.writes.batched)
	}
	w.Loop.Open().Count = work.Boxes
	w.Loop.End()
	w.mouse.stale = true
}

// joinsBatch reports whether a flush is one that batching would have saved.
func (w *Window) joinsBatch(by reader) bool {
	return w.Page.Batched && by.api != "" && w.writes.layoutTask == w.Loop.Task()
}
