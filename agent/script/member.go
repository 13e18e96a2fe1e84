package script

import (
	"github.com/dop251/goja"

	"miniagent/agent/cost"
)

type memberKind uint8

const (
	attributeMember memberKind = iota
	methodMember
	propertyMember
	constantMember
	constructorMember
	indexedMember
	namedMember
	iterableMember
)

type native = func(goja.FunctionCall) Value

// A Member is one row of an interface's table.
//
// In the functions that make members, G is the type of the host that was given
// to Realm.Install, and T is the Go type behind `this`, or an interface that it
// satisfies. A result R is a Value, *Object (nil is null), string, *string (nil
// is null), bool, any number, time.Duration (milliseconds), []string, []Value,
// *Promise, or error (thrown, unless nil).
type Member struct {
	name        string
	kind        memberKind
	required    int
	op          cost.Op
	static      bool
	replaceable bool
	rejects     bool

	// call and set make the member's native functions for one realm.
	call, set func(*binding) native
	value     func(*Realm) Value
	construct func(Call) *Object
	iterable  func(r *Realm, owner *definition, prototype *Object)
	indexed   *indexedProperties
	named     *namedProperties
}

// A binding is a member of one interface in one realm.
type binding struct {
	*Member
	realm *Realm
	owner *definition
}

func (m *Member) onInstance() bool { return m.kind <= propertyMember && !m.static }

// Costs names the work that each call is charged, in place of the default. On
// an attribute with a setter, it is the setter's.
func (m Member) Costs(op cost.Op) Member {
	m.op = op
	return m
}

// Replaceable lets an assignment shadow a read-only attribute.
func (m Member) Replaceable() Member {
	m.replaceable = true
	return m
}

// Rejects makes a method return a rejected promise where it would throw.
func (m Member) Rejects() Member {
	m.rejects = true
	return m
}

// Getter declares a read-only attribute.
func Getter[G, T, R any](name string, get func(G, T) R) Member {
	return Member{name: name, kind: attributeMember, op: cost.DOMRead, call: func(b *binding) native {
		r, g, result, op := b.realm, b.realm.host.(G), resultConverter[R](), b.op
		if b.set != nil {
			op = cost.DOMRead
		}
		return func(c goja.FunctionCall) Value {
			this := receiver[T](b, c.This)
			r.Meter.Add(op, 1)
			return result(r, get(g, this))
		}
	}}
}

// Attribute declares an attribute with a setter. V is Value, or the string,
// *string (nullable), bool, int (long), uint32 or float64 to convert it to.
func Attribute[G, T, R, V any](name string, get func(G, T) R, set func(G, T, V)) Member {
	m := Getter(name, get)
	m.op = cost.DOMWrite
	m.set = func(b *binding) native {
		g, convert := b.realm.host.(G), argumentConverter[V]()
		return func(c goja.FunctionCall) Value {
			this := receiver[T](b, c.This)
			b.realm.Meter.Add(b.op, 1)
			set(g, this, convert(c.Argument(0)))
			return goja.Undefined()
		}
	}
	return m
}

// Method declares an operation that needs at least required arguments.
func Method[G, T, R any](name string, required int, f func(G, T, Call) R) Member {
	return Member{name: name, kind: methodMember, required: required, op: cost.DOMCall, call: func(b *binding) native {
		g, result := b.realm.host.(G), resultConverter[R]()
		return func(c goja.FunctionCall) Value {
			this := receiver[T](b, c.This)
			return result(b.realm, f(g, this, b.begin(c.This, c.Arguments)))
		}
	}}
}

// Action declares an operation that returns undefined.
func Action[G, T any](name string, required int, f func(G, T, Call)) Member {
	return Method(name, required, func(g G, this T, c Call) Value {
		f(g, this, c)
		return goja.Undefined()
	})
}

// Function declares an operation that ignores `this`, as most on a global do.
func Function[G, R any](name string, required int, f func(G, Call) R) Member {
	return Member{name: name, kind: methodMember, required: required, op: cost.DOMCall, call: func(b *binding) native {
		g, result := b.realm.host.(G), resultConverter[R]()
		return func(c goja.FunctionCall) Value {
			return result(b.realm, f(g, b.begin(c.This, c.Arguments)))
		}
	}}
}

// Static declares an operation of an interface object or a namespace.
func Static[G, R any](name string, required int, f func(G, Call) R) Member {
	m := Function(name, required, f)
	m.static = true
	return m
}

// Property declares a writable data property of the prototype, or of the
// global object. Its value is made once in each realm that uses it.
func Property[G, R any](name string, value func(G) R) Member {
	return Member{name: name, kind: propertyMember, value: func(r *Realm) Value {
		return resultConverter[R]()(r, value(r.host.(G)))
	}}
}

// StaticProperty is a Property of an interface object or a namespace.
func StaticProperty[G, R any](name string, value func(G) R) Member {
	m := Property(name, value)
	m.static = true
	return m
}

// Constant declares a constant of an interface object and its prototype.
func Constant(name string, value int) Member {
	return Member{name: name, kind: constantMember, value: func(r *Realm) Value { return r.VM.ToValue(value) }}
}

// Constructor declares how `new` makes the Go value behind an object. That
// object is Call.Object, and already has the prototype of the class that is
// being constructed. If f returns an *Object, that is the result as it stands.
func Constructor[G, T any](required int, f func(G, Call) T) Member {
	return Member{kind: constructorMember, required: required, op: cost.DOMCall, construct: func(c Call) *Object {
		made := any(f(c.Realm.host.(G), c))
		if object, ok := made.(*Object); ok {
			return object
		}
		c.Realm.slotOf(c.This).value = made
		return c.Object()
	}}
}

// begin checks and charges a call.
func (b *binding) begin(this Value, args []Value) Call {
	c := Call{Realm: b.realm, This: this, Args: args, binding: b}
	if len(args) < b.required {
		c.tooFewArguments()
	}
	b.realm.Meter.Add(b.op, 1)
	return c
}

// receiver is the brand check: it returns the Go value behind this, or throws.
func receiver[T any](b *binding, this Value) T {
	s := b.realm.slotOf(this)
	if s == nil && IsNullish(this) {
		s = b.realm.globalSlot
	}
	if s != nil && s.definition.inherits(b.owner) {
		if value, ok := s.value.(T); ok {
			return value
		}
	}
	panic(b.realm.VM.NewTypeError("Illegal invocation"))
}
