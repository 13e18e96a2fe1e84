package dom

import (
	"iter"

	"golang.org/x/net/html/atom"
)

// ChildCount is the number of children.
func (n *Node) ChildCount() int { return int(n.childCount) }

// ChildElementCount is the number of children that are elements.
func (n *Node) ChildElementCount() int { return int(n.elementCount) }

// Children yields the children in order. The one yielded may be removed.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for c := n.FirstChild; c != nil; {
			next := c.NextSibling
			if !yield(c) {
				return
			}
			c = next
		}
	}
}

// Descendants yields the descendants in tree order, without n or shadow trees.
func (n *Node) Descendants() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for d := n.FirstChild; d != nil; d = d.Following(n) {
			if !yield(d) {
				return
			}
		}
	}
}

// Elements yields the descendants that are elements.
func (n *Node) Elements() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for d := n.FirstChild; d != nil; d = d.Following(n) {
			if d.Type == ElementNode && !yield(d) {
				return
			}
		}
	}
}

// Walk visits n and its descendants, entering shadow trees, in
// shadow-including tree order. visit must not change the tree.
func (n *Node) Walk(visit func(*Node)) {
	for d := n; d != nil; d = d.Following(n) {
		visit(d)
		if shadow := d.ShadowRoot(); shadow != nil {
			shadow.Walk(visit)
		}
	}
}

// Following is the next node in tree order inside root, which may be nil.
func (n *Node) Following(root *Node) *Node {
	if n.FirstChild != nil {
		return n.FirstChild
	}
	return n.FollowingSubtree(root)
}

// FollowingSubtree is like Following, but skips the descendants of n.
func (n *Node) FollowingSubtree(root *Node) *Node {
	for ; n != nil && n != root; n = n.Parent {
		if n.NextSibling != nil {
			return n.NextSibling
		}
	}
	return nil
}

// Preceding is the previous node in tree order, up to and including root.
func (n *Node) Preceding(root *Node) *Node {
	if n == root {
		return nil
	}
	if n.PrevSibling != nil {
		return n.PrevSibling.lastInclusiveDescendant()
	}
	return n.Parent
}

func (n *Node) lastInclusiveDescendant() *Node {
	for n.LastChild != nil {
		n = n.LastChild
	}
	return n
}

// ParentElement is the parent if that is an element.
func (n *Node) ParentElement() *Node {
	if n.Parent.IsElement() {
		return n.Parent
	}
	return nil
}

// FirstElementChild is the first child that is an element.
func (n *Node) FirstElementChild() *Node { return elementFrom(n.FirstChild) }

// NextElementSibling is the next sibling that is an element.
func (n *Node) NextElementSibling() *Node { return elementFrom(n.NextSibling) }

// LastElementChild is the last child that is an element.
func (n *Node) LastElementChild() *Node { return elementBackFrom(n.LastChild) }

// PrevElementSibling is the previous sibling that is an element.
func (n *Node) PrevElementSibling() *Node { return elementBackFrom(n.PrevSibling) }

func elementFrom(n *Node) *Node {
	for n != nil && n.Type != ElementNode {
		n = n.NextSibling
	}
	return n
}

func elementBackFrom(n *Node) *Node {
	for n != nil && n.Type != ElementNode {
		n = n.PrevSibling
	}
	return n
}

// ChildWithTag is the first child that is the HTML element called tag. n may be nil.
func (n *Node) ChildWithTag(tag atom.Atom) *Node {
	if n == nil {
		return nil
	}
	c := n.FirstChild
	for c != nil && c.Tag != tag {
		c = c.NextSibling
	}
	return c
}

// Ancestor is the nearest ancestor that is the HTML element called tag.
func (n *Node) Ancestor(tag atom.Atom) *Node {
	a := n.Parent
	for a != nil && a.Tag != tag {
		a = a.Parent
	}
	return a
}

// Root is the top of n's own tree: a document, a shadow root or a detached node.
func (n *Node) Root() *Node {
	if n.flags&(connected|inShadowTree) == connected {
		return &n.Doc.Node
	}
	for n.Parent != nil {
		n = n.Parent
	}
	return n
}

// ComposedRoot is the shadow-including root.
func (n *Node) ComposedRoot() *Node {
	root := n.Root()
	for root.IsShadowRoot() {
		root = root.Host().Root()
	}
	return root
}

// ParentOrHost is the parent, or the host of a shadow root.
func (n *Node) ParentOrHost() *Node {
	if n.Parent != nil {
		return n.Parent
	}
	return n.Host()
}

// Contains reports whether other, which may be nil, is n or a descendant of it.
func (n *Node) Contains(other *Node) bool {
	for other != nil && other != n {
		other = other.Parent
	}
	return other != nil
}

// ContainsComposed is like Contains, but looks into shadow trees.
func (n *Node) ContainsComposed(other *Node) bool {
	for other != nil && other != n {
		other = other.ParentOrHost()
	}
	return other != nil
}

// Index is the number of preceding siblings.
func (n *Node) Index() int {
	if n.Parent != nil && n.NextSibling == nil {
		return n.Parent.ChildCount() - 1
	}
	index := 0
	for s := n.PrevSibling; s != nil; s = s.PrevSibling {
		index++
	}
	return index
}

// ChildAt is the child with the given index, or nil.
func (n *Node) ChildAt(index int) *Node {
	if index < 0 || index >= n.ChildCount() {
		return nil
	}
	c := n.FirstChild
	for range index {
		c = c.NextSibling
	}
	return c
}
