package display

import (
	"image"
	"math"
)

// A Point is a position or an offset in CSS pixels.
type Point struct{ X, Y float32 }

// A Rect is a rectangle in CSS pixels.
type Rect struct{ X, Y, W, H float32 }

// Right is the x of the right edge.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom is the y of the bottom edge.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Empty reports whether r covers nothing. A rectangle with a NaN size is empty.
func (r Rect) Empty() bool { return !(r.W > 0 && r.H > 0) }

// Area is the number of square pixels that r covers.
func (r Rect) Area() float32 {
	if r.Empty() {
		return 0
	}
	return r.W * r.H
}

// Moved returns r shifted by (dx, dy).
func (r Rect) Moved(dx, dy float32) Rect { return Rect{r.X + dx, r.Y + dy, r.W, r.H} }

// Grown returns r with every edge moved outward by d.
func (r Rect) Grown(d float32) Rect { return Rect{r.X - d, r.Y - d, r.W + 2*d, r.H + 2*d} }

// Inset returns r with each edge moved inward, in the order top, right, bottom, left.
func (r Rect) Inset(by [4]float32) Rect {
	return Rect{r.X + by[Left], r.Y + by[Top], max(0, r.W-by[Left]-by[Right]), max(0, r.H-by[Top]-by[Bottom])}
}

// Contains reports whether p is inside r, whose right and bottom edges are outside.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.Y >= r.Y && p.X < r.Right() && p.Y < r.Bottom()
}

// Overlaps reports whether r and s share any area.
func (r Rect) Overlaps(s Rect) bool {
	return r.X < s.Right() && s.X < r.Right() && r.Y < s.Bottom() && s.Y < r.Bottom()
}

// Intersect returns the area that r and s share.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(0, min(r.Right(), s.Right())-x), max(0, min(r.Bottom(), s.Bottom())-y)}
}

// Union returns the smallest rectangle around r and s, ignoring an empty one.
func (r Rect) Union(s Rect) Rect {
	if s.Empty() {
		return r
	}
	if r.Empty() {
		return s
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.Right(), s.Right()) - x, max(r.Bottom(), s.Bottom()) - y}
}

// Pixels returns the whole pixels that r touches.
func (r Rect) Pixels() image.Rectangle {
	return image.Rect(Floor(r.X), Floor(r.Y), -Floor(-r.Right()), -Floor(-r.Bottom()))
}

// Floor rounds down to an int, saturating far outside any surface so that
// absurd coordinates cannot overflow later arithmetic.
func Floor(v float32) int {
	const limit = 1 << 28
	switch {
	case v > limit:
		return limit
	case v > -limit:
		return int(math.Floor(float64(v)))
	}
	return -limit
}

// Indexes of the sides of a box.
const (
	Top = iota
	Right
	Bottom
	Left
)

// Radii are the horizontal and vertical radii of four corners, clockwise from
// the top left.
type Radii [4]Point

// A RoundRect is a rectangle with elliptical corners.
type RoundRect struct {
	Rect
	Radii Radii
}

// Rounded returns r with circular corners of one radius.
func Rounded(r Rect, radius float32) RoundRect {
	p := Point{radius, radius}
	return RoundRect{r, Radii{p, p, p, p}}.Fitted()
}

// Square reports whether no corner is rounded.
func (r RoundRect) Square() bool { return r.Radii == Radii{} }

// Fitted scales the radii down until no two corners overlap.
// https://drafts.csswg.org/css-backgrounds/#corner-overlap
func (r RoundRect) Fitted() RoundRect {
	c := &r.Radii
	f := float32(1)
	for _, side := range [...][2]float32{
		{r.W, c[0].X + c[1].X}, {r.W, c[3].X + c[2].X}, {r.H, c[0].Y + c[3].Y}, {r.H, c[1].Y + c[2].Y},
	} {
		if side[1] > side[0] {
			f = min(f, side[0]/side[1])
		}
	}
	for i, p := range c {
		c[i] = Point{p.X * f, p.Y * f}
		if !(c[i].X > 0 && c[i].Y > 0) {
			c[i] = Point{}
		}
	}
	return r
}

// Inset returns the curve that runs inside r at the given distances from its
// top, right, bottom and left. A square corner stays square.
func (r RoundRect) Inset(by [4]float32) RoundRect {
	r.Rect = r.Rect.Inset(by)
	if r.Square() {
		return r
	}
	for i, sides := range [4][2]int{{Left, Top}, {Right, Top}, {Right, Bottom}, {Left, Bottom}} {
		if p := r.Radii[i]; p != (Point{}) {
			r.Radii[i] = Point{max(0, p.X-by[sides[0]]), max(0, p.Y-by[sides[1]])}
		}
	}
	return r.Fitted()
}

// Grown returns the curve that runs d outside r.
func (r RoundRect) Grown(d float32) RoundRect { return r.Inset([4]float32{-d, -d, -d, -d}) }

// Contains reports whether p is inside r and not cut off by a corner.
func (r RoundRect) Contains(p Point) bool {
	if !r.Rect.Contains(p) {
		return false
	}
	left, top, right, bottom := p.X-r.X, p.Y-r.Y, r.Right()-p.X, r.Bottom()-p.Y
	for i, d := range [4]Point{{left, top}, {right, top}, {right, bottom}, {left, bottom}} {
		if c := r.Radii[i]; d.X < c.X && d.Y < c.Y {
			if x, y := 1-d.X/c.X, 1-d.Y/c.Y; x*x+y*y > 1 {
				return false
			}
		}
	}
	return true
}

// A Matrix maps (x, y) to (Ax + Cy + E, Bx + Dy + F), as CSS's matrix() does.
type Matrix struct{ A, B, C, D, E, F float32 }

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return Matrix{A: 1, D: 1} }

// Translate returns the matrix that moves by (x, y).
func Translate(x, y float32) Matrix { return Matrix{A: 1, D: 1, E: x, F: y} }

// Scale returns the matrix that scales about the origin.
func Scale(x, y float32) Matrix { return Matrix{A: x, D: y} }

// Rotate returns the matrix that turns clockwise about the origin.
func Rotate(radians float64) Matrix {
	sin, cos := math.Sincos(radians)
	return Matrix{A: float32(cos), B: float32(sin), C: float32(-sin), D: float32(cos)}
}

// Mul returns the matrix that applies n and then m.
func (m Matrix) Mul(n Matrix) Matrix {
	return Matrix{
		m.A*n.A + m.C*n.B, m.B*n.A + m.D*n.B,
		m.A*n.C + m.C*n.D, m.B*n.C + m.D*n.D,
		m.A*n.E + m.C*n.F + m.E, m.B*n.E + m.D*n.F + m.F,
	}
}

// Invert returns the inverse of m, if it has one.
func (m Matrix) Invert() (Matrix, bool) {
	det := m.A*m.D - m.B*m.C
	if det == 0 || det-det != 0 {
		return Matrix{}, false
	}
	return Matrix{m.D / det, -m.B / det, -m.C / det, m.A / det, (m.C*m.F - m.D*m.E) / det, (m.B*m.E - m.A*m.F) / det}, true
}

// Upright reports whether m only moves and scales, without mirroring.
func (m Matrix) Upright() bool { return m.B == 0 && m.C == 0 && m.A > 0 && m.D > 0 }

// Magnification is the factor by which m scales lengths, on average.
func (m Matrix) Magnification() float32 {
	return float32(math.Sqrt(math.Abs(float64(m.A*m.D - m.B*m.C))))
}

// Apply maps a point.
func (m Matrix) Apply(p Point) Point {
	return Point{m.A*p.X + m.C*p.Y + m.E, m.B*p.X + m.D*p.Y + m.F}
}

// Bounds returns the smallest rectangle around the image of r.
func (m Matrix) Bounds(r Rect) Rect {
	p := m.Apply(Point{r.X, r.Y})
	ax, ay, cx, cy := m.A*r.W, m.B*r.W, m.C*r.H, m.D*r.H
	return Rect{
		p.X + min(0, ax) + min(0, cx), p.Y + min(0, ay) + min(0, cy),
		max(ax, -ax) + max(cx, -cx), max(ay, -ay) + max(cy, -cy),
	}
}
