package steps

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/style"
)

var ariaAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[\s*(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')\s*\]`)
})

// ariaQuery reads an accessible name, a [role="…"], or both.
func ariaQuery(text string) (query, error) {
	name, role := collapse(ariaAttribute().ReplaceAllString(text, "")), ""
	for _, match := range ariaAttribute().FindAllStringSubmatch(text, -1) {
		switch value := match[2] + match[3]; match[1] {
		case "name":
			name = collapse(value)
		case "role":
			role = canonicalRole(value)
		default:
			return nil, fmt.Errorf("an aria selector has a name and a role, but no %q", match[1])
		}
	}
	return func(root *dom.Node) []*dom.Node {
		return filterDeep(root, func(el *dom.Node) bool {
			return (role == "" || roleOf(el) == role) && (name == "" || accessibleName(el) == name) && !isAriaHidden(el)
		})
	}, nil
}

func isAriaHidden(el *dom.Node) bool {
	for n := el; n.IsElement(); n = n.FlatParent() {
		if n.Attr("aria-hidden") == "true" || n.HasAttr("hidden") || !showsText(n) {
			return true
		}
	}
	return false
}

func canonicalRole(role string) string {
	if role = strings.ToLower(role); role == "image" {
		return "img"
	}
	return role
}

// https://w3c.github.io/html-aam/#html-element-role-mappings
func roleOf(el *dom.Node) string {
	if explicit := strings.Fields(el.Attr("role")); len(explicit) > 0 {
		return canonicalRole(explicit[0])
	}
	switch el.Tag {
	case atom.A, atom.Area:
		if el.HasAttr("href") {
			return "link"
		}
	case atom.Input:
		return inputRole(el)
	case atom.Select:
		if el.HasAttr("multiple") {
			return "listbox"
		}
		return "combobox"
	case atom.Article, atom.Button, atom.Dialog, atom.Figure, atom.Form, atom.Img, atom.Main, atom.Option, atom.Table,
		atom.Code, atom.Strong, atom.Time:
		return el.Local
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return "heading"
	case atom.Ul, atom.Ol, atom.Menu:
		return "list"
	case atom.Details, atom.Fieldset, atom.Optgroup:
		return "group"
	}
	if el.IsSVG() && el.Local == "svg" {
		return "img"
	}
	return cmp.Or(simpleRoles()[el.Tag], "generic")
}

var simpleRoles = sync.OnceValue(func() map[atom.Atom]string {
	return map[atom.Atom]string{
		atom.Aside: "complementary", atom.Footer: "contentinfo", atom.Header: "banner", atom.Hr: "separator",
		atom.Li: "listitem", atom.Nav: "navigation", atom.Output: "status", atom.P: "paragraph",
		atom.Progress: "progressbar", atom.Section: "region", atom.Summary: "button", atom.Td: "cell",
		atom.Textarea: "textbox", atom.Th: "columnheader", atom.Tr: "row",
	}
})

func inputRole(input *dom.Node) string {
	switch kind := input.InputType(); kind {
	case "button", "submit", "reset", "image", "file":
		return "button"
	case "checkbox", "radio":
		return kind
	case "range":
		return "slider"
	case "number":
		return "spinbutton"
	case "search":
		return "searchbox"
	}
	if input.HasAttr("list") {
		return "combobox"
	}
	return "textbox"
}

// https://w3c.github.io/accname/#computation-steps
func accessibleName(el *dom.Node) string {
	var labels []string
	for id := range strings.FieldsSeq(el.Attr("aria-labelledby")) {
		if label := el.Root().ElementByID(id); label != nil {
			labels = append(labels, contentName(label, nil))
		}
	}
	name := cmp.Or(collapse(strings.Join(labels, " ")), collapse(el.Attr("aria-label")), collapse(nativeName(el)))
	if name == "" && isNamedByContent(roleOf(el)) {
		name = collapse(contentName(el, nil))
	}
	return cmp.Or(name, collapse(el.Attr("title")), collapse(el.Attr("placeholder")))
}

func isNamedByContent(role string) bool {
	switch role {
	case "button", "cell", "checkbox", "columnheader", "gridcell", "heading", "link", "menuitem", "menuitemcheckbox",
		"menuitemradio", "option", "radio", "row", "rowheader", "switch", "tab", "tooltip", "treeitem":
		return true
	}
	return false
}

// nativeName is the name that HTML's own markup gives an element.
func nativeName(el *dom.Node) string {
	switch el.Tag {
	case atom.Img, atom.Area:
		return el.Attr("alt")
	case atom.Fieldset:
		return contentName(el.ChildWithTag(atom.Legend), nil)
	case atom.Table:
		return contentName(el.ChildWithTag(atom.Caption), nil)
	case atom.Input, atom.Select, atom.Textarea, atom.Button, atom.Output, atom.Progress, atom.Meter:
		var names []string
		for _, label := range el.Labels() {
			names = append(names, contentName(label, el))
		}
		if names == nil && el.Is(atom.Input) && inputRole(el) == "button" {
			return cmp.Or(el.Attr("alt"), el.Attr("value"), map[string]string{"submit": "Submit", "reset": "Reset"}[el.InputType()])
		}
		return strings.Join(names, " ")
	}
	return ""
}

// contentName is the text of n as a screen reader has it, leaving out one control.
func contentName(n, control *dom.Node) string {
	switch {
	case n == nil || n == control:
		return ""
	case n.IsText():
		return n.Data
	case n.HasAttr("aria-label") || n.Is(atom.Img):
		return " " + cmp.Or(n.Attr("aria-label"), n.Attr("alt")) + " "
	}
	var text strings.Builder
	for child := range n.FlatChildren() {
		if child.IsElement() && (child.Attr("aria-hidden") == "true" || child.HasAttr("hidden") || !showsText(child)) {
			continue
		}
		if name := contentName(child, control); isInline(child) {
			text.WriteString(name)
		} else {
			text.WriteString(" " + name + " ")
		}
	}
	return text.String()
}

func isInline(n *dom.Node) bool {
	computed := style.Of(n)
	return !n.Is(atom.Br) && (computed == nil || computed.Display == style.DisplayInline || computed.Display == style.DisplayContents)
}
