package webapi

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/agent/webapi/intl"
)

const locale = "en-US"

// intlInterfaces declares Intl. Its constructors are hidden interfaces, named
// with their prefix.
//
// https://tc39.es/ecma402/
func intlInterfaces() []script.Interface {
	services := []script.Interface{
		numberFormatInterface(), dateTimeFormatInterface(), collatorInterface(),
		pluralRulesInterface(), relativeTimeFormatInterface(), listFormatInterface(),
	}
	namespace := script.Interface{Name: "Intl", Namespace: true, Members: []script.Member{
		script.Static("getCanonicalLocales", 1, func(g *Global, c script.Call) []string { return g.locales(c.Arg(0)) }),
	}}
	for i := range services {
		service := &services[i]
		name := service.Name
		service.Name, service.Hidden = "Intl."+name, true
		service.Members = append(service.Members, script.Static("supportedLocalesOf", 1, func(g *Global, c script.Call) []string {
			return slices.DeleteFunc(g.locales(c.Arg(0)), func(tag string) bool { return tag != locale && tag != "en" })
		}))
		namespace.Members = append(namespace.Members, script.StaticProperty(name, func(g *Global) *script.Object {
			return g.callableConstructor("Intl." + name)
		}))
	}
	return append(services, namespace)
}

// callableConstructor lets an interface be called without new, as Intl's oldest are.
func (g *Global) callableConstructor(name string) *script.Object {
	vm := g.Realm.VM
	return vm.ToValue(vm.NewProxy(g.Realm.InterfaceObject(name), &goja.ProxyTrapConfig{
		Apply: func(target *script.Object, _ script.Value, args []script.Value) script.Value {
			return g.Realm.Construct(target, args...)
		},
	})).(*script.Object)
}

// locales gives the canonical tags of a locale or a list of them.
func (g *Global) locales(v script.Value) []string {
	var tags []string
	if list, ok := v.(*script.Object); ok {
		tags = sequenceOfStrings(g, list)
	} else if !script.IsNullish(v) {
		tags = []string{v.String()}
	}
	for i, text := range tags {
		tag, err := language.Raw.Parse(text)
		if _, unknown := errors.AsType[language.ValueError](err); err != nil && !unknown && text != "default" {
			g.Realm.Throw("RangeError", "Incorrect locale information provided")
		} else if err == nil {
			tags[i] = tag.String()
		}
	}
	return tags
}

// intlOptions reads the options of a service, and keeps them for resolvedOptions.
type intlOptions struct {
	g        *Global
	given    script.Dictionary
	resolved []script.Field
}

// readOptions takes the usual two arguments. Any locale gets American English.
func (g *Global) readOptions(locales, options script.Value) *intlOptions {
	if tags := g.locales(locales); len(tags) > 0 && !slices.Contains([]string{locale, "en", "default"}, tags[0]) {
		g.lacks("Intl locale " + tags[0])
	}
	object, _ := options.(*script.Object)
	return &intlOptions{g, script.Dictionary{Object: object}, []script.Field{{Name: "locale", Value: locale}}}
}

func (o *intlOptions) note(name string, value any) {
	if value != "" && value != intl.Unset {
		o.resolved = append(o.resolved, script.Field{Name: name, Value: value})
	}
}

// choice reads one of values, the first of which is the default.
func (o *intlOptions) choice(name string, values ...string) string {
	value := o.given.String(name, values[0])
	if !slices.Contains(values, value) {
		o.g.Realm.Throw("RangeError", fmt.Sprintf("Value %s out of range for Intl options property %s", value, name))
	}
	o.note(name, value)
	return value
}

func (o *intlOptions) count(name string, least, most, missing int) int {
	if !o.given.Has(name) {
		return missing
	}
	value := o.given.Float(name, 0)
	if !(value >= float64(least) && value <= float64(most)) {
		o.g.Realm.Throw("RangeError", name+" value is out of range.")
	}
	return int(value)
}

// A service is an Intl object: a formatter, and the options that made it.
type service[F any] struct {
	formatter F
	resolved  []script.Field
	bound     *script.Object // its format or compare function
}

// serviceInterface declares a constructor and resolvedOptions.
func serviceInterface[F any](name string, read func(*intlOptions) F, members ...script.Member) script.Interface {
	return script.Interface{Name: name, Members: append(members,
		script.Constructor(0, func(g *Global, c script.Call) *service[F] {
			options := g.readOptions(c.Arg(0), c.Arg(1))
			formatter := read(options)
			return &service[F]{formatter: formatter, resolved: options.resolved}
		}).Costs(cost.LocaleFormat),
		script.Method("resolvedOptions", 0, func(g *Global, s *service[F], _ script.Call) *script.Object {
			return g.Realm.NewObject(s.resolved...)
		}),
	)}
}

// boundMember declares a function that keeps its service, so that it can be given to map or sort.
func boundMember[F any](name string, f func(*Global, F, goja.FunctionCall) script.Value) script.Member {
	return script.Getter(name, func(g *Global, s *service[F]) *script.Object {
		if s.bound == nil {
			s.bound = g.Realm.NewFunction("", 1, func(c goja.FunctionCall) script.Value { return f(g, s.formatter, c) })
		}
		return s.bound
	})
}

// formatMembers declares format and formatToParts.
func formatMembers[F any](format func(*Global, F, goja.FunctionCall) []intl.Part) []script.Member {
	return []script.Member{
		boundMember("format", func(g *Global, f F, c goja.FunctionCall) script.Value { return g.joinParts(format(g, f, c)) }),
		script.Method("formatToParts", 0, func(g *Global, s *service[F], c script.Call) *script.Object {
			parts := format(g, s.formatter, goja.FunctionCall{Arguments: c.Rest(0)})
			return script.ArrayOf(g.Realm, parts, func(p intl.Part) *script.Object {
				return g.Realm.NewObject(script.Field{Name: "type", Value: p.Type}, script.Field{Name: "value", Value: p.Value})
			})
		}).Costs(cost.LocaleFormat),
	}
}

func (g *Global) joinParts(parts []intl.Part) script.Value {
	g.Scope.Meter.Add(cost.LocaleFormat, 1)
	return g.Realm.String(intl.Join(parts))
}

func numberFormatInterface() script.Interface {
	return serviceInterface("NumberFormat", readNumberFormat, formatMembers(func(_ *Global, f *intl.NumberFormat, c goja.FunctionCall) []intl.Part {
		return f.Format(toDecimal(c.Argument(0)))
	})...)
}

func toDecimal(v script.Value) intl.Decimal {
	if goja.IsBigInt(v) {
		return intl.FromDigits(v.String())
	}
	return intl.FromFloat(v.ToFloat())
}

func readNumberFormat(o *intlOptions) *intl.NumberFormat {
	f := &intl.NumberFormat{
		Style:    o.choice("style", "decimal", "percent", "currency", "unit"),
		Currency: strings.ToUpper(o.given.String("currency", "")), Unit: o.given.String("unit", ""),
		CurrencyDisplay: o.choice("currencyDisplay", "symbol", "narrowSymbol", "code", "name"),
		CurrencySign:    o.choice("currencySign", "standard", "accounting"),
		UnitDisplay:     o.choice("unitDisplay", "short", "narrow", "long"),
		Notation:        o.choice("notation", "standard", "scientific", "engineering", "compact"),
		CompactDisplay:  o.choice("compactDisplay", "short", "long"),
		SignDisplay:     o.choice("signDisplay", "auto", "never", "always", "exceptZero", "negative"),
		RoundingMode: o.choice("roundingMode",
			"halfExpand", "halfEven", "halfCeil", "halfFloor", "halfTrunc", "ceil", "floor", "expand", "trunc"),
		TrailingZeroDisplay:      o.choice("trailingZeroDisplay", "auto", "stripIfInteger"),
		UseGrouping:              !o.given.Has("useGrouping") || o.given.Bool("useGrouping"),
		MinimumIntegerDigits:     o.count("minimumIntegerDigits", 1, 21, 1),
		MinimumFractionDigits:    o.count("minimumFractionDigits", 0, 100, intl.Unset),
		MaximumFractionDigits:    o.count("maximumFractionDigits", 0, 100, intl.Unset),
		MinimumSignificantDigits: o.count("minimumSignificantDigits", 1, 21, intl.Unset),
		MaximumSignificantDigits: o.count("maximumSignificantDigits", 1, 21, intl.Unset),
	}
	switch {
	case f.Style == "currency" && f.Currency == "":
		o.g.Realm.ThrowTypeError("Currency code is required with currency style.")
	case f.Style == "unit" && f.Unit == "":
		o.g.Realm.ThrowTypeError("Unit is required with unit style.")
	case f.Currency != "" && len(f.Currency) != 3:
		o.g.Realm.Throw("RangeError", "Invalid currency code : "+f.Currency)
	}
	if err := f.Resolve(); err != nil {
		o.g.Realm.Throw("RangeError", err.Error())
	}
	o.note("numberingSystem", "latn")
	o.note("currency", f.Currency)
	o.note("unit", f.Unit)
	o.note("minimumIntegerDigits", f.MinimumIntegerDigits)
	o.note("minimumFractionDigits", f.MinimumFractionDigits)
	o.note("maximumFractionDigits", f.MaximumFractionDigits)
	return f
}

func dateTimeFormatInterface() script.Interface {
	read := func(o *intlOptions) *intl.DateFormat {
		return readDateFormat(o, intl.DateFields|intl.TimeFields, intl.DateFields)
	}
	return serviceInterface("DateTimeFormat", read, formatMembers(func(g *Global, f *intl.DateFormat, c goja.FunctionCall) []intl.Part {
		if goja.IsUndefined(c.Argument(0)) {
			return f.Format(g.Realm.Epoch.Add(g.Realm.ReadClock()))
		}
		const latest = 8.64e15
		ms := c.Argument(0).ToFloat()
		if !(math.Abs(ms) <= latest) {
			g.Realm.Throw("RangeError", "Invalid time value")
		}
		return f.Format(time.UnixMilli(int64(ms)))
	})...)
}

func readDateFormat(o *intlOptions, required, defaults intl.Fields) *intl.DateFormat {
	digits := func(name string) string { return o.choice(name, "", "numeric", "2-digit") }
	length := func(name string) string { return o.choice(name, "", "full", "long", "medium", "short") }
	f := &intl.DateFormat{
		Weekday: o.choice("weekday", "", "long", "short", "narrow"),
		Year:    digits("year"), Month: o.choice("month", "", "numeric", "2-digit", "long", "short", "narrow"), Day: digits("day"),
		Hour: digits("hour"), Minute: digits("minute"), Second: digits("second"),
		FractionalSecondDigits: o.count("fractionalSecondDigits", 1, 3, 0),
		TimeZoneName:           o.choice("timeZoneName", "", "short", "long", "shortOffset", "longOffset", "shortGeneric", "longGeneric"),
		DateStyle:              length("dateStyle"), TimeStyle: length("timeStyle"),
		HourCycle: o.choice("hourCycle", "", "h11", "h12", "h23", "h24"),
	}
	if o.given.Bool("hour12") {
		f.HourCycle = "h12"
	} else if o.given.Has("hour12") {
		f.HourCycle = "h23"
	}
	zone := o.given.String("timeZone", "UTC")
	if strings.EqualFold(zone, "UTC") {
		zone = "UTC"
	}
	var err error
	if f.Zone, err = time.LoadLocation(zone); err != nil || zone == "Local" {
		o.g.Realm.Throw("RangeError", "Invalid time zone specified: "+zone)
	}
	f.Resolve(required, defaults)
	o.note("calendar", "gregory")
	o.note("numberingSystem", "latn")
	o.note("timeZone", zone)
	if f.Hour != "" {
		o.note("hour12", f.HourCycle < "h23")
	}
	return f
}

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
