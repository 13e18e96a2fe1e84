package paint

import (
	"slices"

	"miniagent/render/layout"
	"miniagent/render/paint/display"
	"miniagent/render/style"
)

// An extent is what pre-paint knows of a box and its descendants. It stays
// valid while the box's version does, wherever the box moves.
type extent struct {
	version uint64
	// summary is relative to the box's position, and includes its transform.
	summary
	// children and fragments summarize each blockSize of them, if there are more
	// than that, so that a long list is culled and updated a block at a time.
	children, fragments []summary

	stacking stacking
	drawing  *drawing // of an svg

	// Where the current walk put an inline-level box, for its fragments to find.
	walk  uint64
	layer *layer
	space *space
}

const blockSize = 32

// A summary stands for some boxes and their descendants.
type summary struct {
	bounds display.Rect // around all that they draw, but for strays
	items  int32        // how many display items they add to the enclosing paint layer
	// loose says that they must be visited even if bounds is out of view.
	loose bool
	// strays are placed relative to an ancestor further up, or move as it scrolls.
	strays []*layout.Box
}

func (s *summary) reaches(area display.Rect) bool {
	return s.loose || len(s.strays) > 0 || overlaps(s.bounds, area)
}

func overlaps(a, b display.Rect) bool { return a.Overlaps(b) && !a.Empty() && !b.Empty() }

func extentOf(b *layout.Box) *extent {
	e, _ := b.Paint.(*extent)
	return e
}

func (p *Painter) prePaint(tree *layout.Tree) {
	p.stats.Items += p.update(tree.Root)
	tree.Painted()
}

// update brings b's extent up to date, and returns how many items Chromium
// would record again in the paint layers at or below b.
func (p *Painter) update(b *layout.Box) (repainted int) {
	e := extentOf(b)
	if e != nil && e.version == b.Version() {
		return 0
	}
	changed, own := b.Changes()
	if e == nil {
		e, own = new(extent), true
		b.Paint = e
	}
	e.version, e.stacking, e.drawing = b.Version(), stackingOf(b), nil
	p.stats.Walked += 1 + len(b.Children)
	if own {
		p.stats.Invalid++
	}
	var content summary
	if !b.SkipsContents() {
		repainted = p.updateChildren(b, e, &content, changed, own)
		if own || len(changed) > 0 || e.fragments == nil {
			e.fragments = summarizeFragments(b, e.fragments, &content)
		}
		for i := range e.fragments {
			content.add(&e.fragments[i])
		}
	}
	content.settleStrays(b)
	if b.IsScrollContainer() {
		share := recordedShare(b, content.bounds)
		content.items, repainted = int32(float32(content.items)*share), int(float32(repainted)*share)
		content.bounds = rectOf(b.PaddingBox())
	}
	e.summary = summary{bounds: content.bounds, items: content.items + itemCount(b), strays: content.strays}
	if clip, ok := overflowClip(b, layout.Point{}); ok {
		e.bounds = e.bounds.Intersect(clip.Rect)
	}
	e.bounds = e.bounds.Union(ownBounds(b))
	if len(b.Style.Filter) > 0 {
		e.bounds = e.bounds.Grown(filterOf(b.Style).Blur * display.BlurReach)
	}
	if m, ok := transformOf(b); ok {
		e.bounds = m.Bounds(e.bounds)
	}
	if e.stacking >= stacked {
		repainted += int(e.items)
		e.items = 1
	}
	return repainted
}

func (p *Painter) updateChildren(b *layout.Box, e *extent, content *summary, changed []*layout.Box, own bool) (repainted int) {
	blocks := (len(b.Children) + blockSize - 1) / blockSize
	if blocks <= 1 {
		e.children = nil
		return p.summarize(b.Children, b, content)
	}
	redo := func(i int) {
		e.children[i] = summary{}
		repainted += p.summarize(blockOf(b.Children, i), b, &e.children[i])
	}
	if own || len(e.children) != blocks || len(changed) > blocks {
		e.children = slices.Grow(e.children[:0], blocks)[:blocks]
		for i := range blocks {
			redo(i)
		}
	} else {
		for _, child := range changed {
			redo(min(child.Index/blockSize, blocks-1))
		}
	}
	for i := range e.children {
		content.add(&e.children[i])
	}
	return repainted
}

func blockOf[T *layout.Box | layout.Fragment](list []T, i int) []T {
	return list[i*blockSize : min(len(list), (i+1)*blockSize)]
}

func (s *summary) add(t *summary) {
	s.bounds, s.items, s.strays = s.bounds.Union(t.bounds), s.items+t.items, append(s.strays, t.strays...)
}

// summarize adds children of container, or of its inline boxes, to s.
func (p *Painter) summarize(children []*layout.Box, container *layout.Box, s *summary) (repainted int) {
	for _, b := range children {
		if b.IsFragmented() {
			if b.Kind == layout.Inline {
				s.loose = updateInline(b) || s.loose
				repainted += p.summarize(b.Children, container, s)
			}
			continue
		}
		repainted += p.update(b)
		e := extentOf(b)
		s.items, s.strays = s.items+e.items, append(s.strays, e.strays...)
		if b.Style.Position == style.PositionSticky || b.IsOutOfFlow() && (b.Anchor() != container || b.IsFixedToViewport()) {
			s.strays = append(s.strays, b)
		} else {
			s.bounds = s.bounds.Union(moved(e.bounds, b.Pos))
		}
	}
	return repainted
}

// updateInline reports whether an inline box is a layer. Only those need an extent.
func updateInline(b *layout.Box) bool {
	kind := stackingOf(b)
	if kind < stacked {
		b.Paint = nil
		return false
	}
	if extentOf(b) == nil {
		b.Paint = new(extent)
	}
	extentOf(b).stacking = kind
	return true
}

// summarizeFragments returns the blocks of a long list, and adds a short one to content.
func summarizeFragments(b *layout.Box, blocks []summary, content *summary) []summary {
	add := func(s *summary, fragments []layout.Fragment) {
		for i := range fragments {
			f := &fragments[i]
			if s.bounds = s.bounds.Union(fragmentBounds(f)); f.Box.Kind == layout.Text || isDecorated(f.Box.Style) {
				s.items++
			}
		}
	}
	if len(b.Fragments) <= blockSize {
		add(content, b.Fragments)
		return nil
	}
	blocks = blocks[:0]
	for fragments := range slices.Chunk(b.Fragments, blockSize) {
		var s summary
		add(&s, fragments)
		blocks = append(blocks, s)
	}
	return blocks
}

// settleStrays moves into the bounds those strays that cannot leave b's content.
func (s *summary) settleStrays(b *layout.Box) {
	s.strays = slices.DeleteFunc(s.strays, func(stray *layout.Box) bool {
		bounds := extentOf(stray).bounds
		switch {
		case stray.Style.Position != style.PositionSticky:
			if stray.Anchor() != b {
				return false
			}
			s.bounds = s.bounds.Union(moved(bounds, stray.Pos))
		case b.Kind == layout.Row || b.Kind == layout.RowGroup: // a cell sticks within its table
			return false
		default:
			ink := max(0, -bounds.X, -bounds.Y, bounds.Right()-stray.Size.W.Px32(), bounds.Bottom()-stray.Size.H.Px32())
			s.bounds = s.bounds.Union(moved(bounds, stray.Pos)).Union(rectOf(b.BorderBox()).Grown(ink))
		}
		return true
	})
}

// cullDistance is how far outside a scroller's view Chromium records.
const cullDistance = 4000

// recordedShare is how much of a scroller's content lies within cullDistance of
// its view, taking the content to be evenly spread.
func recordedShare(scroller *layout.Box, content display.Rect) float32 {
	if content.Empty() {
		return 1
	}
	view := moved(rectOf(scroller.PaddingBox()), scroller.Scroll())
	return content.Intersect(view.Grown(cullDistance)).Area() / content.Area()
}

func itemCount(b *layout.Box) int32 {
	var n int32
	for _, drawn := range [...]bool{isDecorated(b.Style), hasOutline(b.Style), b.Widget != layout.NoWidget} {
		if drawn {
			n++
		}
	}
	if b.Widget == layout.SVG {
		for range b.Node.Elements() {
			n++
		}
	}
	return n
}

// ownBounds is around all that b draws itself, in its own coordinates.
func ownBounds(b *layout.Box) display.Rect {
	box := rectOf(b.BorderBox())
	bounds := inkBounds(b.Style, box)
	switch {
	case b.Kind == layout.Cell && b.Style.BorderCollapse == style.BorderCollapsed:
		w := widthsOf(b.Border)
		return bounds.Union(box.Grown(max(w[0], w[1], w[2], w[3]) + 1))
	case b.Widget == layout.SVG && b.Style.OverflowX == style.OverflowVisible:
		return bounds.Union(moved(drawingOf(b).shapes().Bounds(), b.ContentBox().Origin()))
	}
	return bounds
}

// inkBounds grows a border box around its shadows and outline.
func inkBounds(s *style.Style, box display.Rect) display.Rect {
	bounds := box
	for _, shadow := range s.BoxShadow {
		if !shadow.Inset {
			bounds = bounds.Union(shadowBounds(box, shadow))
		}
	}
	if hasOutline(s) {
		bounds = bounds.Union(box.Grown(float32(max(0, s.OutlineOffset) + s.OutlineWidth + focusRingWidth)))
	}
	return bounds
}

func shadowBounds(box display.Rect, s style.Shadow) display.Rect {
	return box.Moved(float32(s.X), float32(s.Y)).Grown(float32(s.Spread + s.Blur/2*display.BlurReach))
}

// fragmentBounds is around all that f draws, in its container's coordinates.
func fragmentBounds(f *layout.Fragment) display.Rect {
	b, box := f.Box, rectOf(f.Rect)
	switch b.Kind {
	case layout.Text:
		box = box.Grown(float32(b.Style.Font.Size) / 2)
		bounds := box
		for _, shadow := range b.Style.TextShadow {
			bounds = bounds.Union(shadowBounds(box, shadow))
		}
		return bounds
	case layout.Inline:
		return inkBounds(b.Style, box)
	}
	if e := extentOf(b); e != nil {
		return moved(e.bounds, b.Pos)
	}
	return display.Rect{}
}
