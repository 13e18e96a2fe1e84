package page

import (
	"time"

	"miniagent/agent/network"
	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

const (
	// parserBudget is how long the parser keeps one task before it lets others run.
	parserBudget = 10 * time.Millisecond
	// pieceInterval leaves room for a frame between two pieces of a document.
	pieceInterval = 30 * time.Millisecond
)

// Milestones are the moments of a document's loading, from its time origin.
// Each is zero until it has come.
type Milestones struct {
	ResponseEnd, Interactive             time.Duration
	ContentLoadedStart, ContentLoadedEnd time.Duration
	Complete, LoadStart, LoadEnd         time.Duration
}

// A loadStage is how far a document has come.
type loadStage uint8

const (
	parsing loadStage = iota
	runningDeferredScripts
	awaitingResources
	firingLoad
	loaded
)

type loading struct {
	stage  loadStage
	parser *dom.Parser
	// revealing is set while the parser, and not script, inserts elements.
	revealing bool
	// pending counts the resources that delay the load event.
	pending int
	// yielded is set while a task to go on parsing is queued.
	yielded bool
}

func (w *Window) startParsing(markup string) {
	w.Milestones.ResponseEnd = w.Now()
	parser, err := dom.NewParser(w.Document, markup)
	if err != nil {
		w.Loop.Stop(err)
		return
	}
	w.loading.parser = parser
	w.preloadScripts()
	w.continueLoading()
}

// continueLoading does whatever the document was waiting to do. It is called
// each time that a script or style sheet arrives.
func (w *Window) continueLoading() {
	if w.loading.stage == parsing && !w.loading.yielded {
		w.parse()
	}
	if w.loading.stage == runningDeferredScripts && w.runReadyScripts(&w.scripts.deferred) {
		w.finishContent()
	}
	if w.loading.stage == awaitingResources && w.loading.pending == 0 {
		w.finishLoading()
	}
}

// parse reveals the document, running each script as it is reached, until one
// has to wait or the document ends.
func (w *Window) parse() {
	began := w.Now()
	for w.runReadyScripts(&w.scripts.blocking) && w.Loop.Err() == nil {
		if w.Now()-began > parserBudget {
			w.yieldParser("parse HTML", func() {})
			return
		}
		script := w.revealToNextScript()
		if script == nil {
			// As in Chromium, what the page's scripts have queued so far runs first.
			w.yieldParser("finish parsing", w.finishParsing)
			return
		}
		if w.Page.InPieces {
			w.yieldParser("parse HTML", func() { w.prepareScript(script) })
			return
		}
		w.prepareScript(script)
	}
}

func (w *Window) yieldParser(name string, first func()) {
	w.loading.yielded = true
	resume := func() {
		w.Tasks.Loading.Post(name, func() {
			w.loading.yielded = false
			first()
			w.continueLoading()
		})
	}
	if w.Page.InPieces {
		w.Loop.At(w.Loop.Clock.Now()+pieceInterval, resume)
	} else {
		resume()
	}
}

func (w *Window) revealToNextScript() *dom.Node {
	w.Loop.Begin(timeline.Record{Kind: timeline.Parse, Name: "html", At: timeline.Location{URL: w.URL}})
	w.loading.revealing = true
	script := w.loading.parser.Next()
	w.loading.revealing = false
	w.Loop.Open().Count = w.Agent.Work.Parsed
	w.ChargeDOM()
	w.Loop.End()
	w.updateRenderBlocking()
	w.Loop.Checkpoint()
	return script
}

// finishParsing begins "the end".
//
// https://html.spec.whatwg.org/multipage/parsing.html#the-end
func (w *Window) finishParsing() {
	w.loading.parser, w.Milestones.Interactive = nil, w.Now()
	w.setReadyState("interactive")
	w.updateRenderBlocking()
	w.loading.stage = runningDeferredScripts
	// Chromium styles the page here, so the images of its style sheets delay the load event.
	if w.sheets.blockingRendering == 0 {
		w.ForceStyle("")
	}
}

func (w *Window) finishContent() {
	w.loading.stage, w.Milestones.ContentLoadedStart = awaitingResources, w.Now()
	w.Loop.Emit(timeline.Record{Kind: timeline.Lifecycle, Name: "DOMContentLoaded"})
	w.Document.Fire("DOMContentLoaded", dom.Bubbles)
	w.Milestones.ContentLoadedEnd = w.Now()
	if fragmentOf(w.Document.URL) != "" {
		w.scrollToFragment()
	}
}

func (w *Window) finishLoading() {
	w.loading.stage, w.Milestones.Complete = firingLoad, w.Now()
	w.setReadyState("complete")
	w.Milestones.LoadStart = w.Now()
	w.fireAtWindow(dom.NewEvent("load", 0))
	w.Milestones.LoadEnd = w.Now()
	w.fireAtWindow(dom.NewEvent("pageshow", 0).As("PageTransitionEvent", nil))
	w.Flush()
	w.loading.stage = loaded
	w.Loop.Emit(timeline.Record{Kind: timeline.Lifecycle, Name: "load"})
}

func (w *Window) setReadyState(state string) {
	w.Document.ReadyState = state
	w.Document.Fire("readystatechange", 0)
}

// fireAtWindow dispatches a lifecycle event, which names the document as its target.
func (w *Window) fireAtWindow(event *dom.Event) {
	event.Target = w.Document.AsTarget()
	w.Agent.Dispatch(w.Target, event)
}

// fetchResource loads something that delays the load event. The error given to
// done covers HTTP errors too.
func (w *Window) fetchResource(request network.Request, done func(*network.Response, error)) {
	w.loading.pending++
	w.Client.Fetch(request, func(response *network.Response, err error) {
		if err == nil {
			err = response.StatusError()
		}
		done(response, err)
		w.resourceDone()
	})
}

func (w *Window) resourceDone() {
	w.loading.pending--
	w.continueLoading()
}

// requestFor makes the request for a URL in an element's attribute.
func (w *Window) requestFor(element *dom.Node, ref string, destination network.Destination, markup bool) (network.Request, error) {
	request := network.Request{Destination: destination, Markup: markup}
	if mode, ok := element.LookupAttr("crossorigin"); ok {
		request.Mode = network.CORS
		if mode != "use-credentials" {
			request.Credentials = network.SameOriginCredentials
		}
	}
	var err error
	request.URL, err = w.resolve(ref, markup)
	return request, err
}

// fromMarkup reports whether the document's own markup is making the present request.
func (w *Window) fromMarkup() bool { return w.loading.revealing && len(w.Loop.Stack()) == 0 }

func (w *Window) resolve(ref string, markup bool) (string, error) {
	if markup {
		return w.Page.Network.Site.ResolveMarkup(ref, w.Document.BaseURL())
	}
	return network.Resolve(ref, w.Document.BaseURL())
}

func (w *Window) loadFailed(what, url string, err error) {
	w.Loop.Emit(timeline.Record{Kind: timeline.LoadFailure, Name: what, At: timeline.Location{URL: url}, Text: err.Error()})
}
