package paint

import (
	"math"

	"miniagent/render/paint/display"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// gradientOf lays a gradient over box. https://drafts.csswg.org/css-images/#gradients
func gradientOf(s *style.Style, g *style.Gradient, box display.Rect) display.Gradient {
	var out display.Gradient
	length, centre := float32(1), pointIn(g.Center, box)
	switch g.Kind {
	case style.LinearGradient:
		from, to := gradientLine(g, box)
		out, length = display.LinearGradient(from, to), from.Distance(to)
	case style.RadialGradient:
		radius := gradientRadius(g, box, centre)
		out.Kind, length = display.Radial, radius.X
		out.Space = display.Matrix{A: radius.X, D: radius.Y, E: centre.X, F: centre.Y}
	case style.ConicGradient:
		out.Kind, out.Space = display.Conic, display.Translate(centre.X, centre.Y).Mul(display.Rotate(g.Angle*math.Pi/180))
	}
	out.Repeat, out.Stops = g.Repeating, stopsOf(s, g.Stops, length)
	return out
}

func gradientLine(g *style.Gradient, box display.Rect) (from, to display.Point) {
	w, h, angle := float64(box.W), float64(box.H), g.Angle*math.Pi/180
	if g.CornerX != 0 {
		angle = math.Atan2(float64(g.CornerX)*h, -float64(g.CornerY)*w)
	}
	sin, cos := math.Sincos(angle)
	if math.Abs(sin) < 1e-9 { // exactly upright is much faster to draw
		sin = 0
	}
	half := (math.Abs(w*sin) + math.Abs(h*cos)) / 2
	c, dx, dy := centreOf(box), float32(sin*half), float32(-cos*half)
	return display.Point{X: c.X - dx, Y: c.Y - dy}, display.Point{X: c.X + dx, Y: c.Y + dy}
}

func gradientRadius(g *style.Gradient, box display.Rect, centre display.Point) display.Point {
	pick := func(a, b float32) float32 {
		a, b = max(a, -a), max(b, -b)
		if g.Extent == style.ClosestCorner || g.Extent == style.ClosestSide {
			return min(a, b)
		}
		return max(a, b)
	}
	r := display.Point{X: pick(centre.X-box.X, box.Right()-centre.X), Y: pick(centre.Y-box.Y, box.Bottom()-centre.Y)}
	switch corner := g.Extent == style.ClosestCorner || g.Extent == style.FarthestCorner; {
	case g.Extent == style.ExplicitRadius:
		r = pointIn(g.Radius, display.Rect{W: box.W, H: box.H})
	case corner && g.Circle:
		r.X = r.Distance(display.Point{})
	case corner:
		r = display.Point{X: r.X * math.Sqrt2, Y: r.Y * math.Sqrt2}
	case g.Circle:
		r.X = pick(r.X, r.Y)
	}
	if g.Circle {
		r.Y = r.X
	}
	return r
}

// stopsOf keeps positions in order, and spreads the stops without one evenly.
func stopsOf(s *style.Style, stops []style.ColorStop, length float32) []display.Stop {
	out := make([]display.Stop, len(stops))
	placed := 0
	for i, stop := range stops {
		out[i].Color = svg.ColorOf(s, stop.Color)
		switch {
		case !stop.Position.IsAuto():
			out[i].Offset = resolve(stop.Position, length) / max(length, 1e-6)
		case i == len(stops)-1:
			out[i].Offset = 1
		default:
			continue
		}
		from := out[placed].Offset
		out[i].Offset = max(out[i].Offset, from)
		for k := placed + 1; k < i; k++ {
			out[k].Offset = from + (out[i].Offset-from)*float32(k-placed)/float32(i-placed)
		}
		placed = i
	}
	return out
}
