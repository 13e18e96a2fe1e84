package layout

import "miniagent/render/style"

// A flexbox is the state of a flex container.
// https://drafts.csswg.org/css-flexbox/#layout-algorithm
type flexbox struct {
	items itemList[flexItem]
	lines []flexLine
	// base is what the items' records were made for.
	base Size
	// widthsHeight is the height of the content box that their contributions hold for.
	widthsHeight Unit

	main, cross  alignAxis
	multiLine    bool
	gap, lineGap Unit
}

// A flexLine holds the in-flow items from start to end.
type flexLine struct {
	start, end  int
	main        Unit // the items' outer sizes and the gaps
	autoMargins int  // on the main axis
	cross, at   Unit
	first, last baselineGroup
}

func flexboxOf(b *Box) *flexbox {
	f, s := stateOf[flexbox](b), b.Style
	f.items.sync(b)
	row := s.FlexDirection == style.FlexRow || s.FlexDirection == style.FlexRowReverse
	f.main = alignAxis{row, row && b.isRTL(), s.FlexDirection == style.FlexRowReverse || s.FlexDirection == style.FlexColumnReverse}
	f.cross = alignAxis{!row, !row && b.isRTL(), s.FlexWrap == style.FlexWrapReverse}
	f.multiLine = s.FlexWrap != style.FlexWrapNoWrap
	return f
}

func (f *flexbox) isRow() bool { return f.main.horizontal }

// along orders a horizontal and a vertical value as main and cross, and back.
func (f *flexbox) along(x, y Unit) (Unit, Unit) {
	if f.isRow() {
		return x, y
	}
	return y, x
}

func (f *flexbox) itemsOf(line *flexLine) []*record[flexItem] {
	return f.items.inFlow[line.start:line.end]
}

func (t *Tree) layoutFlex(b *Box, in inner) content {
	f := flexboxOf(b)
	longest := f.collectLines(t, b, in)
	mainSize := in.Width
	if !f.isRow() {
		mainSize = t.usedContentHeight(b, in, longest)
	}
	crossed := f.lineGap * Unit(max(0, len(f.lines)-1))
	for i := range f.lines {
		line := &f.lines[i]
		f.resolveLengths(t, line, mainSize)
		f.measureLine(t, line)
		crossed += line.cross
	}
	got := content{Height: max(0, longest), First: NoBaseline, Last: NoBaseline}
	crossSize := in.Width
	if f.isRow() {
		got.Height = max(0, crossed)
		crossSize = t.usedContentHeight(b, in, got.Height)
	}
	f.alignLines(b.Style.AlignContent, crossSize, crossed)

	w, h := f.along(mainSize, crossSize)
	origin := b.contentOrigin()
	area := Rect{origin.X, origin.Y, w, h}
	for i := range f.lines {
		f.placeLine(t, b, &f.lines[i], area)
	}
	if len(f.lines) > 0 {
		got.First, got.Last = f.baseline(origin.Y, false), f.baseline(origin.Y, true)
	}
	for _, child := range f.items.outOfFlow {
		f.placeStatic(b, child, area)
	}
	return got
}

// collectLines brings the items' hypothetical sizes up to date, breaks them
// into lines and returns the length of the longest.
func (f *flexbox) collectLines(t *Tree, b *Box, in inner) (longest Unit) {
	s := b.Style
	f.gap, f.lineGap = f.along(resolve(s.ColumnGap, in.Width), resolve(s.RowGap, in.Base.H))
	room := Unbounded
	switch {
	case !f.multiLine:
	case f.isRow():
		room = in.Width
	case in.Height != Indefinite:
		room = in.Height
	default:
		room = in.Limits.Max
	}
	resized, heightChanged := in.Width != f.base.W, in.Base.H != f.base.H
	f.base, f.lines = Size{in.Width, in.Base.H}, f.lines[:0]
	usesHeight := s.RowGap.HasPercent()
	line := flexLine{main: -f.gap}
	for i, it := range f.items.inFlow {
		own := &it.own
		if !it.known || resized || heightChanged && own.usesHeight {
			f.measureItem(t, b, it)
		}
		usesHeight = usesHeight || own.usesHeight
		outer := f.gap + own.hypothetical + own.mainMargins
		if line.main+outer > room && i > line.start {
			f.lines, longest = append(f.lines, line), max(longest, line.main)
			line = flexLine{start: i, main: -f.gap}
		}
		line.main, line.end = line.main+outer, i+1
	}
	if line.end > 0 {
		f.lines, longest = append(f.lines, line), max(longest, line.main)
	}
	b.flow.usesHeight = usesHeight
	return longest
}

// measureLine finds the cross size that a line's flexed items need.
func (f *flexbox) measureLine(t *Tree, line *flexLine) {
	line.main = -f.gap
	known := f.isRow() && !f.multiLine && f.base.H != Indefinite
	for _, it := range f.itemsOf(line) {
		own := &it.own
		line.main += f.gap + own.size + own.mainMargins
		line.autoMargins += int(own.autoBefore + own.autoAfter)
		if known && own.stretches {
			continue
		}
		if own.measuredAt != own.size {
			f.measureCross(t, it)
		}
		outer := own.cross + own.crossMargins
		if group := line.groupOf(own); group != nil {
			group.add(own.ascent, outer-own.ascent)
			outer = group.above + group.below
		}
		line.cross = max(line.cross, outer)
	}
}

func (line *flexLine) groupOf(it *flexItem) *baselineGroup {
	switch it.baseline {
	case style.AlignBaseline:
		return &line.first
	case style.AlignLastBaseline:
		return &line.last
	}
	return nil
}

// alignLines applies align-content. A line's position counts from the top, or
// from where text starts.
func (f *flexbox) alignLines(align style.Align, size, used Unit) {
	n := len(f.lines)
	if n == 0 {
		return
	}
	if !f.multiLine {
		f.lines[0].cross = size
		return
	}
	free := size - used
	if free > 0 && stretches(align.Kind) {
		for i := range f.lines {
			f.lines[i].cross += free*Unit(i+1)/Unit(n) - free*Unit(i)/Unit(n)
		}
		free = 0
	}
	spaces := f.cross.distribute(align, free, n)
	var at Unit
	for i := range f.lines {
		line := &f.lines[i]
		if line.at = at + spaces.before(i); f.cross.reversed {
			line.at = size - line.at - line.cross
		}
		at += line.cross + f.lineGap
	}
}

// placeLine gives a line's items their final sizes and positions in the content box.
func (f *flexbox) placeLine(t *Tree, b *Box, line *flexLine, area Rect) {
	mainSize, crossSize := f.along(area.W, area.H)
	free := mainSize - line.main
	var autoMargin Unit
	if line.autoMargins > 0 && free > 0 {
		autoMargin, free = free/Unit(line.autoMargins), 0
	}
	spaces := f.main.distribute(b.Style.JustifyContent, free, line.end-line.start)
	mirrorsMain := f.main.reversed != f.main.rtl
	var at Unit
	for i, it := range f.itemsOf(line) {
		own := &it.own
		cross := own.cross
		if own.stretches {
			cross = own.crossLimits.Clamp(line.cross - own.crossMargins)
		}
		if f.multiLine && !f.isRow() && own.available != line.cross {
			own.available, own.laidAt.W = line.cross, Indefinite
		}
		if own.laidAt != (Size{own.size, cross}) {
			f.layoutItem(t, it, cross)
			b.flow.usesHeight = b.flow.usesHeight || own.usesHeight
		}
		at += autoMargin * Unit(own.autoBefore)
		main := at + spaces.before(i) + own.mainMargin
		at += own.size + own.mainMargins + autoMargin*Unit(own.autoAfter) + f.gap
		if mirrorsMain {
			main = mainSize - main - own.size
		}
		across := line.at + f.crossOffset(line, own) + own.crossMargin
		if f.cross.rtl {
			across = crossSize - across - own.finalCross
		}
		x, y := f.along(main, across)
		it.box.place(area.X+x, area.Y+y)
	}
}

// crossOffset is where an item's margin box starts in its line.
func (f *flexbox) crossOffset(line *flexLine, it *flexItem) Unit {
	group := line.groupOf(it)
	if group == nil {
		return it.align.offset(line.cross - it.finalCross - it.crossMargins)
	}
	return f.groupBaseline(line, group) - it.ascent
}

// groupBaseline is the distance from the start of a line to a shared baseline.
func (f *flexbox) groupBaseline(line *flexLine, group *baselineGroup) Unit {
	if (group == &line.last) != f.cross.reversed {
		return line.cross - group.below
	}
	return group.above
}

// baseline is the container's first or last baseline.
// https://drafts.csswg.org/css-flexbox/#flex-baselines
func (f *flexbox) baseline(top Unit, last bool) Unit {
	line := &f.lines[0]
	if last != f.cross.reversed {
		line = &f.lines[len(f.lines)-1]
	}
	groups := [2]*baselineGroup{&line.first, &line.last}
	if last {
		groups[0], groups[1] = groups[1], groups[0]
	}
	for _, group := range groups {
		if group.used && f.isRow() {
			return top + line.at + f.groupBaseline(line, group)
		}
	}
	b := f.items.inFlow[line.start].box
	if last != f.main.reversed {
		b = f.items.inFlow[line.end-1].box
	}
	return b.flowTop() + baselineOf(b, b.result, last)
}

// placeStatic aligns an out-of-flow child as if it were the only item.
func (f *flexbox) placeStatic(b, child *Box, area Rect) {
	s := b.Style
	x := f.main.position(s.JustifyContent, child).at.flippedIf(f.main.rtl)
	y := f.cross.position(selfAlignment(child.Style.AlignSelf, s.AlignItems), child).at.flippedIf(f.cross.rtl)
	if !f.isRow() {
		x, y = y, x
	}
	child.setStatic(area.X+area.W*Unit(x)/2, area.Y+area.H*Unit(y)/2, x, y)
}

// flexWidths gives the intrinsic widths of a flex container's content.
func (t *Tree) flexWidths(b *Box) Range {
	f, in := flexboxOf(b), b.presumedInner()
	if in.Height != f.widthsHeight {
		f.widthsHeight = in.Height
		for _, it := range f.items.inFlow {
			it.widthsKnown = false
		}
	}
	var sum, widest Range
	for _, it := range f.items.inFlow {
		if !it.widthsKnown {
			it.widths, it.widthsKnown = f.contribution(t, b, it.box), true
		}
		sum, widest = Range{sum.Min + it.widths.Min, sum.Max + it.widths.Max}, widest.Cover(it.widths)
	}
	if !f.isRow() {
		if f.multiLine {
			in.Width, in.Base.W = widest.Max, widest.Max
			widest.Max = max(widest.Min, f.wrappedColumnsWidth(t, b, in))
		}
		return widest
	}
	sum = sum.Plus(resolve(b.Style.ColumnGap, 0) * Unit(max(0, len(f.items.inFlow)-1)))
	if f.multiLine {
		sum.Min = widest.Min
	}
	return Range{max(0, sum.Min), max(0, sum.Min, sum.Max)}
}

// contribution is what a child adds to the container's intrinsic widths. An item
// of a row that cannot flex toward its own widths stays at its flex basis.
func (f *flexbox) contribution(t *Tree, container, b *Box) Range {
	s := b.Style
	if !f.isRow() || s.FlexBasis.IsAuto() && b.ratio() == 0 || s.FlexBasis.HasPercent() && b.ratio() == 0 {
		return t.contribution(b)
	}
	defer b.restoreOwnEdges()
	unsized, it := *f, record[flexItem]{box: b}
	unsized.base = Size{Indefinite, f.widthsHeight}
	unsized.measureItem(t, container, &it)
	own := &it.own
	r := t.contributionIn(b, unsized.constraints(&it))
	reachable := func(width Unit) Unit {
		if base := own.base + own.mainMargins; own.definite && (own.shrink == 0 && base > width || own.grow == 0 && base < width) {
			return own.hypothetical + own.mainMargins
		}
		return width
	}
	if !f.multiLine {
		r.Min = reachable(r.Min)
	}
	return Range{r.Min, reachable(r.Max)}
}

// wrappedColumnsWidth is the width of all the columns of a wrapping column container.
func (f *flexbox) wrappedColumnsWidth(t *Tree, b *Box, in inner) Unit {
	if in.Height == Indefinite && in.Limits.Max > maxLength {
		return in.Width
	}
	f.collectLines(t, b, in)
	b.contentValid = false
	width := resolve(b.Style.ColumnGap, 0) * Unit(max(0, len(f.lines)-1))
	for i := range f.lines {
		var column Unit
		for _, it := range f.itemsOf(&f.lines[i]) {
			column = max(column, it.widths.Max)
		}
		width += column
	}
	return width
}
