package webapi

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"miniagent/agent/cost"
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
	sentAt    time.Duration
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
		script.Attribute("timeout", func(_ *Global, x *xhr) uint32 { return x.timeout }, func(_ *Global, x *xhr, ms uint32) {
			x.mustNotBlockWindow(x.synchronous)
			x.timeout = ms
			x.armDeadline()
		}),
		script.Attribute("withCredentials", func(_ *Global, x *xhr) bool { return x.withCredentials }, func(g *Global, x *xhr, on bool) {
			if x.state > xhrOpened || x.sending {
				g.Realm.Throw("InvalidStateError", "The value may only be set if the object's state is UNSENT or OPENED.")
			}
			x.withCredentials = on
		}),
		script.Getter("upload", func(g *Global, x *xhr) script.Value {
			if x.upload == nil {
				x.upload = new(dom.EventTarget)
				g.bindTarget(x.upload, g.Realm.Wrap("XMLHttpRequestUpload", x.upload))
			}
			return g.wrapTarget(x.upload)
		}),
		script.Action("open", 2, func(g *Global, x *xhr, c script.Call) {
			method, url := httpMethod(c, c.String(0), "SyntaxError", "SecurityError"), g.resolveArgument(c, 1, "SyntaxError")
			synchronous := len(c.Args) > 2 && !c.Bool(2)
			x.mustNotBlockWindow(synchronous && (x.timeout > 0 || x.responseType != ""))
			x.open(method, url, synchronous)
		}),
		script.Action("setRequestHeader", 2, func(_ *Global, x *xhr, c script.Call) {
			name, value := c.String(0), trimHeaderValue(c.String(1))
			if x.mustBeOpened(c); !httpguts.ValidHeaderFieldName(name) || !isHeaderValue(value) {
				c.Throw("SyntaxError", "'"+name+": "+value+"' is not a valid HTTP header.")
			}
			x.request.Header.Add(name, value)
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

// mustNotBlockWindow refuses the options that a window's synchronous request may not have.
func (x *xhr) mustNotBlockWindow(blocks bool) {
	if blocks && x.g.Window != nil {
		x.g.Realm.Throw("InvalidAccessError", "Synchronous requests from a document must not set a timeout or a response type.")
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
	x.fetch, x.sentAt = g.startRequest(x.request, x.receive), g.Scope.Loop.Clock.Now()
	x.armDeadline()
	return nil
}

// armDeadline counts the timeout from when the request was sent.
func (x *xhr) armDeadline() {
	if x.deadline.Cancel(); x.fetch == nil || !x.sending || x.timeout == 0 {
		return
	}
	loop, attempt := x.g.Scope.Loop, x.attempt
	x.deadline = loop.At(max(loop.Clock.Now(), x.sentAt+time.Duration(x.timeout)*time.Millisecond), func() {
		x.g.Scope.Tasks.Networking.Post("timeout", func() {
			if x.attempt == attempt && x.sending {
				x.fail("timeout")
			}
		})
	})
}

func (x *xhr) sendAndWait() error {
	x.g.Scope.Meter.Add(cost.Fetch, 1)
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
				x.g.fireProgress(&x.EventTarget, size, declaredSize(response), "progress")
			}
		},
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

// declaredSize is zero unless the size of a body was known before it arrived.
func declaredSize(response *network.Response) int {
	if strings.HasPrefix(response.URL, "data:") || response.Header.Get("Content-Length") != "" {
		return len(response.Body)
	}
	return 0
}

func (x *xhr) finish() {
	response, attempt := x.response, x.attempt
	x.sending = false
	if x.enter(xhrDone); x.attempt == attempt {
		x.g.fireProgress(&x.EventTarget, len(response.Body), declaredSize(response), "load", "loadend")
	}
}

// https://xhr.spec.whatwg.org/#request-error-steps
func (x *xhr) fail(event string) {
	x.drop()
	x.enter(xhrDone)
	x.endUpload(0, event, "loadend")
	x.g.fireProgress(&x.EventTarget, 0, 0, event, "loadend")
}
