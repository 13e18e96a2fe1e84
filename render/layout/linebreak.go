package layout

import (
	"bytes"
	"sort"
	"strings"

	"miniagent/render/style"
)

// A position is a place in a paragraph: an item, and an offset of the text
// that lies in it or at its start.
type position struct{ item, offset int }

// A lineEnd says where a line ends and why.
type lineEnd struct {
	position
	forced    bool // by a line break, a block or the end of the paragraph
	overflows bool
}

// breakLine finds the end of the line that starts at from, x into its room.
// Floats that fit on the line are placed on the way, and narrow it.
func (l *lineBuilder) breakLine(from position, x Unit) lineEnd {
	p := l.paragraph
	for i := from.item; i < len(p.items); i++ {
		it := &p.items[i]
		// Blink forgives one unit, so that rounding never wraps text that was measured to fit.
		room := l.room.width() + 1
		start := max(it.start, from.offset)
		limit := -1
		switch it.kind {
		case breakItem:
			return lineEnd{position: p.pastClosing(position{i + 1, it.end}), forced: true, overflows: x > room}
		case blockItem:
			return lineEnd{position: position{i, it.start}, forced: true, overflows: x > room}
		case floatItem:
			l.meetFloat(i, x, start > from.offset)
		case textItem:
			if it.end-start > longText {
				p.analyze()
			}
			w := p.textWidth(it, start, it.end)
			if x+w > room && start < it.end {
				limit = p.fitting(it, start, room-x)
			}
			x += w
		case tabItem:
			if x += p.tabWidth(it, x); x > room && !hangs(it.box.Style) {
				limit = start
			}
		case atomicItem, openItem:
			if x += it.width; x > room && it.width > 0 {
				limit = start
			}
		case closeItem:
			if x += it.width; x > room && it.width > 0 && start > 0 && p.text[start-1] != ' ' {
				limit = start - 1
			}
		}
		if limit < 0 {
			continue
		}
		if end, ok := p.breakBefore(from, i, limit); ok {
			return end
		}
		return p.breakAfter(from, limit)
	}
	return lineEnd{position: position{len(p.items), len(p.text)}, forced: true}
}

// longText is a length from which text is sure to be worth analyzing.
const longText = 1 << 12

// fitting is the offset in a text item up to which the text from start fits
// room, with the spaces that may hang there. It is -1 if that is all of it.
func (p *paragraph) fitting(it *item, start int, room Unit) int {
	p.analyze()
	at := start + sort.Search(it.end-start, func(n int) bool { return p.textWidth(it, start, start+n+1) > room })
	if !hangs(it.box.Style) {
		return at
	}
	for at < it.end && p.text[at] == ' ' {
		at++
	}
	if at == it.end {
		return -1
	}
	return at
}

// breakBefore ends a line at its last opportunity up to limit, which is in item
// i. Failing that, overflow-wrap may break a word.
func (p *paragraph) breakBefore(from position, i, limit int) (lineEnd, bool) {
	p.analyze()
	for at := limit; at > from.offset; at-- {
		if p.breaks[at] && (!bytes.HasSuffix(p.text[:at], []byte(softHyphen)) || p.hyphenFits(i, at, limit)) {
			return lineEnd{position: p.positionAt(from, at)}, true
		}
	}
	it := &p.items[i]
	if it.kind != textItem || !breaksWords(it.box.Style) {
		return lineEnd{}, false
	}
	const longestGrapheme = 128
	start := max(it.start, from.offset)
	at := start
	for _, n := range p.graphemeBreaks(it.text[start-it.start : min(it.end, limit+longestGrapheme)-it.start]) {
		if start+int(n) > limit && at > from.offset {
			break
		}
		at = start + int(n)
	}
	if at == len(p.text) || isSpace(p.text[at]) {
		return lineEnd{}, false
	}
	return lineEnd{position: p.positionAt(from, at), overflows: at > limit}, true
}

// hyphenFits reports whether a hyphen at an offset ends by limit, which is in item i.
func (p *paragraph) hyphenFits(i, at, limit int) bool {
	font := p.items[i].font
	return font == nil || p.advances[limit]-p.advances[at] >= float64(font.Width("-"))
}

func breaksWords(s *style.Style) bool {
	return wraps(s) && (s.OverflowWrap != style.OverflowWrapNormal || s.WordBreak == style.WordBreakBreakWord)
}

// breakAfter ends a line that has to overflow at its first opportunity.
func (p *paragraph) breakAfter(from position, limit int) lineEnd {
	for at := max(limit, from.offset); at < len(p.text); at++ {
		if at > from.offset && p.breaks[at] {
			return lineEnd{position: p.positionAt(from, at), overflows: true}
		}
		if p.text[at] != '\n' {
			continue
		}
		end := position{from.item, at}
		for p.items[end.item].end <= at {
			end.item++
		}
		if p.items[end.item].kind == breakItem {
			end = p.pastClosing(position{end.item + 1, at + 1})
		}
		return lineEnd{end, true, true}
	}
	return lineEnd{position{len(p.items), len(p.text)}, true, true}
}

// positionAt is the position of a soft break at an offset after from. Boxes
// that close there stay on the line, and those that open go to the next unless
// they are empty.
func (p *paragraph) positionAt(from position, offset int) position {
	i := from.item
	for p.items[i].end < offset {
		i++
	}
	if p.items[i].end > offset {
		return position{i, offset}
	}
	end, depth := i+1, 0
	for i++; i < len(p.items) && p.items[i].start == p.items[i].end; i++ {
		switch it := &p.items[i]; {
		case it.width != 0 && (it.kind == openItem || depth > 0):
			return position{end, offset}
		case it.kind == openItem:
			depth++
		case it.kind == closeItem:
			depth = max(0, depth-1)
		}
		if depth == 0 {
			end = i + 1
		}
	}
	return position{end, offset}
}

func (p *paragraph) pastClosing(at position) position {
	for at.item < len(p.items) && p.items[at.item].kind == closeItem {
		at.item++
	}
	return at
}

// meetFloat places the float in item i beside the line if there is room for it
// after x, and otherwise leaves it for below the line.
func (l *lineBuilder) meetFloat(i int, x Unit, afterContent bool) {
	if i < l.nextFloat || l.floatsWait {
		return
	}
	f, it := &l.flow, &l.paragraph.items[i]
	if afterContent {
		if l.paragraph.text[it.start-1] == ' ' {
			x -= Px(f.tree.fontOf(it.box.Parent.Style).Width(" "))
		}
		if x+f.layoutFloat(it.box).W > l.room.width()+1 {
			l.floatsWait = true
			return
		}
	}
	f.placeFloat(it.box, l.top)
	l.nextFloat, l.room = i+1, f.band(l.top, l.probe)
}

// inlineWidths gives the intrinsic widths of a block container with lines.
func (t *Tree) inlineWidths(b *Box) Range {
	p := t.paragraphOf(b)
	defer p.release()
	p.analyze()
	indent := resolve(b.textIndent(), 0)
	m := widthMeter{word: indent, line: indent}
	var opened Unit // the edges that go with the next content
	broken := false // the line ends once the boxes around its break have closed
	for i := range p.items {
		it := &p.items[i]
		if broken && it.kind != closeItem {
			m.endLine()
			broken = false
		}
		if it.start < it.end {
			if p.breaks[it.start] {
				m.endWord()
			}
			m.word, opened = m.word+opened, 0
		}
		switch it.kind {
		case textItem:
			// Blink puts the end of a box after the widest word in it, not the last.
			if widest := m.addText(p, it); i+1 < len(p.items) && p.items[i+1].kind == closeItem && p.items[i+1].intrinsicEdge() > 0 {
				m.word = max(m.word, widest)
			}
		case tabItem:
			w := p.tabWidth(it, m.line)
			if m.line += w; !hangs(it.box.Style) {
				m.word += w
			}
		case atomicItem:
			r := t.contribution(it.box)
			m.word, m.line = m.word+r.Min, m.line+r.Max
		case openItem, closeItem:
			w := it.intrinsicEdge()
			if m.line += w; it.kind == openItem {
				opened += w
			} else {
				m.word, opened = m.word+opened+w, 0
			}
		case floatItem:
			r := t.contribution(it.box)
			if it.box.Style.Clear != style.ClearNone {
				m.widths.Max, m.floats = max(m.widths.Max, m.line+m.floats), 0
			}
			m.widths.Min, m.floats = max(m.widths.Min, r.Min), m.floats+r.Max
		case breakItem:
			broken = true
		case blockItem:
			m.endLine()
			m.widths = m.widths.Cover(t.contribution(it.box))
		}
	}
	m.endLine()
	m.widths.Max = max(m.widths.Max, m.widths.Min)
	return m.widths
}

// intrinsicEdge is edgeWidth with percentages at 0. It leaves the box alone,
// whose lines may outlive this measuring.
func (it *item) intrinsicEdge() Unit {
	side := style.Right
	if it.isLeftEdge() {
		side = style.Left
	}
	s := it.box.Style
	return resolve(s.Margin[side], 0) + Px(s.BorderWidth[side]) + resolve(s.Padding[side], 0)
}

// A widthMeter finds the widest unbreakable piece and the widest unwrapped line.
type widthMeter struct {
	widths             Range
	word, line, floats Unit
}

func (m *widthMeter) endWord() { m.widths.Min, m.word = max(m.widths.Min, m.word), 0 }

func (m *widthMeter) endLine() {
	m.endWord()
	m.widths.Max, m.line, m.floats = max(m.widths.Max, m.line+m.floats), 0, 0
}

// addText gives the width of the widest word after the first.
func (m *widthMeter) addText(p *paragraph, it *item) (widest Unit) {
	m.line += it.width
	s := it.box.Style
	if wraps(s) && (s.OverflowWrap == style.OverflowWrapAnywhere || s.WordBreak == style.WordBreakBreakWord) && it.text != "" {
		for _, n := range p.graphemeBreaks(it.text) {
			p.breaks[it.start+int(n)] = true
		}
	}
	start := it.start
	for at := start + 1; at <= it.end; at++ {
		if at < it.end && !p.breaks[at] {
			continue
		}
		end := at
		if p.breaks[at] && hangs(s) {
			end = start + len(strings.TrimRight(it.text[start-it.start:at-it.start], " "))
		}
		if m.word += p.textWidth(it, start, end); start > it.start {
			widest = max(widest, m.word)
		}
		if at < it.end {
			if strings.HasSuffix(it.text[:at-it.start], softHyphen) {
				m.word += ceilPx(it.font.Width("-"))
			}
			m.endWord()
		}
		start = at
	}
	return widest
}
