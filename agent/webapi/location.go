package webapi

import (
	"strings"

	"miniagent/agent/network"
	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/dom"
)

// locationParts declares the parts of a URL that a location has. navigate is
// nil for one that is read-only.
func locationParts(href func(*Global) string, navigate func(*Global, string)) []script.Member {
	parsed := func(g *Global) *network.URL {
		u, err := network.ParseURL(href(g), "")
		g.Realm.Check(err)
		return u
	}
	members := []script.Member{script.Function("toString", 0, func(g *Global, _ script.Call) string { return href(g) })}
	for _, part := range urlParts() {
		get := func(g *Global, _ any) string { return part.get(parsed(g)) }
		switch {
		case part.name == "username" || part.name == "password":
		case navigate == nil || part.set == nil:
			members = append(members, script.Getter(part.name, get))
		default:
			members = append(members, script.Attribute(part.name, get, func(g *Global, _ any, value string) {
				u := parsed(g)
				old := u.Hash()
				if part.name == "hash" {
					value = "#" + strings.TrimPrefix(value, "#") // even an empty fragment stays in the document
				}
				if part.set(u, value); part.name != "hash" || u.Hash() != old {
					navigate(g, u.String())
				}
			}))
		}
	}
	return members
}

func documentURL(g *Global) string { return g.Window.Document.URL }

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
func locationInterface() script.Interface {
	return script.Interface{Name: "Location", Members: append(locationParts(documentURL, (*Global).assignLocation),
		script.Attribute("href", func(g *Global, _ any) string { return documentURL(g) }, func(g *Global, _ any, ref string) { g.assignLocation(ref) }),
		fixed("ancestorOrigins", []string{}),
		script.Action("assign", 1, func(g *Global, _ any, c script.Call) { g.assignLocation(c.String(0)) }),
		script.Action("replace", 1, func(g *Global, _ any, c script.Call) { g.navigate(c.String(0), true) }),
		script.Action("reload", 0, func(g *Global, _ any, _ script.Call) { g.Window.Traverse(0) }),
	)}
}

// assignLocation replaces the history entry of a page that is still loading.
func (g *Global) assignLocation(ref string) { g.navigate(ref, g.Window.Milestones.LoadEnd == 0) }

func (g *Global) navigate(ref string, replace bool) {
	url, err := network.Resolve(ref, g.baseURL())
	if err != nil {
		g.Realm.Throw("SyntaxError", err.Error())
	}
	g.Scope.Page.Navigate(page.Navigation{URL: url, Replace: replace})
}

// locationMember is the location attribute of a window and of its document.
func locationMember() script.Member {
	return script.Attribute("location", func(g *Global, this any) *script.Object {
		if node, ok := this.(*dom.Node); ok && node.Doc != g.Window.Document {
			return nil
		}
		return g.singleton("location", newLocation)
	}, func(g *Global, _ any, ref string) { g.assignLocation(ref) })
}

// newLocation gives the object its members as its own, so that they can be
// spread and stringified.
func newLocation(g *Global) *script.Object {
	r := g.Realm
	location := r.Wrap("Location", g.Window)
	r.CallBuiltin("Object", "defineProperties", location, r.CallBuiltin("Object", "getOwnPropertyDescriptors", r.Prototype("Location")))
	return location
}

func workerLocationInterface() script.Interface {
	href := func(g *Global) string { return g.Scope.URL }
	return script.Interface{Name: "WorkerLocation", Members: append(locationParts(href, nil),
		script.Getter("href", func(g *Global, _ any) string { return href(g) }),
	)}
}

// https://html.spec.whatwg.org/multipage/webappapis.html#windoworworkerglobalscope-mixin
func originMembers() []script.Member {
	return []script.Member{
		script.Getter("origin", func(g *Global, _ any) string { return g.Scope.Client.Origin() }).Replaceable(),
		script.Getter("isSecureContext", func(g *Global, _ any) bool {
			u, err := network.ParseURL(g.Scope.Client.Origin(), "")
			return err == nil && network.IsSecure(u)
		}),
		fixed("crossOriginIsolated", false),
	}
}
