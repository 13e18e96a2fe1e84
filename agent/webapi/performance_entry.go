package webapi

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"miniagent/agent/script"
)

// An entry is a PerformanceEntry of any kind. Its times are milliseconds from
// the time origin.
//
// https://w3c.github.io/performance-timeline/#the-performanceentry-interface
type entry struct {
	class, kind, name string
	start, duration   float64
	// more holds the attributes of the class, by name.
	more    []script.Field
	wrapper *script.Object
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// sinceOrigin converts a page time, of which zero means that it has not come.
func (g *Global) sinceOrigin(t time.Duration) float64 {
	return milliseconds(max(0, t-g.Scope.TimeOrigin))
}

func (e *entry) with(name string, value any) *entry {
	e.more = append(e.more, script.Field{Name: name, Value: value})
	return e
}

// A lazyField is the value of an attribute that is worked out when it is read.
type lazyField func() script.Value

func (g *Global) wrapEntry(e *entry) *script.Object {
	if e.wrapper == nil {
		e.wrapper = g.Realm.Wrap(e.class, e)
	}
	return e.wrapper
}

func (g *Global) wrapEntries(entries []*entry) *script.Object {
	return script.ArrayOf(g.Realm, entries, g.wrapEntry)
}

// entryList is the value of an attribute that lists other entries.
func (g *Global) entryList(entries []*entry) lazyField {
	return sync.OnceValue(func() script.Value { return g.Realm.Freeze(g.wrapEntries(entries)) })
}

func performanceEntryInterface() script.Interface {
	return script.Interface{Name: "PerformanceEntry", Members: []script.Member{
		script.Getter("name", func(_ *Global, e *entry) string { return e.name }),
		script.Getter("entryType", func(_ *Global, e *entry) string { return e.kind }),
		script.Getter("startTime", func(_ *Global, e *entry) float64 { return e.start }),
		script.Getter("duration", func(_ *Global, e *entry) float64 { return e.duration }),
		script.Method("toJSON", 0, entryJSON),
	}}
}

func entryJSON(g *Global, e *entry, _ script.Call) *script.Object {
	json := new(entry).with("name", e.name).with("entryType", e.kind).with("startTime", e.start).with("duration", e.duration)
	for _, field := range e.more {
		if !slices.Contains([]string{"target", "window", "detail"}, field.Name) {
			json.with(field.Name, g.fieldValue(field))
		}
	}
	return g.Realm.NewObject(json.more...)
}

func (g *Global) fieldValue(field script.Field) script.Value {
	if lazy, ok := field.Value.(lazyField); ok {
		return lazy()
	}
	return g.Realm.VM.ToValue(field.Value)
}

// entryInterface declares a class of entry, with its attributes separated by
// spaces. One that an entry does not have reads as zero.
func entryInterface(name, parent, attributes string, members ...script.Member) script.Interface {
	for attribute := range strings.FieldsSeq(attributes) {
		members = append(members, script.Getter(attribute, func(g *Global, e *entry) script.Value {
			if i := slices.IndexFunc(e.more, func(field script.Field) bool { return field.Name == attribute }); i >= 0 {
				return g.fieldValue(e.more[i])
			}
			return g.Realm.Int(0)
		}))
	}
	return script.Interface{Name: name, Parent: parent, Members: append(members, script.Method("toJSON", 0, entryJSON))}
}

// entryQueries declares getEntries and its kin. all may leave out entries that
// are not of a kind, unless that is "".
func entryQueries[T any](all func(g *Global, this T, kind string) []*entry) []script.Member {
	query := func(name string, required int, filter func(script.Call) (name, kind *string)) script.Member {
		return script.Method(name, required, func(g *Global, this T, c script.Call) *script.Object {
			name, kind := filter(c)
			var found []*entry
			for _, e := range all(g, this, *cmp.Or(kind, new(""))) {
				if (name == nil || e.name == *name) && (kind == nil || e.kind == *kind) {
					found = append(found, e)
				}
			}
			return g.wrapEntries(inTimeOrder(found))
		})
	}
	return []script.Member{
		query("getEntries", 0, func(script.Call) (name, kind *string) { return nil, nil }),
		query("getEntriesByType", 1, func(c script.Call) (name, kind *string) { return nil, new(c.String(0)) }),
		query("getEntriesByName", 1, func(c script.Call) (name, kind *string) {
			if name = new(c.String(0)); c.Has(1) {
				kind = new(c.String(1))
			}
			return name, kind
		}),
	}
}

func inTimeOrder(entries []*entry) []*entry {
	slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Compare(a.start, b.start) })
	return entries
}
