package explore

import (
	"time"

	"miniagent/agent"
	"miniagent/agent/report"
	"miniagent/agent/schedule"
	"miniagent/agent/steps"
	"miniagent/scheduler/timeline"
)

// A trial is a run that is yet to be made.
type trial struct {
	schedule schedule.Schedule
	// detailed keeps the report and the log, which most runs can do without.
	detailed bool
	// scout plays only steps, in place of the plan's.
	scout bool
	steps []steps.Step
	// longer lets a page that never rests go on.
	longer time.Duration
	sink   func(*agent.Session, *timeline.Record)
}

// A run is what the search keeps of one.
type run struct {
	schedule schedule.Schedule
	err      error
	partial  bool
	figures  report.Figures
	errors   []report.PageError

	// order is the same for runs whose one-off events came in the same order.
	order uint64
	// received counts the clicks and edits that reached the page.
	received int
	// page is nil if the run ended too early to say what the page came to.
	page *pageState

	report *report.Report
	log    *log
}

func (s *search) run(t trial) *run {
	r := &run{schedule: t.schedule, partial: true}
	if s.ctx.Err() != nil && s.plain != nil {
		return &run{schedule: t.schedule, partial: true, report: s.plain.report, log: newLog(nil)}
	}
	plan := s.plan
	plan.Schedule, plan.For = t.schedule, plan.For+t.longer
	if t.scout {
		plan.Steps = t.steps
	}
	log := newLog(plan.Site.DisplayName)
	session := plan.Start(agent.Hooks{Sinks: []timeline.Sink{log}})
	if t.sink != nil {
		session.Loop.Recorder.Add(timeline.SinkFunc(func(record *timeline.Record) { t.sink(session, record) }))
	}
	if s.options.Watch != nil {
		defer s.options.Watch(session)()
	}
	s.total.Add(1)
	result, err := session.Run(s.ctx)
	if err != nil {
		r.err, r.report, r.log = err, report.Failed(plan.Page, plan.Profile, err.Error()), log
		return r
	}
	log.finish()
	r.partial, r.figures, r.errors = result.Partial, result.Figures(), result.Errors[:min(len(result.Errors), 1)]
	r.order, r.received = log.order(), log.received
	// A step that gave up on a slow response says nothing about the page.
	if !t.scout && s.ctx.Err() == nil && (!result.Partial || log.inFlight == 0) {
		r.page = s.pages.share(readPage(session.Page.Window, result))
	}
	if t.detailed {
		r.report, r.log = result, log
	}
	return r
}

// examine runs a schedule and keeps all that it shows.
func (s *search) examine(changes schedule.Schedule) *run {
	return s.run(trial{schedule: changes, detailed: true})
}
