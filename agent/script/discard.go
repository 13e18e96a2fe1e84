package script

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

// discardable names the method whose promise most callers throw away, and for
// which making one is a third of the work.
const discardable = "postTask"

// discarding tells a native method that nobody will see its result.
type discarding struct {
	method *Object // the realm's own, once it has been made
	active bool    // the call that is about to begin is of it
}

// discard rewrites an expression whose value is unused.
func (w *rewriter) discard(e ast.Expression) ast.Expression {
	call, ok := e.(*ast.CallExpression)
	if !ok || w.scope.topLevel {
		return e // a script's last statement gives its value
	}
	dot, ok := call.Callee.(*ast.DotExpression)
	if !ok || dot.Identifier.Name != discardable || identifier(dot.Left) != "scheduler" {
		return e
	}
	return w.helper("discard", slices.Insert(call.ArgumentList, 0, dot.Left)...)
}

func (r *Realm) callDiscarding(c goja.FunctionCall) Value {
	this := c.Argument(0)
	f := r.Callback(this.ToObject(r.VM).Get(discardable))
	if f == nil {
		r.ThrowTypeError("scheduler." + discardable + " is not a function")
	}
	r.discarding.active = f.Object == r.discarding.method
	defer func() { r.discarding.active = false }()
	return f.Invoke(this, c.Arguments[1:]...)
}

// ResultPromise is the promise that a method is to return. It must be asked for
// before any script can run. If the caller discards the result, it has no Object
// until there is a rejection that may need reporting.
func (r *Realm) ResultPromise() *Promise {
	if r.discarding.active {
		r.discarding.active = false
		return &Promise{realm: r}
	}
	return r.NewPromise()
}
