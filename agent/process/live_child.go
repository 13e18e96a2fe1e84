package process

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"miniagent/agent"
	"miniagent/agent/report"
	"miniagent/agent/steps"
	"miniagent/render/paint/display"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

const (
	// maxRelaid is how many boxes of one layout are sent.
	maxRelaid = 150
	// maxSourceBytes bounds the text of all the scripts that are sent.
	maxSourceBytes = 64 << 20
	maxSources     = 4096
)

var errRealClock = errors.New("the window needs the model clock: the real clock cannot be paused or slowed")

// Check finds the options that a live job cannot run with.
func (Live) Check(options agent.Options) error {
	if options.RealClock {
		return errRealClock
	}
	return nil
}

// A liveChild is a child whose job is live.
type liveChild struct {
	*child
	pacer *pacer

	sources     map[string]bool
	sourceBytes int
	files       int  // how many the parent knows of
	newFiles    bool // there may be more
}

func (c *child) serveLive(plan *agent.Plan) {
	if err := c.job.Live.Check(c.job.Options); err != nil {
		c.refuse(err)
	}
	l := &liveChild{child: c, sources: map[string]bool{"": true}, newFiles: true}
	l.pacer = &pacer{
		controls: make(chan Control, maxControls), apply: l.apply, publish: l.publish, rest: l.rest,
		pace: c.job.Live.Pace, hurrying: c.job.Live.Hurry && len(plan.Steps) > 0,
	}
	c.job.Pictures, c.onControl = EveryPicture, l.receive
	c.session = plan.Start(agent.Hooks{Sinks: []timeline.Sink{l}, Detailed: true, OnPaint: c.paint})
	c.session.Collector.OnMessage = func(report.Message) {} // the records have them
	c.session.Loop.Pacer = l.pacer
	l.pacer.anchor(0)
	go c.listen()
	go l.watch()

	for c.session.Turn() {
	}
	l.sendFiles()
	result, err := c.session.Finish()
	if err != nil {
		c.refuse(err)
	}
	c.ending.Lock()
	c.conclude(result)
}

// watch is the watchdog of a page that may stand still because it was told to.
func (l *liveChild) watch() {
	w := &watchdog{child: l.child}
	for range time.Tick(tick) {
		if l.pacer.waiting.Load() {
			w.noRecords = 0
			continue
		}
		w.checkMemory()
		w.checkProgress()
		l.flush()
	}
}

func (l *liveChild) receive(payload []byte) {
	var control Control
	if err := json.Unmarshal(payload, &control); err != nil {
		l.abort("the window could not be understood: " + err.Error())
	}
	select {
	case l.pacer.controls <- control:
	default: // the page is stuck, and the order to stop it must still get through
	}
}

// Record implements timeline.Sink.
func (l *liveChild) Record(r *timeline.Record) {
	// Other records come from inside the loop's own bookkeeping, where input may not be delivered.
	holds := r.Thread == timeline.Main && (r.Edge != timeline.Instant || r.Kind == timeline.Line || r.Kind == timeline.Sample)
	if holds {
		l.pacer.Busy(r.Time)
	}
	if r.Kind != timeline.Parse && r.Kind != timeline.LoadFailure && r.Kind != timeline.Unsupported {
		l.sendSource(r.At.URL)
	}
	for _, frame := range r.Stack {
		l.sendSource(frame.URL)
	}
	l.record(r)

	switch ended := r.Edge == timeline.End; {
	case r.Kind == timeline.Layout && ended:
		l.sendRelaid()
	case r.Kind == timeline.Response, r.Kind == timeline.Parse:
		l.newFiles = true
	case r.Kind == timeline.Step && r.Count == len(l.session.Plan.Steps)-1:
		l.pacer.hurrying = false
	}
	l.pacer.passed(r)
}

// rest ends a Node script that has nothing left to do. A page may still get input.
func (l *liveChild) rest() bool {
	if l.session.Page == nil {
		l.session.Loop.Stop(scheduler.ErrTerminated)
	}
	return l.session.Page == nil
}

func (l *liveChild) apply(control Control) {
	s := l.session
	now := s.Loop.Clock.Now()
	switch {
	case control.CPU > 0:
		s.Meter.SetCPU(control.CPU)
	case s.Page == nil: // Node has no input, and one order of its own
	case control.Policy != "":
		if _, policy, err := agent.PolicyNamed(control.Policy); err == nil {
			s.Loop.Policy = policy
		}
	case control.Input != nil:
		control.Input.Time = now
		s.Page.Input.Deliver(*control.Input)
		l.tell(News{Step: steps.InputAt(*control.Input).Spelling})
	case control.Hidden != nil:
		s.Page.SetHidden(*control.Hidden)
		l.tell(News{Step: steps.VisibilityAt(now, *control.Hidden).Spelling})
	case control.Viewport.Check() == nil:
		s.Page.Resize(control.Viewport.Width, control.Viewport.Height)
		l.tell(News{Step: steps.ResizeAt(now, control.Viewport).Spelling})
	}
}

func (l *liveChild) tell(news News) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sendRecords()
	_ = sendJSON(l.out, newsFrame, news) // a box that is not finite is not worth showing
}

func (l *liveChild) publish(status Status) {
	l.sendFiles()
	l.tell(News{Status: &status})
	l.out.flush()
}

func (l *liveChild) sendFiles() {
	if !l.newFiles {
		return
	}
	l.newFiles = false
	if files := l.session.Network.Files(); len(files) != l.files {
		l.files = len(files)
		l.tell(News{Files: files})
	}
}

func (l *liveChild) sendSource(url string) {
	if l.sources[url] || len(l.sources) > maxSources || l.session == nil {
		return
	}
	l.sources[url] = true
	if text, ok := l.session.Source(url); ok && l.sourceBytes+len(text) <= maxSourceBytes {
		l.sourceBytes += len(text)
		l.tell(News{Source: &Source{url, text}})
	}
}

func (l *liveChild) sendRelaid() {
	page := l.session.Page
	if page == nil || page.Window == nil || page.Picture == nil {
		return // a first layout is of everything
	}
	view := display.Rect{W: float32(page.Width), H: float32(page.Height)}
	var boxes []display.Rect
	for _, r := range page.Window.Renderer.Relaid() {
		box := display.Rect{X: float32(r.X), Y: float32(r.Y), W: float32(r.W), H: float32(r.H)}
		if box.Empty() {
			continue
		}
		// A box is laid out whenever one inside it is, which says nothing new.
		boxes = slices.DeleteFunc(boxes, func(other display.Rect) bool { return other.Union(box) == other })
		holdsOne := slices.ContainsFunc(boxes, func(other display.Rect) bool { return box.Union(other) == box })
		if !holdsOne && box.Overlaps(view) && len(boxes) < maxRelaid {
			boxes = append(boxes, box)
		}
	}
	if len(boxes) > 0 {
		l.tell(News{Relaid: boxes})
	}
}
