package page

import (
	"errors"
	"strings"

	"miniagent/agent/network"
	"miniagent/dom"
)

var errEmptySource = errors.New("the URL is empty")

// scripts holds the script elements that wait to run, each list in order.
type scripts struct {
	blocking scriptList // what the parser waits for
	deferred scriptList // what runs when parsing ends
	inOrder  scriptList // inserted with async = false
	// preloaded has the scripts that were fetched ahead of the parser.
	preloaded map[string]*preload
}

type scriptList []*pendingScript

// A pendingScript is ready once run is set.
type pendingScript struct {
	element *dom.Node
	run     func()
}

// A preload is a response, or the wait for it.
type preload struct {
	response *network.Response
	err      error
	arrived  bool
	waiter   func(*network.Response, error)
}

// scriptKind is "classic", "module", "importmap", or "" for a data block.
func scriptKind(element *dom.Node) string {
	switch kind := dom.LowerASCII(strings.TrimSpace(element.Attr("type"))); kind {
	case "module", "importmap":
		return kind
	case "", "text/javascript", "application/javascript", "text/ecmascript", "application/ecmascript",
		"text/x-javascript", "application/x-javascript", "text/jscript", "text/javascript1.5":
		if !element.HasAttr("nomodule") {
			return "classic"
		}
	}
	return ""
}

// prepareScript runs a script element, or fetches it and decides when it will run.
//
// https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
func (w *Window) prepareScript(element *dom.Node) {
	flags, kind := element.ScriptFlags(), scriptKind(element)
	src, external := element.LookupAttr("src")
	byParser := flags.ParserInserted
	flags.ParserInserted = false
	if flags.AlreadyStarted || kind == "" || !element.IsConnected() || !external && element.ChildText() == "" {
		return
	}
	flags.AlreadyStarted = true

	source := Script{URL: w.URL, Text: element.ChildText(), Inline: true, Markup: byParser}
	source.Line, source.Column = element.Position()
	pending := &pendingScript{element: element}
	switch {
	case kind == "importmap":
		w.Engine.AddImportMap(source)
	case kind == "classic" && !external && byParser:
		pending.run = func() { w.runClassic(element, source) }
		w.scripts.blocking = append(w.scripts.blocking, pending)
	case kind == "classic" && !external:
		w.runClassic(element, source)
	case !external:
		w.loadModule(element, source, w.scheduleScript(pending, kind, byParser))
	default:
		w.loadExternalScript(element, kind, src, byParser, w.scheduleScript(pending, kind, byParser))
	}
}

// scheduleScript puts a script in the list that its attributes ask for. The
// result is to be called, in a task, when the script is ready to run.
func (w *Window) scheduleScript(pending *pendingScript, kind string, byParser bool) func(run func()) {
	element := pending.element
	var list *scriptList
	switch {
	case element.HasAttr("async") || !byParser && element.IsAsyncScript():
		return func(run func()) { run() }
	case !byParser:
		list = &w.scripts.inOrder
	case kind == "module" || element.HasAttr("defer"):
		list = &w.scripts.deferred
	default:
		list = &w.scripts.blocking
	}
	*list = append(*list, pending)
	return func(run func()) {
		pending.run = run
		w.runReadyScripts(&w.scripts.inOrder)
	}
}

// runReadyScripts runs a list's scripts up to the first that is not ready, and
// reports whether it ran them all. The parser's scripts also wait for the style
// sheets before them, which they might measure.
func (w *Window) runReadyScripts(list *scriptList) bool {
	for len(*list) > 0 {
		next := (*list)[0]
		if next.run == nil || list != &w.scripts.inOrder && w.sheets.blockingScripts > 0 {
			return false
		}
		*list = (*list)[1:]
		next.run()
	}
	return true
}

func (w *Window) loadExternalScript(element *dom.Node, kind, src string, byParser bool, ready func(run func())) {
	request, err := w.requestFor(element, src, network.Script, byParser)
	if src == "" {
		err = errEmptySource
	}
	switch {
	case err != nil:
		w.laterResource("script error", func() { ready(w.scriptFailure(element, src, err)) })
	case kind == "module":
		w.loadModule(element, Script{URL: request.URL, Markup: byParser}, ready)
	default:
		w.fetchScript(request, func(response *network.Response, err error) {
			if err != nil {
				ready(w.scriptFailure(element, request.URL, err))
				return
			}
			ready(func() {
				w.runClassic(element, Script{URL: response.URL, Text: response.Text()})
				element.Fire("load", 0)
			})
		})
	}
}

func (w *Window) loadModule(element *dom.Node, source Script, ready func(run func())) {
	w.loading.pending++
	fetching := true
	w.Engine.LoadModule(source, func(run func(), err error) {
		finish := func() {
			if err != nil {
				ready(w.scriptFailure(element, source.URL, err))
				return
			}
			ready(func() {
				run()
				if !source.Inline {
					element.Fire("load", 0)
				}
			})
		}
		if fetching {
			w.laterResource("module script", finish)
			w.loading.pending--
			return
		}
		finish()
		w.resourceDone()
	})
	fetching = false
}

// laterResource runs something in a task, and delays the load event until then.
func (w *Window) laterResource(name string, run func()) {
	w.loading.pending++
	w.Tasks.DOM.Post(name, func() {
		run()
		w.resourceDone()
	})
}

func (w *Window) scriptFailure(element *dom.Node, url string, err error) func() {
	w.loadFailed("script", url, err)
	return func() { element.Fire("error", 0) }
}

// https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element
func (w *Window) runClassic(element *dom.Node, source Script) {
	if element.Doc != w.Document {
		return
	}
	outer := w.Document.CurrentScript
	w.Document.CurrentScript = element
	if element.InShadowTree() {
		w.Document.CurrentScript = nil
	}
	w.Engine.RunScript(source)
	w.Document.CurrentScript = outer
}

// preloadScripts starts to fetch the document's scripts side by side, as a
// browser's preload scanner does while the parser waits for the first.
func (w *Window) preloadScripts() {
	w.scripts.preloaded = map[string]*preload{}
	for _, src := range w.loading.parser.UpcomingScripts() {
		url, err := w.resolve(src, true)
		if err != nil || w.scripts.preloaded[url] != nil {
			continue
		}
		p := new(preload)
		w.scripts.preloaded[url] = p
		w.fetchResource(network.Request{URL: url, Destination: network.Script, Markup: true}, func(response *network.Response, err error) {
			p.response, p.err, p.arrived = response, err, true
			if p.waiter != nil {
				p.waiter(response, err)
			}
		})
	}
}

func (w *Window) fetchScript(request network.Request, done func(*network.Response, error)) {
	p := w.scripts.preloaded[request.URL]
	if p == nil || request.Mode != network.NoCORS || !request.Markup {
		w.fetchResource(request, done)
		return
	}
	delete(w.scripts.preloaded, request.URL)
	if p.arrived {
		w.laterResource("preloaded script", func() { done(p.response, p.err) })
	} else {
		p.waiter = done
	}
}
