package dom

import "fmt"

// checkInsertion says whether node may go into n before child, or in its place.
//
// https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity
func (n *Node) checkInsertion(node, child *Node, replacing bool) error {
	if n.Type != ElementNode && n.Type != DocumentNode && n.Type != FragmentNode {
		return hierarchyError("This node type does not support this method.")
	}
	if node.hosts(n) {
		return hierarchyError("The new child element contains the parent.")
	}
	if child != nil && child.Parent != n {
		if replacing {
			return notFoundError("The node to be replaced is not a child of this node.")
		}
		return notFoundError("The node before which the new node is to be inserted is not a child of this node.")
	}
	inDocument := n.Type == DocumentNode
	if node.Type == DocumentNode || node.Type == AttributeNode || node.IsText() && inDocument || node.Type == DoctypeNode && !inDocument {
		return hierarchyError(fmt.Sprintf("Nodes of type '%s' may not be inserted inside nodes of type '%s'.", node.Name(), n.Name()))
	}
	if inDocument && !n.documentAccepts(node, child, replacing) {
		return hierarchyError("A document has at most one doctype, then at most one element, and no text.")
	}
	return nil
}

// hosts reports whether n is a host-including inclusive ancestor of other.
func (n *Node) hosts(other *Node) bool {
	if n.FirstChild == nil && n.rare == nil {
		return n == other
	}
	for other != nil && other != n {
		if other.Type == FragmentNode && other.rare != nil {
			other = other.rare.host
		} else {
			other = other.Parent
		}
	}
	return other != nil
}

// documentAccepts checks the order of the children that the document n would have.
func (n *Node) documentAccepts(node, child *Node, replacing bool) bool {
	var sawDoctype, sawElement bool
	ok := true
	add := func(c *Node) {
		switch {
		case c.IsText():
			ok = false
		case c.Type == DoctypeNode:
			ok, sawDoctype = ok && !sawDoctype && !sawElement, true
		case c.Type == ElementNode:
			ok, sawElement = ok && !sawElement, true
		}
	}
	for c := n.FirstChild; ; c = c.NextSibling {
		if c == child {
			add(node)
			if node.Type == FragmentNode {
				for inner := range node.Children() {
					add(inner)
				}
			}
		}
		if c == nil {
			return ok
		}
		if c != child || !replacing {
			add(c)
		}
	}
}
