package dom

import "slices"

// Clone copies n for the document, with its descendants if deep is set.
//
// https://dom.spec.whatwg.org/#concept-node-clone
func (n *Node) Clone(doc *Document, deep bool) *Node {
	clone := n.cloneAlone(doc)
	if deep {
		n.cloneChildren(clone)
	}
	return clone
}

func (n *Node) cloneChildren(parent *Node) {
	if content := n.Content(); content != nil {
		content.cloneChildren(parent.Content())
	}
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		clone := c.cloneAlone(parent.Doc)
		parent.attach(clone, nil, nil)
		c.cloneChildren(clone)
	}
}

func (n *Node) cloneAlone(doc *Document) *Node {
	switch n.Type {
	case ElementNode:
		return n.cloneElement(doc)
	case AttributeNode:
		return doc.CreateAttr(Attribute{n.Namespace, n.Prefix(), n.Local, n.AttrValue()})
	case DoctypeNode:
		return doc.CreateDoctype(n.Local, n.rare.publicID, n.rare.systemID)
	case FragmentNode:
		return doc.CreateFragment()
	case DocumentNode:
		from, to := n.Doc, n.Doc.Agent.NewDocument(n.Doc.URL)
		to.Charset, to.ContentType, to.Quirks, to.XML = from.Charset, from.ContentType, from.Quirks, from.XML
		return &to.Node
	}
	return doc.CreateCharacterData(n.Type, n.Local, n.Data)
}

func (n *Node) cloneElement(doc *Document) *Node {
	clone := doc.CreateElementNS(n.Namespace, n.Prefix(), n.Local)
	clone.initAttributes(slices.Clone(n.Attributes()))
	if n.rare != nil {
		if n.rare.script.AlreadyStarted {
			clone.ScriptFlags().AlreadyStarted = true
		}
		clone.copyControl(n)
	}
	clone.SetIs(n.IsValue())
	clone.TryUpgrade()
	if shadow := n.ShadowRoot(); shadow != nil && shadow.ShadowOptions().Clonable {
		if root, err := clone.AttachShadow(shadow.ShadowOptions()); err == nil {
			root.rare.tree.declarative = shadow.rare.tree.declarative
			shadow.cloneChildren(root)
		}
	}
	return clone
}

// initAttributes gives a new element all its attributes at once.
func (n *Node) initAttributes(attrs []Attribute) {
	n.attrs = attrs
	for _, a := range attrs {
		if a.Namespace == "" {
			n.cacheAttribute(a.Local, a.Value)
			n.attributeChangeSteps(&attributeChange{name: a.Local, value: a.Value, has: true})
		}
	}
}
