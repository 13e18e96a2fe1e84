package paint

import (
	"math"

	"miniagent/render/layout"
	"miniagent/render/paint/display"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// canvasBackground covers the viewport, with images placed as if on the root element.
// https://drafts.csswg.org/css-backgrounds/#special-backgrounds
func (r *recorder) canvasBackground() {
	if !r.Transparent {
		r.Rect(r.viewport, rgb(0xffffff))
	}
	if r.canvas == nil || !hasBackground(r.canvas.Style) {
		return
	}
	s, root := r.canvas.Style, r.tree.Root.Children[0]
	r.Rect(r.viewport, svg.ColorOf(s, s.BackgroundColor))
	a := areaOf(root, root.Pos.Sub(r.tree.Root.Scroll()))
	for i := len(s.BackgroundImage) - 1; i >= 0; i-- {
		r.backgroundLayer(s, s.BackgroundLayer(i), &a, display.RoundRect{Rect: r.viewport})
	}
}

func (r *recorder) background(a *area) {
	s := a.box.Style
	if !hasBackground(s) {
		return
	}
	last := len(s.BackgroundImage) - 1
	for i := last; i >= 0; i-- {
		layer := s.BackgroundLayer(i)
		clip := a.inside(layer.Clip)
		if layer.Clip == style.TextBox {
			var glyphs display.Builder
			r.textMask(&glyphs, a.box, a.origin)
			r.PushMask(glyphs.Finish())
		}
		if i == last {
			r.RoundRect(clip, svg.ColorOf(s, s.BackgroundColor))
		}
		r.backgroundLayer(s, layer, a, clip)
		if layer.Clip == style.TextBox {
			r.Pop()
		}
	}
}

// textMask draws the text in b for background-clip: text.
func (r *recorder) textMask(mask *display.Builder, b *layout.Box, origin layout.Point) {
	container := b
	if b.IsFragmented() {
		container = b.Container()
	}
	for i := range container.Fragments {
		f := &container.Fragments[i]
		owner := f.Box
		for owner != b && owner != container {
			owner = owner.Parent
		}
		if owner == b && f.Box.Kind == layout.Text && !f.Cut {
			mask.Run(r.runOf(f, origin), rgb(0))
		}
	}
	for _, child := range b.Children {
		if !child.IsFragmented() && !child.IsOutOfFlow() {
			r.textMask(mask, child, origin.Add(child.Pos))
		}
	}
}

func (r *recorder) backgroundLayer(s *style.Style, layer style.BackgroundLayer, a *area, clip display.RoundRect) {
	if layer.Image == nil {
		return
	}
	var image *Image
	if layer.Image.Gradient == nil {
		if image = r.styleImage(layer.Image.URL); image == nil {
			return
		}
	}
	within := a.inside(layer.Origin).Rect
	if layer.Attachment == style.AttachmentFixed {
		within = r.viewport
		if r.space != nil {
			within = moved(within, r.tree.Root.Scroll())
		}
	}
	size := tileSize(layer.Size, image, within)
	x := tileAxis(layer.RepeatX, layer.Position.X, size.X, within.X, within.W)
	y := tileAxis(layer.RepeatY, layer.Position.Y, size.Y, within.Y, within.H)
	tile := display.Rect{X: x.start, Y: y.start, W: x.size, H: y.size}
	if tile.Empty() {
		return
	}
	covered := clip.Rect
	repeatsX, repeatsY := x.cover(&covered.X, &covered.W), y.cover(&covered.Y, &covered.H)
	repeats := repeatsX || repeatsY
	if image == nil && !repeats && covered == clip.Rect {
		r.Gradient(clip, gradientOf(s, layer.Image.Gradient, tile))
		return
	}
	r.PushClip(clip)
	defer r.Pop()
	if repeats {
		r.PushTile(covered, display.Rect{X: tile.X, Y: tile.Y, W: x.step, H: y.step})
		defer r.Pop()
	}
	if image != nil {
		r.image(image, tile, s)
	} else {
		r.Gradient(display.RoundRect{Rect: tile}, gradientOf(s, layer.Image.Gradient, tile))
	}
}

// tileSize resolves background-size. The image is nil for a gradient.
func tileSize(size style.BackgroundSize, image *Image, within display.Rect) display.Point {
	var natural display.Point
	var ratio float32
	if image != nil {
		natural, ratio = image.size, image.ratio
	}
	w, h := resolve(size.Size.X, within.W), resolve(size.Size.Y, within.H)
	autoW, autoH := size.Size.X.IsAuto(), size.Size.Y.IsAuto()
	switch {
	case size.Cover || size.Contain:
		return fitted(ratio, within, size.Cover)
	case autoW && autoH && natural == display.Point{}:
		return fitted(ratio, within, false)
	case autoW && autoH:
		w, h, autoW, autoH = natural.X, natural.Y, natural.X == 0, natural.Y == 0
	}
	// other is an auto size: from the ratio, or else natural, or else the area's.
	other := func(byRatio, natural, whole float32) float32 {
		switch {
		case ratio > 0:
			return byRatio
		case natural > 0:
			return natural
		}
		return whole
	}
	if autoW {
		w = other(h*ratio, natural.X, within.W)
	} else if autoH {
		h = other(w/ratio, natural.Y, within.H)
	}
	return display.Point{X: w, Y: h}
}

// fitted is the size of a given ratio that just fits in box, or just covers it.
func fitted(ratio float32, box display.Rect, cover bool) display.Point {
	switch {
	case ratio == 0:
		return display.Point{X: box.W, Y: box.H}
	case box.H*ratio > box.W == cover:
		return display.Point{X: box.H * ratio, Y: box.H}
	}
	return display.Point{X: box.W, Y: box.W / ratio}
}

// A tiling is how tiles lie along one axis.
type tiling struct {
	start, size, step float32
	repeat            bool
}

func tileAxis(repeat style.Repeat, position style.Length, size, from, length float32) tiling {
	switch count := float64(length / size); {
	case repeat == style.RepeatRound:
		size = length / float32(max(1, math.Round(count)))
	case repeat == style.RepeatSpace && count >= 2:
		return tiling{from, size, (length - size) / float32(math.Floor(count)-1), true}
	case repeat == style.RepeatSpace:
		repeat = style.RepeatNoRepeat
	}
	return tiling{from + resolve(position, length-size), size, size, repeat != style.RepeatNoRepeat}
}

// cover narrows a range to what the tiles cover, and reports whether that takes
// more than one of them.
func (t tiling) cover(from, length *float32) bool {
	const slack = 0.01
	if t.start <= *from+slack && t.start+t.size >= *from+*length-slack {
		return false
	}
	if !t.repeat {
		*from, *length = t.start, t.size
	}
	return t.repeat
}
