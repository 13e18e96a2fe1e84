// Package explore searches the runs that a page could have had, for the worst
// INP and for results that depend on order.
//
// Each run is the plain one with a [schedule.Schedule] applied. Runs are
// deterministic and are judged in a fixed order, so a search gives the same
// result on any number of cores, and each finding can be replayed.
package explore

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"

	"miniagent/agent"
	"miniagent/agent/network"
	"miniagent/agent/report"
	"miniagent/agent/schedule"
)

// Bounds on Options.Runs.
const (
	DefaultRuns = 300
	MaxRuns     = 1_000_000
)

// Options say how much to search.
type Options struct {
	// Runs is how many schedules to try. Zero is DefaultRuns. The runs that
	// prepare the search and shrink its findings come on top.
	Runs int
	// Progress, if set, is told how many of them are done, from any goroutine.
	Progress func(done int)
	// Watch, if set, is given each session before it runs, from any goroutine.
	// The function that it returns is called when the session is over.
	Watch func(*agent.Session) (done func())
}

type search struct {
	ctx     context.Context
	plan    agent.Plan
	options Options
	random  *rand.Rand

	plain    *run
	pages    pageSet
	searched atomic.Int64
	total    atomic.Int64
}

// Search explores a page. Its seed is the plan's. The error is for a search that
// could not begin. If the plain run is cut short, its report is all there is.
func Search(ctx context.Context, plan *agent.Plan, options Options) (*report.Exploration, error) {
	switch {
	case plan.Profile.Clock != "model":
		return nil, errors.New("explore needs the model clock: on the real one, no run can be repeated")
	case plan.Profile.Host != "browser":
		return nil, errors.New("explore takes a web page, not a Node script")
	case len(plan.Schedule) > 0:
		return nil, errors.New("a replay token is for run and open, not for explore")
	}
	s := &search{ctx: ctx, plan: *plan, options: options, random: rand.New(rand.NewPCG(plan.Profile.Seed, 0))}
	s.plan.Cache = new(network.Cache)
	if s.plain = s.run(trial{detailed: true}); s.plain.err != nil {
		return nil, s.plain.err
	}
	result := report.NewExploration(s.plain.report)
	if !s.plain.report.Partial {
		runs := cmp.Or(options.Runs, DefaultRuns)
		order := s.planOrder()
		timingRuns := runs / 2
		if order.empty() {
			timingRuns = runs
		}
		s.searchTiming(timingRuns, result)
		order.searchOrder(runs-result.Search.TimingRuns, result)
	}
	result.Search.TotalRuns = int(s.total.Load())
	if ctx.Err() != nil {
		result.Fail(context.Cause(ctx).Error(), report.Location{})
	}
	return result, nil
}

// try runs the schedules that count toward Options.Runs.
func (s *search) try(schedules []schedule.Schedule) []*run {
	return inParallel(schedules, func(changes schedule.Schedule) *run {
		r := s.run(trial{schedule: changes})
		if done := s.searched.Add(1); s.options.Progress != nil {
			s.options.Progress(int(done))
		}
		return r
	})
}

// inParallel maps a list on all cores, and keeps its order.
func inParallel[In, Out any](list []In, work func(In) Out) []Out {
	results := make([]Out, len(list))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(list)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(list)); i = next.Add(1) - 1 {
				results[i] = work(list[i])
			}
		})
	}
	workers.Wait()
	return results
}

// takeInTurn takes one item from each list in turn, until it has limit or all.
func takeInTurn[T any](lists [][]T, limit int) (taken []T) {
	for round, more := 0, true; more; round++ {
		more = false
		for _, list := range lists {
			if round < len(list) && len(taken) < limit {
				taken, more = append(taken, list[round]), true
			}
		}
	}
	return taken
}
