package nodeapi

import (
	"fmt"
	"math/big"
	"os"
	"time"

	"github.com/dop251/goja"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

const (
	// nodeVersion is the release whose loop is modelled.
	nodeVersion = "20.20.2"
	// poolVariable is the only environment variable that a script is shown.
	poolVariable = "UV_THREADPOOL_SIZE"
)

type tick struct {
	callback *script.Callback
	args     []script.Value
}

func (h *host) nextTick(c script.Call) script.Value {
	if len(h.ticks) >= scheduler.MaxTasks {
		h.scope.Loop.Stop(scheduler.ErrTooManyTasks)
	}
	h.queueTick(tick{h.callback(c.Arg(0)), c.Rest(1)})
	return nil
}

func (h *host) queueTick(t tick) {
	h.ticks = append(h.ticks, t)
	if loop := h.scope.Loop; loop.Recorder.Detailed {
		loop.Emit(timeline.Record{Kind: timeline.MicrotaskQueued, ID: loop.Recorder.NewID(), Name: "process.nextTick", At: loop.Stack().Top()})
	}
}

// runTicks empties the nextTick queue. Promise jobs wait until it has.
func (h *host) runTicks() (ran bool) {
	for len(h.ticks) > 0 && !h.scope.Closed() && h.scope.Loop.Err() == nil {
		next := h.ticks[0]
		h.ticks[0], h.ticks = tick{}, h.ticks[1:]
		h.call("process.nextTick", next.callback, nil, next.args...)
		ran = true
	}
	return ran
}

func (h *host) processInterface() script.Interface {
	r := func() *script.Realm { return h.realm }
	value := func(name string, get func() script.Value) script.Member {
		return script.StaticProperty(name, func(any) script.Value { return get() })
	}
	text := func(name, s string) script.Member { return script.StaticProperty(name, func(any) string { return s }) }
	return namespace("process",
		export("nextTick", h.nextTick).Costs(cost.Microtask),
		export("exit", func(c script.Call) script.Value {
			if c.Has(0) {
				h.realm.Check(h.process.Set("exitCode", c.Arg(0)))
			}
			h.exit()
			return nil
		}),
		export("uptime", func(script.Call) script.Value { return r().Float(r().ReadClock().Seconds()) }),
		export("cwd", func(script.Call) script.Value { return r().String(h.workingDirectory()) }),
		value("hrtime", h.newHrtime),
		value("stdout", func() script.Value { return h.newOutput("log") }),
		value("stderr", func() script.Value { return h.newOutput("error") }),
		value("argv", func() script.Value { return script.ArrayOf(r(), []string{"node", h.pathOf(h.site.Script)}, r().String) }),
		value("versions", func() script.Value { return r().NewObject(script.Field{Name: "node", Value: nodeVersion}) }),
		value("env", func() script.Value {
			if size, ok := os.LookupEnv(poolVariable); ok {
				return r().NewObject(script.Field{Name: poolVariable, Value: size})
			}
			return r().NewObject()
		}),
		text("version", "v"+nodeVersion), text("platform", "linux"), value("pid", func() script.Value { return r().Int(1) }),
	)
}

func (h *host) processObject() *script.Object {
	if h.process == nil {
		process := h.realm.InterfaceObject("process")
		h.realm.Check(process.SetPrototype(h.builtin("events").Get("prototype").ToObject(h.realm.VM)))
		h.process = h.namingWhatIsMissing("process", process)
	}
	return h.process
}

func (h *host) newHrtime() script.Value {
	r := h.realm
	hrtime := r.NewFunction("hrtime", 0, func(c goja.FunctionCall) script.Value {
		now := r.ReadClock()
		if since, ok := c.Argument(0).(*script.Object); ok {
			if parts := r.Sequence(since); len(parts) == 2 {
				now -= time.Duration(parts[0].ToInteger())*time.Second + time.Duration(parts[1].ToInteger())
			}
		}
		return r.VM.NewArray(int64(now/time.Second), int64(now%time.Second))
	})
	r.Check(hrtime.Set("bigint", r.NewFunction("bigint", 0, func(goja.FunctionCall) script.Value {
		return r.VM.ToValue(big.NewInt(int64(r.ReadClock())))
	})))
	return hrtime
}

func (h *host) newOutput(level string) *script.Object {
	write := h.realm.NewFunction("write", 1, func(c goja.FunctionCall) script.Value {
		h.scope.Meter.Add(cost.Console, 1)
		h.global.Write(level, string(h.bytes("chunk", c.Argument(0))))
		if done := h.realm.Callback(c.Argument(max(1, len(c.Arguments)-1))); done != nil {
			h.queueTick(tick{callback: done})
		}
		return h.realm.Bool(true)
	})
	return h.realm.NewObject(script.Field{Name: "write", Value: write})
}

func (h *host) poolSize() int {
	if env, ok := h.processObject().Get("env").(*script.Object); ok {
		return script.Dictionary{Object: env}.Int(poolVariable, tasksources.DefaultPoolSize)
	}
	return tasksources.DefaultPoolSize
}

// emit fires an event at process, and reports whether anything listened.
func (h *host) emit(event string, args ...script.Value) (heard bool) {
	if h.process == nil {
		return false
	}
	h.realm.Enter(script.Entry{}, func() {
		heard = h.callback(h.process.Get("emit")).Invoke(h.process, append([]script.Value{h.realm.String(event)}, args...)...).ToBoolean()
	})
	return heard
}

func (h *host) uncaughtException(thrown *script.Thrown) bool {
	if h.exiting || !h.emit("uncaughtException", thrown.Value, h.realm.String("uncaughtException")) {
		h.fail(timeline.Record{Text: thrown.Message, Stack: thrown.Stack})
	}
	return true
}

func (h *host) unhandledRejection(promise *script.Object, reason script.Value) bool {
	if !h.emit("unhandledRejection", reason, promise) && !h.emit("uncaughtException", reason, h.realm.String("unhandledRejection")) {
		thrown := h.realm.Describe(reason)
		h.fail(timeline.Record{Text: "Unhandled rejection: " + thrown.Message, Stack: thrown.Stack})
	}
	return true
}

// rejectionHandled waits until the promise jobs have run, the new handler among them.
func (h *host) rejectionHandled(promise *script.Object, _ script.Value) {
	announce := h.realm.NewFunction("", 0, func(goja.FunctionCall) script.Value {
		return h.realm.Bool(h.emit("rejectionHandled", promise))
	})
	h.realm.QueueMicrotask("rejectionHandled", func() { h.ticks = append(h.ticks, tick{callback: h.realm.Callback(announce)}) })
}

func (h *host) exitCode() int {
	return script.Dictionary{Object: h.process}.Int("exitCode", 0)
}

// exit ends the process as it asked to end.
func (h *host) exit() {
	h.shutDown(h.exitCode(), func() {
		if code := h.exitCode(); code != 0 {
			h.scope.Loop.Emit(timeline.Record{Kind: timeline.Error, Text: fmt.Sprintf("The process exited with code %d.", code)})
		}
	})
}

// end is what a process does when nothing keeps it alive.
func (h *host) end() {
	if h.awaiting {
		h.fail(timeline.Record{Text: "The script's top-level await never settled."})
	} else {
		h.exit()
	}
}

// fail ends the process with an error.
func (h *host) fail(record timeline.Record) {
	record.Kind = timeline.Error
	h.shutDown(1, func() { h.scope.Loop.Emit(record) })
}

// shutDown lets exit listeners run, but nothing that they or others have queued.
func (h *host) shutDown(code int, report func()) {
	h.realm.Enter(script.Entry{}, func() {
		if !h.exiting {
			h.exiting = true
			h.emit("exit", h.realm.Int(code))
		}
		if !h.scope.Closed() {
			h.global.Flush()
			report()
			h.loop.End()
			h.scope.Close()
			h.realm.Interrupt(errExited)
		}
	})
}
