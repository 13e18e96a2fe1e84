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
	return IsVisible(n, VisibilityChecks{Visibility: true})
}

// VisibilityChecks say what counts as hidden besides having no box.
type VisibilityChecks struct {
	Opacity    bool // an opacity of 0 on the element or an ancestor
	Visibility bool // the visibility property
	Skipping   bool // being skipped by content-visibility: auto
}

// IsVisible is checkVisibility. It needs styles, but no layout.
// https://drafts.csswg.org/cssom-view/#dom-element-checkvisibility
func IsVisible(n *dom.Node, checks VisibilityChecks) bool {
	b := boxAround(n)
	if b == nil || b.Parent.IsLocked() || checks.Skipping && b.InSkippedContent() ||
		checks.Visibility && style.Of(n).Visibility != style.VisibilityVisible {
		return false
	}
	for ; checks.Opacity && n.IsElement(); n = n.FlatParent() {
		if s := style.Of(n); s != nil && s.Opacity == 0 {
			return false
		}
	}
	return true
}

// ClientRects gives the border boxes of an element's fragments.
func (r *Renderer) ClientRects(n *dom.Node) []Rect {
	if b := layout.BoxOf(n); b != nil {
		return r.Tree.ClientRects(b)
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
		return r.Tree.BoundingRect(b)
	}
	return layout.Bounding(r.ClientRects(n))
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

// RangeRects gives the rectangles of the elements that a range holds whole, and of its text.
// https://drafts.csswg.org/cssom-view/#dom-range-getclientrects
func (r *Renderer) RangeRects(within *dom.Range) []Rect {
	var rects []Rect
	whole := func(n *dom.Node) bool { return !n.Contains(within.Start.Node) && !n.Contains(within.End.Node) }
	within.EachNode(func(n *dom.Node, from, to int) {
		if b := layout.BoxOf(n); b != nil && n.IsText() {
			rects = append(rects, r.Tree.TextRects(b, dom.ByteOffset(n.Data, from), dom.ByteOffset(n.Data, to))...)
		} else if n.IsElement() && whole(n) && !whole(n.Parent) {
			rects = append(rects, r.ClientRects(n)...)
		}
	})
	return rects
}
