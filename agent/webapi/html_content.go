package webapi

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/html/atom"

	"miniagent/agent/network"
	"miniagent/agent/script"
	"miniagent/dom"
)

func hrefMembers() []script.Member { return []script.Member{reflectURL("href")} }
func srcMembers() []script.Member  { return []script.Member{reflectURL("src")} }
func citeMembers() []script.Member { return []script.Member{reflectURL("cite")} }

func metaMembers() []script.Member {
	return []script.Member{reflectStringAs("httpEquiv", "http-equiv")}
}

func listItemMembers() []script.Member    { return []script.Member{reflectInt("value", signed(0))} }
func orderedListMembers() []script.Member { return []script.Member{reflectInt("start", signed(1))} }

func mapMembers() []script.Member {
	return []script.Member{collectionAttribute("areas", withTag(atom.Area))}
}

func childTextMembers() []script.Member {
	return []script.Member{nodeAttribute("text", (*dom.Node).ChildText, (*dom.Node).SetTextContent)}
}

func linkMembers() []script.Member {
	return append(fetchMembers(), reflectURL("href"),
		tokenListAttribute("relList", "rel"), tokenListAttribute("sizes", "sizes"), tokenListAttribute("blocking", "blocking"))
}

func templateMembers() []script.Member {
	return []script.Member{nodeLink("content", (*dom.Node).Content), reflectKeyword("shadowRootMode", "", "open", "closed")}
}

func scriptElementMembers() []script.Member {
	return slices.Concat(fetchMembers(), srcMembers(), childTextMembers(), []script.Member{
		nodeAttribute("async", (*dom.Node).IsAsyncScript, func(n *dom.Node, on bool) {
			n.ScriptFlags().AsyncAssigned = true
			n.ToggleAttr("async", on)
		}),
		script.Static("supports", 1, func(_ *Global, c script.Call) bool {
			return slices.Contains([]string{"classic", "module", "importmap"}, c.String(0))
		}),
	})
}

func imageElementMembers() []script.Member {
	return append(fetchMembers(), reflectURL("src"), reflectKeyword("decoding", "auto", "sync", "async"), reflectKeyword("loading", "auto", "lazy", "eager"))
}

func anchorMembers() []script.Member {
	return append(hyperlinkMembers(), nodeAttribute("text", (*dom.Node).TextContent, (*dom.Node).SetTextContent))
}

// https://html.spec.whatwg.org/multipage/links.html#htmlhyperlinkelementutils
func hyperlinkMembers() []script.Member {
	parse := func(n *dom.Node) *url.Url {
		if ref, ok := n.LookupAttr("href"); ok {
			return n.Doc.ParseURL(ref)
		}
		return nil
	}
	part := func(name, missing string, get func(*url.Url) string, set func(*url.Url, string)) script.Member {
		read := func(n *dom.Node) string {
			if u := parse(n); u != nil {
				return get(u)
			}
			return missing
		}
		if set == nil {
			return nodeGetter(name, read)
		}
		return nodeAttribute(name, read, func(n *dom.Node, value string) {
			if u := parse(n); u != nil {
				set(u, value)
				n.SetAttr("href", u.Href(false))
			}
		})
	}
	return []script.Member{
		reflectURL("href"), referrerPolicyMember(), tokenListAttribute("relList", "rel"),
		part("origin", "", func(u *url.Url) string { return network.Origin(u.Href(true)) }, nil),
		part("protocol", ":", (*url.Url).Protocol, (*url.Url).SetProtocol),
		part("username", "", (*url.Url).Username, (*url.Url).SetUsername),
		part("password", "", (*url.Url).Password, (*url.Url).SetPassword),
		part("host", "", (*url.Url).Host, (*url.Url).SetHost),
		part("hostname", "", (*url.Url).Hostname, (*url.Url).SetHostname),
		part("port", "", (*url.Url).Port, (*url.Url).SetPort),
		part("pathname", "", (*url.Url).Pathname, (*url.Url).SetPathname),
		part("search", "", (*url.Url).Search, (*url.Url).SetSearch),
		part("hash", "", (*url.Url).Hash, (*url.Url).SetHash),
		script.Method("toString", 0, func(_ *Global, n *dom.Node, _ script.Call) string {
			if u := parse(n); u != nil {
				return u.Href(false)
			}
			return n.Attr("href")
		}),
	}
}

// https://html.spec.whatwg.org/multipage/interactive-elements.html#the-dialog-element
func dialogElementMembers() []script.Member {
	closer := func(name string, asks bool) script.Member {
		return domAction(name, 0, func(_ *Global, n *dom.Node, c script.Call) error {
			if result := c.StringOr(0, ""); n.HasAttr("open") && (!asks || n.Fire("cancel", dom.Cancelable)) {
				if c.Has(0) {
					n.SetReturnValue(result)
				}
				n.CloseDialog()
			}
			return nil
		})
	}
	return []script.Member{
		nodeAttribute("returnValue", (*dom.Node).ReturnValue, (*dom.Node).SetReturnValue),
		reflectWith("closedBy", "closedby", (*dom.Node).ClosedBy),
		domAction("show", 0, func(_ *Global, n *dom.Node, _ script.Call) error { return n.ShowDialog(false) }),
		domAction("showModal", 0, func(_ *Global, n *dom.Node, _ script.Call) error { return n.ShowDialog(true) }),
		closer("close", false), closer("requestClose", true),
	}
}

// elementFactory declares a constructor, such as Image, whose objects have another interface.
func elementFactory(name, tag string, fill func(*dom.Node, script.Call)) script.Member {
	return script.Property(name, func(g *Global) *script.Object {
		factory := g.Realm.VM.ToValue(func(call goja.ConstructorCall) *script.Object {
			n := g.Window.Document.CreateElement(tag)
			fill(n, script.Call{Realm: g.Realm, Args: call.Arguments})
			g.commitDOM()
			return g.wrapNode(n)
		}).(*script.Object)
		g.Realm.Check(factory.Set("prototype", g.Realm.Prototype(interfaceOfHTMLElement(tag))))
		g.Realm.Check(factory.DefineDataProperty("name", g.Realm.String(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
		return factory
	})
}

// https://html.spec.whatwg.org/multipage/embedded-content.html#dom-image
func elementFactories() []script.Member {
	copyArguments := func(n *dom.Node, c script.Call, first int, attributes ...string) {
		for i, attribute := range attributes {
			if c.Has(first + i) {
				n.SetAttr(attribute, c.String(first+i))
			}
		}
	}
	return []script.Member{
		elementFactory("Image", "img", func(n *dom.Node, c script.Call) { copyArguments(n, c, 0, "width", "height") }),
		elementFactory("Audio", "audio", func(n *dom.Node, c script.Call) {
			n.SetAttr("preload", "auto")
			copyArguments(n, c, 0, "src")
		}),
		elementFactory("Option", "option", func(n *dom.Node, c script.Call) {
			n.SetTextContent(c.StringOr(0, ""))
			copyArguments(n, c, 1, "value")
			n.ToggleAttr("selected", c.Bool(2))
			n.SetState(dom.Checked, c.Bool(3))
		}),
	}
}
