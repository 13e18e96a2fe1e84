package script

import "github.com/dop251/goja"

// AsyncIterable declares values and an asynchronous iterator. start returns the
// iterator's next and return methods.
func AsyncIterable[G, T any](start func(G, T, Call) (next, stop func() *Promise)) Member {
	values := Method("values", 0, func(g G, this T, c Call) *Object {
		return c.Realm.NewAsyncIterator(start(g, this, c))
	})
	return Member{kind: iterableMember, iterable: func(r *Realm, owner *definition, prototype *Object) {
		r.defineMember(prototype, owner, &values)
		must(prototype.DefineDataPropertySymbol(goja.SymAsyncIterator, prototype.Get("values"), yes, yes, no))
	}}
}

// NewAsyncIterator makes an iterator whose next and return methods give the
// promises of {value, done} that next and stop make.
func (r *Realm) NewAsyncIterator(next, stop func() *Promise) *Object {
	iterator := r.NewObject(
		Field{"next", r.NewFunction("next", 0, func(goja.FunctionCall) Value { return next().Object })},
		Field{"return", r.NewFunction("return", 0, func(goja.FunctionCall) Value { return stop().Object })},
	)
	r.iterateItself(iterator)
	return iterator
}

func (r *Realm) iterateItself(iterator *Object) {
	itself := r.NewFunction("[Symbol.asyncIterator]", 0, func(c goja.FunctionCall) Value { return c.This })
	must(iterator.DefineDataPropertySymbol(goja.SymAsyncIterator, itself, yes, yes, no))
}
