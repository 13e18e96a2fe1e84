package selector

import "miniagent/dom"

// longWalk is how many siblings are counted before all their positions are remembered.
const longWalk = 16

func (m *Matcher) nth(s *simple, el *dom.Node) bool {
	back, forward, marks := (*dom.Node).PrevElementSibling, (*dom.Node).NextElementSibling, EarlierSiblingsMatter
	if s.fromEnd {
		back, forward, marks = forward, back, LaterSiblingsMatter
	}
	m.note(el.Parent, marks)
	counts := func(n *dom.Node) bool {
		return (!s.ofType || sameType(n, el)) && (s.list == nil || m.matchesAny(s.list, n))
	}
	if !counts(el) {
		return false
	}
	position := m.memo[memoKey{el, s.arguments}]
	if position == 0 {
		first, walked := el, 0
		for n := el; n != nil; n = back(n) {
			first, walked = n, walked+1
			if counts(n) {
				position++
			}
		}
		for n, i := first, 0; walked > longWalk && n != nil; n = forward(n) {
			if counts(n) {
				i++
				m.remember(n, s, i)
			}
		}
	}
	if s.step == 0 {
		return position == s.offset
	}
	distance := position - s.offset
	return distance%s.step == 0 && distance/s.step >= 0
}

func sameType(a, b *dom.Node) bool { return a.Local == b.Local && a.Namespace == b.Namespace }

func (m *Matcher) isFirstChild(el *dom.Node) bool {
	m.note(el.Parent, FirstChildMatters)
	return el.PrevElementSibling() == nil
}

func (m *Matcher) isLastChild(el *dom.Node) bool {
	m.note(el.Parent, LastChildMatters)
	return el.NextElementSibling() == nil
}

func (m *Matcher) isFirstOfType(el *dom.Node) bool {
	m.note(el.Parent, EarlierSiblingsMatter)
	return noneOfType(el, (*dom.Node).PrevElementSibling)
}

func (m *Matcher) isLastOfType(el *dom.Node) bool {
	m.note(el.Parent, LaterSiblingsMatter)
	return noneOfType(el, (*dom.Node).NextElementSibling)
}

func noneOfType(el *dom.Node, step func(*dom.Node) *dom.Node) bool {
	for n := step(el); n != nil; n = step(n) {
		if sameType(n, el) {
			return false
		}
	}
	return true
}

func (m *Matcher) isEmpty(el *dom.Node) bool {
	m.note(el, EmptinessMatters)
	for n := el.FirstChild; n != nil; n = n.NextSibling {
		if n.IsElement() || n.IsText() && n.Data != "" {
			return false
		}
	}
	return true
}

const (
	hasMatched = iota + 1
	hasFailed
)

func (m *Matcher) has(s *simple, el *dom.Node) bool {
	if known := m.memo[memoKey{el, s.arguments}]; known != 0 {
		return known == hasMatched
	}
	m.note(el, HasAnchor)
	outer, result := m.anchor, hasFailed
	m.anchor = el
	for _, c := range s.list {
		if m.findRelative(c, el) {
			result = hasMatched
			break
		}
	}
	m.anchor = outer
	m.remember(el, s, result)
	return result == hasMatched
}

// findRelative tries c on the elements that its combinators can reach from the anchor.
func (m *Matcher) findRelative(c *Complex, anchor *dom.Node) bool {
	var path reach
	for _, compound := range c.compounds[1:] {
		path = path.then(compound.joint)
	}
	search := func(root *dom.Node) bool {
		for n := root.FirstChild; n != nil; n = n.Following(root) {
			if n.IsElement() && m.Matches(c, n) {
				return true
			}
		}
		return false
	}
	if path.siblings == 0 {
		return search(anchor)
	}
	m.note(anchor.Parent, SiblingsHaveAnchor)
	for n, left := anchor.NextElementSibling(), path.siblings; n != nil && left > 0; n, left = n.NextElementSibling(), left-1 {
		if path.descends && search(n) || !path.descends && m.Matches(c, n) {
			return true
		}
	}
	return false
}
