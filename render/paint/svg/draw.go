package svg

import (
	"miniagent/dom"
	"miniagent/render/paint/display"
	"miniagent/render/style"
)

// An ImageSource returns the bitmap at an absolute URL, or nil if it has none yet.
type ImageSource func(url string) *display.Image

// Draw records the scene, with the origin at the top left of its content box.
// Images may be nil.
func (s *Scene) Draw(b *display.Builder, images ImageSource) {
	d := drawer{Builder: b, images: images}
	b.PushTransform(s.root.transform)
	for _, child := range s.root.children {
		d.node(child)
	}
	b.Pop()
}

type drawer struct {
	*display.Builder
	images   ImageSource
	clipping bool // only the geometry counts
}

func (d drawer) node(n *node) {
	if n.window != nil {
		d.PushClip(display.RoundRect{Rect: *n.window})
		defer d.Pop()
	}
	if n.transform != display.Identity() {
		d.PushTransform(n.transform)
		defer d.Pop()
	}
	if n.clip != nil {
		mask := drawer{Builder: new(display.Builder), clipping: true}
		mask.node(n.clip)
		d.PushMask(mask.Finish())
		defer d.Pop()
	}
	if n.style.Opacity < 1 && !d.clipping {
		d.PushOpacity(float32(n.style.Opacity))
		defer d.Pop()
	}
	for _, child := range n.children {
		d.node(child)
	}
	for _, s := range n.text {
		if brush, ok := d.fill(s.owner); ok && s.owner.style.Visibility == style.VisibilityVisible {
			d.Run(s.Run, brush.Color)
		}
	}
	if n.style.Visibility == style.VisibilityVisible {
		d.shape(n)
		d.image(n)
	}
}

func (d drawer) fill(n *node) (display.Brush, bool) {
	if d.clipping {
		return display.Brush{Color: display.Color{A: 0xff}}, true
	}
	return n.brush(n.style.Fill, n.style.FillOpacity)
}

func (d drawer) shape(n *node) {
	if len(n.path) == 0 {
		return
	}
	rule := n.style.FillRule
	if d.clipping {
		rule = n.style.ClipRule
	}
	if brush, ok := d.fill(n); ok {
		d.Fill(n.path, display.FillRule(rule), brush)
	}
	if brush, ok := n.brush(n.style.Stroke, n.style.StrokeOpacity); ok && !d.clipping {
		d.Stroke(n.path, n.stroke(), brush)
	}
}

func (d drawer) image(n *node) {
	if n.image == "" || d.images == nil {
		return
	}
	if m := d.images(n.image); m != nil {
		natural := display.Rect{W: float32(m.Width), H: float32(m.Height)}
		d.PushClip(display.RoundRect{Rect: n.box})
		d.Image(m, fit(natural, n.box, n.el.Attr("preserveAspectRatio")).Bounds(natural), display.Smooth)
		d.Pop()
	}
}

func (n *node) stroke() display.Stroke {
	s, base := n.style, float64(n.diagonal())
	unit := n.dashUnit()
	stroke := display.Stroke{
		Width: float32(s.StrokeWidth.Resolve(base)), MiterLimit: float32(s.StrokeMiterLimit),
		Cap: display.Cap(s.StrokeLineCap), Join: display.Join(s.StrokeLineJoin),
		DashOffset: unit * float32(s.StrokeDashOffset.Resolve(base)),
	}
	for _, dash := range s.StrokeDashArray {
		stroke.Dashes = append(stroke.Dashes, unit*float32(dash.Resolve(base)))
	}
	return stroke
}

// dashUnit is the true length of one unit of pathLength.
func (n *node) dashUnit() float32 {
	if stated := n.lengthOr("pathLength", 0, 0); stated > 0 {
		return n.path.Length(n.tolerance()) / stated
	}
	return 1
}

// tolerance is an error in n's curves that is small beside their size.
func (n *node) tolerance() float32 { return max(n.box.W, n.box.H) / 2048 }

// brush reports false for a paint that draws nothing.
func (n *node) brush(p style.Paint, opacity float64) (display.Brush, bool) {
	if el := target(n.el, p.URL); isGradient(el) {
		g := n.gradient(el, opacity)
		if len(g.Stops) == 0 {
			return display.Brush{}, false
		}
		return display.Brush{Color: g.Stops[0].Color, Gradient: g}, true
	}
	color := faded(ColorOf(n.style, p.Color), opacity)
	return display.Brush{Color: color}, !p.None && color.A != 0
}

func faded(c display.Color, opacity float64) display.Color {
	c.A = uint8(float64(c.A)*min(1, max(0, opacity)) + 0.5)
	return c
}

func isGradient(el *dom.Node) bool {
	return el.IsSVG() && (el.Local == "linearGradient" || el.Local == "radialGradient")
}

// A template is a gradient element and those that it borrows from by href.
type template []*dom.Node

func newTemplate(el *dom.Node) template {
	const maxLinks = 8
	var t template
	for ; isGradient(el) && len(t) < maxLinks; el = target(el, href(el)) {
		t = append(t, el)
	}
	return t
}

func (t template) attr(name string) string {
	for _, el := range t {
		if value, ok := el.LookupAttr(name); ok {
			return value
		}
	}
	return ""
}

func (t template) stops(inherited *style.Style, opacity float64) []display.Stop {
	var stops []display.Stop
	var last float32
	for i := 0; i < len(t) && stops == nil; i++ {
		for el := range t[i].Children() {
			if !el.IsSVG() || el.Local != "stop" {
				continue
			}
			s := style.Of(el)
			if s == nil {
				s = style.Under(el, inherited)
			}
			offset, _ := parseLength(el.Attr("offset"), 1, 0)
			last = min(1, max(last, offset))
			stops = append(stops, display.Stop{Offset: last, Color: faded(ColorOf(s, s.StopColor), s.StopOpacity*opacity)})
		}
	}
	return stops
}

func (n *node) gradient(el *dom.Node, opacity float64) display.Gradient {
	t := newTemplate(el)
	units, size := unitSquare(n.box), display.Point{X: 1, Y: 1}
	if t.attr("gradientUnits") == "userSpaceOnUse" {
		units, size = display.Identity(), n.viewport
	}
	length := func(name string, base, fraction float32) float32 {
		if v, ok := parseLength(t.attr(name), base, float32(n.style.Font.Size)); ok {
			return v
		}
		return base * fraction
	}
	var g display.Gradient
	if el.Local == "linearGradient" {
		g = display.LinearGradient(
			display.Point{X: length("x1", size.X, 0), Y: length("y1", size.Y, 0)},
			display.Point{X: length("x2", size.X, 1), Y: length("y2", size.Y, 0)})
	} else {
		r := length("r", (size.X+size.Y)/2, 0.5)
		g = display.Gradient{Kind: display.Radial, Space: display.Matrix{A: r, D: r, E: length("cx", size.X, 0.5), F: length("cy", size.Y, 0.5)}}
	}
	g.Space = units.Mul(ParseTransform(t.attr("gradientTransform"))).Mul(g.Space)
	g.Stops, g.Repeat = t.stops(n.style, opacity), t.attr("spreadMethod") == "repeat"
	return g
}
