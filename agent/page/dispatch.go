package page

import (
	"strings"

	"miniagent/agent/cost"
	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

// fire dispatches a plain trusted event, and reports whether it was not cancelled.
func (s *Scope) fire(target *dom.EventTarget, name string, flags dom.EventFlags) bool {
	return s.Agent.Dispatch(target, dom.NewEvent(name, flags))
}

func (s *Scope) dispatchBegan(event *dom.Event, target *dom.EventTarget) {
	record := timeline.Record{Kind: timeline.Dispatch, Name: event.Type}
	interactions := &s.Page.interactions
	fromInput := event.Trusted && interactions.handling && s.Loop == s.Page.Loop
	if fromInput {
		record.Source, record.Since = timeline.FromInput, s.TimeOrigin+event.TimeStamp
		record.Count = interactions.idFor(event.Type)
	}
	if event.Trusted || event.Type == "click" || s.Loop.Recorder.Detailed {
		record.Text = s.describe(target)
	}
	s.Loop.Begin(record)
	if fromInput {
		s.noteTimedEvent(event)
	}
	s.Meter.Add(cost.Dispatch, 1)
}

func (s *Scope) dispatchEnded(*dom.Event, *dom.EventTarget) {
	s.ChargeDOM()
	s.Loop.End()
}

// describe names a target as a selector would: by its id, or else by its tag
// and classes inside the nearest ancestor that has an id.
func (s *Scope) describe(target *dom.EventTarget) string {
	node := target.Node()
	switch {
	case target == s.Target:
		return "window"
	case node == nil:
		return ""
	case !node.IsElement():
		return strings.TrimPrefix(node.Name(), "#")
	case node.ID() != "":
		return "#" + node.ID()
	}
	const mostClasses = 2
	classes := node.Classes()
	name := strings.Join(append([]string{node.Local}, classes[:min(len(classes), mostClasses)]...), ".")
	for ancestor := node.ParentElement(); ancestor != nil; ancestor = ancestor.ParentElement() {
		if ancestor.ID() != "" {
			return "#" + ancestor.ID() + " " + name
		}
	}
	return name
}
