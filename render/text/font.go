// Package text measures, breaks and shapes text.
//
// All geometry comes from the embedded Liberation faces, which have the
// metrics of Arial, Times New Roman and Courier New, so it is the same on every
// machine. A character that they lack has a fixed advance; system fonts only
// supply its picture. Everything here may be used by several pages at once.
package text

import (
	"math"
	"strings"
)

// Family is one of the embedded font families.
type Family uint8

// The embedded families. Serif is the default, as in Chromium.
const (
	Serif Family = iota
	Sans
	Mono
	familyCount
)

// LookupFamily returns the family that a name in a font-family list selects.
// Names are those that Chromium resolves on a system with the Liberation
// fonts; any other is skipped there too.
func LookupFamily(name string) (Family, bool) {
	switch strings.ToLower(name) {
	case "serif", "times", "times new roman", "liberation serif", "tinos":
		return Serif, true
	case "sans-serif", "sans", "system-ui", "arial", "helvetica", "liberation sans", "arimo":
		return Sans, true
	case "monospace", "courier", "courier new", "liberation mono", "cousine":
		return Mono, true
	}
	return Serif, false
}

// ResolveFamily returns the first available family of a font-family list.
func ResolveFamily(names []string) Family {
	for _, name := range names {
		if family, ok := LookupFamily(name); ok {
			return family
		}
	}
	return Serif
}

// Font is everything that decides how wide a string is. It is plain,
// comparable data.
type Font struct {
	Family       Family
	Bold, Italic bool
	NoKerning    bool
	// Size and the spacings are in pixels.
	Size          float32
	LetterSpacing float32
	WordSpacing   float32
}

// boldThreshold is the lightest font-weight that selects a bold face.
const boldThreshold = 600

// NewFont selects a face by CSS font-weight and style.
func NewFont(family Family, weight int, italic bool, size float32) Font {
	return Font{Family: family, Bold: weight >= boldThreshold, Italic: italic, Size: size}
}

// Metrics are a font's dimensions in pixels.
type Metrics struct {
	// Ascent, Descent and LineGap are whole numbers, as in Blink.
	Ascent, Descent, LineGap float32
	XHeight, CapHeight       float32
	// ZeroAdvance is the ch unit.
	ZeroAdvance, SpaceAdvance float32
	// A text input is ceil(size*AvgCharWidth + MaxCharWidth - AvgCharWidth)
	// wide, and a textarea ceil(cols*AvgCharWidth).
	AvgCharWidth, MaxCharWidth float32
	// UnderlinePosition is the top of the line, measured down from the baseline.
	UnderlinePosition, UnderlineThickness float32
}

// LineSpacing is the used value of line-height: normal.
func (m Metrics) LineSpacing() float32 { return m.Ascent + m.Descent + m.LineGap }

// Metrics returns the font's dimensions.
func (f Font) Metrics() Metrics {
	face, unit := f.face(), f.platformSize()/unitsPerEm
	average := face.avgCharWidth * unit
	return Metrics{
		Ascent:             round(face.ascent * unit),
		Descent:            round(face.descent * unit),
		LineGap:            round(face.lineGap * unit),
		XHeight:            face.xHeight * unit,
		CapHeight:          face.capHeight * unit,
		ZeroAdvance:        float32(face.ascii['0'].advance) * f.scale(),
		SpaceAdvance:       float32(face.ascii[' '].advance) * f.scale(),
		AvgCharWidth:       max(average, round(average)),
		MaxCharWidth:       round(face.maxCharWidth * unit),
		UnderlinePosition:  face.underlinePosition * unit,
		UnderlineThickness: face.underlineThickness * unit,
	}
}

// platformSize is the size that Blink asks for: its font cache keeps hundredths.
func (f Font) platformSize() float32 { return floor(f.Size*100) / 100 }

// scale is the pixels in one font unit of an advance. FreeType keeps 64ths of the size.
func (f Font) scale() float32 { return floor(f.platformSize()*64) / (64 * unitsPerEm) }

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }
func round(x float32) float32 { return floor(x + 0.5) }
