package layout

import (
	"slices"

	"miniagent/render/style"
)

// Constraints are all that a parent tells a child. The child's result depends
// on nothing else outside it, except floats, so they are the key of its cache.
type Constraints struct {
	// Base is what percentages refer to. Its height may be Indefinite.
	Base Size
	// Available is the width that the margin box should fit in.
	Available Unit
	// Fixed forces the size of the border box where it is not Indefinite.
	Fixed Size
	// Stretch makes an auto width fill Available instead of fitting the content.
	Stretch bool
	// IndefiniteHeight keeps a Fixed height from being a percentage base.
	IndefiniteHeight bool
	// ContentHeight ignores height, min-height and max-height.
	ContentHeight bool
}

// Within lets a box size itself in a containing block.
func Within(width, height Unit) Constraints {
	return Constraints{Base: Size{width, height}, Available: width, Fixed: Size{Indefinite, Indefinite}}
}

// WithWidth forces the width of the border box.
func (c Constraints) WithWidth(w Unit) Constraints {
	c.Fixed.W = w
	return c
}

// WithHeight forces the height of the border box.
func (c Constraints) WithHeight(h Unit) Constraints {
	c.Fixed.H = h
	return c
}

// NoBaseline is the baseline of a box without lines.
const NoBaseline = -Unbounded

// A Result is the size of a border box, and its baselines from its top.
type Result struct {
	Size        Size
	First, Last Unit
}

// inner is the space that a box gives its own content.
type inner struct {
	Width  Unit
	Height Unit  // Indefinite if it follows from the content
	Limits Range // min-height and max-height of the content box
	Base   Size  // for the children's percentages
}

// content is what a formatting context made of an inner.
type content struct {
	Height      Unit
	First, Last Unit // from the top of the border box
}

// A cache remembers a box's last layout and, separately, a few measurements,
// which is what keeps nested flex containers from taking exponential time.
type cache struct {
	constraints Constraints
	result      Result
	measured    []measurement
	widths      Range

	// The content can outlive a change to the box around it.
	inner   inner
	origin  Point
	content content

	resultValid, widthsValid, contentValid bool
}

type measurement struct {
	constraints Constraints
	result      Result
}

const maxMeasurements = 4

// measure is layout for a caller that wants only the result. It may leave b
// laid out for other constraints, so the caller must end with layout.
func (t *Tree) measure(b *Box, c Constraints) Result {
	for i := range b.measured {
		if b.measured[i].constraints == c {
			return b.measured[i].result
		}
	}
	result := t.layout(b, c)
	if len(b.measured) == maxMeasurements {
		b.measured = slices.Delete(b.measured, 0, 1)
	}
	b.measured = append(b.measured, measurement{c, result})
	return result
}

// layout sizes b and lays out its content. The caller then places it.
func (t *Tree) layout(b *Box, c Constraints) Result { return t.layoutAmong(b, c, nil) }

// layoutAmong is layout beside floats, which are in b's own coordinates.
func (t *Tree) layoutAmong(b *Box, c Constraints, floats floatList) Result {
	if !slices.Equal(floats, b.flow.inherited()) {
		b.contentValid = false
	} else if !b.dirty && b.resultValid && b.constraints == c {
		if b.edgesBase != c.Base.W {
			b.resolveEdges(c.Base.W)
		}
		return b.result
	}
	t.runs++
	before := b.Size
	b.resolveEdges(c.Base.W)
	b.relative = b.relativeOffset(c.Base)
	if b.Kind == Replaced {
		b.result = t.layoutReplaced(b, c)
	} else {
		b.result = t.layoutContainer(b, c, floats)
	}
	b.Size, b.constraints, b.resultValid = b.result.Size, c, true
	if b.dirty || b.Size != before {
		t.count(b)
	}
	t.finish(b)
	return b.result
}

// finishPart ends the layout of a table part that its table sized and placed.
func (t *Tree) finishPart(b *Box) {
	t.count(b)
	t.finish(b)
}

func (t *Tree) finish(b *Box) {
	t.layoutPositioned(b)
	clear(b.dirtyChildren)
	b.dirtyChildren = b.dirtyChildren[:0]
	b.dirty, b.restyled, b.bypassed, b.overflowValid = false, false, false, false
	t.markPaint(b)
	if b.scrolls && b.Scroll() != (Point{}) {
		t.scrolled = append(t.scrolled, b)
	}
}

func (t *Tree) layoutContainer(b *Box, c Constraints, floats floatList) Result {
	edges := b.edges()
	width := t.usedWidth(b, c)
	height, limits := t.usedHeight(b, c, width)

	in := inner{Width: max(0, width-edges.Horizontal()), Height: Indefinite, Limits: limits.Plus(-edges.Vertical())}
	if height != Indefinite {
		in.Height = max(0, height-edges.Vertical())
	}
	in.Base = Size{in.Width, t.percentageHeight(b, c, in.Height)}
	got := t.layoutContent(b, in, floats)

	natural := t.autoHeight(b, got.Height) + edges.Vertical()
	switch {
	case height == Indefinite:
		height = t.contentSizedHeight(b, c, natural, limits)
	case b.Kind == Table, b.growsPastRatio(c):
		height = max(height, min(natural, max(limits.Max, height)))
	}
	if b.Kind == Table {
		height = max(height, natural)
	}
	result := Result{Size{width, height + b.CaptionTop + b.CaptionBottom}, got.First, got.Last}
	if b.isBlockContainer() {
		b.flow.settle(b, in, height == natural)
		t.alignContent(b, &result, height-edges.Vertical()-got.Height)
	}
	if b.Style.Containment()&style.ContainLayout != 0 {
		result.First, result.Last = NoBaseline, NoBaseline
	}
	if b.Style.ContentVisibility == style.ContentVisibilityAuto && !b.skipped {
		r := b.ensureRare()
		r.remembered, r.hasMemory = Size{in.Width, height - edges.Vertical()}, true
	}
	return result
}

// layoutContent runs b's formatting context, unless its last run still holds.
func (t *Tree) layoutContent(b *Box, in inner, floats floatList) content {
	if b.skipped && !b.ensureRare().forced {
		b.contentValid, b.state = false, nil
		return content{First: NoBaseline, Last: NoBaseline}
	}
	same := b.contentValid && b.origin == b.contentOrigin()
	if b.isBlockContainer() {
		t.moveContent(b, 0)
		same = same && in.Width == b.inner.Width && (in.Base.H == b.inner.Base.H || !b.flow.usesHeight) &&
			(in.Height == b.inner.Height || !b.isMulticol())
	} else {
		same = same && in == b.inner
	}
	if same && len(b.dirtyChildren) == 0 && !b.flow.spliced {
		return b.content
	}
	t.count(b)
	switch b.Kind {
	case Flex:
		b.content = t.layoutFlex(b, in)
	case Grid:
		b.content = t.layoutGrid(b, in)
	case Table:
		b.content = t.layoutTable(b, in)
	default:
		b.content = t.layoutFlow(b, in, floats, same)
	}
	b.inner, b.origin, b.contentValid, b.flow.spliced = in, b.contentOrigin(), true, false
	return b.content
}

// alignContent applies align-content to a block container with free space
// below its content. Buttons and one-line fields centre theirs.
func (t *Tree) alignContent(b *Box, result *Result, free Unit) {
	if b.Kind == Cell || free == 0 {
		return
	}
	align := b.Style.AlignContent
	if align.Kind == style.AlignNormal && b.control.centers() {
		align = style.Align{Kind: style.AlignCenter, Safe: b.control == buttonControl}
	}
	var dy Unit
	switch align.Kind {
	case style.AlignCenter:
		dy = free / 2
	case style.AlignSpaceAround, style.AlignSpaceEvenly:
		dy = max(0, free/2)
	case style.AlignEnd, style.AlignFlexEnd:
		dy = free
	}
	if dy == 0 || dy < 0 && (align.Safe || b.control == noControl) {
		return
	}
	t.moveContent(b, dy)
	if result.First != NoBaseline {
		result.First += dy
	}
	if result.Last != NoBaseline {
		result.Last += dy
	}
}

// shiftContent sets how far down the content of a laid-out block container lies.
func (t *Tree) shiftContent(b *Box, dy Unit) {
	if dy != b.shift {
		t.moveContent(b, dy)
		t.layoutPositioned(b)
		b.overflowValid = false
		t.markPaint(b)
	}
}

func (t *Tree) moveContent(b *Box, to Unit) {
	dy := to - b.shift
	if dy == 0 {
		return
	}
	b.shift = to
	for i := range b.Lines {
		b.Lines[i].Rect.Y += dy
		b.Lines[i].Baseline += dy
	}
	for i := range b.Fragments {
		b.Fragments[i].Rect.Y += dy
		b.Fragments[i].Baseline += dy
	}
	b.eachPlaced(func(child *Box) { child.moveDown(dy) })
}

// eachPlaced visits the boxes with a frame whose container b is.
func (b *Box) eachPlaced(visit func(*Box)) {
	for _, child := range b.Children {
		if child.frame != nil {
			visit(child)
		} else {
			child.eachPlaced(visit)
		}
	}
}

// moveDown moves b within its container.
func (b *Box) moveDown(dy Unit) {
	if b.level == outOfFlow {
		b.ensureRare().static.Y += dy
	} else {
		b.Pos.Y += dy
	}
}
