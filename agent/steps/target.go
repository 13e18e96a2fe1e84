package steps

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/dom/selector"
)

// A Target lists ways to find an element, of which the first that matches
// counts. Each is a chain of selectors, and each selector searches inside the
// element that the one before it found, or inside its shadow root.
//
// A selector is CSS unless it starts with aria/, text/, xpath/ or pierce/.
type Target [][]string

// A query finds elements under a root, in tree order.
type query func(root *dom.Node) []*dom.Node

func parseTarget(text string) (Target, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("needs a selector")
	}
	chain := strings.Split(text, ">>>")
	for i := range chain {
		chain[i] = strings.TrimSpace(chain[i])
	}
	return Target{chain}, checkChain(chain)
}

func checkChain(chain []string) error {
	if len(chain) == 0 {
		return errors.New("has an empty selector")
	}
	for _, part := range chain {
		if _, err := compile(part); err != nil {
			return fmt.Errorf("%q is not a valid selector: %w", part, err)
		}
	}
	return nil
}

func compile(text string) (query, error) {
	switch kind, rest, _ := strings.Cut(text, "/"); {
	case kind == "aria" && rest != "":
		return ariaQuery(rest)
	case kind == "text" && rest != "":
		return func(root *dom.Node) []*dom.Node { return withText(root, collapse(rest)) }, nil
	case kind == "xpath":
		return xpathQuery(rest)
	case kind == "pierce":
		list, err := selector.Parse(rest)
		return func(root *dom.Node) []*dom.Node {
			return filterDeep(root, func(el *dom.Node) bool { return list.Matches(el, nil) })
		}, err
	}
	list, err := selector.Parse(text)
	return list.All, err
}

// find returns the elements of the first alternative that has any.
func (t Target) find(document *dom.Node) []*dom.Node {
	for _, chain := range t {
		if found := findChain(chain, document); len(found) > 0 {
			return found
		}
	}
	return nil
}

func findChain(chain []string, root *dom.Node) []*dom.Node {
	if root == nil || len(chain) == 0 {
		return nil
	}
	search, err := compile(chain[0])
	if err != nil {
		return nil
	}
	found := search(root)
	if len(chain) == 1 {
		return found
	}
	var inner []*dom.Node
	for _, el := range found {
		var inside []*dom.Node
		if shadow := el.ShadowRoot(); shadow != nil {
			inside = findChain(chain[1:], shadow)
		}
		if inside == nil {
			inside = findChain(chain[1:], el)
		}
		inner = append(inner, inside...)
	}
	return inner
}

// filterDeep searches the descendants of root, those in shadow trees included.
func filterDeep(root *dom.Node, wanted func(*dom.Node) bool) []*dom.Node {
	var found []*dom.Node
	for el := range deepChildren(root) {
		if wanted(el) {
			found = append(found, el)
		}
		found = append(found, filterDeep(el, wanted)...)
	}
	return found
}

// deepChildren yields the elements at the top of n's shadow tree, then its own.
func deepChildren(n *dom.Node) func(yield func(*dom.Node) bool) {
	return func(yield func(*dom.Node) bool) {
		for _, parent := range [...]*dom.Node{n.ShadowRoot(), n} {
			if parent == nil {
				continue
			}
			for el := parent.FirstElementChild(); el != nil; el = el.NextElementSibling() {
				if !yield(el) {
					return
				}
			}
		}
	}
}

// withText finds the innermost elements whose text contains the given one.
func withText(root *dom.Node, text string) []*dom.Node {
	var found []*dom.Node
	for el := range deepChildren(root) {
		if !showsText(el) {
			continue
		}
		if inner := withText(el, text); inner != nil {
			found = append(found, inner...)
		} else if strings.Contains(collapse(shownText(el)), text) {
			found = append(found, el)
		}
	}
	return found
}

func showsText(el *dom.Node) bool {
	return !slices.Contains([]atom.Atom{atom.Head, atom.Script, atom.Style, atom.Template, atom.Noscript}, el.Tag)
}

func shownText(n *dom.Node) string {
	switch {
	case n.IsText():
		return n.Data
	case !n.IsElement() || !showsText(n):
		return ""
	case n.Is(atom.Textarea), n.Is(atom.Input) && !isTickable(n):
		return n.Value()
	}
	var text strings.Builder
	for child := range n.FlatChildren() {
		text.WriteString(shownText(child))
	}
	return text.String()
}

func isTickable(input *dom.Node) bool {
	return input.InputType() == "checkbox" || input.InputType() == "radio"
}

func collapse(text string) string { return strings.Join(strings.Fields(text), " ") }

// A Condition is what an Expect step waits for. The zero value is one match or more.
type Condition struct {
	Operator   string // ">=", "==" or "<=", by which the matches compare to Count
	Count      int
	Attributes map[string]string // that every match has
	Properties map[string]string // likewise; the names are among knownProperties
	Negated    bool
}

var knownProperties = []string{"checked", "className", "disabled", "id", "innerText", "tagName", "textContent", "value"}

func property(el *dom.Node, name string) string {
	switch name {
	case "checked":
		return strconv.FormatBool(el.Has(dom.Checked))
	case "disabled":
		return strconv.FormatBool(el.HasAttr("disabled"))
	case "className":
		return el.Attr("class")
	case "id":
		return el.ID()
	case "innerText":
		return collapse(shownText(el))
	case "tagName":
		return el.Name()
	case "value":
		return el.Value()
	}
	return el.TextContent()
}

func (c Condition) holds(matches []*dom.Node) bool {
	enough := len(matches) > 0
	switch c.Operator {
	case ">=":
		enough = len(matches) >= c.Count
	case "==":
		enough = len(matches) == c.Count
	case "<=":
		enough = len(matches) <= c.Count
	}
	return c.Negated != (enough && !slices.ContainsFunc(matches, c.rejects))
}

func (c Condition) rejects(el *dom.Node) bool {
	for name, want := range c.Attributes {
		if got, ok := el.LookupAttr(name); !ok || got != want {
			return true
		}
	}
	for name, want := range c.Properties {
		if property(el, name) != want {
			return true
		}
	}
	return false
}
