package raster

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"miniagent/agent/fixture"
	"miniagent/render/paint/display"
	"miniagent/render/text"
)

func TestMain(m *testing.M) { fixture.RunSeeded(m, 200) }

type (
	rect    = display.Rect
	point   = display.Point
	builder = display.Builder
)

var (
	white = display.Color{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	black = display.Color{A: 0xff}
	red   = display.Color{R: 0xff, A: 0xff}
	blue  = display.Color{B: 0xff, A: 0xff}
	gray  = display.Color{R: 0x80, G: 0x80, B: 0x80, A: 0xff}
	box   = display.RoundRect{Rect: rect{X: 10, Y: 10, W: 40, H: 40}}
)

// halves is a picture that is red on the left and blue on the right.
func halves(t testing.TB, size int) *display.Image {
	t.Helper()
	m := image.NewRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		m.Set(i%size, i/size, []color.Color{red, blue}[i%size*2/size])
	}
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		t.Fatal(err)
	}
	picture, err := display.NewImage(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func nestedSquares() display.Path {
	var p display.Path
	p.RoundRect(box)
	p.RoundRect(box.Grown(-10))
	return p
}

func TestPixels(t *testing.T) {
	type pixels map[image.Point]display.Color
	for name, c := range map[string]struct {
		draw func(b *builder)
		want pixels
	}{
		"edges snap": {
			func(b *builder) { b.Rect(rect{X: 9.6, Y: 10.4, W: 10, H: 0.1}, red) },
			pixels{{9, 10}: white, {10, 10}: red, {19, 10}: red, {20, 10}: white, {10, 11}: white},
		},
		"translucent": {
			func(b *builder) { b.RoundRect(box, display.Color{A: 0x7f}) },
			pixels{{10, 10}: gray, {49, 49}: gray},
		},
		"round corners": {
			func(b *builder) { b.RoundRect(display.Rounded(box.Rect, 20), red) },
			pixels{{14, 14}: white, {17, 17}: red, {45, 45}: white, {30, 10}: red, {49, 30}: red},
		},
		"mitred border": {
			func(b *builder) {
				b.Border(box, display.Border{{Width: 8, Color: red}, {Width: 8, Color: blue}, {}, {Width: 8, Color: blue}})
			},
			pixels{{15, 11}: red, {11, 15}: blue, {12, 12}: {R: 0x80, B: 0x80, A: 0xff}, {30, 30}: white, {49, 49}: blue},
		},
		"double border": {
			func(b *builder) { b.Frame(box, display.Edge{Width: 6, Color: red, Style: display.Double}) },
			pixels{{30, 11}: red, {30, 12}: white, {30, 14}: red, {30, 16}: white},
		},
		"dashed border": {
			func(b *builder) { b.Frame(box, display.Edge{Width: 1, Color: red, Style: display.Dashed}) },
			pixels{{12, 10}: red, {13, 10}: white, {15, 10}: red, {15, 11}: white},
		},
		"opacity is of the group": {
			func(b *builder) {
				b.PushOpacity(0.5)
				b.RoundRect(box, red)
				b.RoundRect(box, black)
			},
			pixels{{30, 30}: gray},
		},
		"round clip": {
			func(b *builder) {
				b.PushClip(display.Rounded(box.Rect, 20))
				b.Rect(rect{W: 60, H: 60}, red)
			},
			pixels{{5, 30}: white, {14, 14}: white, {17, 17}: red, {45, 45}: white},
		},
		"rotation": {
			func(b *builder) {
				b.PushTransform(display.Translate(30, 30).Mul(display.Rotate(0.785)))
				b.Rect(rect{X: -15, Y: -15, W: 30, H: 30}, red)
			},
			pixels{{30, 11}: red, {16, 16}: white},
		},
		"gradient": {
			func(b *builder) {
				b.Gradient(box, display.LinearGradient(point{X: 20.5}, point{X: 40.5}, display.Stop{Color: black}, display.Stop{Offset: 1, Color: white}))
			},
			pixels{{12, 30}: black, {30, 30}: gray, {45, 30}: white},
		},
		"shadow stays outside its box": {
			func(b *builder) {
				b.Shadow(box.Grown(-10), display.Shadow{Offset: point{X: 15}, Blur: 2, Color: black})
			},
			pixels{{38, 30}: white, {45, 30}: black, {45, 12}: white},
		},
		"inset shadow": {
			func(b *builder) { b.Shadow(box, display.Shadow{Spread: 6, Blur: 2, Color: black, Inset: true}) },
			pixels{{9, 30}: white, {10, 30}: black, {30, 30}: white},
		},
		"non-zero": {
			func(b *builder) { b.Fill(nestedSquares(), display.NonZero, display.Brush{Color: red}) },
			pixels{{15, 30}: red, {30, 30}: red},
		},
		"even-odd": {
			func(b *builder) { b.Fill(nestedSquares(), display.EvenOdd, display.Brush{Color: red}) },
			pixels{{15, 30}: red, {30, 30}: white},
		},
		"a path far larger than the surface": {
			func(b *builder) {
				var p display.Path
				p.Polygon(point{X: -1e6, Y: -1e6}, point{X: 1e6, Y: 1e6}, point{X: -1e6, Y: 1e6})
				b.Fill(p, display.NonZero, display.Brush{Color: red})
			},
			pixels{{10, 40}: red, {40, 10}: white},
		},
		"image enlarged": {
			func(b *builder) { b.Image(halves(t, 2), box.Rect, display.Pixelated) },
			pixels{{29, 30}: red, {30, 30}: blue},
		},
		"image shrunk": {
			func(b *builder) { b.Image(halves(t, 500), box.Rect, display.Smooth) },
			pixels{{28, 30}: red, {31, 30}: blue},
		},
		"tiles": {
			func(b *builder) {
				b.PushTile(box.Rect, rect{X: 30, Y: 30, W: 8, H: 8})
				b.Rect(rect{X: 30, Y: 30, W: 4, H: 4}, red)
			},
			pixels{{14, 14}: red, {18, 14}: white, {46, 46}: red, {6, 6}: white},
		},
		"text": {
			func(b *builder) { b.Text(point{X: 10, Y: 50}, "HI", text.NewFont(text.Sans, 700, false, 40), blue) },
			pixels{{15, 45}: blue, {24, 45}: white, {15, 51}: white},
		},
	} {
		var b builder
		b.Rect(rect{W: 60, H: 60}, white)
		c.draw(&b)
		picture := Draw(b.Finish(), 60, 60, 1)
		for at, want := range c.want {
			got := picture.RGBAAt(at.X, at.Y)
			near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 4 }
			if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || got.A != want.A {
				t.Errorf("%s: pixel %v is %v, want %v", name, at, got, want)
			}
		}
	}
}

// anyDrawing generates one call, or one Push or Pop, on a builder.
func anyDrawing(picture *display.Image) *rapid.Generator[func(*builder, *int)] {
	return rapid.Custom(func(t *rapid.T) func(*builder, *int) {
		number := func(from, to int) float32 { return float32(rapid.IntRange(7*from, 7*to).Draw(t, "n")) / 7 }
		pick := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "pick") }
		r := rect{X: number(-20, 90), Y: number(-20, 90), W: number(0, 80), H: number(0, 80)}
		shape, at, amount := display.Rounded(r, number(0, 30)*float32(pick(2))), point{X: r.X, Y: r.Y}, number(0, 8)
		color := display.Color{R: uint8(number(0, 255)), G: uint8(number(0, 255)), A: uint8(number(60, 255))}
		edge, variant := display.Edge{Width: amount, Color: color, Style: display.LineStyle(pick(8))}, pick(3)
		gradient := display.LinearGradient(at, point{X: 50, Y: 60}, display.Stop{Color: color}, display.Stop{Offset: 1, Color: blue})
		gradient.Kind = display.GradientKind(variant)
		var path display.Path
		path.RoundRect(shape)
		path.Polyline(at, point{X: r.W, Y: r.H}, point{X: 40, Y: 5})
		calls := []func(b *builder){
			func(b *builder) { b.RoundRect(shape, color) },
			func(b *builder) { b.Gradient(shape, gradient) },
			func(b *builder) { b.Frame(shape, edge) },
			func(b *builder) { b.Border(shape, display.Border{edge, {Width: 3, Color: red}, {}, edge}) },
			func(b *builder) {
				b.Shadow(shape, display.Shadow{Offset: point{X: 3, Y: -2}, Blur: amount, Spread: 1, Color: color, Inset: variant == 0})
			},
			func(b *builder) { b.Fill(path, display.FillRule(variant%2), display.Brush{Gradient: gradient}) },
			func(b *builder) {
				b.Stroke(path, display.Stroke{Width: amount, Join: display.Join(variant)}, display.Brush{Color: color})
			},
			func(b *builder) { b.Text(at, "Åfjord", text.NewFont(text.Serif, 400, true, 8+3*amount), color) },
			func(b *builder) { b.Image(picture, r, display.Smooth) },
		}
		pushes := []func(b *builder){
			func(b *builder) { b.PushClip(shape) },
			func(b *builder) { b.PushOpacity(amount / 8) },
			func(b *builder) { b.PushFilter(display.Filter{Blur: amount / 2}) },
			func(b *builder) { b.PushTransform(display.Matrix{A: 0.5 + amount/8, D: 1, E: r.X, F: 0.3}) },
			func(b *builder) { b.PushTransform(display.Rotate(float64(amount) / 9)) },
			func(b *builder) { b.PushTile(r, rect{W: 30, H: 25.5}) },
		}
		which := pick(len(calls) + len(pushes) + 3)
		return func(b *builder, open *int) {
			switch {
			case which < len(calls):
				calls[which](b)
			case which < len(calls)+len(pushes):
				pushes[which-len(calls)](b)
				*open++
			case *open > 0:
				b.Pop()
				*open--
			}
		}
	})
}

func TestRedrawingDamageEqualsDrawingAfresh(t *testing.T) {
	drawing := anyDrawing(halves(t, 50))
	rapid.Check(t, func(t *rapid.T) {
		const size = 128
		scale := rapid.SampledFrom([]float32{1, 1.25, 2}).Draw(t, "scale")
		calls := rapid.SliceOfN(drawing, 8, 24).Draw(t, "calls")
		var b builder
		var surface Surface
		surface.Resize(int(size*scale), int(size*scale), scale)
		for frame := range 4 {
			open := 0
			for _, call := range calls {
				call(&b, &open)
			}
			list := b.Finish()
			surface.Update(list)
			if !bytes.Equal(surface.Image().Pix, Draw(list, size, size, scale).Pix) {
				t.Fatalf("frame %d differs from a fresh drawing", frame)
			}
			at := rapid.IntRange(0, len(calls)-2).Draw(t, "at")
			calls = slices.Replace(calls, at, at+rapid.IntRange(0, 1).Draw(t, "removed"), drawing.Draw(t, "added"))
		}
	})
}

// panels is a window full of cards, bars and text.
func panels(b *builder, frame int) *display.List {
	b.Rect(rect{W: 1280, H: 800}, display.Color{R: uint8(frame), A: 0xff})
	font := text.NewFont(text.Sans, 400, false, 13)
	for i := range 12 {
		card := display.Rounded(rect{X: float32(8 + i%4*318), Y: float32(8 + i/4*264), W: 310, H: 256}, 8)
		b.Shadow(card, display.Shadow{Offset: point{Y: 2}, Blur: 6, Color: display.Color{A: 0x40}})
		b.RoundRect(card, white)
		b.Frame(card, display.Edge{Width: 1, Color: gray})
		b.PushClip(card)
		for line := range 12 {
			y := card.Y + float32(20*line+8)
			b.RoundRect(display.Rounded(rect{X: card.X + 8, Y: y, W: 200, H: 18}, 4), display.Color{B: 0xff, A: 0x20})
			b.Text(point{X: card.X + 12, Y: y + 14}, fmt.Sprint("setTimeout callback, line ", line), font, black)
		}
		b.Pop()
	}
	return b.Finish()
}

func BenchmarkFullFrame(b *testing.B) {
	var builder builder
	lists := []*display.List{panels(&builder, 0), panels(&builder, 1)}
	var surface Surface
	surface.Resize(1280, 800, 1)
	for i := 0; b.Loop(); i++ {
		surface.Update(lists[i%2])
	}
}
