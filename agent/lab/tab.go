package lab

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"miniagent/agent"
	"miniagent/agent/lab/history"
	"miniagent/agent/process"
	"miniagent/agent/report"
	"miniagent/agent/steps"
	"miniagent/demos"
	"miniagent/scheduler/timeline"
)

const (
	// maxInput is how many steps of input are kept: an hour of moving the mouse.
	maxInput = 200_000
	// maxUnsent is how many controls may wait for a page that is not reading them.
	maxUnsent = 1024
)

var errStopped = errors.New("you stopped it")

// A tab is one run of a page, in a process of its own.
type tab struct {
	page    string
	options agent.Options // as they are now
	plan    *agent.Plan
	demo    *demos.Demo // or nil
	// fixed says that the options decide the viewport, and not the panel's size.
	fixed    bool
	viewport steps.Size
	hidden   bool

	// input is all that was done to the page, as the lines of a steps file.
	input []string
	// inexact says why input does not repeat the run, if it does not.
	inexact string
	// hurry says that input begins as that of an earlier run, which had the INP before.
	hurry  bool
	before *time.Duration

	controls chan process.Control // nil until it starts
	stop     context.CancelCauseFunc
	kill     context.CancelFunc

	history *history.History
	status  process.Status
	sources map[string]*sourceFile
	scripts []string // the URLs of sources, as they came
	ending  *ending
	// These are cleared as the lab takes them in.
	changed bool
	files   []string
	notice  string
}

// An ending says why a page no longer runs.
type ending struct {
	title, reason string
	failed        bool
}

// A moment is a tab as it was at one position of its history.
type moment struct {
	*tab
	position int
	now      time.Duration
	state    *history.State
}

// open replaces the tab. The new one plays input once it starts.
func (l *Lab) open(page string, options agent.Options, input []string) error {
	plan, err := agent.Prepare(page, options)
	if err != nil {
		return err
	}
	t := &tab{
		page: page, options: options, plan: plan, input: input, viewport: plan.Viewport,
		fixed:   options.Viewport != steps.Size{} || scripted(options),
		history: history.New(history.DefaultLimit), sources: map[string]*sourceFile{},
	}
	if i := slices.IndexFunc(l.demos, func(d demos.Demo) bool { return "demo:"+d.Name == page }); i >= 0 {
		t.demo = &l.demos[i]
	}
	if l.tab == nil || l.tab.page != page {
		l.watcher.close()
		l.source.choice = ""
	}
	l.tab.close()
	l.tab, l.sheet, l.stale = t, noSheet, true
	l.transport.load(t)
	l.console, l.timeline, l.source = consoleView{}, timelineView{}, sourceView{choice: l.source.choice}
	return nil
}

// scripted reports whether the options bring input of their own.
func scripted(options agent.Options) bool {
	return len(options.Steps)+len(options.Script.Steps) > 0 || options.Replay != ""
}

// fitPage makes the viewport the size of its panel, and starts a new tab.
func (l *Lab) fitPage() {
	t, stage := l.tab, l.screen.stage
	size := steps.Size{Width: int(stage.W), Height: int(stage.H)}
	if t.fixed || size.Check() != nil {
		size = t.viewport
	}
	resized := size != t.viewport
	t.viewport = size
	switch {
	case t.controls == nil:
		// As a step, the size is also in a saved file, and keeps a demo from playing its own.
		if !t.hurry && !t.node() && !scripted(t.options) {
			t.input = slices.Insert(t.input, 0, steps.ResizeAt(0, size).Spelling)
		}
		l.start(t)
	case resized:
		t.send(process.Control{Viewport: size})
	}
}

func (l *Lab) start(t *tab) {
	job := process.Job{Page: t.page, Options: t.options, MaxMemory: l.config.MaxMemory}
	job.Options.Steps = slices.Concat(t.options.Steps, t.input)
	job.Live = &process.Live{Pace: l.transport.pace(), Hurry: t.hurry}
	alive, kill := context.WithCancel(context.Background())
	wanted, stop := context.WithCancelCause(context.Background())
	t.controls, t.stop, t.kill = make(chan process.Control, maxUnsent), stop, kill
	t.status.Hurrying = t.hurry

	l.running.Go(func() {
		defer kill()
		child, err := process.Start()
		var result *report.Report
		if err == nil {
			defer child.Close()
			context.AfterFunc(alive, child.Close)
			result, err = child.Run(wanted, job, l.listen(t, func() { go t.forward(alive, child) }))
		}
		l.update(t, func() { t.ending = endingOf(result, err) })
	})
}

func (t *tab) forward(alive context.Context, child *process.Process) {
	for {
		select {
		case control := <-t.controls:
			child.Send(control)
		case <-alive.Done():
			return
		}
	}
}

// listen keeps what a child sends. It calls began when the child has its job.
func (l *Lab) listen(t *tab, began func()) process.Listener {
	return process.Listener{
		Records: timeline.SinkFunc(func(r *timeline.Record) { l.update(t, func() { t.history.Record(r) }) }),
		Picture: func(p report.Picture) { l.update(t, func() { t.history.AddPicture(p) }) },
		Notice:  func(text string) { l.update(t, func() { t.notice = sentence(text) }) },
		News: func(news process.News) {
			if began != nil {
				began()
				began = nil
			}
			l.update(t, func() { t.hear(news) })
		},
	}
}

func (l *Lab) update(t *tab, change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	t.changed = true
}

func (t *tab) hear(news process.News) {
	switch {
	case news.Status != nil:
		t.status = *news.Status
	case news.Source != nil:
		t.sources[news.Source.URL] = &sourceFile{text: news.Source.Text}
		t.scripts = append(t.scripts, news.Source.URL)
	case news.Files != nil:
		t.files = news.Files
	case news.Relaid != nil:
		t.history.AddRelayout(news.Relaid)
	case len(t.input) < maxInput:
		t.input = append(t.input, news.Step)
	default:
		t.inexact = "only the first 200,000 steps were kept"
	}
}

func endingOf(result *report.Report, err error) *ending {
	switch {
	case err != nil:
		return &ending{"The page could not be opened", sentence(err.Error()), true}
	case result.Failure == nil:
		return &ending{title: "The script has ended", reason: "Step back or scrub to see how it ran."}
	}
	reason := result.Failure.Message
	if result.Failure.URL != "" {
		reason += " at " + result.Failure.Place()
	}
	return &ending{"The page has stopped", sentence(reason), result.Failure.Message != errStopped.Error()}
}

func (t *tab) send(control process.Control) {
	select {
	case t.controls <- control:
	default: // the page is stuck, or gone
	}
}

func (t *tab) close() {
	if t != nil && t.kill != nil {
		t.kill()
	}
}

func (t *tab) node() bool { return t.plan.Profile.Host == "node" }

func (t *tab) title() string {
	if t.demo != nil {
		return t.demo.Title
	}
	return t.page
}

// name shortens a script's URL to the name of its file.
func (t *tab) name(url string) string {
	name, _, _ := strings.Cut(t.plan.Site.DisplayName(url), "?")
	return path.Base(name)
}

// place is "file:line", or empty.
func (t *tab) place(at timeline.Location) string {
	if at.URL == "" {
		return ""
	}
	at.URL = t.name(at.URL)
	return at.String()
}

// helper reports whether a script is the one that all demos share, which a
// lesson is not about.
func (t *tab) helper(url string) bool { return t.demo != nil && path.Base(url) == "demo.js" }

// ownFrame is the innermost frame whose source there is to show.
func (t *tab) ownFrame(stack timeline.Stack) (timeline.Location, bool) {
	for _, frame := range stack {
		if t.sources[frame.URL] != nil && !t.helper(frame.URL) {
			return frame, true
		}
	}
	return timeline.Location{}, false
}

// inp is the page's INP at a position.
func (t *tab) inp(position int) (time.Duration, bool) {
	latest, ok := t.history.Interactions.At(position)
	return latest.INP, ok
}
