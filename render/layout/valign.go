package layout

import "miniagent/render/style"

// An inlineState is an inline box, or the line's root, while its content is
// being aligned. Fragments are placed relative to their own box's baseline, and
// move as each box closes.
type inlineState struct {
	box      *Box
	font     *lineFont
	bounds   extent
	fragment int // its own, the first of those that move with it
	// left and right are its outermost pieces, if it has any.
	left, right *piece
}

// edgeAligned fragments wait for the line's height: they go to its top or bottom.
type edgeAligned struct {
	start, end int
	bounds     extent
	top        bool
}

func (s *inlineState) span(left, right *piece) {
	if s.left == nil || left.rank < s.left.rank {
		s.left = left
	}
	if s.right == nil || right.rank > s.right.rank {
		s.right = right
	}
}

// alignPieces turns the pieces into fragments around a baseline at 0, and gives
// the extent of the line, which starts at x.
// https://www.w3.org/TR/CSS2/visudet.html#line-height
func (l *lineBuilder) alignPieces(x Unit) extent {
	b := l.flow.box
	l.edges = l.edges[:0]
	l.stack = append(l.stack[:0], inlineState{box: b, font: l.font, bounds: l.strutOf(b, l.font)})
	for _, box := range l.open {
		l.openInline(box)
	}
	for i := range l.pieces {
		pc := &l.pieces[i]
		switch pc.kind {
		case openItem:
			l.openInline(pc.box)
			l.addEdge(pc)
		case closeItem:
			l.addEdge(pc)
			l.closeInline(x)
		case textItem, tabItem, breakItem, wbrItem:
			l.addText(pc)
		case atomicItem:
			l.addAtomic(pc)
		}
		x = pc.x + pc.width
	}
	for len(l.stack) > 1 {
		l.closeInline(x)
	}
	return l.alignToEdges(l.stack[0].bounds)
}

// strutOf is the height that a box gives its line even without text, which in
// quirks mode is mostly none. https://quirks.spec.whatwg.org/#the-line-height-calculation-quirk
func (l *lineBuilder) strutOf(b *Box, font *lineFont) extent {
	if l.flow.tree.quirks && b.Style.Display != style.DisplayListItem && (b.frame != nil || b.edges().Horizontal() == 0) {
		return noExtent
	}
	return font.bounds
}

func (l *lineBuilder) current() *inlineState { return &l.stack[len(l.stack)-1] }

func (l *lineBuilder) addFragment(f Fragment) int {
	b := l.flow.box
	b.Fragments = append(roomy(b.Fragments), f)
	return len(b.Fragments) - 1
}

func (l *lineBuilder) openInline(b *Box) {
	font, edges := l.flow.tree.fontOf(b.Style), b.edges()
	rect := Rect{Y: -font.glyphs.ascent - edges.Top, H: font.glyphs.height() + edges.Vertical()}
	l.stack = append(l.stack, inlineState{b, font, l.strutOf(b, font), l.addFragment(Fragment{Box: b, Rect: rect}), nil, nil})
}

func (l *lineBuilder) addEdge(pc *piece) {
	s := l.current()
	s.span(pc, pc)
	if f := &l.flow.box.Fragments[s.fragment]; pc.isLeftEdge() {
		f.Left = true
	} else {
		f.Right = true
	}
}

// closeInline ends the innermost inline box, which lies at x if it is empty.
func (l *lineBuilder) closeInline(x Unit) {
	s := *l.current()
	l.stack = l.stack[:len(l.stack)-1]
	left, right := x, x
	if s.left != nil {
		l.current().span(s.left, s.right)
		left, right = s.left.x, s.right.x+s.right.width
	}
	f := &l.flow.box.Fragments[s.fragment]
	if f.Left {
		left += s.box.Margin.Left
	}
	if f.Right {
		right -= s.box.Margin.Right
	}
	f.Rect.X, f.Rect.W = left, max(0, right-left)
	l.alignInParent(s.box, s.font.lineHeight, s.bounds, s.fragment)
}

func (l *lineBuilder) addText(pc *piece) {
	if pc.text == "" && pc.kind == textItem {
		return
	}
	s := l.current()
	if pc.kind != breakItem {
		s.bounds = s.bounds.cover(pc.font.bounds)
	} else if s.bounds == noExtent {
		s.bounds = s.font.bounds
	}
	s.span(pc, pc)
	glyphs := pc.font.glyphs
	l.addFragment(Fragment{
		Box: pc.box, Rect: Rect{pc.x, -glyphs.ascent, pc.width, glyphs.height()},
		Text: pc.text, Offset: pc.offset, Justify: pc.justify, RTL: pc.level%2 == 1,
	})
}

func (l *lineBuilder) addAtomic(pc *piece) {
	b := pc.box
	baseline := b.inlineBaseline()
	if baseline == NoBaseline {
		baseline = b.Size.H + b.Margin.Bottom
		if b.control == buttonControl {
			baseline = b.Size.H - b.edges().Bottom
		}
	}
	l.current().span(pc, pc)
	fragment := l.addFragment(Fragment{Box: b, Rect: Rect{pc.x + b.Margin.Left, -baseline, b.Size.W, b.Size.H}})
	var lineHeight Unit
	if b.Style.VerticalAlign.Offset.HasPercent() {
		lineHeight = l.flow.tree.fontOf(b.Style).lineHeight
	}
	l.alignInParent(b, lineHeight, extent{baseline + b.Margin.Top, b.Size.H - baseline + b.Margin.Bottom}, fragment)
}

// alignInParent applies b's vertical-align to the fragments from start on.
func (l *lineBuilder) alignInParent(b *Box, lineHeight Unit, bounds extent, start int) {
	parent := l.current()
	end := len(l.flow.box.Fragments)
	if bounds == noExtent {
		return
	}
	var down Unit
	switch align := b.Style.VerticalAlign; align.Kind {
	case style.VerticalAlignSub:
		down = Px(parent.box.Style.Font.Size)/5 + Pixel
	case style.VerticalAlignSuper:
		down = -Px(parent.box.Style.Font.Size)/3 - Pixel
	case style.VerticalAlignLength:
		down = -resolve(align.Offset, lineHeight)
	case style.VerticalAlignMiddle:
		down = (bounds.ascent-bounds.descent)/2 - parent.font.xHeight/2
	case style.VerticalAlignWebkitBaselineMiddle:
		down = (bounds.ascent - bounds.descent) / 2
	case style.VerticalAlignTextTop:
		down = bounds.ascent - parent.font.glyphs.ascent
	case style.VerticalAlignTextBottom:
		down = parent.font.glyphs.descent - bounds.descent
	case style.VerticalAlignTop, style.VerticalAlignBottom:
		l.edges = append(l.edges, edgeAligned{start, end, bounds, align.Kind == style.VerticalAlignTop})
		return
	}
	l.lower(start, end, down)
	parent.bounds = parent.bounds.cover(extent{bounds.ascent - down, bounds.descent + down})
}

func (l *lineBuilder) lower(start, end int, down Unit) {
	for i := start; i < end && down != 0; i++ {
		f := &l.flow.box.Fragments[i]
		f.Rect.Y += down
		f.Baseline += down
	}
}

// alignToEdges grows the line for boxes aligned to its top or bottom, and puts them there.
func (l *lineBuilder) alignToEdges(line extent) extent {
	if line == noExtent {
		line = extent{}
	}
	for _, e := range l.edges {
		if extra := e.bounds.height() - line.height(); extra > 0 && e.top {
			line.descent += extra
		} else if extra > 0 {
			line.ascent += extra
		}
	}
	// Outer boxes close last, and must move first.
	for i := len(l.edges) - 1; i >= 0; i-- {
		e := l.edges[i]
		baseline := line.descent - e.bounds.descent
		if e.top {
			baseline = e.bounds.ascent - line.ascent
		}
		l.lower(e.start, e.end, baseline-l.flow.box.Fragments[e.start].Baseline)
	}
	return line
}
