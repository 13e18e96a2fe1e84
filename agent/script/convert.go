package script

import (
	"math"
	"reflect"
	"time"

	"github.com/dop251/goja"
)

// Value is any script value.
type Value = goja.Value

// Object is a script object.
type Object = goja.Object

// Undefined returns undefined.
func Undefined() Value { return goja.Undefined() }

// Null returns null.
func Null() Value { return goja.Null() }

// IsNullish reports whether v is null, undefined or missing.
func IsNullish(v Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

func orUndefined(v Value) Value {
	if v == nil {
		return goja.Undefined()
	}
	return v
}

// ToString converts to a DOMString, which a symbol refuses.
func ToString(v Value) string {
	if s, ok := v.(goja.String); ok {
		return s.String()
	}
	if _, ok := v.(*goja.Symbol); ok {
		v.ToNumber() // throws the TypeError, which needs no realm this way
	}
	return v.ToString().String()
}

// ToUnsignedLong converts as Web IDL does, modulo 2³².
func ToUnsignedLong(v Value) uint32 {
	f := v.ToFloat()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return uint32(int64(math.Mod(f, 1<<32)))
}

// ToLong converts as Web IDL does, wrapping at 32 bits.
func ToLong(v Value) int { return int(int32(ToUnsignedLong(v))) }

// String makes a string value.
func (r *Realm) String(s string) Value { return r.VM.ToValue(s) }

// Int makes a number value.
func (r *Realm) Int(i int) Value { return r.VM.ToValue(i) }

// Float makes a number value.
func (r *Realm) Float(f float64) Value { return r.VM.ToValue(f) }

// Bool makes a boolean value.
func (r *Realm) Bool(b bool) Value { return r.VM.ToValue(b) }

// NewArray makes an array.
func (r *Realm) NewArray(items []Value) *Object {
	return ArrayOf(r, items, func(v Value) Value { return v })
}

// ArrayOf makes an array of what convert returns for each item.
func ArrayOf[T any, V Value](r *Realm, items []T, convert func(T) V) *Object {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return r.VM.NewArray(values...)
}

// A Field is a property for NewObject. Its value is a Value or a Go string,
// bool or number.
type Field struct {
	Name  string
	Value any
}

// NewObject makes a plain object, with its properties in the order given.
func (r *Realm) NewObject(fields ...Field) *Object {
	object := r.VM.NewObject()
	for _, f := range fields {
		must(object.DefineDataProperty(f.Name, r.VM.ToValue(f.Value), yes, yes, yes))
	}
	return object
}

// Freeze is Object.freeze.
func (r *Realm) Freeze(object *Object) *Object {
	r.callIntrinsic("Object", "freeze", object)
	return object
}

// Sequence returns the items of an iterable, or throws.
func (r *Realm) Sequence(v Value) []Value {
	if _, ok := v.(*Object); !ok {
		r.ThrowTypeError("The provided value cannot be converted to a sequence.")
	}
	var items []Value
	r.VM.ForOf(v, func(item Value) bool {
		items = append(items, item)
		return true
	})
	return items
}

// resultConverter picks, once for a member, how its Go result becomes a value.
func resultConverter[R any]() func(*Realm, R) Value {
	var convert any
	switch any((*R)(nil)).(type) {
	case *Value:
		convert = func(_ *Realm, v Value) Value { return orUndefined(v) }
	case **Object:
		convert = func(r *Realm, o *Object) Value { return r.VM.ToValue(o) }
	case *string:
		convert = (*Realm).String
	case **string:
		convert = func(r *Realm, s *string) Value {
			if s == nil {
				return goja.Null()
			}
			return r.String(*s)
		}
	case *bool:
		convert = (*Realm).Bool
	case *int:
		convert = (*Realm).Int
	case *float64:
		convert = (*Realm).Float
	case *time.Duration:
		convert = func(r *Realm, d time.Duration) Value { return r.Float(float64(d) / float64(time.Millisecond)) }
	case *[]string:
		convert = func(r *Realm, list []string) Value { return ArrayOf(r, list, r.String) }
	case *[]Value:
		convert = func(r *Realm, list []Value) Value { return r.NewArray(list) }
	case **Promise:
		convert = func(_ *Realm, p *Promise) Value {
			if p.Object == nil {
				return goja.Undefined() // the caller discards it
			}
			return p.Object
		}
	case *error:
		convert = func(r *Realm, err error) Value {
			r.Check(err)
			return goja.Undefined()
		}
	default:
		return kindConverter[R]()
	}
	return convert.(func(*Realm, R) Value)
}

// kindConverter covers the other number types, and named strings and numbers.
func kindConverter[R any]() func(*Realm, R) Value {
	switch zero := reflect.Zero(reflect.TypeFor[R]()); {
	case zero.CanInt():
		return func(r *Realm, v R) Value { return r.VM.ToValue(reflect.ValueOf(v).Int()) }
	case zero.CanUint():
		return func(r *Realm, v R) Value { return r.VM.ToValue(reflect.ValueOf(v).Uint()) }
	case zero.CanFloat():
		return func(r *Realm, v R) Value { return r.Float(reflect.ValueOf(v).Float()) }
	case zero.Kind() == reflect.String:
		return func(r *Realm, v R) Value { return r.String(reflect.ValueOf(v).String()) }
	default:
		panic("script: a member cannot return " + zero.Type().String())
	}
}

func argumentConverter[V any]() func(Value) V {
	var convert any
	switch any((*V)(nil)).(type) {
	case *Value:
		convert = func(v Value) Value { return v }
	case *string:
		convert = ToString
	case **string:
		convert = func(v Value) *string {
			if IsNullish(v) {
				return nil
			}
			return new(ToString(v))
		}
	case *bool:
		convert = Value.ToBoolean
	case *int:
		convert = ToLong
	case *uint32:
		convert = ToUnsignedLong
	case *float64:
		convert = Value.ToFloat
	default:
		panic("script: a setter cannot take " + reflect.TypeFor[V]().String())
	}
	return convert.(func(Value) V)
}
