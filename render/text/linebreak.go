package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// WordBreak says where a line may break inside a word.
type WordBreak uint8

// The values of word-break, and BreakAnywhere for overflow-wrap and
// line-break: anywhere, which allows a break between any two graphemes.
const (
	BreakNormal WordBreak = iota
	BreakAll
	KeepAll
	BreakAnywhere
)

// Breaks appends, in order, the byte offsets inside s at which a line may
// start: neither 0 nor len(s). Spaces, tabs and newlines stay with the word
// before them. The rules are UAX 14's, except that between two ASCII characters
// they are Blink's own.
func Breaks(dst []int32, s string, mode WordBreak) []int32 {
	if mode == BreakAnywhere {
		return graphemeBreaks(dst, s)
	}
	for start := 0; start < len(s); {
		end, all := start, byte(0)
		for ; end < len(s) && !isBreakableSpace(s[end]); end++ {
			all |= s[end]
		}
		if start > 0 {
			dst = append(dst, int32(start))
		}
		if all < utf8.RuneSelf && mode != BreakAll {
			for i := start + 1; i < end; i++ {
				if !isAlphanumeric(s[i-1]) && breaksASCII(s, i) {
					dst = append(dst, int32(i))
				}
			}
		} else {
			dst = wordBreaks(dst, s[start:end], start, mode)
		}
		for start = end; start < len(s) && isBreakableSpace(s[start]); {
			start++
		}
	}
	return dst
}

func isBreakableSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\t' }
func isDigit(b byte) bool          { return b-'0' < 10 }
func isAlphanumeric(b byte) bool   { return (b|0x20)-'a' < 26 || isDigit(b) }
func isOneOf(b byte, set string) bool {
	return strings.IndexByte(set, b) >= 0
}

// closing are the ASCII characters that never start a line inside a word.
const closing = "!),./:;?]}"

// breaksASCII reports whether a line may start at s[i], when that and the byte
// before it are both ASCII.
func breaksASCII(s string, i int) bool {
	before, after := s[i-1], s[i]
	switch {
	case before < '!' || after < '!' || isOneOf(after, closing):
		return false
	case before == '-' && isDigit(after): // "A-1" may break; a minus sign may not.
		return i >= 2 && isAlphanumeric(s[i-2])
	case before == '-':
		return after != '$'
	case before == '?':
		return after != '"' && after != '\''
	}
	return isOneOf(after, "(<[{") && !isAlphanumeric(before) && !isOneOf(before, "$'(/<@[^_`{\x7f")
}

// wordBreaks appends the opportunities inside a word that starts at offset.
func wordBreaks(dst []int32, word string, offset int, mode WordBreak) []int32 {
	if mode != BreakAll && isUnbreakable(word) {
		return dst
	}
	runes := []rune(word)
	var seg segmenter.Segmenter
	seg.Init(runes)
	allowed := make([]bool, len(runes))
	for lines := seg.LineIterator(); lines.Next(); {
		allowed[lines.Line().Offset] = true
	}
	n := 0
	for i, after := range word {
		if n > 0 {
			before, ok := runes[n-1], allowed[n]
			if before|after < utf8.RuneSelf {
				ok = breaksASCII(word, i)
			}
			switch mode {
			case BreakAll:
				ok = ok || breaksAll(before, after)
			case KeepAll:
				ok = ok && (!isWordCharacter(before) || !isWordCharacter(after))
			}
			if ok {
				dst = append(dst, int32(offset+i))
			}
		}
		n++
	}
	return dst
}

// isUnbreakable spares the segmenter the words of European languages.
func isUnbreakable(word string) bool {
	for _, r := range strings.TrimRight(word, ",.:;!?") {
		if r != '’' && (r >= 0x530 || !unicode.IsLetter(r)) {
			return false
		}
	}
	return true
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// breaksAll reports whether word-break: break-all adds an opportunity between
// two characters. Punctuation still keeps to its own side.
func breaksAll(before, after rune) bool {
	plain := func(r rune) bool {
		return isWordCharacter(r) || r < utf8.RuneSelf && isOneOf(byte(r), "#&*<=>@^_`~")
	}
	ends := plain(before) || unicode.IsMark(before) || before < utf8.RuneSelf && isOneOf(byte(before), closing+"%+-|")
	return ends && (plain(after) || after < utf8.RuneSelf && isOneOf(byte(after), "$(+-[\\{|"))
}

func graphemeBreaks(dst []int32, s string) []int32 {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= 0x300 }) {
		for i := range s {
			if i > 0 {
				dst = append(dst, int32(i))
			}
		}
		return dst
	}
	var seg segmenter.Segmenter
	seg.Init([]rune(s))
	graphemes, n, next := seg.GraphemeIterator(), 0, 0
	for i := range s {
		if n == next && graphemes.Next() {
			next += len(graphemes.Grapheme().Text)
			if i > 0 {
				dst = append(dst, int32(i))
			}
		}
		n++
	}
	return dst
}
