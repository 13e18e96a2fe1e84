package raster

import (
	"encoding/binary"
	"image"

	"miniagent/render/paint/display"
)

// A pixel is premultiplied RGBA with red in the low byte, as image.RGBA stores it.
type pixel uint32

const opaque = 0xff

func premultiply(c display.Color) pixel {
	return (pixel(c.R) | pixel(c.G)<<8 | pixel(c.B)<<16 | opaque<<24).times(c.A)
}

func (p pixel) alpha() uint8 { return uint8(p >> 24) }

// times scales all four channels by a/255, rounding, with one multiplication.
func (p pixel) times(a uint8) pixel {
	lanes := scaleLanes((uint64(p)|uint64(p)<<24)&evenBytes, uint64(a))
	return pixel(lanes | lanes>>24)
}

const evenBytes = 0x00ff00ff00ff00ff

func scaleLanes(lanes, a uint64) uint64 {
	lanes = lanes*a + 0x0080008000800080
	return (lanes + lanes>>8&evenBytes) >> 8 & evenBytes
}

func (p pixel) over(below pixel) pixel { return p + below.times(^p.alpha()) }

func scale8(a, b uint8) uint8 {
	v := uint32(a)*uint32(b) + 0x80
	return uint8((v + v>>8) >> 8)
}

func load(b []byte) pixel     { return pixel(binary.LittleEndian.Uint32(b)) }
func store(b []byte, p pixel) { binary.LittleEndian.PutUint32(b, uint32(p)) }

// row returns the bytes of the pixels from x0 up to x1.
func row(m *image.RGBA, x0, x1, y int) []byte {
	start := m.PixOffset(x0, y)
	return m.Pix[start : start+4*(x1-x0)]
}

func maskRow(m *image.Alpha, x0, x1, y int) []uint8 {
	start := m.PixOffset(x0, y)
	return m.Pix[start : start+x1-x0]
}

// fillRow draws one colour over a row.
func fillRow(dst []byte, p pixel) {
	pair := uint64(p) | uint64(p)<<32
	if p.alpha() == opaque {
		const seed = 64 // bytes written singly, before copying takes over
		head := dst[:min(len(dst), seed)]
		for ; len(head) >= 4; head = head[4:] {
			store(head, p)
		}
		for done := seed; done < len(dst); done *= 2 {
			copy(dst[done:], dst[:done])
		}
		return
	}
	// What lies below is mostly flat, so the last result is usually right again.
	rest, below, result := uint64(^p.alpha()), uint64(0), pair
	for ; len(dst) >= 8; dst = dst[8:] {
		if two := binary.LittleEndian.Uint64(dst); two != below {
			below, result = two, pair+(scaleLanes(two&evenBytes, rest)|scaleLanes(two>>8&evenBytes, rest)<<8)
		}
		binary.LittleEndian.PutUint64(dst, result)
	}
	if len(dst) >= 4 {
		store(dst, p.over(load(dst)))
	}
}

// coverRow draws one colour over a row, through a mask.
func coverRow(dst []byte, p pixel, cover []uint8) {
	for i, a := range cover {
		if a != 0 {
			at := dst[4*i : 4*i+4]
			store(at, p.times(a).over(load(at)))
		}
	}
}

// blend draws p over one pixel.
func blend(at []byte, p pixel) {
	switch p.alpha() {
	case 0:
	case opaque:
		store(at, p)
	default:
		store(at, p.over(load(at)))
	}
}

// An ink is one colour or, if it has a shader, a colour for each pixel.
type ink struct {
	color pixel
	// shader fills out with the colours of the pixels that start at (x, y).
	shader func(x, y int, out []pixel)
}

// span draws the pixels of row y from x0 up to x1, through cover unless that is nil.
func (c *canvas) span(v *view, x0, x1, y int, k ink, cover []uint8) {
	from, to := max(x0, v.clip.Min.X), min(x1, v.clip.Max.X)
	if from >= to {
		return
	}
	dst := row(v.dst, from, to, y)
	if cover != nil {
		cover = cover[from-x0 : to-x0]
	}
	switch {
	case k.shader != nil:
		c.colors = resized(c.colors, to-from)
		k.shader(from, y, c.colors)
		for i, p := range c.colors {
			if cover != nil {
				p = p.times(cover[i])
			}
			blend(dst[4*i:4*i+4], p)
		}
	case cover != nil:
		coverRow(dst, k.color, cover)
	default:
		fillRow(dst, k.color)
	}
}

func (c *canvas) fillRect(v view, r image.Rectangle, k ink) {
	if r = r.Intersect(v.clip); r.Empty() {
		return
	}
	c.span(&v, r.Min.X, r.Max.X, r.Min.Y, k, nil)
	first, flat := row(v.dst, r.Min.X, r.Max.X, r.Min.Y), k.shader == nil && k.color.alpha() == opaque
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		if flat {
			copy(row(v.dst, r.Min.X, r.Max.X, y), first)
		} else {
			c.span(&v, r.Min.X, r.Max.X, y, k, nil)
		}
	}
}

func (c *canvas) fillMask(v view, mask *image.Alpha, k ink) {
	r := mask.Rect.Intersect(v.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		c.span(&v, r.Min.X, r.Max.X, y, k, maskRow(mask, r.Min.X, r.Max.X, y))
	}
}

func resized[E pixel | uint8](s []E, n int) []E {
	if cap(s) < n {
		return make([]E, n, 2*n)
	}
	return s[:n]
}
