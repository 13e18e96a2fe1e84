package history

import (
	"slices"
	"time"

	"miniagent/agent/perf"
	"miniagent/scheduler/timeline"
)

const (
	maxInteractions = 2000
	maxForcedSites  = 20
)

// An Interaction comes with the page's INP once it had happened.
type Interaction struct {
	perf.Interaction
	INP time.Duration
}

// figures runs the same analysis as a report does, and notes when its results change.
type figures struct {
	history  *History
	analysis *perf.Analysis
	changed  []perf.Interaction
	inTask   int // forced layouts
}

func (f *figures) start(h *History) {
	f.history, f.analysis = h, perf.NewAnalysis()
	f.analysis.OnInteraction = func(i perf.Interaction) { f.changed = append(f.changed, i) }
}

func (f *figures) record(r *timeline.Record) {
	h := f.history
	f.analysis.Record(r)
	for _, interaction := range f.changed {
		inp, _ := f.analysis.INP()
		interaction.Costs = nil
		h.Interactions.add(h.end, Interaction{interaction, inp.Duration})
		h.Interactions.keepLast(maxInteractions)
	}
	f.changed = f.changed[:0]

	if r.Thread != timeline.Main || r.Edge != timeline.End {
		return
	}
	switch {
	case r.Kind == timeline.Layout && r.Name != "":
		// Each of the first few, for those who step, and then enough to see it count.
		if f.inTask++; f.inTask < 32 || f.inTask%16 == 0 {
			f.noteSites()
		}
	case r.Kind == timeline.Task && f.inTask > 0:
		f.inTask = 0
		f.noteSites()
	}
}

func (f *figures) noteSites() {
	sites := f.analysis.ForcedSites()
	sites = slices.Clone(sites[:min(len(sites), maxForcedSites)])
	f.history.Forced.add(f.history.end, sites)
	f.history.weigh(len(sites) * recordBytes)
}

// LatestInteractions lists up to n interactions as they were known at a position, latest first.
func (h *History) LatestInteractions(position, n int) []Interaction {
	var latest []Interaction
	for _, i := range slices.Backward(h.Interactions.Until(position)) {
		if len(latest) == n {
			break
		}
		if !slices.ContainsFunc(latest, func(later Interaction) bool { return later.ID == i.ID }) {
			latest = append(latest, i)
		}
	}
	return latest
}
