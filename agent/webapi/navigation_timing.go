package webapi

import (
	"slices"
	"strings"
	"time"

	"miniagent/agent/script"
)

// timingNames are the attributes of the older Navigation Timing.
const timingNames = "navigationStart unloadEventStart unloadEventEnd redirectStart redirectEnd fetchStart " +
	"domainLookupStart domainLookupEnd connectStart connectEnd secureConnectionStart requestStart responseStart responseEnd " +
	"domLoading domInteractive domContentLoadedEventStart domContentLoadedEventEnd domComplete loadEventStart loadEventEnd"

func isTimingName(name string) bool { return slices.Contains(strings.Fields(timingNames), name) }

// milestone is when the document reached one of timingNames, if it has.
func (g *Global) milestone(name string) (since time.Duration, reached bool) {
	m := &g.Window.Milestones
	switch name {
	case "unloadEventStart", "unloadEventEnd", "redirectStart", "redirectEnd", "secureConnectionStart":
	case "responseStart", "responseEnd", "domLoading":
		since = m.ResponseEnd
	case "domInteractive":
		since = m.Interactive
	case "domContentLoadedEventStart":
		since = m.ContentLoadedStart
	case "domContentLoadedEventEnd":
		since = m.ContentLoadedEnd
	case "domComplete":
		since = m.Complete
	case "loadEventStart":
		since = m.LoadStart
	case "loadEventEnd":
		since = m.LoadEnd
	default:
		return 0, true
	}
	return since, since > 0
}

// https://w3c.github.io/navigation-timing/#the-performancetiming-interface
func performanceTimingInterface() script.Interface {
	date := func(g *Global, name string) int64 {
		if since, reached := g.milestone(name); reached {
			return int64(g.timeOrigin() + milliseconds(since))
		}
		return 0
	}
	members := []script.Member{script.Function("toJSON", 0, func(g *Global, _ script.Call) *script.Object {
		var fields []script.Field
		for name := range strings.FieldsSeq(timingNames) {
			fields = append(fields, script.Field{Name: name, Value: date(g, name)})
		}
		return g.Realm.NewObject(fields...)
	})}
	for name := range strings.FieldsSeq(timingNames) {
		members = append(members, script.Getter(name, func(g *Global, _ any) int64 { return date(g, name) }))
	}
	return script.Interface{Name: "PerformanceTiming", Members: members}
}

// https://w3c.github.io/navigation-timing/#the-performancenavigation-interface
func performanceNavigationInterface() script.Interface {
	return script.Interface{Name: "PerformanceNavigation", Members: append(constants("TYPE_NAVIGATE", "TYPE_RELOAD", "TYPE_BACK_FORWARD"),
		script.Getter("type", func(g *Global, _ any) int {
			return slices.Index([]string{"navigate", "reload", "back_forward"}, g.Scope.Page.History.Arrival)
		}),
		fixed("redirectCount", 0),
	)}
}
