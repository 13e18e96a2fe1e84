package dom

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// A Document is the root of a tree, and owns the nodes that were made for it.
type Document struct {
	Node

	// Observer and Host may be nil.
	Observer Observer
	Host     Host
	Agent    *Agent
	// Window is where events go after the document. It is nil for a document
	// that no window shows.
	Window *EventTarget

	URL         string
	Referrer    string
	Charset     string
	ContentType string
	// ReadyState is "loading", "interactive" or "complete".
	ReadyState string
	// CurrentScript is the classic script element that is running.
	CurrentScript *Node
	// Quirks is set by the parser. XML documents keep the case of names.
	Quirks, XML bool

	ids       map[string]idEntry
	topLayer  []*Node
	templates *Document
	base      *baseURL
	focus     focusState
	parser    *Parser
	stream    *inputStream
	selection *Selection
	// Registry is nil unless the document can have custom elements.
	Registry *Registry
}

// idEntry counts the elements with one id. first is nil when it must be looked for.
type idEntry struct {
	first *Node
	count int
}

// NewDocument returns an empty HTML document with an Agent of its own.
func NewDocument(url string) *Document { return new(Agent).NewDocument(url) }

// NewDocument returns an empty HTML document.
func (a *Agent) NewDocument(url string) *Document {
	d := &Document{Agent: a, URL: url, Charset: "UTF-8", ContentType: "text/html", ReadyState: "complete"}
	d.Type, d.flags, d.Doc, d.node = DocumentNode, connected, d, &d.Node
	return d
}

func (d *Document) newNode(kind NodeType) *Node {
	d.Agent.Work.Created++
	n := &Node{Type: kind, Doc: d}
	n.node = n
	return n
}

// CreateElement makes an HTML element. It does not check or lower the name.
func (d *Document) CreateElement(local string) *Node {
	return d.CreateElementNS(HTMLNamespace, "", local)
}

// CreateElementNS makes an element. It does not check the names.
func (d *Document) CreateElementNS(namespace, prefix, local string) *Node {
	n := d.newNode(ElementNode)
	n.Namespace, n.Local = namespace, local
	if prefix != "" {
		n.ensureRare().prefix = prefix
	}
	if namespace == HTMLNamespace {
		n.Namespace = HTMLNamespace
		if n.Tag = atom.Lookup([]byte(local)); n.Tag != 0 {
			n.Local = n.Tag.String()
		} else if IsCustomElementName(local) {
			n.state = Undefined
		}
	}
	return n
}

// CreateText makes a text node.
func (d *Document) CreateText(data string) *Node { return d.CreateCharacterData(TextNode, "", data) }

// CreateComment makes a comment.
func (d *Document) CreateComment(data string) *Node {
	return d.CreateCharacterData(CommentNode, "", data)
}

// CreateCharacterData makes any node that has Data. Only a processing instruction has a target.
func (d *Document) CreateCharacterData(kind NodeType, target, data string) *Node {
	n := d.newNode(kind)
	n.Local, n.Data = target, data
	return n
}

// CreateFragment makes a document fragment.
func (d *Document) CreateFragment() *Node { return d.newNode(FragmentNode) }

// CreateDoctype makes a doctype.
func (d *Document) CreateDoctype(name, publicID, systemID string) *Node {
	n := d.newNode(DoctypeNode)
	n.Local, n.rare = name, &rareData{publicID: publicID, systemID: systemID}
	return n
}

// templateOwner is the inert document that owns the contents of d's templates.
func (d *Document) templateOwner() *Document {
	if d.templates == nil {
		d.templates = d.Agent.NewDocument("about:blank")
		d.templates.XML = d.XML
		d.templates.templates = d.templates
	}
	return d.templates
}

// DocumentElement is the root element, or nil.
func (d *Document) DocumentElement() *Node { return d.FirstElementChild() }

// Doctype is the document's doctype, or nil.
func (d *Document) Doctype() *Node {
	for c := range d.Children() {
		if c.Type == DoctypeNode {
			return c
		}
	}
	return nil
}

// Head is the head element, or nil.
func (d *Document) Head() *Node {
	if root := d.DocumentElement(); root.Is(atom.Html) {
		return root.ChildWithTag(atom.Head)
	}
	return nil
}

// Body is the body or frameset element, or nil.
func (d *Document) Body() *Node {
	if root := d.DocumentElement(); root.Is(atom.Html) {
		for c := root.FirstChild; c != nil; c = c.NextSibling {
			if c.Tag == atom.Body || c.Tag == atom.Frameset {
				return c
			}
		}
	}
	return nil
}

// TopLayer lists the open modal dialogs and popovers, lowest first. An element
// enters or leaves it just before its Modal or PopoverOpen state changes.
func (d *Document) TopLayer() []*Node { return d.topLayer }

func (d *Document) leaveTopLayer(n *Node) {
	d.topLayer = slices.DeleteFunc(d.topLayer, func(other *Node) bool { return other == n })
}

// Version changes whenever a child list or an attribute does, other than by
// ChangeInlineStyle, so it can validate a cache.
func (d *Document) Version() uint64 { return d.Agent.version }

// ElementByID is the first descendant with the id, or nil.
func (n *Node) ElementByID(id string) *Node {
	if id == "" {
		return nil
	}
	if n.Type != DocumentNode {
		return n.findID(id)
	}
	entry := n.Doc.ids[id]
	if entry.first == nil && entry.count > 0 {
		entry.first = n.findID(id)
		n.Doc.ids[id] = entry
	}
	return entry.first
}

// CountID is how many elements of the document tree have the id.
func (d *Document) CountID(id string) int { return d.ids[id].count }

func (n *Node) findID(id string) *Node {
	for e := range n.Elements() {
		if e.id == id {
			return e
		}
	}
	return nil
}

func (n *Node) inDocumentTree() bool { return n.flags&(connected|inShadowTree) == connected }

func (d *Document) addID(id string, n *Node) {
	if d.ids == nil {
		d.ids = map[string]idEntry{}
	}
	count := d.ids[id].count
	if count > 0 {
		n = nil
	}
	d.ids[id] = idEntry{n, count + 1}
}

func (d *Document) removeID(id string) {
	if count := d.ids[id].count; count > 1 {
		d.ids[id] = idEntry{nil, count - 1}
	} else {
		delete(d.ids, id)
	}
}
