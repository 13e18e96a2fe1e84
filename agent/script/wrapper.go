package script

import (
	"reflect"

	"github.com/dop251/goja"

	"miniagent/agent/cost"
)

// A slot ties a wrapper to its Go value. It is stored on the wrapper, an
// ordinary object, under a symbol that reflection hides. So the two are
// collected together, and expandos and private fields work as on any object.
type slot struct {
	Value      // undefined; embedding it lets a slot be a property's value
	value      any
	definition *definition
	wrapper    *Object
	holder     *Object // the wrapper, or its target if the wrapper is a proxy
}

// Wrap makes a new object of an interface for a Go value. The caller keeps it
// if the value is to have one identity in script.
func (r *Realm) Wrap(name string, value any) *Object {
	d := r.catalog.definition(name)
	return r.brand(r.VM.CreateObject(r.class(d).prototype), d, value)
}

// Brand is Wrap for an object that exists, and keeps its prototype.
func (r *Realm) Brand(object *Object, name string, value any) *Object {
	return r.brand(object, r.catalog.definition(name), value)
}

func (r *Realm) brand(object *Object, d *definition, value any) *Object {
	r.Meter.Add(cost.Wrapper, 1)
	s := &slot{Value: goja.Undefined(), value: value, definition: d, wrapper: object, holder: object}
	must(object.DefineDataPropertySymbol(r.slotKey, s, no, yes, no))
	if traps := r.class(d).traps; traps != nil && object != r.Global {
		s.wrapper = r.VM.ToValue(r.VM.NewProxy(object, traps)).(*Object)
	}
	return s.wrapper
}

func (r *Realm) slotOf(v Value) *slot {
	object, ok := v.(*Object)
	if !ok {
		return nil
	}
	holder := object
	if isProxy(object) {
		if holder = object.Export().(goja.Proxy).Target(); holder == nil || isProxy(holder) {
			return nil
		}
	}
	// The lookup also finds the slot of a wrapper that is only a prototype.
	if s, ok := holder.GetSymbol(r.slotKey).(*slot); ok && (s.wrapper == object || s.holder == object) {
		return s
	}
	return nil
}

func isProxy(o *Object) bool { return o.ExportType() == reflect.TypeFor[goja.Proxy]() }

// Unwrap returns the Go value behind a wrapper, if it has one of type T.
func Unwrap[T any](r *Realm, v Value) (value T, ok bool) {
	if s := r.slotOf(v); s != nil {
		value, ok = s.value.(T)
	}
	return value, ok
}

// InterfaceOf names the interface that a wrapper was made for, or returns "".
func (r *Realm) InterfaceOf(v Value) string {
	if s := r.slotOf(v); s != nil {
		return s.definition.Name
	}
	return ""
}

// Implements reports whether v is a wrapper of an interface or of one of its heirs.
func (r *Realm) Implements(v Value, name string) bool {
	s, d := r.slotOf(v), r.catalog.byName[name]
	return s != nil && d != nil && s.definition.inherits(d)
}
