package layout

import (
	"cmp"
	"slices"

	"miniagent/render/style"
)

// A widthRequest is what a cell or a column asks of the table's width.
// https://drafts.csswg.org/css-tables/#computing-column-measures
type widthRequest struct {
	Range
	percent float64 // 0 for none
	// edges is added to a percentage, in a fixed table.
	edges Unit
	// constrained says that Max is a specified width.
	constrained bool
}

type tableColumn struct {
	widthRequest
	// merged says that no cell starts in it and no width is set, so it takes no room.
	merged   bool
	measured bool // a cell or a specified width has given it a Max
}

// maxTableWidth is what a table asks for when percentages leave no room for the rest.
const maxTableWidth = 1_000_000 * Pixel

// specifiedWidths reads the fixed width, min-width and max-width of a cell or a
// column, each of which may be Indefinite, and its percentage width.
func specifiedWidths(b *Box) (width, least, most Unit, percent float64) {
	s := b.Style
	fixed := func(l style.Length) Unit {
		if !l.IsFixed() {
			return Indefinite
		}
		return b.borderBoxSize(Px(l.Px), b.edges().Horizontal())
	}
	if s.Width.Kind == style.LengthPercent {
		if percent = s.Width.Percent; s.MaxWidth.Kind == style.LengthPercent {
			percent = min(percent, s.MaxWidth.Percent)
		}
	}
	return fixed(s.Width), fixed(s.MinWidth), fixed(s.MaxWidth), percent
}

func (t *Tree) cellRequest(b *Box, fixedTable bool) widthRequest {
	b.resolveEdges(0)
	defer b.restoreOwnEdges()
	width, least, most, percent := specifiedWidths(b)
	r := widthRequest{percent: percent, constrained: width != Indefinite}
	if !fixedTable || !r.constrained {
		r.Range = t.intrinsic(b)
	}
	switch {
	case fixedTable:
		if r.Min = 0; percent > 0 && b.Style.BoxSizing == style.BoxSizingContentBox {
			r.edges = b.edges().Horizontal()
		}
	case t.quirks && b.Node.HasAttr("nowrap"):
		// https://quirks.spec.whatwg.org/#the-table-cell-nowrap-minimum-width-calculation-quirk
		r.Min = max(r.Min, width)
	}
	if r.constrained {
		r.Max = width
	}
	limits := limitsOf(least, most, 0)
	if r.Max = limits.Clamp(max(r.Min, r.Max)); !fixedTable {
		r.Min = limits.Clamp(r.Min)
	}
	return r
}

// cover makes r satisfy another request in the same column. A specified width
// overrides the max-content widths of the rest.
func (r *widthRequest) cover(o *widthRequest) {
	r.Min = max(r.Min, o.Min)
	switch {
	case r.constrained == o.constrained:
		r.Max = max(r.Max, o.Max)
	case o.constrained:
		r.Max, r.constrained = o.Max, true
	}
	if r.Max = max(r.Max, r.Min); o.percent > r.percent {
		r.percent, r.edges = o.percent, o.edges
	}
}

// measureColumns brings the columns' requests up to date.
func (tb *table) measureColumns(t *Tree) {
	fixed, counted := tb.isFixed(), tb.rows
	if fixed {
		counted = counted[:min(1, len(counted))]
	}
	for _, row := range counted {
		if !row.widthsStale {
			continue
		}
		row.widthsStale = false
		for i := range row.cells {
			if cell := &row.cells[i]; !cell.widthKnown {
				r := t.cellRequest(cell.box, fixed)
				tb.columnsKnown = tb.columnsKnown && r == cell.width
				cell.width, cell.widthKnown = r, true
			}
		}
	}
	if tb.columnsKnown {
		return
	}
	tb.columnsKnown = true
	tb.declareColumns(fixed)
	var spanning []*tableCell
	for _, row := range counted {
		for i := range row.cells {
			cell := &row.cells[i]
			column := &tb.columns[cell.column]
			if column.merged = false; cell.columns > 1 {
				spanning = append(spanning, cell)
			} else if !fixed || !column.constrained {
				column.cover(&cell.width)
				column.measured = true
			}
		}
	}
	slices.SortStableFunc(spanning, func(a, b *tableCell) int {
		return cmp.Or(cmp.Compare(a.columns, b.columns), cmp.Compare(a.column, b.column))
	})
	for _, cell := range spanning {
		spanned, r := tb.columns[cell.column:cell.column+cell.columns], cell.width
		gaps := tb.spacing().W * Unit(countUnmerged(spanned)-1)
		if r.Range = r.Plus(-gaps).Cover(Range{}); fixed {
			spreadEvenly(r, spanned)
		} else {
			spread(r, spanned)
		}
	}
	for i, left := 0, 100.0; i < len(tb.columns) && !fixed; i++ {
		column := &tb.columns[i]
		column.percent = min(column.percent, left)
		left -= column.percent
	}
}

// declareColumns starts the columns from the col and colgroup boxes.
func (tb *table) declareColumns(fixed bool) {
	n := max(tb.slots, tb.declaredColumns())
	tb.columns = slices.Grow(tb.columns[:0], n)[:n]
	for i := range tb.columns {
		tb.columns[i] = tableColumn{merged: !fixed}
	}
	for _, part := range tb.columnParts {
		if len(part.box.Children) > 0 {
			continue
		}
		width, least, _, percent := specifiedWidths(part.box)
		if group := part.box.Parent; width == Indefinite && group.Kind == ColumnGroup && !fixed {
			width, _, _, _ = specifiedWidths(group)
		}
		r := widthRequest{Range: Range{max(0, least), max(0, least, width)}, percent: percent, constrained: width != Indefinite}
		for i := part.start; i < part.end; i++ {
			tb.columns[i] = tableColumn{r, !fixed && width <= 0 && percent == 0, r.constrained}
		}
	}
}

func countUnmerged(columns []tableColumn) (n int) {
	for i := range columns {
		if !columns[i].merged {
			n++
		}
	}
	return n
}

// spreadEvenly shares the request of a cell among the columns that it spans in a fixed table.
func spreadEvenly(r widthRequest, columns []tableColumn) {
	n := Unit(len(columns))
	for i := range columns {
		c := &columns[i]
		if c.Min = max(c.Min, r.Min/n); !c.measured {
			c.Max, c.constrained, c.measured = r.Max/n, r.constrained, true
		}
		if c.percent == 0 && !c.constrained {
			c.percent = r.percent / float64(n)
		}
	}
}

// spread shares the request of a cell among the columns that it spans.
func spread(r widthRequest, columns []tableColumn) {
	surplus, rest, others := r.percent, Unit(0), 0
	for _, c := range columns {
		if surplus -= c.percent; c.percent == 0 && !c.merged {
			rest, others = rest+c.Max, others+1
		}
	}
	for i := range columns {
		if c := &columns[i]; surplus > 0 && c.percent == 0 && !c.merged {
			if c.percent = surplus / float64(others); rest > 0 {
				c.percent = surplus * float64(c.Max) / float64(rest)
			}
		}
	}
	for i, w := range autoColumnWidths(columns, r.Min, true) {
		columns[i].Min = max(columns[i].Min, w)
		columns[i].Max = max(columns[i].Max, columns[i].Min)
	}
	for i, w := range autoColumnWidths(columns, r.Max, r.constrained) {
		columns[i].Max = max(columns[i].Max, w)
	}
}

// spacingWidth is the sum of the spacing around and between the columns.
func (tb *table) spacingWidth() Unit {
	if n := countUnmerged(tb.columns); n > 0 {
		return tb.spacing().W * Unit(n+1)
	}
	return 0
}

// widths gives the least and the preferred width of the table's content box.
// With percentages, the latter is where the percent columns have their share.
// https://drafts.csswg.org/css-tables/#computing-the-table-width
func (tb *table) widths(t *Tree, percentages bool) Range {
	tb.measureColumns(t)
	var r Range
	var percent, needed float64
	var others Unit
	for _, c := range tb.columns {
		if r.Max += c.Max; tb.isFixed() && c.constrained && c.percent == 0 {
			r.Min += c.Max
		} else {
			r.Min += c.Min
		}
		if percent += c.percent; c.percent > 0 {
			needed = max(needed, float64(c.Max-c.edges)*100/c.percent)
		} else {
			others += c.Max
		}
	}
	if percent > 0 && percentages {
		if others > 0 {
			needed = max(needed, float64(others)*100/max(0, 100-percent))
		}
		r.Max = max(r.Max, Unit(min(needed, float64(maxTableWidth))))
	}
	r = r.Plus(tb.spacingWidth())
	for _, caption := range tb.captions {
		r.Min = max(r.Min, t.contribution(caption).Min-tb.box.edges().Horizontal())
	}
	return Range{r.Min, max(r.Min, r.Max)}
}

// tableWidths gives the intrinsic widths of a table's content box.
func (t *Tree) tableWidths(b *Box) Range {
	percentages := b.Style.Width.Kind != style.LengthMaxContent
	for p := b.Parent; p != nil && percentages; p = p.Parent {
		percentages = p.Kind != Cell && p.Kind != Flex && p.Kind != Grid
	}
	tb := tableOf(b)
	r := tb.widths(t, percentages)
	if tb.isFixed() && b.Style.Width.HasPercent() {
		r.Max = maxTableWidth
	}
	return r
}

// autoTableWidth is the border-box width of a table whose width is auto.
func (t *Tree) autoTableWidth(b *Box, c Constraints) Unit {
	r := tableOf(b).widths(t, true).Plus(b.edges().Horizontal())
	if c.Available == Indefinite {
		return r.Max
	}
	return r.Clamp(c.Available - b.Margin.Horizontal())
}

func (r *widthRequest) shareOf(width Unit) Unit {
	return max(r.Min, Unit(min(r.percent*float64(width)/100, maxLength))+r.edges)
}

// apportion adds an amount to sizes in proportion to their weights, or evenly
// if those are all 0. Sizes with a negative weight take no part, and it reports
// whether any did.
func apportion(sizes []Unit, amount Unit, weight func(i int) float64) bool {
	var total, count float64
	for i := range sizes {
		if w := weight(i); w >= 0 {
			total, count = total+w, count+1
		}
	}
	var reached float64
	var given Unit
	for i := range sizes {
		w := weight(i)
		switch {
		case w < 0:
			continue
		case total > 0:
			reached += w / total
		default:
			reached += 1 / count
		}
		upTo := Unit(reached*float64(amount) + 0.5)
		sizes[i], given = sizes[i]+upTo-given, upTo
	}
	return count > 0
}

// weightIf is a weight for apportion.
func weightIf[N Unit | float64](takesPart bool, weight N) float64 {
	if !takesPart {
		return -1
	}
	return float64(weight)
}

// The kinds of column, in the order in which they get what they prefer.
const (
	percentColumn = iota
	constrainedColumn
	autoColumn
	mergedColumn
)

func (c *tableColumn) kind() int {
	switch {
	case c.merged:
		return mergedColumn
	case c.percent > 0:
		return percentColumn
	case c.constrained:
		return constrainedColumn
	}
	return autoColumn
}

// autoColumnWidths shares a width among columns. Unless it is binding, columns
// with a specified width do not grow past it.
// https://drafts.csswg.org/css-tables/#width-distribution-algorithm
func autoColumnWidths(columns []tableColumn, width Unit, binding bool) []Unit {
	widths, left := make([]Unit, len(columns)), width
	var wanted [mergedColumn + 1]Unit
	wants := func(c *tableColumn) Unit {
		if c.percent > 0 {
			return c.shareOf(width) - c.Min
		}
		return c.Max - c.Min
	}
	for i := range columns {
		if c := &columns[i]; !c.merged {
			widths[i], left = c.Min, left-c.Min
			wanted[c.kind()] += wants(c)
		}
	}
	for kind := percentColumn; kind <= autoColumn && left > 0; kind++ {
		amount := min(left, wanted[kind])
		apportion(widths, amount, func(i int) float64 { return weightIf(columns[i].kind() == kind, wants(&columns[i])) })
		left -= amount
	}
	for kind := autoColumn; kind >= percentColumn && left > 0; kind-- {
		if (kind != constrainedColumn || binding) && apportion(widths, left, func(i int) float64 {
			if kind == percentColumn {
				return weightIf(columns[i].kind() == kind, columns[i].percent)
			}
			return weightIf(columns[i].kind() == kind, columns[i].Max)
		}) {
			break
		}
	}
	return widths
}

// fixedColumnWidths is autoColumnWidths for table-layout: fixed.
func fixedColumnWidths(columns []tableColumn, width Unit) []Unit {
	var wanted, count [autoColumn + 1]Unit
	for i := range columns {
		c := &columns[i]
		if count[c.kind()]++; c.percent > 0 {
			wanted[percentColumn] += c.shareOf(width)
		} else {
			wanted[c.kind()] += c.Max
		}
	}
	given := wanted
	if beside := max(0, width-wanted[percentColumn]); wanted[constrainedColumn] > width ||
		count[autoColumn] == 0 && wanted[constrainedColumn] > 0 && wanted[constrainedColumn] < beside {
		given[constrainedColumn] = beside
	}
	left := width - given[constrainedColumn]
	if count[percentColumn] > 0 && (count[autoColumn] == 0 || wanted[percentColumn] > left) {
		given[percentColumn] = left
	}
	left -= given[percentColumn]

	widths := make([]Unit, len(columns))
	apportion(widths, given[percentColumn], func(i int) float64 { return weightIf(columns[i].percent > 0, columns[i].shareOf(width)) })
	if !apportion(widths, left, func(i int) float64 { return weightIf(columns[i].kind() == autoColumn, 1.0) }) {
		given[constrainedColumn] += left
	}
	apportion(widths, given[constrainedColumn], func(i int) float64 { return weightIf(columns[i].kind() == constrainedColumn, columns[i].Max) })
	return widths
}

// A placedColumn lies at an offset from the start of a row.
type placedColumn struct{ at, width Unit }

// placeColumns sizes the columns of a content box.
func (tb *table) placeColumns(t *Tree, width Unit) {
	tb.measureColumns(t)
	var widths []Unit
	if width = max(0, width-tb.spacingWidth()); tb.isFixed() {
		widths = fixedColumnWidths(tb.columns, width)
	} else {
		widths = autoColumnWidths(tb.columns, width, true)
	}
	placed := make([]placedColumn, len(widths))
	var end, gap Unit
	for i, w := range widths {
		if placed[i].at = end; !tb.columns[i].merged {
			placed[i], end, gap = placedColumn{end + gap, w}, end+gap+w, tb.spacing().W
		}
	}
	if tb.widthsEpoch == 0 || !slices.Equal(placed, tb.laidWidths) {
		tb.laidWidths = placed
		tb.widthsEpoch++
	}
}

// columnSpan is where some columns start in a row, and their width.
func (tb *table) columnSpan(start, end int) (at, width Unit) {
	edge := func(n int) Unit {
		if n = min(n, len(tb.laidWidths)); n == 0 {
			return 0
		}
		return tb.laidWidths[n-1].at + tb.laidWidths[n-1].width
	}
	if start >= len(tb.laidWidths) {
		return edge(start), 0
	}
	at = tb.laidWidths[start].at
	return at, max(0, edge(end)-at)
}
