package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-parsing-and-serialization
func markupInterfaces() []script.Interface {
	stateless := script.Constructor(0, func(g *Global, _ script.Call) *Global { return g })
	return []script.Interface{
		{Into: []string{"Element", "ShadowRoot"}, Members: []script.Member{
			checkedAttribute("innerHTML", ofNode((*dom.Node).InnerHTML), func(_ *Global, n *dom.Node, v script.Value) error {
				return n.SetInnerHTML(nullAsEmpty(v), dom.FragmentOptions{})
			}),
			domAction("setHTMLUnsafe", 1, func(_ *Global, n *dom.Node, c script.Call) error {
				return n.SetInnerHTML(c.String(0), dom.FragmentOptions{ShadowRoots: true})
			}),
			domMethod("getHTML", 0, getHTML),
		}},
		{Into: []string{"Element"}, Members: []script.Member{
			checkedAttribute("outerHTML", ofNode((*dom.Node).OuterHTML), func(_ *Global, n *dom.Node, v script.Value) error {
				return n.SetOuterHTML(nullAsEmpty(v))
			}),
			domAction("insertAdjacentHTML", 2, func(_ *Global, n *dom.Node, c script.Call) error {
				return n.InsertAdjacentHTML(c.String(0), c.String(1))
			}),
		}},
		{Into: []string{"Document"}, Members: []script.Member{
			script.Static("parseHTMLUnsafe", 1, func(g *Global, c script.Call) *script.Object {
				d := g.Scope.Agent.NewDocument("about:blank")
				c.Check(d.Load(c.String(0)))
				g.commitDOM()
				return g.wrapNode(&d.Node)
			}),
		}},
		{Name: "DOMParser", Members: []script.Member{stateless, nodeMethod("parseFromString", 2, parseFromString)}},
		{Name: "XMLSerializer", Members: []script.Member{
			stateless,
			domMethod("serializeToString", 1, func(_ *Global, _ any, c script.Call) (string, error) { return nodeArgument(c, 0).OuterXML(), nil }),
		}},
	}
}

func getHTML(g *Global, n *dom.Node, c script.Call) (string, error) {
	options := c.Dictionary(0)
	serializable := options.Bool("serializableShadowRoots")
	var named []script.Value
	if roots := options.Get("shadowRoots"); roots != nil {
		named = g.Realm.Sequence(roots)
	}
	return n.HTMLWithShadows(func(root *dom.Node) bool {
		return serializable && root.ShadowOptions().Serializable || slices.Contains(named, script.Value(g.wrapNode(root)))
	}), nil
}

func parseFromString(g *Global, _ any, c script.Call) (*dom.Node, error) {
	source, d := c.String(0), g.Scope.Agent.NewDocument(g.Window.Document.URL)
	d.ContentType = c.Enum(1, "DOMParserSupportedType", "text/html", "text/xml", "application/xml", "application/xhtml+xml", "image/svg+xml")
	if d.ContentType == "text/html" {
		return &d.Node, d.LoadWithoutShadowRoots(source)
	}
	d.LoadXML(source)
	return &d.Node, nil
}
