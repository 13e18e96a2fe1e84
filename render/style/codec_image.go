package style

import (
	"math"
	"slices"
	"strings"

	"miniagent/dom/csstoken"
)

func image() codec[*Image] {
	return orKeyword(codec[*Image]{parse: readImage, format: (*Image).format, equal: (*Image).equal}, "none", nil)
}

func readImage(r *reader) (*Image, bool) {
	if t, ok := r.take(csstoken.URL); ok {
		return &Image{URL: r.source.resolve(t.Text)}, true
	}
	t := r.peek()
	if t.Kind != csstoken.Function {
		return nil, false
	}
	name, repeating := strings.CutPrefix(t.Text, "repeating-")
	g := &Gradient{Repeating: repeating, Center: Pair{Percent(50), Percent(50)}}
	var readShape func(*reader) bool
	switch name {
	case "linear-gradient":
		g.Angle, readShape = 180, g.readDirection
	case "radial-gradient":
		g.Kind, readShape = RadialGradient, g.readRadial
	case "conic-gradient":
		g.Kind, readShape = ConicGradient, g.readConic
	case "image-set", "-webkit-image-set":
		return inside(r, readFirstImage)
	default:
		return nil, false
	}
	return inside(r, func(r *reader) (*Image, bool) {
		before := len(r.tokens)
		skipInterpolation(r)
		ok := readShape(r)
		skipInterpolation(r)
		return &Image{Gradient: g}, ok && (len(r.tokens) == before || r.delim(",")) && g.readStops(r)
	})
}

// readFirstImage takes the first choice of an image-set.
func readFirstImage(r *reader) (image *Image, ok bool) {
	if t, isString := r.take(csstoken.String); isString {
		image, ok = &Image{URL: r.source.resolve(t.Text)}, true
	} else {
		image, ok = readImage(r)
	}
	r.tokens = nil
	return image, ok
}

// skipInterpolation passes over "in oklab": gradients are always drawn in sRGB.
func skipInterpolation(r *reader) {
	if r.keyword("in") {
		r.take(csstoken.Ident)
		if _, ok := r.oneOf("shorter longer increasing decreasing"); ok {
			r.keyword("hue")
		}
	}
}

func (g *Gradient) readDirection(r *reader) bool {
	if angle, ok := readAngle(r); ok {
		g.Angle = angle
		return true
	}
	if !r.keyword("to") {
		return true
	}
	x, y := 0, 0
	for range 2 {
		if i, ok := r.oneOf("left right top bottom"); ok && i < 2 {
			x = 2*i - 1
		} else if ok {
			y = 2*i - 5
		}
	}
	if x != 0 && y != 0 {
		g.CornerX, g.CornerY = x, y
	}
	g.Angle = math.Mod(math.Round(math.Atan2(float64(x), float64(-y))*180/math.Pi)+360, 360)
	return x != 0 || y != 0
}

func (RadialExtent) keywords() string {
	return "farthest-corner farthest-side closest-corner closest-side"
}

func (g *Gradient) readRadial(r *reader) bool {
	for range 2 {
		if i, ok := r.oneOf("ellipse circle"); ok {
			g.Circle = i == 1
		} else if extent, ok := readKeyword[RadialExtent](r); ok {
			g.Extent = extent
		} else if radii, ok := several(r, readPositiveLength); ok {
			g.Extent, g.Radius, g.Circle = ExplicitRadius, Pair{radii[0], radii[len(radii)-1]}, len(radii) == 1
		}
	}
	return readCenter(r, &g.Center)
}

func readCenter(r *reader, center *Pair) (ok bool) {
	if !r.keyword("at") {
		return true
	}
	*center, ok = readPosition(r)
	return ok
}

func (g *Gradient) readConic(r *reader) bool {
	ok := true
	if r.keyword("from") {
		g.Angle, ok = readAngle(r)
	}
	return ok && readCenter(r, &g.Center)
}

func (g *Gradient) readStops(r *reader) bool {
	readOffset := func(r *reader) (Length, bool) {
		if g.Kind == ConicGradient {
			if angle, ok := readAngle(r); ok {
				return Percent(angle / 3.6), true
			}
		}
		return readAnyLength(r)
	}
	stops, ok := commaSeparated(r, func(r *reader) (stops []ColorStop, ok bool) {
		c, hasColor := readColor(r)
		offsets, _ := several(r, readOffset)
		if !hasColor {
			return nil, len(offsets) == 1 // a hint, which is not drawn
		}
		if offsets == nil {
			offsets = []Length{{Kind: LengthAuto}}
		}
		for _, offset := range offsets {
			stops = append(stops, ColorStop{c, offset})
		}
		return stops, len(offsets) <= 2
	})
	g.Stops = slices.Concat(stops...)
	return ok && len(g.Stops) > 0
}

func (i *Image) equal(j *Image) bool {
	if i == j || i == nil || j == nil {
		return i == j
	}
	a, b := i.Gradient, j.Gradient
	if a == nil || b == nil {
		return *i == *j
	}
	return a.Kind == b.Kind && a.Repeating == b.Repeating && a.shape() == b.shape() &&
		slices.EqualFunc(a.Stops, b.Stops, func(a, b ColorStop) bool { return a.Color == b.Color && a.Position.equal(b.Position) })
}

func (i *Image) format(s *Style) string {
	g := i.Gradient
	if g == nil {
		return formatURL(i.URL)
	}
	shape := g.shape()
	return when(g.Repeating, "repeating-") + word("linear radial conic", int(g.Kind)) + "-gradient(" + when(shape != "", shape+", ") +
		joinEach(g.Stops, ", ", func(stop ColorStop) string {
			return words(s.Resolve(stop.Color).String(), when(!stop.Position.IsAuto(), stop.Position.String()))
		}) + ")"
}

// shape serializes what comes before the stops.
func (g *Gradient) shape() string {
	at := when(g.Center != Pair{Percent(50), Percent(50)}, "at "+g.Center.String())
	switch {
	case g.Kind == ConicGradient:
		return words(when(g.Angle != 0, "from "+formatNumber(g.Angle)+"deg"), at)
	case g.Kind == RadialGradient && g.Extent == ExplicitRadius:
		return words(g.Radius.X.String(), when(!g.Circle, g.Radius.Y.String()), at)
	case g.Kind == RadialGradient:
		return words(when(g.Circle, "circle"), when(g.Extent != FarthestCorner, keywordName(g.Extent)), at)
	case g.CornerX != 0:
		return words("to", word(horizontalEdges, g.CornerX+1), word(verticalEdges, g.CornerY+1))
	}
	return when(g.Angle != 180, formatNumber(g.Angle)+"deg")
}

func backgroundSize() codec[BackgroundSize] {
	part := length(percents, LengthAuto)
	auto := Pair{Length{Kind: LengthAuto}, Length{Kind: LengthAuto}}
	c := codec[BackgroundSize]{
		parse: func(r *reader) (BackgroundSize, bool) {
			x, ok := part.parse(r)
			y, hasY := attempt(r, part.parse)
			if !hasY {
				y = auto.Y
			}
			return BackgroundSize{Size: Pair{x, y}}, ok
		},
		format: plain(func(v BackgroundSize) string {
			return words(v.Size.X.String(), when(!v.Size.Y.IsAuto(), v.Size.Y.String()))
		}),
		equal: func(a, b BackgroundSize) bool {
			return a.Cover == b.Cover && a.Contain == b.Contain && a.Size.equal(b.Size)
		},
		blend: func(a, b BackgroundSize, at float64, _ *Style) (BackgroundSize, bool) {
			size, ok := blendPairs(a.Size, b.Size, at, nil)
			return BackgroundSize{Size: size}, ok && a.Size != auto
		},
	}
	return orKeyword(orKeyword(c, "cover", BackgroundSize{Size: auto, Cover: true}), "contain", BackgroundSize{Size: auto, Contain: true})
}

func backgroundRepeat() codec[[2]Repeat] {
	c := simple(func(r *reader) ([2]Repeat, bool) {
		x, ok := readKeyword[Repeat](r)
		if y, hasY := readKeyword[Repeat](r); hasY {
			return [2]Repeat{x, y}, ok
		}
		return [2]Repeat{x, x}, ok
	}, func(v [2]Repeat) string { return words(keywordName(v[0]), when(v[0] != v[1], keywordName(v[1]))) })
	return orKeyword(orKeyword(c, "repeat-x", [2]Repeat{RepeatRepeat, RepeatNoRepeat}), "repeat-y", [2]Repeat{RepeatNoRepeat, RepeatRepeat})
}

func clipRect() codec[ClipRect] {
	edge := length(signed|quirky, LengthAuto)
	return orKeyword(simple(func(r *reader) (ClipRect, bool) {
		if t := r.peek(); t.Kind != csstoken.Function || t.Text != "rect" {
			return ClipRect{}, false
		}
		return inside(r, func(r *reader) (v ClipRect, ok bool) {
			for side := range v.Edges {
				if v.Edges[side], ok = edge.parse(r); !ok {
					return v, false
				}
				r.delim(",")
			}
			v.Set = true
			return v, true
		})
	}, func(v ClipRect) string { return "rect(" + joinEach(v.Edges[:], ", ", Length.String) + ")" }), "auto", ClipRect{})
}

func shape() codec[*Shape] {
	return orKeyword(codec[*Shape]{
		parse:  readShape,
		format: plain((*Shape).String),
		equal:  func(a, b *Shape) bool { return a == b || a != nil && b != nil && a.String() == b.String() },
	}, "none", nil)
}

func readShape(r *reader) (*Shape, bool) {
	if t, ok := r.take(csstoken.URL); ok {
		return &Shape{Kind: ShapeURL, URL: t.Text}, true
	}
	kind := slices.Index([]string{"inset", "circle", "ellipse", "polygon"}, r.peek().Text)
	if kind < 0 || r.peek().Kind != csstoken.Function {
		return nil, false
	}
	s := &Shape{Kind: ShapeKind(kind), Center: Pair{Percent(50), Percent(50)}}
	return inside(r, func(r *reader) (_ *Shape, ok bool) {
		switch s.Kind {
		case ShapeInset:
			insets, _ := several(r, readAnyLength)
			if s.Inset, ok = fourSides(insets); ok && r.keyword("round") {
				radii, _ := several(r, func(r *reader) (Pair, bool) {
					l, ok := readPositiveLength(r)
					return Pair{l, l}, ok
				})
				s.Radii, ok = fourSides(radii)
			}
		case ShapePolygon:
			if _, ok := readKeyword[FillRule](r); ok {
				r.delim(",")
			}
			s.Points, ok = commaSeparated(r, func(r *reader) (Pair, bool) {
				x, okX := readAnyLength(r)
				y, okY := readAnyLength(r)
				return Pair{x, y}, okX && okY
			})
		default:
			radii, _ := several(r, aliased(length(percents), "closest-side", Length{Kind: LengthAuto}).parse)
			radii = append(radii, Length{Kind: LengthAuto}, Length{Kind: LengthAuto})
			s.Radius, ok = Pair{radii[0], radii[1]}, readCenter(r, &s.Center)
		}
		return s, ok
	})
}

func (s *Shape) String() string {
	switch s.Kind {
	case ShapeURL:
		return formatURL(s.URL)
	case ShapePolygon:
		return "polygon(" + joinEach(s.Points, ", ", Pair.String) + ")"
	case ShapeInset:
		var insets, radii [4]string
		for i := range insets {
			insets[i], radii[i] = s.Inset[i].String(), s.Radii[i].X.String()
		}
		return "inset(" + words(joinSides(insets[:]), when(s.Radii != [4]Pair{}, "round "+joinSides(radii[:]))) + ")"
	}
	return word("inset circle ellipse", int(s.Kind)) + "(" + words(
		when(!s.Radius.X.IsAuto(), s.Radius.X.String()), when(!s.Radius.Y.IsAuto(), s.Radius.Y.String()), "at", s.Center.String()) + ")"
}
