package webapi

import (
	"fmt"
	"math"
	"unicode/utf16"

	"github.com/dop251/goja"
	"golang.org/x/text/collate"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/agent/webapi/intl"
)

func collatorInterface() script.Interface {
	return serviceInterface("Collator", readCollator, boundMember("compare", func(g *Global, collator *collate.Collator, c goja.FunctionCall) script.Value {
		return g.compare(collator, c.Argument(0), c.Argument(1))
	}))
}

func readCollator(o *intlOptions) *collate.Collator {
	options := intl.CollatorOptions{
		Sensitivity: o.choice("sensitivity", "variant", "base", "accent", "case"),
		Numeric:     o.given.Bool("numeric"), IgnorePunctuation: o.given.Bool("ignorePunctuation"),
	}
	if o.choice("caseFirst", "false", "lower", "upper") == "upper" {
		o.ignores("caseFirst")
	}
	o.note("numeric", options.Numeric)
	o.note("ignorePunctuation", options.IgnorePunctuation)
	// A sort that calls localeCompare asks for the same one again and again.
	state := &o.g.web
	if state.collator == nil || state.collatorOptions != options {
		state.collator, state.collatorOptions = intl.NewCollator(options), options
	}
	return state.collator
}

func (g *Global) compare(collator *collate.Collator, a, b script.Value) script.Value {
	g.Scope.Meter.Add(cost.LocaleCompare, 1)
	return g.Realm.Int(collator.CompareString(script.ToString(a), script.ToString(b)))
}

func pluralRulesInterface() script.Interface {
	type rules = func(float64) string
	read := func(o *intlOptions) rules {
		ordinal, format := o.choice("type", "cardinal", "ordinal") == "ordinal", readNumberFormat(o)
		return func(x float64) string { return format.PluralCategory(x, ordinal) }
	}
	return serviceInterface("PluralRules", read, script.Method("select", 0, func(_ *Global, s *service[rules], c script.Call) string {
		return s.formatter(c.Float(0))
	}))
}

func relativeTimeFormatInterface() script.Interface {
	type options struct{ style, numeric string }
	read := func(o *intlOptions) options {
		return options{o.choice("style", "long", "short", "narrow"), o.choice("numeric", "always", "auto")}
	}
	return serviceInterface("RelativeTimeFormat", read, formatMembers(func(g *Global, o options, c goja.FunctionCall) []intl.Part {
		value, unit := c.Argument(0).ToFloat(), script.ToString(c.Argument(1))
		parts, ok := intl.FormatRelative(value, unit, o.style, o.numeric == "auto")
		if !ok || math.IsNaN(value) || math.IsInf(value, 0) {
			g.Realm.Throw("RangeError", fmt.Sprintf("Invalid value or unit for format(): %v %s", value, unit))
		}
		return parts
	})...)
}

func listFormatInterface() script.Interface {
	type options struct{ kind, style string }
	read := func(o *intlOptions) options {
		return options{o.choice("type", "conjunction", "disjunction", "unit"), o.choice("style", "long", "short", "narrow")}
	}
	return serviceInterface("ListFormat", read, formatMembers(func(g *Global, o options, c goja.FunctionCall) []intl.Part {
		return intl.FormatList(sequenceOfStrings(g, c.Argument(0)), o.kind, o.style)
	})...)
}

func segmenterInterface() script.Interface {
	read := func(o *intlOptions) (words bool) {
		granularity := o.choice("granularity", "grapheme", "word", "sentence")
		if granularity == "sentence" {
			o.g.lacks("Intl.Segmenter by sentence")
		}
		return granularity == "word"
	}
	return serviceInterface("Segmenter", read, script.Method("segment", 0, func(g *Global, s *service[bool], c script.Call) *script.Object {
		input, index := c.String(0), 0
		g.Scope.Meter.Add(cost.Character, len(input))
		return script.ArrayOf(g.Realm, intl.Segments(input, s.formatter), func(segment intl.Segment) *script.Object {
			fields := []script.Field{{Name: "segment", Value: segment.Text}, {Name: "index", Value: index}, {Name: "input", Value: c.Arg(0)}}
			if index += len(utf16.Encode([]rune(segment.Text))); s.formatter {
				fields = append(fields, script.Field{Name: "isWordLike", Value: segment.WordLike})
			}
			return g.Realm.NewObject(fields...)
		})
	}))
}
