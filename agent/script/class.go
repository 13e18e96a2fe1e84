package script

import (
	"cmp"

	"github.com/dop251/goja"
)

const (
	yes = goja.FLAG_TRUE
	no  = goja.FLAG_FALSE
)

// A class is an interface as one realm has it, made when it is first needed.
type class struct {
	object    *Object // the interface object or namespace
	prototype *Object
	traps     *goja.ProxyTrapConfig // for an interface with indexed or named properties
}

// Prototype returns the prototype object of an interface.
func (r *Realm) Prototype(name string) *Object { return r.class(r.catalog.definition(name)).prototype }

// InterfaceObject returns an interface's constructor, whatever the page has
// since done to the global of that name.
func (r *Realm) InterfaceObject(name string) *Object {
	return r.class(r.catalog.definition(name)).object
}

func (r *Realm) class(d *definition) *class {
	c := &r.classes[d.index]
	if c.object == nil {
		r.instantiate(d, c)
	}
	return c
}

func (r *Realm) instantiate(d *definition, c *class) {
	if d.Namespace {
		c.object = r.VM.NewObject()
		c.prototype = c.object
	} else {
		c.object = r.newInterfaceObject(d)
		c.prototype = c.object.Get("prototype").(*Object)
		must(c.object.DefineDataProperty("prototype", c.prototype, no, no, no))
	}
	if d.Parent == "Error" {
		must(c.prototype.SetPrototype(r.intrinsic("Error").Get("prototype").(*Object)))
	} else if d.Parent != "" {
		parent := r.class(d.lineage[len(d.lineage)-2])
		must(c.prototype.SetPrototype(parent.prototype))
		must(c.object.SetPrototype(parent.object))
	}
	must(c.prototype.DefineDataPropertySymbol(goja.SymToStringTag, r.String(d.Name), no, yes, no))
	for i := range d.Members {
		switch m := &d.Members[i]; {
		case m.static:
			r.defineMember(c.object, d, m)
		case m.kind == constantMember:
			must(c.object.DefineDataProperty(m.name, m.value(r), no, no, yes))
			must(c.prototype.DefineDataProperty(m.name, m.value(r), no, no, yes))
		case m.iterable != nil:
			m.iterable(r, d, c.prototype)
		case m.onInstance() && d != r.catalog.global:
			r.defineMember(c.prototype, d, m)
		}
	}
	if d.indexed != nil || d.named != nil {
		c.traps = r.exoticTraps(d)
	}
}

func (r *Realm) newInterfaceObject(d *definition) *Object {
	b := &binding{Member: d.construct, realm: r, owner: d}
	object := r.VM.ToValue(func(call goja.ConstructorCall) *Object {
		if d.construct == nil {
			panic(r.VM.NewTypeError("Failed to construct '%s': Illegal constructor", d.Name))
		}
		if call.NewTarget == nil && r.calledAsFunction(d.Name) {
			panic(r.VM.NewTypeError("Failed to construct '%s': Please use the 'new' operator, "+
				"this DOM object constructor cannot be called as a function.", d.Name))
		}
		c := b.begin(r.brand(call.This, d, nil), call.Arguments)
		c.NewTarget = cmp.Or(call.NewTarget, r.classes[d.index].object)
		return b.construct(c)
	}).(*Object)
	length := 0
	if d.construct != nil {
		length = d.construct.required
	}
	r.nameFunction(object, d.Name, length)
	return object
}

// calledAsFunction tells a call from a plain `new`, for which goja gives no
// new.target either. Only a call puts the constructor's own frame on the stack.
func (r *Realm) calledAsFunction(name string) bool {
	top := r.VM.CaptureCallStack(1, r.stacks.frames[:0])
	return len(top) > 0 && top[0].SrcName() == "<native>" && top[0].FuncName() == name
}

func (r *Realm) defineMember(on *Object, owner *definition, m *Member) {
	b := &binding{Member: m, realm: r, owner: owner}
	switch m.kind {
	case propertyMember:
		must(on.DefineDataProperty(m.name, m.value(r), yes, yes, no))
	case methodMember:
		call := m.call(b)
		if m.rejects {
			call = r.rejecting(call)
		}
		f := r.NewFunction(m.name, m.required, call)
		if m.name == discardable {
			r.discarding.method = f
		}
		must(on.DefineDataProperty(m.name, f, yes, yes, yes))
	case attributeMember:
		var setter Value
		if m.set != nil {
			setter = r.NewFunction("set "+m.name, 1, m.set(b))
		} else if m.replaceable {
			setter = r.NewFunction("set "+m.name, 1, func(c goja.FunctionCall) Value {
				this, ok := c.This.(*Object)
				if !ok {
					this = r.Global
				}
				r.Check(this.DefineDataProperty(m.name, c.Argument(0), yes, yes, yes))
				return goja.Undefined()
			})
		}
		must(on.DefineAccessorProperty(m.name, r.NewFunction("get "+m.name, 0, m.call(b)), setter, yes, yes))
	}
}

func (r *Realm) rejecting(call native) native {
	return func(c goja.FunctionCall) (result Value) {
		if thrown := r.VM.Try(func() { result = call(c) }); thrown != nil {
			p := r.NewPromise()
			p.Reject(thrown.Value())
			return p.Object
		}
		return result
	}
}

// NewFunction makes a function object of a Go function.
func (r *Realm) NewFunction(name string, length int, f func(goja.FunctionCall) Value) *Object {
	object := r.VM.ToValue(f).(*Object)
	r.nameFunction(object, name, length)
	return object
}

func (r *Realm) nameFunction(f *Object, name string, length int) {
	must(f.DefineDataProperty("name", r.String(name), no, yes, no))
	if length != 0 {
		must(f.DefineDataProperty("length", r.Int(length), no, yes, no))
	}
}

// must is for operations on objects that the page has not yet been able to touch.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
