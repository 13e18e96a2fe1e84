package layout

import (
	"slices"

	"miniagent/dom"
	"miniagent/render/style"
)

// classifyVisibility decides whether content-visibility skips b's content. With
// auto it does until a frame finds b near the viewport.
// https://drafts.csswg.org/css-contain/#content-visibility
func (t *Tree) classifyVisibility(b *Box) {
	mode := b.Style.ContentVisibility
	if mode == style.ContentVisibilityVisible || b.Kind >= Table && b.Kind != Cell {
		b.skipped = false
		return
	}
	r := b.ensureRare()
	t.hasSkipped = true
	b.skipped = mode == style.ContentVisibilityHidden || !r.relevant
	if mode == style.ContentVisibilityAuto && !r.tracked {
		r.tracked = true
		t.skippable = append(t.skippable, b)
	}
}

// UpdateRelevance shows the content-visibility: auto boxes that are near the
// viewport or hold the focus, and skips the others. It needs a clean layout, and
// reports whether it made another necessary.
func (t *Tree) UpdateRelevance() bool {
	for _, b := range t.forced {
		b.rare.forced = false
	}
	t.forced = nil
	t.skippable = slices.DeleteFunc(t.skippable, func(b *Box) bool {
		b.rare.tracked = !b.detached && b.Style.ContentVisibility == style.ContentVisibilityAuto
		return !b.rare.tracked
	})
	// Chromium looks one and a half viewports to each side.
	w, h := t.viewport.W*3/2, t.viewport.H*3/2
	near := t.Root.BorderBox().Outset(Edges{h, w, h, w}).Px()
	var changed []*Box
	for _, b := range t.skippable {
		shown, ok := b.Unclipped(t.BoundingRect(b), t.Root, new([4]style.Length))
		if ok {
			_, ok = shown.Intersect(near)
		}
		if relevant := ok && !b.InSkippedContent() || b.Node.Has(dom.FocusWithin); relevant != b.rare.relevant {
			changed = append(changed, b)
		}
	}
	for _, b := range changed {
		b.rare.relevant, b.skipped, b.contentValid = b.skipped, !b.skipped, false
		t.markChanged(b)
	}
	return len(changed) > 0
}

// InSkippedContent reports whether content-visibility on an ancestor leaves b out.
func (b *Box) InSkippedContent() bool {
	for p := b.Parent; p != nil; p = p.Parent {
		if p.SkipsContents() {
			return true
		}
	}
	return false
}

// Unskip has the next layout include n, and its content if inside is set, even
// where content-visibility skips them, so that script can measure them. It
// reports whether that calls for a layout.
func (t *Tree) Unskip(n *dom.Node, inside bool) bool {
	if !t.hasSkipped {
		return false
	}
	b := BoxOf(n)
	if b != nil && !inside {
		b = b.Parent
	}
	before := len(t.forced)
	for ; b != nil; b = b.Parent {
		if b.SkipsContents() && !b.rare.forced {
			b.rare.forced, b.contentValid = true, false
			t.forced = append(t.forced, b)
			t.markChanged(b)
		}
	}
	return len(t.forced) > before
}
