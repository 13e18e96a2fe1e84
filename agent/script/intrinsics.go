package script

import "github.com/dop251/goja"

// intrinsics holds the builtins that a realm relies on, whatever the page has
// done to the globals of those names.
type intrinsics struct {
	objects   map[string]*Object
	functions map[[2]string]native
	then      *Callback
}

func (r *Realm) saveIntrinsics() {
	r.intrinsics = intrinsics{objects: map[string]*Object{}, functions: map[[2]string]native{}}
	for _, name := range [...]string{"Object", "Array", "Promise", "Reflect", "Error", "TypeError", "RangeError", "SyntaxError", "eval"} {
		r.intrinsic(name)
	}
	r.intrinsics.then = r.Callback(r.intrinsic("Promise").Get("prototype").(*Object).Get("then"))
}

func (r *Realm) intrinsic(name string) *Object {
	object := r.intrinsics.objects[name]
	if object == nil {
		object = r.Global.Get(name).ToObject(r.VM)
		r.intrinsics.objects[name] = object
	}
	return object
}

// callIntrinsic calls a static method, such as Reflect.get, as it was when first used.
func (r *Realm) callIntrinsic(owner, name string, args ...Value) Value {
	f := r.intrinsics.functions[[2]string{owner, name}]
	if f == nil {
		r.adjust(name)
		f = r.Callback(r.intrinsic(owner).Get(name)).call
		r.intrinsics.functions[[2]string{owner, name}] = f
	}
	return f(goja.FunctionCall{This: goja.Undefined(), Arguments: args})
}
