package webapi

import (
	"slices"
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/perf"
	"miniagent/agent/script"
	"miniagent/dom"
)

// performance is a global's performance timeline.
//
// https://w3c.github.io/performance-timeline/
type performance struct {
	dom.EventTarget
	marks, measures []*entry
	markTimes       map[string]float64 // of the latest mark of each name
	resources       []*entry           // made from the client's timings when they are asked for
	navigation      *entry
	paints          []*entry

	observers []*performanceObserver
	notifying bool // a task to call the observers is queued
	listening bool // to the page's monitor and the network
}

// https://w3c.github.io/hr-time/#sec-performance
func performanceInterface() script.Interface {
	timeOrigin := func(g *Global, _ any) float64 { return g.timeOrigin() }
	return script.Interface{Name: "Performance", Parent: "EventTarget", Members: slices.Concat(userTimingMembers(),
		entryQueries(func(g *Global, p *performance, kind string) []*entry {
			if kind != "" {
				return g.timelineEntries(kind)
			}
			var all []*entry
			for _, kind := range []string{"navigation", "resource", "paint", "first-input", "long-animation-frame", "mark", "measure"} {
				all = append(all, g.timelineEntries(kind)...)
			}
			return all
		}),
		[]script.Member{
			script.Method("now", 0, func(g *Global, _ *performance, _ script.Call) time.Duration {
				return g.Realm.ReadClock() - g.Scope.TimeOrigin
			}).Costs(cost.None),
			script.Getter("timeOrigin", timeOrigin),
			script.Method("toJSON", 0, func(g *Global, _ *performance, c script.Call) *script.Object {
				fields := []script.Field{{Name: "timeOrigin", Value: g.timeOrigin()}}
				if g.Window != nil {
					fields = append(fields, script.Field{Name: "timing", Value: c.Object().Get("timing")}, script.Field{Name: "navigation", Value: c.Object().Get("navigation")})
				}
				return g.Realm.NewObject(fields...)
			}),
			script.Action("clearResourceTimings", 0, func(g *Global, p *performance, _ script.Call) { p.resources, g.Scope.Client.Timings = nil, nil }),
			script.Action("setResourceTimingBufferSize", 1, func(g *Global, _ *performance, c script.Call) { g.Scope.Client.MaxTimings = c.Uint(0) }),
		},
	)}
}

func (g *Global) timeOrigin() float64 {
	return float64(g.Realm.Epoch.UnixMilli()) + milliseconds(g.Scope.TimeOrigin)
}

// timelineEntries is what getEntriesByType finds: not the entries that only observers get.
func (g *Global) timelineEntries(kind string) []*entry {
	if kind == "longtask" || kind == "event" {
		return nil
	}
	return g.bufferedEntries(kind)
}

// windowPerformanceMixin has the members that a worker's Performance lacks.
func windowPerformanceMixin() script.Interface {
	return script.Interface{Into: []string{"Performance"}, Members: []script.Member{
		script.Getter("interactionCount", func(g *Global, _ any) int { return g.Scope.Page.Perf.InteractionCount }),
		singleton("eventCounts", func(g *Global) *script.Object { return g.Realm.Wrap("EventCounts", g.Scope) }),
		singleton("timing", func(g *Global) *script.Object { return g.Realm.Wrap("PerformanceTiming", g.Window) }),
		singleton("navigation", func(g *Global) *script.Object { return g.Realm.Wrap("PerformanceNavigation", g.Window) }),
	}}
}

// https://w3c.github.io/event-timing/#sec-event-counts
func eventCountsInterface() script.Interface {
	count := func(g *Global, name string) script.Value { return g.Realm.Int(g.Scope.TimedEvents.Count(name)) }
	return script.Interface{Name: "EventCounts", Members: []script.Member{
		script.Getter("size", func(*Global, any) int { return len(perf.TimedEvents) }),
		script.Function("has", 1, func(_ *Global, c script.Call) bool { return perf.IsTimedEvent(c.String(0)) }),
		script.Function("get", 1, func(g *Global, c script.Call) script.Value {
			if !perf.IsTimedEvent(c.String(0)) {
				return nil
			}
			return count(g, c.String(0))
		}),
		script.PairIterable(func(g *Global, _ any, i int) (key, value script.Value, ok bool) {
			if i >= len(perf.TimedEvents) {
				return nil, nil, false
			}
			return g.Realm.String(perf.TimedEvents[i]), count(g, perf.TimedEvents[i]), true
		}),
	}}
}

func performanceMember() script.Member {
	return singleton("performance", func(g *Global) *script.Object {
		p := &g.web.performance
		return g.bindTarget(&p.EventTarget, g.Realm.Wrap("Performance", p))
	})
}
