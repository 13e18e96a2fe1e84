package layout

import (
	"strings"

	"miniagent/render/style"
)

// A piece is the part of an item that lies on one line.
type piece struct {
	*item
	text    string
	offset  int
	level   uint8
	rank    int // its place from the left
	x       Unit
	width   Unit
	justify Unit
}

// A lineBuilder fills a block container with lines.
type lineBuilder struct {
	flow      flow
	paragraph *paragraph
	font      *lineFont

	top   Unit // of the line in hand
	probe Unit // the height over which floats count
	room  band
	// nextFloat is the first item that may be a float not yet placed, and
	// floatsWait says that the rest must go below the line.
	nextFloat  int
	floatsWait bool

	pieces []piece
	order  []int
	open   []*Box // the inline boxes that continue from the line before
	stack  []inlineState
	edges  []edgeAligned
}

func (b *Box) textIndent() style.Length {
	if b.passesHeightThrough() && b.Index > 0 && b.Parent.Children[b.Index-1].level == blockLevel && b.Parent.Legend() == nil {
		return style.Length{}
	}
	return b.Style.TextIndent
}

// layoutLines lays out the inline content of the flow's container.
func (f *flow) layoutLines() {
	b := f.box
	p := f.tree.paragraphOf(b)
	defer p.release()
	clear(b.Fragments)
	b.Lines, b.Fragments = b.Lines[:0], b.Fragments[:0]
	l := &p.line
	l.flow, l.paragraph, l.font, l.nextFloat, l.open = *f, p, f.tree.fontOf(b.Style), 0, l.open[:0]
	l.sizeItems()

	indent := resolve(b.textIndent(), f.in.Width)
	for at := (position{}); at.item < len(p.items); {
		if it := &p.items[at.item]; it.kind == blockItem {
			l.addBlock(it.box)
			at, indent = position{at.item + 1, it.end}, 0
			continue
		}
		at, indent = l.addLine(at, indent), 0
	}
	if b.keepsLastLine() && (len(p.text) == 0 || p.text[len(p.text)-1] == '\n' && b.Role == Editor) {
		l.addBlankLine()
	}
	l.truncateLines()
	*f, l.flow = l.flow, flow{}
}

// sizeItems lays out the atomic inlines and resolves the edges of inline boxes.
func (l *lineBuilder) sizeItems() {
	f := &l.flow
	for i := range l.paragraph.items {
		it := &l.paragraph.items[i]
		switch it.kind {
		case atomicItem:
			it.box.hidden = false
			it.width = f.layoutChild(it.box, Within(f.in.Width, f.in.Base.H), nil).Size.W + it.box.Margin.Horizontal()
		case openItem:
			it.box.resolveEdges(f.in.Width)
			f.box.flow.usesHeight = f.box.flow.usesHeight || f.tree.usesBaseHeight(it.box)
			it.width = it.edgeWidth()
		case closeItem:
			it.width = it.edgeWidth()
		}
	}
	f.tree.cleanInlines(f.box)
}

// cleanInlines readies the inline boxes in parent for new fragments.
func (t *Tree) cleanInlines(parent *Box) {
	for _, b := range parent.Children {
		if b.frame != nil {
			continue
		}
		if b.dirty {
			t.work.Chars += len(b.text)
		}
		b.dirty, b.restyled, b.bypassed, b.first, b.last, b.version = false, false, false, 0, 0, t.version
		t.cleanInlines(b)
	}
}

// addLine adds the line that starts at from, and gives the start of the next.
func (l *lineBuilder) addLine(from position, indent Unit) position {
	f, b := &l.flow, l.flow.box
	l.top, l.probe, l.floatsWait = f.edge(strut{}), l.font.lineHeight, false
	start := len(b.Fragments)
	var end lineEnd
	var line Line
	for {
		l.room = f.band(l.top, l.probe)
		end = l.breakLine(from, indent)
		if end.overflows && l.room.narrowed() && wraps(b.Style) {
			l.top = l.room.next
			continue
		}
		b.Fragments = b.Fragments[:start]
		line = l.buildLine(from, end, indent)
		if line.Rect.H <= l.probe || f.band(l.top, line.Rect.H).width() >= l.room.width() {
			break
		}
		l.probe = line.Rect.H
	}
	l.commit(line)
	if line.Baseline != NoBaseline {
		f.advance(strut{}, line.Rect.Bottom())
		f.marked = true
		f.tree.work.Lines++
	}
	for i := range l.pieces {
		if it := l.pieces[i].item; it.kind == breakItem && it.box.Kind == LineBreak {
			l.placeWaitingFloats(end.item)
			f.y = f.floats.cleared(it.box.Style.Clear, f.y)
		}
	}
	l.placeWaitingFloats(end.item)
	return end.position
}

func (l *lineBuilder) placeWaitingFloats(end int) {
	for ; l.nextFloat < end; l.nextFloat++ {
		if it := &l.paragraph.items[l.nextFloat]; it.kind == floatItem {
			l.flow.placeFloat(it.box, l.flow.edge(strut{}))
		}
	}
}

// commit accepts a built line: its boxes learn of their fragments and positions.
func (l *lineBuilder) commit(line Line) {
	b := l.flow.box
	b.Lines = append(b.Lines, line)
	for i := line.Start; i < line.End; i++ {
		fragment := &b.Fragments[i]
		box := fragment.Box
		if box.frame != nil {
			box.Pos = fragment.Rect.Origin()
		} else if box.last == 0 {
			box.first = int32(i)
		}
		box.last = int32(i + 1)
	}
	afterContent := false
	for i := range l.pieces {
		switch pc := &l.pieces[i]; pc.kind {
		case openItem:
			l.open = append(l.open, pc.box)
		case closeItem:
			l.open = l.open[:len(l.open)-1]
		case outOfFlowItem:
			l.placeStatic(pc, line, afterContent)
		default:
			afterContent = afterContent || pc.start < pc.end
		}
	}
}

func (l *lineBuilder) placeStatic(pc *piece, line Line, afterContent bool) {
	f := &l.flow
	at := Point{pc.x, line.Rect.Y}
	if !pc.box.Style.OriginalDisplay.IsInlineLevel() {
		at.X = f.left + alignLine(style.TextAlignStart, f.box.isRTL(), f.in.Width)
		if afterContent {
			at.Y = line.Rect.Bottom()
		}
	}
	at = at.Add(l.inlineOffset(pc.box))
	pc.box.setStatic(at.X, at.Y, f.startEdge(), staticStart)
}

// inlineOffset is how far relatively positioned inline ancestors move b.
func (l *lineBuilder) inlineOffset(b *Box) Point {
	var offset Point
	for p := b.Parent; p.frame == nil; p = p.Parent {
		offset = offset.Add(p.relativeOffset(l.flow.in.Base))
	}
	return offset
}

// addBlock places a block inside inline boxes, which get a fragment around it.
func (l *lineBuilder) addBlock(block *Box) {
	f, b := &l.flow, l.flow.box
	f.placeBlock(block)
	line := Line{Rect: Rect{f.left, block.flowTop(), f.in.Width, block.Size.H}, Baseline: NoBaseline}
	if block.result.First != NoBaseline && block.Kind != Replaced {
		line.Baseline = line.Rect.Y + block.result.First
	}
	line.Start, line.End = len(b.Fragments), len(b.Fragments)
	b.Lines = append(b.Lines, line)
	block.Pos = block.Pos.Add(l.inlineOffset(block))
}

// addBlankLine adds the line that an empty field keeps for its caret.
func (l *lineBuilder) addBlankLine() {
	f, b := &l.flow, l.flow.box
	y, n := f.edge(strut{}), len(b.Fragments)
	x := f.left + alignLine(b.Style.TextAlign, b.isRTL(), f.in.Width)
	b.Lines = append(b.Lines, Line{Rect{x, y, 0, l.font.lineHeight}, y + l.font.bounds.ascent, n, n})
	f.advance(strut{}, y+l.font.lineHeight)
}

// cutPieces gathers what lies between two positions. It gives its width without
// hanging spaces, and whether there is anything that makes it a real line.
func (l *lineBuilder) cutPieces(from position, end lineEnd, indent Unit) (width Unit, real bool) {
	p := l.paragraph
	l.pieces, width = l.pieces[:0], indent
	for i := from.item; i < len(p.items) && (i < end.item || p.items[i].start < end.offset); i++ {
		it := &p.items[i]
		pc := piece{item: it, offset: it.offset, level: it.level, width: it.width}
		switch it.kind {
		case textItem:
			start, stop := max(it.start, from.offset), min(it.end, end.offset)
			if start >= stop {
				continue
			}
			pc.text, pc.offset, pc.width = it.text[start-it.start:stop-it.start], it.offset+start-it.start, p.textWidth(it, start, stop)
		case tabItem:
			pc.text, pc.width = it.text, p.tabWidth(it, width)
		}
		real = real || it.start < it.end || pc.width != 0 || it.kind == wbrItem
		width += pc.width
		l.pieces = append(l.pieces, pc)
	}
	if !end.forced {
		width -= l.trimPieces()
	}
	return width, real
}

// trimPieces deals with what comes before a soft break: collapsible spaces go,
// preserved ones hang, and a soft hyphen shows. It gives the width saved.
func (l *lineBuilder) trimPieces() (saved Unit) {
	for i := len(l.pieces) - 1; i >= 0; i-- {
		pc := &l.pieces[i]
		if pc.start == pc.end {
			continue
		}
		if pc.kind == atomicItem || !hangs(pc.box.Style) {
			break
		}
		if strings.HasSuffix(pc.text, softHyphen) {
			hyphen := ceilPx(pc.font.Width("-"))
			pc.text, pc.width = strings.TrimSuffix(pc.text, softHyphen)+"-", pc.width+hyphen
			return saved - hyphen
		}
		kept := strings.TrimRight(pc.text, " \t")
		if len(kept) == len(pc.text) {
			break
		}
		width := ceilPx(pc.font.Width(kept))
		saved += pc.width - width
		if collapses(pc.box.Style) {
			pc.text, pc.width = kept, width
		}
		if kept != "" {
			break
		}
	}
	return saved
}

// alignLine is the offset from the left that text-align gives content with free space beside it.
func alignLine(align style.TextAlign, rtl bool, free Unit) Unit {
	right := rtl
	switch align {
	case style.TextAlignCenter, style.TextAlignWebkitCenter:
		if free > 0 {
			return free / 2
		}
	case style.TextAlignLeft, style.TextAlignWebkitLeft:
		right = false
	case style.TextAlignRight, style.TextAlignWebkitRight:
		right = true
	case style.TextAlignEnd:
		right = !rtl
	}
	// What does not fit overflows at the end.
	if free >= 0 && right || free < 0 && rtl {
		return free
	}
	return 0
}

// buildLine appends the fragments of a line to the container's.
func (l *lineBuilder) buildLine(from position, end lineEnd, indent Unit) Line {
	b := l.flow.box
	width, real := l.cutPieces(from, end, indent)
	align := b.Style.TextAlign
	if end.forced && b.Style.TextAlignLast != style.TextAlignAuto {
		align = b.Style.TextAlignLast
	} else if end.forced && align == style.TextAlignJustify {
		align = style.TextAlignStart
	}
	if align == style.TextAlignJustify {
		width += l.justify(l.room.width() - width)
	}
	x := l.room.left + alignLine(align, b.isRTL(), l.room.width()-width)
	if !b.isRTL() {
		x += indent
	}
	line := Line{Rect: Rect{X: x, Y: l.top, W: width - indent}, Baseline: NoBaseline, Start: len(b.Fragments)}

	l.order = l.order[:0]
	for i := range l.pieces {
		l.order = append(l.order, i)
	}
	if l.paragraph.bidi {
		l.reorder()
	}
	for rank, i := range l.order {
		l.pieces[i].x, l.pieces[i].rank = x, rank
		x += l.pieces[i].width
	}

	bounds := l.alignPieces(line.Rect.X)
	line.End = len(b.Fragments)
	if real = real || end.item == len(l.paragraph.items) && len(b.Fragments) > line.Start && l.flow.waitingMarker() != nil; real {
		line.Rect.Y += l.flow.roomForMarker(bounds.ascent)
		line.Rect.H, line.Baseline = bounds.height(), line.Rect.Y+bounds.ascent
	}
	for i := line.Start; i < line.End; i++ {
		fragment := &b.Fragments[i]
		if real {
			fragment.Rect.Y += line.Baseline
			fragment.Baseline += line.Baseline
		} else {
			fragment.Rect.Y, fragment.Rect.H, fragment.Baseline = l.top, 0, l.top
		}
		offset := l.inlineOffset(fragment.Box)
		if fragment.Box.frame != nil {
			offset = offset.Add(fragment.Box.relative)
		} else if fragment.Box.Kind == Inline {
			offset = offset.Add(fragment.Box.relativeOffset(l.flow.in.Base))
		}
		fragment.Rect, fragment.Baseline = fragment.Rect.Moved(offset), fragment.Baseline+offset.Y
	}
	return line
}

// justify spreads free space over the line's spaces, and gives how much it spread.
func (l *lineBuilder) justify(free Unit) Unit {
	spaces := func(pc *piece) Unit { return Unit(strings.Count(pc.text, " ") + strings.Count(pc.text, "\u00A0")) }
	var total, seen Unit
	for i := range l.pieces {
		total += spaces(&l.pieces[i])
	}
	if free <= 0 || total == 0 {
		return 0
	}
	for i := range l.pieces {
		pc := &l.pieces[i]
		n := spaces(pc)
		pc.justify = free / total
		pc.width += free*(seen+n)/total - free*seen/total
		seen += n
	}
	return free
}
