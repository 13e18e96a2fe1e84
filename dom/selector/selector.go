// Package selector parses CSS selectors and matches them against elements.
//
// https://drafts.csswg.org/selectors/
package selector

import (
	"miniagent/dom"
)

// A List is selectors separated by commas. It never changes once parsed.
type List []*Complex

// A Complex selector is compounds joined by combinators. The last compound is its subject.
type Complex struct {
	compounds []compound
	// PseudoElement is the name without colons, or "". It is not ::part or ::slotted,
	// which select real elements.
	PseudoElement string
	Specificity   Specificity
	size          int // simple selectors, counting those that & stands for
}

// Specificity orders selectors: ids, then classes, then types, ten bits each.
type Specificity uint32

const (
	typeSpecificity Specificity = 1 << (10 * iota)
	classSpecificity
	idSpecificity
)

func (s Specificity) plus(t Specificity) (sum Specificity) {
	const most = classSpecificity - 1
	for _, unit := range [...]Specificity{typeSpecificity, classSpecificity, idSpecificity} {
		sum += min(s/unit&most+t/unit&most, most) * unit
	}
	return sum
}

type combinator uint8

const (
	descendant combinator = iota
	child
	nextSibling
	laterSibling
	slotted // from a slot to what it shows
	part    // from a host to a part of its tree
)

func (c combinator) isSibling() bool { return c == nextSibling || c == laterSibling }

type compound struct {
	simples []simple
	joint   combinator // to the compound before
}

type simpleKind uint8

const (
	universalSelector simpleKind = iota
	typeSelector                 // name in lower case, value as written
	idSelector
	classSelector
	attributeSelector
	stateSelector // a pseudo-class without arguments
	nthSelector
	isSelector // also :where and &
	notSelector
	hasSelector
	hostSelector
	hostContextSelector
	langSelector
	dirSelector
	customStateSelector
	partSelector
	anchorSelector // what a relative selector in :has starts from
)

type simple struct {
	name, value string
	pseudo      *pseudoClass
	*arguments
	kind simpleKind
}

// arguments holds what only the less common simple selectors have.
type arguments struct {
	list List

	written      string // an attribute's name
	operator     string
	caseFlag     string
	anyNamespace bool

	step, offset    int
	fromEnd, ofType bool
}

// Matches reports whether el matches, with scope as :scope.
func (l List) Matches(el, scope *dom.Node) bool {
	m := queryMatcher(el, scope)
	return m.matchesAny(l, el)
}

// Closest is Element.closest.
func (l List) Closest(el *dom.Node) *dom.Node {
	m := queryMatcher(el, el)
	for ; el != nil; el = el.ParentElement() {
		if m.matchesAny(l, el) {
			return el
		}
	}
	return nil
}

// First is querySelector.
func (l List) First(root *dom.Node) (first *dom.Node) {
	l.each(root, func(el *dom.Node) bool {
		first = el
		return false
	})
	return first
}

// All is querySelectorAll.
func (l List) All(root *dom.Node) (all []*dom.Node) {
	l.each(root, func(el *dom.Node) bool {
		all = append(all, el)
		return true
	})
	return all
}

// each yields the matching descendants of root, and counts those that it tried as the agent's work.
func (l List) each(root *dom.Node, yield func(*dom.Node) bool) {
	m := queryMatcher(root, root)
	if el, decided := l.byID(root); decided {
		if el != nil && m.matchesAny(l, el) {
			yield(el)
		}
		return
	}
	for n := root.FirstChild; n != nil; n = n.Following(root) {
		if n.Type != dom.ElementNode {
			continue
		}
		root.Doc.Agent.Work.Visited++
		if m.matchesAny(l, n) && !yield(n) {
			return
		}
	}
}

// byID finds the only candidate, if the subject has an id that is unique.
func (l List) byID(root *dom.Node) (el *dom.Node, decided bool) {
	if len(l) != 1 || root.Doc.Quirks || !root.IsConnected() || root.IsShadowRoot() || root.InShadowTree() {
		return nil, false
	}
	key := l[0].Key()
	if key.Kind != ID || root.Doc.CountID(key.Name) > 1 {
		return nil, false
	}
	if el = root.Doc.ElementByID(key.Name); el == root || !root.Contains(el) {
		return nil, true
	}
	return el, true
}

func queryMatcher(n, scope *dom.Node) Matcher {
	m := Matcher{}
	if scope != nil && scope.Type != dom.DocumentNode {
		m.scope = scope
	}
	if n.IsShadowRoot() || n.InShadowTree() {
		m.Host = n.Root().Host()
	}
	return m
}

// cacheSize is the number of selectors that a Cache keeps.
const cacheSize = 512

// A Cache remembers parsed selectors. The zero value is ready for use.
type Cache struct{ lists map[string]List }

// Parse is like the package's Parse.
func (c *Cache) Parse(text string) (List, error) {
	if list, ok := c.lists[text]; ok {
		return list, nil
	}
	list, err := Parse(text)
	if err != nil {
		return nil, err
	}
	if c.lists == nil || len(c.lists) >= cacheSize {
		c.lists = map[string]List{}
	}
	c.lists[text] = list
	return list, nil
}
