package webapi

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render/style"
)

// A styleObject is the value behind a CSSStyleDeclaration.
type styleObject interface {
	value(g *Global, name string) string
	names(g *Global) []string
	// block gives nil for a style that is not a list of declarations.
	block(g *Global) *style.Declarations
	// edit calls change, which reports whether it did anything. Name is for the error of a read-only style.
	edit(g *Global, name string, change func(*style.Declarations) bool)
}

type inlineStyle struct{ element *dom.Node }

func (s inlineStyle) block(g *Global) *style.Declarations { return g.styles().Inline(s.element) }
func (s inlineStyle) value(g *Global, name string) string { return s.block(g).Value(name) }
func (s inlineStyle) names(g *Global) []string            { return s.block(g).Names() }
func (s inlineStyle) edit(g *Global, _ string, change func(*style.Declarations) bool) {
	g.styles().EditInline(s.element, change)
}

type ruleStyle struct{ rule *style.Rule }

func (s ruleStyle) block(*Global) *style.Declarations   { return s.rule.Style }
func (s ruleStyle) value(_ *Global, name string) string { return s.rule.Style.Value(name) }
func (s ruleStyle) names(*Global) []string              { return s.rule.Style.Names() }
func (s ruleStyle) edit(_ *Global, _ string, change func(*style.Declarations) bool) {
	s.rule.EditStyle(change)
}

// descriptorStyle is the style of an @font-face rule.
type descriptorStyle struct{ rule *style.Rule }

func (s descriptorStyle) block(*Global) *style.Declarations { return nil }
func (s descriptorStyle) names(*Global) []string            { return s.rule.DescriptorNames() }
func (s descriptorStyle) value(_ *Global, name string) string {
	text, _ := s.rule.Descriptor(name)
	return text
}

func (s descriptorStyle) edit(g *Global, _ string, _ func(*style.Declarations) bool) {
	g.Scope.Unsupported("changing the descriptors of @font-face")
}

type computedStyle struct {
	element *dom.Node // nil for a pseudo-element that does not exist
	pseudo  style.Pseudo
}

func (s computedStyle) block(*Global) *style.Declarations { return nil }

func (s computedStyle) value(g *Global, name string) string {
	if s.element == nil {
		return ""
	}
	g.Scope.Meter.Add(cost.StyleRead, 1)
	return g.Window.ComputedValue(s.element, s.pseudo, name)
}

func (s computedStyle) names(g *Global) []string {
	if s.element == nil || !g.Window.UpdateStyleOf(s.element, "getComputedStyle") {
		return nil
	}
	computed := g.styles().Computed(s.element, s.pseudo)
	if computed == nil {
		return nil
	}
	return append(slices.Clip(style.LonghandNames()), g.styles().CustomNames(computed)...)
}

func (s computedStyle) edit(g *Global, name string, _ func(*style.Declarations) bool) {
	if name == "" {
		g.Realm.Throw("NoModificationAllowedError", "These styles are computed, and therefore read-only.")
	}
	g.Realm.Throw("NoModificationAllowedError", "These styles are computed, and therefore the '"+name+"' property is read-only.")
}

func setProperty(g *Global, s styleObject, name, text string, important bool) {
	g.Scope.Meter.Add(cost.StyleWrite, 1)
	s.edit(g, name, func(block *style.Declarations) bool { return block.Set(name, text, important) })
}

func setCSSText(g *Global, s styleObject, v script.Value) {
	text := textOrEmpty(v)
	s.edit(g, "", func(block *style.Declarations) bool {
		block.SetText(text)
		g.Scope.Meter.Add(cost.StyleWrite, max(1, strings.Count(text, ":")))
		return true
	})
}

// textOrEmpty converts a string for which null is empty.
func textOrEmpty(v script.Value) string {
	if goja.IsNull(v) {
		return ""
	}
	return script.ToString(v)
}

func (g *Global) styleOf(el *dom.Node) *script.Object {
	slot := style.ScriptSlot(el)
	object, ok := (*slot).(*script.Object)
	if !ok {
		object = g.wrapStyle(inlineStyle{el})
		*slot = object
	}
	return object
}

// https://drafts.csswg.org/cssom/#dom-window-getcomputedstyle
func getComputedStyle(g *Global, c script.Call) *script.Object {
	s := computedStyle{element: script.Arg[*dom.Node](c, 0, "Element")}
	if text := c.NullableString(1); c.Has(1) && text != "" {
		pseudo, known := style.PseudoNamed(dom.LowerASCII(strings.TrimLeft(text, ":")))
		if isLegacy := pseudo == style.Before || pseudo == style.After; known && (text[0] == ':' || isLegacy) {
			s.pseudo = pseudo
		} else if text[0] == ':' {
			s.element = nil
		}
	}
	return g.wrapStyle(s)
}

// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
func declarationInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "CSSStyleDeclaration", Members: []script.Member{
			script.Attribute("cssText", cssText, setCSSText),
			script.Getter("length", func(g *Global, s styleObject) int { return len(s.names(g)) }),
			script.Getter("parentRule", func(g *Global, s styleObject) *script.Object {
				owner, _ := s.(ruleStyle)
				return g.wrapRule(owner.rule)
			}),
			script.Attribute("cssFloat", func(g *Global, s styleObject) string { return s.value(g, "float") },
				func(g *Global, s styleObject, v script.Value) { setProperty(g, s, "float", textOrEmpty(v), false) }),
			script.Method("item", 1, func(g *Global, s styleObject, c script.Call) string {
				if i, names := c.Uint(0), s.names(g); i < len(names) {
					return names[i]
				}
				return ""
			}),
			script.Method("getPropertyValue", 1, func(g *Global, s styleObject, c script.Call) string { return s.value(g, c.String(0)) }).Costs(cost.DOMRead),
			script.Method("getPropertyPriority", 1, func(g *Global, s styleObject, c script.Call) string {
				if name, block := c.String(0), s.block(g); block != nil && block.IsImportant(name) {
					return "important"
				}
				return ""
			}),
			script.Action("setProperty", 2, func(g *Global, s styleObject, c script.Call) {
				name, text, priority := c.String(0), textOrEmpty(c.Arg(1)), ""
				if c.Has(2) {
					priority = textOrEmpty(c.Arg(2))
				}
				if priority == "" || strings.EqualFold(priority, "important") {
					setProperty(g, s, name, text, priority != "")
				}
			}).Costs(cost.DOMRead),
			script.Method("removeProperty", 1, func(g *Global, s styleObject, c script.Call) (old string) {
				name := c.String(0)
				s.edit(g, name, func(block *style.Declarations) bool {
					old = block.Value(name)
					return block.Remove(name)
				})
				return old
			}),
		}},
		{Into: []string{"HTMLElement", "SVGElement", "MathMLElement"}, Members: []script.Member{
			script.Attribute("style", (*Global).styleOf, func(g *Global, el *dom.Node, v script.Value) { setCSSText(g, inlineStyle{el}, v) }),
		}},
		{Into: []string{windowGlobal}, Members: []script.Member{script.Function("getComputedStyle", 1, getComputedStyle)}},
	}
}

func cssText(g *Global, s styleObject) string {
	if descriptors, ok := s.(descriptorStyle); ok {
		return descriptors.rule.DescriptorText()
	}
	if block := s.block(g); block != nil {
		return block.String()
	}
	return ""
}

func (g *Global) wrapStyle(s styleObject) *script.Object {
	if g.style.declarations == nil {
		g.resolveStyleNames()
	}
	return g.Realm.Wrap("CSSStyleDeclaration", s)
}

// resolveStyleNames gives style objects an attribute for each property, and their indexes.
// There are about a thousand names and a page uses few, so each accessor is made when
// its first lookup falls through to a proxy at the end of the prototype chain.
func (g *Global) resolveStyleNames() {
	r := g.Realm
	prototype := r.Prototype("CSSStyleDeclaration")
	g.style.declarations = prototype
	r.Check(prototype.DefineDataPropertySymbol(goja.SymIterator, r.BuiltinPrototype("Array").Get("values"), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	proxy := r.VM.NewProxy(r.VM.NewObject(), &goja.ProxyTrapConfig{
		Has: func(target *script.Object, key string) bool {
			return style.IsProperty(propertyNamed(key)) || target.Get(key) != nil
		},
		Get: func(target *script.Object, key string, receiver script.Value) script.Value {
			s, ok := script.Unwrap[styleObject](r, receiver)
			if i, err := strconv.Atoi(key); ok && err == nil {
				if names := s.names(g); i >= 0 && i < len(names) {
					return r.String(names[i])
				}
			} else if name, known := g.defineStyleName(key); ok && known {
				return r.String(s.value(g, name))
			}
			return r.CallBuiltin("Reflect", "get", target, r.String(key), receiver)
		},
		Set: func(target *script.Object, key string, v, receiver script.Value) bool {
			s, ok := script.Unwrap[styleObject](r, receiver)
			if name, known := g.defineStyleName(key); ok && known {
				setProperty(g, s, name, textOrEmpty(v), false)
				return true
			}
			return r.CallBuiltin("Reflect", "set", target, r.String(key), v, receiver).ToBoolean()
		},
		OwnKeys: func(*script.Object) *script.Object { return script.ArrayOf(r, attributeNames(), r.String) },
		GetOwnPropertyDescriptor: func(_ *script.Object, key string) goja.PropertyDescriptor {
			if !style.IsProperty(propertyNamed(key)) {
				return goja.PropertyDescriptor{}
			}
			return goja.PropertyDescriptor{Value: r.String(""), Writable: goja.FLAG_TRUE, Enumerable: goja.FLAG_TRUE, Configurable: goja.FLAG_TRUE}
		},
	})
	r.Check(prototype.SetPrototype(r.VM.ToValue(proxy).(*script.Object)))
}

// defineStyleName defines the accessor for key, if key stands for a property.
func (g *Global) defineStyleName(key string) (name string, known bool) {
	if name = propertyNamed(key); !style.IsProperty(name) {
		return "", false
	}
	r := g.Realm
	this := func(c goja.FunctionCall) styleObject {
		s, ok := script.Unwrap[styleObject](r, c.This)
		if !ok {
			r.ThrowTypeError("Illegal invocation")
		}
		return s
	}
	get := r.NewFunction("get "+key, 0, func(c goja.FunctionCall) script.Value {
		r.Meter.Add(cost.DOMRead, 1)
		return r.String(this(c).value(g, name))
	})
	set := r.NewFunction("set "+key, 1, func(c goja.FunctionCall) script.Value {
		setProperty(g, this(c), name, textOrEmpty(c.Argument(0)), false)
		return script.Undefined()
	})
	// A page that has frozen the prototype goes on through the proxy.
	_ = g.style.declarations.DefineAccessorProperty(key, get, set, goja.FLAG_TRUE, goja.FLAG_TRUE)
	return name, true
}

// propertyNamed turns an attribute such as marginTop or webkitTransform into the name of a property.
func propertyNamed(key string) string {
	if strings.Contains(key, "-") {
		return key
	}
	var name []byte
	if strings.HasPrefix(key, "webkit") {
		name = append(name, '-')
	}
	for _, c := range []byte(key) {
		if 'A' <= c && c <= 'Z' {
			name = append(name, '-', c+'a'-'A')
		} else {
			name = append(name, c)
		}
	}
	return string(name)
}

// attributeNamed is the reverse of propertyNamed.
func attributeNamed(property string) string {
	if strings.HasPrefix(property, "--") {
		return property
	}
	parts := strings.Split(strings.TrimPrefix(property, "-"), "-")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.ToUpper(parts[i][:1]) + parts[i][1:]
	}
	return strings.Join(parts, "")
}

func attributeNames() []string {
	names := style.PropertyNames()
	for i, name := range names {
		names[i] = attributeNamed(name)
	}
	slices.Sort(names)
	return names
}
