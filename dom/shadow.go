package dom

import (
	"iter"
	"slices"

	"golang.org/x/net/html/atom"
)

// ShadowOptions are the options of attachShadow.
type ShadowOptions struct {
	Closed, DelegatesFocus, ManualSlots, Clonable, Serializable bool
}

type shadowTree struct {
	ShadowOptions
	declarative bool
	slots       []*Node // in tree order
}

type slotData struct {
	assigned int     // how many of the host's children have this slot
	manual   []*Node // what assign() was given
}

// ShadowRoot is the shadow root that n hosts, open or closed, or nil.
func (n *Node) ShadowRoot() *Node {
	if n.rare == nil {
		return nil
	}
	return n.rare.shadow
}

// IsShadowRoot reports whether n is a shadow root. n may be nil.
func (n *Node) IsShadowRoot() bool { return n != nil && n.rare != nil && n.rare.tree != nil }

// Host is the host of a shadow root, and nil for other nodes.
func (n *Node) Host() *Node {
	if !n.IsShadowRoot() {
		return nil
	}
	return n.rare.host
}

// ShadowOptions are those that the shadow root n was attached with.
func (n *Node) ShadowOptions() ShadowOptions { return n.rare.tree.ShadowOptions }

// AttachShadow is Element.attachShadow.
func (n *Node) AttachShadow(options ShadowOptions) (*Node, error) {
	if !n.canHostShadow() {
		return nil, notSupported("This element does not support attachShadow")
	}
	if root := n.ShadowRoot(); root != nil {
		if tree := root.rare.tree; tree.declarative && tree.Closed == options.Closed {
			tree.declarative = false
			root.ReplaceAll(nil)
			return root, nil
		}
		return nil, notSupported("Shadow root cannot be created on a host which already hosts a shadow tree.")
	}
	root := n.Doc.CreateFragment()
	root.flags = n.flags&connected | inShadowTree
	root.rare = &rareData{host: n, tree: &shadowTree{ShadowOptions: options}}
	n.ensureRare().shadow = root
	if o := n.observer(); o != nil {
		o.SlotsChanged(n)
	}
	return root, nil
}

func (n *Node) canHostShadow() bool {
	switch n.Tag {
	case atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Div, atom.Footer, atom.H1, atom.H2, atom.H3,
		atom.H4, atom.H5, atom.H6, atom.Header, atom.Main, atom.Nav, atom.P, atom.Section, atom.Span:
		return true
	}
	return n.IsHTML() && IsCustomElementName(n.Local)
}

// AssignedSlot is the slot that shows n, in an open or closed tree, or nil.
func (n *Node) AssignedSlot() *Node { return n.slot }

func (n *Node) hasAssignedNodes() bool {
	return n.rare != nil && n.rare.slot != nil && n.rare.slot.assigned > 0
}

func (n *Node) slotData() *slotData {
	rare := n.ensureRare()
	if rare.slot == nil {
		rare.slot = new(slotData)
	}
	return rare.slot
}

// AssignedNodes is HTMLSlotElement.assignedNodes.
func (n *Node) AssignedNodes(flatten bool) []*Node {
	if !n.InShadowTree() || !flatten && !n.hasAssignedNodes() {
		return nil
	}
	var nodes []*Node
	for c := range n.FlatChildren() {
		switch {
		case flatten && c.Tag == atom.Slot && c.InShadowTree():
			nodes = append(nodes, c.AssignedNodes(true)...)
		case c.isSlottable():
			nodes = append(nodes, c)
		}
	}
	return nodes
}

// Assign is HTMLSlotElement.assign.
func (n *Node) Assign(nodes []*Node) {
	if root := n.Root(); root.IsShadowRoot() {
		for _, other := range root.rare.tree.slots {
			data := other.slotData()
			data.manual = slices.DeleteFunc(data.manual, func(m *Node) bool { return slices.Contains(nodes, m) })
		}
		defer root.assignSlottables()
	}
	n.slotData().manual = nodes
}

func (n *Node) isSlottable() bool { return n.IsElement() || n.IsText() }

// findSlot picks the slot in the shadow root n for a child of its host.
func (n *Node) findSlot(child *Node) *Node {
	if !child.isSlottable() {
		return nil
	}
	tree, name := n.rare.tree, child.Attr("slot")
	for _, slot := range tree.slots {
		if tree.ManualSlots && slices.Contains(slot.slotData().manual, child) || !tree.ManualSlots && slot.Attr("name") == name {
			return slot
		}
	}
	return nil
}

// setSlot moves n to another slot, or to none, and reports the change to both.
func (n *Node) setSlot(slot *Node) {
	old := n.slot
	if old == slot {
		return
	}
	n.slot = slot
	if old != nil {
		old.slotData().assigned--
	}
	if slot != nil {
		slot.slotData().assigned++
	}
	for _, changed := range [...]*Node{old, slot} {
		if changed == nil {
			continue
		}
		changed.signalSlotChange()
		if o := changed.observer(); o != nil {
			o.SlotsChanged(changed)
		}
	}
}

// slotsChanged brings the shadow root n up to date after slots came or went.
func (n *Node) slotsChanged() {
	tree := n.rare.tree
	tree.slots = nil
	for e := range n.Elements() {
		if e.Tag == atom.Slot {
			tree.slots = append(tree.slots, e)
		}
	}
	n.assignSlottables()
}

func (n *Node) assignSlottables() {
	for c := range n.Host().Children() {
		c.setSlot(n.findSlot(c))
	}
}

// FlatParent is the parent in the flat tree, in which a shadow tree stands for
// its host's children and assigned nodes for a slot's. It is nil for a node
// that its parent leaves out of that tree. The root element's is the document.
func (n *Node) FlatParent() *Node {
	parent := n.Parent
	switch {
	case n.slot != nil:
		return n.slot
	case parent == nil || parent.rare == nil:
		return parent
	case parent.IsShadowRoot():
		return parent.Host()
	case parent.rare.shadow != nil || parent.hasAssignedNodes():
		return nil
	}
	return parent
}

// FlatFirstChild is the first child in the flat tree.
func (n *Node) FlatFirstChild() *Node {
	switch {
	case n.rare == nil:
		return n.FirstChild
	case n.rare.shadow != nil:
		return n.rare.shadow.FirstChild
	case n.hasAssignedNodes():
		return n.assignedFrom(n.Root().Host().FirstChild)
	}
	return n.FirstChild
}

// FlatNextSibling is the next sibling in the flat tree.
func (n *Node) FlatNextSibling() *Node {
	if n.slot == nil {
		return n.NextSibling
	}
	return n.slot.assignedFrom(n.NextSibling)
}

func (n *Node) assignedFrom(c *Node) *Node {
	for c != nil && c.slot != n {
		c = c.NextSibling
	}
	return c
}

// FlatChildren yields the children in the flat tree.
func (n *Node) FlatChildren() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for c := n.FlatFirstChild(); c != nil; c = c.FlatNextSibling() {
			if !yield(c) {
				return
			}
		}
	}
}

// CommonFlatAncestor is the nearest flat-tree inclusive ancestor of both, or nil.
func CommonFlatAncestor(a, b *Node) *Node { return commonAncestor(a, b, (*Node).FlatParent) }

func commonAncestor(a, b *Node, parent func(*Node) *Node) *Node {
	// Each walks its own chain and then the other's, so they arrive together.
	x, y := a, b
	step := func(n, restart *Node) *Node {
		if n == nil {
			return restart
		}
		return parent(n)
	}
	for x != y {
		x, y = step(x, b), step(y, a)
	}
	return x
}

// Retarget is what n looks like from viewer, which may be nil: n itself, or
// the host of the shadow trees that viewer is outside of.
//
// https://dom.spec.whatwg.org/#retarget
func (n *Node) Retarget(viewer *Node) *Node {
	for n.InShadowTree() {
		root := n.Root()
		if root.ContainsComposed(viewer) {
			break
		}
		n = root.Host()
	}
	return n
}
