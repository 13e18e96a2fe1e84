package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"miniagent/agent/cost"
)

// score prints each workload's INP beside Chromium's, and then the error by page and by set.
func score(all []sample) error {
	empty, k, err := baseline(all)
	if err != nil {
		return err
	}
	groups := map[string][]sample{}
	for _, s := range all {
		s.referenceINP = cmp.Or(s.referenceINP, k.inp(s.chromium))
		fmt.Printf("%-44s INP %4.0f, Chromium %4.0f %s\n", s.name, s.inp, s.referenceINP, s.explain(empty, k))
		for _, group := range []string{s.set(), s.family()} {
			groups[group] = append(groups[group], s)
		}
	}
	fmt.Printf("\n%-22s %9s %7s %7s %7s  %s\n", "", "workloads", "median", "90th", "worst", "within 24 ms or 30%")
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		var factors []float64
		near := 0
		for _, s := range groups[name] {
			factors = append(factors, max(s.inp/s.referenceINP, s.referenceINP/s.inp))
			if math.Abs(s.inp-s.referenceINP) <= max(24, 0.3*s.referenceINP) {
				near++
			}
		}
		fmt.Printf("%-22s %9d %6.2fx %6.2fx %6.2fx  %d\n", name, len(factors), quantile(factors, 0.5), quantile(factors, 0.9), quantile(factors, 1), near)
	}
	return nil
}

// explain sets each part's milliseconds beside Chromium's, and names the dearest units of work.
func (s sample) explain(empty sample, k scale) string {
	var text strings.Builder
	weights := cost.Fitted()
	for part, e := range s.equations(empty, k)[1:] {
		fmt.Fprintf(&text, "| %s %3.0f/%-3.0f ", [parts]string{"style", "layout", "other"}[part], milliseconds(&e.counts, &weights), e.target)
	}
	spent := func(op cost.Op) float64 { return s.counts[op] * weights[op] / 1e6 }
	ops := make([]cost.Op, cost.OpCount)
	for op := range ops {
		ops[op] = cost.Op(op)
	}
	slices.SortFunc(ops, func(a, b cost.Op) int { return cmp.Compare(spent(b), spent(a)) })
	for _, op := range ops[:3] {
		fmt.Fprintf(&text, "| %s %.0f ", op, spent(op))
	}
	return text.String()
}
