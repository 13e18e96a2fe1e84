package paint

import (
	"cmp"
	"slices"

	"miniagent/render/layout"
	"miniagent/render/paint/display"
	"miniagent/render/style"
)

// stacking says how a box takes its turn among others.
// https://drafts.csswg.org/css-position-4/#painting-order
type stacking uint8

const (
	inPhases        stacking = iota // its parts mingle with those of other boxes
	atomic                          // all in one go, but for its stacked descendants
	stacked                         // the same, in the z-order of a stacking context
	stackingContext                 // the same, with its stacked descendants
)

func stackingOf(b *layout.Box) stacking {
	s := b.Style
	switch {
	case b.Parent == nil || b.Parent.Role == layout.Viewport || s.IsStackingContext() || isItem(b) && !s.ZIndex.Auto:
		return stackingContext
	case s.Position != style.PositionStatic:
		return stacked
	case b.IsFloat() || b.IsAtomicInline() || isItem(b) || b.Role == layout.Marker:
		return atomic
	}
	return inPhases
}

func isItem(b *layout.Box) bool {
	return b.Parent != nil && (b.Parent.Kind == layout.Flex || b.Parent.Kind == layout.Grid)
}

// zIndex leaves the root element and the top layer in the order of the tree.
func zIndex(b *layout.Box) int {
	if b.Style.ZIndex.Auto || !b.IsPositioned() && !isItem(b) || b.Parent.Role == layout.Viewport {
		return 0
	}
	return b.Style.ZIndex.Value
}

// A part is something that a box draws.
type part uint8

const (
	decorations part = iota // shadows, background and border
	gridLines               // a cell's collapsed borders
	widget
	selection
	fragment
	caret
	outline
	scrollbars
)

// A step is one part of one box, or a whole layer.
type step struct {
	part     part
	box      *layout.Box
	fragment *layout.Fragment
	origin   layout.Point // of the box, or of the fragment's container
	space    *space
	layer    *layer
}

// shape is the border box of the step's box or fragment.
func (s *step) shape() display.RoundRect {
	if s.fragment != nil {
		return fragmentShape(s.fragment, s.origin)
	}
	return borderShape(s.box.Style, rectOf(s.box.Decorated().Moved(s.origin)))
}

// The phases of a layer, from the bottom up. Layers with a negative z-index
// come after ownPhase, and the others before overlayPhase.
const (
	ownPhase = iota
	blockPhase
	floatPhase
	inlinePhase
	outlinePhase
	overlayPhase
	phaseCount
)

// A layer gathers the steps of a box that is not drawn inPhases.
type layer struct {
	z       int
	phases  [phaseCount][]step
	stacked []*layer
}

// An orderer walks the part of a tree that reaches an area. It keeps its memory
// from one walk to the next.
type orderer struct {
	walk    uint64
	edited  *layout.Box
	frames  []frame
	layers  []*layer
	used    int
	ordered []*step
}

// A frame is an ancestor of the box being visited.
type frame struct {
	box    *layout.Box
	origin layout.Point
	// The box lies in outer, draws itself in self, and has its content in inner.
	outer, self, inner *space
	layer, context     *layer // where its content's steps and stacked layers go
}

// steps returns all that may touch area, from the bottom up, valid until the
// next call. The edited box, if any, gets a selection and a caret.
func (o *orderer) steps(root *layout.Box, area display.Rect, edited *layout.Box) []*step {
	for _, l := range o.layers[:o.used] {
		for i, steps := range l.phases {
			clear(steps)
			l.phases[i] = steps[:0]
		}
		l.stacked = l.stacked[:0]
	}
	o.walk, o.edited, o.used, o.ordered = o.walk+1, edited, 0, o.ordered[:0]
	top, view := o.newLayer(), &space{effect: clipEffect, clip: display.RoundRect{Rect: rectOf(root.BorderBox())}, area: area}
	f := frame{box: root, outer: view, self: view, inner: view.scrolled(root), layer: top, context: top}
	top.add(overlayPhase, step{part: scrollbars, box: root, space: view})
	o.content(f)
	o.flatten(top)
	return o.ordered
}

func (o *orderer) newLayer() *layer {
	if o.used == len(o.layers) {
		o.layers = append(o.layers, new(layer))
	}
	o.used++
	return o.layers[o.used-1]
}

func (l *layer) add(phase int, s step) { l.phases[phase] = append(l.phases[phase], s) }

func (o *orderer) flatten(l *layer) {
	slices.SortStableFunc(l.stacked, func(a, b *layer) int { return cmp.Compare(a.z, b.z) })
	rest := l.stacked
	for phase, steps := range &l.phases {
		for len(rest) > 0 && (phase == blockPhase && rest[0].z < 0 || phase == overlayPhase) {
			o.flatten(rest[0])
			rest = rest[1:]
		}
		for i := range steps {
			if steps[i].layer != nil {
				o.flatten(steps[i].layer)
			} else {
				o.ordered = append(o.ordered, &steps[i])
			}
		}
	}
}

// open gives a stacked box its layer.
func (o *orderer) open(f *frame, kind stacking) {
	f.layer = o.newLayer()
	f.layer.z = zIndex(f.box)
	if f.context.stacked = append(f.context.stacked, f.layer); kind == stackingContext {
		f.context = f.layer
	}
}

func (o *orderer) visit(b *layout.Box, parent *frame) {
	e := extentOf(b)
	if b.IsFragmented() {
		if b.Kind == layout.Inline {
			o.visitInline(b, e, *parent)
		}
		return
	}
	if e == nil || b.Hidden() {
		return
	}
	origin, outer := parent.origin, parent.inner
	if b.IsOutOfFlow() {
		origin, outer = o.anchorOf(b)
	}
	if origin = origin.Add(b.Pos); b.Style.Position == style.PositionSticky {
		origin = origin.Add(b.StickyOffset())
	}
	if !e.reaches(moved(outer.area, layout.Point{}.Sub(origin))) {
		return
	}
	f := frame{box: b, origin: origin, outer: outer, self: outer, layer: parent.layer, context: parent.context}
	phase := ownPhase
	switch e.stacking {
	case inPhases:
		phase = blockPhase
	case atomic:
		f.layer = o.newLayer()
		switch {
		case b.IsAtomicInline():
			e.walk, e.layer = o.walk, f.layer
		case b.IsFloat():
			parent.layer.add(floatPhase, step{layer: f.layer})
		default:
			parent.layer.add(inlinePhase, step{layer: f.layer})
		}
	default:
		o.open(&f, e.stacking)
		f.self, f.origin = outer.affected(b, origin)
	}
	f.inner = f.self.overflowing(b, f.origin)
	o.addParts(&f, phase)
	if !b.SkipsContents() {
		o.content(f)
	}
	if hasOutline(b.Style) && b.Role != layout.Anonymous && isVisible(b) {
		f.layer.add(outlinePhase, step{part: outline, box: b, origin: f.origin, space: f.self})
	}
}

func isVisible(b *layout.Box) bool { return b.Style.Visibility == style.VisibilityVisible }

func (o *orderer) addParts(f *frame, phase int) {
	b := f.box
	if !isVisible(b) {
		return
	}
	add := func(phase int, p part) { f.layer.add(phase, step{part: p, box: b, origin: f.origin, space: f.self}) }
	add(phase, decorations)
	if b.Kind == layout.Cell && b.Style.BorderCollapse == style.BorderCollapsed {
		add(floatPhase, gridLines)
	}
	if b.Widget != layout.NoWidget {
		add(inlinePhase, widget)
	}
	if b.IsScrollContainer() {
		add(overlayPhase, scrollbars)
	}
}

func (o *orderer) visitInline(b *layout.Box, e *extent, f frame) {
	if e != nil {
		f.box, f.outer = b, f.inner
		o.open(&f, e.stacking)
		f.self = f.outer.faded(b.Style)
		f.inner = f.self
		e.walk, e.layer, e.space = o.walk, f.layer, f.self
		o.frames = append(o.frames, f)
		defer o.leave()
	}
	for _, child := range b.Children {
		o.visit(child, &f)
	}
}

func (o *orderer) leave() {
	last := len(o.frames) - 1
	o.frames[last], o.frames = frame{}, o.frames[:last]
}

// anchorOf returns where an out-of-flow box is placed from. It escapes the clips
// of the boxes between it and its anchor, but not their opacity.
func (o *orderer) anchorOf(b *layout.Box) (layout.Point, *space) {
	i, anchor := len(o.frames)-1, b.Anchor()
	for i > 0 && o.frames[i].box != anchor {
		i--
	}
	in := o.frames[i].inner
	if b.IsFixedToViewport() {
		in = o.frames[i].self
	}
	for _, between := range o.frames[i+1:] {
		if between.outer == in {
			in = between.self
		} else {
			in = in.faded(between.box.Style)
		}
	}
	return o.frames[i].origin, in
}

func (o *orderer) content(f frame) {
	b, e := f.box, extentOf(f.box)
	area := moved(f.inner.area, layout.Point{}.Sub(f.origin))
	o.frames = append(o.frames, f)
	children := b.Children
	if e.children != nil {
		children = nil
		for i := range e.children {
			if e.children[i].reaches(area) {
				children = append(children, blockOf(b.Children, i)...)
			}
		}
	}
	if (b.Kind == layout.Flex || b.Kind == layout.Grid) && !slices.IsSortedFunc(children, byOrder) {
		children = slices.SortedStableFunc(slices.Values(children), byOrder)
	}
	for _, child := range children {
		o.visit(child, &f)
	}
	o.leave()

	if b == o.edited {
		f.layer.add(inlinePhase, step{part: selection, box: b, origin: f.origin, space: f.inner})
		f.layer.add(outlinePhase, step{part: caret, box: b, origin: f.origin, space: f.inner})
	}
	if e.fragments == nil {
		o.addFragments(&f, b.Fragments, area)
	}
	for i := range e.fragments {
		if e.fragments[i].reaches(area) {
			o.addFragments(&f, blockOf(b.Fragments, i), area)
		}
	}
}

func byOrder(a, b *layout.Box) int { return cmp.Compare(a.Style.Order, b.Style.Order) }

func (o *orderer) addFragments(container *frame, fragments []layout.Fragment, area display.Rect) {
	for i := range fragments {
		f := &fragments[i]
		b := f.Box
		if f.Cut || !overlaps(fragmentBounds(f), area) {
			continue
		}
		into, in := container.layer, container.inner
		for owner := b; owner != nil && owner != container.box; owner = owner.Parent {
			if e := extentOf(owner); e != nil && owner.Kind == layout.Inline && e.walk == o.walk {
				into, in = e.layer, e.space
				break
			}
		}
		switch {
		case !b.IsFragmented():
			if e := extentOf(b); e.stacking == atomic && e.walk == o.walk {
				into.add(inlinePhase, step{layer: e.layer})
			}
		case isVisible(b):
			s := step{part: fragment, box: b, fragment: f, origin: container.origin, space: in}
			if into.add(inlinePhase, s); b.Kind == layout.Inline && hasOutline(b.Style) {
				s.part = outline
				into.add(outlinePhase, s)
			}
		}
	}
}
