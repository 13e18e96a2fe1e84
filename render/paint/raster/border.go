package raster

import (
	"image"
	"math"

	"miniagent/render/paint/display"
)

// A frame is the room that a border takes.
type frame struct {
	view   view
	shape  display.RoundRect
	widths [4]float32
}

// border works in device pixels if it can, so that every edge is a whole number of them.
func (c *canvas) border(v view, r display.RoundRect, b display.Border) {
	if m := v.toDevice; m.Upright() {
		s := v.place(r)
		r, v.toDevice = display.RoundRect{Rect: rectOf(s.rect), Radii: s.radii}, display.Identity()
		for side, scale := range [4]float32{m.D, m.A, m.D, m.A} {
			if w := b[side].Width; w > 0 {
				b[side].Width = float32(max(1, display.Floor(w*scale+0.01)))
			}
		}
	}
	f := frame{v, r, b.Widths()}
	var first display.Edge
	uniform := true
	for _, e := range b {
		if e.Width > 0 && first.Width == 0 {
			first = e
		}
		uniform = uniform && (e.Width <= 0 || e.Color == first.Color && e.Style == first.Style)
	}
	switch {
	case uniform && (first.Style == display.Solid || first.Style == display.Double):
		c.bands(f, first, display.Top)
	case uniform && !r.Square() && first.Style <= display.Dotted && b == display.Border{first, first, first, first}:
		c.dashes(f, first, f.centreLine(), true)
	default:
		c.sides(f, &b)
	}
}

// sides draws each edge through its own share of the frame. The shares are
// added up, so that no seam shows where two of them meet.
func (c *canvas) sides(f frame, b *display.Border) {
	v := f.view
	strips := []image.Rectangle{v.clip}
	if v.toDevice.Upright() {
		strips = outside(v.clip, f.hollow())
	}
	for _, strip := range strips {
		if strip.Empty() {
			continue
		}
		v.clip = strip
		sum := c.layer(v)
		for side, e := range b {
			if e.Width <= 0 || e.Color.A == 0 {
				continue
			}
			share := f.share(side)
			if f.view = sum.clipped(v.toDevice.Bounds(share.bounds).Pixels()); f.view.clip.Empty() {
				continue
			}
			f.view = c.layer(f.view)
			if e.Style == display.Dashed || e.Style == display.Dotted {
				c.dashes(f, e, f.sideLine(side), !f.shape.Square())
			} else {
				c.bands(f, e, side)
			}
			share.add(sum.dst, f.view)
			c.release(f.view)
		}
		c.composite(v, sum, opaque)
	}
}

// hollow is a rectangle inside the frame that no edge touches.
func (f *frame) hollow() image.Rectangle {
	r, w := f.shape.Radii, f.widths
	return snap(display.Identity(), f.shape.Rect.Inset([4]float32{
		max(w[display.Top], r[0].Y, r[1].Y) + 1, w[display.Right],
		max(w[display.Bottom], r[2].Y, r[3].Y) + 1, w[display.Left],
	}))
}

// outside cuts hole out of r, and returns what is left above, below and beside it.
func outside(r, hole image.Rectangle) []image.Rectangle {
	if hole = hole.Intersect(r); hole.Empty() {
		return []image.Rectangle{r}
	}
	return []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, hole.Min.Y), image.Rect(r.Min.X, hole.Max.Y, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, hole.Min.Y, hole.Min.X, hole.Max.Y), image.Rect(hole.Max.X, hole.Min.Y, r.Max.X, hole.Max.Y),
	}
}

// A share is the part of a frame that one side draws: what lies between the
// mitres at its two ends.
type share struct {
	bounds display.Rect
	mitres [2]struct{ corner, normal display.Point }
}

// corner returns a corner of the frame, counted clockwise from the top left,
// and the way from there to the same corner of its inner edge.
func (f *frame) corner(i int) (at, inward display.Point) {
	r, w := f.shape.Rect, f.widths
	switch i % 4 {
	case 0:
		return display.Point{X: r.X, Y: r.Y}, display.Point{X: w[display.Left], Y: w[display.Top]}
	case 1:
		return display.Point{X: r.Right(), Y: r.Y}, display.Point{X: -w[display.Right], Y: w[display.Top]}
	case 2:
		return display.Point{X: r.Right(), Y: r.Bottom()}, display.Point{X: -w[display.Right], Y: -w[display.Bottom]}
	}
	return display.Point{X: r.X, Y: r.Bottom()}, display.Point{X: w[display.Left], Y: -w[display.Bottom]}
}

func (f *frame) share(side int) share {
	var s share
	for i, sign := range [2]float32{1, -1} {
		at, inward := f.corner(side + i)
		k := sign / inward.Distance(display.Point{})
		s.mitres[i].corner, s.mitres[i].normal = at, display.Point{X: inward.Y * k, Y: -inward.X * k}
	}
	a, b := f.shape.Radii[side], f.shape.Radii[(side+1)%4]
	depth, size := max(a.Y, b.Y), f.shape.H
	if side%2 == 1 {
		depth, size = max(a.X, b.X), f.shape.W
	}
	var trim [4]float32
	trim[(side+2)%4] = max(0, size-max(depth, f.widths[side]))
	s.bounds = f.shape.Rect.Inset(trim)
	return s
}

// add adds the part of the layer that lies in the share to sum.
func (s *share) add(sum *image.RGBA, layer view) {
	toLocal, _ := layer.toDevice.Invert()
	scale, r := layer.toDevice.Magnification(), layer.clip
	for y := r.Min.Y; y < r.Max.Y; y++ {
		src, dst := row(layer.dst, r.Min.X, r.Max.X, y), row(sum, r.Min.X, r.Max.X, y)
		for i := 0; i < len(src); i += 4 {
			p := load(src[i:])
			if p == 0 {
				continue
			}
			at := toLocal.Apply(centre(r.Min.X+i/4, y))
			cover := float32(1)
			for _, m := range s.mitres {
				cover = min(cover, 0.5+scale*((at.X-m.corner.X)*m.normal.X+(at.Y-m.corner.Y)*m.normal.Y))
			}
			below := load(dst[i:])
			room := float32(^below.alpha()) / float32(max(1, p.alpha()))
			store(dst[i:], below+p.times(uint8(opaque*max(0, min(cover, room)))))
		}
	}
}

// curve returns the outline that lies a fraction of the way in from the outer edge.
func (f *frame) curve(fraction float32) display.RoundRect {
	by := f.widths
	for i, w := range by {
		if by[i] = w * fraction; w >= 2 {
			by[i] = float32(round(by[i]))
		}
	}
	return f.shape.Inset(by)
}

// bands draws the whole frame in one of the styles that are made of rings.
func (c *canvas) bands(f frame, e display.Edge, side int) {
	band := func(from, to float32, color display.Color) {
		c.fillRing(f.view, f.view.place(f.curve(from)), f.view.place(f.curve(to)), ink{color: premultiply(color)})
	}
	sunken, raised := shades(e.Color)
	if side == display.Right || side == display.Bottom {
		sunken, raised = raised, sunken
	}
	switch {
	case e.Style == display.Double && e.Width >= 3:
		band(0, 1.0/3, e.Color)
		band(2.0/3, 1, e.Color)
	case e.Style == display.Groove:
		band(0, 0.5, sunken)
		band(0.5, 1, raised)
	case e.Style == display.Ridge:
		band(0, 0.5, raised)
		band(0.5, 1, sunken)
	case e.Style == display.Inset:
		band(0, 1, sunken)
	case e.Style == display.Outset:
		band(0, 1, raised)
	default:
		band(0, 1, e.Color)
	}
}

// shades returns the dark and the light side of a three-dimensional border.
func shades(c display.Color) (dark, light display.Color) {
	const step = 0x54
	brightest := max(c.R, c.G, c.B)
	if brightest <= step/2 {
		return display.Color{R: step, G: step, B: step, A: c.A}, display.Color{R: 2 * step, G: 2 * step, B: 2 * step, A: c.A}
	}
	k := uint8(opaque * max(0, int(brightest)-step) / int(brightest))
	return display.Color{R: scale8(c.R, k), G: scale8(c.G, k), B: scale8(c.B, k), A: c.A}, c
}

func (f *frame) centreLine() display.Path {
	var p display.Path
	w := f.widths
	p.RoundRect(f.shape.Inset([4]float32{w[0] / 2, w[1] / 2, w[2] / 2, w[3] / 2}))
	return p
}

// sideLine runs along the middle of one side, from end to end.
func (f *frame) sideLine(side int) display.Path {
	if !f.shape.Square() {
		return f.centreLine()
	}
	var ends [2]display.Point
	for i := range ends {
		at, inward := f.corner(side + i)
		if ends[i] = at; side%2 == 0 {
			ends[i].Y += inward.Y / 2
		} else {
			ends[i].X += inward.X / 2
		}
	}
	var p display.Path
	p.Polyline(ends[:]...)
	return p
}

// dashes spaces its dashes or dots so that a whole number of them fits the line.
func (c *canvas) dashes(f frame, e display.Edge, line display.Path, closed bool) {
	w, length := e.Width, line.Length(tolerance)
	dash, gap := w, w
	switch {
	case e.Style == display.Dashed && w < 3:
		dash, gap = 3*w, 2*w
	case e.Style == display.Dashed:
		dash = 2 * w
	}
	switch count := float32(math.Round(float64(length / (dash + gap)))); {
	case count < 1 || w < 2: // thin dashes stay sharp only on whole pixels
	case closed:
		gap = length/count - dash
	default:
		gap = max(0, (length-dash)/count-dash)
	}
	stroke := display.Stroke{Width: w, Dashes: []float32{dash, gap}}
	if e.Style == display.Dotted && w >= 3 {
		stroke.Cap, stroke.Dashes, stroke.DashOffset = display.RoundCap, []float32{0, dash + gap}, -w/2
	}
	p := line.Stroked(&stroke, tolerance/f.view.toDevice.Magnification())
	p.Transform(f.view.toDevice)
	c.fillMask(f.view, c.pathMask(f.view, p, display.NonZero), ink{color: premultiply(e.Color)})
}
