// Package nodeapi runs a script as Node would schedule it, on the same loop and
// record stream as a page.
//
// It has what lessons about the loop need: timers, process.nextTick, and file
// reads and key derivations on a thread pool. It is not a replacement for Node,
// and refuses any other module by name.
package nodeapi

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/network"
	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/agent/webapi"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// loopStartUp is Node's own work between the main script and the first round.
// It is why a 1 ms timer is nearly always due by then.
const loopStartUp = time.Millisecond

var errExited = errors.New("the process has exited")

// A host is one Node process.
type host struct {
	global *webapi.Global
	realm  *script.Realm
	scope  *page.Scope
	loop   *tasksources.Node
	site   *network.Site

	process *script.Object
	ticks   []tick
	exiting bool
	// awaiting says that the entry is a module that has not finished evaluating.
	awaiting bool

	modules map[string]*script.Object // the module objects of CommonJS, by URL or built-in name
	main    *script.Object
	timers  map[int]*timer // those whose id the script has asked for
	timerID int
}

// Start queues the script of config's site on config's loop, and gives that loop
// Node's policy. Turn the loop until it rests. An uncaught error, or an exit
// code other than zero, is an Error record. Only config's Loop, Meter, Network
// and Seed are used.
func Start(config page.Config) error {
	site := config.Network.Site
	if site.Script == "" {
		return fmt.Errorf("the node host runs a local script file, and %s is not one", site.DisplayName(site.Start))
	}
	h := &host{
		scope: page.NewScope(config, site.Script), loop: tasksources.NewNode(config.Loop), site: site,
		modules: map[string]*script.Object{}, timers: map[int]*timer{},
	}
	h.global = webapi.NewNodeGlobal(h.scope, h.interfaces())
	h.realm = h.global.Realm
	h.realm.Hooks = script.Hooks{
		Error: h.uncaughtException, Rejection: h.unhandledRejection, RejectionHandled: h.rejectionHandled, Ticks: h.runTicks,
		LoadSourceMap: h.realm.LoadSourceMap, ResolveModule: h.resolve, FetchModule: h.fetchImport,
	}
	h.loop.OnDrained = func() { h.emit("beforeExit", h.realm.Int(h.exitCode())) }
	h.loop.OnExit, h.loop.PoolSize = h.end, h.poolSize
	h.loop.Start(h.runMain)
	return nil
}

func (h *host) interfaces() []script.Interface {
	global := append(h.timerFunctions(script.Function),
		member(script.Function, "queueMicrotask", func(c script.Call) script.Value {
			f := h.callback(c.Arg(0))
			h.realm.QueueMicrotask("queueMicrotask", func() { f.Invoke(nil) })
			return nil
		}).Costs(cost.Microtask),
		script.Property("global", func(any) *script.Object { return h.realm.Global }),
		script.Property("process", func(any) *script.Object { return h.processObject() }),
		script.Property("Buffer", func(any) script.Value { return h.builtin("buffer").Get("Buffer") }),
	)
	return append(h.timerInterfaces(),
		script.Interface{Into: []string{webapi.NodeGlobal}, Members: global},
		h.processInterface(), h.fsInterface(), h.fsPromisesInterface(), h.cryptoInterface(), h.nativeInterface(),
		namespace(strings.TrimPrefix(entryHook, builtinScheme), export("evaluated", func(script.Call) script.Value {
			h.awaiting = false
			return nil
		})),
		h.perfHooksInterface(), h.histogramInterface(), h.utilizationInterface(),
	)
}

// runMain runs a CommonJS entry at once. An ES module is read on the pool and
// evaluated in a promise job, so its promises come before its ticks, and its
// immediates before its timers.
func (h *host) runMain() {
	url := h.site.Script
	if !h.isESModule(url) {
		h.realm.Enter(script.Entry{Name: url, Type: timeline.ClassicScript, At: timeline.Location{URL: url, Line: 1}}, func() { h.load(url) })
		h.scope.Loop.Clock.Charge(float64(loopStartUp))
		return
	}
	h.loop.Submit("import", fileStep, func() {
		h.awaiting = true
		entry := fmt.Sprintf("import { evaluated } from %q; import %q; evaluated()", entryHook, url)
		h.realm.LoadModule(script.Source{Text: entry, Inline: true}, func(run func(), err error) {
			if err != nil {
				h.fail(timeline.Record{Text: "Error: " + err.Error()})
				return
			}
			h.realm.QueueMicrotask("import", run)
		})
	})
}

// namespace declares the native members of a built-in module.
func namespace(name string, members ...script.Member) script.Interface {
	return script.Interface{Name: name, Namespace: true, Hidden: true, Members: members}
}

// A function is the body of a native function. Its result may be nil.
type function = func(script.Call) script.Value

// declare is script.Function or script.Static.
type declare = func(string, int, func(any, script.Call) script.Value) script.Member

func member(as declare, name string, f function) script.Member {
	return as(name, 0, func(_ any, c script.Call) script.Value { return f(c) })
}

func export(name string, f function) script.Member { return member(script.Static, name, f) }

// newError makes an error with one of Node's codes.
func (h *host) newError(class, code, message string) *script.Object {
	e := h.realm.NewError(class, message)
	h.realm.Check(e.Set("code", code))
	return e
}

func (h *host) wrongArgument(name, want string, v script.Value) {
	panic(h.newError("TypeError", "ERR_INVALID_ARG_TYPE",
		fmt.Sprintf("The %q argument must be %s. Received %s", name, want, h.global.Inspector().Value(v))))
}

func (h *host) callback(v script.Value) *script.Callback {
	f := h.realm.Callback(v)
	if f == nil {
		h.wrongArgument("callback", "of type function", v)
	}
	return f
}

// call enters script from the loop.
func (h *host) call(invoker string, f *script.Callback, this script.Value, args ...script.Value) {
	h.realm.Call(script.Entry{Name: invoker, Type: timeline.UserCallback}, f, this, args...)
}
