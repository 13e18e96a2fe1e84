package report

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// An Exploration is what a search over the runs of a page found. It includes
// the report of the plain run.
type Exploration struct {
	*Report
	// WorstINP is nil if nothing was interacted with.
	WorstINP *WorstINP `json:"worstInp"`
	// Worst has the highest value of each metric, wherever the input fell.
	Worst        Figures       `json:"worst"`
	Races        []Race        `json:"races"`
	TimingErrors []TimingError `json:"timingErrors"`
	Search       Search        `json:"search"`
}

// NewExploration starts from the plain run.
func NewExploration(plain *Report) *Exploration {
	return &Exploration{Report: plain, Worst: plain.Figures(), Races: []Race{}, TimingErrors: []TimingError{}}
}

// MillisOf converts a page time.
func MillisOf(d time.Duration) Millis { return millis(d) }

// Figures has the metrics that a run measured, by name.
type Figures map[string]float64

// Figures reads the report's metrics.
func (r *Report) Figures() Figures {
	figures := Figures{}
	for _, metric := range Metrics() {
		if value, measured := metric.Of(r); measured {
			figures[metric.Name] = value
		}
	}
	return figures
}

// INP is the figure of that name, if there was an interaction.
func (f Figures) INP() (Millis, bool) {
	value, ok := f["inp"]
	return Millis(value), ok
}

// WorseINP reports whether f has a higher INP than other.
func (f Figures) WorseINP(other Figures) bool { return f["inp"] > other["inp"] }

// Raise keeps the higher of each figure.
func (f Figures) Raise(other Figures) {
	for name, value := range other {
		f[name] = max(f[name], value)
	}
}

// WorstINP is the highest INP that any timing of the input gave, and how the
// others were spread. The spread counts only the evenly sampled runs, and not
// those that were aimed at long tasks.
type WorstINP struct {
	Value       Millis      `json:"value"`
	Rating      string      `json:"rating"`
	Interaction Interaction `json:"interaction"`
	// Move is nil if the plain run is the worst.
	Move   *Move  `json:"move"`
	Replay string `json:"replay"`

	Median    Millis   `json:"median"`
	P75       Millis   `json:"p75"`
	Histogram []Bucket `json:"histogram"`
}

// A Move is a step played at another time.
type Move struct {
	Step string `json:"step"`
	Time Millis `json:"time"`
	// SlowDocument says that the HTML came in pieces, and was painted between them.
	SlowDocument bool `json:"slowDocument,omitempty"`
}

// A Bucket counts the runs whose INP is above From and at most To.
type Bucket struct {
	From Millis `json:"from"`
	To   Millis `json:"to"`
	Runs int    `json:"runs"`
}

// SetWorstINP takes the report of the worst run, and the INP of the sampled ones.
func (e *Exploration) SetWorstINP(worst *Report, sampled []Millis, move *Move, replay string) {
	interaction := worst.Slowest()
	if interaction == nil {
		return
	}
	if len(sampled) == 0 {
		sampled = []Millis{worst.INP.Value}
	}
	slices.Sort(sampled)
	percentile := func(share float64) Millis { return sampled[int(math.Ceil(share*float64(len(sampled))))-1] }
	e.WorstINP = &WorstINP{
		Value: worst.INP.Value, Rating: worst.INP.Rating, Interaction: *interaction, Move: move, Replay: replay,
		Median: percentile(0.5), P75: percentile(0.75), Histogram: histogram(sampled, worst.INP.Value),
	}
}

func histogram(values []Millis, worst Millis) []Bucket {
	const mostBuckets = 10
	// Every width but the first divides the boundaries of the ratings, or is a multiple of both.
	width := Millis(8)
	for _, next := range []Millis{20, 50, 100, 500, 1000} {
		if worst > width*mostBuckets {
			width = next
		}
	}
	for worst > width*mostBuckets {
		width *= 2
	}
	index := func(value Millis) int { return max(0, int(math.Ceil(float64(value/width)))-1) }
	buckets := make([]Bucket, index(worst)+1)
	for i := range buckets {
		buckets[i] = Bucket{From: Millis(i) * width, To: Millis(i+1) * width}
	}
	for _, value := range values {
		buckets[min(index(value), len(buckets)-1)].Runs++
	}
	return buckets[index(min(values[0], worst)):]
}

// A Race is an order of events after which the page ends differently.
type Race struct {
	Message     string       `json:"message"`
	Swaps       []string     `json:"swaps"`
	Differences []Difference `json:"differences"`
	Replay      string       `json:"replay"`
}

// ErrorsPlace is the Place of a difference in uncaught errors.
const ErrorsPlace = "the list of uncaught errors"

// A Difference is the text of one place in the plain run and in a racy one.
type Difference struct {
	Place string `json:"place"`
	Plain string `json:"plain"`
	Racy  string `json:"racy"`
}

// NewDifference keeps the two texts from a little before the point where they part.
func NewDifference(place, plain, racy string) Difference {
	const longest, context = 100, 30
	a, b := []rune(plain), []rune(racy)
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same > context && max(len(a), len(b)) > longest {
		plain, racy = "…"+string(a[same-context:]), "…"+string(b[same-context:])
	}
	return Difference{place, shorten(plain, longest), shorten(racy, longest)}
}

// NewRace words a race.
func NewRace(swaps []string, differences []Difference, replay string) Race {
	const named = 3
	places := convert(first(differences, named), func(d Difference) string { return d.Place })
	verb := " differs"
	if last := len(places) - 1; len(differences) > named {
		verb = fmt.Sprintf(" and %d more differ", len(differences)-named)
	} else if last > 0 {
		places, verb = places[:last], " and "+places[last]+" differ"
	}
	return Race{strings.Join(swaps, ", and ") + "; " + strings.Join(places, ", ") + verb, swaps, differences, replay}
}

// A TimingError is an uncaught error that comes only with input at another time.
type TimingError struct {
	PageError
	Move   *Move  `json:"move"`
	Replay string `json:"replay"`
}

// AddTimingError keeps the first run that shows each error.
func (e *Exploration) AddTimingError(thrown PageError, move *Move, replay string) {
	known := slices.ContainsFunc(e.TimingErrors, func(other TimingError) bool { return other.Message == thrown.Message })
	if !known && len(e.TimingErrors) < shownErrors {
		e.TimingErrors = append(e.TimingErrors, TimingError{thrown, move, replay})
	}
}

// Search says how much was searched.
type Search struct {
	// TotalRuns includes those that prepared the search and shrank its findings.
	TotalRuns int `json:"totalRuns"`

	// Steps were moved, up to page time Until, in TimingRuns runs. Of those,
	// AimedRuns were aimed at long tasks, and Unfinished could not play every step.
	Steps      int    `json:"steps"`
	Until      Millis `json:"until"`
	TimingRuns int    `json:"timingRuns"`
	AimedRuns  int    `json:"aimedRuns"`
	Unfinished int    `json:"unfinishedRuns"`

	// OrderRuns tried SwapsTried of the plain run's Swaps singly, and then
	// combinations. They came to so many different Orders.
	OrderRuns  int `json:"orderRuns"`
	Swaps      int `json:"swaps"`
	SwapsTried int `json:"swapsTried"`
	Orders     int `json:"orders"`
	// VolatileTexts follow the clock or Math.random, and were not compared in full.
	VolatileTexts int `json:"volatileTexts"`
	// MoreRaces says that some differences were left unexamined.
	MoreRaces bool `json:"moreRaces,omitempty"`
}

// Judge holds the worst figures against a budget.
func (e *Exploration) Judge(budget Budget) { e.judge(budget, e.Worst) }

// forgives reports whether the plain run's errors do not count by themselves,
// because they are allowed or are one side of a race.
func (e *Exploration) forgives(allowErrors bool) bool {
	return allowErrors || len(e.LoadFailures) == 0 && slices.ContainsFunc(e.Races, func(race Race) bool {
		return slices.ContainsFunc(race.Differences, func(d Difference) bool { return d.Place == ErrorsPlace && d.Racy == "" })
	})
}

// Status is the plain run's, or OverBudget if there is a race.
func (e *Exploration) Status(allowErrors bool) Status {
	status := e.Report.Status(e.forgives(allowErrors))
	if len(e.Races) > 0 {
		return max(status, OverBudget)
	}
	return status
}

// Err says why Status is not Passed, or is nil.
func (e *Exploration) Err(allowErrors bool) error {
	err := e.Report.Err(e.forgives(allowErrors))
	if len(e.Races) > 0 {
		err = errors.Join(err, fmt.Errorf("found %s: the result depends on the order of events", plural(len(e.Races), "race")))
	}
	return err
}
