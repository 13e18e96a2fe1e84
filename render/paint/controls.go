package paint

import (
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/layout"
	"miniagent/render/paint/display"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// controlRadius rounds the corners of native controls.
const controlRadius = 2

// A theme is the colours of Chromium's light controls in one state.
type theme struct {
	border, fill, accent, background display.Color
}

func themeOf(b *layout.Box) theme {
	t := theme{rgb(0x767676), rgb(0xefefef), rgb(0x0075ff), rgb(0xffffff)}
	switch el := b.Node; {
	case el.IsDisabled():
		return theme{withAlpha(t.border, 0x4d), withAlpha(t.fill, 0x4d), withAlpha(t.border, 0x4d), withAlpha(t.background, 0x99)}
	case el.Has(dom.Active):
		t.border, t.fill, t.accent = rgb(0x8d8d8d), rgb(0xf5f5f5), rgb(0x3793ff)
	case el.Has(dom.Hover):
		t.border, t.fill, t.accent = rgb(0x4f4f4f), rgb(0xe5e5e5), rgb(0x005cc8)
	}
	if accent := svg.ColorOf(b.Style, b.Style.AccentColor); accent.A != 0 {
		t.accent = accent
	}
	return t
}

// nativeFrame draws a button, a field or a select as the platform would, unless
// the page has styled it. It reports whether it did.
func (r *recorder) nativeFrame(b *layout.Box, box display.Rect) bool {
	if b.Role != layout.Principal || b.Style.Appearance == style.AppearanceNone || !b.Style.HasNativeLook() {
		return false
	}
	t, el := themeOf(b), b.Node
	fill := svg.ColorOf(b.Style, b.Style.BackgroundColor)
	switch {
	case el.Is(atom.Button), el.Is(atom.Input) && isButtonType(el.InputType()), b.Widget == layout.ColorWell:
		fill = t.fill
	case b.Widget == layout.Dropdown:
		fill = t.background
	case b.Widget == layout.Checkbox, b.Widget == layout.Radio, b.Widget == layout.Slider, b.Widget == layout.Progress, b.Widget == layout.Meter:
		return true
	case b.Border.Top == 0:
		return false
	}
	r.plate(display.Rounded(box, controlRadius), fill, t.border)
	return true
}

func isButtonType(kind string) bool { return kind == "button" || kind == "submit" || kind == "reset" }

func (r *recorder) plate(shape display.RoundRect, fill, border display.Color) {
	r.RoundRect(shape, fill)
	r.Frame(shape, display.Edge{Width: 1, Color: border})
}

func (r *recorder) widget(b *layout.Box, origin layout.Point) {
	a := areaOf(b, origin)
	content, color := a.inside(style.ContentBox).Rect, svg.ColorOf(b.Style, b.Style.Color)
	switch b.Widget {
	case layout.Image:
		r.replacedImage(&a)
	case layout.SVG:
		r.inlineSVG(&a)
	case layout.Disc:
		r.RoundRect(display.Rounded(content, content.W), color)
	case layout.Circle:
		r.Frame(display.Rounded(content, content.W), display.Edge{Width: 1, Color: color})
	case layout.Square:
		r.Rect(content, color)
	case layout.DisclosureClosed:
		r.Fill(figure(content, 0, 0, 0.86, 0.5, 0, 1), display.NonZero, display.Brush{Color: color})
	case layout.DisclosureOpen:
		r.Fill(figure(content, 0, 0.07, 0.5, 0.93, 1, 0.07), display.NonZero, display.Brush{Color: color})
	case layout.ColorWell:
		value, _ := strconv.ParseUint(strings.TrimPrefix(b.Node.Value(), "#"), 16, 24)
		r.plate(display.RoundRect{Rect: content.Inset([4]float32{4, 2, 4, 2})}, rgb(uint32(value)), rgb(0x777777))
	default:
		if b.Style.Appearance != style.AppearanceNone || b.Widget == layout.Slider || b.Widget == layout.Progress {
			r.control(&a, themeOf(b))
		}
	}
}

func (r *recorder) control(a *area, t theme) {
	b, box := a.box, a.shape.Rect
	side := min(box.W, box.H)
	square := centred(centreOf(box), side, side)
	switch el := b.Node; b.Widget {
	case layout.Checkbox:
		r.checkbox(el, square, t)
	case layout.Radio:
		if !el.Has(dom.Checked) {
			r.plate(display.Rounded(square, side), t.background, t.border)
			return
		}
		r.plate(display.Rounded(square, side), t.background, t.accent)
		r.dot(square.Grown(-side/5), t.accent)
	case layout.Slider:
		const thumb, trackHeight = 16, 8
		x := box.X + thumb/2 + (box.W-thumb)*float32(el.RangeFraction())
		track := centred(centreOf(box), box.W-2, trackHeight)
		r.gauge(track, 0, x-track.X, t.accent, t)
		r.dot(centred(display.Point{X: x, Y: centreOf(box).Y}, thumb-1, thumb-1), t.accent)
	case layout.Progress:
		track := centred(centreOf(box), box.W, box.H/2)
		if done := float32(el.RangeFraction()); done >= 0 {
			r.gauge(track, 0, done*track.W, t.accent, t)
		} else {
			r.gauge(track, 0.4*track.W, 0.2*track.W, t.accent, t)
		}
	case layout.Meter:
		color := [...]uint32{0x107c10, 0xffb900, 0xd83b01}[el.MeterRegion()]
		r.gauge(centred(centreOf(box), box.W, box.H/2), 0, box.W*float32(el.RangeFraction()), rgb(color), t)
	case layout.Dropdown:
		const inset, width, height = 8, 8, 4
		padding := a.inside(style.PaddingBox)
		at := display.Point{X: padding.Right() - inset, Y: centreOf(box).Y}
		if b.Style.Direction == style.DirectionRTL {
			at.X = padding.X + inset
		}
		arrow := figure(centred(at, width, height), 0, 0, 0.5, 1, 1, 0)
		r.Stroke(arrow, display.Stroke{Width: 2}, display.Brush{Color: svg.ColorOf(b.Style, b.Style.Color)})
	}
}

func (r *recorder) checkbox(el *dom.Node, box display.Rect, t theme) {
	shape := display.Rounded(box, controlRadius)
	mark := figure(box, 0.2, 0.5, 0.4, 0.7, 0.8, 0.2)
	switch {
	case el.Has(dom.Indeterminate):
		mark = figure(box, 0.2, 0.5, 0.8, 0.5)
	case !el.Has(dom.Checked):
		r.plate(shape, t.background, t.border)
		return
	}
	r.RoundRect(shape, t.accent)
	r.Stroke(mark, display.Stroke{Width: box.H * 0.16}, display.Brush{Color: t.background})
}

// gauge draws a track with one stretch of it in a colour.
func (r *recorder) gauge(track display.Rect, from, length float32, color display.Color, t theme) {
	shape := display.Rounded(track, track.H)
	r.plate(shape, t.fill, withAlpha(t.border, t.border.A/2))
	r.PushClip(display.RoundRect{Rect: display.Rect{X: track.X + from, Y: track.Y, W: length, H: track.H}})
	r.RoundRect(shape, color)
	r.Pop()
}

// dot draws a circle where it is, without snapping it to pixels.
func (r *recorder) dot(box display.Rect, color display.Color) {
	var circle display.Path
	circle.RoundRect(display.Rounded(box, box.W))
	r.Fill(circle, display.NonZero, display.Brush{Color: color})
}

// centred returns a rectangle around a point, moved to start on a whole pixel.
func centred(at display.Point, width, height float32) display.Rect {
	return display.Rect{X: round(at.X - width/2), Y: round(at.Y - height/2), W: width, H: height}
}

// figure joins points that are given as fractions of box, x and y in turn.
func figure(box display.Rect, fractions ...float32) display.Path {
	points := make([]display.Point, len(fractions)/2)
	for i := range points {
		points[i] = display.Point{X: box.X + box.W*fractions[2*i], Y: box.Y + box.H*fractions[2*i+1]}
	}
	var p display.Path
	p.Polyline(points...)
	return p
}
