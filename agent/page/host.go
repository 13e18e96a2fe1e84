package page

import (
	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

// host is the window as its document sees it: it implements dom.Host.
type host struct{ *Window }

func (h host) ElementConnected(n *dom.Node) {
	switch {
	case n.IsScript():
		h.scriptChanged(n)
	case n.Local == "style":
		h.styleChanged(n)
	case n.Tag == atom.Link:
		h.linkChanged(n)
	case n.Tag == atom.Img:
		h.imageConnected(n)
	case n.Tag == atom.Meta && dom.LowerASCII(n.Attr("http-equiv")) == "refresh":
		h.unsupportedElement(n, "<meta http-equiv=refresh>")
	}
	if dom.IsEmbedding(n.Tag) {
		h.unsupportedElement(n, "<"+n.Local+">")
	}
}

func (h host) ElementDisconnected(n *dom.Node) {
	if n.Tag == atom.Link {
		h.dropSheet(n)
	} else {
		h.endSheetLoad(n)
	}
}

func (h host) ElementChildrenChanged(n *dom.Node) {
	if n.IsScript() {
		h.scriptChanged(n)
	} else if n.Local == "style" {
		h.styleChanged(n)
	}
}

func (h host) ElementAttributeChanged(n *dom.Node, name string) {
	switch {
	case n.IsScript() && name == "src":
		h.scriptChanged(n)
	case n.Tag == atom.Link && (name == "href" || name == "rel" || name == "disabled"):
		h.linkChanged(n)
	case n.Tag == atom.Img && (name == "src" || name == "srcset"):
		h.updateImage(n)
	}
}

func (h host) scriptChanged(n *dom.Node) {
	if !n.ScriptFlags().ParserInserted {
		h.prepareScript(n)
	}
}

func (h host) unsupportedElement(n *dom.Node, feature string) {
	at := h.Loop.Stack().Top()
	if at.URL == "" {
		at.URL = h.URL
		at.Line, at.Column = n.Position()
	}
	h.Loop.Emit(timeline.Record{Kind: timeline.Unsupported, Name: feature, At: at})
}

func (h host) QueueTask(name string, run func()) { h.Tasks.DOM.Post(name, run) }

func (h host) QueueFrameEvent(fire func()) {
	h.frameEvents = append(h.frameEvents, fire)
	h.RequestFrame()
}

func (h host) FollowLink(link *dom.Node, url string) { h.followLink(link, url) }

func (h host) SubmitForm(form *dom.Submission) { h.submitForm(form) }

func (h host) IsRendered(n *dom.Node) bool {
	h.ForceLayout("focus()")
	return h.Renderer.IsRendered(n)
}

func (h host) ScrollIntoView(n *dom.Node) {
	h.ForceLayout("focus()")
	h.Renderer.RevealFocused(n)
}
