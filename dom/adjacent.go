package dom

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// Gather makes one node of several, as append and its like do.
//
// https://dom.spec.whatwg.org/#converting-nodes-into-a-node
func (d *Document) Gather(nodes []*Node) (*Node, error) {
	if len(nodes) == 1 {
		return nodes[0], nil
	}
	fragment := d.CreateFragment()
	for _, n := range nodes {
		if err := fragment.AppendChild(n); err != nil {
			return nil, err
		}
	}
	return fragment, nil
}

// Before is ChildNode.before.
func (n *Node) Before(nodes []*Node) error {
	parent, prev := n.Parent, n.PrevSibling
	if parent == nil {
		return nil
	}
	for prev != nil && slices.Contains(nodes, prev) {
		prev = prev.PrevSibling
	}
	node, err := n.Doc.Gather(nodes)
	switch {
	case err != nil:
		return err
	case prev == nil:
		return parent.InsertBefore(node, parent.FirstChild)
	}
	return parent.InsertBefore(node, prev.NextSibling)
}

// After is ChildNode.after.
func (n *Node) After(nodes []*Node) error { return n.placeAfter(nodes, false) }

// ReplaceWith is ChildNode.replaceWith.
func (n *Node) ReplaceWith(nodes []*Node) error { return n.placeAfter(nodes, true) }

func (n *Node) placeAfter(nodes []*Node, replace bool) error {
	parent, next := n.Parent, n.NextSibling
	if parent == nil {
		return nil
	}
	for next != nil && slices.Contains(nodes, next) {
		next = next.NextSibling
	}
	node, err := n.Doc.Gather(nodes)
	switch {
	case err != nil:
		return err
	case replace && n.Parent == parent:
		return parent.ReplaceChild(node, n)
	}
	return parent.InsertBefore(node, next)
}

// Adjacent is the place that insertAdjacentElement's where names. parent is nil if n has none.
func (n *Node) Adjacent(where string) (parent, before *Node, err error) {
	switch LowerASCII(where) {
	case "beforebegin":
		return n.Parent, n, nil
	case "afterbegin":
		return n, n.FirstChild, nil
	case "beforeend":
		return n, nil, nil
	case "afterend":
		return n.Parent, n.NextSibling, nil
	}
	return nil, nil, &Exception{"SyntaxError", fmt.Sprintf("The value provided ('%s') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.", where)}
}

// SetInnerHTML replaces n's content with parsed markup.
func (n *Node) SetInnerHTML(source string, options FragmentOptions) error {
	fragment, err := n.ParseFragment(source, options)
	if err == nil {
		n.contentOrSelf().ReplaceAll(fragment)
	}
	return err
}

// SetOuterHTML replaces n with parsed markup.
func (n *Node) SetOuterHTML(source string) error {
	parent := n.Parent
	if parent == nil {
		return nil
	}
	fragment, err := parent.parseChildren(source)
	if err != nil {
		return err
	}
	return parent.ReplaceChild(fragment, n)
}

// InsertAdjacentHTML is Element.insertAdjacentHTML.
func (n *Node) InsertAdjacentHTML(where, source string) error {
	parent, before, err := n.Adjacent(where)
	if err != nil {
		return err
	}
	fragment, err := parent.parseChildren(source)
	if err != nil {
		return err
	}
	return parent.InsertBefore(fragment, before)
}

// parseChildren parses markup that is to go among n's children. n may be nil.
func (n *Node) parseChildren(source string) (*Node, error) {
	if n == nil || n.Type == DocumentNode {
		return nil, &Exception{"NoModificationAllowedError", "The element has no parent element."}
	}
	return n.FragmentContext().ParseFragment(source, FragmentOptions{})
}

// FragmentContext is the element that markup is parsed in when it goes into n beside other content.
func (n *Node) FragmentContext() *Node {
	if !n.IsElement() || n.Tag == atom.Html {
		return n.Doc.CreateElement("body")
	}
	return n
}

// RenderedText is text as the innerText setter inserts it, with br for each line break.
func (d *Document) RenderedText(text string) *Node {
	fragment := d.CreateFragment()
	for i, line := range strings.Split(normalizeNewlines(text), "\n") {
		if i > 0 {
			fragment.Append(d.CreateElement("br"))
		}
		if line != "" {
			fragment.Append(d.CreateText(line))
		}
	}
	return fragment
}

func normalizeNewlines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}
