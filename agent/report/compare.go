package report

import (
	"fmt"
	"math"
	"slices"
)

// A Comparison sets two runs side by side.
type Comparison struct {
	Version int      `json:"version"`
	Changes []Change `json:"changes"`
	Before  *Report  `json:"before"`
	After   *Report  `json:"after"`
}

// A Change is one metric in two runs. A figure that was not measured is nil.
type Change struct {
	Metric     string   `json:"name"`
	Before     *float64 `json:"before"`
	After      *float64 `json:"after"`
	Difference *float64 `json:"difference"`
}

// Compare works out how each metric changed.
func Compare(before, after *Report) *Comparison {
	changes := convert(Metrics(), func(m Metric) Change {
		change := Change{Metric: m.Name}
		if value, measured := m.Of(before); measured {
			change.Before = &value
		}
		if value, measured := m.Of(after); measured {
			change.After = &value
		}
		if change.Before != nil && change.After != nil {
			change.Difference = new(math.Round((*change.After-*change.Before)*1000) / 1000)
		}
		return change
	})
	return &Comparison{Version, changes, before, after}
}

// Comparison writes the changes, then what is still wrong with the later run.
func (t Terminal) Comparison(c *Comparison) {
	sides := []struct {
		name string
		*Report
	}{{"Before", c.Before}, {"After", c.After}}
	for _, side := range sides {
		fmt.Fprintf(t.Out, "%-7s %s  %s\n", side.name, t.toned(plain, oneLine(side.Page)), t.faint(oneLine(side.conditions())))
	}
	rows := [][]string{{"", "before", "after", "change"}}
	for i, metric := range Metrics() {
		rows = append(rows, []string{metric.Label, metric.formatOf(c.Before), metric.formatOf(c.After), t.change(metric, c.Changes[i])})
		if i == 0 && c.Before.Slowest() != nil && c.After.Slowest() != nil {
			rows = append(rows, t.phaseChanges(c.Before.Slowest(), c.After.Slowest())...)
		}
	}
	fmt.Fprintln(t.Out)
	t.table("  ", rows, 1)

	var notes []string
	if c.Before.Profile != c.After.Profile {
		notes = append(notes, "The two runs had different profiles, so the change is not the page's alone.")
	}
	if c.Before.Thrashes() && !c.After.Thrashes() && !c.After.Partial {
		notes = append(notes, "The layout thrashing is gone.")
	}
	for _, side := range sides {
		for _, note := range slices.Concat(side.faults(false), side.caveats()) {
			notes = append(notes, side.name+": "+note)
		}
	}
	for i, note := range notes {
		if i == 0 {
			fmt.Fprintln(t.Out)
		}
		fmt.Fprintln(t.Out, "  "+oneLine(note))
	}
	t.findings(slices.Concat(c.After.thrashFindings(), c.After.budgetFindings()))
}

func (t Terminal) phaseChanges(before, after *Interaction) [][]string {
	row := func(label string, was, is Millis) []string {
		change := Change{Before: new(float64(was)), Difference: new(float64(is - was))}
		return []string{"  " + label, was.String(), is.String(), t.change(Metric{IsTime: true}, change)}
	}
	return [][]string{
		row("input delay", before.InputDelay, after.InputDelay),
		row("processing", before.ProcessingDuration, after.ProcessingDuration),
		row("presentation", before.PresentationDelay, after.PresentationDelay),
	}
}

func (t Terminal) change(metric Metric, c Change) string {
	if c.Difference == nil {
		return "unknown"
	}
	size := metric.format(math.Abs(*c.Difference))
	if size == metric.format(0) {
		return "same"
	}
	share := ""
	if *c.Before > 0 {
		share = fmt.Sprintf(" (%+.0f%%)", 100**c.Difference / *c.Before)
	}
	if *c.Difference < 0 {
		return t.toned(good, "-"+size+share)
	}
	return t.toned(bad, "+"+size+share)
}
