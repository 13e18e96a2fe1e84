package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"miniagent/agent"
	"miniagent/agent/process"
	"miniagent/agent/report"
)

// A runner runs pages as the flags say, each in a process of its own.
type runner struct {
	page   pageFlags
	limits limitFlags
	gate   gateFlags
}

func (r *runner) register(cmd *cobra.Command) {
	r.page.register(cmd)
	r.gate.register(cmd)
	r.limits.register(cmd)
}

// run gives a child its job, and judges the report.
func (r *runner) run(ctx context.Context, child *process.Process, job process.Job, listener process.Listener) (*report.Report, error) {
	limited := ctx
	if timeout := r.limits.timeout; timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("the run passed its time limit of %v (--timeout)", timeout))
		defer cancel()
	}
	job.MaxMemory = r.limits.maxMemory
	listener.Notice = func(text string) { complain(job.Page + ": " + text) }
	result, err := child.Run(limited, job, listener)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err == nil {
		result.Judge(r.gate.budget)
	}
	return result, err
}

// An outcome is the report of a page, or why it has none.
type outcome struct {
	plan   *agent.Plan
	report *report.Report
	err    error
}

// runAll runs pages on all cores. It starts none unless every one can be found.
func (r *runner) runAll(ctx context.Context, pages []string) ([]outcome, error) {
	options, err := r.page.resolve()
	if err != nil {
		return nil, err
	}
	outcomes := make([]outcome, len(pages))
	for i, page := range pages {
		if outcomes[i].plan, err = agent.Prepare(page, options); err != nil {
			return nil, err
		}
	}
	workers := runtime.GOMAXPROCS(0)
	if options.RealClock {
		workers = 1 // pages that time themselves must not compete
	}
	progress := newProgress(len(pages), "pages")
	waiting := make(chan *outcome, len(pages))
	for i := range outcomes {
		waiting <- &outcomes[i]
	}
	close(waiting)
	var running sync.WaitGroup
	for range min(workers, len(pages)) {
		running.Go(func() {
			for o := range waiting {
				o.report, o.err = r.runAlone(ctx, process.Job{Page: o.plan.Page, Options: options})
				_ = progress.Add(1) // a bar that cannot be drawn is no loss
			}
		})
	}
	running.Wait()
	return outcomes, ctx.Err()
}

func (r *runner) runAlone(ctx context.Context, job process.Job) (*report.Report, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	child, err := process.Start()
	if err != nil {
		return nil, err
	}
	defer child.Close()
	return r.run(ctx, child, job, process.Listener{})
}

// newProgress makes a bar on standard error, which shows only on a terminal.
func newProgress(total int, what string) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
		progressbar.OptionSetDescription(what), progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish(),
	)
}
