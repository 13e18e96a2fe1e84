// Package dom is the document tree and everything that the standards define on
// it without script or layout: parsing, mutation, events, focus and forms.
//
// Exported fields of Node are for reading. Every change goes through a method,
// so that the Observer, the Host and mutation observers hear of it.
package dom

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// NodeType has the values of Node.nodeType.
type NodeType uint8

// The types of node. A shadow root is a FragmentNode with a Host.
const (
	ElementNode     NodeType = 1
	AttributeNode   NodeType = 2
	TextNode        NodeType = 3
	CDATANode       NodeType = 4
	InstructionNode NodeType = 7
	CommentNode     NodeType = 8
	DocumentNode    NodeType = 9
	DoctypeNode     NodeType = 10
	FragmentNode    NodeType = 11
)

// The namespaces that the standards name.
const (
	HTMLNamespace   = "http://www.w3.org/1999/xhtml"
	SVGNamespace    = "http://www.w3.org/2000/svg"
	MathMLNamespace = "http://www.w3.org/1998/Math/MathML"
	XLinkNamespace  = "http://www.w3.org/1999/xlink"
	XMLNamespace    = "http://www.w3.org/XML/1998/namespace"
	XMLNSNamespace  = "http://www.w3.org/2000/xmlns/"
)

type nodeFlags uint8

const (
	connected nodeFlags = 1 << iota
	inShadowTree
	styleAttributeStale
	classesStale
)

// A Node is any node of a tree.
type Node struct {
	// EventTarget holds the listeners and the Script slot.
	EventTarget

	Type  NodeType
	flags nodeFlags
	// Tag is zero unless the node is an HTML element with a well-known name.
	Tag   atom.Atom
	state State

	childCount, elementCount int32
	childVersion             uint32

	Parent, FirstChild, LastChild, PrevSibling, NextSibling *Node

	// Doc is the node document. A document is its own.
	Doc *Document

	Namespace string
	// Local is the local name of an element or attribute, the name of a
	// doctype or the target of a processing instruction.
	Local string
	// Data is the text of a text node, comment or processing instruction.
	Data string

	// Render belongs to the style engine. This package never reads it.
	Render any

	attrs   []Attribute
	id      string
	classes []string
	inline  InlineStyle
	slot    *Node
	rare    *rareData
}

// rareData is what few nodes need, kept apart so that the others stay small.
type rareData struct {
	prefix               string
	publicID, systemID   string
	line, column, serial int
	attributeLines       map[string]int

	shadow  *Node       // of a host
	host    *Node       // of a shadow root or of template contents; an Attr's element
	tree    *shadowTree // of a shadow root
	content *Node       // of a template
	slot    *slotData   // of a slot
	attrs   []*Node     // the Attr nodes handed out for an element

	attrElements map[string]*Node
	kept         []keptValue

	control   *control
	custom    *customElement
	script    ScriptFlags
	image     *ImageRequest
	observers []registration
	lifecycle *openState // of a dialog, details or popover
}

func (n *Node) ensureRare() *rareData {
	if n.rare == nil {
		n.rare = new(rareData)
	}
	return n.rare
}

type keptValue struct {
	key   string
	value any
}

// Keep stores something of script's with n, such as the object of its classList.
func (n *Node) Keep(key string, value any) {
	rare := n.ensureRare()
	for i := range rare.kept {
		if rare.kept[i].key == key {
			rare.kept[i].value = value
			return
		}
	}
	rare.kept = append(rare.kept, keptValue{key, value})
}

// Kept is what Keep stored, or nil.
func (n *Node) Kept(key string) any {
	if n.rare != nil {
		for _, k := range n.rare.kept {
			if k.key == key {
				return k.value
			}
		}
	}
	return nil
}

// IsElement reports whether n is an element. n may be nil.
func (n *Node) IsElement() bool { return n != nil && n.Type == ElementNode }

// IsText reports whether n is a text node or CDATA section. n may be nil.
func (n *Node) IsText() bool { return n != nil && (n.Type == TextNode || n.Type == CDATANode) }

// IsCharacterData reports whether n keeps its text in Data.
func (n *Node) IsCharacterData() bool {
	return n.IsText() || n.Type == CommentNode || n.Type == InstructionNode
}

// Is reports whether n is the HTML element called tag. n may be nil.
func (n *Node) Is(tag atom.Atom) bool { return n != nil && n.Tag == tag }

// IsHTML reports whether n is an element in the HTML namespace. n may be nil.
func (n *Node) IsHTML() bool { return n.IsElement() && (n.Tag != 0 || n.Namespace == HTMLNamespace) }

// IsSVG reports whether n is an element in the SVG namespace. n may be nil.
func (n *Node) IsSVG() bool { return n.IsElement() && n.Namespace == SVGNamespace }

// IsConnected reports whether the shadow-including root of n is a document.
func (n *Node) IsConnected() bool { return n.flags&connected != 0 }

// InShadowTree reports whether the root of n is a shadow root.
func (n *Node) InShadowTree() bool { return n.flags&inShadowTree != 0 }

// Prefix is the namespace prefix of an element or attribute, if any.
func (n *Node) Prefix() string {
	if n.rare == nil {
		return ""
	}
	return n.rare.prefix
}

// QualifiedName is the local name, after its prefix if there is one.
func (n *Node) QualifiedName() string { return qualify(n.Prefix(), n.Local) }

func qualify(prefix, local string) string {
	if prefix == "" {
		return local
	}
	return prefix + ":" + local
}

// Name is Node.nodeName.
func (n *Node) Name() string {
	switch n.Type {
	case ElementNode:
		if n.IsHTML() && !n.Doc.XML {
			return UpperASCII(n.QualifiedName())
		}
		return n.QualifiedName()
	case TextNode:
		return "#text"
	case CDATANode:
		return "#cdata-section"
	case CommentNode:
		return "#comment"
	case DocumentNode:
		return "#document"
	case FragmentNode:
		return "#document-fragment"
	default:
		return n.QualifiedName()
	}
}

// Position is where in the document's source the content of a parsed script or
// style starts, or a link's tag. Both count from 1, and are 0 if unknown.
func (n *Node) Position() (line, column int) {
	if n.rare == nil {
		return 0, 0
	}
	return n.rare.line, n.rare.column
}

// AttributeLine is the source line of a parsed on* attribute, or 0.
func (n *Node) AttributeLine(name string) int {
	if n.rare == nil {
		return 0
	}
	return n.rare.attributeLines[name]
}

// DoctypeIDs are the identifiers of a doctype.
func (n *Node) DoctypeIDs() (public, system string) { return n.rare.publicID, n.rare.systemID }

// Content is the fragment that holds a template's contents, or nil if n is no template.
func (n *Node) Content() *Node {
	if !n.Is(atom.Template) {
		return nil
	}
	rare := n.ensureRare()
	if rare.content == nil {
		rare.content = n.Doc.templateOwner().CreateFragment()
		rare.content.ensureRare().host = n
	}
	return rare.content
}

// TextContent is the data of character data, and otherwise the text of all descendants.
func (n *Node) TextContent() string {
	switch {
	case n.Type == AttributeNode:
		return n.AttrValue()
	case n.IsCharacterData():
		return n.Data
	case n.childCount == 1 && n.FirstChild.IsText():
		return n.FirstChild.Data
	}
	var text strings.Builder
	for d := range n.Descendants() {
		if d.IsText() {
			text.WriteString(d.Data)
		}
	}
	return text.String()
}

// ChildText is the text of n's own text children, as a script or style has it.
func (n *Node) ChildText() string {
	if n.childCount == 1 && n.FirstChild.IsText() {
		return n.FirstChild.Data
	}
	var text strings.Builder
	for c := range n.Children() {
		if c.IsText() {
			text.WriteString(c.Data)
		}
	}
	return text.String()
}
