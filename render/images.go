package render

import (
	"cmp"
	"maps"
	"weak"

	"miniagent/dom"
	"miniagent/render/layout"
	"miniagent/render/paint"
)

// images are those that the page has handed over. A nil one is broken, or for a
// style not there yet.
type images struct {
	// Elements come and go, and must not be kept alive by their images.
	byElement map[weak.Pointer[dom.Node]]*paint.Image
	sweepAt   int
	byURL     map[string]*paint.Image
	asking    bool // inside OnImageNeeded
}

// SetImage gives an element the image that it loaded, or nil if that failed.
func (r *Renderer) SetImage(n *dom.Node, image *paint.Image) {
	m := &r.images
	if m.byElement == nil {
		m.byElement = map[weak.Pointer[dom.Node]]*paint.Image{}
	}
	if len(m.byElement) > m.sweepAt {
		maps.DeleteFunc(m.byElement, func(key weak.Pointer[dom.Node], _ *paint.Image) bool { return key.Value() == nil })
		m.sweepAt = 2 * len(m.byElement)
	}
	m.byElement[weak.Make(n)] = image
	r.Tree.ImageChanged(n)
	r.noteTreeChange()
}

// Image is what SetImage last gave an element, or nil.
func (r *Renderer) Image(n *dom.Node) *paint.Image { return r.images.byElement[weak.Make(n)] }

func (r *Renderer) imageSize(n *dom.Node) (layout.Size, layout.ImageState) {
	image, settled := r.images.byElement[weak.Make(n)]
	switch {
	case !settled:
		return layout.Size{}, layout.ImagePending
	case image == nil:
		return layout.Size{}, layout.ImageBroken
	}
	width, height := r.NaturalSize(n)
	return layout.Size{W: layout.Px(width), H: layout.Px(height)}, layout.ImageLoaded
}

// NaturalSize is that of an element's image in CSS pixels, or zero.
func (r *Renderer) NaturalSize(n *dom.Node) (width, height float64) {
	size, density := naturalSize(r.Image(n)), cmp.Or(n.ImageRequest().Density, 1)
	return size.W.Px() / density, size.H.Px() / density
}

func naturalSize(image *paint.Image) layout.Size {
	if image == nil {
		return layout.Size{}
	}
	w, h := image.NaturalSize()
	return layout.Size{W: layout.Px(w), H: layout.Px(h)}
}

// SetStyleImage answers OnImageNeeded, at once or later.
func (r *Renderer) SetStyleImage(url string, image *paint.Image) {
	r.images.byURL[url] = image
	if !r.images.asking {
		r.Tree.StyleImageLoaded(url)
		r.noteTreeChange()
	}
}

func (r *Renderer) styleImage(url string) *paint.Image {
	m := &r.images
	if _, asked := m.byURL[url]; !asked && r.OnImageNeeded != nil {
		if m.byURL == nil {
			m.byURL = map[string]*paint.Image{}
		}
		m.byURL[url], m.asking = nil, true
		r.OnImageNeeded(url)
		m.asking = false
	}
	return m.byURL[url]
}

func (r *Renderer) styleImageSize(url string) layout.Size { return naturalSize(r.styleImage(url)) }
