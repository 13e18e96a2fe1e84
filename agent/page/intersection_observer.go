package page

import (
	"slices"
	"sort"
	"time"

	"miniagent/agent/cost"
	"miniagent/dom"
	"miniagent/render"
)

// An IntersectionEntry tells that an element has crossed a threshold.
type IntersectionEntry struct {
	render.Intersection
	Element *dom.Node
	Time    time.Duration
	Ratio   float64
	// Intersecting says that the lowest threshold is reached, which is Chromium's reading.
	Intersecting bool
}

// An IntersectionObserver hears, after a frame, of the elements that have come
// into or gone out of a view. Its state for each is how many thresholds were reached.
//
// https://w3c.github.io/IntersectionObserver/
type IntersectionObserver struct {
	render.View
	// Thresholds are ratios in ascending order.
	Thresholds []float64

	observing[int]
	deliver func([]IntersectionEntry)
	queued  []IntersectionEntry
}

type intersectionObservers = observerList[*IntersectionObserver]

// NewIntersectionObserver makes an observer that calls deliver from a task.
func (w *Window) NewIntersectionObserver(view render.View, thresholds []float64, deliver func([]IntersectionEntry)) *IntersectionObserver {
	w.intersectionObservers.made++
	return &IntersectionObserver{
		View: view, Thresholds: thresholds, deliver: deliver,
		observing: observing[int]{window: w, number: w.intersectionObservers.made},
	}
}

// Observe starts to watch an element, of which the next frame reports in any case.
func (o *IntersectionObserver) Observe(target *dom.Node) {
	if o.find(target) == nil {
		o.start(target, -1)
		o.window.intersectionObservers.add(o)
		o.window.RequestFrame()
	}
}

// Unobserve stops watching an element, and drops what was queued of it.
func (o *IntersectionObserver) Unobserve(target *dom.Node) {
	o.end(o.find(target))
	o.queued = slices.DeleteFunc(o.queued, func(e IntersectionEntry) bool { return e.Element == target })
}

// Disconnect stops watching every element.
func (o *IntersectionObserver) Disconnect() {
	o.endAll()
	o.queued = nil
}

// TakeRecords returns the queued entries, which are then not delivered.
func (o *IntersectionObserver) TakeRecords() []IntersectionEntry {
	taken := o.queued
	o.queued = nil
	return taken
}

// https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo
func (w *Window) updateIntersectionObservations(time.Duration) {
	observers := w.intersectionObservers.active()
	if len(observers) == 0 {
		return
	}
	w.Flush()
	now := w.Now()
	observers = slices.DeleteFunc(observers, func(o *IntersectionObserver) bool { return !o.update(now) })
	if len(observers) == 0 {
		return
	}
	w.Tasks.DOM.Post("IntersectionObserver", func() {
		for _, o := range observers {
			if entries := o.TakeRecords(); len(entries) > 0 {
				o.deliver(entries)
			}
		}
	})
}

// update queues an entry for each element that has crossed a threshold, and reports whether any is queued.
func (o *IntersectionObserver) update(now time.Duration) bool {
	for each := range o.live() {
		o.window.Meter.Add(cost.ObserverTarget, 1)
		entry := IntersectionEntry{Intersection: o.window.Renderer.Intersect(each.held, &o.View), Element: each.held, Time: now}
		reached := 0
		if entry.Touches {
			entry.Ratio = shownRatio(entry.Shown, entry.Target)
			reached = sort.Search(len(o.Thresholds), func(i int) bool { return o.Thresholds[i] > entry.Ratio })
		}
		if reached != each.state {
			each.state, entry.Intersecting = reached, reached > 0
			o.queued = append(o.queued, entry)
		}
		each.seen()
	}
	return len(o.queued) > 0
}

// shownRatio forgives one unit of layout, so that rounding does not keep an element from being whole.
func shownRatio(shown, whole render.Rect) float64 {
	const unit = 1.0 / 64
	if whole.W == 0 || whole.H == 0 || whole.W-shown.W <= unit && whole.H-shown.H <= unit {
		return 1
	}
	return float64(float32(shown.W * shown.H / (whole.W * whole.H)))
}
