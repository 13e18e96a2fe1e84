package webapi

import (
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"miniagent/agent/network"
	"miniagent/agent/script"
)

type request struct {
	body
	url, method string
	options     [len(requestOptions)]string
	keepalive   bool
	signal      *abortSignal // nil until one is given or asked for
}

// Indexes into requestOptions.
const (
	modeOption = iota
	credentialsOption
	redirectOption
)

// requestOptions lists the attributes that are a string, with the values of
// those that are an enumeration. The first three are in the order of package
// network's constants.
var requestOptions = [...]struct {
	name, initial string
	values        []string
}{
	{"mode", "cors", []string{"no-cors", "cors", "same-origin"}},
	{"credentials", "same-origin", []string{"include", "same-origin", "omit"}},
	{"redirect", "follow", []string{"follow", "error", "manual"}},
	{"cache", "default", []string{"default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"}},
	{"referrer", "about:client", nil}, {"referrerPolicy", "", nil}, {"integrity", "", nil},
}

func (r *request) option(i int) int { return slices.Index(requestOptions[i].values, r.options[i]) }

// https://fetch.spec.whatwg.org/#request-class
func requestInterface() script.Interface {
	members := []script.Member{
		script.Constructor(1, newRequest),
		script.Getter("url", func(_ *Global, r *request) string { return r.url }),
		script.Getter("method", func(_ *Global, r *request) string { return r.method }),
		script.Getter("keepalive", func(_ *Global, r *request) bool { return r.keepalive }),
		script.Getter("signal", func(g *Global, r *request) *script.Object {
			if r.signal == nil {
				r.signal = g.newAbortSignal()
			}
			return r.signal.object
		}),
		fixed("destination", ""),
		script.Method("clone", 0, func(g *Global, r *request, c script.Call) *script.Object {
			clone := *r
			clone.body, clone.signal = g.cloneBody(c, &r.body), g.dependentSignal(r.signal)
			return g.Realm.Wrap("Request", &clone)
		}),
	}
	for i, option := range requestOptions {
		members = append(members, script.Getter(option.name, func(_ *Global, r *request) string { return r.options[i] }))
	}
	return script.Interface{Name: "Request", Members: members}
}

// https://fetch.spec.whatwg.org/#dom-request
func newRequest(g *Global, c script.Call) *request {
	r := &request{method: http.MethodGet}
	input, copied := script.Unwrap[*request](g.Realm, c.Arg(0))
	if copied {
		*r = *input
		r.body = body{headers: &headers{Header: input.headers.Clone()}}
	} else {
		r.url, r.headers = g.requestURL(c), &headers{Header: http.Header{}}
	}
	init := c.Dictionary(1)
	for i, option := range requestOptions {
		if !copied {
			r.options[i] = option.initial
		}
		r.options[i] = init.String(option.name, r.options[i])
		if option.values != nil && r.option(i) < 0 {
			c.ThrowTypeError("The provided value '" + r.options[i] + "' is not a valid " + option.name + ".")
		}
	}
	r.method, r.keepalive = httpMethod(c, init.String("method", r.method), "TypeError", "TypeError"), r.keepalive || init.Bool("keepalive")
	if init.Get("signal") == script.Null() {
		r.signal = nil
	} else if init.Has("signal") {
		r.signal = signalOption(c, init)
	}
	r.signal = g.dependentSignal(r.signal)
	header, guard := r.headers.Header, requestGuard
	if init.Has("headers") {
		header = g.toHeader(c, init.Get("headers"))
	}
	if network.Mode(r.option(modeOption)) == network.NoCORS {
		guard = noCORSGuard
	}
	r.headers = guarded(header, guard)
	if g.setBody(&r.body, init.Get("body")); r.stream != nil && !init.Has("duplex") {
		c.ThrowTypeError("The `duplex` member must be specified for a request with a streaming body")
	}
	if r.null() && copied && !input.null() {
		if input.unusable() {
			c.Check(errBodyUsed)
		}
		r.content, r.stream, input.read = input.content, input.stream, true
	}
	switch {
	case !r.null() && (r.method == http.MethodGet || r.method == http.MethodHead):
		c.ThrowTypeError("Request with GET/HEAD method cannot have body.")
	case network.Mode(r.option(modeOption)) == network.NoCORS && !network.IsSafeMethod(r.method):
		c.ThrowTypeError("'" + r.method + "' is unsupported in no-cors mode.")
	}
	return r
}

func (g *Global) requestURL(c script.Call) string {
	ref := c.String(0)
	u, err := network.ParseURL(ref, g.baseURL())
	switch {
	case err != nil:
		c.ThrowTypeError("Failed to parse URL from " + ref)
	case u.Username()+u.Password() != "":
		c.ThrowTypeError("Request cannot be constructed from a URL that includes credentials: " + ref)
	}
	return u.String()
}

// dependentSignal makes a signal that aborts when source does, unless that is nil.
func (g *Global) dependentSignal(source *abortSignal) *abortSignal {
	if source == nil {
		return nil
	}
	s := g.newAbortSignal()
	s.Follow(&source.AbortSignal)
	return s
}

// httpMethod normalizes a method, or throws one of the named errors.
//
// https://fetch.spec.whatwg.org/#methods
func httpMethod(c script.Call, method, invalid, forbidden string) string {
	switch upper := strings.ToUpper(method); {
	case slices.Contains([]string{"DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"}, upper):
		return upper
	case slices.Contains([]string{"CONNECT", "TRACE", "TRACK"}, upper):
		c.Throw(forbidden, "'"+method+"' HTTP method is unsupported.")
	case !httpguts.ValidHeaderFieldName(method):
		c.Throw(invalid, "'"+method+"' is not a valid HTTP method.")
	}
	return method
}
