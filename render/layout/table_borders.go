package layout

import "miniagent/render/style"

// A borderGrid holds the winning border of each edge between a table's slots.
// https://www.w3.org/TR/CSS2/tables.html#border-conflict-resolution
type borderGrid struct {
	rows, columns int
	// edges has the leading and then the top edge of each slot, and of one more row and column.
	edges []gridEdge
	rtl   bool
}

type gridEdge struct {
	box    *Box // nil if there is no border
	width  int32
	style  style.LineStyle
	side   uint8
	inside bool // it lies within a cell
}

// A slotRect is some slots of a table.
type slotRect struct{ row, column, endRow, endColumn int }

// maxBorderSlots bounds the tables whose borders collapse.
const maxBorderSlots = 1 << 22

func (c *tableCell) slotsFrom(row int) slotRect {
	return slotRect{row, int(c.column), row + int(c.rows), int(c.column + c.columns)}
}

// along gives the index of the first edge on one side of r, the step to the next, and their number.
func (g *borderGrid) along(r slotRect, side int) (first, step, n int) {
	stride := 2 * (g.columns + 1)
	switch {
	case side == style.Top:
		return r.row*stride + 2*r.column + 1, 2, r.endColumn - r.column
	case side == style.Bottom:
		return r.endRow*stride + 2*r.column + 1, 2, r.endColumn - r.column
	case (side == style.Left) != g.rtl:
		return r.row*stride + 2*r.column, stride, r.endRow - r.row
	}
	return r.row*stride + 2*r.endColumn, stride, r.endRow - r.row
}

// merge offers b's borders to the edges around r. The earlier offer wins a tie.
func (g *borderGrid) merge(b *Box, r slotRect) {
	for side, line := range b.Style.BorderStyle {
		if line == style.LineNone {
			continue
		}
		offer := gridEdge{box: b, width: int32(Px(b.Style.BorderWidth[side])), style: line, side: uint8(side)}
		switch line {
		case style.LineInset:
			offer.style = style.LineRidge
		case style.LineOutset:
			offer.style = style.LineGroove
		}
		for i, step, n := g.along(r, side); n > 0; i, n = i+step, n-1 {
			if e := &g.edges[i]; !e.inside && offer.beats(e) {
				*e = offer
			}
		}
	}
}

func (e *gridEdge) beats(other *gridEdge) bool {
	switch {
	case other.box == nil || e.style == style.LineHidden:
		return true
	case other.style == style.LineHidden:
		return false
	}
	return e.width > other.width || e.width == other.width && e.style > other.style
}

// seal keeps borders from crossing a cell that spans several slots.
func (g *borderGrid) seal(r slotRect) {
	for row := r.row; row < r.endRow; row++ {
		for column := r.column; column < r.endColumn; column++ {
			at := 2 * (row*(g.columns+1) + column)
			if e := &g.edges[at]; column > r.column && e.box == nil {
				e.inside = true
			}
			if e := &g.edges[at+1]; row > r.row && e.box == nil {
				e.inside = true
			}
		}
	}
}

// widest gives the widest edge on a side of r.
func (g *borderGrid) widest(r slotRect, side int) (widest gridEdge) {
	for i, step, n := g.along(r, side); n > 0; i, n = i+step, n-1 {
		if g.edges[i].width > widest.width {
			widest = g.edges[i]
		}
	}
	return widest
}

// halves gives the parts of the borders around r that lie inside it.
func (g *borderGrid) halves(r slotRect) Edges {
	half := func(side int) Unit { return Unit(g.widest(r, side).width / 2) }
	return Edges{half(style.Top), half(style.Right), half(style.Bottom), half(style.Left)}
}

func (tb *table) collapseBorders() {
	g := &borderGrid{rows: len(tb.rows), columns: max(tb.slots, tb.declaredColumns()), rtl: tb.box.isRTL()}
	if tb.box.Style.BorderCollapse != style.BorderCollapsed || g.rows*g.columns > maxBorderSlots {
		tb.edges = nil
		return
	}
	if tb.edges != nil {
		g.edges = tb.edges.edges[:0]
	}
	tb.edges, g.edges = g, append(g.edges, make([]gridEdge, 2*(g.rows+1)*(g.columns+1))...)
	for y, row := range tb.rows {
		for i := range row.cells {
			cell := &row.cells[i]
			if cell.rows > 1 || cell.columns > 1 {
				g.seal(cell.slotsFrom(y))
			}
			g.merge(cell.box, cell.slotsFrom(y))
		}
	}
	for y, row := range tb.rows {
		g.merge(row.box, slotRect{y, 0, y + 1, g.columns})
	}
	for _, section := range tb.sections {
		if section.end > section.start {
			g.merge(section.box, slotRect{section.start, 0, section.end, g.columns})
		}
	}
	for _, part := range tb.columnParts {
		if part.box.Kind == ColumnGroup {
			continue
		}
		for x := part.start; x < part.end; x++ {
			g.merge(part.box, slotRect{0, x, g.rows, x + 1})
		}
	}
	for _, part := range tb.columnParts {
		if part.box.Kind == ColumnGroup {
			g.merge(part.box, slotRect{0, part.start, g.rows, part.end})
		}
	}
	g.merge(tb.box, slotRect{0, 0, g.rows, g.columns})

	for y, row := range tb.rows {
		for i := range row.cells {
			cell := &row.cells[i]
			if cell.collapsed = g.halves(cell.slotsFrom(y)); cell.collapsed != cell.box.Border {
				cell.box.forget()
				row.forget(cell)
			}
		}
	}
	if tb.collapsed = (Edges{}); g.rows > 0 {
		tb.collapsed = g.halves(slotRect{0, 0, g.rows, g.columns})
	}
}

// collapsedBorder is the border of a table or a cell, if the table's borders collapse.
func collapsedBorder(b *Box) (Edges, bool) {
	if b.Kind == Table {
		if b.Style.BorderCollapse != style.BorderCollapsed {
			return Edges{}, false
		}
		tb := tableOf(b)
		return tb.collapsed, tb.edges != nil
	}
	if tb, _, cell := cellOf(b); tb != nil && tb.edges != nil {
		return cell.collapsed, true
	}
	return Edges{}, false
}

// HasCollapsedBorders reports whether b is a table whose borders collapse, or a cell of one.
func (b *Box) HasCollapsedBorders() bool {
	var tb *table
	switch b.Kind {
	case Table:
		tb, _ = b.state.(*table)
	case Cell:
		tb, _, _ = cellOf(b)
	}
	return tb != nil && tb.edges != nil
}

// A CollapsedEdge is a stretch of collapsed border, in the coordinates of a cell.
type CollapsedEdge struct {
	Rect     Rect
	Vertical bool
	Style    style.LineStyle
	Color    style.Color
}

// CollapsedEdges appends the borders that a cell draws: those at its bottom and
// its end, and those at its top and start that no other cell does.
func (b *Box) CollapsedEdges(list []CollapsedEdge) []CollapsedEdge {
	tb, row, cell := cellOf(b)
	if tb == nil || tb.edges == nil {
		return list
	}
	g, own := tb.edges, cell.slotsFrom(row.index)
	for side := range 4 {
		vertical := side == style.Left || side == style.Right
		trailing := side == style.Bottom || vertical && (side == style.Right) != g.rtl
		first, step, n := g.along(own, side)
		for k := range n {
			e := &g.edges[first+k*step]
			y, x := own.row, own.column+k
			if vertical {
				y, x = own.row+k, own.column
			}
			if e.width == 0 || !trailing && tb.followsCell(y, x, vertical) {
				continue
			}
			switch {
			case trailing && vertical:
				x = own.endColumn
			case trailing:
				y = own.endRow
			}
			r := tb.edgeRect(y, x, vertical, first+k*step)
			if g.rtl {
				r.X = tb.box.ContentBox().W - r.Right()
			}
			r = r.Moved(Point{-b.Pos.X + b.relative.X, -tb.rowEdge(row.index)})
			list = append(list, CollapsedEdge{r, vertical, e.style, e.box.Style.Resolve(e.box.Style.BorderColor[e.side])})
		}
	}
	return list
}

// followsCell reports whether a cell is known to end before a slot, or above it.
func (tb *table) followsCell(y, x int, vertical bool) bool {
	if vertical {
		return x > 0
	}
	if y == 0 {
		return false
	}
	above := tb.rows[y-1].cells
	return len(above) > 0 && x < int(above[len(above)-1].column+above[len(above)-1].columns)
}

func (tb *table) rowEdge(y int) Unit {
	row := tb.rows[min(y, len(tb.rows)-1)].box
	edge := row.Parent.flowTop() + row.flowTop()
	if y == len(tb.rows) {
		edge += row.Size.H
	}
	return edge
}

// edgeRect is the stretch of border that starts at a crossing of the grid. At
// each end it covers the joint if it is the widest edge there, and else stops short.
func (tb *table) edgeRect(y, x int, vertical bool, index int) Rect {
	g := tb.edges
	width := Unit(g.edges[index].width)
	reach := func(y, x, onward int) Unit {
		at := 2 * (y*(g.columns+1) + x)
		across := max(g.widthAt(at), g.widthAt(at-2*(g.columns+1)))
		if vertical {
			across = max(g.widthAt(at+1), g.widthAt(at-1))
		}
		next := g.widthAt(onward)
		if width < next || width == next && onward < index || width < across || width == across && vertical {
			return -across / 2
		}
		return across / 2
	}
	left, top := tb.columnEdge(x), tb.rowEdge(y)
	if vertical {
		stride := 2 * (g.columns + 1)
		start, end := top-reach(y, x, index-stride), tb.rowEdge(y+1)+reach(y+1, x, index+stride)
		return Rect{left - width/2, start, width, end - start}
	}
	start, end := left-reach(y, x, index-2), tb.columnEdge(x+1)+reach(y, x+1, index+2)
	return Rect{start, top - width/2, end - start, width}
}

func (g *borderGrid) widthAt(i int) Unit {
	if i < 0 || i >= len(g.edges) {
		return 0
	}
	return Unit(g.edges[i].width)
}

func (tb *table) columnEdge(x int) Unit {
	at, _ := tb.columnSpan(x, x)
	return at
}
