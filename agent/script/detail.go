package script

import (
	"slices"

	"github.com/dop251/goja"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

const (
	// maxLinesPerTask keeps a hot loop from flooding the stream. After that many
	// Line records, only Samples say where script is.
	maxLinesPerTask = 2000
	// maxWatchedReactions is how many pending promises are looked at after each
	// line. Reactions to older ones are announced only as they start.
	maxWatchedReactions = 256
)

// detail is the state behind the records that only a debugger needs.
type detail struct {
	task  timeline.ID
	lines int
	// entered is the Name for the next Line record, which is never left out.
	entered string
	// next describes the reaction that goja is about to register.
	next    reaction
	watched []*reaction
}

// A reaction is a continuation of a promise. goja does not tell when one is
// queued, so its promise is watched.
type reaction struct {
	id        timeline.ID // set once it has been announced
	name      string
	at        timeline.Location
	inherited scheduler.Inheritance
	promise   *goja.Promise
	// A reaction with no handler for the outcome runs unseen.
	skipsFulfilled, skipsRejected bool
}

func (r *Realm) reachLine() {
	d := &r.detail
	if task := r.Loop.Task(); task != d.task {
		d.task, d.lines = task, 0
	}
	if d.lines++; d.lines > maxLinesPerTask && d.entered == "" {
		return
	}
	r.announceReactions()
	if stack := r.Stack(); len(stack) > 0 {
		r.Loop.Emit(timeline.Record{Kind: timeline.Line, Name: d.entered, Stack: stack})
	}
	d.entered = ""
}

// watchThen has Promise.prototype.then, which catch, finally and the combinators
// also use, say what each reaction is for.
func (r *Realm) watchThen() {
	then := r.intrinsics.then
	r.replace(r.intrinsic("Promise").Get("prototype").(*Object), "then", r.NewFunction("then", 2, func(c goja.FunctionCall) Value {
		fulfilled, rejected := r.Callback(c.Argument(0)), r.Callback(c.Argument(1))
		r.detail.next = reaction{name: "then", promise: AsPromise(c.This), skipsFulfilled: fulfilled == nil, skipsRejected: rejected == nil}
		if fulfilled == nil {
			r.detail.next.name = "catch"
		}
		return then.call(c)
	}))
}

func (r *Realm) grabReaction() *reaction {
	d := &r.detail
	x := new(d.next)
	d.next = reaction{}
	x.at, x.inherited = r.Stack().Top(), r.Loop.Inherited
	if x.name == "" {
		x.name = "await"
	}
	d.watched = append(d.watched[max(0, len(d.watched)+1-maxWatchedReactions):], x)
	r.announceReactions()
	return x
}

// announceReactions records the reactions whose promises have settled.
func (r *Realm) announceReactions() {
	r.detail.watched = slices.DeleteFunc(r.detail.watched, func(x *reaction) bool {
		state := goja.PromiseStateFulfilled
		if x.promise != nil {
			state = x.promise.State()
		}
		if state == goja.PromiseStateFulfilled && !x.skipsFulfilled || state == goja.PromiseStateRejected && !x.skipsRejected {
			r.announce(x)
		}
		return state != goja.PromiseStatePending
	})
}

func (r *Realm) announce(x *reaction) {
	if x.id == 0 {
		x.id = r.Loop.Recorder.NewID()
		r.Loop.Emit(timeline.Record{Kind: timeline.MicrotaskQueued, ID: x.id, Name: x.name, At: x.at})
	}
}

func (r *Realm) beginReaction(x *reaction) {
	r.announceReactions()
	r.announce(x)
	r.Loop.Inherited = x.inherited
	r.detail.entered = timeline.MicrotaskEntered
	r.Loop.Begin(timeline.Record{Kind: timeline.Microtask, ID: x.id, Name: x.name, At: x.at})
}
