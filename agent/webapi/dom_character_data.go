package webapi

import (
	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
)

// https://dom.spec.whatwg.org/#interface-characterdata
func characterDataInterfaces() []script.Interface {
	edit := func(name string, required int, f func(*dom.Node, script.Call) error) script.Member {
		return domAction(name, required, func(_ *Global, n *dom.Node, c script.Call) error { return f(n, c) }).Costs(cost.DOMText)
	}
	constructor := func(kind dom.NodeType) script.Member {
		return script.Constructor(0, func(g *Global, c script.Call) *dom.Node {
			return g.adoptObject(g.Window.Document.CreateCharacterData(kind, "", c.StringOr(0, "")), c)
		})
	}
	return []script.Interface{
		{Name: "CharacterData", Parent: "Node", Members: []script.Member{
			nodeAttribute("data", func(n *dom.Node) string { return n.Data },
				func(n *dom.Node, v script.Value) { n.SetData(nullAsEmpty(v)) }).Costs(cost.DOMText),
			nodeGetter("length", (*dom.Node).Length),
			domMethod("substringData", 2, func(_ *Global, n *dom.Node, c script.Call) (string, error) {
				return n.SubstringData(c.Uint(0), c.Uint(1))
			}),
			edit("appendData", 1, func(n *dom.Node, c script.Call) error {
				n.AppendData(c.String(0))
				return nil
			}),
			edit("insertData", 2, func(n *dom.Node, c script.Call) error { return n.ReplaceData(c.Uint(0), 0, c.String(1)) }),
			edit("deleteData", 2, func(n *dom.Node, c script.Call) error { return n.ReplaceData(c.Uint(0), c.Uint(1), "") }),
			edit("replaceData", 3, func(n *dom.Node, c script.Call) error { return n.ReplaceData(c.Uint(0), c.Uint(1), c.String(2)) }),
		}},
		{Name: "Text", Parent: "CharacterData", Members: []script.Member{
			constructor(dom.TextNode),
			nodeGetter("wholeText", (*dom.Node).WholeText),
			nodeMethod("splitText", 1, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) { return n.SplitText(c.Uint(0)) }),
		}},
		{Name: "CDATASection", Parent: "Text"},
		{Name: "Comment", Parent: "CharacterData", Members: []script.Member{constructor(dom.CommentNode)}},
		{Name: "ProcessingInstruction", Parent: "CharacterData", Members: []script.Member{nodeGetter("target", (*dom.Node).Name)}},
	}
}
