package page

import (
	"miniagent/dom"
	"miniagent/tasksources"
)

// SetPointerCapture sends the pointer's events to target until its release.
//
// https://w3c.github.io/pointerevents/#setting-pointer-capture
func (w *Window) SetPointerCapture(target *dom.Node, pointerID int) error {
	if pointerID != mousePointerID {
		return errNoSuchPointer()
	}
	if !target.IsConnected() {
		return &dom.Exception{Name: "InvalidStateError", Message: "The element is not in the document."}
	}
	if w.mouse.buttons != 0 {
		w.mouse.wantedCapture = target
	}
	return nil
}

// ReleasePointerCapture undoes SetPointerCapture.
func (w *Window) ReleasePointerCapture(target *dom.Node, pointerID int) error {
	if pointerID != mousePointerID {
		return errNoSuchPointer()
	}
	if w.mouse.wantedCapture == target {
		w.mouse.wantedCapture = nil
	}
	return nil
}

// HasPointerCapture reports whether target has asked for the pointer's events.
func (w *Window) HasPointerCapture(target *dom.Node, pointerID int) bool {
	return pointerID == mousePointerID && w.mouse.wantedCapture == target
}

func errNoSuchPointer() error {
	return &dom.Exception{Name: "NotFoundError", Message: "No active pointer with the given id is found."}
}

// updateCapture reports whether an element has just got the capture.
//
// https://w3c.github.io/pointerevents/#process-pending-pointer-capture
func (w *Window) updateCapture(input tasksources.InputEvent) bool {
	m := &w.mouse
	if m.wantedCapture != nil && !m.wantedCapture.IsConnected() {
		m.wantedCapture = nil
	}
	lost, got := m.capture, m.wantedCapture
	if lost == got {
		return false
	}
	m.capture = got
	if lost != nil {
		if !lost.IsConnected() {
			lost = &w.Document.Node
		}
		lost.Dispatch(w.newMouseEvent(input, "lostpointercapture", dom.Bubbles|dom.Composed))
	}
	return got != nil
}
