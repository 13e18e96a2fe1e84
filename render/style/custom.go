package style

import (
	"maps"
	"slices"
	"strings"

	"miniagent/dom/csstoken"
)

// MaxVariableBytes bounds a value once its var()s are replaced. Without it, a few
// properties that each name the one before twice would fill the memory.
const MaxVariableBytes = 1 << 20

// A template is text with references to custom properties.
type template struct {
	text       string
	references []reference
}

// A reference is var() or env() at text[from:to].
type reference struct {
	from, to int
	name     string
	fallback *template
}

func isReference(t *csstoken.Token) bool {
	return t.Kind == csstoken.Function && (t.Text == "var" || t.Text == "env")
}

// parseTemplate takes the tokens of some part of text, and gives nil if a reference is malformed.
func parseTemplate(text string, tokens []csstoken.Token) *template {
	if len(tokens) == 0 {
		return &template{}
	}
	start := int(tokens[0].From)
	t, valid := &template{text: text[start:tokens[len(tokens)-1].To]}, true
	var visit func([]csstoken.Token)
	visit = func(tokens []csstoken.Token) {
		for i := range tokens {
			token, args := &tokens[i], tokens[i].Children
			if !isReference(token) {
				visit(args)
				continue
			}
			if len(args) == 0 || args[0].Kind != csstoken.Ident || isCustomName(args[0].Text) != (token.Text == "var") {
				valid = false
				return
			}
			ref := reference{from: int(token.From) - start, to: int(token.To) - start, name: args[0].Text}
			if len(args) > 1 {
				ref.fallback = parseTemplate(text, args[2:])
				valid = valid && args[1].IsDelim(",") && ref.fallback != nil
			}
			t.references = append(t.references, ref)
		}
	}
	if visit(tokens); !valid {
		return nil
	}
	return t
}

// substitute replaces the references.
func (b *builder) substitute(t *template) (string, bool) {
	if t.references == nil {
		return t.text, true
	}
	var out strings.Builder
	write := func(text string) {
		if out.Len() > 0 && text != "" && wouldFuse(out.String()[out.Len()-1], text[0]) {
			out.WriteString("/**/")
		}
		out.WriteString(text)
	}
	at := 0
	for _, ref := range t.references {
		v := b.variable(ref.name)
		if !v.valid && ref.fallback != nil {
			v.text, v.valid = b.substitute(ref.fallback)
		}
		if !v.valid || out.Len()+len(v.text) > MaxVariableBytes {
			return "", false
		}
		write(t.text[at:ref.from])
		write(v.text)
		at = ref.to
	}
	write(t.text[at:])
	return out.String(), true
}

// wouldFuse reports whether two tokens might be read as one if they met at these bytes.
func wouldFuse(last, first byte) bool {
	const separators = " \t\n\r\f,()[]{}\"'/*"
	return strings.IndexByte(separators, last) < 0 && (first == '(' || strings.IndexByte(separators, first) < 0)
}

// A variable is the computed value of a custom property.
type variable struct {
	text  string
	valid bool
}

// customProperties are those that one element sets, in front of those it inherits.
type customProperties struct {
	values    map[string]variable
	inherited *customProperties
}

func (c *customProperties) find(name string) (variable, bool) {
	for ; c != nil; c = c.inherited {
		if v, ok := c.values[name]; ok {
			return v, true
		}
	}
	return variable{}, false
}

// equal may say no to equal values that were inherited by different paths.
func (c *customProperties) equal(d *customProperties) bool {
	return c == d || c != nil && d != nil && c.inherited == d.inherited && maps.Equal(c.values, d.values)
}

// A Registration is what @property or CSS.registerProperty says of a custom property.
type Registration struct {
	Syntax   string
	Inherits bool
	Initial  *string
}

// typedSyntaxes names, for each syntax whose values are checked and computed, a property that has that syntax.
const typedSyntaxes = "<length>:outline-offset <length-percentage>:text-indent <percentage>:text-indent <color>:stop-color <integer>:order <time>:transition-delay"

// registration finds how a custom property was registered.
func (e *Engine) registration(name string) (Registration, bool) {
	if e == nil {
		return Registration{}, false
	}
	if r, ok := e.registered[name]; ok {
		return r, true
	}
	r, ok := e.document.rules.registered[name]
	return r, ok
}

// RegisterProperty is CSS.registerProperty. It gives false if the name is taken.
func (e *Engine) RegisterProperty(name string, r Registration) bool {
	if _, taken := e.registered[name]; taken {
		return false
	}
	e.registered[name] = r.computed()
	e.restyleAll()
	return true
}

// variableOf gives the value that a custom property has in a finished style.
func (e *Engine) variableOf(s *Style, name string) variable {
	r, registered := e.registration(name)
	from := s.custom
	if registered && !r.Inherits {
		from = s.ownCustom
	}
	if v, ok := from.find(name); ok {
		return v
	}
	return r.initialValue()
}

func (r Registration) initialValue() variable {
	if r.Initial == nil {
		return variable{}
	}
	return variable{*r.Initial, true}
}

// variable gives the value of a custom property of the element being styled, computing it if need be.
func (b *builder) variable(name string) variable {
	if !isCustomName(name) {
		return variable{"0px", strings.HasPrefix(name, "safe-area-inset-")}
	}
	d, pending := b.pendingCustom[name]
	if !pending {
		return b.engine.variableOf(b.style, name)
	}
	if i := slices.Index(b.resolving, name); i >= 0 || len(b.resolving) > csstoken.MaxNesting {
		b.cycleFrom = min(b.cycleFrom, max(i, 0))
		return variable{}
	}
	r, registered := b.engine.registration(name)
	var v variable
	if d.template != nil {
		depth := len(b.resolving)
		b.resolving = append(b.resolving, name)
		v.text, v.valid = b.substitute(d.template)
		b.resolving = b.resolving[:depth]
		if b.cycleFrom <= depth {
			v = variable{}
		}
		if b.cycleFrom >= depth {
			b.cycleFrom = noCycle
		}
		if v.valid && registered {
			v = b.computeTyped(r.Syntax, v)
		}
	}
	switch {
	case v.valid || d.template != nil && !registered:
	case d.wide == wideInherit:
		b.inheritsExplicitly = true
		v = b.engine.variableOf(b.parent, name)
	case d.wide == wideInitial || registered && !r.Inherits:
		v = r.initialValue()
	default:
		v = b.engine.variableOf(b.parent, name)
	}
	delete(b.pendingCustom, name)
	b.setVariable(name, v, !registered || r.Inherits)
	return v
}

// noCycle is deeper than any chain of references.
const noCycle = 2 * csstoken.MaxNesting

func (b *builder) computeTyped(syntax string, v variable) variable {
	for entry := range strings.FieldsSeq(typedSyntaxes) {
		if name, ok := strings.CutPrefix(entry, syntax+":"); ok {
			p := properties().longhand(name)
			computed, ok := b.compute(p, csstoken.Parse(v.text), &source{})
			if !ok {
				return variable{}
			}
			scratch := derive(b.style)
			scratch.set(p, computed)
			return variable{p.format(scratch.style), true}
		}
	}
	return v
}

// setVariable stores only what differs from the inherited or initial value, so
// that a rule for every element does not give each its own table.
func (b *builder) setVariable(name string, v variable, inherits bool) {
	if b.engine.variableOf(b.style, name) == v {
		return
	}
	table, owned := &b.style.custom, &b.ownsCustom[0]
	if !inherits {
		table, owned = &b.style.ownCustom, &b.ownsCustom[1]
	}
	if !*owned {
		*table, *owned = &customProperties{values: map[string]variable{}, inherited: *table}, true
	}
	(*table).values[name] = v
}
