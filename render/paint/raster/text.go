package raster

import (
	"image"
	"math"
	"sync"

	"miniagent/render/paint/display"
	"miniagent/render/text"
)

const (
	// subpixels is how many horizontal positions within a pixel a glyph is cached at.
	subpixels       = 4
	maxCachedSize   = 192
	glyphCacheBytes = 4 << 20
)

type glyphKey struct {
	id    text.GlyphID
	size  float32
	phase int32
}

func (c *canvas) text(v view, run *display.Run, color display.Color) {
	c.shaped = run.Font.Shape(c.shaped[:0], run.Text)
	m, p := v.toDevice, premultiply(color)
	if !m.Upright() || m.A != m.D || run.Font.Size*m.A > maxCachedSize {
		var pen display.Pen
		for _, g := range c.shaped {
			g.ID.Outline(&pen, g.Size, run.Origin.X+g.X, run.Origin.Y+g.Y)
		}
		pen.Path.Transform(m)
		c.fillMask(v, c.pathMask(v, pen.Path, display.NonZero), ink{color: p})
		return
	}
	origin := m.Apply(run.Origin)
	baseline, margin := round(origin.Y), 4*run.Font.Size*m.A
	for _, g := range c.shaped {
		x := origin.X + g.X*m.A
		if x+margin < float32(v.clip.Min.X) || x-margin > float32(v.clip.Max.X) {
			continue
		}
		position := round(x * subpixels)
		phase := position & (subpixels - 1)
		key := glyphKey{g.ID, g.Size * m.A, int32(phase)}
		mask := c.glyphs.get(key, glyphCacheBytes, alphaSize, func() *image.Alpha { return c.drawGlyph(key) })
		at := image.Pt((position-phase)/subpixels, baseline+round(g.Y*m.D))
		r := mask.Rect.Add(at).Intersect(v.clip)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			coverRow(row(v.dst, r.Min.X, r.Max.X, y), p, maskRow(mask, r.Min.X-at.X, r.Max.X-at.X, y-at.Y))
		}
	}
}

func (c *canvas) drawGlyph(key glyphKey) *image.Alpha {
	var pen display.Pen
	key.id.Outline(&pen, key.size, float32(key.phase)/subpixels, 0)
	hint(pen.Path, key.size)
	mask := image.NewAlpha(pen.Path.Bounds().Pixels())
	if !mask.Rect.Empty() {
		c.scanPath(mask, pen.Path)
	}
	contrast := glyphContrast()
	for i, a := range mask.Pix {
		mask.Pix[i] = contrast[a]
	}
	return mask
}

// The heights of the embedded faces' small letters and capitals, in ems. The
// three families are close enough in the second, and small text is mostly sans.
const xHeight, capHeight = 0.528, 0.688

// hint stretches a small glyph vertically so that the tops of letters fall on
// pixel boundaries, which is most of what makes small text sharp.
func hint(p display.Path, size float32) {
	const smallest, largest = 7, 32
	if size < smallest || size > largest {
		return
	}
	x, capital := xHeight*size, capHeight*size
	toX := float32(display.Floor(x + 0.65))
	toCapital := max(toX+1, float32(display.Floor(capital+0.6)))
	for i := range p {
		for _, y := range [...]*float32{&p[i].C1.Y, &p[i].C2.Y, &p[i].To.Y} {
			switch height := -*y; {
			case height > capital:
				*y += capital - toCapital
			case height > x:
				*y = -toX - (height-x)*(toCapital-toX)/(capital-x)
			case height > 0:
				*y *= toX / x
			}
		}
	}
}

// glyphContrast lifts partial coverage a little: blending in sRGB makes thin
// stems look lighter than they are.
var glyphContrast = sync.OnceValue(func() *[256]uint8 {
	var table [256]uint8
	for i := range table {
		table[i] = uint8(opaque*math.Pow(float64(i)/opaque, 0.9) + 0.5)
	}
	return &table
})
