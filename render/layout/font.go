package layout

import (
	"unicode/utf8"

	"miniagent/render/style"
	"miniagent/render/text"
)

// FaceOf selects the font that a computed font describes.
func FaceOf(f style.Font) text.Font {
	font := text.NewFont(text.ResolveFamily(f.Families()), f.Weight, f.Style != style.FontStyleNormal, float32(f.Size))
	font.NoKerning = f.NoKerning
	return font
}

// FontOf is the font that text in a style is measured and drawn with.
func FontOf(s *style.Style) text.Font { return spaced(FaceOf(s.Font), s) }

func spaced(font text.Font, s *style.Style) text.Font {
	font.LetterSpacing, font.WordSpacing = float32(s.LetterSpacing), float32(s.WordSpacing)
	return font
}

// A lineFont is a font with the vertical measures that a style gives it.
type lineFont struct {
	text.Font
	glyphs     extent // the font's ascent and descent
	bounds     extent // the same with the leading that line-height adds
	lineHeight Unit
	xHeight    Unit
}

// Kerning is what the end of one text and the start of the next gain by being set together.
func (f *lineFont) Kerning(before, after string) float32 {
	pair := [2]byte{before[len(before)-1], after[0]}
	if pair[0]|pair[1] >= utf8.RuneSelf {
		return 0
	}
	return f.Width(string(pair[:])) - f.Width(before[len(before)-1:]) - f.Width(after[:1])
}

// An extent is how far something reaches above and below its baseline.
type extent struct{ ascent, descent Unit }

// noExtent is what covering starts from.
var noExtent = extent{-Unbounded, -Unbounded}

func (e extent) height() Unit { return e.ascent + e.descent }

func (e extent) cover(o extent) extent {
	return extent{max(e.ascent, o.ascent), max(e.descent, o.descent)}
}

type fontKey struct {
	font           style.Font
	lineHeight     style.LineHeight
	letters, words float64
}

// maxFonts bounds the font cache, which an animated font size would grow forever.
const maxFonts = 512

// A fontCache spares the parsing of family lists. Neighbouring boxes mostly
// share their inherited text style, so the last one is checked first.
type fontCache struct {
	byKey    map[fontKey]*lineFont
	lastText *style.Text
	last     *lineFont
}

// Font is FontOf, cached.
func (t *Tree) Font(s *style.Style) text.Font { return t.fontOf(s).Font }

func (t *Tree) fontOf(s *style.Style) *lineFont {
	c := &t.fonts
	if c.lastText == s.Text {
		return c.last
	}
	key := fontKey{s.Font, s.LineHeight, s.LetterSpacing, s.WordSpacing}
	font := c.byKey[key]
	if font == nil {
		if c.byKey == nil || len(c.byKey) >= maxFonts {
			c.byKey = make(map[fontKey]*lineFont)
		}
		font = newLineFont(s)
		c.byKey[key] = font
	}
	c.lastText, c.last = s.Text, font
	return font
}

func newLineFont(s *style.Style) *lineFont {
	f := &lineFont{Font: FontOf(s)}
	m := f.Metrics()
	f.glyphs, f.xHeight = extent{Px(m.Ascent), Px(m.Descent)}, Px(m.XHeight)
	switch h := s.LineHeight; {
	case h.Normal:
		f.lineHeight = Px(m.LineSpacing())
	case h.IsFactor:
		f.lineHeight = Px(float32(roundPx(s.Font.Size).Px() * h.Value))
	default:
		f.lineHeight = roundPx(h.Value)
	}
	// Blink keeps the baseline on a whole pixel by rounding the upper leading down.
	f.bounds.ascent = (f.glyphs.ascent + (f.lineHeight-f.glyphs.height())/2).Floor()
	f.bounds.descent = f.lineHeight - f.bounds.ascent
	return f
}
