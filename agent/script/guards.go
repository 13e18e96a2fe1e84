package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// Limits that turn what would hang or kill goja into V8's RangeError.
const (
	// MaxStringLength is V8's.
	MaxStringLength = 1<<29 - 24
	// maxDenseLength is the longest array that a builtin will walk from end to end.
	maxDenseLength = 1 << 27
	// maxNesting is how deep JSON and flattened arrays may go.
	maxNesting = 5000
)

func (t adjustmentTable) addGuards() {
	t.wrap("Array.prototype", "sort", (*Realm).sort)
	t.wrap("Array.prototype", "fill includes indexOf lastIndexOf join reverse sort copyWithin toSorted toReversed",
		func(r *Realm, c goja.FunctionCall, original native) Value {
			r.guardLength(r.length(c.This))
			return original(c)
		})
	t.wrap("String.prototype", "repeat", func(r *Realm, c goja.FunctionCall, original native) Value {
		r.guardString(c.Argument(0), r.length(c.This))
		return original(c)
	})
	t.wrap("String.prototype", "padStart padEnd", func(r *Realm, c goja.FunctionCall, original native) Value {
		r.guardString(c.Argument(0), 1)
		return original(c)
	})
	t.wrap("Array.prototype", "flat", func(r *Realm, c goja.FunctionCall, original native) Value {
		if depth := c.Argument(0); goja.IsNumber(depth) && depth.ToFloat() > maxNesting {
			r.guardNesting(c.This, 0)
		}
		return original(c)
	})
	t.wrap("JSON", "parse", (*Realm).parseJSON)
	// An error that is its own message recurses without a frame of script.
	t.add("message", func(r *Realm, _ string) { r.wrapBuiltin("Error.prototype", "toString", (*Realm).guardRecursion) })

	t.wrap("Object", "keys values entries getOwnPropertyNames getOwnPropertyDescriptors", (*Realm).revealingAll)
	t.wrap("Object", "hasOwn getOwnPropertyDescriptor defineProperty", (*Realm).revealingKey)
	t.wrap("Reflect", "getOwnPropertyDescriptor defineProperty deleteProperty", (*Realm).revealingKey)
	t.wrap("Reflect", "ownKeys", (*Realm).revealingAll)
	t.wrap("Object.prototype", "hasOwnProperty", func(r *Realm, c goja.FunctionCall, original native) Value {
		r.revealKey(c.This, c.Argument(0))
		return original(c)
	})
	t.wrap("Object", "getOwnPropertySymbols", (*Realm).hidingSlot)
	t.wrap("Reflect", "ownKeys", (*Realm).hidingSlot)
	t.wrap("Object", "getOwnPropertyDescriptors", func(r *Realm, c goja.FunctionCall, original native) Value {
		descriptors := original(c).(*Object)
		must(descriptors.DeleteSymbol(r.slotKey))
		return descriptors
	})
}

func (r *Realm) guardLength(length int) {
	if length > maxDenseLength {
		r.Throw("RangeError", "Invalid array length")
	}
}

func (r *Realm) guardString(count Value, each int) {
	if goja.IsNumber(count) && count.ToFloat()*float64(each) > MaxStringLength {
		r.Throw("RangeError", "Invalid string length")
	}
}

func (r *Realm) guardNesting(v Value, depth int) {
	array, ok := v.(*Object)
	if !ok || array.ClassName() != "Array" {
		return
	}
	if depth > maxNesting {
		r.Throw("RangeError", overflowMessage)
	}
	length := r.length(array)
	r.guardLength(length)
	for i := range int64(length) {
		r.guardNesting(array.GetIdx(i), depth+1)
	}
}

func (r *Realm) guardRecursion(c goja.FunctionCall, original native) Value {
	m := &r.metering
	if m.nativeRecursion > maxNesting/10 {
		r.Throw("RangeError", overflowMessage)
	}
	m.nativeRecursion++
	defer func() { m.nativeRecursion-- }()
	return original(c)
}

func jsonDepth(text string) (deepest int) {
	if strings.Count(text, "[")+strings.Count(text, "{") <= maxNesting {
		return 0
	}
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}

// revealingAll, revealingKey and revealKey make the lazy globals before
// reflection looks for them.
func (r *Realm) revealingAll(c goja.FunctionCall, original native) Value {
	if c.Argument(0) == Value(r.Global) && r.catalog != nil {
		for _, name := range r.catalog.globalNames {
			r.reveal(name)
		}
	}
	return original(c)
}

func (r *Realm) revealingKey(c goja.FunctionCall, original native) Value {
	r.revealKey(c.Argument(0), c.Argument(1))
	return original(c)
}

func (r *Realm) revealKey(target, key Value) {
	if object, ok := target.(*Object); ok && object == r.Global && goja.IsString(key) {
		r.reveal(key.String())
	}
}

func (r *Realm) hidingSlot(c goja.FunctionCall, original native) Value {
	keys := original(c)
	if r.slotOf(c.Argument(0)) == nil {
		return keys
	}
	return r.NewArray(slices.DeleteFunc(r.Sequence(keys), func(key Value) bool { return key.SameAs(r.slotKey) }))
}
