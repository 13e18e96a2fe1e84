package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"miniagent/agent/explore"
	"miniagent/agent/process"
	"miniagent/agent/report"
)

type exploreFlags struct {
	runner
	runs int
	json bool
	html string
}

func exploreCommand() *cobra.Command {
	var f exploreFlags
	cmd := &cobra.Command{
		Use:   "explore PAGE",
		Short: "Search for the worst INP, and for results that depend on order",
		Long: `Explore runs a page many times. It moves each input across the page's life to
find the worst INP, and varies the order of responses, tasks and frames to find
races. Each finding has a token that run and open take as --replay.

Budgets apply to the worst run. The exit status is that of run, and 1 for a race.`,
		Example: `  miniagent explore demo:stale-search
  miniagent explore index.html --do 'click #save' --budget inp=200 --html search.html`,
		Args:              arguments(1, 1, "one page: an HTML file, a folder, a URL or demo:NAME"),
		ValidArgsFunction: completePage,
		RunE:              func(cmd *cobra.Command, pages []string) error { return f.explore(cmd.Context(), pages[0]) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.IntVar(&f.runs, "runs", explore.DefaultRuns, "try `N` schedules")
	flags.BoolVar(&f.json, "json", false, "print the findings as JSON, with the report of the plain run")
	flags.StringVar(&f.html, "html", "", "write the findings and a histogram to `FILE`")
	flags.Lookup("seed").Usage = "seed the search and Math.random with `N`"
	for _, name := range []string{"replay", "clock", "host"} {
		flags.Lookup(name).Hidden = true
	}
	return cmd
}

func (f *exploreFlags) explore(ctx context.Context, page string) error {
	if f.runs < 1 || f.runs > explore.MaxRuns {
		return fmt.Errorf("--runs %d is not from 1 to %d", f.runs, explore.MaxRuns)
	}
	options, err := f.page.resolve()
	if err := errors.Join(err, checkOutput(f.html, f.page.stepsFile, page)); err != nil {
		return err
	}
	child, err := process.Start()
	if err != nil {
		return err
	}
	defer child.Close()

	var found *report.Exploration
	progress := newProgress(f.runs, "runs")
	plain, err := f.run(ctx, child, process.Job{Page: page, Options: options, Explore: f.runs}, process.Listener{
		Progress:    func(int) { _ = progress.Add(1) }, // a bar that cannot be drawn is no loss
		Exploration: func(e *report.Exploration) { found = e },
	})
	_ = progress.Finish()
	if err != nil {
		return err
	}
	if found == nil {
		// A limit ended the search, and the report is that of the run that met it.
		found = report.NewExploration(plain)
	}
	found.Report = plain
	found.Judge(f.gate.budget)

	if f.json {
		err = report.WriteJSON(os.Stdout, found)
	} else {
		terminal().Exploration(found)
	}
	err = errors.Join(err, writeFile(ctx, f.html, func(w io.Writer) error { return found.WriteHTML(w) }))
	if failure := found.Err(f.gate.allowErrors); failure != nil {
		err = errors.Join(err, &statusError{found.Status(f.gate.allowErrors), failure})
	}
	return err
}
