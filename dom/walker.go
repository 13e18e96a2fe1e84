package dom

import "weak"

// A Verdict is what a node filter returns.
type Verdict int

// The constants of NodeFilter. Reject also skips a TreeWalker past the descendants.
const (
	Accept Verdict = iota + 1
	Reject
	Skip
)

// A Traversal is what a TreeWalker and a NodeIterator share.
type Traversal struct {
	Root *Node
	// Show has bit t-1 set for each node type t to visit.
	Show uint32
	// Filter may be nil.
	Filter func(*Node) Verdict
}

func (t *Traversal) judge(n *Node) Verdict {
	n.Doc.Agent.Work.Visited++
	switch {
	case t.Show&(1<<(n.Type-1)) == 0:
		return Skip
	case t.Filter == nil:
		return Accept
	}
	return t.Filter(n)
}

// A NodeIterator goes through a subtree in tree order, and survives removals.
type NodeIterator struct {
	Traversal
	Reference *Node
	// Before says on which side of Reference the iterator is.
	Before bool
}

// NewNodeIterator returns an iterator just before the root.
func NewNodeIterator(t Traversal) *NodeIterator {
	it := &NodeIterator{Traversal: t, Reference: t.Root, Before: true}
	agent := t.Root.Doc.Agent
	agent.iterators = append(agent.iterators, weak.Make(it))
	return it
}

// Step is nextNode if forward is set, and otherwise previousNode.
func (it *NodeIterator) Step(forward bool) *Node {
	for n, before := it.Reference, it.Before; ; before = !forward {
		if forward && !before {
			n = n.Following(it.Root)
		} else if !forward && before {
			n = n.Preceding(it.Root)
		}
		if n == nil {
			return nil
		}
		if it.judge(n) == Accept {
			it.Reference, it.Before = n, !forward
			return n
		}
	}
}

// https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps
func (it *NodeIterator) removing(n *Node) {
	if !n.Contains(it.Reference) || n.Contains(it.Root) {
		return
	}
	if next := n.FollowingSubtree(it.Root); it.Before && next != nil {
		it.Reference = next
	} else {
		it.Reference, it.Before = n.Preceding(nil), false
	}
}

// A TreeWalker moves about the nodes of a subtree that its filter accepts.
// Each method returns the new Current, or nil if it did not move.
type TreeWalker struct {
	Traversal
	Current *Node
}

func (w *TreeWalker) moveTo(n *Node) *Node {
	w.Current = n
	return n
}

func (n *Node) edgeChild(first bool) *Node {
	if first {
		return n.FirstChild
	}
	return n.LastChild
}

func (n *Node) sibling(next bool) *Node {
	if next {
		return n.NextSibling
	}
	return n.PrevSibling
}

// Parent is TreeWalker.parentNode.
func (w *TreeWalker) Parent() *Node {
	for n := w.Current; n != w.Root && n.Parent != nil; {
		if n = n.Parent; w.judge(n) == Accept {
			return w.moveTo(n)
		}
	}
	return nil
}

// Child is firstChild if first is set, and otherwise lastChild.
func (w *TreeWalker) Child(first bool) *Node {
	for n := w.Current.edgeChild(first); n != nil; {
		verdict := w.judge(n)
		if verdict == Accept {
			return w.moveTo(n)
		}
		if child := n.edgeChild(first); verdict == Skip && child != nil {
			n = child
			continue
		}
		for n.sibling(first) == nil {
			if n = n.Parent; n == nil || n == w.Root || n == w.Current {
				return nil
			}
		}
		n = n.sibling(first)
	}
	return nil
}

// Sibling is nextSibling if next is set, and otherwise previousSibling.
func (w *TreeWalker) Sibling(next bool) *Node {
	for n := w.Current; n != w.Root; {
		for s := n.sibling(next); s != nil; {
			n = s
			verdict := w.judge(n)
			if verdict == Accept {
				return w.moveTo(n)
			}
			if s = n.edgeChild(next); verdict == Reject || s == nil {
				s = n.sibling(next)
			}
		}
		if n = n.Parent; n == nil || n == w.Root || w.judge(n) == Accept {
			break
		}
	}
	return nil
}

// Previous is TreeWalker.previousNode.
func (w *TreeWalker) Previous() *Node {
	for n := w.Current; n != w.Root; {
		for n.PrevSibling != nil {
			n = n.PrevSibling
			verdict := w.judge(n)
			for verdict != Reject && n.LastChild != nil {
				n = n.LastChild
				verdict = w.judge(n)
			}
			if verdict == Accept {
				return w.moveTo(n)
			}
		}
		if n == w.Root || n.Parent == nil {
			break
		}
		if n = n.Parent; w.judge(n) == Accept {
			return w.moveTo(n)
		}
	}
	return nil
}

// Next is TreeWalker.nextNode.
func (w *TreeWalker) Next() *Node {
	for n, verdict := w.Current, Accept; ; {
		if verdict == Reject {
			n = n.FollowingSubtree(w.Root)
		} else {
			n = n.Following(w.Root)
		}
		if n == nil {
			return nil
		}
		if verdict = w.judge(n); verdict == Accept {
			return w.moveTo(n)
		}
	}
}
