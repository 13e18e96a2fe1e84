package page

import (
	"miniagent/dom"
	"miniagent/render"
)

// scrolls lists what has scrolled since the last frame, each once, in the order
// in which it first did.
type scrolls struct {
	pending []*dom.Node
	listed  map[*dom.Node]bool
}

func (w *Window) noteScroll(scroller *dom.Node) {
	s := &w.scrolls
	w.mouse.stale = true
	w.endGlide(scroller)
	if s.listed[scroller] {
		return
	}
	if s.listed == nil {
		s.listed = map[*dom.Node]bool{}
	}
	s.listed[scroller] = true
	s.pending = append(s.pending, scroller)
	w.RequestFrame()
}

// runScrollSteps fires the events. A scroll that is not smooth ends in the frame that shows it.
//
// https://drafts.csswg.org/cssom-view/#document-run-the-scroll-steps
func (w *Window) runScrollSteps() {
	scrollers := w.scrolls.pending
	w.scrolls = scrolls{}
	for _, name := range [...]string{"scroll", "scrollend"} {
		for _, scroller := range scrollers {
			var flags dom.EventFlags
			if scroller.Type == dom.DocumentNode {
				flags = dom.Bubbles
			}
			if name == "scroll" || !w.isGliding(scroller) {
				w.fire(&scroller.EventTarget, name, flags)
			}
		}
	}
}

// revealFragment scrolls to the element that a URL's fragment names.
func (w *Window) revealFragment(target *dom.Node) {
	w.Flush()
	w.ScrollAs("auto", func() { w.Renderer.ScrollIntoView(target, render.AlignStart, render.AlignNearest) })
}
