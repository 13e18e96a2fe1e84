package dom

import (
	"slices"
	"strings"
)

// An Attribute is one attribute of an element.
type Attribute struct {
	Namespace, Prefix, Local, Value string
}

// Name is the qualified name.
func (a *Attribute) Name() string { return qualify(a.Prefix, a.Local) }

// Attributes lists the attributes in order. The caller must not change the slice.
func (n *Node) Attributes() []Attribute {
	n.syncStyleAttribute()
	return n.attrs
}

// AttributeNames yields the local names. Unlike Attributes, it never serializes the style attribute.
func (n *Node) AttributeNames(yield func(string) bool) {
	for i := range n.attrs {
		if !yield(n.attrs[i].Local) {
			return
		}
	}
}

// Attr is the value of the attribute with no namespace and the local name, or "".
func (n *Node) Attr(name string) string {
	value, _ := n.LookupAttrNS("", name)
	return value
}

// HasAttr reports whether Attr would find the attribute.
func (n *Node) HasAttr(name string) bool { return n.indexNS("", name) >= 0 }

// LookupAttr is Attr and HasAttr at once.
func (n *Node) LookupAttr(name string) (string, bool) { return n.LookupAttrNS("", name) }

// LookupAttrNS finds an attribute by namespace and local name.
func (n *Node) LookupAttrNS(namespace, local string) (string, bool) {
	i := n.indexNS(namespace, local)
	if i < 0 {
		return "", false
	}
	return n.attributeAt(i).Value, true
}

// NamedAttribute finds an attribute as getAttribute does, by qualified name.
// The result is nil, or valid until the next change.
func (n *Node) NamedAttribute(name string) *Attribute {
	if i := n.indexNamed(n.foldName(name)); i >= 0 {
		return n.attributeAt(i)
	}
	return nil
}

func (n *Node) attributeAt(i int) *Attribute {
	if n.flags&styleAttributeStale != 0 && n.attrs[i].Local == "style" {
		n.syncStyleAttribute()
	}
	return &n.attrs[i]
}

func (n *Node) indexNS(namespace, local string) int {
	for i := range n.attrs {
		if a := &n.attrs[i]; a.Local == local && a.Namespace == namespace {
			return i
		}
	}
	return -1
}

func (n *Node) indexNamed(name string) int {
	for i := range n.attrs {
		if n.attrs[i].Name() == name {
			return i
		}
	}
	return -1
}

func (n *Node) foldName(name string) string {
	if n.IsHTML() && !n.Doc.XML {
		return LowerASCII(name)
	}
	return name
}

// ID is the value of the id attribute.
func (n *Node) ID() string { return n.id }

// Classes lists the tokens of the class attribute. The slice is never changed
// afterwards, and the caller must not change it.
func (n *Node) Classes() []string {
	if n.flags&classesStale != 0 {
		n.flags &^= classesStale
		n.classes = SplitTokens(n.Attr("class"))
	}
	return n.classes
}

// HasClass reports whether n has the class, in any case if its document is in quirks mode.
func (n *Node) HasClass(name string) bool {
	for _, class := range n.Classes() {
		if class == name || n.Doc.Quirks && len(class) == len(name) && LowerASCII(class) == LowerASCII(name) {
			return true
		}
	}
	return false
}

// SetAttr sets the attribute with no namespace and the local name.
func (n *Node) SetAttr(name, value string) { n.SetAttrNS(Attribute{Local: name, Value: value}) }

// SetAttrNS sets an attribute. One that exists keeps its prefix.
func (n *Node) SetAttrNS(a Attribute) { n.writeAttribute(n.indexNS(a.Namespace, a.Local), a) }

// SetAttribute is Element.setAttribute.
func (n *Node) SetAttribute(name, value string) error {
	if err := CheckAttributeName(name); err != nil {
		return err
	}
	name = n.foldName(name)
	n.writeAttribute(n.indexNamed(name), Attribute{Local: name, Value: value})
	return nil
}

// ToggleAttr adds an empty attribute or removes it.
func (n *Node) ToggleAttr(name string, on bool) {
	if on {
		n.SetAttr(name, "")
	} else {
		n.RemoveAttr(name)
	}
}

// RemoveAttr removes the attribute with no namespace and the local name, if there is one.
func (n *Node) RemoveAttr(name string) { n.RemoveAttrNS("", name) }

// RemoveAttrNS removes an attribute, if there is one.
func (n *Node) RemoveAttrNS(namespace, local string) {
	i := n.indexNS(namespace, local)
	if i < 0 {
		return
	}
	old := *n.attributeAt(i)
	n.releaseAttrNode(old)
	n.attrs = slices.Delete(n.attrs, i, i+1)
	n.attributeChanged(&attributeChange{namespace: namespace, name: local, old: old.Value, had: true})
}

// writeAttribute gives the attribute at index i the value of a, or appends a if i is negative.
func (n *Node) writeAttribute(i int, a Attribute) {
	change := attributeChange{namespace: a.Namespace, name: a.Local, value: a.Value, has: true}
	if i < 0 {
		n.attrs = append(n.attrs, a)
	} else {
		old := n.attributeAt(i)
		change.namespace, change.name, change.old, change.had = old.Namespace, old.Local, old.Value, true
		old.Value = a.Value
	}
	n.attributeChanged(&change)
}

type attributeChange struct {
	namespace, name string
	old, value      string
	had, has        bool
}

// https://dom.spec.whatwg.org/#handle-attribute-changes
func (n *Node) attributeChanged(c *attributeChange) {
	n.Doc.Agent.version++
	n.recordAttribute(c)
	if c.namespace == "" {
		n.cacheAttribute(c.name, c.value)
		if n.rare != nil {
			delete(n.rare.attrElements, c.name)
		}
	}
	if c.name == "class" {
		n.Doc.Agent.classesVersion = n.Doc.Agent.version
	}
	// Even an unchanged style attribute replaces the parsed declarations.
	if o := n.observer(); o != nil && (c.had != c.has || c.old != c.value || c.name == "style") {
		o.AttributeChanged(n, c.name, c.old)
	}
	if c.namespace == "" {
		n.attributeChangeSteps(c)
	}
}

func (n *Node) cacheAttribute(name, value string) {
	switch name {
	case "id":
		if n.inDocumentTree() && n.id != value {
			if n.id != "" {
				n.Doc.removeID(n.id)
			}
			if value != "" {
				n.Doc.addID(value, n)
			}
		}
		n.id = value
	case "class":
		n.flags |= classesStale
	case "style":
		n.inline = nil
	}
}

// An InlineStyle is the parsed form of a style attribute.
type InlineStyle interface {
	// String serializes the declarations.
	String() string
}

// InlineStyle is what SetInlineStyle or ChangeInlineStyle left on n. It is nil
// again once the style attribute is set or removed as an attribute.
func (n *Node) InlineStyle() InlineStyle { return n.inline }

// SetInlineStyle keeps style as the parsed form of the present style attribute.
func (n *Node) SetInlineStyle(style InlineStyle) { n.inline = style }

// ChangeInlineStyle calls change, which edits style and reports whether it did.
// The style attribute is then serialized from style only when somebody reads
// it. The Observer is not told: the caller knows better what changed.
func (n *Node) ChangeInlineStyle(style InlineStyle, change func() bool) {
	watched := n.attributeIsWatched("style")
	c := attributeChange{name: "style", has: true}
	if watched {
		c.old, c.had = n.LookupAttr("style")
	}
	if !change() {
		return
	}
	if !n.HasAttr("style") {
		n.attrs = append(n.attrs, Attribute{Local: "style"})
	}
	n.inline = style
	n.flags |= styleAttributeStale
	if watched {
		c.value = n.Attr("style")
		n.recordAttribute(&c)
	}
}

func (n *Node) syncStyleAttribute() {
	if n.flags&styleAttributeStale != 0 {
		n.flags &^= styleAttributeStale
		n.attrs[n.indexNS("", "style")].Value = n.inline.String()
	}
}

// Keyword is the value of an enumerated attribute in lower case if it is one
// of the keywords, and otherwise fallback.
func (n *Node) Keyword(name, fallback string, keywords ...string) string {
	if value, ok := n.LookupAttr(name); ok {
		if i := slices.Index(keywords, LowerASCII(value)); i >= 0 {
			return keywords[i]
		}
	}
	return fallback
}

// IntAttr parses an attribute by HTML's rules for integers, which ignore what follows the digits.
func (n *Node) IntAttr(name string) (value int, ok bool) {
	s := strings.TrimLeft(n.Attr(name), whitespace)
	sign := 1
	if rest, negative := strings.CutPrefix(s, "-"); negative {
		s, sign = rest, -1
	} else {
		s = strings.TrimPrefix(s, "+")
	}
	for i := 0; i < len(s) && '0' <= s[i] && s[i] <= '9'; i++ {
		if value, ok = value*10+int(s[i]-'0'), true; value > 1<<31 {
			return 0, false
		}
	}
	return sign * value, ok && sign*value < 1<<31
}

// AttrElement is the element that script gave SetAttrElement, or else the one
// whose id the attribute holds. It is nil if n cannot see it.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#attr-associated-element
func (n *Node) AttrElement(name string) *Node {
	if n.rare == nil || n.rare.attrElements[name] == nil {
		return n.Root().ElementByID(n.Attr(name))
	}
	if element := n.rare.attrElements[name]; element.Root().ContainsComposed(n) {
		return element
	}
	return nil
}

// SetAttrElement makes an attribute stand for an element, or removes it for nil.
func (n *Node) SetAttrElement(name string, element *Node) {
	if n.ToggleAttr(name, element != nil); element == nil {
		return
	}
	rare := n.ensureRare()
	if rare.attrElements == nil {
		rare.attrElements = map[string]*Node{}
	}
	rare.attrElements[name] = element
}
