package raster

import (
	"image"

	"golang.org/x/image/draw"

	"miniagent/render/paint/display"
)

// A pictureKey names an image at a size, or a cell of a list at a size.
type pictureKey struct {
	hash uint64
	cell display.Rect
	size image.Point
}

const (
	pictureCacheBytes = 64 << 20
	maxTilePixels     = 4 << 20
)

func (c *canvas) image(v view, it *display.Item) {
	s := v.place(display.RoundRect{Rect: it.Shape.Rect})
	natural := image.Pt(it.Image.Width, it.Image.Height)
	wanted := v.deviceSize(it.Shape.Rect)
	// Sampling skips pixels when it shrinks, so shrunken copies are cached: of the
	// very size if that can then be copied, or else of the nearest halving.
	size := natural
	for size.X >= 2*wanted.X && size.Y >= 2*wanted.Y {
		size = size.Div(2)
	}
	const maxExactPixels = 1 << 20
	if it.Sampling == display.Smooth && s.path == nil && wanted.X*wanted.Y <= maxExactPixels && wanted.X <= size.X {
		size = wanted
	}
	src := c.picture(it.Image, size)
	switch {
	case src.Rect.Empty():
	case s.path == nil && src.Rect.Size() == s.rect.Size():
		drawPixels(v, src, s.rect.Min, opaque)
	default:
		c.fillShape(v, s, sampler{src: src, nearest: it.Sampling == display.Pixelated}.ink(v, it.Shape.Rect))
	}
}

// deviceSize is how many pixels r spans along its own axes.
func (v view) deviceSize(r display.Rect) image.Point {
	if v.toDevice.Upright() {
		return snap(v.toDevice, r).Size()
	}
	scale := v.toDevice.Magnification()
	return image.Pt(max(1, round(r.W*scale)), max(1, round(r.H*scale)))
}

// picture returns the pixels of m at a size, or none if m is damaged.
func (c *canvas) picture(m *display.Image, size image.Point) *image.RGBA {
	return c.pictures.get(pictureKey{hash: m.Hash(), size: size}, pictureCacheBytes, rgbaSize, func() *image.RGBA {
		source := image.Pt(m.Width, m.Height)
		if size == source {
			return m.Pixels()
		}
		// Start from the next larger halving, so that no pixel is skipped.
		for half := source.Div(2); half.X >= size.X && half.Y >= size.Y && half != size; half = half.Div(2) {
			source = half
		}
		src := c.picture(m, source)
		if src.Rect.Empty() {
			return src
		}
		dst := image.NewRGBA(image.Rectangle{Max: size})
		draw.ApproxBiLinear.Scale(dst, dst.Rect, src, src.Rect, draw.Src, nil)
		return dst
	})
}

// tile draws the cell once and repeats its pixels, unless it is so large that
// few copies can show.
func (c *canvas) tile(v view, it *display.Item) {
	cell, area := it.Cell, v.place(display.RoundRect{Rect: it.Shape.Rect})
	if cell.Empty() {
		return
	}
	size := v.deviceSize(display.Rect{W: cell.W, H: cell.H})
	if size.X*size.Y > maxTilePixels {
		c.repeat(v, it)
		return
	}
	src := c.pictures.get(pictureKey{it.List.Hash(), cell, size}, pictureCacheBytes, rgbaSize, func() *image.RGBA {
		dst := image.NewRGBA(image.Rectangle{Max: size})
		toCell := display.Scale(float32(size.X)/cell.W, float32(size.Y)/cell.H).Mul(display.Translate(-cell.X, -cell.Y))
		c.list(view{dst, dst.Rect, dst.Rect, toCell}, it.List)
		return dst
	})
	c.fillShape(v, area, sampler{src: src, nearest: area.path == nil, wrap: true}.ink(v, cell))
}

func (c *canvas) repeat(v view, it *display.Item) {
	const maxCopies = 64 // each way
	toLocal, _ := v.toDevice.Invert()
	cell, toDevice := it.Cell, v.toDevice
	if toDevice.Upright() {
		v = v.clipped(snap(toDevice, it.Shape.Rect))
	}
	shown := toLocal.Bounds(rectOf(v.extent))
	left, top := display.Floor((shown.X-cell.X)/cell.W), display.Floor((shown.Y-cell.Y)/cell.H)
	for y := top; y < top+maxCopies && cell.Y+float32(y)*cell.H < shown.Bottom(); y++ {
		for x := left; x < left+maxCopies && cell.X+float32(x)*cell.W < shown.Right(); x++ {
			v.toDevice = toDevice.Mul(display.Translate(float32(x)*cell.W, float32(y)*cell.H))
			c.list(v, it.List)
		}
	}
}

// A sampler reads colours from a picture.
type sampler struct {
	src           *image.RGBA
	nearest, wrap bool
}

// ink stretches the picture over r.
func (s sampler) ink(v view, r display.Rect) ink {
	toDevice := v.toDevice
	if toDevice.Upright() && !s.wrap {
		r, toDevice = rectOf(snap(toDevice, r)), display.Identity()
	}
	size := rectOf(s.src.Rect)
	m, _ := toDevice.Mul(display.Matrix{A: r.W / size.W, D: r.H / size.H, E: r.X, F: r.Y}).Invert()
	return ink{shader: func(x, y int, out []pixel) {
		for i := range out {
			p := m.Apply(centre(x+i, y))
			if s.nearest {
				out[i] = s.at(display.Floor(p.X), display.Floor(p.Y))
				continue
			}
			// In 256ths of a pixel, from the centre of the first.
			u, w := display.Floor(256*p.X-128), display.Floor(256*p.Y-128)
			left, top, across := u>>8, w>>8, uint64(u&0xff)
			out[i] = mixPixels(
				mixPixels(s.at(left, top), s.at(left+1, top), across),
				mixPixels(s.at(left, top+1), s.at(left+1, top+1), across), uint64(w&0xff))
		}
	}}
}

func (s *sampler) at(x, y int) pixel {
	size := s.src.Rect.Max
	if s.wrap {
		x, y = (x%size.X+size.X)%size.X, (y%size.Y+size.Y)%size.Y
	} else {
		x, y = min(max(x, 0), size.X-1), min(max(y, 0), size.Y-1)
	}
	return load(s.src.Pix[y*s.src.Stride+4*x:])
}
