package layout

import "miniagent/render/style"

// A strut is a set of adjoining margins.
// https://www.w3.org/TR/CSS2/box.html#collapsing-margins
type strut struct{ positive, negative Unit }

func (s strut) with(margin Unit) strut {
	return strut{max(s.positive, margin), min(s.negative, margin)}
}

func (s strut) merged(o strut) strut { return s.with(o.positive).with(o.negative) }

func (s strut) sum() Unit { return s.positive + s.negative }

// A cursor is the state of block flow between two children. Each child keeps
// the one that followed it, so that a later layout can resume there.
type cursor struct {
	y      Unit  // the bottom of the content so far
	strut  strut // margins below y that are still collapsing
	floats int32 // how many floats there are so far
	// open says that nothing yet separates strut from the container's top margin.
	open bool
	// begun says that something has ended the margins at the top of the content box.
	begun bool
	// marked says that there has been a baseline for a list marker to align with.
	marked bool
}

// A flowMemo is what block flow keeps from one layout of a container to the next.
type flowMemo struct {
	floats       floatList // those inherited, and then the container's own
	numInherited int32

	// The children before head and the last tail ones survived any splicing.
	head, tail int32
	spliced    bool

	usesHeight bool // some child depends on the container's height
	through    bool // the container's top and bottom margins adjoin

	end cursor
	// top and bottom are the descendants' margins that adjoin the container's.
	top, bottom strut
}

func (m *flowMemo) inherited() floatList { return m.floats[:m.numInherited] }

// settle decides which margins leave b, now that its height is known.
func (m *flowMemo) settle(b *Box, in inner, contentSized bool) {
	m.bottom, m.through = strut{}, false
	if b.isRoot {
		m.top = strut{}
	} else if b.hasOpenBottom() && contentSized {
		m.through = m.end.open
		if !m.end.open && in.Height == Indefinite {
			m.bottom = m.end.strut
		}
	}
}

func (b *Box) hasOpenBottom() bool { return !b.isRoot && b.Border.Bottom+b.Padding.Bottom == 0 }

// A flow places the children of a block container one below the other. Its
// coordinates are those of the container's border box.
type flow struct {
	cursor
	tree   *Tree
	box    *Box
	in     inner
	left   Unit
	floats floatList
}

// layoutFlow lays out a block container. With resume, everything but the dirty
// and spliced children is as the last layout left it.
func (t *Tree) layoutFlow(b *Box, in inner, inherited floatList, resume bool) content {
	if b.isMulticol() {
		return t.layoutColumns(b, in)
	}
	return t.layoutColumn(b, in, inherited, resume)
}

func (t *Tree) layoutColumn(b *Box, in inner, inherited floatList, resume bool) content {
	memo := &b.flow
	origin := b.contentOrigin()
	f := flow{tree: t, box: b, in: in, left: origin.X}
	f.cursor = cursor{y: origin.Y, open: !b.isRoot && origin.Y == 0}
	resume = resume && !b.hasLines && b.Legend() == nil
	if resume {
		f.floats = memo.inherited()
	} else {
		f.floats = append(memo.floats[:0], inherited...)
		memo.numInherited, memo.usesHeight, memo.top = int32(len(inherited)), false, strut{}
	}
	switch {
	case b.hasLines:
		f.layoutLines()
	case resume:
		f.resume()
	default:
		b.Lines, b.Fragments = nil, nil
		for _, child := range b.Children {
			f.step(child)
		}
	}
	got := content{First: b.firstBaseline(), Last: b.lastBaseline()}
	least := f.placeMarker(&got)
	if f.open {
		memo.top = f.strut
	}
	memo.floats, memo.end = f.floats, f.cursor

	bottom := f.y
	if !f.open && !b.hasOpenBottom() && !t.dropsMargin(b, b.lastInFlow(), style.Bottom) {
		bottom += f.strut.sum()
	}
	bottom = max(bottom, least)
	if b.isRoot {
		bottom = max(bottom, f.floats.lowest())
	}
	if lines := b.lineClamp(); lines > 0 {
		bottom = b.clampedBottom(lines, bottom)
	}
	got.Height = max(0, bottom-origin.Y)
	return got
}

// resume lays out the changed children again. Once the flow is back in step
// with the last layout, the remaining children only move.
func (f *flow) resume() {
	b, memo := f.box, &f.box.flow
	n := len(b.Children)
	from, to := n, 0
	if memo.spliced {
		from, to = int(memo.head), n-int(memo.tail)
	}
	for _, child := range b.dirtyChildren {
		from, to = min(from, child.Index), max(to, child.Index)
	}
	if from > 0 {
		f.cursor = b.Children[from-1].after
		f.floats = memo.floats[:f.cursor.floats]
	}
	hadFloats := len(memo.floats) > 0
	for i := from; i < n; i++ {
		child := b.Children[i]
		was := child.after
		f.step(child)
		if i < to || hadFloats || len(f.floats) > 0 || !f.begun || !was.begun || was.strut != f.strut || was.marked != f.marked {
			continue
		}
		if dy := f.y - was.y; dy != 0 {
			for _, rest := range b.Children[i+1:] {
				rest.after.y += dy
				rest.moveDown(dy)
			}
		}
		f.cursor = b.Children[n-1].after
		return
	}
}

func (f *flow) step(child *Box) {
	switch child.level {
	case floated:
		f.placeFloat(child, f.edge(strut{}))
	case outOfFlow:
		f.placeStatic(child)
	case outsideMarker:
	default:
		if child == f.box.Legend() {
			f.placeLegend(child)
		} else {
			f.placeBlock(child)
		}
	}
	f.cursor.floats = int32(len(f.floats))
	child.after = f.cursor
}

// edge is where the next border edge lies if margins come before it.
func (f *flow) edge(margins strut) Unit {
	if f.open {
		return f.y
	}
	return f.y + f.strut.merged(margins).sum()
}

// advance ends the collapsing margins, with the given ones, at content that reaches down to y.
func (f *flow) advance(margins strut, y Unit) {
	if f.open {
		f.box.flow.top = f.strut.merged(margins)
	}
	f.y, f.strut, f.open, f.begun = y, strut{}, false, true
}

func (f *flow) layoutChild(child *Box, c Constraints, floats floatList) Result {
	result := f.tree.layoutAmong(child, c, floats)
	if !f.box.flow.usesHeight {
		f.box.flow.usesHeight = f.tree.usesBaseHeight(child)
	}
	return result
}

func (f *flow) placeStatic(child *Box) {
	y := f.edge(strut{})
	room := band{left: f.left, right: f.left + f.in.Width}
	align := style.TextAlignStart
	if child.Style.OriginalDisplay.IsInlineLevel() {
		room, align = f.band(y, 0), f.box.Style.TextAlign
	}
	child.setStatic(room.left+alignLine(align, f.box.isRTL(), room.width()), y, f.startEdge(), staticStart)
}

func (f *flow) startEdge() staticEdge {
	if f.box.isRTL() {
		return staticEnd
	}
	return staticStart
}

// topMargins are the margins that adjoin at the top of a laid-out child.
func (f *flow) topMargins(child *Box) strut {
	if f.tree.quirks && !f.begun && f.tree.dropsMargin(f.box, child, style.Top) {
		return child.flow.top
	}
	return child.flow.top.with(child.Margin.Top)
}

// placeBlock lays out and places a block-level child in normal flow.
func (f *flow) placeBlock(child *Box) {
	c := Within(f.in.Width, f.in.Base.H)
	c.Stretch = f.justification(child) == style.AlignNormal
	var at Point
	if len(f.floats) == 0 {
		f.layoutChild(child, c, nil)
		at = Point{f.left + f.alignBlock(child, f.in.Width), f.edge(f.topMargins(child))}
	} else {
		at = f.layoutBesideFloats(child, c)
	}
	margins := f.topMargins(child)
	cleared := at.Y != f.edge(margins)
	if child.Kind != Replaced && child.result.First != NoBaseline {
		at.Y += f.roomForMarker(child.result.First)
		f.marked = true
	}
	child.place(at.X, at.Y)

	switch {
	case cleared:
		// Clearance separates the child's margins from those above.
		f.advance(strut{}, at.Y+child.Size.H)
		f.strut = child.flow.bottom.with(child.Margin.Bottom)
		if child.flow.through {
			f.y, f.strut = f.y-margins.sum(), margins.with(child.Margin.Bottom)
		}
	case child.flow.through:
		f.strut = f.strut.merged(margins).with(child.Margin.Bottom)
	default:
		f.advance(margins, at.Y+child.Size.H)
		f.strut = child.flow.bottom.with(child.Margin.Bottom)
	}
	if !child.isRoot {
		for _, own := range child.flow.floats[child.flow.numInherited:].reaching(child.Size.H - 1) {
			f.floats = f.floats.with(own.rect.Moved(at), own.side)
		}
	}
}

// layoutBesideFloats lays out a child whose content depends on where it lies.
// That depends in turn on the margins inside it, so a wrong guess is tried again.
func (f *flow) layoutBesideFloats(child *Box, c Constraints) Point {
	child.resolveEdges(f.in.Width)
	top := func() Unit { return f.floats.cleared(child.Style.Clear, f.edge(f.topMargins(child))) }
	if child.isRoot {
		return f.avoidFloats(child, c, top())
	}
	at := Point{f.left + f.alignWidth(child, f.tree.usedWidth(child, c), f.in.Width), top()}
	for range 2 {
		f.layoutChild(child, c, f.floats.seenFrom(at))
		guess := at.Y
		if at.Y = top(); at.Y == guess {
			break
		}
	}
	return at
}

// justification is the child's justify-self, or AlignNormal if it fills the line.
func (f *flow) justification(child *Box) style.AlignKind {
	kind := child.Style.JustifySelf.Kind
	if kind == style.AlignAuto {
		kind = f.box.Style.JustifyItems.Kind
	}
	if kind <= style.AlignLastBaseline || child.Role == Anonymous {
		return style.AlignNormal
	}
	return kind
}

func (f *flow) alignBlock(child *Box, room Unit) Unit { return f.alignWidth(child, child.Size.W, room) }

// alignWidth is the offset of a child's border box in room.
func (f *flow) alignWidth(child *Box, width, room Unit) Unit {
	free := room - width - child.Margin.Horizontal()
	if free == 0 {
		return child.Margin.Left
	}
	rtl := f.box.isRTL()
	autoLeft, autoRight := child.Style.Margin[style.Left].IsAuto(), child.Style.Margin[style.Right].IsAuto()
	align := style.TextAlignStart
	switch justify, legacy := f.justification(child), f.box.Style.TextAlign; {
	case autoLeft && autoRight:
		align = style.TextAlignCenter
	case autoLeft:
		align = style.TextAlignRight
	case autoRight:
		align = style.TextAlignLeft
	case justify == style.AlignCenter:
		align = style.TextAlignCenter
	case justify == style.AlignEnd, justify == style.AlignFlexEnd, justify == style.AlignSelfEnd:
		align = style.TextAlignEnd
	case justify == style.AlignRight:
		align = style.TextAlignRight
	case justify == style.AlignLeft:
		align = style.TextAlignLeft
	case legacy >= style.TextAlignWebkitLeft && legacy <= style.TextAlignWebkitCenter:
		align = legacy
	}
	return child.Margin.Left + alignLine(align, rtl, free)
}

// placeLegend sets a fieldset's legend into the top border.
func (f *flow) placeLegend(legend *Box) {
	size := f.layoutChild(legend, Within(f.in.Width, f.in.Base.H), nil).Size
	border := f.box.Border.Top
	y := max(0, (border-size.H)/2)
	legend.place(f.left+f.alignBlock(legend, f.in.Width), y)
	taken := max(0, y+size.H+legend.Margin.Bottom-border)
	if f.y += taken; f.in.Base.H != Indefinite {
		f.in.Base.H = max(0, f.in.Base.H-taken)
	}
}

func (b *Box) lastInFlow() *Box {
	for i := len(b.Children) - 1; i >= 0; i-- {
		if child := b.Children[i]; child.level == blockLevel {
			return child
		}
	}
	return nil
}

// flowTop is where b lies in its container without relative positioning.
func (b *Box) flowTop() Unit { return b.Pos.Y - b.relative.Y }

func (b *Box) firstBaseline() Unit {
	if b.hasLines {
		for _, line := range b.Lines {
			if line.Baseline != NoBaseline {
				return line.Baseline
			}
		}
		return NoBaseline
	}
	for _, child := range b.Children {
		if child.level == blockLevel && child.Kind != Replaced && child.result.First != NoBaseline && child != b.Legend() {
			return child.flowTop() + child.result.First
		}
	}
	return NoBaseline
}

// lastBaseline is the baseline that an inline-block would have.
func (b *Box) lastBaseline() Unit {
	if b.hasLines {
		for i := len(b.Lines) - 1; i >= 0; i-- {
			if b.Lines[i].Baseline != NoBaseline {
				return b.Lines[i].Baseline
			}
		}
		return NoBaseline
	}
	for i := len(b.Children) - 1; i >= 0; i-- {
		child := b.Children[i]
		if child.level != blockLevel || child.Kind == Table || child.Kind == Replaced {
			continue
		}
		if baseline := child.inlineBaseline(); baseline != NoBaseline {
			return child.flowTop() + baseline
		}
	}
	return NoBaseline
}

// inlineBaseline is the baseline by which b aligns on a line, if it has one.
func (b *Box) inlineBaseline() Unit {
	switch {
	case b.Kind != Block:
		return b.result.First
	case b.scrolls && b.Role != Editor && b.Role != Placeholder && !b.control.centers():
		return b.Size.H + b.Margin.Bottom
	}
	return b.result.Last
}

// lineClamp is how many lines b shows, or 0 for all.
func (b *Box) lineClamp() int {
	if d := b.Style.OriginalDisplay; b.Style.BoxOrient != style.BoxOrientVertical || d != style.DisplayWebkitBox && d != style.DisplayWebkitInlineBox {
		return 0
	}
	return b.Style.LineClamp
}

// clampedBottom is the bottom of the given line if more follow it, and otherwise whole.
func (b *Box) clampedBottom(lines int, whole Unit) Unit {
	var bottom Unit
	var visit func(b *Box, y Unit)
	visit = func(b *Box, y Unit) {
		for _, line := range b.Lines {
			if line.Rect.H == 0 || line.Start == line.End {
				continue
			}
			if lines--; lines == 0 {
				bottom = y + line.Rect.Bottom()
			}
		}
		b.eachPlaced(func(child *Box) {
			if lines >= 0 && child.level == blockLevel && !child.isRoot {
				visit(child, y+child.flowTop())
			}
		})
	}
	if visit(b, 0); lines < 0 {
		return bottom
	}
	return whole
}
