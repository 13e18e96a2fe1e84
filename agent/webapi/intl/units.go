package intl

import (
	"math"
	"slices"
	"strings"
)

// A unit has its names in short and narrow display. A leading space sets the
// name off from the number, and a trailing "+" stands for a plural "s".
type unit struct{ name, short, narrow string }

var units = [...]unit{
	{"bit", " bit", "bit"}, {"byte", " byte", "B"}, {"kilobit", " kb", "kb"}, {"kilobyte", " kB", "kB"},
	{"megabit", " Mb", "Mb"}, {"megabyte", " MB", "MB"}, {"gigabit", " Gb", "Gb"}, {"gigabyte", " GB", "GB"},
	{"terabyte", " TB", "TB"}, {"petabyte", " PB", "PB"},
	{"nanosecond", " ns", "ns"}, {"microsecond", " μs", "μs"}, {"millisecond", " ms", "ms"},
	{"second", " sec", "s"}, {"minute", " min", "m"}, {"hour", " hr", "h"}, {"day", " day+", "d"},
	{"week", " wk+", "w"}, {"month", " mth+", "m"}, {"year", " yr+", "y"},
	{"millimeter", " mm", "mm"}, {"centimeter", " cm", "cm"}, {"meter", " m", "m"}, {"kilometer", " km", "km"},
	{"inch", " in", "″"}, {"foot", " ft", "′"}, {"yard", " yd", "yd"}, {"mile", " mi", "mi"},
	{"gram", " g", "g"}, {"kilogram", " kg", "kg"}, {"ounce", " oz", "oz"}, {"pound", " lb", "#"},
	{"milliliter", " mL", "mL"}, {"liter", " L", "L"}, {"gallon", " gal", "gal"},
	{"celsius", "°C", "°C"}, {"fahrenheit", "°F", "°"}, {"degree", " deg", "°"}, {"percent", "%", "%"},
	{"mile-per-hour", " mph", "mph"},
}

func unitParts(name, display string, one bool) []Part {
	text := unitText(name, display, one)
	if rest, spaced := strings.CutPrefix(text, " "); spaced {
		return []Part{literal(" "), {"unit", rest}}
	}
	return []Part{{"unit", text}}
}

func unitText(name, display string, one bool) string {
	numerator, denominator, compound := strings.Cut(name, "-per-")
	i := slices.IndexFunc(units[:], func(u unit) bool { return u.name == name })
	switch {
	case display == "long" && compound:
		return unitText(numerator, display, one) + " per " + denominator
	case i < 0 && compound:
		return unitText(numerator, display, one) + "/" + unitText(denominator, "narrow", true)
	case i < 0 || display == "long":
		return " " + longUnitName(name, one)
	case display == "narrow":
		return units[i].narrow
	}
	if stem, varies := strings.CutSuffix(units[i].short, "+"); varies {
		return plural(stem, one)
	}
	return units[i].short
}

func longUnitName(name string, one bool) string {
	switch {
	case name == "celsius" || name == "fahrenheit":
		return plural("degree", one) + " " + strings.ToUpper(name[:1]) + name[1:]
	case one || name == "percent":
		return name
	case name == "foot":
		return "feet"
	case name == "inch":
		return "inches"
	}
	return name + "s"
}

func plural(noun string, one bool) string {
	if one {
		return noun
	}
	return noun + "s"
}

// FormatRelative spells a distance in time, such as "in 2 days". With auto it
// prefers a word, such as "tomorrow". It reports false for an unknown unit.
func FormatRelative(value float64, unit, style string, auto bool) ([]Part, bool) {
	unit = strings.TrimSuffix(unit, "s")
	i := slices.Index([]string{"second", "minute", "hour", "day", "week", "month", "quarter", "year"}, unit)
	if i < 0 {
		return nil, false
	}
	short := [...]string{"sec.", "min.", "hr.", "day", "wk.", "mo.", "qtr.", "yr."}[i]
	if auto {
		name := unit
		if style != "long" {
			name = short
		}
		if word := relativeWord(value, unit, name); word != "" {
			return []Part{literal(word)}, true
		}
	}
	one := math.Abs(value) == 1
	name := " " + plural(unit, one)
	switch {
	case style == "narrow":
		name = [...]string{"s", "m", "h", "d", "w", "mo", "q", "y"}[i]
	case style == "short" && unit == "quarter":
		name = " " + plural("qtr", one) + "."
	case style == "short" && unit != "day":
		name = " " + short
	}
	format := DefaultNumberFormat()
	format.MinimumFractionDigits, format.MaximumFractionDigits = 0, 3
	number := format.Format(FromFloat(math.Abs(value)))
	if math.Signbit(value) {
		return append(number, literal(name+" ago")), true
	}
	return slices.Concat([]Part{literal("in ")}, number, []Part{literal(name)}), true
}

func relativeWord(value float64, unit, name string) string {
	if value != 0 && math.Abs(value) != 1 {
		return ""
	}
	words := [3]string{"last " + name, "this " + name, "next " + name}
	switch unit {
	case "second":
		words = [3]string{1: "now"}
	case "minute", "hour":
		words = [3]string{1: "this " + unit}
	case "day":
		words = [3]string{"yesterday", "today", "tomorrow"}
	}
	return words[int(value)+1]
}

// FormatList joins items as Intl.ListFormat does for a type and style.
func FormatList(items []string, kind, style string) []Part {
	between, word := ", ", "and "
	switch {
	case kind == "disjunction":
		word = "or "
	case kind == "unit" && style == "narrow":
		between, word = " ", ""
	case kind == "unit" || style == "narrow":
		word = ""
	case style == "short":
		word = "& "
	}
	var parts []Part
	for i, item := range items {
		switch {
		case i == 0:
		case i < len(items)-1:
			parts = append(parts, literal(between))
		case i == 1 && word != "":
			parts = append(parts, literal(" "+word))
		default:
			parts = append(parts, literal(between+word))
		}
		parts = append(parts, Part{"element", item})
	}
	return parts
}
