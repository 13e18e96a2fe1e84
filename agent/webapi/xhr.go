package webapi

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"miniagent/agent/network"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/scheduler"
)

// The values of readyState.
const (
	xhrUnsent = iota
	xhrOpened
	xhrHeadersReceived
	xhrLoading
	xhrDone
)

// https://xhr.spec.whatwg.org/#interface-xmlhttprequest
type xhr struct {
	dom.EventTarget
	g      *Global
	upload *dom.EventTarget // nil until script asks for it

	state           int
	request         network.Request
	synchronous     bool
	withCredentials bool
	timeout         uint32
	responseType    string
	overrideType    string

	// attempt changes whenever the request is replaced or dropped, which any
	// listener may do.
	attempt   int
	sending   bool
	uploading bool
	fetch     *network.Fetch
	deadline  *scheduler.Arrival
	response  *network.Response
	converted script.Value
}

func xhrInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "XMLHttpRequestEventTarget", Parent: "EventTarget", Members: eventHandlers(progressEvents...)},
		{Name: "XMLHttpRequestUpload", Parent: "XMLHttpRequestEventTarget"},
		{Name: "XMLHttpRequest", Parent: "XMLHttpRequestEventTarget", Members: slices.Concat(
			eventHandlers("readystatechange"), xhrRequestMembers(), xhrResponseMembers(),
			constants("UNSENT", "OPENED", "HEADERS_RECEIVED", "LOADING", "DONE"),
		)},
	}
}

// constants numbers names from 0.
func constants(names ...string) []script.Member {
	members := make([]script.Member, len(names))
	for i, name := range names {
		members[i] = script.Constant(name, i)
	}
	return members
}

func xhrRequestMembers() []script.Member {
	return []script.Member{
		script.Constructor(0, func(g *Global, c script.Call) *xhr {
			x := &xhr{g: g}
			g.bindTarget(&x.EventTarget, c.Object())
			return x
		}),
		script.Getter("readyState", func(_ *Global, x *xhr) int { return x.state }),
		script.Attribute("timeout", func(_ *Global, x *xhr) uint32 { return x.timeout }, func(_ *Global, x *xhr, ms uint32) { x.timeout = ms }),
		script.Attribute("withCredentials",
			func(_ *Global, x *xhr) bool { return x.withCredentials }, func(_ *Global, x *xhr, on bool) { x.withCredentials = on }),
		script.Getter("upload", func(g *Global, x *xhr) script.Value {
			if x.upload == nil {
				x.upload = new(dom.EventTarget)
				g.bindTarget(x.upload, g.Realm.Wrap("XMLHttpRequestUpload", x.upload))
			}
			return g.wrapTarget(x.upload)
		}),
		script.Action("open", 2, func(g *Global, x *xhr, c script.Call) {
			x.open(httpMethod(c, c.String(0), "SyntaxError"), g.resolveArgument(c, 1, "SyntaxError"), len(c.Args) > 2 && !c.Bool(2))
		}),
		script.Action("setRequestHeader", 2, func(_ *Global, x *xhr, c script.Call) {
			x.mustBeOpened(c)
			x.request.Header.Add(headerName(c, c.String(0)), headerValue(c, c.String(1)))
		}),
		script.Action("send", 0, func(g *Global, x *xhr, c script.Call) {
			x.mustBeOpened(c)
			if r := &x.request; r.Method != http.MethodGet && r.Method != http.MethodHead {
				r.Body = g.extractBytes(c.Arg(0), r.Header)
			}
			c.Check(x.send())
		}),
		script.Action("abort", 0, func(_ *Global, x *xhr, _ script.Call) {
			if x.sending {
				x.fail("abort")
			}
			if x.state == xhrDone {
				x.drop()
				x.state = xhrUnsent
			}
		}),
	}
}

func (x *xhr) mustBeOpened(c script.Call) {
	if x.state != xhrOpened || x.sending {
		c.Throw("InvalidStateError", "The object's state must be OPENED.")
	}
}

// drop forgets the request in flight and any response.
func (x *xhr) drop() {
	x.fetch.Abort()
	x.deadline.Cancel()
	x.attempt++
	x.sending, x.fetch, x.deadline, x.response, x.converted = false, nil, nil, nil, nil
}

func (x *xhr) open(method, url string, synchronous bool) {
	x.drop()
	x.synchronous = synchronous
	x.request = network.Request{URL: url, Method: method, Header: http.Header{}, Mode: network.CORS, Initiator: "xmlhttprequest"}
	if x.state != xhrOpened {
		x.enter(xhrOpened)
	}
}

func (x *xhr) enter(state int) {
	x.state = state
	x.g.fire(&x.EventTarget, "readystatechange")
}

// https://xhr.spec.whatwg.org/#the-send()-method
func (x *xhr) send() error {
	g, attempt := x.g, x.attempt
	if !x.withCredentials {
		x.request.Credentials = network.SameOriginCredentials
	}
	x.sending, x.uploading = true, x.upload != nil && x.request.Body != nil && !x.synchronous
	if x.synchronous {
		return x.sendAndWait()
	}
	g.fireProgress(&x.EventTarget, 0, 0, "loadstart")
	if x.uploading && x.attempt == attempt {
		g.fireProgress(x.upload, 0, len(x.request.Body), "loadstart")
	}
	if x.attempt != attempt {
		return nil
	}
	x.fetch = g.startRequest(x.request, x.receive)
	if loop := g.Scope.Loop; x.timeout > 0 {
		x.deadline = loop.At(loop.Clock.Now()+time.Duration(x.timeout)*time.Millisecond, func() {
			g.Scope.Tasks.Networking.Post("timeout", func() {
				if x.attempt == attempt && x.sending {
					x.fail("timeout")
				}
			})
		})
	}
	return nil
}

func (x *xhr) sendAndWait() error {
	response, err := x.g.Scope.Client.FetchSync(x.request)
	if err != nil {
		x.g.explainFailure(x.request.URL, err)
		x.state, x.sending = xhrDone, false
		return &dom.Exception{Name: "NetworkError", Message: "Failed to load '" + x.request.URL + "'."}
	}
	x.response = response
	x.finish()
	return nil
}

func (x *xhr) receive(response *network.Response, err error) {
	if x.deadline.Cancel(); err != nil {
		x.fail("error")
		return
	}
	attempt, size := x.attempt, len(response.Body)
	for _, step := range []func(){
		func() { x.endUpload(len(x.request.Body), "progress", "load", "loadend") },
		func() { x.response = response; x.enter(xhrHeadersReceived) },
		func() {
			if size > 0 {
				x.enter(xhrLoading)
			}
		},
		func() { x.g.fireProgress(&x.EventTarget, size, size, "progress") },
		x.finish,
	} {
		if x.attempt == attempt {
			step()
		}
	}
}

func (x *xhr) endUpload(size int, events ...string) {
	if x.uploading {
		x.uploading = false
		x.g.fireProgress(x.upload, size, size, events...)
	}
}

func (x *xhr) finish() {
	size := len(x.response.Body)
	x.sending = false
	x.enter(xhrDone)
	x.g.fireProgress(&x.EventTarget, size, size, "load", "loadend")
}

// https://xhr.spec.whatwg.org/#request-error-steps
func (x *xhr) fail(event string) {
	x.drop()
	x.enter(xhrDone)
	x.endUpload(0, event, "loadend")
	x.g.fireProgress(&x.EventTarget, 0, 0, event, "loadend")
}

func xhrResponseMembers() []script.Member {
	received := func(x *xhr) *network.Response { return cmp.Or(x.response, &network.Response{}) }
	return []script.Member{
		script.Getter("status", func(_ *Global, x *xhr) int { return received(x).Status }),
		script.Getter("statusText", func(_ *Global, x *xhr) string { return received(x).StatusText }),
		script.Getter("responseURL", func(_ *Global, x *xhr) string { return received(x).URL }),
		script.Method("getResponseHeader", 1, func(_ *Global, x *xhr, c script.Call) *string { return combined(received(x).Header, c.String(0)) }),
		script.Method("getAllResponseHeaders", 0, func(_ *Global, x *xhr, _ script.Call) string {
			var lines strings.Builder
			for _, pair := range sortedAndCombined(received(x).Header) {
				lines.WriteString(pair.Name + ": " + pair.Value + "\r\n")
			}
			return lines.String()
		}),
		script.Action("overrideMimeType", 1, func(_ *Global, x *xhr, c script.Call) { x.overrideType = c.String(0) }),
		script.Attribute("responseType", func(_ *Global, x *xhr) string { return x.responseType }, func(g *Global, x *xhr, kind string) {
			if x.state >= xhrLoading {
				g.Realm.Throw("InvalidStateError", "The response type cannot be set if the object's state is LOADING or DONE.")
			}
			if slices.Contains([]string{"", "text", "json", "arraybuffer", "blob", "document"}, kind) {
				x.responseType = kind
			}
		}),
		script.Getter("response", func(_ *Global, x *xhr) script.Value { return x.value() }),
		script.Getter("responseText", func(g *Global, x *xhr) script.Value {
			if !x.wantsText() {
				g.Realm.Throw("InvalidStateError", "The value is only accessible if the object's 'responseType' is '' or 'text'.")
			}
			return x.value()
		}),
		script.Getter("responseXML", func(_ *Global, x *xhr) script.Value {
			switch {
			case x.responseType == "document":
				return x.value()
			case x.state == xhrDone && strings.HasSuffix(received(x).MediaType(), "xml"):
				return x.document()
			}
			return script.Null()
		}),
	}
}

func (x *xhr) wantsText() bool { return x.responseType == "" || x.responseType == "text" }

func (x *xhr) contentType() string {
	return cmp.Or(x.overrideType, x.response.Header.Get("Content-Type"))
}

// https://xhr.spec.whatwg.org/#the-response-attribute
func (x *xhr) value() script.Value {
	g := x.g
	switch {
	case x.converted != nil:
	case x.wantsText() && (x.state < xhrLoading || x.response == nil):
		return g.Realm.String("")
	case x.wantsText():
		x.converted = g.Realm.String(network.Decode(x.response.Body, x.contentType()))
	case x.state != xhrDone || x.response == nil:
		return script.Null()
	case x.responseType == "arraybuffer":
		x.converted = asBuffer(g, x.response.Body)
	case x.responseType == "blob":
		x.converted = g.Realm.Wrap("Blob", &blob{content: x.response.Body, mediaType: blobType(x.contentType())})
	case x.responseType == "document":
		x.converted = x.document()
	case g.Realm.Try(func() { x.converted = asJSON(g, x.response.Body) }) != nil:
		x.converted = script.Null()
	}
	return x.converted
}

// document gives null if DOMParser, which a worker lacks, cannot read the response.
func (x *xhr) document() script.Value {
	r, parsed := x.g.Realm, script.Null()
	if x.g.Window != nil {
		r.Try(func() {
			parser := r.Construct(r.InterfaceObject("DOMParser"))
			parsed = r.Callback(parser.Get("parseFromString")).Invoke(parser, r.String(x.response.Text()), r.String(x.response.MediaType()))
		})
	}
	return parsed
}
