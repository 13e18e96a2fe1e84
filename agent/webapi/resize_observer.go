package webapi

import (
	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

// sameObjects keeps the objects that an entry's attributes give, each made when it is first read.
type sameObjects map[string]*script.Object

func (s *sameObjects) get(name string, build func() *script.Object) *script.Object {
	if *s == nil {
		*s = sameObjects{}
	}
	if (*s)[name] == nil {
		(*s)[name] = build()
	}
	return (*s)[name]
}

type resizeEntry struct {
	page.ResizeEntry
	objects sameObjects
}

type observedSize struct{ inline, block float64 }

// https://drafts.csswg.org/resize-observer/#api
func resizeObserverInterfaces() []script.Interface {
	sizes := func(name string, box page.ObservedBox) script.Member {
		return script.Getter(name, func(g *Global, e *resizeEntry) *script.Object {
			return e.objects.get(name, func() *script.Object {
				width, height := e.Size(box)
				return g.Realm.Freeze(g.Realm.NewArray([]script.Value{g.Realm.Wrap("ResizeObserverSize", observedSize{width, height})}))
			})
		})
	}
	return []script.Interface{
		{Name: "ResizeObserver", Members: []script.Member{
			script.Constructor(1, func(g *Global, c script.Call) *page.ResizeObserver {
				callback, self := c.Callback(0), c.Object()
				return g.Window.NewResizeObserver(func(entries []page.ResizeEntry) {
					list := script.ArrayOf(g.Realm, entries, func(e page.ResizeEntry) *script.Object {
						return g.Realm.Wrap("ResizeObserverEntry", &resizeEntry{ResizeEntry: e})
					})
					g.Realm.Call(script.Entry{Name: "ResizeObserverCallback", Type: timeline.UserCallback}, callback, self, list, self)
				})
			}),
			script.Action("observe", 1, func(_ *Global, o *page.ResizeObserver, c script.Call) {
				target := script.Arg[*dom.Node](c, 0, "Element")
				box := c.Dictionary(1).Enum("box", "ResizeObserverBoxOptions", string(page.ContentBox), string(page.BorderBox), string(page.DevicePixelContentBox))
				o.Observe(target, page.ObservedBox(box))
			}),
			script.Action("unobserve", 1, func(_ *Global, o *page.ResizeObserver, c script.Call) {
				o.Unobserve(script.Arg[*dom.Node](c, 0, "Element"))
			}),
			script.Action("disconnect", 0, func(_ *Global, o *page.ResizeObserver, _ script.Call) { o.Disconnect() }),
		}},
		{Name: "ResizeObserverEntry", Members: []script.Member{
			script.Getter("target", func(g *Global, e *resizeEntry) *script.Object { return g.wrapNode(e.Target) }),
			script.Getter("contentRect", func(g *Global, e *resizeEntry) *script.Object {
				return e.objects.get("contentRect", func() *script.Object { return g.wrapReadOnlyRect(e.Content) })
			}),
			sizes("borderBoxSize", page.BorderBox), sizes("contentBoxSize", page.ContentBox),
			sizes("devicePixelContentBoxSize", page.DevicePixelContentBox),
		}},
		{Name: "ResizeObserverSize", Members: []script.Member{
			script.Getter("inlineSize", func(_ *Global, s observedSize) float64 { return s.inline }),
			script.Getter("blockSize", func(_ *Global, s observedSize) float64 { return s.block }),
		}},
	}
}
