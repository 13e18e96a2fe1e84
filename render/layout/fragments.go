package layout

import (
	"iter"
	"slices"

	"miniagent/render/style"
)

// OwnFragments yields the fragments of an Inline, Text or LineBreak box, which
// are relative to its Container.
func (b *Box) OwnFragments() iter.Seq[*Fragment] {
	return func(yield func(*Fragment) bool) {
		all := b.Container().Fragments
		for i := int(b.first); i < min(int(b.last), len(all)); i++ {
			if all[i].Box == b && !all[i].Elided && !yield(&all[i]) {
				return
			}
		}
	}
}

// appendRects adds the parts of a fragmented box that script sees, relative to
// its container. A run of blocks inside an inline box counts as one of its parts.
func (t *Tree) appendRects(rects []Rect, b *Box) []Rect {
	if t.isCulled(b) {
		for _, child := range b.Children {
			if child.frame == nil {
				rects = t.appendRects(rects, child)
			}
		}
		return rects
	}
	start := len(rects)
	for f := range b.OwnFragments() {
		rects = append(rects, f.Rect)
	}
	own, content := len(rects), b.Container().ContentBox()
	var previous *Box
	b.eachPlaced(func(child *Box) {
		if child.level != blockLevel {
			return
		}
		block := Rect{content.X, child.flowTop(), content.W, child.Size.H}
		if previous != nil && previous.Parent == child.Parent && previous.Index == child.Index-1 {
			rects[len(rects)-1] = rects[len(rects)-1].Union(block)
		} else {
			rects = append(rects, block)
		}
		previous = child
	})
	if len(rects) > own {
		slices.SortStableFunc(rects[start:], func(a, b Rect) int { return int(a.Y + a.H/2 - b.Y - b.H/2) })
	}
	return rects
}

// isCulled reports whether Blink gives an inline box no fragments, so that
// those of its content stand for it. It does when they would come to the same.
func (t *Tree) isCulled(b *Box) bool {
	s := b.Style
	if b.Kind != Inline || *s.Spacing != *style.Initial().Spacing || b.Border != (Edges{}) || b.IsPositioned() || s.IsStackingContext() ||
		s.Resolve(s.BackgroundColor).A != 0 || s.BackgroundImage[0] != nil || len(s.BoxShadow) > 0 ||
		s.OutlineStyle != style.LineNone || s.BorderRadius != style.Initial().BorderRadius {
		return false
	}
	glyphs, hasContent := t.fontOf(s).glyphs, false
	for _, child := range b.Children {
		switch {
		case child.level <= inlineLevel && child.frame != nil:
			return false
		case child.Kind == Inline && (child.Style.Margin != s.Margin || child.Style.VerticalAlign.Kind != style.VerticalAlignBaseline ||
			t.fontOf(child.Style).glyphs != glyphs):
			return false
		}
		hasContent = hasContent || child.frame == nil && child.last > 0
	}
	return hasContent
}
