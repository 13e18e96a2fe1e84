package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"miniagent/render/style"
	"miniagent/render/text"
)

type itemKind uint8

const (
	textItem itemKind = iota
	tabItem
	atomicItem
	breakItem // a forced line break
	blockItem // a block inside an inline box
	// The rest take no room in the paragraph's text.
	openItem
	closeItem
	wbrItem
	floatItem
	outOfFlowItem
)

// An item is a piece of inline content in one style.
type item struct {
	kind itemKind
	// wrapsBefore says whether the nearest box around this and the content
	// before it lets lines wrap.
	wrapsBefore bool
	level       uint8   // its bidi embedding level
	kerning     float32 // against the text that follows
	box         *Box
	font        *lineFont
	text        string
	offset      int // of text in all that box draws
	start, end  int // in the paragraph's text
	width       Unit
}

// A paragraph is the inline content of a block container, flattened and with
// its white space processed. https://drafts.csswg.org/css-text/#white-space-rules
type paragraph struct {
	tree  *Tree
	box   *Box
	items []item
	text  []byte // with a placeholder for each atomic inline and forced break

	afterSpace bool // a collapsible space here would vanish
	around     *Box // the innermost box that has stayed open since the last content
	bidi       bool

	// These are found only if a line overflows.
	breaks   []bool    // whether a line may start at each offset
	advances []float64 // the width of the text before each offset

	offsets []int32
	floats  []float32
	line    lineBuilder
}

const objectReplacement = "\uFFFC"

// paragraphOf flattens b's content. Paragraphs nest with inline-blocks, so the
// tree keeps a stack of used ones for their buffers.
func (t *Tree) paragraphOf(b *Box) *paragraph {
	var p *paragraph
	if n := len(t.paragraphs); n > 0 {
		p, t.paragraphs = t.paragraphs[n-1], t.paragraphs[:n-1]
	} else {
		p = &paragraph{tree: t}
	}
	p.box, p.around, p.afterSpace, p.bidi = b, b, true, b.isRTL()
	p.text, p.breaks, p.advances = p.text[:0], p.breaks[:0], p.advances[:0]
	p.collect(b)
	p.trimEnd()
	if p.bidi {
		p.resolveLevels()
	}
	p.measureText()
	return p
}

// measureText gives the text items their widths. Text in one font is kerned
// across the edges of inline boxes that take no room.
func (p *paragraph) measureText() {
	var next *item
	for i := len(p.items) - 1; i >= 0; i-- {
		switch it := &p.items[i]; {
		case it.kind == textItem && it.text != "":
			if next != nil && next.font.Font == it.font.Font && next.level == it.level && it.box.Parent.Role != Marker {
				it.kerning = it.font.Kerning(it.text, next.text)
			}
			it.width, next = ceilPx(it.font.Width(it.text)+it.kerning), it
		case it.kind == openItem || it.kind == closeItem:
			if next != nil && (it.intrinsicEdge() != 0 || it.box.Style.VerticalAlign.Kind != style.VerticalAlignBaseline) {
				next = nil
			}
		case it.kind != textItem:
			next = nil
		}
	}
}

func (p *paragraph) release() {
	clear(p.items)
	p.items, p.box, p.around = p.items[:0], nil, nil
	p.tree.paragraphs = append(p.tree.paragraphs, p)
}

func (p *paragraph) collect(parent *Box) {
	for _, b := range parent.Children {
		switch {
		case b.Kind == Text:
			p.addText(b)
		case b.Kind == Inline:
			p.bidi = p.bidi || b.isRTL()
			p.add(openItem, b, "", 0)
			p.collect(b)
			p.add(closeItem, b, "", 0)
			if p.around == b {
				p.around = parent
			}
		case b.Kind == LineBreak && b.Node.Local == "wbr":
			p.add(wbrItem, b, "", 0)
		case b.Kind == LineBreak:
			p.addBreak(breakItem, b, 0)
		case b.level == inlineLevel:
			p.add(atomicItem, b, objectReplacement, 0)
			p.afterSpace = b.isSymbol()
		case b.level == floated:
			p.add(floatItem, b, "", 0)
		case b.level == outOfFlow:
			p.add(outOfFlowItem, b, "", 0)
		case b.level == blockLevel:
			p.addBreak(blockItem, b, 0)
		}
	}
}

func (p *paragraph) add(kind itemKind, b *Box, s string, offset int) {
	it := item{kind: kind, box: b, text: s, offset: offset, start: len(p.text), end: len(p.text) + len(s)}
	if b.frame == nil {
		it.font = p.tree.fontOf(b.Style)
	}
	if s != "" {
		it.wrapsBefore, p.around = wraps(p.around.Style), b.Parent
	}
	p.text = append(p.text, s...)
	p.items = append(roomy(p.items), it)
}

func (p *paragraph) addBreak(kind itemKind, b *Box, offset int) {
	p.trimEnd()
	p.add(kind, b, "\n", offset)
	p.afterSpace = true
}

// trimEnd removes a collapsible space from the end of the text so far.
func (p *paragraph) trimEnd() {
	n := len(p.text) - 1
	if !p.afterSpace || n < 0 || p.text[n] != ' ' {
		return
	}
	p.text = p.text[:n]
	for i := len(p.items) - 1; ; i-- {
		it := &p.items[i]
		if it.end = n; it.start <= n && it.text != "" {
			it.text = it.text[:len(it.text)-1]
			return
		}
		it.start = n
	}
}

func wraps(s *style.Style) bool { return s.TextWrap == style.TextWrap }

func collapses(s *style.Style) bool {
	return s.WhiteSpace == style.WhiteSpaceCollapsed || s.WhiteSpace == style.WhiteSpacePreserveBreaks
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func (p *paragraph) addText(b *Box) {
	s := p.transform(b)
	p.bidi = p.bidi || hasRightToLeft(s)
	if b.Style.WhiteSpace == style.WhiteSpaceCollapsed {
		p.addCollapsed(b, s, 0)
		return
	}
	stops := "\n\t"
	if collapses(b.Style) {
		stops = "\n"
	}
	for offset := 0; offset < len(s); {
		run := s[offset:]
		if n := strings.IndexAny(run, stops); n >= 0 {
			run = run[:max(1, n)]
		}
		switch {
		case run == "\n":
			p.addBreak(breakItem, b, offset)
		case collapses(b.Style):
			p.addCollapsed(b, run, offset)
		case run == "\t":
			p.add(tabItem, b, run, offset)
			p.afterSpace = false
		default:
			p.add(textItem, b, run, offset)
			p.afterSpace = false
		}
		offset += len(run)
	}
}

func (p *paragraph) addCollapsed(b *Box, s string, offset int) {
	if s = collapseSpaces(s); p.afterSpace && strings.HasPrefix(s, " ") {
		s = s[1:]
		offset++
	}
	if s != "" {
		p.add(textItem, b, s, offset)
		p.afterSpace = s[len(s)-1] == ' '
	}
}

// collapseSpaces turns each run of white space into one space.
func collapseSpaces(s string) string {
	i := 0
	for i < len(s) && (s[i] > ' ' || !isSpace(s[i]) || s[i] == ' ' && (i == 0 || s[i-1] != ' ')) {
		i++
	}
	if i == len(s) {
		return s
	}
	out := append(make([]byte, 0, len(s)), s[:i]...)
	for ; i < len(s); i++ {
		if !isSpace(s[i]) {
			out = append(out, s[i])
		} else if len(out) == 0 || out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	return string(out)
}

func (p *paragraph) transform(b *Box) string {
	if b.Style.TextTransform == style.TextTransformNone {
		return b.text
	}
	previous, _ := utf8.DecodeLastRune(p.text)
	return transformText(b.text, b.Style.TextTransform, previous)
}

// transformText applies text-transform to s, which follows the character previous.
func transformText(s string, transform style.TextTransform, previous rune) string {
	switch transform {
	case style.TextTransformUppercase:
		return cases.Upper(language.Und).String(s)
	case style.TextTransformLowercase:
		return cases.Lower(language.Und).String(s)
	case style.TextTransformCapitalize:
		return strings.Map(func(r rune) rune {
			inWord := unicode.In(previous, unicode.L, unicode.N, unicode.M) || strings.ContainsRune("'’_", previous)
			if previous = r; inWord {
				return r
			}
			return unicode.ToTitle(r)
		}, s)
	}
	return s
}

// textWidth is the width of the part of a text item between two offsets of the paragraph.
func (p *paragraph) textWidth(it *item, from, to int) Unit {
	if from == it.start && to == it.end {
		return it.width
	}
	p.analyze()
	return ceilPx(float32(p.advances[to] - p.advances[from]))
}

// analyze finds the break opportunities and the advances.
func (p *paragraph) analyze() {
	if len(p.breaks) > 0 {
		return
	}
	p.breaks = append(p.breaks, make([]bool, len(p.text)+1)...)
	p.offsets = text.Breaks(p.offsets[:0], string(p.text), text.BreakNormal)
	for _, at := range p.offsets {
		p.breaks[at] = true
	}
	p.floats = p.floats[:0]
	var previous *item
	wbr := false
	for i := range p.items {
		it := &p.items[i]
		wbr = wbr || it.kind == wbrItem
		if it.start == it.end {
			continue
		}
		if it.kind == textItem {
			p.floats = it.font.Advances(p.floats, it.text)
			p.floats[len(p.floats)-1] += it.kerning
			p.breakInside(it)
		} else {
			p.floats = append(p.floats, make([]float32, len(it.text))...)
		}
		p.breaks[it.start] = previous != nil && (wbr && it.kind != breakItem || p.breaksBetween(previous, it))
		previous, wbr = it, false
	}
	sum := 0.0
	p.advances = append(p.advances, 0)
	for _, advance := range p.floats {
		sum += float64(advance)
		p.advances = append(roomy(p.advances), sum)
	}
}

// breakInside applies an item's own style to the opportunities inside it.
func (p *paragraph) breakInside(it *item) {
	s := it.box.Style
	inside := p.breaks[it.start+1 : it.end]
	mode := text.BreakNormal
	switch {
	case !wraps(s):
		clear(inside)
		return
	case s.WordBreak == style.WordBreakBreakAll:
		mode = text.BreakAll
	case s.WordBreak == style.WordBreakKeepAll:
		mode = text.KeepAll
	}
	if mode != text.BreakNormal {
		clear(inside)
		p.offsets = text.Breaks(p.offsets[:0], it.text, mode)
		for _, at := range p.offsets {
			inside[at-1] = true
		}
	}
	if s.WhiteSpace == style.WhiteSpaceBreakSpaces || s.Hyphens == style.HyphensNone {
		for i := range inside {
			if it.text[i] == ' ' {
				inside[i] = inside[i] || s.WhiteSpace == style.WhiteSpaceBreakSpaces
			} else if s.Hyphens == style.HyphensNone && strings.HasSuffix(it.text[:i+1], softHyphen) {
				inside[i] = false
			}
		}
	}
}

const softHyphen = "\u00AD"

func (p *paragraph) breaksBetween(before, after *item) bool {
	switch {
	case after.kind == breakItem || after.kind == blockItem:
		return false
	case isSpace(p.text[after.start]):
		return false
	case isSpace(p.text[after.start-1]):
		return wraps(before.box.Style) || after.wrapsBefore
	case before.kind == atomicItem || after.kind == atomicItem:
		return after.wrapsBefore && before.box.Role != Marker
	}
	return after.wrapsBefore && (p.breaks[after.start] || after.box.Style.WordBreak == style.WordBreakBreakAll)
}

// graphemeBreaks lists the offsets in it.text, from a start, at which a grapheme ends.
func (p *paragraph) graphemeBreaks(s string) []int32 {
	p.offsets = append(text.Breaks(p.offsets[:0], s, text.BreakAnywhere), int32(len(s)))
	return p.offsets
}

// hangs reports whether spaces at the end of a line in this style take no room.
func hangs(s *style.Style) bool {
	return collapses(s) || s.WhiteSpace == style.WhiteSpacePreserve && wraps(s)
}

// edgeWidth is the margin, border and padding at the start or end of an inline box.
func (it *item) edgeWidth() Unit {
	b := it.box
	if it.isLeftEdge() {
		return b.Margin.Left + b.Border.Left + b.Padding.Left
	}
	return b.Margin.Right + b.Border.Right + b.Padding.Right
}

func (it *item) isLeftEdge() bool { return (it.kind == openItem) == !it.box.isRTL() }

// tabWidth is the distance from x to the next tab stop.
func (p *paragraph) tabWidth(it *item, x Unit) Unit {
	size := it.box.Style.TabSize
	space := float64(p.tree.fontOf(p.box.Style).Width(" "))
	stop := Px(size.Value)
	if !size.IsLength {
		stop = roundPx(size.Value * space)
	}
	if stop <= 0 {
		return 0
	}
	w := stop - (x%stop+stop)%stop
	if w < Px(space/2) {
		w += stop
	}
	return w
}

// roomy doubles a full list. append adds only a quarter to a long one, and so
// would copy a long paragraph's parts five times over.
func roomy[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return slices.Grow(list, len(list))
}
