package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/tasksources"
)

// sliderThumb is the width of a range input's thumb, whose centre shows the value.
const sliderThumb = 16

// pressControl does what pressing the left button does inside a form control.
func (w *Window) pressControl(target *dom.Node, input tasksources.InputEvent) {
	switch {
	case !target.IsConnected() || target.IsDisabled():
	case target.IsTextControl():
		w.selectByPress(target, input)
	case target.Tag == atom.Option && target.OwnerSelect() != nil:
		target.OwnerSelect().ChooseOption(target)
	default:
		w.dragControl(target, input)
	}
}

// dragControl follows the pointer in the control that it pressed.
func (w *Window) dragControl(control *dom.Node, input tasksources.InputEvent) {
	if control == nil || control != w.Document.Focused() {
		return
	}
	w.Flush()
	switch {
	case control.IsTextControl():
		selectionOf(control).moveTo(w.Renderer.CaretOffsetAt(control, input.X, input.Y), true)
	case control.InputType() == "range":
		box := w.Renderer.BoundingRect(control)
		least, greatest := control.ValueRange()
		share := (input.X - box.X - sliderThumb/2) / max(box.W-sliderThumb, 1)
		setByHand(control, dom.FormatNumber(least+share*(greatest-least)))
	}
}

// setByHand gives a slider or number field a value, with input if that changes it.
func setByHand(control *dom.Node, value string) {
	before := control.Value()
	control.Edit(value, dom.TextLength(value))
	if control.Value() != before {
		control.Fire("input", dom.Bubbles|dom.Composed)
	}
}

// stepControl moves a slider, number, select or radio group by an arrow key.
// It reports whether the control took the key.
func stepControl(control *dom.Node, key string) bool {
	var right, down int
	switch key {
	case "ArrowLeft":
		right = -1
	case "ArrowRight":
		right = 1
	case "ArrowUp":
		down = -1
	case "ArrowDown":
		down = 1
	case "Home", "End":
		return jumpControl(control, key == "End")
	default:
		return false
	}
	switch kind := control.InputType(); {
	case kind == "range" || kind == "number" && down != 0 && control.IsReadWrite():
		value, err := control.Stepped(right - down)
		if err == nil && (kind == "range" || control.Dispatch(newEditEvent("beforeinput", "insertReplacementText", value))) {
			setByHand(control, value)
			control.CommitChange()
		}
	case kind == "radio":
		group := slices.DeleteFunc(control.RadioGroup(), func(n *dom.Node) bool { return !n.IsFocusable() })
		if len(group) > 1 {
			next := group[(slices.Index(group, control)+right+down+len(group))%len(group)]
			next.Focus(dom.FocusOptions{})
			next.Click(true)
		}
	case control.Tag == atom.Select:
		options := enabledOptions(control)
		if i := slices.Index(options, control.SelectedOption()) + right + down; 0 <= i && i < len(options) {
			control.ChooseOption(options[i])
		}
	default:
		return false
	}
	return true
}

// jumpControl sends a slider or select to its first or last value.
func jumpControl(control *dom.Node, last bool) bool {
	switch {
	case control.InputType() == "range":
		value, greatest := control.ValueRange()
		if last {
			value = greatest
		}
		setByHand(control, dom.FormatNumber(value))
		control.CommitChange()
	case control.Tag == atom.Select:
		options := enabledOptions(control)
		if last {
			slices.Reverse(options)
		}
		if len(options) > 0 {
			control.ChooseOption(options[0])
		}
	default:
		return false
	}
	return true
}

// chooseByInitial selects the next option that starts with a typed character.
func chooseByInitial(control *dom.Node, initial string) {
	options := enabledOptions(control)
	next := slices.Index(options, control.SelectedOption()) + 1
	for _, option := range slices.Concat(options[next:], options[:next]) {
		if strings.HasPrefix(strings.ToLower(option.OptionLabel()), strings.ToLower(initial)) {
			control.ChooseOption(option)
			return
		}
	}
}

func enabledOptions(control *dom.Node) []*dom.Node {
	return slices.DeleteFunc(control.Options(), (*dom.Node).IsDisabled)
}
