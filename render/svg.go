package render

import (
	"strings"

	"miniagent/dom"
	"miniagent/render/paint/display"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// BBox is the rectangle around the geometry of an SVG element, in its own user space.
func BBox(n *dom.Node) Rect {
	root := SVGRoot(n)
	if root == nil {
		return Rect{}
	}
	content := root.ContentBox()
	return fromDisplay(svg.BBox(root.Node, n, content.W.Px32(), content.H.Px32()))
}

// UserSpace maps the user space of an SVG element to the content box of the
// outermost svg element, or on to the viewport.
func UserSpace(n *dom.Node, toViewport bool) style.Matrix {
	root := SVGRoot(n)
	if root == nil {
		return style.Identity
	}
	content := root.ContentBox()
	m, ok := svg.UserSpace(root.Node, n, content.W.Px32(), content.H.Px32())
	if !ok {
		return style.Identity
	}
	space := matrixOf(m)
	if !toViewport {
		return space
	}
	space.E += content.X.Px()
	space.F += content.Y.Px()
	return root.ToViewport().Mul(space)
}

// ViewBox is an svg element's viewBox attribute, or empty.
func ViewBox(n *dom.Node) Rect {
	box, _ := svg.ViewBox(n)
	return fromDisplay(box)
}

// SVGLength is an attribute of an SVG element, in user units.
func SVGLength(n *dom.Node, name string) float64 {
	var base float32
	if root := SVGRoot(n); root != nil {
		content := root.ContentBox()
		size := display.Rect{W: content.W.Px32(), H: content.H.Px32()}
		if box, ok := svg.ViewBox(root.Node); ok && n != root.Node {
			size = box
		}
		if base = size.W; name == "height" || strings.Contains(name, "y") {
			base = size.H
		}
	}
	return float64(svg.Length(n, name, base))
}

// SVGTransform is the product of a transform attribute's list.
func SVGTransform(text string) style.Matrix { return matrixOf(svg.ParseTransform(text)) }

func fromDisplay(r display.Rect) Rect {
	return Rect{X: float64(r.X), Y: float64(r.Y), W: float64(r.W), H: float64(r.H)}
}

func matrixOf(m display.Matrix) style.Matrix {
	return style.Matrix{A: float64(m.A), B: float64(m.B), C: float64(m.C), D: float64(m.D), E: float64(m.E), F: float64(m.F)}
}
