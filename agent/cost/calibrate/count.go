package main

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"miniagent/agent"
	"miniagent/agent/cost"
	"miniagent/agent/steps"
	"miniagent/scheduler/timeline"
)

// A sample is a workload, as Chromium timed it and as miniagent counted it.
type sample struct {
	workload
	chromium run
	counts   cost.Counts // from the first input on
	inp      float64     // with the weights that are built in
}

// samples runs each workload that has a recording.
func samples(ctx context.Context, list []workload, all recordings) ([]sample, error) {
	var found []sample
	for _, w := range list {
		if typical, ok := all.typical(w.name); ok {
			found = append(found, sample{workload: w, chromium: typical})
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU())
	for i := range found {
		group.Go(func() error {
			if err := found[i].count(ctx); err != nil {
				return fmt.Errorf("%s: %w", found[i].name, err)
			}
			return nil
		})
	}
	return found, group.Wait()
}

func (s *sample) count(ctx context.Context) error {
	plan, err := agent.Prepare(s.url, agent.Options{Script: steps.Script{Steps: s.steps}})
	if err != nil {
		return err
	}
	var session *agent.Session
	var loading *cost.Counts
	firstInput := timeline.SinkFunc(func(r *timeline.Record) {
		if loading == nil && r.Kind == timeline.Task && r.Source == timeline.FromInput {
			loading = new(session.Meter.Counts())
		}
	})
	session = plan.Start(agent.Hooks{Sinks: []timeline.Sink{firstInput}})
	session.Meter.Counting = true
	result, err := session.Run(ctx)
	if err == nil {
		err = result.Err(false)
	}
	if err != nil {
		return err
	}
	s.counts, s.inp = session.Meter.Counts(), float64(result.INP.Value)
	for op := range s.counts {
		s.counts[op] -= loading[op]
	}
	return nil
}
