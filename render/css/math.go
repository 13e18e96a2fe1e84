package css

import (
	"math"
	"slices"
	"strings"

	"miniagent/dom/csstoken"
)

// Type is what a Quantity measures, and so its unit.
type Type uint8

const (
	Number     Type = iota
	Percentage      // in Percent, not Value
	Length          // pixels
	Angle           // degrees
	Time            // milliseconds
	Resolution      // dots per pixel
	Flex            // fr
)

// Units resolves the relative length units.
type Units interface {
	// Pixels gives the size of a unit such as em or vw, or false if there is no such unit.
	Pixels(unit string) (float64, bool)
}

type operation uint8

const (
	linear operation = iota
	sum
	minimum
	maximum
)

// A Quantity is a number with a unit, or a math function simplified as far as is
// possible without the basis of its percentages.
//
// https://drafts.csswg.org/css-values-4/#math
type Quantity struct {
	Value, Percent float64
	operands       []Quantity
	Type           Type
	HasPercent     bool
	op             operation
}

// Resolve gives the value, with percentages taken of basis.
func (q *Quantity) Resolve(basis float64) float64 {
	if q.op == linear {
		return q.Value + q.Percent*basis/100
	}
	v := q.operands[0].Resolve(basis)
	for i := 1; i < len(q.operands); i++ {
		v = q.op.apply(v, q.operands[i].Resolve(basis))
	}
	return v
}

func (op operation) apply(a, b float64) float64 {
	switch op {
	case minimum:
		return min(a, b)
	case maximum:
		return max(a, b)
	}
	return a + b
}

// Equal reports whether q and r are the same expression.
func (q Quantity) Equal(r Quantity) bool {
	return q.op == r.op && q.Value == r.Value && q.Percent == r.Percent && slices.EqualFunc(q.operands, r.operands, Quantity.Equal)
}

// IsLinear reports whether q is just Value plus Percent.
func (q *Quantity) IsLinear() bool { return q.op == linear }

// Scale multiplies q by a number.
func (q Quantity) Scale(by float64) Quantity {
	if q.Type != Percentage {
		q.Value *= by
	}
	if q.HasPercent {
		q.Percent *= by
	}
	q.operands = slices.Clone(q.operands)
	for i, operand := range q.operands {
		q.operands[i] = operand.Scale(by)
	}
	if by < 0 && q.op >= minimum {
		q.op = minimum + maximum - q.op
	}
	return q
}

// Add sums two quantities of types that agree.
func (q Quantity) Add(r Quantity) (Quantity, bool) { return combine(sum, q, r) }

func combine(op operation, a, b Quantity) (Quantity, bool) {
	q := Quantity{Type: a.Type, HasPercent: a.HasPercent || b.HasPercent}
	if a.Type != b.Type {
		if q.Type = Length; min(a.Type, b.Type) != Percentage || max(a.Type, b.Type) != Length {
			return q, false
		}
	}
	if a.op == linear && b.op == linear && (op == sum || !q.HasPercent || q.Type == Percentage) {
		q.Value, q.Percent = op.apply(a.Value, b.Value), op.apply(a.Percent, b.Percent)
	} else {
		q.op, q.operands = op, []Quantity{a, b}
	}
	return q, true
}

// String serializes a length or percentage.
func (q *Quantity) String() string {
	if q.op == sum || q.op == linear && q.HasPercent && q.Type != Percentage {
		return "calc(" + q.term() + ")"
	}
	return q.term()
}

func (q *Quantity) term() string {
	switch {
	case q.op == sum:
		return q.operands[0].term() + " + " + q.operands[1].term()
	case q.op != linear:
		return [...]string{minimum: "min(", maximum: "max("}[q.op] + q.operands[0].term() + ", " + q.operands[1].term() + ")"
	case !q.HasPercent:
		return csstoken.FormatNumber(q.Value) + "px"
	case q.Type == Percentage:
		return csstoken.FormatNumber(q.Percent) + "%"
	}
	return strings.Replace(csstoken.FormatNumber(q.Percent)+"% + "+csstoken.FormatNumber(q.Value)+"px", "+ -", "- ", 1)
}

// Evaluate reads a number, percentage, dimension or math function. The result is finite.
func Evaluate(t *csstoken.Token, units Units) (Quantity, bool) {
	if t.Kind == csstoken.Ident || t.Kind == csstoken.Parens {
		return Quantity{}, false
	}
	q, ok := operand(t, units)
	q.censor()
	return q, ok
}

func (q *Quantity) censor() {
	finite := func(v float64) float64 {
		if math.IsNaN(v) {
			return 0
		}
		return max(-csstoken.MaxNumber, min(v, csstoken.MaxNumber))
	}
	q.Value, q.Percent = finite(q.Value), finite(q.Percent)
	for i := range q.operands {
		q.operands[i].censor()
	}
}

func operand(t *csstoken.Token, units Units) (Quantity, bool) {
	switch t.Kind {
	case csstoken.Number:
		return Quantity{Value: t.Number}, true
	case csstoken.Percentage:
		return Quantity{Type: Percentage, Percent: t.Number, HasPercent: true}, true
	case csstoken.Dimension:
		kind, size, ok := absoluteUnit(t.Text)
		if !ok && units != nil {
			size, ok = units.Pixels(t.Text)
		}
		return Quantity{Type: kind, Value: t.Number * size}, ok
	case csstoken.Parens:
		return expression(t.Children, units)
	case csstoken.Function:
		return function(t, units)
	}
	switch t.Keyword() {
	case "pi":
		return Quantity{Value: math.Pi}, true
	case "e":
		return Quantity{Value: math.E}, true
	case "infinity":
		return Quantity{Value: math.Inf(1)}, true
	case "-infinity":
		return Quantity{Value: math.Inf(-1)}, true
	}
	return Quantity{Value: math.NaN()}, t.Is("nan")
}

func absoluteUnit(unit string) (Type, float64, bool) {
	switch unit {
	case "px":
		return Length, 1, true
	case "pt":
		return Length, 96.0 / 72, true
	case "pc":
		return Length, 16, true
	case "in":
		return Length, 96, true
	case "cm":
		return Length, 96 / 2.54, true
	case "mm":
		return Length, 96 / 25.4, true
	case "q":
		return Length, 96 / 101.6, true
	case "deg":
		return Angle, 1, true
	case "rad":
		return Angle, 180 / math.Pi, true
	case "grad":
		return Angle, 0.9, true
	case "turn":
		return Angle, 360, true
	case "ms":
		return Time, 1, true
	case "s":
		return Time, 1000, true
	case "dppx", "x":
		return Resolution, 1, true
	case "dpi":
		return Resolution, 1.0 / 96, true
	case "dpcm":
		return Resolution, 2.54 / 96, true
	case "fr":
		return Flex, 1, true
	}
	return Length, 0, false
}

// maxTerms bounds the operands of one sum, product or function.
const maxTerms = 100

func expression(tokens []csstoken.Token, units Units) (Quantity, bool) {
	if len(tokens)%2 == 0 || len(tokens) > 2*maxTerms {
		return Quantity{}, false
	}
	for i := len(tokens) - 2; i > 0; i -= 2 {
		if op := &tokens[i]; op.IsDelim("+") || op.IsDelim("-") {
			a, okA := expression(tokens[:i], units)
			b, okB := expression(tokens[i+1:], units)
			if op.Text == "-" {
				b = b.Scale(-1)
			}
			q, ok := a.Add(b)
			return q, ok && okA && okB && op.SpaceBefore && tokens[i+1].SpaceBefore
		}
	}
	q, ok := operand(&tokens[0], units)
	for i := 1; ok && i < len(tokens); i += 2 {
		var r Quantity
		r, ok = operand(&tokens[i+1], units)
		switch times, over := tokens[i].IsDelim("*"), tokens[i].IsDelim("/"); {
		case times && r.Type == Number:
			q = q.Scale(r.Value)
		case times && q.Type == Number:
			q = r.Scale(q.Value)
		case over && r.Type == Number:
			q = q.Scale(1 / r.Value)
		case over && r.Type == q.Type && !q.HasPercent && !r.HasPercent:
			q = Quantity{Value: q.Value / r.Value}
		default:
			ok = false
		}
	}
	return q, ok
}

func function(t *csstoken.Token, units Units) (Quantity, bool) {
	if t.Text == "calc" || t.Text == "-webkit-calc" {
		return expression(t.Children, units)
	}
	parts, name := csstoken.Split(t.Children, ","), t.Text
	if name == "round" && len(parts[0]) == 1 && parts[0][0].Kind == csstoken.Ident {
		name, parts = "round "+parts[0][0].Keyword(), parts[1:]
	}
	if len(parts) == 0 || len(parts) > maxTerms {
		return Quantity{}, false
	}
	args := make([]Quantity, len(parts))
	for i, part := range parts {
		var ok bool
		if args[i], ok = expression(part, units); !ok {
			return Quantity{}, false
		}
	}
	switch {
	case name == "min":
		return fold(minimum, args...)
	case name == "max":
		return fold(maximum, args...)
	case name == "clamp" && len(args) == 3:
		upper, okUpper := fold(minimum, args[1:]...)
		q, ok := fold(maximum, args[0], upper)
		return q, ok && okUpper
	case len(args) > 2 || args[0].HasPercent:
		return Quantity{}, false
	case len(args) == 2:
		return binaryFunction(name, args[0], args[1])
	case strings.HasPrefix(name, "round"):
		return binaryFunction(name, args[0], Quantity{Value: 1})
	}
	return unaryFunction(name, args[0])
}

func fold(op operation, args ...Quantity) (q Quantity, ok bool) {
	q, ok = args[0], true
	for i := 1; ok && i < len(args); i++ {
		q, ok = combine(op, q, args[i])
	}
	return q, ok
}

func unaryFunction(name string, q Quantity) (Quantity, bool) {
	radians, isAngle := q.Value, q.Type == Number || q.Type == Angle
	if q.Type == Angle {
		radians *= math.Pi / 180
	}
	switch name {
	case "abs":
		return Quantity{Type: q.Type, Value: math.Abs(q.Value)}, true
	case "sign":
		return Quantity{Value: q.Value / math.Abs(q.Value)}, true
	case "sin":
		return Quantity{Value: math.Sin(radians)}, isAngle
	case "cos":
		return Quantity{Value: math.Cos(radians)}, isAngle
	case "tan":
		return Quantity{Value: math.Tan(radians)}, isAngle
	case "sqrt":
		return Quantity{Value: math.Sqrt(q.Value)}, q.Type == Number
	case "exp":
		return Quantity{Value: math.Exp(q.Value)}, q.Type == Number
	case "log":
		return Quantity{Value: math.Log(q.Value)}, q.Type == Number
	}
	return q, false
}

func binaryFunction(name string, q, r Quantity) (Quantity, bool) {
	a, b := q.Value, r.Value
	switch name {
	case "round", "round nearest":
		q.Value = math.Floor(a/b+0.5) * b
	case "round up":
		q.Value = math.Ceil(a/b) * b
	case "round down":
		q.Value = math.Floor(a/b) * b
	case "round to-zero":
		q.Value = math.Trunc(a/b) * b
	case "mod":
		q.Value = a - math.Floor(a/b)*b
	case "rem":
		q.Value = math.Mod(a, b)
	case "pow":
		q.Value = math.Pow(a, b)
	case "hypot":
		q.Value = math.Hypot(a, b)
	case "atan2":
		return Quantity{Type: Angle, Value: math.Atan2(a, b) * 180 / math.Pi}, q.Type == r.Type
	default:
		return q, false
	}
	return q, q.Type == r.Type && !r.HasPercent
}
