package explore

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"time"

	"miniagent/scheduler/timeline"
)

const (
	// maxEvents bounds a log. Later tasks are not varied.
	maxEvents = 20_000
	// A callback that queues itself this often in a row is a ticker.
	tickerRuns = 4
	// noticeable is the shortest task that input is aimed at.
	noticeable = 8 * time.Millisecond
)

// An event is a main-thread task that ran script or delivered a response.
type event struct {
	// id finds it in another run: it stands for what it is and what led to it.
	id   uint64
	what eventKind
	// occurrence is its number among the events of its kind.
	occurrence int
	start, end time.Duration
	source     timeline.Source
	nth        uint64 // among the tasks of its source
	request    uint64 // the number of the request that it answers, or 0
	// ticks says that it is one of a series that a clock or an animation makes.
	ticks bool
}

// An eventKind is a task's name with the URL, input or line that it was for.
type eventKind struct {
	task    string
	subject string
	at      timeline.Location
}

// A log folds one run's records into what the search needs.
type log struct {
	displayName func(url string) string

	events []event
	// busy lists the tasks that would delay an input noticeably.
	busy []event
	// stepTimes has when each step began.
	stepTimes []time.Duration
	// loaded, lastInput and end are page times.
	loaded, lastInput, end time.Duration
	received               int
	requests, workers      uint64
	inFlight               int

	current   event
	scripted  bool
	ran       [timeline.SourceCount]uint64
	responses map[timeline.ID]response
	counts    map[eventKind]int
	tickers   map[eventKind]bool
	origin    uint64                 // of the current task
	origins   map[timeline.ID]uint64 // of the timers, requests, network tasks and messages to come
	offspring []timeline.ID          // those that the current task has started
	twins     map[uint64]uint64      // how many events have had each id so far
	nesting   map[timeline.ID]int    // of the timers that are deeply nested
}

type response struct {
	number uint64
	url    string
}

func newLog(displayName func(string) string) *log {
	return &log{
		displayName: displayName, responses: map[timeline.ID]response{},
		counts: map[eventKind]int{}, tickers: map[eventKind]bool{}, nesting: map[timeline.ID]int{},
		origins: map[timeline.ID]uint64{}, twins: map[uint64]uint64{},
	}
}

// Record implements timeline.Sink.
func (l *log) Record(r *timeline.Record) {
	switch r.Kind {
	case timeline.Request:
		l.requests++
		l.inFlight++
		l.responses[r.ID] = response{l.requests, r.Text}
	case timeline.Response:
		l.inFlight--
	case timeline.ThreadStarted:
		l.workers++
	}
	if r.Thread != timeline.Main {
		if r.Kind == timeline.Task && len(l.origins) < maxEvents {
			l.origins[r.ID] = uint64(r.Thread) // for the messages that it posts
		}
		return
	}
	switch r.Kind {
	case timeline.Task:
		if l.end = r.Time; r.Edge == timeline.Begin {
			l.beginTask(r)
		} else {
			l.endTask(r)
		}
	case timeline.Script, timeline.Checkpoint:
		if l.scripted = true; r.Kind == timeline.Script && r.Edge == timeline.End && l.current.what.subject == "" && l.current.what.at.URL == "" {
			l.current.what.at = timeline.Location{URL: r.At.URL, Line: r.At.Line}
		}
	case timeline.Dispatch:
		l.noteDispatch(r)
	case timeline.Request:
		l.offspring = append(l.offspring, r.ID)
	case timeline.TaskQueued:
		if r.Source == timeline.FromNetwork {
			l.offspring = append(l.offspring, r.ID)
		}
	case timeline.TimerCleared:
		delete(l.origins, r.ID)
	case timeline.TimerArmed:
		l.offspring = append(l.offspring, r.ID)
		if r.Count > tickerRuns || r.Name == "setInterval" {
			l.nesting[r.ID] = r.Count
		}
	case timeline.Step:
		l.stepTimes = append(l.stepTimes, r.Time)
	case timeline.Lifecycle:
		if r.Name == "load" && l.loaded == 0 {
			l.loaded = r.Time
		}
	}
}

func (l *log) beginTask(r *timeline.Record) {
	l.ran[r.Source]++
	l.current, l.scripted = event{start: r.Time, source: r.Source, nth: l.ran[r.Source]}, false
	l.current.what.task = r.Name
	l.origin, l.offspring = cmp.Or(l.origins[r.Cause], l.origins[r.ID]), l.offspring[:0]
	delete(l.origins, r.Cause)
	delete(l.origins, r.ID)
	if answer, ok := l.responses[r.Cause]; ok {
		delete(l.responses, r.Cause)
		l.current.request, l.current.what.subject = answer.number, answer.url
	}
	_, l.current.ticks = l.nesting[r.Cause]
	delete(l.nesting, r.Cause)
}

func (l *log) noteDispatch(r *timeline.Record) {
	if r.Source != timeline.FromInput || r.Edge != timeline.End {
		return
	}
	l.lastInput = r.Time
	switch r.Name {
	case "input":
		l.received++
	case "click":
		l.received++
		l.current.what = eventKind{task: "click", subject: r.Text}
	case "keydown":
		l.current.what = eventKind{task: "key press", subject: r.Text}
	}
}

func (l *log) endTask(r *timeline.Record) {
	e := l.current
	if e.end = r.Time; e.end-e.start >= noticeable && len(l.busy) < maxEvents {
		l.busy = append(l.busy, e)
	}
	if !l.scripted && e.what.subject == "" || len(l.events) == maxEvents {
		return
	}
	l.counts[e.what]++
	e.occurrence = l.counts[e.what]
	frameLoop := e.what.subject == "" && e.occurrence > tickerRuns && (e.source == timeline.FromRendering || e.source == timeline.FromIdle)
	if e.ticks || frameLoop {
		l.tickers[e.what] = true
	}
	l.identify(&e)
	l.events = append(l.events, e)
}

// identify tells apart events of one kind by the event that started them, so
// that two responses for one URL, or two timers of one line, can trade places.
func (l *log) identify(e *event) {
	hash := fnv.New64a()
	fmt.Fprintln(hash, l.origin, e.what.task, e.what.subject, e.what.at.URL, e.what.at.Line)
	kin := hash.Sum64()
	e.id = kin + l.twins[kin]
	l.twins[kin]++
	if e.ticks || e.source == timeline.FromRendering || e.source == timeline.FromIdle {
		return // which tick or frame it was is a matter of timing alone
	}
	for i, id := range l.offspring {
		l.origins[id] = e.id + uint64(i)<<32
	}
}

// finish marks the first runs of each ticker too.
func (l *log) finish() {
	for i := range l.events {
		l.events[i].ticks = l.tickers[l.events[i].what]
	}
}

// order is a hash of the one-off events in their order.
func (l *log) order() uint64 {
	hash := fnv.New64a()
	for _, e := range l.events {
		if !e.ticks {
			fmt.Fprintln(hash, e.id)
		}
	}
	return hash.Sum64()
}

// longest lists the busy tasks that start from one time and before another,
// longest first. The repeats of one task come after all the others.
func (l *log) longest(from, until time.Duration) []event {
	tasks := slices.DeleteFunc(slices.Clone(l.busy), func(e event) bool { return e.end <= from || e.start >= until })
	for i := range tasks {
		tasks[i].start = max(tasks[i].start, from)
	}
	slices.SortStableFunc(tasks, func(a, b event) int { return cmp.Compare(b.end-b.start, a.end-a.start) })
	repeats := map[eventKind]int{}
	for i := range tasks {
		repeats[tasks[i].what]++
		tasks[i].occurrence = repeats[tasks[i].what]
	}
	slices.SortStableFunc(tasks, func(a, b event) int { return cmp.Compare(a.occurrence, b.occurrence) })
	return tasks
}
