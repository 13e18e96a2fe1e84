package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

// internals is the value behind a custom element's ElementInternals and its CustomStateSet.
type internals struct{ element *dom.Node }

func attachInternals(g *Global, n *dom.Node, c script.Call) *script.Object {
	switch {
	case n.Definition() == nil || n.IsValue() != "":
		c.Throw("NotSupportedError", "Unable to attach ElementInternals to non-custom elements.")
	case slices.Contains(g.dom.registry.classOf(n).disabled, "internals"):
		c.Throw("NotSupportedError", "ElementInternals is disabled by disabledFeature static field.")
	case n.Kept("internals") != nil:
		c.Throw("NotSupportedError", "ElementInternals for the specified element was already attached.")
	}
	object := g.Realm.Wrap("ElementInternals", internals{n})
	n.Keep("internals", object)
	return object
}

// control is the element, which must take part in forms.
func (in internals) control(r *script.Realm) *dom.Node {
	if !in.element.IsFormAssociatedCustom() {
		r.Throw("NotSupportedError", "The target element is not a form-associated custom element.")
	}
	return in.element
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#the-elementinternals-interface
func internalsInterface() script.Interface {
	states := keptObject("states", func(g *Global, n *dom.Node) *script.Object { return g.Realm.Wrap("CustomStateSet", internals{n}) })
	return script.Interface{Name: "ElementInternals", Members: append(formAssociatedMembers(func(in internals) *dom.Node { return in.element }),
		script.Getter("shadowRoot", func(g *Global, in internals) *script.Object { return g.wrapNode(in.element.ShadowRoot()) }),
		script.Getter("states", func(g *Global, in internals) *script.Object { return states(g, in.element) }),
		script.Action("setFormValue", 1, func(g *Global, in internals, c script.Call) {
			state := in.control(g.Realm).Internals()
			if data, ok := script.Unwrap[*dom.FormData](g.Realm, c.Arg(0)); ok {
				state.FormValue = slices.Clone(data.Entries)
			} else if state.FormValue = nil; !script.IsNullish(c.Arg(0)) {
				state.FormValue = []dom.Entry{g.newEntry("", c.Arg(0), script.Undefined())}
			}
		}),
		script.Action("setValidity", 0, func(g *Global, in internals, c script.Call) {
			state, flags, message := in.control(g.Realm).Internals(), c.Dictionary(0), c.StringOr(1, "")
			var validity dom.Validity
			for i, name := range dom.ValidityNames {
				if flags.Bool(name) {
					validity |= 1 << i
				}
			}
			if validity == 0 {
				message = ""
			} else if message == "" {
				c.ThrowTypeError("The second argument should not be empty if one or more flags in the first argument are true.")
			}
			state.Validity, state.Message = validity, message
			in.element.InternalsChanged()
		}),
	)}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#customstateset
func customStateSetInterface() script.Interface {
	set := func(in internals, states []string) {
		in.element.Internals().States = states
		in.element.InternalsChanged()
	}
	states := func(in internals) []string { return in.element.Internals().States }
	// Iteration goes through a Set of the states as they are.
	viaSet := func(name string, required int) script.Member {
		return script.Method(name, required, func(g *Global, in internals, c script.Call) script.Value {
			snapshot := g.Realm.NewBuiltin("Set", script.ArrayOf(g.Realm, states(in), g.Realm.String))
			return g.Realm.Callback(snapshot.Get(name)).Invoke(snapshot, c.Rest(0)...)
		})
	}
	return script.Interface{Name: "CustomStateSet", Members: []script.Member{
		script.Getter("size", func(_ *Global, in internals) int { return len(states(in)) }),
		script.Method("has", 1, func(_ *Global, in internals, c script.Call) bool { return slices.Contains(states(in), c.String(0)) }),
		script.Method("add", 1, func(_ *Global, in internals, c script.Call) script.Value {
			if state := c.String(0); !slices.Contains(states(in), state) {
				set(in, append(states(in), state))
			}
			return c.This
		}),
		script.Method("delete", 1, func(_ *Global, in internals, c script.Call) bool {
			state := c.String(0)
			i := slices.Index(states(in), state)
			if i >= 0 {
				set(in, slices.Delete(states(in), i, i+1))
			}
			return i >= 0
		}),
		script.Action("clear", 0, func(_ *Global, in internals, _ script.Call) { set(in, nil) }),
		viaSet("forEach", 1), viaSet("entries", 0), viaSet("keys", 0), viaSet("values", 0),
	}}
}
