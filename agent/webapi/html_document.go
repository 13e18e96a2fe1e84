package webapi

import (
	"errors"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/agent/script"
	"miniagent/dom"
)

func withTag(tag atom.Atom) func(*dom.Node) *dom.Collection {
	return descendantsWhere(dom.OnElements, func(e *dom.Node) bool { return e.Tag == tag })
}

// https://html.spec.whatwg.org/multipage/dom.html#the-document-object
func htmlDocumentMembers() []script.Member {
	return append(eventHandlers("readystatechange", "visibilitychange", "fullscreenchange", "fullscreenerror"),
		documentGetter("readyState", func(d *dom.Document) string { return d.ReadyState }),
		documentGetter("referrer", func(d *dom.Document) string { return d.Referrer }),
		documentGetter("domain", func(d *dom.Document) string {
			if url := d.ParseURL(d.URL); url != nil {
				return url.Hostname()
			}
			return ""
		}),
		script.Getter("lastModified", func(g *Global, _ *dom.Node) string {
			return g.Realm.Epoch.Add(g.Scope.Loop.Clock.Now()).Format("01/02/2006 15:04:05")
		}),
		script.Getter("defaultView", func(g *Global, n *dom.Node) *script.Object { return g.wrapTarget(n.Doc.Window) }),
		nodeAttribute("title", func(n *dom.Node) string { return n.Doc.Title() }, func(n *dom.Node, title string) { n.Doc.SetTitle(title) }),
		nodeAttribute("dir", func(n *dom.Node) string {
			if root := n.Doc.DocumentElement(); root != nil {
				return root.Keyword("dir", "", "ltr", "rtl", "auto")
			}
			return ""
		}, func(n *dom.Node, dir string) {
			if root := n.Doc.DocumentElement(); root != nil {
				root.SetAttr("dir", dir)
			}
		}),
		script.Attribute("designMode", func(*Global, *dom.Node) string { return "off" }, func(g *Global, _ *dom.Node, mode string) {
			if dom.LowerASCII(mode) == "on" {
				g.lacks("Document.designMode")
			}
		}),
		documentLink("head", (*dom.Document).Head),
		checkedAttribute("body", func(g *Global, n *dom.Node) *script.Object { return g.wrapNode(n.Doc.Body()) }, setBody),
		documentLink("currentScript", func(d *dom.Document) *dom.Node { return d.CurrentScript }),
		script.Method("hasFocus", 0, func(g *Global, n *dom.Node, _ script.Call) bool { return n.Doc.Window != nil && !g.Window.Hidden() }),
		collectionAttribute("images", withTag(atom.Img)), collectionAttribute("forms", withTag(atom.Form)),
		collectionAttribute("scripts", withTag(atom.Script)), collectionAttribute("embeds", withTag(atom.Embed)),
		collectionAttribute("plugins", withTag(atom.Embed)),
		collectionAttribute("links", descendantsWhere(dom.OnAttributes, func(e *dom.Node) bool { return e.IsHTML() && e.IsLink() })),
		collectionAttribute("anchors", descendantsWhere(dom.OnAttributes, func(e *dom.Node) bool { return e.Tag == atom.A && e.HasAttr("name") })),
		liveQuery("getElementsByName", "NodeList", func(n *dom.Node, name string) *dom.Collection {
			return n.ElementsWhere(dom.OnAttributes, func(e *dom.Node) bool {
				value, has := e.LookupAttr("name")
				return has && value == name && e.IsHTML()
			})
		}),
		domAction("write", 0, func(g *Global, n *dom.Node, c script.Call) error {
			return g.write(n.Doc, strings.Join(c.Strings(0), ""))
		}),
		domAction("writeln", 0, func(g *Global, n *dom.Node, c script.Call) error {
			return g.write(n.Doc, strings.Join(c.Strings(0), "")+"\n")
		}),
		nodeMethod("open", 0, func(_ *Global, n *dom.Node, _ script.Call) (*dom.Node, error) { return n, n.Doc.Open() }),
		domAction("close", 0, func(_ *Global, n *dom.Node, _ script.Call) error { return n.Doc.Close() }),
		script.Method("execCommand", 1, func(g *Global, _ *dom.Node, c script.Call) bool {
			g.lacks("Document.execCommand('" + c.String(0) + "')")
			return false
		}),
		script.Method("queryCommandSupported", 1, func(*Global, *dom.Node, script.Call) bool { return false }),
		script.Method("queryCommandEnabled", 1, func(*Global, *dom.Node, script.Call) bool { return false }),
		fixed("fullscreenEnabled", false), fixed("fullscreenElement", script.Null()), fixed("pointerLockElement", script.Null()),
		fixed("prerendering", false), fixed("wasDiscarded", false),
	)
}

func setBody(g *Global, n *dom.Node, v script.Value) error {
	body, ok := script.Unwrap[*dom.Node](g.Realm, v)
	root := n.Doc.DocumentElement()
	switch {
	case !script.IsNullish(v) && (!ok || !body.IsHTML()):
		return errors.New("The provided value is not of type 'HTMLElement'.") //nolint:staticcheck // Chromium's wording
	case !body.Is(atom.Body) && !body.Is(atom.Frameset) || root == nil:
		return &dom.Exception{Name: "HierarchyRequestError", Message: "The new body must be a body or frameset element, in a document that has a root."}
	case n.Doc.Body() != nil:
		return root.ReplaceChild(body, n.Doc.Body())
	}
	return root.AppendChild(body)
}

// write ignores an external script that the parser is not waiting for, which would wipe the page.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-write-steps
func (g *Global) write(d *dom.Document, markup string) error {
	if current := d.CurrentScript; current != nil && current.HasAttr("src") && !d.AwaitsScript(current) {
		g.Print("warn", "document.write was ignored: an asynchronously loaded external script cannot write into the document.")
		return nil
	}
	return d.Write(markup)
}
