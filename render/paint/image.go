package paint

import (
	"bytes"
	"errors"
	"image"

	"miniagent/dom"
	"miniagent/render/layout"
	"miniagent/render/paint/display"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// An Image is a decoded image file: a bitmap, or an SVG document. It belongs
// to one page.
type Image struct {
	size   display.Point // natural; 0 where an SVG leaves it open
	ratio  float32       // of width to height, or 0
	bitmap *display.Image

	svg      *dom.Node
	drawings map[display.Point]*display.List // by size
}

// maxSVGBytes is the size of the largest SVG file that is read as an image.
const maxSVGBytes = 16 << 20

var errNoImage = errors.New("not a PNG, JPEG, GIF, WebP, BMP or SVG image")

// DecodeImage reads the size of an image file, which must not change afterwards.
// Its pixels are decoded only if it is ever rasterized.
func DecodeImage(data []byte) (*Image, error) {
	bitmap, err := display.NewImage(data)
	switch {
	case err == nil:
		w, h := float32(bitmap.Width), float32(bitmap.Height)
		return &Image{size: display.Point{X: w, Y: h}, ratio: w / h, bitmap: bitmap}, nil
	case !errors.Is(err, image.ErrFormat):
		return nil, err
	case !bytes.Contains(data, []byte("<svg")):
		return nil, errNoImage
	case len(data) > maxSVGBytes:
		return nil, errors.New("SVG image is larger than 16 MiB")
	}
	return decodeSVG(data)
}

func decodeSVG(data []byte) (*Image, error) {
	doc, err := dom.Parse(string(data))
	if err != nil {
		return nil, err
	}
	body := doc.Body()
	if body == nil || !body.FirstElementChild().IsSVG() {
		return nil, errNoImage
	}
	root := body.FirstElementChild()
	style.NewEngine(doc, style.Options{Width: defaultWidth, Height: defaultHeight, DeviceScale: 1}).Recalc(func(*dom.Node, *style.Style, style.Damage) {})
	w, h, ratio := svg.NaturalSize(root)
	return &Image{size: display.Point{X: float32(w), Y: float32(h)}, ratio: float32(ratio), svg: root}, nil
}

// The size of a replaced element that has none of its own.
const defaultWidth, defaultHeight = 300, 150

// NaturalSize is the size of an img element that shows m and is not styled.
func (m *Image) NaturalSize() (width, height float64) {
	auto := style.Length{Kind: style.LengthAuto}
	size := tileSize(style.BackgroundSize{Size: style.Pair{X: auto, Y: auto}}, m, display.Rect{W: defaultWidth, H: defaultHeight})
	return float64(size.X), float64(size.Y)
}

func (p *Painter) styleImage(url string) *Image {
	if p.StyleImage == nil {
		return nil
	}
	return p.StyleImage(url)
}

// image stretches m over box.
func (r *recorder) image(m *Image, box display.Rect, s *style.Style) {
	r.stats.Contentful = true
	if m.bitmap != nil {
		sampling := display.Smooth
		if s.ImageRendering == style.ImageRenderingPixelated || s.ImageRendering == style.ImageRenderingCrispEdges {
			sampling = display.Pixelated
		}
		r.Image(m.bitmap, box, sampling)
		return
	}
	size := display.Point{X: box.W, Y: box.H}
	if m.size.X > 0 && m.size.Y > 0 && !m.svg.HasAttr("viewBox") {
		size = m.size
	}
	r.PushClip(display.RoundRect{Rect: box})
	r.PushTransform(display.Matrix{A: box.W / size.X, D: box.H / size.Y, E: round(box.X), F: round(box.Y)})
	r.List(r.drawingAt(m, size))
	r.Pop()
	r.Pop()
}

func round(v float32) float32 { return float32(display.Floor(v + 0.5)) }

func (p *Painter) drawingAt(m *Image, size display.Point) *display.List {
	const maxSizes = 16
	list, ok := m.drawings[size]
	if !ok {
		if m.drawings == nil || len(m.drawings) == maxSizes {
			m.drawings = map[display.Point]*display.List{}
		}
		d := drawing{scene: svg.NewScene(m.svg, size.X, size.Y)}
		p.lackAll(d.scene.Unsupported)
		list = d.shapes()
		m.drawings[size] = list
	}
	return list
}

func (p *Painter) lackAll(features []string) {
	for _, feature := range features {
		p.lack(feature)
	}
}

// A drawing is the content of an svg element, kept until that changes.
type drawing struct {
	scene *svg.Scene
	list  *display.List // without images, which may arrive later
}

func drawingOf(b *layout.Box) *drawing {
	e := extentOf(b)
	if e.drawing == nil {
		content := rectOf(b.ContentBox())
		e.drawing = &drawing{scene: svg.NewScene(b.Node, content.W, content.H)}
	}
	return e.drawing
}

func (d *drawing) shapes() *display.List {
	if d.list == nil {
		var b display.Builder
		d.scene.Draw(&b, nil)
		d.list = b.Finish()
	}
	return d.list
}

func (r *recorder) inlineSVG(a *area) {
	d, content := drawingOf(a.box), a.inside(style.ContentBox)
	r.lackAll(d.scene.Unsupported)
	if a.box.Style.OverflowX != style.OverflowVisible {
		r.PushClip(content)
		defer r.Pop()
	}
	r.PushTransform(display.Translate(round(content.X), round(content.Y)))
	defer r.Pop()
	r.stats.Contentful = r.stats.Contentful || d.scene.HasImages || d.shapes() != nil
	if !d.scene.HasImages {
		r.List(d.shapes())
		return
	}
	d.scene.Draw(r.Builder, func(url string) *display.Image {
		if m := r.styleImage(url); m != nil {
			return m.bitmap
		}
		return nil
	})
}

// replacedImage draws an img, or an image that CSS generates, as object-fit says.
func (r *recorder) replacedImage(a *area) {
	b, content := a.box, a.inside(style.ContentBox)
	var m *Image
	if url := generatedImageURL(b); url != "" {
		m = r.styleImage(url)
	} else if r.ElementImage != nil {
		m = r.ElementImage(b.Node)
	}
	if m == nil {
		r.brokenImage(b, content)
		return
	}
	s, size := b.Style, display.Point{X: content.W, Y: content.H}
	w, h := m.NaturalSize()
	switch natural := (display.Point{X: float32(w), Y: float32(h)}); {
	case s.ObjectFit == style.ObjectFitNone || s.ObjectFit == style.ObjectFitScaleDown && natural.X <= size.X && natural.Y <= size.Y:
		size = natural
	case s.ObjectFit != style.ObjectFitFill:
		size = fitted(m.ratio, content.Rect, s.ObjectFit == style.ObjectFitCover)
	}
	at := pointIn(s.ObjectPosition, display.Rect{X: content.X, Y: content.Y, W: content.W - size.X, H: content.H - size.Y})
	r.PushClip(content)
	r.image(m, display.Rect{X: at.X, Y: at.Y, W: size.X, H: size.Y}, s)
	r.Pop()
}

// brokenImage draws an icon and the alternative text, unless the image may still come.
func (r *recorder) brokenImage(b *layout.Box, content display.RoundRect) {
	const icon = 16
	if b.Role != layout.Principal || r.tree.ImageSize == nil {
		return
	}
	if _, state := r.tree.ImageSize(b.Node); state != layout.ImageBroken {
		return
	}
	r.PushClip(content)
	page := display.Rect{X: content.X + 1, Y: content.Y + 1, W: icon - 2, H: icon - 2}
	r.plate(display.RoundRect{Rect: page}, rgb(0xc6d8f3), rgb(0xa3a3a3))
	r.Fill(figure(page.Grown(-1), 0, 1, 0.4, 0.45, 0.9, 1), display.NonZero, display.Brush{Color: rgb(0x58ae39)})
	font := r.tree.Font(b.Style)
	r.Text(display.Point{X: content.X + icon, Y: content.Y + font.Metrics().Ascent}, b.Node.Attr("alt"), font, svg.ColorOf(b.Style, b.Style.Color))
	r.Pop()
}

func generatedImageURL(b *layout.Box) string {
	if b.Role == layout.Principal {
		return ""
	}
	for _, s := range [...]*style.Style{b.Style, b.Parent.Style} {
		for _, item := range s.Content.Items {
			if item.Image != nil {
				return item.Image.URL
			}
		}
	}
	if image := b.Style.ListStyleImage; image != nil {
		return image.URL
	}
	return ""
}
