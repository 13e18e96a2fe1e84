package dom

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// A Definition is what customElements.define recorded.
type Definition struct {
	// Name and Local differ for a customized built-in element.
	Name, Local    string
	Observed       []string
	FormAssociated bool
	// Construct runs the constructor on an element that exists, and reports whether it went well.
	Construct func(*Node) bool
	// React calls a lifecycle callback, if the class has it.
	React func(*Node, Reaction)
}

// A Reaction is a call of a lifecycle callback. Its arguments are as the values of Fields.
type Reaction struct {
	Callback string
	Args     []any
}

// A Registry holds a document's definitions by name.
type Registry struct {
	definitions map[string]*Definition
}

type customElement struct {
	is         string
	definition *Definition // set from the start of an upgrade
	upgrading  bool
	failed     bool
	queue      []Reaction // one with no Callback is an upgrade
	form       *Node
	internals  *Internals
}

// Internals is the state behind ElementInternals.
type Internals struct {
	// FormValue is what the element submits. Entries with no name take the element's.
	FormValue []Entry
	Validity  Validity
	Message   string
	States    []string
}

type reactionQueue struct {
	elements  []*Node
	scheduled bool
}

// Lookup is the definition with the name, or nil. r may be nil.
func (r *Registry) Lookup(name string) *Definition {
	if r == nil {
		return nil
	}
	return r.definitions[name]
}

// Define adds a definition and queues the upgrade of d's elements that it fits.
func (d *Document) Define(definition *Definition) {
	if d.Registry == nil {
		d.Registry = &Registry{definitions: map[string]*Definition{}}
	}
	d.Registry.definitions[definition.Name] = definition
	d.Walk(func(n *Node) {
		if n.Local == definition.Local {
			n.TryUpgrade()
		}
	})
}

func (n *Node) custom() *customElement {
	rare := n.ensureRare()
	if rare.custom == nil {
		rare.custom = new(customElement)
	}
	return rare.custom
}

// IsValue is the name of the customized built-in element that n was made as, or "".
func (n *Node) IsValue() string {
	if n.rare == nil || n.rare.custom == nil {
		return ""
	}
	return n.rare.custom.is
}

// SetIs marks a new element as the customized built-in element with the name, unless that is "".
func (n *Node) SetIs(name string) {
	if name != "" && n.IsHTML() {
		n.custom().is = name
		n.state |= Undefined
	}
}

// Definition is that of a custom element, or of one being upgraded. It is nil for other nodes.
func (n *Node) Definition() *Definition {
	if n.rare == nil || n.rare.custom == nil {
		return nil
	}
	return n.rare.custom.definition
}

// MatchingDefinition is the definition that n's document has for it, or nil.
func (n *Node) MatchingDefinition() *Definition {
	if !n.Has(Undefined) {
		return nil
	}
	for _, name := range [...]string{n.Local, n.IsValue()} {
		if definition := n.Doc.Registry.Lookup(name); definition != nil && definition.Local == n.Local {
			return definition
		}
	}
	return nil
}

// MarkCustom makes a new element a custom element, as its constructor does.
func (n *Node) MarkCustom(definition *Definition) {
	if n.custom().definition = definition; definition.Name != definition.Local {
		n.custom().is = definition.Name
	}
	n.state &^= Undefined
}

// MarkFailed says that n's constructor failed, so that it is never upgraded.
func (n *Node) MarkFailed() { n.custom().failed = true }

// CustomFailed reports whether n's constructor failed.
func (n *Node) CustomFailed() bool {
	return n.rare != nil && n.rare.custom != nil && n.rare.custom.failed
}

// TryUpgrade queues the upgrade of n, if it has a definition by now.
func (n *Node) TryUpgrade() {
	if n.MatchingDefinition() != nil {
		n.enqueue(Reaction{})
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element
func (n *Node) upgrade() {
	custom, definition := n.custom(), n.MatchingDefinition()
	if definition == nil || custom.definition != nil || custom.failed {
		return
	}
	var reactions []Reaction
	for _, a := range n.Attributes() {
		if slices.Contains(definition.Observed, a.Local) {
			c := attributeChange{namespace: a.Namespace, name: a.Local, value: a.Value, has: true}
			reactions = append(reactions, c.reaction())
		}
	}
	if n.IsConnected() {
		reactions = append(reactions, Reaction{Callback: "connectedCallback"})
	}
	custom.definition, custom.upgrading = definition, true
	ok := definition.Construct(n)
	if custom.upgrading = false; !ok {
		custom.definition, custom.failed, custom.queue = nil, true, nil
		return
	}
	custom.queue = append(custom.queue, reactions...)
	n.SetState(Undefined, false)
	n.formOwnerMayHaveChanged()
	if definition.FormAssociated && n.IsDisabled() {
		n.react(Reaction{"formDisabledCallback", []any{true}})
	}
}

func (c *attributeChange) reaction() Reaction {
	orNull := func(s string, present bool) any {
		if !present {
			return nil
		}
		return s
	}
	return Reaction{"attributeChangedCallback", []any{c.name, orNull(c.old, c.had), orNull(c.value, c.has), orNull(c.namespace, c.namespace != "")}}
}

func (n *Node) observesAttribute(name string) bool {
	definition := n.Definition()
	return definition != nil && slices.Contains(definition.Observed, name)
}

// react queues a callback of a custom element. During its constructor there are none.
func (n *Node) react(r Reaction) {
	if !n.custom().upgrading {
		n.enqueue(r)
	}
}

func (n *Node) enqueue(r Reaction) {
	a, custom := n.Doc.Agent, n.custom()
	custom.queue = append(custom.queue, r)
	a.reactions.elements = append(a.reactions.elements, n)
	// The microtask is for changes that no script asked for, such as a form reset by a click.
	if !a.reactions.scheduled && a.QueueMicrotask != nil {
		a.reactions.scheduled = true
		a.QueueMicrotask("custom element reactions", func() {
			a.reactions.scheduled = false
			a.RunReactions()
		})
	}
}

// RunReactions runs the queued upgrades and callbacks. A binding that changed
// the tree calls it just before it returns to script.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#invoke-custom-element-reactions
func (a *Agent) RunReactions() {
	for len(a.reactions.elements) > 0 {
		elements := a.reactions.elements
		a.reactions.elements = nil
		for _, n := range elements {
			for custom := n.custom(); len(custom.queue) > 0; {
				r := custom.queue[0]
				if custom.queue = custom.queue[1:]; r.Callback == "" {
					n.upgrade()
				} else {
					custom.definition.React(n, r)
				}
			}
		}
	}
}

// IsFormAssociatedCustom reports whether n is a custom element that takes part in forms.
func (n *Node) IsFormAssociatedCustom() bool {
	definition := n.Definition()
	return definition != nil && definition.FormAssociated
}

func (n *Node) formOwnerMayHaveChanged() {
	if !n.IsFormAssociatedCustom() {
		return
	}
	if form := n.Form(); form != n.custom().form {
		n.custom().form = form
		n.react(Reaction{"formAssociatedCallback", []any{form}})
	}
}

func (n *Node) disabledChanged(c *attributeChange) {
	if c.had == c.has || n.Doc.Registry == nil {
		return
	}
	if n.IsFormAssociatedCustom() && !n.inDisabledFieldset() {
		n.react(Reaction{"formDisabledCallback", []any{c.has}})
	}
	if n.Tag == atom.Fieldset {
		for e := range n.Elements() {
			if e.IsFormAssociatedCustom() && !e.HasAttr("disabled") && e.IsDisabled() == c.has {
				e.react(Reaction{"formDisabledCallback", []any{c.has}})
			}
		}
	}
}

// Internals is the state of n's ElementInternals. Call InternalsChanged after changing it.
func (n *Node) Internals() *Internals {
	custom := n.custom()
	if custom.internals == nil {
		custom.internals = new(Internals)
	}
	return custom.internals
}

// InternalsChanged tells the Observer that n's custom states or validity changed.
func (n *Node) InternalsChanged() {
	if o := n.observer(); o != nil {
		o.StateChanged(n, CustomStates)
		o.ControlChanged(n)
	}
}

// HasCustomState is :state(name).
func (n *Node) HasCustomState(name string) bool {
	return n.Definition() != nil && slices.Contains(n.Internals().States, name)
}
