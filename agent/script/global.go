package script

import "github.com/dop251/goja"

// Install makes the realm's global object implement the catalog's global
// interface, with value behind it. Every member's function receives host.
//
// A page uses few of the hundreds of globals, so none is made until its name is
// looked up. Lookups that miss the global object reach a proxy in its prototype
// chain, where Web IDL puts a window's named properties.
func (r *Realm) Install(catalog *Catalog, host, value any) {
	r.catalog, r.host = catalog, host
	r.classes = make([]class, len(catalog.all))
	prototype := r.class(catalog.global).prototype
	rest := r.VM.CreateObject(prototype.Prototype())
	r.globalSlot = r.slotOf(r.brand(r.Global, catalog.global, value))

	find := func(_ *Object, name string, _ Value) Value {
		if r.reveal(name) {
			return r.Global.Get(name)
		}
		if v := rest.Get(name); v != nil || catalog.global.named == nil {
			return v
		}
		return catalog.global.named.get(r, value, name)
	}
	names := r.VM.NewProxy(rest, &goja.ProxyTrapConfig{
		HasAndGet: find,
		Get:       func(_ *Object, name string, _ Value) Value { return orUndefined(find(nil, name, nil)) },
		Has:       func(_ *Object, name string) bool { return r.reveal(name) || find(nil, name, nil) != nil },
		Set: func(_ *Object, name string, v, receiver Value) bool {
			if r.reveal(name) {
				return r.reflectSet(r.Global, name, v, receiver)
			}
			return r.reflectSet(rest, name, v, receiver)
		},
	})
	must(prototype.SetPrototype(r.VM.ToValue(names).(*Object)))
	must(r.Global.SetPrototype(prototype))
}

// reveal defines a lazy global, and reports whether this call did so.
func (r *Realm) reveal(name string) bool {
	if r.catalog == nil {
		return false
	}
	g, ok := r.catalog.globals[name]
	if !ok || r.revealed[name] {
		return false
	}
	r.revealed[name] = true
	if g.member != nil {
		r.defineMember(r.Global, g.owner, g.member)
	} else {
		r.Check(r.Global.DefineDataProperty(name, r.class(g.owner).object, yes, yes, no))
	}
	return true
}

func (r *Realm) reflectSet(target *Object, name string, v, receiver Value) bool {
	return r.callIntrinsic("Reflect", "set", target, r.String(name), v, receiver).ToBoolean()
}
