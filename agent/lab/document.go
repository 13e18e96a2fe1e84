package lab

import (
	_ "embed"
	"strings"

	"miniagent/dom"
	"miniagent/render"
	"miniagent/render/paint/display"
)

//go:embed lab.css
var styleSheet string

// A document shows elements, by keeping a DOM tree in step with them.
type document struct {
	tree     *dom.Document
	renderer *render.Renderer
	theme    *theme
	bounds   display.Rect
	picture  *display.List

	shown   map[*dom.Node]*element
	hovered *dom.Node
}

func newDocument() *document {
	d := &document{tree: dom.NewDocument("about:lab"), shown: map[*dom.Node]*element{}}
	d.renderer = render.New(d.tree, Width, Height)
	d.renderer.SetTransparent()
	if err := d.tree.Load("<!doctype html><style>" + styleSheet + "</style><body>"); err != nil {
		panic(err) // the text is our own
	}
	return d
}

// show lays an element out in bounds, and paints it.
func (d *document) show(root *element, bounds display.Rect, theme *theme) {
	if bounds != d.bounds {
		d.bounds = bounds
		d.renderer.Resize(int(bounds.W), int(bounds.H))
	}
	if theme != d.theme {
		d.theme = theme
		d.tree.DocumentElement().SetAttr("style", theme.variables())
	}
	d.patchChildren(d.tree.Body(), []*element{root})
	if d.picture == nil || d.renderer.NeedsPaint() {
		d.picture, _ = d.renderer.Paint()
	}
}

func (d *document) patchChildren(parent *dom.Node, children []*element) {
	node := parent.FirstChild
	for _, e := range children {
		if node != nil && (d.shown[node].tag != e.tag || e.tag == "svg" && d.shown[node].content != e.content) {
			node = d.replace(node, d.create(e))
		} else if node == nil {
			node = d.create(e)
			parent.Append(node)
		}
		d.patch(node, e)
		node = node.NextSibling
	}
	for node != nil {
		next := node.NextSibling
		d.forget(node)
		node.Remove()
		node = next
	}
}

func (d *document) create(e *element) *dom.Node {
	var node *dom.Node
	if e.tag == "svg" {
		node = d.tree.CreateElementNS(dom.SVGNamespace, "", "svg")
		path := d.tree.CreateElementNS(dom.SVGNamespace, "", "path")
		path.SetAttr("d", e.content)
		node.Append(path)
	} else if node = d.tree.CreateElement(e.tag); e.tag == "span" {
		node.Append(d.tree.CreateText(e.content))
	}
	d.shown[node] = &element{tag: e.tag, content: e.content}
	return node
}

func (d *document) replace(old, node *dom.Node) *dom.Node {
	d.forget(old)
	_ = old.Parent.ReplaceChild(node, old) // an element may always replace one
	return node
}

func (d *document) patch(node *dom.Node, e *element) {
	old := d.shown[node]
	d.shown[node] = e
	for _, a := range [...][3]string{{"id", old.id, e.id}, {"class", old.class, e.class}, {"style", old.style, e.style}} {
		if name, was, is := a[0], a[1], a[2]; was != is {
			node.SetAttr(name, is)
		}
	}
	switch {
	case e.tag == "div":
		d.patchChildren(node, e.children)
	case e.content != old.content:
		node.FirstChild.SetTextContent(e.content)
	}
}

func (d *document) forget(node *dom.Node) {
	if node == d.hovered {
		d.hover(nil)
	}
	delete(d.shown, node)
	for child := range node.Children() {
		d.forget(child)
	}
}

// rect is where the element with an id is, or empty.
func (d *document) rect(id string) display.Rect { return d.rectOf(d.tree.ElementByID(id)) }

func (d *document) rectOf(node *dom.Node) display.Rect {
	if node == nil {
		return display.Rect{}
	}
	r := d.renderer.BoundingRect(node)
	return display.Rect{X: float32(r.X), Y: float32(r.Y), W: float32(r.W), H: float32(r.H)}
}

// nodeAt is the topmost node at a point that shows an element, or nil.
func (d *document) nodeAt(p display.Point) *dom.Node {
	return d.around(d.renderer.HitTest(float64(p.X), float64(p.Y)), func(*element) bool { return true })
}

// around finds the nearest of a node and its ancestors whose element is wanted.
func (d *document) around(node *dom.Node, wanted func(*element) bool) *dom.Node {
	for ; node != nil; node = node.Parent {
		if e := d.shown[node]; e != nil && wanted(e) {
			return node
		}
	}
	return nil
}

// hover moves :hover, and reports whether it moved.
func (d *document) hover(node *dom.Node) bool {
	if node == d.hovered {
		return false
	}
	dom.MoveState(dom.Hover, d.hovered, node)
	d.hovered = node
	return true
}

// text is what an element shows, with a space between labels.
func (e *element) text() string {
	if e.tag == "span" {
		return e.content
	}
	var words []string
	for _, child := range e.children {
		words = append(words, child.text())
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}
