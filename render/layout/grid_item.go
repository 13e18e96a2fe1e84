package layout

import "miniagent/render/style"

// A gridItem holds what is known of an item, by axis.
type gridItem struct {
	span [2]lineSpan
	// definite says that its style places it.
	definite, subgrid [2]bool
	align             [2]alignment
	// fills says that an auto size stretches to the area.
	fills    [2]bool
	baseline style.AlignKind // AlignNormal unless it aligns by one in its row
	// usesHeight says that its layout depends on the height of its area, and tied that its width does.
	usesHeight, tied bool
	// transfers says that it asks for the width that its ratio gives the whole height of its area.
	transfers bool

	// sizes has a contribution for each axis, and one more for the columns once the rows are sized.
	sizes [3]contribution
	// sizedAt is the size of the area on the other axis that each contribution holds for.
	sizedAt [3]Unit
	ascent  Unit // from the top margin edge to the baseline

	laidAt Size // the area of the last layout
	size   Size // of the border box
	// margin is the margins at the start of each axis, and margins the sums.
	margin, margins [2]Unit

	placedBy *style.Grid
}

// A contribution is what an item's margin box asks of the tracks that it spans.
// https://drafts.csswg.org/css-grid/#min-size-auto
type contribution struct {
	Range // min-content and max-content
	// least is the minimum contribution if no automatic minimum applies.
	least   Unit
	autoMin bool
}

func (it *gridItem) placedAs(b *Box) bool {
	old, now := it.placedBy, b.Style.Grid
	return old != nil && it.subgrid == [2]bool{b.isSubgrid(columns), b.isSubgrid(rows)} &&
		(old == now || old.GridRowStart == now.GridRowStart && old.GridRowEnd == now.GridRowEnd &&
			old.GridColumnStart == now.GridColumnStart && old.GridColumnEnd == now.GridColumnEnd)
}

// refresh reads an item's style anew.
func (g *grid) refresh(t *Tree, it *record[gridItem]) {
	b, s, own, container := it.box, it.box.Style, &it.own, g.box.Style
	it.known = true
	own.sizedAt, own.laidAt.W, own.baseline = [3]Unit{unresolved, unresolved, unresolved}, Indefinite, style.AlignNormal
	aligns := [2]style.Align{selfAlignment(s.JustifySelf, container.JustifyItems), selfAlignment(s.AlignSelf, container.AlignItems)}
	hasRatio := b.ratio() != 0
	for axis, size := range [2]style.Length{s.Width, s.Height} {
		x, align := &g.axes[axis], aligns[axis]
		autoStart, autoEnd := x.autoMargins(b)
		own.align[axis], own.fills[axis] = x.position(align, b).withAutoMargins(autoStart, autoEnd), false
		switch {
		case own.subgrid[axis]:
			own.align[axis], own.fills[axis] = alignment{}, true
		case autoStart || autoEnd:
		case align.Kind == style.AlignStretch:
			own.fills[axis] = size.IsAuto()
		case stretches(align.Kind):
			own.fills[axis] = size.IsAuto() && b.Kind != Replaced
		case axis == rows && (align.Kind == style.AlignBaseline || align.Kind == style.AlignLastBaseline):
			own.baseline, g.usesBaselines = align.Kind, true
		}
	}
	own.transfers = hasRatio && own.fills[rows]
	if hasRatio && b.Kind != Replaced && own.subgrid == [2]bool{} {
		// The stretching of normal alignment yields to a ratio.
		normalX, normalY := aligns[columns].Kind != style.AlignStretch, aligns[rows].Kind != style.AlignStretch
		if normalX && own.fills[rows] && !normalY {
			own.fills[columns] = false
		}
		if normalY && (own.fills[columns] || !s.Width.IsAuto()) {
			own.fills[rows] = false
		}
	}
	own.usesHeight = t.usesBaseHeight(b) || hasRatio
	own.tied = hasRatio && (own.transfers || s.Height.HasPercent() || s.MinHeight.HasPercent() || s.MaxHeight.HasPercent())
	g.tied = g.tied || own.tied
}

// constraints are an item's in an area, either side of which may be Indefinite.
func (g *grid) constraints(t *Tree, it *record[gridItem], area Size) Constraints {
	b, own := it.box, &it.own
	b.resolveEdges(max(0, area.W))
	c := Within(area.W, Indefinite)
	if own.usesHeight {
		c.Base.H = area.H
	}
	if own.transfers && area.H != Indefinite && (own.fills[rows] || area.W == Indefinite || b.Style.Width.IsIntrinsic()) {
		c.Fixed.H = own.filledHeight(b, area.H)
	}
	switch {
	case !own.fills[columns] || area.W == Indefinite:
	case own.subgrid[columns]:
		c.Fixed.W = b.stretchedWidth(c)
	case b.ratio() != 0 && selfAlignment(b.Style.JustifySelf, g.box.Style.JustifyItems).Kind != style.AlignStretch:
		if b.definiteHeight(c) == Indefinite {
			c.Fixed.W = t.widthLimits(b, c).Clamp(b.transferredLimits(c.Base.H).Clamp(b.stretchedWidth(c)))
		}
	case b.Kind == Table:
		c.Fixed.W = max(t.intrinsic(b).Min, t.widthLimits(b, c).Clamp(b.stretchedWidth(c)))
	default:
		c.Fixed.W = t.widthLimits(b, c).Clamp(b.stretchedWidth(c))
	}
	return c
}

func (it *gridItem) filledHeight(b *Box, area Unit) Unit {
	if it.subgrid[rows] {
		return max(b.edges().Vertical(), area-b.Margin.Vertical())
	}
	return b.heightLimits(area).Clamp(area - b.Margin.Vertical())
}

// contributionOf gives what an item asks of an axis, now that the other is sized or estimated.
func (g *grid) contributionOf(t *Tree, it *record[gridItem], axis int) *contribution {
	own, other := &it.own, Indefinite
	if axis == rows || own.tied {
		_, other = g.axes[1-axis].area(own.span[1-axis])
	}
	if axis == rows && own.subgrid[columns] {
		g.passTracks(it, columns)
	}
	slot := axis
	if axis == columns && own.tied && !g.axes[rows].estimated {
		slot = len(own.sizes) - 1
	}
	if own.sizedAt[slot] != other {
		own.sizedAt[slot], own.laidAt.W = other, Indefinite
		if axis == rows {
			g.measureHeight(t, it, other)
		} else {
			own.sizes[slot] = g.measureWidth(t, it, other)
		}
	}
	return &own.sizes[slot]
}

func (g *grid) measureWidth(t *Tree, it *record[gridItem], areaHeight Unit) contribution {
	b, s := it.box, it.box.Style
	c := g.constraints(t, it, Size{Indefinite, areaHeight})
	least := t.widthLimits(b, c).Min + b.Margin.Horizontal()
	return newContribution(b, t.contributionIn(b, c), least, s.Width, s.MinWidth)
}

func (g *grid) measureHeight(t *Tree, it *record[gridItem], areaWidth Unit) {
	b, s, own := it.box, it.box.Style, &it.own
	result := t.measure(b, g.constraints(t, it, Size{areaWidth, Indefinite}))
	outer := result.Size.H + b.Margin.Vertical()
	own.sizes[rows] = newContribution(b, Range{outer, outer}, b.heightLimits(Indefinite).Min+b.Margin.Vertical(), s.Height, s.MinHeight)
	if s.MinHeight.IsIntrinsic() {
		own.sizes[rows].least = outer
	}
	own.ascent = b.Margin.Top + baselineOf(b, result, own.baseline == style.AlignLastBaseline)
}

func newContribution(b *Box, r Range, least Unit, size, minSize style.Length) contribution {
	if size.IsFixed() || size.Kind == style.LengthMinContent || size.Kind == style.LengthMaxContent {
		return contribution{r, r.Min, false}
	}
	return contribution{r, least, minSize.IsAuto() && !b.Style.IsScrollContainer()}
}

// contribute lets each item, through any subgrids, ask for room in the tracks of view's root.
func (g *grid) contribute(t *Tree, axis int, view subgridView) {
	x := &view.root.axes[axis]
	for _, it := range g.items.inFlow {
		if !it.known {
			g.refresh(t, it)
		}
		span, before, after := view.locate(it.own.span[axis])
		if it.own.subgrid[axis] {
			sub, inside := g.enterSubgrid(t, it, axis, view)
			inside.reserveEdges(x)
			sub.contribute(t, axis, inside)
			continue
		}
		if !x.needs(span) {
			continue
		}
		asked, extra := *g.contributionOf(t, it, axis), before+after
		if axis == rows && it.own.baseline != style.AlignNormal {
			extra += it.own.shim(x, span, before, after, asked.Max)
		}
		asked.Range, asked.least = asked.Plus(extra), asked.least+extra
		x.add(span, asked)
	}
}

// shareBaselines finds the baseline that the items of each row have in common.
func (g *grid) shareBaselines(t *Tree, view subgridView) {
	x := &view.root.axes[rows]
	for _, it := range g.items.inFlow {
		if !it.known {
			g.refresh(t, it)
		}
		switch own := &it.own; {
		case own.subgrid[rows]:
			sub, inside := g.enterSubgrid(t, it, rows, view)
			sub.shareBaselines(t, inside)
		case own.baseline != style.AlignNormal:
			span, before, after := view.locate(own.span[rows])
			outer := g.contributionOf(t, it, rows).Max
			own.groupIn(x, span).add(before+own.ascent, outer-own.ascent+after)
		}
	}
}

func (it *gridItem) groupIn(x *gridAxis, span lineSpan) *baselineGroup {
	if it.baseline == style.AlignLastBaseline {
		return &x.tracks[span.end-1].last
	}
	return &x.tracks[span.start].first
}

// shim is how far baseline alignment moves an item in from the edge of its area.
func (it *gridItem) shim(x *gridAxis, span lineSpan, before, after, outer Unit) Unit {
	group := it.groupIn(x, span)
	if it.baseline == style.AlignLastBaseline {
		return group.below - (outer - it.ascent + after)
	}
	return group.above - (before + it.ascent)
}

// placeItem lays an item out in its area, unless it already was in one of that size.
func (g *grid) placeItem(t *Tree, it *record[gridItem], content Rect) {
	own := &it.own
	if !it.known {
		g.refresh(t, it)
	}
	x, w := g.axes[columns].area(own.span[columns])
	y, h := g.axes[rows].area(own.span[rows])
	for axis, is := range own.subgrid {
		if is {
			g.passTracks(it, axis)
		}
	}
	if own.laidAt.W != w || own.laidAt.H != h && (own.usesHeight || own.fills[rows]) {
		g.layoutItem(t, it, Size{w, h})
	}
	x += own.margin[columns] + own.align[columns].offset(w-own.size.W-own.margins[columns])
	outer := own.size.H + own.margins[rows]
	y += own.margin[rows]
	switch own.baseline {
	case style.AlignBaseline:
		y += own.shim(&g.axes[rows], own.span[rows], 0, 0, outer)
	case style.AlignLastBaseline:
		y += h - outer - own.shim(&g.axes[rows], own.span[rows], 0, 0, outer)
	default:
		y += own.align[rows].offset(h - outer)
	}
	if g.axes[columns].rtl {
		x = content.W - x - own.size.W
	}
	it.box.place(content.X+x, content.Y+y)
}

func (g *grid) layoutItem(t *Tree, it *record[gridItem], area Size) {
	b, own := it.box, &it.own
	c := g.constraints(t, it, area)
	var result Result
	if own.fills[rows] {
		result = t.layoutToHeight(b, c, own.filledHeight(b, area.H), true)
	} else {
		result = t.layout(b, c)
	}
	own.laidAt, own.size = area, result.Size
	for axis := range g.axes {
		before, after := g.axes[axis].of(b.Margin)
		own.margin[axis], own.margins[axis] = before, before+after
	}
	own.ascent = b.Margin.Top + baselineOf(b, result, own.baseline == style.AlignLastBaseline)
}
