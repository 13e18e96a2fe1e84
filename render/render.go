// Package render keeps one document styled, laid out and painted.
//
// A Renderer hears of every change to the document and does no work until it is
// asked. Each stage then reports the work that Chromium would have done, so that
// the caller can charge for it. The package knows no clock.
package render

import (
	"miniagent/dom"
	"miniagent/render/layout"
	"miniagent/render/paint"
	"miniagent/render/paint/display"
	"miniagent/render/style"
)

// A Renderer renders one document in a viewport. Its functions may be nil.
type Renderer struct {
	Styles *style.Engine
	Tree   *layout.Tree

	// OnWrite hears of each change that calls for a new frame.
	OnWrite func(mayAffectLayout bool)
	// OnScroll hears that an element, or the document's node, has scrolled.
	OnScroll func(*dom.Node)
	// OnUnsupported hears of features that layout or paint lacks.
	OnUnsupported func(feature string)
	// OnImageNeeded asks, once, for an image that a style names. The answer goes
	// to SetStyleImage.
	OnImageNeeded func(url string)

	doc       *dom.Document
	painter   paint.Painter
	images    images
	unpainted bool // a hit test has taken changes that no frame has shown
	reported  map[string]bool
}

// Work counts what Chromium would do in a stage. It does not depend on the
// shortcuts that this engine takes.
type Work struct {
	style.Counts
	layout.Work
	paint.Stats
}

// New renders doc in a viewport of CSS pixels, and becomes its Observer.
func New(doc *dom.Document, width, height int) *Renderer {
	r := &Renderer{doc: doc, Tree: layout.NewTree(doc, sizeOf(width, height))}
	r.Styles = style.NewEngine(doc, style.Options{
		Width: float64(width), Height: float64(height), DeviceScale: 1,
		FontMetrics: fontMetrics, OnInvalidate: r.wrote, ContainerSize: containerSize,
	})
	r.Tree.ImageSize, r.Tree.StyleImageSize, r.Tree.OnUnsupported = r.imageSize, r.styleImageSize, r.unsupported
	r.Tree.OnScroll = func(n *dom.Node) {
		if r.OnScroll != nil {
			r.OnScroll(n)
		}
	}
	r.painter = paint.Painter{ElementImage: r.Image, StyleImage: r.styleImage, Unsupported: r.unsupported}
	doc.Observer = observer{r}
	return r
}

func sizeOf(width, height int) layout.Size {
	return layout.Size{W: layout.Px(float64(width)), H: layout.Px(float64(height))}
}

func fontMetrics(font style.Font) style.FontMetrics {
	m := layout.FaceOf(font).Metrics()
	return style.FontMetrics{XHeight: float64(m.XHeight), ZeroAdvance: float64(m.ZeroAdvance), LineHeight: float64(m.LineSpacing())}
}

func containerSize(n *dom.Node) (width, height float64, ok bool) {
	b := layout.BoxOf(n)
	if b == nil || b.IsFragmented() {
		return 0, 0, false
	}
	content := b.ContentBox().Px()
	return content.W, content.H, true
}

func (r *Renderer) wrote(mayAffectLayout bool) {
	if r.OnWrite != nil {
		r.OnWrite(mayAffectLayout)
	}
}

func (r *Renderer) unsupported(feature string) {
	if r.OnUnsupported == nil || r.reported[feature] {
		return
	}
	if r.reported == nil {
		r.reported = map[string]bool{}
	}
	r.reported[feature] = true
	r.OnUnsupported(feature)
}

// SetTransparent leaves out the white that is under a page's own background.
func (r *Renderer) SetTransparent() { r.painter.Transparent = true }

// Viewport is the size of the viewport in CSS pixels.
func (r *Renderer) Viewport() (width, height int) {
	size := r.Tree.Viewport()
	return int(size.W.Px()), int(size.H.Px())
}

// Resize changes the size of the viewport.
func (r *Renderer) Resize(width, height int) {
	r.Styles.SetViewport(float64(width), float64(height), 1)
	r.Tree.Resize(sizeOf(width, height))
	r.wrote(true)
}

// NeedsStyle reports whether UpdateStyle has anything to do.
func (r *Renderer) NeedsStyle() bool { return r.Styles.Dirty() || r.Tree.NeedsBuild() }

// NeedsLayout reports whether UpdateLayout has anything to do. Until style is
// up to date, more may turn up.
func (r *Renderer) NeedsLayout() bool { return r.Tree.NeedsLayout() }

// NeedsPaint reports whether the picture may differ from the last one painted.
func (r *Renderer) NeedsPaint() bool {
	return r.unpainted || r.Tree.NeedsPaint() || r.NeedsLayout() || r.NeedsStyle()
}

// UpdateStyle recomputes the styles that may have changed, and the boxes that follow from them.
func (r *Renderer) UpdateStyle() Work {
	var work Work
	if r.Styles.Dirty() {
		work.Counts = r.Styles.Recalc(r.Tree.StyleChanged)
	}
	work.Work = r.Tree.Build()
	return work
}

// maxContainerDepth bounds how often container queries can ask for another layout.
const maxContainerDepth = 32

// UpdateLayout brings style and then layout up to date.
func (r *Renderer) UpdateLayout() Work {
	var work Work
	for range maxContainerDepth {
		if r.NeedsStyle() {
			work.add(r.UpdateStyle())
		}
		if !r.NeedsLayout() {
			break
		}
		work.add(Work{Work: r.Tree.Layout()})
		if !r.Styles.ContainersResized() {
			break
		}
	}
	return work
}

func (w *Work) add(more Work) {
	w.Elements += more.Elements
	w.Rules += more.Rules
	w.Declarations += more.Declarations
	w.Bytes += more.Bytes
	w.Built += more.Built
	w.OverflowChildren += more.OverflowChildren
	w.Boxes += more.Boxes
	w.BlockChildren += more.BlockChildren
	w.FlexChildren += more.FlexChildren
	w.GridChildren += more.GridChildren
	w.TableChildren += more.TableChildren
	w.Chars += more.Chars
	w.Lines += more.Lines
}

// Paint brings everything up to date and returns the picture of the viewport.
func (r *Renderer) Paint() (*display.List, Work) {
	work := r.UpdateLayout()
	var list *display.List
	list, work.Stats = r.painter.Paint(r.Tree)
	r.unpainted = false
	return list, work
}

// ElementsAt lists the elements at a point of the viewport, topmost first.
func (r *Renderer) ElementsAt(x, y float64) []*dom.Node {
	r.UpdateLayout()
	r.unpainted = r.unpainted || r.Tree.NeedsPaint()
	return r.painter.HitTest(r.Tree, x, y)
}

// HitTest gives the topmost element at a point of the viewport, or nil.
func (r *Renderer) HitTest(x, y float64) *dom.Node {
	if hits := r.ElementsAt(x, y); len(hits) > 0 {
		return hits[0]
	}
	return nil
}
