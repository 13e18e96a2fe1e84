package nodeapi

import (
	"maps"
	"math"
	"slices"
	"time"

	"miniagent/agent/script"
	"miniagent/tasksources"
)

func (h *host) perfHooksInterface() script.Interface {
	global := func(name string) script.Member {
		return script.StaticProperty(name, func(any) script.Value { return h.realm.Global.Get(name) })
	}
	return namespace("perf_hooks", global("performance"), global("PerformanceObserver"),
		export("monitorEventLoopDelay", func(c script.Call) script.Value {
			monitor := &delayMonitor{resolution: 10}
			if resolution := c.Dictionary(0).Get("resolution"); resolution != nil {
				monitor.resolution = h.integer("options.resolution", resolution, math.MaxInt32)
			}
			return h.realm.Wrap("ELDHistogram", monitor)
		}),
	)
}

// A delayMonitor records the gaps between the runs of a timer, so on an idle
// loop it reads its own resolution, not zero.
//
// https://nodejs.org/api/perf_hooks.html#perf_hooksmonitoreventloopdelayoptions
type delayMonitor struct {
	resolution int // in milliseconds
	timer      *tasksources.Handle
	last       time.Duration // zero before the first run
	gaps       map[time.Duration]int
	count      int
}

func (m *delayMonitor) sample(now time.Duration) {
	if m.last != 0 {
		if m.gaps == nil {
			m.gaps = map[time.Duration]int{}
		}
		// Rounding bounds the number of distinct values.
		m.gaps[(now-m.last).Round(10*time.Microsecond)]++
		m.count++
	}
	m.last = now
}

// percentile is in nanoseconds, as are all of the histogram's figures.
func (m *delayMonitor) percentile(p float64) float64 {
	seen := 0
	for _, gap := range slices.Sorted(maps.Keys(m.gaps)) {
		if seen += m.gaps[gap]; float64(seen) >= p/100*float64(m.count) {
			return float64(gap)
		}
	}
	return 0
}

func (m *delayMonitor) average(f func(gap float64) float64) float64 {
	sum := 0.0
	for _, gap := range slices.Sorted(maps.Keys(m.gaps)) {
		sum += f(float64(gap)) * float64(m.gaps[gap])
	}
	return sum / float64(m.count)
}

func (m *delayMonitor) mean() float64 { return m.average(func(gap float64) float64 { return gap }) }

func (m *delayMonitor) deviation() float64 {
	mean := m.mean()
	return math.Sqrt(m.average(func(gap float64) float64 { return (gap - mean) * (gap - mean) }))
}

func (h *host) histogramInterface() script.Interface {
	figure := func(name string, get func(*delayMonitor) float64) script.Member {
		return script.Getter(name, func(_ any, m *delayMonitor) float64 { return get(m) })
	}
	return script.Interface{Name: "ELDHistogram", Hidden: true, Members: []script.Member{
		script.Method("enable", 0, func(_ any, m *delayMonitor, _ script.Call) bool {
			if m.timer != nil {
				return false
			}
			m.timer = h.loop.SetTimer(func() { m.sample(h.scope.Loop.Clock.Now()) }, float64(m.resolution), true)
			m.timer.SetRef(false)
			return true
		}),
		script.Method("disable", 0, func(_ any, m *delayMonitor, _ script.Call) bool {
			if m.timer == nil {
				return false
			}
			m.timer.Clear()
			m.timer, m.last = nil, 0
			return true
		}),
		script.Action("reset", 0, func(_ any, m *delayMonitor, _ script.Call) { m.gaps, m.count, m.last = nil, 0, 0 }),
		script.Method("percentile", 1, func(_ any, m *delayMonitor, c script.Call) float64 { return m.percentile(c.Float(0)) }),
		figure("count", func(m *delayMonitor) float64 { return float64(m.count) }),
		figure("min", func(m *delayMonitor) float64 { return m.percentile(0) }),
		figure("max", func(m *delayMonitor) float64 { return m.percentile(100) }),
		figure("mean", (*delayMonitor).mean),
		figure("stddev", (*delayMonitor).deviation),
	}}
}

// https://nodejs.org/api/perf_hooks.html#performanceeventlooputilizationutilization1-utilization2
func (h *host) utilizationInterface() script.Interface {
	return script.Interface{Into: []string{"Performance"}, Members: []script.Member{
		member(script.Function, "eventLoopUtilization", func(c script.Call) script.Value {
			active := h.loop.Busy().Seconds() * 1000
			idle := h.scope.Now().Seconds()*1000 - active
			since := c.Dictionary(0)
			if c.Has(1) {
				active, idle, since = since.Float("active", 0), since.Float("idle", 0), c.Dictionary(1)
			}
			active, idle = active-since.Float("active", 0), idle-since.Float("idle", 0)
			return h.realm.NewObject(
				script.Field{Name: "idle", Value: idle}, script.Field{Name: "active", Value: active},
				script.Field{Name: "utilization", Value: active / (active + idle)})
		}),
	}}
}
