package page

import (
	"fmt"
	"html"
	"net/http"
	"strings"
	"time"

	"miniagent/agent/network"
	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

// A Navigation asks the tab to show another document.
type Navigation struct {
	URL string // absolute
	// Method is GET if empty. A POST has Body and ContentType.
	Method      string
	Body        []byte
	ContentType string
	// Replace takes the current history entry's place.
	Replace bool

	entry *historyEntry // the one that is being returned to, if any
}

// An OpenError says that the page that the user asked for could not be loaded.
type OpenError struct {
	URL   string
	Cause error
}

func (e *OpenError) Error() string { return fmt.Sprintf("cannot load %s: %v", e.URL, e.Cause) }

func (e *OpenError) Unwrap() error { return e.Cause }

// Open goes to url as the user would from the address bar. If that fails, the
// loop stops with an *OpenError.
func (p *Page) Open(url string) {
	p.load(p.user, Navigation{URL: url}, func(response *network.Response, err error) bool {
		if err == nil {
			err = response.StatusError()
		}
		if err != nil {
			p.Loop.Stop(&OpenError{URL: p.Network.Site.DisplayName(url), Cause: err})
		}
		return err == nil
	})
}

// Navigate goes to another document on behalf of the current one, which stays
// until the response arrives.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
func (p *Page) Navigate(n Navigation) {
	if p.navigateToFragment(n) {
		return
	}
	w := p.Window
	scheme, code, _ := strings.Cut(n.URL, ":")
	switch scheme {
	case "javascript":
		w.Tasks.DOM.Post("javascript: URL", func() {
			w.Engine.RunScript(Script{URL: w.URL, Text: network.PercentDecode(code), Inline: true})
		})
		return
	case "http", "https", "blob":
	default:
		w.Unsupported("navigation to a " + scheme + ": URL")
		return
	}
	w.Agent.Dispatch(w.Target, dom.NewEvent("beforeunload", dom.Cancelable).As("BeforeUnloadEvent", nil))
	p.load(w.Client, n, func(response *network.Response, err error) bool {
		if err != nil {
			w.loadFailed("document", n.URL, err)
		}
		return err == nil && response.Status != http.StatusNoContent
	})
}

// load fetches a document, and shows it if accept agrees.
func (p *Page) load(client *network.Client, n Navigation, accept func(*network.Response, error) bool) {
	p.navigation.Abort()
	request := network.Request{URL: n.URL, Method: n.Method, Body: n.Body, Destination: network.Document}
	if n.ContentType != "" {
		request.Header = http.Header{"Content-Type": {n.ContentType}}
	}
	began := p.Loop.Clock.Now()
	p.navigation = client.Fetch(request, func(response *network.Response, err error) {
		p.navigation = nil
		if accept(response, err) {
			p.commit(n, response, began)
		}
	})
}

// commit replaces the current document with the one in response.
func (p *Page) commit(n Navigation, response *network.Response, began time.Duration) {
	url := response.URL + strings.TrimPrefix(n.URL, network.WithoutFragment(n.URL))
	var referrer string
	if old := p.Window; old != nil {
		referrer = network.WithoutFragment(old.Document.URL)
		old.unload()
	}
	p.Loop.Emit(timeline.Record{Kind: timeline.Navigation, Text: url, Since: began})
	p.History.commit(n, url)
	w := p.newWindow(url, began)
	if network.SameOrigin(network.Origin(url), referrer) {
		w.Document.Referrer = referrer
	}
	w.startParsing(markupOf(response))
}

// markupOf is a response's HTML. Any other text is shown as it is.
func markupOf(response *network.Response) string {
	if kind := response.MediaType(); kind == "" || strings.Contains(kind, "html") || strings.Contains(kind, "svg") {
		return response.Text()
	}
	return `<pre style="white-space: pre-wrap">` + html.EscapeString(response.Text())
}

// https://html.spec.whatwg.org/multipage/document-lifecycle.html#unload-a-document
func (w *Window) unload() {
	w.fireAtWindow(dom.NewEvent("pagehide", 0).As("PageTransitionEvent", nil))
	w.left = true
	w.Document.Fire("visibilitychange", dom.Bubbles)
	w.fireAtWindow(dom.NewEvent("unload", 0))
	w.Close()
}

func (w *Window) followLink(link *dom.Node, url string) {
	switch target := link.Attr("target"); {
	case link.HasAttr("download"):
		w.Unsupported("downloads")
	case opensElsewhere(target):
		w.Unsupported("opening a second window")
	default:
		w.Page.Navigate(Navigation{URL: url})
	}
}

func opensElsewhere(target string) bool {
	return target != "" && target != "_self" && target != "_top" && target != "_parent"
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#plan-to-navigate
func (w *Window) submitForm(form *dom.Submission) {
	if opensElsewhere(form.Target) {
		w.Unsupported("opening a second window")
		return
	}
	var pairs network.Pairs
	for _, entry := range form.Entries {
		pairs = append(pairs, network.Pair{Name: entry.Name, Value: entry.Value})
	}
	n := Navigation{URL: form.Action}
	switch {
	case form.Method != "post":
		if url, err := network.ParseURL(form.Action, ""); err == nil && url.Scheme() != "javascript" {
			url.SetSearch("?" + pairs.Encode())
			n.URL = url.Href(false)
		}
	case form.Enctype == "multipart/form-data":
		n.Method = http.MethodPost
		n.Body, n.ContentType = EncodeMultipart(form.Entries)
	default:
		n.Method, n.Body, n.ContentType = http.MethodPost, []byte(pairs.Encode()), "application/x-www-form-urlencoded"
	}
	w.plannedNavigation.Cancel()
	w.plannedNavigation = w.Tasks.DOM.Post("submit a form", func() { w.Page.Navigate(n) })
}
