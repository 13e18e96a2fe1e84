// Package css parses what needs no document: the outline of a style sheet,
// conditions, media queries, math functions and colours.
//
// A sheet is cut into rules and declarations whose parts stay text, so that
// only the rules which match an element are ever parsed further.
package css

import (
	"strings"

	lex "github.com/tdewolff/parse/v2/css"

	"miniagent/dom/csstoken"
)

// ItemKind says what an Item is.
type ItemKind uint8

const (
	QualifiedRule ItemKind = iota // Prelude and Body
	AtRule                        // Name in lower case, Prelude, and Body if HasBody
	Declaration                   // Name, Body and Important
)

// An Item is a rule or a declaration.
type Item struct {
	Name, Prelude, Body string
	// Offset and BodyOffset count bytes from the start of the sheet.
	Offset, BodyOffset int
	Kind               ItemKind
	HasBody            bool
	HasNestedBlock     bool // Body holds braces, so perhaps rules
	Important          bool
}

// ParseRules parses a list of rules that starts at the given offset of its sheet.
//
// https://drafts.csswg.org/css-syntax/#consume-stylesheet-contents
func ParseRules(source string, offset int) []Item { return parseItems(source, offset, false) }

// ParseBlock parses declarations mixed with nested rules.
//
// https://drafts.csswg.org/css-syntax/#consume-block-contents
func ParseBlock(source string, offset int) []Item { return parseItems(source, offset, true) }

type itemParser struct {
	csstoken.Scanner
	source  string
	inBlock bool
	closers []lex.TokenType
}

func parseItems(source string, offset int, inBlock bool) []Item {
	p := itemParser{Scanner: csstoken.NewScanner(source), source: source, inBlock: inBlock}
	var items []Item
	for {
		start := p.Offset
		kind, text := p.Next()
		switch kind {
		case lex.ErrorToken:
			return items
		case lex.WhitespaceToken, lex.CommentToken, lex.CDOToken, lex.CDCToken:
			continue
		}
		if item, ok := p.item(start, kind, text); ok {
			item.Offset = start + offset
			item.BodyOffset += offset
			items = append(items, item)
		}
	}
}

// item reads the item whose first token is given.
func (p *itemParser) item(start int, kind lex.TokenType, text string) (item Item, ok bool) {
	switch {
	case kind == lex.AtKeywordToken:
		item.Kind, item.Name, start = AtRule, strings.ToLower(csstoken.Unescape(text[1:])), p.Offset
	case p.inBlock && (kind == lex.IdentToken || kind == lex.CustomPropertyNameToken):
		item.Name = csstoken.Unescape(text)
		if kind, text = p.nextSignificant(); kind == lex.ColonToken {
			item.Kind, item.BodyOffset = Declaration, p.Offset
		}
	}
	isCustom := item.Kind == Declaration && strings.HasPrefix(item.Name, "--")
	endsAtSemicolon := p.inBlock || item.Kind == AtRule
	bang := -1 // where a trailing "!important" starts
	for ; ; kind, text = p.nextSignificant() {
		at := p.Offset - len(text)
		switch {
		case kind == lex.ErrorToken, kind == lex.SemicolonToken && endsAtSemicolon:
			if item.Kind != Declaration {
				item.Prelude = csstoken.Trim(p.source[start:at])
				return item, item.Kind == AtRule
			}
			if item.Important {
				at = bang
			}
			item.Body = csstoken.Trim(p.source[item.BodyOffset:at])
			return item, true
		case kind == lex.LeftBraceToken && !isCustom:
			if item.Kind != AtRule {
				item = Item{} // "a:hover {" began like a declaration
			}
			item.Prelude, item.HasBody, item.BodyOffset = csstoken.Trim(p.source[start:at]), true, p.Offset
			var end int
			end, item.HasNestedBlock = p.skipBlock(lex.RightBraceToken)
			item.Body = p.source[item.BodyOffset:end]
			return item, true
		case closerOf(kind) != lex.ErrorToken:
			p.skipBlock(closerOf(kind))
		}
		item.Important = bang >= 0 && !item.Important && kind == lex.IdentToken && strings.EqualFold(text, "important")
		if text == "!" {
			bang = at
		} else if !item.Important {
			bang = -1
		}
	}
}

func (p *itemParser) nextSignificant() (lex.TokenType, string) {
	for {
		if kind, text := p.Next(); kind != lex.WhitespaceToken && kind != lex.CommentToken {
			return kind, text
		}
	}
}

// skipBlock reads to the end of a block that has just opened, and gives the offset of its closer.
func (p *itemParser) skipBlock(closer lex.TokenType) (end int, hasBraces bool) {
	p.closers = append(p.closers[:0], closer)
	for len(p.closers) > 0 {
		end = p.Offset
		switch kind, _ := p.Next(); {
		case kind == lex.ErrorToken:
			return end, hasBraces
		case kind == p.closers[len(p.closers)-1]:
			p.closers = p.closers[:len(p.closers)-1]
		case closerOf(kind) != lex.ErrorToken:
			p.closers = append(p.closers, closerOf(kind))
			hasBraces = hasBraces || kind == lex.LeftBraceToken
		}
	}
	return end, hasBraces
}

func closerOf(kind lex.TokenType) lex.TokenType {
	switch kind {
	case lex.FunctionToken, lex.LeftParenthesisToken:
		return lex.RightParenthesisToken
	case lex.LeftBracketToken:
		return lex.RightBracketToken
	case lex.LeftBraceToken:
		return lex.RightBraceToken
	}
	return lex.ErrorToken
}
