package dom

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Parser fills a document up to one script at a time, so that each script
// sees only what came before it. x/net/html has built the whole tree already;
// the Parser reveals it in tree order.
type Parser struct {
	doc   *Document
	stack []level
	// inert scripts never run. Declarative shadow roots are made only if shadows is set.
	inert, shadows bool

	size, offset int
	// current is the script that Next returned last.
	current *Node
	// written is what document.write has brought and is not yet whole.
	written string
	// blocked is a written script that must be fetched before the rest is revealed.
	blocked      *Node
	blockedDepth int
}

// level is the nodes that are still to go into one parent.
type level struct {
	parent *Node
	markup *markup
	next   *html.Node
}

// NewParser parses source for an empty document, and sets its Quirks. It
// refuses source that is over the limits.
func NewParser(doc *Document, source string) (*Parser, error) {
	m := &markup{source: source, scripting: doc.Window != nil}
	nodes, err := m.parse()
	if err != nil {
		return nil, err
	}
	p := &Parser{doc: doc, shadows: true, size: len(source)}
	doc.Quirks, doc.parser = m.quirks(), p
	p.push(&doc.Node, m, nodes)
	return p, nil
}

// Parse returns the document for source. No script is run.
func Parse(source string) (*Document, error) {
	doc := NewDocument("about:blank")
	return doc, doc.Load(source)
}

// Load fills an empty document from source. No script is run.
func (d *Document) Load(source string) error { return d.load(source, true) }

// LoadWithoutShadowRoots is Load as DOMParser does it: <template shadowrootmode> stays a template.
func (d *Document) LoadWithoutShadowRoots(source string) error { return d.load(source, false) }

func (d *Document) load(source string, shadows bool) error {
	p, err := NewParser(d, source)
	if err == nil {
		p.inert, p.shadows = true, shadows
		p.Next()
	}
	return err
}

func (p *Parser) push(parent *Node, m *markup, nodes []*html.Node) {
	for i := 1; i < len(nodes); i++ {
		nodes[i-1].NextSibling = nodes[i]
	}
	if len(nodes) > 0 {
		p.stack = append(p.stack, level{parent, m, nodes[0]})
	}
}

// Next reveals the document up to and including the next script element, and
// returns that for the caller to run. At the end it returns nil.
func (p *Parser) Next() *Node {
	if p.written != "" {
		p.doc.unsupported("document.write that leaves an element open")
		if err := p.flushWritten(); err != nil {
			p.doc.unsupported("document.write: " + err.Error())
		}
	}
	script := p.blocked
	if p.blocked = nil; script == nil {
		script = p.reveal(0)
	}
	if p.current = script; script == nil {
		p.advanceTo(p.size)
		p.doc.parser = nil
	}
	return script
}

func (p *Parser) advanceTo(offset int) {
	p.doc.Agent.Work.Parsed += max(0, offset-p.offset)
	p.offset = max(offset, p.offset)
}

// reveal inserts nodes until a script that should run, or until the stack is down to depth.
func (p *Parser) reveal(depth int) *Node {
	for len(p.stack) > depth {
		top := &p.stack[len(p.stack)-1]
		source, parent, m := top.next, top.parent, top.markup
		if source == nil {
			p.stack = p.stack[:len(p.stack)-1]
			continue
		}
		top.next = source.NextSibling
		n := p.convert(parent.Doc, m, source)
		if root := p.declaredShadowRoot(parent, n); root != nil {
			p.stack = append(p.stack, level{root, m, source.FirstChild})
			continue
		}
		if source.FirstChild != nil {
			p.descend(n, m, source.FirstChild)
		}
		if !n.IsScript() {
			parent.insertParsed(n)
			continue
		}
		runs := !p.inert && parent.IsConnected() && parent.Doc == p.doc
		*n.ScriptFlags() = ScriptFlags{ParserInserted: runs, AlreadyStarted: p.inert && parent.Doc.templates != parent.Doc, AsyncAssigned: true}
		prev := parent.LastChild
		parent.attach(n, nil, nil)
		parent.recordChildren([]*Node{n}, nil, prev, nil)
		if runs {
			return n
		}
	}
	return nil
}

// descend arranges for the children of n. Those of an element that acts on its text go in at once.
func (p *Parser) descend(n *Node, m *markup, first *html.Node) {
	switch {
	case n.isLoader() && first.Type == html.TextNode && first.NextSibling == nil:
		n.link(n.Doc.CreateText(first.Data), nil)
	case n.Tag == atom.Template:
		p.stack = append(p.stack, level{n.Content(), m, first})
	default:
		p.stack = append(p.stack, level{n, m, first})
	}
}

func (n *Node) insertParsed(child *Node) {
	if !n.IsConnected() {
		n.attach(child, nil, nil)
		return
	}
	n.splice([]*Node{child}, nil, nil)
	n.Doc.Agent.RunReactions()
}

func (p *Parser) declaredShadowRoot(host, template *Node) *Node {
	if !p.shadows || template.Tag != atom.Template || host.ShadowRoot() != nil {
		return nil
	}
	mode := template.Keyword("shadowrootmode", "", "open", "closed")
	if mode == "" {
		return nil
	}
	root, err := host.AttachShadow(ShadowOptions{
		Closed:         mode == "closed",
		DelegatesFocus: template.HasAttr("shadowrootdelegatesfocus"),
		Clonable:       template.HasAttr("shadowrootclonable"),
		Serializable:   template.HasAttr("shadowrootserializable"),
	})
	if err != nil {
		return nil // it stays a template
	}
	root.rare.tree.declarative = true
	return root
}

func (p *Parser) convert(doc *Document, m *markup, source *html.Node) *Node {
	switch source.Type {
	case html.ElementNode:
		return p.convertElement(doc, m, source)
	case html.CommentNode:
		return doc.CreateComment(source.Data)
	case html.DoctypeNode:
		doctype := doc.CreateDoctype(source.Data, "", "")
		for _, a := range source.Attr {
			if a.Key == "public" {
				doctype.rare.publicID = a.Val
			} else {
				doctype.rare.systemID = a.Val
			}
		}
		return doctype
	}
	return doc.CreateText(source.Data)
}

// namespaceCalled turns x/net/html's short names into namespaces.
func namespaceCalled(name, fallback string) string {
	switch name {
	case "svg":
		return SVGNamespace
	case "math":
		return MathMLNamespace
	case "xlink":
		return XLinkNamespace
	case "xml":
		return XMLNamespace
	case "xmlns":
		return XMLNSNamespace
	}
	return fallback
}

func (p *Parser) convertElement(doc *Document, m *markup, source *html.Node) *Node {
	n := doc.CreateElementNS(namespaceCalled(source.Namespace, HTMLNamespace), "", source.Data)
	if len(source.Attr) == 0 && !n.Has(Undefined) {
		return n
	}
	attrs := make([]Attribute, 0, len(source.Attr))
	var noted note
	for _, a := range source.Attr {
		switch {
		case a.Key == noteAttribute:
			if i, err := strconv.Atoi(a.Val); err == nil && i >= 0 && i < len(m.notes) {
				noted = m.notes[i]
			}
		case a.Key == "xmlns" && source.Namespace != "":
			attrs = append(attrs, Attribute{Namespace: XMLNSNamespace, Local: a.Key, Value: a.Val})
		default:
			attrs = append(attrs, Attribute{namespaceCalled(a.Namespace, ""), a.Namespace, a.Key, a.Val})
		}
	}
	p.applyNote(n, attrs, &noted)
	if i := slices.IndexFunc(attrs, func(a Attribute) bool { return a.Local == "is" }); i >= 0 {
		n.SetIs(attrs[i].Value)
	}
	if p != doc.parser || n.MatchingDefinition() == nil {
		n.initAttributes(attrs)
		return n
	}
	// The document's parser runs a constructor before the element has any attributes.
	n.upgrade()
	for _, a := range attrs {
		n.SetAttrNS(a)
	}
	doc.Agent.RunReactions()
	return n
}

func (p *Parser) applyNote(n *Node, attrs []Attribute, noted *note) {
	if len(noted.order) > 1 {
		rank := make(map[string]int, len(noted.order))
		for i, name := range slices.Backward(noted.order) {
			rank[name] = i
		}
		slices.SortFunc(attrs, func(a, b Attribute) int { return rank[a.Name()] - rank[b.Name()] })
	}
	if noted.line > 0 || noted.attributeLines != nil {
		rare := n.ensureRare()
		rare.line, rare.column, rare.attributeLines = noted.line, noted.column, noted.attributeLines
	}
	if noted.line > 0 && n.IsScript() {
		if noted.offset < p.offset {
			p.doc.unsupported("a script that misnested markup moves ahead of an earlier one")
		}
		p.advanceTo(noted.offset)
	}
}

// Parsing reports whether a Parser has yet to finish the document.
func (d *Document) Parsing() bool { return d.parser != nil }

func fragmentMarkup(context *Node, source string) *markup {
	m := &markup{source: source, scripting: context.Doc.Window != nil}
	if context.IsShadowRoot() {
		context = context.Host()
	}
	m.context = &html.Node{Type: html.ElementNode, Data: "body"}
	if context.IsElement() {
		m.context.Data = context.Local
	}
	switch {
	case context.IsSVG():
		m.context.Namespace = "svg"
	case context.Namespace == MathMLNamespace:
		m.context.Namespace = "math"
	case !context.IsHTML():
		m.context.Data = "body"
	}
	m.context.DataAtom = atom.Lookup([]byte(m.context.Data))
	if context.Ancestor(atom.Form) != nil {
		m.context.Parent = &html.Node{Type: html.ElementNode, Data: "form", DataAtom: atom.Form}
	}
	return m
}

// FragmentOptions vary ParseFragment.
type FragmentOptions struct {
	// RunScripts leaves scripts able to run once they are inserted.
	RunScripts bool
	// ShadowRoots honours <template shadowrootmode>.
	ShadowRoots bool
}

// ParseFragment parses source as the content of n.
//
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments
func (n *Node) ParseFragment(source string, options FragmentOptions) (*Node, error) {
	doc := n.Doc
	if n.Tag == atom.Template {
		doc = doc.templateOwner()
	}
	fragment := doc.CreateFragment()
	doc.Agent.Work.Parsed += len(source)
	switch {
	case source == "":
		return fragment, nil
	case n.Doc.XML:
		return fragment, parseXML(fragment, n, source)
	case n.Tag != atom.Html && n.Tag != atom.Colgroup && n.Tag != atom.Frameset && !strings.ContainsAny(source, "<&\r\x00"):
		fragment.link(doc.CreateText(source), nil)
		return fragment, nil
	}
	m := fragmentMarkup(n, source)
	nodes, err := m.parse()
	if err != nil {
		return nil, &Exception{"RangeError", err.Error()}
	}
	p := Parser{doc: doc, inert: !options.RunScripts, shadows: options.ShadowRoots}
	p.push(fragment, m, nodes)
	p.reveal(0)
	if doc.Registry != nil {
		fragment.Walk((*Node).TryUpgrade)
	}
	return fragment, nil
}
