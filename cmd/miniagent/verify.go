package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"miniagent/agent"
	"miniagent/agent/chromium"
	"miniagent/agent/report"
)

type verifyFlags struct {
	runner
	json    bool
	runs    int
	program string
}

func verifyCommand() *cobra.Command {
	var f verifyFlags
	cmd := &cobra.Command{
		Use:   "verify PAGE",
		Short: "Play the same steps in an installed Chromium, and show both results",
		Long: `Verify runs a page in miniagent and in a headless Chromium or Chrome, and sets the
figures side by side. Chromium's times are this machine's, and differ from run to run.

The exit status is as for run, and follows miniagent's result.`,
		Example: `  miniagent verify demo:layout-thrashing
  miniagent verify index.html --do 'click #save' --runs 5`,
		Args:              arguments(1, 1, "one page"),
		ValidArgsFunction: completePage,
		RunE:              func(cmd *cobra.Command, pages []string) error { return f.verify(cmd.Context(), pages) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.IntVar(&f.runs, "runs", 3, "take the median of `N` runs in Chromium")
	flags.StringVar(&f.program, "chromium", "", "the browser's `PROGRAM` (default $CHROMIUM, or one that is installed)")
	flags.BoolVar(&f.json, "json", false, "print both results as JSON")
	return cmd
}

func (f *verifyFlags) verify(ctx context.Context, pages []string) error {
	if f.runs < 1 {
		return errors.New("--runs must be at least 1")
	}
	outcomes, err := f.runAll(ctx, pages)
	if err != nil {
		return err
	}
	ours := outcomes[0]
	if ours.err != nil {
		return ours.err
	}
	theirs, err := f.measure(ctx, ours.plan)
	if err != nil {
		return errors.Join(f.gate.verdict(ours.report), err)
	}
	if both := (&report.Verification{Version: report.Version, Miniagent: ours.report, Chromium: theirs}); f.json {
		err = report.WriteJSON(os.Stdout, both)
	} else {
		terminal().Verification(both)
	}
	return errors.Join(err, f.gate.verdict(ours.report))
}

func (f *verifyFlags) measure(ctx context.Context, plan *agent.Plan) (report.Measurement, error) {
	if p := plan.Profile; p.Host != "browser" || p.Policy != "chromium" || p.Network != "local" || p.CPU < 1 || len(plan.Schedule) > 0 {
		return report.Measurement{}, errors.New("verify cannot give Chromium another --host, --policy or --network, a --replay, or a faster CPU")
	}
	browser, err := chromium.Launch(ctx, f.program)
	if err != nil {
		return report.Measurement{}, err
	}
	defer browser.Close()
	if f.limits.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, f.limits.timeout, fmt.Errorf("the runs in Chromium passed their time limit of %v (--timeout)", f.limits.timeout))
		defer cancel()
	}
	progress := newProgress(f.runs+1, "runs in Chromium")
	visit := chromium.Visit{Site: plan.Site, Steps: plan.Steps, Viewport: plan.Viewport, CPU: plan.Profile.CPU}
	return browser.Measure(ctx, visit, f.runs, func() { _ = progress.Add(1) }) // a bar that cannot be drawn is no loss
}
