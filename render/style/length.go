package style

import "miniagent/render/css"

// LengthKind says what a Length holds.
type LengthKind uint8

const (
	LengthFixed   LengthKind = iota // Px
	LengthPercent                   // Percent
	LengthCalc                      // depends on a percentage in some other way; use Resolve
	LengthAuto
	LengthNone
	LengthNormal
	LengthMinContent
	LengthMaxContent
	LengthFitContent
	LengthStretch // also -webkit-fill-available
	LengthContent // flex-basis only
	LengthFlex    // grid tracks only: Px is the number of fr
)

// A Length is a computed length, percentage or sizing keyword. The zero value is 0px.
type Length struct {
	Px      float64
	Percent float64 // 50 for 50%
	expr    *expression
	Kind    LengthKind
}

// Px makes a fixed length.
func Px(v float64) Length { return Length{Px: v} }

// Percent makes a percentage.
func Percent(v float64) Length { return Length{Kind: LengthPercent, Percent: v} }

// IsAuto reports whether l is the keyword auto.
func (l Length) IsAuto() bool { return l.Kind == LengthAuto }

// IsFixed reports whether l is a length that needs no percentage basis.
func (l Length) IsFixed() bool { return l.Kind == LengthFixed }

// HasPercent reports whether l depends on a percentage basis.
func (l Length) HasPercent() bool { return l.Kind == LengthPercent || l.Kind == LengthCalc }

// IsNumeric reports whether l is a length or percentage rather than a keyword.
func (l Length) IsNumeric() bool { return l.Kind <= LengthCalc }

// IsIntrinsic reports whether l is min-content, max-content or fit-content.
func (l Length) IsIntrinsic() bool { return l.Kind >= LengthMinContent && l.Kind <= LengthFitContent }

// Resolve gives l in pixels, with percentages taken of basis. Keywords give 0.
func (l Length) Resolve(basis float64) float64 {
	if l.Kind == LengthFixed {
		return l.Px
	}
	return l.resolveRelative(basis)
}

func (l Length) resolveRelative(basis float64) float64 {
	switch l.Kind {
	case LengthPercent:
		return l.Percent * basis / 100
	case LengthCalc:
		return l.expr.resolve(basis)
	}
	return 0
}

// A Pair is a horizontal and a vertical length: a position, a size or a radius.
type Pair struct{ X, Y Length }

// An expression is a math function that holds percentages.
type expression struct {
	css.Quantity
	nonNegative bool
}

func (e *expression) resolve(basis float64) float64 {
	if e.nonNegative {
		return max(0, e.Resolve(basis))
	}
	return e.Resolve(basis)
}

// maxLength is the largest length in pixels, as in Chromium.
const maxLength = 33554428

func lengthOf(q css.Quantity, nonNegative bool) Length {
	least := -float64(maxLength)
	if nonNegative {
		least = 0
	}
	switch {
	case !q.HasPercent:
		return Px(max(least, min(q.Value, maxLength)))
	case q.Type == css.Percentage:
		return Percent(max(least, min(q.Percent, maxLength)))
	}
	return Length{Kind: LengthCalc, expr: &expression{q, nonNegative}}
}

func (l Length) quantity() css.Quantity {
	switch l.Kind {
	case LengthPercent:
		return css.Quantity{Type: css.Percentage, Percent: l.Percent, HasPercent: true}
	case LengthCalc:
		return l.expr.Quantity
	}
	return css.Quantity{Type: css.Length, Value: l.Px}
}

// weighted gives l*a + m*b for numeric lengths.
func (l Length) weighted(a float64, m Length, b float64) Length {
	q, _ := l.quantity().Scale(a).Add(m.quantity().Scale(b)) // lengths and percentages always add
	return lengthOf(q, false)
}

func (l Length) equal(m Length) bool {
	return l == m || l.expr != nil && m.expr != nil && l.expr.Equal(m.expr.Quantity)
}

func (p Pair) equal(q Pair) bool { return p.X.equal(q.X) && p.Y.equal(q.Y) }

func (LengthKind) keywords() string {
	return "? ? ? auto none normal min-content max-content fit-content stretch content"
}

// String serializes l as a computed value.
func (l Length) String() string {
	switch {
	case l.IsNumeric():
		q := l.quantity()
		return q.String()
	case l.Kind == LengthFlex:
		return formatNumber(l.Px) + "fr"
	}
	return keywordName(l.Kind)
}

func (p Pair) String() string { return p.X.String() + " " + p.Y.String() }
