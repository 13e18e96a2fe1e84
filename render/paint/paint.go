// Package paint turns a box tree into a display list, and finds what lies
// under a point.
//
// Both begin alike. Pre-paint brings up to date what each changed box can draw
// on. A walk then visits only the boxes that reach the area of interest, and
// puts their parts in stacking order. Painting records those parts first to
// last, and hit testing tries them last to first.
package paint

import (
	"miniagent/dom"
	"miniagent/render/layout"
	"miniagent/render/paint/display"
)

// A Painter paints one box tree, frame after frame. Its functions may be nil.
type Painter struct {
	// ElementImage returns the image of an img or input element, or nil.
	ElementImage func(*dom.Node) *Image
	// StyleImage returns the image at an absolute URL, or nil until it has loaded.
	StyleImage func(url string) *Image
	// Unsupported hears, once, of each feature that a visible box uses in vain.
	Unsupported func(feature string)
	// Transparent leaves out the white under the canvas, for a document that is drawn over another.
	Transparent bool

	builder  display.Builder
	last     *display.List
	stats    Stats // since the last Paint
	order    orderer
	reported map[string]bool
}

// Stats describe a frame. The counts are of the work that Chromium would do.
type Stats struct {
	// Walked is how many boxes pre-paint visits: those that changed, and their children.
	Walked int
	// Invalid is how many of those have changed themselves.
	Invalid int
	// Items is how many display items are recorded again: those of the paint
	// layers that changed, up to cullDistance outside the view.
	Items int
	// DamagedArea is how many CSS pixels of the viewport must be rasterized.
	DamagedArea int
	// Changed says that the picture may differ from the last one.
	Changed bool
	// Contentful says that the viewport shows text, an image or SVG.
	Contentful bool
}

// Paint returns the picture of the viewport. Layout must be up to date.
func (p *Painter) Paint(tree *layout.Tree) (*display.List, Stats) {
	p.prePaint(tree)
	viewport := rectOf(tree.Root.BorderBox())
	r := recorder{Painter: p, Builder: &p.builder, tree: tree, viewport: viewport, canvas: tree.Canvas(), editing: editingIn(tree)}
	r.canvasBackground()
	// Snapping can bring in what lies just outside.
	for _, s := range p.order.steps(tree.Root, viewport.Grown(1), r.editing.box) {
		r.step(s)
	}
	list, stats := p.builder.Finish(), p.stats
	for _, damage := range display.Damage(p.last, list, viewport) {
		stats.DamagedArea += int(damage.Area())
		stats.Changed = true
	}
	p.last, p.stats = list, Stats{}
	return list, stats
}

func (p *Painter) lack(feature string) {
	if p.Unsupported == nil || p.reported[feature] {
		return
	}
	if p.reported == nil {
		p.reported = map[string]bool{}
	}
	p.reported[feature] = true
	p.Unsupported(feature)
}

// A recorder draws the steps of one frame.
type recorder struct {
	*Painter
	*display.Builder
	tree     *layout.Tree
	viewport display.Rect
	canvas   *layout.Box // its background is the viewport's
	editing  editing
	space    *space // the innermost that is open
}

func (r *recorder) step(s *step) {
	r.enter(s.space)
	b := s.box
	switch s.part {
	case decorations:
		r.decorations(b, s.origin)
	case gridLines:
		r.gridLines(b, s.origin)
	case widget:
		r.widget(b, s.origin)
	case selection:
		r.selection(s.origin)
	case fragment:
		r.fragment(s.fragment, s.origin)
	case caret:
		r.caret(s.origin)
	case outline:
		r.outline(b.Style, s.shape())
	case scrollbars:
		r.scrollbars(b, s.origin)
	}
}

// enter closes and opens spaces until to is the innermost.
func (r *recorder) enter(to *space) {
	for r.space != to && r.space.level() >= to.level() {
		if r.space.level() == to.level() {
			r.enter(to.parent)
			break
		}
		r.space = r.space.parent
		r.Pop()
	}
	if r.space != to {
		r.enter(to.parent)
		r.space = to
		to.push(r.Builder)
	}
}

func rectOf(r layout.Rect) display.Rect {
	return display.Rect{X: r.X.Px32(), Y: r.Y.Px32(), W: r.W.Px32(), H: r.H.Px32()}
}

func widthsOf(e layout.Edges) [4]float32 {
	return [4]float32{e.Top.Px32(), e.Right.Px32(), e.Bottom.Px32(), e.Left.Px32()}
}

func moved(r display.Rect, by layout.Point) display.Rect { return r.Moved(by.X.Px32(), by.Y.Px32()) }

func rgb(hex uint32) display.Color {
	return display.Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func withAlpha(c display.Color, alpha uint8) display.Color {
	c.A = alpha
	return c
}
