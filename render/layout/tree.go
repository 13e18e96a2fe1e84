package layout

import (
	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/style"
)

// A Tree is the box tree of one document. Its functions may be nil.
type Tree struct {
	overflowCounted map[*Box]bool // since the last Build
	trying          bool          // within TryScrolling
	tried           []Move

	// Root is the viewport. Its children are the root element's box and then
	// those of the top layer.
	Root *Box
	// ImageSize gives the natural size of the image that an element shows.
	ImageSize func(*dom.Node) (Size, ImageState)
	// StyleImageSize gives that of the image at a URL, or nothing until it has loaded.
	StyleImageSize func(url string) Size
	// OnScroll hears of each change to the scroll position of an element or the document.
	OnScroll func(*dom.Node)
	// OnUnsupported hears of features that layout ignores.
	OnUnsupported func(feature string)

	doc      *dom.Document
	viewport Size
	quirks   bool
	// hasSkipped says that content-visibility has been in use.
	hasSkipped bool

	staleBoxes []*Box // their children must be rebuilt
	recount    bool   // counters or quotes may have changed
	scratch    []*Box // a stack of child lists being built
	scrolled   []*Box // their scroll positions may be out of range
	skippable  []*Box // with content-visibility: auto
	forced     []*Box // skipped, but laid out for a query
	relaid     []*Box
	anchors    []scrollAnchor

	geometryChanged, looksChanged bool // since TakeChange

	remembering bool
	remembered  []*Box

	work    Work
	pass    uint64 // counts layouts of the tree
	runs    uint64 // counts layouts of boxes
	version uint64 // what a box's version becomes when it changes

	fonts      fontCache
	markers    markerCache
	paragraphs []*paragraph
}

// Work counts what Blink would do for the same change. It lays out every box
// between a change and the nearest relayout boundary, and visits all the
// children of each, where this package mostly skips them.
type Work struct {
	Built int // boxes made
	// OverflowChildren are those of the boxes around a changed transform.
	OverflowChildren int
	Boxes            int // boxes laid out
	// The children of those boxes, by the kind of container.
	BlockChildren, FlexChildren, GridChildren, TableChildren int
	Chars                                                    int // shaped
	Lines                                                    int
}

// NewTree returns the tree of a document, which Build then fills.
func NewTree(doc *dom.Document, viewport Size) *Tree {
	t := &Tree{doc: doc, viewport: viewport, version: 1, overflowCounted: map[*Box]bool{}}
	t.Root = newFrame(Block, Viewport, &doc.Node, style.Anonymous(style.Initial(), style.DisplayBlock))
	t.Root.isRoot, t.Root.scrolls, t.Root.clipsX, t.Root.clipsY = true, true, true, true
	t.Root.Size = viewport
	t.markStale(t.Root)
	return t
}

// Resize changes the size of the viewport.
func (t *Tree) Resize(viewport Size) {
	if viewport != t.viewport {
		t.viewport = viewport
		t.markDirty(t.Root)
	}
}

// Viewport is the size of the viewport.
func (t *Tree) Viewport() Size { return t.viewport }

// NeedsBuild reports whether Build has anything to do.
func (t *Tree) NeedsBuild() bool { return len(t.staleBoxes) > 0 || t.recount }

// NeedsLayout reports whether Layout has anything to do.
func (t *Tree) NeedsLayout() bool { return t.Root.dirty }

// NeedsPaint reports whether any box has changed since Painted.
func (t *Tree) NeedsPaint() bool { return t.Root.version == t.version }

// TakeChange reports whether geometry, or at least looks, may have changed since
// it was last called, or since the last Build or Layout.
func (t *Tree) TakeChange() (geometry, looks bool) {
	geometry, looks = t.geometryChanged, t.looksChanged
	t.geometryChanged, t.looksChanged = false, false
	return geometry, looks
}

// Painted says that the painter has seen every change so far.
func (t *Tree) Painted() {
	if t.NeedsPaint() {
		t.version++
	}
}

// Layout lays out what has changed. Build must have come first.
func (t *Tree) Layout() Work {
	if !t.Root.dirty {
		return Work{}
	}
	t.pass++
	clear(t.relaid)
	t.relaid = t.relaid[:0]
	t.layout(t.Root, Within(t.viewport.W, t.viewport.H).WithWidth(t.viewport.W).WithHeight(t.viewport.H))
	t.settleScrolls()
	return t.takeWork()
}

func (t *Tree) takeWork() Work {
	work := t.work
	t.work, t.geometryChanged, t.looksChanged = Work{}, false, false
	return work
}

// Remember starts or stops keeping the boxes that changes make dirty, for DirtyAgain.
func (t *Tree) Remember(on bool) { t.remembering = on }

// DirtyAgain makes the remembered boxes dirty and forgets them. The next Layout
// then counts the Work of one layout for all their changes.
func (t *Tree) DirtyAgain() {
	boxes, was := t.remembered, t.remembering
	t.remembered, t.remembering = nil, false
	for _, b := range boxes {
		if !b.detached && !b.fresh {
			t.markDirty(b)
		}
	}
	t.remembering = was
}

// maxRelaid is how many boxes Relaid reports.
const maxRelaid = 2000

// count adds b to this pass's Work, once.
func (t *Tree) count(b *Box) {
	if b.countedIn == t.pass || b.bypassed {
		return
	}
	b.countedIn = t.pass
	t.work.Boxes++
	switch n := len(b.Children); {
	case b.skipped:
	case b.Kind == Flex:
		t.work.FlexChildren += n
	case b.Kind == Grid:
		t.work.GridChildren += n
	case b.isBlockContainer():
		t.work.BlockChildren += n
	default:
		t.work.TableChildren += n
	}
	if len(t.relaid) < maxRelaid && b.Role != Viewport {
		t.relaid = append(t.relaid, b)
	}
}

// Relaid gives where in the viewport the boxes of the last layout are.
func (t *Tree) Relaid() []PxRect {
	var rects []PxRect
	for _, b := range t.relaid {
		if !b.detached {
			rects = append(rects, b.toViewport(b.BorderBox()))
		}
	}
	return rects
}

// BoxOf gives the box of an element or text node, or nil.
func BoxOf(n *dom.Node) *Box {
	b, _ := slotOf(n).(*Box)
	return b
}

// slotOf reads the place where a node keeps its box, or a savedScroll.
func slotOf(n *dom.Node) any {
	if n == nil {
		return nil
	}
	if !n.IsElement() {
		return n.Render
	}
	if record := style.RecordOf(n); record != nil {
		return record.Box
	}
	return nil
}

func setSlot(n *dom.Node, value any) {
	if !n.IsElement() {
		n.Render = value
	} else if record := style.RecordOf(n); record != nil {
		record.Box = value
	}
}

// Canvas is the box whose background covers the viewport, or nil.
// https://drafts.csswg.org/css-backgrounds/#special-backgrounds
func (t *Tree) Canvas() *Box {
	root := BoxOf(t.doc.DocumentElement())
	if root == nil || root.Style.Resolve(root.Style.BackgroundColor).A != 0 || root.Style.BackgroundImage[0] != nil {
		return root
	}
	if body := t.propagatingBody(); body != nil {
		return body
	}
	return root
}

// propagatingBody is the body's box, if its styles may apply to the viewport.
func (t *Tree) propagatingBody() *Box {
	body := BoxOf(t.doc.Body())
	if body == nil || body.Style.Containment() != 0 || style.Of(body.Node.Parent).Containment() != 0 {
		return nil
	}
	return body
}

// lendsOverflow reports whether b's overflow applies to the viewport instead of b.
// https://drafts.csswg.org/css-overflow/#overflow-propagation
func (t *Tree) lendsOverflow(b *Box) bool {
	if b.Role != Principal || b.Node.Parent == &t.doc.Node {
		return b.Role == Principal
	}
	if !b.Node.Is(atom.Body) || b.Node != t.doc.Body() {
		return false
	}
	root := style.Of(b.Node.Parent)
	return root.OverflowX == style.OverflowVisible && root.OverflowY == style.OverflowVisible &&
		root.Containment()|b.Style.Containment() == 0
}

func (t *Tree) unsupported(feature string) {
	if t.OnUnsupported != nil {
		t.OnUnsupported(feature)
	}
}
