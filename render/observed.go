package render

import (
	"miniagent/dom"
	"miniagent/render/layout"
	"miniagent/render/style"
)

// ObservedSizes gives an element's content rectangle and border box, as a
// resize observer sees them: without transforms, and empty for an inline box.
// https://drafts.csswg.org/resize-observer/#calculate-box-size
func ObservedSizes(n *dom.Node) (content, border Rect) {
	b := layout.BoxOf(n)
	if b == nil {
		shape := BBox(n)
		shape.X, shape.Y = 0, 0
		return shape, shape
	}
	if b.IsFragmented() {
		return Rect{}, Rect{}
	}
	content = b.ContentBox().Px()
	content.X, content.Y = b.Padding.Left.Px(), b.Padding.Top.Px()
	return content, b.BorderBox().Px()
}

// IsSkipped reports whether content-visibility on an ancestor leaves an element out.
func IsSkipped(n *dom.Node) bool {
	b := boxAround(n)
	return b != nil && b.InSkippedContent()
}

// A View is what an intersection observer looks through.
type View struct {
	// Root is an element or a document, or nil for the viewport.
	Root                     *dom.Node
	RootMargin, ScrollMargin [4]style.Length
}

// An Intersection is how much of an element shows in a View.
type Intersection struct {
	Root, Target, Shown Rect
	// Touches is true even if Shown has no area.
	Touches bool
}

// Intersect finds what shows of an element. It is all empty unless the element
// is rendered inside the view's root.
// https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo
func (r *Renderer) Intersect(n *dom.Node, view *View) Intersection {
	b, root := boxAround(n), r.Tree.Root
	if view.Root != nil && view.Root != &r.doc.Node {
		root = layout.BoxOf(view.Root)
	}
	if b == nil || root == nil || b.InSkippedContent() || !b.IsAnchoredIn(root) && (b != root || b.Node == n) {
		return Intersection{}
	}
	port := root.BorderBox()
	if root.ClipsX() && root.ClipsY() {
		port = root.PaddingBox()
	}
	port = port.WithMargin(&view.RootMargin)
	if root.IsScrollContainer() {
		port = port.WithMargin(&view.ScrollMargin)
	}
	got := Intersection{Root: port.Px().Transformed(root.ToViewport()), Target: r.BoundingRect(n)}
	got.Shown, got.Touches = got.Target, true
	if b.Node != n && b.Style.OverflowX != style.OverflowVisible {
		got.Shown, got.Touches = got.Shown.Intersect(r.Tree.BoundingRect(b))
	}
	if got.Touches && b != root {
		got.Shown, got.Touches = b.Unclipped(got.Shown, root, &view.ScrollMargin)
	}
	if got.Touches {
		got.Shown, got.Touches = got.Shown.Intersect(got.Root)
	}
	return got
}

// VisibleRect is the part of an element's bounding rectangle that the boxes around it leave unclipped.
func (r *Renderer) VisibleRect(n *dom.Node) (Rect, bool) {
	b := boxAround(n)
	if b == nil || b.InSkippedContent() {
		return Rect{}, false
	}
	return b.Unclipped(r.BoundingRect(n), r.Tree.Root, new([4]style.Length))
}
