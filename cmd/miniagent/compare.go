package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"miniagent/agent/network"
	"miniagent/agent/report"
)

func compareCommand() *cobra.Command {
	var r runner
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "compare BEFORE AFTER",
		Short: "Set two pages, or two saved reports, side by side",
		Long: `Compare shows how INP, long tasks and forced layouts changed. Each side is a page,
which is run with the same steps, or a .json file saved from run --json.

A budget applies to AFTER. The exit status is as for run.`,
		Example: `  miniagent compare before.html after.html --do 'click #sort'
  miniagent compare main.json index.html --steps input.steps --budget inp=200`,
		Args:              arguments(2, 2, "two pages or saved reports"),
		ValidArgsFunction: completePage,
		RunE: func(cmd *cobra.Command, sides []string) error {
			results, err := r.obtain(cmd.Context(), sides)
			if err != nil {
				return err
			}
			before, after := results[0], results[1]
			before.Judge(nil)
			after.Judge(r.gate.budget)
			if comparison := report.Compare(before, after); asJSON {
				err = report.WriteJSON(os.Stdout, comparison)
			} else {
				terminal().Comparison(comparison)
			}
			return errors.Join(err, r.gate.verdict(before), r.gate.verdict(after))
		},
	}
	r.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the changes and both reports as JSON")
	return cmd
}

// obtain gives a report for each name, by reopening it or by running it.
func (r *runner) obtain(ctx context.Context, names []string) ([]*report.Report, error) {
	results := make([]*report.Report, len(names))
	var pages []string
	for i, name := range names {
		var err error
		if !isSavedReport(name) {
			pages = append(pages, name)
		} else if results[i], err = reopen(name); err != nil {
			return nil, err
		}
	}
	outcomes, err := r.runAll(ctx, pages)
	if err != nil {
		return nil, err
	}
	for i := range results {
		if results[i] != nil {
			continue
		}
		if outcomes[0].err != nil {
			return nil, outcomes[0].err
		}
		results[i], outcomes = outcomes[0].report, outcomes[1:]
	}
	return results, nil
}

func isSavedReport(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".json") && !strings.Contains(name, "://")
}

func reopen(name string) (*report.Report, error) {
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read the report %s: %w", name, errors.Unwrap(err))
	}
	result, err := report.Parse(network.Decode(content, ""))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return result, nil
}
