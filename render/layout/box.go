// Package layout turns a styled document into a tree of boxes and gives each
// box its size and position, as Blink does and on Blink's grid of 1/64 pixel.
//
// Layout is incremental. A change marks boxes up to the first ancestor that is
// already marked, a box's result is cached by the Constraints it was given, and
// positions are relative, so that moving a box costs nothing for its content.
package layout

import (
	"miniagent/dom"
	"miniagent/render/style"
)

// Kind says how a box lays out its content.
type Kind uint8

const (
	Block Kind = iota // a block container, whether block-level or inline-block
	Inline
	Text
	LineBreak // br, or wbr
	Replaced
	Flex
	Grid
	Table
	RowGroup
	Row
	Cell
	ColumnGroup
	Column
	Caption
)

// Role says what a box is to its Node.
type Role uint8

const (
	Principal Role = iota // the node's own box
	Anonymous             // a wrapper that the box tree needs
	Viewport
	Before
	After
	Marker
	Backdrop
	Editor         // holds the text of a form control
	Placeholder    // holds the text that an empty control shows
	DetailsContent // holds all of a details element but its summary
	Generated      // text or an image inside one of the above
)

// A Widget is something that a box shows besides its CSS decorations.
type Widget uint8

const (
	NoWidget Widget = iota
	Checkbox
	Radio
	Slider
	Progress
	Meter
	ColorWell
	Dropdown
	Disc
	Circle
	Square
	DisclosureOpen
	DisclosureClosed
	Image
	SVG
	EmptyFrame // a canvas, iframe, video or other content that is not drawn
)

// A Box is one node of the box tree. Inline, Text and LineBreak boxes have no
// geometry of their own: they are Fragments of their container.
type Box struct {
	// Pos is the origin of the border box, relative to the border box of
	// Anchor before that is scrolled. It includes relative positioning.
	Pos Point
	// after is where the parent's block flow stood once this box was placed.
	after cursor

	Kind   Kind
	Role   Role
	Widget Widget
	level  level

	dirty    bool // it or something in it needs layout
	restyled bool // its own style changed since its last layout
	bypassed bool // it is dirty only above a relayout boundary
	hidden   bool

	stale      bool // its list of children must be rebuilt
	fresh      bool // its parent does not list it yet
	detached   bool // it has left the tree
	kept       bool // the list of children being built includes it
	claimed    bool // this anonymous box has been reused in that list
	hasPseudos bool // some child has a style of its own but no element
	depth      uint16

	// Node is the element or text that the box belongs to, in its Role.
	Node     *dom.Node
	Style    *style.Style
	Parent   *Box
	Children []*Box
	Index    int // in Parent.Children

	Size Size
	// Margin has 0 for auto.
	Margin, Border, Padding Edges

	// Paint is the painter's to use.
	Paint   any
	version uint64

	text string // of a Text box, or the URL of a generated image
	// first and last bound the container's Fragments that belong to an inline box.
	first, last int32

	*frame // nil for Inline, Text and LineBreak boxes
}

// level says how a box takes part in the layout of its parent.
type level uint8

const (
	blockLevel level = iota
	inlineLevel
	floated
	outOfFlow
	outsideMarker
)

// A frame is what only boxes with a rectangle of their own need.
type frame struct {
	// Lines and Fragments are the inline content of a block container.
	Lines     []Line
	Fragments []Fragment
	// CaptionTop and CaptionBottom are the parts of a table's height that lie
	// outside its border.
	CaptionTop, CaptionBottom Unit

	// state belongs to the flex, grid or table algorithm. It is dropped when
	// the box's style changes.
	state         any
	dirtyChildren []*Box

	// changed lists the children whose version moved, unless ownVersion did.
	changed    []*Box
	ownVersion uint64

	cache
	flow      flowMemo
	relative  Point // the offset of position: relative
	shift     Unit  // how far alignment moved the content down
	edgesBase Unit  // what Margin and Padding were resolved against

	overflow      Rect
	overflowValid bool
	hasLines      bool // its children are inline-level
	isRoot        bool // it establishes a formatting context
	scrolls       bool
	clipsX        bool
	clipsY        bool
	skipped       bool // content-visibility leaves its content out
	control       control
	countedIn     uint64 // the last pass whose Work includes it
	movedIn       uint64 // the last pass that follows a change to its sizes, spacing or insets

	rare *rare
}

// rare holds what few boxes have.
type rare struct {
	scroll     Point
	natural    naturalSize
	positioned []registration // the out-of-flow boxes anchored here
	placement                 // of an out-of-flow box
	legend     *Box
	remembered Size // the content size before content-visibility skipped it
	hasMemory  bool
	relevant   bool // content-visibility: auto found it near the viewport
	tracked    bool // it is among the tree's skippable boxes
	forced     bool // a query needs the skipped content laid out
}

func (b *Box) ensureRare() *rare {
	if b.rare == nil {
		b.rare = new(rare)
	}
	return b.rare
}

// A Line is a line box, relative to its container's border box.
type Line struct {
	Rect     Rect
	Baseline Unit
	// Start and End bound the line's part of the container's Fragments.
	Start, End int
}

// A Fragment is the part of an inline-level box that lies on one line.
type Fragment struct {
	Box *Box
	// Rect is relative to the container's border box. For text it reaches from
	// the font's ascent to its descent, and otherwise it is the border box.
	Rect     Rect
	Baseline Unit
	// Text is as drawn: collapsed and transformed.
	Text string
	// Offset is where Text starts in the whole drawn text of Box, in bytes.
	Offset int
	// Justify is the extra width of each space.
	Justify Unit
	// Left and Right say whether an inline box has those edges here.
	Left, Right bool
	RTL         bool
	// Cut says that text-overflow keeps the fragment from being drawn, and
	// Elided that it is drawn in the place of such fragments.
	Cut, Elided bool
}

// IsFloat reports whether b floats.
func (b *Box) IsFloat() bool { return b.level == floated }

// IsOutOfFlow reports whether b is absolutely positioned or fixed.
func (b *Box) IsOutOfFlow() bool { return b.level == outOfFlow }

// IsPositioned reports whether b has a position other than static.
func (b *Box) IsPositioned() bool {
	return b.Kind != Text && b.Style.Position != style.PositionStatic
}

// IsAtomicInline reports whether b sits on a line as one unbreakable rectangle.
func (b *Box) IsAtomicInline() bool { return b.level == inlineLevel && b.frame != nil }

// IsFragmented reports whether b is an Inline, Text or LineBreak box.
func (b *Box) IsFragmented() bool { return b.frame == nil }

// IsScrollContainer reports whether b can be scrolled, if only by script.
func (b *Box) IsScrollContainer() bool { return b.frame != nil && b.scrolls }

// ClipsX reports whether content is cut at the padding box's left and right.
func (b *Box) ClipsX() bool { return b.frame != nil && b.clipsX }

// ClipsY reports whether content is cut at the padding box's top and bottom.
func (b *Box) ClipsY() bool { return b.frame != nil && b.clipsY }

// Hidden reports whether an ellipsis or a line clamp keeps b from being drawn.
func (b *Box) Hidden() bool { return b.hidden }

// SkipsContents reports whether content-visibility leaves b's content out.
func (b *Box) SkipsContents() bool { return b.frame != nil && b.skipped }

// Version changes when anything that b or a descendant draws has changed since
// Tree.Painted. Moving b changes only the version of its ancestors.
func (b *Box) Version() uint64 { return b.version }

// Legend is the rendered legend of a fieldset, or nil.
func (b *Box) Legend() *Box {
	if b.frame == nil || b.rare == nil {
		return nil
	}
	return b.rare.legend
}

// BorderBox is b's rectangle in its own coordinates.
func (b *Box) BorderBox() Rect { return Rect{W: b.Size.W, H: b.Size.H} }

// PaddingBox is the rectangle inside the border.
func (b *Box) PaddingBox() Rect { return b.BorderBox().Inset(b.Border) }

// ContentBox is the rectangle inside the padding.
func (b *Box) ContentBox() Rect { return b.BorderBox().Inset(b.edges()) }

// Decorated is the rectangle that the background and border fill: the border
// box without a table's captions, or from the middle of a fieldset's legend.
func (b *Box) Decorated() Rect {
	if b.frame == nil {
		return Rect{}
	}
	e := Edges{Top: b.CaptionTop, Bottom: b.CaptionBottom}
	if legend := b.Legend(); legend != nil {
		e.Top = max(0, (legend.Size.H-b.Border.Top)/2)
	}
	return b.BorderBox().Inset(e)
}

// Container is the nearest ancestor that is not an inline box.
func (b *Box) Container() *Box {
	p := b.Parent
	for p != nil && p.frame == nil {
		p = p.Parent
	}
	return p
}

// Anchor is the box that Pos, or b's fragments, are relative to.
func (b *Box) Anchor() *Box {
	if b.level == outOfFlow && b.rare != nil && b.rare.anchor != nil {
		return b.rare.anchor
	}
	return b.Container()
}

// IsFixedToViewport reports whether b stays put as the document scrolls.
func (b *Box) IsFixedToViewport() bool {
	return b.level == outOfFlow && b.Style.Position == style.PositionFixed && b.Anchor().Role == Viewport
}

// Transform is b's transform in its own coordinates, if it has one.
func (b *Box) Transform() (style.Matrix, bool) {
	if b.frame == nil || !b.Style.HasTransform() {
		return style.Identity, false
	}
	return b.Style.TransformMatrix(b.Size.W.Px(), b.Size.H.Px()), true
}

func (b *Box) edges() Edges { return b.Border.Add(b.Padding) }

func (b *Box) contentOrigin() Point {
	return Point{b.Border.Left + b.Padding.Left, b.Border.Top + b.Padding.Top}
}

func (b *Box) isRTL() bool { return b.Style.Direction == style.DirectionRTL }

// isBlockContainer reports whether b's children are in block or inline flow.
func (b *Box) isBlockContainer() bool { return b.Kind == Block || b.Kind == Cell || b.Kind == Caption }

// place puts the border box at (x, y) of the container, then applies relative positioning.
func (b *Box) place(x, y Unit) { b.Pos = Point{x + b.relative.X, y + b.relative.Y} }

// walk visits b and, wherever visit returns true, the children.
func (b *Box) walk(visit func(*Box) bool) {
	if visit(b) {
		for _, child := range b.Children {
			child.walk(visit)
		}
	}
}
