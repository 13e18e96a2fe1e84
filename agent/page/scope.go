package page

import (
	"math/rand/v2"
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/network"
	"miniagent/dom"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// A Scope is what the globals of a window and of a worker have in common.
type Scope struct {
	Page  *Page
	Loop  *scheduler.Loop
	Meter *cost.Meter
	// Agent makes the scope's documents and events.
	Agent *dom.Agent
	// Target is the global object, as a target of events.
	Target *dom.EventTarget
	Client *network.Client

	Tasks  tasksources.Generic
	Timers *tasksources.Timers
	Posted *tasksources.Posted

	// URL is the one that the document or worker was loaded from.
	URL string
	// TimeOrigin is the page time from which performance.now counts.
	TimeOrigin  time.Duration
	Random      *rand.Rand
	TimedEvents TimedEvents

	onClose []func()
	closed  bool
}

func (p *Page) newScope(loop *scheduler.Loop, meter *cost.Meter, url string, origin time.Duration) *Scope {
	p.scopes++
	s := &Scope{
		Page: p, Loop: loop, Meter: meter, Target: new(dom.EventTarget),
		Tasks: tasksources.NewGeneric(loop), Timers: tasksources.NewTimers(loop), Posted: tasksources.NewPosted(loop),
		URL: url, TimeOrigin: origin, Random: rand.New(rand.NewPCG(p.Seed, p.scopes)),
	}
	s.Client = p.Network.NewClient(s.Tasks.Networking, url)
	s.Agent = &dom.Agent{Now: s.Now, DispatchBegan: s.dispatchBegan, DispatchEnded: s.dispatchEnded}
	return s
}

// NewWorker starts a thread for the worker at url, and returns its scope, which
// closes when this one does.
func (s *Scope) NewWorker(url string) *Scope {
	loop := s.Loop.Spawn(url)
	meter := s.Meter.For(loop.Clock)
	loop.OnTask = func() { meter.Add(cost.Task, 1) }
	worker := s.Page.newScope(loop, meter, url, s.Loop.Clock.Now())
	worker.OnClose(func() { loop.Stop(scheduler.ErrTerminated) })
	s.OnClose(worker.Close)
	return worker
}

// Now is the time since the scope's time origin.
func (s *Scope) Now() time.Duration { return s.Loop.Clock.Now() - s.TimeOrigin }

// Unsupported records that the running line used a feature that is missing.
func (s *Scope) Unsupported(feature string) {
	s.Loop.Emit(timeline.Record{Kind: timeline.Unsupported, Name: feature, At: s.Loop.Stack().Top()})
}

// OnClose adds something to do when the scope closes.
func (s *Scope) OnClose(cleanUp func()) { s.onClose = append(s.onClose, cleanUp) }

// Closed reports whether the document has been left, or the worker has ended.
func (s *Scope) Closed() bool { return s.closed }

// Close drops the scope's tasks, timers, requests and workers.
func (s *Scope) Close() {
	if s.closed {
		return
	}
	s.closed = true
	s.Tasks.Close()
	s.Timers.Close()
	s.Posted.Close()
	s.Client.Close()
	for _, cleanUp := range s.onClose {
		cleanUp()
	}
	s.onClose = nil
}
