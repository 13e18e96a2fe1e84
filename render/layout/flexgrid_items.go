package layout

import (
	"cmp"
	"slices"
)

// A record is what a flex or grid container remembers of one child. Records
// outlive layouts, so that the algorithms run over plain numbers and touch only
// the boxes that changed.
type record[T any] struct {
	box   *Box
	order int
	// widths is the child's contribution to the container's intrinsic widths.
	widths      Range
	widthsKnown bool
	// known says that the algorithm's own part still describes the child.
	known bool
	own   T
}

// An itemList holds the records of a container's children.
type itemList[T any] struct {
	all       []record[T]  // parallel to the container's Children
	inFlow    []*record[T] // in order-modified document order
	outOfFlow []*Box
}

// sync forgets what is known of b's changed children, and reports whether the
// children or their order changed.
func (l *itemList[T]) sync(b *Box) (reordered bool) {
	if b.flow.spliced || len(l.all) != len(b.Children) {
		reordered = l.splice(b.Children)
	}
	for _, child := range b.dirtyChildren {
		it := &l.all[child.Index]
		it.known, it.widthsKnown = false, false
		reordered = reordered || it.order != child.Style.Order
	}
	if reordered {
		l.sort()
	}
	return reordered
}

// splice keeps the records at both ends that still match children.
func (l *itemList[T]) splice(children []*Box) bool {
	old, n := len(l.all), len(children)
	head, tail := 0, 0
	for head < min(old, n) && l.all[head].box == children[head] {
		head++
	}
	if head == old && head == n {
		return false
	}
	for tail < min(old, n)-head && l.all[old-1-tail].box == children[n-1-tail] {
		tail++
	}
	l.all = slices.Grow(l.all, max(0, n-old))[:max(old, n)]
	copy(l.all[n-tail:], l.all[old-tail:old])
	clear(l.all[n:])
	l.all = l.all[:n]
	for i := head; i < n-tail; i++ {
		l.all[i] = record[T]{box: children[i]}
	}
	return true
}

func (l *itemList[T]) sort() {
	l.inFlow, l.outOfFlow = slices.Grow(l.inFlow[:0], len(l.all)), l.outOfFlow[:0]
	ordered := false
	for i := range l.all {
		it := &l.all[i]
		if !it.known {
			it.order = it.box.Style.Order
		}
		switch it.box.level {
		case blockLevel:
			l.inFlow = append(l.inFlow, it)
			ordered = ordered || it.order != 0
		case outOfFlow:
			l.outOfFlow = append(l.outOfFlow, it.box)
		}
	}
	if ordered {
		slices.SortStableFunc(l.inFlow, func(a, b *record[T]) int { return cmp.Compare(a.order, b.order) })
	}
}

// stateOf gives what an algorithm keeps on b, which starts as the zero T.
func stateOf[T any](b *Box) *T {
	state, ok := b.state.(*T)
	if !ok {
		state = new(T)
		b.state = state
	}
	return state
}

// layoutToHeight lays b out at a given height. If b was just measured under c
// and came to that height by itself, the result stands.
func (t *Tree) layoutToHeight(b *Box, c Constraints, height Unit, definite bool) Result {
	if !b.dirty && b.resultValid && b.constraints == c && b.Size.H == height && !b.flow.usesHeight && b.ratio() == 0 {
		return t.layout(b, c)
	}
	c.Fixed.H, c.IndefiniteHeight, c.ContentHeight = height, !definite, false
	if b.Kind == Table {
		c.Fixed.H = max(0, height-b.CaptionTop-b.CaptionBottom)
	}
	return t.layout(b, c)
}

// presumedInner is what styles alone tell of b's content box, while its width is still being found.
func (b *Box) presumedInner() inner {
	c, edges := Within(Indefinite, b.knownBaseHeight()), b.edges().Vertical()
	in := inner{Width: Indefinite, Height: b.definiteHeight(c), Limits: b.heightLimits(c.Base.H).Plus(-edges)}
	if in.Height != Indefinite {
		in.Height -= edges
	}
	in.Base = Size{Indefinite, in.Height}
	return in
}

// usedContentHeight is the height that b's content box will get around content of a given height.
func (t *Tree) usedContentHeight(b *Box, in inner, height Unit) Unit {
	height = in.Limits.Clamp(t.autoHeight(b, height))
	if in.Height == Indefinite {
		return height
	}
	if edges := b.edges(); b.growsPastRatio(Within(Indefinite, Indefinite)) && in.Height+edges.Vertical() == b.heightFromWidth(in.Width+edges.Horizontal()) {
		return max(in.Height, height)
	}
	return in.Height
}
