// Package lab is the desktop app without its window: a live page, its event
// loop, and the controls to pause, step and rewind it.
//
// A [Lab] takes raw input and gives pixels, so it runs and is tested without a
// display. The page runs in a process of its own and its past is kept in a
// history; every panel is a function of one position in that history. The panels
// are a document, laid out and painted by the same engine as the page.
package lab

import (
	"image"
	"io"
	"math"
	"sync"
	"time"

	"miniagent/agent"
	"miniagent/agent/process"
	"miniagent/demos"
	"miniagent/render/paint/display"
	"miniagent/render/paint/raster"
)

// The size, in device-independent pixels, that the panels are designed for. They
// grow with a larger window and shrink with a smaller one, down to MinZoom.
const (
	Width   = 1280
	Height  = 800
	MinZoom = 0.7
)

// panelInterval is how often the panels follow a running page. The page and the
// timeline follow it in every frame.
const panelInterval = 80 * time.Millisecond

// Config says what a Lab opens.
type Config struct {
	// Page is as for agent.Run. If it is empty, the lab opens on the gallery.
	Page    string
	Options agent.Options
	// MaxMemory is as for a process.Job.
	MaxMemory int64
	// WriteFile saves a file, whole or not at all.
	WriteFile func(name string, write func(io.Writer) error) error
}

// A Lab is the state of the window. Its methods are for one goroutine.
type Lab struct {
	config   Config
	demos    []demos.Demo
	commands []commandGroup

	// mu guards the rest, which the page's process and the watcher also change.
	mu        sync.Mutex
	running   sync.WaitGroup
	tab       *tab // nil until a page is opened
	transport transport
	watcher   watcher
	now       time.Time

	look  look
	sheet sheet
	// pointedDemo is the one that the keys have picked in the gallery, counted from 1.
	pointedDemo int
	notice      notice
	source      sourceView
	console     consoleView
	timeline    timelineView
	pointer     pointer
	// typing says that plain keys go to the page, and pageKeys which of them are down.
	typing   bool
	pageKeys map[string]bool

	// stale asks for the panels at once, and behind for them in a while.
	stale, behind bool
	built         time.Time
	screen        screen
}

// A look is how the user has set the window up.
type look struct {
	light      bool
	hideLesson bool
	noFlash    bool
	zoomSteps  int
}

// A screen turns the panels into pixels.
type screen struct {
	pixels      image.Point
	deviceScale float64
	scale       float32      // device pixels to a CSS pixel
	bounds      display.Rect // in CSS pixels

	panels, overlay *document
	stage           display.Rect
	builder         display.Builder
	surface         raster.Surface
}

// New checks the page and its options. Nothing runs until the first Frame.
func New(config Config) (*Lab, error) {
	all, err := demos.All()
	if err != nil {
		return nil, err
	}
	if err := (process.Live{}).Check(config.Options); err != nil {
		return nil, err
	}
	l := &Lab{config: config, demos: all, commands: commandGroups(), pageKeys: map[string]bool{}, sheet: gallerySheet}
	l.transport = transport{speed: 1, grain: process.ByCallback}
	l.screen.panels, l.screen.overlay = newDocument(), newDocument()
	l.Resize(Width, Height, 1)
	if config.Page != "" {
		err = l.open(config.Page, config.Options, nil)
	}
	return l, err
}

// Close ends the page's process, and waits until it is gone.
func (l *Lab) Close() {
	l.mu.Lock()
	l.tab.close()
	l.watcher.close()
	l.mu.Unlock()
	l.running.Wait()
}

// Resize sets the window's size in device pixels, and how many of those make a
// device-independent one.
func (l *Lab) Resize(width, height int, deviceScale float64) {
	s := &l.screen
	if size := image.Pt(width, height); size != s.pixels || deviceScale != s.deviceScale {
		l.mu.Lock()
		defer l.mu.Unlock()
		s.pixels, s.deviceScale = size, deviceScale
		l.rescale()
	}
}

func (l *Lab) rescale() {
	const grid, zoomStep, mostZoom = 8, 0.125, 1.25
	s := &l.screen
	fit := min(float64(s.pixels.X)/Width, float64(s.pixels.Y)/Height)
	scale := max(fit, MinZoom*s.deviceScale)
	if fit > s.deviceScale {
		scale = max(s.deviceScale, math.Floor(fit*grid)/grid)
	}
	scale = min(max(scale+float64(l.look.zoomSteps)*zoomStep*s.deviceScale, MinZoom*s.deviceScale), max(scale, fit*mostZoom))
	s.scale, l.stale = float32(scale), true
	s.bounds = display.Rect{W: float32(math.Ceil(float64(s.pixels.X) / scale)), H: float32(math.Ceil(float64(s.pixels.Y) / scale))}
	s.surface.Resize(s.pixels.X, s.pixels.Y, s.scale)
}

// Frame brings the window up to date. It returns its pixels, which the next Frame
// changes in place, and the parts of them that are new.
func (l *Lab) Frame(now time.Time) (*image.RGBA, []image.Rectangle) {
	l.mu.Lock()
	list := l.compose(now)
	l.mu.Unlock()
	if list == nil {
		return l.screen.surface.Image(), nil
	}
	return l.screen.surface.Image(), l.screen.surface.Update(list)
}

// compose returns all that the window shows, or nil if nothing has changed.
func (l *Lab) compose(now time.Time) *display.List {
	elapsed := now.Sub(l.now)
	l.now = now
	moved := l.follow(elapsed)
	l.stale = l.stale || l.notice.expire(now) || l.pointer.tipDue(now)
	l.behind = l.behind || moved
	rebuild := l.stale || l.behind && (!l.transport.playing || now.Sub(l.built) >= panelInterval)
	if !rebuild && !moved {
		return nil
	}
	s, theme := &l.screen, l.theme()
	showsPage := l.tab != nil && l.sheet != gallerySheet
	if rebuild {
		l.stale, l.behind, l.built = false, false, now
		if showsPage {
			s.panels.show(l.panels(), s.bounds, theme)
			s.stage, l.timeline.bounds = s.panels.rect("stage"), s.panels.rect("lanes")
			l.fitPage()
			l.stale = l.source.fit(s.panels.rect("source"))
		}
		s.overlay.show(l.overlays(), s.bounds, theme)
	}
	if showsPage {
		s.builder.List(s.panels.picture)
		l.drawPage(&s.builder)
		l.drawTimeline(&s.builder)
	}
	s.builder.List(s.overlay.picture)
	return s.builder.Finish()
}

// follow takes in what has happened since the last frame, and reports whether anything has.
func (l *Lab) follow(elapsed time.Duration) bool {
	if l.watcher.settled(l.now) {
		l.replay()
	}
	t := l.tab
	if t == nil {
		return false
	}
	if t.notice != "" {
		l.say(t.notice)
		t.notice = ""
	}
	if t.files != nil {
		l.watch(t.files)
		t.files = nil
	}
	moved := l.transport.advance(elapsed) || t.changed
	t.changed = false
	return moved
}

// Title is for the window's frame.
func (l *Lab) Title() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tab == nil || l.sheet == gallerySheet {
		return "miniagent"
	}
	return l.tab.title() + " - miniagent"
}

func (l *Lab) panels() *element {
	position, now := l.transport.at()
	m := moment{l.tab, position, now, l.tab.history.StateAt(position)}
	return box("app",
		l.toolbar(m),
		l.lesson(),
		box("middle",
			l.stagePanel(m),
			box("column code", l.sourcePanel(m), l.consolePanel(m)),
			l.loopPanel(m),
		),
		box("bottom", l.timelinePanel(m), l.inpPanel(m)),
	)
}
