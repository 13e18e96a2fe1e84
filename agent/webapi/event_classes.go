package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

// An eventField is an attribute that an event keeps in its dom.Fields.
type eventField struct {
	name string
	kind eventFieldKind
}

// An eventFieldKind says how a field is converted, and what it is when left out.
type eventFieldKind uint8

const (
	stringField         eventFieldKind = iota // ""
	nullableStringField                       // null
	boolField                                 // false
	numberField                               // 0
	valueField                                // null
	optionalField                             // undefined
	requiredField                             // the constructor throws
	listField                                 // an empty frozen array
)

func (f eventField) convert(g *Global, v script.Value) script.Value {
	switch {
	case f.kind == stringField, f.kind == nullableStringField && !script.IsNullish(v):
		return g.Realm.String(script.ToString(v))
	case f.kind == boolField:
		return g.Realm.Bool(v.ToBoolean())
	case f.kind == numberField:
		return v.ToNumber()
	case f.kind == listField:
		return g.Realm.Freeze(g.Realm.NewArray(g.Realm.Sequence(v)))
	}
	return v
}

func (f eventField) get(g *Global, e *dom.Event) script.Value {
	if value, ok := e.Fields[f.name]; ok {
		return g.domValue(value)
	}
	switch f.kind {
	case stringField:
		return g.Realm.String("")
	case boolField:
		return g.Realm.Bool(false)
	case numberField:
		return g.Realm.Int(0)
	case optionalField:
		return script.Undefined()
	case listField:
		return f.set(g, e, g.Realm.NewArray(nil))
	}
	return script.Null()
}

func (f eventField) set(g *Global, e *dom.Event, v script.Value) script.Value {
	if e.Fields == nil {
		e.Fields = dom.Fields{}
	}
	v = f.convert(g, v)
	e.Fields[f.name] = v
	return v
}

// domValue converts a value of dom.Fields.
func (g *Global) domValue(value any) script.Value {
	switch value := value.(type) {
	case *dom.Node:
		return orNull(g.wrapNode(value))
	case *dom.FormData:
		return g.wrapFormData(value)
	case *dom.EventTarget:
		return orNull(g.wrapTarget(value))
	case *script.Clone:
		return g.historyState(value)
	}
	return g.Realm.VM.ToValue(value)
}

func (g *Global) readEventFields(c script.Call, e *dom.Event, init script.Dictionary, fields []eventField) {
	for _, f := range fields {
		if v := init.Get(f.name); v != nil {
			f.set(g, e, v)
		} else if f.kind == requiredField {
			c.ThrowTypeError("Failed to read the '" + f.name + "' property: Required member is undefined.")
		}
	}
}

func eventFieldGetters(fields []eventField) []script.Member {
	members := make([]script.Member, len(fields))
	for i, f := range fields {
		members[i] = script.Getter(f.name, f.get)
	}
	return members
}

// eventClass declares an heir of Event whose attributes are all fields.
func eventClass(name string, fields ...eventField) script.Interface {
	return script.Interface{Name: name, Parent: "Event", Members: append(eventFieldGetters(fields),
		script.Constructor(1, func(g *Global, c script.Call) *dom.Event {
			e, init := g.constructEvent(c, name)
			g.readEventFields(c, e, init, fields)
			return e
		}))}
}

// legacyEventClass is an eventClass with an init method, which takes the fields in order.
func legacyEventClass(name string, fields ...eventField) script.Interface {
	class := eventClass(name, fields...)
	class.Members = append(class.Members, script.Action("init"+name, 1, func(g *Global, e *dom.Event, c script.Call) {
		if !initEvent(e, c) {
			return
		}
		e.Fields = nil
		for i, f := range fields {
			if c.Has(3 + i) {
				f.set(g, e, c.Arg(3+i))
			}
		}
	}))
	return class
}

// sharedEventClasses are those that every kind of global has.
func sharedEventClasses() []script.Interface {
	return []script.Interface{
		legacyEventClass("CustomEvent", eventField{"detail", valueField}),
		eventClass("ErrorEvent", []eventField{
			{"message", stringField}, {"filename", stringField}, {"lineno", numberField}, {"colno", numberField}, {"error", optionalField},
		}...),
		eventClass("PromiseRejectionEvent", eventField{"promise", requiredField}, eventField{"reason", optionalField}),
		legacyEventClass("MessageEvent", []eventField{
			{"data", valueField}, {"origin", stringField}, {"lastEventId", stringField}, {"source", valueField}, {"ports", listField},
		}...),
		eventClass("ProgressEvent", []eventField{{"lengthComputable", boolField}, {"loaded", numberField}, {"total", numberField}}...),
		eventClass("CloseEvent", []eventField{{"wasClean", boolField}, {"code", numberField}, {"reason", stringField}}...),
		eventClass("TaskPriorityChangeEvent", eventField{"previousPriority", requiredField}),
	}
}

func windowEventClasses() []script.Interface {
	timing := []eventField{{"elapsedTime", numberField}, {"pseudoElement", stringField}}
	returnValue := eventField{"returnValue", stringField}
	return []script.Interface{
		eventClass("AnimationEvent", slices.Concat([]eventField{{"animationName", stringField}}, timing)...),
		eventClass("TransitionEvent", slices.Concat([]eventField{{"propertyName", stringField}}, timing)...),
		eventClass("AnimationPlaybackEvent", eventField{"currentTime", valueField}, eventField{"timelineTime", valueField}),
		eventClass("MediaQueryListEvent", eventField{"media", stringField}, eventField{"matches", boolField}),
		eventClass("ContentVisibilityAutoStateChangeEvent", eventField{"skipped", boolField}),
		eventClass("HashChangeEvent", eventField{"oldURL", stringField}, eventField{"newURL", stringField}),
		eventClass("PopStateEvent", eventField{"state", valueField}, eventField{"hasUAVisualTransition", boolField}),
		eventClass("PageTransitionEvent", eventField{"persisted", boolField}),
		eventClass("SubmitEvent", eventField{"submitter", valueField}),
		eventClass("FormDataEvent", eventField{"formData", requiredField}),
		eventClass("ToggleEvent", []eventField{{"oldState", stringField}, {"newState", stringField}, {"source", valueField}}...),
		eventClass("CommandEvent", eventField{"command", stringField}, eventField{"source", valueField}),
		eventClass("ClipboardEvent", eventField{"clipboardData", valueField}),
		legacyEventClass("StorageEvent", []eventField{
			{"key", nullableStringField}, {"oldValue", nullableStringField}, {"newValue", nullableStringField},
			{"url", stringField}, {"storageArea", valueField},
		}...),
		{Name: "BeforeUnloadEvent", Parent: "Event", Members: []script.Member{
			script.Attribute("returnValue", returnValue.get, func(g *Global, e *dom.Event, v script.Value) { returnValue.set(g, e, v) }),
		}},
	}
}
