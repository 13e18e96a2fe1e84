package text

import (
	"slices"
	"unicode/utf8"
)

// Width returns the advance of s in pixels, with kerning and spacing. A tab is
// as wide as a space; other control characters have no width.
func (f Font) Width(s string) float32 {
	if f.NoKerning || f.LetterSpacing != 0 || f.WordSpacing != 0 {
		return f.measure(s, nil)
	}
	face := f.face()
	var units int64
	var previous byte
	for i := range len(s) {
		b := s[i]
		if b >= utf8.RuneSelf {
			return f.measure(s, nil)
		}
		units += int64(int32(face.ascii[b].advance) + face.kernASCII(previous, b))
		previous = b
	}
	return float32(units) * f.scale()
}

// Advances appends one advance for each byte of s, so that the width of any
// part of s, in its context, is a sum. A cluster's advance, with its spacing
// and its kerning against the next, is at its first byte, and the rest are 0.
func (f Font) Advances(dst []float32, s string) []float32 {
	start := len(dst)
	dst = slices.Grow(dst, len(s))[:start+len(s)]
	clear(dst[start:])
	f.measure(s, dst[start:])
	return dst
}

// measure returns the width of s, and fills in advances unless that is nil.
//
// The embedded faces have no ligatures that are on by default, and their marks
// have no advance, so pair kerning is all that a shaper would add.
func (f Font) measure(s string, advances []float32) float32 {
	face, scale := f.face(), f.scale()
	var (
		units         int64
		spacing       float32
		previous      character
		previousRune  rune
		previousStart int
		joined        bool
	)
	for i, r := range s {
		c := face.character(r)
		if c.class == mark || c.class == invisible || c.class == pictograph && joined {
			joined = r == zeroWidthJoiner && previous.class == pictograph
			if r < utf8.RuneSelf {
				previous, previousRune = character{}, 0
			}
			continue
		}
		var kerning int32
		switch {
		case f.NoKerning:
		case r|previousRune < utf8.RuneSelf:
			kerning = face.kernASCII(byte(previousRune), byte(r))
		default:
			kerning = face.kern(previous.glyph, c.glyph)
		}
		extra := f.LetterSpacing
		if c.class == space {
			extra += f.WordSpacing
		}
		units += int64(int32(c.advance) + kerning)
		spacing += extra
		if advances != nil {
			advances[previousStart] += float32(kerning) * scale
			advances[i] = float32(c.advance)*scale + extra
		}
		previous, previousRune, previousStart, joined = c, r, i, false
	}
	return float32(units)*scale + spacing
}
