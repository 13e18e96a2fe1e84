// Package agent runs a web page without a display, and reports how well it
// answers input: its INP, long tasks and forced layouts.
//
// [Run] gives a [report.Report], and [Assert] holds one against a budget in a Go
// test. Times are modelled, so a test gives the same result on every machine.
//
// The page runs in the calling process, and several may run at once. An endless
// loop is stopped, but a page can still exhaust the process's memory or stack.
// The miniagent command gives each page a process of its own, and is the way to
// run pages that are not yours.
//
// Tools that need more control make a [Plan] and start a [Session] from it.
package agent

import (
	"context"
	"strings"

	"miniagent/agent/report"
)

// Run loads a page, plays the steps of the options, and waits until the page
// rests. The page is an HTML file, a folder with index.html, an http(s) URL, a
// script file or "demo:NAME".
//
// The error is for a run that could not begin. What goes wrong after that, such
// as an uncaught exception, a failed step or the end of ctx, is in the report:
// see [report.Report.Err].
func Run(ctx context.Context, page string, options Options) (*report.Report, error) {
	plan, err := Prepare(page, options)
	if err != nil {
		return nil, err
	}
	return plan.Start(Hooks{BestCase: true}).Run(ctx)
}

// TB is the part of testing.TB that Assert uses.
type TB interface {
	Context() context.Context
	Helper()
	Errorf(format string, args ...any)
	Fatal(args ...any)
}

// Assert runs a page, and fails the test if the page fails or exceeds a budget
// such as "inp=200,long-tasks=0". The failure's message has the whole report.
func Assert(t TB, page string, options Options, budget string) *report.Report {
	t.Helper()
	limits, err := report.ParseBudget(budget)
	var result *report.Report
	if err == nil {
		result, err = Run(t.Context(), page, options)
	}
	if err != nil {
		t.Fatal(err)
		return nil
	}
	result.Judge(limits)
	if err := result.Err(false); err != nil {
		var text strings.Builder
		report.Terminal{Out: &text}.Report(result)
		t.Errorf("%s\n\n%s", report.Neutral(err.Error()), &text)
	}
	return result
}
