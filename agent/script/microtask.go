package script

import (
	"errors"
	"sync"

	"github.com/dop251/goja"

	"miniagent/agent/cost"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// microtasks is the realm's side of goja's job queue, which is the one queue
// that promise jobs and the host's microtasks share.
type microtasks struct {
	// possible is false while nothing can have been queued since the last checkpoint.
	possible bool
	draining bool
	inEngine bool // goja is running its jobs
	jobs     int  // run in this checkpoint
	spans    int  // open around the running job, if it has one of its own
	outer    scheduler.Inheritance

	// The host's microtasks wait in hosted, each with one job that calls runNext.
	hosted  []func()
	enqueue func()

	hold *Callback
	held func()
}

var (
	emptyProgram = sync.OnceValue(func() *goja.Program { return goja.MustCompile("", "", false) })
	holdProgram  = sync.OnceValue(func() *goja.Program { return goja.MustCompile("", "(f => () => f())", false) })
)

// QueueMicrotask queues f. What it throws is reported.
func (r *Realm) QueueMicrotask(name string, f func()) {
	m := &r.microtasks
	if m.enqueue == nil {
		// With no constructor, `then` consults nothing that the page can change.
		settled := r.NewPromise()
		settled.Resolve(nil)
		must(settled.Object.DefineDataProperty("constructor", goja.Undefined(), no, no, no))
		then := r.intrinsics.then
		args := []Value{r.VM.ToValue(r.runHostedMicrotask)}
		m.enqueue = func() { then.Invoke(settled.Object, args...) }
	}
	m.hosted, m.possible = append(m.hosted, f), true
	r.detail.next = reaction{name: name}
	m.enqueue()
}

func (r *Realm) runHostedMicrotask(goja.FunctionCall) Value {
	m := &r.microtasks
	f := m.hosted[0]
	m.hosted[0], m.hosted = nil, m.hosted[1:]
	r.Enter(Entry{}, f)
	return goja.Undefined()
}

// Checkpoint runs microtasks until none is left, unless script is running.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
func (r *Realm) Checkpoint() {
	m := &r.microtasks
	for m.possible && !r.Running() && !r.stopped.Load() {
		spans := r.Loop.Depth()
		m.draining, m.jobs, m.outer = true, 0, r.Loop.Inherited
		r.runTicks()
		for r.runJobs(); r.runTicks(); {
			r.runJobs()
		}
		m.draining, m.possible, r.Loop.Inherited = false, false, m.outer
		if m.jobs > 0 {
			r.Loop.EndTo(spans + 1)
			r.endMetering()
			r.Loop.Open().Count = m.jobs
			r.Loop.End()
		}
		r.notifyAboutRejections()
	}
}

func (r *Realm) runTicks() (ran bool) {
	if r.Ticks != nil {
		r.Enter(Entry{}, func() { ran = r.Ticks() })
	}
	return ran
}

func (r *Realm) runJobs() {
	if r.stopped.Load() {
		return
	}
	r.microtasks.inEngine = true
	_, err := r.VM.RunProgram(emptyProgram())
	r.microtasks.inEngine = false
	if err != nil {
		// The engine has dropped the remaining jobs.
		r.depth, r.microtasks.hosted = 0, nil
		if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
			r.report(r.overflow(overflow))
		}
	}
}

// holdingJobs runs f above a script frame, so that goja does not take the
// return of a program or a Callable for the moment to run its jobs.
func (r *Realm) holdingJobs(f func()) {
	m := &r.microtasks
	m.held = f
	m.hold.Invoke(nil)
}

func (r *Realm) prepareHold() {
	m := &r.microtasks
	maker, err := r.VM.RunProgram(holdProgram())
	must(err)
	m.hold = r.Callback(r.Callback(maker).Invoke(nil, r.VM.ToValue(func(goja.FunctionCall) Value {
		m.held()
		return nil
	})))
}

// A jobTracker hears of each promise reaction. As in Chromium, a continuation
// inherits from the task that called then or await, not the one that resolved.
type jobTracker Realm

func (t *jobTracker) Grab() any {
	if t.Loop.Recorder.Detailed {
		return (*Realm)(t).grabReaction()
	}
	return t.Loop.Inherited
}

func (t *jobTracker) Resumed(grabbed any) {
	r, m := (*Realm)(t), &t.microtasks
	r.beginJob()
	if x, ok := grabbed.(*reaction); ok {
		m.spans = r.Loop.Depth()
		r.beginReaction(x)
	} else {
		r.Loop.Inherited, _ = grabbed.(scheduler.Inheritance)
	}
	r.Meter.Add(cost.Microtask, 1)
}

func (t *jobTracker) Exited() {
	r, m := (*Realm)(t), &t.microtasks
	r.Loop.Inherited = m.outer
	if m.spans > 0 {
		r.announceReactions()
		r.Loop.EndTo(m.spans)
		m.spans = 0
	}
}

// beginJob opens the checkpoint's span at its first job.
func (r *Realm) beginJob() {
	m := &r.microtasks
	if m.jobs == 0 && m.draining {
		r.Loop.Begin(timeline.Record{Kind: timeline.Checkpoint})
		r.beginMetering()
		r.metering.awaitsFirst = true
	}
	m.jobs++
}
