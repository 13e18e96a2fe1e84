package webapi

import (
	"slices"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
)

// tokenListAttribute declares a DOMTokenList for a content attribute.
func tokenListAttribute(name, attribute string) script.Member {
	return checkedAttribute(name, keptObject(name, func(g *Global, n *dom.Node) *script.Object {
		return g.Realm.Wrap("DOMTokenList", &dom.Tokens{Element: n, Attribute: attribute})
	}), func(_ *Global, n *dom.Node, value string) error {
		n.SetAttr(attribute, value)
		return nil
	})
}

// https://dom.spec.whatwg.org/#interface-domtokenlist
func tokenListInterface() script.Interface {
	value := func(_ *Global, t *dom.Tokens) string { return t.Element.Attr(t.Attribute) }
	return script.Interface{Name: "DOMTokenList", Members: []script.Member{
		script.Indexed(func(_ *Global, t *dom.Tokens) int { return len(t.List()) }, func(_ *Global, t *dom.Tokens, i int) string { return t.List()[i] }),
		script.ValueIterable(),
		script.Attribute("value", value, func(g *Global, t *dom.Tokens, value string) {
			t.Element.SetAttr(t.Attribute, value)
			g.commitDOM()
		}).Costs(cost.DOMAttribute),
		script.Method("toString", 0, func(g *Global, t *dom.Tokens, _ script.Call) string { return value(g, t) }),
		script.Method("item", 1, func(_ *Global, t *dom.Tokens, c script.Call) *string {
			if i, list := c.Uint(0), t.List(); i < len(list) {
				return &list[i]
			}
			return nil
		}),
		script.Method("contains", 1, func(_ *Global, t *dom.Tokens, c script.Call) bool { return t.Contains(c.String(0)) }),
		domAction("add", 0, func(_ *Global, t *dom.Tokens, c script.Call) error { return t.Add(c.Strings(0)...) }).Costs(cost.DOMAttribute),
		domAction("remove", 0, func(_ *Global, t *dom.Tokens, c script.Call) error { return t.Remove(c.Strings(0)...) }).Costs(cost.DOMAttribute),
		domMethod("toggle", 1, func(_ *Global, t *dom.Tokens, c script.Call) (bool, error) {
			token := c.String(0)
			on := c.Bool(1) || !c.Has(1) && !t.Contains(token)
			return on, t.Toggle(token, on)
		}).Costs(cost.DOMAttribute),
		domMethod("replace", 2, func(_ *Global, t *dom.Tokens, c script.Call) (bool, error) {
			return t.Replace(c.String(0), c.String(1))
		}).Costs(cost.DOMAttribute),
		script.Method("supports", 1, func(_ *Global, t *dom.Tokens, c script.Call) bool {
			if t.Attribute != "rel" {
				c.ThrowTypeError("DOMTokenList has no supported tokens.")
			}
			supported := []string{"noreferrer", "noopener", "opener"}
			if t.Element.Local == "link" {
				supported = []string{"stylesheet", "alternate", "icon", "manifest", "canonical", "next", "preload", "modulepreload", "prefetch", "preconnect", "dns-prefetch"}
			}
			return slices.Contains(supported, dom.LowerASCII(c.String(0)))
		}),
	}}
}
