package page

import (
	"math"

	"miniagent/agent/cost"
	"miniagent/dom"
	"miniagent/render"
)

// An ObservedBox names the box whose size a ResizeObserver watches.
type ObservedBox string

// The values of ResizeObserverBoxOptions.
const (
	ContentBox            ObservedBox = "content-box"
	BorderBox             ObservedBox = "border-box"
	DevicePixelContentBox ObservedBox = "device-pixel-content-box"
)

// A ResizeEntry tells of an element's new size.
type ResizeEntry struct {
	Target          *dom.Node
	Content, Border render.Rect
}

// Size is the width and height of one of the element's boxes.
func (e ResizeEntry) Size(box ObservedBox) (width, height float64) {
	switch box {
	case BorderBox:
		return e.Border.W, e.Border.H
	case DevicePixelContentBox:
		return math.Round(e.Content.W), math.Round(e.Content.H)
	}
	return e.Content.W, e.Content.H
}

type observedSize struct {
	box           ObservedBox
	width, height float64
}

// A ResizeObserver hears, before each paint, of the elements whose size has changed.
//
// https://drafts.csswg.org/resize-observer/
type ResizeObserver struct {
	observing[observedSize]
	deliver func([]ResizeEntry)
	active  []*observation[observedSize]
}

type resizeObservers = observerList[*ResizeObserver]

// NewResizeObserver makes an observer that calls deliver during the rendering steps.
func (w *Window) NewResizeObserver(deliver func([]ResizeEntry)) *ResizeObserver {
	w.resizeObservers.made++
	return &ResizeObserver{observing: observing[observedSize]{window: w, number: w.resizeObservers.made}, deliver: deliver}
}

// Observe starts to watch a box of an element. Its first size is reported even if it is empty.
func (o *ResizeObserver) Observe(target *dom.Node, box ObservedBox) {
	existing := o.find(target)
	if existing != nil && existing.state.box == box {
		return
	}
	o.end(existing)
	o.start(target, observedSize{box, -1, -1})
	o.window.resizeObservers.add(o)
	o.window.RequestFrame()
}

// Unobserve stops watching an element.
func (o *ResizeObserver) Unobserve(target *dom.Node) { o.end(o.find(target)) }

// Disconnect stops watching every element.
func (o *ResizeObserver) Disconnect() { o.endAll() }

func measureFor(each *observation[observedSize]) (ResizeEntry, observedSize) {
	entry, size := ResizeEntry{Target: each.held}, each.state
	entry.Content, entry.Border = render.ObservedSizes(each.held)
	size.width, size.height = entry.Size(size.box)
	return entry, size
}

// layOutAndNotifyResizeObservers lays out and notifies in turn. Each round
// reaches only elements that lie deeper than the last did, so that it ends.
func (w *Window) layOutAndNotifyResizeObservers() {
	for depth := 0; ; {
		w.layOutRelevantContent()
		observers := w.resizeObservers.active()
		shallowest, skipped := math.MaxInt, false
		for _, o := range observers {
			found, left := o.gather(depth)
			shallowest, skipped = min(shallowest, found), skipped || left
		}
		if shallowest == math.MaxInt {
			if skipped {
				w.reportResizeLoop()
			}
			return
		}
		for _, o := range observers {
			o.broadcast()
		}
		depth = shallowest
	}
}

// maxRelevanceRounds bounds how often showing skipped content can bring more of it near the viewport.
const maxRelevanceRounds = 8

// layOutRelevantContent lays out, with the content-visibility: auto elements that are near the viewport.
func (w *Window) layOutRelevantContent() {
	w.Flush()
	for range maxRelevanceRounds {
		if !w.Renderer.Tree.UpdateRelevance() {
			return
		}
		w.Flush()
	}
}

// gather finds the resized elements below a depth. It gives the least depth
// among them, and whether there were others.
//
// https://drafts.csswg.org/resize-observer/#gather-active-observations-h
func (o *ResizeObserver) gather(below int) (shallowest int, skipped bool) {
	shallowest = math.MaxInt
	for each := range o.live() {
		o.window.Meter.Add(cost.ObserverTarget, 1)
		if _, size := measureFor(each); size == each.state || render.IsSkipped(each.held) {
			each.seen()
			continue
		}
		depth := 0
		for n := each.held; n != nil; n = n.FlatParent() {
			depth++
		}
		if depth > below {
			o.active, shallowest = append(o.active, each), min(shallowest, depth)
		} else {
			skipped = true
		}
	}
	return shallowest, skipped
}

// https://drafts.csswg.org/resize-observer/#broadcast-resize-notifications-h
func (o *ResizeObserver) broadcast() {
	var entries []ResizeEntry
	for _, each := range o.active {
		if !each.ended {
			var entry ResizeEntry
			entry, each.state = measureFor(each)
			entries = append(entries, entry)
		}
	}
	if o.active = nil; len(entries) > 0 {
		o.deliver(entries)
	}
}

// reportResizeLoop tells the page alone, as Chromium does: this is no uncaught exception.
func (w *Window) reportResizeLoop() {
	w.Agent.Dispatch(w.Target, dom.NewEvent("error", dom.Cancelable).As("ErrorEvent", dom.Fields{
		"message": "ResizeObserver loop completed with undelivered notifications.", "filename": w.Document.URL, "error": nil,
	}))
	w.RequestFrame()
}
