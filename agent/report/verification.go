package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Verification sets a modelled run beside the same steps in a real browser.
type Verification struct {
	Version   int         `json:"version"`
	Miniagent *Report     `json:"miniagent"`
	Chromium  Measurement `json:"chromium"`
}

// A Measurement is what a real browser did. Its figures are those of the run
// with the median INP.
type Measurement struct {
	Browser string `json:"browser"`
	// INP is nil if nothing was interacted with. INPRuns has that of every run.
	INP               *Millis  `json:"inp"`
	INPRuns           []Millis `json:"inpRuns"`
	InteractionCount  int      `json:"interactionCount"`
	LongTaskCount     int      `json:"longTaskCount"`
	TotalBlockingTime Millis   `json:"totalBlockingTime"`
	ForcedLayouts     int      `json:"forcedLayouts"`
	Errors            []string `json:"errors"`
}

// Verification writes both sets of figures, and whether they agree.
func (t Terminal) Verification(v *Verification) {
	ours, theirs := v.Miniagent, v.Chromium
	fmt.Fprintf(t.Out, "%s  %s\n\n", t.toned(plain, oneLine(ours.Page)), t.faint(oneLine(ours.conditions())))
	inp := "none"
	if theirs.INP != nil {
		inp = theirs.INP.String()
	}
	counts := func(label string, ours, theirs int) []string {
		return []string{label, strconv.Itoa(ours), strconv.Itoa(theirs)}
	}
	t.table("  ", [][]string{
		{"", "miniagent", oneLine(strings.Replace(theirs.Browser, "Chrome/", "Chromium ", 1))},
		{"INP", ours.inpHeadline().Value, inp},
		counts("Interactions", ours.InteractionCount, theirs.InteractionCount),
		counts("Long tasks", ours.LongTaskCount, theirs.LongTaskCount),
		{"Blocking time", ours.TotalBlockingTime.String(), theirs.TotalBlockingTime.String()},
		counts("Forced layouts", ours.ForcedLayouts.Count, theirs.ForcedLayouts),
		counts("Errors", len(ours.Errors)+len(ours.LoadFailures), len(theirs.Errors)),
	}, 1)
	found := slices.Concat(v.agreement(), ours.faultFindings())
	if n := len(theirs.Errors); n > 0 {
		rows := convert(first(theirs.Errors, shownErrors), func(message string) []string { return []string{shorten(message, 400)} })
		found = append(found, finding{Tone: bad, Title: plural(n, "error") + " in Chromium", Rows: rows})
	}
	t.findings(append(found, ours.budgetFindings()...))
}

func (v *Verification) agreement() []finding {
	ours, theirs := v.Miniagent.INP, v.Chromium.INP
	if ours == nil || theirs == nil {
		return nil
	}
	runs := strings.Join(convert(v.Chromium.INPRuns, Millis.figure), ", ")
	f := finding{Tone: good, Title: fmt.Sprintf("Chromium's INP is within the model's band of %s–%s", ours.Low.figure(), ours.High)}
	if *theirs < ours.Low || *theirs > ours.High {
		f.Tone, f.Title = warning, strings.Replace(f.Title, "within", "outside", 1)
	}
	f.Advice = []string{
		"Its runs gave " + runs + " ms. They follow this machine's speed and load, and the model's do not.",
	}
	if len(v.Miniagent.Unsupported) > 0 {
		f.Advice = append(f.Advice, "The page uses features that miniagent lacks, which run lists.")
	}
	return []finding{f}
}
