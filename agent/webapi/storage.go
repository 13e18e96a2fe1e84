package webapi

import (
	"miniagent/agent/cost"
	"miniagent/agent/page"
	"miniagent/agent/script"
)

// https://html.spec.whatwg.org/multipage/webstorage.html#the-storage-interface
func storageInterface() script.Interface {
	get := func(g *Global, s *page.Storage, key string) *string {
		if value, ok := s.Get(key); ok {
			g.Scope.Meter.Add(cost.CloneByte, len(value))
			return &value
		}
		return nil
	}
	set := func(g *Global, s *page.Storage, key string, v script.Value) {
		value := script.ToString(v)
		g.Scope.Meter.Add(cost.Storage, 1)
		g.Scope.Meter.Add(cost.CloneByte, len(value))
		g.Realm.Check(s.Set(key, value))
	}
	return script.Interface{Name: "Storage", Members: []script.Member{
		script.Getter("length", func(_ *Global, s *page.Storage) int { return s.Len() }),
		script.Method("key", 1, func(_ *Global, s *page.Storage, c script.Call) *string {
			if i := c.Uint(0); i < s.Len() {
				return &s.Keys()[i]
			}
			return nil
		}),
		script.Method("getItem", 1, func(g *Global, s *page.Storage, c script.Call) *string { return get(g, s, c.String(0)) }).Costs(cost.Storage),
		script.Action("setItem", 2, func(g *Global, s *page.Storage, c script.Call) { set(g, s, c.String(0), c.Arg(1)) }),
		script.Action("removeItem", 1, func(_ *Global, s *page.Storage, c script.Call) { s.Remove(c.String(0)) }).Costs(cost.Storage),
		script.Action("clear", 0, func(_ *Global, s *page.Storage, _ script.Call) { s.Clear() }).Costs(cost.Storage),
		script.Named(script.Names[*Global, *page.Storage]{
			List: func(_ *Global, s *page.Storage) []string { return s.Keys() },
			Get: func(g *Global, s *page.Storage, key string) script.Value {
				if value := get(g, s, key); value != nil {
					return g.Realm.String(*value)
				}
				return nil
			},
			Set:        set,
			Delete:     func(_ *Global, s *page.Storage, key string) { s.Remove(key) },
			Enumerable: true,
		}),
	}}
}

func storageMembers() []script.Member {
	area := func(name string, session bool) script.Member {
		return singleton(name, func(g *Global) *script.Object {
			return g.Realm.Wrap("Storage", g.Scope.Page.Storages.Area(g.Scope.Client.Origin(), session))
		})
	}
	return []script.Member{area("localStorage", false), area("sessionStorage", true)}
}

// https://html.spec.whatwg.org/multipage/dom.html#dom-document-cookie
func cookieMember() script.Member {
	return script.Attribute("cookie",
		func(g *Global, _ any) string { return g.Scope.Client.Cookie(g.Window.Document.URL) },
		func(g *Global, _ any, line string) { g.Scope.Client.SetCookie(g.Window.Document.URL, line) },
	).Costs(cost.Storage)
}
