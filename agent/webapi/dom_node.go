package webapi

import (
	"slices"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
)

// wrapNode is a node's object, or nil for nil.
func (g *Global) wrapNode(n *dom.Node) *script.Object {
	if n == nil {
		return nil
	}
	if object, ok := n.Script.(*script.Object); ok {
		return object
	}
	return g.bindTarget(&n.EventTarget, g.Realm.Wrap(interfaceOfNode(n), n))
}

// adoptObject makes the object that a constructor is making stand for n.
func (g *Global) adoptObject(n *dom.Node, c script.Call) *dom.Node {
	g.bindTarget(&n.EventTarget, c.Object())
	return n
}

func interfaceOfNode(n *dom.Node) string {
	switch n.Type {
	case dom.ElementNode:
		return interfaceOfElement(n)
	case dom.TextNode:
		return "Text"
	case dom.CommentNode:
		return "Comment"
	case dom.AttributeNode:
		return "Attr"
	case dom.CDATANode:
		return "CDATASection"
	case dom.InstructionNode:
		return "ProcessingInstruction"
	case dom.DoctypeNode:
		return "DocumentType"
	case dom.DocumentNode:
		if n.Doc.XML {
			return "XMLDocument"
		}
		return "HTMLDocument"
	}
	if n.IsShadowRoot() {
		return "ShadowRoot"
	}
	return "DocumentFragment"
}

func interfaceOfElement(n *dom.Node) string {
	switch {
	case n.IsHTML():
		return interfaceOfHTMLElement(n.Local)
	case n.IsSVG():
		return interfaceOfSVGElement(n.Local)
	case n.Namespace == dom.MathMLNamespace:
		return "MathMLElement"
	}
	return "Element"
}

// https://dom.spec.whatwg.org/#interface-node
func nodeInterface() script.Interface {
	return script.Interface{Name: "Node", Parent: "EventTarget", Members: slices.Concat(nodeConstants(), nodeAttributes(), nodeComparisons(), nodeMutations())}
}

func nodeConstants() []script.Member {
	kind, position := 0, 0
	return append(
		eachName("ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY PROCESSING_INSTRUCTION COMMENT DOCUMENT DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION",
			func(name string) script.Member {
				kind++
				return script.Constant(name+"_NODE", kind)
			}),
		eachName("DISCONNECTED PRECEDING FOLLOWING CONTAINS CONTAINED_BY IMPLEMENTATION_SPECIFIC", func(name string) script.Member {
			position++
			return script.Constant("DOCUMENT_POSITION_"+name, 1<<(position-1))
		})...)
}

func nodeAttributes() []script.Member {
	hasValue := func(n *dom.Node) bool { return n.IsCharacterData() || n.Type == dom.AttributeNode }
	textIf := func(g *Global, n *dom.Node, has bool) script.Value {
		if !has {
			return script.Null()
		}
		text := n.TextContent()
		g.Scope.Meter.Add(cost.DOMSerialize, len(text))
		return g.Realm.String(text)
	}
	setText := func(g *Global, n *dom.Node, text *string) {
		n.SetTextContent(orEmpty(text))
		g.commitDOM()
	}
	return []script.Member{
		nodeGetter("nodeType", func(n *dom.Node) int { return int(n.Type) }),
		nodeGetter("nodeName", (*dom.Node).Name),
		nodeGetter("baseURI", func(n *dom.Node) string { return n.Doc.BaseURL() }),
		nodeGetter("isConnected", (*dom.Node).IsConnected),
		nodeLink("ownerDocument", func(n *dom.Node) *dom.Node {
			if n.Type == dom.DocumentNode {
				return nil
			}
			return &n.Doc.Node
		}),
		nodeLink("parentNode", func(n *dom.Node) *dom.Node { return n.Parent }),
		nodeLink("parentElement", (*dom.Node).ParentElement),
		nodeListAttribute("childNodes", (*dom.Node).ChildNodes),
		nodeLink("firstChild", func(n *dom.Node) *dom.Node { return n.FirstChild }),
		nodeLink("lastChild", func(n *dom.Node) *dom.Node { return n.LastChild }),
		nodeLink("previousSibling", func(n *dom.Node) *dom.Node { return n.PrevSibling }),
		nodeLink("nextSibling", func(n *dom.Node) *dom.Node { return n.NextSibling }),
		script.Attribute("nodeValue", func(g *Global, n *dom.Node) script.Value { return textIf(g, n, hasValue(n)) },
			func(g *Global, n *dom.Node, text *string) {
				if hasValue(n) {
					setText(g, n, text)
				}
			}).Costs(cost.DOMText),
		script.Attribute("textContent", func(g *Global, n *dom.Node) script.Value {
			return textIf(g, n, n.Type != dom.DocumentNode && n.Type != dom.DoctypeNode)
		}, setText).Costs(cost.DOMText),
	}
}

func nodeComparisons() []script.Member {
	relation := func(name string, holds func(n, other *dom.Node) bool) script.Member {
		return script.Method(name, 1, func(_ *Global, n *dom.Node, c script.Call) bool {
			other := nullableNodeArgument(c, 0)
			return other != nil && holds(n, other)
		})
	}
	lookUp := func(name string, find func(*dom.Node, string) string) script.Member {
		return script.Method(name, 1, func(_ *Global, n *dom.Node, c script.Call) *string { return emptyAsNull(find(n, c.NullableString(0))) })
	}
	return []script.Member{
		relation("contains", (*dom.Node).Contains),
		relation("isEqualNode", (*dom.Node).Equal),
		relation("isSameNode", func(n, other *dom.Node) bool { return n == other }),
		script.Method("compareDocumentPosition", 1, func(_ *Global, n *dom.Node, c script.Call) int { return n.ComparePosition(nodeArgument(c, 0)) }),
		script.Method("hasChildNodes", 0, func(_ *Global, n *dom.Node, _ script.Call) bool { return n.FirstChild != nil }),
		script.Method("getRootNode", 0, func(g *Global, n *dom.Node, c script.Call) *script.Object {
			if c.Dictionary(0).Bool("composed") {
				return g.wrapNode(n.ComposedRoot())
			}
			return g.wrapNode(n.Root())
		}),
		lookUp("lookupPrefix", (*dom.Node).LookupPrefix),
		lookUp("lookupNamespaceURI", (*dom.Node).LookupNamespace),
		script.Method("isDefaultNamespace", 1, func(_ *Global, n *dom.Node, c script.Call) bool {
			return n.LookupNamespace("") == c.NullableString(0)
		}),
	}
}

func nodeMutations() []script.Member {
	return []script.Member{
		nodeMethod("appendChild", 1, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
			node := nodeArgument(c, 0)
			return node, n.AppendChild(node)
		}).Costs(cost.DOMInsert),
		nodeMethod("insertBefore", 2, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
			node := nodeArgument(c, 0)
			return node, n.InsertBefore(node, nullableNodeArgument(c, 1))
		}).Costs(cost.DOMInsert),
		nodeMethod("removeChild", 1, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
			child := nodeArgument(c, 0)
			return child, n.RemoveChild(child)
		}).Costs(cost.DOMRemove),
		nodeMethod("replaceChild", 2, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
			node, child := nodeArgument(c, 0), nodeArgument(c, 1)
			return child, n.ReplaceChild(node, child)
		}).Costs(cost.DOMInsert),
		nodeMethod("cloneNode", 0, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
			if n.IsShadowRoot() {
				c.Throw("NotSupportedError", "ShadowRoot nodes are not clonable.")
			}
			return n.Clone(n.Doc, c.Bool(0)), nil
		}),
		nodeCommand("normalize", (*dom.Node).Normalize),
	}
}
