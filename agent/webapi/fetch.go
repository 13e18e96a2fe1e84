package webapi

import (
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/network"
	"miniagent/agent/script"
)

// bodyLag is how long after its headers a fetched body can be read.
const bodyLag = 300 * time.Microsecond

// https://fetch.spec.whatwg.org/#dom-global-fetch
func fetchMember() script.Member {
	return script.Function("fetch", 1, func(g *Global, c script.Call) *script.Promise {
		r, promise := newRequest(g, c), g.Realm.NewPromise()
		r.signal.throwIfAborted()
		if r.stream == nil {
			g.fetch(r, r.content, promise)
		} else {
			r.stream.readAll(func(content []byte) { g.fetch(r, content, promise) }, promise.Reject)
		}
		return promise
	}).Rejects()
}

func (g *Global) fetch(r *request, content []byte, promise *script.Promise) {
	var inFlight *network.Fetch
	forget := r.signal.onAbort(func(reason script.Value) {
		inFlight.Abort()
		promise.Reject(reason)
	})
	inFlight = g.startRequest(network.Request{
		URL: r.url, Method: r.method, Header: r.headers.Header, Body: content, Initiator: "fetch",
		Mode:        network.Mode(r.option(modeOption)),
		Credentials: network.Credentials(r.option(credentialsOption)),
		Redirect:    network.Redirect(r.option(redirectOption)),
	}, func(from *network.Response, err error) {
		forget()
		g.settle(promise, "Window.fetch", func() script.Value {
			if err != nil {
				g.Realm.ThrowTypeError("Failed to fetch")
			}
			fetched := fetchedResponse(from)
			fetched.arrives, fetched.signal = g.Scope.Loop.Clock.Now()+bodyLag, r.signal
			return g.Realm.Wrap("Response", fetched)
		})
	})
}

// startRequest makes a request for script. Script learns only that one failed,
// so the console is told why.
func (g *Global) startRequest(r network.Request, done func(*network.Response, error)) *network.Fetch {
	g.Scope.Meter.Add(cost.Fetch, 1)
	return g.Scope.Client.Fetch(r, func(response *network.Response, err error) {
		g.explainFailure(r.URL, err)
		done(response, err)
	})
}

func (g *Global) explainFailure(url string, err error) {
	if err != nil {
		g.Print("error", "Failed to load "+g.Scope.Page.Network.Site.DisplayName(url)+": "+err.Error())
	}
}
