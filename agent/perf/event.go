package perf

import (
	"slices"
	"time"

	"miniagent/scheduler/timeline"
)

// Thresholds and granularity of https://w3c.github.io/event-timing/.
const (
	DefaultEventThreshold = 104 * time.Millisecond
	MinEventThreshold     = 16 * time.Millisecond
	eventGranularity      = 8 * time.Millisecond
)

// An Event is an Event Timing entry.
type Event struct {
	// Span is the ID of the Dispatch record, by which whoever holds the DOM
	// can tell the target node.
	Span          timeline.ID
	Name          string
	Target        string
	InteractionID int

	Start           time.Duration // the event's time stamp
	ProcessingStart time.Duration
	ProcessingEnd   time.Duration
	End             time.Duration // the next paint, or the task's end if there is none

	// FrameStart and FrameEnd bound the processing of all the events that
	// were shown by the same paint.
	FrameStart, FrameEnd time.Duration
}

// Duration runs from the time stamp to End, rounded to the nearest 8 ms.
func (e Event) Duration() time.Duration { return (e.End - e.Start).Round(eventGranularity) }

// TimedEvents lists the types of trusted event that Event Timing covers.
// Continuous input, such as moves and the wheel, is left out.
var TimedEvents = [...]string{
	"auxclick", "click", "contextmenu", "dblclick",
	"mousedown", "mouseenter", "mouseleave", "mouseout", "mouseover", "mouseup",
	"pointerover", "pointerenter", "pointerdown", "pointerup", "pointercancel", "pointerout", "pointerleave",
	"gotpointercapture", "lostpointercapture", "touchstart", "touchend", "touchcancel",
	"keydown", "keypress", "keyup", "beforeinput", "input",
	"compositionstart", "compositionupdate", "compositionend",
	"dragstart", "dragend", "dragenter", "dragleave", "dragover", "drop",
}

// IsTimedEvent reports whether a type is one of TimedEvents.
func IsTimedEvent(name string) bool { return slices.Contains(TimedEvents[:], name) }

type eventTiming struct {
	pending []Event // dispatched, in order of processing start, and not yet shown
	newest  int     // the greatest interaction id so far; ids only rise
}

// AwaitsPaint reports whether some input has been handled and not yet shown.
func (m *Monitor) AwaitsPaint() bool { return len(m.events.pending) > 0 }

func (m *Monitor) dispatch(r *timeline.Record) {
	pending := m.events.pending
	if r.Edge == timeline.Begin {
		m.frame.noteInput(r.Since)
		m.events.pending = append(pending, Event{
			Span: r.ID, Name: r.Name, Target: r.Text, InteractionID: r.Count,
			Start: r.Since, ProcessingStart: r.Time, ProcessingEnd: r.Time,
		})
		return
	}
	for i := len(pending) - 1; i >= 0; i-- {
		if pending[i].Span == r.ID {
			pending[i].ProcessingEnd, pending[i].InteractionID = r.Time, r.Count
			return
		}
	}
}

func (m *Monitor) finishEvents(end time.Duration) {
	pending := m.events.pending
	if len(pending) == 0 {
		return
	}
	m.events.pending = nil
	var frameEnd time.Duration
	for i := range pending {
		frameEnd = max(frameEnd, pending[i].ProcessingEnd)
	}
	for _, event := range pending {
		event.End, event.FrameStart, event.FrameEnd = end, pending[0].ProcessingStart, frameEnd
		m.finishEvent(event)
	}
}

func (m *Monitor) finishEvent(event Event) {
	if event.InteractionID > m.events.newest {
		m.events.newest = event.InteractionID
		m.InteractionCount++
	}
	first := event.InteractionID != 0 && len(m.Buffered.FirstInput) == 0
	if first {
		m.Buffered.FirstInput = []Event{event}
	}
	if event.Duration() >= DefaultEventThreshold {
		keep(&m.Buffered.Events, event, eventBufferSize)
	}
	for _, o := range m.observers {
		if first {
			notify(o.FirstInput, event)
		}
		notify(o.Event, event)
	}
}
