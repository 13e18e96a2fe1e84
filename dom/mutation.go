package dom

import "golang.org/x/net/html/atom"

// AppendChild is Node.appendChild.
func (n *Node) AppendChild(node *Node) error { return n.InsertBefore(node, nil) }

// InsertBefore is Node.insertBefore.
//
// https://dom.spec.whatwg.org/#concept-node-pre-insert
func (n *Node) InsertBefore(node, child *Node) error {
	if err := n.prepareInsertion(node, child, false); err != nil {
		return err
	}
	if child == node {
		child = node.NextSibling
	}
	n.insert(node, child)
	return nil
}

// Append adds nodes that the caller knows to be allowed there.
func (n *Node) Append(nodes ...*Node) {
	for _, node := range nodes {
		n.insert(node, nil)
	}
}

// RemoveChild is Node.removeChild.
func (n *Node) RemoveChild(child *Node) error {
	if child.Parent != n {
		return notFoundError("The node to be removed is not a child of this node.")
	}
	if child.blurWithin() && child.Parent != n {
		return notFoundError("The node to be removed is no longer a child of this node. Perhaps it was moved in a 'blur' event handler?")
	}
	child.Remove()
	return nil
}

// Remove takes n out of its parent, if it has one.
//
// https://dom.spec.whatwg.org/#concept-node-remove
func (n *Node) Remove() {
	n.blurWithin()
	n.remove()
}

// remove is Remove with no script run.
func (n *Node) remove() {
	parent := n.Parent
	if parent == nil {
		return
	}
	prev, next := n.PrevSibling, n.NextSibling
	n.detach()
	parent.recordChildren(nil, []*Node{n}, prev, next)
	parent.childrenChanged()
}

// ReplaceChild is Node.replaceChild.
//
// https://dom.spec.whatwg.org/#concept-node-replace
func (n *Node) ReplaceChild(node, child *Node) error {
	if err := n.prepareInsertion(node, child, true); err != nil {
		return err
	}
	next := child.NextSibling
	if next == node {
		next = node.NextSibling
	}
	nodes := node.release(nil)
	var removed []*Node
	if child.Parent != nil {
		removed = []*Node{child}
		child.detach()
	}
	n.splice(nodes, removed, next)
	return nil
}

// ReplaceChildren is ParentNode.replaceChildren, for one node or fragment.
func (n *Node) ReplaceChildren(node *Node) error {
	n.blurChildren()
	if err := n.prepareInsertion(node, nil, false); err != nil {
		return err
	}
	n.replaceAll(node)
	return nil
}

// prepareInsertion checks an insertion, and takes focus from what it will remove.
// Listeners may then have changed the tree, so it checks again.
func (n *Node) prepareInsertion(node, child *Node, replacing bool) error {
	err := n.checkInsertion(node, child, replacing)
	if err == nil && (node.blurWithin() || replacing && child.blurWithin()) {
		err = n.checkInsertion(node, child, replacing)
	}
	return err
}

// ReplaceAll makes node, which may be nil or a fragment, the only content of n.
//
// https://dom.spec.whatwg.org/#concept-node-replace-all
func (n *Node) ReplaceAll(node *Node) {
	n.blurChildren()
	n.replaceAll(node)
}

func (n *Node) replaceAll(node *Node) {
	var nodes []*Node
	if node != nil {
		nodes = node.release(nil)
	}
	if removed := n.detachChildren(nil); len(removed)+len(nodes) > 0 {
		n.splice(nodes, removed, nil)
	}
}

// SetTextContent is the setter of Node.textContent.
func (n *Node) SetTextContent(text string) {
	switch {
	case n.Type == AttributeNode:
		n.setAttrValue(text)
	case n.IsCharacterData():
		n.SetData(text)
	case n.Type != ElementNode && n.Type != FragmentNode:
	case text == "":
		n.ReplaceAll(nil)
	default:
		n.ReplaceAll(n.Doc.CreateText(text))
	}
}

// https://dom.spec.whatwg.org/#concept-node-insert
func (n *Node) insert(node, before *Node) {
	var one [1]*Node
	if nodes := node.release(one[:0]); len(nodes) > 0 {
		n.splice(nodes, nil, before)
	}
}

// release frees n, or the children of a fragment, for insertion, and appends them to nodes.
func (n *Node) release(nodes []*Node) []*Node {
	if n.Type != FragmentNode {
		n.remove()
		return append(nodes, n)
	}
	if nodes = n.detachChildren(nodes); len(nodes) > 0 {
		n.recordChildren(nil, nodes, nil, nil)
	}
	return nodes
}

func (n *Node) detachChildren(nodes []*Node) []*Node {
	for c := n.FirstChild; c != nil; c = n.FirstChild {
		nodes = append(nodes, c)
		c.detach()
	}
	return nodes
}

// splice inserts parentless nodes where the removed ones were, and reports both as one change.
func (n *Node) splice(nodes, removed []*Node, before *Node) {
	prev := n.LastChild
	if before != nil {
		prev = before.PrevSibling
	}
	var loaders []*Node
	for _, node := range nodes {
		loaders = n.attach(node, before, loaders)
	}
	n.recordChildren(nodes, removed, prev, before)
	n.childrenChanged()
	for _, loader := range loaders {
		if loader.IsConnected() && loader.Doc.Host != nil {
			loader.Doc.Host.ElementConnected(loader)
		}
	}
}

// attach links a parentless node and runs the insertion steps. It appends to
// loaders the elements that the Host must hear of once the tree is whole.
func (n *Node) attach(node, before *Node, loaders []*Node) []*Node {
	if node.Doc != n.Doc {
		n.Doc.adopt(node)
	}
	n.link(node, before)
	n.Doc.rangesInserted(node)

	doc, hasSlot := n.Doc, false
	inherited := n.flags & (connected | inShadowTree)
	if inherited != 0 {
		node.setTreeFlags(inherited, &hasSlot)
	}
	if shadow := n.ShadowRoot(); shadow != nil {
		node.setSlot(shadow.findSlot(node))
	}
	n.slotContentChanged(hasSlot)
	if o := n.observer(); o != nil {
		o.Inserted(node)
	}
	if inherited&connected == 0 {
		doc.Agent.Work.Inserted++
		node.insertionSteps()
		return loaders
	}
	node.insertionSteps()
	node.Walk(func(d *Node) {
		doc.Agent.Work.Inserted++
		if d.Type == ElementNode {
			d.connectionSteps()
			if doc.Host != nil && d.isLoader() {
				loaders = append(loaders, d)
			}
		}
	})
	return loaders
}

// detach unlinks n and runs the removing steps.
func (n *Node) detach() {
	parent, doc := n.Parent, n.Doc
	wasConnected := n.IsConnected()
	doc.rangesRemoving(n)
	if wasConnected {
		doc.focusRemoving(n)
		if doc.Observer != nil {
			doc.Observer.Removing(n)
		}
	}
	parent.unlink(n)
	n.setSlot(nil)
	hasSlot := false
	if n.flags&(connected|inShadowTree) != 0 {
		n.setTreeFlags(0, &hasSlot)
	}
	parent.slotContentChanged(hasSlot)
	n.observeTransiently(parent)
	n.removalSteps(parent)
	if !wasConnected {
		doc.Agent.Work.Removed++
		return
	}
	n.Walk(func(d *Node) {
		doc.Agent.Work.Removed++
		if d.Type == ElementNode {
			d.disconnectionSteps()
			if doc.Host != nil && d.isLoader() {
				doc.Host.ElementDisconnected(d)
			}
		}
	})
}

func (n *Node) link(node, before *Node) {
	prev := n.LastChild
	if before != nil {
		prev, before.PrevSibling = before.PrevSibling, node
	} else {
		n.LastChild = node
	}
	if prev != nil {
		prev.NextSibling = node
	} else {
		n.FirstChild = node
	}
	node.Parent, node.PrevSibling, node.NextSibling = n, prev, before
	n.countChild(node, 1)
}

func (n *Node) unlink(node *Node) {
	if node.PrevSibling != nil {
		node.PrevSibling.NextSibling = node.NextSibling
	} else {
		n.FirstChild = node.NextSibling
	}
	if node.NextSibling != nil {
		node.NextSibling.PrevSibling = node.PrevSibling
	} else {
		n.LastChild = node.PrevSibling
	}
	node.Parent, node.PrevSibling, node.NextSibling = nil, nil, nil
	n.countChild(node, -1)
}

func (n *Node) countChild(node *Node, delta int32) {
	n.childCount += delta
	if node.Type == ElementNode {
		n.elementCount += delta
	}
	n.noteChildChange(node)
}

// setTreeFlags tells a subtree which kind of tree it is now in, keeps the
// document's index of ids, and notes whether the subtree has a slot.
func (n *Node) setTreeFlags(flags nodeFlags, hasSlot *bool) {
	for d := n; d != nil; d = d.Following(n) {
		if d.id != "" && d.inDocumentTree() {
			d.Doc.removeID(d.id)
		}
		d.flags = d.flags&^(connected|inShadowTree) | flags
		if d.id != "" && flags == connected {
			d.Doc.addID(d.id, d)
		}
		if d.Tag == atom.Slot {
			*hasSlot = true
		}
		if shadow := d.ShadowRoot(); shadow != nil {
			shadow.setTreeFlags(flags&connected|inShadowTree, new(bool))
		}
	}
}

// slotContentChanged follows a change to n's children, which included a slot if hasSlot is set.
func (n *Node) slotContentChanged(hasSlot bool) {
	if !n.InShadowTree() {
		return
	}
	if n.Tag == atom.Slot && !n.hasAssignedNodes() {
		n.signalSlotChange()
	}
	if hasSlot {
		n.Root().slotsChanged()
	}
}

// Adopt is Document.adoptNode.
func (d *Document) Adopt(n *Node) error {
	switch {
	case n.Type == DocumentNode:
		return notSupported("The node provided is of type '#document', which may not be adopted.")
	case n.IsShadowRoot():
		return hierarchyError("The node provided is a shadow root, which may not be adopted.")
	case n.OwnerElement() != nil:
		n.OwnerElement().RemoveAttrNS(n.Namespace, n.Local)
	}
	n.Remove()
	if n.Doc != d {
		d.adopt(n)
	}
	return nil
}

// https://dom.spec.whatwg.org/#concept-node-adopt
func (d *Document) adopt(root *Node) {
	old := root.Doc
	root.Walk(func(n *Node) {
		n.Doc = d
		if n.rare == nil {
			return
		}
		for _, attr := range n.rare.attrs {
			attr.Doc = d
		}
		if content := n.rare.content; content != nil {
			d.templateOwner().adopt(content)
		}
		n.adoptionSteps(old)
	})
}

func (n *Node) isLoader() bool {
	switch n.Tag {
	case atom.Script, atom.Link, atom.Style, atom.Img, atom.Source, atom.Meta, atom.Base, atom.Title,
		atom.Iframe, atom.Frame, atom.Embed, atom.Object, atom.Audio, atom.Video, atom.Canvas:
		return true
	case 0:
		return (n.Local == "script" || n.Local == "style") && n.IsSVG()
	}
	return false
}
