package layout

import (
	"sort"

	"miniagent/render/style"
)

// A scrollAnchor is a box that should stay where it is in a scrollport while
// the content above it changes. https://drafts.csswg.org/css-scroll-anchoring/
type scrollAnchor struct {
	scroller, box *Box
	y             Unit
}

// selectScrollAnchors picks an anchor in each scrolled box around b, unless it
// has one. Positions are still those of the last layout.
func (t *Tree) selectScrollAnchors(b *Box) {
	for ; b != nil && !b.dirty; b = b.Parent {
		if b.Scroll().Y <= 0 || !b.Style.AnchorsScroll() {
			continue
		}
		port := b.PaddingBox().Moved(b.Scroll())
		if anchor := b.firstVisible(port.Y, port.Bottom()); anchor != nil {
			t.anchors = append(t.anchors, scrollAnchor{b, anchor, anchor.offsetIn(b).Y})
		}
	}
}

// firstVisible is the first descendant wholly between two heights, or else the
// innermost that is partly there.
func (b *Box) firstVisible(top, bottom Unit) *Box {
	if b.hasLines || b.skipped {
		return nil
	}
	children := b.Children
	if b.isBlockContainer() && !b.isMulticol() && len(b.flow.floats) == 0 && !b.flow.spliced {
		children = children[sort.Search(len(children), func(i int) bool { return children[i].after.y+b.shift > top }):]
	}
	for _, child := range children {
		if child.frame == nil || child.level >= outOfFlow || child.Size.H == 0 || child.detached ||
			child.Style.Position == style.PositionSticky || !child.Style.AnchorsScroll() {
			continue
		}
		y := child.Pos.Y
		if y >= bottom || y+child.Size.H <= top {
			continue
		}
		if (y < top || y+child.Size.H > bottom || child.Role == Anonymous) && !child.scrolls {
			if inside := child.firstVisible(top-y, bottom-y); inside != nil {
				return inside
			}
		}
		return child
	}
	return nil
}

// adjustScroll scrolls by as much as the anchor moved, unless a change to the
// geometry of the anchor or a box around it says that the page meant it to.
func (t *Tree) adjustScroll(a scrollAnchor) {
	for b := a.box; b != a.scroller.Parent; b = b.Parent {
		if b == nil || b.detached || b.Index < 0 || b.frame != nil && b.movedIn == t.pass {
			return
		}
	}
	if dy := a.box.offsetIn(a.scroller).Y - a.y; dy != 0 {
		t.ScrollTo(a.scroller, a.scroller.Scroll().Add(Point{Y: dy}))
	}
}
