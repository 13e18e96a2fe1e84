package intl

import "github.com/go-text/typesetting/segmenter"

// A Segment is a piece of a text.
type Segment struct {
	Text     string
	WordLike bool
}

// Segments cuts a text into graphemes or, if words is set, into words and the
// graphemes between them.
//
// https://unicode.org/reports/tr29/
func Segments(text string, words bool) []Segment {
	var s segmenter.Segmenter
	s.Init([]rune(text))
	wordAt := map[int][]rune{}
	for all := s.WordIterator(); words && all.Next(); {
		wordAt[all.Word().Offset] = all.Word().Text
	}
	var segments []Segment
	end := 0
	for all := s.GraphemeIterator(); all.Next(); {
		grapheme := all.Grapheme()
		if grapheme.Offset < end {
			continue
		}
		runes, isWord := wordAt[grapheme.Offset]
		if !isWord {
			runes = grapheme.Text
		}
		segments, end = append(segments, Segment{string(runes), isWord}), grapheme.Offset+len(runes)
	}
	return segments
}
