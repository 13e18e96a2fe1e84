package dom

import (
	"fmt"
	"strings"
)

func invalidName(name string) error {
	return &Exception{"InvalidCharacterError", fmt.Sprintf("'%s' is not a valid name.", name)}
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// endsName reports whether s has a character that would end a name in markup.
func endsName(s string) bool { return strings.ContainsAny(s, whitespace+"\x00/>") }

// CheckAttributeName refuses what cannot be an attribute's local name.
//
// https://dom.spec.whatwg.org/#valid-attribute-local-name
func CheckAttributeName(name string) error {
	if name == "" || endsName(name) || strings.Contains(name, "=") {
		return invalidName(name)
	}
	return nil
}

// CheckElementName refuses what cannot be an element's local name.
//
// https://dom.spec.whatwg.org/#valid-element-local-name
func CheckElementName(name string) error {
	if name != "" && isLetter(name[0]) && !endsName(name) {
		return nil
	}
	return CheckXMLName(name)
}

// CheckXMLName refuses a name with ASCII characters that XML does not allow there.
func CheckXMLName(name string) error {
	for i := range len(name) {
		c := name[i]
		starts := isLetter(c) || c == ':' || c == '_' || c >= 0x80
		follows := isDigit(c) || c == '-' || c == '.'
		if !starts && (i == 0 || !follows) {
			return invalidName(name)
		}
	}
	if name == "" {
		return invalidName(name)
	}
	return nil
}

// CheckDoctypeName refuses what cannot be the name of a doctype.
func CheckDoctypeName(name string) error {
	if strings.ContainsAny(name, whitespace+"\x00>") {
		return invalidName(name)
	}
	return nil
}

// SplitName validates a qualified name against its namespace, with checkLocal
// for the local part.
//
// https://dom.spec.whatwg.org/#validate-and-extract
func SplitName(namespace, name string, checkLocal func(string) error) (prefix, local string, err error) {
	prefix, local, prefixed := strings.Cut(name, ":")
	if !prefixed {
		prefix, local = "", name
	} else if prefix == "" || endsName(prefix) {
		return "", "", invalidName(name)
	}
	if err := checkLocal(local); err != nil {
		return "", "", err
	}
	declares := name == "xmlns" || prefix == "xmlns"
	if prefixed && namespace == "" || prefix == "xml" && namespace != XMLNamespace || declares != (namespace == XMLNSNamespace) {
		return "", "", &Exception{"NamespaceError", fmt.Sprintf("The namespace '%s' is not valid for the name '%s'.", namespace, name)}
	}
	return prefix, local, nil
}

// IsCustomElementName reports whether customElements.define accepts name.
func IsCustomElementName(name string) bool {
	if !strings.Contains(name, "-") || name[0] < 'a' || name[0] > 'z' || endsName(name) || LowerASCII(name) != name {
		return false
	}
	switch name {
	case "annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri", "font-face-format", "font-face-name", "missing-glyph":
		return false
	}
	return true
}

// LookupNamespace is Node.lookupNamespaceURI, with "" for null.
func (n *Node) LookupNamespace(prefix string) string {
	e := n.namespaceScope()
	switch {
	case e == nil:
		return ""
	case prefix == "xml":
		return XMLNamespace
	case prefix == "xmlns":
		return XMLNSNamespace
	}
	for ; e != nil; e = e.ParentElement() {
		if e.Namespace != "" && e.Prefix() == prefix {
			return e.Namespace
		}
		for _, a := range e.attrs {
			if a.Namespace == XMLNSNamespace && (a.Prefix == "xmlns" && a.Local == prefix || prefix == "" && a.Name() == "xmlns") {
				return a.Value
			}
		}
	}
	return ""
}

// LookupPrefix is Node.lookupPrefix, with "" for null.
func (n *Node) LookupPrefix(namespace string) string {
	for e := n.namespaceScope(); e != nil && namespace != ""; e = e.ParentElement() {
		if e.Namespace == namespace && e.Prefix() != "" {
			return e.Prefix()
		}
		for _, a := range e.attrs {
			if a.Prefix == "xmlns" && a.Value == namespace {
				return a.Local
			}
		}
	}
	return ""
}

// namespaceScope is the element whose declarations apply to n.
func (n *Node) namespaceScope() *Node {
	switch n.Type {
	case ElementNode:
		return n
	case DocumentNode:
		return n.FirstElementChild()
	case AttributeNode:
		return n.OwnerElement()
	default:
		return n.ParentElement()
	}
}
