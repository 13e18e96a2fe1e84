package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"miniagent/agent/perf"
)

// How many entries of each list a person is shown. JSON has them all.
const (
	shownErrors        = 5
	shownInteractions  = 3
	listedInteractions = 8
	shownCosts         = 4
	shownSites         = 3
	shownTasks         = 5
	shownFeatures      = 8
)

// A tone says how a figure or finding should be taken.
type tone string

const (
	plain   tone = "plain"
	good    tone = "good"
	warning tone = "warning"
	bad     tone = "bad"
)

func ratingTone(rating string) tone {
	switch rating {
	case "good":
		return good
	case "poor":
		return bad
	}
	return warning
}

func toneIf(condition bool, t tone) tone {
	if condition {
		return t
	}
	return plain
}

// A headline is one of the figures at the top of a report.
type headline struct {
	Label, Value, Note string
	Tone               tone
}

// A finding is one thing to know or to mend. The text and HTML forms of a
// report are two layouts of the same headlines and findings.
type finding struct {
	Tone   tone
	Title  string
	Phases *Interaction
	Rows   [][]string
	Advice []string
}

func (r *Report) conditions() string {
	p := r.Profile
	parts := []string{p.Device, p.Viewport, p.Network + " network"}
	if p.CPU != 1 {
		parts[0] += fmt.Sprintf(" (CPU %g× slower)", p.CPU)
	}
	if p.Host != "browser" {
		parts = []string{p.Host, parts[0]}
	} else if p.Policy != "chromium" {
		parts = append(parts, p.Policy+" policy")
	}
	if p.Replay != "" {
		parts = append(parts, "replay "+p.Replay)
	}
	if p.Clock == "real" {
		return strings.Join(append(parts, "wall times of this engine, not Chromium's"), " · ")
	}
	return strings.Join(append(parts, "modelled times"), " · ")
}

func (r *Report) headlines() []headline {
	tasks := headline{"Long tasks", strconv.Itoa(r.LongTaskCount), "", toneIf(r.LongTaskCount > 0, warning)}
	if r.LongTaskCount > 0 {
		tasks.Note = "total blocking time " + r.TotalBlockingTime.String()
	}
	loop := headline{
		"Loop", fmt.Sprintf("%.0f%% busy", 100*r.Loop.Utilization),
		fmt.Sprintf("%s in %s", plural(r.Loop.Tasks, "task"), r.Loop.Duration), plain,
	}
	if r.Profile.Host != "browser" {
		return []headline{tasks, loop}
	}
	forced := headline{"Forced layouts", strconv.Itoa(r.ForcedLayouts.Count), "", toneIf(r.Thrashes(), warning)}
	if r.ForcedLayouts.Count > 0 {
		forced.Note = "taking " + r.ForcedLayouts.Duration.String()
	}
	frames := headline{"Frames", strconv.Itoa(r.Frames.Count), "", plain}
	if r.Frames.Dropped+len(r.LongFrames) > 0 {
		frames.Note = fmt.Sprintf("%d dropped, %d long", r.Frames.Dropped, len(r.LongFrames))
	}
	return []headline{r.inpHeadline(), tasks, forced, frames, loop}
}

func (r *Report) inpHeadline() headline {
	if r.INP == nil {
		return headline{"INP", "none", "no interaction was measured", plain}
	}
	note := strings.ReplaceAll(r.INP.Rating, "-", " ")
	if r.INP.Low != r.INP.High {
		note += fmt.Sprintf(", likely %s–%s in Chromium", r.INP.Low.figure(), r.INP.High)
	}
	return headline{"INP", r.INP.Value.String(), note, ratingTone(r.INP.Rating)}
}

// caveats go right beside the headlines, since they say how far to trust them.
func (r *Report) caveats() []string {
	var notes []string
	if r.Partial {
		notes = append(notes, "The run was cut short, so these figures cover only part of it.")
	}
	if r.INP != nil {
		if low, high := perf.Rating(r.INP.Low.Duration()), perf.Rating(r.INP.High.Duration()); low != high {
			notes = append(notes, strings.ReplaceAll(fmt.Sprintf("The band crosses a rating: Chromium may rate it from %s to %s.", low, high), "-", " "))
		}
	} else if r.ScriptedClicks > 0 {
		notes = append(notes, "The only clicks were scripted, as by el.click(), and those are not interactions. Use --do 'click SELECTOR'.")
	}
	if r.StoppedAfter != nil {
		notes = append(notes, fmt.Sprintf("The page never came to rest, so it was stopped %s after loading and any steps (--for).", r.StoppedAfter))
	}
	if len(r.Unsupported) > 0 {
		notes = append(notes, "Unsupported features may bear on these figures:")
	}
	for _, u := range first(r.Unsupported, shownFeatures) {
		notes = append(notes, "  "+withPlace(shorten(u.Feature, 100), u.Location))
	}
	if more := len(r.Unsupported) - shownFeatures; more > 0 {
		notes = append(notes, fmt.Sprintf("  and %d more, which --json lists", more))
	}
	return notes
}

func (r *Report) findings() []finding {
	return slices.Concat(r.faultFindings(), r.interactionFindings(), r.thrashFindings(), r.taskFindings())
}

func (r *Report) faultFindings() []finding {
	var found []finding
	if r.Failure != nil {
		found = append(found, finding{Tone: bad, Title: "The run was cut short", Rows: [][]string{{r.Failure.Error()}}})
	}
	if n := len(r.LoadFailures); n > 0 {
		rows := convert(first(r.LoadFailures, shownErrors), func(f LoadFailure) []string { return []string{f.Type, f.URL, f.Reason} })
		found = append(found, finding{Tone: bad, Title: plural(n, "failed load"), Rows: rows, Advice: leftOut(n, shownErrors)})
	}
	if n := len(r.Errors); n > 0 {
		rows := convert(first(r.Errors, shownErrors), func(e PageError) []string { return []string{e.Place(), shorten(e.Message, 400)} })
		found = append(found, finding{Tone: bad, Title: plural(n, "uncaught error"), Rows: rows, Advice: leftOut(n, shownErrors)})
	}
	return found
}

func (r *Report) slowestInteractions(n int) []Interaction {
	return first(slices.SortedStableFunc(slices.Values(r.Interactions), func(a, b Interaction) int { return cmp.Compare(b.Duration, a.Duration) }), n)
}

// interactionRows is a table of the slowest interactions in order of time, with
// its header, if there are several.
func (r *Report) interactionRows() [][]string {
	if r.InteractionCount < 2 {
		return nil
	}
	listed, title := r.slowestInteractions(listedInteractions), "Interactions, ms"
	if len(listed) < r.InteractionCount {
		title = fmt.Sprintf("Slowest %d interactions, ms", len(listed))
	}
	slices.SortStableFunc(listed, func(a, b Interaction) int { return cmp.Compare(a.StartTime, b.StartTime) })
	return append([][]string{{title, "at", "delay", "processing", "presentation", "total"}}, convert(listed, func(i Interaction) []string {
		return []string{
			i.Type + " on " + shorten(i.Target, 30), i.StartTime.figure(),
			i.InputDelay.figure(), i.ProcessingDuration.figure(), i.PresentationDelay.figure(), i.Duration.figure(),
		}
	})...)
}

// interactionFindings explains the interaction behind INP, and other slow ones.
func (r *Report) interactionFindings() []finding {
	var found []finding
	for i, interaction := range r.slowestInteractions(shownInteractions) {
		rating := perf.Rating(interaction.Duration.Duration())
		if i > 0 && rating == "good" {
			break
		}
		f := finding{
			Tone:   ratingTone(rating),
			Title:  fmt.Sprintf("%s on %s took %s", interaction.Type, shorten(interaction.Target, 80), interaction.Duration),
			Phases: &interaction,
		}
		if i == 0 && r.InteractionCount > 1 {
			f.Title += fmt.Sprintf(", the slowest of %d interactions", r.InteractionCount)
		}
		for _, cost := range first(interaction.Costs, shownCosts) {
			if cost.Duration >= max(0.05, interaction.Costs[0].Duration/100) {
				f.Rows = append(f.Rows, cost.row())
			}
		}
		if task := interaction.DelayedBy; task != nil {
			f.Advice = append(f.Advice, fmt.Sprintf("It waited for a task of %s: %s.", task.Duration, task.describe()))
		}
		if rating != "good" && !r.Thrashes() {
			f.Advice = append(f.Advice, interaction.cure())
		}
		found = append(found, f)
	}
	return found
}

func (i *Interaction) cure() string {
	switch max(i.InputDelay, i.ProcessingDuration, i.PresentationDelay) {
	case i.ProcessingDuration:
		return "Show the result first and do the rest later: await scheduler.yield(), or use a Worker."
	case i.InputDelay:
		return "Split the work that was already running, with await scheduler.yield(), so that input can get in."
	}
	return "Give the frame less to do: fewer elements, content-visibility, and lighter frame callbacks."
}

func (c Cost) row() []string { return []string{c.Duration.String(), c.describe(), c.Place()} }

func (c Cost) describe() string {
	name := strings.ReplaceAll(c.Activity, "-", " ")
	if c.Function == "" {
		return name
	}
	return name + " in " + shorten(c.Function, 40)
}

func (t *Task) describe() string {
	text := t.Source
	if t.Name != "" && t.Name != t.Source {
		text += " (" + shorten(t.Name, 40) + ")"
	}
	if len(t.Costs) > 0 {
		if top, callback := t.Costs[0], t.Callback; callback.Function != "" && callback.Function != top.Function {
			text += " calling " + withPlace(shorten(callback.Function, 40), callback)
		}
		text += ", mostly " + strings.TrimSuffix(t.Costs[0].describe()+" at "+t.Costs[0].Place(), " at ")
	}
	return text
}

func (r *Report) thrashFindings() []finding {
	sites := slices.DeleteFunc(slices.Clone(r.ForcedLayouts.Sites), func(s Site) bool { return !s.Thrashing })
	found := convert(first(sites, shownSites), func(s Site) finding {
		return finding{
			Tone:  warning,
			Title: fmt.Sprintf("Layout thrashing: %s forced %s, taking %s", s.API, plural(s.Count, "layout"), s.Duration),
			Rows:  [][]string{{"write", cmp.Or(s.Write.Place(), "(not by script)"), s.Write.Excerpt}, {"read", s.Read.Place(), s.Read.Excerpt}},
		}
	})
	if len(found) > 0 {
		advice := "Do all the reads first, then all the writes."
		if r.INP != nil && r.INP.BestCase != nil && *r.INP.BestCase < r.INP.Value {
			advice += fmt.Sprintf(" Batched, INP could be %s at best.", r.INP.BestCase)
		}
		found[len(found)-1].Advice = append(leftOut(len(sites), shownSites), advice)
	}
	return found
}

func (r *Report) taskFindings() []finding {
	if len(r.LongTasks) == 0 {
		return nil
	}
	longest := slices.Clone(r.LongTasks)
	slices.SortStableFunc(longest, func(a, b Task) int { return cmp.Compare(b.Duration, a.Duration) })
	rows := convert(first(longest, shownTasks), func(t Task) []string {
		return []string{t.Duration.String(), "at " + t.StartTime.String(), t.describe()}
	})
	return []finding{{Tone: warning, Title: plural(r.LongTaskCount, "long task"), Rows: rows, Advice: leftOut(r.LongTaskCount, shownTasks)}}
}

func (r *Report) budgetFindings() []finding {
	return convert(r.Budgets, func(v Verdict) finding {
		f := finding{Tone: bad, Title: "Budget: " + r.explain(v)}
		if v.Passed {
			f.Tone = good
		}
		return f
	})
}

// queueRows is the table of queueing delay, with its header.
func (r *Report) queueRows() [][]string {
	rows := [][]string{{"Queueing delay, ms", "tasks", "mean", "p50", "p99", "max"}}
	for _, d := range r.Loop.QueueDelays {
		rows = append(rows, []string{d.Source, strconv.Itoa(d.Tasks), d.Mean.figure(), d.P50.figure(), d.P99.figure(), d.Max.figure()})
	}
	return rows
}

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }

func leftOut(count, shown int) []string {
	if count <= shown {
		return nil
	}
	return []string{fmt.Sprintf("%d more are not shown.", count-shown)}
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

func shorten(text string, runes int) string {
	for at := range text {
		if runes--; runes < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
