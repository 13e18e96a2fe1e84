package page

import (
	"miniagent/agent/cost"
	"miniagent/dom"
	"miniagent/tasksources"
)

// uiEvent is how most input events travel.
const uiEvent = dom.Bubbles | dom.Cancelable | dom.Composed

// interactions gives one id to the events of a press or key stroke.
//
// https://w3c.github.io/event-timing/#sec-computing-interactionid
type interactions struct {
	handling bool // raw input is being turned into events
	current  int
	last     int
	pointer  int
	keys     map[string]int
}

// Ids start high and rise in steps, so that pages do not count with them.
// web-vitals assumes Chromium's step where it has no interactionCount.
const (
	firstInteractionID = 1000
	interactionIDStep  = 7
)

func (i *interactions) begin(input tasksources.InputEvent) {
	i.handling, i.current = true, 0
	switch input.Kind {
	case tasksources.MouseDown:
		i.pointer = i.next()
	case tasksources.MouseUp:
		i.current = i.pointer
	case tasksources.KeyDown:
		if i.keys == nil {
			i.keys = map[string]int{}
		}
		i.keys[keyCodeOf(input)] = i.next()
	case tasksources.KeyUp:
		i.current = i.keys[keyCodeOf(input)]
		delete(i.keys, keyCodeOf(input))
	}
}

func (i *interactions) next() int {
	i.last = max(i.last, firstInteractionID) + interactionIDStep
	i.current = i.last
	return i.current
}

func (i *interactions) idFor(eventType string) int {
	switch eventType {
	case "pointerdown", "pointerup", "click", "auxclick", "contextmenu", "keydown", "keypress", "keyup":
		return i.current
	}
	return 0
}

// handleInput turns raw input into DOM events and their default actions.
func (p *Page) handleInput(input tasksources.InputEvent) {
	w := p.Window
	if w == nil || w.Document.DocumentElement() == nil {
		return
	}
	p.Meter.Add(cost.Input, 1)
	p.interactions.begin(input)
	switch input.Kind {
	case tasksources.MouseMove:
		w.mouseMove(input)
	case tasksources.MouseDown:
		w.mouseDown(input)
	case tasksources.MouseUp:
		w.mouseUp(input)
	case tasksources.Wheel:
		w.wheel(input)
	case tasksources.KeyDown:
		w.keyDown(input)
	case tasksources.KeyUp:
		w.keyUp(input)
	case tasksources.InsertText:
		w.typeText(input.Text, "insertText")
	}
	p.interactions.handling = false
}

// newInputEvent makes an event with the time stamp and modifiers of raw input.
func (w *Window) newInputEvent(input tasksources.InputEvent, class, name string, flags dom.EventFlags) *dom.Event {
	event := dom.NewEvent(name, flags).As(class, nil)
	// Both packages number the modifier keys alike.
	event.TimeStamp, event.Modifiers = max(input.Time-w.TimeOrigin, 0), dom.Modifiers(input.Modifiers)
	return event
}
