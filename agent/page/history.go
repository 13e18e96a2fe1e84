package page

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html/atom"

	"miniagent/agent/network"
	"miniagent/dom"
)

const (
	// maxHistory is how many entries a tab keeps, as in Chromium.
	maxHistory = 50
	// traversalDelay is a traversal's trip through the browser's own process.
	traversalDelay = 2 * time.Millisecond
)

// History is a tab's session history.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#session-history-infrastructure
type History struct {
	// Arrival says how the current document was reached: "navigate", "reload"
	// or "back_forward".
	Arrival string

	entries   []*historyEntry
	current   *historyEntry
	documents int
}

type historyEntry struct {
	url      string
	state    any // serialized by the script engine, or nil
	document int // the same for entries that need no load between them
}

// Len is history.length.
func (h *History) Len() int { return len(h.entries) }

// State is what PushState was given for the current entry, or nil.
func (h *History) State() any { return h.current.state }

// add drops the entries after the current one, unless it replaces that.
func (h *History) add(entry *historyEntry, replace bool) {
	at := slices.Index(h.entries, h.current)
	if h.current = entry; replace && at >= 0 {
		h.entries[at] = entry
		return
	}
	h.entries = append(h.entries[max(0, at+2-maxHistory):at+1], entry)
}

// commit notes that a navigation has reached a new document.
func (h *History) commit(n Navigation, url string) {
	switch {
	case n.entry == h.current && n.entry != nil:
		h.Arrival = "reload"
	case slices.Contains(h.entries, n.entry):
		h.Arrival, h.current = "back_forward", n.entry
	default:
		h.Arrival = "navigate"
		h.documents++
		h.add(&historyEntry{url: url, document: h.documents}, n.Replace || h.current != nil && h.current.url == url)
	}
}

// PushState gives the document another URL and state, without loading anything.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#url-and-history-update-steps
func (w *Window) PushState(url string, state any, replace bool) {
	h := &w.Page.History
	h.add(&historyEntry{url: url, state: state, document: h.current.document}, replace)
	w.Document.URL = url
}

// Traverse goes back or forward by delta entries. Zero reloads.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#traverse-the-history-by-a-delta
func (w *Window) Traverse(delta int) {
	w.Loop.At(w.Loop.Clock.Now()+traversalDelay, func() {
		w.Tasks.History.Post("traverse", func() {
			h := &w.Page.History
			at := slices.Index(h.entries, h.current) + delta
			if at < 0 || at >= len(h.entries) {
				return
			}
			entry := h.entries[at]
			if delta == 0 || entry.document != h.current.document {
				w.Page.Navigate(Navigation{URL: entry.url, entry: entry})
				return
			}
			old := w.Document.URL
			h.current, w.Document.URL = entry, entry.url
			w.announceEntry(old, entry.state)
		})
	})
}

// navigateToFragment carries out a navigation that stays in the document, and
// reports whether n was one.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-fragid
func (p *Page) navigateToFragment(n Navigation) bool {
	w := p.Window
	if w == nil || n.entry != nil || n.Body != nil || !strings.HasPrefix(n.URL, network.WithoutFragment(w.Document.URL)+"#") {
		return false
	}
	old := w.Document.URL
	if n.URL != old {
		w.PushState(n.URL, nil, n.Replace)
	}
	w.announceEntry(old, nil)
	return true
}

// announceEntry tells the document that it is at another of its entries.
func (w *Window) announceEntry(oldURL string, state any) {
	newURL := w.Document.URL
	w.scrollToFragment()
	w.Agent.Dispatch(w.Target, dom.NewEvent("popstate", 0).As("PopStateEvent", dom.Fields{"state": state}))
	if fragmentOf(oldURL) != fragmentOf(newURL) {
		w.Tasks.DOM.Post("hashchange", func() {
			w.Agent.Dispatch(w.Target, dom.NewEvent("hashchange", 0).As("HashChangeEvent", dom.Fields{"oldURL": oldURL, "newURL": newURL}))
		})
	}
}

func fragmentOf(url string) string { return url[len(network.WithoutFragment(url)):] }

// scrollToFragment moves :target to the element that the URL names, and shows it.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#scroll-to-the-fragment-identifier
func (w *Window) scrollToFragment() {
	fragment, has := strings.CutPrefix(fragmentOf(w.Document.URL), "#")
	target := w.indicatedElement(fragment)
	if decoded, err := url.PathUnescape(fragment); target == nil && err == nil {
		target = w.indicatedElement(decoded)
	}
	if old := w.fragmentTarget; old != nil && old != target {
		old.SetState(dom.Target, false)
	}
	w.fragmentTarget = target
	if target != nil {
		target.SetState(dom.Target, true)
		w.revealFragment(target)
	} else if root := w.Document.DocumentElement(); root != nil && has && (fragment == "" || strings.EqualFold(fragment, "top")) {
		w.revealFragment(root)
	}
}

func (w *Window) indicatedElement(name string) *dom.Node {
	if element := w.Document.ElementByID(name); element != nil || name == "" {
		return element
	}
	for element := range w.Document.Elements() {
		if element.Is(atom.A) && element.Attr("name") == name {
			return element
		}
	}
	return nil
}
