package webapi

import (
	"slices"

	"github.com/dop251/goja"

	"miniagent/agent/script"
	"miniagent/dom"
)

// registry is script's side of the window's custom element definitions.
type registry struct {
	byName        map[string]*customClass
	byConstructor map[*script.Object]*customClass
	awaited       map[string]*script.Promise
	defining      bool
}

// A customClass is one definition, with its constructor and callbacks.
type customClass struct {
	dom.Definition
	constructor *script.Object
	callbacks   map[string]*script.Callback
	disabled    []string
	// upgrading is the construction stack. An element becomes nil when super() takes it.
	upgrading []*dom.Node
}

// classOf is the class that an element has, or would be upgraded to, or nil.
func (r *registry) classOf(n *dom.Node) *customClass {
	if name := n.IsValue(); name != "" {
		return r.byName[name]
	}
	return r.byName[n.Local]
}

func checkCustomName(c script.Call, name string) {
	if !dom.IsCustomElementName(name) {
		c.Throw("SyntaxError", `"`+name+`" is not a valid custom element name`)
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api
func customElementInterfaces() []script.Interface {
	return []script.Interface{
		{Into: []string{windowGlobal}, Members: []script.Member{singleton("customElements", func(g *Global) *script.Object {
			g.dom.registry = registry{byName: map[string]*customClass{}, byConstructor: map[*script.Object]*customClass{}, awaited: map[string]*script.Promise{}}
			return g.Realm.Wrap("CustomElementRegistry", &g.dom.registry)
		}).Replaceable()}},
		{Name: "CustomElementRegistry", Members: []script.Member{
			script.Action("define", 2, defineCustomElement),
			script.Method("get", 1, func(_ *Global, r *registry, c script.Call) script.Value {
				if class := r.byName[c.String(0)]; class != nil {
					return class.constructor
				}
				return nil
			}),
			script.Method("getName", 1, func(_ *Global, r *registry, c script.Call) *string {
				if class := r.byConstructor[c.Callback(0).Object]; class != nil {
					return &class.Name
				}
				return nil
			}),
			script.Method("whenDefined", 1, whenDefined).Rejects(),
			domAction("upgrade", 1, func(_ *Global, _ *registry, c script.Call) error {
				nodeArgument(c, 0).Walk((*dom.Node).TryUpgrade)
				return nil
			}),
		}},
		internalsInterface(), customStateSetInterface(),
	}
}

func whenDefined(g *Global, r *registry, c script.Call) *script.Promise {
	name := c.String(0)
	checkCustomName(c, name)
	if class := r.byName[name]; class != nil {
		promise := g.Realm.NewPromise()
		promise.Resolve(class.constructor)
		return promise
	}
	if r.awaited[name] == nil {
		r.awaited[name] = g.Realm.NewPromise()
	}
	return r.awaited[name]
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#dom-customelementregistry-define
func defineCustomElement(g *Global, r *registry, c script.Call) {
	name := c.String(0)
	class := &customClass{constructor: c.Callback(1).Object}
	class.Name, class.Local = name, c.Dictionary(2).String("extends", name)
	if _, ok := goja.AssertConstructor(class.constructor); !ok {
		c.ThrowTypeError("constructor argument is not a constructor")
	}
	switch checkCustomName(c, name); {
	case r.byName[name] != nil:
		c.Throw("NotSupportedError", `the name "`+name+`" has already been used with this registry`)
	case r.byConstructor[class.constructor] != nil:
		c.Throw("NotSupportedError", "this constructor has already been used with this registry")
	case c.Dictionary(2).Has("extends") && (dom.IsCustomElementName(class.Local) || interfaceOfHTMLElement(class.Local) == "HTMLUnknownElement"):
		c.Throw("NotSupportedError", `"`+class.Local+`" is not a built-in element`)
	case r.defining:
		c.Throw("NotSupportedError", "an element is already being defined")
	}
	r.read(c, class)
	class.Construct = func(n *dom.Node) bool { return g.upgrade(class, n) }
	class.React = func(n *dom.Node, reaction dom.Reaction) { g.react(class, n, reaction) }
	r.byName[name], r.byConstructor[class.constructor] = class, class
	g.Window.Document.Define(&class.Definition)
	if promise := r.awaited[name]; promise != nil {
		delete(r.awaited, name)
		promise.Resolve(class.constructor)
	}
	g.commitDOM()
}

// read takes a class's callbacks and static fields, whose getters may run script.
func (r *registry) read(c script.Call, class *customClass) {
	r.defining = true
	defer func() { r.defining = false }()
	statics := c.ToDictionary(class.constructor)
	prototype, ok := statics.Get("prototype").(*script.Object)
	if !ok {
		c.ThrowTypeError("constructor prototype is not an object")
	}
	class.callbacks = map[string]*script.Callback{}
	readCallbacks := func(names ...string) {
		for _, name := range names {
			if v := c.ToDictionary(prototype).Get(name); v != nil {
				if class.callbacks[name] = c.Realm.Callback(v); class.callbacks[name] == nil {
					c.ThrowTypeError(`The "` + name + `" property on the prototype is not a function.`)
				}
			}
		}
	}
	readCallbacks("connectedCallback", "disconnectedCallback", "connectedMoveCallback", "adoptedCallback", "attributeChangedCallback")
	if class.callbacks["attributeChangedCallback"] != nil {
		class.Observed = stringsOf(c.Realm, statics.Get("observedAttributes"))
	}
	class.disabled = stringsOf(c.Realm, statics.Get("disabledFeatures"))
	if class.FormAssociated = statics.Bool("formAssociated"); class.FormAssociated {
		readCallbacks("formAssociatedCallback", "formResetCallback", "formDisabledCallback", "formStateRestoreCallback")
	}
}

func (g *Global) react(class *customClass, n *dom.Node, reaction dom.Reaction) {
	callback := class.callbacks[reaction.Callback]
	if callback == nil {
		if reaction.Callback == "connectedMoveCallback" {
			g.react(class, n, dom.Reaction{Callback: "disconnectedCallback"})
			g.react(class, n, dom.Reaction{Callback: "connectedCallback"})
		}
		return
	}
	args := make([]script.Value, len(reaction.Args))
	for i, arg := range reaction.Args {
		args[i] = g.domValue(arg)
	}
	g.Realm.Call(script.Entry{}, callback, g.wrapNode(n), args...)
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element
func (g *Global) upgrade(class *customClass, n *dom.Node) bool {
	return g.Realm.Enter(script.Entry{}, func() {
		if n.ShadowRoot() != nil && slices.Contains(class.disabled, "shadow") {
			g.Realm.Throw("NotSupportedError", "The element has a shadow root, which its class disables.")
		}
		class.upgrading = append(class.upgrading, n)
		defer func() { class.upgrading = slices.Delete(class.upgrading, len(class.upgrading)-1, len(class.upgrading)) }()
		if g.Realm.Construct(class.constructor) != g.wrapNode(n) {
			g.Realm.ThrowTypeError("Custom element constructors must call super() first and must not return a different object")
		}
	})
}

// constructCustomElement is what super() does in the class of a custom element.
//
// https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
func (g *Global) constructCustomElement(c script.Call, extended string) *script.Object {
	class := g.dom.registry.byConstructor[c.NewTarget]
	if class == nil || c.NewTarget == g.Realm.InterfaceObject(extended) || interfaceOfHTMLElement(class.Local) != extended {
		c.ThrowTypeError("Illegal constructor")
	}
	var n *dom.Node
	if top := len(class.upgrading) - 1; top < 0 {
		n = g.Window.Document.CreateElement(class.Local)
		n.MarkCustom(&class.Definition)
	} else if n, class.upgrading[top] = class.upgrading[top], nil; n == nil {
		c.ThrowTypeError("This instance is already constructed")
	}
	object := g.wrapNode(n)
	c.Check(object.SetPrototype(c.Object().Prototype()))
	return object
}

// https://dom.spec.whatwg.org/#concept-create-element
func (g *Global) createElement(d *dom.Document, namespace, prefix, local, is string) *dom.Node {
	n := d.CreateElementNS(namespace, prefix, local)
	n.SetIs(is)
	definition := n.MatchingDefinition()
	if definition == nil || definition.Name != local {
		n.TryUpgrade()
		return n
	}
	constructed := g.Realm.Enter(script.Entry{}, func() {
		made, ok := script.Unwrap[*dom.Node](g.Realm, g.Realm.Construct(g.dom.registry.byName[local].constructor))
		if !ok || !made.IsHTML() {
			g.Realm.ThrowTypeError("Failed to execute 'createElement' on 'Document': The result must implement HTMLElement interface")
		}
		if len(made.Attributes()) > 0 || made.FirstChild != nil || made.Parent != nil || made.Doc != d || made.Local != local {
			g.Realm.Throw("NotSupportedError", "Failed to execute 'createElement' on 'Document': The result must not have attributes, children or a parent")
		}
		n = made
	})
	if !constructed {
		n.MarkFailed()
		g.bindTarget(&n.EventTarget, g.Realm.Wrap("HTMLUnknownElement", n))
	}
	return n
}
