package style

import (
	"slices"
	"strings"

	"miniagent/dom/csstoken"
	"miniagent/dom/selector"
	"miniagent/render/css"
)

// RuleKind says what a Rule is.
type RuleKind uint8

const (
	StyleRule RuleKind = iota
	NestedDeclarationsRule
	ImportRule
	NamespaceRule
	MediaRule
	SupportsRule
	ContainerRule
	LayerBlockRule
	LayerStatementRule
	ScopeRule
	StartingStyleRule
	KeyframesRule
	KeyframeRule
	FontFaceRule
	PropertyRule
	PageRule
	CounterStyleRule
)

// A Rule is one rule of a style sheet.
//
// https://drafts.csswg.org/cssom/#css-rules
type Rule struct {
	Kind RuleKind
	// Deleted says that the rule, or one around it, is no longer in its sheet.
	Deleted bool
	Sheet   *Sheet
	Parent  *Rule
	// Name is that of keyframes, a layer, a container, a property or a counter style, or the URL of an import.
	Name string
	// Style is nil for a rule without declarations.
	Style *Declarations
	Rules []*Rule
	Media css.MediaList
	// Imported is the sheet of an import, once it has loaded.
	Imported *Sheet
	// Script is the rule's wrapper.
	Script any

	prelude     string
	selectors   selector.List
	condition   []csstoken.Token // of @supports, @container, or an import's supports()
	layers      []string         // that the rule declares; "" is a layer without a name
	offsets     []float64        // of a keyframe
	descriptors []css.Item
	source      *source
	offset      int
}

// A ruleParser makes the rules of one sheet.
type ruleParser struct {
	sheet  *Sheet
	source *source
	depth  int
}

// styleRule gives the nearest rule, from r outward, whose selectors nested rules build on.
func (r *Rule) styleRule() *Rule {
	for r != nil && r.Kind != StyleRule && r.Kind != ScopeRule {
		r = r.Parent
	}
	return r
}

func (p ruleParser) topLevel(text string) (rules []*Rule) {
	importsAllowed := true
	for _, item := range css.ParseRules(text, 0) {
		r := p.rule(item, nil)
		if r == nil || !importsAllowed && (r.Kind == ImportRule || r.Kind == NamespaceRule) {
			continue
		}
		importsAllowed = importsAllowed && r.isPreamble()
		rules = append(rules, r)
	}
	return rules
}

// isPreamble reports whether r may come before an import.
func (r *Rule) isPreamble() bool {
	return r.Kind == ImportRule || r.Kind == NamespaceRule || r.Kind == LayerStatementRule
}

// rule gives nil for an invalid rule.
func (p ruleParser) rule(item css.Item, parent *Rule) *Rule {
	if p.depth++; p.depth > csstoken.MaxNesting {
		p.sheet.engine.report("CSS rules nested more than 128 deep", p.source.url, p.source.lineAt(item.Offset))
		return nil
	}
	r := &Rule{Sheet: p.sheet, Parent: parent, prelude: item.Prelude, source: p.source, offset: item.Offset}
	var ok bool
	switch {
	case parent != nil && parent.Kind == KeyframesRule:
		r.Kind, r.Style = KeyframeRule, p.declarations(item)
		r.offsets, ok = parseKeyframeOffsets(item.Prelude)
		ok = ok && item.Kind == css.QualifiedRule
	case item.Kind == css.QualifiedRule:
		if ok = r.parseSelectors(item.Prelude); ok {
			p.styleBody(r, item)
		}
	case item.HasBody:
		ok = p.blockRule(r, item)
	default:
		ok = p.statement(r, item)
	}
	if !ok {
		return nil
	}
	return r
}

func (r *Rule) parseSelectors(text string) bool {
	var within selector.List
	if outer := r.Parent.styleRule(); outer != nil {
		if within = outer.selectors; outer.Kind == ScopeRule {
			text = strings.ReplaceAll(text, ":scope", "&")
		}
	}
	list, err := selector.ParseNested(text, within)
	if err == nil {
		r.selectors = list
	}
	return err == nil
}

func (p ruleParser) declarations(item css.Item) *Declarations {
	return &Declarations{source: p.source, text: item.Body, offset: item.BodyOffset}
}

func (p ruleParser) styleBody(r *Rule, item css.Item) {
	if !item.HasNestedBlock {
		r.Style = p.declarations(item)
		return
	}
	p.nestedItems(r, item)
	r.Style = &Declarations{source: p.source}
	if len(r.Rules) > 0 && r.Rules[0].Kind == NestedDeclarationsRule {
		r.Style, r.Rules = r.Rules[0].Style, r.Rules[1:]
	}
}

// nestedItems wraps each run of declarations in a rule of its own.
func (p ruleParser) nestedItems(r *Rule, body css.Item) {
	var run *Declarations
	for _, item := range css.ParseBlock(body.Body, body.BodyOffset) {
		if item.Kind != css.Declaration {
			if child := p.rule(item, r); child != nil {
				r.Rules, run = append(r.Rules, child), nil
			}
			continue
		}
		if run == nil {
			run = &Declarations{source: p.source}
			r.Rules = append(r.Rules, &Rule{Kind: NestedDeclarationsRule, Sheet: p.sheet, Parent: r, Style: run, source: p.source, offset: item.Offset})
		}
		run.items = append(run.items, item)
	}
}

func (p ruleParser) groupBody(r *Rule, body css.Item) {
	if r.styleRule() != nil {
		p.nestedItems(r, body)
		return
	}
	for _, item := range css.ParseRules(body.Body, body.BodyOffset) {
		if child := p.rule(item, r); child != nil {
			r.Rules = append(r.Rules, child)
		}
	}
}

func (p ruleParser) blockRule(r *Rule, item css.Item) (ok bool) {
	tokens := csstoken.Parse(item.Prelude)
	switch item.Name {
	case "media":
		r.Kind, r.Media, ok = MediaRule, css.ParseMedia(item.Prelude), true
	case "supports":
		r.Kind, r.condition = SupportsRule, tokens
		_, ok = css.EvaluateCondition(tokens, supportsFeature)
	case "container":
		if len(tokens) > 0 && tokens[0].Kind == csstoken.Ident && !tokens[0].Is("not") {
			r.Name, tokens = tokens[0].Text, tokens[1:]
		}
		r.Kind, r.condition = ContainerRule, tokens
		_, ok = css.EvaluateCondition(tokens, css.Media{}.Feature)
	case "layer":
		r.Kind = LayerBlockRule
		r.Name, ok = layerName(tokens)
		r.layers, ok = []string{r.Name}, ok || len(tokens) == 0
	case "scope":
		r.Kind, ok = ScopeRule, r.parseScope(item.Prelude, tokens)
	case "starting-style":
		r.Kind, ok = StartingStyleRule, len(tokens) == 0
	case "keyframes", "-webkit-keyframes":
		names := reader{tokens: tokens}
		r.Kind = KeyframesRule
		r.Name, ok = keyframesName().parse(&names)
		ok = ok && names.done() && !tokens[0].Is("none") && r.Parent.styleRule() == nil
	default:
		return r.Parent.styleRule() == nil && p.descriptorRule(r, item, tokens)
	}
	if ok {
		p.groupBody(r, item)
	}
	return ok
}

// parseScope treats the scope's root as a parent selector that adds no specificity.
func (r *Rule) parseScope(text string, tokens []csstoken.Token) bool {
	root := ":root"
	if len(tokens) > 0 && tokens[0].Kind == csstoken.Parens {
		root, tokens = text[tokens[0].From+1:max(tokens[0].To-1, tokens[0].From+1)], tokens[1:]
	}
	r.condition = tokens
	return (len(tokens) == 0 || len(tokens) == 2 && tokens[0].Is("to")) && r.parseSelectors(":where("+root+")")
}

func (p ruleParser) descriptorRule(r *Rule, item css.Item, tokens []csstoken.Token) bool {
	r.descriptors = slices.DeleteFunc(css.ParseBlock(item.Body, item.BodyOffset), func(d css.Item) bool { return d.Kind != css.Declaration })
	if len(tokens) == 1 && tokens[0].Kind == csstoken.Ident {
		r.Name = tokens[0].Text
	}
	switch item.Name {
	case "font-face":
		r.Kind = FontFaceRule
		return len(tokens) == 0
	case "page":
		r.Kind, r.Style, r.descriptors = PageRule, p.declarations(item), nil
		return true
	case "counter-style":
		r.Kind = CounterStyleRule
		return r.Name != ""
	case "property":
		r.Kind = PropertyRule
		_, ok := r.Registration()
		return ok && isCustomName(r.Name)
	}
	return false
}

// Descriptor gives the text of a descriptor of @font-face, @property or @counter-style.
func (r *Rule) Descriptor(name string) (string, bool) {
	for _, item := range slices.Backward(r.descriptors) {
		if strings.EqualFold(item.Name, name) {
			return item.Body, true
		}
	}
	return "", false
}

// DescriptorNames lists the descriptors.
func (r *Rule) DescriptorNames() (names []string) {
	for _, item := range r.descriptors {
		names = append(names, strings.ToLower(item.Name))
	}
	return names
}

// Registration is what an @property rule says.
func (r *Rule) Registration() (Registration, bool) {
	syntax, _ := r.Descriptor("syntax")
	inherits, _ := r.Descriptor("inherits")
	tokens := csstoken.Parse(syntax)
	if len(tokens) != 1 || tokens[0].Kind != csstoken.String || inherits != "true" && inherits != "false" {
		return Registration{}, false
	}
	registration := Registration{Syntax: csstoken.Trim(tokens[0].Text), Inherits: inherits == "true"}
	if initial, ok := r.Descriptor("initial-value"); ok {
		registration.Initial = &initial
	}
	return registration, registration.Initial != nil || registration.Syntax == "*"
}

func (p ruleParser) statement(r *Rule, item css.Item) bool {
	tokens := csstoken.Parse(item.Prelude)
	switch item.Name {
	case "layer":
		r.Kind = LayerStatementRule
		for _, part := range csstoken.Split(tokens, ",") {
			name, ok := layerName(part)
			if !ok {
				return false
			}
			r.layers = append(r.layers, name)
		}
		return r.Parent.styleRule() == nil
	case "namespace":
		r.Kind = NamespaceRule
		return r.Parent == nil && len(tokens) > 0
	case "import":
		r.Kind = ImportRule
		return r.Parent == nil && len(tokens) > 0 && r.parseImport(item.Prelude, tokens)
	}
	return false
}

// https://drafts.csswg.org/css-cascade-5/#at-import
func (r *Rule) parseImport(text string, tokens []csstoken.Token) bool {
	if kind := tokens[0].Kind; kind != csstoken.String && kind != csstoken.URL {
		return false
	}
	r.Name, tokens = tokens[0].Text, tokens[1:]
	if len(tokens) > 0 && (tokens[0].Is("layer") || tokens[0].Kind == csstoken.Function && tokens[0].Text == "layer") {
		name, _ := layerName(tokens[0].Children)
		r.layers, tokens = []string{name}, tokens[1:]
	}
	if len(tokens) > 0 && tokens[0].Kind == csstoken.Function && tokens[0].Text == "supports" {
		r.condition, tokens = []csstoken.Token{{Kind: csstoken.Parens, Children: tokens[0].Children}}, tokens[1:]
	}
	if len(tokens) > 0 {
		r.Media = css.ParseMedia(text[tokens[0].From:])
	}
	return true
}

// layerName reads identifiers joined by dots.
func layerName(tokens []csstoken.Token) (string, bool) {
	var names []string
	for _, part := range csstoken.Split(tokens, ".") {
		if len(part) != 1 || part[0].Kind != csstoken.Ident {
			return "", false
		}
		names = append(names, part[0].Text)
	}
	return strings.Join(names, "."), true
}

func parseKeyframeOffsets(text string) ([]float64, bool) {
	r := reader{tokens: csstoken.Parse(text)}
	offsets, ok := commaSeparated(&r, func(r *reader) (float64, bool) {
		if i, ok := r.oneOf("from to"); ok {
			return float64(i), true
		}
		t, ok := r.take(csstoken.Percentage)
		return t.Number / 100, ok && t.Number >= 0 && t.Number <= 100
	})
	return offsets, ok && r.done()
}

// isSupported evaluates the condition of @supports or of an import.
func (r *Rule) isSupported() bool {
	result, _ := css.EvaluateCondition(r.condition, supportsFeature)
	return r.condition == nil || result == css.True
}

// SupportsCondition is CSS.supports with one argument.
func SupportsCondition(text string) bool {
	result, valid := css.EvaluateCondition([]csstoken.Token{{Kind: csstoken.Parens, Children: csstoken.Parse(text)}}, supportsFeature)
	return valid && result == css.True
}

func supportsFeature(t *csstoken.Token) css.Truth {
	inner := t.Children
	switch {
	case t.Kind == csstoken.Function && t.Text == "selector":
		list, err := selector.Parse(csstoken.Respell(inner))
		return css.TruthOf(err == nil && len(list) == 1)
	case t.Kind == csstoken.Parens && len(inner) >= 2 && inner[0].Kind == csstoken.Ident && inner[1].IsDelim(":"):
		if n := len(inner); inner[n-1].Is("important") && inner[n-2].IsDelim("!") {
			inner = inner[:n-2]
		}
		return css.TruthOf(Supports(inner[0].Text, csstoken.Serialize(inner[2:])))
	}
	return css.False
}
