package style

import (
	"math"
	"slices"

	"miniagent/dom/csstoken"
	"miniagent/render/css"
)

// lengthRules say which lengths a property takes.
type lengthRules uint8

const (
	signed    lengthRules = 1 << iota // may be negative
	percents                          // may be a percentage
	quirky                            // needs no unit in quirks mode
	userUnits                         // never needs a unit
	anyLength = signed | percents
)

func (r *reader) length(rules lengthRules) (Length, bool) {
	t, least := r.peek(), 0.0
	if rules&signed != 0 {
		least = -unbounded
	}
	bare := t.Kind == csstoken.Number && (t.Number == 0 || rules&quirky != 0 && r.source.quirks)
	q, ok := r.quantity(least, func(q css.Quantity) bool {
		if q.Type == css.Number {
			return bare || rules&userUnits != 0
		}
		return (q.Type == css.Length || q.Type == css.Percentage) && (!q.HasPercent || rules&percents != 0)
	})
	if ok && bare && r.normalize && rules&userUnits == 0 {
		t.Kind, t.Text = csstoken.Dimension, "px"
	}
	return lengthOf(q, least == 0), ok
}

func readAnyLength(r *reader) (Length, bool) { return r.length(anyLength) }

func readPositiveLength(r *reader) (Length, bool) { return r.length(percents) }

func readPixels(r *reader) (float64, bool) {
	l, ok := r.length(signed)
	return l.Px, ok
}

func blendLengths(a, b Length, at float64) (Length, bool) {
	if !a.IsNumeric() || !b.IsNumeric() {
		return a, a == b
	}
	// A zero takes the other's kind, so that 0 to 50% passes through percentages.
	if a == (Length{}) && b.Kind == LengthPercent {
		a = Percent(0)
	} else if b == (Length{}) && a.Kind == LengthPercent {
		b = Percent(0)
	}
	return a.weighted(1-at, b, at), true
}

// length makes the codec of a length or one of the given keywords.
func length(rules lengthRules, keywords ...LengthKind) codec[Length] {
	return codec[Length]{
		parse: func(r *reader) (Length, bool) {
			if r.peek().Kind != csstoken.Ident {
				return r.length(rules)
			}
			kind, ok := readKeyword[LengthKind](r)
			return Length{Kind: kind}, ok && slices.Contains(keywords, kind)
		},
		format: plain(Length.String),
		equal:  Length.equal,
		blend: func(a, b Length, at float64, _ *Style) (Length, bool) {
			l, ok := blendLengths(a, b, at)
			if ok && l.IsNumeric() {
				l = lengthOf(l.quantity(), rules&signed == 0)
			}
			return l, ok
		},
	}
}

// size is the codec of widths and heights.
func size(keywords ...LengthKind) codec[Length] {
	return aliased(length(percents|quirky, append(keywords, LengthMinContent, LengthMaxContent, LengthFitContent, LengthStretch)...),
		"-webkit-fill-available -webkit-min-content -webkit-max-content -webkit-fit-content",
		Length{Kind: LengthStretch}, Length{Kind: LengthMinContent}, Length{Kind: LengthMaxContent}, Length{Kind: LengthFitContent})
}

func pixels(rules lengthRules) codec[float64] {
	least := 0.0
	if rules&signed != 0 {
		least = -maxLength
	}
	return numeric(func(r *reader) (float64, bool) {
		l, ok := r.length(rules)
		return l.Px, ok
	}, FormatPixels, least, maxLength)
}

// lineWidth snaps to whole pixels, and keeps a hairline.
func lineWidth() codec[float64] {
	c := pixels(quirky)
	c.parse = func(r *reader) (float64, bool) {
		l, ok := r.length(quirky)
		return snapLineWidth(l.Px), ok
	}
	return aliased(c, "thin medium thick", 1, 3, 5)
}

func snapLineWidth(px float64) float64 {
	if px > 0 && px < 1 {
		return 1
	}
	return math.Floor(px + 1e-6)
}

func pairOf(parse func(*reader) (Pair, bool), format func(Pair) string) codec[Pair] {
	return codec[Pair]{parse: parse, format: plain(format), equal: Pair.equal, blend: blendPairs}
}

func blendPairs(a, b Pair, at float64, _ *Style) (Pair, bool) {
	x, okX := blendLengths(a.X, b.X, at)
	y, okY := blendLengths(a.Y, b.Y, at)
	return Pair{x, y}, okX && okY
}

func radius() codec[Pair] {
	return pairOf(func(r *reader) (Pair, bool) {
		x, ok := readPositiveLength(r)
		if y, ok := readPositiveLength(r); ok {
			return Pair{x, y}, true
		}
		return Pair{x, x}, ok
	}, func(p Pair) string { return words(p.X.String(), when(!p.X.equal(p.Y), p.Y.String())) })
}

const (
	horizontalEdges = "left center right"
	verticalEdges   = "top center bottom"
)

// positionAxis is one coordinate of a position: a length, an edge, or an offset from an edge.
func positionAxis(edges string) codec[Length] {
	c := length(anyLength)
	c.parse = func(r *reader) (Length, bool) {
		edge, ok := r.oneOf(edges)
		if !ok {
			return readAnyLength(r)
		}
		if edge != 1 {
			if offset, ok := readAnyLength(r); ok && edge == 0 {
				return offset, true
			} else if ok {
				return Percent(100).weighted(1, offset, -1), true
			}
		}
		return Percent(50 * float64(edge)), true
	}
	return c
}

// splitPosition consumes a position, and gives the tokens of each axis.
//
// https://drafts.csswg.org/css-backgrounds/#typedef-bg-position
func splitPosition(r *reader) (x, y []csstoken.Token, ok bool) {
	tokens := r.tokens
	var isKeyword []bool
	for probe := *r; len(isKeyword) < 4; r.tokens = probe.tokens {
		probe.normalize = false
		if _, ok := probe.oneOf(horizontalEdges + " " + verticalEdges); ok {
			isKeyword = append(isKeyword, true)
		} else if _, ok := readAnyLength(&probe); ok {
			isKeyword = append(isKeyword, false)
		} else {
			break
		}
	}
	cut := 1
	if len(isKeyword) == 0 || len(isKeyword) > 2 && !isKeyword[0] {
		return nil, nil, false
	} else if len(isKeyword) > 2 && !isKeyword[1] {
		cut = 2
	}
	x, y = tokens[:cut:cut], tokens[cut:len(isKeyword)]
	if len(y) == 0 {
		y = []csstoken.Token{{Kind: csstoken.Ident, Text: "center"}}
	}
	if x[0].Is("top") || x[0].Is("bottom") || y[0].Is("left") || y[0].Is("right") {
		return y, x, x[0].Kind == csstoken.Ident && y[0].Kind == csstoken.Ident
	}
	return x, y, true
}

func readPosition(r *reader) (p Pair, ok bool) {
	x, y, ok := splitPosition(r)
	if !ok {
		return p, false
	}
	rest := r.tokens
	axis := func(tokens []csstoken.Token, edges string) Length {
		r.tokens = tokens
		l, valid := positionAxis(edges).parse(r)
		ok = ok && valid && r.done()
		return l
	}
	p = Pair{axis(x, horizontalEdges), axis(y, verticalEdges)}
	r.tokens = rest
	return p, ok
}

func position() codec[Pair] { return pairOf(readPosition, Pair.String) }

// transformOrigin drops the third, depth, coordinate.
func transformOrigin() codec[Pair] {
	return pairOf(func(r *reader) (Pair, bool) {
		if len(r.tokens) != 3 {
			return readPosition(r)
		}
		depth := r.tokens[2:]
		r.tokens = r.tokens[:2]
		p, ok := readPosition(r)
		r.tokens = depth
		_, okDepth := readPixels(r)
		return p, ok && okDepth
	}, Pair.String)
}

// fourSides repeats one to four values as the margin shorthand does.
func fourSides[T any](values []T) (sides [4]T, ok bool) {
	if len(values) == 0 || len(values) > 4 {
		return sides, false
	}
	for side, from := range [...][4]int{{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}}[len(values)-1] {
		sides[side] = values[from]
	}
	return sides, true
}

// dashes is stroke-dasharray, whose commas are optional.
func dashes() codec[[]Length] {
	return orKeyword(listOf(length(percents|userUnits), ", ", func(r *reader, parse func(*reader) (Length, bool)) ([]Length, bool) {
		runs, ok := commaSeparated(r, func(r *reader) ([]Length, bool) { return several(r, parse) })
		return slices.Concat(runs...), ok
	}), "none", nil)
}
