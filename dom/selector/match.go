package selector

import (
	"slices"
	"strings"

	"miniagent/dom"
)

// Marks say which changes to the tree could alter the result of a match.
type Marks uint8

const (
	// These are noted on a parent, about its children.
	FirstChildMatters Marks = 1 << iota
	LastChildMatters
	AdjacentSiblingsMatter
	EarlierSiblingsMatter
	LaterSiblingsMatter

	// These are noted on the element that was tested.
	EmptinessMatters
	HasAnchor

	// SiblingsHaveAnchor is noted on a parent whose child looks at its siblings with :has.
	SiblingsHaveAnchor
)

// A Matcher matches selectors while the tree stays as it is. The zero value
// matches in a document tree.
type Matcher struct {
	// Host is the host of the shadow tree that the selectors belong to.
	Host *dom.Node
	// Note, if set, is told what the matches depended on.
	Note func(*dom.Node, Marks)

	scope, anchor *dom.Node
	// memo keeps positions among many siblings and the results of :has, both
	// of which would otherwise take quadratic time.
	memo map[memoKey]int
}

type memoKey struct {
	el       *dom.Node
	selector *arguments
}

// Reset forgets what was learnt about the tree.
func (m *Matcher) Reset() { m.memo = nil }

func (m *Matcher) remember(el *dom.Node, s *simple, value int) {
	if m.memo == nil {
		m.memo = map[memoKey]int{}
	}
	m.memo[memoKey{el, s.arguments}] = value
}

func (m *Matcher) note(n *dom.Node, marks Marks) {
	if m.Note != nil && n != nil {
		m.Note(n, marks)
	}
}

// A failure says how many other candidates are sure to fail too, which keeps backtracking linear.
type outcome uint8

const (
	matched outcome = iota
	failedHere
	failedForSiblings
	failedForAncestors
)

// Matches reports whether c selects el or, if c has one, a pseudo-element of el.
func (m *Matcher) Matches(c *Complex, el *dom.Node) bool { return m.chain(c.compounds, el) == matched }

func (m *Matcher) matchesAny(l List, el *dom.Node) bool {
	for _, c := range l {
		if c.PseudoElement == "" && m.Matches(c, el) {
			return true
		}
	}
	return false
}

// parent steps up within the selector's tree, and from its top to the host.
func (m *Matcher) parent(el *dom.Node) *dom.Node {
	switch p := el.Parent; {
	case p == nil || el == m.Host:
		return nil
	case p.Type == dom.ElementNode:
		return p
	case m.Host != nil && p.Host() == m.Host:
		return m.Host
	}
	return nil
}

func (m *Matcher) chain(compounds []compound, el *dom.Node) outcome {
	last := &compounds[len(compounds)-1]
	for i := range last.simples {
		if !m.simple(&last.simples[i], el) {
			return failedHere
		}
	}
	rest := compounds[:len(compounds)-1]
	if len(rest) == 0 {
		return matched
	}
	switch last.joint {
	case descendant, child:
		for p := m.parent(el); p != nil; p = m.parent(p) {
			if result := m.chain(rest, p); result == matched || result == failedForAncestors {
				return result
			}
			if last.joint == child {
				return failedForSiblings
			}
		}
	case nextSibling:
		m.note(el.Parent, AdjacentSiblingsMatter)
		if before := el.PrevElementSibling(); before != nil && el != m.Host {
			return m.chain(rest, before)
		}
		return failedForSiblings
	case laterSibling:
		m.note(el.Parent, EarlierSiblingsMatter)
		for before := el.PrevElementSibling(); before != nil && el != m.Host; before = before.PrevElementSibling() {
			if result := m.chain(rest, before); result != failedHere {
				return result
			}
		}
		return failedForSiblings
	case slotted:
		for slot := el.AssignedSlot(); slot != nil; slot = slot.AssignedSlot() {
			if slot.Root().Host() == m.Host {
				return m.chain(rest, slot)
			}
		}
	case part:
		if host := el.Root().Host(); host != nil {
			return m.chain(rest, host)
		}
	}
	return failedForAncestors
}

func (m *Matcher) simple(s *simple, el *dom.Node) bool {
	if el == m.Host {
		return m.featureless(s, el)
	}
	switch s.kind {
	case universalSelector:
		return true
	case classSelector:
		return el.HasClass(s.name)
	case typeSelector:
		if el.Local == s.name {
			return s.name == s.value || foldsCase(el)
		}
		return el.Local == s.value && !foldsCase(el)
	case idSelector:
		return el.ID() == s.name || el.Doc.Quirks && strings.EqualFold(el.ID(), s.name)
	case attributeSelector:
		return s.matchesAttribute(el)
	case stateSelector:
		return s.pseudo.matches(m, el)
	case nthSelector:
		return m.nth(s, el)
	case isSelector:
		return m.matchesAny(s.list, el)
	case notSelector:
		return !m.matchesAny(s.list, el)
	case hasSelector:
		return m.has(s, el)
	case anchorSelector:
		return el == m.anchor
	case langSelector:
		return hasDashPrefix(dom.LowerASCII(language(el)), dom.LowerASCII(s.value))
	case dirSelector:
		return strings.EqualFold(direction(el), s.value)
	case customStateSelector:
		return el.HasCustomState(s.value)
	case partSelector:
		parts := dom.SplitTokens(el.Attr("part"))
		return !slices.ContainsFunc(dom.SplitTokens(s.name), func(name string) bool { return !slices.Contains(parts, name) })
	}
	return false
}

// featureless matches a shadow host as its own tree sees it.
func (m *Matcher) featureless(s *simple, host *dom.Node) bool {
	switch s.kind {
	case isSelector:
		return m.matchesAny(s.list, host)
	case hostSelector, hostContextSelector:
		outside := Matcher{Note: m.Note}
		for n := host; n != nil; n = n.ParentOrHost() {
			if n.IsElement() && (s.list == nil || outside.matchesAny(s.list, n)) {
				return true
			}
			if s.kind == hostSelector {
				break
			}
		}
	}
	return false
}

func foldsCase(el *dom.Node) bool { return el.IsHTML() && !el.Doc.XML }

func (s *simple) matchesAttribute(el *dom.Node) bool {
	name := s.written
	if name != s.name && foldsCase(el) {
		name = s.name
	}
	if !s.anyNamespace {
		value, ok := el.LookupAttr(name)
		return ok && s.matchesValue(el, value)
	}
	return slices.ContainsFunc(el.Attributes(), func(a dom.Attribute) bool { return a.Local == name && s.matchesValue(el, a.Value) })
}

func (s *simple) matchesValue(el *dom.Node, value string) bool {
	want := s.value
	if s.caseFlag == "i" || s.caseFlag == "" && hasCaselessValue(s.name) && foldsCase(el) {
		value, want = dom.LowerASCII(value), dom.LowerASCII(want)
	}
	switch s.operator {
	case "=":
		return value == want
	case "~=":
		return slices.Contains(dom.SplitTokens(value), want)
	case "|=":
		return hasDashPrefix(value, want)
	case "^=":
		return want != "" && strings.HasPrefix(value, want)
	case "$=":
		return want != "" && strings.HasSuffix(value, want)
	case "*=":
		return want != "" && strings.Contains(value, want)
	}
	return true
}

func hasDashPrefix(value, prefix string) bool {
	rest, ok := strings.CutPrefix(value, prefix)
	return ok && (rest == "" || rest[0] == '-')
}

// https://html.spec.whatwg.org/#case-sensitivity-of-selectors
func hasCaselessValue(attribute string) bool {
	switch attribute {
	case "accept", "accept-charset", "align", "alink", "axis", "bgcolor", "charset", "checked", "clear", "codetype",
		"color", "compact", "declare", "defer", "dir", "direction", "disabled", "enctype", "face", "frame", "hreflang",
		"http-equiv", "lang", "language", "link", "media", "method", "multiple", "nohref", "noresize", "noshade",
		"nowrap", "readonly", "rel", "rev", "rules", "scope", "scrolling", "selected", "shape", "target", "text",
		"type", "valign", "valuetype", "vlink":
		return true
	}
	return false
}
