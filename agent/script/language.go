package script

import "github.com/dop251/goja"

// languageInterfaces are in every catalog.
func languageInterfaces() []Interface {
	// When a collector runs differs from run to run, and a page must not. The
	// standard allows one that never collects a weak reference's target.
	type weakRef struct{ target Value }
	type registry struct{ tokens map[Value]bool }
	return []Interface{
		domExceptionInterface(),
		{Name: "WeakRef", Members: []Member{
			Constructor(1, func(_ any, c Call) *weakRef { return &weakRef{weakTarget(c, 0)} }),
			Method("deref", 0, func(_ any, w *weakRef, _ Call) Value { return w.target }),
		}},
		{Name: "FinalizationRegistry", Members: []Member{
			Constructor(1, func(_ any, c Call) *registry {
				c.Callback(0)
				return &registry{map[Value]bool{}}
			}),
			Action("register", 2, func(_ any, f *registry, c Call) {
				if weakTarget(c, 0); c.Has(2) {
					f.tokens[weakTarget(c, 2)] = true
				}
			}),
			Method("unregister", 1, func(_ any, f *registry, c Call) bool {
				token := weakTarget(c, 0)
				defer delete(f.tokens, token)
				return f.tokens[token]
			}),
		}},
	}
}

func weakTarget(c Call, i int) Value {
	switch c.Arg(i).(type) {
	case *Object, *goja.Symbol:
	default:
		c.ThrowTypeError("invalid target")
	}
	return c.Arg(i)
}

const fromAsync = `({async fromAsync(items, map = undefined, self = undefined) {
	const result = typeof this === "function" ? new this() : []
	let length = 0
	const iterable = items[Symbol.asyncIterator] || items[Symbol.iterator] ? items : Array.from(items)
	for await (const item of iterable) {
		result[length] = map === undefined ? item : await map.call(self, item, length)
		length++
	}
	result.length = length
	return result
}}).fromAsync`

// addShims supplies what V8 has and goja lacks.
func (t adjustmentTable) addShims() {
	supply := func(owner, names string, value func(r *Realm, name string) Value) {
		t.add(names, func(r *Realm, name string) {
			if object := r.builtin(owner); object.Get(name) == nil {
				_ = object.DefineDataProperty(name, value(r, name), yes, yes, no) // unless the page has frozen it
			}
		})
	}
	supply("Array", "fromAsync", func(r *Realm, _ string) Value { return r.evaluateOwn(fromAsync) })
	supply("Error", "captureStackTrace", func(r *Realm, name string) Value { return r.NewFunction(name, 2, r.captureStackTrace) })
	supply("Error", "stackTraceLimit", func(r *Realm, _ string) Value { return r.Int(stackTraceLimit) })
	// These are the symbols that esbuild's lowering of `using` falls back on.
	supply("Symbol", "dispose asyncDispose", func(r *Realm, name string) Value {
		return r.callIntrinsic("Symbol", "for", r.String("Symbol."+name))
	})
	t.add("Function", func(r *Realm, name string) { r.replace(r.Global, name, r.replaceFunctionConstructor("function")) })
	t.add("constructor", func(r *Realm, _ string) { r.adjust("Function") })
	t["async function"] = []adjustment{func(r *Realm, _ string) {
		r.replaceFunctionConstructor("async function")
		r.replaceFunctionConstructor("function*")
	}}
}
