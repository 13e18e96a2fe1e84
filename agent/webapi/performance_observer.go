package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/scheduler/timeline"
)

// The thresholds of Event Timing, in milliseconds.
const (
	defaultDurationThreshold = 104
	leastDurationThreshold   = 16
)

// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface
type performanceObserver struct {
	object    *script.Object
	callback  *script.Callback
	kinds     []string
	form      string // "type" or "entryTypes", whichever observe was first given
	threshold float64
	pending   []*entry
	fresh     bool // the next call is the first since observe
}

func (g *Global) supportedEntryTypes() []string {
	if g.Window == nil {
		return []string{"mark", "measure", "resource"}
	}
	return []string{"event", "first-input", "long-animation-frame", "longtask", "mark", "measure", "navigation", "paint", "resource"}
}

func performanceObserverInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "PerformanceObserverEntryList", Members: entryQueries(func(_ *Global, entries []*entry, _ string) []*entry { return entries })},
		{Name: "PerformanceObserver", Members: []script.Member{
			script.Constructor(1, func(_ *Global, c script.Call) *performanceObserver {
				return &performanceObserver{object: c.Object(), callback: c.Callback(0), threshold: defaultDurationThreshold}
			}),
			script.StaticProperty("supportedEntryTypes", func(g *Global) *script.Object {
				return g.Realm.Freeze(script.ArrayOf(g.Realm, g.supportedEntryTypes(), g.Realm.String))
			}),
			script.Action("observe", 0, observePerformance),
			script.Action("disconnect", 0, func(g *Global, o *performanceObserver, _ script.Call) {
				p := &g.web.performance
				p.observers = slices.DeleteFunc(p.observers, func(other *performanceObserver) bool { return other == o })
				o.kinds, o.pending = nil, nil
			}),
			script.Method("takeRecords", 0, func(g *Global, o *performanceObserver, _ script.Call) *script.Object {
				taken := o.pending
				o.pending = nil
				return g.wrapEntries(inTimeOrder(taken))
			}),
		}},
	}
}

func observePerformance(g *Global, o *performanceObserver, c script.Call) {
	options, form := c.Dictionary(0), "type"
	var kinds []string
	switch {
	case options.Has("type") == options.Has("entryTypes"):
		c.ThrowTypeError("An observe() call must include either entryTypes or type arguments, but not both.")
	case options.Has("type"):
		kinds = []string{options.String("type", "")}
	default:
		kinds, form = sequenceOfStrings(g, options.Get("entryTypes")), "entryTypes"
	}
	if o.form != "" && o.form != form {
		c.Throw("InvalidModificationError", "This observer has performed observe({"+o.form+":...}), therefore it cannot perform observe({"+form+":...}).")
	}
	o.form = form
	kinds = slices.DeleteFunc(kinds, func(kind string) bool {
		g.noteMissing("PerformanceObserver type ", "largest-contentful-paint layout-shift element visibility-state", kind)
		return !slices.Contains(g.supportedEntryTypes(), kind)
	})
	if len(kinds) == 0 {
		return
	}
	if form == "entryTypes" {
		o.kinds = nil
	}
	o.kinds, o.fresh = slices.Compact(append(o.kinds, kinds...)), true
	if form == "type" && kinds[0] == "event" {
		o.threshold = max(leastDurationThreshold, options.Float("durationThreshold", defaultDurationThreshold))
	}
	if p := &g.web.performance; !slices.Contains(p.observers, o) {
		p.observers = append(p.observers, o)
	}
	g.listenForEntries()
	if form == "type" && options.Bool("buffered") {
		for _, e := range g.bufferedEntries(kinds[0]) {
			g.offerEntry(o, e)
		}
	}
}

// https://w3c.github.io/performance-timeline/#queue-a-performanceentry
func (g *Global) queueEntry(e *entry) {
	for _, o := range g.web.performance.observers {
		g.offerEntry(o, e)
	}
}

func (g *Global) offerEntry(o *performanceObserver, e *entry) {
	if !slices.Contains(o.kinds, e.kind) || e.kind == "event" && e.duration < o.threshold {
		return
	}
	o.pending = append(o.pending, e)
	if p := &g.web.performance; !p.notifying {
		p.notifying = true
		g.Scope.Tasks.DOM.Post("PerformanceObserver", g.notifyPerformanceObservers)
	}
}

// https://w3c.github.io/performance-timeline/#queue-the-performanceobserver-task
func (g *Global) notifyPerformanceObservers() {
	p := &g.web.performance
	p.notifying = false
	for _, o := range slices.Clone(p.observers) {
		if len(o.pending) == 0 {
			continue
		}
		list, options := g.Realm.Wrap("PerformanceObserverEntryList", o.pending), g.Realm.NewObject()
		if o.fresh {
			options = g.Realm.NewObject(script.Field{Name: "droppedEntriesCount", Value: 0})
		}
		o.pending, o.fresh = nil, false
		g.Realm.Call(script.Entry{Name: "PerformanceObserverCallback", Type: timeline.UserCallback}, o.callback, o.object, list, o.object, options)
	}
}
