package dom

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm
func (n *Node) sanitize(kind, value string) string {
	switch kind {
	case "text", "search", "tel", "password":
		return stripNewlines(value)
	case "url", "email":
		if kind == "url" || !n.HasAttr("multiple") {
			return TrimSpace(stripNewlines(value))
		}
		addresses := strings.Split(stripNewlines(value), ",")
		for i := range addresses {
			addresses[i] = TrimSpace(addresses[i])
		}
		return strings.Join(addresses, ",")
	case "color":
		return sanitizeColor(value)
	case "range":
		return FormatNumber(n.sliderValue(parseNumber(value)))
	}
	number := toNumber(kind, value)
	switch {
	case math.IsNaN(number):
		return ""
	case kind == "datetime-local":
		return fromNumber(kind, number)
	}
	return value
}

func sanitizeColor(value string) string {
	digits, ok := strings.CutPrefix(LowerASCII(value), "#")
	switch ok = ok && strings.Trim(digits, "0123456789abcdef") == ""; {
	case ok && len(digits) == 6:
		return "#" + digits
	case ok && len(digits) == 3:
		return string([]byte{'#', digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	return "#000000"
}

// parseNumber reads a valid floating-point number, and gives NaN for anything else.
func parseNumber(s string) float64 {
	number, err := strconv.ParseFloat(s, 64)
	if err != nil || s[0] == '+' || s[len(s)-1] == '.' || strings.Trim(s, "0123456789eE.+-") != "" {
		return math.NaN()
	}
	return number
}

// FloatAttr is a numeric attribute, or fallback if it is not a number.
func (n *Node) FloatAttr(name string, fallback float64) float64 {
	return orElse(parseNumber(TrimSpace(n.Attr(name))), fallback)
}

func orElse(number, fallback float64) float64 {
	if math.IsNaN(number) {
		return fallback
	}
	return number
}

// FormatNumber writes a number for an attribute or value, without the noise that binary steps leave.
func FormatNumber(number float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	if math.Abs(rounded) >= 1e21 {
		return strconv.FormatFloat(rounded, 'g', -1, 64)
	}
	return strconv.FormatFloat(rounded+0, 'f', -1, 64)
}

func isDateType(kind string) bool {
	return kind == "date" || kind == "month" || kind == "week" || kind == "time" || kind == "datetime-local"
}

func isNumericType(kind string) bool { return kind == "number" || kind == "range" || isDateType(kind) }

const dayMilliseconds = 24 * 60 * 60 * 1000

// toNumber is valueAsNumber for a value of the type: NaN if it is not valid.
func toNumber(kind, value string) float64 {
	switch kind {
	case "number", "range":
		return parseNumber(value)
	case "date":
		return parseTime(value, time.DateOnly)
	case "month":
		if t, err := time.Parse("2006-01", value); err == nil {
			return float64((t.Year()-1970)*12 + int(t.Month()) - 1)
		}
	case "week":
		var year, week int
		if _, err := fmt.Sscanf(value, "%4d-W%2d", &year, &week); err == nil {
			// 4 January is always in week 1.
			t := time.Date(year, 1, 4+7*(week-1), 0, 0, 0, 0, time.UTC)
			if monday := float64(t.AddDate(0, 0, -(int(t.Weekday())+6)%7).UnixMilli()); fromNumber(kind, monday) == value {
				return monday
			}
		}
	case "time":
		return toNumber("datetime-local", "1970-01-01T"+value)
	case "datetime-local":
		return parseTime(strings.Replace(value, " ", "T", 1), "2006-01-02T15:04", "2006-01-02T15:04:05")
	}
	return math.NaN()
}

func parseTime(value string, layouts ...string) float64 {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, value); err == nil && strings.HasPrefix(value, t.Format(layout)) {
			return float64(t.UnixMilli())
		}
	}
	return math.NaN()
}

func fromNumber(kind string, number float64) string {
	if math.IsNaN(number) {
		return ""
	}
	t := time.UnixMilli(int64(number)).UTC()
	switch kind {
	case "date":
		return t.Format(time.DateOnly)
	case "month":
		return time.Date(1970, time.Month(number)+1, 1, 0, 0, 0, 0, time.UTC).Format("2006-01")
	case "week":
		year, week := t.ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	case "time":
		return strings.TrimSuffix(t.Format("15:04:05.999"), ":00")
	case "datetime-local":
		return strings.TrimSuffix(t.Format("2006-01-02T15:04:05.999"), ":00")
	}
	return FormatNumber(number)
}

// stepRange is the values that a numeric input allows. step is 0 if any will do.
type stepRange struct{ min, max, step, base float64 }

func (n *Node) stepRange(kind string) stepRange {
	attr := func(name string) float64 { return toNumber(kind, n.Attr(name)) }
	r := stepRange{min: orElse(attr("min"), math.Inf(-1)), max: orElse(attr("max"), math.Inf(1)), base: orElse(attr("min"), orElse(attr("value"), 0))}
	step, scale := 1.0, 1.0
	switch kind {
	case "range":
		r.min = orElse(attr("min"), 0)
		r.max = max(r.min, orElse(attr("max"), 100))
	case "date":
		scale = dayMilliseconds
	case "week":
		scale, r.base = 7*dayMilliseconds, orElse(attr("min"), orElse(attr("value"), -3*dayMilliseconds))
	case "time", "datetime-local":
		step, scale = 60, 1000
	}
	if given := n.FloatAttr("step", 0); given > 0 {
		step = given
	}
	if LowerASCII(n.Attr("step")) != "any" {
		r.step = step * scale
	}
	return r
}

// snap moves number to a step, chosen by round.
func (r stepRange) snap(number float64, round func(float64) float64) float64 {
	if !r.mismatches(number) {
		return number
	}
	return r.base + round((number-r.base)/r.step)*r.step
}

func (r stepRange) mismatches(number float64) bool {
	steps := (number - r.base) / r.step
	return r.step != 0 && math.Abs(steps-math.Round(steps)) > 1e-7
}

func (r stepRange) clamp(number float64) float64 {
	if number < r.min {
		return r.snap(r.min, math.Ceil)
	} else if number > r.max {
		return r.snap(r.max, math.Floor)
	}
	return number
}

func (n *Node) sliderValue(number float64) float64 {
	r := n.stepRange("range")
	number = max(r.min, min(r.max, orElse(number, (r.min+r.max)/2)))
	return r.clamp(r.snap(number, func(x float64) float64 { return math.Floor(x + 0.5) }))
}

// ValueRange is the least and greatest value of a numeric input, such as a slider.
func (n *Node) ValueRange() (least, greatest float64) {
	r := n.stepRange(n.InputType())
	return r.min, r.max
}

// ValueAsNumber is HTMLInputElement.valueAsNumber.
func (n *Node) ValueAsNumber() float64 { return toNumber(n.InputType(), n.Value()) }

// SetValueAsNumber is its setter.
func (n *Node) SetValueAsNumber(number float64) error {
	if !isNumericType(n.InputType()) {
		return &Exception{"InvalidStateError", "This input element does not support Number values."}
	}
	return n.SetValue(fromNumber(n.InputType(), number))
}

// ValueAsTime is valueAsDate in milliseconds since 1970, or NaN for null.
func (n *Node) ValueAsTime() float64 {
	switch n.InputType() {
	case "date", "week", "time":
		return n.ValueAsNumber()
	case "month":
		return parseTime(n.Value(), "2006-01")
	}
	return math.NaN()
}

// SetValueAsTime is its setter.
func (n *Node) SetValueAsTime(at float64) error {
	switch kind := n.InputType(); {
	case !isDateType(kind) || kind == "datetime-local":
		return &Exception{"InvalidStateError", "This input element does not support Date values."}
	case kind == "month" && !math.IsNaN(at):
		return n.SetValue(time.UnixMilli(int64(at)).UTC().Format("2006-01"))
	}
	return n.SetValueAsNumber(at)
}

// Stepped is the value after stepUp(count), which may be negative.
//
// https://html.spec.whatwg.org/multipage/input.html#dom-input-stepup
func (n *Node) Stepped(count int) (string, error) {
	kind := n.InputType()
	r := n.stepRange(kind)
	if !isNumericType(kind) || r.step == 0 {
		return "", &Exception{"InvalidStateError", "This form element does not have an allowed value step."}
	}
	old := orElse(n.ValueAsNumber(), 0)
	round := math.Floor
	if count < 0 {
		round = math.Ceil
	}
	number := r.clamp(r.snap(old, round) + float64(count)*r.step)
	if r.min > r.max || n.Value() != "" && (number-old)*float64(count) < 0 {
		return n.Value(), nil
	}
	return fromNumber(kind, number), nil
}
