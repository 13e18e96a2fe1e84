package cost

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed weights.txt
var weightsFile string

// Weights holds the nanoseconds that each Op takes on the reference device.
type Weights [OpCount]float64

var fitted = sync.OnceValue(func() Weights {
	w, err := ParseWeights(weightsFile)
	if err != nil {
		panic("cost: embedded weights: " + err.Error())
	}
	return w
})

// Fitted returns the weights that the calibration produced.
func Fitted() Weights { return fitted() }

// ParseWeights reads lines of "Op nanoseconds". Every Op needs a positive weight.
func ParseWeights(text string) (Weights, error) {
	var w Weights
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		name, number, _ := strings.Cut(line, " ")
		op := slices.Index(opNames[:], name)
		if op <= int(None) {
			return w, fmt.Errorf("%q is not a unit of work", name)
		}
		var err error
		if w[op], err = strconv.ParseFloat(number, 64); err != nil {
			return w, fmt.Errorf("weight of %s: %w", name, err)
		}
	}
	for op := None + 1; op < OpCount; op++ {
		if !(w[op] > 0) {
			return w, fmt.Errorf("%s has no positive weight", op)
		}
	}
	return w, nil
}

// String is the form that ParseWeights reads.
func (w Weights) String() string {
	var b strings.Builder
	for op := None + 1; op < OpCount; op++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(w[op], 'g', 3, 64), 64)
		fmt.Fprintf(&b, "%s %s\n", op, strconv.FormatFloat(rounded, 'f', -1, 64))
	}
	return b.String()
}

// efforts holds roughly how long this engine, not Chromium, takes for each Op.
// They count toward the limit on one task, and have no bearing on page time.
var efforts = sync.OnceValue(func() *Weights {
	e := Fitted()
	for op := range OpCount {
		switch {
		case op == Microtask:
			e[op] = 2000
		case op >= Cold && op <= Concatenation:
			e[op] = 25
		case op >= Builtin && op <= DOMCall:
			e[op] *= 8
		case op >= StylePass:
			e[op] /= 4
		}
	}
	return &e
})

// ErrorFactor is the factor within which nine in ten modelled times are of
// Chromium's, on pages that the calibration has not seen.
const ErrorFactor = 2.0
