package page

import (
	"time"

	"miniagent/dom"
	"miniagent/render"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// A Window is one document in a tab, with everything that goes away with it.
type Window struct {
	*Scope
	Document *dom.Document
	Renderer *render.Renderer
	Engine   Engine
	Idle     *tasksources.Idle

	Milestones Milestones

	left              bool // the tab is leaving the document
	plannedNavigation *scheduler.Task
	fragmentTarget    *dom.Node

	loading loading
	scripts scripts
	sheets  sheets
	images  images

	frameCallbacks frameCallbacks
	frameEvents    []func()
	writes         writes
	scrolls        scrolls
	glides         []glide
	resized        bool
	phase          framePhase

	styling               styling
	resizeObservers       resizeObservers
	intersectionObservers intersectionObservers

	mouse    mouse
	keyboard keyboard
}

func (p *Page) newWindow(url string, origin time.Duration) *Window {
	w := &Window{Scope: p.newScope(p.Loop, p.Meter, url, origin), Idle: tasksources.NewIdle(p.Loop, p.Frames)}
	w.OnClose(w.Idle.Close)
	w.Document = w.Agent.NewDocument(url)
	w.Document.Window, w.Document.Host, w.Document.ReadyState = w.Target, host{w}, "loading"

	w.Renderer = render.New(w.Document, p.Width, p.Height)
	w.Renderer.OnWrite, w.Renderer.OnScroll, w.Renderer.OnUnsupported = w.noteWrite, w.noteScroll, w.Unsupported
	w.Renderer.OnImageNeeded = w.loadStyleImage
	w.Renderer.Styles.OnImport = w.loadImport
	w.startAnimations()
	w.Renderer.Styles.OnUnsupported = func(feature, url string, line int) {
		w.Loop.Emit(timeline.Record{Kind: timeline.Unsupported, Name: feature, At: timeline.Location{URL: url, Line: line}})
	}

	p.Window = w
	w.Engine = p.NewEngine(w)
	w.applyVisibility()
	return w
}

// applyVisibility throttles a hidden page, and stops its frames.
func (w *Window) applyVisibility() {
	w.Timers.SetHidden(w.Page.hidden)
	w.Posted.SetHidden(w.Page.hidden)
	w.updateRenderBlocking()
}

// Hidden is document.hidden.
func (w *Window) Hidden() bool { return w.Page.hidden || w.left }
