package render

import (
	"miniagent/dom"
	"miniagent/render/layout"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// The queries in this file read the last layout. The caller brings it up to
// date first, and so knows when it was forced.

// A Rect is a rectangle in CSS pixels of the viewport.
type Rect = layout.PxRect

// Align says where in a scrollport something should come to lie.
type Align = layout.Align

// The alignments of scrollIntoView.
const (
	AlignStart   = layout.AlignStart
	AlignCenter  = layout.AlignCenter
	AlignEnd     = layout.AlignEnd
	AlignNearest = layout.AlignNearest
)

// SVGRoot is the box of the outermost svg element around n, if n is drawn as part of one.
func SVGRoot(n *dom.Node) *layout.Box {
	if s := style.Of(n); !n.IsSVG() || s == nil || s.Display == style.DisplayNone {
		return nil
	}
	for ; n.IsSVG(); n = n.Parent {
		if b := layout.BoxOf(n); b != nil {
			return b
		}
	}
	return nil
}

// boxAround is the box of n, or of the svg element that draws it, or nil.
func boxAround(n *dom.Node) *layout.Box {
	if b := layout.BoxOf(n); b != nil {
		return b
	}
	return SVGRoot(n)
}

// IsRendered reports whether an element has a box that is visible and not
// inside content-visibility: hidden.
func (r *Renderer) IsRendered(n *dom.Node) bool {
	b := boxAround(n)
	return b != nil && style.Of(n).Visibility == style.VisibilityVisible && !b.Parent.IsLocked()
}

// ClientRects gives the border boxes of an element's fragments.
func (r *Renderer) ClientRects(n *dom.Node) []Rect {
	if b := layout.BoxOf(n); b != nil {
		return b.ClientRects()
	}
	root := SVGRoot(n)
	if root == nil {
		return nil
	}
	content := root.ContentBox().Px()
	shape, ok := svg.ClientBox(root.Node, n, float32(content.W), float32(content.H))
	if !ok {
		return nil
	}
	local := Rect{X: content.X + float64(shape.X), Y: content.Y + float64(shape.Y), W: float64(shape.W), H: float64(shape.H)}
	return []Rect{local.Transformed(root.ToViewport())}
}

// BoundingRect is the rectangle around an element's fragments.
func (r *Renderer) BoundingRect(n *dom.Node) Rect {
	if b := layout.BoxOf(n); b != nil {
		return b.BoundingRect()
	}
	return layout.Bounding(r.ClientRects(n))
}

// VisibleRect is the part of an element's bounding rectangle that the boxes
// inside root, or the viewport if that is nil, leave unclipped.
func (r *Renderer) VisibleRect(n *dom.Node, root *layout.Box) (Rect, bool) {
	b := boxAround(n)
	if b == nil || b.InSkippedContent() {
		return Rect{}, false
	}
	shown, ok := r.Tree.VisibleRect(b, root)
	if ok && b.Node != n {
		return shown.Intersect(r.BoundingRect(n))
	}
	return shown, ok
}

// Relaid gives where the boxes of the last layout are.
func (r *Renderer) Relaid() []Rect { return r.Tree.Relaid() }

// ScrollPosition is how far an element, or the document's node, is scrolled.
func (r *Renderer) ScrollPosition(n *dom.Node) (x, y float64) {
	if b := r.Tree.Scroller(n); b != nil {
		return b.Scroll().X.Px(), b.Scroll().Y.Px()
	}
	return 0, 0
}

func pointOf(x, y float64) layout.Point { return layout.Point{X: layout.Px(x), Y: layout.Px(y)} }

// ScrollTo scrolls an element, or the document's node, and reports whether it moved.
func (r *Renderer) ScrollTo(n *dom.Node, x, y float64) bool {
	b := r.Tree.Scroller(n)
	return b != nil && r.Tree.ScrollTo(b, pointOf(x, y))
}

// ScrollBy scrolls the nearest box around target that a person could move that way.
func (r *Renderer) ScrollBy(target *dom.Node, dx, dy float64) bool {
	return r.Tree.ScrollBy(target, pointOf(dx, dy))
}

// ScrollIntoView scrolls all that is around an element to show it.
func (r *Renderer) ScrollIntoView(n *dom.Node, block, inline Align) {
	if b := boxAround(n); b != nil {
		r.Tree.ScrollIntoView(b, r.BoundingRect(n), block, inline)
	}
}

// RevealFocused scrolls as focusing an element does: only if it is out of view.
func (r *Renderer) RevealFocused(n *dom.Node) {
	r.ScrollIntoView(n, layout.AlignIfNeeded, layout.AlignIfNeeded)
}

// CaretOffsetAt is the byte offset of a text field's value that is nearest to a point.
func (r *Renderer) CaretOffsetAt(control *dom.Node, x, y float64) int {
	return r.Tree.CaretOffsetAt(control, x, y)
}

// RevealCaret scrolls the text of a focused field to where its selection ends.
func (r *Renderer) RevealCaret(control *dom.Node) {
	_, end := control.SelectionBytes()
	r.Tree.RevealCaret(control, end)
}
