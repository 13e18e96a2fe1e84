package style

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"miniagent/dom"
	"miniagent/dom/csstoken"
	"miniagent/dom/selector"
	"miniagent/render/css"
)

// An activeRule is a rule whose media and supports conditions hold.
type activeRule struct {
	rule  *Rule
	first *selector.Complex // tells whether the selectors were replaced
	level level             // the layer, without a tier
}

// An entry is one selector of an active rule.
type entry struct {
	selector *selector.Complex
	rule     *Rule
	// rank orders entries by layer, then specificity. Order settles ties.
	rank  uint64
	order int32
	level level
	// ancestors are bits that an element's ancestor filter must have. Unused ones are 0.
	ancestors [4]uint16
	pseudo    Pseudo
	// inContainer says that the rule is inside @container, and starting inside @starting-style.
	inContainer, starting bool
}

// A ruleSet indexes the rules of a scope by what their subjects must have.
type ruleSet struct {
	active []activeRule
	buckets

	keyframes  map[string]*Rule
	registered map[string]Registration
	definers   []*Rule // the rules behind those two
	webFonts   map[string]*Rule
	sheets     []*Sheet
	firstOrder int
}

type buckets struct {
	byKey                           [selector.ID + 1]map[string][]*entry
	universal, host, slotted, parts []*entry
}

// A layer is a node of the tree of cascade layers.
type layer struct {
	name     string
	children []*layer
	level    level
}

// child declares a layer if need be. The empty name always makes a new one.
func (l *layer) child(path string) *layer {
	for name := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(l.children, func(c *layer) bool { return c.name == name })
		if i < 0 || name == "" {
			i, l.children = len(l.children), append(l.children, &layer{name: name})
		}
		l = l.children[i]
	}
	return l
}

// number ranks a layer after its children, and gives the next free rank.
func (l *layer) number(next level) level {
	for _, c := range l.children {
		next = c.number(next)
	}
	l.level = min(next, unlayered-1)
	return next + 1
}

// A collector flattens sheets into a ruleSet that is not yet indexed.
type collector struct {
	*ruleSet
	media  css.Media
	layers []*layer // of each active rule
}

func collect(sheets []*Sheet, media css.Media) *ruleSet {
	c, top := collector{ruleSet: &ruleSet{}, media: media}, &layer{}
	for _, s := range sheets {
		c.sheet(s, top)
	}
	top.number(0)
	top.level = unlayered
	for i, l := range c.layers {
		c.active[i].level = l.level
	}
	return c.ruleSet
}

func (s *Sheet) applies(media css.Media) bool {
	return s != nil && !s.Disabled && s.Media.Matches(media)
}

func (c *collector) sheet(s *Sheet, in *layer) {
	if s.applies(c.media) {
		c.rules(s.list.rules, in)
	}
}

func (c *collector) rules(rules []*Rule, in *layer) {
	for _, r := range rules {
		if r.Media.Matches(c.media) {
			c.rule(r, in)
		}
	}
}

func (c *collector) rule(r *Rule, in *layer) {
	switch r.Kind {
	case StyleRule, NestedDeclarationsRule:
		c.active, c.layers = append(c.active, activeRule{rule: r, first: r.styleRule().selectors[0]}), append(c.layers, in)
	case SupportsRule, ImportRule:
		if !r.isSupported() {
			return
		}
		if r.layers != nil {
			in = in.child(r.layers[0])
		}
		c.sheet(r.Imported, in)
	case LayerBlockRule, LayerStatementRule:
		outer := in
		for _, name := range r.layers {
			in = outer.child(name)
		}
	case KeyframesRule:
		c.definers = append(c.definers, r)
		put(&c.keyframes, r.Name, r)
		return
	case PropertyRule:
		registration, _ := r.Registration()
		c.definers = append(c.definers, r)
		put(&c.registered, r.Name, registration.computed())
	case FontFaceRule:
		family, _ := r.Descriptor("font-family")
		put(&c.webFonts, strings.ToLower(strings.Trim(family, `"'`)), r)
	case ScopeRule:
		if len(r.condition) > 0 || !strings.HasPrefix(r.prelude, "(") {
			r.report("CSS @scope with a limit or without a root")
		}
	}
	c.rules(r.Rules, in)
}

func (r *Rule) report(feature string) {
	if r.Sheet.engine != nil {
		r.Sheet.engine.report(feature, r.source.url, r.source.lineAt(r.offset))
	}
}

func put[V any](m *map[string]V, key string, v V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = v
}

// foldKey makes classes and ids caseless in quirks mode.
func foldKey(name string, quirks bool) string {
	if quirks {
		return dom.LowerASCII(name)
	}
	return name
}

// index adds the active rules from the given one on.
func (s *ruleSet) index(from int, quirks bool) {
	for order := from; order < len(s.active); order++ {
		active := s.active[order]
		template := entry{rule: active.rule, order: int32(s.firstOrder + order), level: active.level}
		for r := active.rule; r != nil; r = r.Parent {
			template.inContainer = template.inContainer || r.Kind == ContainerRule
			template.starting = template.starting || r.Kind == StartingStyleRule
		}
		for _, c := range active.rule.styleRule().selectors {
			if pseudo, ok := PseudoNamed(c.PseudoElement); ok {
				e := template
				e.selector, e.pseudo, e.rank = c, pseudo, uint64(active.level)<<32|uint64(c.Specificity)
				s.add(&e, quirks)
			}
		}
	}
}

func (s *ruleSet) add(e *entry, quirks bool) {
	switch key := e.selector.Key(); {
	case e.selector.Crosses() == selector.ToSlotted:
		s.slotted = append(s.slotted, e)
		return
	case e.selector.Crosses() == selector.ToPart:
		s.parts = append(s.parts, e)
		return
	case key.Kind == selector.Any:
		s.universal = append(s.universal, e)
	default:
		name := foldKey(key.Name, quirks)
		put(&s.byKey[key.Kind], name, append(s.byKey[key.Kind][name], e))
	}
	if e.selector.SelectsHost() {
		s.host = append(s.host, e)
		return
	}
	n := 0
	for key := range e.selector.AncestorKeys {
		if e.ancestors[n], n = filterBit(key.Kind, key.Name), n+1; n == len(e.ancestors) {
			break
		}
	}
}

// updateScope rebuilds the rules of a scope, and invalidates what the rules that came or went may select.
func (e *Engine) updateScope(s *scope) {
	s.stale = false
	old, sheets := s.rules, append(e.Sheets(s.root), s.adopted...)
	if s == &e.document {
		s.rules = e.extendOrIndex(old, collect(sheets, e.media))
	} else {
		s.rules = e.ruleSets.get(e.keyOf(sheets), func() *ruleSet {
			rules := e.extendOrIndex(&ruleSet{}, collect(sheets, e.media))
			rules.sheets = sheets
			return rules
		})
	}
	top := s.root.Host()
	if top == nil {
		top = e.doc.DocumentElement()
	}
	switch {
	case Of(top) == nil:
		clear(e.results)
	case !slices.Equal(old.definers, s.rules.definers) || !maps.Equal(old.webFonts, s.rules.webFonts):
		clear(e.results)
		e.markDirty(top, needsSubtree)
	default:
		gone, come := changedRules(old.active, s.rules.active)
		keys := &keySet{}
		for _, active := range slices.Concat(gone, come) {
			keys.addSubjects(active.rule, e.doc.Quirks)
		}
		e.invalidateTree(top, keys)
	}
}

// keyOf identifies a list of sheets by their rules. The cached set keeps those addresses in use.
func (e *Engine) keyOf(sheets []*Sheet) string {
	var key []byte
	for _, s := range sheets {
		if s.applies(e.media) {
			key = fmt.Appendf(key, "%p", s.list)
		}
	}
	return string(key)
}

// extendOrIndex indexes rules. Where they only add to the old ones, it takes over the old index.
func (e *Engine) extendOrIndex(old, rules *ruleSet) *ruleSet {
	_, come := changedRules(old.active, rules.active)
	for _, active := range come {
		e.features.add(active.rule, e.doc.Quirks)
	}
	from := 0
	if n := len(old.active); n <= len(rules.active) && slices.Equal(old.active, rules.active[:n]) {
		from, rules.buckets = n, old.buckets
	}
	rules.index(from, e.doc.Quirks)
	return rules
}

// changedRules trims what two lists have in common at both ends.
func changedRules(a, b []activeRule) (gone, come []activeRule) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// computed gives the registration with its initial value as computed.
func (r Registration) computed() Registration {
	if r.Initial != nil {
		b := inheritFrom(Initial())
		if v := b.computeTyped(r.Syntax, variable{csstoken.Trim(*r.Initial), true}); v.valid {
			r.Initial = &v.text
		}
	}
	return r
}
