package steps

import (
	"github.com/antchfx/xpath"

	"miniagent/dom"
)

func xpathQuery(text string) (query, error) {
	expression, err := xpath.Compile(text)
	if err != nil {
		return nil, err
	}
	return func(root *dom.Node) (found []*dom.Node) {
		// The library panics at an expression of the wrong type, which selects nothing.
		defer func() { _ = recover() }()
		for results := expression.Select(&navigator{root: root, node: root, attribute: -1}); results.MoveNext(); {
			n := results.Current().(*navigator).node
			if n.IsText() {
				n = n.ParentElement()
			}
			if n.IsElement() {
				found = append(found, n)
			}
		}
		return found
	}, nil
}

// A navigator is the XPath library's cursor over our tree.
type navigator struct {
	root, node *dom.Node
	attribute  int // an index into node's attributes, or -1 at the node itself
}

func (n *navigator) NodeType() xpath.NodeType {
	switch {
	case n.attribute >= 0:
		return xpath.AttributeNode
	case n.node.IsElement():
		return xpath.ElementNode
	case n.node.IsText():
		return xpath.TextNode
	case n.node.Parent == nil:
		return xpath.RootNode
	}
	return xpath.CommentNode
}

func (n *navigator) LocalName() string {
	if n.attribute >= 0 {
		return n.node.Attributes()[n.attribute].Local
	}
	return n.node.Local
}

func (n *navigator) Prefix() string { return "" }

func (n *navigator) Value() string {
	if n.attribute >= 0 {
		return n.node.Attributes()[n.attribute].Value
	}
	return n.node.TextContent()
}

func (n *navigator) Copy() xpath.NodeNavigator { return new(*n) }

func (n *navigator) MoveToRoot() { n.node, n.attribute = n.root, -1 }

func (n *navigator) MoveToParent() bool {
	if n.attribute >= 0 {
		n.attribute = -1
		return true
	}
	return n.move(n.node.Parent)
}

func (n *navigator) MoveToNextAttribute() bool {
	if !n.node.IsElement() || n.attribute+1 >= len(n.node.Attributes()) {
		return false
	}
	n.attribute++
	return true
}

func (n *navigator) MoveToChild() bool    { return n.move(n.node.FirstChild) }
func (n *navigator) MoveToNext() bool     { return n.move(n.node.NextSibling) }
func (n *navigator) MoveToPrevious() bool { return n.move(n.node.PrevSibling) }

func (n *navigator) MoveToFirst() bool {
	return n.node.PrevSibling != nil && n.move(n.node.Parent.FirstChild)
}

func (n *navigator) MoveTo(other xpath.NodeNavigator) bool {
	to, ok := other.(*navigator)
	if ok {
		*n = *to
	}
	return ok
}

func (n *navigator) move(to *dom.Node) bool {
	if to == nil || n.attribute >= 0 {
		return false
	}
	n.node = to
	return true
}
