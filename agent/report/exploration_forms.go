package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strconv"
	"strings"
)

const histogramWidth = 40

// Exploration writes what a search found.
func (t Terminal) Exploration(e *Exploration) {
	t.summary(e.Report, e.headlines(), e.caveats())
	if rows := e.histogramRows(); rows != nil {
		fmt.Fprintf(t.Out, "\n  %s\n", t.faint("Evenly sampled runs, by INP"))
		t.table("  ", convert(rows, func(row histogramRow) []string {
			bar := strings.Repeat("█", int(math.Ceil(row.Share*histogramWidth)))
			return []string{row.Label, strings.TrimSpace(t.toned(row.Tone, bar) + " " + strconv.Itoa(row.Runs))}
		}), flushLeft)
	}
	t.findings(e.findings())
	fmt.Fprintln(t.Out)
	for _, line := range e.extent() {
		fmt.Fprintln(t.Out, t.faint(line))
	}
}

//go:embed page/exploration.html
var explorationTemplate string

// WriteHTML writes what a search found as one page that needs no network.
func (e *Exploration) WriteHTML(w io.Writer) error {
	layout, err := parseTemplate(explorationTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, struct {
		Page, Conditions string
		Headlines        []headline
		Caveats, Extent  []string
		Findings         []finding
		Histogram        []histogramRow
		Style            template.CSS
	}{e.Page, e.conditions(), e.headlines(), e.caveats(), e.extent(), e.findings(), e.histogramRows(), template.CSS(pageStyle)})
}
