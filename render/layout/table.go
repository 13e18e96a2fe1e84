package layout

import "miniagent/render/style"

// layoutTable lays out a table's captions and grid. The captions lie outside its border.
func (t *Tree) layoutTable(b *Box, in inner) content {
	tb := tableOf(b)
	gap, edges := tb.spacing(), b.edges()
	tb.placeColumns(t, in.Width)
	if len(tb.columns) == 0 {
		gap = Size{}
	}
	if width := max(0, in.Width-2*gap.W); width != tb.rowWidth {
		tb.rowWidth = width
		tb.widthsEpoch++
	}
	if tb.edges == nil && b.Style.BorderCollapse == style.BorderCollapsed {
		t.unsupported("collapsed borders in a table of more than 4 million slots")
	}

	height := tb.spacing().H
	for _, section := range tb.sections {
		tb.measureSection(t, section)
		height += section.height + tb.spacing().H
	}
	wanted := max(in.Height, in.Limits.Min)
	if wanted > height {
		tb.growSections(wanted - height)
	}
	b.flow.usesHeight = true

	b.CaptionTop = tb.placeCaptions(t, style.CaptionTop, in.Width+edges.Horizontal(), 0)
	at := Point{edges.Left + gap.W, b.CaptionTop + edges.Top}
	top := at.Y
	grid := Rect{at.X, at.Y + gap.H, tb.rowWidth, 0}
	for _, section := range tb.sections {
		if section.end > section.start {
			at.Y += gap.H
		}
		tb.placeSection(t, section, at)
		at.Y += section.box.Size.H
	}
	if grid.H = max(0, at.Y-grid.Y); len(tb.sections) > 0 {
		at.Y += gap.H
	}
	tb.placeColumnParts(t, grid)

	got := content{Height: at.Y - top, First: NoBaseline, Last: NoBaseline}
	if n := len(tb.rows); n > 0 {
		got.First, got.Last = tb.rowEdge(0)+tb.rows[0].usedBaseline(), tb.rowEdge(n-1)+tb.rows[n-1].usedBaseline()
	}
	b.CaptionBottom = tb.placeCaptions(t, style.CaptionBottom, in.Width+edges.Horizontal(), top+max(got.Height, wanted)+edges.Bottom)
	return got
}

// placeCaptions stacks the captions of one side from y, and returns their height.
func (tb *table) placeCaptions(t *Tree, side style.CaptionSide, width, y Unit) (height Unit) {
	x := alignAxis{horizontal: true, rtl: tb.box.isRTL()}
	for _, caption := range tb.captions {
		if caption.Style.CaptionSide != side {
			continue
		}
		c := Within(width, Indefinite)
		c.Stretch = true
		size, margin := t.layout(caption, c).Size, caption.Margin
		free := width - size.W - margin.Horizontal()
		left := alignment{}.withAutoMargins(x.autoMargins(caption)).offset(free)
		if x.rtl {
			left = free - left
		}
		caption.place(left+margin.Left, y+height+margin.Top)
		height += size.H + margin.Vertical()
	}
	return height
}

// placeSection places a row group and its rows.
func (tb *table) placeSection(t *Tree, section *tableSection, at Point) {
	b, gap := section.box, tb.spacing().H
	rows := tb.rows[section.start:section.end]
	changed, shown := b.dirty, false
	var y Unit
	for _, row := range rows {
		if row.collapsed {
			row.height = 0
		} else if shown {
			y += gap
		}
		changed = changed || row.y != y
		row.y, y, shown = y, y+row.height, shown || !row.collapsed
	}
	for _, row := range rows {
		if row.laidIn != tb.widthsEpoch || row.laidHeight != row.height || row.spanning {
			changed = tb.layoutRow(t, row) || changed
		}
		row.box.place(0, row.y)
	}
	if len(rows) == 0 {
		y = section.height
	}
	tb.finishPart(t, b, Size{tb.rowWidth, y}, changed)
	b.place(at.X, at.Y)
}

// finishPart gives a row, a column or a group its size, and reports whether anything in it changed.
func (tb *table) finishPart(t *Tree, b *Box, size Size, changed bool) bool {
	if changed = changed || b.dirty || b.Size != size; changed {
		b.Size, b.relative = size, b.relativeOffset(Size{tb.rowWidth, Indefinite})
		t.finishPart(b)
	}
	return changed
}

// layoutRow gives a row's cells their final heights, and reports whether any changed.
func (tb *table) layoutRow(t *Tree, row *tableRow) bool {
	changed := row.laidIn != tb.widthsEpoch
	for i := range row.cells {
		cell := &row.cells[i]
		b, c, last := cell.box, tb.cellConstraints(cell), tb.rows[row.index+int(cell.rows)-1]
		height := last.y + last.height - row.y
		changed = changed || height != b.Size.H
		definite := b.Style.Height.IsFixed() || !tb.box.Style.Height.IsAuto() && height > cell.height
		t.layoutToHeight(b, c, height, definite)
		t.shiftContent(b, cell.contentOffset(row, height))
		x, _ := tb.columnSpan(int(cell.column), int(cell.column))
		if tb.box.isRTL() {
			x = tb.rowWidth - x - b.Size.W
		}
		b.place(x, 0)
	}
	row.laidIn, row.laidHeight = tb.widthsEpoch, row.height
	return tb.finishPart(t, row.box, Size{tb.rowWidth, row.height}, changed)
}

// contentOffset is how far vertical-align, or align-content, moves a cell's content down.
func (c *tableCell) contentOffset(row *tableRow, height Unit) Unit {
	b := c.box
	free := max(0, height-b.edges().Vertical()-b.content.Height)
	switch s := b.Style; {
	case c.alignsByBaseline():
		if row.baseline == NoBaseline || b.content.First == NoBaseline && b.flow.usesHeight {
			return 0
		}
		return max(0, row.baseline-c.baseline)
	case s.AlignContent.Kind != style.AlignNormal:
		return alignAxis{}.position(s.AlignContent, b).offset(free)
	case s.VerticalAlign.Kind == style.VerticalAlignMiddle:
		return free / 2
	case s.VerticalAlign.Kind == style.VerticalAlignBottom:
		return free
	}
	return 0
}

// placeColumnParts lays the col and colgroup boxes over the grid of cells.
func (tb *table) placeColumnParts(t *Tree, grid Rect) {
	for _, part := range tb.columnParts {
		b := part.box
		if b.Style.Visibility == style.VisibilityCollapse {
			t.unsupported("CSS visibility: collapse on a table column")
		}
		x, width := tb.columnSpan(part.start, part.end)
		if tb.box.isRTL() {
			x = grid.W - x - width
		}
		b.Pos = Point{grid.X + x, grid.Y}
		for _, column := range b.Children {
			column.Pos = column.Pos.Sub(b.Pos)
		}
		tb.finishPart(t, b, Size{width, grid.H}, len(b.Children) > 0)
	}
}
