package webapi

import (
	"slices"

	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/render/css"
)

// A mediaList is the value behind a MediaList.
type mediaList struct {
	queries *css.MediaList
	set     func(css.MediaList)
}

// index finds the one query in text, which it also gives parsed.
func (l mediaList) index(text string) (int, css.MediaList) {
	parsed := css.ParseMedia(text)
	return slices.Index(l.queries.Queries(), parsed.String()), parsed
}

// https://drafts.csswg.org/cssom/#the-medialist-interface
func mediaInterfaces() []script.Interface {
	text := func(_ *Global, l mediaList) string { return l.queries.String() }
	listen := func(name, method string) script.Member {
		return script.Action(name, 1, func(g *Global, _ *page.MediaQuery, c script.Call) {
			g.Realm.Callback(g.Realm.Prototype("EventTarget").Get(method)).Invoke(c.This, g.Realm.String("change"), c.Arg(0))
		})
	}
	return []script.Interface{
		{Name: "MediaList", Members: []script.Member{
			script.Attribute("mediaText", text, func(_ *Global, l mediaList, v script.Value) { l.set(css.ParseMedia(textOrEmpty(v))) }),
			script.Method("toString", 0, func(g *Global, l mediaList, _ script.Call) string { return text(g, l) }),
			script.Indexed(func(_ *Global, l mediaList) int { return len(*l.queries) }, func(_ *Global, l mediaList, i int) string { return l.queries.Queries()[i] }),
			script.Method("item", 1, func(_ *Global, l mediaList, c script.Call) *string {
				if i, queries := c.Uint(0), l.queries.Queries(); i < len(queries) {
					return &queries[i]
				}
				return nil
			}),
			script.Action("appendMedium", 1, func(_ *Global, l mediaList, c script.Call) {
				if i, parsed := l.index(c.String(0)); i < 0 && len(parsed) == 1 {
					l.set(append(*l.queries, parsed...))
				}
			}),
			script.Action("deleteMedium", 1, func(_ *Global, l mediaList, c script.Call) {
				i, _ := l.index(c.String(0))
				if i < 0 {
					c.Throw("NotFoundError", "Failed to delete '"+c.String(0)+"'.")
				}
				l.set(slices.Delete(*l.queries, i, i+1))
			}),
		}},
		{Name: "MediaQueryList", Parent: "EventTarget", Members: append(eventHandlers("change"),
			script.Getter("media", func(_ *Global, q *page.MediaQuery) string { return q.Media.String() }),
			script.Getter("matches", func(_ *Global, q *page.MediaQuery) bool { return q.Matches() }),
			listen("addListener", "addEventListener"),
			listen("removeListener", "removeEventListener"),
		)},
		{Into: []string{windowGlobal}, Members: []script.Member{
			script.Function("matchMedia", 1, func(g *Global, c script.Call) *script.Object {
				q := g.Window.MatchMedia(c.String(0))
				return g.bindTarget(&q.EventTarget, g.Realm.Wrap("MediaQueryList", q))
			}),
		}},
	}
}
