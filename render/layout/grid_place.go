package layout

import "slices"

// place gives every item its area, unless the last placement still holds.
// https://drafts.csswg.org/css-grid/#auto-placement-algo
func (g *grid) place(rooms [2]room) {
	s := g.box.Style
	var repeats [2]int
	for axis := range g.axes {
		repeats[axis] = repeatsIn(trackList(s, axis), gapOf(s, axis), rooms[axis])
	}
	if g.placement != 0 && repeats == [2]int{g.axes[columns].repeats, g.axes[rows].repeats} {
		return
	}
	g.placements++
	g.placement = g.placements
	g.define(columns, repeats[columns])
	g.define(rows, repeats[rows])

	p := placer{grid: g, major: rows, minor: columns, dense: s.GridAutoFlow.Dense}
	if s.GridAutoFlow.Column {
		p.major, p.minor = columns, rows
	}
	p.resolveLines()
	p.placeInGivenRows()
	p.placeRest()
	for axis := range g.axes {
		g.axes[axis].findCollapsed(g.items.inFlow, axis)
	}
}

// A placer fills a grid row by row. With column flow, its rows are the grid's columns.
type placer struct {
	*grid
	major, minor int
	dense        bool
	// taken holds each row's occupied spans, in order and merged.
	taken [][]lineSpan
}

// maxTracks bounds an axis. Items that would lie beyond it share its last track.
const maxTracks = 1_000_000

// resolveLines places what the items' styles say, and finds the grid's size so far.
func (p *placer) resolveLines() {
	for _, it := range p.items.inFlow {
		b, own := it.box, &it.own
		own.placedBy = b.Style.Grid
		for axis := range p.axes {
			x := &p.axes[axis]
			own.span[axis], own.definite[axis] = x.resolveSpan(b)
			x.leading = max(x.leading, -int(own.span[axis].start))
			if is := b.isSubgrid(axis); is != own.subgrid[axis] {
				own.subgrid[axis], it.known = is, false
			}
		}
	}
	for axis := range p.axes {
		p.axes[axis].count = p.axes[axis].leading + p.axes[axis].explicit
	}
	for _, it := range p.items.inFlow {
		own := &it.own
		for axis := range p.axes {
			x, span := &p.axes[axis], &own.span[axis]
			if own.definite[axis] {
				span.start, span.end = span.start+int32(x.leading), span.end+int32(x.leading)
			}
			x.count = max(x.count, int(span.end))
		}
		if own.definite == [2]bool{true, true} {
			p.take(own, own.span[p.major].start, own.span[p.minor].start)
		}
	}
}

// take puts an item's corner at a row and column.
func (p *placer) take(it *gridItem, row, column int32) {
	down, across := lineSpan{row, row + it.span[p.major].size()}, lineSpan{column, column + it.span[p.minor].size()}
	it.span[p.major], it.span[p.minor] = p.axes[p.major].admit(down), p.axes[p.minor].admit(across)
	down.end = min(down.end, maxTracks)
	for len(p.taken) < int(down.end) {
		p.taken = append(p.taken, nil)
	}
	for r := down.start; r < down.end; r++ {
		p.taken[r] = withSpan(p.taken[r], across)
	}
}

// admit grows the axis to hold a span, or cuts the span to an axis that cannot grow.
func (x *gridLines) admit(s lineSpan) lineSpan {
	most := int32(maxTracks)
	if x.inherited {
		most = int32(x.explicit)
	}
	s = lineSpan{min(s.start, most-1), min(s.end, most)}
	x.count = max(x.count, int(s.end))
	return s
}

func withSpan(row []lineSpan, s lineSpan) []lineSpan {
	from := firstEndingAfter(row, s.start-1)
	to := from
	for ; to < len(row) && row[to].start <= s.end; to++ {
		s = lineSpan{min(s.start, row[to].start), max(s.end, row[to].end)}
	}
	return slices.Replace(row, from, to, s)
}

func firstEndingAfter(row []lineSpan, line int32) int {
	i, _ := slices.BinarySearchFunc(row, line+1, func(s lineSpan, line int32) int { return int(s.end - line) })
	return i
}

// freeColumn is the first column from a given one where an item fits, with its top in a row.
func (p *placer) freeColumn(it *gridItem, row, column int32) int32 {
	height, width := it.span[p.major].size(), it.span[p.minor].size()
	for r := row; r < min(row+height, int32(len(p.taken))); r++ {
		taken := p.taken[r]
		if i := firstEndingAfter(taken, column); i < len(taken) && taken[i].start < column+width {
			column, r = taken[i].end, row-1
		}
	}
	return column
}

func (p *placer) placeInGivenRows() {
	var cursors map[int32]int32
	for _, it := range p.items.inFlow {
		own := &it.own
		if !own.definite[p.major] || own.definite[p.minor] {
			continue
		}
		row := own.span[p.major].start
		p.take(own, row, p.freeColumn(own, row, cursors[row]))
		if !p.dense {
			if cursors == nil {
				cursors = map[int32]int32{}
			}
			cursors[row] = own.span[p.minor].end
		}
	}
}

func (p *placer) placeRest() {
	// A dense search may start where the last one for the same shape ended, since cells are never freed.
	type shape struct {
		span     [2]lineSpan
		definite bool
	}
	type cursor struct{ row, column int32 }
	var at cursor
	var reached map[shape]cursor
	if p.dense {
		reached = map[shape]cursor{}
	}
	count := int32(p.axes[p.minor].count)
	for _, it := range p.items.inFlow {
		own := &it.own
		if own.definite[p.major] {
			continue
		}
		key, across := shape{own.span, own.definite[p.minor]}, own.span[p.minor]
		if p.dense {
			at = reached[key]
		}
		if key.definite {
			if across.start < at.column {
				at.row++
			}
			for at.column = across.start; p.freeColumn(own, at.row, at.column) != at.column; {
				at.row++
			}
		} else {
			for at.column = p.freeColumn(own, at.row, at.column); at.column+across.size() > count; {
				at = cursor{at.row + 1, p.freeColumn(own, at.row+1, 0)}
			}
		}
		at.row = min(at.row, maxTracks)
		p.take(own, at.row, at.column)
		if p.dense {
			reached[key] = at
		} else {
			at.column += across.size()
		}
	}
}
