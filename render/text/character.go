package text

import (
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/width"
)

const (
	noBreakSpace    = '\u00a0'
	softHyphen      = '\u00ad'
	zeroWidthJoiner = '\u200d'
)

// character is how a face sets one code point. Glyph 0 means that it has none.
type character struct {
	glyph   sfnt.GlyphIndex
	advance int16
	class   class
}

// class says how a character takes part in a run.
type class uint8

const (
	base        class = iota
	space             // takes word spacing
	rightToLeft       // a letter that is drawn in reverse order
	pictograph        // merges into the one before it after a zero width joiner
	mark              // attaches to the character before it
	invisible
)

func classOf(r rune) class {
	switch {
	case r == ' ' || r == noBreakSpace:
		return space
	case r < ' ' || r >= 0x7f && r < noBreakSpace || r == softHyphen:
		return invisible
	case r < 0x300:
		return base
	case unicode.In(r, unicode.Mn, unicode.Me) || r >= 0x1f3fb && r <= 0x1f3ff: // skin tones
		return mark
	case unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp) || r == '\ufffc':
		return invisible
	case r >= 0x590 && r < 0x900 || r >= 0xfb1d && r < 0xfe00 || r >= 0xfe70 && r < 0xff00:
		return rightToLeft
	case unicode.Is(unicode.So, r):
		return pictograph
	}
	return base
}

// The advances of characters that the embedded faces lack.
const (
	wideAdvance   = unitsPerEm // ideographs, kana, Hangul and emoji
	symbolAdvance = 1716       // arrows, ticks and the like, as most are in DejaVu Sans
	letterAdvance = unitsPerEm * 55 / 100
)

func absentCharacter(r rune) character {
	c := character{class: classOf(r)}
	if c.class == mark || c.class == invisible {
		return c
	}
	kind := width.LookupRune(r).Kind()
	switch {
	case r >= 0x1f1e6 && r <= 0x1f1ff: // two regional indicators make one flag
		c.advance = wideAdvance / 2
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		c.advance = wideAdvance
	case unicode.IsSymbol(r):
		c.advance = symbolAdvance
	default:
		c.advance = letterAdvance
	}
	return c
}
