package layout

import (
	"sort"

	"miniagent/render/style"
)

// maxColumns bounds column-count, as Blink does.
const maxColumns = 65535

func (b *Box) isMulticol() bool {
	return (!b.Style.ColumnCount.Auto || b.Style.ColumnWidth.IsFixed()) && b.control == noControl
}

func (b *Box) columnGap(width Unit) Unit {
	if b.Style.ColumnGap.IsNumeric() {
		return resolve(b.Style.ColumnGap, width)
	}
	return Px(b.Style.Font.Size)
}

// Columns gives the number and width of a multi-column container's columns, and
// the gap between them. Any other box has one column.
// https://drafts.csswg.org/css-multicol/#pseudo-algorithm
func (b *Box) Columns() (count int, width, gap Unit) {
	if b.frame == nil || !b.isBlockContainer() || !b.isMulticol() {
		return 1, b.ContentBox().W, 0
	}
	return b.columnsIn(b.ContentBox().W)
}

func (b *Box) columnsIn(room Unit) (count int, width, gap Unit) {
	gap, count = b.columnGap(room), maxColumns
	if !b.Style.ColumnCount.Auto {
		count = min(count, b.Style.ColumnCount.Value)
	}
	if b.Style.ColumnWidth.IsFixed() {
		count = min(count, int((room+gap)/(max(Pixel, resolve(b.Style.ColumnWidth, 0))+gap)))
	}
	count = max(1, count)
	return count, max(0, (room+gap)/Unit(count)-gap), gap
}

// columnWidths turns the intrinsic widths of one column into those of all.
func (b *Box) columnWidths(one Range) Range {
	if !b.isMulticol() {
		return one
	}
	count := Unit(1)
	if !b.Style.ColumnCount.Auto {
		count = Unit(min(maxColumns, b.Style.ColumnCount.Value))
	}
	gaps := b.columnGap(0) * (count - 1)
	if b.Style.ColumnWidth.IsFixed() {
		w := resolve(b.Style.ColumnWidth, 0)
		return Range{min(one.Min, w), max(one.Max, w)*count + gaps}
	}
	return Range{one.Min*count + gaps, one.Max*count + gaps}
}

// A slab is a stretch of the flow that stays in one column: a line or a child.
// Children are not split between columns.
type slab struct {
	top, bottom Unit
	line        *Line
	box         *Box
}

// layoutColumns lays the content out as one narrow column, and then cuts that
// into columns of the least height that will do.
func (t *Tree) layoutColumns(b *Box, in inner) content {
	count, width, gap := b.columnsIn(in.Width)
	narrow := in
	narrow.Width, narrow.Base.W = width, width
	got := t.layoutColumn(b, narrow, nil, false)
	origin := b.contentOrigin()
	slabs := b.slabs()
	if len(slabs) == 0 {
		return got
	}
	slabs[0].top = min(slabs[0].top, origin.Y)
	last := &slabs[len(slabs)-1]
	last.bottom = max(last.bottom, origin.Y+got.Height)

	height := in.Limits.Max
	if in.Height != Indefinite {
		height = in.Height
	}
	if b.Style.ColumnFill == style.ColumnFillBalance {
		height = min(height, Unit(sort.Search(int(got.Height), func(h int) bool {
			return cutColumns(slabs, Unit(h), func(*slab, int, Unit) {}) <= count
		})))
	}
	start, step := Unit(0), width+gap
	if b.isRTL() {
		start, step = in.Width-width, -step
	}
	got.Height = 0
	cutColumns(slabs, height, func(s *slab, column int, top Unit) {
		b.moveSlab(s, Point{start + step*Unit(column), origin.Y - top})
		got.Height = max(got.Height, s.bottom-top)
	})
	got.Last = b.lastBaseline()
	return got
}

// cutColumns fills columns of a height, and gives how many it took. put gets
// each slab, its column, and where in the flow that column starts.
func cutColumns(slabs []slab, height Unit, put func(s *slab, column int, top Unit)) int {
	column, top := 0, slabs[0].top
	for i := range slabs {
		s := &slabs[i]
		if s.top > top && i > 0 && (s.bottom-top > height || s.box != nil && s.box.Style.BreakBefore == style.BreakColumn) {
			column, top = column+1, s.top
		}
		put(s, column, top)
	}
	return column + 1
}

func (b *Box) slabs() []slab {
	var slabs []slab
	for i := range b.Lines {
		line := &b.Lines[i]
		slabs = append(slabs, slab{top: line.Rect.Y, bottom: line.Rect.Bottom(), line: line})
	}
	b.eachPlaced(func(child *Box) {
		if child.level == blockLevel || child.level == floated {
			slabs = append(slabs, slab{top: child.flowTop(), bottom: child.flowTop() + child.Size.H, box: child})
		}
	})
	sort.SliceStable(slabs, func(i, j int) bool { return slabs[i].top < slabs[j].top })
	return slabs
}

func (b *Box) moveSlab(s *slab, by Point) {
	if s.box != nil {
		s.box.Pos = s.box.Pos.Add(by)
		return
	}
	s.line.Rect = s.line.Rect.Moved(by)
	if s.line.Baseline != NoBaseline {
		s.line.Baseline += by.Y
	}
	for i := s.line.Start; i < s.line.End; i++ {
		f := &b.Fragments[i]
		f.Rect, f.Baseline = f.Rect.Moved(by), f.Baseline+by.Y
		if f.Box.frame != nil {
			f.Box.Pos = f.Box.Pos.Add(by)
		}
	}
}
