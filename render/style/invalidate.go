package style

import (
	"miniagent/dom"
	"miniagent/dom/selector"
)

// A search looks for elements to restyle. It waits for the next Recalc, so that repeated changes cost one walk.
type search struct {
	kind searchKind
	from *dom.Node
	keys *keySet
	set  *invalidationSet
}

type searchKind uint8

const (
	amongDescendants searchKind = iota // that keys selects
	amongFollowing                     // from and its later siblings, to which set applies
	amongEarlier                       // likewise, backward
	amongAnchors                       // of :has, at and around the ancestors
	amongSlotted                       // children whose place in the flat tree has changed
)

func (e *Engine) enqueue(el *dom.Node, r *Record, n need) {
	if r.need == needsNothing {
		e.dirty = append(e.dirty, el)
	}
	r.need = max(r.need, n)
}

// markDirty has an element restyled, if it has a style.
func (e *Engine) markDirty(el *dom.Node, n need) {
	if r := RecordOf(el); r != nil && r.Style != nil {
		e.enqueue(el, r, n)
		e.changed = true
	}
}

// markNew has an element styled that has just taken its place in the flat tree.
func (e *Engine) markNew(el *dom.Node) {
	if parent := el.FlatParent(); e.stylesChildrenOf(parent) {
		r := ensureRecord(el)
		r.depth = depthOf(parent) + 1
		e.enqueue(el, r, needsSubtree)
		e.changed = true
	}
}

// announce reports what the marks and searches since the last call add up to.
func (e *Engine) announce() {
	if e.changed {
		e.changed = false
		e.invalidated(true)
	}
}

func (e *Engine) restyleAll() {
	clear(e.results)
	e.markDirty(e.doc.DocumentElement(), needsSubtree)
	e.announce()
}

// schedule queues a search, and reports whether it was new.
func (e *Engine) schedule(s search) bool {
	e.changed = true
	if e.pendingSet[s] {
		return false
	}
	e.pendingSet[s], e.pending = true, append(e.pending, s)
	return true
}

// invalidateTree restyles what keys selects, from top down.
func (e *Engine) invalidateTree(top *dom.Node, keys *keySet) {
	if keys.isEmpty() {
		return
	}
	e.invalidate(top, &invalidationSet{self: keys, descendants: keys})
}

// invalidateFeature follows a change to a feature of el.
func (e *Engine) invalidateFeature(el *dom.Node, f selector.Feature) {
	e.invalidate(el, userAgent().features.named[f])
	e.invalidate(el, e.features.named[f])
}

func (e *Engine) invalidate(el *dom.Node, set *invalidationSet) {
	if set == nil || el == nil {
		return
	}
	if set.anywhere {
		e.markDirty(e.doc.DocumentElement(), needsSubtree)
	}
	if set.inHas {
		e.schedule(search{kind: amongAnchors, from: el.Parent})
	}
	if r := RecordOf(el); r != nil && r.Style != nil && r.need < needsSubtree {
		if set.self.selects(el) {
			e.markDirty(el, needsMatch)
		}
		if set.descendants != nil && r.stylesChildren() && el.FlatFirstChild() != nil {
			e.schedule(search{kind: amongDescendants, from: el, keys: set.descendants})
		}
	}
	if set.distance == selector.AllSiblings {
		e.invalidateRun(el.NextElementSibling(), amongFollowing, set.siblings)
		if marksOf(el.Parent)&selector.LaterSiblingsMatter != 0 {
			e.invalidateRun(el.PrevElementSibling(), amongEarlier, set.siblings)
		}
		// The element's own place among the siblings that match may have changed too.
		e.invalidate(el, set.siblings)
		return
	}
	for next, left := el, set.distance; left > 0 && next != nil; left-- {
		next = next.NextElementSibling()
		e.invalidate(next, set.siblings)
	}
}

func (e *Engine) invalidateRun(from *dom.Node, direction searchKind, set *invalidationSet) {
	if from != nil && set != nil {
		e.schedule(search{kind: direction, from: from, set: set})
	}
}

func (e *Engine) runSearches() {
	for i := 0; i < len(e.pending); i++ {
		s := e.pending[i]
		if s.from == nil || !s.from.IsConnected() || s.from.Doc != e.doc {
			continue
		}
		switch s.kind {
		case amongDescendants:
			e.searchDescendants(s.from, s.keys)
		case amongFollowing:
			e.invalidate(s.from, s.set)
			e.invalidateRun(s.from.NextElementSibling(), s.kind, s.set)
		case amongEarlier:
			e.invalidate(s.from, s.set)
			e.invalidateRun(s.from.PrevElementSibling(), s.kind, s.set)
		case amongAnchors:
			e.searchAnchors(s.from)
		case amongSlotted:
			e.searchSlotted(s.from)
		}
	}
	if len(e.pending) > cacheSize {
		e.pending, e.pendingSet = nil, map[search]bool{}
	}
	for _, s := range e.pending {
		delete(e.pendingSet, s)
	}
	clear(e.pending)
	e.pending, e.changed = e.pending[:0], false
}

func (e *Engine) searchDescendants(parent *dom.Node, keys *keySet) {
	for el := parent.FlatFirstChild(); el != nil; el = el.FlatNextSibling() {
		r := RecordOf(el)
		switch {
		case r == nil || r.Style == nil || r.need == needsSubtree:
		case keys.all:
			e.enqueue(el, r, needsSubtree)
		default:
			if keys.selects(el) {
				e.enqueue(el, r, needsMatch)
			}
			e.searchDescendants(el, keys)
		}
	}
}

// searchAnchors follows a change among the children of parent, or below them.
func (e *Engine) searchAnchors(parent *dom.Node) {
	has, marks := selector.Feature{Kind: selector.Has}, marksOf(parent)
	if marks&selector.HasAnchor != 0 && parent.IsElement() {
		e.invalidateFeature(parent, has)
	}
	if marks&selector.SiblingsHaveAnchor != 0 {
		for child := range parent.Children() {
			if child.IsElement() && marksOf(child)&selector.HasAnchor != 0 {
				e.invalidateFeature(child, has)
			}
		}
	}
	e.schedule(search{kind: amongAnchors, from: parent.Parent})
}

// searchSlotted looks at the children of a host or slot, which may have entered, left or moved in the flat tree.
func (e *Engine) searchSlotted(parent *dom.Node) {
	for child := parent.FirstChild; child != nil; child = child.NextSibling {
		if r := RecordOf(child); child.IsElement() && (r == nil || r.parent != child.FlatParent()) {
			if old := Of(child); old != nil {
				if e.unstyle(child); e.onChange != nil {
					e.onChange(child, old, DamageRebuild)
				}
			}
			e.markNew(child)
		}
	}
}
