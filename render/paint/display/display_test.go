package display

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"reflect"
	"strings"
	"testing"

	"miniagent/render/text"
)

var (
	black      = Color{A: 0xff}
	red        = Color{R: 0xff, A: 0xff}
	everywhere = Rect{-1e6, -1e6, 2e6, 2e6}
)

// rows draws a thousand rows, of which one is red.
func rows(b *Builder, marked int) *List {
	for i := range 1000 {
		color := black
		if i == marked {
			color = red
		}
		b.Rect(Rect{0, float32(10 * i), 100, 8}, color)
	}
	return b.Finish()
}

func encodePNG(t testing.TB, m image.Image) []byte {
	t.Helper()
	var buf bytes.Buffer
	if err := png.Encode(&buf, m); err != nil {
		t.Fatal(err)
	}
	return buf.Bytes()
}

// sampler has one item of each kind, and returns them as they should read back.
func sampler(t testing.TB) (*List, []Item) {
	t.Helper()
	picture, err := NewImage(encodePNG(t, image.NewRGBA(image.Rect(0, 0, 40, 30))))
	if err != nil {
		t.Fatal(err)
	}
	var path Path
	path.RoundRect(Rounded(Rect{1, 2, 30, 40}, 5))
	shape, gradient := Rounded(Rect{1, 2, 30, 40}, 3), LinearGradient(Point{}, Point{10, 0}, Stop{0, red}, Stop{1, black})
	items := []Item{
		{Op: OpFill, Shape: shape, Color: red},
		{Op: OpGradient, Shape: shape, Brush: Brush{Gradient: gradient}},
		{Op: OpBorder, Shape: shape, Border: Border{{1, red, Dashed}, {2, black, Ridge}}},
		{Op: OpShadow, Shape: shape, Shadow: Shadow{Point{1, 2}, 3, 4, red, true}},
		{Op: OpPath, Path: path, Stroke: Stroke{2, RoundCap, BevelJoin, 3, []float32{1, 2}, 4}, Brush: Brush{Color: red}},
		{Op: OpText, Color: red, Run: Run{Point{1, 20}, 30, text.Font{Family: text.Mono, Italic: true, Size: 12}, "naïve"}},
		{Op: OpImage, Shape: RoundRect{Rect: shape.Rect}, Image: picture, Sampling: Pixelated},
	}
	var b Builder
	b.RoundRect(shape, red)
	b.Gradient(shape, gradient)
	b.Border(shape, items[2].Border)
	b.Shadow(shape, items[3].Shadow)
	b.Stroke(path, items[4].Stroke, items[4].Brush)
	b.Run(items[5].Run, red)
	b.Image(picture, shape.Rect, Pixelated)
	return b.Finish(), items
}

func TestItemsSurviveTheWire(t *testing.T) {
	list, want := sampler(t)
	received, err := new(Decoder).Decode(new(Encoder).Append(nil, list))
	if err != nil {
		t.Fatal(err)
	}
	var got []Item
	for it := range received.Items(everywhere, new(Item)) {
		it.Bounds = Rect{}
		got, *it = append(got, *it), Item{}
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestUnchangedPartsAreSharedAndSentOnce(t *testing.T) {
	var (
		b       Builder
		encoder Encoder
		decoder Decoder
	)
	seen := map[uint64]bool{}
	var sent, kept [3]int
	for i, marked := range []int{-1, 500, 500} {
		list := rows(&b, marked)
		message := encoder.Append(nil, list)
		received, err := decoder.Decode(message)
		if err != nil || received.Hash() != list.Hash() {
			t.Fatalf("frame %d: hash %x, want %x; error %v", i, received.Hash(), list.Hash(), err)
		}
		sent[i], kept[i] = len(message), received.Footprint(seen)
	}
	if sent[1] > sent[0]/8 || kept[1] > kept[0]/8 || sent[2] > 16 || kept[2] != 0 {
		t.Errorf("bytes sent %v and kept %v: a small change should cost little, and none nothing", sent, kept)
	}
}

func TestTheWireForgetsWhatIsNoLongerUsed(t *testing.T) {
	var (
		b       Builder
		encoder Encoder
		decoder Decoder
	)
	const frames, size = 64, 1 << 20
	for i := range frames {
		b.Rect(Rect{W: 1, H: 1}, red)
		b.Image(newImage(bytes.Repeat([]byte{byte(i % 40)}, size), 1, 1), Rect{W: 1, H: 1}, Smooth)
		if _, err := decoder.Decode(encoder.Append(nil, b.Finish())); err != nil {
			t.Fatalf("frame %d: %v", i, err)
		}
	}
	if limit := wireSlack/size + 3; len(decoder.images) > limit {
		t.Errorf("the decoder holds %d images, want at most %d", len(decoder.images), limit)
	}
}

func TestAMissedMessageIsAnError(t *testing.T) {
	var b Builder
	var encoder Encoder
	encoder.Append(nil, rows(&b, 0))
	if _, err := new(Decoder).Decode(encoder.Append(nil, rows(&b, 1))); !errors.Is(err, errUnknown) {
		t.Errorf("got %v, want %v", err, errUnknown)
	}
}

func FuzzDecode(f *testing.F) {
	list, _ := sampler(f)
	message := new(Encoder).Append(nil, list)
	f.Add(message)
	f.Add(message[:len(message)/2])
	f.Fuzz(func(t *testing.T, message []byte) {
		list, err := new(Decoder).Decode(message)
		if err != nil {
			return
		}
		for range list.Items(everywhere, new(Item)) {
		}
		again, err := new(Decoder).Decode(new(Encoder).Append(nil, list))
		if err != nil || again.Hash() != list.Hash() {
			t.Errorf("a decoded list does not survive another trip: %v", err)
		}
	})
}

func TestDamage(t *testing.T) {
	var b Builder
	moved := func(marked int, by float32) *List {
		inner := rows(&b, marked)
		b.PushClip(RoundRect{Rect: Rect{0, 0, 50, 100}})
		b.Embed(inner, Point{Y: by}, 2)
		return b.Finish()
	}
	pair := func(first, second Color) *List {
		b.Rect(Rect{0, 0, 10, 10}, first)
		b.Rect(Rect{0, 0, 10, 10}, second)
		return b.Finish()
	}
	for name, c := range map[string]struct {
		before, after *List
		want          []Rect
	}{
		"same":               {rows(&b, 3), rows(&b, 3), nil},
		"two rows":           {rows(&b, 3), rows(&b, 50), []Rect{{0, 30, 100, 8}, {0, 500, 100, 8}}},
		"out of view":        {rows(&b, 800), rows(&b, 900), nil},
		"inside groups":      {moved(-1, 0), moved(1, 0), []Rect{{0, 20, 50, 16}}},
		"scrolled in a clip": {moved(1, 0), moved(1, -5), []Rect{{0, 0, 50, 100}}},
		"reordered":          {pair(red, black), pair(black, red), []Rect{{0, 0, 10, 10}}},
		"from nothing":       {nil, pair(red, black), []Rect{{0, 0, 10, 10}}},
	} {
		if got := Damage(c.before, c.after, Rect{W: 800, H: 600}); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestWhatCannotBeDrawnIsLeftOut(t *testing.T) {
	var b Builder
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, r := range []Rect{{}, {W: -1, H: 1}, {X: nan, W: 1, H: 1}, {W: inf, H: 1}} {
		b.Rect(r, red)
	}
	b.PushOpacity(0)
	b.Rect(Rect{W: 1, H: 1}, red)
	if list := b.Finish(); list != nil {
		t.Errorf("got a list with bounds %v", list.Bounds())
	}
}

func TestStrokedArea(t *testing.T) {
	var corner Path
	corner.Polyline(Point{0, 0}, Point{20, 0}, Point{20, 20})
	for _, c := range []struct {
		stroke  Stroke
		in, out Point
	}{
		{Stroke{Width: 4}, Point{21.9, -1.9}, Point{-0.1, 0}},
		{Stroke{Width: 4, MiterLimit: 1}, Point{20.9, -0.9}, Point{21.9, -1.9}},
		{Stroke{Width: 4, Join: RoundJoin}, Point{21.3, -1.3}, Point{21.6, -1.6}},
		{Stroke{Width: 4, Cap: SquareCap}, Point{-1.9, 1.9}, Point{17.9, 2.1}},
		{Stroke{Width: 4, Cap: RoundCap}, Point{-1.9, 0}, Point{-1.9, 1.9}},
		{Stroke{Width: 4, Dashes: []float32{5}}, Point{12, 0}, Point{7, 0}},
		{Stroke{Width: 4, Dashes: []float32{5}, DashOffset: -5}, Point{7, 0}, Point{12, 0}},
	} {
		area := corner.Stroked(&c.stroke, 0.01)
		if !area.Contains(c.in, NonZero, 1) || area.Contains(c.out, NonZero, 1) {
			t.Errorf("%+v should cover %v and not %v", c.stroke, c.in, c.out)
		}
	}
}

func TestAHugeImageIsRefusedFromItsHeader(t *testing.T) {
	gif := []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00")
	if _, err := NewImage(gif); err == nil || !strings.Contains(err.Error(), fmt.Sprint(MaxImagePixels)) {
		t.Errorf("got %v, want an error that states the limit", err)
	}
}

func BenchmarkRecordAndCompare(b *testing.B) {
	var builder Builder
	last := rows(&builder, 0)
	for i := 0; b.Loop(); i++ {
		list := rows(&builder, i%60)
		Damage(last, list, Rect{W: 800, H: 600})
		last = list
	}
}
