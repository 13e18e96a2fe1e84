package webapi

import (
	"slices"

	"golang.org/x/net/html/atom"

	"miniagent/agent/script"
	"miniagent/dom"
)

// maxOptions is the most that setting a select's length may make, as in Chromium.
const maxOptions = 100_000

// selectOptions is the value behind an HTMLOptionsCollection.
type selectOptions struct {
	*dom.Collection
	owner *dom.Node
}

func optionsOf(n *dom.Node) selectOptions {
	options, ok := n.Kept("option list").(selectOptions)
	if !ok {
		options = selectOptions{withTag(atom.Option)(n), n}
		n.Keep("option list", options)
	}
	return options
}

func (o selectOptions) resize(length int) {
	for have := o.Len(); have < length && length <= maxOptions; have++ {
		o.owner.Append(o.owner.Doc.CreateElement("option"))
	}
	if length < o.Len() {
		for _, extra := range slices.Clone(o.Nodes()[length:]) {
			extra.Remove()
		}
	}
}

func (o selectOptions) add(c script.Call) error {
	element := script.Arg[*dom.Node](c, 0, "HTMLElement")
	if element.Tag != atom.Option && element.Tag != atom.Optgroup {
		c.ThrowTypeError("The provided value is not of type '(HTMLOptGroupElement or HTMLOptionElement)'.")
	}
	before, isNode := script.Unwrap[*dom.Node](c.Realm, c.Arg(1))
	if !isNode && !script.IsNullish(c.Arg(1)) {
		before = o.At(c.Int(1))
	}
	if before == nil || before == o.owner || !o.owner.Contains(before) {
		return o.owner.InsertBefore(element, before)
	}
	return before.Parent.InsertBefore(element, before)
}

// set is an assignment to an index.
func (o selectOptions) set(g *Global, index int, v script.Value) {
	option, _ := script.Unwrap[*dom.Node](g.Realm, v)
	var err error
	switch old := o.At(index); {
	case script.IsNullish(v):
		o.remove(index)
	case !option.Is(atom.Option):
		g.Realm.ThrowTypeError("The provided value is not of type 'HTMLOptionElement'.")
	case old != nil:
		err = old.Parent.ReplaceChild(option, old)
	case index < maxOptions:
		o.resize(index)
		err = o.owner.AppendChild(option)
	}
	g.commitDOM()
	g.Realm.Check(err)
}

func (o selectOptions) remove(index int) {
	if option := o.At(index); option != nil {
		option.Remove()
	}
}

// optionListMembers are those that a select and its options collection share.
func optionListMembers[T any](options func(T) selectOptions) []script.Member {
	length := func(_ *Global, this T) int { return options(this).Len() }
	return []script.Member{
		script.Assignable(
			script.Indexed(length, func(g *Global, this T, i int) *script.Object { return g.wrapNode(options(this).At(i)) }),
			func(g *Global, this T, i int, v script.Value) { options(this).set(g, i, v) },
		),
		script.Attribute("length", length, func(g *Global, this T, length uint32) {
			options(this).resize(int(length))
			g.commitDOM()
		}),
		script.Attribute("selectedIndex", func(_ *Global, this T) int { return options(this).owner.SelectedIndex() },
			func(_ *Global, this T, index int) { options(this).owner.SetSelectedIndex(index) }),
		domAction("add", 1, func(_ *Global, this T, c script.Call) error { return options(this).add(c) }),
		domAction("remove", 0, func(_ *Global, this T, c script.Call) error {
			if o := options(this); len(c.Args) > 0 {
				o.remove(c.Int(0))
			} else if c.Realm.Implements(c.This, "Element") {
				o.owner.Remove()
			}
			return nil
		}),
	}
}

func optionsCollectionInterface() script.Interface {
	return script.Interface{Name: "HTMLOptionsCollection", Parent: "HTMLCollection", Members: optionListMembers(func(o selectOptions) selectOptions { return o })}
}

// https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element
func selectMembers() []script.Member {
	return slices.Concat(validationMembers(), optionListMembers(optionsOf), []script.Member{
		valueMember(), reflectInt("size", unsigned(0)),
		nodeGetter("type", func(n *dom.Node) string {
			if n.HasAttr("multiple") {
				return "select-multiple"
			}
			return "select-one"
		}),
		sameObject("options", func(g *Global, n *dom.Node) *script.Object {
			return g.Realm.Wrap("HTMLOptionsCollection", optionsOf(n))
		}),
		collectionAttribute("selectedOptions", descendantsWhere(dom.OnAttributes, func(e *dom.Node) bool { return e.Tag == atom.Option && e.Has(dom.Checked) })),
		nodeMethod("item", 1, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) { return optionsOf(n).At(c.Uint(0)), nil }),
		nodeMethod("namedItem", 1, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
			return optionsOf(n).Named(c.String(0)), nil
		}),
	})
}

func optionMembers() []script.Member {
	return []script.Member{
		valueMember(), formOf((*dom.Node).OwnerSelect), reflectBoolAs("defaultSelected", "selected"),
		reflectWith("label", "label", (*dom.Node).OptionLabel),
		nodeAttribute("text", (*dom.Node).OptionText, (*dom.Node).SetTextContent),
		nodeAttribute("selected", func(n *dom.Node) bool { return n.Has(dom.Checked) }, (*dom.Node).SetSelected),
		nodeGetter("index", func(n *dom.Node) int {
			if owner := n.OwnerSelect(); owner != nil {
				return slices.Index(optionsOf(owner).Nodes(), n)
			}
			return 0
		}),
	}
}
