package layout

import (
	"slices"

	"miniagent/render/style"
)

// A staticEdge says which part of an out-of-flow box lies at its static
// position: its left or top, its centre, or its right or bottom.
type staticEdge uint8

const (
	staticStart staticEdge = iota
	staticCenter
	staticEnd
)

// A placement is what an out-of-flow box needs from the boxes around it.
type placement struct {
	static           Point // relative to the container
	staticX, staticY staticEdge
	area             Rect // a grid area that stands for the containing block
	hasArea          bool

	containing *Box // may be an inline box
	anchor     *Box // containing, or its container
	generation uint32
	placedIn   Rect // the containing block of the last layout
}

// A registration lapses when its box's generation moves on.
type registration struct {
	box        *Box
	generation uint32
}

// setStatic records where an out-of-flow box would have been. Its containing
// block lays it out afterwards.
func (b *Box) setStatic(x, y Unit, edgeX, edgeY staticEdge) {
	r := b.ensureRare()
	r.static, r.staticX, r.staticY = Point{x, y}, edgeX, edgeY
	if r.anchor != nil {
		return
	}
	r.containing = b.Parent
	for !r.containing.contains(b.Style.Position) {
		r.containing = r.containing.Parent
	}
	if r.anchor = r.containing; r.anchor.frame == nil {
		r.anchor = r.anchor.Container()
	}
	r.placedIn = Rect{W: Indefinite}
	list := &r.anchor.ensureRare().positioned
	*list = append(*list, registration{b, r.generation})
}

// setArea makes a grid area, relative to the parent, b's containing block.
func (b *Box) setArea(area Rect) {
	r := b.ensureRare()
	r.area, r.hasArea = area, true
}

func (b *Box) clearArea() { b.ensureRare().hasArea = false }

// unanchor makes b find its containing block anew.
func (b *Box) unanchor() {
	if b.level == outOfFlow && b.rare != nil {
		b.rare.anchor, b.rare.containing = nil, nil
		b.rare.generation++
	}
}

// contains reports whether b is a containing block for descendants of a position.
func (b *Box) contains(position style.Position) bool {
	return b.Role == Viewport || position == style.PositionAbsolute && b.IsPositioned() ||
		b.frame != nil && b.Style.ContainsFixed()
}

// layoutPositioned lays out the boxes that are anchored at b, whose size is known.
func (t *Tree) layoutPositioned(b *Box) {
	if b.rare == nil || len(b.rare.positioned) == 0 || b.skipped && !b.rare.forced {
		return
	}
	list := &b.rare.positioned
	*list = slices.DeleteFunc(*list, func(r registration) bool { return r.generation != r.box.rare.generation })
	// Laying out one box may register the fixed boxes inside it.
	for i := 0; i < len(*list); i++ {
		if child := (*list)[i].box; !child.needsStatic() {
			t.layoutOutOfFlow(child)
		}
	}
	for i := 0; i < len(*list); i++ {
		t.layoutAfterAncestors((*list)[i].box)
	}
}

// layoutAfterAncestors lays out b once the boxes that its static position
// depends on are in place.
func (t *Tree) layoutAfterAncestors(b *Box) {
	if b.needsStatic() {
		for p := b.Parent; p != b.rare.anchor; p = p.Parent {
			if p.level == outOfFlow && p.Anchor() == b.rare.anchor {
				t.layoutAfterAncestors(p)
				break
			}
		}
	}
	t.layoutOutOfFlow(b)
}

func (b *Box) needsStatic() bool {
	inset := &b.Style.Inset
	return inset[style.Left].IsAuto() && inset[style.Right].IsAuto() || inset[style.Top].IsAuto() && inset[style.Bottom].IsAuto()
}

// containingRect is the containing block of an out-of-flow box, relative to its anchor.
func (b *Box) containingRect() Rect {
	r := b.rare
	switch {
	case r.hasArea && r.containing == b.Parent:
		return r.area
	case r.containing.frame != nil:
		return r.containing.Decorated().Inset(r.containing.Border)
	}
	var first, last Rect
	found := false
	for f := range r.containing.OwnFragments() {
		if last = f.Rect; !found {
			first, found = f.Rect, true
		}
	}
	if r.containing.isRTL() {
		first.X, last.X, last.W = last.X, first.X, first.W
	}
	return Rect{first.X, first.Y, max(0, last.Right()-first.X), max(0, last.Bottom()-first.Y)}.Inset(r.containing.Border)
}

// offsetIn is the position of b's border box in an ancestor's, without scrolling.
func (b *Box) offsetIn(ancestor *Box) Point {
	var p Point
	for ; b != ancestor && b != nil; b = b.Anchor() {
		p = p.Add(b.Pos)
	}
	if b == nil && ancestor != nil {
		// The chain of anchors passed the ancestor by.
		return p.Sub(ancestor.offsetIn(nil))
	}
	return p
}

// A span is one axis of the inset-modified containing block.
// https://drafts.csswg.org/css-position/#abspos-layout
type span struct {
	start, size Unit
	edge        staticEdge // where in it the margin box lies
	pinned      bool       // neither inset is auto
}

func insetSpan(before, after style.Length, size, static Unit, edge staticEdge) span {
	start, end := resolve(before, size), size-resolve(after, size)
	switch {
	case !before.IsAuto() && !after.IsAuto():
		return span{start, end - start, staticStart, true}
	case !before.IsAuto():
		edge = staticStart
	case !after.IsAuto():
		edge = staticEnd
	case edge == staticStart:
		start = static
	case edge == staticEnd:
		end = static
	default:
		half := min(static, size-static)
		start, end = static-half, static+half
	}
	return span{start, end - start, edge, false}
}

// align applies justify-self or align-self between two insets, and reports
// whether an auto size fills the span.
func (s *span) align(kind style.AlignKind, reversed bool) (fills bool) {
	if !s.pinned {
		return false
	}
	switch kind {
	case style.AlignCenter:
		s.edge = staticCenter
	case style.AlignLeft:
	case style.AlignRight:
		s.edge = staticEnd
	case style.AlignEnd, style.AlignFlexEnd, style.AlignSelfEnd:
		if !reversed {
			s.edge = staticEnd
		}
	default:
		if reversed {
			s.edge = staticEnd
		}
	}
	return kind <= style.AlignStretch
}

// position is where a margin box of a size starts.
func (s span) position(size Unit, autoBefore, autoAfter, centerOverflow bool) Unit {
	free := s.size - size
	switch {
	case s.pinned && autoBefore && autoAfter:
		if free >= 0 || centerOverflow {
			return s.start + free/2
		}
	case s.pinned && autoBefore:
		return s.start + free
	case s.pinned && autoAfter:
		return s.start
	}
	return s.start + free*Unit(s.edge)/2
}

func (t *Tree) layoutOutOfFlow(b *Box) {
	r, s := b.rare, b.Style
	block := b.containingRect()
	var static Point
	if b.needsStatic() {
		static = r.static.Add(b.Container().offsetIn(r.anchor)).Sub(block.Origin())
	} else if !b.dirty && r.placedIn == block {
		return
	}
	r.placedIn = block
	x := insetSpan(s.Inset[style.Left], s.Inset[style.Right], block.W, static.X, r.staticX)
	y := insetSpan(s.Inset[style.Top], s.Inset[style.Bottom], block.H, static.Y, r.staticY)

	c := Within(block.W, block.H)
	c.Available = max(0, x.size)
	c.Stretch = x.align(s.JustifySelf.Kind, r.containing.isRTL())
	fillsHeight := y.align(s.AlignSelf.Kind, false) && s.Height.IsAuto() && b.Kind != Replaced && b.Kind != Table
	if fillsHeight && (b.ratio() == 0 || s.Width.IsAuto() && !c.Stretch) {
		b.resolveEdges(block.W)
		c.Fixed.H = b.heightLimits(block.H).Clamp(y.size - b.Margin.Vertical())
	}
	size := t.layoutStretching(b, c).Size

	margin := &s.Margin
	pos := Point{
		block.X + b.Margin.Left + x.position(size.W+b.Margin.Horizontal(), margin[style.Left].IsAuto(), margin[style.Right].IsAuto(), false),
		block.Y + b.Margin.Top + y.position(size.H+b.Margin.Vertical(), margin[style.Top].IsAuto(), margin[style.Bottom].IsAuto(), true),
	}
	if pos != b.Pos {
		b.Pos = pos
		t.markPaint(b.Parent)
	}
}

// layoutStretching lets even a form control fill the room between two insets.
func (t *Tree) layoutStretching(b *Box, c Constraints) Result {
	if c.Stretch && b.control.shrinks() && b.Style.Width.IsAuto() {
		b.resolveEdges(c.Base.W)
		c.Fixed.W = t.widthLimits(b, c).Clamp(b.stretchedWidth(c))
	}
	return t.layout(b, c)
}
