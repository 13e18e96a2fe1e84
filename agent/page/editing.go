package page

import (
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/tasksources"
)

// newEditEvent makes beforeinput or input. Empty data is null.
//
// https://w3c.github.io/input-events/#interface-InputEvent
func newEditEvent(name, inputType, data string) *dom.Event {
	event := dom.NewEvent(name, uiEvent).As("InputEvent", dom.Fields{"inputType": inputType, "data": nil})
	event.Cancelable = name == "beforeinput"
	if data != "" && inputType != "insertLineBreak" {
		event.Fields["data"] = data
	}
	return event
}

// edit brackets a change to target with beforeinput and input. change reports
// whether it changed anything.
func edit(target *dom.Node, inputType, data string, change func() bool) {
	if target.IsReadWrite() && target.Dispatch(newEditEvent("beforeinput", inputType, data)) && change() {
		target.Dispatch(newEditEvent("input", inputType, data))
	}
}

// typeText puts text in place of the focused control's selection.
func (w *Window) typeText(text, inputType string) {
	target := w.keyTarget()
	switch {
	case target.IsTextControl():
		edit(target, inputType, text, func() bool {
			s := selectionOf(target)
			start, end := s.bounds()
			return s.replace(start, end, s.acceptable(text))
		})
	case target.IsContentEditable():
		edit(target, inputType, text, func() bool { return appendEditable(target, text) })
	case target.Tag == atom.Input && target.IsReadWrite():
		w.Unsupported("typing into <input type=" + target.InputType() + ">")
	}
}

// editByKey runs the editing command of a key, and reports whether it has one.
func (w *Window) editByKey(target *dom.Node, input tasksources.InputEvent) bool {
	if target.IsContentEditable() && input.Key == "Backspace" {
		edit(target, "deleteContentBackward", "", func() bool { return trimEditable(target) })
		return true
	}
	if !target.IsTextControl() {
		return false
	}
	command := input.Modifiers&(tasksources.Control|tasksources.Meta) != 0
	s := selectionOf(target)
	switch key := input.Key; {
	case key == "Backspace" || key == "Delete":
		deleteByKey(target, key == "Delete", command)
	case command && strings.EqualFold(key, "a"):
		s.selectRange(0, len(s.text))
	case command && (strings.EqualFold(key, "c") || strings.EqualFold(key, "x")):
		w.copySelection(s, strings.EqualFold(key, "x"))
	case command && strings.EqualFold(key, "v"):
		w.typeText(w.Page.Clipboard, "insertFromPaste")
	default:
		return s.moveByKey(key, command, input.Modifiers&tasksources.Shift != 0)
	}
	return true
}

func deleteByKey(control *dom.Node, forward, byWord bool) {
	unit, direction := "Content", "Backward"
	if byWord {
		unit = "Word"
	}
	if forward {
		direction = "Forward"
	}
	edit(control, "delete"+unit+direction, "", func() bool {
		s := selectionOf(control)
		if s.anchor == s.caret && forward {
			s.caret = s.after(byWord)
		} else if s.anchor == s.caret {
			s.caret = s.before(byWord)
		}
		start, end := s.bounds()
		return s.replace(start, end, "")
	})
}

func (w *Window) copySelection(s textSelection, cut bool) {
	start, end := s.bounds()
	if start == end || s.control.InputType() == "password" {
		return
	}
	w.Page.Clipboard = s.text[start:end]
	if cut {
		edit(s.control, "deleteByCut", "", func() bool {
			s := selectionOf(s.control)
			start, end := s.bounds()
			return s.replace(start, end, "")
		})
	}
}

// acceptable is as much of text as the control lets a person put in place of
// its selection.
func (s textSelection) acceptable(text string) string {
	if s.control.Tag == atom.Input {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	if s.control.InputType() == "number" {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune("0123456789.+-eE", r) {
				return r
			}
			return -1
		}, text)
	}
	if limit, ok := s.control.IntAttr("maxlength"); ok && limit >= 0 {
		start, end := s.bounds()
		room := limit - dom.TextLength(s.text[:start]) - dom.TextLength(s.text[end:])
		return text[:dom.ByteOffset(text, max(0, min(room, dom.TextLength(text))))]
	}
	return text
}

func (s textSelection) replace(start, end int, text string) bool {
	if start == end && text == "" {
		return false
	}
	head := s.text[:start] + text
	s.control.Edit(head+s.text[end:], dom.TextLength(head))
	return true
}

// appendEditable types into a contenteditable element, whose caret is always
// at its end.
func appendEditable(host *dom.Node, text string) bool {
	switch last := lastLeaf(host); {
	case text == "\n":
		host.Append(host.Doc.CreateElement("br"))
	case last.IsText():
		last.SetData(last.Data + text)
	default:
		host.Append(host.Doc.CreateText(text))
	}
	return true
}

func trimEditable(host *dom.Node) bool {
	last := lastLeaf(host)
	if last == host {
		return false
	}
	if keep := characterBefore(last.Data, len(last.Data)); keep > 0 {
		last.SetData(last.Data[:keep])
	} else {
		last.Remove()
	}
	return true
}

func lastLeaf(n *dom.Node) *dom.Node {
	for n.LastChild != nil {
		n = n.LastChild
	}
	return n
}

// revealCaret scrolls the focused field's text to where a key has left its caret.
func (w *Window) revealCaret() {
	if field := w.Document.Focused(); field != nil && field.IsTextControl() {
		w.Renderer.RevealCaret(field)
	}
}
