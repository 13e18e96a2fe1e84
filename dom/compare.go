package dom

import "slices"

// The bits of Node.compareDocumentPosition.
const (
	PositionDisconnected = 1 << iota
	PositionPreceding
	PositionFollowing
	PositionContains
	PositionContainedBy
	PositionImplementationSpecific
)

// ComparePosition says where other is, seen from n.
//
// https://dom.spec.whatwg.org/#dom-node-comparedocumentposition
func (n *Node) ComparePosition(other *Node) int {
	if n == other {
		return 0
	}
	a, b := n.orOwnerElement(), other.orOwnerElement()
	if a == b && a != n && b != other {
		if a.indexNS(other.Namespace, other.Local) < a.indexNS(n.Namespace, n.Local) {
			return PositionImplementationSpecific | PositionPreceding
		}
		return PositionImplementationSpecific | PositionFollowing
	}
	common := commonAncestor(a, b, parentOf)
	switch {
	case common == nil && a.Root().serial() < b.Root().serial():
		return PositionDisconnected | PositionImplementationSpecific | PositionFollowing
	case common == nil:
		return PositionDisconnected | PositionImplementationSpecific | PositionPreceding
	case common == other:
		return PositionContains | PositionPreceding
	case common == n:
		return PositionContainedBy | PositionFollowing
	case common == a || common != b && common.childToward(a).precedesSibling(common.childToward(b)):
		return PositionFollowing
	}
	return PositionPreceding
}

// Precedes reports whether n comes before other, a node of the same tree.
func (n *Node) Precedes(other *Node) bool { return n.ComparePosition(other)&PositionFollowing != 0 }

func parentOf(n *Node) *Node { return n.Parent }

func (n *Node) orOwnerElement() *Node {
	if owner := n.OwnerElement(); owner != nil {
		return owner
	}
	return n
}

// serial gives separate trees a steady order that does not depend on addresses.
func (n *Node) serial() int {
	rare := n.ensureRare()
	if rare.serial == 0 {
		n.Doc.Agent.serials++
		rare.serial = n.Doc.Agent.serials
	}
	return rare.serial
}

// childToward is the child of n that is or contains descendant.
func (n *Node) childToward(descendant *Node) *Node {
	for descendant.Parent != n {
		descendant = descendant.Parent
	}
	return descendant
}

// precedesSibling walks from both nodes, so it is quick for neighbours in either order.
func (n *Node) precedesSibling(other *Node) bool {
	for a, b := n, other; ; a, b = a.NextSibling, b.NextSibling {
		if a == other || b == nil {
			return true
		}
		if b == n || a == nil {
			return false
		}
	}
}

// Equal is Node.isEqualNode.
func (n *Node) Equal(other *Node) bool {
	if other == nil {
		return false
	}
	for a, b := n, other; a != nil; a, b = a.Following(n), b.Following(other) {
		if !a.equalAlone(b) {
			return false
		}
	}
	return true
}

func (n *Node) equalAlone(other *Node) bool {
	if n.Type != other.Type || n.Local != other.Local || n.Namespace != other.Namespace || n.childCount != other.childCount {
		return false
	}
	switch n.Type {
	case DoctypeNode:
		return n.rare.publicID == other.rare.publicID && n.rare.systemID == other.rare.systemID
	case AttributeNode:
		return n.AttrValue() == other.AttrValue()
	case ElementNode:
		return n.Prefix() == other.Prefix() && len(n.attrs) == len(other.attrs) && !slices.ContainsFunc(n.Attributes(), func(a Attribute) bool {
			value, ok := other.LookupAttrNS(a.Namespace, a.Local)
			return !ok || value != a.Value
		})
	}
	return n.Data == other.Data
}
