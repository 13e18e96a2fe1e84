package style

import (
	"slices"
	"strings"

	"miniagent/dom/csstoken"
)

// A part is the tokens that a shorthand gives one longhand. Nil is the initial value.
type part = []csstoken.Token

// A shorthand sets several longhands.
type shorthand struct {
	name      string
	longhands []*property
	grammar
}

// A grammar cuts a shorthand's value into parts, and joins their serializations.
type grammar struct {
	// split consumes tokens. Each part is validated afterwards.
	split func(r *reader, longhands []*property, parts []part) bool
	// join gives "" if the shorthand cannot express the values.
	join func(longhands []*property, values []string, computed bool) string
}

func (t *table) shorthand(name, longhands string, g grammar) {
	s := &shorthand{name: name, grammar: g}
	for name := range strings.FieldsSeq(longhands) {
		p := t.longhand(name)
		s.longhands, p.shorthands = append(s.longhands, p), append(p.shorthands, s)
	}
	t.byName[name] = named{shorthand: s}
}

// addShorthands adds wider shorthands first, as serialization prefers them.
func (t *table) addShorthands() {
	const line = "width style color"
	sides, pair, anyOrder := grammar{splitSides, joinAllSides}, grammar{splitPair, joinPair}, grammar{splitAnyOrder, joinAnyOrder}
	borders := func(name, edges string) {
		t.shorthand(name, words(expand("border-*-width", edges), expand("border-*-style", edges), expand("border-*-color", edges)), grammar{splitBorders, joinBorders})
	}
	borders("border", sideNames)
	borders("border-block", "block-start block-end")
	borders("border-inline", "inline-start inline-end")
	for _, pattern := range []string{"margin-*", "padding-*", "scroll-margin-*", "scroll-padding-*", "border-*-width", "border-*-style", "border-*-color", "inset-*"} {
		if name := strings.Replace(pattern, "-*", "", 1); name == "inset" {
			t.shorthand(name, sideNames, sides)
		} else {
			t.shorthand(name, expand(pattern, sideNames), sides)
		}
		t.shorthand(expand(pattern, "block"), expand(pattern, "block-start block-end"), pair)
		t.shorthand(expand(pattern, "inline"), expand(pattern, "inline-start inline-end"), pair)
	}
	for edge := range strings.FieldsSeq(sideNames + " block-start block-end inline-start inline-end") {
		t.shorthand("border-"+edge, expand("border-"+edge+"-*", line), anyOrder)
	}
	t.shorthand("border-radius", expand("border-*-radius", cornerNames), grammar{splitRadii, joinRadii})
	t.shorthand("border-spacing", expand("-webkit-border-*-spacing", "horizontal vertical"), pair)
	t.shorthand("outline", expand("outline-*", "color style width"), anyOrder)
	t.shorthand("column-rule", expand("column-rule-*", line), anyOrder)
	t.shorthand("columns", "column-width column-count", anyOrder)
	t.shorthand("overflow", "overflow-x overflow-y", pair)
	t.shorthand("overscroll-behavior", "overscroll-behavior-x overscroll-behavior-y", pair)
	t.shorthand("contain-intrinsic-size", "contain-intrinsic-width contain-intrinsic-height", pair)
	t.shorthand("container", "container-name container-type", grammar{splitSlashes, joinSlashes})
	t.shorthand("gap", "row-gap column-gap", pair)
	for _, subject := range []string{"content", "items", "self"} {
		t.shorthand("place-"+subject, "align-"+subject+" justify-"+subject, pair)
	}
	t.shorthand("flex", "flex-grow flex-shrink flex-basis", grammar{splitFlex, joinAll})
	t.shorthand("flex-flow", "flex-direction flex-wrap", anyOrder)
	t.shorthand("grid", expand("grid-*", "template-rows template-columns template-areas auto-flow auto-rows auto-columns"), grammar{splitGrid, joinGrid})
	t.shorthand("grid-template", expand("grid-template-*", "rows columns areas"), grammar{splitGridTemplate, joinGrid})
	t.shorthand("grid-area", expand("grid-*", "row-start column-start row-end column-end"), grammar{splitGridLines, joinSlashes})
	t.shorthand("grid-row", "grid-row-start grid-row-end", grammar{splitGridLines, joinSlashes})
	t.shorthand("grid-column", "grid-column-start grid-column-end", grammar{splitGridLines, joinSlashes})
	t.shorthand("font", "font-style font-variant-caps font-weight font-stretch font-size line-height font-family", grammar{splitFont, joinFont})
	t.shorthand("font-variant", "font-variant-caps font-variant-ligatures font-variant-numeric", grammar{splitAnyOrder, joinGiven})
	t.shorthand("white-space", "white-space-collapse text-wrap-mode", grammar{splitWhiteSpace, joinWhiteSpace})
	t.shorthand("text-wrap", "text-wrap-mode text-wrap-style", grammar{splitAnyOrder, joinGiven})
	t.shorthand("text-decoration", expand("text-decoration-*", "line thickness style color"), grammar{splitAnyOrder, joinGiven})
	t.shorthand("list-style", expand("list-style-*", "position image type"), grammar{splitListStyle, joinAnyOrder})
	t.shorthand("background", expand("background-*", "image position-x position-y size repeat attachment origin clip color"), layered(splitBackground, joinBackground))
	t.shorthand("background-position", "background-position-x background-position-y", layered(splitPositionAxes, joinAll))
	t.shorthand("mask", "mask-image", grammar{splitMask, joinAll})
	t.shorthand("transition", expand("transition-*", "property duration timing-function delay behavior"), layered(splitTransition, joinTimed))
	t.shorthand("animation", expand("animation-*", "duration timing-function delay iteration-count direction fill-mode play-state name"), layered(splitAnyOrder, joinAnimation))

	all := &shorthand{name: "all", grammar: grammar{
		func(*reader, []*property, []part) bool { return false },
		func([]*property, []string, bool) string { return "" },
	}}
	for _, p := range t.longhands {
		if p.physical == nil && p.name != "direction" && p.name != "unicode-bidi" {
			all.longhands, p.shorthands = append(all.longhands, p), slices.Insert(p.shorthands, 0, all)
		}
	}
	t.byName[all.name] = named{shorthand: all}
}

// cut consumes a value of p, and gives its tokens, or nil.
func (r *reader) cut(p *property) part {
	from := r.tokens
	if r.done() || !p.accept(r) {
		return nil
	}
	n := len(from) - len(r.tokens)
	return from[:n:n]
}

// cutAll consumes as many values of p as there are.
func (r *reader) cutAll(p *property) (parts []part) {
	for next := r.cut(p); next != nil; next = r.cut(p) {
		parts = append(parts, next)
	}
	return parts
}

// slashes consumes everything, cut at each slash.
func (r *reader) slashes() []part {
	parts := csstoken.Split(r.tokens, "/")
	r.tokens = nil
	if slices.ContainsFunc(parts, func(p part) bool { return len(p) == 0 }) {
		return nil
	}
	return parts
}

func splitSides(r *reader, longhands []*property, parts []part) bool {
	sides, ok := fourSides(r.cutAll(longhands[0]))
	copy(parts, sides[:])
	return ok
}

func joinSides(v []string) string {
	n := 4
	for _, implied := range [...]int{1, 0, 0} {
		if v[n-1] != v[implied] {
			break
		}
		n--
	}
	return strings.Join(v[:n], " ")
}

func joinAllSides(_ []*property, values []string, _ bool) string { return joinSides(values) }

func joinAll(_ []*property, values []string, _ bool) string { return strings.Join(values, " ") }

func splitPair(r *reader, longhands []*property, parts []part) bool {
	parts[0] = r.cut(longhands[0])
	if parts[1] = r.cut(longhands[1]); parts[1] == nil {
		parts[1] = parts[0]
	}
	return parts[0] != nil
}

func joinPair(_ []*property, values []string, _ bool) string {
	return words(values[0], when(values[0] != values[1], values[1]))
}

// cutAny gives the next tokens to the first longhand that has none and takes them.
func (r *reader) cutAny(longhands []*property, parts []part) bool {
	for i, p := range longhands {
		if parts[i] == nil {
			if parts[i] = r.cut(p); parts[i] != nil {
				return true
			}
		}
	}
	return false
}

func splitAnyOrder(r *reader, longhands []*property, parts []part) (found bool) {
	for r.cutAny(longhands, parts) {
		found = true
	}
	return found
}

// given blanks the values that are initial.
func given(longhands []*property, values []string, computed bool) []string {
	values = slices.Clone(values)
	for i, p := range longhands {
		if values[i] == p.initial || computed && values[i] == p.format(Initial()) {
			values[i] = ""
		}
	}
	return values
}

// joinGiven leaves out the initial values.
func joinGiven(longhands []*property, values []string, computed bool) string {
	if text := words(given(longhands, values, computed)...); text != "" {
		return text
	}
	return values[0]
}

func joinAnyOrder(longhands []*property, values []string, computed bool) string {
	if computed {
		return words(values...)
	}
	return joinGiven(longhands, values, false)
}

// splitBorders serves longhands that list the widths of some edges, then their styles, then their colours.
func splitBorders(r *reader, longhands []*property, parts []part) bool {
	edges := len(longhands) / 3
	var one [3]part
	ok := splitAnyOrder(r, []*property{longhands[0], longhands[edges], longhands[2*edges]}, one[:])
	for i := range parts {
		parts[i] = one[i/edges]
	}
	return ok
}

func joinBorders(longhands []*property, values []string, computed bool) string {
	edges := len(longhands) / 3
	for i, v := range values {
		if v != values[i/edges*edges] {
			return ""
		}
	}
	return joinAnyOrder([]*property{longhands[0], longhands[edges], longhands[2*edges]}, []string{values[0], values[edges], values[2*edges]}, computed)
}

func splitRadii(r *reader, _ []*property, parts []part) bool {
	axes := r.slashes()
	for _, axis := range axes {
		corners, ok := fourSides(axis)
		if !ok {
			return false
		}
		for i := range parts {
			parts[i] = append(parts[i], corners[i])
		}
	}
	return len(axes) == 1 || len(axes) == 2
}

func joinRadii(_ []*property, values []string, _ bool) string {
	var x, y [4]string
	for i, v := range values {
		tokens := csstoken.Parse(v)
		x[i], y[i] = tokens[0].String(), tokens[len(tokens)-1].String()
	}
	return joinSides(x[:]) + when(x != y, " / "+joinSides(y[:]))
}

func splitSlashes(r *reader, _ []*property, parts []part) bool {
	found := r.slashes()
	copy(parts, found)
	return found != nil && len(found) <= len(parts)
}

func joinSlashes(longhands []*property, values []string, _ bool) string {
	n := len(values)
	for n > 1 && (values[n-1] == longhands[n-1].initial || values[n-1] == values[max(0, n-1-len(values)/2)] && isLineName(csstoken.Parse(values[n-1]))) {
		n--
	}
	return strings.Join(values[:n], " / ")
}

// layered applies the grammar of one layer to each item of a list.
func layered(split func(*reader, []*property, []part) bool, join func([]*property, []string, bool) string) grammar {
	// The colour of a background is the one longhand here that is not a list.
	isList := func(p *property) bool { return p.name != "background-color" }
	return grammar{
		split: func(r *reader, longhands []*property, parts []part) bool {
			for first := true; first || r.delim(","); first = false {
				layer := make([]part, len(parts))
				if !split(r, longhands, layer) {
					return false
				}
				for i, p := range longhands {
					if !isList(p) {
						parts[i] = layer[i]
						continue
					}
					if !first {
						parts[i] = append(parts[i], csstoken.Token{Kind: csstoken.Delim, Text: ","})
					}
					if layer[i] == nil {
						layer[i] = csstoken.Parse(p.initial)
					}
					parts[i] = append(parts[i], layer[i]...)
				}
			}
			return true
		},
		join: func(longhands []*property, values []string, computed bool) string {
			lists := make([][]part, len(values))
			for i, v := range values {
				lists[i] = csstoken.Split(csstoken.Parse(v), ",")
			}
			layers := make([]string, len(lists[0]))
			for n := range layers {
				layer := make([]string, len(values))
				for i, p := range longhands {
					if isList(p) || n == len(layers)-1 {
						layer[i] = csstoken.Serialize(cycle(lists[i], n))
					}
				}
				layers[n] = join(longhands, layer, computed)
			}
			return strings.Join(layers, ", ")
		},
	}
}
