package layout

import "miniagent/render/style"

// resolve gives a length or percentage. Keywords are 0, and so is the base of a
// percentage that has none.
func resolve(l style.Length, base Unit) Unit {
	if l.Kind == style.LengthFixed {
		return Px(l.Px)
	}
	// Blink resolves percentages in single precision.
	return Px(float32(l.Resolve(max(0, base).Px())))
}

func resolveSides(sides *[4]style.Length, base Unit) Edges {
	return Edges{resolve(sides[0], base), resolve(sides[1], base), resolve(sides[2], base), resolve(sides[3], base)}
}

// resolveEdges sets Margin, Border and Padding for a containing block's width.
func (b *Box) resolveEdges(base Unit) {
	s := b.Style
	w := &s.BorderWidth
	b.Margin = resolveSides(&s.Margin, base)
	b.Padding = resolveSides(&s.Padding, base)
	b.Border = Edges{Px(w[0]), Px(w[1]), Px(w[2]), Px(w[3])}
	if b.frame == nil {
		return
	}
	b.edgesBase = base
	switch b.Kind {
	case Replaced:
		if b.isSymbol() {
			b.Margin = b.symbolMargins()
		} else if (b.Widget == Checkbox || b.Widget == Radio) && s.Appearance != style.AppearanceNone {
			b.Border, b.Padding = Edges{}, Edges{}
		}
	case Table, Cell:
		if border, ok := collapsedBorder(b); ok {
			b.Border = border
			if b.Kind == Table {
				b.Padding = Edges{}
			}
		}
		if b.Kind == Cell {
			b.Margin = Edges{}
		}
	case RowGroup, Row, ColumnGroup, Column:
		b.Margin, b.Border, b.Padding = Edges{}, Edges{}, Edges{}
	}
}

// relativeOffset is how far position: relative moves b in a containing block.
func (b *Box) relativeOffset(base Size) Point {
	if b.Style.Position != style.PositionRelative {
		return Point{}
	}
	var p Point
	inset := &b.Style.Inset
	left, right := !inset[style.Left].IsAuto(), !inset[style.Right].IsAuto()
	if left && (!right || !b.Container().isRTL()) {
		p.X = resolve(inset[style.Left], base.W)
	} else {
		p.X = -resolve(inset[style.Right], base.W)
	}
	if resolvable(inset[style.Top], base.H) {
		p.Y = resolve(inset[style.Top], base.H)
	} else if resolvable(inset[style.Bottom], base.H) {
		p.Y = -resolve(inset[style.Bottom], base.H)
	}
	return p
}

func resolvable(l style.Length, base Unit) bool {
	return l.IsFixed() || l.HasPercent() && base != Indefinite
}

// borderBoxSize applies box-sizing to a specified size.
func (b *Box) borderBoxSize(size, edges Unit) Unit {
	if b.Style.BoxSizing == style.BoxSizingBorderBox {
		return max(size, edges)
	}
	return max(size, 0) + edges
}

// styleWidth gives the border-box width that a width-like length asks for, or Indefinite.
func (t *Tree) styleWidth(b *Box, l style.Length, c Constraints) Unit {
	switch l.Kind {
	case style.LengthFixed, style.LengthPercent, style.LengthCalc:
		if resolvable(l, c.Base.W) {
			return b.borderBoxSize(resolve(l, c.Base.W), b.edges().Horizontal())
		}
	case style.LengthMinContent:
		return t.itemWidths(b, c).Min
	case style.LengthMaxContent:
		return t.itemWidths(b, c).Max
	case style.LengthFitContent:
		if c.Available != Indefinite {
			return t.itemWidths(b, c).Clamp(c.Available - b.Margin.Horizontal())
		}
	case style.LengthStretch:
		if c.Available != Indefinite {
			return b.stretchedWidth(c)
		}
	}
	return Indefinite
}

func (b *Box) stretchedWidth(c Constraints) Unit {
	return max(c.Available-b.Margin.Horizontal(), b.edges().Horizontal())
}

func (t *Tree) fitContent(b *Box, c Constraints) Unit {
	if c.Available == Indefinite {
		return t.intrinsic(b).Max
	}
	return t.intrinsic(b).Clamp(c.Available - b.Margin.Horizontal())
}

// styleHeight gives the border-box height that a height-like length asks for, or Indefinite.
func (b *Box) styleHeight(l style.Length, base Unit) Unit {
	switch {
	case resolvable(l, base):
		return b.borderBoxSize(resolve(l, base), b.edges().Vertical())
	case l.Kind == style.LengthStretch && base != Indefinite:
		return max(base-b.Margin.Vertical(), b.edges().Vertical())
	}
	return Indefinite
}

func limitsOf(least, most, edges Unit) Range {
	if most == Indefinite {
		most = Unbounded
	}
	least = max(least, edges)
	return Range{least, max(least, most)}
}

// widthLimits are min-width and max-width, for the border box.
func (t *Tree) widthLimits(b *Box, c Constraints) Range {
	s := b.Style
	return limitsOf(t.styleWidth(b, s.MinWidth, c), t.styleWidth(b, s.MaxWidth, c), b.edges().Horizontal())
}

// heightLimits are min-height and max-height, for the border box.
func (b *Box) heightLimits(base Unit) Range {
	s := b.Style
	return limitsOf(b.styleHeight(s.MinHeight, base), b.styleHeight(s.MaxHeight, base), b.edges().Vertical())
}

// ratio is the preferred width over height, or 0 if there is none.
func (b *Box) ratio() float64 {
	if b.usesNaturalRatio() {
		return b.rare.natural.ratio
	}
	if b.Kind >= RowGroup && b.Kind <= Column {
		return 0
	}
	return b.Style.AspectRatio.Ratio()
}

func (b *Box) usesNaturalRatio() bool {
	r := b.Style.AspectRatio
	return b.Kind == Replaced && b.rare.natural.ratio != 0 && (r.Auto || r.Ratio() == 0)
}

// ratioEdges are the parts of the border box that the ratio does not cover.
func (b *Box) ratioEdges() Edges {
	if b.Style.BoxSizing == style.BoxSizingBorderBox && !b.Style.AspectRatio.Auto && !b.usesNaturalRatio() {
		return Edges{}
	}
	return b.edges()
}

// heightFromWidth carries a border-box width through the ratio.
func (b *Box) heightFromWidth(w Unit) Unit {
	e := b.ratioEdges()
	return max(scale(w-e.Horizontal(), 1/b.ratio())+e.Vertical(), b.edges().Vertical())
}

// widthFromHeight carries a border-box height through the ratio.
func (b *Box) widthFromHeight(h Unit) Unit {
	e := b.ratioEdges()
	return max(scale(h-e.Vertical(), b.ratio())+e.Horizontal(), b.edges().Horizontal())
}

// scale multiplies, and forgives the error of a factor such as 1/3.
func scale(u Unit, factor float64) Unit { return Px(u.Px()*factor + 1e-6) }

// transferredLimits carries min-height and max-height through the ratio.
func (b *Box) transferredLimits(base Unit) Range {
	heights := b.heightLimits(base)
	widths := Range{0, Unbounded}
	if heights.Min > b.edges().Vertical() {
		widths.Min = b.widthFromHeight(heights.Min)
	}
	if heights.Max < Unbounded {
		widths.Max = b.widthFromHeight(heights.Max)
	}
	return widths
}

// definiteHeight is the height that b has whatever its width and content, or Indefinite.
func (b *Box) definiteHeight(c Constraints) Unit {
	if c.Fixed.H != Indefinite || c.ContentHeight {
		return c.Fixed.H
	}
	if h := b.styleHeight(b.Style.Height, c.Base.H); h != Indefinite {
		return b.heightLimits(c.Base.H).Clamp(h)
	}
	return Indefinite
}

// usedWidth is the border-box width of a box that is not replaced.
func (t *Tree) usedWidth(b *Box, c Constraints) Unit {
	if c.Fixed.W != Indefinite {
		return c.Fixed.W
	}
	w := t.styleWidth(b, b.Style.Width, c)
	if w == Indefinite {
		w = t.autoWidth(b, c)
	}
	w = t.widthLimits(b, c).Clamp(w)
	if b.Kind == Table {
		w = max(w, t.intrinsic(b).Min)
	}
	return w
}

func (t *Tree) autoWidth(b *Box, c Constraints) Unit {
	hasRatio := b.ratio() != 0
	if hasRatio {
		if h := b.definiteHeight(c); h != Indefinite {
			w := b.widthFromHeight(h)
			if b.Style.MinWidth.IsAuto() && !b.scrolls {
				w = max(w, t.contentWidths(b).Min+b.edges().Horizontal())
			}
			return w
		}
	}
	var w Unit
	if b.Kind == Table {
		w = t.autoTableWidth(b, c)
	} else if c.Stretch && c.Available != Indefinite && !b.control.shrinks() {
		w = b.stretchedWidth(c)
	} else {
		w = t.fitContent(b, c)
	}
	if hasRatio {
		w = b.transferredLimits(c.Base.H).Clamp(w)
	}
	return w
}

// usedHeight is the border-box height if it is known before the content is laid
// out, and the limits on it if it is not.
func (t *Tree) usedHeight(b *Box, c Constraints, width Unit) (Unit, Range) {
	limits := Range{b.edges().Vertical(), Unbounded}
	if b.Kind == Cell {
		return c.Fixed.H, limits
	}
	if !c.ContentHeight {
		limits = b.heightLimits(c.Base.H)
	}
	height := b.definiteHeight(c)
	if height == Indefinite && b.ratio() != 0 {
		height = limits.Clamp(b.heightFromWidth(width))
	}
	return height, limits
}

// growsPastRatio reports whether b's height comes from its ratio and yields to
// content that would overflow. https://drafts.csswg.org/css-sizing-4/#aspect-ratio-minimum
func (b *Box) growsPastRatio(c Constraints) bool {
	return b.ratio() != 0 && !b.scrolls && b.Style.MinHeight.IsAuto() && b.Style.Height.IsAuto() && b.definiteHeight(c) == Indefinite
}

// autoHeight is the height of the content box for content of a given height.
func (t *Tree) autoHeight(b *Box, height Unit) Unit {
	if b.containment()&style.ContainBlockSize != 0 {
		if b.Style.ContainIntrinsicHeight.Auto && b.skipped && b.rare.hasMemory {
			return b.rare.remembered.H
		}
		return Px(b.Style.ContainIntrinsicHeight.Px)
	}
	if b.control != noControl {
		return t.controlHeight(b, height)
	}
	return height
}

// contentSizedHeight limits a border-box height that follows from the content.
func (t *Tree) contentSizedHeight(b *Box, c Constraints, natural Unit, limits Range) Unit {
	if !c.ContentHeight {
		if b.Style.MinHeight.IsIntrinsic() {
			limits.Min = max(limits.Min, natural)
		}
		if t.quirks && t.fillsViewport(b) {
			natural = max(natural, c.Base.H-b.Margin.Vertical())
		}
	}
	return limits.Clamp(natural)
}

// percentageHeight is the base of the percentage heights of b's children.
func (t *Tree) percentageHeight(b *Box, c Constraints, height Unit) Unit {
	switch {
	case c.IndefiniteHeight:
		return Indefinite
	case height != Indefinite:
		return height
	case b.passesHeightThrough():
		return c.Base.H
	case t.quirks && b.Kind == Block && b.level != outOfFlow && c.Base.H != Indefinite:
		// https://quirks.spec.whatwg.org/#the-percentage-height-calculation-quirk
		if t.fillsViewport(b) {
			return max(0, c.Base.H-b.Margin.Vertical()-b.edges().Vertical())
		}
		return c.Base.H
	}
	return Indefinite
}

func (b *Box) passesHeightThrough() bool {
	return b.Role == Anonymous && b.Kind == Block && b.Parent.isBlockContainer()
}

// usesBaseHeight reports whether b's layout depends on the height of its containing block.
func (t *Tree) usesBaseHeight(b *Box) bool {
	s := b.Style
	for _, l := range [...]*style.Length{&s.Height, &s.MinHeight, &s.MaxHeight, &s.Inset[style.Top], &s.Inset[style.Bottom]} {
		if l.HasPercent() || l.Kind == style.LengthStretch {
			return true
		}
	}
	return t.quirks || b.Kind == Replaced || b.frame != nil && b.flow.usesHeight && b.passesHeightThrough()
}

// containment includes the size containment of skipped content.
func (b *Box) containment() style.Containment {
	c := b.Style.Containment()
	if b.skipped {
		c |= style.ContainSize
	}
	if b.Kind >= Table && b.Kind <= Column {
		c &^= style.ContainSize
	}
	return c
}
