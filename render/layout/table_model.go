package layout

import (
	"slices"

	"golang.org/x/net/html/atom"

	"miniagent/render/style"
)

// A table is the grid of slots behind a table box, and what is known of each part.
// https://drafts.csswg.org/css-tables/
type table struct {
	box      *Box
	captions []*Box
	sections []*tableSection // from top to bottom
	rows     []*tableRow
	// columnParts are the col and colgroup boxes, each group after its columns.
	columnParts []columnPart
	// slots is how many columns the cells reach across.
	slots int

	columns      []tableColumn
	columnsKnown bool
	// laidWidths are the columns that the rows were laid out for, and widthsEpoch counts their changes.
	laidWidths  []placedColumn
	widthsEpoch int
	rowWidth    Unit

	edges      *borderGrid // nil unless borders collapse
	edgesStale bool
	collapsed  Edges // the border that they give the table
}

type tableSection struct {
	box        *Box
	start, end int // in the table's rows
	height     Unit
	isBody     bool // it is neither the header nor the footer
	spanning   bool // some cell spans rows
}

type columnPart struct {
	box        *Box
	start, end int
}

type tableRow struct {
	box    *Box
	index  int
	cells  []tableCell
	border *style.Border // that the collapsed borders were found from

	widthsStale bool
	// measuredIn and laidIn are the epochs of the column widths that the row's
	// natural size and its layout hold for, or 0.
	measuredIn, laidIn int
	natural            rowSize
	rowSize
	y, laidHeight Unit
	// baseline is NoBaseline unless cells align by it; descent is then the least bottom edge of a cell.
	baseline, descent Unit
	collapsed         bool // by visibility
	spanning          bool
}

type tableCell struct {
	box                     *Box
	column, columns, rows   int32
	askedColumns, askedRows int32 // the attributes, before they are cut to the table
	width                   widthRequest
	widthKnown              bool
	measuredAt              Unit // the width that height and baseline hold for, or Indefinite
	height, baseline        Unit
	border                  *style.Border
	collapsed               Edges
}

// The limits of the span attributes.
// https://html.spec.whatwg.org/multipage/tables.html#attr-tdth-colspan
const maxColumnSpan, maxRowSpan = 1000, 65534

// maxTableColumns is the last column that a cell can start in.
const maxTableColumns = 1 << 16

// tableOf brings the model of a table up to date with its changed parts. A
// second call finds nothing more to rebuild.
func tableOf(b *Box) *table {
	tb := stateOf[table](b)
	if tb.box == nil || b.flow.spliced || tb.noteChanges() {
		tb.box, b.flow.spliced, b.contentValid = b, false, false
		tb.build()
	}
	if tb.edgesStale {
		tb.edgesStale = false
		tb.collapseBorders()
	}
	return tb
}

// noteChanges forgets what is known of the dirty parts, and reports whether the structure changed.
func (tb *table) noteChanges() bool {
	for _, part := range tb.box.dirtyChildren {
		if part.state == nil && part.Kind != Caption || part.flow.spliced && part.Kind != Caption {
			return true
		}
		section, _ := part.state.(*tableSection)
		for _, child := range part.dirtyChildren {
			if part.Kind == ColumnGroup && child.state == nil {
				return true
			}
			if part.Kind == RowGroup && (child.flow.spliced || tb.noteRow(tb.rows[section.start+child.Index])) {
				return true
			}
		}
	}
	return false
}

// noteRow reports whether a cell of a dirty row spans other slots than before.
func (tb *table) noteRow(row *tableRow) (respanned bool) {
	b := row.box
	b.state, row.measuredIn, row.laidIn = row, 0, 0
	tb.edgesStale = tb.edgesStale || row.border != b.Style.Border
	row.border = b.Style.Border
	for _, child := range b.dirtyChildren {
		cell := &row.cells[child.Index]
		row.forget(cell)
		if child.restyled {
			tb.edgesStale = tb.edgesStale || cell.border != child.Style.Border
			respanned = cell.read() || respanned
		}
	}
	return respanned
}

func (row *tableRow) forget(cell *tableCell) {
	cell.widthKnown, cell.measuredAt = false, Indefinite
	row.widthsStale, row.measuredIn, row.laidIn = true, 0, 0
}

// read takes a cell's attributes, and reports whether its spans changed.
func (c *tableCell) read() bool {
	columns, rows := int32(1), int32(1)
	if n := c.box.Node; c.box.Role == Principal && (n.Is(atom.Td) || n.Is(atom.Th)) {
		if v, ok := n.IntAttr("colspan"); ok {
			columns = int32(max(1, min(v, maxColumnSpan)))
		}
		if v, ok := n.IntAttr("rowspan"); ok && v >= 0 {
			if rows = int32(min(v, maxRowSpan)); v == 0 {
				rows = maxRowSpan
			}
		}
	}
	changed := columns != c.askedColumns || rows != c.askedRows
	c.askedColumns, c.askedRows, c.border = columns, rows, c.box.Style.Border
	return changed
}

func (tb *table) build() {
	tb.captions, tb.sections, tb.rows, tb.columnParts = tb.captions[:0], tb.sections[:0], tb.rows[:0], tb.columnParts[:0]
	tb.slots, tb.columnsKnown, tb.edgesStale = 0, false, true
	var header, footer *Box
	var groups []*Box
	for _, part := range tb.box.Children {
		switch display := part.Style.Display; {
		case part.Kind == Caption:
			tb.captions = append(tb.captions, part)
		case part.Kind != RowGroup:
			tb.addColumns(part)
		case display == style.DisplayTableHeaderGroup && header == nil:
			header = part
		case display == style.DisplayTableFooterGroup && footer == nil:
			footer = part
		default:
			groups = append(groups, part)
		}
	}
	for _, group := range slices.Concat([]*Box{header}, groups, []*Box{footer}) {
		if group != nil {
			tb.addSection(group, group != header && group != footer)
		}
	}
}

func (tb *table) addColumns(b *Box) {
	b.state, b.flow.spliced = tb, false
	start := tb.declaredColumns()
	for _, column := range b.Children {
		tb.addColumns(column)
	}
	end := tb.declaredColumns()
	if len(b.Children) == 0 {
		span, _ := b.Node.IntAttr("span")
		if b.Role != Principal || !b.Node.Is(atom.Col) && !b.Node.Is(atom.Colgroup) {
			span = 1
		}
		end = min(start+max(1, min(span, maxColumnSpan)), maxTableColumns)
	}
	tb.columnParts = append(tb.columnParts, columnPart{b, start, end})
}

func (tb *table) declaredColumns() int {
	if n := len(tb.columnParts); n > 0 {
		return tb.columnParts[n-1].end
	}
	return 0
}

// addSection gives the cells of a row group their slots.
// https://html.spec.whatwg.org/multipage/tables.html#algorithm-for-processing-rows
func (tb *table) addSection(group *Box, isBody bool) {
	section := &tableSection{box: group, isBody: isBody, start: len(tb.rows), end: len(tb.rows) + len(group.Children)}
	tb.sections, group.state, group.flow.spliced = append(tb.sections, section), section, false
	var takenUntil []int32 // by column, the row where a cell from above ends
	for y, b := range group.Children {
		row := tb.rowOf(b)
		row.index, row.spanning, tb.rows = len(tb.rows), false, append(tb.rows, row)
		var column int32
		for i := range row.cells {
			cell := &row.cells[i]
			for int(column) < len(takenUntil) && takenUntil[column] > int32(y) {
				column++
			}
			column = min(column, maxTableColumns)
			rows := min(cell.askedRows, int32(len(group.Children)-y))
			if cell.column != column || cell.columns != cell.askedColumns || cell.rows != rows {
				cell.column, cell.columns, cell.rows = column, cell.askedColumns, rows
				row.measuredIn, row.laidIn = 0, 0
			}
			if column += cell.columns; rows > 1 {
				row.spanning, section.spanning = true, true
				takenUntil = append(takenUntil, make([]int32, max(0, int(column)-len(takenUntil)))...)
				for x := cell.column; x < column; x++ {
					takenUntil[x] = max(takenUntil[x], int32(y)+rows)
				}
			}
			tb.slots = max(tb.slots, int(column))
		}
	}
}

// rowOf gives a row's record, which outlasts changes elsewhere in the table.
func (tb *table) rowOf(b *Box) *tableRow {
	row, ok := b.state.(*tableRow)
	if ok && !b.flow.spliced && tb.widthsEpoch != 0 {
		if b.dirty {
			tb.noteRow(row)
		}
		return row
	}
	row = &tableRow{box: b, cells: make([]tableCell, len(b.Children)), border: b.Style.Border}
	for i, child := range b.Children {
		row.cells[i].box = child
		row.cells[i].read()
		row.forget(&row.cells[i])
	}
	b.state, b.flow.spliced = row, false
	return row
}

// cellOf gives the table and the records of a cell, if its table has been modelled.
func cellOf(b *Box) (*table, *tableRow, *tableCell) {
	row, ok := b.Parent.state.(*tableRow)
	if !ok || b.Index >= len(row.cells) || row.cells[b.Index].box != b {
		return nil, nil, nil
	}
	tb, _ := b.Parent.Parent.Parent.state.(*table)
	return tb, row, &row.cells[b.Index]
}

func (tb *table) isFixed() bool {
	s := tb.box.Style
	return s.TableLayout == style.TableLayoutFixed && !s.Width.IsAuto() && s.Width.Kind != style.LengthMaxContent
}

func (tb *table) spacing() Size {
	s := tb.box.Style
	if s.BorderCollapse == style.BorderCollapsed {
		return Size{}
	}
	return Size{Px(s.BorderSpacingX).Floor(), Px(s.BorderSpacingY).Floor()}
}
