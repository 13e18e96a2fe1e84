package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"miniagent/agent/process"
	"miniagent/agent/report"
)

type runFlags struct {
	runner
	json                           bool
	screenshot, trace, html, junit string
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run PAGE...",
		Short: "Run pages with no display, and report on them",
		Long: `Run loads a page, plays the steps, and prints the console and then a report.
Several pages run in parallel, and get one summary.

Exit status: 0 fine; 1 a budget was exceeded or could not be measured; 2 bad usage
or unreadable input; 3 the page failed, a step failed, or a limit was reached.`,
		Example: `  miniagent run demo:layout-thrashing
  miniagent run index.html --do 'click #save' --budget inp=200
  miniagent run http://localhost:5173 --steps flow.json --device mid-range-phone --html report.html
  miniagent run a.html b.html --steps input.steps --budget inp=200,long-tasks=0 --junit results.xml`,
		Args:              arguments(1, math.MaxInt, "a page: an HTML file, a folder, a URL, a script or demo:NAME"),
		ValidArgsFunction: completePage,
		RunE: func(cmd *cobra.Command, pages []string) error {
			for _, name := range []string{f.screenshot, f.trace, f.html, f.junit} {
				if err := checkOutput(name, append([]string{f.page.stepsFile}, pages...)...); err != nil {
					return err
				}
			}
			if len(pages) == 1 {
				return f.runOne(cmd.Context(), pages[0])
			}
			return f.runSeveral(cmd.Context(), pages)
		},
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.json, "json", false, "print the report as JSON, with the console in it")
	flags.StringVar(&f.html, "html", "", "write a report with a flame chart and a filmstrip to `FILE`")
	flags.StringVar(&f.trace, "trace", "", "write a trace for Chrome DevTools or Perfetto to `FILE`")
	flags.StringVar(&f.junit, "junit", "", "write the verdicts as JUnit XML to `FILE`")
	flags.StringVar(&f.screenshot, "screenshot", "", "write the last frame as a PNG to `FILE`")
	return cmd
}

func (f *runFlags) runOne(ctx context.Context, page string) error {
	child, err := process.Start()
	if err != nil {
		return err
	}
	defer child.Close()
	job := process.Job{Page: page, Records: f.trace != "" || f.html != ""}
	if job.Options, err = f.page.resolve(); err != nil {
		return err
	}
	if job.Records {
		job.Pictures = process.EveryPicture
	} else if f.screenshot != "" {
		job.Pictures = process.LastPicture
	}
	var recording report.Recording
	listener := process.Listener{Records: &recording, Picture: recording.AddPicture}
	if !f.json {
		listener.Message = terminal().Message
	}
	result, err := f.run(ctx, child, job, listener)
	if err != nil {
		return err
	}

	if f.json {
		err = report.WriteJSON(os.Stdout, result)
	} else {
		if len(result.Console) > 0 {
			fmt.Println()
		}
		terminal().Report(result)
	}
	err = errors.Join(err,
		f.writeJUnit(ctx, result),
		writeFile(ctx, f.screenshot, func(w io.Writer) error { return recording.WriteScreenshot(w, result) }),
		writeFile(ctx, f.trace, func(w io.Writer) error { return recording.WriteTrace(w, result) }),
		writeFile(ctx, f.html, func(w io.Writer) error { return recording.WriteHTML(w, result) }),
	)
	return errors.Join(err, f.gate.verdict(result))
}

func (f *runFlags) runSeveral(ctx context.Context, pages []string) error {
	if f.screenshot+f.trace+f.html != "" {
		return errors.New("--html, --trace and --screenshot take one page, not several")
	}
	outcomes, err := f.runAll(ctx, pages)
	if err != nil {
		return err
	}
	var results []*report.Report
	worst, failed := report.Passed, 0
	for _, o := range outcomes {
		status := report.BadUsage
		if o.err == nil {
			status = o.report.Status(f.gate.allowErrors)
		} else {
			o.report = report.Failed(o.plan.Page, o.plan.Profile, o.err.Error())
		}
		if status != report.Passed {
			worst, failed = max(worst, status), failed+1
		}
		results = append(results, o.report)
	}

	if f.json {
		err = report.WriteJSON(os.Stdout, report.Batch{Version: report.Version, Pages: results})
	} else {
		terminal().Summary(results, f.gate.allowErrors)
	}
	if err = errors.Join(err, f.writeJUnit(ctx, results...)); failed > 0 {
		err = errors.Join(err, &statusError{worst, fmt.Errorf("%d of %d pages failed", failed, len(pages))})
	}
	return err
}

func (f *runFlags) writeJUnit(ctx context.Context, results ...*report.Report) error {
	return writeFile(ctx, f.junit, func(w io.Writer) error { return report.WriteJUnit(w, results, f.gate.allowErrors) })
}
