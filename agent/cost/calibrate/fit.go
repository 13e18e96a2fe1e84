package main

import (
	"log"
	"math"
	"os"

	"miniagent/agent/cost"
	"miniagent/agent/fixture"
)

const (
	// pull is how hard a weight is held to its estimate, against one workload's error.
	pull = 0.12
	// slack, in milliseconds, is added to both sides of a comparison, so that
	// a part too small to measure has little say.
	slack = 3.0
	// outlier is the log error beyond which a workload pulls no harder.
	outlier = 0.35
	rounds  = 6000
)

// partOf says where Chromium books the time for an Op.
func partOf(op cost.Op) int {
	switch {
	case op >= cost.StylePass && op <= cost.OverflowChild:
		return stylePart
	case op >= cost.LayoutPass && op <= cost.LayoutCharacter:
		return layoutPart
	}
	return otherPart
}

// An equation says that counts times weights should make so many milliseconds.
type equation struct {
	counts cost.Counts
	target float64
	say    float64
}

// equations has one for each part of the main thread's time, and one for the
// INP, which alone takes in the time that other threads add. The empty workload
// is taken off both sides, as most of it is the cost of being measured.
func (s sample) equations(empty sample, k scale) []equation {
	var counts cost.Counts
	for op := range counts {
		counts[op] = max(s.counts[op]-empty.counts[op], 0)
	}
	whole := equation{counts: counts, target: k.inp(s.chromium) - emptyINP}
	// Event Timing rounds to 8 ms and is silent under 16, so a short INP says little.
	whole.say = min(max(s.chromium.inp-16, 0)/32, 1)
	list := []equation{whole}
	for part := range parts {
		e := equation{target: max(s.chromium.timing[part]-empty.chromium.timing[part], 0) * k.of(part), say: 1 - whole.say/2}
		for op, n := range counts {
			if partOf(cost.Op(op)) == part {
				e.counts[op] = n
			}
		}
		list = append(list, e)
	}
	return list
}

// fit finds the weights and writes them.
func fit(all []sample) error {
	text, err := os.ReadFile(fixture.Path("testdata", "calibration", "estimates.txt"))
	if err != nil {
		return err
	}
	estimates, err := cost.ParseWeights(string(text))
	if err != nil {
		return err
	}
	empty, k, err := baseline(all)
	if err != nil {
		return err
	}
	var equations []equation
	for _, s := range all {
		if s.set() == fitSet {
			equations = append(equations, s.equations(empty, k)...)
		}
	}
	log.Printf("%d workloads; the reference device takes %.2f times as long as the recording machine for layout, and %.2f for the rest",
		len(equations)/(parts+1), k.layout, k.rest)
	header := "# Nanoseconds on the reference device for each unit of work. Written by: go run ./agent/cost/calibrate fit\n"
	return os.WriteFile(fixture.Path("agent", "cost", "weights.txt"), []byte(header+solve(equations, estimates).String()), 0o666)
}

// solve descends, by Adam's rule, on the Huber loss of the equations' log errors.
// It moves the logarithms of the weights, so none can reach zero.
func solve(equations []equation, estimates cost.Weights) cost.Weights {
	weights := estimates
	var mean, square cost.Weights
	for round := range rounds {
		slopes := gradient(equations, &weights)
		rate := 0.02 * (1 - float64(round)/rounds)
		for op := cost.None + 1; op < cost.OpCount; op++ {
			slope := slopes[op] + pull*math.Log(weights[op]/estimates[op])
			mean[op] += 0.1 * (slope - mean[op])
			square[op] += 0.01 * (slope*slope - square[op])
			weights[op] *= math.Exp(-rate * mean[op] / (math.Sqrt(square[op]) + 1e-9))
		}
	}
	return weights
}

func gradient(equations []equation, weights *cost.Weights) (slopes cost.Weights) {
	for i := range equations {
		e := &equations[i]
		modelled := milliseconds(&e.counts, weights) + slack
		force := e.say * max(-outlier, min(outlier, math.Log(modelled/(e.target+slack))))
		for op, n := range e.counts {
			slopes[op] += force * n * weights[op] / 1e6 / modelled
		}
	}
	return slopes
}

func milliseconds(counts *cost.Counts, weights *cost.Weights) (ms float64) {
	for op, n := range counts {
		ms += n * weights[op] / 1e6
	}
	return ms
}
