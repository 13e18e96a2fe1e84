package style

import (
	"fmt"
	"math"
	"slices"

	"miniagent/dom/csstoken"
	"miniagent/render/css"
)

var currentColor = Color{Current: true}

func colorOf(c css.Color) Color {
	r, g, b, a := c.Bytes()
	return Color{R: r, G: g, B: b, A: a}
}

func (c Color) exact() css.Color { return css.RGBA8(c.R, c.G, c.B, c.A) }

// String serializes c, with the shortest alpha that gives the same byte again.
func (c Color) String() string {
	if c.A == 255 {
		return fmt.Sprintf("rgb(%d, %d, %d)", c.R, c.G, c.B)
	}
	alpha := math.Round(float64(c.A)/2.55) / 100
	if uint8(math.Round(alpha*255+1e-6)) != c.A {
		alpha = math.Round(float64(c.A)/0.255) / 1000
	}
	return fmt.Sprintf("rgba(%d, %d, %d, %s)", c.R, c.G, c.B, formatNumber(alpha))
}

// color takes currentcolor, inside a function, from the given style.
func (r *reader) color(current func() *Style) (Color, bool) {
	if r.keyword("currentcolor") {
		return currentColor, true
	}
	t := r.peek()
	exact, ok := css.ParseColor(t, func() css.Color { return current().Color.exact() })
	if !ok {
		return Color{}, false
	}
	c := colorOf(exact)
	if r.normalize && t.Kind == csstoken.Ident {
		t.Text = t.Keyword()
	} else if r.normalize && (t.Kind == csstoken.Hash || slices.Contains([]string{"rgb", "rgba", "hsl", "hsla", "hwb"}, t.Text)) {
		rewrite(t, c.String())
	}
	r.skip()
	return c, true
}

func readColor(r *reader) (Color, bool) { return r.color(r.style) }

func blendColors(a, b Color, at float64, s *Style) (Color, bool) {
	return colorOf(s.Resolve(a).exact().Mix(s.Resolve(b).exact(), at)), true
}

func color() codec[Color] {
	return codec[Color]{
		parse: readColor, equal: same[Color], blend: blendColors,
		format: func(c Color, s *Style) string { return s.Resolve(c).String() },
	}
}

// textColor is the color property, where currentcolor is the parent's.
func textColor() codec[Color] {
	c := color()
	c.parse = func(r *reader) (Color, bool) {
		v, ok := r.color(r.parent)
		if v.Current {
			v = r.parent().Color
		}
		return v, ok
	}
	return c
}

func paint() codec[Paint] {
	return codec[Paint]{
		parse: func(r *reader) (p Paint, ok bool) {
			t, isURL := r.take(csstoken.URL)
			if isURL {
				p.URL = t.Text
			}
			if p.None = isURL && r.done() || r.keyword("none"); p.None {
				return p, true
			}
			p.Color, ok = readColor(r)
			return p, ok
		},
		format: func(p Paint, s *Style) string {
			return words(when(p.URL != "", formatURL(p.URL)), when(p.None && p.URL == "", "none"), when(!p.None, s.Resolve(p.Color).String()))
		},
		equal: same[Paint],
		blend: func(a, b Paint, at float64, s *Style) (Paint, bool) {
			c, _ := blendColors(a.Color, b.Color, at, s)
			return Paint{Color: c}, a == Paint{Color: a.Color} && b == Paint{Color: b.Color}
		},
	}
}

func formatURL(url string) string { return "url(" + csstoken.Quote(url) + ")" }

// shadow is an entry of box-shadow or, without spread and inset, of text-shadow.
func shadow(isBox bool) codec[Shadow] {
	return codec[Shadow]{
		parse: func(r *reader) (Shadow, bool) { return readShadow(r, isBox) },
		equal: same[Shadow],
		format: func(v Shadow, s *Style) string {
			return words(s.Resolve(v.Color).String(), FormatPixels(v.X), FormatPixels(v.Y), FormatPixels(v.Blur),
				when(isBox, FormatPixels(v.Spread)), when(v.Inset, "inset"))
		},
		blend: func(a, b Shadow, at float64, s *Style) (Shadow, bool) {
			c, _ := blendColors(a.Color, b.Color, at, s)
			return Shadow{lerp(a.X, b.X, at), lerp(a.Y, b.Y, at), max(0, lerp(a.Blur, b.Blur, at)), lerp(a.Spread, b.Spread, at), c, a.Inset}, a.Inset == b.Inset
		},
	}
}

func shadows(isBox bool) codec[[]Shadow] {
	return padded(commaList(shadow(isBox)), func(v Shadow) Shadow { return Shadow{Inset: v.Inset} })
}

func readShadow(r *reader, isBox bool) (Shadow, bool) {
	v := Shadow{Color: currentColor}
	var lengths []float64
	var colorTokens, lengthTokens, insetTokens []csstoken.Token
	all := r.tokens
	for !r.done() && !r.peek().IsDelim(",") {
		from := r.tokens
		if isBox && !v.Inset && r.keyword("inset") {
			v.Inset, insetTokens = true, from[:1]
		} else if c, ok := readColor(r); ok && colorTokens == nil {
			v.Color, colorTokens = c, from[:1]
		} else if ok || lengths != nil {
			return v, false
		} else if lengths, ok = several(r, readPixels); ok {
			lengthTokens = from[:len(lengths)]
		} else {
			return v, false
		}
	}
	if len(lengths) < 2 || len(lengths) > 4 || len(lengths) == 4 && !isBox {
		return v, false
	}
	if r.normalize {
		copy(all, slices.Concat(colorTokens, lengthTokens, insetTokens))
	}
	lengths = append(lengths, 0, 0)
	v.X, v.Y, v.Blur, v.Spread = lengths[0], lengths[1], lengths[2], lengths[3]
	return v, v.Blur >= 0
}

// neutralFilter gives the function of the same name that changes nothing.
func neutralFilter(f FilterFunction) FilterFunction {
	switch f.Name {
	case "brightness", "contrast", "opacity", "saturate":
		return FilterFunction{Name: f.Name, Amount: 1}
	}
	return FilterFunction{Name: f.Name}
}

func readFilter(r *reader) (FilterFunction, bool) {
	if _, ok := r.take(csstoken.URL); ok {
		return FilterFunction{Name: "url"}, true
	}
	f := FilterFunction{Name: r.peek().Text}
	if r.peek().Kind != csstoken.Function {
		return f, false
	}
	return inside(r, func(r *reader) (_ FilterFunction, ok bool) {
		read := readFactor
		switch f.Name {
		case "drop-shadow":
			f.Shadow, ok = readShadow(r, false)
			return f, ok
		case "blur":
			read = readPixels
		case "hue-rotate":
			read = readAngle
		case "brightness", "contrast", "opacity", "saturate", "grayscale", "invert", "sepia":
			f.Amount = 1
		default:
			return f, false
		}
		if r.done() {
			return f, true
		}
		f.Amount, ok = read(r)
		return f, ok && (f.Amount >= 0 || f.Name == "hue-rotate")
	})
}

func filters() codec[[]FilterFunction] {
	dropShadow := shadow(false)
	return padded(spaceList(codec[FilterFunction]{
		parse: readFilter, equal: same[FilterFunction],
		format: func(f FilterFunction, s *Style) string {
			if f.Name == "drop-shadow" {
				return f.Name + "(" + dropShadow.format(f.Shadow, s) + ")"
			}
			return f.Name + "(" + formatNumber(f.Amount) + when(f.Name == "blur", "px") + when(f.Name == "hue-rotate", "deg") + ")"
		},
		blend: func(a, b FilterFunction, at float64, s *Style) (FilterFunction, bool) {
			shadow, _ := dropShadow.blend(a.Shadow, b.Shadow, at, s)
			return FilterFunction{a.Name, lerp(a.Amount, b.Amount, at), shadow}, a.Name == b.Name
		},
	}), neutralFilter)
}
