package layout

import (
	"unicode/utf8"

	"miniagent/dom"
)

// editorOf is the laid-out box that holds the text of a text field, or nil.
func editorOf(n *dom.Node) *Box {
	b := BoxOf(n)
	if b == nil || b.frame == nil || b.control != lineField && b.control != textArea || len(b.Children) == 0 || len(b.Children[0].Lines) == 0 {
		return nil
	}
	return b.Children[0]
}

// shownOffset turns a byte offset in a control's value into one in the text that it shows.
func shownOffset(editor *Box, offset int) int {
	value := editor.Node.Value()
	offset = min(offset, len(value))
	if editor.Node.InputType() == "password" {
		return utf8.RuneCountInString(value[:offset]) * len(passwordBullet)
	}
	return offset
}

// xIn is where the character at an offset of the box's text starts in f.
func (t *Tree) xIn(f *Fragment, offset int) Unit {
	w := f.Rect.W
	if n := offset - f.Offset; n < len(f.Text) {
		w = Px(t.Font(f.Box.Style).Width(f.Text[:max(0, n)]))
	}
	if f.RTL {
		return f.Rect.Right() - w
	}
	return f.Rect.X + w
}

// Caret gives the place of the caret at a byte offset of a text field's value,
// in the coordinates of a box before its scrolling. The box is nil if n is no such field.
func (t *Tree) Caret(n *dom.Node, offset int) (*Box, Rect) {
	editor := editorOf(n)
	if editor == nil {
		return nil, Rect{}
	}
	offset = shownOffset(editor, offset)
	glyphs := t.fontOf(editor.Style).glyphs
	var at Point
	for i, line := range editor.Lines {
		fragments := editor.Fragments[line.Start:line.End]
		if i > 0 && (len(fragments) > 0 && fragments[0].Offset > offset || len(fragments) == 0 && offset < len(editorText(editor))) {
			break
		}
		at = Point{line.Rect.X, line.Baseline}
		for k := range fragments {
			if f := &fragments[k]; f.Offset <= offset && !f.Elided {
				at.X = t.xIn(f, offset)
			}
		}
	}
	return editor, Rect{at.X, at.Y - glyphs.ascent, Pixel, glyphs.height()}
}

// SelectionRects covers a range of a text field's value, in the coordinates that Caret uses.
func (t *Tree) SelectionRects(n *dom.Node, from, to int) []Rect {
	editor := editorOf(n)
	if editor == nil || len(editor.Children) == 0 {
		return nil
	}
	return t.textRects(editor.Children[0], shownOffset(editor, from), shownOffset(editor, to))
}

// textRects covers a range of the text that a Text box draws, relative to its container.
func (t *Tree) textRects(b *Box, from, to int) []Rect {
	var rects []Rect
	for f := range b.OwnFragments() {
		start, end := max(from, f.Offset), min(to, f.Offset+len(f.Text))
		if start < end || from == to && start == end && len(rects) == 0 {
			x1, x2 := t.xIn(f, start), t.xIn(f, end)
			rects = append(rects, Rect{min(x1, x2), f.Rect.Y, max(x1, x2) - min(x1, x2), f.Rect.H})
		}
	}
	return rects
}

// CaretOffsetAt is the byte offset of a text field's value that is nearest to a point of the viewport.
func (t *Tree) CaretOffsetAt(n *dom.Node, x, y float64) int {
	editor := editorOf(n)
	if editor == nil || editor.Role == Placeholder {
		return 0
	}
	at := editor.fromViewport(x, y).Add(editor.Scroll())
	line := editor.Lines[0]
	for _, next := range editor.Lines {
		if next.Rect.Y <= at.Y {
			line = next
		}
	}
	best, distance := len(editorText(editor)), Unbounded
	for i := line.Start; i < line.End; i++ {
		f := &editor.Fragments[i]
		for k := 0; k <= len(f.Text) && !f.Elided; k++ {
			if k < len(f.Text) && !utf8.RuneStart(f.Text[k]) {
				continue
			}
			d := t.xIn(f, f.Offset+k) - at.X
			if d = max(d, -d); d < distance {
				best, distance = f.Offset+k, d
			}
		}
	}
	value := n.Value()
	if n.InputType() == "password" {
		return len(string([]rune(value)[:best/len(passwordBullet)]))
	}
	return min(best, len(value))
}

// RevealCaret scrolls a text field so that the caret at a byte offset shows.
func (t *Tree) RevealCaret(n *dom.Node, offset int) {
	editor, caret := t.Caret(n, offset)
	if editor == nil {
		return
	}
	scroller := editor
	if !editor.scrolls {
		scroller, caret = editor.Parent, caret.Moved(editor.Pos)
	}
	if scroller.scrolls {
		t.reveal(scroller, caret.Moved(Point{}.Sub(scroller.Scroll())), AlignNearest, AlignNearest)
	}
}
