package explore

import (
	"time"

	"miniagent/agent"
	"miniagent/agent/schedule"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

const (
	// laterStart moves the whole run to another minute and second, and keeps its
	// place between frames. It is a whole number of microseconds.
	laterStart = 4000 * tasksources.FrameInterval
	// lookCost spaces out the looks at a large page: page time for each fact.
	lookCost = 10 * time.Microsecond
)

// runControls finds the text that follows the clock or Math.random, by runs in
// which only those differ. It reports whether Math.random bears on the order.
func (o *orderSearch) runControls() (randomOrder bool) {
	s := o.search
	seed := s.plan.Profile.Seed
	controls := inParallel([]schedule.Schedule{
		{{Kind: schedule.Response, N: 1, Time: laterStart}},
		{{Kind: schedule.Seed, N: seed + 1}}, {{Kind: schedule.Seed, N: seed + 2}}, {{Kind: schedule.Seed, N: seed + 3}},
	}, s.examine)
	for i, control := range controls {
		if control.page != nil && control.order == s.plain.order {
			o.volatile.learn(s.plain.page, control.page, volatileText)
		}
		randomOrder = randomOrder || i > 0 && (control.order != s.plain.order || (control.log.end-s.plain.log.end).Abs() > time.Millisecond)
	}
	if s.plain.report.StoppedAfter != nil {
		o.watchAfterEnd()
	}
	return randomOrder
}

// watchAfterEnd lets a page that never rests go on for as long as any schedule
// will. Whatever it still changes by itself has no final value to compare.
func (o *orderSearch) watchAfterEnd() {
	s := o.search
	last, next := s.plain.page, s.plain.log.end
	s.run(trial{longer: 2 * maxLateness, sink: func(session *agent.Session, r *timeline.Record) {
		if r.Kind != timeline.Task || r.Edge != timeline.End || r.Thread != timeline.Main || r.Time < next {
			return
		}
		now := readPage(session.Page.Window, s.plain.report)
		o.volatile.learn(last, now, volatileText)
		last, next = now, r.Time+time.Duration(len(now.facts))*lookCost
	}})
}

// learnFrom compares each run with the first that had its order of events. If
// numbers differ between the two, they measure time. With another seed, any text may.
func (o *orderSearch) learnFrom(runs ...*run) {
	for _, r := range runs {
		if r.page == nil {
			continue
		}
		first := o.firstWithOrder[r.order]
		if first == nil {
			o.firstWithOrder[r.order] = r
			continue
		}
		most := volatileNumbers
		if seedOf(first) != seedOf(r) {
			most = volatileText
			o.repeatedSeedOrders++
		}
		o.volatile.learn(first.page, r.page, most)
	}
}

func seedOf(r *run) schedule.Change {
	seed, _ := r.schedule.Find(schedule.Seed)
	return seed
}
