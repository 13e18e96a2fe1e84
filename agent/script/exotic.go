package script

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"miniagent/agent/cost"
)

type indexedProperties struct {
	set    func(r *Realm, this any, i int, v Value) // optional
	length func(r *Realm, this any) int
	item   func(r *Realm, this any, i int) Value
}

type namedProperties struct {
	names                 func(r *Realm, this any) []string
	get                   func(r *Realm, this any, name string) Value
	set                   func(r *Realm, this any, name string, v Value)
	remove                func(r *Realm, this any, name string)
	overrides, enumerable bool
}

// Indexed gives objects read-only indexed properties, a length attribute and an
// iterator. item is called only with an index below the length.
func Indexed[G, T, R any](length func(G, T) int, item func(G, T, int) R) Member {
	result, lengthGetter := resultConverter[R](), Getter("length", length)
	return Member{
		kind: indexedMember,
		indexed: &indexedProperties{
			length: func(r *Realm, this any) int { return length(r.host.(G), this.(T)) },
			item:   func(r *Realm, this any, i int) Value { return result(r, item(r.host.(G), this.(T), i)) },
		},
		iterable: func(r *Realm, owner *definition, prototype *Object) {
			if !slices.ContainsFunc(owner.Members, func(m Member) bool { return m.name == "length" }) {
				r.defineMember(prototype, owner, &lengthGetter)
			}
			must(prototype.DefineDataPropertySymbol(goja.SymIterator, r.arrayMethod("values"), yes, yes, no))
		},
	}
}

// Assignable lets script assign to the indexed properties that Indexed declared.
func Assignable[G, T any](indexed Member, set func(G, T, int, Value)) Member {
	indexed.indexed.set = func(r *Realm, this any, i int, v Value) { set(r.host.(G), this.(T), i, v) }
	return indexed
}

// Names describes the named properties of an interface. On the global's
// interface, only Get is used.
type Names[G, T any] struct {
	List   func(G, T) []string
	Get    func(G, T, string) Value  // nil if there is no such name
	Set    func(G, T, string, Value) // optional
	Delete func(G, T, string)        // optional
	// Overrides lets a name hide a property of the prototype.
	Overrides  bool
	Enumerable bool
}

// Named gives objects named properties.
func Named[G, T any](n Names[G, T]) Member {
	p := &namedProperties{
		get:       func(r *Realm, this any, name string) Value { return n.Get(r.host.(G), this.(T), name) },
		overrides: n.Overrides, enumerable: n.Enumerable,
	}
	if n.List != nil {
		p.names = func(r *Realm, this any) []string { return n.List(r.host.(G), this.(T)) }
	}
	if n.Set != nil {
		p.set = func(r *Realm, this any, name string, v Value) { n.Set(r.host.(G), this.(T), name, v) }
	}
	if n.Delete != nil {
		p.remove = func(r *Realm, this any, name string) { n.Delete(r.host.(G), this.(T), name) }
	}
	return Member{kind: namedMember, named: p}
}

// An exotic implements a legacy platform object as a proxy over an ordinary one.
//
// https://webidl.spec.whatwg.org/#es-legacy-platform-objects
type exotic struct {
	*Realm
	indexed *indexedProperties
	named   *namedProperties
}

func (r *Realm) exoticTraps(d *definition) *goja.ProxyTrapConfig {
	e := exotic{r, d.indexed, d.named}
	traps := &goja.ProxyTrapConfig{
		Has:                      func(t *Object, key string) bool { return e.own(t, key) != nil || e.ordinaryHas(t, key) },
		Set:                      e.set,
		DeleteProperty:           e.remove,
		DefineProperty:           e.define,
		GetOwnPropertyDescriptor: e.describe,
		OwnKeys:                  e.keys,
		PreventExtensions:        func(*Object) bool { return false },
	}
	if e.named != nil {
		traps.Get = e.get
	}
	if e.indexed != nil {
		traps.GetIdx = func(t *Object, i int, receiver Value) Value {
			if v := e.item(t, i); v != nil {
				return v
			}
			return e.get(t, strconv.Itoa(i), receiver)
		}
	}
	return traps
}

func (e exotic) this(target *Object) any { return target.GetSymbol(e.slotKey).(*slot).value }

func (e exotic) item(target *Object, i int) Value {
	this := e.this(target)
	if this == nil || i < 0 || i >= e.indexed.length(e.Realm, this) {
		return nil
	}
	e.Meter.Add(cost.DOMRead, 1)
	return e.indexed.item(e.Realm, this, i)
}

// index reports whether key is an array index that the object answers for.
func (e exotic) index(key string) (int, bool) {
	if e.indexed == nil || key == "" || key[0] > '9' || key[0] == '0' && len(key) > 1 {
		return 0, false
	}
	i, err := strconv.ParseUint(key, 10, 32)
	return int(i), err == nil && i < 1<<32-1
}

// own returns the indexed or visible named property with a key, or nil.
func (e exotic) own(target *Object, key string) Value {
	if i, ok := e.index(key); ok {
		return e.item(target, i)
	}
	this := e.this(target)
	if e.named == nil || this == nil {
		return nil
	}
	v := e.named.get(e.Realm, this, key)
	if v == nil || e.hidden(target, key) {
		return nil
	}
	e.Meter.Add(cost.DOMRead, 1)
	return v
}

func (e exotic) hidden(target *Object, name string) bool {
	if e.named.overrides {
		return e.callIntrinsic("Object", "hasOwn", target, e.String(name)).ToBoolean()
	}
	return e.ordinaryHas(target, name)
}

func (e exotic) ordinaryHas(target *Object, key string) bool {
	return e.callIntrinsic("Reflect", "has", target, e.String(key)).ToBoolean()
}

func (e exotic) get(target *Object, key string, receiver Value) Value {
	if v := e.own(target, key); v != nil {
		return v
	}
	return e.callIntrinsic("Reflect", "get", target, e.String(key), receiver)
}

func (e exotic) set(target *Object, key string, v, receiver Value) bool {
	if s := e.slotOf(receiver); s != nil && s.holder == target {
		if i, ok := e.index(key); ok {
			if e.indexed.set != nil {
				e.Meter.Add(cost.DOMWrite, 1)
				e.indexed.set(e.Realm, s.value, i, v)
			}
			return e.indexed.set != nil
		}
		if e.named != nil && e.named.set != nil && (e.named.overrides || !e.ordinaryHas(target, key)) {
			e.Meter.Add(cost.DOMWrite, 1)
			e.named.set(e.Realm, s.value, key, v)
			return true
		}
	}
	return e.reflectSet(target, key, v, receiver)
}

func (e exotic) define(target *Object, key string, d goja.PropertyDescriptor) bool {
	if _, ok := e.index(key); ok {
		return false
	}
	if e.named != nil && e.named.set != nil {
		if !d.IsAccessor() {
			e.named.set(e.Realm, e.this(target), key, orUndefined(d.Value))
		}
		return !d.IsAccessor()
	}
	if e.own(target, key) != nil {
		return false
	}
	if d.IsAccessor() {
		return target.DefineAccessorProperty(key, d.Getter, d.Setter, d.Configurable, d.Enumerable) == nil
	}
	return target.DefineDataProperty(key, d.Value, d.Writable, d.Configurable, d.Enumerable) == nil
}

func (e exotic) remove(target *Object, key string) bool {
	if e.own(target, key) == nil {
		return target.Delete(key) == nil
	}
	if _, ok := e.index(key); ok || e.named.remove == nil {
		return false
	}
	e.named.remove(e.Realm, e.this(target), key)
	return true
}

func (e exotic) describe(target *Object, key string) goja.PropertyDescriptor {
	if v := e.own(target, key); v != nil {
		_, indexed := e.index(key)
		return goja.PropertyDescriptor{
			Value: v, Configurable: yes,
			Writable:   goja.ToFlag(!indexed && e.named.set != nil),
			Enumerable: goja.ToFlag(indexed || e.named.enumerable),
		}
	}
	found, ok := e.callIntrinsic("Reflect", "getOwnPropertyDescriptor", target, e.String(key)).(*Object)
	if !ok {
		return goja.PropertyDescriptor{}
	}
	flag := func(name string) goja.Flag {
		if v := found.Get(name); v != nil {
			return goja.ToFlag(v.ToBoolean())
		}
		return goja.FLAG_NOT_SET
	}
	return goja.PropertyDescriptor{
		Value: found.Get("value"), Getter: found.Get("get"), Setter: found.Get("set"),
		Writable: flag("writable"), Enumerable: flag("enumerable"), Configurable: flag("configurable"),
	}
}

func (e exotic) keys(target *Object) *Object {
	var keys []Value
	this := e.this(target)
	if e.indexed != nil {
		for i := range e.indexed.length(e.Realm, this) {
			keys = append(keys, e.String(strconv.Itoa(i)))
		}
	}
	if e.named != nil && e.named.names != nil {
		seen := map[string]bool{}
		for _, name := range e.named.names(e.Realm, this) {
			if _, indexed := e.index(name); !indexed && !seen[name] && !e.hidden(target, name) {
				seen[name] = true
				keys = append(keys, e.String(name))
			}
		}
	}
	return e.NewArray(append(keys, e.Sequence(e.callIntrinsic("Reflect", "ownKeys", target))...))
}
