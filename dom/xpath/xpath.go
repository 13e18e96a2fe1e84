// Package xpath evaluates XPath 1.0 over the tree.
package xpath

import (
	"fmt"

	"github.com/antchfx/xpath"

	"miniagent/dom"
)

// An Expression is compiled XPath.
type Expression struct{ compiled *xpath.Expr }

// Compile parses an expression.
func Compile(text string) (Expression, error) {
	compiled, err := xpath.Compile(text)
	return Expression{compiled}, err
}

// A Kind is one of XPath's four types. The values are XPathResult's.
type Kind int

// The kinds of a Result.
const (
	Number Kind = iota + 1
	String
	Boolean
	Nodes
)

// A Result is a value, of which only the field for its Kind is set.
type Result struct {
	Kind    Kind
	Number  float64
	String  string
	Boolean bool
	Nodes   []*dom.Node
}

// Evaluate starts at context, and takes root for "/".
func (e Expression) Evaluate(root, context *dom.Node) (result Result, err error) {
	// The library panics at an operand of the wrong type.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	switch value := e.compiled.Evaluate(&navigator{root: root, node: context, attribute: -1}).(type) {
	case float64:
		result = Result{Kind: Number, Number: value}
	case string:
		result = Result{Kind: String, String: value}
	case bool:
		result = Result{Kind: Boolean, Boolean: value}
	case *xpath.NodeIterator:
		for result.Kind = Nodes; value.MoveNext(); {
			result.Nodes = append(result.Nodes, value.Current().(*navigator).current())
		}
	}
	return result, nil
}

// A navigator is the XPath library's cursor over our tree.
type navigator struct {
	root, node *dom.Node
	attribute  int // an index into node's attributes, or -1 at the node itself
}

func (n *navigator) current() *dom.Node {
	if n.attribute < 0 {
		return n.node
	}
	attribute := n.node.Attributes()[n.attribute]
	return n.node.AttrNode(attribute.Namespace, attribute.Local)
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
