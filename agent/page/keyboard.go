package page

import (
	"cmp"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/tasksources"
)

// Keyboard scrolling moves by a line, or by most of the viewport.
const (
	scrollLine      = 40
	scrollPageShare = 0.875
	scrollToEnd     = 1e9
)

// keyboard is what one key's events leave for the next.
type keyboard struct {
	// spacePressed is the control that Space will click when it is released.
	spacePressed *dom.Node
}

func keyCodeOf(input tasksources.InputEvent) string {
	return cmp.Or(input.Code, findKey(input.Key).code, input.Key)
}

// keyTarget is where key events go.
func (w *Window) keyTarget() *dom.Node {
	return cmp.Or(w.Document.Focused(), w.Document.Body(), w.Document.DocumentElement(), &w.Document.Node)
}

// keyDown fires keydown and then, for a character, keypress. Cancelling either
// drops all that would follow it.
//
// https://w3c.github.io/uievents/#events-keyboard-event-order
func (w *Window) keyDown(input tasksources.InputEvent) {
	defer w.revealCaret()
	if input.Modifiers&^tasksources.Shift == 0 {
		w.Document.NoteKeyPress()
	}
	if !w.keyTarget().Dispatch(w.newKeyEvent(input, "keydown")) || w.actOnKeyDown(w.keyTarget(), input) {
		return
	}
	character := typedCharacter(input)
	if character == 0 {
		return
	}
	press := w.newKeyEvent(input, "keypress")
	press.Key.KeyCode, press.Key.CharCode = int(character), int(character)
	if target := w.keyTarget(); target.Dispatch(press) {
		w.actOnKeyPress(target, input)
	}
}

func (w *Window) keyUp(input tasksources.InputEvent) {
	target, pressed := w.keyTarget(), w.keyboard.spacePressed
	proceed := target.Dispatch(w.newKeyEvent(input, "keyup"))
	if input.Key != " " || pressed == nil {
		return
	}
	w.keyboard.spacePressed = nil
	pressed.SetState(dom.Active, false)
	if proceed && pressed == target {
		pressed.Click(true)
	}
}

func (w *Window) newKeyEvent(input tasksources.InputEvent, name string) *dom.Event {
	event, key := w.newInputEvent(input, "KeyboardEvent", name, uiEvent), findKey(input.Key)
	event.Key = &dom.Key{Key: input.Key, Code: cmp.Or(input.Code, key.code), KeyCode: key.keyCode, Location: key.location, Repeat: input.Repeat}
	return event
}

// actOnKeyDown does what a key does by default, and reports whether that used it up.
func (w *Window) actOnKeyDown(target *dom.Node, input tasksources.InputEvent) bool {
	switch {
	case input.Key == "Tab":
		w.Document.FocusNext(input.Modifiers&tasksources.Shift != 0)
		return true
	case input.Key == "Escape":
		w.Document.RequestClose()
		return true
	case input.Key == "Enter" && target.IsLink():
		target.Click(true)
		return true
	case input.Key == " " && activatesBySpace(target):
		w.keyboard.spacePressed = target
		target.SetState(dom.Active, true)
		return false
	}
	return stepControl(target, input.Key) || w.editByKey(target, input) || w.scrollByKey(target, input.Key)
}

func (w *Window) actOnKeyPress(target *dom.Node, input tasksources.InputEvent) {
	switch enter := input.Key == "Enter"; {
	case enter && (target.ButtonType() != "" || target.Tag == atom.Summary):
		target.Click(true)
	case enter && target.Tag == atom.Input:
		if !target.IsTextControl() || target.Dispatch(newEditEvent("beforeinput", "insertLineBreak", "")) {
			target.ImplicitSubmit()
		}
	case enter:
		w.typeText("\n", "insertLineBreak")
	case target.Tag == atom.Select:
		chooseByInitial(target, input.Key)
	case w.keyTarget().IsTextControl() || w.keyTarget().IsContentEditable():
		w.typeText(input.Key, "insertText")
	case input.Key == " " && !activatesBySpace(target):
		if input.Modifiers&tasksources.Shift != 0 {
			w.scrollByKey(target, "PageUp")
		} else {
			w.scrollByKey(target, "PageDown")
		}
	}
}

func activatesBySpace(n *dom.Node) bool {
	kind := n.InputType()
	return n.ButtonType() != "" || n.Tag == atom.Summary || kind == "checkbox" || kind == "radio"
}

func (w *Window) scrollByKey(target *dom.Node, key string) bool {
	var dx, dy float64
	switch page := float64(w.Page.Height) * scrollPageShare; key {
	case "ArrowLeft":
		dx = -scrollLine
	case "ArrowRight":
		dx = scrollLine
	case "ArrowUp":
		dy = -scrollLine
	case "ArrowDown":
		dy = scrollLine
	case "PageUp":
		dy = -page
	case "PageDown":
		dy = page
	case "Home":
		dy = -scrollToEnd
	case "End":
		dy = scrollToEnd
	default:
		return false
	}
	w.Flush()
	w.Renderer.ScrollBy(target, dx, dy)
	return true
}
