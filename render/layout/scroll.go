package layout

import (
	"slices"

	"miniagent/dom"
	"miniagent/render/style"
)

// Scroll is how far b's content is scrolled.
func (b *Box) Scroll() Point {
	if b.frame == nil || b.rare == nil {
		return Point{}
	}
	return b.rare.scroll
}

// scrollRange holds every scroll position of b, in whole pixels.
func (b *Box) scrollRange() Rect {
	area, port := b.ScrollableOverflow(), b.PaddingBox()
	return Rect{
		(area.X - port.X).Round(), (area.Y - port.Y).Round(),
		area.W.Round() - port.W.Round(), area.H.Round() - port.H.Round(),
	}
}

// Scroller is the box that scrolls for a node, or nil. The viewport scrolls for
// the document and its scrolling element, and a text field's editor for the field.
func (t *Tree) Scroller(n *dom.Node) *Box {
	if n == &t.doc.Node || n == t.ScrollingElement() {
		return t.Root
	}
	b := BoxOf(n)
	if b == nil || b.frame == nil {
		return nil
	}
	if b.control == lineField {
		b = b.Children[0]
	}
	if !b.scrolls {
		return nil
	}
	return b
}

// ScrollingElement is the element whose scroll position is the viewport's, or nil.
func (t *Tree) ScrollingElement() *dom.Node {
	if !t.doc.Quirks {
		return t.doc.DocumentElement()
	}
	if body := BoxOf(t.doc.Body()); body != nil && body.IsScrollContainer() {
		return nil
	}
	return t.doc.Body()
}

// ScrollTo scrolls a scroll container as near to a position as it can, and
// reports whether it moved.
func (t *Tree) ScrollTo(b *Box, to Point) bool {
	if to != (Point{}) {
		r := b.scrollRange()
		to = Point{Range{r.X, r.Right()}.Clamp(to.X.Round()), Range{r.Y, r.Bottom()}.Clamp(to.Y.Round())}
	}
	if to == b.Scroll() {
		return false
	}
	if t.trying {
		t.tried = append(t.tried, Move{b, b.Scroll(), to})
		b.ensureRare().scroll = to
		return true
	}
	b.ensureRare().scroll = to
	t.bumpVersion(b)
	if t.OnScroll != nil {
		t.OnScroll(b.Node)
	}
	return true
}

// A Move is a change of one scroll container's position.
type Move struct {
	Box      *Box
	From, To Point
}

// TryScrolling lists the moves that scroll would make, and leaves them unmade.
func (t *Tree) TryScrolling(scroll func()) []Move {
	t.trying, t.tried = true, nil
	scroll()
	t.trying = false
	for _, move := range slices.Backward(t.tried) {
		move.Box.ensureRare().scroll = move.From
	}
	return t.tried
}

// ScrollStyle is the style whose scroll properties apply to b: for the viewport, the root element's.
func (t *Tree) ScrollStyle(b *Box) *style.Style {
	if root := BoxOf(t.doc.DocumentElement()); b.Role == Viewport && root != nil {
		return root.Style
	}
	return b.Style
}

// settleScrolls follows a layout: anchored content stays where it was on the
// screen, and no scroll position is left beyond its content.
func (t *Tree) settleScrolls() {
	for _, a := range t.anchors {
		t.adjustScroll(a)
	}
	for _, b := range t.scrolled {
		t.ScrollTo(b, b.Scroll())
	}
	clear(t.anchors)
	clear(t.scrolled)
	t.anchors, t.scrolled = t.anchors[:0], t.scrolled[:0]
}

// userOverflow is the overflow that decides whether a person can scroll b.
func (t *Tree) userOverflow(b *Box) (x, y style.Overflow) {
	if b.Role == Editor {
		return style.OverflowAuto, style.OverflowHidden
	}
	if b.Role == Viewport {
		if b = BoxOf(t.doc.Body()); b == nil || !t.lendsOverflow(b) {
			b = BoxOf(t.doc.DocumentElement())
		}
		if b == nil {
			return style.OverflowAuto, style.OverflowAuto
		}
	}
	return b.Style.OverflowX, b.Style.OverflowY
}

// ScrollBy scrolls as a wheel or a key does: the nearest box around target that
// can move that way. It reports whether any did.
func (t *Tree) ScrollBy(target *dom.Node, by Point) bool {
	b := t.Root
	for n := target; n != nil && b == t.Root; n = n.FlatParent() {
		if own := BoxOf(n); own != nil {
			b = own
		}
	}
	for ; b != nil; b = b.Anchor() {
		if !b.IsScrollContainer() {
			continue
		}
		step := by
		x, y := t.userOverflow(b)
		if x == style.OverflowHidden || x == style.OverflowClip {
			step.X = 0
		}
		if y == style.OverflowHidden || y == style.OverflowClip {
			step.Y = 0
		}
		if t.ScrollTo(b, b.Scroll().Add(step)) {
			return true
		}
		if by.X != 0 && b.Style.OverscrollBehaviorX != style.OverscrollAuto || by.Y != 0 && b.Style.OverscrollBehaviorY != style.OverscrollAuto {
			break
		}
	}
	return false
}

// Align says where in a scrollport something should come to lie.
type Align uint8

const (
	AlignStart Align = iota
	AlignCenter
	AlignEnd
	AlignNearest
	// AlignIfNeeded centres what is wholly out of view, as focusing does.
	AlignIfNeeded
)

// ScrollIntoView scrolls every scroll container around b to show area, which is
// in the viewport's coordinates.
// https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view
func (t *Tree) ScrollIntoView(b *Box, area PxRect, block, inline Align) {
	target := area.units().Outset(resolveSides(&b.Style.ScrollMargin, 0))
	for ; b.Role != Viewport && !b.IsFixedToViewport(); b = b.Anchor() {
		scroller := b.Anchor()
		if !scroller.scrolls {
			continue
		}
		origin := scroller.toViewport(scroller.BorderBox()).units().Origin()
		before := scroller.Scroll()
		t.reveal(scroller, target.Moved(Point{}.Sub(origin)), block, inline)
		target = target.Moved(before.Sub(scroller.Scroll()))
		if shown, ok := target.intersect(scroller.PaddingBox().Moved(origin)); ok {
			target = shown
		}
	}
}

func (r Rect) intersect(s Rect) (Rect, bool) {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	shared := Rect{x, y, min(r.Right(), s.Right()) - x, min(r.Bottom(), s.Bottom()) - y}
	return shared, shared.W >= 0 && shared.H >= 0
}

// reveal scrolls b to show target, which is relative to its border box as now scrolled.
func (t *Tree) reveal(b *Box, target Rect, block, inline Align) {
	port := b.PaddingBox()
	port = port.Inset(resolveInsets(&t.ScrollStyle(b).ScrollPadding, port.Size()))
	if b.isRTL() && (inline == AlignStart || inline == AlignEnd) {
		inline = AlignEnd - inline
	}
	t.ScrollTo(b, b.Scroll().Add(Point{
		inline.distance(target.X-port.X, target.W, port.W),
		block.distance(target.Y-port.Y, target.H, port.H),
	}))
}

func resolveInsets(sides *[4]style.Length, base Size) Edges {
	return Edges{resolve(sides[0], base.H), resolve(sides[1], base.W), resolve(sides[2], base.H), resolve(sides[3], base.W)}
}

// distance is how far to scroll for a target that begins at start in a port.
func (a Align) distance(start, size, port Unit) Unit {
	end := start + size - port
	switch {
	case a == AlignStart:
		return start
	case a == AlignEnd:
		return end
	case a == AlignCenter, a == AlignIfNeeded && (start >= port || start+size <= 0):
		return (start + end) / 2
	case start >= 0 && end <= 0, start <= 0 && end >= 0:
		return 0
	case start < 0 == (size < port):
		return start
	}
	return end
}

// StickyOffset is how far position: sticky moves b at the present scroll positions.
// https://drafts.csswg.org/css-position/#stickypos-insets
func (b *Box) StickyOffset() Point {
	if b.frame == nil || b.Style.Position != style.PositionSticky {
		return Point{}
	}
	container := b.Anchor()
	for container.Kind == Row || container.Kind == RowGroup || container.passesHeightThrough() {
		container = container.Parent
	}
	// Everything is compared in the scroller's coordinates before scrolling.
	own, limit := b.BorderBox().Moved(b.Pos), container.ContentBox()
	if container.scrolls {
		limit = container.ScrollableOverflow().Inset(container.Padding)
	} else if area, ok := b.gridArea(); ok {
		limit = area
	}
	scroller, outside := b.Anchor(), false
	for ; !scroller.scrolls; scroller = scroller.Anchor() {
		if scroller.IsFixedToViewport() {
			return Point{}
		}
		offset := scroller.Pos.Add(scroller.StickyOffset())
		own = own.Moved(offset)
		if outside = outside || scroller == container; outside {
			limit = limit.Moved(offset)
		}
	}
	limit = limit.Inset(b.Margin)
	port := scroller.ContentBox().Moved(scroller.Scroll())
	inset := &b.Style.Inset
	port = port.Inset(resolveInsets(inset, port.Size()))
	stick := func(start, size, portStart, portEnd, limitStart, limitEnd Unit, before, after style.Length) (d Unit) {
		if !after.IsAuto() {
			d = min(0, max(portEnd-start-size, limitStart-start))
		}
		if !before.IsAuto() {
			d += max(0, min(portStart-start-d, limitEnd-start-size-d))
		}
		return d
	}
	return Point{
		stick(own.X, own.W, port.X, port.Right(), limit.X, limit.Right(), inset[style.Left], inset[style.Right]),
		stick(own.Y, own.H, port.Y, port.Bottom(), limit.Y, limit.Bottom(), inset[style.Top], inset[style.Bottom]),
	}
}

// gridArea is the area of a grid item, which its parent records with setArea.
func (b *Box) gridArea() (Rect, bool) {
	if b.rare == nil {
		return Rect{}, false
	}
	return b.rare.area, b.rare.hasArea
}
