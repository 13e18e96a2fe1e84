package dom

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// serializer writes markup as innerHTML gives it, which html.Render does not.
//
// https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
type serializer struct {
	out strings.Builder
	// includes picks the shadow roots to write. It may be nil.
	includes func(root *Node) bool
}

// InnerHTML is the markup of n's content.
func (n *Node) InnerHTML() string { return n.HTMLWithShadows(nil) }

// HTMLWithShadows is InnerHTML with the shadow roots that includes picks.
func (n *Node) HTMLWithShadows(includes func(root *Node) bool) string {
	s := serializer{includes: includes}
	if n.Doc.XML {
		s.xmlChildren(n, nil)
	} else if !isVoid(n.Tag) {
		s.htmlChildren(n)
	}
	return s.finish(n)
}

// OuterHTML is the markup of n and its content.
func (n *Node) OuterHTML() string {
	if n.Doc.XML {
		return n.OuterXML()
	}
	var s serializer
	s.htmlNode(n)
	return s.finish(n)
}

func (s *serializer) finish(n *Node) string {
	n.Doc.Agent.Work.Serialized += s.out.Len()
	return s.out.String()
}

func (s *serializer) write(parts ...string) {
	for _, part := range parts {
		s.out.WriteString(part)
	}
}

// escape writes text with a reference for each of the special characters.
func (s *serializer) escape(text, special string) {
	for {
		i := strings.IndexAny(text, special)
		if i < 0 {
			s.write(text)
			return
		}
		reference, width := "&nbsp;", len("\u00a0")
		if j := strings.IndexByte("&<>\"\n\t\r", text[i]); j >= 0 {
			reference, width = [...]string{"&amp;", "&lt;", "&gt;", "&quot;", "&#10;", "&#9;", "&#13;"}[j], 1
		}
		s.write(text[:i], reference)
		text = text[i+width:]
	}
}

func (s *serializer) attribute(name, value, special string) {
	s.write(" ", name, `="`)
	s.escape(value, special)
	s.write(`"`)
}

func (n *Node) contentOrSelf() *Node {
	if content := n.Content(); content != nil {
		return content
	}
	return n
}

func (s *serializer) htmlChildren(n *Node) {
	if root := n.ShadowRoot(); root != nil && s.includes != nil && s.includes(root) {
		s.shadowRoot(root)
	}
	for c := range n.contentOrSelf().Children() {
		s.htmlNode(c)
	}
}

func (s *serializer) shadowRoot(root *Node) {
	options := root.ShadowOptions()
	s.write(`<template shadowrootmode="`, options.Mode(), `"`)
	for i, set := range [...]bool{options.DelegatesFocus, options.Serializable, options.Clonable} {
		if set {
			s.write(" shadowroot", [...]string{"delegatesfocus", "serializable", "clonable"}[i], `=""`)
		}
	}
	s.write(">")
	s.htmlChildren(root)
	s.write("</template>")
}

// Mode is ShadowRoot.mode.
func (o ShadowOptions) Mode() string {
	if o.Closed {
		return "closed"
	}
	return "open"
}

func (s *serializer) htmlNode(n *Node) {
	switch n.Type {
	case ElementNode:
		s.htmlElement(n)
	case TextNode, CDATANode:
		if n.Parent != nil && n.Parent.hasRawText() {
			s.write(n.Data)
		} else {
			s.escape(n.Data, "&<>\u00a0")
		}
	case CommentNode:
		s.write("<!--", n.Data, "-->")
	case InstructionNode:
		s.write("<?", n.Local, " ", n.Data, ">")
	case DoctypeNode:
		s.write("<!DOCTYPE ", n.Local, ">")
	default:
		s.htmlChildren(n)
	}
}

func (s *serializer) htmlElement(n *Node) {
	const special = "&<>\"\u00a0"
	name := n.QualifiedName()
	s.write("<", name)
	if is := n.IsValue(); is != "" && !n.HasAttr("is") {
		s.attribute("is", is, special)
	}
	for _, a := range n.Attributes() {
		a.Prefix = wellKnownPrefix(a.Namespace, a.Prefix)
		s.attribute(a.Name(), a.Value, special)
	}
	s.write(">")
	if !isVoid(n.Tag) {
		s.htmlChildren(n)
		s.write("</", name, ">")
	}
}

func wellKnownPrefix(namespace, fallback string) string {
	switch namespace {
	case XMLNamespace:
		return "xml"
	case XLinkNamespace:
		return "xlink"
	}
	return fallback
}

func (n *Node) hasRawText() bool {
	switch n.Tag {
	case atom.Style, atom.Script, atom.Xmp, atom.Iframe, atom.Noembed, atom.Noframes, atom.Plaintext:
		return true
	}
	return n.Tag == atom.Noscript && n.Doc.Window != nil
}
