package webapi

import (
	"slices"
	"strings"

	"miniagent/agent/network"
	"miniagent/agent/script"
)

// A urlPart is one of the attributes that URL and Location share.
type urlPart struct {
	name string
	get  func(*network.URL) string
	set  func(*network.URL, string) // nil if it is read-only
}

func urlParts() []urlPart {
	return []urlPart{
		{"origin", func(u *network.URL) string { return network.Origin(u.String()) }, nil},
		{"protocol", (*network.URL).Protocol, (*network.URL).SetProtocol},
		{"username", (*network.URL).Username, (*network.URL).SetUsername},
		{"password", (*network.URL).Password, (*network.URL).SetPassword},
		{"host", (*network.URL).Host, (*network.URL).SetHost},
		{"hostname", (*network.URL).Hostname, (*network.URL).SetHostname},
		{"port", (*network.URL).Port, (*network.URL).SetPort},
		{"pathname", (*network.URL).Pathname, (*network.URL).SetPathname},
		{"search", (*network.URL).Search, (*network.URL).SetSearch},
		{"hash", (*network.URL).Hash, (*network.URL).SetHash},
	}
}

// A urlObject is a URL with the search parameters that follow its query.
type urlObject struct {
	url     *network.URL
	params  *searchParams
	wrapper *script.Object // of params
}

// https://url.spec.whatwg.org/#url-class
func urlInterface() script.Interface {
	href := func(_ *Global, u *urlObject) string { return u.url.String() }
	text := func(g *Global, u *urlObject, _ script.Call) string { return href(g, u) }
	members := []script.Member{
		script.Constructor(1, func(_ *Global, c script.Call) *urlObject {
			u := parseArguments(c)
			if u == nil {
				if _, err := network.ParseURL(c.StringOr(1, "about:blank"), ""); err != nil {
					c.ThrowTypeError("Invalid base URL")
				}
				c.ThrowTypeError("Invalid URL")
			}
			return u
		}),
		script.Static("canParse", 1, func(_ *Global, c script.Call) bool { return parseArguments(c) != nil }),
		script.Static("parse", 1, func(g *Global, c script.Call) *script.Object {
			if u := parseArguments(c); u != nil {
				return g.Realm.Wrap("URL", u)
			}
			return nil
		}),
		script.Static("createObjectURL", 1, func(g *Global, c script.Call) string {
			b := script.Arg[*blob](c, 0, "Blob")
			return g.Scope.Client.CreateBlobURL(b.mediaType, b.content)
		}),
		script.Static("revokeObjectURL", 1, func(g *Global, c script.Call) script.Value {
			g.Scope.Client.RevokeBlobURL(c.String(0))
			return nil
		}),
		script.Attribute("href", href, func(g *Global, u *urlObject, value string) {
			parsed, err := network.ParseURL(value, "")
			if err != nil {
				g.Realm.ThrowTypeError("Failed to set the 'href' property on 'URL': Invalid URL")
			}
			u.url = parsed
			u.changed()
		}),
		script.Getter("searchParams", func(g *Global, u *urlObject) *script.Object {
			if u.params == nil {
				u.params = &searchParams{owner: u}
				u.wrapper = g.Realm.Wrap("URLSearchParams", u.params)
				u.changed()
			}
			return u.wrapper
		}),
		script.Method("toString", 0, text),
		script.Method("toJSON", 0, text),
	}
	for _, part := range urlParts() {
		get := func(_ *Global, u *urlObject) string { return part.get(u.url) }
		if part.set == nil {
			members = append(members, script.Getter(part.name, get))
			continue
		}
		members = append(members, script.Attribute(part.name, get, func(_ *Global, u *urlObject, value string) {
			part.set(u.url, value)
			u.changed()
		}))
	}
	return script.Interface{Name: "URL", Members: members}
}

// parseArguments returns nil for a URL that is not valid.
func parseArguments(c script.Call) *urlObject {
	ref, base := c.String(0), c.StringOr(1, "")
	u, err := network.ParseURL(ref, base)
	if err != nil || c.Has(1) && base == "" {
		return nil
	}
	return &urlObject{url: u}
}

func (u *urlObject) changed() {
	if u.params != nil {
		u.params.pairs = network.ParseQuery(u.url.Query())
	}
}

// baseURL is what the URLs that script gives are relative to.
func (g *Global) baseURL() string {
	if g.Window != nil {
		return g.Window.Document.BaseURL()
	}
	return g.Scope.URL
}

// resolveArgument throws the named error for a URL that is not valid.
func (g *Global) resolveArgument(c script.Call, i int, errorName string) string {
	url, err := network.Resolve(c.String(i), g.baseURL())
	if err != nil {
		c.Throw(errorName, err.Error())
	}
	return url
}

type searchParams struct {
	pairs network.Pairs
	owner *urlObject
}

func (p *searchParams) changed() {
	if p.owner != nil {
		p.owner.url.SetSearch(p.pairs.Encode())
	}
}

// https://url.spec.whatwg.org/#interface-urlsearchparams
func searchParamsInterface() script.Interface {
	change := func(name string, required int, f func(*network.Pairs, script.Call)) script.Member {
		return script.Action(name, required, func(_ *Global, p *searchParams, c script.Call) {
			f(&p.pairs, c)
			p.changed()
		})
	}
	matcher := func(c script.Call) func(network.Pair) bool {
		name, anyValue, value := c.String(0), !c.Has(1), c.StringOr(1, "")
		return func(pair network.Pair) bool { return pair.Name == name && (anyValue || pair.Value == value) }
	}
	return script.Interface{Name: "URLSearchParams", Members: []script.Member{
		script.Constructor(0, func(g *Global, c script.Call) *searchParams {
			if init, ok := c.Arg(0).(*script.Object); ok {
				return &searchParams{pairs: g.pairsOf(c, init)}
			}
			return &searchParams{pairs: network.ParseQuery(strings.TrimPrefix(c.StringOr(0, ""), "?"))}
		}),
		script.Getter("size", func(_ *Global, p *searchParams) int { return len(p.pairs) }),
		change("append", 2, func(p *network.Pairs, c script.Call) {
			*p = append(*p, network.Pair{Name: c.String(0), Value: c.String(1)})
		}),
		change("delete", 1, func(p *network.Pairs, c script.Call) { *p = slices.DeleteFunc(*p, matcher(c)) }),
		change("set", 2, func(p *network.Pairs, c script.Call) { p.Set(c.String(0), c.String(1)) }),
		change("sort", 0, func(p *network.Pairs, _ script.Call) { p.Sort() }),
		script.Method("get", 1, func(_ *Global, p *searchParams, c script.Call) *string {
			if values := p.pairs.All(c.String(0)); values != nil {
				return &values[0]
			}
			return nil
		}),
		script.Method("getAll", 1, func(_ *Global, p *searchParams, c script.Call) []string { return p.pairs.All(c.String(0)) }),
		script.Method("has", 1, func(_ *Global, p *searchParams, c script.Call) bool { return slices.ContainsFunc(p.pairs, matcher(c)) }),
		script.Method("toString", 0, func(_ *Global, p *searchParams, _ script.Call) string { return p.pairs.Encode() }),
		script.PairIterable(func(g *Global, p *searchParams, i int) (key, value script.Value, ok bool) {
			return g.pairAt(p.pairs, i)
		}),
	}}
}

func (g *Global) pairAt(pairs network.Pairs, i int) (key, value script.Value, ok bool) {
	if i >= len(pairs) {
		return nil, nil, false
	}
	return g.Realm.String(pairs[i].Name), g.Realm.String(pairs[i].Value), true
}

// pairsOf converts a sequence of pairs, or a record.
func (g *Global) pairsOf(c script.Call, init *script.Object) network.Pairs {
	var pairs network.Pairs
	if !script.IsIterable(init) {
		for _, key := range init.Keys() {
			if value := init.Get(key); value != nil {
				pairs = append(pairs, network.Pair{Name: key, Value: script.ToString(value)})
			}
		}
		return pairs
	}
	for _, item := range g.Realm.Sequence(init) {
		pair := sequenceOfStrings(g, item)
		if _, ok := item.(*script.Object); !ok || len(pair) != 2 {
			c.ThrowTypeError("Sequence initializer must only contain pair elements")
		}
		pairs = append(pairs, network.Pair{Name: pair[0], Value: pair[1]})
	}
	return pairs
}
