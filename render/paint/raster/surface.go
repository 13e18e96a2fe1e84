// Package raster draws display lists into pixels on the CPU.
//
// A pixel's value never depends on which other pixels are drawn with it, so
// redrawing only the damage gives exactly the picture that a full redraw would.
package raster

import (
	"image"
	"math"

	"miniagent/render/paint/display"
)

// Draw returns the picture of l in a viewport of width by height CSS pixels,
// with scale device pixels to each.
func Draw(l *display.List, width, height int, scale float32) *image.RGBA {
	var s Surface
	s.Resize(int(math.Ceil(float64(float32(width)*scale))), int(math.Ceil(float64(float32(height)*scale))), scale)
	s.Update(l)
	return s.Image()
}

// A Surface holds the picture of one list after another, with the glyphs and
// images that they use. It is for one goroutine. Call Resize first.
type Surface struct {
	pixels *image.RGBA
	scale  float32
	shown  *display.List
	stale  bool
	canvas canvas
}

// Resize sets the size in device pixels, and how many of them make a CSS pixel.
// If either changed, the next Update draws everything.
func (s *Surface) Resize(width, height int, scale float32) {
	if bounds := image.Rect(0, 0, width, height); s.pixels == nil || s.pixels.Rect != bounds {
		s.pixels, s.stale = image.NewRGBA(bounds), true
	}
	if s.scale != scale {
		s.scale, s.stale = scale, true
	}
}

// Image returns the pixels, which Update changes in place. They are transparent
// where the list draws nothing.
func (s *Surface) Image() *image.RGBA { return s.pixels }

// Update makes the surface show l, and returns the rectangles that it redrew.
func (s *Surface) Update(l *display.List) []image.Rectangle {
	toDevice, all := display.Scale(s.scale, s.scale), s.pixels.Rect
	var damage []image.Rectangle
	if s.stale {
		damage = append(damage, all)
	} else {
		view := display.Rect{W: float32(all.Dx()) / s.scale, H: float32(all.Dy()) / s.scale}
		for _, r := range display.Damage(s.shown, l, view.Grown(bleed/s.scale)) {
			if area := touched(toDevice, r).Intersect(all); !area.Empty() {
				damage = append(damage, area)
			}
		}
	}
	s.shown, s.stale = l, false
	for _, area := range damage {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			clear(row(s.pixels, area.Min.X, area.Max.X, y))
		}
		s.canvas.list(view{dst: s.pixels, clip: area, extent: all, toDevice: toDevice}, l)
	}
	return damage
}

// bleed is how many device pixels snapping and anti-aliasing can add to an item.
const bleed = 2

func touched(toDevice display.Matrix, r display.Rect) image.Rectangle {
	return toDevice.Bounds(r).Pixels().Inset(-bleed)
}
