package svg

import (
	"math"

	"miniagent/render/paint/display"
)

// parsePath reads path data up to its first error.
// https://svgwg.org/svg2-draft/paths.html#PathData
func parsePath(data string) display.Path {
	p := pathParser{scanner: scanner{rest: []byte(data)}}
	var command byte
	for p.more() {
		switch c := p.rest[0]; {
		case c|0x20 >= 'a' && c|0x20 <= 'z':
			command, p.rest = c, p.rest[1:]
		case command|0x20 == 'm':
			command-- // further pairs are lines, and L comes just before M
		case command|0x20 == 'z':
			return p.path
		}
		valid := len(p.path)
		if p.segment(command); p.failed || valid == 0 && command|0x20 != 'm' {
			return p.path[:valid]
		}
	}
	return p.path
}

type pathParser struct {
	scanner
	path       display.Path
	pen, start display.Point
	// control is the last control point, if the last segment was a curve of this kind.
	control display.Point
	curve   byte
}

func (p *pathParser) segment(command byte) {
	from, base := p.pen, display.Point{}
	if command >= 'a' {
		base = from
	}
	point := func() display.Point {
		q := p.point()
		return display.Point{X: base.X + q.X, Y: base.Y + q.Y}
	}
	// A smooth curve mirrors the control point of the one before it.
	firstControl := func(kind byte) display.Point {
		switch {
		case command|0x20 == kind:
			return point()
		case p.curve == kind:
			return display.Point{X: 2*from.X - p.control.X, Y: 2*from.Y - p.control.Y}
		}
		return from
	}
	var curve byte
	switch command | 0x20 {
	case 'm':
		p.pen = point()
		p.start = p.pen
		p.path.MoveTo(p.pen.X, p.pen.Y)
	case 'l':
		p.lineTo(point())
	case 'h':
		p.lineTo(display.Point{X: base.X + p.number(), Y: from.Y})
	case 'v':
		p.lineTo(display.Point{X: from.X, Y: base.Y + p.number()})
	case 'c', 's':
		first := firstControl('c')
		curve, p.control, p.pen = 'c', point(), point()
		p.path.CubeTo(first, p.control, p.pen)
	case 'q', 't':
		curve, p.control, p.pen = 'q', firstControl('q'), point()
		p.path.QuadTo(from, p.control, p.pen)
	case 'a':
		p.arc(p.point(), radians(p.number()), p.flag(), p.flag(), point())
	case 'z':
		p.pen = p.start
		p.path.Close()
	default:
		p.failed = true
	}
	p.curve = curve
}

func (p *pathParser) lineTo(to display.Point) {
	p.pen = to
	p.path.LineTo(to.X, to.Y)
}

// arc solves the arc in the space where its ellipse is a unit circle, and adds
// a cubic for each quarter turn or less.
func (p *pathParser) arc(radius display.Point, tilt float64, large, clockwise bool, to display.Point) {
	space := display.Rotate(tilt).Mul(display.Scale(max(radius.X, -radius.X), max(radius.Y, -radius.Y)))
	toUnit, ok := space.Invert()
	chord := toUnit.Apply(display.Point{X: to.X - p.pen.X, Y: to.Y - p.pen.Y})
	half := float64(chord.Distance(display.Point{})) / 2
	if !ok || !(half > 0) || math.IsInf(half, 0) {
		p.lineTo(to)
		return
	}
	if half > 1 { // the radii are too small to reach
		space, half = space.Mul(display.Scale(float32(half), float32(half))), 1
	}
	sweep := 2 * math.Asin(half)
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	// The pen sets off half the sweep short of the chord's direction.
	heading := math.Atan2(float64(chord.Y), float64(chord.X)) - sweep/2
	steps := max(1, int(math.Ceil(math.Abs(sweep)/(math.Pi/2)-1e-3)))
	turn := sweep / float64(steps)
	handle, stride := 4.0/3*math.Abs(math.Tan(turn/4)), 2*math.Abs(math.Sin(turn/2))
	along := func(from display.Point, angle, distance float64) display.Point {
		d := space.Apply(display.Rotate(angle).Apply(display.Point{X: float32(distance)}))
		return display.Point{X: from.X + d.X, Y: from.Y + d.Y}
	}
	for i := range steps {
		end := to
		if i < steps-1 {
			end = along(p.pen, heading+turn/2, stride)
		}
		p.path.CubeTo(along(p.pen, heading, handle), along(end, heading+turn, -handle), end)
		p.pen, heading = end, heading+turn
	}
}
