package webapi

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render/css"
	"miniagent/render/style"
)

// cssomObjects are the wrapper of a sheet or rule, and those of its parts.
type cssomObjects struct{ self, rules, media, style *script.Object }

func objectsIn(slot *any) *cssomObjects {
	if *slot == nil {
		*slot = new(cssomObjects)
	}
	return (*slot).(*cssomObjects)
}

// wrapOnce fills an empty place with a new wrapper.
func wrapOnce[T any](g *Global, place **script.Object, class string, value T) *script.Object {
	if *place == nil {
		*place = g.Realm.Wrap(class, value)
	}
	return *place
}

func (g *Global) wrapSheet(s *style.Sheet) *script.Object {
	if s == nil {
		return nil
	}
	return wrapOnce(g, &objectsIn(&s.Script).self, "CSSStyleSheet", s)
}

// A sheetList is the value behind a StyleSheetList.
type sheetList func() []*style.Sheet

// liveList declares the members of a list that is read anew for each use.
func liveList[L ~func() []T, T any](wrap func(*Global, T) *script.Object) []script.Member {
	return []script.Member{
		script.Indexed(func(_ *Global, l L) int { return len(l()) }, func(g *Global, l L, i int) *script.Object { return wrap(g, l()[i]) }),
		script.Method("item", 1, func(g *Global, l L, c script.Call) *script.Object {
			if i, items := c.Uint(0), l(); i < len(items) {
				return wrap(g, items[i])
			}
			return nil
		}),
	}
}

func nullIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// https://drafts.csswg.org/cssom/#css-style-sheets
func sheetInterfaces() []script.Interface {
	rules := func(g *Global, s *style.Sheet) *script.Object {
		return wrapOnce(g, &objectsIn(&s.Script).rules, "CSSRuleList", ruleList(s.Rules))
	}
	deleteRule := func(_ *Global, s *style.Sheet, c script.Call) { c.Check(s.DeleteRule(c.Uint(0))) }
	sheetOf := func(g *Global, el *dom.Node) *script.Object { return g.wrapSheet(g.styles().SheetOf(el)) }
	return []script.Interface{
		{Name: "StyleSheet", Members: []script.Member{
			script.Getter("type", func(*Global, *style.Sheet) string { return "text/css" }),
			script.Getter("href", func(_ *Global, s *style.Sheet) *string { return nullIfEmpty(s.URL) }),
			script.Getter("ownerNode", func(g *Global, s *style.Sheet) *script.Object { return g.wrapNode(s.Owner) }),
			script.Getter("parentStyleSheet", func(g *Global, s *style.Sheet) *script.Object { return g.wrapSheet(s.ParentSheet()) }),
			script.Getter("title", func(_ *Global, s *style.Sheet) *string {
				if s.Owner == nil {
					return nil
				}
				return nullIfEmpty(s.Owner.Attr("title"))
			}),
			script.Attribute("media", func(g *Global, s *style.Sheet) *script.Object {
				return wrapOnce(g, &objectsIn(&s.Script).media, "MediaList", mediaList{&s.Media, s.SetMedia})
			}, func(_ *Global, s *style.Sheet, text string) { s.SetMedia(css.ParseMedia(text)) }),
			script.Attribute("disabled", func(_ *Global, s *style.Sheet) bool { return s.Disabled },
				func(_ *Global, s *style.Sheet, on bool) { s.SetDisabled(on) }),
		}},
		{Name: "CSSStyleSheet", Parent: "StyleSheet", Members: []script.Member{
			script.Constructor(0, newSheet),
			script.Getter("ownerRule", func(g *Global, s *style.Sheet) *script.Object { return g.wrapRule(s.OwnerRule) }),
			script.Getter("cssRules", rules),
			script.Getter("rules", rules),
			script.Method("insertRule", 1, func(g *Global, s *style.Sheet, c script.Call) int { return g.insertRule(s.InsertRule, c) }),
			script.Action("deleteRule", 1, deleteRule),
			script.Action("removeRule", 0, deleteRule),
			script.Method("addRule", 0, func(_ *Global, s *style.Sheet, c script.Call) int {
				index := len(s.Rules())
				if c.Has(2) {
					index = c.Uint(2)
				}
				c.Check(s.InsertRule(c.String(0)+" { "+c.String(1)+" }", index))
				return -1
			}),
			script.Action("replaceSync", 1, replaceSheet),
			script.Method("replace", 1, func(g *Global, s *style.Sheet, c script.Call) *script.Promise {
				replaceSheet(g, s, c)
				done := g.Realm.NewPromise()
				done.Resolve(c.This)
				return done
			}).Rejects(),
		}},
		{Name: "StyleSheetList", Members: liveList[sheetList]((*Global).wrapSheet)},
		{Into: []string{"HTMLLinkElement", "SVGStyleElement"}, Members: []script.Member{script.Getter("sheet", sheetOf)}},
		{Into: []string{"HTMLStyleElement"}, Members: []script.Member{
			script.Getter("sheet", sheetOf),
			script.Attribute("disabled", func(g *Global, el *dom.Node) bool {
				s := g.styles().SheetOf(el)
				return s != nil && s.Disabled
			}, func(g *Global, el *dom.Node, on bool) {
				if s := g.styles().SheetOf(el); s != nil {
					s.SetDisabled(on)
				}
			}),
		}},
		{Into: []string{"Document", "ShadowRoot"}, Members: []script.Member{
			script.Getter("styleSheets", func(g *Global, root *dom.Node) *script.Object {
				return wrapOnce(g, &objectsIn(g.styles().TreeSlot(root)).self, "StyleSheetList", sheetList(func() []*style.Sheet { return g.styles().Sheets(root) }))
			}),
			script.Attribute("adoptedStyleSheets", (*Global).adoptedSheets, func(g *Global, root *dom.Node, v script.Value) {
				items := g.Realm.Sequence(v)
				sheets := g.adoptable(items)
				array := script.ProxyTarget(g.adoptedSheets(root))
				g.Realm.Check(array.Set("length", 0))
				for i, item := range items {
					g.Realm.Check(array.Set(strconv.Itoa(i), item))
				}
				g.styles().Adopt(root, sheets)
			}),
		}},
	}
}

func newSheet(g *Global, c script.Call) *style.Sheet {
	s, options := g.styles().NewSheet(), c.Dictionary(0)
	s.Disabled, s.Media = options.Bool("disabled"), css.ParseMedia(options.String("media", ""))
	objectsIn(&s.Script).self = c.Object()
	return s
}

func (g *Global) insertRule(insert func(string, int) error, c script.Call) int {
	text, index := c.String(0), c.Uint(1)
	g.Scope.Meter.Add(cost.CSSByte, len(text))
	c.Check(insert(text, index))
	return index
}

func replaceSheet(g *Global, s *style.Sheet, c script.Call) {
	if !s.IsConstructed() {
		c.Throw("NotAllowedError", "Can't call replace on non-constructed CSSStyleSheets.")
	}
	text := c.String(0)
	g.Scope.Meter.Add(cost.CSSByte, len(text))
	s.Replace(text)
}

// adoptable converts values that must be constructed sheets.
func (g *Global) adoptable(items []script.Value) []*style.Sheet {
	sheets := make([]*style.Sheet, len(items))
	for i, item := range items {
		s, ok := script.Unwrap[*style.Sheet](g.Realm, item)
		if !ok {
			g.Realm.ThrowTypeError("Failed to convert value to 'CSSStyleSheet'.")
		}
		if sheets[i] = s; !s.IsConstructed() {
			g.Realm.Throw("NotAllowedError", "Can't adopt non-constructed stylesheets.")
		}
	}
	return sheets
}

// adoptedSheets is an array that passes each change on to the engine.
//
// https://webidl.spec.whatwg.org/#es-observable-array
func (g *Global) adoptedSheets(root *dom.Node) *script.Object {
	r, place := g.Realm, &objectsIn(g.styles().TreeSlot(root)).rules
	if *place != nil {
		return *place
	}
	proxy := r.VM.NewProxy(r.NewArray(nil), &goja.ProxyTrapConfig{
		Set: func(array *script.Object, key string, v, _ script.Value) bool {
			if _, err := strconv.Atoi(key); err == nil {
				g.adoptable([]script.Value{v})
			}
			r.Check(array.Set(key, v))
			g.styles().Adopt(root, g.adoptable(slices.DeleteFunc(r.Sequence(array), script.IsNullish)))
			return true
		},
	})
	*place = r.VM.ToValue(proxy).(*script.Object)
	return *place
}
