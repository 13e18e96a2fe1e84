package page

import (
	"cmp"
	"slices"
	"time"

	"miniagent/agent/perf"
	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

// recentEvents is how many events are remembered after they were dispatched.
const recentEvents = 1024

// TimedEvents keeps what Event Timing says of an event and records do not.
type TimedEvents struct {
	// Activated is when the user last pressed a button or key, or zero.
	Activated time.Duration

	counts map[string]int
	events []timedEvent // in order of span
}

// A timedEvent is a trusted input event that has been dispatched.
type timedEvent struct {
	*dom.Event
	span timeline.ID
}

// noteTimedEvent is called as the Dispatch span of an input event begins.
func (s *Scope) noteTimedEvent(event *dom.Event) {
	if !perf.IsTimedEvent(event.Type) {
		return
	}
	t := &s.TimedEvents
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	t.counts[event.Type]++
	if event.Type == "pointerdown" || event.Type == "keydown" {
		t.Activated = s.Loop.Clock.Now()
	}
	if t.events = append(t.events, timedEvent{event, s.Loop.Open().ID}); len(t.events) < 2*recentEvents {
		return
	}
	// Keep also those that an observer may yet ask for as buffered entries.
	oldest, buffered := t.events[recentEvents].span, slices.Concat(s.Page.Perf.Buffered.Events, s.Page.Perf.Buffered.FirstInput)
	t.events = slices.DeleteFunc(t.events, func(e timedEvent) bool {
		return e.span < oldest && !slices.ContainsFunc(buffered, func(entry perf.Event) bool { return entry.Span == e.span })
	})
}

// Count is how many events of a type there have been.
func (t *TimedEvents) Count(name string) int { return t.counts[name] }

// Find gives the event with a Dispatch span, or a blank one if it is forgotten.
func (t *TimedEvents) Find(span timeline.ID) *dom.Event {
	if i, ok := slices.BinarySearchFunc(t.events, span, func(e timedEvent, span timeline.ID) int { return cmp.Compare(e.span, span) }); ok {
		return t.events[i].Event
	}
	return new(dom.Event)
}
