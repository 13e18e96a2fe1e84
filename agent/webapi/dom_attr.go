package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

// An attributeMap is the value behind an element's NamedNodeMap.
type attributeMap struct{ *dom.Node }

func (m attributeMap) at(i int) *dom.Node {
	if all := m.Attributes(); i < len(all) {
		return m.AttrNode(all[i].Namespace, all[i].Local)
	}
	return nil
}

func attrNodeNamed(n *dom.Node, name string) *dom.Node {
	if a := n.NamedAttribute(name); a != nil {
		return n.AttrNode(a.Namespace, a.Local)
	}
	return nil
}

func removeAttrNode(n, attr *dom.Node) (*dom.Node, error) {
	if attr == nil || attr.OwnerElement() != n {
		return nil, &dom.Exception{Name: "NotFoundError", Message: "The element has no such attribute."}
	}
	n.RemoveAttrNS(attr.Namespace, attr.Local)
	return attr, nil
}

// attrNodeAccessors declares the four operations that an element and its
// NamedNodeMap share, such as getAttributeNode and getNamedItem.
func attrNodeAccessors[T any](noun string, element func(T) *dom.Node) []script.Member {
	set := func(_ *Global, this T, c script.Call) (*dom.Node, error) {
		return element(this).SetAttrNode(script.Arg[*dom.Node](c, 0, "Attr"))
	}
	return []script.Member{
		nodeMethod("get"+noun, 1, func(_ *Global, this T, c script.Call) (*dom.Node, error) {
			return attrNodeNamed(element(this), c.String(0)), nil
		}),
		nodeMethod("get"+noun+"NS", 2, func(_ *Global, this T, c script.Call) (*dom.Node, error) {
			return element(this).AttrNode(c.NullableString(0), c.String(1)), nil
		}),
		nodeMethod("set"+noun, 1, set), nodeMethod("set"+noun+"NS", 1, set),
	}
}

func attributeNodeMethods() []script.Member {
	return append(attrNodeAccessors("AttributeNode", func(n *dom.Node) *dom.Node { return n }),
		nodeMethod("removeAttributeNode", 1, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
			return removeAttrNode(n, script.Arg[*dom.Node](c, 0, "Attr"))
		}))
}

// visibleNames leaves out those that getAttribute, which lowers its argument, cannot find.
func (m attributeMap) visibleNames() []string {
	return slices.DeleteFunc(qualifiedAttributeNames(m.Node), func(name string) bool {
		return m.IsHTML() && !m.Doc.XML && dom.LowerASCII(name) != name
	})
}

// https://dom.spec.whatwg.org/#interface-attr
func attrInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "Attr", Parent: "Node", Members: append(qualifiedNameMembers(),
			nodeGetter("name", (*dom.Node).QualifiedName),
			nodeAttribute("value", (*dom.Node).AttrValue, (*dom.Node).SetTextContent),
			nodeLink("ownerElement", (*dom.Node).OwnerElement),
			fixed("specified", true),
		)},
		{Name: "NamedNodeMap", Members: append(attrNodeAccessors("NamedItem", func(m attributeMap) *dom.Node { return m.Node }),
			script.Indexed(func(_ *Global, m attributeMap) int { return len(m.Attributes()) },
				func(g *Global, m attributeMap, i int) *script.Object { return g.wrapNode(m.at(i)) }),
			script.Named(script.Names[*Global, attributeMap]{
				List: func(_ *Global, m attributeMap) []string { return m.visibleNames() },
				Get: func(g *Global, m attributeMap, name string) script.Value {
					if a := m.NamedAttribute(name); a == nil || a.Name() != name {
						return nil
					}
					return g.wrapNode(attrNodeNamed(m.Node, name))
				},
			}),
			nodeMethod("item", 1, func(_ *Global, m attributeMap, c script.Call) (*dom.Node, error) { return m.at(c.Uint(0)), nil }),
			nodeMethod("removeNamedItem", 1, func(_ *Global, m attributeMap, c script.Call) (*dom.Node, error) {
				return removeAttrNode(m.Node, attrNodeNamed(m.Node, c.String(0)))
			}),
			nodeMethod("removeNamedItemNS", 2, func(_ *Global, m attributeMap, c script.Call) (*dom.Node, error) {
				return removeAttrNode(m.Node, m.AttrNode(c.NullableString(0), c.String(1)))
			}),
		)},
	}
}
