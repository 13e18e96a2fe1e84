package dom

import (
	"fmt"
	"strings"

	"golang.org/x/net/html/atom"
)

// control is the state of a form or form control that no attribute holds.
type control struct {
	// text is what an input or textarea shows once it is dirty. A person can
	// type what is no valid value, so it is sanitized when it is read.
	text                string
	dirty, dirtyChecked bool
	// edited says that a person made the text. committed is the value that the last change event saw.
	edited, uncommitted bool
	committed           string

	selectionStart, selectionEnd int
	direction                    string
	selectPending, movePending   bool

	customError string
	selected    *Node // of a select that takes one option
	// These guard click, reset and submit against themselves.
	clicking, resetting, submitting, collecting bool
}

func (n *Node) control() *control {
	rare := n.ensureRare()
	if rare.control == nil {
		rare.control = new(control)
	}
	return rare.control
}

func (n *Node) controlChanged() {
	if o := n.observer(); o != nil {
		o.ControlChanged(n)
	}
}

func (n *Node) copyControl(from *Node) {
	if c := from.rare.control; c != nil && (n.Tag == atom.Input || n.Tag == atom.Textarea) {
		*n.control() = control{text: c.text, dirty: c.dirty, dirtyChecked: c.dirtyChecked}
		n.state = n.state&^(Checked|Indeterminate) | from.state&(Checked|Indeterminate)
	}
}

// InputType is the type of an input, in lower case, and "" for other nodes.
func (n *Node) InputType() string {
	if n.Tag != atom.Input {
		return ""
	}
	return inputTypeCalled(n.Attr("type"))
}

func inputTypeCalled(name string) string {
	switch name = LowerASCII(name); name {
	case "hidden", "search", "tel", "url", "email", "password", "date", "month", "week", "time", "datetime-local",
		"number", "range", "color", "checkbox", "radio", "file", "submit", "image", "reset", "button":
		return name
	}
	return "text"
}

// ButtonType is "submit", "reset" or "button" for a button or an input that is one, and otherwise "".
func (n *Node) ButtonType() string {
	if n.Tag == atom.Button {
		return n.Keyword("type", "submit", "reset", "button")
	}
	switch kind := n.InputType(); kind {
	case "submit", "reset", "button":
		return kind
	case "image":
		return "submit"
	}
	return ""
}

// IsTextControl reports whether n is a textarea or an input that is typed into.
func (n *Node) IsTextControl() bool {
	kind := n.InputType()
	return n.HasSelectionAPI() || kind == "email" || kind == "number"
}

// HasSelectionAPI reports whether script can reach n's text selection.
func (n *Node) HasSelectionAPI() bool {
	switch n.InputType() {
	case "text", "search", "url", "tel", "password":
		return true
	}
	return n.Tag == atom.Textarea
}

// keepsValue reports whether an input of the type has a value apart from its value attribute.
func keepsValue(kind string) bool {
	switch kind {
	case "hidden", "submit", "image", "reset", "button", "checkbox", "radio", "file":
		return false
	}
	return true
}

// Value is the value property of an input, textarea, select, option, button or output.
func (n *Node) Value() string {
	switch n.Tag {
	case atom.Input:
		return n.inputValue(n.InputType())
	case atom.Textarea:
		return n.EditText()
	case atom.Select:
		if option := n.SelectedOption(); option != nil {
			return option.Value()
		}
		return ""
	case atom.Output:
		return n.TextContent()
	case atom.Option:
		if !n.HasAttr("value") {
			return n.OptionText()
		}
	}
	return n.Attr("value")
}

func (n *Node) inputValue(kind string) string {
	switch {
	case kind == "file":
		return ""
	case (kind == "checkbox" || kind == "radio") && !n.HasAttr("value"):
		return "on"
	case !keepsValue(kind):
		return n.Attr("value")
	case n.control().dirty:
		return n.sanitize(kind, n.control().text)
	}
	return n.sanitize(kind, n.Attr("value"))
}

// EditText is the text that a text control shows. It differs from Value while
// a person has typed what the type does not allow.
func (n *Node) EditText() string {
	switch c := n.control(); {
	case c.dirty:
		return c.text
	case n.Tag == atom.Textarea:
		return normalizeNewlines(n.ChildText())
	}
	return n.Value()
}

// SetValue is the setter of the value property.
func (n *Node) SetValue(value string) error {
	switch kind := n.InputType(); {
	case kind == "file" && value != "":
		return &Exception{"InvalidStateError", "This input element accepts a filename, which may only be programmatically set to the empty string."}
	case kind == "file":
	case n.Tag == atom.Select:
		n.selectWhere(func(_ int, option *Node) bool { return option.Value() == value })
	case n.Tag == atom.Output:
		if c := n.control(); !c.dirty {
			c.text, c.dirty = n.TextContent(), true
		}
		n.SetTextContent(value)
	case n.Tag == atom.Textarea:
		n.setText(normalizeNewlines(value))
	case n.Tag == atom.Input && keepsValue(kind):
		n.setText(n.sanitize(kind, value))
	default:
		n.SetAttr("value", value)
	}
	return nil
}

// DefaultText is the defaultValue of a textarea or output.
func (n *Node) DefaultText() string {
	if c := n.control(); n.Tag == atom.Output && c.dirty {
		return c.text
	}
	return n.TextContent()
}

// SetDefaultText is the setter of that defaultValue.
func (n *Node) SetDefaultText(text string) {
	if c := n.control(); n.Tag == atom.Output && c.dirty {
		c.text = text
	} else {
		n.SetTextContent(text)
	}
}

func (n *Node) setText(text string) {
	c, changed := n.control(), text != n.EditText()
	c.text, c.dirty = text, true
	if !changed {
		return
	}
	c.edited = false
	end := TextLength(text)
	c.selectionStart, c.selectionEnd, c.direction = end, end, ""
	n.controlChanged()
}

// Edit gives a text control or slider the text that a person made, with the
// caret at an offset in code units. The caller fires beforeinput and input.
func (n *Node) Edit(text string, caret int) {
	c := n.control()
	if !c.uncommitted {
		c.committed = n.Value()
	}
	c.text, c.dirty, c.edited, c.uncommitted = text, true, true, true
	c.selectionStart, c.selectionEnd, c.direction = caret, caret, ""
	n.selectionMoved()
}

// https://w3c.github.io/selection-api/#scheduling-selectionchange-event
func (n *Node) selectionMoved() {
	n.controlChanged()
	if c := n.control(); !c.movePending {
		c.movePending = true
		n.Doc.queueTask("selectionchange", func() {
			c.movePending = false
			n.Fire("selectionchange", Bubbles)
		})
	}
}

// CommitChange fires change if a person has changed the value since the last
// one. Losing focus calls it; so should Enter in an input.
func (n *Node) CommitChange() {
	if n.rare == nil || n.rare.control == nil {
		return
	}
	c := n.control()
	changed := c.uncommitted && c.committed != n.Value()
	if c.uncommitted = false; changed {
		n.SetState(UserInteracted, true)
		n.Fire("change", Bubbles)
	}
}

// SelectionBytes is the selection as byte offsets in EditText.
func (n *Node) SelectionBytes() (start, end int) {
	start, end, _ = n.SelectionRange()
	return ByteOffset(n.EditText(), start), ByteOffset(n.EditText(), end)
}

// SelectionRange is the selection in EditText, in code units, and its direction: "forward" or "backward".
func (n *Node) SelectionRange() (start, end int, direction string) {
	c, length := n.control(), TextLength(n.EditText())
	if direction = c.direction; direction == "" {
		direction = "forward"
	}
	return min(c.selectionStart, length), min(c.selectionEnd, length), direction
}

// SetSelectionRange selects text, and queues a select event if that changed the selection.
func (n *Node) SetSelectionRange(start, end int, direction string) {
	if !n.MoveSelection(start, end, direction) || n.control().selectPending {
		return
	}
	n.control().selectPending = true
	n.Doc.queueFrameEvent(func() {
		n.control().selectPending = false
		n.Fire("select", Bubbles)
	})
}

// MoveSelection selects text with no event, and reports whether that changed the selection.
func (n *Node) MoveSelection(start, end int, direction string) bool {
	c := n.control()
	end = max(0, min(end, TextLength(n.EditText())))
	start = max(0, min(start, end))
	if direction != "backward" {
		direction = ""
	}
	if c.selectionStart == start && c.selectionEnd == end && c.direction == direction {
		return false
	}
	c.selectionStart, c.selectionEnd, c.direction = start, end, direction
	n.selectionMoved()
	return true
}

// SetRangeText is HTMLInputElement.setRangeText.
func (n *Node) SetRangeText(replacement string, start, end int, mode string) error {
	if start > end {
		return &Exception{"IndexSizeError", fmt.Sprintf("The provided start value (%d) is larger than the provided end value (%d).", start, end)}
	}
	text := n.EditText()
	from, to, _ := n.SelectionRange()
	start, end = min(start, TextLength(text)), min(end, TextLength(text))
	n.setText(text[:ByteOffset(text, start)] + replacement + text[ByteOffset(text, end):])
	newEnd := start + TextLength(replacement)
	preserve := func(offset, inside int) int {
		if offset > end {
			return offset + newEnd - end
		} else if offset > start {
			return inside
		}
		return offset
	}
	switch mode {
	case "select":
		from, to = start, newEnd
	case "start":
		from, to = start, start
	case "end":
		from, to = newEnd, newEnd
	default:
		from, to = preserve(from, start), preserve(to, newEnd)
	}
	n.SetSelectionRange(from, to, "")
	return nil
}

// SetChecked is the setter of an input's checked property.
func (n *Node) SetChecked(on bool) {
	n.control().dirtyChecked = true
	n.setCheckedness(on)
}

func (n *Node) setCheckedness(on bool) {
	if n.Has(Checked) != on {
		n.SetState(Checked, on)
		n.uncheckRestOfGroup()
	}
}

// RadioGroup lists, in tree order, the radio buttons of which only one can be checked, n among them.
func (n *Node) RadioGroup() []*Node {
	name, form := n.Attr("name"), n.Form()
	if name == "" || n.Parent == nil {
		return []*Node{n}
	}
	var group []*Node
	for e := range n.Root().Elements() {
		if e.Tag == atom.Input && e.Attr("name") == name && e.InputType() == "radio" && e.Form() == form {
			group = append(group, e)
		}
	}
	return group
}

func (n *Node) checkedInGroup() *Node {
	for _, radio := range n.RadioGroup() {
		if radio.Has(Checked) {
			return radio
		}
	}
	return nil
}

func (n *Node) uncheckRestOfGroup() {
	if !n.Has(Checked) || n.InputType() != "radio" {
		return
	}
	for _, radio := range n.RadioGroup() {
		if radio != n {
			radio.SetState(Checked, false)
		}
	}
}

func (n *Node) inputAttributeChanged(c *attributeChange) {
	switch c.name {
	case "checked":
		if !n.control().dirtyChecked {
			n.setCheckedness(c.has)
		}
	case "name", "form":
		n.uncheckRestOfGroup()
	case "type":
		old, kind, state := inputTypeCalled(c.old), n.InputType(), n.control()
		if value := n.sanitize(old, state.text); state.dirty && keepsValue(kind) {
			state.text = n.sanitize(kind, value)
		} else if state.dirty {
			if state.dirty = false; value != "" && kind != "file" {
				n.SetAttr("value", value)
			}
		}
		n.uncheckRestOfGroup()
		n.controlChanged()
	case "value", "min", "max", "step":
		n.controlChanged()
	}
}

// CanBeDisabled reports whether :enabled or :disabled applies to n.
func (n *Node) CanBeDisabled() bool {
	switch n.Tag {
	case atom.Button, atom.Input, atom.Select, atom.Textarea, atom.Fieldset, atom.Option, atom.Optgroup:
		return true
	}
	return n.IsFormAssociatedCustom()
}

// IsDisabled is :disabled.
func (n *Node) IsDisabled() bool {
	switch {
	case !n.CanBeDisabled():
		return false
	case n.HasAttr("disabled"):
		return true
	case n.Tag == atom.Option || n.Tag == atom.Optgroup:
		return n.Parent.Is(atom.Optgroup) && n.Parent.HasAttr("disabled")
	}
	return n.inDisabledFieldset()
}

func (n *Node) inDisabledFieldset() bool {
	for child, a := n, n.Parent; a != nil; child, a = a, a.Parent {
		if a.Tag == atom.Fieldset && a.HasAttr("disabled") && child != a.ChildWithTag(atom.Legend) {
			return true
		}
	}
	return false
}

func (n *Node) canBeRequired() bool {
	switch n.InputType() {
	case "hidden", "range", "color", "submit", "image", "reset", "button":
		return false
	}
	return n.Tag == atom.Input || n.Tag == atom.Select || n.Tag == atom.Textarea
}

// IsRequired is :required.
func (n *Node) IsRequired() bool { return n.HasAttr("required") && n.canBeRequired() }

// IsOptional is :optional.
func (n *Node) IsOptional() bool {
	return (n.Tag == atom.Input || n.Tag == atom.Select || n.Tag == atom.Textarea || n.Tag == atom.Button) && !n.IsRequired()
}

// IsReadWrite is :read-write.
func (n *Node) IsReadWrite() bool {
	if n.Tag != atom.Input && n.Tag != atom.Textarea {
		return n.IsContentEditable()
	}
	return (n.IsTextControl() || isDateType(n.InputType())) && !n.HasAttr("readonly") && !n.IsDisabled()
}

// ContentEditable is the contentEditable property.
func (n *Node) ContentEditable() string {
	if state := n.Keyword("contenteditable", "inherit", "", "true", "false", "plaintext-only"); state != "" {
		return state
	}
	return "true"
}

// IsContentEditable reports whether n is inside an editing host, or is one.
func (n *Node) IsContentEditable() bool {
	for ; n != nil; n = n.Parent {
		if state := n.ContentEditable(); state != "inherit" {
			return state != "false"
		}
	}
	return false
}

// IsDefault is :default.
func (n *Node) IsDefault() bool {
	switch kind := n.InputType(); {
	case kind == "checkbox" || kind == "radio":
		return n.HasAttr("checked")
	case n.ButtonType() == "submit":
		return n.Form() != nil && n.Form().defaultButton() == n
	}
	return n.Tag == atom.Option && n.HasAttr("selected")
}

// IsIndeterminate is :indeterminate.
func (n *Node) IsIndeterminate() bool {
	switch n.InputType() {
	case "checkbox":
		return n.Has(Indeterminate)
	case "radio":
		return n.checkedInGroup() == nil
	}
	return n.Tag == atom.Progress && !n.HasAttr("value")
}

// PlaceholderShown is :placeholder-shown.
func (n *Node) PlaceholderShown() bool {
	return n.HasAttr("placeholder") && n.IsTextControl() && n.EditText() == ""
}

func stripNewlines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\n", ""), "\r", "")
}
