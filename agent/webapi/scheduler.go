package webapi

import (
	"math"
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/scheduler"
	"miniagent/tasksources"
)

// A schedulingState is what a posted task passes on to scheduler.yield.
//
// https://wicg.github.io/scheduling-apis/#scheduling-state
type schedulingState struct {
	signal   *abortSignal
	priority tasksources.TaskPriority
	group    *tasksources.PriorityGroup // if set, it decides the priority
}

// Inheritable implements scheduler.Inheritance.
func (*schedulingState) Inheritable() {}

// https://wicg.github.io/scheduling-apis/#sec-scheduler
func schedulerInterfaces(global string) []script.Interface {
	return append(taskSignalInterfaces(),
		script.Interface{Name: "Scheduler", Members: []script.Member{
			script.Method("postTask", 1, postTask).Rejects().Costs(cost.Timer),
			script.Method("yield", 0, yield).Rejects().Costs(cost.Timer),
		}},
		script.Interface{Into: []string{global}, Members: []script.Member{
			singleton("scheduler", func(g *Global) *script.Object { return g.Realm.Wrap("Scheduler", g.Scope.Posted) }).Replaceable(),
		}},
	)
}

func toPriority(c script.Call, v script.Value) tasksources.TaskPriority {
	name := script.ToString(v)
	priority, ok := tasksources.ParseTaskPriority(name)
	if !ok {
		c.ThrowTypeError("The provided value '" + name + "' is not a valid enum value of type TaskPriority.")
	}
	return priority
}

// https://wicg.github.io/scheduling-apis/#schedule-a-posttask-task
func postTask(g *Global, posted *tasksources.Posted, c script.Call) *script.Promise {
	const longest = 1 << 40 // milliseconds, which no run reaches
	promise := g.Realm.ResultPromise()
	callback, options := c.Callback(0), c.Dictionary(1)
	delay := math.Trunc(options.Float("delay", 0))
	if !(delay >= 0) || math.IsInf(delay, 0) {
		c.ThrowTypeError("Value is outside the 'unsigned long long' value range.")
	}
	state, priority := new(schedulingState), options.Get("priority")
	if priority != nil {
		state.priority = toPriority(c, priority)
	}
	if signal := options.Get("signal"); signal != nil {
		state.signal = toSignal(c, signal)
		if s, ok := script.Unwrap[*taskSignal](g.Realm, signal); ok && priority == nil {
			state.group = &s.group
		}
	}
	return g.schedule(promise, state,
		func(run func()) *scheduler.Task {
			return posted.Post(state.priority, state.group, time.Duration(min(delay, longest))*time.Millisecond, run)
		},
		userCallback("SchedulerPostTaskCallback"), func() script.Value { return callback.Invoke(nil) })
}

// https://wicg.github.io/scheduling-apis/#schedule-a-yield-continuation
func yield(g *Global, posted *tasksources.Posted, _ script.Call) *script.Promise {
	state, inherited := g.Scope.Loop.Inherited.(*schedulingState)
	if !inherited {
		state = new(schedulingState)
	}
	return g.schedule(g.Realm.NewPromise(), state,
		func(run func()) *scheduler.Task { return posted.Yield(state.priority, state.group, run) },
		promiseResolution("Scheduler.yield"), script.Undefined)
}

// schedule posts a task that settles a promise with the result of work, unless
// the state's signal aborts first.
func (g *Global) schedule(promise *script.Promise, state *schedulingState, post func(run func()) *scheduler.Task, entry script.Entry, work func() script.Value) *script.Promise {
	state.signal.throwIfAborted()
	var task *scheduler.Task
	forget := state.signal.onAbort(func(reason script.Value) {
		task.Cancel()
		promise.Reject(reason)
	})
	task = post(func() {
		g.Realm.Enter(entry, func() {
			g.Scope.Loop.Inherited = state
			g.settleWith(promise, work)
			g.Scope.Loop.Inherited = nil
			forget()
		})
	})
	return promise
}
