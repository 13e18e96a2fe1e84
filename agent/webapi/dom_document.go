package webapi

import (
	"slices"
	"strings"

	"miniagent/agent/script"
	"miniagent/dom"
)

func documentGetter[R any](name string, get func(*dom.Document) R) script.Member {
	return script.Getter(name, func(_ *Global, n *dom.Node) R { return get(n.Doc) })
}

func documentLink(name string, get func(*dom.Document) *dom.Node) script.Member {
	return nodeLink(name, func(n *dom.Node) *dom.Node { return get(n.Doc) })
}

// https://dom.spec.whatwg.org/#interface-document
func documentInterfaces() []script.Interface {
	url := func(d *dom.Document) string { return d.URL }
	charset := func(d *dom.Document) string { return d.Charset }
	return []script.Interface{
		{Name: "Document", Parent: "Node", Members: slices.Concat(nodeFactories(), htmlDocumentMembers(), []script.Member{
			script.Constructor(0, func(g *Global, c script.Call) *dom.Node {
				return g.adoptObject(&g.newXMLDocument("application/xml").Node, c)
			}),
			sameObject("implementation", func(g *Global, n *dom.Node) *script.Object { return g.Realm.Wrap("DOMImplementation", n.Doc) }),
			documentGetter("URL", url), documentGetter("documentURI", url),
			documentGetter("characterSet", charset), documentGetter("charset", charset), documentGetter("inputEncoding", charset),
			documentGetter("contentType", func(d *dom.Document) string { return d.ContentType }),
			documentGetter("compatMode", func(d *dom.Document) string {
				if d.Quirks {
					return "BackCompat"
				}
				return "CSS1Compat"
			}),
			documentLink("doctype", (*dom.Document).Doctype),
			documentLink("documentElement", (*dom.Document).DocumentElement),
			nodeMethod("importNode", 1, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
				node, deep := nodeArgument(c, 0), c.Bool(1)
				if node.Type == dom.DocumentNode || node.IsShadowRoot() {
					c.Throw("NotSupportedError", "The node provided is a document or shadow root, which may not be imported.")
				}
				if _, isOptions := c.Arg(1).(*script.Object); isOptions {
					deep = !c.Dictionary(1).Bool("selfOnly")
				}
				return node.Clone(n.Doc, deep), nil
			}),
			nodeMethod("adoptNode", 1, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
				node := nodeArgument(c, 0)
				return node, n.Doc.Adopt(node)
			}),
			script.Method("createEvent", 1, createEvent),
		})},
		{Name: "HTMLDocument", Parent: "Document"},
		{Name: "XMLDocument", Parent: "Document"},
		{Name: "DocumentFragment", Parent: "Node", Members: []script.Member{
			script.Constructor(0, func(g *Global, c script.Call) *dom.Node { return g.adoptObject(g.Window.Document.CreateFragment(), c) }),
		}},
		{Name: "DocumentType", Parent: "Node", Members: []script.Member{
			nodeGetter("name", (*dom.Node).Name),
			nodeGetter("publicId", func(n *dom.Node) string {
				public, _ := n.DoctypeIDs()
				return public
			}),
			nodeGetter("systemId", func(n *dom.Node) string {
				_, system := n.DoctypeIDs()
				return system
			}),
		}},
		implementationInterface(),
	}
}

func (g *Global) newXMLDocument(contentType string) *dom.Document {
	d := g.Scope.Agent.NewDocument("about:blank")
	d.XML, d.ContentType = true, contentType
	return d
}

func nodeFactories() []script.Member {
	factory := func(name string, required int, create func(*dom.Document, script.Call) *dom.Node) script.Member {
		return nodeMethod(name, required, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) { return create(n.Doc, c), nil })
	}
	textWithout := func(c script.Call, i int, end string) string {
		data := c.String(i)
		if strings.Contains(data, end) {
			c.Throw("InvalidCharacterError", "The data provided ('"+data+"') contains '"+end+"'.")
		}
		return data
	}
	return []script.Member{
		nodeMethod("createElement", 1, func(g *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
			name, namespace := c.String(0), dom.HTMLNamespace
			if err := dom.CheckElementName(name); err != nil {
				return nil, err
			}
			if !n.Doc.XML {
				name = dom.LowerASCII(name)
			} else if n.Doc.ContentType != "application/xhtml+xml" {
				namespace = ""
			}
			return g.createElement(n.Doc, namespace, "", name, isOption(c, 1)), nil
		}),
		nodeMethod("createElementNS", 2, func(g *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
			return g.createElementNS(n.Doc, c.NullableString(0), c.String(1), isOption(c, 2))
		}),
		factory("createTextNode", 1, func(d *dom.Document, c script.Call) *dom.Node { return d.CreateText(c.String(0)) }),
		factory("createComment", 1, func(d *dom.Document, c script.Call) *dom.Node { return d.CreateComment(c.String(0)) }),
		factory("createDocumentFragment", 0, func(d *dom.Document, _ script.Call) *dom.Node { return d.CreateFragment() }),
		factory("createCDATASection", 1, func(d *dom.Document, c script.Call) *dom.Node {
			if !d.XML {
				c.Throw("NotSupportedError", "This operation is not supported for HTML documents.")
			}
			return d.CreateCharacterData(dom.CDATANode, "", textWithout(c, 0, "]]>"))
		}),
		factory("createProcessingInstruction", 2, func(d *dom.Document, c script.Call) *dom.Node {
			target := c.String(0)
			c.Check(dom.CheckXMLName(target))
			return d.CreateCharacterData(dom.InstructionNode, target, textWithout(c, 1, "?>"))
		}),
		factory("createAttribute", 1, func(d *dom.Document, c script.Call) *dom.Node {
			name := c.String(0)
			if c.Check(dom.CheckAttributeName(name)); !d.XML {
				name = dom.LowerASCII(name)
			}
			return d.CreateAttr(dom.Attribute{Local: name})
		}),
		factory("createAttributeNS", 2, func(d *dom.Document, c script.Call) *dom.Node {
			a, err := namespacedAttribute(c)
			c.Check(err)
			return d.CreateAttr(a)
		}),
	}
}

func isOption(c script.Call, i int) string {
	if _, ok := c.Arg(i).(*script.Object); !ok {
		return ""
	}
	return c.Dictionary(i).String("is", "")
}

func (g *Global) createElementNS(d *dom.Document, namespace, name, is string) (*dom.Node, error) {
	prefix, local, err := dom.SplitName(namespace, name, dom.CheckElementName)
	if err != nil {
		return nil, err
	}
	return g.createElement(d, namespace, prefix, local, is), nil
}

// https://dom.spec.whatwg.org/#dom-document-createevent
func createEvent(g *Global, _ *dom.Node, c script.Call) *script.Object {
	const classes = "AnimationEvent BeforeUnloadEvent CloseEvent CompositionEvent CustomEvent DragEvent ErrorEvent Event FocusEvent " +
		"HashChangeEvent KeyboardEvent MessageEvent MouseEvent PageTransitionEvent PopStateEvent StorageEvent TextEvent TransitionEvent " +
		"UIEvent WheelEvent"
	given := c.String(0)
	name := dom.LowerASCII(given)
	switch name {
	case "htmlevents", "svgevents":
		name = "event"
	case "events", "mouseevents", "uievents", "keyboardevents":
		name = strings.TrimSuffix(name, "s")
	}
	for class := range strings.SplitSeq(classes, " ") {
		if dom.LowerASCII(class) == name {
			e := &dom.Event{Interface: class, Uninitialized: true, TimeStamp: g.Scope.Now()}
			if class == "MouseEvent" {
				e.Mouse = new(dom.Mouse)
			}
			return g.wrapEvent(e)
		}
	}
	c.Throw("NotSupportedError", "The provided event type ('"+given+"') is invalid.")
	return nil
}

// https://dom.spec.whatwg.org/#interface-domimplementation
func implementationInterface() script.Interface {
	return script.Interface{Name: "DOMImplementation", Members: []script.Member{
		script.Method("hasFeature", 0, func(*Global, *dom.Document, script.Call) bool { return true }),
		nodeMethod("createDocumentType", 3, func(_ *Global, d *dom.Document, c script.Call) (*dom.Node, error) {
			name := c.String(0)
			return d.CreateDoctype(name, c.String(1), c.String(2)), dom.CheckDoctypeName(name)
		}),
		nodeMethod("createDocument", 2, func(g *Global, _ *dom.Document, c script.Call) (*dom.Node, error) {
			namespace, name, doctype := c.NullableString(0), nullAsEmpty(c.Arg(1)), script.NullableArg[*dom.Node](c, 2, "DocumentType")
			d := g.newXMLDocument("application/xml")
			switch namespace {
			case dom.HTMLNamespace:
				d.ContentType = "application/xhtml+xml"
			case dom.SVGNamespace:
				d.ContentType = "image/svg+xml"
			}
			if name != "" {
				root, err := g.createElementNS(d, namespace, name, "")
				if err != nil {
					return nil, err
				}
				d.Append(root)
			}
			if doctype == nil {
				return &d.Node, nil
			}
			return &d.Node, d.InsertBefore(doctype, d.FirstChild)
		}),
		nodeMethod("createHTMLDocument", 0, func(g *Global, _ *dom.Document, c script.Call) (*dom.Node, error) {
			d := g.Scope.Agent.NewDocument("about:blank")
			root, head := d.CreateElement("html"), d.CreateElement("head")
			if c.Has(0) {
				head.Append(d.CreateElement("title"))
				head.FirstChild.Append(d.CreateText(c.String(0)))
			}
			root.Append(head, d.CreateElement("body"))
			d.Append(d.CreateDoctype("html", "", ""), root)
			return &d.Node, nil
		}),
	}}
}
