package page

import (
	"time"

	"miniagent/agent/cost"
	"miniagent/scheduler/timeline"
)

// A framePhase says how far the rendering steps have come, and so whether a
// change is still in time for this frame.
type framePhase uint8

const (
	betweenFrames framePhase = iota
	beforeCallbacks
	afterCallbacks
)

// RequestFrame asks for the rendering steps to run at the next opportunity.
func (w *Window) RequestFrame() {
	if w.phase != beforeCallbacks {
		w.Page.Frames.Request()
	}
}

// updateRendering is the task that makes a frame.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
func (w *Window) updateRendering(opportunity time.Duration, missed int) {
	w.phase = beforeCallbacks
	w.Page.Input.Flush()
	w.updateHover()

	w.Loop.Begin(timeline.Record{Kind: timeline.Frame, Since: opportunity, Count: missed})
	frame := w.Loop.Open().ID
	w.Meter.Add(cost.Frame, 1)
	frameTime := max(opportunity-w.TimeOrigin, 0)

	w.Document.Autofocus()
	w.runResizeSteps()
	w.advanceGlides(frameTime)
	w.runScrollSteps()
	w.fireFrameEvents()
	w.evaluateMediaQueries()
	// In Chromium, animation events alone do not start a round of frame callbacks.
	hasCallbacks := len(w.frameCallbacks.list) > 0
	if !hasCallbacks {
		w.phase = afterCallbacks
	}
	w.updateAnimations(frameTime)

	if w.phase = afterCallbacks; hasCallbacks {
		w.frameCallbacks.run(frameTime)
	}

	w.layOutAndNotifyResizeObservers()
	w.Document.FixUpFocus()
	w.updateIntersectionObservations(frameTime)
	presented := w.paint()

	w.Loop.End()
	w.phase = betweenFrames
	presented.Cause = frame
	w.Loop.Emit(presented)

	if w.animationsNeedFrame() || len(w.scrolls.pending)+len(w.glides)+len(w.frameEvents) > 0 || w.hoverIsStale() {
		w.RequestFrame()
	}
}

// https://drafts.csswg.org/cssom-view/#document-run-the-resize-steps
func (w *Window) runResizeSteps() {
	if w.resized {
		w.resized = false
		w.fire(w.Target, "resize", 0)
	}
}

// fireFrameEvents fires those that Chromium holds for the frame, where the
// standard queues a task: a dialog's close and a field's select.
func (w *Window) fireFrameEvents() {
	events := w.frameEvents
	w.frameEvents = nil
	for _, fire := range events {
		fire()
	}
}

// paint records the display list, and returns the frame's Presented record.
func (w *Window) paint() timeline.Record {
	w.Flush()
	presented := timeline.Record{Kind: timeline.Presented, Name: "unchanged", Delay: w.Meter.Time(cost.Present, 1)}
	if !w.Renderer.NeedsPaint() {
		return presented
	}
	w.Loop.Begin(timeline.Record{Kind: timeline.Paint})
	picture, work := w.Renderer.Paint()
	w.Meter.Add(cost.PaintPass, 1)
	w.charge(work)
	w.Loop.Open().Count = work.Items
	w.Loop.End()

	presented.Name = ""
	if work.Contentful {
		presented.Count = 1
	}
	w.Page.Picture = picture
	if w.Page.OnPaint != nil {
		w.Page.OnPaint(picture)
	}
	return presented
}

// updateRenderBlocking holds frames back while the page is hidden, has no body
// yet, or awaits a style sheet in its head.
//
// https://html.spec.whatwg.org/multipage/dom.html#render-blocking-mechanism
func (w *Window) updateRenderBlocking() {
	noBody := w.Document.ReadyState == "loading" && w.Document.Body() == nil
	w.Page.Frames.Suspend(w.Page.hidden || noBody || w.sheets.blockingRendering > 0)
}
