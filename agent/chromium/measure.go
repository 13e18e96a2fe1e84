package chromium

import (
	"cmp"
	"context"
	"slices"

	"miniagent/agent/perf"
	"miniagent/agent/report"
)

// Measure makes a visit so many times, and once more under a trace, which alone
// can count forced layouts. progress is called after each.
func (b *Browser) Measure(ctx context.Context, v Visit, runs int, progress func()) (report.Measurement, error) {
	m := report.Measurement{Browser: b.Version, INPRuns: []report.Millis{}}
	var timed []*Observation
	for run := range runs + 1 {
		v.Trace = run == runs
		seen, err := b.Observe(ctx, v)
		if err != nil {
			return m, err
		}
		if progress(); v.Trace {
			m.ForcedLayouts = seen.ForcedLayouts
			break
		}
		if timed = append(timed, seen); seen.INP != nil {
			m.INPRuns = append(m.INPRuns, report.Millis(*seen.INP))
		}
	}
	inp := func(o *Observation) float64 { return *cmp.Or(o.INP, new(0.0)) }
	slices.SortStableFunc(timed, func(a, b *Observation) int { return cmp.Compare(inp(a), inp(b)) })
	median := timed[(len(timed)-1)/2]
	m.INP, m.InteractionCount, m.LongTaskCount, m.Errors = (*report.Millis)(median.INP), median.Interactions, len(median.LongTasks), median.Errors
	for _, length := range median.LongTasks {
		m.TotalBlockingTime += report.Millis(length) - report.MillisOf(perf.LongThreshold)
	}
	return m, nil
}
