package style

import (
	"math"
	"slices"
	"strconv"

	"miniagent/dom/csstoken"
)

type stepPosition uint8

const (
	jumpEnd stepPosition = iota
	jumpStart
	jumpNone
	jumpBoth
)

func (stepPosition) keywords() string { return "jump-end jump-start jump-none jump-both" }

// An Easing maps the progress of an animation to that of its value. The zero value is linear.
//
// https://drafts.csswg.org/css-easing/
type Easing struct {
	text    string
	curve   []float64 // the four numbers of cubic-bezier()
	steps   int
	jump    stepPosition
	outputs []float64 // with inputs, the points of linear()
	inputs  []float64
}

// ParseEasing parses an easing function.
func ParseEasing(text string) (Easing, bool) {
	r := reader{tokens: csstoken.Parse(text), source: &source{}}
	e, ok := readEasing(&r)
	return e, ok && r.done()
}

func (e Easing) String() string {
	if e.text == "" {
		return "linear"
	}
	return e.text
}

func easing() codec[Easing] {
	return canonical(codec[Easing]{parse: readEasing, format: plain(Easing.String), equal: func(a, b Easing) bool { return a.text == b.text }})
}

func readEasing(r *reader) (Easing, bool) {
	const curves = "ease ease-in ease-out ease-in-out"
	if i, ok := r.oneOf(curves); ok {
		return Easing{text: word(curves, i), curve: [][]float64{{0.25, 0.1, 0.25, 1}, {0.42, 0, 1, 1}, {0, 0, 0.58, 1}, {0.42, 0, 0.58, 1}}[i]}, true
	}
	if i, ok := r.oneOf("step-end step-start"); ok {
		return stepEasing(1, stepPosition(i)), true
	}
	t := r.peek()
	if t.Kind != csstoken.Function {
		return Easing{}, r.keyword("linear")
	}
	return inside(r, func(r *reader) (e Easing, ok bool) {
		switch t.Text {
		case "cubic-bezier":
			e.curve, ok = arguments(r, 4, 4, readNumber)
			ok = ok && min(e.curve[0], e.curve[2]) >= 0 && max(e.curve[0], e.curve[2]) <= 1
		case "linear":
			ok = e.readPoints(r)
		case "steps":
			if e.steps, ok = r.integer(1); ok && r.delim(",") {
				e.jump, ok = aliased(keyword[stepPosition](), "end start", jumpEnd, jumpStart).parse(r)
			}
			return stepEasing(e.steps, e.jump), ok && (e.steps > 1 || e.jump != jumpNone)
		}
		e.text = t.String()
		return e, ok
	})
}

func stepEasing(steps int, jump stepPosition) Easing {
	return Easing{steps: steps, jump: jump, text: "steps(" + strconv.Itoa(steps) + [...]string{"", ", start", ", jump-none", ", jump-both"}[jump] + ")"}
}

func (e *Easing) readPoints(r *reader) bool {
	for more := true; more; more = r.delim(",") {
		output, ok := readNumber(r)
		if !ok {
			return false
		}
		inputs, given := several(r, readFactor)
		if !given {
			inputs = []float64{math.NaN()}
		}
		for _, input := range inputs {
			e.outputs, e.inputs = append(e.outputs, output), append(e.inputs, input)
		}
	}
	spread(e.inputs)
	return len(e.inputs) > 1
}

// spread replaces each NaN among offsets from 0 to 1, spacing them evenly between their neighbours.
func spread(offsets []float64) {
	last := len(offsets) - 1
	if last >= 0 && math.IsNaN(offsets[last]) {
		offsets[last] = 1
	}
	if last > 0 && math.IsNaN(offsets[0]) {
		offsets[0] = 0
	}
	for known, i := 0, 1; i <= last; i++ {
		if math.IsNaN(offsets[i]) {
			continue
		}
		offsets[i] = max(offsets[i], offsets[known])
		for j := known + 1; j < i; j++ {
			offsets[j] = lerp(offsets[known], offsets[i], float64(j-known)/float64(i-known))
		}
		known = i
	}
}

// at gives the eased progress. Before says that the animation has not begun, when no step is taken yet.
func (e *Easing) at(x float64, before bool) float64 {
	switch {
	case e.curve != nil && x > 0 && x < 1:
		low, high := 0.0, 1.0
		for range 32 {
			if middle := (low + high) / 2; bezier(e.curve[0], e.curve[2], middle) < x {
				low = middle
			} else {
				high = middle
			}
		}
		return bezier(e.curve[1], e.curve[3], low)
	case e.steps > 0:
		step := math.Floor(x * float64(e.steps))
		if before && step == x*float64(e.steps) {
			step--
		}
		if e.jump == jumpStart || e.jump == jumpBoth {
			step++
		}
		return max(0, min(step/float64(e.steps+[...]int{jumpNone: -1, jumpBoth: 1}[e.jump]), 1))
	case e.inputs != nil:
		i, _ := slices.BinarySearch(e.inputs, x)
		if i = max(1, min(i, len(e.inputs)-1)); e.inputs[i] == e.inputs[i-1] {
			return e.outputs[i]
		}
		return lerp(e.outputs[i-1], e.outputs[i], (x-e.inputs[i-1])/(e.inputs[i]-e.inputs[i-1]))
	}
	return x
}

// bezier is one coordinate of a cubic curve from 0 to 1 with control points a and b.
func bezier(a, b, t float64) float64 { return 3*(1-t)*t*((1-t)*a+t*b) + t*t*t }
