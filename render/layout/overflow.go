package layout

import (
	"strings"

	"miniagent/render/style"
)

// ScrollableOverflow is the area that b's content takes, in b's coordinates
// before scrolling. It includes the padding box, and is found only when asked for.
// https://drafts.csswg.org/css-overflow/#scrollable
func (b *Box) ScrollableOverflow() Rect {
	if b.frame == nil {
		return Rect{}
	}
	if !b.overflowValid {
		b.overflow, b.overflowValid = b.findOverflow(), true
	}
	return b.overflow
}

func (b *Box) invalidateOverflow() {
	for ; b != nil; b = b.Parent {
		if b.frame != nil {
			b.overflowValid = false
		}
	}
}

func (b *Box) findOverflow() Rect {
	padding := b.PaddingBox()
	area := padding
	if b.skipped {
		return area
	}
	include := func(r Rect) {
		if !r.Empty() {
			area = area.Union(r)
		}
	}
	// inFlow is what a scroll container keeps its padding around.
	inFlow := b.ContentBox()
	for _, line := range b.Lines {
		inFlow = inFlow.Union(line.Rect)
		include(line.Rect)
		for i := line.Start; i < line.End; i++ {
			if f := &b.Fragments[i]; f.Box.frame == nil {
				r := f.Rect
				// Spaces that hang cause no scrolling.
				if strings.HasSuffix(f.Text, " ") && hangs(f.Box.Style) {
					r.W = min(r.W, line.Rect.Right()-r.X)
				}
				include(r)
			}
		}
	}
	b.eachPlaced(func(child *Box) {
		if child.level == outOfFlow {
			return
		}
		include(child.overflowInAnchor())
		if b.scrolls && child.level != outsideMarker && !b.hasLines {
			inFlow = inFlow.Union(b.inFlowBounds(child))
		}
	})
	if b.rare != nil {
		for _, r := range b.rare.positioned {
			if r.generation == r.box.rare.generation && !r.box.IsFixedToViewport() {
				include(r.box.overflowInAnchor())
			}
		}
	}
	if b.scrolls {
		if b.isBlockContainer() {
			inFlow.H = max(inFlow.H, b.shift+b.flow.end.y+b.flow.end.strut.sum()-inFlow.Y)
		}
		include(inFlow.Outset(b.Padding))
	}
	return b.reachable(area, padding)
}

func (b *Box) inFlowBounds(child *Box) Rect {
	margin := child.Margin
	// The right margin of a block that overflows on its own counts for nothing.
	if b.isBlockContainer() && child.level == blockLevel {
		room := b.ContentBox().W - child.Size.W
		if b.isRTL() {
			margin.Left = min(margin.Left, max(0, room-margin.Right))
		} else {
			margin.Right = min(margin.Right, max(0, room-margin.Left))
		}
		margin.Top, margin.Bottom = 0, min(0, margin.Bottom)
	}
	return child.BorderBox().Moved(child.Pos.Sub(child.relative)).Outset(margin)
}

// reachable cuts off the overflow on the sides that scrolling starts from.
func (b *Box) reachable(area, padding Rect) Rect {
	leftward, upward := b.isRTL(), false
	if b.Kind == Flex {
		s := b.Style
		wrapsBack := s.FlexWrap == style.FlexWrapReverse
		if s.FlexDirection == style.FlexRow || s.FlexDirection == style.FlexRowReverse {
			leftward, upward = leftward != (s.FlexDirection == style.FlexRowReverse), wrapsBack
		} else {
			leftward, upward = leftward != wrapsBack, s.FlexDirection == style.FlexColumnReverse
		}
	}
	if leftward {
		area.W = padding.Right() - area.X
	} else {
		area.X, area.W = padding.X, area.Right()-padding.X
	}
	if upward {
		area.H = padding.Bottom() - area.Y
	} else {
		area.Y, area.H = padding.Y, area.Bottom()-padding.Y
	}
	return area
}

// overflowInAnchor is the area that b and its unclipped content take in its anchor.
func (b *Box) overflowInAnchor() Rect {
	area := b.BorderBox()
	if len(b.Children) > 0 && (!b.clipsX || !b.clipsY) && b.Style.Containment()&style.ContainLayout == 0 {
		inside := b.ScrollableOverflow()
		if b.clipsX {
			inside.X, inside.W = area.X, area.W
		}
		if b.clipsY {
			inside.Y, inside.H = area.Y, area.H
		}
		area = area.Union(inside)
	}
	if m, ok := b.Transform(); ok {
		area = bounds(m, area).units()
	}
	return area.Moved(b.Pos)
}
