package webapi

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/agent/script"
	"miniagent/dom"
)

// https://html.spec.whatwg.org/multipage/dom.html#htmlelement
func htmlElementInterfaces() []script.Interface {
	return []script.Interface{
		htmlInterface("HTMLElement", "Element", reflectStrings("title lang accessKey"), popoverMembers(), []script.Member{
			reflectKeyword("dir", "", "ltr", "rtl", "auto"),
			reflectKeyword("inputMode", "", "none", "text", "tel", "url", "email", "numeric", "decimal", "search"),
			reflectKeyword("enterKeyHint", "", "enter", "done", "go", "next", "previous", "search", "send"),
			reflectKeyword("autocapitalize", "", "none", "sentences", "words", "characters"),
			reflectBool("inert"),
			reflectSwitch("translate", "yes", "no", func(n *dom.Node) bool { return inheritedKeyword(n, "translate", "", "yes", "no") != "no" }),
			reflectSwitch("spellcheck", "true", "false", func(n *dom.Node) bool {
				return inheritedKeyword(n, "spellcheck", "", "true", "false") != "false"
			}),
			reflectSwitch("draggable", "true", "false", func(n *dom.Node) bool {
				return n.Keyword("draggable", strconv.FormatBool(n.Tag == atom.Img || n.IsLink()), "true", "false") == "true"
			}),
			script.Attribute("hidden", hiddenState, setHidden),
			checkedAttribute("contentEditable", ofNode((*dom.Node).ContentEditable), setContentEditable),
			nodeGetter("isContentEditable", (*dom.Node).IsContentEditable),
			nodeCommand("click", func(n *dom.Node) { n.Click(false) }),
			script.Method("attachInternals", 0, attachInternals),
		}),
		{Name: "HTMLUnknownElement", Parent: "HTMLElement"},
		{Name: "MathMLElement", Parent: "Element"},
		{Into: []string{"HTMLElement", "SVGElement", "MathMLElement", "Document", windowGlobal}, Members: eventHandlers(dom.GlobalEvents...)},
		{Into: []string{"HTMLBodyElement", "HTMLFrameSetElement", windowGlobal}, Members: eventHandlers(dom.WindowEvents...)},
		{Into: []string{"HTMLElement", "SVGElement", "MathMLElement"}, Members: []script.Member{
			sameObject("dataset", func(g *Global, n *dom.Node) *script.Object { return g.Realm.Wrap("DOMStringMap", dataset{n}) }),
			reflectString("nonce"), reflectBool("autofocus"),
			nodeAttribute("tabIndex", (*dom.Node).TabIndex, func(n *dom.Node, index int) { n.SetAttr("tabindex", strconv.Itoa(index)) }),
			domAction("focus", 0, func(_ *Global, n *dom.Node, c script.Call) error {
				options := c.Dictionary(0)
				n.Focus(dom.FocusOptions{Visible: options.Bool("focusVisible"), PreventScroll: options.Bool("preventScroll")})
				return nil
			}),
			nodeCommand("blur", (*dom.Node).Blur),
		}},
		datasetInterface(),
	}
}

// htmlInterface declares the interface of an HTML element, which a custom element can extend.
func htmlInterface(name, parent string, members ...[]script.Member) script.Interface {
	constructor := script.Constructor(0, func(g *Global, c script.Call) *script.Object { return g.constructCustomElement(c, name) })
	return script.Interface{Name: name, Parent: parent, Members: slices.Concat(append(members, []script.Member{constructor})...)}
}

// inheritedKeyword is that of the nearest element that has a valid one.
func inheritedKeyword(n *dom.Node, attribute string, keywords ...string) string {
	const invalid = "inherit"
	for ; n != nil; n = n.Parent {
		if keyword := n.Keyword(attribute, invalid, keywords...); keyword != invalid {
			return keyword
		}
	}
	return invalid
}

const untilFound = "until-found"

func hiddenState(g *Global, n *dom.Node) script.Value {
	if n.Keyword("hidden", "", untilFound) != "" {
		return g.Realm.String(untilFound)
	}
	return g.Realm.Bool(n.HasAttr("hidden"))
}

func setHidden(g *Global, n *dom.Node, v script.Value) {
	if _, isObject := v.(*script.Object); !isObject && dom.LowerASCII(v.String()) == untilFound {
		n.SetAttr("hidden", untilFound)
	} else {
		n.ToggleAttr("hidden", v.ToBoolean())
	}
	g.commitDOM()
}

func setContentEditable(_ *Global, n *dom.Node, value string) error {
	switch state := dom.LowerASCII(value); state {
	case "inherit":
		n.RemoveAttr("contenteditable")
	case "true", "false", "plaintext-only":
		n.SetAttr("contenteditable", state)
	default:
		return &dom.Exception{Name: "SyntaxError", Message: "The value provided ('" + value + "') is not one of 'true', 'false', 'plaintext-only', or 'inherit'."}
	}
	return nil
}

// https://html.spec.whatwg.org/multipage/popover.html
func popoverMembers() []script.Member {
	return []script.Member{
		nodeAttribute("popover", func(n *dom.Node) *string { return emptyAsNull(n.PopoverType()) }, setOrRemove("popover")),
		domAction("showPopover", 0, func(_ *Global, n *dom.Node, _ script.Call) error { return n.ShowPopover() }),
		domAction("hidePopover", 0, func(_ *Global, n *dom.Node, _ script.Call) error { return n.HidePopover() }),
		domMethod("togglePopover", 0, func(_ *Global, n *dom.Node, c script.Call) (bool, error) {
			force, toggle := c.Arg(0), n.HidePopover
			if _, isOptions := force.(*script.Object); isOptions {
				force = c.Dictionary(0).Get("force")
			}
			if script.IsNullish(force) && !n.Has(dom.PopoverOpen) || !script.IsNullish(force) && force.ToBoolean() {
				toggle = n.ShowPopover
			}
			err := toggle()
			return n.Has(dom.PopoverOpen), err
		}),
	}
}

// A dataset is the value behind an element's DOMStringMap.
type dataset struct{ *dom.Node }

// dataAttribute is the attribute for a key. It is "" for a key with a lower-case letter after a dash.
func dataAttribute(key string) string {
	name := append(make([]byte, 0, 32), "data-"...)
	for i := range len(key) {
		switch c := key[i]; {
		case 'A' <= c && c <= 'Z':
			name = append(name, '-', c+'a'-'A')
		case 'a' <= c && c <= 'z' && i > 0 && key[i-1] == '-':
			return ""
		default:
			name = append(name, c)
		}
	}
	return string(name)
}

func (d dataset) keys() []string {
	var keys []string
	for _, a := range d.Attributes() {
		name, ok := strings.CutPrefix(a.Name(), "data-")
		if !ok || dom.LowerASCII(name) != name {
			continue
		}
		var key []byte
		for i := range len(name) {
			if c := name[i]; 'a' <= c && c <= 'z' && i > 0 && name[i-1] == '-' {
				key[len(key)-1] = c + 'A' - 'a'
			} else {
				key = append(key, c)
			}
		}
		keys = append(keys, string(key))
	}
	return keys
}

// https://html.spec.whatwg.org/multipage/dom.html#domstringmap
func datasetInterface() script.Interface {
	return script.Interface{Name: "DOMStringMap", Members: []script.Member{script.Named(script.Names[*Global, dataset]{
		Overrides: true, Enumerable: true,
		List: func(_ *Global, d dataset) []string { return d.keys() },
		Get: func(g *Global, d dataset, key string) script.Value {
			if value, ok := d.LookupAttr(dataAttribute(key)); ok {
				return g.Realm.String(value)
			}
			return nil
		},
		Set: func(g *Global, d dataset, key string, v script.Value) {
			value, name := script.ToString(v), dataAttribute(key)
			if name == "" {
				g.Realm.Throw("SyntaxError", "Failed to set a named property '"+key+"' on 'DOMStringMap': '"+key+"' is not a valid property name.")
			}
			g.Realm.Check(d.SetAttribute(name, value))
			g.commitDOM()
		},
		Delete: func(g *Global, d dataset, key string) {
			d.RemoveAttr(dataAttribute(key))
			g.commitDOM()
		},
	})}}
}
