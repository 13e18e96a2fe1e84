package webapi

import (
	"slices"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/dom/selector"
)

// https://dom.spec.whatwg.org/#interface-element
func elementInterface() script.Interface {
	matches := func(_ *Global, n *dom.Node, s selector.List) bool { return s.Matches(n, n) }
	return script.Interface{Name: "Element", Parent: "Node", Members: slices.Concat(
		qualifiedNameMembers(), attributeMethods(), attributeNodeMethods(), ariaAttributes(),
		[]script.Member{
			nodeGetter("tagName", (*dom.Node).Name),
			reflectString("id"), reflectStringAs("className", "class"), reflectString("slot"), reflectString("elementTiming"),
			tokenListAttribute("classList", "class"), tokenListAttribute("part", "part"),
			sameObject("attributes", func(g *Global, n *dom.Node) *script.Object { return g.Realm.Wrap("NamedNodeMap", attributeMap{n}) }),
			query("matches", matches), query("webkitMatchesSelector", matches),
			query("closest", func(g *Global, n *dom.Node, s selector.List) *script.Object { return g.wrapNode(s.Closest(n)) }),
			nodeMethod("insertAdjacentElement", 2, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
				return insertAdjacent(n, c.String(0), script.Arg[*dom.Node](c, 1, "Element"))
			}).Costs(cost.DOMInsert),
			domAction("insertAdjacentText", 2, func(_ *Global, n *dom.Node, c script.Call) error {
				_, err := insertAdjacent(n, c.String(0), n.Doc.CreateText(c.String(1)))
				return err
			}).Costs(cost.DOMInsert),
			unsupportedPromise("Element", "requestFullscreen"), unsupportedPromise("Element", "requestPointerLock"),
		})}
}

func insertAdjacent(n *dom.Node, where string, node *dom.Node) (*dom.Node, error) {
	parent, before, err := n.Adjacent(where)
	if parent == nil {
		return nil, err
	}
	return node, parent.InsertBefore(node, before)
}

func qualifiedNameMembers() []script.Member {
	return []script.Member{
		nodeGetter("namespaceURI", func(n *dom.Node) *string { return emptyAsNull(n.Namespace) }),
		nodeGetter("prefix", func(n *dom.Node) *string { return emptyAsNull(n.Prefix()) }),
		nodeGetter("localName", func(n *dom.Node) string { return n.Local }),
	}
}

func attributeMethods() []script.Member {
	remove := func(n *dom.Node, name string) {
		if a := n.NamedAttribute(name); a != nil {
			n.RemoveAttrNS(a.Namespace, a.Local)
		}
	}
	return []script.Member{
		script.Method("getAttribute", 1, func(g *Global, n *dom.Node, c script.Call) script.Value {
			if a := n.NamedAttribute(c.String(0)); a != nil {
				return g.Realm.String(a.Value)
			}
			return script.Null()
		}),
		script.Method("getAttributeNS", 2, func(_ *Global, n *dom.Node, c script.Call) *string {
			return present(n.LookupAttrNS(c.NullableString(0), c.String(1)))
		}),
		script.Method("getAttributeNames", 0, func(_ *Global, n *dom.Node, _ script.Call) []string { return qualifiedAttributeNames(n) }),
		script.Method("hasAttribute", 1, func(_ *Global, n *dom.Node, c script.Call) bool { return n.NamedAttribute(c.String(0)) != nil }),
		script.Method("hasAttributeNS", 2, func(_ *Global, n *dom.Node, c script.Call) bool {
			_, has := n.LookupAttrNS(c.NullableString(0), c.String(1))
			return has
		}),
		script.Method("hasAttributes", 0, func(_ *Global, n *dom.Node, _ script.Call) bool { return len(n.Attributes()) > 0 }),
		domAction("setAttribute", 2, func(_ *Global, n *dom.Node, c script.Call) error {
			return n.SetAttribute(c.String(0), c.String(1))
		}).Costs(cost.DOMAttribute),
		domAction("setAttributeNS", 3, func(_ *Global, n *dom.Node, c script.Call) error {
			a, err := namespacedAttribute(c)
			if a.Value = c.String(2); err == nil {
				n.SetAttrNS(a)
			}
			return err
		}).Costs(cost.DOMAttribute),
		domAction("removeAttribute", 1, func(_ *Global, n *dom.Node, c script.Call) error {
			remove(n, c.String(0))
			return nil
		}).Costs(cost.DOMAttribute),
		domAction("removeAttributeNS", 2, func(_ *Global, n *dom.Node, c script.Call) error {
			n.RemoveAttrNS(c.NullableString(0), c.String(1))
			return nil
		}).Costs(cost.DOMAttribute),
		domMethod("toggleAttribute", 1, func(_ *Global, n *dom.Node, c script.Call) (bool, error) {
			name := c.String(0)
			if err := dom.CheckAttributeName(name); err != nil {
				return false, err
			}
			has := n.NamedAttribute(name) != nil
			on := c.Bool(1) || !c.Has(1) && !has
			if on && !has {
				return true, n.SetAttribute(name, "")
			} else if !on {
				remove(n, name)
			}
			return on, nil
		}).Costs(cost.DOMAttribute),
	}
}

// namespacedAttribute reads a namespace and a qualified name from the first two arguments.
func namespacedAttribute(c script.Call) (a dom.Attribute, err error) {
	a.Namespace = c.NullableString(0)
	a.Prefix, a.Local, err = dom.SplitName(a.Namespace, c.String(1), dom.CheckAttributeName)
	return a, err
}

func qualifiedAttributeNames(n *dom.Node) []string {
	var names []string
	for _, a := range n.Attributes() {
		names = append(names, a.Name())
	}
	return names
}

// https://w3c.github.io/aria/#ARIAMixin
func ariaAttributes() []script.Member {
	const names = "Atomic AutoComplete BrailleLabel BrailleRoleDescription Busy Checked ColCount ColIndex ColIndexText ColSpan Current " +
		"Description Disabled Expanded HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal MultiLine MultiSelectable Orientation " +
		"Placeholder PosInSet Pressed ReadOnly Relevant Required RoleDescription RowCount RowIndex RowIndexText RowSpan Selected SetSize " +
		"Sort ValueMax ValueMin ValueNow ValueText"
	return append(eachName(names, func(name string) script.Member { return reflectNullable("aria"+name, "aria-"+dom.LowerASCII(name)) }),
		reflectNullable("role", "role"))
}
