package webapi

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"miniagent/agent/network"
	"miniagent/agent/script"
)

type headers struct {
	http.Header
	guard   headerGuard
	wrapper *script.Object
}

// A headerGuard says which headers script may change.
//
// https://fetch.spec.whatwg.org/#concept-headers-guard
type headerGuard uint8

const (
	unguarded headerGuard = iota
	requestGuard
	noCORSGuard
	responseGuard
	immutableGuard
)

// allows takes a name in canonical form.
func (guard headerGuard) allows(name, value string) bool {
	switch guard {
	case requestGuard:
		return !network.IsForbiddenHeader(name)
	case noCORSGuard:
		return network.IsSafeHeader(name, value)
	case responseGuard:
		return name != "Set-Cookie"
	}
	return true
}

// guarded drops what a guard does not allow.
func guarded(header http.Header, guard headerGuard) *headers {
	maps.DeleteFunc(header, func(name string, values []string) bool { return !guard.allows(name, strings.Join(values, ", ")) })
	return &headers{Header: header, guard: guard}
}

// https://fetch.spec.whatwg.org/#headers-class
func headersInterface() script.Interface {
	change := func(name string, required int, f func(h http.Header, name, value string)) script.Member {
		return script.Action(name, required, func(_ *Global, h *headers, c script.Call) {
			name, value := headerName(c, c.String(0)), headerValue(c, c.String(1))
			if h.guard == immutableGuard {
				c.ThrowTypeError("Headers are immutable")
			}
			if required == 1 || h.guard.allows(http.CanonicalHeaderKey(name), value) {
				f(h.Header, name, value)
			}
		})
	}
	return script.Interface{Name: "Headers", Members: []script.Member{
		script.Constructor(0, func(g *Global, c script.Call) *headers { return &headers{Header: g.toHeader(c, c.Arg(0))} }),
		change("append", 2, http.Header.Add), change("set", 2, http.Header.Set),
		change("delete", 1, func(h http.Header, name, _ string) { h.Del(name) }),
		script.Method("get", 1, func(_ *Global, h *headers, c script.Call) *string {
			return combined(h.Header, headerName(c, c.String(0)))
		}),
		script.Method("has", 1, func(_ *Global, h *headers, c script.Call) bool { return h.Values(headerName(c, c.String(0))) != nil }),
		script.Method("getSetCookie", 0, func(_ *Global, h *headers, _ script.Call) []string { return h.Values("Set-Cookie") }),
		script.PairIterable(func(g *Global, h *headers, i int) (key, value script.Value, ok bool) {
			return g.pairAt(sortedAndCombined(h.Header), i)
		}),
	}}
}

func (g *Global) wrapHeaders(h *headers) *script.Object {
	if h.wrapper == nil {
		h.wrapper = g.Realm.Wrap("Headers", h)
	}
	return h.wrapper
}

// toHeader converts a HeadersInit, which may be missing.
func (g *Global) toHeader(c script.Call, init script.Value) http.Header {
	header := http.Header{}
	if init == nil || init == script.Undefined() {
		return header
	}
	object, ok := init.(*script.Object)
	if !ok {
		c.ThrowTypeError("The provided value is not of type 'HeadersInit'.")
	}
	for _, pair := range g.pairsOf(c, object) {
		header.Add(headerName(c, pair.Name), headerValue(c, pair.Value))
	}
	return header
}

func headerName(c script.Call, name string) string {
	if !httpguts.ValidHeaderFieldName(name) {
		c.ThrowTypeError("Invalid name")
	}
	return name
}

func headerValue(c script.Call, value string) string {
	if value = trimHeaderValue(value); !isHeaderValue(value) {
		c.ThrowTypeError("Invalid value")
	}
	return value
}

func trimHeaderValue(value string) string { return strings.Trim(value, " \t\r\n") }

func isHeaderValue(value string) bool {
	return !strings.ContainsFunc(value, func(r rune) bool { return r == 0 || r == '\r' || r == '\n' || r > 0xff })
}

func combined(header http.Header, name string) *string {
	if values := header.Values(name); values != nil {
		return new(strings.Join(values, ", "))
	}
	return nil
}

// https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
func sortedAndCombined(header http.Header) network.Pairs {
	var pairs network.Pairs
	for _, name := range slices.Sorted(maps.Keys(header)) {
		values := header[name]
		if name != "Set-Cookie" {
			values = []string{strings.Join(values, ", ")}
		}
		for _, value := range values {
			pairs = append(pairs, network.Pair{Name: strings.ToLower(name), Value: value})
		}
	}
	pairs.Sort()
	return pairs
}
