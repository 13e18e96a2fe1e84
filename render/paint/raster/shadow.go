package raster

import (
	"image"

	"miniagent/render/paint/display"
)

// A shadowKey describes a blurred shape whose straight middle is cut short.
type shadowKey struct {
	size  image.Point
	radii display.Radii
	blur  blur
}

const (
	shadowCacheBytes = 8 << 20
	maxShadowPixels  = 16 << 20
)

func (c *canvas) shadow(v view, box display.RoundRect, s display.Shadow) {
	caster := box.Grown(s.Spread)
	if s.Inset {
		caster = box.Grown(-s.Spread)
	}
	caster.Rect = caster.Moved(s.Offset.X, s.Offset.Y)
	k := ink{color: premultiply(s.Color)}
	if s.Blur > 0 {
		k = c.blurredInk(v, caster, s)
	}
	switch {
	case s.Blur > 0 && s.Inset:
		c.fillShape(v, v.place(box), k)
	case s.Blur > 0:
		around := display.RoundRect{Rect: caster.Rect.Grown(s.Blur / 2 * display.BlurReach)}
		c.fillRing(v, v.place(around), v.place(box), k)
	case s.Inset:
		c.fillRing(v, v.place(box), v.place(caster), k)
	default:
		c.fillRing(v, v.place(caster), v.place(box), k)
	}
}

// blurredInk has the shadow's colour where the blurred caster is or, for an
// inset shadow, where it is not. Only the corners are really blurred: the rows
// and columns between them are all alike.
func (c *canvas) blurredInk(v view, caster display.RoundRect, s display.Shadow) ink {
	upright := v
	if scale := v.toDevice.Magnification(); !v.toDevice.Upright() {
		upright.toDevice = display.Scale(scale, scale)
	}
	full, b := upright.place(caster), newBlur(s.Blur/2*v.toDevice.Magnification())
	reach, r := b.reach(), full.radii
	top, bottom := full.curved()
	before := image.Pt(ceil(max(r[0].X, r[3].X))+reach, top+reach)
	after := image.Pt(ceil(max(r[1].X, r[2].X))+reach, bottom+reach)
	size := image.Pt(min(full.rect.Dx(), before.X+1+after.X), min(full.rect.Dy(), before.Y+1+after.Y))
	if size.X*size.Y > maxShadowPixels {
		return ink{}
	}
	mask := c.shadows.get(shadowKey{size, r, b}, shadowCacheBytes, alphaSize, func() *image.Alpha {
		small := shape{rect: image.Rectangle{Max: size}, radii: r}
		mask := image.NewAlpha(small.rect.Inset(-reach))
		combine(mask, c.shapeMask(view{clip: small.rect}, small), func(_, b uint8) uint8 { return b })
		b.apply(mask.Pix, mask.Rect.Dx(), mask.Rect.Dy(), 1)
		return mask
	})
	color, cut := premultiply(s.Color), full.rect.Size().Sub(size)
	var invert uint8
	if s.Inset {
		invert = opaque
	}
	at := func(x, y int) pixel {
		x, y = x-full.rect.Min.X, y-full.rect.Min.Y
		x, y = x-min(max(0, x-before.X), cut.X), y-min(max(0, y-before.Y), cut.Y)
		return color.times(mask.AlphaAt(x, y).A ^ invert)
	}
	if v.toDevice.Upright() {
		from := full.rect.Min.X + before.X
		return ink{shader: func(x, y int, out []pixel) {
			middle := at(from, y)
			for i := range out {
				if out[i] = middle; uint(x+i-from) > uint(cut.X) {
					out[i] = at(x+i, y)
				}
			}
		}}
	}
	toLocal, _ := v.toDevice.Invert()
	m := upright.toDevice.Mul(toLocal)
	return ink{shader: func(x, y int, out []pixel) {
		for i := range out {
			p := m.Apply(centre(x+i, y))
			out[i] = at(display.Floor(p.X), display.Floor(p.Y))
		}
	}}
}

func centre(x, y int) display.Point { return display.Point{X: float32(x) + 0.5, Y: float32(y) + 0.5} }
