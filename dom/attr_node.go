package dom

import "slices"

// CreateAttr makes an Attr node that belongs to no element.
func (d *Document) CreateAttr(a Attribute) *Node {
	n := d.newNode(AttributeNode)
	n.Namespace, n.Local, n.Data, n.rare = a.Namespace, a.Local, a.Value, &rareData{prefix: a.Prefix}
	return n
}

// OwnerElement is the element of an Attr node, or nil.
func (n *Node) OwnerElement() *Node {
	if n.Type != AttributeNode {
		return nil
	}
	return n.rare.host
}

// AttrValue is the value of an Attr node.
func (n *Node) AttrValue() string {
	if owner := n.OwnerElement(); owner != nil {
		value, _ := owner.LookupAttrNS(n.Namespace, n.Local)
		return value
	}
	return n.Data
}

func (n *Node) setAttrValue(value string) {
	if owner := n.OwnerElement(); owner != nil {
		owner.SetAttrNS(Attribute{Namespace: n.Namespace, Local: n.Local, Value: value})
	} else {
		n.Data = value
	}
}

// AttrNode is the Attr node for one of n's attributes, or nil if there is no such attribute.
func (n *Node) AttrNode(namespace, local string) *Node {
	i := n.indexNS(namespace, local)
	if i < 0 {
		return nil
	}
	rare := n.ensureRare()
	if j := n.attrNodeIndex(namespace, local); j >= 0 {
		return rare.attrs[j]
	}
	attr := n.Doc.CreateAttr(n.attrs[i])
	attr.rare.host = n
	rare.attrs = append(rare.attrs, attr)
	return attr
}

func (n *Node) attrNodeIndex(namespace, local string) int {
	if n.rare == nil {
		return -1
	}
	return slices.IndexFunc(n.rare.attrs, func(a *Node) bool { return a.Local == local && a.Namespace == namespace })
}

// releaseAttrNode leaves the Attr node of a departing attribute with its last value.
func (n *Node) releaseAttrNode(a Attribute) {
	if i := n.attrNodeIndex(a.Namespace, a.Local); i >= 0 {
		attr := n.rare.attrs[i]
		attr.Data, attr.rare.host = a.Value, nil
		n.rare.attrs = slices.Delete(n.rare.attrs, i, i+1)
	}
}

// SetAttrNode is Element.setAttributeNode. It returns the node that attr replaced.
func (n *Node) SetAttrNode(attr *Node) (*Node, error) {
	if owner := attr.OwnerElement(); owner == n {
		return attr, nil
	} else if owner != nil {
		return nil, &Exception{"InUseAttributeError", "The node provided is an attribute node that is already an attribute of another Element; attribute nodes must be explicitly cloned."}
	}
	old := n.AttrNode(attr.Namespace, attr.Local)
	if old != nil {
		replaced := n.attributeAt(n.indexNS(attr.Namespace, attr.Local))
		n.releaseAttrNode(*replaced)
		replaced.Prefix = attr.Prefix()
	}
	attr.Doc, attr.rare.host = n.Doc, n
	n.ensureRare().attrs = append(n.ensureRare().attrs, attr)
	n.SetAttrNS(Attribute{attr.Namespace, attr.Prefix(), attr.Local, attr.Data})
	return old, nil
}
