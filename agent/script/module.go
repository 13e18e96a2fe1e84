package script

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"miniagent/scheduler/timeline"
)

// A ModuleRequest asks the host for a module.
type ModuleRequest struct {
	URL string
	// Markup says that the document's own markup asked for the graph.
	Markup bool
}

// A Module is what the host fetched.
type Module struct {
	URL  string // after redirects
	Text string
	// MediaType is checked against the kind of import, unless it is empty.
	MediaType string
	// Exports, if set, makes a module without text: the object is its default
	// export, and the object's properties are its named ones.
	Exports *Object
}

type moduleKey struct{ url, kind string }

// A module is an entry of the module map.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#module-map
type module struct {
	url      string
	fetched  bool
	waiters  []func()
	fetchErr error
	// invalid is what a module that does not parse, resolve or link throws.
	invalid Value

	instance *instance // nil for JSON and the host's modules
	children []moduleKey
	requires []*module
	getters  map[string]func() Value
	linkage
	evaluation
}

type modules struct {
	byKey      map[moduleKey]*module
	imports    importMap
	asyncOrder int
}

// LoadModule fetches a module script and all that it imports, then calls ready:
// at once if there was nothing to wait for. The error says what could not be
// fetched. run evaluates the graph, and reports its exception.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-module-script-tree
func (r *Realm) LoadModule(s Source, ready func(run func(), err error)) {
	var root *module
	if s.Inline || s.Text != "" {
		root = &module{url: s.URL, fetched: true}
		r.parseModule(root, s)
	} else {
		root = r.fetchModule(moduleKey{url: s.URL}, s.Markup)
	}
	r.fetchGraph(root, s.Markup, func(err error) {
		if err != nil {
			ready(nil, err)
			return
		}
		ready(func() {
			r.Enter(s.entry(timeline.ModuleScript), func() {
				r.runModule(root, func(thrown Value) {
					if thrown != nil {
						r.ReportError(thrown)
					}
				})
			})
		}, nil)
	})
}

func (r *Realm) fetchModule(key moduleKey, markup bool) *module {
	if m := r.modules.byKey[key]; m != nil {
		return m
	}
	if r.modules.byKey == nil {
		r.modules.byKey = map[moduleKey]*module{}
	}
	m := &module{url: key.url}
	r.modules.byKey[key] = m
	done := func(fetched Module, err error) {
		if err == nil {
			err = r.acceptModule(m, key.kind, fetched)
		}
		m.fetched, m.fetchErr = true, err
		for _, waiter := range m.waiters {
			waiter()
		}
		m.waiters = nil
	}
	if r.FetchModule == nil {
		done(Module{}, errors.New("modules cannot be loaded here"))
	} else {
		r.FetchModule(ModuleRequest{URL: key.url, Markup: markup}, done)
	}
	return m
}

func (r *Realm) acceptModule(m *module, kind string, fetched Module) error {
	m.url = cmp.Or(fetched.URL, m.url)
	constant := func(v Value) func() Value { return func() Value { return v } }
	switch media := fetched.MediaType; {
	case fetched.Exports != nil:
		m.getters = map[string]func() Value{"default": constant(fetched.Exports)}
		for _, name := range fetched.Exports.Keys() {
			m.getters[name] = func() Value { return fetched.Exports.Get(name) }
		}
	case kind == "json" && (media == "" || strings.HasSuffix(media, "json")):
		m.invalid = r.quietly(func() {
			m.getters = map[string]func() Value{"default": constant(r.callIntrinsic("JSON", "parse", r.String(fetched.Text)))}
		})
	case kind == "" && (media == "" || strings.Contains(media, "javascript") || strings.Contains(media, "ecmascript")):
		r.parseModule(m, Source{URL: m.url, Text: fetched.Text})
	case kind != "" && kind != "json":
		r.Unsupported("modules of type " + kind)
		return fmt.Errorf("%s: modules of type %q are not supported", m.url, kind)
	default:
		return fmt.Errorf("%s: expected a %s module, but its type is %q", m.url, cmp.Or(kind, "JavaScript"), media)
	}
	return nil
}

// quietly runs f with no checkpoint after it, and returns what it threw.
func (r *Realm) quietly(f func()) Value {
	if r.stopped.Load() {
		return goja.Undefined()
	}
	depth := r.depth
	defer func() { r.depth = depth }()
	r.depth++
	if thrown := r.attempt(f); thrown != nil {
		return thrown.Value
	}
	return nil
}

func (r *Realm) parseModule(m *module, s Source) {
	m.invalid = r.quietly(func() {
		u := r.load(job{Source: s, mode: r.mode(), goal: moduleGoal})
		if u.err != nil {
			r.throwSyntaxError(u.err)
		}
		var children []moduleKey
		for _, request := range u.module.requests {
			url, err := r.resolveSpecifier(request.specifier, m.url)
			if err != nil {
				panic(r.locatedError("TypeError", err.Error(), s.entry("").At))
			}
			children = append(children, moduleKey{url, request.kind})
		}
		m.instance, m.children = r.instance(u), children
	})
}

// fetchGraph calls done once root and all that it imports are here, or one has failed.
func (r *Realm) fetchGraph(root *module, markup bool, done func(error)) {
	seen, pending := map[*module]bool{}, 0
	finish := func(err error) {
		if done != nil {
			finished := done
			done = nil
			finished(err)
		}
	}
	var visit func(m *module)
	visit = func(m *module) {
		if seen[m] {
			return
		}
		seen[m] = true
		pending++
		arrived := func() {
			if m.fetchErr != nil {
				finish(m.fetchErr)
				return
			}
			for i, key := range m.children {
				if i == len(m.requires) {
					m.requires = append(m.requires, r.fetchModule(key, markup))
				}
				visit(m.requires[i])
			}
			if pending--; pending == 0 {
				finish(nil)
			}
		}
		if m.fetched {
			arrived()
		} else {
			m.waiters = append(m.waiters, arrived)
		}
	}
	visit(root)
}

// importDynamically is import().
func (r *Realm) importDynamically(from *instance, specifier, options Value) Value {
	promise := r.NewPromise()
	var key moduleKey
	if thrown := r.Try(func() {
		var err error
		key.url, err = r.resolveSpecifier(ToString(specifier), cmp.Or(from.URL, r.Stack().Top().URL))
		r.Check(err)
		if options, ok := options.(*Object); ok {
			with, _ := options.Get("with").(*Object)
			key.kind = Dictionary{Object: with}.String("type", "")
		}
	}); thrown != nil {
		promise.Reject(thrown)
		return promise.Object
	}
	root, waiting := r.fetchModule(key, false), false
	r.fetchGraph(root, false, func(err error) {
		settle := func() {
			if err != nil {
				promise.Reject(r.NewError("TypeError", "Failed to fetch dynamically imported module: "+key.url))
				return
			}
			r.runModule(root, func(thrown Value) {
				if thrown != nil {
					promise.Reject(thrown)
				} else {
					r.QueueMicrotask("import", func() { promise.Resolve(r.namespace(root)) })
				}
			})
		}
		entry := Source{URL: key.url}.entry(timeline.ModuleScript)
		switch {
		case waiting:
			r.Enter(entry, settle)
		case r.QueueTask != nil:
			r.QueueTask("import()", func() { r.Enter(entry, settle) })
		default:
			r.QueueMicrotask("import", settle)
		}
	})
	waiting = true
	return promise.Object
}

func (in *instance) importMeta() Value {
	r := in.realm
	if in.module == nil {
		r.throwSyntaxError(&syntaxError{"Cannot use 'import.meta' outside a module", r.Stack().Top()})
	}
	if in.meta == nil {
		in.meta = r.NewObject(Field{"url", in.URL}, Field{"resolve", r.NewFunction("resolve", 1, func(c goja.FunctionCall) Value {
			url, err := r.resolveSpecifier(ToString(c.Argument(0)), in.URL)
			r.Check(err)
			return r.String(url)
		})})
		must(in.meta.SetPrototype(nil))
	}
	return in.meta
}
