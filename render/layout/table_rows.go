package layout

import (
	"cmp"
	"slices"

	"miniagent/render/style"
)

// A rowSize is the height of a row, and how it may grow.
// https://drafts.csswg.org/css-tables/#row-layout
type rowSize struct {
	height      Unit
	percent     float64 // 0 for none
	constrained bool
}

func (r *rowSize) specify(height style.Length) {
	if height.Kind == style.LengthPercent {
		r.percent = max(r.percent, height.Percent)
	}
	r.constrained = r.constrained || height.IsFixed() || height.Kind == style.LengthPercent
}

func (c *tableCell) alignsByBaseline() bool {
	s := c.box.Style
	kind := s.VerticalAlign.Kind
	if s.AlignContent.Kind != style.AlignNormal {
		return s.AlignContent.Kind == style.AlignBaseline
	}
	return kind != style.VerticalAlignTop && kind != style.VerticalAlignMiddle && kind != style.VerticalAlignBottom
}

func (tb *table) cellConstraints(cell *tableCell) Constraints {
	_, width := tb.columnSpan(int(cell.column), int(cell.column+cell.columns))
	c := Within(width, Indefinite).WithWidth(width)
	for _, padding := range &cell.box.Style.Padding {
		if padding.HasPercent() {
			c.Base.W = tb.rowWidth
		}
	}
	return c
}

// specifiedHeight is the least height that a cell's style gives it.
func (t *Tree) specifiedHeight(cell *Box) Unit {
	switch h := cell.Style.Height; {
	case !h.IsFixed():
		return 0
	case t.quirks:
		return Px(h.Px)
	default:
		return cell.borderBoxSize(Px(h.Px), cell.edges().Vertical())
	}
}

// measureRow finds the height that a row needs for the cells that lie in it alone.
func (tb *table) measureRow(t *Tree, row *tableRow) {
	size := rowSize{}
	size.specify(row.box.Style.Height)
	if h := row.box.Style.Height; h.IsFixed() {
		size.height = Px(h.Px)
	}
	var shared baselineGroup
	descent := Unbounded
	for i := range row.cells {
		cell := &row.cells[i]
		b, c := cell.box, tb.cellConstraints(cell)
		if cell.measuredAt != c.Fixed.W || c.Base.W != c.Fixed.W {
			result := t.layout(b, c)
			cell.measuredAt, cell.height, cell.baseline = c.Fixed.W, result.Size.H, result.First
			if cell.baseline == NoBaseline {
				cell.baseline = cell.height - b.edges().Bottom
			}
		}
		if cell.alignsByBaseline() && len(b.Children) > 0 {
			if cell.rows == 1 {
				shared.add(cell.baseline, cell.height-cell.baseline)
			} else {
				shared.add(cell.baseline, 0)
			}
		}
		if descent = min(descent, b.edges().Bottom); cell.rows == 1 {
			size.height = max(size.height, cell.height, t.specifiedHeight(b))
			size.specify(b.Style.Height)
		}
	}
	size.height = max(size.height, shared.above+shared.below)
	if row.baseline = shared.above; !shared.used {
		row.baseline, row.descent = NoBaseline, descent
	}
	row.natural, row.measuredIn, row.laidIn = size, tb.widthsEpoch, 0
	row.collapsed = row.box.Style.Visibility == style.VisibilityCollapse
}

// usedBaseline is a row's baseline, which is the lowest content edge if no cell aligns by one.
func (row *tableRow) usedBaseline() Unit {
	if row.baseline != NoBaseline {
		return row.baseline
	}
	return max(0, row.height-row.descent)
}

// measureSection finds the heights of a row group's rows, before the table's own height counts.
func (tb *table) measureSection(t *Tree, section *tableSection) {
	rows, gap := tb.rows[section.start:section.end], tb.spacing().H
	left := 100.0
	section.height = -gap
	for _, row := range rows {
		if row.measuredIn != tb.widthsEpoch {
			tb.measureRow(t, row)
		}
		if row.rowSize = row.natural; row.percent > 0 {
			row.percent = min(row.percent, left)
			left -= row.percent
		}
		section.height += row.height + gap
	}
	if section.spanning {
		tb.fitSpanningCells(t, rows)
		section.height = heightOf(rows, gap)
	}
	section.height = max(0, section.height)
	if h := section.box.Style.Height; h.IsFixed() {
		tb.growSection(section, Px(h.Px))
	}
}

func heightOf(rows []*tableRow, gap Unit) Unit {
	height := gap * Unit(len(rows)-1)
	for _, row := range rows {
		height += row.height
	}
	return height
}

func (tb *table) fitSpanningCells(t *Tree, rows []*tableRow) {
	type request struct {
		start, end int
		height     Unit
	}
	var requests []request
	for y, row := range rows {
		for i := 0; row.spanning && i < len(row.cells); i++ {
			if cell := &row.cells[i]; cell.rows > 1 {
				requests = append(requests, request{y, y + int(cell.rows), max(cell.height, t.specifiedHeight(cell.box))})
			}
		}
	}
	// A cell comes after those that it encloses, and otherwise from the top down.
	slices.SortStableFunc(requests, func(a, b request) int {
		return cmp.Or(cmp.Compare(a.end, b.end), cmp.Compare(b.start, a.start), cmp.Compare(b.height, a.height))
	})
	for _, r := range requests {
		spanned := rows[r.start:r.end]
		growRows(spanned, r.height-heightOf(spanned, tb.spacing().H), Indefinite)
	}
}

// growRows shares extra height among rows: of a row group of height base, or of
// a spanning cell if base is Indefinite.
// https://drafts.csswg.org/css-tables/#height-distribution-algorithm
func growRows(rows []*tableRow, extra, base Unit) {
	if extra <= 0 || len(rows) == 0 {
		return
	}
	added := make([]Unit, len(rows))
	share := func(weight func(i int, row *tableRow) float64) bool {
		return apportion(added, extra, func(i int) float64 { return weight(i, rows[i]) })
	}
	if base != Indefinite {
		extra -= growPercentages(added, extra, func(i int) Unit { return percentOf(rows[i].percent, base) - rows[i].height })
	}
	free := func(row *tableRow) bool { return !row.constrained || row.percent > 0 && base == Indefinite }
	empty := func(row *tableRow) bool { return row.height == 0 && (row.percent == 0 || base == Indefinite) }
	switch {
	case base == Indefinite && share(func(i int, row *tableRow) float64 { return weightIf(i > 0 && row.spanning, 1.0) }):
	case share(func(_ int, row *tableRow) float64 { return weightIf(free(row) && !empty(row), row.height) }):
	case base == Indefinite && heightOf(rows, 0) == 0:
		added[len(rows)-1] = extra
	case base != Indefinite && share(func(_ int, row *tableRow) float64 { return weightIf(free(row) && empty(row), 1.0) }):
	case base != Indefinite && share(func(_ int, row *tableRow) float64 { return weightIf(empty(row), 1.0) }):
	default:
		grown := slices.Clone(added)
		share(func(i int, row *tableRow) float64 { return float64(row.height + grown[i]) })
	}
	for i, row := range rows {
		row.height += added[i]
	}
}

func percentOf(percent float64, base Unit) Unit { return Unit(min(percent, 100) * float64(base) / 100) }

// growPercentages gives sizes up to extra toward what each lacks of its percentage, and returns how much.
func growPercentages(sizes []Unit, extra Unit, lacks func(i int) Unit) Unit {
	var lacking Unit
	for i := range sizes {
		lacking += max(0, lacks(i))
	}
	extra = min(extra, lacking)
	apportion(sizes, extra, func(i int) float64 { return weightIf(lacks(i) > 0, lacks(i)) })
	return extra
}

func (tb *table) growSection(section *tableSection, height Unit) {
	if height > section.height {
		growRows(tb.rows[section.start:section.end], height-section.height, height)
		section.height = height
	}
}

// growSections shares a table's extra height: first by percentages, and then
// among the bodies that are least bound to their heights.
func (tb *table) growSections(extra Unit) {
	base := extra
	hasBody := false
	for _, s := range tb.sections {
		base, hasBody = base+s.height, hasBody || s.isBody
	}
	added := make([]Unit, len(tb.sections))
	extra -= growPercentages(added, extra, func(i int) Unit {
		return percentOf(tb.sections[i].box.Style.Height.Percent, base) - tb.sections[i].height
	})
	grown := slices.Clone(added)
	for _, kind := range [...]style.LengthKind{style.LengthAuto, style.LengthFixed, style.LengthPercent} {
		if apportion(added, extra, func(i int) float64 {
			s := tb.sections[i]
			own := s.box.Style.Height.Kind
			return weightIf(s.isBody == hasBody && (own == kind || kind == style.LengthAuto && own > style.LengthPercent), s.height+grown[i])
		}) {
			break
		}
	}
	for i, s := range tb.sections {
		tb.growSection(s, s.height+added[i])
	}
}
