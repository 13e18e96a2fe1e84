package raster

import (
	"math"

	"miniagent/render/paint/display"
)

// A ramp is a gradient's colours, tabulated from its first stop to its last.
type ramp struct {
	colors       []pixel
	first, scale float32
	repeat       bool
}

// newRamp mixes premultiplied colours, as CSS does. It has about two entries
// for each pixel that it will span, so hard stops stay sharp.
func newRamp(g *display.Gradient, pixelsPerUnit float32) ramp {
	const minSteps, maxSteps = 16, 4096
	stops := g.Stops
	first, last := stops[0], stops[len(stops)-1]
	extent := max(last.Offset-first.Offset, 1e-6)
	steps := min(max(round(2*extent*pixelsPerUnit), minSteps), maxSteps)
	colors := make([]pixel, steps+2)
	colors[0], colors[steps+1] = premultiply(first.Color), premultiply(last.Color)
	for i := range steps {
		offset := first.Offset + extent*(float32(i)+0.5)/float32(steps)
		for len(stops) > 1 && offset >= stops[1].Offset {
			stops = stops[1:]
		}
		if colors[i+1] = premultiply(stops[0].Color); len(stops) > 1 {
			t := (offset - stops[0].Offset) / (stops[1].Offset - stops[0].Offset)
			colors[i+1] = mixPixels(colors[i+1], premultiply(stops[1].Color), uint64(min(max(round(256*t), 0), 256)))
		}
	}
	return ramp{colors, first.Offset, float32(steps) / extent, g.Repeat}
}

func (r *ramp) at(offset float32) pixel {
	steps := float32(len(r.colors) - 2)
	position := (offset - r.first) * r.scale
	if r.repeat {
		position -= steps * float32(display.Floor(position/steps))
	}
	switch {
	case position >= steps:
		return r.colors[len(r.colors)-1]
	case position >= 0:
		return r.colors[int(position)+1]
	}
	return r.colors[0]
}

func gradientInk(g *display.Gradient, toDevice display.Matrix) ink {
	if len(g.Stops) == 0 {
		return ink{}
	}
	space := toDevice.Mul(g.Space)
	m, ok := space.Invert()
	if !ok {
		return ink{color: premultiply(g.Stops[len(g.Stops)-1].Color)}
	}
	if g.Kind == display.Linear {
		r := newRamp(g, space.Magnification())
		return ink{shader: func(x, y int, out []pixel) {
			start := m.Apply(centre(0, y)).X
			if m.A == 0 {
				color := r.at(start)
				for i := range out {
					out[i] = color
				}
				return
			}
			for i := range out {
				out[i] = r.at(start + m.A*float32(x+i))
			}
		}}
	}
	const pixelsPerTurn = 1024
	r, conic := newRamp(g, max(space.Magnification(), pixelsPerTurn)), g.Kind == display.Conic
	return ink{shader: func(x, y int, out []pixel) {
		for i := range out {
			if p := m.Apply(centre(x+i, y)); conic {
				out[i] = r.at(0.5 + float32(math.Atan2(float64(-p.X), float64(p.Y))/(2*math.Pi)))
			} else {
				out[i] = r.at(p.Distance(display.Point{}))
			}
		}
	}}
}
