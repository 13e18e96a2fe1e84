package svg

import (
	"math"
	"strings"

	"github.com/tdewolff/parse/v2/strconv"

	"miniagent/dom"
	"miniagent/render/paint/display"
)

// A scanner reads the numbers of an attribute. After the first that is
// missing, it has failed and gives zeros.
type scanner struct {
	rest   []byte
	failed bool
}

// more skips separators and reports whether anything is left.
func (s *scanner) more() bool {
	for len(s.rest) > 0 && (s.rest[0] <= ' ' || s.rest[0] == ',') {
		s.rest = s.rest[1:]
	}
	return len(s.rest) > 0 && !s.failed
}

func (s *scanner) number() float32 {
	s.more()
	v, n := strconv.ParseFloat(s.rest)
	if s.failed = s.failed || n == 0 || !(math.Abs(v) <= math.MaxFloat32); s.failed {
		return 0
	}
	s.rest = s.rest[n:]
	return float32(v)
}

func (s *scanner) point() display.Point { return display.Point{X: s.number(), Y: s.number()} }

// flag reads a 0 or a 1, which needs no separator after it.
func (s *scanner) flag() bool {
	if !s.more() || s.rest[0]|1 != '1' {
		s.failed = true
		return false
	}
	set := s.rest[0] == '1'
	s.rest = s.rest[1:]
	return set
}

// numbers reads a list, as far as it is valid.
func numbers(text string) []float32 {
	var list []float32
	for s := (scanner{rest: []byte(text)}); s.more(); {
		if v := s.number(); !s.failed {
			list = append(list, v)
		}
	}
	return list
}

// parseLength gives pixels. Of a list it reads the first entry.
func parseLength(text string, percentBase, em float32) (float32, bool) {
	s := scanner{rest: []byte(text)}
	v := s.number()
	unit := string(s.rest)
	if end := strings.IndexAny(unit, " \t\n,"); end >= 0 {
		unit = unit[:end]
	}
	switch unit {
	case "", "px":
	case "%":
		v *= percentBase / 100
	case "em":
		v *= em
	case "ex":
		v *= em / 2
	case "rem", "pc":
		v *= 16
	case "pt":
		v *= 96.0 / 72
	case "in":
		v *= 96
	case "cm":
		v *= 96 / 2.54
	case "mm":
		v *= 96 / 25.4
	default:
		return 0, false
	}
	return v, !s.failed
}

// ParseTransform reads a transform attribute. An invalid one changes nothing.
func ParseTransform(text string) display.Matrix {
	m := display.Identity()
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimLeft(text, " \t\r\n,") {
		name, rest, _ := strings.Cut(text, "(")
		arguments, rest, closed := strings.Cut(rest, ")")
		step, ok := transformFunction(strings.TrimSpace(name), numbers(arguments))
		if !ok || !closed {
			return display.Identity()
		}
		m, text = m.Mul(step), rest
	}
	return m
}

func transformFunction(name string, a []float32) (display.Matrix, bool) {
	switch n := len(a); {
	case name == "matrix" && n == 6:
		return display.Matrix{A: a[0], B: a[1], C: a[2], D: a[3], E: a[4], F: a[5]}, true
	case name == "translate" && n == 1:
		return display.Translate(a[0], 0), true
	case name == "translate" && n == 2:
		return display.Translate(a[0], a[1]), true
	case name == "scale" && (n == 1 || n == 2):
		return display.Scale(a[0], a[n-1]), true
	case name == "rotate" && n == 1:
		return display.Rotate(radians(a[0])), true
	case name == "rotate" && n == 3:
		return about(display.Point{X: a[1], Y: a[2]}, display.Rotate(radians(a[0]))), true
	case name == "skewX" && n == 1:
		return display.Matrix{A: 1, C: float32(math.Tan(radians(a[0]))), D: 1}, true
	case name == "skewY" && n == 1:
		return display.Matrix{A: 1, B: float32(math.Tan(radians(a[0]))), D: 1}, true
	}
	return display.Matrix{}, false
}

func radians(degrees float32) float64 { return float64(degrees) * math.Pi / 180 }

// about returns m with its origin moved to a point.
func about(origin display.Point, m display.Matrix) display.Matrix {
	return display.Translate(origin.X, origin.Y).Mul(m).Mul(display.Translate(-origin.X, -origin.Y))
}

// ViewBox reads an element's viewBox attribute, if it has a valid one.
func ViewBox(el *dom.Node) (display.Rect, bool) {
	v := numbers(el.Attr("viewBox"))
	if len(v) != 4 || v[2] <= 0 || v[3] <= 0 {
		return display.Rect{}, false
	}
	return display.Rect{X: v[0], Y: v[1], W: v[2], H: v[3]}, true
}

// fit maps box into area as a preserveAspectRatio attribute says.
func fit(box, area display.Rect, preserve string) display.Matrix {
	sx, sy := area.W/box.W, area.H/box.H
	switch {
	case strings.Contains(preserve, "none"):
	case strings.Contains(preserve, "slice"):
		sx = max(sx, sy)
		sy = sx
	default:
		sx = min(sx, sy)
		sy = sx
	}
	align := func(axis string) float32 {
		switch {
		case strings.Contains(preserve, axis+"Min"):
			return 0
		case strings.Contains(preserve, axis+"Max"):
			return 1
		}
		return 0.5
	}
	return display.Matrix{
		A: sx, D: sy,
		E: area.X - box.X*sx + (area.W-box.W*sx)*align("x"),
		F: area.Y - box.Y*sy + (area.H-box.H*sy)*align("Y"),
	}
}
