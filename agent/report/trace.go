package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"time"

	"miniagent/scheduler/timeline"
)

// What DevTools needs in order to take a trace for that of a page.
const (
	tracePID      = 1
	traceFrame    = "MAIN"
	timelineGroup = "devtools.timeline"
	internalGroup = "disabled-by-default-devtools.timeline"
	// traceOrigin is added to every time, since DevTools takes a zero for no time.
	traceOrigin = time.Second
)

// A traceEvent is an event of the Trace Event Format. Times are in microseconds.
type traceEvent struct {
	Name     string    `json:"name"`
	Category string    `json:"cat"`
	Phase    string    `json:"ph"`
	Time     float64   `json:"ts"`
	Duration *float64  `json:"dur,omitempty"`
	PID      int       `json:"pid"`
	TID      int       `json:"tid"`
	ID       string    `json:"id,omitempty"`
	Scope    string    `json:"s,omitempty"`
	Args     traceArgs `json:"args"`
}

// traceArgs is a JSON object whose keys differ from one kind of event to the next.
type traceArgs = map[string]any

type traceWriter struct {
	out     io.Writer
	written int
	err     error
}

// WriteTrace writes the run for Chrome DevTools' Performance panel and Perfetto.
func (rec *Recording) WriteTrace(w io.Writer, r *Report) error {
	strip, err := rec.filmstrip()
	if err != nil {
		return err
	}
	t := &traceWriter{out: w}
	t.print(`{"traceEvents":[`)
	t.header(cmp.Or(rec.URL, "about:blank"))
	for _, b := range rec.bars() {
		t.bar(b)
	}
	for i := range rec.spans {
		t.moment(&rec.spans[i])
	}
	for i, interaction := range r.Interactions {
		t.interaction(i+1, interaction)
	}
	for _, shot := range strip {
		event := at(shot.Time, timeline.Main, "Screenshot", "disabled-by-default-devtools.screenshot", "O", traceArgs{"snapshot": shot.JPEG})
		event.ID = "0x1"
		t.write(event)
	}
	t.print("\n]}\n")
	return t.err
}

func (t *traceWriter) print(text string) {
	if t.err == nil {
		_, t.err = io.WriteString(t.out, text)
	}
}

func (t *traceWriter) write(event traceEvent) {
	text, err := json.Marshal(event)
	if t.err == nil {
		t.err = err
	}
	if t.written++; t.written > 1 {
		t.print(",")
	}
	t.print("\n" + string(text))
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// traceTime is a whole number, or rounding errors would upset the nesting of spans.
func traceTime(pageTime time.Duration) float64 {
	return micros((traceOrigin + pageTime).Truncate(time.Microsecond))
}

func at(when time.Duration, thread timeline.Thread, name, category, phase string, args traceArgs) traceEvent {
	event := traceEvent{Name: name, Category: category, Phase: phase, Time: traceTime(when), PID: tracePID, TID: int(thread) + 1, Args: args}
	if phase == "I" {
		event.Scope = "t"
	}
	return event
}

func (t *traceWriter) header(url string) {
	t.write(at(0, timeline.Main, "process_name", "__metadata", "M", traceArgs{"name": "Renderer"}))
	t.write(at(0, timeline.Main, "thread_name", "__metadata", "M", traceArgs{"name": "CrRendererMain"}))
	frame := traceArgs{
		"frame": traceFrame, "processId": tracePID, "url": url, "name": "",
		"isInPrimaryMainFrame": true, "isOutermostMainFrame": true,
	}
	t.write(at(0, timeline.Main, "TracingStartedInBrowser", internalGroup, "I",
		traceArgs{"data": traceArgs{"frameTreeNodeId": 1, "persistentIds": true, "frames": []traceArgs{frame}}}))
}

func (t *traceWriter) bar(b bar) {
	name, args := describeBar(b)
	if name == "" {
		return
	}
	event := at(b.start, b.Thread, name, timelineGroup, "X", args)
	if b.Kind == timeline.Task {
		event.Category = internalGroup
	}
	event.Duration = new(traceTime(b.end) - event.Time)
	t.write(event)
}

// describeBar gives the name and arguments by which Chromium traces the same work.
func describeBar(b bar) (string, traceArgs) {
	data := func(fields traceArgs) traceArgs {
		fields["frame"] = traceFrame
		return traceArgs{"data": fields}
	}
	switch b.Kind {
	case timeline.Task:
		return "RunTask", traceArgs{"source": b.Source.String(), "name": b.Name, "why": b.Explain()}
	case timeline.Checkpoint:
		return "RunMicrotasks", traceArgs{"microtask_count": b.Count}
	case timeline.Script:
		if b.Text == timeline.ClassicScript || b.Text == timeline.ModuleScript {
			return "EvaluateScript", data(callFrame(b.At))
		}
		call := callFrame(b.At)
		call["functionName"] = cmp.Or(b.At.Function, b.Name)
		return "FunctionCall", data(call)
	case timeline.Sample:
		return "FunctionCall", data(callFrame(b.function))
	case timeline.Dispatch:
		return "EventDispatch", data(traceArgs{"type": b.Name, "target": b.Text})
	case timeline.Style:
		return "UpdateLayoutTree", traceArgs{"elementCount": b.Count, "beginData": forcedBy(b.Stack)}
	case timeline.Layout:
		begin := forcedBy(b.Stack)
		begin["dirtyObjects"], begin["totalObjects"], begin["partialLayout"] = b.Count, b.Count, false
		return "Layout", traceArgs{"beginData": begin, "endData": traceArgs{"layoutRoots": []traceArgs{}}}
	case timeline.Paint:
		return "Paint", data(traceArgs{"items": b.Count})
	case timeline.Parse:
		return describeParse(b.Record)
	}
	return "", nil
}

func describeParse(r *timeline.Record) (string, traceArgs) {
	switch r.Name {
	case "html":
		return "ParseHTML", traceArgs{"beginData": traceArgs{"frame": traceFrame, "url": r.At.URL, "startLine": 0}, "endData": traceArgs{"endLine": -1}}
	case "css":
		return "ParseAuthorStyleSheet", traceArgs{"data": traceArgs{"styleSheetUrl": r.At.URL}}
	}
	return "v8.compile", traceArgs{"data": callFrame(r.At), "fileName": r.At.URL}
}

func callFrame(l timeline.Location) traceArgs {
	return traceArgs{"functionName": l.Function, "url": l.URL, "lineNumber": l.Line, "columnNumber": l.Column, "scriptId": "0"}
}

func forcedBy(stack timeline.Stack) traceArgs {
	begin := traceArgs{"frame": traceFrame}
	if len(stack) > 0 {
		begin["stackTrace"] = convert(stack, callFrame)
	}
	return begin
}

func (t *traceWriter) moment(r *timeline.Record) {
	switch {
	case r.Kind == timeline.ThreadStarted:
		t.write(at(0, r.Thread, "thread_name", "__metadata", "M", traceArgs{"name": "DedicatedWorker thread"}))
		worker := traceArgs{"frame": traceFrame, "url": r.Text, "workerId": strconv.Itoa(int(r.Thread)), "workerThreadId": int(r.Thread) + 1}
		t.write(at(r.Time, timeline.Main, "TracingSessionIdForWorker", internalGroup, "I", traceArgs{"data": worker}))
	case r.Kind == timeline.Step:
		t.write(at(r.Time, r.Thread, "TimeStamp", timelineGroup, "I", traceArgs{"data": traceArgs{"frame": traceFrame, "message": r.Text}}))
	case r.Kind == timeline.UserTiming && r.Text == "measure":
		t.pair(at(r.Since, r.Thread, r.Name, "blink.user_timing", "b", traceArgs{}), r.Delay)
	case r.Kind == timeline.UserTiming:
		t.write(at(r.Since, r.Thread, r.Name, "blink.user_timing", "I", traceArgs{}))
	case r.Kind == timeline.Lifecycle && (r.Name == "load" || r.Name == "DOMContentLoaded"):
		name := map[string]string{"load": "MarkLoad", "DOMContentLoaded": "MarkDOMContent"}[r.Name]
		page := traceArgs{"frame": traceFrame, "page": traceFrame, "isMainFrame": true, "isOutermostMainFrame": true}
		t.write(at(r.Time, r.Thread, name, timelineGroup, "I", traceArgs{"data": page}))
	}
}

// pair writes the beginning and the end of a span that need not nest.
func (t *traceWriter) pair(event traceEvent, length time.Duration) {
	event.ID = fmt.Sprintf("0x%x", t.written)
	t.write(event)
	event.Phase, event.Time, event.Args = "e", event.Time+micros(length), traceArgs{}
	t.write(event)
}

func (t *traceWriter) interaction(id int, i Interaction) {
	stamp := millis(traceOrigin) + i.StartTime
	timing := traceArgs{
		"frame": traceFrame, "type": i.Type, "interactionId": id, "duration": max(i.Duration, 1), "timeStamp": stamp,
		"processingStart": stamp + i.InputDelay, "processingEnd": stamp + i.InputDelay + i.ProcessingDuration,
		"nodeId": 0, "cancelable": true, "target": i.Target,
	}
	t.pair(at(i.StartTime.Duration(), timeline.Main, "EventTiming", timelineGroup, "b", traceArgs{"data": timing}), max(i.Duration, 1).Duration())
}
