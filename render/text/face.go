package text

import (
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"codeberg.org/go-fonts/liberation/liberationmonobold"
	"codeberg.org/go-fonts/liberation/liberationmonobolditalic"
	"codeberg.org/go-fonts/liberation/liberationmonoitalic"
	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifbolditalic"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
)

const (
	unitsPerEm = 2048
	// faceCount counts each family's regular, bold, italic and bold italic.
	faceCount = 4 * int(familyCount)
	pageSize  = 128
)

// source is an embedded face. Debian ships Liberation 1, whose advances the
// embedded version 2 shares but for the few values here and in kerning, which
// are Liberation 1's so that geometry is Chromium's.
type source struct {
	ttf                                   []byte
	avgCharWidth, maxCharWidth, middleDot int16
}

func faceSource(index int) source {
	return [faceCount]source{
		{liberationserifregular.TTF, 1163, 2424, 512},
		{liberationserifbold.TTF, 1217, 2595, 512},
		{liberationserifitalic.TTF, 1145, 2590, 512},
		{liberationserifbolditalic.TTF, 1185, 2721, 512},
		{liberationsansregular.TTF, 1208, 2567, 569},
		{liberationsansbold.TTF, 1255, 2552, 569},
		{liberationsansitalic.TTF, 1210, 2733, 569},
		{liberationsansbolditalic.TTF, 1258, 2739, 569},
		{liberationmonoregular.TTF, 1229, 1297, 1229},
		{liberationmonobold.TTF, 1229, 1314, 1229},
		{liberationmonoitalic.TTF, 1229, 1636, 1229},
		{liberationmonobolditalic.TTF, 1229, 1622, 1229},
	}[index]
}

// face answers questions about an embedded face in font units. It reads the
// font file only as far as it is asked: opening one takes microseconds, where
// the shaper needs milliseconds.
type face struct {
	index int
	sfnt  *sfnt.Font

	ascent, descent, lineGap              float32
	xHeight, capHeight                    float32
	avgCharWidth, maxCharWidth            float32
	underlinePosition, underlineThickness float32

	ascii *page
	pages [0x10000 / pageSize]atomic.Pointer[page]
	// asciiKerning holds 2k+1 for a kerning of k, and 0 until it is looked up.
	asciiKerning [utf8.RuneSelf][utf8.RuneSelf]atomic.Int32

	mu     sync.Mutex
	buffer sfnt.Buffer
}

// page describes pageSize consecutive characters.
type page [pageSize]character

var faces [faceCount]atomic.Pointer[face]

func (f Font) face() *face {
	index := 4 * int(f.Family%familyCount)
	if f.Bold {
		index++
	}
	if f.Italic {
		index += 2
	}
	return faceAt(index)
}

func faceAt(index int) *face {
	if loaded := faces[index].Load(); loaded != nil {
		return loaded
	}
	faces[index].CompareAndSwap(nil, openFace(index))
	return faces[index].Load()
}

func openFace(index int) *face {
	src := faceSource(index)
	f := &face{index: index, sfnt: embedded(sfnt.Parse(src.ttf))}
	m := embedded(f.sfnt.Metrics(&f.buffer, unitsPerEm, font.HintingNone))
	f.ascent, f.descent = float32(m.Ascent), float32(m.Descent)
	f.lineGap = float32(m.Height - m.Ascent - m.Descent)
	f.xHeight, f.capHeight = float32(m.XHeight), float32(m.CapHeight)
	f.avgCharWidth, f.maxCharWidth = float32(src.avgCharWidth), float32(src.maxCharWidth)
	post := f.sfnt.PostTable()
	f.underlinePosition, f.underlineThickness = -float32(post.UnderlinePosition), float32(post.UnderlineThickness)
	f.ascii = f.readPage(0)
	return f
}

// embedded unwraps a result read from a font that is compiled in.
func embedded[T any](value T, err error) T {
	if err != nil {
		panic("text: embedded font: " + err.Error())
	}
	return value
}

func (f *face) character(r rune) character {
	if r < pageSize {
		return f.ascii[r]
	}
	number := int(r / pageSize)
	if number >= len(f.pages) {
		return absentCharacter(r)
	}
	p := f.pages[number].Load()
	if p == nil {
		p = f.readPage(r - r%pageSize)
		f.pages[number].Store(p)
	}
	return p[r%pageSize]
}

func (f *face) readPage(first rune) *page {
	f.mu.Lock()
	defer f.mu.Unlock()
	p := new(page)
	for i := range p {
		p[i] = f.readCharacter(first + rune(i))
	}
	return p
}

func (f *face) readCharacter(r rune) character {
	drawn := r
	switch r {
	case '\t':
		drawn = ' '
	case '\u2010', '\u2011':
		drawn = '-'
	}
	glyph := embedded(f.sfnt.GlyphIndex(&f.buffer, drawn))
	class := classOf(drawn)
	switch {
	case glyph == 0:
		return absentCharacter(r)
	case class == invisible || class == mark:
		return character{glyph: glyph, class: class}
	case r == '·':
		return character{glyph, faceSource(f.index).middleDot, class}
	}
	advance := embedded(f.sfnt.GlyphAdvance(&f.buffer, glyph, unitsPerEm, font.HintingNone))
	return character{glyph, int16(advance), class}
}

// kernASCII is kern for two ASCII characters.
func (f *face) kernASCII(left, right byte) int32 {
	if known := f.asciiKerning[left&0x7f][right&0x7f].Load(); known != 0 {
		return known >> 1
	}
	return f.learnKerning(left, right)
}

func (f *face) learnKerning(left, right byte) int32 {
	var k int32
	if left != '1' || right != '1' || f.index < 4*int(Sans) { // Liberation Sans 1 keeps figures tabular.
		k = f.kern(f.ascii[left].glyph, f.ascii[right].glyph)
	}
	f.asciiKerning[left][right].Store(2*k + 1)
	return k
}

// kern returns the adjustment of left's advance when right follows it.
func (f *face) kern(left, right sfnt.GlyphIndex) int32 {
	if left == 0 || right == 0 {
		return 0
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	// The only error is that the face has no such pair.
	k, _ := f.sfnt.Kern(&f.buffer, left, right, unitsPerEm, font.HintingNone)
	return int32(k)
}
