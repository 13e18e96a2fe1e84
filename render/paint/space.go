package paint

import (
	"math"

	"miniagent/render/layout"
	"miniagent/render/paint/display"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// A space is a coordinate system with the effects that apply in it. Spaces form
// a tree of their own, because stacking order and containing blocks each cut
// across the box tree.
type space struct {
	parent *space
	depth  int
	// area is the part of this space that matters: the view, or the probed pixel.
	area display.Rect

	effect  effect
	clip    display.RoundRect
	matrix  display.Matrix
	polygon display.Path
	style   *style.Style // of an opacity or a filter
}

type effect uint8

const (
	clipEffect effect = iota
	polygonEffect
	transformEffect
	opacityEffect
	filterEffect
)

func (s *space) level() int {
	if s == nil {
		return -1
	}
	return s.depth
}

func (s *space) push(b *display.Builder) {
	switch s.effect {
	case clipEffect:
		b.PushClip(s.clip)
	case polygonEffect:
		var mask display.Builder
		mask.Fill(s.polygon, display.NonZero, display.Brush{Color: rgb(0)})
		b.PushMask(mask.Finish())
	case transformEffect:
		b.PushTransform(s.matrix)
	case opacityEffect:
		b.PushOpacity(opacityOf(s.style))
	case filterEffect:
		b.PushFilter(filterOf(s.style))
	}
}

// admits reports whether the curved clips around s let its area through. It is
// meant for an area of about one pixel.
func (s *space) admits() bool {
	for ; s != nil; s = s.parent {
		p := centreOf(s.area)
		if s.effect == clipEffect && !s.clip.Square() && !s.clip.Contains(p) ||
			s.effect == polygonEffect && !s.polygon.Contains(p, display.NonZero, 1) {
			return false
		}
	}
	return true
}

func centreOf(r display.Rect) display.Point { return display.Point{X: r.X + r.W/2, Y: r.Y + r.H/2} }

func (s *space) child(e effect) *space {
	return &space{parent: s, depth: s.depth + 1, area: s.area, effect: e}
}

func (s *space) clipped(r display.RoundRect) *space {
	c := s.child(clipEffect)
	c.clip, c.area = r, s.area.Intersect(r.Rect)
	return c
}

func (s *space) transformed(m display.Matrix) *space {
	c := s.child(transformEffect)
	c.matrix, c.area = m, display.Rect{}
	if inverse, ok := m.Invert(); ok && !s.area.Empty() {
		c.area = inverse.Bounds(s.area)
	}
	return c
}

func (s *space) faded(st *style.Style) *space {
	if opacityOf(st) >= 1 {
		return s
	}
	c := s.child(opacityEffect)
	c.style = st
	return c
}

// scrolled moves the content with a transform, so that its items stay the same
// from frame to frame.
func (s *space) scrolled(b *layout.Box) *space {
	if at := b.Scroll(); at != (layout.Point{}) {
		return s.transformed(display.Translate(-at.X.Px32(), -at.Y.Px32()))
	}
	return s
}

// affected returns the space in which a stacked box draws, and its origin there.
func (s *space) affected(b *layout.Box, origin layout.Point) (*space, layout.Point) {
	st := b.Style
	if m, ok := transformOf(b); ok {
		s, origin = s.transformed(display.Translate(origin.X.Px32(), origin.Y.Px32()).Mul(m)), layout.Point{}
	}
	s = s.faded(st)
	box := rectOf(b.BorderBox().Moved(origin))
	if st.Clip.Set && b.IsOutOfFlow() {
		s = s.clipped(display.RoundRect{Rect: clipRect(st.Clip, box)})
	}
	if st.ClipPath != nil {
		s = s.shaped(st.ClipPath, box)
	}
	if f := filterOf(st); f != (display.Filter{}) {
		s = s.child(filterEffect)
		s.style = st
	}
	return s, origin
}

func transformOf(b *layout.Box) (display.Matrix, bool) {
	m, ok := b.Transform()
	return svg.MatrixOf(m), ok
}

// overflowing returns the space of b's content.
func (s *space) overflowing(b *layout.Box, origin layout.Point) *space {
	if clip, ok := overflowClip(b, origin); ok && len(b.Children) > 0 {
		return s.clipped(clip).scrolled(b)
	}
	return s
}

func overflowClip(b *layout.Box, origin layout.Point) (display.RoundRect, bool) {
	if !b.ClipsX() && !b.ClipsY() {
		return display.RoundRect{}, false
	}
	const far = 1 << 20 // beyond any view, and exact in a float32
	clip := borderShape(b.Style, rectOf(b.BorderBox().Moved(origin))).Inset(widthsOf(b.Border))
	switch {
	case !b.ClipsX():
		clip = display.RoundRect{Rect: clip.Rect.Inset([4]float32{0, -far, 0, -far})}
	case !b.ClipsY():
		clip = display.RoundRect{Rect: clip.Rect.Inset([4]float32{-far, 0, -far, 0})}
	}
	return clip, true
}

func resolve(l style.Length, base float32) float32 { return float32(l.Resolve(float64(base))) }

// pointIn resolves a position against a box.
func pointIn(p style.Pair, box display.Rect) display.Point {
	return display.Point{X: box.X + resolve(p.X, box.W), Y: box.Y + resolve(p.Y, box.H)}
}

func clipRect(c style.ClipRect, box display.Rect) display.Rect {
	edges := [4]float32{display.Right: box.W, display.Bottom: box.H}
	for side, l := range c.Edges {
		if !l.IsAuto() {
			edges[side] = resolve(l, 0)
		}
	}
	return box.Inset([4]float32{edges[display.Top], box.W - edges[display.Right], box.H - edges[display.Bottom], edges[display.Left]})
}

// shaped applies clip-path.
func (s *space) shaped(shape *style.Shape, box display.Rect) *space {
	switch shape.Kind {
	case style.ShapeInset:
		in := shape.Inset
		r := box.Inset([4]float32{resolve(in[0], box.H), resolve(in[1], box.W), resolve(in[2], box.H), resolve(in[3], box.W)})
		return s.clipped(roundedBy(&shape.Radii, r))
	case style.ShapeCircle, style.ShapeEllipse:
		at := pointIn(shape.Center, box)
		radius := display.Point{X: min(at.X-box.X, box.Right()-at.X), Y: min(at.Y-box.Y, box.Bottom()-at.Y)}
		if l := shape.Radius.X; shape.Kind == style.ShapeCircle {
			if radius.X = min(radius.X, radius.Y); !l.IsAuto() {
				radius.X = resolve(l, float32(math.Hypot(float64(box.W), float64(box.H))/math.Sqrt2))
			}
			radius.Y = radius.X
		} else if !l.IsAuto() {
			radius = pointIn(shape.Radius, display.Rect{W: box.W, H: box.H})
		}
		r := display.Rect{X: at.X - radius.X, Y: at.Y - radius.Y, W: 2 * radius.X, H: 2 * radius.Y}
		return s.clipped(display.RoundRect{Rect: r, Radii: display.Radii{radius, radius, radius, radius}})
	case style.ShapePolygon:
		points := make([]display.Point, len(shape.Points))
		for i, p := range shape.Points {
			points[i] = pointIn(p, box)
		}
		c := s.child(polygonEffect)
		c.polygon.Polygon(points...)
		return c
	}
	return s
}
