package layout

import (
	"math"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/style"
)

// A control is a form control that is laid out as a container, with the sizes
// that Chromium's theme gives it.
type control uint8

const (
	noControl control = iota
	buttonControl
	lineField
	dropdown
	textArea
	listBox
)

// scrollbarWidth is the room that Chromium leaves for a scrollbar or an arrow,
// even where scrollbars are overlaid.
const scrollbarWidth = 15 * Pixel

func controlOf(n *dom.Node) control {
	switch n.Tag {
	case atom.Button:
		return buttonControl
	case atom.Textarea:
		return textArea
	case atom.Select:
		if size, _ := n.IntAttr("size"); size > 1 || size < 1 && n.HasAttr("multiple") {
			return listBox
		}
		return dropdown
	case atom.Input:
		if kind := n.InputType(); kind == "submit" || kind == "reset" || kind == "button" {
			return buttonControl
		}
		return lineField
	}
	return noControl
}

// shrinks reports whether an auto width fits the content even in block flow.
func (c control) shrinks() bool { return c != noControl }

// centers reports whether the content sits in the middle of a taller box.
func (c control) centers() bool { return c == buttonControl || c == lineField || c == dropdown }

func (c control) isField() bool { return c > buttonControl }

// hasOwnText reports whether the control of element n shows a value instead of children.
func (c control) hasOwnText(n *dom.Node) bool {
	return c != noControl && c != listBox && !n.Is(atom.Button)
}

// keepsLastLine reports whether b has a line for the caret even if it is empty.
func (b *Box) keepsLastLine() bool {
	if b.Role != Principal {
		return b.Role == Editor || b.Role == Placeholder
	}
	editable, ok := b.Node.LookupAttr("contenteditable")
	return ok && editable != "false" || b.Node.Is(atom.Input) || b.Node.Is(atom.Option)
}

func (l *childList) addControlContent() {
	b := l.owner
	if b.control == buttonControl {
		l.addGeneratedText(buttonLabel(b.Node))
		return
	}
	role := Editor
	if b.control != dropdown && b.Node.PlaceholderShown() {
		role = Placeholder
	}
	l.addInnerBox(b.Node, role, editorStyle(b, role))
}

func buttonLabel(n *dom.Node) string {
	label, ok := n.LookupAttr("value")
	switch {
	case ok:
		return label
	case n.InputType() == "submit":
		return "Submit"
	case n.InputType() == "reset":
		return "Reset"
	}
	return ""
}

const passwordBullet = "•"

// editorText is what the editor or placeholder box of a control shows.
func editorText(editor *Box) string {
	n := editor.Node
	switch {
	case editor.Role == Placeholder && n.Is(atom.Input):
		return strings.NewReplacer("\n", "", "\r", "").Replace(n.Attr("placeholder"))
	case editor.Role == Placeholder:
		return n.Attr("placeholder")
	case n.Is(atom.Select):
		if option := n.SelectedOption(); option != nil {
			return option.OptionLabel()
		}
		return ""
	}
	value := n.Value()
	if kind := n.InputType(); kind == "password" {
		return strings.Repeat(passwordBullet, utf8.RuneCountInString(value))
	} else if picker, ok := pickerOf(kind); ok && (value == "" || kind == "file") {
		return picker.blank
	}
	return value
}

// A picker is an input whose size follows from fixed text and not from its size attribute.
type picker struct {
	blank string
	// width is that of the content box in ems, beside the extra pixels.
	ems, extra float64
	height     Unit // added to the line's
}

func pickerOf(inputType string) (picker, bool) {
	switch inputType {
	case "date":
		return picker{"mm/dd/yyyy", 7.2, 24.33, 2 * Pixel}, true
	case "time":
		return picker{"--:-- --", 5.4, 27, 4 * Pixel}, true
	case "datetime-local":
		return picker{"mm/dd/yyyy, --:-- --", 13.5, 25, 2 * Pixel}, true
	case "month":
		return picker{"--------- ----", 9.4, 24, 2 * Pixel}, true
	case "week":
		return picker{"Week --, ----", 8.8, 24, 2 * Pixel}, true
	case "file":
		return picker{"Choose File  No file chosen", 18.975, 0, 6 * Pixel}, true
	}
	return picker{}, false
}

// editorStyle is the style of the box that holds a control's text.
func editorStyle(control *Box, role Role) *style.Style {
	base := control.Style
	if pseudo := pseudoStyle(control.Node, Placeholder); pseudo != nil && role == Placeholder {
		base = pseudo
	}
	s := *style.Anonymous(base, style.DisplayBlock)
	if role == Placeholder {
		s.Effects = base.Effects
	}
	if control.control == textArea {
		return &s
	}
	s.Box, s.Text = new(*s.Box), new(*s.Text)
	s.OverflowX, s.OverflowY = style.OverflowHidden, style.OverflowHidden
	s.WhiteSpace, s.TextWrap = style.WhiteSpacePreserve, style.TextNoWrap
	if h := s.LineHeight; !h.Normal && h.Resolve(s.Font.Size) < float64(FaceOf(s.Font).Metrics().LineSpacing()) {
		s.LineHeight = style.LineHeight{Normal: true}
	}
	if control.control == dropdown && control.Style.Appearance != style.AppearanceNone {
		s.Spacing = &style.Spacing{Margin: [4]style.Length{style.Px(1), style.Px(1 + scrollbarWidth.Px()), style.Px(1), style.Px(4)}}
		s.LineHeight = style.LineHeight{Normal: true}
	}
	return &s
}

func positiveAttr(n *dom.Node, name string, fallback int) float64 {
	if v, ok := n.IntAttr(name); ok && v > 0 {
		return float64(v)
	}
	return float64(fallback)
}

// controlWidth is the width of a field's content box, unless its content decides.
func (t *Tree) controlWidth(b *Box) (Unit, bool) {
	if b.control <= buttonControl || b.control == listBox || b.Style.FieldSizing == style.FieldSizingContent {
		return 0, false
	}
	n, font := b.Node, t.fontOf(b.Style)
	m := font.Metrics()
	average := float64(m.AvgCharWidth + font.LetterSpacing)
	switch b.control {
	case textArea:
		return Px(math.Ceil(average*positiveAttr(n, "cols", 20))) + scrollbarWidth, true
	case dropdown:
		var widest float32
		for _, option := range n.Options() {
			label := transformText(option.OptionLabel(), b.Style.TextTransform, ' ')
			if option.Parent.Is(atom.Optgroup) {
				label = "    " + label
			}
			widest = max(widest, font.Width(label))
		}
		return Px(math.Ceil(float64(widest))) + resolveSides(&b.Children[0].Style.Margin, 0).Horizontal(), true
	}
	if picker, ok := pickerOf(n.InputType()); ok {
		return Px(picker.ems*b.Style.Font.Size + picker.extra), true
	}
	size, extra := positiveAttr(n, "size", 20), Unit(0)
	if digits := numberWidth(n); digits > 0 {
		size, extra = float64(digits), scrollbarWidth
	}
	return Px(math.Ceil(average*size+float64(m.MaxCharWidth-m.AvgCharWidth))) + extra, true
}

// numberWidth is how many characters a number input's range needs, or 0 if it has none.
func numberWidth(n *dom.Node) int {
	if n.InputType() != "number" || n.Attr("min") == "" || n.Attr("max") == "" || n.Attr("step") == "any" {
		return 0
	}
	whole, fraction := 0, 0
	for _, name := range [...]string{"min", "max", "step"} {
		before, after, _ := strings.Cut(n.Attr(name), ".")
		whole, fraction = max(whole, len(before)), max(fraction, len(after))
	}
	if fraction > 0 {
		fraction++
	}
	return whole + fraction
}

// controlHeight is the height of a control's content box, given that of its content.
func (t *Tree) controlHeight(b *Box, height Unit) Unit {
	if b.Style.FieldSizing == style.FieldSizingContent {
		return height
	}
	switch b.control {
	case textArea:
		return t.fontOf(b.Style).lineHeight * Unit(positiveAttr(b.Node, "rows", 2))
	case listBox:
		row := t.fontOf(b.Style).lineHeight + Pixel
		if options := b.Node.Options(); len(options) > 0 && BoxOf(options[0]) != nil {
			row = BoxOf(options[0]).Size.H
		}
		return row * Unit(positiveAttr(b.Node, "size", 4))
	case lineField:
		picker, _ := pickerOf(b.Node.InputType())
		if b.Node.InputType() == "file" {
			return max(height, Px(t.fontOf(b.Style).Metrics().LineSpacing())+picker.height)
		}
		return height + picker.height
	}
	return height
}
