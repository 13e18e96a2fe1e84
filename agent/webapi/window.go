package webapi

import (
	"github.com/dop251/goja"

	"miniagent/agent/script"
	"miniagent/dom"
)

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
func windowInterface() script.Interface {
	self := func(name string) script.Member {
		return script.Getter(name, func(g *Global, _ any) *script.Object { return g.Realm.Global })
	}
	return script.Interface{Name: windowGlobal, Parent: "EventTarget", Members: append(elementFactories(),
		self("window"), self("top"), self("self").Replaceable(), self("frames").Replaceable(), self("parent").Replaceable(),
		script.Getter("document", func(g *Global, _ any) *script.Object { return g.wrapNode(&g.Window.Document.Node) }),
		script.Getter("event", func(g *Global, _ any) script.Value { return orNil(g.wrapEvent(g.dom.event)) }).Replaceable(),
		fixed("length", 0).Replaceable(), fixed("opener", script.Null()).Replaceable(), fixed("frameElement", script.Null()),
		windowText("name"), windowText("status"),
		script.Named(script.Names[*Global, any]{Get: namedOnWindow}),
	)}
}

// windowText declares a string that the window only keeps.
func windowText(name string) script.Member {
	return script.Attribute(name, func(g *Global, _ any) string {
		text, _ := g.Window.Document.Kept(name).(string)
		return text
	}, func(g *Global, _ any, text string) { g.Window.Document.Keep(name, text) })
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
func namedOnWindow(g *Global, _ any, name string) script.Value {
	d := g.Window.Document
	var found *script.Object
	if d.CountID(name) > 1 || g.dom.documentNames[name] {
		found = g.oneOrAll(func(e *dom.Node) bool { return e.ID() == name || e.DocumentName() == name })
	} else {
		found = g.wrapNode(d.ElementByID(name))
	}
	if found == nil {
		g.noteMissing("", missingGlobals, name)
	}
	return orNil(found)
}

// oneOrAll is the element of the document that matches, a collection if several do, or nil.
func (g *Global) oneOrAll(matches func(*dom.Node) bool) *script.Object {
	all := g.Window.Document.ElementsWhere(dom.OnAttributes, matches)
	if all.Len() > 1 {
		return g.Realm.Wrap("HTMLCollection", all)
	}
	return g.wrapNode(all.At(0))
}

// exposeOnDocument makes a named form or image a property of the document. An
// accessor for each such name spares every other property the cost of a proxy.
//
// https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem
func (g *Global) exposeOnDocument(element *dom.Node) {
	name, document := element.DocumentName(), g.wrapNode(&element.Doc.Node)
	if g.dom.documentNames[name] {
		return
	}
	if g.dom.documentNames == nil {
		g.dom.documentNames = map[string]bool{}
	}
	g.dom.documentNames[name] = true
	get := g.Realm.NewFunction(name, 0, func(goja.FunctionCall) script.Value {
		if found := g.oneOrAll(func(e *dom.Node) bool { return e.DocumentName() == name }); found != nil {
			return found
		}
		delete(g.dom.documentNames, name)
		g.Realm.Check(document.Delete(name))
		return g.Realm.CallBuiltin("Reflect", "get", document, g.Realm.String(name))
	})
	// It fails only if the page has fixed a property of that name, which then wins.
	_ = document.DefineAccessorProperty(name, get, nil, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// matchesPattern is the test of an input's pattern attribute.
func (g *Global) matchesPattern(pattern, value string) bool {
	matches := true
	g.Realm.Try(func() {
		flags := g.Realm.String("u")
		g.Realm.NewBuiltin("RegExp", g.Realm.String(pattern), flags)
		whole := g.Realm.NewBuiltin("RegExp", g.Realm.String("^(?:"+pattern+")$"), flags)
		matches = g.Realm.Callback(whole.Get("test")).Invoke(whole, g.Realm.String(value)).ToBoolean()
	})
	return matches
}
