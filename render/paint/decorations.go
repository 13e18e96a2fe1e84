package paint

import (
	"slices"

	"miniagent/render/layout"
	"miniagent/render/paint/display"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// isDecorated reports whether a box has a background, a border or a shadow.
func isDecorated(s *style.Style) bool {
	return hasBackground(s) || s.BorderWidth != [4]float64{} || len(s.BoxShadow) > 0
}

func hasBackground(s *style.Style) bool {
	return s.BackgroundColor.A != 0 || s.BackgroundColor.Current || len(s.BackgroundImage) > 1 || s.BackgroundImage[0] != nil
}

func hasOutline(s *style.Style) bool {
	return s.OutlineStyle == style.LineAuto || s.OutlineStyle > style.LineHidden && s.OutlineWidth > 0
}

func borderShape(s *style.Style, box display.Rect) display.RoundRect {
	return roundedBy(&s.BorderRadius, box)
}

func roundedBy(radii *[4]style.Pair, box display.Rect) display.RoundRect {
	// This keeps the sum of two radii finite.
	const largest = 1 << 24
	shape := display.RoundRect{Rect: box}
	for i := range radii {
		shape.Radii[i] = display.Point{X: min(largest, resolve(radii[i].X, box.W)), Y: min(largest, resolve(radii[i].Y, box.H))}
	}
	if shape.Square() {
		return shape
	}
	return shape.Fitted()
}

// An area is where a box, or a fragment of one, is decorated.
type area struct {
	box             *layout.Box
	origin          layout.Point // of box or, if that is inline, of its container
	shape           display.RoundRect
	border, padding [4]float32
}

// inside returns one of the nested boxes.
func (a *area) inside(which style.VisualBox) display.RoundRect {
	switch which {
	case style.PaddingBox:
		return a.shape.Inset(a.border)
	case style.ContentBox:
		return a.shape.Inset(a.border).Inset(a.padding)
	}
	return a.shape
}

func areaOf(b *layout.Box, origin layout.Point) area {
	return area{b, origin, borderShape(b.Style, rectOf(b.Decorated().Moved(origin))), widthsOf(b.Border), widthsOf(b.Padding)}
}

func (r *recorder) decorations(b *layout.Box, origin layout.Point) {
	s := b.Style
	r.noteUnsupported(s)
	if !isDecorated(s) || b.Kind == layout.Cell && s.EmptyCells == style.EmptyCellsHide && len(b.Children) == 0 {
		return
	}
	a := areaOf(b, origin)
	r.shadows(s, a.shape, false)
	if r.nativeFrame(b, a.shape.Rect) {
		return
	}
	if b != r.canvas {
		r.background(&a)
	}
	r.shadows(s, a.inside(style.PaddingBox), true)
	switch legend := b.Legend(); {
	case b.Kind == layout.Row || b.Kind == layout.RowGroup || b.Kind == layout.Column || b.Kind == layout.ColumnGroup:
	case b.HasCollapsedBorders():
	case legend != nil:
		r.borderAround(&a, rectOf(legend.BorderBox().Moved(origin.Add(legend.Pos))))
	default:
		r.border(&a)
	}
}

func (r *recorder) noteUnsupported(s *style.Style) {
	if len(s.BackdropFilter) > 0 {
		r.lack("CSS backdrop-filter")
	}
	if slices.ContainsFunc(s.Filter, func(f style.FilterFunction) bool { return f.Name == "drop-shadow" }) {
		r.lack("CSS filter: drop-shadow()")
	}
	if s.ClipPath != nil && s.ClipPath.Kind == style.ShapeURL {
		r.lack("CSS clip-path: url() on an HTML element")
	}
}

func (r *recorder) shadows(s *style.Style, shape display.RoundRect, inset bool) {
	for _, shadow := range slices.Backward(s.BoxShadow) {
		if shadow.Inset == inset {
			r.Shadow(shape, display.Shadow{
				Offset: display.Point{X: float32(shadow.X), Y: float32(shadow.Y)},
				Blur:   float32(shadow.Blur), Spread: float32(shadow.Spread),
				Color: svg.ColorOf(s, shadow.Color), Inset: inset,
			})
		}
	}
}

func (r *recorder) border(a *area) {
	if a.border == [4]float32{} {
		return
	}
	s := a.box.Style
	var border display.Border
	for side, width := range a.border {
		edge := display.Edge{Width: width, Color: svg.ColorOf(s, s.BorderColor[side]), Style: lineStyle(s.BorderStyle[side])}
		if edge.Style >= display.Groove && s.BorderColor[side].Current && a.box.Kind != layout.Table && a.box.Kind != layout.Cell {
			edge.Color = rgb(0xeeeeee) // Chromium's stand-in for a colour that was not given
		}
		border[side] = edge
	}
	r.Border(a.shape, border)
}

// borderAround leaves a gap in a fieldset's top border for its legend.
func (r *recorder) borderAround(a *area, legend display.Rect) {
	box := a.shape.Rect
	for _, inset := range [...][4]float32{
		{display.Right: box.Right() - legend.X},
		{display.Left: legend.Right() - box.X},
		{max(a.border[display.Top], legend.Bottom()-box.Y), box.Right() - legend.Right(), 0, legend.X - box.X},
	} {
		r.PushClip(display.RoundRect{Rect: box.Inset(inset)})
		r.border(a)
		r.Pop()
	}
}

func lineStyle(s style.LineStyle) display.LineStyle {
	switch s {
	case style.LineDashed:
		return display.Dashed
	case style.LineDotted:
		return display.Dotted
	case style.LineDouble:
		return display.Double
	case style.LineGroove:
		return display.Groove
	case style.LineRidge:
		return display.Ridge
	case style.LineInset:
		return display.Inset
	case style.LineOutset:
		return display.Outset
	}
	return display.Solid
}

// gridLines draws a cell's share of its table's collapsed borders.
func (r *recorder) gridLines(cell *layout.Box, origin layout.Point) {
	var buffer [4]layout.CollapsedEdge
	for _, e := range cell.CollapsedEdges(buffer[:0]) {
		line, side := rectOf(e.Rect.Moved(origin)), display.Top
		edge := display.Edge{Width: line.H, Color: svg.ColorOf(cell.Style, e.Color), Style: lineStyle(e.Style)}
		if e.Vertical {
			side, edge.Width = display.Left, line.W
		}
		if edge.Style == display.Solid {
			r.Rect(line, edge.Color)
			continue
		}
		var border display.Border
		border[side] = edge
		r.Border(display.RoundRect{Rect: line}, border)
	}
}

// focusRingWidth is the dark part of the ring. A pixel of white goes around it.
const focusRingWidth = 2

func (r *recorder) outline(s *style.Style, shape display.RoundRect) {
	color, offset := svg.ColorOf(s, s.OutlineColor), float32(s.OutlineOffset)
	if s.OutlineStyle != style.LineAuto {
		width := float32(s.OutlineWidth)
		r.Frame(shape.Grown(offset+width), display.Edge{Width: width, Color: color, Style: lineStyle(s.OutlineStyle)})
		return
	}
	if shape.Square() {
		shape = display.Rounded(shape.Rect, controlRadius)
	}
	ring := shape.Grown(offset + focusRingWidth/2)
	r.Frame(ring.Grown(1), display.Edge{Width: 2, Color: rgb(0xffffff)})
	r.Frame(ring, display.Edge{Width: focusRingWidth, Color: color})
}

// scrollbars draws thin overlay thumbs, which take no room and no input.
func (r *recorder) scrollbars(b *layout.Box, origin layout.Point) {
	const thickness, margin, shortest = 4, 2, 20
	s := b.Style
	if s.Resize != style.ResizeNone {
		r.resizeGrip(rectOf(b.PaddingBox().Moved(origin)))
	}
	if s.ScrollbarWidth == style.ScrollbarWidthNone {
		return
	}
	port, content := rectOf(b.PaddingBox()), rectOf(b.ScrollableOverflow())
	view, track := moved(port, b.Scroll()), moved(port, origin).Grown(-margin)
	// thumb returns where a thumb starts along its track, and its length.
	thumb := func(track, shown, whole, before float32) (float32, float32) {
		length := min(track, max(shortest, track*shown/whole))
		return (track - length) * min(1, max(0, before/(whole-shown))), length
	}
	draw := func(at display.Rect) { r.RoundRect(display.Rounded(at, thickness/2), withAlpha(rgb(0x808080), 0x80)) }
	if s.OverflowY != style.OverflowHidden && content.H >= port.H+1 {
		y, length := thumb(track.H, port.H, content.H, view.Y-content.Y)
		draw(display.Rect{X: track.Right() - thickness, Y: track.Y + y, W: thickness, H: length})
	}
	if s.OverflowX != style.OverflowHidden && content.W >= port.W+1 {
		x, length := thumb(track.W, port.W, content.W, view.X-content.X)
		draw(display.Rect{X: track.X + x, Y: track.Bottom() - thickness, W: length, H: thickness})
	}
}

func (r *recorder) resizeGrip(box display.Rect) {
	x, y := box.Right()-1, box.Bottom()-1
	for _, size := range [...]float32{3, 7} {
		r.Line(display.Point{X: x - size, Y: y}, display.Point{X: x, Y: y - size}, 1, rgb(0x666666))
	}
}
