package script

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"miniagent/agent/cost"
	"miniagent/scheduler/timeline"
)

// A Source is script text and where it came from.
type Source struct {
	// URL is the script's own, or its document's if it is inline. Code without
	// one is left out of stacks.
	URL string
	// Text is empty for an external module, which the realm fetches itself.
	Text   string
	Inline bool
	// Line and Column are where an inline script starts in its document, or 0.
	Line, Column int
	// Markup says that the document's own markup, not script, asked for it.
	Markup bool
}

func (s Source) entry(invoker string) Entry {
	return Entry{Name: s.URL, Type: invoker, At: timeline.Location{URL: s.URL, Line: max(s.Line, 1), Column: max(s.Column, 1)}}
}

// RunScript compiles and runs a classic script, and reports its exception.
func (r *Realm) RunScript(s Source) bool {
	return r.Enter(s.entry(timeline.ClassicScript), func() { r.Evaluate(s) })
}

// Evaluate returns a classic script's value, and lets its exception through.
// Use it inside Enter or a member's function.
func (r *Realm) Evaluate(s Source) Value { return r.evaluate(job{Source: s, mode: r.mode()}) }

// evaluateOwn runs code that stands for part of the engine, so is not metered.
func (r *Realm) evaluateOwn(text string) Value {
	return r.run(compile(job{Source: Source{Text: text}}).program)
}

// CompileFunction makes a function whose body is s, as for an event handler
// attribute or a CommonJS module. Names that it does not declare are looked up
// in scopes, last first, and then in the global object. It throws a SyntaxError.
func (r *Realm) CompileFunction(s Source, name string, parameters []string, scopes ...*Object) *Callback {
	prefix := "(function(){"
	for i := range scopes {
		prefix += "with(this[" + strconv.Itoa(i) + "])"
	}
	prefix += "return function(" + strings.Join(parameters, ", ") + ") {"
	s.Text = prefix + s.Text + "\n}})"
	var f *Callback
	if maker := r.Callback(r.evaluate(job{Source: s, mode: r.mode(), prefix: len(prefix)})); maker != nil {
		f = r.Callback(maker.Invoke(ArrayOf(r, scopes, func(o *Object) *Object { return o })))
	}
	if f == nil {
		r.throwSyntaxError(&syntaxError{"Unexpected token '}'", s.entry("").At})
	}
	r.nameFunction(f.Object, name, len(parameters))
	return f
}

func (r *Realm) mode() mode {
	metered := r.Meter.Modelled()
	return mode{metered: metered, detailed: metered && r.Loop.Recorder.Detailed}
}

func (r *Realm) evaluate(j job) Value {
	u := r.load(j)
	if u.err != nil {
		r.throwSyntaxError(u.err)
	}
	r.instance(u)
	return r.run(u.program)
}

// load compiles, and charges for it whether or not the process has done so before.
func (r *Realm) load(j job) *unit {
	if j.URL != "" {
		r.Loop.Begin(timeline.Record{Kind: timeline.Parse, Name: "script", Count: len(j.Text), At: timeline.Location{URL: j.URL}})
		defer r.Loop.End()
	}
	r.Meter.Add(cost.ScriptByte, len(j.Text))
	return compile(j)
}

func (r *Realm) run(program *goja.Program) (result Value) {
	var err error
	r.holdingJobs(func() { result, err = r.VM.RunProgram(program) })
	r.Check(err)
	return result
}

// An instance is a unit as one realm runs it. Script sees it as an array whose
// elements are the ticks, and whose prototype has the helpers.
type instance struct {
	*unit
	realm    *Realm
	heat     []float32 // operations that each function has run
	authored *lazyMap
	meta     *Object // a module's import.meta
	// templates holds the strings of each tagged template, by its place in the text.
	templates map[int64]Value
}

// instance readies the realm for a unit's code.
func (r *Realm) instance(u *unit) *instance {
	for _, name := range u.declared {
		r.reveal(name)
	}
	if in := r.instances[u.handle]; in != nil {
		return in
	}
	in := &instance{unit: u, realm: r, heat: make([]float32, len(u.sizes)), authored: r.authoredMap(u)}
	r.instances[u.handle] = in
	if u.URL != "" {
		r.named[u.name] = in
	}
	if len(u.sites) > 0 || u.needsHelpers {
		in.bind()
	}
	for _, name := range slices.Sorted(maps.Keys(u.mentions)) {
		r.adjust(name)
	}
	for _, l := range u.lacking {
		r.Loop.Emit(timeline.Record{Kind: timeline.Unsupported, Name: l.feature, At: u.locateOffset(l.offset)})
	}
	return in
}

func (in *instance) bind() {
	r := in.realm
	array := r.VM.NewDynamicArray(in)
	if in.needsHelpers {
		must(array.SetPrototype(r.helpers()))
	}
	if in.needsProperty {
		r.Check(r.Bool(true).ToObject(r.VM).Prototype().DefineDataProperty(in.handle, array, no, no, no))
	}
	r.Check(r.Global.DefineDataProperty(in.handle, array, no, yes, no))
	r.run(in.declaration)
	must(r.Global.Delete(in.handle))
}
