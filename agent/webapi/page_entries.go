package webapi

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"miniagent/agent/network"
	"miniagent/agent/perf"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

// This file makes the performance entries that the browser, not script, adds.

// headerBytes is what Resource Timing counts for the headers of any response.
const headerBytes = 300

func resourceTimingInterface() script.Interface {
	return entryInterface("PerformanceResourceTiming", "PerformanceEntry",
		"initiatorType nextHopProtocol workerStart redirectStart redirectEnd fetchStart domainLookupStart domainLookupEnd "+
			"connectStart connectEnd secureConnectionStart requestStart responseStart responseEnd "+
			"transferSize encodedBodySize decodedBodySize responseStatus", fixed("serverTiming", []string{}))
}

const navigationTimes = "unloadEventStart unloadEventEnd domInteractive domContentLoadedEventStart domContentLoadedEventEnd " +
	"domComplete loadEventStart loadEventEnd"

func windowEntryInterfaces() []script.Interface {
	const parent = "PerformanceEntry"
	return []script.Interface{
		entryInterface("PerformanceNavigationTiming", "PerformanceResourceTiming", navigationTimes+" type redirectCount activationStart"),
		entryInterface("PerformancePaintTiming", parent, ""),
		entryInterface("PerformanceEventTiming", parent, "processingStart processingEnd cancelable target interactionId"),
		entryInterface("PerformanceLongTaskTiming", parent, "attribution"),
		entryInterface("TaskAttributionTiming", parent, "containerType containerSrc containerId containerName"),
		entryInterface("PerformanceLongAnimationFrameTiming", parent,
			"renderStart styleAndLayoutStart firstUIEventTimestamp blockingDuration scripts"),
		entryInterface("PerformanceScriptTiming", parent, "invoker invokerType executionStart sourceURL sourceFunctionName "+
			"sourceCharPosition forcedStyleAndLayoutDuration pauseDuration window windowAttribution"),
	}
}

// listenForEntries subscribes the observers, once there are any.
func (g *Global) listenForEntries() {
	if g.web.performance.listening {
		return
	}
	g.web.performance.listening = true
	g.Scope.Client.OnTiming = func(t network.Timing) { g.queueEntry(g.resourceEntry(t)) }
	if g.Window == nil {
		return
	}
	// An entry that ends with a paint is known a moment before that is on the screen.
	whenShown := func(at time.Duration, e *entry) {
		g.Scope.Loop.At(max(at, g.Scope.Loop.Clock.Now()), func() { g.queueEntry(e) })
	}
	g.Scope.OnClose(g.Scope.Page.Perf.Observe(perf.Observer{
		LongTask:   func(t perf.LongTask) { g.queueEntry(g.longTaskEntry(t)) },
		LongFrame:  func(f perf.LongFrame) { g.queueEntry(g.longFrameEntry(f)) },
		Event:      func(e perf.Event) { whenShown(e.End, g.eventEntry(e)) },
		FirstInput: func(e perf.Event) { whenShown(e.End, g.firstInputEntry(e)) },
		Paint:      func(p perf.Paint) { whenShown(p.Time, g.paintEntry(p)) },
	}))
	g.Scope.Target.On("pageshow", func(*dom.Event) { g.queueEntry(g.navigationEntry()) })
}

// bufferedEntries gives the entries of a kind that have been kept.
func (g *Global) bufferedEntries(kind string) []*entry {
	p := &g.web.performance
	switch kind {
	case "mark":
		return p.marks
	case "measure":
		return p.measures
	case "resource":
		p.resources = append(p.resources, entriesOf(g.Scope.Client.Timings[len(p.resources):], g.resourceEntry)...)
		return p.resources
	}
	if g.Window == nil {
		return nil
	}
	switch kept := &g.Scope.Page.Perf.Buffered; kind {
	case "navigation":
		return []*entry{g.navigationEntry()}
	case "paint":
		p.paints = append(p.paints, entriesOf(kept.Paints[len(p.paints):], g.paintEntry)...)
		return p.paints
	case "event":
		return entriesOf(kept.Events, g.eventEntry)
	case "first-input":
		return entriesOf(kept.FirstInput, g.firstInputEntry)
	case "longtask":
		return entriesOf(kept.LongTasks, g.longTaskEntry)
	case "long-animation-frame":
		return entriesOf(kept.LongFrames, g.longFrameEntry)
	}
	return nil
}

func entriesOf[T any](items []T, convert func(T) *entry) []*entry {
	entries := make([]*entry, len(items))
	for i, item := range items {
		entries[i] = convert(item)
	}
	return entries
}

// https://w3c.github.io/resource-timing/#sec-performanceresourcetiming
func (g *Global) resourceEntry(t network.Timing) *entry {
	e := &entry{class: "PerformanceResourceTiming", kind: "resource", name: t.Request.URL, start: g.sinceOrigin(t.Start), duration: milliseconds(t.End - t.Start)}
	implied := map[network.Destination]string{network.Script: "script", network.Style: "link", network.Image: "img"}
	e.with("initiatorType", cmp.Or(t.Request.Initiator, implied[t.Request.Destination], "other")).with("nextHopProtocol", "http/1.1")
	for name := range strings.FieldsSeq("fetchStart domainLookupStart domainLookupEnd connectStart connectEnd requestStart") {
		e.with(name, e.start)
	}
	return e.with("responseStart", g.sinceOrigin(t.FirstByte)).with("responseEnd", g.sinceOrigin(t.End)).
		with("transferSize", t.Size+headerBytes).with("encodedBodySize", t.Size).with("decodedBodySize", t.Size).with("responseStatus", t.Status)
}

// navigationEntry is live: it fills in as the document loads.
//
// https://w3c.github.io/navigation-timing/#sec-PerformanceNavigationTiming
func (g *Global) navigationEntry() *entry {
	e := g.web.performance.navigation
	if e == nil {
		e = &entry{class: "PerformanceNavigationTiming", kind: "navigation", name: g.Scope.URL}
		e.with("initiatorType", "navigation").with("nextHopProtocol", "http/1.1").with("type", g.Scope.Page.History.Arrival)
		for name := range strings.FieldsSeq("responseStart responseEnd " + navigationTimes) {
			e.with(name, lazyField(func() script.Value {
				since, _ := g.milestone(name)
				return g.Realm.Float(milliseconds(since))
			}))
		}
		g.web.performance.navigation = e
	}
	e.duration = milliseconds(g.Window.Milestones.LoadEnd)
	return e
}

func (g *Global) paintEntry(p perf.Paint) *entry {
	return &entry{class: "PerformancePaintTiming", kind: "paint", name: p.Name, start: g.sinceOrigin(p.Time)}
}

// https://w3c.github.io/event-timing/#sec-performance-event-timing
func (g *Global) eventEntry(from perf.Event) *entry {
	event := g.Scope.TimedEvents.Find(from.Span)
	e := &entry{class: "PerformanceEventTiming", kind: "event", name: from.Name, start: g.sinceOrigin(from.Start), duration: milliseconds(from.Duration())}
	return e.with("processingStart", g.sinceOrigin(from.ProcessingStart)).with("processingEnd", g.sinceOrigin(from.ProcessingEnd)).
		with("cancelable", event.Cancelable).with("interactionId", from.InteractionID).
		with("target", lazyField(func() script.Value {
			if event.Target == nil || event.Target.Node() == nil || event.Target.Node().Root() != &g.Window.Document.Node {
				return script.Null()
			}
			return g.wrapNode(event.Target.Node())
		}))
}

func (g *Global) firstInputEntry(from perf.Event) *entry {
	e := g.eventEntry(from)
	e.kind = "first-input"
	return e
}

// https://w3c.github.io/longtasks/#sec-PerformanceLongTaskTiming
func (g *Global) longTaskEntry(t perf.LongTask) *entry {
	culprit := &entry{class: "TaskAttributionTiming", kind: "taskattribution", name: "unknown"}
	culprit.with("containerType", "window").with("containerSrc", "").with("containerId", "").with("containerName", "")
	e := &entry{class: "PerformanceLongTaskTiming", kind: "longtask", name: "self", start: g.sinceOrigin(t.Start), duration: float64(t.Duration.Milliseconds())}
	return e.with("attribution", g.entryList([]*entry{culprit}))
}

// https://w3c.github.io/long-animation-frames/#sec-PerformanceLongAnimationFrameTiming
func (g *Global) longFrameEntry(f perf.LongFrame) *entry {
	const kind = "long-animation-frame"
	e := &entry{class: "PerformanceLongAnimationFrameTiming", kind: kind, name: kind, start: g.sinceOrigin(f.Start), duration: milliseconds(f.Duration)}
	return e.with("renderStart", g.sinceOrigin(f.RenderStart)).with("styleAndLayoutStart", g.sinceOrigin(f.StyleAndLayoutStart)).
		with("firstUIEventTimestamp", g.sinceOrigin(f.FirstUIEvent)).with("blockingDuration", milliseconds(f.BlockingDuration)).
		with("scripts", g.entryList(entriesOf(f.Scripts, g.scriptEntry)))
}

func (g *Global) scriptEntry(s perf.Script) *entry {
	e := &entry{class: "PerformanceScriptTiming", kind: "script", name: "script", start: g.sinceOrigin(s.Start), duration: milliseconds(s.Duration)}
	return e.with("invoker", s.Invoker).with("invokerType", s.InvokerType).with("executionStart", e.start).
		with("sourceURL", s.At.URL).with("sourceFunctionName", s.At.Function).with("sourceCharPosition", lazyField(func() script.Value { return g.Realm.Int(g.charPosition(s.At)) })).
		with("forcedStyleAndLayoutDuration", milliseconds(s.ForcedStyleAndLayout)).with("window", g.Realm.Global).with("windowAttribution", "self")
}

// charPosition is the offset of a place in its file, or -1.
func (g *Global) charPosition(at timeline.Location) int {
	text, _ := g.Scope.Page.Network.Source(at.URL)
	line, position := 0, max(at.Column-1, 0)
	for content := range strings.Lines(text) {
		if line++; line == at.Line {
			return position
		}
		position += utf8.RuneCountInString(content)
	}
	return -1
}
