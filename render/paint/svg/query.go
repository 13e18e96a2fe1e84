package svg

import (
	"cmp"
	"slices"

	"miniagent/dom"
	"miniagent/render/paint/display"
	"miniagent/render/style"
)

// NaturalSize is what the attributes of an svg element say about its size.
// Whatever they leave open is 0.
func NaturalSize(el *dom.Node) (width, height, ratio float64) {
	w, h := Length(el, "width", 0), Length(el, "height", 0)
	width, height = float64(max(0, w)), float64(max(0, h))
	if width > 0 && height > 0 {
		return width, height, width / height
	}
	if box, ok := ViewBox(el); ok {
		ratio = float64(box.W) / float64(box.H)
	}
	return width, height, ratio
}

// Length is an attribute in user units, where 100% is base. An svg element's size is 100% unless it is given.
func Length(el *dom.Node, name string, base float32) float32 {
	length, ok := parseLength(el.Attr(name), base, fontSize(el))
	if !ok && el.Local == "svg" && (name == "width" || name == "height") {
		return base
	}
	return length
}

func fontSize(el *dom.Node) float32 {
	if s := style.Of(el); s != nil {
		return float32(s.Font.Size)
	}
	return 16
}

// Outline is the path of a shape in its own user space, whether or not it is shown.
func Outline(el *dom.Node) display.Path {
	n := &node{el: el, style: cmp.Or(style.Of(el), style.Initial())}
	n.shape()
	return n.path
}

// BBox is getBBox: the rectangle around el's geometry, in its own user space.
// Root is the outermost svg element, and its content box is width by height.
func BBox(root, el *dom.Node, width, height float32) display.Rect {
	if n, _ := locate(root, el, width, height); n != nil {
		return n.box
	}
	return display.Rect{}
}

// ClientBox is the rectangle around BBox in root's content box. It reports
// false if el is not rendered.
func ClientBox(root, el *dom.Node, width, height float32) (display.Rect, bool) {
	n, toRoot := locate(root, el, width, height)
	if n == nil {
		return display.Rect{}, false
	}
	return toRoot.Bounds(n.box), true
}

// UserSpace maps el's user space to root's content box, as getCTM does.
func UserSpace(root, el *dom.Node, width, height float32) (display.Matrix, bool) {
	n, toRoot := locate(root, el, width, height)
	return toRoot, n != nil
}

// locate resolves el alone, and of its ancestors only their transforms.
func locate(root, el *dom.Node, width, height float32) (*node, display.Matrix) {
	if el == root {
		n := NewScene(root, width, height).root
		return n, n.transform
	}
	var ancestors []*dom.Node
	subject := el
	for a := el.Parent; a != root; a = a.Parent {
		switch {
		case !a.IsSVG():
			return nil, display.Matrix{}
		case a.Local == "text":
			subject, ancestors = a, nil
		default:
			ancestors = append(ancestors, a)
		}
	}
	r := resolver{scene: new(Scene)}
	parent := &node{el: root, style: r.styleOf(root, style.Initial())}
	parent.transform, parent.viewport = enter(root, display.Rect{W: width, H: height})
	toRoot := parent.transform
	for _, a := range slices.Backward(ancestors) {
		n := r.begin(a, parent)
		if n == nil || n.style.Display == style.DisplayNone || !slices.Contains([]string{"g", "a", "switch", "svg"}, a.Local) {
			return nil, display.Matrix{}
		}
		if a.Local == "svg" {
			n.nest(parent)
		}
		parent, toRoot = n, toRoot.Mul(n.ownTransform()).Mul(n.transform)
	}
	n := r.element(subject, parent)
	if n == nil {
		return nil, display.Matrix{}
	}
	if subject != el {
		n.box, n.measured = display.Rect{}, false
		for i := range n.text {
			if el.Contains(n.text[i].owner.el) {
				n.include(n.text[i].box())
			}
		}
	}
	return n, toRoot.Mul(n.transform)
}

// Hit appends the elements under a point of the content box, lowest first.
func (s *Scene) Hit(hits []*dom.Node, p display.Point) []*dom.Node { return s.root.hit(hits, p, false) }

// hit tests a point in the space of n's parent. In a clip path any shape counts.
func (n *node) hit(hits []*dom.Node, p display.Point, clipping bool) []*dom.Node {
	toLocal, ok := n.transform.Invert()
	if !ok || n.window != nil && !n.window.Contains(p) {
		return hits
	}
	if p = toLocal.Apply(p); n.clip != nil && n.clip.hit(nil, p, true) == nil {
		return hits
	}
	before := len(hits)
	for _, child := range n.children {
		hits = child.hit(hits, p, clipping)
	}
	if n.el.Local == "use" && len(hits) > before {
		return append(hits[:before], n.el)
	}
	for i := range n.text {
		s := &n.text[i]
		if fill, stroke := s.owner.sensitive(); (fill || stroke || clipping) && s.box().Contains(p) {
			hits = append(hits, s.owner.el)
		}
	}
	if n.covers(p, clipping) {
		hits = append(hits, n.el)
	}
	return hits
}

func (n *node) covers(p display.Point, clipping bool) bool {
	fill, stroke := n.sensitive()
	switch {
	case n.image != "" || n.style.PointerEvents == style.PointerEventsBoundingBox:
		return (fill || stroke) && n.box.Contains(p)
	case len(n.path) == 0:
		return false
	case (fill || clipping) && n.box.Contains(p) && n.path.Contains(p, display.FillRule(n.style.FillRule), n.tolerance()):
		return true
	case !stroke || clipping:
		return false
	}
	pen := n.stroke()
	return pen.Width > 0 && n.box.Grown(pen.Reach()).Contains(p) &&
		n.path.Stroked(&pen, n.tolerance()).Contains(p, display.NonZero, n.tolerance())
}

// sensitive says which parts of n take pointer events.
// https://svgwg.org/svg2-draft/interact.html#PointerEventsProp
func (n *node) sensitive() (fill, stroke bool) {
	s := n.style
	visible := s.Visibility == style.VisibilityVisible
	filled, stroked := !s.Fill.None || s.Fill.URL != "", !s.Stroke.None || s.Stroke.URL != ""
	switch s.PointerEvents {
	case style.PointerEventsNone:
		return false, false
	case style.PointerEventsAll, style.PointerEventsBoundingBox:
		return true, true
	case style.PointerEventsPainted:
		return filled, stroked
	case style.PointerEventsFill:
		return true, false
	case style.PointerEventsStroke:
		return false, true
	case style.PointerEventsVisible:
		return visible, visible
	case style.PointerEventsVisibleFill:
		return visible, false
	case style.PointerEventsVisibleStroke:
		return false, visible
	}
	return visible && filled, visible && stroked
}
