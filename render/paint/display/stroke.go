package display

import (
	"math"
	"slices"
)

// Stroked returns the area that a stroke along p covers, as polygons to fill by
// the non-zero rule. Curves are kept within tolerance.
func (p Path) Stroked(s *Stroke, tolerance float32) Path {
	const finestTurn = math.Pi / 64
	radius := s.Width / 2
	pen := stroker{Stroke: s, radius: radius}
	pen.turn = max(finestTurn, 2*math.Acos(max(0, float64(1-tolerance/radius))))
	p.Flatten(tolerance, pen.dash)
	return pen.out
}

type stroker struct {
	*Stroke
	radius float32
	turn   float64 // the widest angle that one line may stand for
	out    Path
	verb   Verb // of the next point
	points []Point
}

// maxDashes is the most dashes in a contour. A finer pattern is drawn solid.
const maxDashes = 1 << 14

func (s *stroker) dash(points []Point, closed bool) {
	var period float32
	for _, d := range s.Dashes {
		period += max(0, d)
	}
	if !(period > 0) {
		s.contour(points, closed)
		return
	}
	all := points
	if closed {
		all = append(slices.Clip(points), points[0])
	}
	// An odd number of lengths takes two rounds to repeat.
	offset := math.Mod(float64(s.DashOffset), 2*float64(period))
	if !(contourLength(points, closed)/period*float32(len(s.Dashes)) < maxDashes) || math.IsNaN(offset) {
		s.contour(points, closed)
		return
	}
	if offset < 0 {
		offset += 2 * float64(period)
	}
	index, left := 0, max(0, s.Dashes[0])-float32(offset)
	next := func() {
		index++
		left += max(0, s.Dashes[index%len(s.Dashes)])
	}
	for left < 0 {
		next()
	}
	piece := []Point{all[0]}
	for i, to := range all[1:] {
		from := all[i]
		distance := from.Distance(to)
		for ; left < distance; next() {
			at := lerp(from, to, left/distance)
			if index%2 == 0 {
				s.contour(append(piece, at), false)
			}
			piece = append(piece[:0], at)
		}
		left -= distance
		piece = append(piece, to)
	}
	if index%2 == 0 {
		s.contour(piece, false)
	}
}

// contour goes out along one side and back along the other.
func (s *stroker) contour(points []Point, closed bool) {
	s.points = slices.CompactFunc(append(s.points[:0], points...), func(a, b Point) bool { return a.Distance(b) < s.radius/4096 })
	points = s.points
	if n := len(points); closed && n > 1 && points[0].Distance(points[n-1]) < s.radius/4096 {
		points = points[:n-1]
	}
	n := len(points)
	s.verb = MoveTo
	if n == 1 {
		if s.Cap != ButtCap {
			s.cap(points[0], Point{0, s.radius})
			s.cap(points[0], Point{0, -s.radius})
		}
		return
	}
	for range 2 {
		if closed {
			s.verb = MoveTo
			for i, at := range points {
				s.join(points[(i+n-1)%n], at, points[(i+1)%n])
			}
		} else {
			for i := 1; i < n-1; i++ {
				s.join(points[i-1], points[i], points[i+1])
			}
			s.cap(points[n-1], s.normal(points[n-2], points[n-1]))
		}
		slices.Reverse(points)
	}
}

// normal points from the line to the edge of the stroke on its left.
func (s *stroker) normal(from, to Point) Point {
	k := s.radius / max(from.Distance(to), math.SmallestNonzeroFloat32)
	return Point{(to.Y - from.Y) * k, (from.X - to.X) * k}
}

func (s *stroker) point(at, offset Point) {
	s.out = append(s.out, Segment{Verb: s.verb, To: Point{at.X + offset.X, at.Y + offset.Y}})
	s.verb = LineTo
}

func (s *stroker) join(before, at, after Point) {
	in, out := s.normal(before, at), s.normal(at, after)
	squared := s.radius * s.radius
	sin, cos := (in.X*out.Y-in.Y*out.X)/squared, (in.X*out.X+in.Y*out.Y)/squared
	miter := Point{(in.X + out.X) / (1 + cos), (in.Y + out.Y) / (1 + cos)}
	const smooth = 0.98 // the cosine of a turn too slight for its join to show
	switch {
	case sin < 0 && -sin*s.radius < (1+cos)*min(before.Distance(at), at.Distance(after))/2,
		sin >= 0 && (cos > smooth || s.Join == MiterJoin && s.Miter()*s.Miter()*(1+cos) >= 2):
		s.point(at, miter)
	case sin < 0: // the inner edges do not meet, so pivot about the corner
		s.point(at, in)
		s.point(at, Point{})
		s.point(at, out)
	case s.Join == RoundJoin:
		s.arc(at, in, math.Atan2(math.Abs(float64(sin)), float64(cos)))
	default:
		s.point(at, in)
		s.point(at, out)
	}
}

func (s *stroker) cap(at, normal Point) {
	var ahead Point
	switch s.Cap {
	case RoundCap:
		s.arc(at, normal, math.Pi)
		return
	case SquareCap:
		ahead = Point{-normal.Y, normal.X}
	}
	s.point(at, Point{ahead.X + normal.X, ahead.Y + normal.Y})
	s.point(at, Point{ahead.X - normal.X, ahead.Y - normal.Y})
}

// arc sweeps clockwise about centre.
func (s *stroker) arc(centre, from Point, angle float64) {
	steps := max(1, Floor(float32(angle/s.turn))+1)
	for i := range steps + 1 {
		s.point(centre, Rotate(angle*float64(i)/float64(steps)).Apply(from))
	}
}

// Contains reports whether filling the path by rule covers q.
func (p Path) Contains(q Point, rule FillRule, tolerance float32) bool {
	winding := 0
	p.Flatten(tolerance, func(points []Point, _ bool) {
		a := points[len(points)-1]
		for _, b := range points {
			if (a.Y <= q.Y) != (b.Y <= q.Y) && q.X < a.X+(q.Y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
				if a.Y < b.Y {
					winding++
				} else {
					winding--
				}
			}
			a = b
		}
	})
	if rule == EvenOdd {
		return winding%2 != 0
	}
	return winding != 0
}
