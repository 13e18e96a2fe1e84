package webapi

import (
	"fmt"
	"net/http"
	"slices"

	"miniagent/agent/network"
	"miniagent/agent/script"
)

type response struct {
	body
	kind, url  string
	status     int
	statusText string
	redirected bool
}

// https://fetch.spec.whatwg.org/#response-class
func responseInterface() script.Interface {
	return script.Interface{Name: "Response", Members: []script.Member{
		script.Constructor(0, func(g *Global, c script.Call) *response { return g.newResponse(c, c.Arg(0)) }),
		script.Static("json", 1, func(g *Global, c script.Call) *script.Object {
			text := g.Realm.CallBuiltin("JSON", "stringify", c.Arg(0))
			if text == script.Undefined() {
				c.ThrowTypeError("The data is not JSON serializable")
			}
			return g.Realm.Wrap("Response", g.newResponse(c, g.Realm.Wrap("Blob", &blob{content: []byte(text.String()), mediaType: "application/json"})))
		}),
		script.Static("error", 0, func(g *Global, _ script.Call) *script.Object { return g.Realm.Wrap("Response", emptyResponse("error")) }),
		script.Static("redirect", 1, func(g *Global, c script.Call) *script.Object {
			r := emptyResponse("default")
			r.headers.Set("Location", g.resolveArgument(c, 0, "TypeError"))
			if r.status = http.StatusFound; c.Has(1) {
				r.status = c.Int(1)
			}
			if !slices.Contains([]int{301, 302, 303, 307, 308}, r.status) {
				c.Throw("RangeError", "Invalid status code")
			}
			return g.Realm.Wrap("Response", r)
		}),
		script.Getter("type", func(_ *Global, r *response) string { return r.kind }),
		script.Getter("url", func(_ *Global, r *response) string { return r.url }),
		script.Getter("redirected", func(_ *Global, r *response) bool { return r.redirected }),
		script.Getter("status", func(_ *Global, r *response) int { return r.status }),
		script.Getter("ok", func(_ *Global, r *response) bool { return r.status/100 == 2 }),
		script.Getter("statusText", func(_ *Global, r *response) string { return r.statusText }),
		script.Method("clone", 0, func(g *Global, r *response, c script.Call) *script.Object {
			clone := *r
			clone.body = g.cloneBody(c, &r.body)
			return g.Realm.Wrap("Response", &clone)
		}),
	}}
}

func emptyResponse(kind string) *response {
	return &response{kind: kind, body: body{headers: &headers{Header: http.Header{}, guard: immutableGuard}}}
}

// newResponse takes its options from the second argument.
func (g *Global) newResponse(c script.Call, content script.Value) *response {
	init := c.Dictionary(1)
	r := &response{kind: "default", status: init.Int("status", http.StatusOK), statusText: init.String("statusText", "")}
	if r.status < 200 || r.status > 599 {
		c.Throw("RangeError", fmt.Sprintf("The status provided (%d) is outside the range [200, 599].", r.status))
	}
	if !isHeaderValue(r.statusText) {
		c.ThrowTypeError("Invalid statusText")
	}
	r.headers = guarded(g.toHeader(c, init.Get("headers")), responseGuard)
	if g.setBody(&r.body, content); !r.null() && hasNoBody(r.status) {
		c.ThrowTypeError("Response with null body status cannot have body")
	}
	return r
}

func hasNoBody(status int) bool {
	return status == http.StatusNoContent || status == http.StatusResetContent || status == http.StatusNotModified
}

// fetchedResponse shows script what it may see of a response.
func fetchedResponse(from *network.Response) *response {
	r := emptyResponse([...]string{"basic", "cors", "opaque", "opaqueredirect"}[from.Type])
	if from.Type >= network.OpaqueResponse {
		return r
	}
	r.url, r.status, r.statusText, r.redirected, r.headers.Header = from.URL, from.Status, from.StatusText, from.Redirected, from.Header
	if !hasNoBody(r.status) {
		r.content = notNil(from.Body)
	}
	return r
}
