package layout

import (
	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/style"
)

// OffsetParent is the element that offsetLeft and offsetTop are measured from, or nil.
// https://drafts.csswg.org/cssom-view/#dom-htmlelement-offsetparent
func (b *Box) OffsetParent() *dom.Node {
	n := b.Node
	if n.Is(atom.Body) || n.Parent == &n.Doc.Node {
		return nil
	}
	fixed := b.Style.Position == style.PositionFixed
	for p := b.Parent; p.Role != Viewport; p = p.Parent {
		hidden := p.Node.Retarget(n) != p.Node
		switch tag := p.Node.Tag; {
		case p.Role != Principal || hidden:
		case fixed:
			if p.contains(style.PositionFixed) {
				return p.Node
			}
		case p.contains(style.PositionAbsolute), tag == atom.Body,
			!b.IsPositioned() && (tag == atom.Table || tag == atom.Td || tag == atom.Th):
			return p.Node
		}
	}
	return nil
}

// layoutRect is the rectangle around b, in the coordinates of the box that it
// returns. Its origin is that of b's first fragment.
func (t *Tree) layoutRect(b *Box) (*Box, Rect) {
	if b.frame != nil {
		return b, b.BorderBox()
	}
	rects := t.appendRects(nil, b)
	if len(rects) == 0 {
		return b.Container(), Rect{}
	}
	var px []PxRect
	for _, r := range rects {
		px = append(px, r.Px())
	}
	all := Bounding(px).units()
	return b.Container(), Rect{rects[0].X, rects[0].Y, all.W, all.H}
}

// originInDocument is where b's first fragment lies without scrolling and transforms.
func (t *Tree) originInDocument(b *Box) Point {
	b, r := t.layoutRect(b)
	at := r.Origin()
	for ; b.Role != Viewport; b = b.Anchor() {
		at = at.Add(b.Pos).Add(b.StickyOffset())
	}
	return at
}

// OffsetSize gives offsetWidth and offsetHeight, before rounding.
func (t *Tree) OffsetSize(b *Box) Size {
	_, r := t.layoutRect(b)
	return r.Size()
}

// OffsetPosition gives offsetLeft and offsetTop, before rounding.
func (t *Tree) OffsetPosition(b *Box) Point {
	if b.Node.Is(atom.Body) {
		return Point{}
	}
	at := t.originInDocument(b)
	parent := BoxOf(b.OffsetParent())
	if parent == nil || parent.Node.Is(atom.Body) && !parent.IsPositioned() {
		return at
	}
	at = at.Sub(t.originInDocument(parent))
	if parent.frame != nil && !parent.Node.Is(atom.Body) {
		at = at.Sub(Point{parent.Border.Left, parent.Border.Top})
	}
	return at
}

// ClientBox gives clientLeft, clientTop, clientWidth and clientHeight of an
// element, before rounding.
func (t *Tree) ClientBox(n *dom.Node) Rect {
	var r Rect
	b := BoxOf(n)
	switch {
	case b == nil || b.frame == nil:
	case b.Kind == Table:
		r = Rect{b.Border.Left, b.Border.Top, b.Size.W, b.Size.H}
	default:
		r = b.PaddingBox()
	}
	if t.StandsForViewport(n) {
		r.W, r.H = t.viewport.W, t.viewport.H
	}
	return r
}

// StandsForViewport reports whether n's client size is the viewport's.
func (t *Tree) StandsForViewport(n *dom.Node) bool {
	if t.doc.Quirks {
		return n == t.doc.Body()
	}
	return n.Parent == &t.doc.Node
}

// ScrollSize gives scrollWidth and scrollHeight of an element, before rounding.
func (t *Tree) ScrollSize(n *dom.Node) Size {
	b := BoxOf(n)
	switch {
	case n == t.ScrollingElement():
		b = t.Root
	case b == nil || b.frame == nil:
		return Size{}
	case b.control == lineField:
		editor, size := b.Children[0], b.PaddingBox().Size()
		size.W += editor.ScrollableOverflow().W - editor.Size.W
		return size
	}
	return b.ScrollableOverflow().Size()
}

// ContainingBlock is the rectangle that b's margins and insets are measured
// against, relative to its anchor.
func (b *Box) ContainingBlock() Rect {
	if b.level == outOfFlow && b.rare != nil && b.rare.anchor != nil {
		return b.containingRect()
	}
	if area, ok := b.gridArea(); ok {
		return area
	}
	return b.Container().ContentBox()
}

// UsedInsets are the distances from the containing block to the margin box of
// an out-of-flow box, and the offsets of a relatively positioned one.
func (b *Box) UsedInsets() Edges {
	if b.level != outOfFlow {
		p := b.relativeOffset(b.Container().inner.Base)
		return Edges{p.Y, -p.X, -p.Y, p.X}
	}
	block, own := b.ContainingBlock(), b.BorderBox().Moved(b.Pos).Outset(b.UsedMargins())
	return Edges{own.Y - block.Y, block.Right() - own.Right(), block.Bottom() - own.Bottom(), own.X - block.X}
}

// UsedMargins are b's margins with what auto came to.
func (b *Box) UsedMargins() Edges {
	used, s := b.Margin, b.Style
	if b.frame == nil || b.level != blockLevel && b.level != outOfFlow {
		return used
	}
	room, own := b.ContainingBlock(), b.BorderBox().Moved(b.Pos.Sub(b.relative))
	across, down := true, b.Parent.Kind == Flex || b.Parent.Kind == Grid
	if b.level == outOfFlow {
		room = room.Inset(resolveInsets(&s.Inset, room.Size()))
		across = !s.Inset[style.Left].IsAuto() && !s.Inset[style.Right].IsAuto()
		down = !s.Inset[style.Top].IsAuto() && !s.Inset[style.Bottom].IsAuto()
	} else if b.Parent.Kind == Flex {
		room = b.betweenSiblings(room)
	}
	gaps := [4]Unit{own.Y - room.Y, room.Right() - own.Right(), room.Bottom() - own.Bottom(), own.X - room.X}
	for side, margin := range [4]*Unit{&used.Top, &used.Right, &used.Bottom, &used.Left} {
		if s.Margin[side].IsAuto() && (side%2 == 1 && across || side%2 == 0 && down) {
			*margin = max(0, gaps[side])
		}
	}
	return used
}

// betweenSiblings narrows room to what the flex items beside b leave of it.
func (b *Box) betweenSiblings(room Rect) Rect {
	own := b.BorderBox().Moved(b.Pos)
	left, top, right, bottom := room.X, room.Y, room.Right(), room.Bottom()
	for _, sibling := range b.Parent.Children {
		if sibling == b || sibling.level != blockLevel {
			continue
		}
		r := sibling.BorderBox().Moved(sibling.Pos).Outset(sibling.Margin)
		switch d := b.Parent.Style.FlexDirection; {
		case d >= style.FlexColumn && r.Bottom() <= own.Y:
			top = max(top, r.Bottom())
		case d >= style.FlexColumn:
			bottom = min(bottom, r.Y)
		case r.Right() <= own.X:
			left = max(left, r.Right())
		default:
			right = min(right, r.X)
		}
	}
	return Rect{left, top, right - left, bottom - top}
}
