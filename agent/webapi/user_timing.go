package webapi

import (
	"math"
	"slices"
	"time"

	"github.com/dop251/goja"

	"miniagent/agent/script"
	"miniagent/scheduler/timeline"
)

// https://w3c.github.io/user-timing/#extensions-performance-interface
func userTimingMembers() []script.Member {
	without := func(entries []*entry, c script.Call) []*entry {
		all, name := !c.Has(0), c.StringOr(0, "")
		return slices.DeleteFunc(entries, func(e *entry) bool { return all || e.name == name })
	}
	return []script.Member{
		script.Method("mark", 1, func(g *Global, p *performance, c script.Call) *script.Object {
			mark := newMark(g, c)
			if p.markTimes == nil {
				p.markTimes = map[string]float64{}
			}
			p.marks, p.markTimes[mark.name] = append(p.marks, mark), mark.start
			return g.addUserTiming(mark)
		}),
		script.Method("measure", 1, func(g *Global, p *performance, c script.Call) *script.Object {
			measure := newMeasure(g, c)
			p.measures = append(p.measures, measure)
			return g.addUserTiming(measure)
		}),
		script.Action("clearMarks", 0, func(_ *Global, p *performance, c script.Call) {
			if p.marks = without(p.marks, c); c.Has(0) {
				delete(p.markTimes, c.String(0))
			} else {
				clear(p.markTimes)
			}
		}),
		script.Action("clearMeasures", 0, func(_ *Global, p *performance, c script.Call) { p.measures = without(p.measures, c) }),
	}
}

func userTimingInterfaces() []script.Interface {
	return []script.Interface{
		entryInterface("PerformanceMark", "PerformanceEntry", "detail", script.Constructor(1, newMark)),
		entryInterface("PerformanceMeasure", "PerformanceEntry", "detail"),
	}
}

func (g *Global) addUserTiming(e *entry) *script.Object {
	duration := func(ms float64) time.Duration {
		return time.Duration(min(ms, math.MaxInt32) * float64(time.Millisecond))
	}
	g.Scope.Loop.Emit(timeline.Record{
		Kind: timeline.UserTiming, Name: e.name, Text: e.kind, Since: g.Scope.TimeOrigin + duration(e.start), Delay: duration(e.duration),
	})
	g.queueEntry(e)
	return g.wrapEntry(e)
}

func (g *Global) withDetail(c script.Call, e *entry, options script.Dictionary) *entry {
	if detail := options.Get("detail"); detail != nil {
		return e.with("detail", g.structuredClone(c, detail, nil))
	}
	return e.with("detail", script.Null())
}

func newMark(g *Global, c script.Call) *entry {
	mark := &entry{class: "PerformanceMark", kind: "mark", name: c.String(0)}
	options := c.Dictionary(1)
	if g.Window != nil && isTimingName(mark.name) {
		c.Throw("SyntaxError", "'"+mark.name+"' is part of the PerformanceTiming interface, and cannot be used as a mark name.")
	}
	if mark.start = milliseconds(g.Scope.Now()); options.Has("startTime") {
		if mark.start = options.Float("startTime", 0); mark.start < 0 {
			c.ThrowTypeError("'" + mark.name + "' cannot have a negative start time.")
		}
		mark.start = timestamp(c, g.Realm.Float(mark.start))
	}
	return g.withDetail(c, mark, options)
}

func timestamp(c script.Call, v script.Value) float64 {
	ms := v.ToFloat()
	if !(ms >= 0) || math.IsInf(ms, 0) {
		c.ThrowTypeError("A time stamp must be finite, and cannot be negative.")
	}
	return ms
}

// https://w3c.github.io/user-timing/#measure-method
func newMeasure(g *Global, c script.Call) *entry {
	measure := &entry{class: "PerformanceMeasure", kind: "measure", name: c.String(0)}
	var options script.Dictionary
	var start, end script.Value
	if _, ok := c.Arg(1).(*script.Object); ok || script.IsNullish(c.Arg(1)) {
		options = c.Dictionary(1)
		start, end = options.Get("start"), options.Get("end")
	} else {
		start = g.Realm.String(c.String(1))
	}
	length := options.Get("duration")
	switch given := options.Has("start") || options.Has("end"); {
	case !given && (length != nil || options.Has("detail")):
		c.ThrowTypeError("If a non-empty PerformanceMeasureOptions object was passed, at least one of its 'start' or 'end' properties must be present.")
	case given && c.Has(2):
		c.ThrowTypeError("If a non-empty PerformanceMeasureOptions object was passed, |end_mark| must not be passed.")
	case start != nil && end != nil && length != nil:
		c.ThrowTypeError("A PerformanceMeasureOptions object must not have all of its 'start', 'duration', and 'end' properties defined.")
	case c.Has(2):
		end = g.Realm.String(c.String(2))
	}
	until := milliseconds(g.Scope.Now())
	if end != nil {
		until = g.markTime(c, end)
	}
	if start != nil {
		measure.start = g.markTime(c, start)
	}
	if length == nil {
		measure.duration = until - measure.start
	} else if measure.duration = timestamp(c, length); start == nil {
		measure.start = until - measure.duration
	}
	return g.withDetail(c, measure, options)
}

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
func (g *Global) markTime(c script.Call, mark script.Value) float64 {
	if goja.IsNumber(mark) {
		return timestamp(c, mark)
	}
	name := script.ToString(mark)
	switch ms, marked := g.web.performance.markTimes[name]; {
	case g.Window == nil && isTimingName(name):
		c.ThrowTypeError("'" + name + "' is part of the PerformanceTiming interface, which only a window has.")
	case marked:
		return ms
	case !isTimingName(name):
		c.Throw("SyntaxError", "The mark '"+name+"' does not exist.")
	}
	since, reached := g.milestone(name)
	if !reached {
		c.Throw("InvalidAccessError", "'"+name+"' is empty: the event hasn't happened yet.")
	}
	return math.Floor(g.timeOrigin()+milliseconds(since)) - math.Floor(g.timeOrigin())
}
