package layout

import (
	"math"

	"miniagent/render/style"
)

// A flexItem holds border-box sizes along the container's axes.
type flexItem struct {
	base, hypothetical Unit
	size               Unit  // the flexed main size
	limits             Range // on the main size
	edges              Unit  // border and padding on the main axis
	grow, shrink       float32
	// mainMargin is the margin toward flex-start, and crossMargin the one at the
	// top or where text starts. The plurals are the sums of both sides.
	mainMargin, mainMargins   Unit
	crossMargin, crossMargins Unit

	measuredAt  Unit // the main size that cross and ascent hold for
	cross       Unit // hypothetical
	ascent      Unit // from the margin edge to the baseline
	crossLimits Range
	laidAt      Size // the main and cross size of the last layout
	available   Unit // the width of its line, in a wrapping column
	finalCross  Unit

	align    alignment
	baseline style.AlignKind // AlignNormal unless it aligns by one
	// autoBefore and autoAfter count auto margins on the main axis.
	autoBefore, autoAfter uint8

	stretches  bool
	frozen     bool
	needsMin   bool // its automatic minimum size is yet to be found
	definite   bool // its flex basis does not come from its content
	usesHeight bool // it depends on whether the container's height is definite
}

// measureItem finds an item's flex base size and hypothetical main size.
// https://drafts.csswg.org/css-flexbox/#algo-main-item
func (f *flexbox) measureItem(t *Tree, container *Box, it *record[flexItem]) {
	b, s, own := it.box, it.box.Style, &it.own
	b.resolveEdges(f.base.W)
	it.known = true
	*own = flexItem{grow: float32(s.FlexGrow), shrink: float32(s.FlexShrink), measuredAt: Indefinite, laidAt: Size{Indefinite, Indefinite}}
	f.alignItem(container, b, own)
	own.usesHeight = t.usesBaseHeight(b) || b.ratio() != 0 || !f.isRow() && s.FlexBasis.HasPercent()

	basis, size, least := s.FlexBasis, s.Height, s.MinHeight
	c := Within(f.base.W, f.base.H)
	if f.isRow() {
		size, least = s.Width, s.MinWidth
		own.edges, own.limits, own.crossLimits = b.edges().Horizontal(), t.widthLimits(b, c), b.heightLimits(f.base.H)
	} else {
		own.edges, own.limits, own.crossLimits = b.edges().Vertical(), b.heightLimits(f.base.H), t.widthLimits(b, c)
	}
	if basis.IsAuto() {
		basis = size
	}
	c = f.constraints(it)
	own.base = f.specifiedSize(t, b, basis, c)
	if own.definite = own.base != Indefinite; !own.definite {
		own.base = f.contentSizes(t, it, c).Max
	}
	switch {
	case b.Kind == Table, !f.isRow() && least.IsIntrinsic():
		own.limits.Min = max(own.limits.Min, f.contentSizes(t, it, c).Min)
	case least.IsAuto() && !s.IsScrollContainer():
		// The automatic minimum is at most the specified size and the content's, so
		// it can wait until an item that starts from either has to shrink.
		own.needsMin = true
		if own.definite && (basis != size || !size.IsNumeric()) || b.ratio() != 0 {
			f.findMinimum(t, it)
		}
	}
	if !f.isRow() && s.MaxHeight.IsIntrinsic() {
		own.limits.Max = f.contentSizes(t, it, c).Max
	}
	own.hypothetical = own.limits.Clamp(own.base)
}

// alignItem notes an item's margins and how it aligns in its line.
func (f *flexbox) alignItem(container, b *Box, own *flexItem) {
	before, after := f.main.of(b.Margin)
	autoBefore, autoAfter := f.main.autoMargins(b)
	if f.main.reversed {
		before, after, autoBefore, autoAfter = after, before, autoAfter, autoBefore
	}
	own.mainMargin, own.mainMargins = before, before+after
	if autoBefore {
		own.autoBefore = 1
	}
	if autoAfter {
		own.autoAfter = 1
	}
	before, after = f.cross.of(b.Margin)
	own.crossMargin, own.crossMargins = before, before+after

	align := selfAlignment(b.Style.AlignSelf, container.Style.AlignItems)
	autoBefore, autoAfter = f.cross.autoMargins(b)
	own.align = f.cross.position(align, b).withAutoMargins(autoBefore, autoAfter)
	switch {
	case autoBefore || autoAfter:
	case align.Kind == style.AlignBaseline || align.Kind == style.AlignLastBaseline:
		own.baseline = align.Kind
	case f.isRow():
		own.stretches = stretches(align.Kind) && b.Style.Height.IsAuto()
	default:
		own.stretches = stretches(align.Kind) && b.Style.Width.IsAuto()
	}
}

// constraints are an item's before it is flexed. In a single line of known
// cross size, it is stretched from the start.
func (f *flexbox) constraints(it *record[flexItem]) Constraints {
	own := &it.own
	c := Within(f.base.W, Indefinite)
	if own.usesHeight {
		c.Base.H = f.base.H
	}
	switch {
	case !own.stretches || f.multiLine:
	case !f.isRow():
		c.Fixed.W = own.crossLimits.Clamp(f.base.W - own.crossMargins)
	case c.Base.H != Indefinite && it.box.Kind != Table:
		c.Fixed.H = own.crossLimits.Clamp(f.base.H - own.crossMargins)
	}
	c.ContentHeight = !f.isRow()
	return c
}

// specifiedSize resolves a length on the main axis, or gives Indefinite.
func (f *flexbox) specifiedSize(t *Tree, b *Box, l style.Length, c Constraints) Unit {
	if f.isRow() {
		return t.styleWidth(b, l, c)
	}
	return b.styleHeight(l, f.base.H)
}

// contentSizes gives an item's min-content and max-content main sizes.
func (f *flexbox) contentSizes(t *Tree, it *record[flexItem], c Constraints) Range {
	if f.isRow() {
		return t.itemWidths(it.box, c)
	}
	it.own.laidAt.W = Indefinite
	h := t.measure(it.box, c).Size.H
	return Range{h, h}
}

// itemWidths is intrinsic for a box whose height may be known from c, and may
// give it a width through its ratio.
func (t *Tree) itemWidths(b *Box, c Constraints) Range {
	if b.Kind == Replaced {
		w := t.replacedAutoWidth(b, c)
		return Range{w, w}
	}
	r := t.intrinsic(b)
	if b.ratio() == 0 {
		return r
	}
	if h := b.definiteHeight(c); h != Indefinite {
		w := b.widthFromHeight(h)
		return Range{max(w, r.Min), w}
	}
	limits := b.transferredLimits(c.Base.H)
	return Range{limits.Clamp(r.Min), limits.Clamp(r.Max)}
}

// findMinimum applies the automatic minimum size.
// https://drafts.csswg.org/css-flexbox/#min-size-auto
func (f *flexbox) findMinimum(t *Tree, it *record[flexItem]) {
	b, own, c := it.box, &it.own, f.constraints(it)
	least, size := f.contentSizes(t, it, c).Min, b.Style.Height
	if f.isRow() {
		if size = b.Style.Width; b.control.isField() && size.HasPercent() {
			least = own.edges
		}
	}
	if specified := f.specifiedSize(t, b, size, c); specified != Indefinite {
		least = min(least, specified)
	}
	own.limits.Min, own.needsMin = max(own.limits.Min, min(least, own.limits.Max)), false
}

// resolveLengths flexes the items of a line to fill a size.
// https://drafts.csswg.org/css-flexbox/#resolve-flexible-lengths
func (f *flexbox) resolveLengths(t *Tree, line *flexLine, size Unit) {
	items := f.itemsOf(line)
	free := size - line.main
	growing, flexible := free > 0, false
	for _, it := range items {
		own := &it.own
		own.size = own.hypothetical
		if growing {
			own.frozen = own.grow == 0 || own.base > own.hypothetical
		} else {
			own.frozen = line.main == size || own.shrink == 0 || own.base < own.hypothetical
		}
		if own.frozen {
			continue
		}
		if !growing && own.needsMin {
			f.findMinimum(t, it)
		}
		free, flexible = free+own.hypothetical-own.base, true
	}
	for initial := free; flexible; {
		violation := shareFreeSpace(items, growing, initial, free)
		flexible = false
		for _, it := range items {
			own := &it.own
			if own.frozen {
				continue
			}
			clamped := own.limits.Clamp(own.size)
			own.frozen = violation == 0 || violation > 0 && clamped > own.size || violation < 0 && clamped < own.size
			if own.frozen {
				own.size, free = clamped, free-(clamped-own.base)
			}
			flexible = flexible || !own.frozen
		}
	}
}

// shareFreeSpace sizes the items that are not frozen by their flex factors, and
// returns how much their limits would add in all.
func shareFreeSpace(items []*record[flexItem], growing bool, initial, free Unit) (violation Unit) {
	var factors, weights float64
	for _, it := range items {
		if !it.own.frozen {
			factor, weight := it.own.flexibility(growing)
			factors, weights = factors+factor, weights+weight
		}
	}
	share := float64(free)
	if part := float64(initial) * factors; factors < 1 && math.Abs(part) < math.Abs(share) {
		share = part
	}
	if weights <= 0 || math.IsInf(weights, 0) || growing != (share > 0) {
		share, weights = 0, 1
	}
	// Rounding the running total leaves nothing over.
	var total float64
	var given Unit
	for _, it := range items {
		if own := &it.own; !own.frozen {
			if _, weight := own.flexibility(growing); share != 0 {
				total += share * (weight / weights)
			}
			upTo := Unit(math.Round(total))
			own.size, given = own.base+upTo-given, upTo
			violation += own.limits.Clamp(own.size) - own.size
		}
	}
	return violation
}

func (it *flexItem) flexibility(growing bool) (factor, weight float64) {
	if growing {
		return float64(it.grow), float64(it.grow)
	}
	return float64(it.shrink), float64(it.shrink) * float64(it.base-it.edges)
}

// measureCross finds an item's hypothetical cross size at its flexed main size.
func (f *flexbox) measureCross(t *Tree, it *record[flexItem]) {
	b, own, c := it.box, &it.own, f.constraints(it)
	own.measuredAt, own.laidAt.W = own.size, Indefinite
	switch {
	case f.isRow():
		result := t.measure(b, c.WithWidth(own.size))
		own.cross = result.Size.H
		own.ascent = own.crossMargin + baselineOf(b, result, own.baseline == style.AlignLastBaseline)
		return
	case b.Kind == Replaced:
		own.cross = t.replacedSize(b, c.WithHeight(own.size)).W
	default:
		own.cross = t.usedWidth(b, c.WithHeight(own.size))
	}
	// Across a column, baselines are made up from the left edge.
	if own.ascent = own.crossMargin; f.cross.rtl {
		own.ascent += own.cross
	}
}

// layoutItem lays an item out at its final size.
func (f *flexbox) layoutItem(t *Tree, it *record[flexItem], cross Unit) {
	b, own, c := it.box, &it.own, f.constraints(it)
	own.laidAt = Size{own.size, cross}
	switch {
	case !f.isRow():
		if c.Fixed.W != Indefinite || cross != own.cross || b.ratio() != 0 {
			c.Fixed.W = cross
		} else if f.multiLine && !own.stretches {
			c.Available = own.available
		}
		definite := own.definite || f.base.H != Indefinite || b.ratio() != 0
		own.finalCross = t.layoutToHeight(b, c, own.size, definite).Size.W
		if b.flow.usesHeight && !own.definite {
			own.usesHeight = true
		}
	case own.stretches:
		own.finalCross = t.layoutToHeight(b, c.WithWidth(own.size), cross, true).Size.H
	default:
		own.finalCross = t.layout(b, c.WithWidth(own.size)).Size.H
	}
}
