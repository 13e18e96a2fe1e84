package style

import (
	"slices"
	"strings"

	"miniagent/dom/csstoken"
)

// The shorthands with a grammar of their own. The indexes follow the lists of longhands in addShorthands.

// fill gives each longhand one word of text.
func fill(parts []part, text string) bool {
	for i, t := range csstoken.Parse(text) {
		parts[i] = part{t}
	}
	return true
}

func splitFlex(r *reader, longhands []*property, parts []part) bool {
	if r.keyword("none") {
		return fill(parts, "0 0 auto")
	}
	fill(parts, "1 1 0%")
	var basis part
	if r.peek().Kind != csstoken.Number {
		basis = r.cut(longhands[2])
	}
	grow := r.cut(longhands[0])
	if grow != nil {
		parts[0] = grow
		if shrink := r.cut(longhands[1]); shrink != nil {
			parts[1] = shrink
		}
	}
	if basis == nil {
		basis = r.cut(longhands[2])
	}
	if basis != nil {
		parts[2] = basis
	}
	return grow != nil || basis != nil
}

func splitFont(r *reader, longhands []*property, parts []part) bool {
	if _, ok := r.oneOf("caption icon menu message-box small-caption status-bar"); ok {
		return fill(parts[4:], "16px normal Arial")
	}
	for r.peek().Kind != csstoken.Percentage {
		if !r.keyword("normal") && !r.cutAny(longhands[:4], parts) {
			break
		}
	}
	if parts[4] = r.cut(longhands[4]); r.delim("/") {
		if parts[5] = r.cut(longhands[5]); parts[5] == nil {
			return false
		}
	}
	parts[6] = r.cut(longhands[6])
	return parts[4] != nil && parts[6] != nil
}

func joinFont(longhands []*property, values []string, computed bool) string {
	set := given(longhands, values, computed)
	return words(set[0], set[1], set[2], set[3], values[4], when(set[5] != "", "/ "+set[5]), values[6])
}

const whiteSpaceKeywords = "normal nowrap pre pre-wrap pre-line"

var whiteSpaceMeanings = [...]string{"collapse wrap", "collapse nowrap", "preserve nowrap", "preserve wrap", "preserve-breaks wrap"}

func splitWhiteSpace(r *reader, longhands []*property, parts []part) bool {
	if len(r.tokens) == 1 {
		if i, ok := r.oneOf(whiteSpaceKeywords); ok {
			return fill(parts, whiteSpaceMeanings[i])
		}
	}
	return splitAnyOrder(r, longhands, parts)
}

func joinWhiteSpace(longhands []*property, values []string, computed bool) string {
	if i := slices.Index(whiteSpaceMeanings[:], words(values...)); i >= 0 {
		return word(whiteSpaceKeywords, i)
	}
	return joinGiven(longhands, values, computed)
}

// splitListStyle gives a lone "none" to the type as well as the image.
func splitListStyle(r *reader, longhands []*property, parts []part) bool {
	ok := splitAnyOrder(r, longhands, parts)
	if parts[1] != nil && parts[1][0].Is("none") && parts[2] == nil {
		parts[2] = parts[1]
	}
	return ok
}

func splitPositionAxes(r *reader, _ []*property, parts []part) (ok bool) {
	parts[0], parts[1], ok = splitPosition(r)
	return ok
}

func splitBackground(r *reader, longhands []*property, parts []part) (found bool) {
	const image, x, size, repeat, origin, clip, color = 0, 1, 3, 4, 6, 7, 8
	for ; !r.done() && !r.peek().IsDelim(","); found = true {
		if r.cutAny(longhands[image:x], parts) || r.cutAny(longhands[repeat:], parts[repeat:]) {
			continue
		}
		if parts[x] != nil || !splitPositionAxes(r, nil, parts[x:]) {
			return false
		}
		if r.delim("/") && !r.cutAny(longhands[size:repeat], parts[size:]) {
			return false
		}
	}
	if parts[clip] == nil {
		parts[clip] = parts[origin]
	}
	return found && (parts[color] == nil || r.done())
}

func joinBackground(longhands []*property, v []string, computed bool) string {
	if computed {
		return words(v[8], v[0], v[4], v[5], v[1], v[2], "/", v[3], v[6], v[7])
	}
	set := given(longhands, v, false)
	text := words(set[0], when(words(set[1:4]...) != "", v[1]+" "+v[2]), when(set[3] != "", "/ "+v[3]), words(set[4:]...))
	return text + when(text == "", "none")
}

// splitMask keeps the first image alone.
func splitMask(r *reader, longhands []*property, parts []part) bool {
	for !r.done() {
		if !r.cutAny(longhands, parts) {
			r.skip()
		}
	}
	return parts[0] != nil
}

// splitTransition tries the property last, since it can be any word.
func splitTransition(r *reader, longhands []*property, parts []part) (found bool) {
	for r.cutAny(longhands[1:], parts[1:]) || r.cutAny(longhands[:1], parts) {
		found = true
	}
	return found
}

// joinTimed keeps a zero duration where a delay would otherwise be taken for it.
func joinTimed(longhands []*property, values []string, computed bool) string {
	if values[1] == "0s" && values[3] != "0s" {
		set := given(longhands, values, computed)
		return words(set[0], values[1], words(set[2:]...))
	}
	return joinGiven(longhands, values, computed)
}

func joinAnimation(longhands []*property, values []string, computed bool) string {
	if !computed {
		return words(values...)
	}
	text := words(given(longhands, values, true)...)
	return text + when(text == "", "none")
}

func isLineName(p part) bool { return len(p) == 1 && p[0].Kind == csstoken.Ident && !p[0].Is("auto") }

// splitGridLines repeats a name in place of a line that is left out.
func splitGridLines(r *reader, longhands []*property, parts []part) bool {
	ok := splitSlashes(r, longhands, parts)
	for i := 1; i < len(parts); i++ {
		if from := parts[max(0, i-len(parts)/2)]; parts[i] == nil && isLineName(from) {
			parts[i] = from
		}
	}
	return ok
}

func splitGridTemplate(r *reader, _ []*property, parts []part) bool {
	if len(r.tokens) == 1 && r.keyword("none") {
		return true
	}
	axes := r.slashes()
	if axes == nil || len(axes) > 2 {
		return false
	}
	copy(parts, axes)
	if !slices.ContainsFunc(axes[0], func(t csstoken.Token) bool { return t.Kind == csstoken.String }) {
		return len(axes) == 2
	}
	// Each string is a row of areas, followed by that row's size unless it is auto.
	parts[0] = nil
	for i, t := range axes[0] {
		if t.Kind != csstoken.String {
			parts[0] = append(parts[0], t)
			continue
		}
		parts[2] = append(parts[2], t)
		if rest := axes[0][i+1:]; len(rest) == 0 || rest[0].Kind == csstoken.String || rest[0].Kind == csstoken.Brackets {
			parts[0] = append(parts[0], csstoken.Token{Kind: csstoken.Ident, Text: "auto"})
		}
	}
	return true
}

func splitGrid(r *reader, longhands []*property, parts []part) bool {
	const flow = 3
	if !slices.ContainsFunc(r.tokens, func(t csstoken.Token) bool { return t.Is("auto-flow") }) {
		return splitGridTemplate(r, longhands, parts)
	}
	axes := r.slashes()
	if len(axes) != 2 {
		return false
	}
	for i, axis := range axes {
		side := reader{tokens: axis}
		dense := side.keyword("dense")
		if !side.keyword("auto-flow") {
			parts[i] = axis
			continue
		}
		parts[flow] = csstoken.Parse(words(word("row column", i), when(dense || side.keyword("dense"), "dense")))
		if !side.done() {
			parts[flow+1+i] = side.tokens
		}
	}
	return parts[0] != nil || parts[1] != nil
}

// joinGrid writes only the form that gives rows and columns.
func joinGrid(longhands []*property, values []string, computed bool) string {
	set := given(longhands, values, computed)
	switch {
	case words(set[2:]...) != "":
		return ""
	case words(set...) == "":
		return "none"
	}
	return strings.Join(values[:2], " / ")
}
