package layout

import "math"

// A Unit is a length in 64ths of a CSS pixel, the grid that Blink lays out on.
type Unit int64

const (
	// Pixel is one CSS pixel.
	Pixel Unit = 64
	// Indefinite stands for a size that is not known. Real sizes are never negative.
	Indefinite Unit = -1
	// Unbounded is larger than any length that a page can state.
	Unbounded Unit = 1 << 50
	// maxLength is where Blink saturates a length.
	maxLength = 1<<31 - 1
)

// Px converts CSS pixels, dropping what is finer than a Unit.
func Px[F float32 | float64](px F) Unit {
	v := float64(px) * float64(Pixel)
	if v != v {
		return 0
	}
	return Unit(max(-maxLength, min(v, maxLength)))
}

// ceilPx converts CSS pixels upward, so that text fits in its own measure.
func ceilPx[F float32 | float64](px F) Unit {
	return Px(math.Ceil(float64(px)*float64(Pixel)) / float64(Pixel))
}

// roundPx converts CSS pixels to the nearest Unit.
func roundPx[F float32 | float64](px F) Unit {
	return Px(math.Round(float64(px)*float64(Pixel)) / float64(Pixel))
}

// Px is u in CSS pixels.
func (u Unit) Px() float64 { return float64(u) / float64(Pixel) }

// Px32 is u in CSS pixels, at the precision of styles and display lists.
func (u Unit) Px32() float32 { return float32(u) / float32(Pixel) }

// Floor rounds u down to a whole pixel.
func (u Unit) Floor() Unit { return u &^ (Pixel - 1) }

// Round rounds u to the nearest whole pixel, halves upward.
func (u Unit) Round() Unit { return (u + Pixel/2).Floor() }

// A Point is a position or an offset.
type Point struct{ X, Y Unit }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// A Size is a width and a height.
type Size struct{ W, H Unit }

// A Rect is a rectangle.
type Rect struct{ X, Y, W, H Unit }

// Origin is the top left corner.
func (r Rect) Origin() Point { return Point{r.X, r.Y} }

// Size is the width and height.
func (r Rect) Size() Size { return Size{r.W, r.H} }

// Right is the x of the right edge.
func (r Rect) Right() Unit { return r.X + r.W }

// Bottom is the y of the bottom edge.
func (r Rect) Bottom() Unit { return r.Y + r.H }

// Empty reports whether r covers nothing.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Moved returns r shifted by p.
func (r Rect) Moved(p Point) Rect { return Rect{r.X + p.X, r.Y + p.Y, r.W, r.H} }

// Inset returns r with each edge moved inward.
func (r Rect) Inset(e Edges) Rect {
	return Rect{r.X + e.Left, r.Y + e.Top, max(0, r.W-e.Horizontal()), max(0, r.H-e.Vertical())}
}

// Outset returns r with each edge moved outward.
func (r Rect) Outset(e Edges) Rect {
	return Rect{r.X - e.Left, r.Y - e.Top, r.W + e.Horizontal(), r.H + e.Vertical()}
}

// Union returns the smallest rectangle around r and s, even if one is empty.
func (r Rect) Union(s Rect) Rect {
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.Right(), s.Right()) - x, max(r.Bottom(), s.Bottom()) - y}
}

// Edges are the widths of the four sides of a margin, border or padding.
type Edges struct{ Top, Right, Bottom, Left Unit }

// Horizontal is the sum of left and right.
func (e Edges) Horizontal() Unit { return e.Left + e.Right }

// Vertical is the sum of top and bottom.
func (e Edges) Vertical() Unit { return e.Top + e.Bottom }

// Add returns the side-by-side sum of e and f.
func (e Edges) Add(f Edges) Edges {
	return Edges{e.Top + f.Top, e.Right + f.Right, e.Bottom + f.Bottom, e.Left + f.Left}
}

// A Range is a lower and an upper bound: min-content and max-content sizes, or
// min-width and max-width.
type Range struct{ Min, Max Unit }

// Clamp brings u into r. The lower bound wins if the two cross.
func (r Range) Clamp(u Unit) Unit { return max(r.Min, min(u, r.Max)) }

// Plus returns r with u added to both bounds.
func (r Range) Plus(u Unit) Range { return Range{r.Min + u, r.Max + u} }

// Cover returns the larger of each bound of r and s.
func (r Range) Cover(s Range) Range { return Range{max(r.Min, s.Min), max(r.Max, s.Max)} }
