package webapi

import (
	"slices"

	"golang.org/x/net/html/atom"

	"miniagent/agent/script"
	"miniagent/dom"
)

// formControls is the value behind an HTMLFormControlsCollection.
type formControls struct {
	*dom.Collection
	form *dom.Node
}

func controlsOf(form *dom.Node) formControls {
	controls, ok := form.Kept("controls").(formControls)
	if !ok {
		controls = formControls{form.Collected(dom.OnAttributes, func() []*dom.Node {
			return slices.DeleteFunc(form.Controls(), func(control *dom.Node) bool { return control.InputType() == "image" })
		}), form}
		form.Keep("controls", controls)
	}
	return controls
}

// namedControl is the one control with a name, or a list of all that have it.
func namedControl(g *Global, controls formControls, name string) *script.Object {
	if controls.Named(name) == nil {
		return nil
	}
	if named := controls.AllNamed(name); len(named) == 1 {
		return g.wrapNode(named[0])
	}
	return g.Realm.Wrap("RadioNodeList", controls.form.Collected(dom.OnAttributes, func() []*dom.Node { return controls.AllNamed(name) }))
}

func actionMember(name string) script.Member {
	attribute := dom.LowerASCII(name)
	return reflectWith(name, attribute, func(n *dom.Node) string {
		if action := n.Attr(attribute); action != "" {
			return n.Doc.ResolveURL(action)
		}
		return n.Doc.URL
	})
}

// https://html.spec.whatwg.org/multipage/forms.html#the-form-element
func formMembers() []script.Member {
	enctype := func(n *dom.Node) string { return n.Keyword("enctype", dom.Enctypes[0], dom.Enctypes...) }
	return append(validityChecks(func(n *dom.Node) *dom.Node { return n }),
		actionMember("action"), reflectStringAs("acceptCharset", "accept-charset"), tokenListAttribute("relList", "rel"),
		reflectKeyword("autocomplete", "on", "off"), reflectKeyword("method", "get", "post", "dialog"),
		reflectWith("enctype", "enctype", enctype), reflectWith("encoding", "enctype", enctype),
		sameObject("elements", func(g *Global, n *dom.Node) *script.Object {
			return g.Realm.Wrap("HTMLFormControlsCollection", controlsOf(n))
		}),
		script.Indexed(func(_ *Global, n *dom.Node) int { return controlsOf(n).Len() },
			func(g *Global, n *dom.Node, i int) *script.Object { return g.wrapNode(controlsOf(n).At(i)) }),
		script.Named(script.Names[*Global, *dom.Node]{
			Overrides: true,
			List:      func(_ *Global, n *dom.Node) []string { return controlsOf(n).Names() },
			Get: func(g *Global, n *dom.Node, name string) script.Value {
				return orNil(namedControl(g, controlsOf(n), name))
			},
		}),
		nodeCommand("reset", (*dom.Node).Reset),
		nodeCommand("submit", func(n *dom.Node) { n.Submit(nil) }),
		domAction("requestSubmit", 0, func(_ *Global, n *dom.Node, c script.Call) error {
			submitter := script.NullableArg[*dom.Node](c, 0, "HTMLElement")
			err := n.CheckSubmitter(submitter)
			if err == nil {
				n.RequestSubmit(submitter)
			}
			return err
		}),
	)
}

func validityChecks[T any](element func(T) *dom.Node) []script.Member {
	check := func(name string, report bool) script.Member {
		return domMethod(name, 0, func(_ *Global, this T, _ script.Call) (bool, error) { return element(this).CheckValidity(report), nil })
	}
	return []script.Member{check("checkValidity", false), check("reportValidity", true)}
}

// formAssociatedMembers are those that a control and ElementInternals share.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#the-constraint-validation-api
func formAssociatedMembers[T any](element func(T) *dom.Node) []script.Member {
	validity := keptObject("validity", func(g *Global, n *dom.Node) *script.Object { return g.Realm.Wrap("ValidityState", validityState{n}) })
	labels := keptObject("labels", func(g *Global, n *dom.Node) *script.Object {
		return g.Realm.Wrap("NodeList", n.Collected(dom.OnAttributes, n.Labels))
	})
	return append(validityChecks(element),
		script.Getter("form", func(g *Global, this T) *script.Object { return g.wrapNode(element(this).Form()) }),
		script.Getter("willValidate", func(_ *Global, this T) bool { return element(this).WillValidate() }),
		script.Getter("validationMessage", func(_ *Global, this T) string { return element(this).ValidationMessage() }),
		script.Getter("validity", func(g *Global, this T) *script.Object { return validity(g, element(this)) }),
		script.Getter("labels", func(g *Global, this T) *script.Object {
			if n := element(this); n.IsLabelable() {
				return labels(g, n)
			}
			return nil
		}),
	)
}

func validationMembers() []script.Member {
	return append(formAssociatedMembers(func(n *dom.Node) *dom.Node { return n }),
		script.Action("setCustomValidity", 1, func(_ *Global, n *dom.Node, c script.Call) { n.SetCustomValidity(c.String(0)) }))
}

// A validityState is the value behind a control's ValidityState.
type validityState struct{ *dom.Node }

func formInterfaces() []script.Interface {
	flags := []script.Member{script.Getter("valid", func(_ *Global, v validityState) bool { return v.Validity() == 0 })}
	for i, name := range dom.ValidityNames {
		flags = append(flags, script.Getter(name, func(_ *Global, v validityState) bool { return v.Validity()&(1<<i) != 0 }))
	}
	radio := func(list *dom.Collection, matches func(*dom.Node) bool) *dom.Node {
		for _, n := range list.Nodes() {
			if n.InputType() == "radio" && matches(n) {
				return n
			}
		}
		return nil
	}
	return []script.Interface{
		{Name: "ValidityState", Members: flags},
		{Name: "HTMLFormControlsCollection", Parent: "HTMLCollection", Members: namedItems(namedControl)},
		{Name: "RadioNodeList", Parent: "NodeList", Members: []script.Member{
			script.Attribute("value", func(_ *Global, list *dom.Collection) string {
				if checked := radio(list, func(n *dom.Node) bool { return n.Has(dom.Checked) }); checked != nil {
					return checked.Value()
				}
				return ""
			}, func(_ *Global, list *dom.Collection, value string) {
				if chosen := radio(list, func(n *dom.Node) bool { return n.Value() == value }); chosen != nil {
					chosen.SetChecked(true)
				}
			}),
		}},
		optionsCollectionInterface(), fileListInterface(),
	}
}

func fieldSetMembers() []script.Member {
	return append(validationMembers(), fixed("type", "fieldset"), collectionAttribute("elements", collected(dom.OnAttributes, (*dom.Node).Controls)))
}

// formOf is the form of the control that find returns, if it returns one.
func formOf(find func(*dom.Node) *dom.Node) script.Member {
	return nodeLink("form", func(n *dom.Node) *dom.Node {
		if control := find(n); control != nil && control.IsListed() {
			return control.Form()
		}
		return nil
	})
}

func labelMembers() []script.Member {
	return []script.Member{reflectStringAs("htmlFor", "for"), nodeLink("control", (*dom.Node).LabeledControl), formOf((*dom.Node).LabeledControl)}
}

func legendMembers() []script.Member { return []script.Member{formOf((*dom.Node).ParentElement)} }

func dataListMembers() []script.Member {
	return []script.Member{collectionAttribute("options", withTag(atom.Option))}
}

func outputMembers() []script.Member {
	return append(validationMembers(), fixed("type", "output"), tokenListAttribute("htmlFor", "for"), valueMember(), defaultTextMember())
}

func gaugeMembers(more ...script.Member) []script.Member {
	return append(more,
		reflectFloat("value", func(n *dom.Node) float64 { return n.Gauge().Value }),
		reflectFloat("max", func(n *dom.Node) float64 { return n.Gauge().Max }),
		nodeListAttribute("labels", collected(dom.OnAttributes, (*dom.Node).Labels)))
}

func progressMembers() []script.Member {
	return gaugeMembers(nodeGetter("position", (*dom.Node).RangeFraction))
}

func meterMembers() []script.Member {
	return gaugeMembers(
		reflectFloat("min", func(n *dom.Node) float64 { return n.Gauge().Min }),
		reflectFloat("low", func(n *dom.Node) float64 { return n.Gauge().Low }),
		reflectFloat("high", func(n *dom.Node) float64 { return n.Gauge().High }),
		reflectFloat("optimum", func(n *dom.Node) float64 { return n.Gauge().Optimum }))
}
