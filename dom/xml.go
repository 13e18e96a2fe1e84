package dom

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// LoadXML fills an empty document from XML. If that is not well formed, the
// document gets a parsererror element, as DOMParser gives.
func (d *Document) LoadXML(source string) {
	d.XML = true
	d.Agent.Work.Parsed += len(source)
	err := parseXML(&d.Node, nil, source)
	if err == nil && d.DocumentElement() == nil {
		err = errors.New("the document is empty")
	}
	if err != nil {
		report := d.CreateElement("parsererror")
		report.SetTextContent(err.Error())
		parent := d.DocumentElement()
		if parent == nil {
			parent = &d.Node
		}
		parent.insert(report, parent.FirstChild)
	}
}

// parseXML adds the nodes of source to root. Prefixes may be declared by context, which may be nil.
func parseXML(root, context *Node, source string) error {
	doc, parent := root.Doc, root
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		start := decoder.InputOffset()
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && parent == root {
			return nil
		}
		var n *Node
		switch t := token.(type) {
		case xml.StartElement:
			n, err = xmlElement(parent, context, t)
		case xml.EndElement:
			if parent == root || qualify(t.Name.Space, t.Name.Local) != parent.QualifiedName() {
				err = errors.New("opening and ending tag mismatch: " + t.Name.Local)
			}
			parent = parent.Parent
		case xml.CharData:
			if strings.HasPrefix(source[start:], "<![CDATA[") {
				n = doc.CreateCharacterData(CDATANode, "", string(t))
			} else if parent.Type != DocumentNode || TrimSpace(string(t)) != "" {
				n = doc.CreateText(string(t))
			}
		case xml.Comment:
			n = doc.CreateComment(string(t))
		case xml.ProcInst:
			if t.Target != "xml" {
				n = doc.CreateCharacterData(InstructionNode, t.Target, string(t.Inst))
			}
		case xml.Directive:
			if words := strings.Fields(string(t)); len(words) > 1 && words[0] == "DOCTYPE" {
				n = doc.CreateDoctype(words[1], "", "")
			}
		}
		if n != nil && err == nil {
			if err = parent.AppendChild(n); n.IsElement() {
				parent = n
			}
		}
		if err != nil {
			return &Exception{"SyntaxError", "The XML is not well formed: " + err.Error()}
		}
	}
}

func xmlElement(parent, context *Node, start xml.StartElement) (*Node, error) {
	var err error
	resolve := func(prefix string) string {
		for _, a := range start.Attr {
			if a.Name == (xml.Name{Space: "xmlns", Local: prefix}) || prefix == "" && a.Name == (xml.Name{Local: "xmlns"}) {
				return a.Value
			}
		}
		namespace := parent.LookupNamespace(prefix)
		if namespace == "" && context != nil {
			namespace = context.LookupNamespace(prefix)
		}
		if prefix == "xml" || prefix == "xmlns" {
			namespace = namespaceCalled(prefix, "")
		} else if namespace == "" && prefix != "" {
			err = errors.New("the namespace prefix " + prefix + " is not defined")
		}
		return namespace
	}
	n := parent.Doc.CreateElementNS(resolve(start.Name.Space), start.Name.Space, start.Name.Local)
	attrs := make([]Attribute, len(start.Attr))
	for i, a := range start.Attr {
		attrs[i] = Attribute{Prefix: a.Name.Space, Local: a.Name.Local, Value: a.Value}
		if a.Name.Space != "" {
			attrs[i].Namespace = resolve(a.Name.Space)
		} else if a.Name.Local == "xmlns" {
			attrs[i].Namespace = XMLNSNamespace
		}
	}
	if n.initAttributes(attrs); n.IsScript() {
		n.ScriptFlags().AlreadyStarted = true
	}
	return n, err
}

// OuterXML is XMLSerializer.serializeToString.
func (n *Node) OuterXML() string {
	var s serializer
	s.xmlNode(n, nil)
	return s.finish(n)
}

// A binding gives a prefix its namespace. Later ones hide earlier ones.
type binding struct{ prefix, namespace string }

func boundTo(bindings []binding, prefix string) string {
	for i := len(bindings) - 1; i >= 0; i-- {
		if bindings[i].prefix == prefix {
			return bindings[i].namespace
		}
	}
	return ""
}

func (s *serializer) xmlNode(n *Node, bindings []binding) {
	switch n.Type {
	case ElementNode:
		s.xmlElement(n, bindings)
	case TextNode:
		s.escape(n.Data, "&<>")
	case CDATANode:
		s.write("<![CDATA[", n.Data, "]]>")
	case InstructionNode:
		s.write("<?", n.Local, " ", n.Data, "?>")
	case DoctypeNode:
		s.write("<!DOCTYPE ", n.Local)
		public, system := n.DoctypeIDs()
		if public != "" {
			s.write(` PUBLIC "`, public, `"`)
		} else if system != "" {
			s.write(" SYSTEM")
		}
		if system != "" {
			s.write(` "`, system, `"`)
		}
		s.write(">")
	case CommentNode:
		s.htmlNode(n)
	default:
		s.xmlChildren(n, bindings)
	}
}

func (s *serializer) xmlChildren(n *Node, bindings []binding) {
	for c := range n.contentOrSelf().Children() {
		s.xmlNode(c, bindings)
	}
}

func (s *serializer) xmlElement(n *Node, bindings []binding) {
	const special = "&<>\"\n\t\r"
	declare := func(prefix, namespace string) {
		if prefix != "xml" && prefix != "xmlns" && boundTo(bindings, prefix) != namespace {
			bindings = append(bindings, binding{prefix, namespace})
			s.attribute(strings.TrimSuffix("xmlns:"+prefix, ":"), namespace, special)
		}
	}
	s.write("<", n.QualifiedName())
	declare(n.Prefix(), n.Namespace)
	for _, a := range n.Attributes() {
		switch {
		case a.Name() == "xmlns" && n.Prefix() == "":
		case a.Name() == "xmlns":
			declare("", a.Value)
		case a.Prefix == "xmlns":
			declare(a.Local, a.Value)
		default:
			if a.Namespace != "" && a.Prefix == "" {
				a.Prefix = wellKnownPrefix(a.Namespace, "ns1")
			}
			if a.Namespace != "" {
				declare(a.Prefix, a.Namespace)
			}
			s.attribute(a.Name(), a.Value, special)
		}
	}
	switch empty := n.contentOrSelf().FirstChild == nil; {
	case empty && isVoid(n.Tag):
		s.write(" />")
	case empty && !n.IsHTML():
		s.write("/>")
	default:
		s.write(">")
		s.xmlChildren(n, bindings)
		s.write("</", n.QualifiedName(), ">")
	}
}
