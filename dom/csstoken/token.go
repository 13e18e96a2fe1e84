// Package csstoken turns CSS text into component values and back. Selectors and
// style sheets share it.
//
// https://drafts.csswg.org/css-syntax/#component-value
package csstoken

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// MaxNesting bounds how deep brackets, functions and rules may nest.
const MaxNesting = 128

// Kind says what a Token is.
type Kind uint8

const (
	End        Kind = iota // the zero Token, which a reader gives when there are no more
	Ident                  // Text
	Function               // Text in lower case, and Children
	Hash                   // Text; IsID if it is an identifier
	String                 // Text
	URL                    // Text
	Number                 // Number
	Percentage             // Number
	Dimension              // Number, and the unit in lower case as Text
	Delim                  // Text: punctuation, commas and colons included
	Parens                 // Children
	Brackets               // Children
	Braces                 // Children
	Other                  // fits no grammar but a custom property's
	Bad                    // fits no grammar at all
	Verbatim               // never parsed: stands for its Text when serialized
)

// A Token is a component value. White space and comments make no tokens.
type Token struct {
	Text     string
	Number   float64
	Children []Token
	// From and To bound the token, children included, in the parsed text.
	From, To    int32
	Kind        Kind
	SpaceBefore bool
	IsInteger   bool
	IsID        bool
}

// Is reports whether t is the given keyword, in any letter case.
func (t *Token) Is(keyword string) bool {
	return t.Kind == Ident && len(t.Text) == len(keyword) && strings.EqualFold(t.Text, keyword)
}

// IsDelim reports whether t is the given punctuation.
func (t *Token) IsDelim(text string) bool { return t.Kind == Delim && t.Text == text }

// Keyword gives an identifier in lower case, and "" for any other token.
func (t *Token) Keyword() string {
	if t.Kind != Ident {
		return ""
	}
	return strings.ToLower(t.Text)
}

// A Scanner reads lexer tokens as slices of its source.
type Scanner struct {
	lexer  css.Lexer
	source string
	Offset int // of the next token
}

// NewScanner starts at the beginning of source.
func NewScanner(source string) Scanner {
	buffer := append(make([]byte, 0, len(source)+1), source...) // the lexer appends a terminator
	return Scanner{lexer: *css.NewLexer(parse.NewInputBytes(buffer)), source: source}
}

// Next gives css.ErrorToken at the end.
func (s *Scanner) Next() (css.TokenType, string) {
	kind, text := s.lexer.Next()
	from := s.Offset
	s.Offset = min(from+len(text), len(s.source))
	return kind, s.source[from:s.Offset]
}

// Parse gives the component values of source. Text that nests too deep gives one Bad token.
func Parse(source string) []Token {
	p := parser{Scanner: NewScanner(source)}
	tokens := p.list(css.ErrorToken, 0)
	if p.tooDeep {
		return []Token{{Kind: Bad}}
	}
	return tokens
}

type parser struct {
	Scanner
	tooDeep bool
}

func (p *parser) list(closer css.TokenType, depth int) []Token {
	p.tooDeep = p.tooDeep || depth > MaxNesting
	var tokens []Token
	space := false
	for !p.tooDeep {
		t := Token{From: int32(p.Offset), SpaceBefore: space}
		kind, text := p.Next()
		switch kind {
		case closer, css.ErrorToken:
			return tokens
		case css.WhitespaceToken:
			space = true
			continue
		case css.CommentToken:
			continue
		case css.FunctionToken:
			t.Kind, t.Text = Function, strings.ToLower(Unescape(text[:len(text)-1]))
			t.Children = p.list(css.RightParenthesisToken, depth+1)
		case css.LeftParenthesisToken:
			t.Kind, t.Children = Parens, p.list(css.RightParenthesisToken, depth+1)
		case css.LeftBracketToken:
			t.Kind, t.Children = Brackets, p.list(css.RightBracketToken, depth+1)
		case css.LeftBraceToken:
			t.Kind, t.Children = Braces, p.list(css.RightBraceToken, depth+1)
		case css.UnicodeRangeToken:
			// Outside @font-face, "u+a" is a selector.
			t.Kind, t.Text, t.To = Ident, text[:1], t.From+1
			tokens = append(tokens, t, Token{Kind: Delim, Text: "+", From: t.To, To: t.To + 1})
			t = Token{Kind: Ident, Text: text[2:], From: t.To + 1}
		default:
			t.fill(kind, text)
		}
		t.To, space = int32(p.Offset), false
		tokens = append(tokens, t)
	}
	return nil
}

func (t *Token) fill(kind css.TokenType, text string) {
	switch kind {
	case css.IdentToken, css.CustomPropertyNameToken:
		t.Kind, t.Text = Ident, Unescape(text)
	case css.HashToken:
		name := strings.TrimPrefix(text[1:], "-")
		t.Kind, t.Text, t.IsID = Hash, Unescape(text[1:]), name != "" && !isDigit(rune(name[0]))
	case css.StringToken:
		t.Kind, t.Text = String, unquote(text)
	case css.URLToken:
		t.Kind, t.Text = URL, unquote(Trim(strings.TrimSuffix(text[strings.IndexByte(text, '(')+1:], ")")))
	case css.NumberToken:
		t.Kind = Number
		t.setNumber(text)
	case css.PercentageToken:
		t.Kind = Percentage
		t.setNumber(text[:len(text)-1])
	case css.DimensionToken:
		n := parse.Number([]byte(text))
		t.Kind, t.Text = Dimension, strings.ToLower(Unescape(text[n:]))
		t.setNumber(text[:n])
	case css.AtKeywordToken, css.CDOToken, css.CDCToken:
		t.Kind, t.Text = Other, text
	case css.BadStringToken, css.BadURLToken, css.RightParenthesisToken, css.RightBracketToken, css.RightBraceToken:
		t.Kind = Bad
	default:
		t.Kind, t.Text = Delim, text
	}
}

// MaxNumber is the largest magnitude of a CSS number, that of a 32-bit float.
const MaxNumber = 3.4028234663852886e38

func (t *Token) setNumber(text string) {
	v, _ := strconv.ParseFloat(text, 64) // out of range gives an infinity, clamped below
	t.Number = max(-MaxNumber, min(v, MaxNumber))
	t.IsInteger = !strings.ContainsAny(text, ".eE")
}

func unquote(text string) string {
	if text != "" && (text[0] == '"' || text[0] == '\'') {
		text = strings.TrimSuffix(text[1:], text[:1])
	}
	return Unescape(text)
}

// Trim removes CSS white space from both ends.
func Trim(text string) string { return strings.Trim(text, " \t\n\r\f") }

// Unescape replaces backslash escapes.
func Unescape(text string) string {
	before, rest, found := strings.Cut(text, `\`)
	if !found {
		return text
	}
	var b strings.Builder
	for ; found; before, rest, found = strings.Cut(rest, `\`) {
		b.WriteString(before)
		digits := min(6, len(rest)-len(strings.TrimLeft(rest, "0123456789abcdefABCDEF")))
		switch {
		case rest == "":
			b.WriteRune(utf8.RuneError)
		case digits > 0:
			code, _ := strconv.ParseInt(rest[:digits], 16, 32) // at most six hex digits
			if code == 0 {
				code = utf8.RuneError
			}
			b.WriteRune(rune(code))
			rest = skipSpace(rest[digits:])
		case rest[0] == '\n' || rest[0] == '\r' || rest[0] == '\f':
			rest = skipSpace(rest)
		default:
			b.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	b.WriteString(before)
	return b.String()
}

// skipSpace drops one white space character, counting CRLF as one.
func skipSpace(text string) string {
	if strings.HasPrefix(text, "\r\n") {
		return text[2:]
	}
	if text != "" && Trim(text[:1]) == "" {
		return text[1:]
	}
	return text
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// Split cuts tokens at each of the given punctuation. It gives at least one part.
func Split(tokens []Token, delim string) [][]Token {
	var parts [][]Token
	start := 0
	for i := range tokens {
		if tokens[i].IsDelim(delim) {
			parts, start = append(parts, tokens[start:i:i]), i+1
		}
	}
	return append(parts, tokens[start:])
}

// Contains reports whether any token, at any depth, satisfies test.
func Contains(tokens []Token, test func(*Token) bool) bool {
	for i := range tokens {
		if test(&tokens[i]) || Contains(tokens[i].Children, test) {
			return true
		}
	}
	return false
}
