package raster

import (
	"image"

	"miniagent/render/paint/display"
)

// layer returns v with a transparent destination of its own.
func (c *canvas) layer(v view) view {
	var memory []byte
	if last := len(c.spare) - 1; last >= 0 {
		memory, c.spare = c.spare[last], c.spare[:last]
	}
	size := 4 * v.clip.Dx() * v.clip.Dy()
	if cap(memory) < size {
		memory = make([]byte, size)
	} else {
		memory = memory[:size]
		clear(memory)
	}
	v.dst = &image.RGBA{Pix: memory, Stride: 4 * v.clip.Dx(), Rect: v.clip}
	return v
}

func (c *canvas) release(layer view) {
	const maxSpare = 4
	if len(c.spare) < maxSpare {
		c.spare = append(c.spare, layer.dst.Pix)
	}
}

// composite draws a layer and releases it.
func (c *canvas) composite(v, layer view, alpha uint8) {
	drawPixels(v, layer.dst, image.Point{}, alpha)
	c.release(layer)
}

// drawPixels draws src, moved by offset.
func drawPixels(v view, src *image.RGBA, offset image.Point, alpha uint8) {
	r := src.Rect.Add(offset).Intersect(v.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		from, dst := row(src, r.Min.X-offset.X, r.Max.X-offset.X, y-offset.Y), row(v.dst, r.Min.X, r.Max.X, y)
		for ; len(from) >= 4 && len(dst) >= 4; from, dst = from[4:], dst[4:] {
			p := load(from)
			if alpha != opaque && p != 0 {
				p = p.times(alpha)
			}
			blend(dst, p)
		}
	}
}

// maxLayers bounds the memory of nested effects; deeper ones draw nothing.
const maxLayers = 32

// flatten draws a list into a new layer.
func (c *canvas) flatten(v view, l *display.List) view {
	if c.layers == maxLayers {
		v.clip = image.Rectangle{}
	}
	layer := c.layer(v)
	c.layers++
	c.list(layer, l)
	c.layers--
	return layer
}

func (c *canvas) opacity(v view, it *display.Item) {
	c.composite(v, c.flatten(v, it.List), uint8(round(opaque*min(1, it.Opacity))))
}

func (c *canvas) mask(v view, it *display.Item) {
	layer, mask := c.flatten(v, it.List), c.flatten(v, it.Mask)
	for i := 0; i < len(layer.dst.Pix); i += 4 {
		store(layer.dst.Pix[i:], load(layer.dst.Pix[i:]).times(mask.dst.Pix[i+3]))
	}
	c.release(mask)
	c.composite(v, layer, opaque)
}

// clip draws straight onto the destination, and then restores what was there
// outside the shape. For an upright shape that is only at the corners.
func (c *canvas) clip(v view, it *display.Item) {
	s := v.place(it.Shape)
	edges := []image.Rectangle{v.clip}
	if s.path == nil {
		v, edges = v.clipped(s.rect), nil
	}
	if s.path == nil && !s.square() {
		top, bottom := s.curved()
		r := s.rect
		for _, band := range outside(r, image.Rect(r.Min.X, r.Min.Y+top, r.Max.X, max(r.Min.Y+top, r.Max.Y-bottom))) {
			left, right := ceil(max(s.radii[0].X, s.radii[3].X)), ceil(max(s.radii[1].X, s.radii[2].X))
			edges = append(edges, outside(band, image.Rect(r.Min.X+left, r.Min.Y, max(r.Min.X+left, r.Max.X-right), r.Max.Y))...)
		}
	}
	var saved []*image.RGBA
	for _, r := range edges {
		if r = r.Intersect(v.clip); !r.Empty() {
			before := image.NewRGBA(r)
			for y := r.Min.Y; y < r.Max.Y; y++ {
				copy(row(before, r.Min.X, r.Max.X, y), row(v.dst, r.Min.X, r.Max.X, y))
			}
			saved = append(saved, before)
		}
	}
	c.list(v, it.List)
	for _, before := range saved {
		v.clip = before.Rect
		restore(v.dst, before, c.shapeMask(v, s))
	}
}

// restore puts back the pixels of before, as far as keep does not cover them.
func restore(dst, before *image.RGBA, keep *image.Alpha) {
	r := before.Rect
	for y := r.Min.Y; y < r.Max.Y; y++ {
		old, now := row(before, r.Min.X, r.Max.X, y), row(dst, r.Min.X, r.Max.X, y)
		for i := 0; i < len(now); i += 4 {
			if was, is := load(old[i:]), load(now[i:]); was != is {
				a := keep.AlphaAt(r.Min.X+i/4, y).A
				store(now[i:], mixPixels(was, is, uint64(a)+uint64(a>>7)))
			}
		}
	}
}

// mixPixels goes t/256 of the way from a to b.
func mixPixels(a, b pixel, t uint64) pixel {
	from, to := (uint64(a)|uint64(a)<<24)&evenBytes, (uint64(b)|uint64(b)<<24)&evenBytes
	lanes := (from*(256-t) + to*t + 0x0080008000800080) >> 8 & evenBytes
	return pixel(lanes | lanes>>24)
}

func (c *canvas) filter(v view, it *display.Item) {
	f := it.Filter
	b := newBlur(f.Blur * v.toDevice.Magnification())
	source := v
	source.clip, source.extent = v.clip.Inset(-b.reach()), v.extent.Inset(-b.reach())
	layer := c.flatten(source, it.List)
	m := layer.dst
	b.apply(m.Pix, m.Rect.Dx(), m.Rect.Dy(), 4)
	if f.Colors != (display.ColorMatrix{}) {
		recolor(m.Pix, &f.Colors)
	}
	c.composite(v, layer, opaque)
}

func recolor(pix []byte, m *display.ColorMatrix) {
	for ; len(pix) >= 4; pix = pix[4:] {
		r, g, b, a := float32(pix[0]), float32(pix[1]), float32(pix[2]), float32(pix[3])
		for i, k := range m {
			pix[i] = uint8(min(a, max(0, k[0]*r+k[1]*g+k[2]*b+k[3]*a+0.5)))
		}
	}
}
