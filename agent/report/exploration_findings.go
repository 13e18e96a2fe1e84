package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"miniagent/agent/perf"
)

func (e *Exploration) headlines() []headline {
	races := headline{"Races", strconv.Itoa(len(e.Races)), "", toneIf(len(e.Races) > 0, bad)}
	if e.Search.OrderRuns > 0 {
		races.Note = "in " + plural(e.Search.Orders, "order") + " of events"
	}
	w := e.WorstINP
	if w == nil {
		return []headline{e.inpHeadline(), races}
	}
	figure := func(label string, inp Millis) headline {
		rating := perf.Rating(inp.Duration())
		return headline{label, inp.String(), strings.ReplaceAll(rating, "-", " "), ratingTone(rating)}
	}
	list := []headline{figure("Worst INP", w.Value), figure("75th percentile", w.P75), figure("Median", w.Median)}
	if low, high := e.Profile.band(w.Value, 0); low != high {
		list[0].Note += fmt.Sprintf(", likely %s–%s in Chromium", low.figure(), high)
	}
	if e.INP != nil {
		list = append(list, figure("Plain run", e.INP.Value))
	}
	return append(list, races)
}

// caveats leave out what is said of the plain run's INP alone.
func (e *Exploration) caveats() []string {
	plain := *e.Report
	if plain.INP != nil {
		plain.INP, plain.ScriptedClicks = nil, 0
	}
	return plain.caveats()
}

func replayAdvice(token string) string { return "Replay it: run or open with --replay " + token }

func (m *Move) describe() string {
	text := fmt.Sprintf("'%s' at %s", shorten(m.Step, 60), m.Time)
	if m.SlowDocument {
		text += ", while the document is still arriving"
	}
	return text
}

func (e *Exploration) findings() []finding {
	races := convert(e.Races, func(race Race) finding {
		f := finding{Tone: bad, Title: "Race: " + race.Message, Advice: []string{replayAdvice(race.Replay)}}
		for _, d := range first(race.Differences, shownSites) {
			f.Rows = append(f.Rows, []string{d.Place, "plain run", cmp.Or(d.Plain, "(nothing)")}, []string{"", "this order", cmp.Or(d.Racy, "(nothing)")})
		}
		return f
	})
	thrown := convert(e.TimingErrors, func(t TimingError) finding {
		return finding{
			Tone: warning, Title: "An error comes with " + t.Move.describe(),
			Rows: [][]string{{t.Place(), shorten(t.Message, 400)}}, Advice: []string{replayAdvice(t.Replay)},
		}
	})
	return slices.Concat(e.faultFindings(), e.worstFindings(), races, thrown, e.budgetFindings())
}

func (e *Exploration) worstFindings() []finding {
	w := e.WorstINP
	if w == nil {
		return nil
	}
	found := (&Report{Interactions: []Interaction{w.Interaction}}).interactionFindings()
	f := &found[0]
	if f.Title = "At worst, " + f.Title; w.Move != nil {
		f.Title += ", with " + w.Move.describe()
		f.Advice = append(f.Advice, replayAdvice(w.Replay))
	}
	return found
}

// extent says what was searched, and so what the findings leave open.
func (e *Exploration) extent() []string {
	s := e.Search
	if s.TotalRuns <= 1 {
		return []string{"Nothing was searched."}
	}
	timing := "Timing: there was no click or key to move."
	if s.TimingRuns > 0 {
		timing = fmt.Sprintf("Timing: %s moved %s as far as %s: %d evenly and %d aimed at long tasks.",
			plural(s.TimingRuns, "run"), plural(s.Steps, "step"), s.Until, s.TimingRuns-s.AimedRuns, s.AimedRuns)
	}
	if s.Unfinished > 0 {
		timing += fmt.Sprintf(" In %d, a step failed or a limit was reached, and they do not count.", s.Unfinished)
	}
	order := "Order: the plain run had nothing close enough to swap."
	if s.OrderRuns > 0 {
		order = fmt.Sprintf("Order: %s tried %d of %s alone, and %d random combinations.",
			plural(s.OrderRuns, "run"), s.SwapsTried, plural(s.Swaps, "swap"), s.OrderRuns-s.SwapsTried)
	}
	if s.VolatileTexts > 0 {
		order += fmt.Sprintf(" Text that follows the clock or Math.random was left out in %s.", plural(s.VolatileTexts, "place"))
	}
	if s.MoreRaces {
		order += " There may be more races than are listed."
	}
	return []string{timing, order, plural(s.TotalRuns, "run") + " in all. Other schedules may be slower, or end differently."}
}

// A histogramRow is a bucket as it is drawn.
type histogramRow struct {
	Label string
	Runs  int
	Share float64 // of the fullest bucket
	Tone  tone
}

func (e *Exploration) histogramRows() []histogramRow {
	if e.WorstINP == nil || e.Search.TimingRuns == 0 {
		return nil
	}
	fullest := slices.MaxFunc(e.WorstINP.Histogram, func(a, b Bucket) int { return a.Runs - b.Runs }).Runs
	return convert(e.WorstINP.Histogram, func(b Bucket) histogramRow {
		return histogramRow{"up to " + b.To.String(), b.Runs, float64(b.Runs) / float64(fullest), ratingTone(perf.Rating(b.To.Duration()))}
	})
}
