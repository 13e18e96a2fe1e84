package style

import (
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"miniagent/dom/csstoken"
)

// A source is where some CSS came from.
type source struct {
	url, base string
	// text is the whole sheet, and line the line of url on which it starts.
	text   string
	line   int
	quirks bool
}

func (s *source) resolve(reference string) string {
	if reference == "" || strings.HasPrefix(reference, "data:") {
		return reference
	}
	url, err := whatwg.ParseRef(s.base, reference)
	if err != nil {
		return reference
	}
	return url.Href(false)
}

// lineAt gives 0 where the line is not known.
func (s *source) lineAt(offset int) int {
	if s.line == 0 || offset > len(s.text) {
		return 0
	}
	return s.line + strings.Count(s.text[:offset], "\n")
}

// A wideKeyword is a value that every property takes.
type wideKeyword uint8

const (
	notWide wideKeyword = iota
	wideInitial
	wideInherit
	wideUnset
	wideRevert
	wideRevertLayer
)

func (wideKeyword) keywords() string { return "? initial inherit unset revert revert-layer" }

func wideKeywordOf(t *csstoken.Token) wideKeyword {
	switch t.Keyword() {
	case "initial":
		return wideInitial
	case "inherit":
		return wideInherit
	case "unset":
		return wideUnset
	case "revert":
		return wideRevert
	case "revert-layer":
		return wideRevertLayer
	}
	return notWide
}

// A declaration gives one longhand or custom property a value, which is a
// wide keyword, a template or tokens.
type declaration struct {
	property *property // nil for a custom property
	name     string

	tokens []csstoken.Token
	// value is what tokens compute to, unless that depends on the element.
	value value

	// template is set for a custom property, and for a value that holds var().
	// With a shorthand, it is the whole shorthand's value.
	template  *template
	shorthand *shorthand

	source    *source
	offset    int32 // in the source
	wide      wideKeyword
	important bool
}

func isMisplaced(t csstoken.Token) bool { return t.IsDelim(";") || t.IsDelim("!") }

func isBad(t *csstoken.Token) bool { return t.Kind == csstoken.Bad }

// appendDeclarations appends one declaration for each longhand that name sets, or none if text is invalid.
func appendDeclarations(list []declaration, name, text string, important bool, from *source) []declaration {
	d := declaration{name: name, source: from, important: important}
	target := named{}
	if !isCustomName(name) {
		if target = lookup(name); target == (named{}) {
			return list
		}
	}
	tokens := csstoken.Parse(text)
	switch {
	case slices.ContainsFunc(tokens, isMisplaced), csstoken.Contains(tokens, isBad):
		return list
	case len(tokens) == 1 && wideKeywordOf(&tokens[0]) != notWide:
		d.wide = wideKeywordOf(&tokens[0])
	case target == (named{}) || csstoken.Contains(tokens, isReference):
		if d.template, d.shorthand = parseTemplate(text, tokens), target.shorthand; d.template == nil {
			return list
		}
	case target.shorthand != nil:
		return appendShorthand(list, d, target.shorthand, tokens)
	case d.parse(target.longhand, tokens):
		return append(list, d)
	default:
		return list
	}
	if target == (named{}) {
		return append(list, d)
	}
	for _, p := range target.longhands() {
		d.property, d.name = p, p.name
		list = append(list, d)
	}
	return list
}

func appendShorthand(list []declaration, d declaration, s *shorthand, tokens []csstoken.Token) []declaration {
	r, parts := reader{tokens: tokens, source: d.source}, make([]part, len(s.longhands))
	if !s.split(&r, s.longhands, parts) || !r.done() {
		return list
	}
	before := len(list)
	for i, p := range s.longhands {
		if parts[i] == nil {
			parts[i] = csstoken.Parse(p.initial)
		}
		if !d.parse(p, parts[i]) {
			return list[:before]
		}
		list = append(list, d)
	}
	return list
}

func (d *declaration) parse(p *property, tokens []csstoken.Token) bool {
	r := reader{tokens: tokens, source: d.source}
	v, ok := p.parse(&r)
	if d.property, d.name, d.tokens, d.value = p, p.name, tokens, v; r.contextual {
		d.value = nil
	}
	return ok && r.done()
}

// text serializes the specified value.
func (d *declaration) text() string {
	switch {
	case d.wide != notWide:
		return keywordName(d.wide)
	case d.template != nil:
		return when(d.shorthand == nil, d.template.text)
	case d.value != nil:
		if text, ok := d.property.formatSpecified(d.value); ok {
			return text
		}
	}
	tokens := cloneTokens(d.tokens)
	d.property.parse(&reader{tokens: tokens, source: d.source, normalize: true})
	return csstoken.Serialize(tokens)
}

func cloneTokens(tokens []csstoken.Token) []csstoken.Token {
	tokens = slices.Clone(tokens)
	for i := range tokens {
		tokens[i].Children = cloneTokens(tokens[i].Children)
	}
	return tokens
}

func sameToken(a, b csstoken.Token) bool {
	return a.Kind == b.Kind && a.Number == b.Number && a.Text == b.Text && slices.EqualFunc(a.Children, b.Children, sameToken)
}

func (d *declaration) equal(e *declaration) bool {
	if d.important != e.important || d.wide != e.wide || d.shorthand != e.shorthand {
		return false
	}
	if d.template != nil && e.template != nil {
		return d.template.text == e.template.text
	}
	return slices.EqualFunc(d.tokens, e.tokens, sameToken)
}

// isMissing reports whether d asks for something that bears on geometry and is not implemented.
func (d *declaration) isMissing() bool {
	return d.property != nil && d.property.missing && d.wide == notWide && d.text() != d.property.initial
}

// Supports is CSS.supports for a property and a value.
func Supports(name, text string) bool {
	list := appendDeclarations(nil, name, text, false, &source{})
	return list != nil && !list[0].isMissing()
}
