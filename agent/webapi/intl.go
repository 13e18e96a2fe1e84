package webapi

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/text/language"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/agent/webapi/intl"
)

const locale = "en-US"

const (
	intlServices = "NumberFormat DateTimeFormat Collator PluralRules RelativeTimeFormat ListFormat Segmenter Locale"
	intlMissing  = "DisplayNames DurationFormat supportedValuesOf"
)

// intlInterfaces declares Intl. Its constructors are hidden interfaces, named
// with their prefix, and each is made when it is first looked up.
//
// https://tc39.es/ecma402/
func intlInterfaces() []script.Interface {
	return []script.Interface{
		numberFormatInterface(), dateTimeFormatInterface(), collatorInterface(), pluralRulesInterface(),
		relativeTimeFormatInterface(), listFormatInterface(), segmenterInterface(), localeInterface(),
		{Name: "Intl", Hidden: true, Members: []script.Member{
			script.Function("getCanonicalLocales", 1, func(g *Global, c script.Call) []string { return g.locales(c.Arg(0)) }),
			script.Named(script.Names[*Global, any]{Get: func(g *Global, _ any, name string) script.Value {
				if g.noteMissing("Intl.", intlMissing, name); !slices.Contains(strings.Fields(intlServices), name) {
					return nil
				}
				return g.singleton("Intl."+name, func(g *Global) *script.Object { return g.intlConstructor(name) })
			}}),
		}},
	}
}

func intlMember() script.Member {
	return singleton("Intl", func(g *Global) *script.Object { return g.Realm.Wrap("Intl", g.Scope) }).Replaceable()
}

// intlConstructor lets a service be called without new, as Intl's oldest are.
func (g *Global) intlConstructor(name string) *script.Object {
	r := g.Realm
	class, prototype := r.InterfaceObject("Intl."+name), r.Prototype("Intl."+name)
	constructor := r.VM.ToValue(func(c goja.ConstructorCall) *script.Object {
		object := r.Construct(class, c.Arguments...)
		if c.NewTarget != nil {
			r.Check(object.SetPrototype(c.This.Prototype()))
		}
		return object
	}).(*script.Object)
	r.Check(errors.Join(
		constructor.DefineDataProperty("name", r.String(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE),
		constructor.Set("prototype", prototype), constructor.SetPrototype(class), prototype.Set("constructor", constructor),
	))
	return constructor
}

// https://tc39.es/ecma402/#locale-objects
func localeInterface() script.Interface {
	part := func(name string, i int) script.Member {
		return script.Getter(name, func(g *Global, tag language.Tag) script.Value {
			base, writing, region := tag.Raw()
			if text := [...]string{base.String(), writing.String(), region.String()}[i]; text != "Zzzz" && text != "ZZ" {
				return g.Realm.String(text)
			}
			return nil
		})
	}
	return script.Interface{Name: "Intl.Locale", Hidden: true, Members: []script.Member{
		script.Constructor(1, func(g *Global, c script.Call) language.Tag { return language.Raw.Make(g.canonicalLocale(c.String(0))) }),
		part("language", 0), part("script", 1), part("region", 2),
		script.Getter("baseName", func(_ *Global, tag language.Tag) string { return strings.Split(tag.String(), "-u-")[0] }),
		script.Method("toString", 0, func(_ *Global, tag language.Tag, _ script.Call) string { return tag.String() }),
	}}
}

// locales gives the canonical tags of a locale or a list of them.
func (g *Global) locales(v script.Value) []string {
	var given, tags []string
	if list, ok := v.(*script.Object); ok && script.IsIterable(list) {
		given = sequenceOfStrings(g, list)
	} else if !script.IsNullish(v) {
		given = []string{script.ToString(v)}
	}
	for _, text := range given {
		if tag := g.canonicalLocale(text); !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func (g *Global) canonicalLocale(text string) string {
	if text == locale || text == "default" {
		return locale
	}
	tag, err := language.Raw.Parse(text)
	if _, unknown := errors.AsType[language.ValueError](err); unknown {
		return text
	} else if err != nil || strings.Contains(text, "_") {
		g.Realm.Throw("RangeError", "Incorrect locale information provided")
	}
	return tag.String()
}

func isSupportedLocale(tag string) bool { return tag == locale || tag == "en" }

// intlOptions reads the options of a service, and keeps them for resolvedOptions.
type intlOptions struct {
	g        *Global
	given    script.Dictionary
	resolved []script.Field
}

// readOptions takes the usual two arguments. Any locale gets American English.
func (g *Global) readOptions(locales, options script.Value) *intlOptions {
	resolved := locale
	if tags := g.locales(locales); len(tags) > 0 && isSupportedLocale(tags[0]) {
		resolved = tags[0]
	} else if len(tags) > 0 {
		g.lacks("Intl locale " + tags[0])
	}
	object, _ := options.(*script.Object)
	return &intlOptions{g, script.Dictionary{Object: object}, []script.Field{{Name: "locale", Value: resolved}}}
}

// ignores records those of the named options that were given.
func (o *intlOptions) ignores(names ...string) {
	for _, name := range names {
		if o.given.Has(name) {
			o.g.lacks("Intl option " + name)
		}
	}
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
	return script.Interface{Name: "Intl." + name, Hidden: true, Members: append(members,
		script.Static("supportedLocalesOf", 1, func(g *Global, c script.Call) []string {
			return slices.DeleteFunc(g.locales(c.Arg(0)), func(tag string) bool { return !isSupportedLocale(tag) })
		}),
		script.Constructor(0, func(g *Global, c script.Call) *service[F] {
			options := g.readOptions(c.Arg(0), c.Arg(1))
			formatter := read(options)
			return &service[F]{formatter: formatter, resolved: options.resolved}
		}).Costs(cost.LocaleSetup),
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
		missing("Intl ", "formatRange formatRangeToParts"),
	}
}

func (g *Global) joinParts(parts []intl.Part) script.Value {
	g.Scope.Meter.Add(cost.LocaleFormat, 1)
	return g.Realm.String(intl.Join(parts))
}
