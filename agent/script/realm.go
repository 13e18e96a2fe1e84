// Package script runs JavaScript on an event loop.
//
// A Realm is one global object and the engine behind it. It owns the entries
// into script, the microtask queue, error reporting, modules, and the metering
// that advances the model clock. Hosts describe what they expose as tables of
// Interface, from which a realm makes objects as the page asks for them.
//
// goja runs its promise jobs whenever a goja.Callable, a resolver from
// NewPromise or RunProgram returns to an empty stack, which would put
// microtasks in the wrong place. Hosts use Callback, Promise and RunScript.
package script

import (
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"miniagent/agent/cost"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// Options configures a realm. Only Loop and Meter are needed.
type Options struct {
	Loop  *scheduler.Loop
	Meter *cost.Meter
	// Random is behind Math.random.
	Random *rand.Rand
	// Epoch is the date at page time zero.
	Epoch time.Time
}

// Hooks are how a realm calls its host. Any may be nil.
type Hooks struct {
	// Error is told of an uncaught exception, which is recorded unless it
	// returns true. It is not told of those thrown while it runs.
	Error func(*Thrown) (cancelled bool)
	// Rejection is told of a promise that was rejected with no handler, which
	// is recorded unless it returns true.
	Rejection func(promise *Object, reason Value) (cancelled bool)
	// RejectionHandled is told when such a promise gets a handler after all.
	RejectionHandled func(promise *Object, reason Value)
	// QueueTask queues the task that calls those two. Without it, they are
	// called as the checkpoint ends.
	QueueTask func(name string, task func())
	// Ticks runs a queue that goes ahead of promise jobs, as Node's nextTick
	// does, and reports whether it ran anything. A checkpoint alternates between
	// the two queues until both are empty.
	Ticks func() bool
	// LoadSourceMap returns the source map at a URL, taking no page time.
	LoadSourceMap func(url string) ([]byte, error)
	// FetchModule gets a module, and calls done at once or from a task.
	FetchModule func(request ModuleRequest, done func(Module, error))
	// ResolveModule replaces the browser's rules for module specifiers.
	ResolveModule func(specifier, base string) (url string, err error)
}

// A Realm is a global object and the engine that runs its scripts.
type Realm struct {
	Options
	Hooks
	VM     *goja.Runtime
	Global *Object

	host       any
	catalog    *Catalog
	classes    []class
	revealed   map[string]bool
	slotKey    *goja.Symbol
	globalSlot *slot
	intrinsics intrinsics

	depth      int // entries into script that have not returned
	stopped    atomic.Bool
	reporting  bool
	microtasks microtasks
	rejections rejections
	stacks     stacks
	metering   metering
	onSample   func()
	detail     detail
	modules    modules

	instances    map[string]*instance // by handle
	named        map[string]*instance // by the name in stack frames
	originals    map[string]*lazyMap  // by the URL of an original source
	adjusted     map[string]bool
	helperObject *Object
	discarding   discarding
	meteredEval  *Object
	lastMatch    lastMatch
	// located is the last error made for a place that no stack shows.
	located Thrown
}

// New makes a realm, and makes it the loop's script engine.
func New(options Options) *Realm {
	r := &Realm{
		Options: options, VM: goja.New(), slotKey: goja.NewSymbol("platform object"),
		revealed: map[string]bool{}, adjusted: map[string]bool{},
		instances: map[string]*instance{}, named: map[string]*instance{}, originals: map[string]*lazyMap{},
	}
	widenBacktracking()
	r.onSample, r.metering.ticked = r.sample, r.Bool(true)
	r.Global = r.VM.GlobalObject()
	if r.Random == nil {
		r.Random = rand.New(rand.NewPCG(0, 0))
	}
	r.VM.SetRandSource(r.Random.Float64)
	r.VM.SetTimeSource(func() time.Time { return r.Epoch.Add(r.ReadClock()) })
	r.VM.SetParserOptions(parser.WithDisableSourceMaps)
	if r.VM.SetMaxCallStackSize(MaxCallDepth); r.Meter.Modelled() {
		// Ticks enforce the limit first. A call from a builtin takes extra entries.
		r.VM.SetMaxCallStackSize(4 * MaxCallDepth)
	}
	r.VM.SetAsyncContextTracker((*jobTracker)(r))
	r.VM.SetPromiseRejectionTracker(r.trackRejection)
	r.saveIntrinsics()
	r.prepareHold()
	if r.Loop.Recorder.Detailed {
		r.watchThen()
	}
	r.Loop.Script = r
	return r
}

// Interrupt stops the running script, and the realm runs no more after it. It
// alone may be called from another goroutine.
func (r *Realm) Interrupt(cause error) {
	r.stopped.Store(true)
	r.VM.Interrupt(cause)
}

// Running reports whether script is on the stack.
func (r *Realm) Running() bool { return r.depth > 0 || r.microtasks.draining }

// Unsupported records that the running line used a feature that is missing.
func (r *Realm) Unsupported(feature string) {
	r.Loop.Emit(timeline.Record{Kind: timeline.Unsupported, Name: feature, At: r.Stack().Top()})
}
