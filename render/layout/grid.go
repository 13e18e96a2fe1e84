package layout

import "miniagent/render/style"

// The axes of a grid.
const (
	columns = iota
	rows
)

// A grid is the state of a grid container.
// https://drafts.csswg.org/css-grid/#layout-algorithm
type grid struct {
	box   *Box
	items itemList[gridItem]
	axes  [2]gridAxis

	// placement counts how often the items have been placed, or is 0 if they must be.
	placement, placements int
	// parent is set in a subgrid, which was placed after its parentPlacement.
	parent          *grid
	parentPlacement int

	usesBaselines bool
	// tied says that some item's width follows from the height of its area.
	tied bool
	// used keeps the axes' last layout, which measuring does not disturb.
	used [2]usedTracks
}

// gridOf brings b's records up to date with its children.
func gridOf(b *Box) *grid {
	g := stateOf[grid](b)
	g.box = b
	if g.items.sync(b) {
		g.placement = 0
	}
	for _, child := range b.dirtyChildren {
		if child.level == blockLevel && !g.items.all[child.Index].own.placedAs(child) {
			g.placement = 0
		}
	}
	g.axes[columns].alignAxis = alignAxis{horizontal: true, rtl: b.isRTL()}
	if b.isSubgrid(columns) || b.isSubgrid(rows) {
		if parent, ok := b.Parent.state.(*grid); ok && (g.parent != parent || g.parentPlacement != parent.placement) {
			g.parent, g.parentPlacement, g.placement = parent, parent.placement, 0
		}
	}
	return g
}

// A room is the space for the tracks of one axis.
type room struct {
	size   Unit // may be Indefinite
	limits Range
	// minContent asks for the narrowest that the tracks can be.
	minContent bool
}

func definiteRoom(size Unit) room { return room{size: size, limits: Range{size, size}} }

func (in inner) rooms() [2]room {
	down := room{size: in.Base.H, limits: in.Limits}
	if in.Height != Indefinite {
		down.limits = Range{in.Height, in.Height}
	}
	return [2]room{definiteRoom(in.Width), down}
}

func (t *Tree) layoutGrid(b *Box, in inner) content {
	g, rooms := gridOf(b), in.rooms()
	g.place(rooms)
	across, down := &g.axes[columns], &g.axes[rows]
	down.estimate(rooms[rows])
	g.sizeTracks(t, columns, rooms[columns])
	g.sizeTracks(t, rows, rooms[rows])

	got := content{Height: down.extent(), First: NoBaseline, Last: NoBaseline}
	height := t.usedContentHeight(b, in, got.Height)
	if rooms[rows].size == Indefinite && down.dependsOnRoom(height != got.Height) {
		rooms[rows] = definiteRoom(height)
		g.sizeTracks(t, rows, rooms[rows])
	}
	down.align(b.Style.AlignContent, height)
	if g.tied {
		g.sizeTracks(t, columns, rooms[columns])
		g.sizeTracks(t, rows, rooms[rows])
		down.align(b.Style.AlignContent, height)
	}
	b.flow.usesHeight = down.dependsOnRoom(false) || down.list.Repeat != style.NoAutoRepeat || down.hasFreeRange

	origin := b.contentOrigin()
	area := Rect{origin.X, origin.Y, in.Width, height}
	for _, it := range g.items.inFlow {
		g.placeItem(t, it, area)
	}
	if len(g.items.inFlow) > 0 {
		got.First, got.Last = g.baseline(origin.Y, false), g.baseline(origin.Y, true)
	}
	for _, child := range g.items.outOfFlow {
		g.placeStatic(child, area)
	}
	g.used[columns].keep(across)
	g.used[rows].keep(down)
	return got
}

// gridWidths gives the intrinsic widths of a grid container's content.
func (t *Tree) gridWidths(b *Box) Range {
	g, s, edges := gridOf(b), b.Style, b.edges()
	c := Within(Indefinite, Indefinite)
	across := room{size: Indefinite, limits: Range{0, Unbounded}}
	if s.MinWidth.IsFixed() {
		across.limits.Min = t.styleWidth(b, s.MinWidth, c) - edges.Horizontal()
	}
	if s.MaxWidth.IsFixed() {
		across.limits.Max = t.styleWidth(b, s.MaxWidth, c) - edges.Horizontal()
	}
	down := b.presumedInner().rooms()[rows]
	g.place([2]room{across, down})
	measure := func(minContent bool) Unit {
		across.minContent = minContent
		g.axes[rows].estimate(down)
		g.runTrackSizing(t, columns, across)
		if g.tied && !g.axes[rows].inherited && !g.axes[columns].inherited {
			g.sizeTracks(t, rows, down)
			g.runTrackSizing(t, columns, across)
		}
		return g.axes[columns].extent()
	}
	least, most := measure(true), measure(false)
	return Range{least, max(least, most)}
}

// sizeTracks sizes and aligns the tracks of an axis, or takes them from the parent.
func (g *grid) sizeTracks(t *Tree, axis int, r room) {
	if g.axes[axis].inherited {
		g.inheritTracks(axis)
	} else {
		g.runTrackSizing(t, axis, r)
	}
}

func (g *grid) runTrackSizing(t *Tree, axis int, r room) {
	x, s := &g.axes[axis], g.box.Style
	align := [2]style.Align{s.JustifyContent, s.AlignContent}[axis]
	x.reset(r.size)
	whole := subgridView{root: g}
	if axis == rows {
		g.shareBaselines(t, whole)
	}
	if x.needsItems {
		g.contribute(t, axis, whole)
	}
	x.size(r, stretches(align.Kind))
	x.align(align, r.size)
}

// baseline is the container's first or last baseline.
// https://drafts.csswg.org/css-grid/#grid-baselines
func (g *grid) baseline(top Unit, last bool) Unit {
	// The key orders items from the first or the last corner of the grid.
	key := func(it *gridItem) (row, column int32) {
		if last {
			return -it.span[rows].end, -it.span[columns].end
		}
		return it.span[rows].start, it.span[columns].start
	}
	best := g.items.inFlow[0]
	bestRow, bestColumn := key(&best.own)
	for _, it := range g.items.inFlow[1:] {
		if row, column := key(&it.own); row < bestRow || row == bestRow && (column < bestColumn || last && column == bestColumn) {
			best, bestRow, bestColumn = it, row, column
		}
	}
	tr := &g.axes[rows].tracks[best.own.span[rows].start]
	if last {
		tr = &g.axes[rows].tracks[best.own.span[rows].end-1]
	}
	switch {
	case tr.first.used && (!last || !tr.last.used):
		return top + tr.at + tr.first.above
	case tr.last.used:
		return top + tr.at + tr.size - tr.last.below
	}
	return best.box.flowTop() + baselineOf(best.box, best.box.result, last)
}

// placeStatic gives an out-of-flow child its grid area and its static position.
// https://drafts.csswg.org/css-grid/#abspos
func (g *grid) placeStatic(child *Box, content Rect) {
	b, area := g.box, content
	child.clearArea()
	if b.contains(child.Style.Position) {
		x, w := g.axes[columns].absoluteArea(child, content.W, b.Padding)
		y, h := g.axes[rows].absoluteArea(child, content.H, b.Padding)
		if b.isRTL() {
			x = content.W - x - w
		}
		area = Rect{content.X + x, content.Y + y, w, h}
		child.setArea(area)
	}
	x := g.axes[columns].position(selfAlignment(child.Style.JustifySelf, b.Style.JustifyItems), child).at.flippedIf(b.isRTL())
	y := g.axes[rows].position(selfAlignment(child.Style.AlignSelf, b.Style.AlignItems), child).at
	child.setStatic(area.X+area.W*Unit(x)/2, area.Y+area.H*Unit(y)/2, x, y)
}
