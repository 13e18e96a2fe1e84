package script

import (
	"fmt"
	"math"
	"slices"

	"github.com/dop251/goja"
)

// A Call is a call of a member, with the Web IDL conversions of its arguments.
// A conversion that fails throws the TypeError that Chromium does.
type Call struct {
	Realm *Realm
	This  Value
	// Args is part of the engine's stack, and valid only during the call: see Rest.
	Args      []Value
	NewTarget *Object // in a constructor

	binding *binding
}

// Object is `this`: in a constructor, the object that is being made.
func (c Call) Object() *Object {
	if object, ok := c.This.(*Object); ok {
		return object
	}
	return c.Realm.Global
}

// Arg returns an argument, or undefined.
func (c Call) Arg(i int) Value {
	if i < len(c.Args) {
		return orUndefined(c.Args[i])
	}
	return goja.Undefined()
}

// Has reports whether an optional argument was given.
func (c Call) Has(i int) bool { return !goja.IsUndefined(c.Arg(i)) }

// Rest returns a copy of the arguments from i on.
func (c Call) Rest(i int) []Value {
	if i >= len(c.Args) {
		return nil
	}
	return slices.Clone(c.Args[i:])
}

// String converts a DOMString.
func (c Call) String(i int) string { return ToString(c.Arg(i)) }

// StringOr converts an optional DOMString.
func (c Call) StringOr(i int, missing string) string {
	if !c.Has(i) {
		return missing
	}
	return c.String(i)
}

// NullableString converts a DOMString?, giving "" for null.
func (c Call) NullableString(i int) string {
	if IsNullish(c.Arg(i)) {
		return ""
	}
	return c.String(i)
}

// Strings converts the arguments from i on.
func (c Call) Strings(i int) []string {
	var list []string
	for ; i < len(c.Args); i++ {
		list = append(list, c.String(i))
	}
	return list
}

// Bool converts a boolean.
func (c Call) Bool(i int) bool { return c.Arg(i).ToBoolean() }

// Int converts a long.
func (c Call) Int(i int) int { return ToLong(c.Arg(i)) }

// Uint converts an unsigned long.
func (c Call) Uint(i int) int { return int(ToUnsignedLong(c.Arg(i))) }

// Float converts an unrestricted double.
func (c Call) Float(i int) float64 { return c.Arg(i).ToFloat() }

// Finite converts a double.
func (c Call) Finite(i int) float64 {
	f := c.Float(i)
	if math.IsNaN(f) || math.IsInf(f, 0) {
		c.ThrowTypeError("The provided double value is non-finite.")
	}
	return f
}

// Enum converts a string that must be one of values.
func (c Call) Enum(i int, name string, values ...string) string {
	return c.enum(c.Arg(i), name, values)
}

func (c Call) enum(v Value, name string, values []string) string {
	s := ToString(v)
	if !slices.Contains(values, s) {
		c.ThrowTypeError(fmt.Sprintf("The provided value '%s' is not a valid enum value of type %s.", s, name))
	}
	return s
}

// Callback converts a callback function.
func (c Call) Callback(i int) *Callback {
	f := c.Realm.Callback(c.Arg(i))
	if f == nil {
		c.wrongType(i, "Function")
	}
	return f
}

// Sequence converts an iterable.
func (c Call) Sequence(i int) []Value { return c.Realm.Sequence(c.Arg(i)) }

// Dictionary converts a dictionary, which may be null or missing.
func (c Call) Dictionary(i int) Dictionary { return c.ToDictionary(c.Arg(i)) }

// ToDictionary converts a dictionary that is not itself an argument.
func (c Call) ToDictionary(v Value) Dictionary {
	object, ok := v.(*Object)
	if !ok && !IsNullish(v) {
		c.ThrowTypeError("The provided value is not of type 'object'.")
	}
	return Dictionary{object, c.binding}
}

// Arg returns the Go value behind argument i, which must implement an interface.
func Arg[T any](c Call, i int, name string) T {
	if s := c.Realm.slotOf(c.Arg(i)); s != nil {
		d := c.Realm.catalog.byName[name]
		if value, ok := s.value.(T); ok && (d == nil || s.definition.inherits(d)) {
			return value
		}
	}
	c.wrongType(i, name)
	panic("unreachable")
}

// NullableArg is Arg, but gives the zero T for null or undefined.
func NullableArg[T any](c Call, i int, name string) (value T) {
	if IsNullish(c.Arg(i)) {
		return value
	}
	return Arg[T](c, i, name)
}

// Check throws err, unless it is nil, saying which call failed.
func (c Call) Check(err error) {
	if err != nil {
		panic(c.Realm.errorValue(err, c.context()))
	}
}

// Throw throws the DOMException, TypeError or RangeError with a name.
func (c Call) Throw(name, message string) { panic(c.Realm.NewError(name, c.context()+message)) }

// ThrowTypeError throws a TypeError.
func (c Call) ThrowTypeError(message string) { c.Throw("TypeError", message) }

func (c Call) context() string {
	if c.binding.kind == constructorMember {
		return "Failed to construct '" + c.binding.owner.Name + "': "
	}
	return "Failed to execute '" + c.binding.name + "' on '" + c.binding.owner.Name + "': "
}

func (c Call) wrongType(i int, name string) {
	c.ThrowTypeError(fmt.Sprintf("parameter %d is not of type '%s'.", i+1, name))
}

func (c Call) tooFewArguments() {
	noun := "arguments"
	if c.binding.required == 1 {
		noun = "argument"
	}
	c.ThrowTypeError(fmt.Sprintf("%d %s required, but only %d present.", c.binding.required, noun, len(c.Args)))
}

// A Dictionary reads the members of an options object. The zero value is empty.
type Dictionary struct {
	Object  *Object // nil if none was given
	binding *binding
}

// Get returns a member, or nil if it is missing or undefined.
func (d Dictionary) Get(name string) Value {
	if d.Object == nil {
		return nil
	}
	if v := d.Object.Get(name); v != nil && !goja.IsUndefined(v) {
		return v
	}
	return nil
}

// Has reports whether a member is present.
func (d Dictionary) Has(name string) bool { return d.Get(name) != nil }

// Bool converts a boolean that defaults to false.
func (d Dictionary) Bool(name string) bool { return dictionaryMember(d, name, false, Value.ToBoolean) }

// String converts a DOMString.
func (d Dictionary) String(name, missing string) string {
	return dictionaryMember(d, name, missing, ToString)
}

// Int converts a long.
func (d Dictionary) Int(name string, missing int) int {
	return dictionaryMember(d, name, missing, ToLong)
}

// Float converts an unrestricted double.
func (d Dictionary) Float(name string, missing float64) float64 {
	return dictionaryMember(d, name, missing, Value.ToFloat)
}

// Enum converts a string that must be one of values. The first is the default.
func (d Dictionary) Enum(name, enum string, values ...string) string {
	return dictionaryMember(d, name, values[0], func(v Value) string {
		return Call{Realm: d.binding.realm, binding: d.binding}.enum(v, enum, values)
	})
}

// DictionaryArg returns the Go value behind a member that must implement an interface,
// or the zero T if the member is null or missing.
func DictionaryArg[T any](d Dictionary, name, interfaceName string) (value T) {
	v := d.Get(name)
	if IsNullish(v) {
		return value
	}
	c := Call{Realm: d.binding.realm, binding: d.binding}
	value, ok := Unwrap[T](c.Realm, v)
	if !ok {
		c.ThrowTypeError("Failed to read the '" + name + "' property: Failed to convert value to '" + interfaceName + "'.")
	}
	return value
}

func dictionaryMember[T any](d Dictionary, name string, missing T, convert func(Value) T) T {
	if v := d.Get(name); v != nil {
		return convert(v)
	}
	return missing
}
