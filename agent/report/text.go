package report

import (
	"fmt"
	"math"
	"strings"

	"charm.land/lipgloss/v2"
)

const phaseBarWidth = 30

// Message writes one console message. All but plain logs are labelled.
func (t Terminal) Message(m Message) {
	label := ""
	switch m.Level {
	case "warn", "warning":
		label = t.toned(warning, "warning:") + " "
	case "error":
		label = t.toned(bad, "error:") + " "
	}
	fmt.Fprintln(t.Out, label+Neutral(m.Text))
}

// Report writes the figures and findings, without the console.
func (t Terminal) Report(r *Report) {
	t.summary(r, r.headlines(), r.caveats())
	t.findings(r.findings())
	for _, rows := range [][][]string{r.interactionRows(), r.queueRows()} {
		if len(rows) > 1 {
			fmt.Fprintln(t.Out)
			t.table("  ", convert(rows, func(row []string) []string {
				return convert(row, func(cell string) string { return t.faint(oneLine(cell)) })
			}), 1)
		}
	}
	t.findings(r.budgetFindings())
}

func (t Terminal) summary(r *Report, headlines []headline, caveats []string) {
	fmt.Fprintf(t.Out, "%s  %s\n\n", t.toned(plain, oneLine(r.Page)), t.faint(oneLine(r.conditions())))
	t.table("  ", convert(headlines, func(h headline) []string {
		return []string{h.Label, t.toned(h.Tone, h.Value), oneLine(h.Note)}
	}), flushLeft)
	for i, caveat := range caveats {
		if i == 0 {
			fmt.Fprintln(t.Out)
		}
		fmt.Fprintln(t.Out, "  "+t.paint(lipgloss.NewStyle().Foreground(lipgloss.Yellow), oneLine(caveat)))
	}
}

func (t Terminal) findings(list []finding) {
	wasBare := false
	for _, f := range list {
		bare := f.Phases == nil && f.Rows == nil
		if !bare || !wasBare {
			fmt.Fprintln(t.Out)
		}
		wasBare = bare
		t.finding(f)
	}
}

func (t Terminal) finding(f finding) {
	fmt.Fprintln(t.Out, t.toned(f.Tone, f.Tone.mark()+" "+oneLine(f.Title)))
	if i := f.Phases; i != nil {
		fmt.Fprintf(t.Out, "  %s  input delay %s + processing %s + presentation %s\n",
			t.phaseBar(i), i.InputDelay.figure(), i.ProcessingDuration.figure(), i.PresentationDelay)
	}
	t.table("  ", convert(f.Rows, func(row []string) []string { return convert(row, oneLine) }), flushLeft)
	for _, advice := range f.Advice {
		fmt.Fprintln(t.Out, "  "+oneLine(advice))
	}
}

// mark tells tones apart where there is no colour.
func (t tone) mark() string {
	switch t {
	case good:
		return "✓"
	case bad:
		return "✗"
	}
	return "!"
}

func (t Terminal) phaseBar(i *Interaction) string {
	cells := func(m Millis) int {
		return min(max(int(math.Round(float64(m/max(i.Duration, 1))*phaseBarWidth)), 0), phaseBarWidth)
	}
	began := cells(i.InputDelay)
	ended := max(began, cells(i.InputDelay+i.ProcessingDuration))
	return t.paint(lipgloss.NewStyle().Foreground(lipgloss.Blue), strings.Repeat("░", began)) +
		t.paint(lipgloss.NewStyle().Foreground(lipgloss.Yellow), strings.Repeat("█", ended-began)) +
		t.paint(lipgloss.NewStyle().Foreground(lipgloss.Magenta), strings.Repeat("▒", phaseBarWidth-ended))
}

// Summary writes a line for each of several pages, and then the count that passed.
func (t Terminal) Summary(reports []*Report, allowErrors bool) {
	metrics := Metrics()
	rows := [][]string{append([]string{"", "Page"}, convert(metrics, func(m Metric) string { return m.Label })...)}
	var failed []finding
	for _, r := range reports {
		outcome := good
		if err := r.Err(allowErrors); err != nil {
			outcome = bad
			failed = append(failed, finding{Tone: bad, Title: r.Page, Advice: strings.Split(err.Error(), "\n")})
		}
		row := []string{t.toned(outcome, outcome.mark()), oneLine(r.Page)}
		rows = append(rows, append(row, convert(metrics, func(m Metric) string { return m.formatOf(r) })...))
	}
	t.table("", rows, 2)
	for _, f := range failed {
		fmt.Fprintln(t.Out)
		t.finding(f)
	}
	fmt.Fprintf(t.Out, "\n%s: %d passed, %d failed\n", plural(len(reports), "page"), len(reports)-len(failed), len(failed))
}

func (m Metric) formatOf(r *Report) string {
	if value, measured := m.Of(r); measured {
		return m.format(value)
	}
	return "none"
}
