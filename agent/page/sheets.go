package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/agent/network"
	"miniagent/dom"
	"miniagent/render/style"
	"miniagent/scheduler/timeline"
)

// sheets follows the style sheets that are on their way.
type sheets struct {
	loads                              map[*dom.Node]*sheetLoad
	blockingScripts, blockingRendering int
}

// A sheetLoad is the sheet of one link or style element, with its imports.
type sheetLoad struct {
	element  *dom.Node
	requests int
	failed   bool
	// markup says that the parser made the element, so that later scripts wait
	// for it. One in the head also holds back rendering.
	markup, inHead bool
}

// linkChanged loads or drops the sheet of a link element.
//
// https://html.spec.whatwg.org/multipage/links.html#link-type-stylesheet
func (w *Window) linkChanged(link *dom.Node) {
	w.dropSheet(link)
	relations := strings.Fields(dom.LowerASCII(link.Attr("rel")))
	if !link.IsConnected() || link.Attr("href") == "" || link.HasAttr("disabled") {
		return
	}
	if slices.Contains(relations, "preload") || slices.Contains(relations, "modulepreload") {
		// Pages switch such a link to a style sheet when it has loaded.
		w.Tasks.Networking.Post("preload", func() { link.Fire("load", 0) })
	}
	if !slices.Contains(relations, "stylesheet") || slices.Contains(relations, "alternate") {
		return
	}
	request, err := w.requestFor(link, link.Attr("href"), network.Style, w.fromMarkup())
	if err != nil {
		w.loadFailed("stylesheet", link.Attr("href"), err)
		return
	}
	w.fetchSheet(w.sheetLoadOf(link), request, func(url, text string) { w.Renderer.Styles.SetLinkSheet(link, url, text) })
}

// styleChanged fires a style element's load event, once its imports are in.
func (w *Window) styleChanged(element *dom.Node) {
	if w.sheets.loads[element] == nil && element.HasListeners("load") {
		w.laterResource("style load", func() { element.Fire("load", 0) })
	}
}

func (w *Window) loadImport(rule *style.Import) {
	load := w.sheetLoadOf(rule.Owner)
	w.fetchSheet(load, network.Request{URL: rule.URL, Destination: network.Style, Markup: load.markup}, rule.Resolve)
}

func (w *Window) sheetLoadOf(element *dom.Node) *sheetLoad {
	if load := w.sheets.loads[element]; load != nil {
		return load
	}
	load := &sheetLoad{element: element, markup: w.fromMarkup()}
	load.inHead = load.markup && element.Ancestor(atom.Head) != nil && element.Attr("media") != "print"
	if w.sheets.loads == nil {
		w.sheets.loads = map[*dom.Node]*sheetLoad{}
	}
	w.sheets.loads[element] = load
	w.blockFor(load, 1)
	return load
}

func (w *Window) blockFor(load *sheetLoad, change int) {
	if load.markup {
		w.sheets.blockingScripts += change
	}
	if load.inHead {
		w.sheets.blockingRendering += change
		w.updateRenderBlocking()
	}
}

func (w *Window) fetchSheet(load *sheetLoad, request network.Request, apply func(url, text string)) {
	load.requests++
	w.fetchResource(request, func(response *network.Response, err error) {
		if w.sheets.loads[load.element] != load {
			return
		}
		if err != nil {
			load.failed = true
			w.loadFailed("stylesheet", request.URL, err)
		} else {
			text := response.Text()
			w.Loop.Begin(timeline.Record{Kind: timeline.Parse, Name: "css", Count: len(text), At: timeline.Location{URL: response.URL}})
			apply(response.URL, text)
			w.Loop.End()
		}
		if load.requests--; load.requests > 0 {
			return
		}
		w.endSheetLoad(load.element)
		outcome := "load"
		if load.failed {
			outcome = "error"
		}
		w.laterResource("style sheet "+outcome, func() { load.element.Fire(outcome, 0) })
	})
}

func (w *Window) endSheetLoad(element *dom.Node) {
	if load := w.sheets.loads[element]; load != nil {
		delete(w.sheets.loads, element)
		w.blockFor(load, -1)
	}
}

func (w *Window) dropSheet(link *dom.Node) {
	w.endSheetLoad(link)
	w.Renderer.Styles.RemoveLinkSheet(link)
}
