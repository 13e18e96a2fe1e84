package script

import (
	"bytes"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"miniagent/agent/cost"
)

// maxCloneDepth is about where Chromium's serializer runs out of stack.
const maxCloneDepth = 10_000

// A Clone is a value outside any realm. The zero Clone is undefined.
//
// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
type Clone struct {
	primitive Value // the engine's primitives belong to no realm
	object    *clonedObject
}

// IsPrimitive reports whether reading c makes no object, and so cannot fail.
func (c Clone) IsPrimitive() bool { return c.object == nil }

type clonedObject struct {
	kind      Kind
	class     string // the constructor of an error or a view, or the interface of a platform object
	platform  any
	content   []byte
	moved     bool    // content was transferred, so the first reader may have it
	arguments []Clone // of the constructor
	members   []Clone // of a Map or Set
	keys      []string
	values    []Clone
}

// A Cloner extends cloning to a host's platform objects.
type Cloner struct {
	// Serialize returns what stands for a wrapper outside the realm, or nil if
	// it cannot be cloned.
	Serialize func(wrapper *Object) any
	// Deserialize makes a wrapper of an interface from that.
	Deserialize func(name string, value any) *Object
}

type serializer struct {
	*Realm
	cloner   Cloner
	seen     map[*Object]*clonedObject
	transfer []*Object
	depth    int
}

// Serialize copies v, and detaches the ArrayBuffers in transfer. It throws a
// DataCloneError for what cannot be copied.
func (r *Realm) Serialize(v Value, transfer []*Object, cloner Cloner) Clone {
	s := serializer{Realm: r, cloner: cloner, transfer: transfer}
	clone := s.value(v)
	for _, o := range transfer {
		if KindOf(o) == BufferKind && !o.Export().(goja.ArrayBuffer).Detach() {
			s.refuse("A detached ArrayBuffer")
		}
	}
	return clone
}

func (s *serializer) refuse(what string) { s.Throw("DataCloneError", what+" could not be cloned.") }

func (s *serializer) value(v Value) Clone {
	s.Meter.Add(cost.CloneValue, 1)
	switch v := v.(type) {
	case *goja.Symbol:
		s.refuse("Symbol(" + v.String() + ")")
	case goja.String:
		s.Meter.Add(cost.CloneByte, v.Length())
	case *Object:
		if s.seen[v] == nil {
			s.object(v)
		}
		return Clone{object: s.seen[v]}
	}
	return Clone{primitive: v}
}

func (s *serializer) values(list ...Value) []Clone {
	clones := make([]Clone, len(list))
	for i, v := range list {
		clones[i] = s.value(v)
	}
	return clones
}

func (s *serializer) object(o *Object) {
	if s.depth++; s.depth > maxCloneDepth {
		s.Throw("RangeError", "Maximum call stack size exceeded")
	}
	if s.seen == nil {
		s.seen = map[*Object]*clonedObject{}
	}
	c := &clonedObject{kind: KindOf(o), class: s.InterfaceOf(o)}
	s.seen[o] = c
	if c.class == "" {
		s.builtin(o, c)
	} else if c.platform = s.cloner.Serialize(o); c.platform == nil {
		s.refuse(c.class + " object")
	}
	s.depth--
}

func (s *serializer) builtin(o *Object, c *clonedObject) {
	switch c.kind {
	case PlainKind:
		if tag := orUndefined(o.GetSymbol(goja.SymToStringTag)).String(); tag == "Generator" || strings.HasSuffix(tag, " Iterator") {
			s.refuse("[object " + tag + "]")
		}
		s.properties(o, c, o.Keys())
	case ArrayKind:
		c.arguments = s.values(o.Get("length"))
		s.properties(o, c, o.Keys())
	case ErrorKind:
		c.class = "Error"
		known := []string{"EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"}
		if name := orUndefined(o.Get("name")).String(); slices.Contains(known, name) {
			c.class = name
		}
		s.properties(o, c, slices.DeleteFunc(o.GetOwnPropertyNames(), func(key string) bool {
			return key != "message" && key != "stack" && key != "cause"
		}))
	case DateKind:
		c.arguments = s.values(s.Callback(s.BuiltinPrototype("Date").Get("getTime")).Invoke(o))
	case RegExpKind:
		c.arguments = s.values(o.Get("source"), o.Get("flags"))
	case BoxedKind:
		c.arguments = s.values(s.Unbox(o))
	case MapKind, SetKind:
		c.members = s.values(s.Members(o)...)
	case BufferKind:
		buffer := o.Export().(goja.ArrayBuffer)
		if buffer.Detached() {
			s.refuse("A detached ArrayBuffer")
		}
		if c.content, c.moved = buffer.Bytes(), slices.Contains(s.transfer, o); !c.moved {
			s.Meter.Add(cost.CloneByte, len(c.content))
			c.content = bytes.Clone(c.content)
		}
	case ViewKind:
		buffer, offset, length := s.viewed(o)
		if c.class = orUndefined(o.GetSymbol(goja.SymToStringTag)).String(); c.class != "DataView" {
			length = ToLong(orUndefined(o.Get("length")))
		}
		c.arguments = s.values(buffer, s.Int(offset), s.Int(length))
	case FunctionKind:
		s.refuse(s.FunctionSource(o))
	case PromiseKind, WeakKind:
		s.refuse("#<" + orUndefined(o.GetSymbol(goja.SymToStringTag)).String() + ">")
	default:
		s.refuse("#<Object>")
	}
}

func (s *serializer) properties(o *Object, c *clonedObject, keys []string) {
	c.keys, c.values = keys[:0], make([]Clone, 0, len(keys))
	for _, key := range keys {
		if v := o.Get(key); v != nil { // a getter may have deleted it
			c.keys, c.values = append(c.keys, key), append(c.values, s.value(v))
		}
	}
}

type deserializer struct {
	*Realm
	cloner Cloner
	made   map[*clonedObject]*Object
}

// Deserialize makes a value of a clone.
func (r *Realm) Deserialize(c Clone, cloner Cloner) Value {
	d := deserializer{Realm: r, cloner: cloner}
	return d.value(c)
}

func (d *deserializer) value(clone Clone) Value {
	d.Meter.Add(cost.CloneValue, 1)
	c := clone.object
	if c == nil {
		return orUndefined(clone.primitive)
	}
	if o := d.made[c]; o != nil {
		return o
	}
	if d.made == nil {
		d.made = map[*clonedObject]*Object{}
	}
	o := d.create(c)
	d.made[c] = o
	for i, key := range c.keys {
		d.Check(o.DefineDataProperty(key, d.value(c.values[i]), yes, yes, goja.ToFlag(c.kind != ErrorKind)))
	}
	if len(c.members) > 0 {
		method, arity := "add", 1
		if c.kind == MapKind {
			method, arity = "set", 2
		}
		add := d.Callback(o.Get(method))
		for member := range slices.Chunk(c.members, arity) {
			add.Invoke(o, d.values(member)...)
		}
	}
	return o
}

func (d *deserializer) values(clones []Clone) []Value {
	list := make([]Value, len(clones))
	for i, clone := range clones {
		list[i] = d.value(clone)
	}
	return list
}

func (d *deserializer) create(c *clonedObject) *Object {
	if c.platform != nil {
		return d.cloner.Deserialize(c.class, c.platform)
	}
	class, arguments := c.class, d.values(c.arguments)
	switch c.kind {
	case PlainKind:
		return d.VM.NewObject()
	case BoxedKind:
		return arguments[0].ToObject(d.VM)
	case BufferKind:
		if c.moved {
			return d.NewBuffer(c.content)
		}
		return d.NewBuffer(bytes.Clone(c.content))
	case ArrayKind:
		class = "Array"
	case DateKind:
		class = "Date"
	case RegExpKind:
		class = "RegExp"
	case MapKind:
		class = "Map"
	case SetKind:
		class = "Set"
	}
	return d.NewBuiltin(class, arguments...)
}
