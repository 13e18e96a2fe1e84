package style

import (
	"strings"

	"miniagent/dom/csstoken"
	"miniagent/render/css"
)

// A reader hands the tokens of one value to the parsers, which turn them
// straight into a computed value.
//
// A value is first read without an element, to validate it. If the parser asked
// for nothing about the element, the result serves every element.
type reader struct {
	tokens []csstoken.Token
	source *source
	// builder is nil while validating.
	builder *builder
	// contextual is set once the value has depended on the element.
	contextual bool
	// parentFont makes em refer to the parent's font, as it does in font-size.
	parentFont bool
	// normalize asks the parsers to rewrite the tokens as the CSSOM shows them.
	normalize bool
}

// noToken is what a reader gives at its end. It is never written to.
var noToken csstoken.Token

func (r *reader) done() bool { return len(r.tokens) == 0 }

func (r *reader) peek() *csstoken.Token {
	if r.done() {
		return &noToken
	}
	return &r.tokens[0]
}

func (r *reader) skip() { r.tokens = r.tokens[1:] }

// take consumes the next token if it is of the given kind.
func (r *reader) take(kind csstoken.Kind) (*csstoken.Token, bool) {
	t := r.peek()
	if t.Kind != kind {
		return t, false
	}
	r.skip()
	return t, true
}

func (r *reader) delim(text string) bool {
	ok := r.peek().IsDelim(text)
	if ok {
		r.skip()
	}
	return ok
}

func (r *reader) keyword(name string) bool {
	_, ok := r.oneOf(name)
	return ok
}

// oneOf consumes one of the keywords in a list separated by spaces, and gives its index.
func (r *reader) oneOf(keywords string) (int, bool) {
	t, i := r.peek(), 0
	if t.Kind != csstoken.Ident {
		return 0, false
	}
	for name := range strings.SplitSeq(keywords, " ") {
		if t.Is(name) {
			if r.normalize {
				t.Text = name
			}
			r.skip()
			return i, true
		}
		i++
	}
	return 0, false
}

// customIdent consumes a name that the author chose.
func (r *reader) customIdent() (string, bool) {
	if wideKeywordOf(r.peek()) != notWide || r.peek().Is("default") {
		return "", false
	}
	t, ok := r.take(csstoken.Ident)
	return t.Text, ok
}

// rewrite replaces a token by text in a value that is being normalized.
func rewrite(t *csstoken.Token, text string) {
	*t = csstoken.Token{Kind: csstoken.Verbatim, Text: text}
}

// attempt calls parse, and consumes nothing if it fails.
func attempt[T any](r *reader, parse func(*reader) (T, bool)) (T, bool) {
	saved := r.tokens
	v, ok := parse(r)
	if !ok {
		r.tokens = saved
	}
	return v, ok
}

// inside consumes a function or block, whose contents parse must use up.
func inside[T any](r *reader, parse func(*reader) (T, bool)) (T, bool) {
	rest := r.tokens[1:]
	r.tokens = r.tokens[0].Children
	v, ok := parse(r)
	ok = ok && r.done()
	r.tokens = rest
	return v, ok
}

// commaSeparated reads one or more items.
func commaSeparated[T any](r *reader, parse func(*reader) (T, bool)) (list []T, ok bool) {
	for more := true; more; more = r.delim(",") {
		v, ok := parse(r)
		if !ok {
			return nil, false
		}
		list = append(list, v)
	}
	return list, true
}

// several reads as many items as there are, and reports whether there was any.
func several[T any](r *reader, parse func(*reader) (T, bool)) (list []T, ok bool) {
	for !r.done() {
		v, ok := attempt(r, parse)
		if !ok {
			break
		}
		list = append(list, v)
	}
	return list, len(list) > 0
}

// quantity consumes a numeric value that accept allows. Range checks apply to
// plain values only: a math function is clamped by the caller instead.
func (r *reader) quantity(least float64, accept func(css.Quantity) bool) (css.Quantity, bool) {
	t := r.peek()
	wasContextual := r.contextual
	r.contextual = false
	q, ok := css.Evaluate(t, r)
	absolute := !r.contextual
	r.contextual = r.contextual || wasContextual
	if !ok || !accept(q) || t.Kind != csstoken.Function && t.Number < least {
		return q, false
	}
	if r.normalize && absolute && t.Kind == csstoken.Function && q.IsLinear() {
		switch q.Type {
		case css.Number:
			rewrite(t, "calc("+formatNumber(q.Value)+")")
		case css.Length, css.Percentage:
			rewrite(t, "calc("+strings.TrimSuffix(strings.TrimPrefix(q.String(), "calc("), ")")+")")
		}
	}
	r.skip()
	return q, true
}

func (r *reader) style() *Style {
	r.contextual = true
	if r.builder == nil {
		return Initial()
	}
	return r.builder.style
}

func (r *reader) parent() *Style {
	r.contextual = true
	if r.builder == nil {
		return Initial()
	}
	return r.builder.parent
}

// Pixels resolves a relative unit.
func (r *reader) Pixels(unit string) (float64, bool) {
	s := r.style()
	if r.parentFont {
		s = r.parent()
	}
	b := r.builder
	if b == nil {
		b = &builder{}
	}
	if rest, ok := strings.CutPrefix(unit, "r"); ok {
		if unit = rest; b.engine != nil && !b.isRoot() && b.engine.rootStyle != nil {
			s = b.engine.rootStyle
		}
	}
	switch unit {
	case "em", "ic":
		return s.Font.Size, true
	case "ex":
		return b.metrics(s.Font).XHeight, true
	case "cap":
		return s.Font.Size * 0.7, true
	case "ch":
		return b.metrics(s.Font).ZeroAdvance, true
	case "lh":
		if s.LineHeight.Normal {
			return b.metrics(s.Font).LineHeight, true
		}
		return s.LineHeight.Resolve(s.Font.Size), true
	}
	if rest, ok := strings.CutPrefix(unit, "cq"); ok {
		return b.containerUnit("v" + rest)
	}
	return b.viewport().Pixels(unit)
}
