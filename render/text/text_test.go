package text

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"miniagent/agent/fixture"
)

func TestMain(m *testing.M) { fixture.RunSeeded(m, 200) }

func TestResolveFamily(t *testing.T) {
	for list, want := range map[string]Family{
		"ARIAL":                         Sans,
		"Helvetica Neue,Courier":        Mono,
		"-apple-system,Segoe UI,Tinos":  Serif,
		"Menlo,ui-monospace,monospace":  Mono,
		"No Such Face":                  Serif,
		"Roboto,sans-serif,Courier New": Sans,
	} {
		if got := ResolveFamily(strings.Split(list, ",")); got != want {
			t.Errorf("%s: family %d, want %d", list, got, want)
		}
	}
}

// The expected values in these tests are Chromium's.
func TestWidth(t *testing.T) {
	const pangram = "Hamburgefonstiv Hamburgefonstiv"
	for _, test := range []struct {
		family Family
		size   float32
		text   string
		want   float64
	}{
		{Sans, 16, pangram, 246.34375},
		{Sans, 13.3333, pangram, 205.203125},
		{Serif, 18.72, pangram, 265.796875},
		{Mono, 14.4, pangram, 267.71875},
		{Sans, 100, "A V", 155.671875},
		{Sans, 100, "11", 111.234375},
		{Serif, 100, "11", 96.296875},
		{Serif, 100, "ffl", 92.578125},
		{Sans, 100, "e\u0301", 55.625},
		{Sans, 100, "\u200b\u00ad", 0},
		{Sans, 100, "\u2011", 33.3125},
		{Sans, 100, "漢あ", 200},
		{Sans, 100, "✓", 83.796875},
	} {
		got := Font{Family: test.family, Size: test.size}.Width(test.text)
		if rounded := math.Ceil(float64(got)*64) / 64; rounded != test.want {
			t.Errorf("%q in family %d at %v: width %v, want %v", test.text, test.family, test.size, rounded, test.want)
		}
	}
}

func TestMetrics(t *testing.T) {
	for _, test := range []struct {
		font                      Font
		ascent, line, inputOf100s float32
	}{
		{Font{Family: Sans, Size: 11}, 10, 12, 657},
		{Font{Family: Sans, Size: 13.3333}, 12, 15, 809},
		{Font{Family: Sans, Size: 16}, 14, 18, 955},
		{Font{Family: Serif, Size: 16}, 14, 18, 919},
		{Font{Family: Mono, Size: 16}, 13, 18, 1000},
	} {
		m := test.font.Metrics()
		input := -floor(-(99*m.AvgCharWidth + m.MaxCharWidth))
		if m.Ascent != test.ascent || m.LineSpacing() != test.line || input != test.inputOf100s {
			t.Errorf("%+v: ascent %v, line %v, input %v", test, m.Ascent, m.LineSpacing(), input)
		}
		if m.XHeight <= 0 || m.CapHeight <= m.XHeight || m.UnderlineThickness <= 0 {
			t.Errorf("%+v: metrics %+v", test.font, m)
		}
	}
}

func TestEmojiSequenceIsOneAdvance(t *testing.T) {
	for _, s := range []string{"👨\u200d👩\u200d👧", "👍🏽", "🇳🇴"} {
		if got := (Font{Size: 20}).Width(s); got != 20 {
			t.Errorf("%q is %v wide, want 20", s, got)
		}
	}
}

func drawFont(t *rapid.T) Font {
	return Font{
		Family: Family(rapid.IntRange(0, 2).Draw(t, "family")),
		Bold:   rapid.Bool().Draw(t, "bold"),
		Italic: rapid.Bool().Draw(t, "italic"),
		Size:   unitsPerEm,
	}
}

func TestWidthAgreesWithShaper(t *testing.T) {
	// "1" is left out: its kerning is not the embedded version's.
	alphabets := []string{
		"AVWTYLPFfilrvwyaeo .,-’“023éÅüß\u00a0",
		"АГТУЧагтудл .,-",
		"ΑΓΔΛΤΥαγλτοχ .,",
	}
	rapid.Check(t, func(t *rapid.T) {
		font := drawFont(t)
		alphabet := []rune(rapid.SampledFrom(alphabets).Draw(t, "alphabet"))
		runes := append(alphabet[:1:1], rapid.SliceOf(rapid.SampledFrom(alphabet)).Draw(t, "text")...)
		shaper.Lock()
		shaped := shape(embeddedShaper(font.face().index), runes)
		shaper.Unlock()
		var want float32
		for _, p := range shaped.Pos {
			want += float32(p.XAdvance)
		}
		if got := font.Width(string(runes)); got != want {
			t.Fatalf("%q: width %v, the shaper's %v", string(runes), got, want)
		}
	})
}

func TestAdvancesAddUpToWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		font, s := drawFont(t), rapid.String().Draw(t, "text")
		font.LetterSpacing = float32(rapid.IntRange(0, 1).Draw(t, "letter-spacing"))
		font.WordSpacing = float32(rapid.IntRange(0, 1).Draw(t, "word-spacing"))
		var sum float32
		for _, advance := range font.Advances(nil, s) {
			sum += advance
		}
		if width := font.Width(s); sum != width {
			t.Fatalf("advances add up to %v, width is %v", sum, width)
		}
	})
}

func TestBreaks(t *testing.T) {
	for _, test := range []struct {
		mode WordBreak
		want string
	}{
		{BreakNormal, " |one  |two\n|three "},
		{BreakNormal, "well-|known |-5 |A-|1"},
		{BreakNormal, "http://a.b/c/d?|e=f"},
		{BreakNormal, "f(x)|[1]"},
		{BreakNormal, "no\u00a0break |soft\u00ad|hyphen |zero\u200b|width"},
		{BreakNormal, "yes|—|no |café"},
		{BreakNormal, "漢|字。|か|な"},
		{KeepAll, "漢字。|かな"},
		{BreakAll, "a|b, |(c|é)"},
		{BreakAnywhere, "a|,| |e\u0301|👍🏽"},
	} {
		s := strings.ReplaceAll(test.want, "|", "")
		got := s
		for _, offset := range slices.Backward(Breaks(nil, s, test.mode)) {
			got = got[:offset] + "|" + got[offset:]
		}
		if got != test.want {
			t.Errorf("mode %d: %q, want %q", test.mode, got, test.want)
		}
	}
}

// extent is a Pen that records the bounds of the points on an outline.
type extent struct{ left, top, right, bottom float32 }

func (e *extent) MoveTo(x, y float32) {
	*e = extent{min(e.left, x), min(e.top, y), max(e.right, x), max(e.bottom, y)}
}
func (e *extent) LineTo(x, y float32)             { e.MoveTo(x, y) }
func (e *extent) QuadTo(_, _, x, y float32)       { e.MoveTo(x, y) }
func (e *extent) CubeTo(_, _, _, _, x, y float32) { e.MoveTo(x, y) }
func (e *extent) ClosePath()                      {}

func TestGlyphsStayWithinTheMeasuredBox(t *testing.T) {
	font := Font{Family: Sans, Size: 20}
	m := font.Metrics()
	var pages sync.WaitGroup
	for _, s := range []string{"Hello, world", "x\u0301", "שלום עולם", "漢字 ✓", "مرحبا"} {
		pages.Go(func() {
			var ink extent
			for _, g := range font.Shape(nil, s) {
				g.ID.Outline(&ink, g.Size, g.X, g.Y)
			}
			width := font.Width(s)
			if ink.left < -2 || ink.right < width/2 || ink.right > width+2 || ink.top > -5 || ink.top < -m.Ascent-2 || ink.bottom > m.Descent+2 {
				t.Errorf("%q, %v wide, has ink in %+v", s, width, ink)
			}
		})
	}
	pages.Wait()
}

func FuzzText(f *testing.F) {
	f.Add("a-b \u200dא\u0301 漢\xff", uint8(0))
	f.Fuzz(func(t *testing.T, s string, mode uint8) {
		previous := int32(0)
		for _, offset := range Breaks(nil, s, WordBreak(mode%4)) {
			if offset <= previous || int(offset) >= len(s) {
				t.Fatalf("break at %d after %d in %q", offset, previous, s)
			}
			previous = offset
		}
		Font{Size: 16}.Shape(nil, s)
	})
}

func BenchmarkOpenFace(b *testing.B) {
	for b.Loop() {
		openFace(0)
	}
}

func BenchmarkWidth(b *testing.B) {
	font := Font{Family: Sans, Size: 16}
	for b.Loop() {
		font.Width("Customer 4711")
	}
}
