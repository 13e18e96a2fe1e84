package script

import (
	"github.com/dop251/goja"

	"miniagent/agent/cost"
)

// MaxBufferBytes is the largest ArrayBuffer or typed array that script may make.
const MaxBufferBytes = 1 << 31

// helpers returns the object with the functions that the rewriter calls.
func (r *Realm) helpers() *Object {
	if r.helperObject != nil {
		return r.helperObject
	}
	r.helperObject = r.VM.CreateObject(nil)
	add := func(name string, f native) {
		must(r.helperObject.DefineDataProperty(name, r.VM.ToValue(f), no, no, no))
	}
	unary := func(name string, f func(Value) Value) {
		add(name, func(c goja.FunctionCall) Value { return f(c.Argument(0)) })
	}
	unary("stack", r.restyleStack)
	unary("eval", r.meterEval)
	unary("indirect", r.indirectEval)
	unary("spread", r.chargeSpread)
	unary("await", func(v Value) Value {
		r.detail.next = reaction{promise: AsPromise(v)}
		return v
	})
	unary("driver", r.newDriver)
	unary("strings", func(v Value) Value { return v })
	add("template", keptTemplate)
	add("exec", r.exec)
	add("discard", r.callDiscarding)
	add("construct", r.chargeConstruction)
	add("import", func(c goja.FunctionCall) Value {
		return r.importDynamically(c.This.Export().(*instance), c.Argument(0), c.Argument(1))
	})
	add("importer", func(c goja.FunctionCall) Value {
		return r.NewObject(Field{"meta", c.This.Export().(*instance).importMeta()})
	})
	return r.helperObject
}

// mostFastKeys is how many properties V8 copies as one block.
const mostFastKeys = 128

func (r *Realm) chargeSpread(v Value) Value {
	if o, ok := v.(*Object); ok && !isProxy(o) {
		switch {
		case o.ClassName() == "Array":
			r.Meter.Add(cost.ElementCopied, r.length(o))
		case o.GetSymbol(goja.SymIterator) == nil:
			op, keys := cost.Key, len(o.Keys())
			if keys > mostFastKeys {
				op = cost.KeyCopied
			}
			r.Meter.Add(op, keys)
		default:
			r.Meter.Add(cost.ElementListed, r.length(o))
		}
	}
	return v
}

// bytesPerItem is nonzero for the constructors that allocate by their argument.
func bytesPerItem(constructor string) int {
	switch constructor {
	case "ArrayBuffer", "Int8Array", "Uint8Array", "Uint8ClampedArray":
		return 1
	case "Int16Array", "Uint16Array", "Float16Array":
		return 2
	case "Int32Array", "Uint32Array", "Float32Array":
		return 4
	case "Float64Array", "BigInt64Array", "BigUint64Array":
		return 8
	}
	return 0
}

func isSizedConstructor(name string) bool {
	switch name {
	case "Array", "Error", "TypeError", "RangeError", "RegExp", "Date":
		return true
	}
	return bytesPerItem(name) > 0
}

// chargeConstruction is given a constructor's first argument and its name.
func (r *Realm) chargeConstruction(c goja.FunctionCall) Value {
	arg, name := c.Argument(0), c.Argument(1).String()
	items := r.length(arg)
	if goja.IsNumber(arg) {
		items = int(min(max(arg.ToInteger(), 0), 1<<53))
	}
	switch size := bytesPerItem(name); {
	case size > 0:
		if items*size > MaxBufferBytes {
			r.Throw("RangeError", "Array buffer allocation failed")
		}
		r.Meter.Add(cost.Buffer, 1)
		r.Meter.Add(cost.ElementCopied, items*size/8)
	case name == "Array":
		r.Meter.Add(cost.ElementCopied, min(items, maxDenseLength))
	case name == "RegExp" || name == "Date":
		r.Meter.Add(cost.NumberFormat, 1)
	default:
		r.Meter.Add(cost.Throw, 1)
	}
	return arg
}
