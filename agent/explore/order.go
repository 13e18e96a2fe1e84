package explore

import (
	"slices"
	"time"

	"miniagent/agent/report"
	"miniagent/agent/schedule"
	"miniagent/scheduler/timeline"
)

// How late the search makes things. Longer would be legal, but would mostly find
// the timeouts that pages have on purpose.
const (
	// maxResponseDelay is for a response, and for what a worker posts.
	maxResponseDelay = 2100 * time.Millisecond
	// maxHold is for any other task: a little over a frame.
	maxHold = 25 * time.Millisecond
	// maxTimerHold is for a timer that could let the next input go first.
	maxTimerHold = 300 * time.Millisecond
	// maxChanges is the most changes in one schedule.
	maxChanges  = 3
	maxLateness = maxChanges * maxResponseDelay

	// past puts a task clearly behind the one that it is to follow.
	past = 2 * time.Millisecond
	// maxRivals is how many other events one event is put behind, one at a time.
	maxRivals = 24
	seedRuns  = 24
	maxRaces  = 10
)

// An orderSearch looks for runs that end differently from the plain one.
type orderSearch struct {
	*search
	// delays and holds have a list of single changes for each thing that can be
	// made late, the most promising first.
	delays, holds [][]schedule.Change
	seeds         []schedule.Change

	volatile           volatiles
	firstWithOrder     map[uint64]*run
	repeatedSeedOrders int
}

// planOrder lists the swaps that the plain run leaves open.
func (s *search) planOrder() *orderSearch {
	o := &orderSearch{search: s, volatile: volatiles{}, firstWithOrder: map[uint64]*run{s.plain.order: s.plain}}
	if s.plain.page == nil {
		return o
	}
	if o.runControls() {
		for i := range uint64(seedRuns) {
			o.seeds = append(o.seeds, schedule.Change{Kind: schedule.Seed, N: s.plan.Profile.Seed + i + 1})
		}
	}
	events := s.plain.log.events
	workersPlanned := false
	for i, e := range events {
		later := events[i+1:]
		switch {
		case e.request == 1:
			continue // the document, before which there is nothing
		case e.request > 1:
			o.addDelays(schedule.Change{Kind: schedule.Response, N: e.request}, e, later)
			continue
		case e.source == timeline.FromMessage && !workersPlanned:
			workersPlanned = true
			for n := range s.plain.log.workers {
				o.addDelays(schedule.Change{Kind: schedule.Worker, N: n + 1}, e, later)
			}
		}
		if holds := holdsFor(e, later); holds != nil {
			o.holds = append(o.holds, holds)
		}
	}
	return o
}

func (o *orderSearch) empty() bool { return len(o.delays)+len(o.holds)+len(o.seeds) == 0 }

// addDelays lists the delays that put e behind each later event in reach: behind
// them all first, and then behind each in turn.
func (o *orderSearch) addDelays(change schedule.Change, e event, later []event) {
	change.Time = maxResponseDelay
	delays := []schedule.Change{change}
	ticks := 0
	for _, rival := range later {
		if change.Time = lateness(e, rival); change.Time > maxResponseDelay || len(delays) > maxRivals {
			break
		}
		if rival.ticks {
			ticks++
		}
		if (!rival.ticks || ticks <= tickerRuns) && !slices.Contains(delays, change) {
			delays = append(delays, change)
		}
	}
	o.delays = append(o.delays, delays)
}

// holdsFor lists the holds that let a later task of another source go before e.
func holdsFor(e event, later []event) (holds []schedule.Change) {
	hold := schedule.Change{Kind: schedule.Hold, Source: e.source, N: e.nth}
	for _, rival := range later[:min(len(later), maxRivals)] {
		// While e is held, it does not take its time.
		hold.Time = (rival.start - e.end + past).Round(time.Millisecond)
		reach := maxHold
		if e.source == timeline.FromTimer && !e.ticks && rival.source == timeline.FromInput {
			reach = maxTimerHold
			hold.Time = lateness(e, rival)
		}
		familiar := e.ticks && rival.ticks && e.occurrence > 2
		if hold.Time <= reach && rival.source != e.source && !familiar && !slices.Contains(holds, hold) {
			holds = append(holds, hold)
		}
	}
	slices.Reverse(holds)
	return holds
}

// lateness is how much later e would have to be to come after rival.
func lateness(e, rival event) time.Duration {
	return (rival.start - e.start + past).Round(time.Millisecond)
}

// searchOrder tries single changes, and then random combinations, in so many runs.
func (o *orderSearch) searchOrder(runs int, result *report.Exploration) {
	if o.empty() {
		return
	}
	// Where there are too many to try, those near the input and the end matter most.
	slices.Reverse(o.delays)
	slices.Reverse(o.holds)
	const all = MaxRuns
	kinds := [][]schedule.Change{takeInTurn(o.delays, all), takeInTurn(o.holds, all), o.seeds}
	singles := takeInTurn(kinds, all)
	var schedules []schedule.Schedule
	for _, change := range singles[:min(len(singles), runs-runs/8)] {
		schedules = append(schedules, schedule.Schedule{change})
	}
	result.Search.Swaps, result.Search.SwapsTried = len(singles), len(schedules)
	for len(schedules) < runs {
		schedules = append(schedules, o.combine(kinds[:2]))
	}
	tried := o.try(schedules)
	o.learnFrom(tried...)
	result.Search.OrderRuns, result.Search.Orders = len(tried), len(o.firstWithOrder)
	o.findRaces(tried, result)
	result.Search.VolatileTexts = len(o.volatile)
}

// combine makes a random schedule. It also reaches the requests and tasks that
// only another order brings about.
func (o *orderSearch) combine(kinds [][]schedule.Change) (changes schedule.Schedule) {
	log := o.plain.log
	upTo := func(most time.Duration) time.Duration {
		share := o.random.Float64()
		return time.Duration(share*share*float64(most)).Truncate(time.Millisecond) + time.Millisecond
	}
	for range 2 + o.random.IntN(maxChanges-1) {
		var change schedule.Change
		switch pick := o.random.IntN(len(kinds) + 2); {
		case pick < len(kinds) && len(kinds[pick]) > 0:
			change = kinds[pick][o.random.IntN(len(kinds[pick]))]
		case pick%2 == 0 && log.requests > 1:
			change = schedule.Change{Kind: schedule.Response, N: 2 + o.random.Uint64N(log.requests), Time: upTo(maxResponseDelay - time.Millisecond)}
		default:
			source := log.events[o.random.IntN(len(log.events))].source
			change = schedule.Change{Kind: schedule.Hold, Source: source, N: 1 + o.random.Uint64N(log.ran[source]), Time: upTo(maxHold - time.Millisecond)}
		}
		if !slices.ContainsFunc(changes, func(c schedule.Change) bool {
			return c.Kind == change.Kind && c.Source == change.Source && c.N == change.N
		}) {
			changes = append(changes, change)
		}
	}
	return changes
}
