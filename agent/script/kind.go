package script

import (
	"math/big"
	"reflect"
	"time"

	"github.com/dop251/goja"
)

// Kind says which internal slots an object has, whatever its prototype claims.
type Kind uint8

// The kinds of object.
const (
	PlainKind Kind = iota
	ArrayKind
	FunctionKind
	ErrorKind
	DateKind
	RegExpKind
	BoxedKind // a primitive's wrapper
	MapKind
	SetKind
	WeakKind // a WeakMap or WeakSet
	PromiseKind
	ProxyKind
	BufferKind // an ArrayBuffer
	ViewKind   // a typed array or DataView
)

// KindOf classifies an object.
func KindOf(o *Object) Kind {
	exported := o.ExportType()
	switch exported {
	case reflect.TypeFor[goja.Proxy]():
		return ProxyKind
	case reflect.TypeFor[*goja.Promise]():
		return PromiseKind
	case reflect.TypeFor[goja.ArrayBuffer]():
		return BufferKind
	case reflect.TypeFor[[][2]any]():
		return MapKind
	case reflect.TypeFor[time.Time]():
		return DateKind
	case reflect.TypeFor[*big.Int]():
		return BoxedKind
	}
	switch class := o.ClassName(); {
	case exported.Kind() == reflect.Func:
		return FunctionKind
	case class == "Array":
		return ArrayKind
	case class == "Error":
		return ErrorKind
	case class == "RegExp":
		return RegExpKind
	case class == "Number" || class == "String" || class == "Boolean":
		return BoxedKind
	case exported == reflect.TypeFor[[]any]():
		return SetKind
	case exported.Kind() == reflect.Slice:
		return ViewKind
	}
	// The engine does not tell these from plain objects.
	if tag := o.GetSymbol(goja.SymToStringTag); tag != nil && goja.IsString(tag) {
		switch tag.String() {
		case "DataView":
			return ViewKind
		case "WeakMap", "WeakSet", "WeakRef":
			return WeakKind
		}
	}
	return PlainKind
}

// Unbox gives the primitive inside an object of BoxedKind.
func (r *Realm) Unbox(o *Object) Value {
	if o.ClassName() == "String" {
		return r.Callback(r.BuiltinPrototype("String").Get("valueOf")).Invoke(o)
	}
	return r.VM.ToValue(o.Export())
}

// ProxyTarget returns what a proxy stands for, or nil.
func ProxyTarget(o *Object) *Object {
	if KindOf(o) != ProxyKind {
		return nil
	}
	return o.Export().(goja.Proxy).Target()
}

// Members lists a Set's values, or a Map's keys and values in turn.
func (r *Realm) Members(collection *Object) []Value {
	members := r.Sequence(collection)
	if KindOf(collection) != MapKind {
		return members
	}
	flat := make([]Value, 0, 2*len(members))
	for _, member := range members {
		pair := member.ToObject(r.VM)
		flat = append(flat, orUndefined(pair.GetIdx(0)), orUndefined(pair.GetIdx(1)))
	}
	return flat
}

// OwnProperty gives a property's value, or says which accessors it has.
func (r *Realm) OwnProperty(o *Object, key Value) (value Value, getter, setter bool) {
	descriptor, ok := r.callIntrinsic("Reflect", "getOwnPropertyDescriptor", o, key).(*Object)
	if !ok {
		return nil, false, false
	}
	return descriptor.Get("value"), !IsNullish(descriptor.Get("get")), !IsNullish(descriptor.Get("set"))
}

// FunctionSource is a function's text, even if it has a toString of its own.
func (r *Realm) FunctionSource(f *Object) string {
	return r.Callback(r.BuiltinPrototype("Function").Get("toString")).Invoke(f).String()
}

// BuiltinPrototype returns the prototype of one of the language's constructors.
func (r *Realm) BuiltinPrototype(name string) *Object {
	return r.intrinsic(name).Get("prototype").ToObject(r.VM)
}

// NewBuiltin calls one of the language's constructors, such as Map.
func (r *Realm) NewBuiltin(name string, args ...Value) *Object {
	return r.Construct(r.intrinsic(name), args...)
}

// CallBuiltin calls a static method, such as JSON.parse.
func (r *Realm) CallBuiltin(owner, name string, args ...Value) Value {
	return orUndefined(r.callIntrinsic(owner, name, args...))
}

// Bytes gives the memory of an ArrayBuffer or a view, without copying it.
func (r *Realm) Bytes(v Value) (content []byte, ok bool) {
	o, ok := v.(*Object)
	if !ok {
		return nil, false
	}
	switch KindOf(o) {
	case BufferKind:
		return o.Export().(goja.ArrayBuffer).Bytes(), true
	case ViewKind:
		buffer, offset, length := r.viewed(o)
		if content = buffer.Export().(goja.ArrayBuffer).Bytes(); offset+length > len(content) {
			return nil, true // it is detached
		}
		return content[offset : offset+length], true
	}
	return nil, false
}

func (r *Realm) viewed(view *Object) (buffer *Object, offset, length int) {
	buffer, ok := view.Get("buffer").(*Object)
	if !ok || KindOf(buffer) != BufferKind {
		r.ThrowTypeError("The provided value is not a view of an ArrayBuffer.")
	}
	size := func(name string) int { return int(ToUnsignedLong(orUndefined(view.Get(name)))) }
	return buffer, size("byteOffset"), size("byteLength")
}

// NewBuffer makes an ArrayBuffer that owns content.
func (r *Realm) NewBuffer(content []byte) *Object {
	return r.VM.ToValue(r.VM.NewArrayBuffer(content)).(*Object)
}

// NewBytes makes a Uint8Array that owns content.
func (r *Realm) NewBytes(content []byte) *Object {
	return r.NewBuiltin("Uint8Array", r.NewBuffer(content))
}

// IsIterable reports whether an object has an iterator method.
func IsIterable(o *Object) bool { return !IsNullish(o.GetSymbol(goja.SymIterator)) }
