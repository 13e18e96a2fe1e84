package text

import (
	"bytes"
	"sync"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// GlyphID names a glyph of an embedded or system font within this process.
type GlyphID struct {
	typeface, index uint16
}

// Glyph is a glyph placed on a line.
type Glyph struct {
	ID GlyphID
	// X and Y are its origin in pixels from the start of the baseline, y down.
	X, Y float32
	// Size is the pixel size to draw it at. It is below the font's where a
	// system font's glyph would not fit the fixed advance.
	Size float32
}

// Shape appends the glyphs that draw s from left to right, within Width(s).
// Spaces have none.
func (f Font) Shape(dst []Glyph, s string) []Glyph {
	var short [128]float32
	face, advances := f.face(), f.Advances(short[:0], s)
	var x float32
	for start := 0; start < len(s); {
		end, c, simple := face.nextRun(s, start)
		var width float32
		for _, advance := range advances[start:end] {
			width += advance
		}
		switch {
		case !simple:
			dst = f.shapeRun(dst, s[start:end], x, width)
		case c.class != space && c.class != invisible:
			dst = append(dst, Glyph{ID: GlyphID{uint16(face.index), uint16(c.glyph)}, X: x, Size: f.Size})
		}
		start, x = end, x+width
	}
	return dst
}

// nextRun returns the end and first character of the run at start. A simple
// run is one glyph of this face; any other needs the shaper, and takes in all
// that may join with it or be reordered.
func (f *face) nextRun(s string, start int) (end int, first character, simple bool) {
	r, size := utf8.DecodeRuneInString(s[start:])
	first, end = f.character(r), start+size
	if first.class == invisible {
		return end, first, true
	}
	simple = first.glyph != 0 && first.class != rightToLeft
	joins := first.glyph == 0 && first.advance == letterAdvance
	previous := r
	for i := end; i < len(s); i += size {
		var next rune
		next, size = utf8.DecodeRuneInString(s[i:])
		c := f.character(next)
		switch {
		case c.class == mark, next == zeroWidthJoiner, previous == zeroWidthJoiner && c.class == pictograph:
		case first.class == rightToLeft && c.class == space:
			continue
		case (joins || first.class == rightToLeft) && language.LookupScript(next) == language.LookupScript(r):
		default:
			return end, first, simple
		}
		end, simple, previous = i+size, false, next
	}
	return end, first, simple
}

// shaper holds the fully parsed fonts, which are not safe for concurrent use.
// Most pages never need it.
var shaper struct {
	sync.Mutex
	embedded [faceCount]*harfbuzz.Font
	system   systemFonts
}

func embeddedShaper(index int) *harfbuzz.Font {
	if shaper.embedded[index] == nil {
		shaper.embedded[index] = harfbuzz.NewFont(embedded(font.ParseTTF(bytes.NewReader(faceSource(index).ttf))))
	}
	return shaper.embedded[index]
}

// shape runs the shaper. Positions are in font units.
func shape(typeface *harfbuzz.Font, runes []rune) *harfbuzz.Buffer {
	buffer := harfbuzz.NewBuffer()
	buffer.AddRunes(runes, 0, len(runes))
	buffer.GuessSegmentProperties()
	buffer.Flags = harfbuzz.RemoveDefaultIgnorables
	buffer.Shape(typeface, nil)
	return buffer
}

// shapeRun appends the glyphs of run, centred in the width that was measured for it.
func (f Font) shapeRun(dst []Glyph, run string, x, width float32) []Glyph {
	shaper.Lock()
	defer shaper.Unlock()
	face, runes := f.face(), []rune(run)
	id, typeface := face.index, (*harfbuzz.Font)(nil)
	if face.character(runes[0]).glyph == 0 {
		if index, ok := shaper.system.find(runes[0], f); ok {
			id, typeface = faceCount+index, shaper.system.loaded[index]
		}
	}
	if typeface == nil {
		typeface = embeddedShaper(face.index)
	}
	buffer := shape(typeface, runes)
	var units float32
	for _, p := range buffer.Pos {
		units += float32(p.XAdvance)
	}
	em := float32(typeface.Face().Upem())
	scale := f.Size / em
	if units*scale > width && width > 0 {
		scale = width / units
	}
	x += (width - units*scale) / 2
	for i, p := range buffer.Pos {
		dst = append(dst, Glyph{
			ID: GlyphID{uint16(id), uint16(buffer.Info[i].Glyph)},
			X:  x + float32(p.XOffset)*scale, Y: -float32(p.YOffset) * scale,
			Size: scale * em,
		})
		x += float32(p.XAdvance) * scale
	}
	return dst
}
