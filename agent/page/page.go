// Package page is a browser tab: it loads documents, routes input to them and
// runs their rendering steps, all as tasks of one event loop.
//
// It is also where work becomes page time. The DOM and the renderer count what
// they do, and the page charges those counts and records them.
package page

import (
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/network"
	"miniagent/agent/perf"
	"miniagent/dom"
	"miniagent/render/paint/display"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// Epoch is the date at page time zero, the same on every run.
var Epoch = time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC)

// Config is what a Page is made from.
type Config struct {
	Loop    *scheduler.Loop
	Meter   *cost.Meter
	Network *network.Network
	// NewEngine starts the script engine of a new document.
	NewEngine func(*Window) Engine

	// Width and Height are the viewport, in CSS pixels.
	Width, Height int
	// Seed decides Math.random.
	Seed uint64
	// Batched charges the layouts that script forces as if they were one, with
	// the same geometry. It shows what batching reads and writes would gain.
	Batched bool
	// InPieces has a document's HTML arrive in pieces that end before each script,
	// as it may on a slow connection, so that frames fall between them.
	InPieces bool
	// OnPaint, if set, is given each frame that differs from the one before.
	OnPaint func(*display.List)
}

// A Page is a tab. It outlives the documents that it shows.
type Page struct {
	Config
	// Window is the current document's, or nil until the first has arrived.
	Window *Window
	Input  *tasksources.Input
	Frames *tasksources.Frames
	Perf   *perf.Monitor
	// Picture is what was last painted, or nil.
	Picture *display.List

	History  History
	Storages Storages

	hidden     bool
	control    *scheduler.Queue // for what the user does to the tab
	user       *network.Client
	navigation *network.Fetch
	// Clipboard is the tab's own, and starts empty.
	Clipboard    string
	broadcasts   broadcasts
	scopes       uint64
	interactions interactions
}

// New makes a tab that shows nothing yet.
func New(config Config) *Page {
	p := &Page{Config: config, Perf: new(perf.Monitor)}
	loop := p.Loop
	loop.Recorder.Add(p.Perf)
	p.Frames = tasksources.NewFrames(loop, func(opportunity time.Duration, missed int) {
		p.Window.updateRendering(opportunity, missed)
	})
	p.Frames.Suspend(true)
	p.Input = tasksources.NewInput(loop, p.Frames, p.handleInput)
	p.control = loop.NewQueue(timeline.FromDOM, timeline.High)
	p.user = p.Network.NewClient(loop.NewQueue(timeline.FromLoading, timeline.Normal), "")
	loop.OnTask = func() { p.Meter.Add(cost.Task, 1) }
	loop.OnIdle = func() {
		if p.Window != nil {
			p.Window.Idle.StartPeriod()
		}
	}
	return p
}

// Loaded reports whether the current document has fired its load event, and no
// other is on its way.
func (p *Page) Loaded() bool {
	return p.Window != nil && p.Window.loading.stage == loaded && p.navigation == nil
}

// Hidden reports whether the tab is in the background.
func (p *Page) Hidden() bool { return p.hidden }

// SetHidden sends the tab to the background, where it gets no frames and its
// timers are throttled, or brings it back. It may be called from an arrival.
func (p *Page) SetHidden(hidden bool) {
	p.control.Post("visibilitychange", func() {
		if hidden == p.hidden {
			return
		}
		p.hidden = hidden
		state := "visible"
		if hidden {
			state = "hidden"
		}
		p.Loop.Emit(timeline.Record{Kind: timeline.Lifecycle, Name: state})
		if p.Window != nil {
			p.Window.applyVisibility()
			p.Window.Document.Fire("visibilitychange", dom.Bubbles)
		}
	})
}

// Resize changes the viewport. The page hears of it in its next frame. It may
// be called from an arrival.
func (p *Page) Resize(width, height int) {
	p.control.Post("resize", func() {
		if width == p.Width && height == p.Height {
			return
		}
		p.Width, p.Height = width, height
		if p.Window != nil {
			p.Window.Renderer.Resize(width, height)
			p.Window.resized = true
			p.Frames.Request()
		}
	})
}
