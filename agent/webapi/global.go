// Package webapi is what script sees of the browser: the web's interfaces, each
// a table of members over a plain Go type.
//
// The list files say which interfaces a window, a worker and the Node host have.
package webapi

import (
	"miniagent/agent/network"
	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/dom"
)

// A Global is one global object. Every member's function is given it, and it is
// also the value behind `this` for the global object's own members.
type Global struct {
	Realm *script.Realm
	Scope *page.Scope
	// Window is nil in a worker and in the Node host.
	Window *page.Window

	dom   domState
	style styleState
	web   webState

	singletons map[string]*script.Object
}

func newGlobal(scope *page.Scope, window *page.Window, catalog *script.Catalog) *Global {
	g := &Global{Scope: scope, Window: window, singletons: map[string]*script.Object{}}
	g.Realm = script.New(script.Options{Loop: scope.Loop, Meter: scope.Meter, Random: scope.Random, Epoch: page.Epoch})
	g.Realm.Install(catalog, g, g)
	g.Realm.Hooks = script.Hooks{
		Error: g.reportError, Rejection: g.reportRejection, RejectionHandled: g.reportRejectionHandled,
		QueueTask:     func(name string, task func()) { scope.Tasks.DOM.Post(name, task) },
		LoadSourceMap: g.loadSourceMap, FetchModule: g.fetchModule,
	}
	g.bindTarget(scope.Target, g.Realm.Global)
	scope.Agent.QueueMicrotask, scope.Agent.CallHandler = g.Realm.QueueMicrotask, g.callHandler
	g.startDOM()
	g.installLocaleMethods()
	return g
}

// AsEventTarget is the global object as a target of events.
func (g *Global) AsEventTarget() *dom.EventTarget { return g.Scope.Target }

// singleton is the object with a name, which is made the first time.
func (g *Global) singleton(name string, create func(*Global) *script.Object) *script.Object {
	object := g.singletons[name]
	if object == nil {
		object = create(g)
		g.singletons[name] = object
	}
	return object
}

// singleton declares an attribute that has one value in a global, under its name.
func singleton(name string, create func(*Global) *script.Object) script.Member {
	return script.Getter(name, func(g *Global, _ any) *script.Object { return g.singleton(name, create) })
}

func (g *Global) loadSourceMap(url string) ([]byte, error) {
	response, err := g.Scope.Client.Peek(network.Request{URL: url})
	if err != nil {
		return nil, err
	}
	return response.Body, response.StatusError()
}

func (g *Global) fetchModule(module script.ModuleRequest, done func(script.Module, error)) {
	request := network.Request{
		URL: module.URL, Destination: network.Script, Markup: module.Markup,
		Mode: network.CORS, Credentials: network.SameOriginCredentials,
	}
	g.Scope.Client.Fetch(request, func(response *network.Response, err error) {
		if err == nil {
			err = response.StatusError()
		}
		if err != nil {
			done(script.Module{}, err)
			return
		}
		done(script.Module{URL: response.URL, Text: response.Text(), MediaType: response.MediaType()}, nil)
	})
}

// orNull makes a value of an object that may be nil.
func orNull(object *script.Object) script.Value {
	if object == nil {
		return script.Null()
	}
	return object
}
