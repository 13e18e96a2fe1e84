package display

import (
	"math"
	"slices"

	"miniagent/render/text"
)

// A Builder records items into a List. Its zero value is ready to use.
//
// Use one Builder for frame after frame: each list then shares its unchanged
// parts with the one before. A Builder copies what it needs from the slices
// that it is given, so the caller may reuse them.
type Builder struct {
	out      coder
	item     Item // scratch
	open     []group
	top      group
	current  map[uint64]*List // the parts of the list being built
	previous map[uint64]*List // the parts of the last one
	count    int
}

// A group is a list under construction, at the end of the builder's output.
type group struct {
	effect effect
	all    span // the whole group
	part   span // its items since the last cut
}

// An effect is the item that will hold a group.
type effect struct {
	op      Op
	shape   RoundRect
	matrix  Matrix
	opacity float32
	filter  Filter
	mask    *List
	cell    Rect
}

type span struct {
	words, lists, images int // where it starts
	items                int
	bounds               Rect
}

// A group is cut after an item whose position hashes to a multiple of
// partSpacing, so an edit moves only the cuts next to it.
const (
	minPartItems = 8
	maxPartItems = 128
	partSpacing  = 16
)

// Count is how many items, other than groups, have been drawn since the last Finish.
func (b *Builder) Count() int { return b.count }

// Rect fills a rectangle, with its edges on whole device pixels.
func (b *Builder) Rect(r Rect, c Color) { b.RoundRect(RoundRect{Rect: r}, c) }

// RoundRect fills a rounded rectangle, with its edges on whole device pixels.
func (b *Builder) RoundRect(r RoundRect, c Color) {
	if c.A != 0 {
		b.item.Shape, b.item.Color = r, c
		b.add(OpFill, r.Rect)
	}
}

// Gradient fills a rounded rectangle with a gradient.
func (b *Builder) Gradient(r RoundRect, g Gradient) {
	b.item.Shape, b.item.Brush.Gradient = r, g
	b.add(OpGradient, r.Rect)
}

// Border draws a border just inside r.
func (b *Builder) Border(r RoundRect, border Border) {
	if slices.ContainsFunc(border[:], func(e Edge) bool { return e.Width > 0 && e.Color.A != 0 }) {
		b.item.Shape, b.item.Border = r, border
		b.add(OpBorder, r.Rect)
	}
}

// Frame draws the same edge along all four sides, just inside r.
func (b *Builder) Frame(r RoundRect, e Edge) { b.Border(r, Border{e, e, e, e}) }

// Shadow draws a shadow of r.
func (b *Builder) Shadow(r RoundRect, s Shadow) {
	if s.Color.A == 0 {
		return
	}
	bounds := r.Rect
	if !s.Inset {
		bounds = bounds.Moved(s.Offset.X, s.Offset.Y).Grown(s.Spread + s.Blur/2*BlurReach)
	}
	b.item.Shape, b.item.Shadow = r, s
	b.add(OpShadow, bounds)
}

// BlurReach is how many standard deviations a blur spreads.
const BlurReach = 3

// Fill fills a path.
func (b *Builder) Fill(p Path, rule FillRule, brush Brush) {
	b.item.Path, b.item.Rule, b.item.Stroke, b.item.Brush = p, rule, Stroke{}, brush
	b.add(OpPath, p.Bounds())
}

// Stroke draws along a path.
func (b *Builder) Stroke(p Path, s Stroke, brush Brush) {
	if s.Width > 0 && len(p) > 0 {
		b.item.Path, b.item.Rule, b.item.Stroke, b.item.Brush = p, NonZero, s, brush
		b.add(OpPath, p.Bounds().Grown(s.Reach()))
	}
}

// Line draws a line at any angle. Rect is sharper and faster for one that is
// level or upright.
func (b *Builder) Line(from, to Point, width float32, c Color) {
	b.Stroke(Path{{Verb: MoveTo, To: from}, {Verb: LineTo, To: to}}, Stroke{Width: width, Join: BevelJoin}, Brush{Color: c})
}

// Text draws s with its baseline starting at origin, and returns its width.
func (b *Builder) Text(origin Point, s string, font text.Font, c Color) float32 {
	width := font.Width(s)
	b.Run(Run{origin, width, font, s}, c)
	return width
}

// Run draws text that is already measured.
func (b *Builder) Run(r Run, c Color) {
	if c.A == 0 || r.Text == "" {
		return
	}
	b.item.Run, b.item.Color = r, c
	// Glyphs are cut off at these bounds, which leave room for accents and italics.
	size := r.Font.Size
	b.add(OpText, Rect{r.Origin.X - size/4, r.Origin.Y - size*1.125, max(0, r.Width-min(0, r.Font.LetterSpacing)) + size*0.625, size * 1.5})
}

// Image stretches an image over r.
func (b *Builder) Image(m *Image, r Rect, s Sampling) {
	b.item.Image, b.item.Shape.Rect, b.item.Sampling = m, r, s
	b.add(OpImage, r)
}

// List draws another list, which is shared and not copied.
func (b *Builder) List(l *List) {
	b.item.List = l
	b.add(OpGroup, l.Bounds())
}

// Embed draws another list, scaled, with its origin at the given point.
func (b *Builder) Embed(l *List, at Point, scale float32) {
	b.PushTransform(Matrix{A: scale, D: scale, E: at.X, F: at.Y})
	b.List(l)
	b.Pop()
}

// PushTransform maps all that is drawn until the matching Pop.
func (b *Builder) PushTransform(m Matrix) { b.push(effect{op: OpTransform, matrix: m}) }

// PushClip confines all that is drawn until the matching Pop.
func (b *Builder) PushClip(r RoundRect) { b.push(effect{op: OpClip, shape: r}) }

// PushOpacity fades, as one picture, all that is drawn until the matching Pop.
func (b *Builder) PushOpacity(opacity float32) { b.push(effect{op: OpOpacity, opacity: opacity}) }

// PushFilter filters, as one picture, all that is drawn until the matching Pop.
func (b *Builder) PushFilter(f Filter) { b.push(effect{op: OpFilter, filter: f}) }

// PushMask shows what is drawn until the matching Pop only where mask is opaque.
func (b *Builder) PushMask(mask *List) { b.push(effect{op: OpMask, mask: mask}) }

// PushTile repeats, all over area, what is drawn inside cell until the matching Pop.
func (b *Builder) PushTile(area, cell Rect) {
	b.push(effect{op: OpTile, shape: RoundRect{Rect: area}, cell: cell})
}

func (b *Builder) push(e effect) {
	b.open = append(b.open, b.top)
	b.top = group{effect: e, all: b.here(), part: b.here()}
}

// Pop ends the innermost Push.
func (b *Builder) Pop() {
	e, list := b.top.effect, b.seal(b.top.all)
	last := len(b.open) - 1
	b.top, b.open = b.open[last], b.open[:last]
	if list == nil {
		return
	}
	it, bounds := &b.item, list.bounds
	it.List, it.Shape = list, e.shape
	switch e.op {
	case OpTransform:
		it.Matrix, bounds = e.matrix, e.matrix.Bounds(bounds)
	case OpClip:
		bounds = bounds.Intersect(e.shape.Rect)
	case OpOpacity:
		if it.Opacity = e.opacity; e.opacity <= 0 {
			return
		}
	case OpFilter:
		it.Filter, bounds = e.filter, bounds.Grown(e.filter.Blur*BlurReach)
	case OpMask:
		it.Mask, bounds = e.mask, bounds.Intersect(e.mask.Bounds())
	case OpTile:
		it.Cell, bounds = e.cell, e.shape.Rect
	}
	b.add(e.op, bounds)
}

// Finish ends any open Push, returns the list, and makes ready for the next.
func (b *Builder) Finish() *List {
	for len(b.open) > 0 {
		b.Pop()
	}
	list := b.seal(b.top.all)
	b.top, b.item, b.count = group{}, Item{}, 0
	clear(b.previous)
	b.previous, b.current = b.current, b.previous
	return list
}

func (b *Builder) here() span {
	return span{words: len(b.out.words), lists: len(b.out.lists), images: len(b.out.images)}
}

// add appends the scratch item to the innermost group.
func (b *Builder) add(op Op, bounds Rect) {
	if finite := bounds.Right()-bounds.Right() == bounds.Bottom()-bounds.Bottom(); !finite || bounds.Empty() {
		return
	}
	if op < OpGroup {
		b.count++
	}
	b.write(op, bounds)
	g := &b.top
	g.all.bounds, g.part.bounds = g.all.bounds.Union(bounds), g.part.bounds.Union(bounds)
	g.part.items++
	place := mix(mix(0, uint64(math.Float32bits(bounds.Y))), uint64(math.Float32bits(bounds.X)))
	if g.part.items >= maxPartItems || g.part.items >= minPartItems && place%partSpacing == 0 {
		b.item.List = b.seal(g.part)
		b.write(OpGroup, g.part.bounds)
		g.part = b.here()
	}
}

func (b *Builder) write(op Op, bounds Rect) {
	start := len(b.out.words)
	b.item.Op = op
	b.out.word(0)
	b.out.rect(&bounds)
	b.out.item(&b.item)
	b.out.words[start] = uint32(len(b.out.words)-start)<<opBits | uint32(op)
}

// seal moves the end of the output into a list, or finds the same list among
// those already made.
func (b *Builder) seal(s span) *List {
	out := &b.out
	tail := record{out.words[s.words:], out.lists[s.lists:], out.images[s.images:]}
	if len(tail.words) == 0 {
		return nil
	}
	hash := tail.hash()
	list := b.current[hash]
	if list == nil {
		if list = b.previous[hash]; list == nil {
			list = &List{slices.Clone(tail.words), slices.Clone(tail.lists), slices.Clone(tail.images), s.bounds, hash}
		}
		if b.current == nil {
			b.current = map[uint64]*List{}
		}
		b.current[hash] = list
	}
	clear(tail.lists)
	clear(tail.images)
	out.record = record{out.words[:s.words], out.lists[:s.lists], out.images[:s.images]}
	return list
}
