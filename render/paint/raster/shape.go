package raster

import (
	"image"
	"math"

	"miniagent/render/paint/display"
)

// A shape is a rounded rectangle on the device. Unless it is turned or skewed
// its edges lie on whole pixels, and it is drawn row by row.
type shape struct {
	rect  image.Rectangle
	radii display.Radii
	path  display.Path // instead of the rest, if turned or skewed
}

func (v view) place(r display.RoundRect) shape {
	m := v.toDevice
	if !m.Upright() {
		var p display.Path
		p.RoundRect(r)
		p.Transform(m)
		return shape{path: p}
	}
	for i, p := range r.Radii {
		r.Radii[i] = display.Point{X: p.X * m.A, Y: p.Y * m.D}
	}
	return shapeOf(snap(m, r.Rect), r.Radii)
}

func shapeOf(rect image.Rectangle, radii display.Radii) shape {
	if radii != (display.Radii{}) {
		radii = display.RoundRect{Rect: rectOf(rect), Radii: radii}.Fitted().Radii
	}
	return shape{rect: rect, radii: radii}
}

// snap moves each edge to the nearest pixel boundary, but lets nothing vanish.
func snap(m display.Matrix, r display.Rect) image.Rectangle {
	from, to := m.Apply(display.Point{X: r.X, Y: r.Y}), m.Apply(display.Point{X: r.Right(), Y: r.Bottom()})
	rect := image.Rectangle{Min: image.Pt(round(from.X), round(from.Y)), Max: image.Pt(round(to.X), round(to.Y))}
	if !r.Empty() {
		rect.Max = image.Pt(max(rect.Max.X, rect.Min.X+1), max(rect.Max.Y, rect.Min.Y+1))
	}
	return rect
}

func (s *shape) square() bool { return s.path == nil && s.radii == display.Radii{} }

// curved returns how many rows at the top and at the bottom the corners touch.
func (s *shape) curved() (top, bottom int) {
	return ceil(max(s.radii[0].Y, s.radii[1].Y)), ceil(max(s.radii[2].Y, s.radii[3].Y))
}

func ceil(v float32) int { return -display.Floor(-v) }

// A scan is one row of a shape: whole pixels from solid0 up to solid1, and
// parts of pixels from there out to x0 and x1.
type scan struct {
	x0, solid0, solid1, x1 int
	left, right            []uint8 // coverage from the outside in
}

func (c *canvas) scan(s *shape, y int) scan {
	r := s.rect
	if y < r.Min.Y || y >= r.Max.Y {
		return scan{}
	}
	side := func(upper, lower display.Point) (int, []uint8) {
		if fromTop := y - r.Min.Y; float32(fromTop)+0.5 < upper.Y {
			return c.cornerRow(upper, fromTop)
		}
		if fromBottom := r.Max.Y - 1 - y; float32(fromBottom)+0.5 < lower.Y {
			return c.cornerRow(lower, fromBottom)
		}
		return 0, nil
	}
	gapLeft, left := side(s.radii[0], s.radii[3])
	gapRight, right := side(s.radii[1], s.radii[2])
	x0, x1 := r.Min.X+gapLeft, r.Max.X-gapRight
	solid0 := min(x0+len(left), x1)
	return scan{x0, solid0, max(solid0, x1-len(right)), x1, left, right}
}

func (s *scan) coverage(x int) uint8 {
	if x < s.x0 || x >= s.x1 {
		return 0
	}
	a := uint8(opaque)
	if i := x - s.x0; i < len(s.left) {
		a = s.left[i]
	}
	if i := s.x1 - 1 - x; i < len(s.right) {
		a = min(a, s.right[i])
	}
	return a
}

type cornerKey struct {
	radius display.Point
	row    int
}

const cornerCacheBytes = 1 << 20

// cornerRow describes a row of a corner, counted from the outside: how many
// pixels are empty, and the coverage of those between them and the solid ones.
func (c *canvas) cornerRow(radius display.Point, y int) (gap int, cover []uint8) {
	const maxRamp = 1 << 14
	rx, ry := float64(radius.X), float64(radius.Y)
	dy := ry - float64(y) - 0.5
	edge := func(dy float64) float64 { return rx - rx*math.Sqrt(max(0, 1-dy*dy/(ry*ry))) }
	gap = max(0, int(edge(max(0, dy-0.5))-0.5))
	return gap, c.corners.get(cornerKey{radius, y}, cornerCacheBytes, func(b []uint8) int { return len(b) }, func() []uint8 {
		cover := make([]uint8, max(0, min(maxRamp, min(ceil(radius.X), int(edge(dy+0.5)+1.5))-gap)))
		for i := range cover {
			// The distance to the ellipse, to first order; exact for a circle.
			nx, ny := max(0, rx-float64(gap+i)-0.5)/rx, dy/ry
			n := math.Hypot(nx, ny)
			distance := (n - 1) * n / math.Hypot(nx/rx, ny/ry)
			cover[i] = uint8(opaque*min(1, max(0, 0.5-distance)) + 0.5)
		}
		return cover
	})
}

func (c *canvas) fillShape(v view, s shape, k ink) {
	switch {
	case s.path != nil:
		c.fillMask(v, c.pathMask(v, s.path, display.NonZero), k)
	case s.square():
		c.fillRect(v, s.rect, k)
	default:
		top, bottom := s.curved()
		body := s.rect
		body.Min.Y += top
		body.Max.Y = max(body.Min.Y, body.Max.Y-bottom)
		c.fillRect(v, body, k)
		c.fillRows(v, &s, &shape{}, s.rect.Min.Y, body.Min.Y, k)
		c.fillRows(v, &s, &shape{}, body.Max.Y, s.rect.Max.Y, k)
	}
}

// fillRing fills what is inside outer and outside hole.
func (c *canvas) fillRing(v view, outer, hole shape, k ink) {
	if outer.path == nil {
		c.fillRows(v, &outer, &hole, outer.rect.Min.Y, outer.rect.Max.Y, k)
		return
	}
	mask := c.pathMask(v, outer.path, display.NonZero)
	combine(mask, c.pathMask(v, hole.path, display.NonZero), func(a, b uint8) uint8 { return a - min(a, b) })
	c.fillMask(v, mask, k)
}

func (c *canvas) fillRows(v view, outer, hole *shape, y0, y1 int, k ink) {
	for y := max(y0, v.clip.Min.Y); y < min(y1, v.clip.Max.Y); y++ {
		out, in := c.scan(outer, y), c.scan(hole, y)
		if in.x0 >= in.x1 || in.x0 >= out.x1 || in.x1 <= out.x0 {
			c.fillStretch(&v, &out, &scan{}, out.x0, out.x1, out.solid0, out.solid1, y, k)
			continue
		}
		c.fillStretch(&v, &out, &in, out.x0, min(out.x1, in.solid0), out.solid0, min(out.solid1, in.x0), y, k)
		c.fillStretch(&v, &out, &in, max(out.x0, in.solid1), out.x1, max(out.solid0, in.x1), out.solid1, y, k)
	}
}

// fillStretch draws from x0 up to x1, knowing that solid0 up to solid1 is fully covered.
func (c *canvas) fillStretch(v *view, out, in *scan, x0, x1, solid0, solid1, y int, k ink) {
	if solid0 >= solid1 {
		solid0, solid1 = x1, x1
	}
	c.span(v, solid0, solid1, y, k, nil)
	for _, ends := range [2][2]int{{x0, solid0}, {solid1, x1}} {
		from, to := max(ends[0], v.clip.Min.X), min(ends[1], v.clip.Max.X)
		if from >= to {
			continue
		}
		c.cover = resized(c.cover, to-from)
		for i := range c.cover {
			a := out.coverage(from + i)
			c.cover[i] = a - min(a, in.coverage(from+i))
		}
		c.span(v, from, to, y, k, c.cover)
	}
}

// shapeMask returns the coverage of s within the view's clip.
func (c *canvas) shapeMask(v view, s shape) *image.Alpha {
	if s.path != nil {
		return c.pathMask(v, s.path, display.NonZero)
	}
	r := s.rect.Intersect(v.clip)
	mask := image.NewAlpha(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		line, cover := c.scan(&s, y), maskRow(mask, r.Min.X, r.Max.X, y)
		for i := range cover {
			cover[i] = line.coverage(r.Min.X + i)
		}
	}
	return mask
}

// combine replaces a by f(a, b) where the two masks overlap.
func combine(a, b *image.Alpha, f func(a, b uint8) uint8) {
	r := a.Rect.Intersect(b.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		dst := maskRow(a, r.Min.X, r.Max.X, y)
		for i, other := range maskRow(b, r.Min.X, r.Max.X, y) {
			dst[i] = f(dst[i], other)
		}
	}
}
