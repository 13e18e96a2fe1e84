package layout

import (
	"slices"

	"miniagent/render/style"
)

// A PxRect is a rectangle in CSS pixels, as script sees them.
type PxRect struct{ X, Y, W, H float64 }

// Px converts r to CSS pixels.
func (r Rect) Px() PxRect { return PxRect{r.X.Px(), r.Y.Px(), r.W.Px(), r.H.Px()} }

func (r PxRect) units() Rect { return Rect{roundPx(r.X), roundPx(r.Y), roundPx(r.W), roundPx(r.H)} }

// Union returns the smallest rectangle around r and s.
func (r PxRect) Union(s PxRect) PxRect {
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return PxRect{x, y, max(r.X+r.W, s.X+s.W) - x, max(r.Y+r.H, s.Y+s.H) - y}
}

// Intersect returns what r and s share, and whether they at least touch.
func (r PxRect) Intersect(s PxRect) (PxRect, bool) {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	shared := PxRect{x, y, min(r.X+r.W, s.X+s.W) - x, min(r.Y+r.H, s.Y+s.H) - y}
	if shared.W < 0 || shared.H < 0 {
		return PxRect{}, false
	}
	return shared, true
}

// Transformed is the smallest rectangle around the image of r.
func (r PxRect) Transformed(m style.Matrix) PxRect {
	x, y := m.Apply(r.X, r.Y)
	ax, ay, cx, cy := m.A*r.W, m.B*r.W, m.C*r.H, m.D*r.H
	return PxRect{x + min(0, ax) + min(0, cx), y + min(0, ay) + min(0, cy), max(ax, -ax) + max(cx, -cx), max(ay, -ay) + max(cy, -cy)}
}

func bounds(m style.Matrix, r Rect) PxRect { return r.Px().Transformed(m) }

// offsetInAnchor is where b's border box shows in its anchor's, as now scrolled.
func (b *Box) offsetInAnchor() Point {
	offset := b.Pos.Add(b.StickyOffset())
	if !b.IsFixedToViewport() {
		offset = offset.Sub(b.Anchor().Scroll())
	}
	return offset
}

// ToViewport maps the coordinates of a box with a frame to the viewport's.
func (b *Box) ToViewport() style.Matrix {
	m := style.Identity
	for ; b.Role != Viewport; b = b.Anchor() {
		if transform, ok := b.Transform(); ok {
			m = transform.Mul(m)
		}
		offset := b.offsetInAnchor()
		m.E += offset.X.Px()
		m.F += offset.Y.Px()
	}
	return m
}

func (b *Box) toViewport(r Rect) PxRect { return bounds(b.ToViewport(), r) }

func (b *Box) fromViewport(x, y float64) Point {
	m, _ := b.ToViewport().Invert()
	x, y = m.Apply(x, y)
	return Point{Px(x), Px(y)}
}

func (b *Box) contentToViewport(rects []Rect) []PxRect {
	m, scroll := b.ToViewport(), Point{}.Sub(b.Scroll())
	out := make([]PxRect, len(rects))
	for i, r := range rects {
		out[i] = bounds(m, r.Moved(scroll))
	}
	return out
}

// ClientRects gives the border boxes of b's fragments in the viewport.
func (t *Tree) ClientRects(b *Box) []PxRect {
	if b.frame != nil {
		return []PxRect{b.toViewport(b.BorderBox())}
	}
	return b.Container().contentToViewport(t.appendRects(nil, b))
}

// BoundingRect is the rectangle in the viewport around b's fragments.
func (t *Tree) BoundingRect(b *Box) PxRect {
	if b.frame != nil {
		return b.toViewport(b.BorderBox())
	}
	rects := t.ClientRects(b)
	// Of an element's rectangles, Blink takes the last if all are empty.
	slices.Reverse(rects)
	return Bounding(rects)
}

// Bounding is the rectangle around those of rects that are not empty, or else the first.
// https://drafts.csswg.org/cssom-view/#element-get-the-bounding-box
func Bounding(rects []PxRect) PxRect {
	var all PxRect
	for i, r := range rects {
		switch {
		case r.W != 0 && r.H != 0 && all.W != 0 && all.H != 0:
			all = all.Union(r)
		case i == 0 || r.W != 0 && r.H != 0:
			all = r
		}
	}
	return all
}

// TextRects covers the part of a Text box between two byte offsets of its
// node's data, in the viewport.
func (t *Tree) TextRects(b *Box, from, to int) []PxRect {
	drawn := func(offset int) int {
		s := transformText(b.text[:min(offset, len(b.text))], b.Style.TextTransform, ' ')
		if b.Style.WhiteSpace == style.WhiteSpaceCollapsed {
			s = collapseSpaces(s)
		}
		return len(s)
	}
	return b.Container().contentToViewport(t.textRects(b, drawn(from), drawn(to)))
}

// IsAnchoredIn reports whether ancestor is in the chain of b's containing blocks.
func (b *Box) IsAnchoredIn(ancestor *Box) bool {
	for b = b.Anchor(); b != nil && b != ancestor; {
		b = b.Anchor()
	}
	return b != nil
}

// Unclipped is the part of shown, an area of b in the viewport, that the boxes
// between b and root leave visible. It is false if nothing is left. Scroll
// containers clip by scrollMargin further out.
// https://w3c.github.io/IntersectionObserver/#calculate-intersection-rect-algo
func (b *Box) Unclipped(shown PxRect, root *Box, scrollMargin *[4]style.Length) (PxRect, bool) {
	ok := true
	for b = b.Anchor(); ok && b != root && b != nil; b = b.Anchor() {
		if !b.clipsX && !b.clipsY {
			continue
		}
		port := b.PaddingBox()
		if b.scrolls {
			port = port.WithMargin(scrollMargin)
		}
		clip := b.toViewport(port)
		if !b.clipsX {
			clip.X, clip.W = shown.X, shown.W
		}
		if !b.clipsY {
			clip.Y, clip.H = shown.Y, shown.H
		}
		shown, ok = shown.Intersect(clip)
	}
	return shown, ok
}

// WithMargin grows r by an intersection observer's margin, whose percentages
// refer to r and come to whole pixels.
func (r Rect) WithMargin(margin *[4]style.Length) Rect {
	e := resolveInsets(margin, r.Size())
	r = r.Outset(Edges{e.Top / Pixel * Pixel, e.Right / Pixel * Pixel, e.Bottom / Pixel * Pixel, e.Left / Pixel * Pixel})
	return Rect{r.X, r.Y, max(0, r.W), max(0, r.H)}
}

// FromViewport maps a point of the viewport to the padding box of b, or of its
// container if b is an inline box.
func (b *Box) FromViewport(x, y float64) (float64, float64) {
	if b.frame == nil {
		b = b.Container()
	}
	at := b.fromViewport(x, y).Sub(b.PaddingBox().Origin())
	return at.X.Px(), at.Y.Px()
}
