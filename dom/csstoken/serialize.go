package csstoken

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Serialize writes tokens in canonical spacing.
func Serialize(tokens []Token) string {
	var b strings.Builder
	for i := range tokens {
		t := &tokens[i]
		if i > 0 && !t.IsDelim(",") && !t.IsDelim(":") {
			b.WriteByte(' ')
		}
		b.WriteString(t.String())
	}
	return b.String()
}

// Respell is Serialize with spaces only where the source had them, as a selector needs.
func Respell(tokens []Token) string {
	var b strings.Builder
	for i := range tokens {
		if tokens[i].SpaceBefore {
			b.WriteByte(' ')
		}
		b.WriteString(tokens[i].spell(Respell))
	}
	return b.String()
}

func (t *Token) String() string { return t.spell(Serialize) }

func (t *Token) spell(list func([]Token) string) string {
	switch t.Kind {
	case Ident:
		return EscapeIdent(t.Text)
	case Function:
		return t.Text + "(" + list(t.Children) + ")"
	case Hash:
		return "#" + t.Text
	case String:
		return Quote(t.Text)
	case URL:
		return "url(" + Quote(t.Text) + ")"
	case Number, Dimension:
		if t.Kind == Number && t.IsInteger {
			return strconv.FormatFloat(t.Number+0, 'f', -1, 64)
		}
		return FormatNumber(t.Number) + t.Text
	case Percentage:
		return FormatNumber(t.Number) + "%"
	case Parens:
		return "(" + list(t.Children) + ")"
	case Brackets:
		return "[" + list(t.Children) + "]"
	case Braces:
		return "{" + list(t.Children) + "}"
	}
	return t.Text
}

// FormatNumber gives six significant digits, as Chromium does.
func FormatNumber(v float64) string {
	if v == 0 {
		return "0"
	}
	return strconv.FormatFloat(v, 'g', 6, 64)
}

// EscapeIdent is https://drafts.csswg.org/cssom/#serialize-an-identifier.
func EscapeIdent(name string) string {
	if name == "-" {
		return `\-`
	}
	var b strings.Builder
	for i, r := range name {
		switch {
		case r == 0:
			b.WriteRune(utf8.RuneError)
		case isControl(r), isDigit(r) && (i == 0 || i == 1 && name[0] == '-'):
			fmt.Fprintf(&b, `\%x `, r)
		case r >= utf8.RuneSelf, r == '-', r == '_', isDigit(r), r|0x20 >= 'a' && r|0x20 <= 'z':
			b.WriteRune(r)
		default:
			b.WriteByte('\\')
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Quote is https://drafts.csswg.org/cssom/#serialize-a-string.
func Quote(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range text {
		switch {
		case r == 0:
			b.WriteRune(utf8.RuneError)
		case isControl(r):
			fmt.Fprintf(&b, `\%x `, r)
		case r == '"', r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}

func isControl(r rune) bool { return r < 0x20 || r == 0x7f }
