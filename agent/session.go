package agent

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/network"
	"miniagent/agent/page"
	"miniagent/agent/report"
	"miniagent/agent/schedule"
	"miniagent/agent/script"
	"miniagent/render/paint/display"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// Hooks let a tool watch a session.
type Hooks struct {
	// Sinks are given every record, and Detailed asks for a debugger's too.
	Sinks    []timeline.Sink
	Detailed bool
	// OnPaint is given each frame that differs from the one before.
	OnPaint func(*display.List)
	// BestCase has Run work out the INP that batching would bring, if the page
	// thrashes, by running it a second time.
	BestCase bool

	batched bool
}

// A Session is one run of a page. It belongs to one goroutine, except that any
// may call Watch.
type Session struct {
	Plan      *Plan
	Loop      *scheduler.Loop
	Meter     *cost.Meter
	Network   *network.Network
	Collector *report.Collector
	// Page is the browser tab, if the host is a browser.
	Page *page.Page

	hooks    Hooks
	host     host
	deadline time.Duration // when a page that does not rest is stopped
	restless bool          // it was
	awaited  atomic.Pointer[Session]
}

// A host is what runs on a session's loop.
type host interface {
	// poll is called between turns. It reports whether the host has loaded and
	// played its steps, from when on the plan's For counts. An error ends the run.
	poll() (ready bool, err error)
	// stoppable reports whether the run may be stopped although work is pending.
	stoppable() bool
	// began reports whether anything ran. If not, the error is the user's input.
	began() bool
}

// Hosts lists what a page or script can run on, the default first.
func Hosts() []string { return []string{"browser", "node"} }

// Start opens the page. Nothing runs until Run or Turn is called.
func (p *Plan) Start(hooks Hooks) *Session {
	s := &Session{Plan: p, hooks: hooks, deadline: scheduler.Never}
	profile := p.Profile
	if len(p.Schedule) > 0 {
		profile.Replay = p.Schedule.String()
	}
	s.Collector = report.NewCollector(p.Page, profile, p.Site.DisplayName)
	recorder := &timeline.Recorder{Detailed: hooks.Detailed}
	recorder.Add(s.Collector)
	for _, sink := range hooks.Sinks {
		recorder.Add(sink)
	}
	if p.Profile.Clock == "real" {
		s.Loop = scheduler.NewReal(recorder)
	} else {
		s.Loop = scheduler.New(recorder)
	}
	s.Loop.Policy = p.Schedule.Policy(p.policy)
	s.Loop.WorkerLag = func(worker timeline.Thread) time.Duration { return p.Schedule.Lateness(schedule.Worker, int(worker)) }
	s.Collector.OnOverflow = s.Loop.Stop
	s.Meter = cost.NewMeter(s.Loop.Clock, p.Profile.CPU)

	if p.Cache == nil && s.seeksBestCase() {
		// The second run must not send the first one's requests again.
		s.Plan = new(*p)
		s.Plan.Cache = new(network.Cache)
	}
	delay := func(n int) time.Duration { return p.Schedule.Lateness(schedule.Response, n+1) }
	s.Network = network.New(p.Site, network.Config{Profile: p.network, Epoch: page.Epoch, Cache: s.Plan.Cache, Delay: delay})
	if p.Profile.Host == "node" {
		s.host = s.startNode()
	} else {
		s.host = s.startBrowser()
	}
	return s
}

// Turn runs one task, or lets time pass. It returns false once the run is over:
// when the steps are done and nothing is pending, when a page that never rests
// has had its time and shown every interaction, or when something has failed.
//
// A loop with a Pacer never rests, and is never out of time.
func (s *Session) Turn() bool {
	ready, err := s.host.poll()
	if err != nil {
		s.Loop.Stop(err)
	}
	if ready && s.deadline == scheduler.Never && s.Loop.Pacer == nil {
		s.deadline = s.Loop.Clock.Now() + s.Plan.For + s.Plan.Schedule.Slack()
	}
	limit := s.deadline
	if !s.host.stoppable() {
		limit = scheduler.Never
	}
	switch s.Loop.Turn(limit) {
	case scheduler.Ran, scheduler.Waited:
		return true
	case scheduler.Rested:
		return s.resume()
	case scheduler.TimeUp:
		s.restless = true
	}
	return false
}

// resume gives the host a last look at a loop that has come to rest.
func (s *Session) resume() bool {
	ready, err := s.host.poll()
	if err == nil && !ready && s.Loop.Resting() {
		err = errors.New("the page came to rest without finishing loading")
	}
	if err != nil {
		s.Loop.Stop(err)
	}
	return err == nil && !s.Loop.Resting()
}

// Run turns the loop until the run is over or ctx ends, and then finishes it.
func (s *Session) Run(ctx context.Context) (*report.Report, error) {
	s.stopWith(ctx)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var best *bestCase
	if s.seeksBestCase() {
		s.Collector.OnThrash = func() { best = s.startBestCase(ctx) }
	}
	for s.Turn() {
	}
	result, err := s.Finish()
	if err == nil && best != nil && result.INP != nil && !result.Partial {
		s.awaited.Store(best.session)
		best.addTo(result.INP)
	}
	return result, err
}

// stopWith stops the loop when ctx ends. Only the loop's goroutine may do that,
// so it looks each time that it emits a record.
func (s *Session) stopWith(ctx context.Context) {
	if ctx.Done() == nil {
		return
	}
	s.Loop.Recorder.Add(timeline.SinkFunc(func(r *timeline.Record) {
		if (r.Kind == timeline.Sample || r.Kind == timeline.Task) && ctx.Err() != nil {
			s.Loop.Stop(context.Cause(ctx))
		}
	}))
}

// Finish releases the session and reports on it. The error is for a page that
// could not be opened at all.
func (s *Session) Finish() (*report.Report, error) {
	stop, failed := errors.AsType[*scheduler.StopError](s.Loop.Err())
	result := s.Report()
	s.Loop.Stop(scheduler.ErrTerminated)
	switch {
	case failed && !s.host.began():
		return nil, stop.Cause
	case failed && !errors.Is(stop, scheduler.ErrTerminated):
		result.Fail(stop.Cause.Error(), s.Collector.Locate(s.placeOf(stop)))
	case s.restless:
		result.StoppedAfter = new(report.MillisOf(s.Plan.For + s.Plan.Schedule.Slack()))
	}
	return result, nil
}

// placeOf is the line at which a loop stopped. An endless task may be stopped
// between two microtasks, and then it is the last line seen to run.
func (s *Session) placeOf(stop *scheduler.StopError) timeline.Location {
	if stop.At.URL == "" && errors.Is(stop, scheduler.ErrEndlessTask) {
		return s.Collector.Activity().At
	}
	return stop.At
}

// Report describes the run so far.
func (s *Session) Report() *report.Report { return s.Collector.Report(s.Source) }

// Source gives the text of a script that a record names, through source maps too.
func (s *Session) Source(url string) (string, bool) {
	if realm, ok := s.Loop.Script.(*script.Realm); ok {
		if text, ok := realm.OriginalSource(url); ok {
			return text, true
		}
	}
	return s.Network.Source(url)
}

// Watch tells a watchdog how far the run has got, and whether it is waiting for
// a real server, as it may do for a long time without being stuck.
func (s *Session) Watch() (activity report.Activity, awaitsServer bool) {
	s = cmp.Or(s.awaited.Load(), s)
	return s.Collector.Activity(), s.Network.AwaitsServer()
}
