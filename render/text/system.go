package text

import (
	"io"
	"log"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// systemFonts finds installed fonts for the characters that the embedded faces
// lack. The system is not scanned until such a character is drawn.
type systemFonts struct {
	index  *fontscan.FontMap
	loaded []*harfbuzz.Font
}

// find returns the place in loaded of a font that has r and resembles like.
func (s *systemFonts) find(r rune, like Font) (int, bool) {
	if s.index == nil {
		s.index = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		// Without system fonts the index is empty, and the missing-glyph box is drawn.
		_ = s.index.UseSystemFonts("")
	}
	aspect := font.Aspect{Style: font.StyleNormal, Weight: font.WeightNormal}
	if like.Bold {
		aspect.Weight = font.WeightBold
	}
	s.index.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}, Aspect: aspect})
	s.index.SetScript(language.LookupScript(r))
	face := s.index.ResolveFace(r)
	if face == nil {
		return 0, false
	}
	if _, ok := face.NominalGlyph(r); !ok {
		return 0, false
	}
	i := slices.IndexFunc(s.loaded, func(f *harfbuzz.Font) bool { return f.Face().Font == face.Font })
	if i < 0 {
		i, s.loaded = len(s.loaded), append(s.loaded, harfbuzz.NewFont(face))
	}
	return i, true
}
