// Package svg measures, draws and hit-tests the content of svg elements, which
// has no CSS boxes.
package svg

import (
	"math"
	"strings"

	"miniagent/dom"
	"miniagent/render/paint/display"
	"miniagent/render/style"
)

// A Scene is the content of an svg element at one size and moment.
type Scene struct {
	root *node
	// Unsupported names the elements and attributes that are not drawn.
	Unsupported []string
	// HasImages says that Draw needs an ImageSource to show everything.
	HasImages bool
}

// A node is an element with its geometry resolved.
type node struct {
	el        *dom.Node
	style     *style.Style
	viewport  display.Point  // what its percentages refer to
	transform display.Matrix // from its user space to its parent's
	window    *display.Rect  // the clip of a nested viewport, in its parent's space
	box       display.Rect   // the object bounding box, valid if measured
	measured  bool

	path     display.Path
	text     []span
	image    string // a URL
	children []*node
	clip     *node // shows it only where this is drawn
}

// The limits on what references can expand to.
const (
	maxNodes = 1 << 20
	maxDepth = 128
)

// A resolver turns elements into nodes.
type resolver struct {
	scene *Scene
	nodes int
	open  []*dom.Node // the elements being resolved
	// borrowed counts the references being followed. Their targets inherit
	// from where they are used, not from where they stand.
	borrowed int
}

// NewScene reads the content of root, whose content box is width by height.
func NewScene(root *dom.Node, width, height float32) *Scene {
	r := resolver{scene: new(Scene)}
	n := &node{el: root, style: r.styleOf(root, style.Initial())}
	n.transform, n.viewport = enter(root, display.Rect{W: width, H: height})
	r.children(n)
	r.scene.root = n
	return r.scene
}

func (r *resolver) styleOf(el *dom.Node, parent *style.Style) *style.Style {
	if s := style.Of(el); s != nil && r.borrowed == 0 {
		return s
	}
	return style.Under(el, parent)
}

// enter returns the user space that an svg or symbol sets up in area.
func enter(el *dom.Node, area display.Rect) (display.Matrix, display.Point) {
	if box, ok := ViewBox(el); ok {
		return fit(box, area, el.Attr("preserveAspectRatio")), display.Point{X: box.W, Y: box.H}
	}
	return display.Translate(area.X, area.Y), display.Point{X: area.W, Y: area.H}
}

func (r *resolver) children(n *node) {
	for el := n.el.FirstElementChild(); el != nil; el = el.NextElementSibling() {
		if n.el.Local == "switch" && (el.HasAttr("requiredExtensions") || len(n.children) > 0) {
			continue
		}
		n.adopt(r.element(el, n))
	}
}

func (n *node) adopt(child *node) {
	if child == nil {
		return
	}
	if n.children = append(n.children, child); child.measured {
		n.include(child.transform.Bounds(child.box))
	}
}

// include grows the bounding box around r, which may have no width or height.
func (n *node) include(r display.Rect) {
	if b := n.box; n.measured {
		x, y := min(b.X, r.X), min(b.Y, r.Y)
		r = display.Rect{X: x, Y: y, W: max(b.Right(), r.Right()) - x, H: max(b.Bottom(), r.Bottom()) - y}
	}
	n.box, n.measured = r, true
}

// begin returns the node for el if it may be resolved now. The caller ends it.
func (r *resolver) begin(el *dom.Node, parent *node) *node {
	if r.nodes++; !el.IsSVG() || r.nodes > maxNodes || len(r.open) == maxDepth {
		return nil
	}
	for _, outer := range r.open {
		if outer == el {
			return nil
		}
	}
	r.open = append(r.open, el)
	return &node{el: el, style: r.styleOf(el, parent.style), viewport: parent.viewport, transform: display.Identity()}
}

func (r *resolver) end() { r.open = r.open[:len(r.open)-1] }

// element returns nil for an element that is not rendered.
func (r *resolver) element(el *dom.Node, parent *node) *node {
	n := r.begin(el, parent)
	if n == nil {
		return nil
	}
	defer r.end()
	used := parent.el.Local == "use"
	if n.style.Display == style.DisplayNone && el.Local != "symbol" || el.Local == "symbol" && !used {
		return nil
	}
	switch el.Local {
	case "g", "a", "switch":
		r.children(n)
	case "svg", "symbol":
		n.nest(parent)
		r.children(n)
	case "use":
		r.use(n)
	case "text":
		r.text(n)
	case "image":
		n.image, r.scene.HasImages = el.Doc.ResolveURL(href(el)), true
		n.include(n.rect())
	case "foreignObject", "animate", "animateTransform", "animateMotion":
		r.lack("SVG <" + el.Local + ">")
		return nil
	default:
		if !n.shape() {
			return nil
		}
	}
	for _, name := range [...]string{"filter", "mask", "marker-start", "marker-mid", "marker-end"} {
		if el.HasAttr(name) {
			r.lack("SVG " + name + " attribute")
		}
	}
	n.transform = n.ownTransform().Mul(n.transform)
	r.clipPath(n)
	return n
}

func (r *resolver) lack(feature string) {
	if list := r.scene.Unsupported; len(list) == 0 || list[len(list)-1] != feature {
		r.scene.Unsupported = append(list, feature)
	}
}

// nest makes n a viewport inside its parent's. A use can give it a size.
func (n *node) nest(parent *node) {
	size := func(name string, whole float32) float32 {
		v := n.lengthOr(name, whole, whole)
		if parent.el.Local == "use" {
			return parent.lengthOr(name, whole, v)
		}
		return v
	}
	area := display.Rect{X: n.x("x"), Y: n.y("y"), W: size("width", n.viewport.X), H: size("height", n.viewport.Y)}
	if n.el.Attr("overflow") != "visible" {
		n.window = &area
	}
	n.transform, n.viewport = enter(n.el, area)
}

func (r *resolver) use(n *node) {
	url := href(n.el)
	if url != "" && url[0] != '#' {
		r.lack("SVG <use> of another file")
	}
	r.borrowed++
	child := r.element(target(n.el, url), n)
	r.borrowed--
	if child != nil {
		x, y := n.x("x"), n.y("y")
		if child.transform = display.Translate(x, y).Mul(child.transform); child.window != nil {
			*child.window = child.window.Moved(x, y)
		}
		n.adopt(child)
	}
}

func (r *resolver) clipPath(n *node) {
	shape := n.style.ClipPath
	if shape == nil || shape.Kind != style.ShapeURL {
		return
	}
	el := target(n.el, shape.URL)
	if el == nil || el.Local != "clipPath" {
		return
	}
	if n.clip = r.begin(el, n); n.clip == nil {
		return
	}
	defer r.end()
	n.clip.transform = ParseTransform(el.Attr("transform"))
	if el.Attr("clipPathUnits") == "objectBoundingBox" {
		n.clip.transform = n.clip.transform.Mul(unitSquare(n.box))
	}
	r.children(n.clip)
}

// unitSquare maps the square from 0 to 1 onto r.
func unitSquare(r display.Rect) display.Matrix { return display.Matrix{A: r.W, D: r.H, E: r.X, F: r.Y} }

func href(el *dom.Node) string {
	url, ok := el.LookupAttr("href")
	if !ok {
		url, _ = el.LookupAttrNS(dom.XLinkNamespace, "href")
	}
	return strings.TrimSpace(url)
}

// target finds the element in from's tree that a URL's fragment names.
func target(from *dom.Node, url string) *dom.Node {
	if _, id, ok := strings.Cut(url, "#"); ok {
		return from.Root().ElementByID(id)
	}
	return nil
}

// ownTransform is the transform property or, failing that, the attribute.
func (n *node) ownTransform() display.Matrix {
	s := n.style
	if !s.HasTransform() {
		return ParseTransform(n.el.Attr("transform"))
	}
	box := display.Rect{W: n.viewport.X, H: n.viewport.Y}
	if s.TransformBox != style.ViewBox {
		box = n.box
	}
	return about(display.Point{X: box.X, Y: box.Y}, MatrixOf(s.TransformMatrix(float64(box.W), float64(box.H))))
}

// MatrixOf narrows a style's matrix to a display list's.
func MatrixOf(m style.Matrix) display.Matrix {
	return display.Matrix{A: float32(m.A), B: float32(m.B), C: float32(m.C), D: float32(m.D), E: float32(m.E), F: float32(m.F)}
}

// ColorOf resolves a style's colour to a display list's.
func ColorOf(s *style.Style, c style.Color) display.Color {
	c = s.Resolve(c)
	return display.Color{R: c.R, G: c.G, B: c.B, A: c.A}
}

func (n *node) lengthOr(name string, percentBase, fallback float32) float32 {
	if text := n.el.Attr(name); text != "" {
		if v, ok := parseLength(text, percentBase, float32(n.style.Font.Size)); ok {
			return v
		}
	}
	return fallback
}

func (n *node) x(name string) float32 { return n.lengthOr(name, n.viewport.X, 0) }
func (n *node) y(name string) float32 { return n.lengthOr(name, n.viewport.Y, 0) }

// diagonal is what a percentage refers to when it is neither horizontal nor vertical.
func (n *node) diagonal() float32 { return n.viewport.Distance(display.Point{}) / math.Sqrt2 }

func (n *node) rect() display.Rect {
	return display.Rect{X: n.x("x"), Y: n.y("y"), W: max(0, n.x("width")), H: max(0, n.y("height"))}
}
