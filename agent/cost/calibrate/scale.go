package main

import (
	"errors"
	"slices"
)

const (
	emptyWorkload = "fit/script/nothing"
	// emptyINP is about how many milliseconds a click takes that does nothing, on any machine.
	emptyINP = 5
)

// A scale is how many times as long the reference device takes as the recording
// machine. Layout is bound by memory more than script is, so it has its own.
type scale struct{ layout, rest float64 }

func (k scale) of(part int) float64 {
	if part == layoutPart {
		return k.layout
	}
	return k.rest
}

// inp is what a run would have measured on the reference device.
func (k scale) inp(r run) float64 {
	work := max(r.inp-emptyINP, 0)
	layout := min(r.timing[layoutPart], work)
	return emptyINP + layout*k.layout + (work-layout)*k.rest
}

// baseline finds the empty workload, and the scale. That compares Chromium on the
// reference device with Chromium on the recording machine: miniagent's own figures
// play no part.
func baseline(all []sample) (empty sample, k scale, err error) {
	var layout, rest []float64
	for _, s := range all {
		if s.set() != referenceSet || s.referenceINP < 48 {
			continue
		}
		ratio := (s.referenceINP - emptyINP) / (s.chromium.inp - emptyINP)
		if s.chromium.timing[layoutPart] > s.chromium.total()/2 {
			layout = append(layout, ratio)
		} else {
			rest = append(rest, ratio)
		}
	}
	i := slices.IndexFunc(all, func(s sample) bool { return s.name == emptyWorkload })
	if layout == nil || rest == nil || i < 0 {
		return empty, k, errors.New("the reference cases and " + emptyWorkload + " must be recorded and taken, or the scale is unknown")
	}
	return all[i], scale{quantile(layout, 0.5), quantile(rest, 0.5)}, nil
}
