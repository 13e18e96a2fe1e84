package script

import (
	"fmt"
	"maps"
	"slices"

	"github.com/dop251/goja"
)

// linkage is what linking gives a module.
type linkage struct {
	linked    bool
	namespace *Object
	// start runs the body, and returns a promise if it awaits.
	start func() Value
}

// link binds the imports of a graph to its exports. It throws, before any
// module has run, if one is invalid or asks for a name that is not exported.
func (r *Realm) link(root *module) {
	var graph []*module
	seen := map[*module]bool{}
	var gather func(m *module)
	gather = func(m *module) {
		if m.invalid != nil {
			panic(m.invalid)
		}
		if !seen[m] && !m.linked && m.instance != nil {
			seen[m], graph = true, append(graph, m)
			for _, child := range m.requires {
				gather(child)
			}
		}
	}
	gather(root)
	for _, m := range graph {
		r.declareExports(m)
	}
	scopes := make([]*Object, len(graph))
	for i, m := range graph {
		scopes[i] = r.bindImports(m)
	}
	for i, m := range graph {
		r.instantiateModule(m, scopes[i])
	}
}

// declareExports gives each export a getter that throws until the body supplies the real one.
func (r *Realm) declareExports(m *module) {
	m.getters = map[string]func() Value{}
	for _, name := range m.instance.module.exports {
		m.getters[name.outer] = func() Value {
			panic(r.Construct(r.intrinsic("ReferenceError"), r.String("Cannot access '"+name.local+"' before initialization")))
		}
	}
}

// exporters maps each name that m exports, through `export *` too, to the module that has its getter.
func (m *module) exporters(into map[string]*module, seen map[*module]bool) map[string]*module {
	direct := len(seen) == 0
	seen[m] = true
	for name := range m.getters {
		if into[name] == nil && (direct || name != "default") {
			into[name] = m
		}
	}
	for i, child := range m.requires {
		if m.instance.module.requests[i].exportAll && !seen[child] {
			child.exporters(into, seen)
		}
	}
	return into
}

func (r *Realm) liveBinding(from *module, name string) Value {
	return r.VM.ToValue(func(goja.FunctionCall) Value { return from.getters[name]() })
}

// bindImports makes the object whose properties a module sees as its imports.
func (r *Realm) bindImports(m *module) *Object {
	scope := r.VM.CreateObject(nil)
	for i, request := range m.instance.module.requests {
		child := m.requires[i]
		for _, name := range request.names {
			if name.outer == "*" {
				must(scope.DefineDataProperty(name.local, r.namespace(child), no, yes, no))
				continue
			}
			from := child
			if child.getters[name.outer] == nil {
				from = child.exporters(map[string]*module{}, map[*module]bool{})[name.outer]
			}
			if from == nil {
				message := fmt.Sprintf("The requested module '%s' does not provide an export named '%s'", request.specifier, name.outer)
				m.invalid = r.locatedError("SyntaxError", message, m.instance.entry("").At)
				panic(m.invalid)
			}
			must(scope.DefineAccessorProperty(name.local, r.liveBinding(from, name.outer), nil, yes, no))
		}
	}
	return scope
}

func (r *Realm) instantiateModule(m *module, scope *Object) {
	syntax := m.instance.module
	body := r.Callback(r.Callback(r.run(m.instance.program)).Invoke(scope))
	accept := func(getters Value) {
		for i, name := range syntax.exports {
			get := r.Callback(getters.(*Object).GetIdx(int64(i)))
			m.getters[name.outer] = func() Value { return get.Invoke(nil) }
		}
	}
	m.linked = true
	if syntax.awaits {
		m.start = func() Value {
			return body.Invoke(nil, r.VM.ToValue(func(c goja.FunctionCall) Value {
				accept(c.Argument(0))
				return nil
			}))
		}
		return
	}
	generator := body.Invoke(nil).(*Object)
	next := r.Callback(generator.Get("next"))
	accept(next.Invoke(generator).(*Object).Get("value"))
	m.start = func() Value { return next.Invoke(generator) }
}

func (r *Realm) namespace(m *module) *Object {
	if m.namespace == nil {
		m.namespace = r.VM.CreateObject(nil)
		exporters := m.exporters(map[string]*module{}, map[*module]bool{})
		for _, name := range slices.Sorted(maps.Keys(exporters)) {
			must(m.namespace.DefineAccessorProperty(name, r.liveBinding(exporters[name], name), nil, no, yes))
		}
		must(m.namespace.DefineDataPropertySymbol(goja.SymToStringTag, r.String("Module"), no, no, no))
		r.callIntrinsic("Object", "preventExtensions", m.namespace)
	}
	return m.namespace
}
