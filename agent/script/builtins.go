package script

import (
	"math/bits"
	"reflect"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"miniagent/agent/cost"
)

// An adjustment changes a builtin: to charge for it, to guard it, or to supply it.
// Changing them all would make a realm slow to start, so each is applied just
// before the first code that mentions its name runs.
type adjustment func(r *Realm, name string)

// A wrapper runs in place of a builtin function, which it is given.
type wrapper func(r *Realm, c goja.FunctionCall, original native) Value

type adjustmentTable map[string][]adjustment

var allAdjustments struct {
	sync.Once
	table adjustmentTable
}

func adjustments() adjustmentTable {
	allAdjustments.Do(func() {
		t := adjustmentTable{}
		t.addGuards()
		t.addCharges()
		t.addRegExps()
		t.addShims()
		allAdjustments.table = t
	})
	return allAdjustments.table
}

func (t adjustmentTable) add(names string, a adjustment) {
	for name := range strings.FieldsSeq(names) {
		t[name] = append(t[name], a)
	}
}

// wrap puts w around the methods with these names of an object such as "Array.prototype".
func (t adjustmentTable) wrap(owner, names string, w wrapper) {
	t.add(names, func(r *Realm, name string) { r.wrapBuiltin(owner, name, w) })
}

// charge wraps methods on the model clock only, and has f charge after each call.
func (t adjustmentTable) charge(owner, names string, f func(r *Realm, c goja.FunctionCall, result Value)) {
	t.add(names, func(r *Realm, name string) {
		if r.Meter.Modelled() {
			r.wrapBuiltin(owner, name, func(r *Realm, c goja.FunctionCall, original native) Value {
				result := original(c)
				f(r, c, result)
				return result
			})
		}
	})
}

func (r *Realm) adjust(name string) {
	if !r.adjusted[name] {
		r.adjusted[name] = true
		for _, a := range adjustments()[name] {
			a(r, name)
		}
	}
}

// builtin finds an object such as "Math", "Array.prototype" or "TypedArray.prototype".
func (r *Realm) builtin(path string) *Object {
	switch name, prototype := strings.CutSuffix(path, ".prototype"); {
	case path == "":
		return r.Global
	case name == "TypedArray":
		return r.builtin("Uint8Array.prototype").Prototype()
	case prototype:
		return orUndefined(r.intrinsic(name).Get("prototype")).ToObject(r.VM)
	default:
		return r.intrinsic(name)
	}
}

func (r *Realm) wrapBuiltin(owner, name string, w wrapper) {
	object := r.builtin(owner)
	f := r.Callback(object.Get(name))
	if f == nil {
		return
	}
	length := int(orUndefined(f.Object.Get("length")).ToInteger())
	r.replace(object, name, r.NewFunction(name, length, func(c goja.FunctionCall) Value { return w(r, c, f.call) }))
}

// replace sets a builtin's property, unless the page has frozen it.
func (r *Realm) replace(object *Object, name string, v Value) {
	_ = object.DefineDataProperty(name, v, goja.FLAG_NOT_SET, goja.FLAG_NOT_SET, goja.FLAG_NOT_SET)
}

// length is the size of a string, array, typed array, Map or Set, and otherwise
// zero. It runs no script, short of a getter on a subclass.
func (r *Realm) length(v Value) int {
	switch v := v.(type) {
	case goja.String:
		return v.Length()
	case *Object:
		// These are the objects that goja would export as slices.
		if t := v.ExportType(); t != nil && t.Kind() == reflect.Slice {
			size := v.Get("length")
			if size == nil {
				size = v.Get("size")
			}
			if size != nil && goja.IsNumber(size) {
				return int(size.ToInteger())
			}
		}
	}
	return 0
}

// each charges an Op for each call.
func each(op cost.Op) func(*Realm, goja.FunctionCall, Value) {
	return func(r *Realm, _ goja.FunctionCall, _ Value) { r.Meter.Add(op, 1) }
}

// byKey is each for a method whose first argument is a key.
func byKey(op cost.Op) func(*Realm, goja.FunctionCall, Value) {
	return func(r *Realm, c goja.FunctionCall, _ Value) {
		if r.Meter.Add(op, 1); goja.IsString(c.Argument(0)) {
			r.Meter.Add(cost.MapTextKey, 1)
		}
	}
}

// by charges for a call, and an Op for each unit of its size.
func by(op cost.Op, size func(r *Realm, c goja.FunctionCall, result Value) int) func(*Realm, goja.FunctionCall, Value) {
	return func(r *Realm, c goja.FunctionCall, result Value) {
		r.Meter.Add(cost.Builtin, 1)
		r.Meter.Add(op, size(r, c, result))
	}
}

// keeping also charges for the items of a long result, if they are on the heap.
// The collector must copy those, where it drops short-lived ones for nothing.
func keeping(charge func(*Realm, goja.FunctionCall, Value)) func(*Realm, goja.FunctionCall, Value) {
	const long = 2000
	return func(r *Realm, c goja.FunctionCall, result Value) {
		charge(r, c, result)
		if list, ok := result.(*Object); ok && r.length(list) >= long {
			switch list.GetIdx(0).(type) {
			case *Object, goja.String:
				r.Meter.Add(cost.ElementKept, r.length(list))
			}
		}
	}
}

// chargeJSON takes the commas and brackets of a text for its number of values.
func (r *Realm) chargeJSON(json Value, character, value cost.Op) {
	if text, ok := json.(goja.String); ok {
		plain := text.String()
		r.Meter.Add(cost.Builtin, 1)
		r.Meter.Add(character, text.Length())
		r.Meter.Add(value, strings.Count(plain, ",")+strings.Count(plain, "{")+strings.Count(plain, "["))
	}
}

func thisSize(r *Realm, c goja.FunctionCall, _ Value) int        { return r.length(c.This) }
func resultSize(r *Realm, _ goja.FunctionCall, result Value) int { return r.length(result) }
func argumentSize(r *Realm, c goja.FunctionCall, _ Value) int    { return r.length(c.Argument(0)) }
func argumentCount(_ *Realm, c goja.FunctionCall, _ Value) int   { return len(c.Arguments) }

// searchedSize is how far indexOf went, or on average includes.
func searchedSize(r *Realm, c goja.FunctionCall, result Value) int {
	size, from := r.length(c.This), 0
	if goja.IsNumber(c.Argument(1)) {
		from = int(min(max(c.Argument(1).ToInteger(), 0), int64(size)))
	}
	if !goja.IsNumber(result) && result.ToBoolean() {
		return (size - from) / 2
	} else if goja.IsNumber(result) && result.ToInteger() >= 0 {
		return max(int(result.ToInteger())-from, 0)
	}
	return size - from
}

func splicedSize(r *Realm, c goja.FunctionCall, result Value) int {
	moved := 0
	if start := c.Argument(0); goja.IsNumber(start) && start.ToInteger() >= 0 {
		moved = int(max(int64(r.length(c.This))-start.ToInteger(), 0))
	}
	return moved + r.length(result)
}

func sortSteps(r *Realm, _ goja.FunctionCall, result Value) int {
	n := r.length(result)
	return n * bits.Len(uint(n))
}

func keyCount(from int) func(*Realm, goja.FunctionCall, Value) int {
	return func(_ *Realm, c goja.FunctionCall, result Value) (keys int) {
		sources := []Value{result}
		if from >= 0 {
			sources = c.Arguments[min(from, len(c.Arguments)):]
		}
		for _, source := range sources {
			if o, ok := source.(*Object); ok && !isProxy(o) {
				keys += len(o.Keys())
			}
		}
		return keys
	}
}

// addCharges lists the builtins whose time depends on size, or is well above a
// call's. The callbacks that they run are charged by their own ticks.
func (t adjustmentTable) addCharges() {
	for _, list := range []string{"Array.prototype", "TypedArray.prototype"} {
		t.charge(list, "indexOf includes", by(cost.ElementScanned, searchedSize))
		t.charge(list, "lastIndexOf reverse fill copyWithin", by(cost.ElementCopied, thisSize))
		t.charge(list, "slice concat toReversed toSpliced with", by(cost.ElementCopied, resultSize))
		t.charge(list, "filter forEach reduce reduceRight", by(cost.ElementVisited, thisSize))
		t.charge(list, "map", keeping(by(cost.ElementVisited, thisSize)))
		t.charge(list, "sort toSorted", func(r *Realm, c goja.FunctionCall, result Value) {
			step := cost.SortStep
			if list != "Array.prototype" && len(c.Arguments) == 0 {
				step = cost.NativeSortStep
			}
			by(step, sortSteps)(r, c, result)
		})
		t.charge(list, "join", func(r *Realm, c goja.FunctionCall, result Value) {
			by(cost.Substring, thisSize)(r, c, result)
			r.Meter.Add(cost.Character, r.length(result))
		})
	}
	t.charge("TypedArray.prototype", "set", by(cost.ElementCopied, argumentSize))
	t.charge("Array.prototype", "splice", by(cost.ElementCopied, splicedSize))
	t.charge("Array.prototype", "unshift", by(cost.ElementCopied, thisSize))
	t.charge("Array.prototype", "flat flatMap", by(cost.ElementListed, resultSize))
	t.charge("Array.prototype", "shift find findIndex findLast findLastIndex some every", each(cost.Builtin))
	t.charge("Array", "from", keeping(by(cost.ElementListed, resultSize)))

	t.charge("String.prototype", "indexOf includes", by(cost.CharacterScanned, searchedSize))
	t.charge("String.prototype", "toLowerCase toUpperCase normalize padStart padEnd concat", by(cost.Character, resultSize))
	t.charge("String.prototype", "slice substring substr trim trimStart trimEnd startsWith endsWith lastIndexOf repeat", each(cost.Builtin))
	t.charge("String.prototype", "localeCompare", each(cost.LocaleCompare))
	t.charge("String", "fromCharCode fromCodePoint", by(cost.Character, argumentCount))
	t.charge("", "encodeURI encodeURIComponent decodeURI decodeURIComponent", by(cost.JSONStringify, resultSize))
	t.charge("JSON", "parse", func(r *Realm, c goja.FunctionCall, _ Value) {
		r.chargeJSON(c.Argument(0), cost.JSONParse, cost.JSONValueParsed)
	})
	t.charge("JSON", "stringify", func(r *Realm, _ goja.FunctionCall, text Value) {
		r.chargeJSON(text, cost.JSONStringify, cost.JSONValueWritten)
	})

	for _, weak := range []string{"", "Weak"} {
		t.charge(weak+"Map.prototype", "get has delete", byKey(cost.MapAccess))
		t.charge(weak+"Set.prototype", "has delete", byKey(cost.MapAccess))
		t.charge(weak+"Map.prototype", "set", byKey(cost.MapInsert))
		t.charge(weak+"Set.prototype", "add", byKey(cost.MapInsert))
	}
	t.charge("Object", "keys values entries getOwnPropertyNames", by(cost.Key, resultSize))
	t.charge("Object", "assign", by(cost.Key, keyCount(1)))
	t.charge("Object", "fromEntries", by(cost.KeyCopied, keyCount(-1)))
	t.charge("Object", "groupBy", by(cost.MapAccess, argumentSize))
	t.charge("Object", "defineProperty freeze setPrototypeOf getOwnPropertyDescriptor", each(cost.Reflection))
	t.charge("Reflect", "get set has ownKeys deleteProperty", each(cost.Reflection))

	t.charge("Number.prototype", "toFixed toPrecision toExponential", each(cost.NumberFormat))
	t.charge("Date.prototype", "toISOString toJSON toDateString toUTCString", each(cost.NumberFormat))
	t.charge("Math", "sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log2 log10 log1p pow hypot cbrt random", each(cost.Transcendental))
}
