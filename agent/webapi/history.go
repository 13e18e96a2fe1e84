package webapi

import (
	"cmp"
	"strings"

	"miniagent/agent/network"
	"miniagent/agent/script"
)

// history is the state behind a window's History object.
type history struct {
	scrollRestoration string
	// The state attribute gives one object for as long as the entry lasts.
	clone *script.Clone
	state script.Value
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface
func historyInterface() script.Interface {
	traverse := func(name string, delta func(script.Call) int) script.Member {
		return script.Action(name, 0, func(g *Global, _ any, c script.Call) { g.Window.Traverse(delta(c)) })
	}
	update := func(name string, replace bool) script.Member {
		return script.Action(name, 2, func(g *Global, _ any, c script.Call) {
			state, url := g.serialize(c, c.Arg(0), nil, nil), documentURL(g)
			if c.NullableString(2) != "" {
				url = g.resolveArgument(c, 2, "SecurityError")
			}
			if network.Origin(url) != g.Scope.Client.Origin() || strings.HasPrefix(url, "blob:") {
				c.Throw("SecurityError", "A history state object with URL '"+url+"' cannot be created in a document with URL '"+documentURL(g)+"'.")
			}
			g.Window.PushState(url, &state, replace)
		})
	}
	return script.Interface{Name: "History", Members: []script.Member{
		script.Getter("length", func(g *Global, _ any) int { return g.Scope.Page.History.Len() }),
		script.Getter("state", func(g *Global, _ any) script.Value { return g.historyState(g.Scope.Page.History.State()) }),
		script.Attribute("scrollRestoration", func(_ *Global, h *history) string { return cmp.Or(h.scrollRestoration, "auto") },
			func(_ *Global, h *history, mode string) {
				if mode == "auto" || mode == "manual" {
					h.scrollRestoration = mode
				}
			}),
		traverse("go", func(c script.Call) int { return c.Int(0) }),
		traverse("back", func(script.Call) int { return -1 }),
		traverse("forward", func(script.Call) int { return 1 }),
		update("pushState", false), update("replaceState", true),
	}}
}

// historyState deserializes the state of a history entry.
func (g *Global) historyState(state any) script.Value {
	clone, ok := state.(*script.Clone)
	if !ok {
		return script.Null()
	}
	h := &g.web.history
	if h.clone != clone {
		h.clone, h.state = clone, g.Realm.Deserialize(*clone, g.cloner(nil, nil))
	}
	return h.state
}

func historyMember() script.Member {
	return singleton("history", func(g *Global) *script.Object { return g.Realm.Wrap("History", &g.web.history) })
}
