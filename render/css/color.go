package css

import (
	"math"
	"slices"
	"strconv"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"

	"miniagent/dom/csstoken"
)

// A Color is sRGB, perhaps out of gamut, with straight alpha.
type Color struct {
	colorful.Color
	Alpha float64
}

// RGBA8 makes a Color from bytes.
func RGBA8(r, g, b, a uint8) Color {
	return Color{colorful.Color{R: float64(r) / 255, G: float64(g) / 255, B: float64(b) / 255}, float64(a) / 255}
}

// Bytes clips c to the gamut.
func (c Color) Bytes() (r, g, b, a uint8) {
	// The small excess keeps exact halves, such as 50%, from rounding down.
	toByte := func(v float64) uint8 {
		if math.IsNaN(v) {
			return 0
		}
		return uint8(max(0, min(v, 1))*255 + 0.500001)
	}
	return toByte(c.R), toByte(c.G), toByte(c.B), toByte(c.Alpha)
}

// ParseColor reads a colour. It calls current only where currentcolor is used.
//
// https://drafts.csswg.org/css-color-5/
func ParseColor(t *csstoken.Token, current func() Color) (Color, bool) {
	switch {
	case t.Kind == csstoken.Hash:
		return hexColor(t.Text)
	case t.Is("currentcolor"):
		return current(), true
	case t.Kind == csstoken.Ident:
		return namedColor(t.Keyword())
	case t.Kind != csstoken.Function:
		return Color{}, false
	case t.Text == "color-mix":
		return mixedColor(csstoken.Split(t.Children, ","), current)
	case t.Text == "light-dark":
		if len(t.Children) != 3 {
			return Color{}, false
		}
		return ParseColor(&t.Children[0], current)
	}
	return functionalColor(t.Text, t.Children, current)
}

func hexColor(digits string) (Color, bool) {
	if len(digits) == 3 || len(digits) == 4 {
		var long []byte
		for _, digit := range []byte(digits) {
			long = append(long, digit, digit)
		}
		digits = string(long)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	v, err := strconv.ParseUint(digits, 16, 32)
	return RGBA8(uint8(v>>24), uint8(v>>16), uint8(v>>8), uint8(v)), err == nil && len(digits) == 8
}

func namedColor(name string) (Color, bool) {
	if c, ok := colornames.Map[name]; ok {
		return RGBA8(c.R, c.G, c.B, c.A), true
	}
	switch name {
	case "transparent":
		return Color{}, true
	case "rebeccapurple":
		return hexColor("639")
	case "canvas", "field", "window", "highlighttext", "selecteditemtext", "accentcolortext":
		return hexColor("fff")
	case "canvastext", "fieldtext", "buttontext", "buttonborder", "marktext", "windowtext":
		return hexColor("000")
	case "buttonface":
		return hexColor("efefef")
	case "graytext":
		return hexColor("808080")
	case "linktext", "-webkit-link":
		return hexColor("00e")
	case "visitedtext":
		return hexColor("551a8b")
	case "activetext":
		return hexColor("f00")
	case "mark":
		return hexColor("ff0")
	case "highlight", "selecteditem", "accentcolor":
		return hexColor("0075ff")
	case "-webkit-focus-ring-color":
		return hexColor("101010")
	}
	return Color{}, false
}

type channels = [3]float64

// A colorSpace converts between sRGB and the channels that CSS writes.
type colorSpace struct {
	name     string
	channels string   // one letter each
	full     channels // what 100% means
	to       func(channels) colorful.Color
	from     func(colorful.Color) channels
}

func three(a, b, c float64) channels { return channels{a, b, c} }

func times(v channels, by float64) channels { return channels{v[0] * by, v[1] * by, v[2] * by} }

func labToColor(v channels) colorful.Color {
	return colorful.XyzD50(colorful.LabToXyzWhiteRef(v[0]/100, v[1]/100, v[2]/100, colorful.D50))
}

func colorToLab(c colorful.Color) channels {
	x, y, z := c.XyzD50()
	return times(three(colorful.XyzToLabWhiteRef(x, y, z, colorful.D50)), 100)
}

var colorSpaces = [...]colorSpace{
	{"rgb", "rgb", channels{255, 255, 255},
		func(v channels) colorful.Color { return colorful.Color{R: v[0] / 255, G: v[1] / 255, B: v[2] / 255} },
		func(c colorful.Color) channels { return times(three(c.R, c.G, c.B), 255) }},
	{"hsl", "hsl", channels{0, 100, 100},
		func(v channels) colorful.Color {
			return colorful.Hsl(v[0], max(0, min(v[1]/100, 1)), max(0, min(v[2]/100, 1)))
		},
		func(c colorful.Color) channels { h, s, l := c.Hsl(); return channels{h, s * 100, l * 100} }},
	{"hwb", "hwb", channels{0, 100, 100},
		func(v channels) colorful.Color {
			total := max(100, v[1]+v[2])
			value := 1 - v[2]/total
			return colorful.Hsv(v[0], 1-v[1]/total/max(value, 1e-9), value)
		},
		func(c colorful.Color) channels {
			h, s, v := c.Hsv()
			return channels{h, (1 - s) * v * 100, (1 - v) * 100}
		}},
	{"lab", "lab", channels{100, 125, 125}, labToColor, colorToLab},
	{"lch", "lch", channels{100, 150, 0},
		func(v channels) colorful.Color { return labToColor(three(colorful.OkLchToOkLab(v[0], v[1], v[2]))) },
		func(c colorful.Color) channels {
			v := colorToLab(c)
			return three(colorful.OkLabToOkLch(v[0], v[1], v[2]))
		}},
	{"oklab", "lab", channels{1, 0.4, 0.4},
		func(v channels) colorful.Color { return colorful.OkLab(v[0], v[1], v[2]) },
		func(c colorful.Color) channels { return three(c.OkLab()) }},
	{"oklch", "lch", channels{1, 0.4, 0},
		func(v channels) colorful.Color { return colorful.OkLch(v[0], v[1], v[2]) },
		func(c colorful.Color) channels { return three(c.OkLch()) }},
	{"srgb", "rgb", channels{1, 1, 1},
		func(v channels) colorful.Color { return colorful.Color{R: v[0], G: v[1], B: v[2]} },
		func(c colorful.Color) channels { return three(c.R, c.G, c.B) }},
	{"srgb-linear", "rgb", channels{1, 1, 1},
		func(v channels) colorful.Color { return colorful.LinearRgb(v[0], v[1], v[2]) },
		func(c colorful.Color) channels { return three(c.LinearRgb()) }},
	{"display-p3", "rgb", channels{1, 1, 1},
		func(v channels) colorful.Color { return colorful.DisplayP3(v[0], v[1], v[2]) },
		func(c colorful.Color) channels { return three(c.DisplayP3()) }},
	{"xyz", "xyz", channels{1, 1, 1},
		func(v channels) colorful.Color { return colorful.Xyz(v[0], v[1], v[2]) },
		func(c colorful.Color) channels { return three(c.Xyz()) }},
}

func findColorSpace(name string) *colorSpace {
	if name == "rgba" || name == "hsla" {
		name = name[:3]
	}
	for i := range colorSpaces {
		if colorSpaces[i].name == name {
			return &colorSpaces[i]
		}
	}
	return nil
}

func functionalColor(name string, args []csstoken.Token, current func() Color) (c Color, ok bool) {
	origin, relative := Color{Alpha: 1}, len(args) > 2 && args[0].Is("from")
	if relative {
		if origin, ok = ParseColor(&args[1], current); !ok {
			return c, false
		}
		args = args[2:]
	}
	if name == "color" && len(args) > 0 {
		name, args = args[0].Keyword(), args[1:]
	}
	space := findColorSpace(name)
	if space == nil {
		return c, false
	}
	if relative {
		args = space.substitute(args, origin)
	}
	switch parts := csstoken.Split(args, ","); {
	case len(args) == 2*len(parts)-1 && (len(parts) == 3 || len(parts) == 4):
		args = slices.Concat(parts...)
	case len(args) == 5 && args[3].IsDelim("/"):
		args = append(args[:3:3], args[4])
	case len(args) != 3:
		return c, false
	}
	values := [4]float64{3: origin.Alpha}
	for i := range args {
		full := 1.0
		if i < 3 {
			full = space.full[i]
		}
		if values[i], ok = channel(&args[i], full); !ok {
			return c, false
		}
	}
	return Color{space.to(channels(values[:3])), max(0, min(values[3], 1))}, true
}

// channel reads one channel. That of a hue has no full value.
func channel(t *csstoken.Token, full float64) (float64, bool) {
	q, ok := Evaluate(t, nil)
	switch {
	case !ok:
		return 0, t.Is("none")
	case full == 0:
		return math.Mod(math.Mod(q.Value, 360)+360, 360), q.Type == Number || q.Type == Angle
	}
	return q.Resolve(full), q.Type == Number || q.Type == Percentage
}

// substitute replaces the channel keywords of a relative colour.
func (s *colorSpace) substitute(tokens []csstoken.Token, origin Color) []csstoken.Token {
	tokens = slices.Clone(tokens)
	values := s.from(origin.Color)
	for i := range tokens {
		t := &tokens[i]
		t.Children = s.substitute(t.Children, origin)
		if t.Is("alpha") {
			t.Kind, t.Number = csstoken.Number, origin.Alpha
		}
		for j, value := range values {
			if t.Is(s.channels[j : j+1]) {
				t.Kind, t.Number = csstoken.Number, value
			}
		}
	}
	return tokens
}

func mixedColor(parts [][]csstoken.Token, current func() Color) (Color, bool) {
	space := findColorSpace("oklab")
	if len(parts) == 3 && len(parts[0]) >= 2 && parts[0][0].Is("in") {
		space, parts = findColorSpace(parts[0][1].Keyword()), parts[1:]
	}
	if space == nil || len(parts) != 2 {
		return Color{}, false
	}
	var colors [2]Color
	shares := [2]float64{-1, -1}
	for i, part := range parts {
		found := 0
		for j := range part {
			if c, ok := ParseColor(&part[j], current); ok {
				colors[i], found = c, found+1
			} else if q, ok := Evaluate(&part[j], nil); ok && q.Type == Percentage && q.Percent >= 0 && q.Percent <= 100 {
				shares[i] = q.Percent / 100
			} else {
				return Color{}, false
			}
		}
		if found != 1 {
			return Color{}, false
		}
	}
	switch {
	case shares[0] < 0 && shares[1] < 0:
		shares = [2]float64{0.5, 0.5}
	case shares[0] < 0:
		shares[0] = 1 - shares[1]
	case shares[1] < 0:
		shares[1] = 1 - shares[0]
	}
	total := shares[0] + shares[1]
	if total == 0 {
		return Color{}, true
	}
	c := space.mix(colors[0], colors[1], shares[1]/total)
	c.Alpha *= min(total, 1)
	return c, true
}

// Mix goes from c, at 0, to d, at 1, in premultiplied sRGB.
func (c Color) Mix(d Color, at float64) Color { return findColorSpace("srgb").mix(c, d, at) }

func (s *colorSpace) mix(a, b Color, at float64) Color {
	alpha := a.Alpha + (b.Alpha-a.Alpha)*at
	if alpha <= 0 {
		return Color{}
	}
	v, w := s.from(a.Color), s.from(b.Color)
	for i := range v {
		switch {
		case s.full[i] != 0:
			v[i] += (w[i] - v[i]) * at * b.Alpha / alpha
		case a.isGrey():
			v[i] = w[i]
		case !b.isGrey():
			v[i] = math.Mod(v[i]+math.Remainder(w[i]-v[i], 360)*at+360, 360)
		}
	}
	return Color{s.to(v), alpha}
}

func (c Color) isGrey() bool { return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 1e-4 }
