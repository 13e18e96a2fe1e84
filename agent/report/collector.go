package report

import (
	"fmt"
	"slices"
	"sync"

	"miniagent/agent/perf"
	"miniagent/scheduler/timeline"
)

// Limits on what a page may write to the console, uncaught errors included.
const (
	MaxMessages     = 250_000
	MaxMessageBytes = 32 << 20
)

// maxDistinct bounds the lists of load failures and unsupported features.
const maxDistinct = 1000

// ErrTooMuchOutput is what OnOverflow is given.
var ErrTooMuchOutput = fmt.Errorf("the page's console output passed the limit of %d messages or %d MB", MaxMessages, MaxMessageBytes>>20)

// A Collector is a sink that folds records into a Report. Report and Activity
// may be called from another goroutine, so a page that hangs can still be
// reported. The callbacks run on the page's goroutine.
type Collector struct {
	// OnMessage, if set, is given the console's messages, which the report
	// then leaves out.
	OnMessage func(Message)
	// OnOverflow, if set, is called when the page has written too much.
	OnOverflow func(error)
	// OnThrash, if set, is called once, when layout is first seen to thrash.
	OnThrash func()

	mu       sync.Mutex
	base     Report
	name     func(url string) string
	analysis *perf.Analysis
	activity Activity
	running  []timeline.ID // a task for each busy thread, oldest first
	messages int
	bytes    int
	features map[string]int
	thrashed bool
}

// Activity tells a watchdog whether the page is getting anywhere.
type Activity struct {
	Records uint64      // so far, on any thread
	Task    timeline.ID // the task that has been running longest, or zero
	At      timeline.Location
}

// NewCollector starts the report of a page. name shortens a URL for it.
func NewCollector(page string, profile Profile, name func(url string) string) *Collector {
	return &Collector{
		base: Report{Version: Version, Page: page, Profile: profile},
		name: name, analysis: perf.NewAnalysis(), features: map[string]int{},
	}
}

// Record implements timeline.Sink.
func (c *Collector) Record(r *timeline.Record) {
	switch r.Kind {
	case timeline.TaskQueued, timeline.TimerArmed:
		return // a good share of all records, and of no use here
	case timeline.Console, timeline.Error:
		if !c.admit(r.Text) {
			return
		}
	}
	c.mu.Lock()
	c.analysis.Record(r)
	c.fold(r)
	c.mu.Unlock()

	if r.Kind == timeline.Console && c.OnMessage != nil {
		c.OnMessage(message(r))
	}
	if r.Kind == timeline.Layout && c.OnThrash != nil && !c.thrashed && c.analysis.Totals.Thrashed {
		c.thrashed = true
		c.OnThrash()
	}
}

func (c *Collector) admit(text string) bool {
	c.messages++
	c.bytes += len(text)
	fits := c.messages <= MaxMessages && c.bytes <= MaxMessageBytes
	if !fits && c.OnOverflow != nil {
		c.OnOverflow(ErrTooMuchOutput)
	}
	return fits
}

func message(r *timeline.Record) Message {
	return Message{Level: r.Name, Text: r.Text, Time: millis(r.Time)}
}

func (c *Collector) fold(r *timeline.Record) {
	c.activity.Records++
	switch r.Kind {
	case timeline.Task:
		if r.Edge == timeline.Begin {
			c.running, c.activity.At = append(c.running, r.ID), timeline.Location{}
		} else if i := slices.Index(c.running, r.ID); i >= 0 {
			c.running = slices.Delete(c.running, i, i+1)
		}
	case timeline.Script:
		if r.Edge == timeline.Begin {
			c.activity.At = r.At
		}
	case timeline.Sample:
		if len(r.Stack) > 0 {
			c.activity.At = r.Stack[0]
		}
	case timeline.Console:
		if c.OnMessage == nil {
			c.base.Console = append(c.base.Console, message(r))
		}
	case timeline.Error:
		at := r.Stack.Top()
		if at.URL == "" {
			at = r.At
		}
		c.base.Errors = append(c.base.Errors, PageError{r.Text, millis(r.Time), c.Locate(at), convert(r.Stack, c.Locate)})
	case timeline.LoadFailure:
		if len(c.base.LoadFailures) < maxDistinct {
			c.base.LoadFailures = append(c.base.LoadFailures, LoadFailure{c.name(r.At.URL), r.Name, r.Text})
		}
	case timeline.Unsupported:
		c.addUnsupported(r)
	}
}

func (c *Collector) addUnsupported(r *timeline.Record) {
	if i, known := c.features[r.Name]; known {
		c.base.Unsupported[i].Count++
	} else if len(c.features) < maxDistinct {
		c.features[r.Name] = len(c.base.Unsupported)
		c.base.Unsupported = append(c.base.Unsupported, Unsupported{r.Name, 1, c.Locate(r.At)})
	}
}

// Activity says how far the page has got.
func (c *Collector) Activity() Activity {
	c.mu.Lock()
	defer c.mu.Unlock()
	activity := c.activity
	if len(c.running) > 0 {
		activity.Task = c.running[0]
	}
	return activity
}

// Locate converts a location for the report.
func (c *Collector) Locate(at timeline.Location) Location {
	if at.URL == "" {
		return Location{Function: at.Function}
	}
	return Location{URL: c.name(at.URL), Line: at.Line, Column: at.Column, Function: at.Function}
}

// Report describes the run so far. If source is not nil, it gives the text of
// scripts, for excerpts.
func (c *Collector) Report(source func(url string) (string, bool)) *Report {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := c.base
	r.Console, r.Errors = cloned(r.Console), cloned(r.Errors)
	r.LoadFailures, r.Unsupported = cloned(r.LoadFailures), cloned(r.Unsupported)
	(&figures{Collector: c, source: source}).fill(&r)
	return &r
}

// cloned never returns nil, so that JSON has a list even when it is empty.
func cloned[T any](list []T) []T { return append([]T{}, list...) }

func convert[From, To any](list []From, one func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = one(item)
	}
	return converted
}
