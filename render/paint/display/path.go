package display

import "math"

// A Verb is a kind of path segment.
type Verb uint8

// A LineTo or a MoveTo ends at To; a CubeTo gets there by way of C1 and C2.
const (
	MoveTo Verb = iota
	LineTo
	CubeTo
	Close
)

// A Segment is one step of a path.
type Segment struct {
	Verb       Verb
	C1, C2, To Point
}

// A Path is any number of contours, each begun by a MoveTo.
type Path []Segment

// A FillRule says which points a path encloses.
type FillRule uint8

// The fill rules of SVG.
const (
	NonZero FillRule = iota
	EvenOdd
)

// A Cap is the shape of the end of a stroke.
type Cap uint8

// The line caps of SVG.
const (
	ButtCap Cap = iota
	RoundCap
	SquareCap
)

// A Join is the shape of a corner in a stroke.
type Join uint8

// The line joins of SVG.
const (
	MiterJoin Join = iota
	RoundJoin
	BevelJoin
)

// A Stroke is a pen. A MiterLimit of zero stands for SVG's default.
type Stroke struct {
	Width      float32
	Cap        Cap
	Join       Join
	MiterLimit float32
	Dashes     []float32 // lengths on and off, in turn
	DashOffset float32
}

// Miter returns the longest mitred corner allowed, in stroke widths.
func (s *Stroke) Miter() float32 {
	if s.MiterLimit < 1 {
		return 4
	}
	return s.MiterLimit
}

// Reach is how far from its path the stroke can extend.
func (s *Stroke) Reach() float32 {
	if s.Join == MiterJoin {
		return s.Width / 2 * max(s.Miter(), math.Sqrt2)
	}
	return s.Width / 2 * math.Sqrt2
}

// MoveTo begins a contour.
func (p *Path) MoveTo(x, y float32) { *p = append(*p, Segment{Verb: MoveTo, To: Point{x, y}}) }

// LineTo adds a straight line.
func (p *Path) LineTo(x, y float32) { *p = append(*p, Segment{Verb: LineTo, To: Point{x, y}}) }

// CubeTo adds a cubic Bézier curve.
func (p *Path) CubeTo(c1, c2, to Point) { *p = append(*p, Segment{CubeTo, c1, c2, to}) }

// QuadTo adds a quadratic Bézier curve that starts at from.
func (p *Path) QuadTo(from, c, to Point) { p.CubeTo(lerp(from, c, 2.0/3), lerp(to, c, 2.0/3), to) }

// Close joins the contour to its start.
func (p *Path) Close() { *p = append(*p, Segment{Verb: Close}) }

// Polyline adds an open contour through the points.
func (p *Path) Polyline(points ...Point) {
	verb := MoveTo
	for _, to := range points {
		*p = append(*p, Segment{Verb: verb, To: to})
		verb = LineTo
	}
}

// Polygon adds a closed contour through the points.
func (p *Path) Polygon(points ...Point) {
	p.Polyline(points...)
	p.Close()
}

// RoundRect adds r as a clockwise contour.
func (p *Path) RoundRect(r RoundRect) {
	// A cubic whose handles are this fraction of the radius is closest to a quarter circle.
	const kappa = 0.5522848
	left, top, right, bottom, c := r.X, r.Y, r.Right(), r.Bottom(), r.Radii
	p.MoveTo(left+c[0].X, top)
	for _, turn := range [4][3]Point{
		{{right - c[1].X, top}, {right, top}, {right, top + c[1].Y}},
		{{right, bottom - c[2].Y}, {right, bottom}, {right - c[2].X, bottom}},
		{{left + c[3].X, bottom}, {left, bottom}, {left, bottom - c[3].Y}},
		{{left, top + c[0].Y}, {left, top}, {left + c[0].X, top}},
	} {
		from, corner, to := turn[0], turn[1], turn[2]
		p.LineTo(from.X, from.Y)
		if from != to {
			p.CubeTo(lerp(from, corner, kappa), lerp(to, corner, kappa), to)
		}
	}
	p.Close()
}

// Transform maps the path in place.
func (p Path) Transform(m Matrix) {
	for i, s := range p {
		p[i] = Segment{s.Verb, m.Apply(s.C1), m.Apply(s.C2), m.Apply(s.To)}
	}
}

// Bounds returns the smallest rectangle around the path. It may have no width
// or no height.
func (p Path) Bounds() Rect {
	if len(p) == 0 {
		return Rect{}
	}
	lo, hi, pen, start := p[0].To, p[0].To, p[0].To, p[0].To
	include := func(q Point) {
		lo, hi = Point{min(lo.X, q.X), min(lo.Y, q.Y)}, Point{max(hi.X, q.X), max(hi.Y, q.Y)}
	}
	for _, s := range p {
		switch s.Verb {
		case Close:
			pen = start
			continue
		case MoveTo:
			start = s.To
		case CubeTo:
			x1, x2 := turningPoints(pen.X, s.C1.X, s.C2.X, s.To.X)
			y1, y2 := turningPoints(pen.Y, s.C1.Y, s.C2.Y, s.To.Y)
			for _, t := range [...]float32{x1, x2, y1, y2} {
				if t > 0 && t < 1 {
					include(s.at(pen, t))
				}
			}
		}
		pen = s.To
		include(pen)
	}
	return Rect{lo.X, lo.Y, hi.X - lo.X, hi.Y - lo.Y}
}

// turningPoints solves for where a cubic's derivative is zero. A root that
// does not exist comes out as NaN or infinite.
func turningPoints(p0, p1, p2, p3 float32) (float32, float32) {
	a, b, c := float64(p3-p0+3*(p1-p2)), float64(2*(p0-2*p1+p2)), float64(p1-p0)
	q := -(b + math.Copysign(math.Sqrt(b*b-4*a*c), b)) / 2
	return float32(q / a), float32(c / q)
}

func (s *Segment) at(from Point, t float32) Point {
	a, b, c := lerp(from, s.C1, t), lerp(s.C1, s.C2, t), lerp(s.C2, s.To, t)
	return lerp(lerp(a, b, t), lerp(b, c, t), t)
}

func lerp(a, b Point, t float32) Point { return Point{a.X + (b.X-a.X)*t, a.Y + (b.Y-a.Y)*t} }

// Distance is the length of the line from p to q.
func (p Point) Distance(q Point) float32 {
	dx, dy := float64(q.X-p.X), float64(q.Y-p.Y)
	return float32(math.Sqrt(dx*dx + dy*dy))
}

// Flatten turns each contour into straight lines that stray from it by no more
// than tolerance. The points are valid only during the call.
func (p Path) Flatten(tolerance float32, contour func(points []Point, closed bool)) {
	const maxSteps = 128
	points := make([]Point, 0, 64)
	for i := range p {
		s := &p[i]
		switch {
		case s.Verb == MoveTo || len(points) == 0:
			if len(points) > 1 {
				contour(points, false)
			}
			points = append(points[:0], s.To)
		case s.Verb == Close:
			contour(points, true)
			points = points[:1]
		case s.Verb == CubeTo:
			from := points[len(points)-1]
			bend := max(s.C1.Distance(lerp(from, s.C2, 0.5)), s.C2.Distance(lerp(s.C1, s.To, 0.5)))
			steps := min(maxSteps, 1+Floor(float32(math.Sqrt(float64(1.5*bend/tolerance)))))
			for k := 1; k < steps; k++ {
				points = append(points, s.at(from, float32(k)/float32(steps)))
			}
			fallthrough
		default:
			points = append(points, s.To)
		}
	}
	if len(points) > 1 {
		contour(points, false)
	}
}

// Length is how long the path is, with curves kept within tolerance.
func (p Path) Length(tolerance float32) float32 {
	var length float32
	p.Flatten(tolerance, func(points []Point, closed bool) { length += contourLength(points, closed) })
	return length
}

// PointAt is the point that is so far along the path, or else the nearer end.
func (p Path) PointAt(distance, tolerance float32) (at Point) {
	found := false
	p.Flatten(tolerance, func(points []Point, closed bool) {
		if closed {
			points = append(points, points[0])
		}
		for i := 1; i < len(points) && !found; i++ {
			step := points[i-1].Distance(points[i])
			if at, found = points[i], distance < step; found && step > 0 {
				at = lerp(points[i-1], points[i], max(distance, 0)/step)
			}
			distance -= step
		}
	})
	return at
}

func contourLength(points []Point, closed bool) float32 {
	var length float32
	for i := 1; i < len(points); i++ {
		length += points[i-1].Distance(points[i])
	}
	if closed {
		length += points[len(points)-1].Distance(points[0])
	}
	return length
}

// A Pen collects glyph outlines in a Path.
type Pen struct{ Path Path }

// MoveTo begins a contour.
func (p *Pen) MoveTo(x, y float32) { p.Path.MoveTo(x, y) }

// LineTo adds a straight line.
func (p *Pen) LineTo(x, y float32) { p.Path.LineTo(x, y) }

// QuadTo adds a quadratic Bézier curve.
func (p *Pen) QuadTo(x1, y1, x, y float32) {
	if n := len(p.Path); n > 0 {
		p.Path.QuadTo(p.Path[n-1].To, Point{x1, y1}, Point{x, y})
	}
}

// CubeTo adds a cubic Bézier curve.
func (p *Pen) CubeTo(x1, y1, x2, y2, x, y float32) {
	p.Path.CubeTo(Point{x1, y1}, Point{x2, y2}, Point{x, y})
}

// ClosePath joins the contour to its start.
func (p *Pen) ClosePath() { p.Path.Close() }
