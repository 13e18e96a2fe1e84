package paint

import (
	"math"
	"slices"
	"strings"

	"miniagent/render/layout"
	"miniagent/render/paint/display"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// fragmentShape is square where an inline box is broken across lines.
func fragmentShape(f *layout.Fragment, origin layout.Point) display.RoundRect {
	box := rectOf(f.Rect.Moved(origin))
	if f.Box.Kind != layout.Inline {
		return display.RoundRect{Rect: box}
	}
	shape := borderShape(f.Box.Style, box)
	if !f.Left {
		shape.Radii[style.TopLeft], shape.Radii[style.BottomLeft] = display.Point{}, display.Point{}
	}
	if !f.Right {
		shape.Radii[style.TopRight], shape.Radii[style.BottomRight] = display.Point{}, display.Point{}
	}
	return shape
}

func (r *recorder) fragment(f *layout.Fragment, origin layout.Point) {
	b := f.Box
	switch {
	case b.Kind == layout.Text:
		r.text(f, origin)
	case b.Kind == layout.Inline && isDecorated(b.Style):
		a := area{b, origin, fragmentShape(f, origin), widthsOf(b.Border), widthsOf(b.Padding)}
		if !f.Left {
			a.border[display.Left], a.padding[display.Left] = 0, 0
		}
		if !f.Right {
			a.border[display.Right], a.padding[display.Right] = 0, 0
		}
		r.shadows(b.Style, a.shape, false)
		r.background(&a)
		r.shadows(b.Style, a.inside(style.PaddingBox), true)
		r.border(&a)
	}
}

func (r *recorder) runOf(f *layout.Fragment, origin layout.Point) display.Run {
	font := r.tree.Font(f.Box.Style)
	font.WordSpacing += f.Justify.Px32()
	return display.Run{
		Origin: display.Point{X: (origin.X + f.Rect.X).Px32(), Y: (origin.Y + f.Baseline).Px32()},
		Width:  f.Rect.W.Px32(), Font: font, Text: f.Text,
	}
}

func (r *recorder) text(f *layout.Fragment, origin layout.Point) {
	s, run := f.Box.Style, r.runOf(f, origin)
	if strings.TrimSpace(run.Text) == "" {
		run.Text = ""
	} else {
		r.stats.Contentful = true
	}
	for _, shadow := range slices.Backward(s.TextShadow) {
		cast := run
		cast.Origin = display.Point{X: run.Origin.X + float32(shadow.X), Y: run.Origin.Y + float32(shadow.Y)}
		r.PushFilter(display.Filter{Blur: float32(shadow.Blur / 2)})
		r.Run(cast, svg.ColorOf(s, shadow.Color))
		r.Pop()
	}
	r.textDecorations(s, &run, style.Underline)
	r.textDecorations(s, &run, style.Overline)
	r.Run(run, svg.ColorOf(s, s.TextFillColor))
	r.textDecorations(s, &run, style.LineThrough)
}

// textDecorations draws one kind of line where Blink puts it.
func (r *recorder) textDecorations(s *style.Style, run *display.Run, kind style.DecorationLine) {
	for _, d := range s.Decorations {
		if d.Line&kind == 0 {
			continue
		}
		size, ascent := run.Font.Size, run.Font.Metrics().Ascent
		thickness := size / 10
		if d.Thickness.IsNumeric() {
			thickness = resolve(d.Thickness, size) + 0.5
		}
		line := display.Rect{X: run.Origin.X, Y: run.Origin.Y, W: run.Width, H: float32(max(1, display.Floor(thickness)))}
		switch {
		case kind == style.Overline:
			line.Y -= ascent + line.H
		case kind == style.LineThrough:
			line.Y -= ascent/3 + line.H/2
		case s.TextUnderlineOffset.IsNumeric():
			line.Y += resolve(s.TextUnderlineOffset, size)
		default:
			line.Y += float32(max(1, math.Ceil(float64(thickness/2))))
		}
		r.decorationLine(line, d.Style, svg.ColorOf(s, d.Color))
	}
}

func (r *recorder) decorationLine(line display.Rect, kind style.DecorationStyle, color display.Color) {
	broken := func(pattern display.LineStyle) {
		r.Border(display.RoundRect{Rect: line}, display.Border{display.Top: {Width: line.H, Color: color, Style: pattern}})
	}
	switch kind {
	case style.DecorationDotted:
		broken(display.Dotted)
	case style.DecorationDashed:
		broken(display.Dashed)
	case style.DecorationWavy:
		const maxWaves = 4096
		var wave display.Path
		length, swing, y := 4*line.H+4, 3*line.H+2, line.Y+line.H+1
		wave.MoveTo(line.X, y)
		for i := range min(maxWaves, 1+display.Floor(line.W/length)) {
			x := line.X + float32(i)*length
			wave.CubeTo(display.Point{X: x + length/2, Y: y + swing}, display.Point{X: x + length/2, Y: y - swing}, display.Point{X: x + length, Y: y})
		}
		r.PushClip(display.RoundRect{Rect: line.Inset([4]float32{-swing, 0, -swing, 0})})
		r.Stroke(wave, display.Stroke{Width: line.H}, display.Brush{Color: color})
		r.Pop()
	case style.DecorationDouble:
		r.Rect(line.Moved(0, line.H+1), color)
		fallthrough
	default:
		r.Rect(line, color)
	}
}
