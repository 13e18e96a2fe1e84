package svg

import "miniagent/render/paint/display"

// shape gives a basic shape or a path its outline, and reports whether n is one.
func (n *node) shape() bool {
	switch n.el.Local {
	case "path":
		n.outline(parsePath(n.el.Attr("d")))
	case "rect":
		r, radius := n.rect(), n.radii()
		n.roundRect(r, display.Point{X: min(radius.X, r.W/2), Y: min(radius.Y, r.H/2)})
	case "circle":
		r := max(0, n.lengthOr("r", n.diagonal(), 0))
		n.ellipse(display.Point{X: r, Y: r})
	case "ellipse":
		n.ellipse(n.radii())
	case "line":
		var p display.Path
		p.Polyline(display.Point{X: n.x("x1"), Y: n.y("y1")}, display.Point{X: n.x("x2"), Y: n.y("y2")})
		n.outline(p)
	case "polyline":
		n.outline(parsePath("M" + n.el.Attr("points")))
	case "polygon":
		if n.outline(parsePath("M" + n.el.Attr("points"))); n.measured {
			n.path.Close()
		}
	default:
		return false
	}
	return true
}

func (n *node) outline(p display.Path) { n.path, n.box, n.measured = p, p.Bounds(), len(p) > 0 }

// radii reads rx and ry, either of which stands in for the other.
func (n *node) radii() display.Point {
	rx := n.lengthOr("rx", n.viewport.X, n.y("ry"))
	return display.Point{X: max(0, rx), Y: max(0, n.lengthOr("ry", n.viewport.Y, rx))}
}

// ellipse starts at the rightmost point, which is where dashes are counted from.
func (n *node) ellipse(radius display.Point) {
	cx, cy := n.x("cx"), n.y("cy")
	n.roundRect(display.Rect{X: -radius.Y, Y: -radius.X, W: 2 * radius.Y, H: 2 * radius.X}, display.Point{X: radius.Y, Y: radius.X})
	n.path.Transform(display.Matrix{B: 1, C: -1, E: cx, F: cy})
	n.box = display.Rect{X: cx - radius.X, Y: cy - radius.Y, W: 2 * radius.X, H: 2 * radius.Y}
}

func (n *node) roundRect(r display.Rect, radius display.Point) {
	if n.box = r; !r.Empty() {
		n.measured = true
		n.path.RoundRect(display.RoundRect{Rect: r, Radii: display.Radii{radius, radius, radius, radius}}.Fitted())
	}
}
