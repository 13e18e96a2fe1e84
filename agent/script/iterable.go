package script

import "github.com/dop251/goja"

// ValueIterable gives an Indexed interface an array's entries, keys, values and forEach.
func ValueIterable() Member {
	return Member{kind: iterableMember, iterable: func(r *Realm, _ *definition, prototype *Object) {
		for _, name := range []string{"entries", "keys", "values", "forEach"} {
			must(prototype.DefineDataProperty(name, r.arrayMethod(name), yes, yes, yes))
		}
	}}
}

// Unscopable hides members from the scope of an inline handler, so that
// onclick="remove()" calls the page's own function.
func Unscopable(names ...string) Member {
	return Member{kind: iterableMember, iterable: func(r *Realm, _ *definition, prototype *Object) {
		hidden := r.VM.CreateObject(nil)
		for _, name := range names {
			must(hidden.Set(name, true))
		}
		must(prototype.DefineDataPropertySymbol(goja.SymUnscopables, hidden, no, yes, no))
	}}
}

// PairIterable declares entries, keys, values, forEach and an iterator over the
// pairs that pair returns by position, until it returns false.
func PairIterable[G, T any](pair func(g G, this T, i int) (key, value Value, ok bool)) Member {
	iterator := func(name string, pick func(r *Realm, key, value Value) Value) Member {
		return Method(name, 0, func(g G, this T, c Call) *Object {
			i := 0
			return c.Realm.NewIterator(c.binding.owner.Name+" Iterator", func() Value {
				key, value, ok := pair(g, this, i)
				if !ok {
					return nil
				}
				i++
				return pick(c.Realm, key, value)
			})
		})
	}
	members := []Member{
		iterator("entries", func(r *Realm, key, value Value) Value { return r.VM.NewArray(key, value) }),
		iterator("keys", func(_ *Realm, key, _ Value) Value { return key }),
		iterator("values", func(_ *Realm, _, value Value) Value { return value }),
		Action("forEach", 1, func(g G, this T, c Call) {
			f, thisArg := c.Callback(0), c.Arg(1)
			for i := 0; ; i++ {
				key, value, ok := pair(g, this, i)
				if !ok {
					return
				}
				f.Invoke(thisArg, value, key, c.This)
			}
		}),
	}
	return Member{kind: iterableMember, iterable: func(r *Realm, owner *definition, prototype *Object) {
		for i := range members {
			r.defineMember(prototype, owner, &members[i])
		}
		must(prototype.DefineDataPropertySymbol(goja.SymIterator, prototype.Get("entries"), yes, yes, no))
	}}
}

// NewIterator makes an iterator over what next returns, until that is nil.
func (r *Realm) NewIterator(tag string, next func() Value) *Object {
	prototype := r.VM.CreateObject(r.intrinsic("Iterator").Get("prototype").(*Object))
	must(prototype.DefineDataPropertySymbol(goja.SymToStringTag, r.String(tag), no, yes, no))
	must(prototype.DefineDataProperty("next", r.NewFunction("next", 0, func(goja.FunctionCall) Value {
		v, result := next(), r.VM.NewObject()
		must(result.DefineDataProperty("value", orUndefined(v), yes, yes, yes))
		must(result.DefineDataProperty("done", r.Bool(v == nil), yes, yes, yes))
		return result
	}), yes, yes, yes))
	return r.VM.CreateObject(prototype)
}

func (r *Realm) arrayMethod(name string) Value {
	return r.intrinsic("Array").Get("prototype").(*Object).Get(name)
}
