package paint

import (
	"miniagent/render/layout"
	"miniagent/render/paint/display"
	"miniagent/render/paint/svg"
)

// editing is the caret or the selection of the focused text control.
type editing struct {
	box      *layout.Box // that the rectangles are relative to, or nil
	caret    layout.Rect
	selected []layout.Rect
}

func editingIn(tree *layout.Tree) editing {
	var e editing
	control := tree.Root.Node.Doc.Focused()
	if control == nil {
		return e
	}
	start, end := control.SelectionBytes()
	if e.box, e.caret = tree.Caret(control, start); e.box != nil && start != end {
		e.selected = tree.SelectionRects(control, start, end)
	}
	if start != end || !control.IsReadWrite() {
		e.caret = layout.Rect{}
	}
	return e
}

func (r *recorder) selection(origin layout.Point) {
	for _, selected := range r.editing.selected {
		r.Rect(rectOf(selected.Moved(origin)), withAlpha(rgb(0x3390ff), 0x66))
	}
}

// caret does not blink, so that a page at rest needs no frames.
func (r *recorder) caret(origin layout.Point) {
	s, at := r.editing.box.Style, rectOf(r.editing.caret.Moved(origin))
	r.Rect(display.Rect{X: at.X, Y: at.Y, W: 1, H: at.H}, svg.ColorOf(s, s.CaretColor))
}
