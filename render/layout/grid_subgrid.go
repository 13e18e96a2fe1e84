package layout

import "miniagent/render/style"

// isSubgrid reports whether b takes its tracks on an axis from its parent.
// https://drafts.csswg.org/css-grid/#subgrids
func (b *Box) isSubgrid(axis int) bool {
	return b.Kind == Grid && trackList(b.Style, axis).Subgrid && b.Parent.Kind == Grid && b.level == blockLevel &&
		b.Style.Containment()&(style.ContainLayout|style.ContainPaint) == 0 && b.Style.ContainerType == style.ContainerNormal && !b.skipped
}

// spanInParent is the tracks of its parent that a subgrid covers, and whether
// the two count them in opposite directions.
func (g *grid) spanInParent(axis int) (span lineSpan, flipped bool) {
	return g.parent.items.all[g.box.Index].own.span[axis], g.axes[axis].rtl != g.parent.axes[axis].rtl
}

// A subgridView shows the lines of a subgrid as those of the grid that sizes its tracks.
type subgridView struct {
	root    *grid
	nested  bool
	flipped bool
	span    lineSpan // in root
	// before and after are the subgrids' margins, borders and padding at the ends
	// of span, and between is what their gaps add on each side of an inner line.
	before, after, between Unit
}

// locate gives a span in the root's lines, and the extra margins of an item there.
func (v *subgridView) locate(s lineSpan) (span lineSpan, before, after Unit) {
	if !v.nested {
		return s, 0, 0
	}
	span = lineSpan{v.span.start + s.start, v.span.start + s.end}
	if v.flipped {
		span = lineSpan{v.span.end - s.end, v.span.end - s.start}
	}
	before, after = v.between, v.between
	if span.start == v.span.start {
		before = v.before
	}
	if span.end == v.span.end {
		after = v.after
	}
	return span, before, after
}

// reserveEdges makes room for a subgrid's edges, even in tracks where it has no item.
func (v *subgridView) reserveEdges(x *gridAxis) {
	reserve := func(track int32, size Unit) {
		if size > 0 {
			x.add(lineSpan{track, track + 1}, contribution{Range: Range{size, size}, least: size})
		}
	}
	if v.span.size() == 1 {
		reserve(v.span.start, v.before+v.after)
		return
	}
	reserve(v.span.start, v.before)
	reserve(v.span.end-1, v.after)
}

// enterSubgrid readies a subgrid item so that its own items can be measured on an axis.
func (g *grid) enterSubgrid(t *Tree, it *record[gridItem], axis int, view subgridView) (*grid, subgridView) {
	b, width := it.box, Indefinite
	if axis == rows {
		_, width = g.axes[columns].area(it.own.span[columns])
	}
	c := g.constraints(t, it, Size{width, Indefinite})
	rooms := [2]room{{size: Indefinite, limits: Range{0, Unbounded}}, {size: Indefinite, limits: Range{0, Unbounded}}}
	if axis == rows {
		rooms[columns] = definiteRoom(max(0, t.usedWidth(b, c)-b.edges().Horizontal()))
	}
	sub := gridOf(b)
	sub.place(rooms)
	if sub.axes[rows].estimate(rooms[rows]); axis == rows {
		sub.sizeTracks(t, columns, rooms[columns])
	}
	// Measuring its items disturbs the subgrid's last layout.
	b.forget()
	it.own.laidAt.W = Indefinite

	x := &view.root.axes[axis]
	inside := subgridView{root: view.root, nested: true, flipped: sub.axes[axis].rtl != x.rtl}
	inside.span, inside.before, inside.after = view.locate(it.own.span[axis])
	before, after := x.of(b.Margin.Add(b.edges()))
	inside.before, inside.after, inside.between = inside.before+before, inside.after+after, view.between
	if gap := gapOf(b.Style, axis); gap.IsNumeric() {
		inside.between = (resolve(gap, 0) - x.gap) / 2
	}
	return sub, inside
}

// passTracks hands a subgrid item its tracks, and has it laid out anew if they changed.
func (g *grid) passTracks(it *record[gridItem], axis int) {
	b := it.box
	sub := gridOf(b)
	if b.edgesBase == unresolved {
		_, width := g.axes[columns].area(it.own.span[columns])
		b.resolveEdges(width)
	}
	if sub.inheritTracks(axis) || sub.placement == 0 {
		b.forget()
		it.own.laidAt.W = Indefinite
		if axis == columns {
			it.own.sizedAt[rows] = unresolved
		}
	}
}

// inheritTracks copies the parent's tracks, less the subgrid's own edges and
// gaps, and reports whether they differ from before.
func (g *grid) inheritTracks(axis int) (changed bool) {
	b, x, outer := g.box, &g.axes[axis], &g.parent.axes[axis]
	span, flipped := g.spanInParent(axis)
	if outer.estimated {
		x.estimate(room{size: Indefinite})
		return true
	}
	origin, size := outer.area(span)
	before, after := x.of(b.Margin.Add(b.edges()))
	x.gap = outer.gap
	if gap := gapOf(b.Style, axis); gap.IsNumeric() {
		x.gap = resolve(gap, 0)
	}
	n := int(span.size())
	if changed = len(x.tracks) != n; changed {
		x.tracks = make([]track, n)
	}
	for i := range x.tracks {
		from := &outer.tracks[int(span.start)+i]
		start := from.at - origin
		if flipped {
			from = &outer.tracks[int(span.end)-1-i]
			start = size - (from.at - origin) - from.size
		}
		lead, trail := (x.gap-outer.gap)/2, (x.gap-outer.gap)/2
		if i == 0 {
			lead = before
		}
		if i == n-1 {
			trail = after
		}
		tr := track{at: start + lead - before, size: max(0, from.size-lead-trail), first: from.first, last: from.last}
		tr.first.above, tr.last.below = tr.first.above-lead, tr.last.below-trail
		if tr != x.tracks[i] {
			x.tracks[i], changed = tr, true
		}
	}
	x.estimated = false
	return changed
}
