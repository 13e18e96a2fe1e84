package raster

import (
	"image"
	"image/draw"

	"miniagent/render/paint/display"
)

// tolerance is how many device pixels a flattened curve may stray.
const tolerance = 0.05

func (c *canvas) path(v view, it *display.Item) {
	k := ink{color: premultiply(it.Brush.Color)}
	if len(it.Brush.Gradient.Stops) > 0 {
		k = gradientInk(&it.Brush.Gradient, v.toDevice)
	}
	p := it.Path
	if it.Stroke.Width > 0 {
		p = p.Stroked(&it.Stroke, tolerance/v.toDevice.Magnification())
	}
	p.Transform(v.toDevice)
	c.fillMask(v, c.pathMask(v, p, it.Rule), k)
}

// pathMask returns the coverage of a path that is in device pixels.
//
// The scanner knows only the non-zero rule. Under even-odd each contour toggles
// the coverage, which is right unless a contour crosses itself.
func (c *canvas) pathMask(v view, p display.Path, rule display.FillRule) *image.Alpha {
	mask := image.NewAlpha(p.Bounds().Pixels().Intersect(v.extent))
	if !mask.Rect.Overlaps(v.clip) {
		return mask
	}
	if rule == display.NonZero {
		c.scanPath(mask, p)
		return mask
	}
	for len(p) > 0 {
		end := 1
		for end < len(p) && p[end].Verb != display.MoveTo {
			end++
		}
		combine(mask, c.pathMask(v, p[:end], display.NonZero), func(a, b uint8) uint8 { return max(a, b) - min(a, b) })
		p = p[end:]
	}
	return mask
}

func (c *canvas) scanPath(mask *image.Alpha, p display.Path) {
	area := rectOf(mask.Rect)
	c.scanner.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	p.Flatten(tolerance, func(points []display.Point, _ bool) {
		from := points[len(points)-1]
		for _, to := range points {
			c.scanLine(from.X-area.X, from.Y-area.Y, to.X-area.X, to.Y-area.Y, area.W, area.H)
			from = to
		}
	})
	c.readScanner(mask)
}

func (c *canvas) readScanner(mask *image.Alpha) {
	// The scanner's fast path needs a destination that starts at the origin.
	atOrigin := image.Alpha{Pix: mask.Pix, Stride: mask.Stride, Rect: c.scanner.Bounds()}
	c.scanner.DrawOp = draw.Src
	c.scanner.Draw(&atOrigin, atOrigin.Rect, image.Opaque, image.Point{})
}

// scanLine adds an edge, pressed against the sides where it leaves them: the
// scanner takes time in proportion to an edge's length, and can overflow.
func (c *canvas) scanLine(x0, y0, x1, y1, width, height float32) {
	top, bottom := min(max(y0, 0), height), min(max(y1, 0), height)
	slope := (float64(x1) - float64(x0)) / (float64(y1) - float64(y0))
	if top == bottom || slope-slope != 0 {
		return
	}
	xAt := func(y float32) float32 {
		return float32(min(max(float64(x0)+(float64(y)-float64(y0))*slope, 0), float64(width)))
	}
	c.scanner.MoveTo(xAt(top), top)
	if min(x0, x1) < 0 || max(x0, x1) > width {
		sides := [2]float32{0, width}
		if x0 > x1 {
			sides = [2]float32{width, 0}
		}
		for _, x := range sides {
			if y := float32(float64(y0) + (float64(x)-float64(x0))/slope); y > min(top, bottom) && y < max(top, bottom) {
				c.scanner.LineTo(x, y)
			}
		}
	}
	c.scanner.LineTo(xAt(bottom), bottom)
}
