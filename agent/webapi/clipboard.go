package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

// A dataTransfer holds text by media type, in the order in which it was set.
type dataTransfer struct {
	types                     []string
	data                      map[string]string
	dropEffect, effectAllowed string
}

func transferType(c script.Call) string {
	format := dom.LowerASCII(c.String(0))
	if full := map[string]string{"text": "text/plain", "url": "text/uri-list"}[format]; full != "" {
		return full
	}
	return format
}

func (t *dataTransfer) remove(format string) {
	t.types = slices.DeleteFunc(t.types, func(other string) bool { return other == format })
	delete(t.data, format)
}

// clipboardInterfaces reach the tab's own clipboard, and never the system's.
//
// https://w3c.github.io/clipboard-apis/#async-clipboard-api
func clipboardInterfaces() []script.Interface {
	later := func(name string, required int, work func(g *Global, text string) script.Value) script.Member {
		return script.Function(name, required, func(g *Global, c script.Call) *script.Object {
			promise, text := g.Realm.NewPromise(), c.StringOr(0, "")
			g.Scope.Tasks.DOM.Post("clipboard", func() { g.settle(promise, "Clipboard."+name, func() script.Value { return work(g, text) }) })
			return promise.Object
		})
	}
	effect := func(name string, field func(*dataTransfer) *string) script.Member {
		return script.Attribute(name, func(_ *Global, t *dataTransfer) string { return *field(t) }, func(_ *Global, t *dataTransfer, v string) { *field(t) = v })
	}
	return []script.Interface{
		{Into: []string{"Navigator"}, Members: []script.Member{viewportObject("clipboard", "Clipboard")}},
		{Name: "Clipboard", Parent: "EventTarget", Members: []script.Member{
			later("readText", 0, func(g *Global, _ string) script.Value { return g.Realm.String(g.Window.Page.Clipboard) }),
			later("writeText", 1, func(g *Global, text string) script.Value {
				g.Window.Page.Clipboard = text
				return nil
			}),
		}},
		{Name: "DataTransfer", Members: []script.Member{
			script.Constructor(0, func(*Global, script.Call) *dataTransfer {
				return &dataTransfer{data: map[string]string{}, dropEffect: "none", effectAllowed: "none"}
			}),
			script.Getter("types", func(_ *Global, t *dataTransfer) []string { return t.types }),
			script.Method("getData", 1, func(_ *Global, t *dataTransfer, c script.Call) string { return t.data[transferType(c)] }),
			script.Action("setData", 2, func(_ *Global, t *dataTransfer, c script.Call) {
				format := transferType(c)
				t.remove(format)
				t.types, t.data[format] = append(t.types, format), c.String(1)
			}),
			script.Action("clearData", 0, func(_ *Global, t *dataTransfer, c script.Call) {
				if c.Has(0) {
					t.remove(transferType(c))
				} else {
					t.types, t.data = nil, map[string]string{}
				}
			}),
			effect("dropEffect", func(t *dataTransfer) *string { return &t.dropEffect }),
			effect("effectAllowed", func(t *dataTransfer) *string { return &t.effectAllowed }),
			missing("DataTransfer.", "items files setDragImage"),
		}},
	}
}
