package webapi

import (
	"fmt"
	"strings"
	"time"

	"miniagent/agent/network"
	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

const (
	// workerStartUp is how long Chromium takes to make a thread and its realm.
	workerStartUp = 6 * time.Millisecond
	// maxWorkers is how many workers a document or worker may have running.
	maxWorkers = 256
)

// A worker is a dedicated worker: the Worker object, and the thread behind it.
//
// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
type worker struct {
	dom.EventTarget
	owner           *Global
	name            string
	module          bool
	outside, inside *page.Port
	fetch           *network.Fetch
	scope           *page.Scope // nil until the script has arrived
	terminated      bool
}

func workerInterface() script.Interface {
	return script.Interface{Name: "Worker", Parent: "EventTarget", Members: append(eventHandlers("message", "messageerror", "error"),
		script.Constructor(1, newWorker),
		script.Action("postMessage", 1, func(g *Global, w *worker, c script.Call) { w.outside.Post(g.Scope, g.packArguments(c)) }),
		script.Action("terminate", 0, func(_ *Global, w *worker, _ script.Call) {
			w.terminated = true
			w.fetch.Abort()
			if w.outside.Close(); w.scope != nil {
				w.scope.Close()
			}
		}),
	)}
}

func newWorker(g *Global, c script.Call) *worker {
	url, options := g.resolveArgument(c, 0, "SyntaxError"), c.Dictionary(1)
	w := &worker{owner: g, name: options.String("name", ""), module: options.Enum("type", "WorkerType", "classic", "module") == "module"}
	if origin := g.Scope.Client.Origin(); !network.SameOrigin(origin, url) && !strings.HasPrefix(url, "data:") {
		c.Throw("SecurityError", "Script at '"+url+"' cannot be accessed from origin '"+origin+"'.")
	}
	g.bindTarget(&w.EventTarget, c.Object())
	w.outside, w.inside = page.NewWorkerChannel()
	w.outside.Start(g.Scope, func(m page.Message) { g.deliver(&w.EventTarget, m, nil) })
	request := network.Request{URL: url, Destination: network.Worker, Mode: network.SameOriginOnly}
	w.fetch = g.Scope.Client.Fetch(request, func(response *network.Response, err error) {
		if err == nil {
			err = response.StatusError()
		}
		if err == nil && g.web.workers >= maxWorkers {
			err = fmt.Errorf("%d workers are running already, which is the limit", maxWorkers)
		}
		if err != nil {
			w.failToLoad(url, err)
			return
		}
		w.start(script.Source{URL: response.URL, Text: response.Text()})
	})
	return w
}

func (w *worker) failToLoad(url string, err error) {
	w.inside.Close()
	w.owner.Scope.Loop.Emit(timeline.Record{Kind: timeline.LoadFailure, Name: "worker", At: timeline.Location{URL: url}, Text: err.Error()})
	w.owner.fire(&w.EventTarget, "error")
}

func (w *worker) start(source script.Source) {
	w.scope = w.owner.Scope.NewWorker(source.URL)
	w.owner.web.workers++
	w.scope.OnClose(func() {
		w.owner.web.workers--
		w.inside.Close()
	})
	loop := w.scope.Loop
	loop.At(loop.Clock.Now()+time.Duration(float64(workerStartUp)*w.scope.Meter.CPU()), func() {
		w.scope.Tasks.Loading.Post("worker script", func() { w.run(source) })
	})
}

// https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
func (w *worker) run(source script.Source) {
	g := newGlobal(w.scope, nil, workerCatalog())
	g.web.worker = w
	reportHere := g.Realm.Error
	g.Realm.Error = func(thrown *script.Thrown) bool {
		if !reportHere(thrown) {
			w.tellOwner("error", func() { w.reportToOwner(thrown.Message, thrown.Stack) })
		}
		return true
	}
	listen := func() { w.inside.Start(w.scope, func(m page.Message) { g.deliver(w.scope.Target, m, nil) }) }
	if !w.module {
		g.Realm.RunScript(source)
		listen()
		return
	}
	g.Realm.LoadModule(source, func(run func(), err error) {
		if err != nil {
			w.tellOwner("error", func() { w.failToLoad(source.URL, err) })
			return
		}
		run()
		listen()
	})
}

func (w *worker) tellOwner(name string, task func()) {
	w.owner.Scope.Tasks.DOM.PostFrom(w.scope.Loop, name, func() {
		if !w.terminated {
			task()
		}
	})
}

// reportToOwner passes on an uncaught error: to the Worker object, and then as the owner's own.
//
// https://html.spec.whatwg.org/multipage/workers.html#runtime-script-errors-2
func (w *worker) reportToOwner(message string, stack timeline.Stack) {
	g, thrown := w.owner, &script.Thrown{Value: script.Null(), Message: message, Stack: stack}
	if !g.Scope.Agent.Dispatch(&w.EventTarget, errorEvent(thrown)) {
		return
	}
	// In Chromium the window hears of it too, but can no longer cancel it.
	if g.Realm.Error(thrown); g.Window != nil {
		g.Scope.Loop.Emit(timeline.Record{Kind: timeline.Error, Text: message, Stack: stack})
	}
}

// https://html.spec.whatwg.org/multipage/workers.html#the-global-scope
func workerGlobalInterfaces() []script.Interface {
	return []script.Interface{
		workerLocationInterface(), navigatorInterface("WorkerNavigator"), syncFileReaderInterface(),
		{Name: "WorkerGlobalScope", Parent: "EventTarget"},
		{Name: workerGlobal, Parent: "WorkerGlobalScope", Members: append(
			eventHandlers("message", "messageerror", "error", "unhandledrejection", "rejectionhandled"),
			script.Getter("self", func(g *Global, _ any) *script.Object { return g.Realm.Global }),
			script.Getter("name", func(g *Global, _ any) string { return g.web.worker.name }).Replaceable(),
			singleton("location", func(g *Global) *script.Object { return g.Realm.Wrap("WorkerLocation", g.Scope) }),
			navigatorMember("WorkerNavigator"),
			script.Action("postMessage", 1, func(g *Global, _ any, c script.Call) { g.web.worker.inside.Post(g.Scope, g.packArguments(c)) }),
			script.Action("importScripts", 0, importScripts),
			script.Action("close", 0, func(g *Global, _ any, _ script.Call) {
				// The running task and its microtasks go on to their end.
				g.Scope.Loop.Between(0, g.Scope.Close)
			}),
			missing("", missingGlobals+" requestAnimationFrame"),
		)},
	}
}

// https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
func importScripts(g *Global, _ any, c script.Call) {
	if g.web.worker.module {
		c.ThrowTypeError("Module scripts don't support importScripts().")
	}
	urls := make([]string, len(c.Args))
	for i := range urls {
		urls[i] = g.resolveArgument(c, i, "SyntaxError")
	}
	for _, url := range urls {
		response, err := g.Scope.Client.FetchSync(network.Request{URL: url, Destination: network.Script})
		if g.explainFailure(url, err); err != nil || !response.OK() {
			c.Throw("NetworkError", "The script at '"+url+"' failed to load.")
		}
		g.Realm.Evaluate(script.Source{URL: response.URL, Text: response.Text()})
	}
}
