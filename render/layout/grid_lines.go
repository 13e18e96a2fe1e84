package layout

import (
	"slices"
	"strconv"
	"strings"

	"miniagent/render/style"
)

// maxGridLine bounds the line numbers, spans and repetitions that a style can ask for.
const maxGridLine = 10_000

// A lineSpan lies between two grid lines, counted from 0.
type lineSpan struct{ start, end int32 }

func (s lineSpan) size() int32 { return s.end - s.start }

// gridLines describes the lines of one axis.
type gridLines struct {
	list    *style.TrackList
	repeats int // of the list's auto-repeated tracks
	// explicit is the number of explicit tracks, of which the list sizes the first listed.
	explicit, listed int
	// leading implicit tracks come before them, among count in all.
	leading, count int
	inherited      bool
	// names gives the explicit lines of each name in order, counted from the first explicit one.
	names map[string][]int
}

func trackList(s *style.Style, axis int) *style.TrackList {
	if axis == rows {
		return &s.GridTemplateRows
	}
	return &s.GridTemplateColumns
}

func gapOf(s *style.Style, axis int) style.Length {
	if axis == rows {
		return s.RowGap
	}
	return s.ColumnGap
}

// repeatsIn is how often the auto-repeated tracks of a list fit.
// https://drafts.csswg.org/css-grid/#auto-repeat
func repeatsIn(list *style.TrackList, gapLength style.Length, r room) int {
	if list.Repeat == style.NoAutoRepeat || list.Subgrid || len(list.RepeatTracks) == 0 {
		return 0
	}
	size, atLeast := r.size, false
	if size == Indefinite {
		if size = r.limits.Max; size > maxLength {
			size, atLeast = r.limits.Min, true
		}
	}
	gap := resolve(gapLength, size)
	sum := func(tracks []style.TrackSize, least Unit) (total Unit) {
		for _, tr := range tracks {
			total += max(least, resolve(tr.Min, size), resolve(tr.Max, size)) + gap
		}
		return total
	}
	free, each := size+gap-sum(list.Tracks, 0), sum(list.RepeatTracks, Pixel)
	if atLeast {
		free += each - 1
	}
	return int(max(1, min(free/each, Unit(maxGridLine/len(list.RepeatTracks)))))
}

// define sets up the explicit grid of an axis.
func (g *grid) define(axis, repeats int) {
	s, x := g.box.Style, &g.axes[axis]
	x.gridLines = gridLines{list: trackList(s, axis), repeats: repeats, inherited: g.parent != nil && g.box.isSubgrid(axis)}
	x.auto, x.gapLength = [2][]style.TrackSize{s.GridAutoColumns, s.GridAutoRows}[axis], gapOf(s, axis)
	if !x.list.Subgrid {
		x.listed = len(x.list.Tracks) + repeats*len(x.list.RepeatTracks)
	}
	x.explicit = x.listed
	if !x.list.Subgrid || x.inherited {
		x.eachName(x.name)
	}
	if areas := s.GridTemplateAreas; areas != nil {
		x.explicit = max(x.explicit, [2]int{areas.Columns, areas.Rows}[axis])
		for _, a := range areas.Areas {
			x.name([2]int{a.ColumnStart, a.RowStart}[axis], a.Name+"-start")
			x.name([2]int{a.ColumnEnd, a.RowEnd}[axis], a.Name+"-end")
		}
	}
	if x.inherited {
		g.inheritLines(axis)
	}
	for name, lines := range x.names {
		slices.Sort(lines)
		x.names[name] = slices.DeleteFunc(slices.Compact(lines), func(line int) bool { return line > x.explicit })
	}
}

func (g *grid) inheritLines(axis int) {
	x, outer := &g.axes[axis], &g.parent.axes[axis]
	span, flipped := g.spanInParent(axis)
	x.explicit = int(span.size())
	for name, lines := range outer.names {
		for _, line := range lines {
			if line += outer.leading - int(span.start); flipped {
				line = x.explicit - line
			}
			if line >= 0 {
				x.name(line, name)
			}
		}
	}
}

func (x *gridLines) name(line int, name string) {
	if x.names == nil {
		x.names = map[string][]int{}
	}
	x.names[name] = append(x.names[name], line)
}

// eachName visits the line names of the track list, in order.
func (x *gridLines) eachName(visit func(line int, name string)) {
	l := x.list
	all := func(line int, names []string) {
		for _, name := range names {
			visit(line, name)
		}
	}
	each := len(l.RepeatTracks)
	upToRepeat := len(l.Names)
	if x.repeats > 0 {
		upToRepeat = min(upToRepeat, l.RepeatAt+1)
	}
	for i, names := range l.Names[:upToRepeat] {
		all(i, names)
	}
	if x.repeats == 0 {
		return
	}
	for n := range x.repeats {
		for i, names := range l.RepeatNames {
			all(l.RepeatAt+n*each+i, names)
		}
	}
	all(l.RepeatAt+x.repeats*each, l.NamesAfterRepeat)
	for i, names := range l.Names[upToRepeat:] {
		all(upToRepeat+i+x.repeats*each, names)
	}
}

// seek finds the nth line of a name after a line, or before it if n is
// negative. Every implicit line has every name.
func (x *gridLines) seek(name string, from, n int) int {
	if n = max(-maxGridLine, min(n, maxGridLine)); name == "" {
		return from + n
	}
	lines := x.names[name]
	i, exact := slices.BinarySearch(lines, from)
	if n < 0 {
		if i+n >= 0 {
			return lines[i+n]
		}
		return min(from, 0) + i + n
	}
	if exact {
		i++
	}
	if i+n <= len(lines) {
		return lines[i+n-1]
	}
	return max(from, x.explicit) + i + n - len(lines)
}

// line resolves a placement that is neither auto nor a span.
func (x *gridLines) line(l style.GridLine, edge string) int {
	if l.Index < 0 {
		return x.seek(l.Name, x.explicit+1, l.Index)
	}
	if l.Index == 0 {
		if lines := x.names[l.Name+edge]; len(lines) > 0 {
			return lines[0]
		}
	}
	return x.seek(l.Name, -1, max(1, l.Index))
}

func (x *gridAxis) placementOf(b *Box) (start, end style.GridLine) {
	if s := b.Style; !x.horizontal {
		return s.GridRowStart, s.GridRowEnd
	}
	return b.Style.GridColumnStart, b.Style.GridColumnEnd
}

// resolveSpan gives an item's lines, counted from the first explicit one. If
// they are left to auto-placement, only the size of the span counts.
// https://drafts.csswg.org/css-grid/#line-placement
func (x *gridAxis) resolveSpan(b *Box) (span lineSpan, definite bool) {
	start, end := x.placementOf(b)
	hasStart, hasEnd := !start.IsAuto() && !start.Span, !end.IsAuto() && !end.Span
	var from, to int
	switch {
	case hasStart && hasEnd:
		from, to = x.line(start, "-start"), x.line(end, "-end")
		if from, to = min(from, to), max(from, to); from == to {
			to++
		}
	case hasStart:
		from = x.line(start, "-start")
		to = x.seek(end.Name, from, max(1, end.Index))
	case hasEnd:
		to = x.line(end, "-end")
		from = x.seek(start.Name, to, -max(1, start.Index))
	default:
		if !start.Span {
			start = end
		}
		if to = 1; start.Name == "" {
			to = max(1, min(start.Index, maxGridLine))
		}
	}
	if x.inherited {
		from, to = max(0, min(from, x.explicit-1)), max(1, min(to, x.explicit))
	}
	return lineSpan{int32(from), int32(to)}, hasStart || hasEnd
}

// absoluteArea is where an out-of-flow child's area starts in the content box,
// and its size. Lines that are auto or do not exist are the padding edges.
func (x *gridAxis) absoluteArea(child *Box, content Unit, padding Edges) (at, size Unit) {
	before, after := x.of(padding)
	from, to := -before, content+after
	span, definite := x.resolveSpan(child)
	if !definite {
		return from, to - from
	}
	start, end := x.placementOf(child)
	edge := func(line int, isEnd bool) Unit {
		switch {
		case x.count == 0:
			return 0
		case line == x.count || isEnd && line > 0:
			return x.tracks[line-1].at + x.tracks[line-1].size
		}
		return x.tracks[line].at
	}
	if line := int(span.start) + x.leading; !start.IsAuto() && line >= 0 && line <= x.count {
		from = edge(line, false)
	}
	if line := int(span.end) + x.leading; !end.IsAuto() && line >= 0 && line <= x.count {
		to = edge(line, true)
	}
	return from, max(0, to-from)
}

// usedTracks are the tracks of an axis as they were laid out.
type usedTracks struct {
	gridLines
	sizes []Unit
}

func (u *usedTracks) keep(x *gridAxis) {
	u.gridLines, u.sizes = x.gridLines, u.sizes[:0]
	for i := range x.tracks {
		u.sizes = append(u.sizes, x.tracks[i].size)
	}
}

// GridTemplate is the resolved value of grid-template-rows or -columns, if b is a grid container.
// https://drafts.csswg.org/css-grid/#resolved-track-list
func (b *Box) GridTemplate(ofRows bool) (string, bool) {
	if b.Kind != Grid {
		return "", false
	}
	g, ok := b.state.(*grid)
	if !ok {
		return "", false
	}
	u := &g.used[columns]
	if ofRows {
		u = &g.used[rows]
	}
	if len(u.sizes) == 0 {
		return "none", true
	}
	names := make([][]string, len(u.sizes)+1)
	u.eachName(func(line int, name string) {
		if line += u.leading; line < len(names) {
			names[line] = append(names[line], name)
		}
	})
	var parts []string
	if u.inherited {
		parts = append(parts, "subgrid")
	}
	for i := range names {
		if len(names[i]) > 0 || u.inherited {
			parts = append(parts, "["+strings.Join(names[i], " ")+"]")
		}
		if i < len(u.sizes) && !u.inherited {
			parts = append(parts, strconv.FormatFloat(u.sizes[i].Px(), 'g', 6, 64)+"px")
		}
	}
	return strings.Join(parts, " "), true
}
