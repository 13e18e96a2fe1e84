package selector

import (
	"slices"
	"strconv"
	"strings"

	"miniagent/dom"
	"miniagent/dom/csstoken"
)

// MaxSize bounds the simple selectors in one selector. Each & counts for all
// that it stands for, or nested rules could take exponential time to match.
const MaxSize = 8192

// Parse parses a selector list. Its error is a SyntaxError exception.
func Parse(text string) (List, error) { return ParseNested(text, nil) }

// ParseNested parses the selectors of a rule inside the rule whose selectors are parent, which may be nil.
//
// https://drafts.csswg.org/css-nesting/#syntax
func ParseNested(text string, parent List) (List, error) {
	list, ok := parser{parent: parent}.list(csstoken.Parse(text))
	if !ok {
		return nil, &dom.Exception{Name: "SyntaxError", Message: "'" + text + "' is not a valid selector."}
	}
	return list, nil
}

type parser struct {
	parent     List
	inArgument bool
	inHas      bool
	relative   bool
	forgiving  bool
}

func (p parser) list(tokens []csstoken.Token) (List, bool) {
	var list List
	for _, tokens := range csstoken.Split(tokens, ",") {
		if c := p.complex(tokens); c != nil {
			list = append(list, c)
		} else if !p.forgiving {
			return nil, false
		}
	}
	return list, true
}

func (p parser) argument() parser {
	p.inArgument, p.relative, p.forgiving = true, false, false
	return p
}

func combinatorOf(t *csstoken.Token) (combinator, bool) {
	switch {
	case t.IsDelim(">"):
		return child, true
	case t.IsDelim("+"):
		return nextSibling, true
	case t.IsDelim("~"):
		return laterSibling, true
	}
	return descendant, false
}

func (p parser) complex(tokens []csstoken.Token) *Complex {
	if len(tokens) == 0 {
		return nil
	}
	c := &Complex{}
	_, leading := combinatorOf(&tokens[0])
	switch {
	case p.relative:
		c.begin(descendant)
		c.add(simple{kind: anchorSelector})
	case p.parent != nil && !p.inArgument && (leading || !csstoken.Contains(tokens, isAmpersand)):
		c.begin(descendant)
		c.add(p.nesting())
	case leading:
		return nil
	}
	for len(tokens) > 0 {
		joint, written := combinatorOf(&tokens[0])
		if written {
			tokens = tokens[1:]
		}
		if len(tokens) == 0 || c.PseudoElement != "" || c.Crosses() != NoCrossing {
			return nil
		}
		c.begin(joint)
		for first := true; len(tokens) > 0; first = false {
			if _, ends := combinatorOf(&tokens[0]); !first && (ends || tokens[0].SpaceBefore) {
				break
			}
			n := p.simple(c, tokens, first)
			if n == 0 || c.size > MaxSize {
				return nil
			}
			tokens = tokens[n:]
		}
	}
	return c
}

func isAmpersand(t *csstoken.Token) bool { return t.IsDelim("&") }

func (p parser) nesting() simple {
	if p.parent == nil {
		return simple{kind: stateSelector, name: "&", pseudo: findPseudoClass("scope")}
	}
	return simple{kind: isSelector, name: "&", arguments: &arguments{list: p.parent}}
}

func (c *Complex) begin(joint combinator) { c.compounds = append(c.compounds, compound{joint: joint}) }

func (c *Complex) subject() *compound { return &c.compounds[len(c.compounds)-1] }

func (c *Complex) add(s simple) {
	c.subject().simples = append(c.subject().simples, s)
	c.size++
	var own, inner Specificity
	switch s.kind {
	case idSelector:
		own = idSpecificity
	case typeSelector, partSelector:
		own = typeSpecificity
	case universalSelector, isSelector, notSelector, hasSelector, anchorSelector:
	default:
		own = classSpecificity
	}
	if s.arguments != nil {
		for _, argument := range s.list {
			c.size += argument.size
			inner = max(inner, argument.Specificity)
		}
	}
	if s.kind != isSelector || s.name != "where" {
		c.Specificity = c.Specificity.plus(own).plus(inner)
	}
}

// adjacent gives tokens[i] if no space comes before it.
func adjacent(tokens []csstoken.Token, i int) *csstoken.Token {
	if i < len(tokens) && !tokens[i].SpaceBefore {
		return &tokens[i]
	}
	return &csstoken.Token{}
}

// simple adds one simple selector to c, and gives the number of tokens it took, or 0 if it is invalid.
func (p parser) simple(c *Complex, tokens []csstoken.Token, first bool) int {
	t, next := &tokens[0], adjacent(tokens, 1)
	switch {
	case t.IsDelim(":") && next.IsDelim(":"):
		return taken(3, p.pseudoElement(c, adjacent(tokens, 2)))
	case t.IsDelim(":"):
		switch next.Keyword() {
		case "before", "after", "first-line", "first-letter":
			return taken(2, p.pseudoElement(c, next))
		}
		return taken(2, p.pseudoClass(c, next))
	case c.PseudoElement != "" || c.Crosses() != NoCrossing:
		return 0
	case t.IsDelim(".") && next.Kind == csstoken.Ident:
		c.add(simple{kind: classSelector, name: next.Text})
		return 2
	case t.Kind == csstoken.Hash && t.IsID:
		c.add(simple{kind: idSelector, name: t.Text})
	case t.Kind == csstoken.Brackets:
		return taken(1, c.addAttribute(t.Children))
	case t.IsDelim("&"):
		c.add(p.nesting())
	case first:
		return c.addType(tokens)
	default:
		return 0
	}
	return 1
}

func taken(n int, ok bool) int {
	if !ok {
		return 0
	}
	return n
}

// namespacePrefix measures "*|" or "|". Named prefixes need @namespace, which is not supported.
func namespacePrefix(tokens []csstoken.Token) int {
	if len(tokens) > 1 && tokens[0].IsDelim("|") {
		return 1
	}
	return taken(2, len(tokens) > 2 && tokens[0].IsDelim("*") && adjacent(tokens, 1).IsDelim("|"))
}

func (c *Complex) addType(tokens []csstoken.Token) int {
	n := namespacePrefix(tokens)
	switch t := &tokens[n]; {
	case t.Kind == csstoken.Ident:
		c.add(simple{kind: typeSelector, name: dom.LowerASCII(t.Text), value: t.Text})
	case t.IsDelim("*"):
		c.add(simple{kind: universalSelector})
	default:
		return 0
	}
	if n == 1 {
		c.subject().simples = append(c.subject().simples, simple{kind: stateSelector, pseudo: &noNamespace})
	}
	return n + 1
}

func (c *Complex) addAttribute(tokens []csstoken.Token) bool {
	n := namespacePrefix(tokens)
	if tokens = tokens[n:]; len(tokens) == 0 || len(tokens) == 2 || len(tokens) > 4 || tokens[0].Kind != csstoken.Ident {
		return false
	}
	s := simple{kind: attributeSelector, name: dom.LowerASCII(tokens[0].Text), arguments: &arguments{written: tokens[0].Text, anyNamespace: n == 2}}
	if len(tokens) > 1 {
		s.operator, s.value = tokens[1].Text, tokens[2].Text
		if tokens[1].Kind != csstoken.Delim || !strings.HasSuffix(s.operator, "=") ||
			tokens[2].Kind != csstoken.Ident && tokens[2].Kind != csstoken.String {
			return false
		}
	}
	if len(tokens) == 4 {
		if s.caseFlag = tokens[3].Keyword(); s.caseFlag != "i" && s.caseFlag != "s" {
			return false
		}
	}
	c.add(s)
	return true
}

func (p parser) pseudoElement(c *Complex, t *csstoken.Token) bool {
	if p.inArgument || t.Kind != csstoken.Ident && t.Kind != csstoken.Function {
		return false
	}
	name := dom.LowerASCII(t.Text)
	switch {
	case t.Kind == csstoken.Function && name == "slotted":
		inner := p.compoundArgument(t.Children)
		if inner == nil {
			return false
		}
		c.begin(slotted)
		c.subject().simples = inner[0].subject().simples
		c.Specificity = c.Specificity.plus(inner[0].Specificity).plus(typeSpecificity)
		return true
	case t.Kind == csstoken.Function && name == "part":
		c.begin(part)
		c.add(simple{kind: partSelector, name: csstoken.Serialize(t.Children)})
		return len(t.Children) > 0 && !slices.ContainsFunc(t.Children, func(t csstoken.Token) bool { return t.Kind != csstoken.Ident })
	case !isPseudoElement(name):
		return false
	}
	if t.Kind == csstoken.Function {
		name = t.String()
	}
	if c.PseudoElement != "" {
		name = c.PseudoElement + "::" + name
	}
	c.PseudoElement, c.Specificity = name, c.Specificity.plus(typeSpecificity)
	return true
}

func isPseudoElement(name string) bool {
	switch name {
	case "before", "after", "marker", "placeholder", "backdrop", "first-line", "first-letter", "selection",
		"file-selector-button", "cue", "details-content", "target-text", "highlight", "spelling-error",
		"grammar-error", "picker", "picker-icon", "checkmark", "scroll-marker", "scroll-button":
		return true
	}
	return strings.HasPrefix(name, "-webkit-") || strings.HasPrefix(name, "view-transition")
}

func (p parser) compoundArgument(tokens []csstoken.Token) List {
	if c := p.argument().complex(tokens); c != nil && len(c.compounds) == 1 {
		return List{c}
	}
	return nil
}

func (p parser) pseudoClass(c *Complex, t *csstoken.Token) bool {
	s := simple{name: dom.LowerASCII(t.Text)}
	ok := true
	switch {
	case t.Kind == csstoken.Function:
		s.arguments = &arguments{}
		ok = p.functional(&s, t.Children)
	case t.Kind != csstoken.Ident:
		return false
	case s.name == "host":
		s.kind, s.arguments = hostSelector, &arguments{}
	default:
		s.kind, s.pseudo = stateSelector, findPseudoClass(s.name)
		ok = s.pseudo != nil || strings.HasPrefix(c.PseudoElement, "-webkit-")
	}
	if c.PseudoElement != "" {
		// No pseudo-element here has states, so this becomes one that does not exist.
		c.PseudoElement += ":" + t.String()
	} else if ok {
		c.add(s)
	}
	return ok
}

func (p parser) functional(s *simple, tokens []csstoken.Token) (ok bool) {
	inner := p.argument()
	switch s.name {
	case "is", "where", "-webkit-any":
		s.kind, inner.forgiving = isSelector, true
	case "not":
		s.kind = notSelector
	case "has":
		if p.inHas {
			return false
		}
		s.kind, inner.relative, inner.inHas = hasSelector, true, true
	case "host", "host-context":
		if s.kind = hostSelector; s.name != "host" {
			s.kind = hostContextSelector
		}
		s.list = p.compoundArgument(tokens)
		return s.list != nil
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		s.kind, s.fromEnd, s.ofType = nthSelector, strings.Contains(s.name, "last"), strings.HasSuffix(s.name, "type")
		of := slices.IndexFunc(tokens, func(t csstoken.Token) bool { return t.Is("of") })
		if of < 0 {
			return s.parseStep(tokens)
		}
		if s.ofType || !s.parseStep(tokens[:of]) {
			return false
		}
		tokens = tokens[of+1:]
	case "lang":
		s.kind = langSelector
		return s.parseWord(tokens)
	case "dir":
		s.kind = dirSelector
		return s.parseWord(tokens)
	case "state":
		s.kind = customStateSelector
		return s.parseWord(tokens)
	default:
		return false
	}
	s.list, ok = inner.list(tokens)
	return ok
}

func (s *simple) parseWord(tokens []csstoken.Token) bool {
	if len(tokens) != 1 || tokens[0].Kind != csstoken.Ident {
		return false
	}
	s.value = tokens[0].Text
	return true
}

// parseStep parses An+B, which is easier to read as text than as the many ways it can fall into tokens.
//
// https://drafts.csswg.org/css-syntax/#anb-microsyntax
func (s *simple) parseStep(tokens []csstoken.Token) bool {
	text := ""
	for _, t := range tokens {
		if t.SpaceBefore {
			text += " "
		}
		if t.Kind != csstoken.Number && t.Kind != csstoken.Dimension {
			text += t.String()
			continue
		}
		if !t.IsInteger {
			return false
		}
		// A written plus sign is the one character that the value does not account for.
		number := strconv.Itoa(int(max(-1<<31, min(t.Number, 1<<31-1)))) + t.Text
		if t.Number >= 0 && int(t.To-t.From) > len(number) {
			number = "+" + number
		}
		text += number
	}
	text = dom.LowerASCII(strings.TrimSpace(text))
	if text == "odd" || text == "even" {
		s.step, s.offset = 2, len(text)%2
		return true
	}
	step, offset, hasStep := strings.Cut(text, "n")
	if !hasStep {
		step, offset = "0", text
	} else if offset = strings.TrimSpace(offset); offset == "" {
		offset = "0"
	} else if offset[0] == '+' || offset[0] == '-' {
		offset = offset[:1] + strings.TrimSpace(offset[1:])
	} else {
		return false
	}
	if step == "" || step == "+" || step == "-" {
		step += "1"
	}
	var stepErr, offsetErr error
	s.step, stepErr = strconv.Atoi(step)
	s.offset, offsetErr = strconv.Atoi(offset)
	return stepErr == nil && offsetErr == nil
}
