package layout

import (
	"cmp"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// A naturalSize is the size of replaced content. Its parts may be Indefinite,
// and its ratio 0.
type naturalSize struct {
	Size
	ratio float64
	// isText says that an image shows its alternative text, and is sized as text is.
	isText bool
}

func naturally(w, h Unit) naturalSize {
	n := naturalSize{Size: Size{w, h}}
	if w > 0 && h > 0 {
		n.ratio = float64(w) / float64(h)
	}
	return n
}

// The size of replaced content that has none of its own.
const defaultWidth, defaultHeight = 300 * Pixel, 150 * Pixel

// ImageState says how far an image has come.
type ImageState uint8

const (
	ImagePending ImageState = iota
	ImageLoaded
	ImageBroken
)

// brokenIcon is the size of the icon that stands for a broken image.
const brokenIcon = 16 * Pixel

// replacedWidget says what n shows instead of its children, if anything.
func replacedWidget(n *dom.Node) Widget {
	switch n.Tag {
	case atom.Img:
		return Image
	case atom.Canvas, atom.Iframe, atom.Video, atom.Audio, atom.Embed:
		return EmptyFrame
	case atom.Object:
		if n.HasAttr("data") || n.FirstChild == nil {
			return EmptyFrame
		}
	case atom.Progress:
		return Progress
	case atom.Meter:
		return Meter
	case atom.Input:
		switch n.InputType() {
		case "checkbox":
			return Checkbox
		case "radio":
			return Radio
		case "range":
			return Slider
		case "color":
			return ColorWell
		case "image":
			return Image
		}
	case 0:
		if n.Local == "svg" && n.IsSVG() {
			return SVG
		}
	}
	return NoWidget
}

func (t *Tree) naturalSizeOf(b *Box) naturalSize {
	em := Px(b.Style.Font.Size)
	fixed := func(w, h Unit) naturalSize { return naturalSize{Size: Size{w, h}} }
	switch b.Widget {
	case Image:
		return t.imageSize(b)
	case SVG:
		return svgSize(b.Node)
	case Checkbox, Radio:
		if b.Style.Appearance == style.AppearanceNone {
			return fixed(0, 0)
		}
		return fixed(13*Pixel, 13*Pixel)
	case Slider:
		return fixed(129*Pixel, 16*Pixel)
	case ColorWell:
		return fixed(44*Pixel, 23*Pixel)
	case Progress:
		return fixed(10*em, em)
	case Meter:
		return fixed(5*em, em)
	case Disc, Circle, Square, DisclosureOpen, DisclosureClosed:
		side := t.symbolSize(b)
		return fixed(side, side)
	}
	switch b.Node.Tag {
	case atom.Canvas:
		return naturally(pixelAttr(b.Node, "width", defaultWidth), pixelAttr(b.Node, "height", defaultHeight))
	case atom.Audio:
		return fixed(defaultWidth, 54*Pixel)
	}
	return fixed(defaultWidth, defaultHeight)
}

func pixelAttr(n *dom.Node, name string, fallback Unit) Unit {
	if v, ok := n.IntAttr(name); ok && v >= 0 {
		return Px(float64(v))
	}
	return fallback
}

func (t *Tree) imageSize(b *Box) naturalSize {
	var size Size
	state := ImagePending
	switch {
	case b.Role != Principal && t.StyleImageSize != nil:
		size = t.StyleImageSize(b.text)
		return naturally(size.W, size.H)
	case b.Role != Principal:
		return naturalSize{}
	case b.Node.Attr("src") == "" && b.Node.Attr("srcset") == "" && !b.Node.Parent.Is(atom.Picture):
		state = ImageBroken
	case t.ImageSize != nil:
		size, state = t.ImageSize(b.Node)
	}
	if state != ImageBroken {
		return naturally(size.W, size.H)
	}
	alt, hasAlt := b.Node.LookupAttr("alt")
	switch {
	case alt != "":
		font := t.fontOf(b.Style)
		size = Size{brokenIcon + ceilPx(font.Width(alt)), max(brokenIcon, font.lineHeight)}
		return naturalSize{Size: size, isText: !t.quirks || b.Style.Width.IsAuto() && b.Style.Height.IsAuto()}
	case !hasAlt && b.Node.HasAttr("src"):
		size = Size{brokenIcon, brokenIcon}
	}
	return naturalSize{Size: size}
}

// svgSize reads an svg element's absolute width and height, and its viewBox.
func svgSize(n *dom.Node) naturalSize {
	w, h, ratio := svg.NaturalSize(n)
	return naturalSize{Size: Size{cmp.Or(Px(w), Indefinite), cmp.Or(Px(h), Indefinite)}, ratio: ratio}
}

func (t *Tree) layoutReplaced(b *Box, c Constraints) Result {
	size := t.replacedSize(b, c)
	baseline := NoBaseline
	switch b.Widget {
	case Image:
		if b.rare.natural.isText {
			baseline = b.contentOrigin().Y + t.fontOf(b.Style).bounds.ascent
		}
	case Checkbox, Radio:
		if b.Style.Appearance != style.AppearanceNone {
			baseline = size.H
		}
	case Slider:
		baseline = size.H
	case ColorWell:
		baseline = size.H - b.edges().Bottom - 4*Pixel
	case Disc, Circle, Square, DisclosureOpen, DisclosureClosed:
		baseline = t.symbolBaseline(b)
	}
	return Result{size, baseline, baseline}
}

// naturalBox is the natural size of b's border box.
func (b *Box) naturalBox() Size {
	size, edges := b.rare.natural.Size, b.edges()
	if b.containment()&style.ContainSize == style.ContainSize {
		size = Size{Px(b.Style.ContainIntrinsicWidth.Px), Px(b.Style.ContainIntrinsicHeight.Px)}
	}
	if size.W != Indefinite {
		size.W += edges.Horizontal()
	}
	if size.H != Indefinite {
		size.H += edges.Vertical()
	}
	return size
}

// replacedAutoWidth is the border-box width of b if its width is auto.
func (t *Tree) replacedAutoWidth(b *Box, c Constraints) Unit {
	natural, hasRatio := b.naturalBox(), b.ratio() != 0
	if h := b.definiteHeight(c); hasRatio && h != Indefinite {
		return b.widthFromHeight(h)
	}
	w := natural.W
	switch {
	case b.rare.natural.isText && c.Stretch && c.Available != Indefinite:
		w = b.stretchedWidth(c)
	case w != Indefinite:
	case !hasRatio:
		return defaultWidth + b.edges().Horizontal()
	case natural.H != Indefinite:
		w = b.widthFromHeight(natural.H)
	case c.Available != Indefinite:
		w = b.stretchedWidth(c)
	case b.Style.Width.HasPercent():
		w = defaultWidth + b.edges().Horizontal()
	default:
		w = b.edges().Horizontal()
	}
	if hasRatio && !c.ContentHeight {
		w = b.transferredLimits(c.Base.H).Clamp(w)
	}
	return w
}

// replacedSize is the size of a replaced box's border box.
// https://www.w3.org/TR/CSS2/visudet.html#inline-replaced-width
func (t *Tree) replacedSize(b *Box, c Constraints) Size {
	if b.rare.natural.isText && b.Style.Display == style.DisplayInline {
		return b.naturalBox()
	}
	w := c.Fixed.W
	if w == Indefinite {
		if w = t.styleWidth(b, b.Style.Width, c); w == Indefinite {
			w = t.replacedAutoWidth(b, c)
		}
		w = t.widthLimits(b, c).Clamp(w)
	}
	h := b.definiteHeight(c)
	if h != Indefinite {
		return Size{w, h}
	}
	if h = b.naturalBox().H; b.ratio() != 0 {
		h = b.heightFromWidth(w)
	} else if h == Indefinite {
		h = defaultHeight + b.edges().Vertical()
	}
	if !c.ContentHeight {
		h = b.heightLimits(c.Base.H).Clamp(h)
	}
	return Size{w, h}
}
