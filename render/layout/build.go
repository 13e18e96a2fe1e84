package layout

import (
	"cmp"
	"slices"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/style"
)

// MaxDepth is how deeply elements may nest and still have boxes. Layout recurses,
// and script can build trees far deeper than the parser's 512 levels.
const MaxDepth = 4096

// Build brings the box tree up to date with the document, whose styles must be clean.
func (t *Tree) Build() Work {
	if t.quirks != t.doc.Quirks {
		t.quirks = t.doc.Quirks
		if root := t.doc.DocumentElement(); root != nil {
			t.discard(root)
		}
	}
	for i := 0; i < len(t.staleBoxes); i++ {
		if b := t.staleBoxes[i]; b.stale && b.isLive() {
			t.buildChildren(b)
		}
	}
	clear(t.overflowCounted)
	clear(t.staleBoxes)
	t.staleBoxes = t.staleBoxes[:0]
	if t.recount {
		t.recount = false
		t.updateCounters()
	}
	return t.takeWork()
}

// isLive reports whether b will outlast this Build.
func (b *Box) isLive() bool {
	for ; b != nil; b = b.Parent {
		if b.detached || b.Role == Principal && BoxOf(b.Node) != b {
			return false
		}
	}
	return true
}

// unresolved is an edgesBase that no containing block has.
const unresolved Unit = -2

func newFrame(kind Kind, role Role, n *dom.Node, s *style.Style) *Box {
	both := new(struct {
		box   Box
		frame frame
	})
	b := &both.box
	b.Kind, b.Role, b.Node, b.Style, b.dirty, b.restyled, b.frame = kind, role, n, s, true, true, &both.frame
	b.edgesBase = unresolved
	return b
}

// newBox makes a box for parent, which has yet to list it as a child.
func (t *Tree) newBox(kind Kind, role Role, n *dom.Node, s *style.Style, parent *Box) *Box {
	t.work.Built++
	var b *Box
	if kind == Inline || kind == Text || kind == LineBreak {
		b = &Box{Kind: kind, Role: role, Node: n, Style: s, dirty: true}
	} else {
		b = newFrame(kind, role, n, s)
	}
	b.Parent, b.depth, b.fresh = parent, parent.depth, true
	switch {
	case b.frame == nil:
		b.level = inlineLevel
	case s.IsOutOfFlow():
		b.level = outOfFlow
	case parent.Kind == Flex || parent.Kind == Grid:
	case s.Float != style.FloatNone:
		b.level = floated
	case s.Display.IsInlineLevel():
		b.level = inlineLevel
	}
	return b
}

// classify derives b's flags from its style.
func (t *Tree) classify(b *Box) {
	s := b.Style
	contain := s.Containment()
	overflows := b.Kind != Replaced && (b.Kind < RowGroup || b.Kind == Cell || b.Kind == Caption) && !t.lendsOverflow(b)
	b.scrolls = overflows && s.IsScrollContainer() && b.Kind != Table && b.control != lineField
	b.clipsX = overflows && (s.OverflowX != style.OverflowVisible || contain&style.ContainPaint != 0)
	b.clipsY = overflows && (s.OverflowY != style.OverflowVisible || contain&style.ContainPaint != 0)
	if !b.scrolls && b.rare != nil {
		b.rare.scroll = Point{}
	}
	b.isRoot = b.Kind != Block || b.level != blockLevel || b.scrolls || b.control != noControl ||
		s.Display != style.DisplayBlock && s.Display != style.DisplayListItem && s.Display != style.DisplayInline ||
		contain&(style.ContainLayout|style.ContainPaint) != 0 || s.ContainerType != style.ContainerNormal ||
		s.AlignContent.Kind != style.AlignNormal || b.isMulticol() || b.Parent.Kind == Flex || b.Parent.Kind == Grid ||
		b.Parent.Role == Viewport || b.Node.Is(atom.Fieldset) || b.Role == Principal && b.Node.Is(atom.Legend)
	t.classifyVisibility(b)
	if s.WritingMode != style.WritingModeHorizontalTB {
		t.unsupported("CSS writing-mode: vertical text")
	}
}

func kindOf(s *style.Style) Kind {
	switch s.Display {
	case style.DisplayInline:
		return Inline
	case style.DisplayFlex, style.DisplayInlineFlex:
		return Flex
	case style.DisplayWebkitBox, style.DisplayWebkitInlineBox:
		if s.BoxOrient == style.BoxOrientHorizontal {
			return Flex
		}
	case style.DisplayGrid, style.DisplayInlineGrid:
		return Grid
	case style.DisplayTable, style.DisplayInlineTable:
		return Table
	case style.DisplayTableRowGroup, style.DisplayTableHeaderGroup, style.DisplayTableFooterGroup:
		return RowGroup
	case style.DisplayTableRow:
		return Row
	case style.DisplayTableCell:
		return Cell
	case style.DisplayTableColumnGroup:
		return ColumnGroup
	case style.DisplayTableColumn:
		return Column
	case style.DisplayTableCaption:
		return Caption
	}
	return Block
}

// kindIn is the kind of box that a style asks for among the children of parent.
func kindIn(s *style.Style, parent *Box) Kind {
	kind := kindOf(s)
	if (parent.Kind == Flex || parent.Kind == Grid) && (kind == Inline || kind > Table) {
		return Block
	}
	return kind
}

// buildElement makes the boxes of an element and all that is in it.
func (t *Tree) buildElement(n *dom.Node, s *style.Style, parent *Box) *Box {
	kind, widget, control := kindIn(s, parent), replacedWidget(n), controlOf(n)
	switch {
	case widget != NoWidget:
		kind, control = Replaced, noControl
	case n.Is(atom.Br) || n.Is(atom.Wbr):
		kind = LineBreak
	case control == dropdown:
		kind, widget = Block, Dropdown
	case control == buttonControl && n.Is(atom.Button) && (kind == Flex || kind == Grid):
	case control != noControl || n.Is(atom.Fieldset):
		kind = Block
	}
	b := t.newBox(kind, Principal, n, s, parent)
	b.Widget = widget
	b.depth++
	saved, _ := slotOf(n).(savedScroll)
	setSlot(n, b)
	if b.frame != nil {
		b.control = control
		t.classify(b)
		if b.scrolls && saved != (savedScroll{}) {
			b.ensureRare().scroll = Point(saved)
		}
	}
	t.recount = t.recount || changesCounters(s)
	if kind == Replaced {
		b.ensureRare().natural = t.naturalSizeOf(b)
	} else if kind != LineBreak {
		t.buildChildren(b)
	}
	return b
}

// owner is the nearest ancestor that is not an anonymous wrapper.
func (b *Box) owner() *Box {
	p := b.Parent
	for p.Role == Anonymous {
		p = p.Parent
	}
	return p
}

// A childList gathers the children of one box on the tree's scratch stack.
type childList struct {
	tree *Tree
	// owner is the element's box, and parent the one that gets the children.
	// They differ only in a fieldset.
	owner, parent *Box
	start         int
	previous      *Box // the last one in flow
}

func (l *childList) add(b *Box) {
	b.kept = true
	l.tree.scratch = append(l.tree.scratch, b)
	if b.level <= inlineLevel {
		l.previous = b
	}
}

// buildChildren makes b's list of children, and keeps the boxes that it already has.
func (t *Tree) buildChildren(b *Box) {
	b.stale = false
	l := childList{tree: t, owner: b, parent: b, start: len(t.scratch)}
	old := b.Children
	if !b.fresh {
		old = t.flatten(nil, b)
	}
	switch {
	case b.Role == Viewport:
		l.addViewportContent()
	case b.Role == DetailsContent:
		l.addDetailsContent()
	case b.Role != Principal:
		l.addPseudoContent()
	case b.frame != nil && b.control.hasOwnText(b.Node):
		l.addControlContent()
	case b.Node.Is(atom.Fieldset):
		l.addFieldsetContent()
	default:
		b.hasPseudos = false
		l.addMarker()
		l.addContent(b.Node)
	}
	if l.parent == b {
		t.arrange(b, t.scratch[l.start:])
	}
	for _, child := range old {
		if !child.kept {
			t.destroy(child)
		}
	}
	for _, child := range t.scratch[l.start:] {
		child.kept = false
	}
	clear(t.scratch[l.start:])
	t.scratch = t.scratch[:l.start]
}

// flatten appends b's children, looking through anonymous wrappers.
func (t *Tree) flatten(list []*Box, b *Box) []*Box {
	list = slices.Grow(list, len(b.Children))
	for _, child := range b.Children {
		if child.Role == Anonymous {
			list = t.flatten(list, child)
		} else {
			list = append(list, child)
		}
	}
	return list
}

// destroy cuts every tie from the tree and the document to b and its descendants.
func (t *Tree) destroy(b *Box) {
	b.walk(func(b *Box) bool {
		b.detached = true
		b.unanchor()
		if b.Role == Principal && BoxOf(b.Node) == b {
			b.vacate()
		}
		t.recount = t.recount || b.Kind != Text && (changesCounters(b.Style) || b.showsCounters())
		return true
	})
}

// savedScroll keeps an element's scroll position while it has no box.
type savedScroll Point

// vacate takes b out of its node's slot.
func (b *Box) vacate() {
	if scroll := b.Scroll(); scroll != (Point{}) {
		setSlot(b.Node, savedScroll(scroll))
	} else {
		setSlot(b.Node, nil)
	}
}

func (l *childList) addViewportContent() {
	doc := l.tree.doc
	if root := doc.DocumentElement(); root != nil {
		l.addElement(root)
	}
	for _, n := range doc.TopLayer() {
		if s := style.Of(n); s != nil && s.Display != style.DisplayNone {
			l.addPseudo(n, Backdrop)
			l.addElement(n)
		}
	}
}

// addContent adds the pseudo-elements and flat-tree children of n.
func (l *childList) addContent(n *dom.Node) {
	if l.owner.depth >= MaxDepth {
		l.tree.unsupported("layout of elements nested more than 4096 deep")
		return
	}
	l.addPseudo(n, Before)
	if n.Is(atom.Optgroup) {
		l.addGeneratedText(cmp.Or(n.Attr("label"), " "))
	}
	if n.Is(atom.Details) {
		l.addDetails(n)
	} else {
		for child := n.FlatFirstChild(); child != nil; child = child.FlatNextSibling() {
			l.addNode(child, n)
		}
	}
	l.addPseudo(n, After)
	if n.Is(atom.Option) && len(l.tree.scratch) == l.start {
		l.addGeneratedText(n.OptionLabel())
	}
}

func (l *childList) addNode(n, parent *dom.Node) {
	if n.IsText() {
		l.addText(n, style.Of(parent))
	} else if n.IsElement() && !n.Has(dom.Modal|dom.PopoverOpen) && takesBox(n) {
		l.addElement(n)
	}
}

// takesBox is false for the elements that have no box whatever their display.
func takesBox(n *dom.Node) bool {
	switch n.Tag {
	case 0:
		return !n.IsSVG() || n.Local == "svg"
	case atom.Embed:
		return n.HasAttr("src") || n.HasAttr("type")
	}
	return n.Tag != atom.Area
}

// addDetails shows the summary, and then a box for the rest that skips its content unless open.
// https://html.spec.whatwg.org/multipage/rendering.html#the-details-and-summary-elements
func (l *childList) addDetails(n *dom.Node) {
	if summary := n.ChildWithTag(atom.Summary); summary != nil {
		l.addElement(summary)
	} else {
		l.addGeneratedText("Details")
	}
	l.addInnerBox(n, DetailsContent, detailsContentStyle(n))
}

func detailsContentStyle(details *dom.Node) *style.Style {
	s := style.Anonymous(style.Of(details), style.DisplayBlock)
	if !details.HasAttr("open") {
		s.ContentVisibility = style.ContentVisibilityHidden
	}
	return s
}

func (l *childList) addDetailsContent() {
	n := l.owner.Node
	summary := n.ChildWithTag(atom.Summary)
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child != summary {
			l.addNode(child, n)
		}
	}
}

// addInnerBox adds a block that element n has inside it, and builds its content.
func (l *childList) addInnerBox(n *dom.Node, role Role, s *style.Style) {
	l.owner.hasPseudos = true
	b := l.reuse(n, role, s)
	if b == nil {
		b = l.tree.newBox(Block, role, n, s, l.parent)
		l.tree.classify(b)
	}
	l.tree.buildChildren(b)
	l.add(b)
}

func (l *childList) addElement(n *dom.Node) {
	record := style.RecordOf(n)
	if record == nil || record.Style == nil {
		return
	}
	switch s := record.Style; s.Display {
	case style.DisplayNone:
	case style.DisplayContents:
		l.owner.depth++
		l.addContent(n)
		l.owner.depth--
	default:
		b, _ := record.Box.(*Box)
		if b == nil || b.owner() != l.owner {
			b = l.tree.buildElement(n, s, l.parent)
		}
		l.add(b)
	}
}

func (l *childList) addText(n *dom.Node, s *style.Style) {
	if isBlank(n.Data) && !l.needsBlank(n.Data, s) {
		return
	}
	b := BoxOf(n)
	if b == nil || b.owner() != l.owner {
		b = l.tree.newBox(Text, Principal, n, s, l.parent)
		b.text, n.Render = n.Data, b
	}
	l.tree.refreshText(b, n.Data, s)
	l.add(b)
}

func (t *Tree) refreshText(b *Box, text string, s *style.Style) {
	if old := b.Style; old != s {
		b.Style = s
		if old.Text != s.Text || old.Context != s.Context {
			t.bumpVersion(b)
			if style.Diff(style.Anonymous(old, style.DisplayInline), style.Anonymous(s, style.DisplayInline)) >= style.DamageLayout {
				t.markDirty(b)
			}
		}
	}
	t.setText(b, text)
}

func isBlank(s string) bool {
	for i := range len(s) {
		if !isSpace(s[i]) {
			return false
		}
	}
	return true
}

// needsBlank reports whether text that is only white space can have any effect here.
func (l *childList) needsBlank(text string, s *style.Style) bool {
	switch {
	case text == "":
		return false
	case l.parent.Kind != Inline && !l.parent.isBlockContainer():
		return l.previous != nil && l.previous.Kind == Text
	case s.WhiteSpace != style.WhiteSpaceCollapsed:
		return true
	case l.previous == nil:
		return l.parent.Kind == Inline
	}
	return l.previous.level == inlineLevel
}

// setChildren gives parent a new list of children, and notes which part of it changed.
func (t *Tree) setChildren(parent *Box, list []*Box) {
	old := parent.Children
	head, tail := 0, 0
	for head < len(old) && head < len(list) && old[head] == list[head] {
		head++
	}
	if head == len(old) && head == len(list) && !parent.fresh {
		return
	}
	for tail < len(old)-head && tail < len(list)-head && old[len(old)-1-tail] == list[len(list)-1-tail] {
		tail++
	}
	if !parent.fresh {
		t.markDirty(parent)
		t.markPaint(parent)
	}
	for _, gone := range old[head : len(old)-tail] {
		if gone.Parent == parent {
			gone.Index = -1
		}
		t.recount = t.recount || gone.showsCounters()
	}
	parent.Children = slices.Replace(old, head, len(old)-tail, list[head:len(list)-tail]...)
	for i, child := range parent.Children[head:] {
		moved := child.Parent != parent && !child.fresh
		child.Parent, child.Index, child.fresh = parent, head+i, false
		if moved {
			t.unanchorAll(child)
		}
	}
	if parent.frame == nil {
		return
	}
	// Whether an anonymous block is indented depends on what comes before it.
	for _, child := range parent.Children[head:min(len(list), len(list)-tail+1)] {
		if child.Role == Anonymous && !child.dirty && child.Style.TextIndent != (style.Length{}) {
			child.contentValid = false
			t.markDirty(child)
		}
	}
	memo := &parent.flow
	if memo.spliced {
		head, tail = min(head, int(memo.head)), min(tail, int(memo.tail))
	}
	memo.head, memo.tail, memo.spliced = int32(head), int32(tail), true
	parent.dirtyChildren = slices.DeleteFunc(parent.dirtyChildren, func(b *Box) bool { return b.Parent != parent || b.Index < 0 })
	clear(parent.changed)
	parent.changed = parent.changed[:0]
}
