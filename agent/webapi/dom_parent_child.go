package webapi

import (
	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/dom/selector"
)

// insertion declares an operation that takes any number of nodes and strings.
func insertion(name string, insert func(*dom.Node, []*dom.Node) error) script.Member {
	return domAction(name, 0, func(g *Global, n *dom.Node, c script.Call) error {
		nodes := make([]*dom.Node, len(c.Args))
		for i := range nodes {
			var isNode bool
			if nodes[i], isNode = script.Unwrap[*dom.Node](g.Realm, c.Arg(i)); !isNode {
				nodes[i] = n.Doc.CreateText(c.String(i))
			}
		}
		g.Scope.Meter.Add(cost.DOMInsert, len(nodes))
		return insert(n, nodes)
	})
}

func gatheredInsertion(name string, insert func(n, node *dom.Node) error) script.Member {
	return insertion(name, func(n *dom.Node, nodes []*dom.Node) error {
		node, err := n.Doc.Gather(nodes)
		if err != nil {
			return err
		}
		return insert(n, node)
	})
}

// query declares an operation that takes selectors.
func query[R any](name string, run func(*Global, *dom.Node, selector.List) R) script.Member {
	return script.Method(name, 1, func(g *Global, n *dom.Node, c script.Call) R {
		selectors, err := g.dom.selectors.Parse(c.String(0))
		c.Check(err)
		result := run(g, n, selectors)
		g.Scope.ChargeDOM()
		return result
	}).Costs(cost.DOMQuery)
}

// https://dom.spec.whatwg.org/#interface-parentnode
func parentAndChildMixins() []script.Interface {
	return []script.Interface{
		{Into: []string{"Document", "DocumentFragment", "Element"}, Members: []script.Member{
			collectionAttribute("children", (*dom.Node).ChildElements),
			nodeLink("firstElementChild", (*dom.Node).FirstElementChild),
			nodeLink("lastElementChild", (*dom.Node).LastElementChild),
			nodeGetter("childElementCount", (*dom.Node).ChildElementCount),
			gatheredInsertion("append", (*dom.Node).AppendChild),
			gatheredInsertion("prepend", func(n, node *dom.Node) error { return n.InsertBefore(node, n.FirstChild) }),
			gatheredInsertion("replaceChildren", (*dom.Node).ReplaceChildren),
			query("querySelector", func(g *Global, n *dom.Node, s selector.List) *script.Object { return g.wrapNode(s.First(n)) }),
			query("querySelectorAll", func(g *Global, n *dom.Node, s selector.List) *script.Object { return g.staticNodeList(s.All(n)) }),
		}},
		{Into: []string{"Document", "DocumentFragment", "SVGSVGElement"}, Members: []script.Member{
			script.Method("getElementById", 1, func(g *Global, n *dom.Node, c script.Call) *script.Object {
				return g.wrapNode(n.ElementByID(c.String(0)))
			}),
		}},
		{Into: []string{"Document", "DocumentFragment", "Element", "CharacterData", "DocumentType"}, Members: []script.Member{
			script.Unscopable("before", "after", "replaceWith", "remove", "prepend", "append", "replaceChildren", "slot"),
		}},
		{Into: []string{"Document", "Element"}, Members: []script.Member{
			liveQuery("getElementsByTagName", "HTMLCollection", (*dom.Node).ElementsByTagName),
			liveQuery("getElementsByClassName", "HTMLCollection", (*dom.Node).ElementsByClassName),
			script.Method("getElementsByTagNameNS", 2, func(g *Global, n *dom.Node, c script.Call) *script.Object {
				return g.Realm.Wrap("HTMLCollection", n.ElementsByTagNameNS(c.NullableString(0), c.String(1)))
			}),
		}},
		{Into: []string{"Element", "CharacterData"}, Members: []script.Member{
			nodeLink("previousElementSibling", (*dom.Node).PrevElementSibling),
			nodeLink("nextElementSibling", (*dom.Node).NextElementSibling),
		}},
		{Into: []string{"Element", "CharacterData", "DocumentType"}, Members: []script.Member{
			insertion("before", (*dom.Node).Before),
			insertion("after", (*dom.Node).After),
			insertion("replaceWith", (*dom.Node).ReplaceWith),
			nodeCommand("remove", (*dom.Node).Remove).Costs(cost.DOMRemove),
		}},
	}
}
