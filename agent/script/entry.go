package script

import (
	"github.com/dop251/goja"

	"miniagent/agent/cost"
	"miniagent/scheduler/timeline"
)

// An Entry says, for its Script record, why the host enters script.
type Entry struct {
	Name string // the invoker, such as "BUTTON#save.onclick"
	Type string // one of timeline's invoker types
	At   timeline.Location
}

// Enter runs f, which may call script, and is the one way into it. An exception
// is reported, and makes the result false. If no other script is running, a
// microtask checkpoint follows. The zero Entry leaves no Script record.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script
func (r *Realm) Enter(entry Entry, f func()) bool {
	if r.stopped.Load() {
		return false
	}
	// A tick is outermost if no promise job has run before it.
	spans, outermost := r.Loop.Depth(), r.depth == 0 && (!r.microtasks.draining || r.microtasks.jobs == 0)
	if entry.Type != "" {
		r.Loop.Begin(timeline.Record{Kind: timeline.Script, Name: entry.Name, Text: entry.Type, At: entry.At})
	}
	if outermost {
		r.beginMetering()
	}
	if entry.Type != "" {
		r.metering.awaitsFirst, r.detail.entered = true, timeline.CallbackEntered
		r.Meter.Add(cost.Entry, 1)
	}
	depth := r.depth
	r.depth++
	r.microtasks.possible = true
	thrown := r.attempt(f)
	if thrown != nil {
		r.depth = depth + 1
		r.report(thrown)
	}
	r.depth = depth
	if outermost {
		r.endMetering()
		r.announceReactions()
	}
	r.Loop.EndTo(spans)
	r.Checkpoint()
	return thrown == nil && !r.stopped.Load()
}

// Call enters script to call a callback. The result is nil if it threw.
func (r *Realm) Call(entry Entry, f *Callback, this Value, args ...Value) (result Value) {
	r.Enter(entry, func() { result = f.Invoke(this, args...) })
	return result
}

// Try runs f and returns what it threw, without reporting it, or nil. Use it
// inside Enter or a member's function.
func (r *Realm) Try(f func()) Value {
	spans := r.Loop.Depth()
	if exception := r.VM.Try(f); exception != nil {
		r.Loop.EndTo(spans)
		return exception.Value()
	}
	return nil
}

// attempt runs f. What script cannot catch unwinds to the outermost attempt.
func (r *Realm) attempt(f func()) (thrown *Thrown) {
	if r.depth == 1 && !r.microtasks.inEngine {
		defer func() {
			switch abort := recover().(type) {
			case nil, *goja.InterruptedError:
			case *goja.StackOverflowError:
				thrown = r.overflow(abort)
			default:
				panic(abort)
			}
		}()
	}
	if exception := r.VM.Try(f); exception != nil {
		return r.thrown(exception.Value(), exception.Stack())
	}
	return nil
}

// A Callback is a script function that Go can call.
type Callback struct {
	Object *Object
	call   native
}

// Callback returns nil unless v is a function.
func (r *Realm) Callback(v Value) *Callback {
	object, ok := v.(*Object)
	if !ok {
		return nil
	}
	f, ok := goja.AssertFunction(v)
	if !ok {
		return nil
	}
	call, ok := object.Export().(native)
	if !ok {
		// A class or a proxy exports something else.
		call = func(c goja.FunctionCall) (result Value) {
			r.holdingJobs(func() {
				var err error
				result, err = f(c.This, c.Arguments...)
				r.Check(err)
			})
			return result
		}
	}
	return &Callback{object, call}
}

// Invoke calls the function, and lets its exception through. Use it inside
// Enter or a member's function. A nil this is undefined.
func (f *Callback) Invoke(this Value, args ...Value) Value {
	return orUndefined(f.call(goja.FunctionCall{This: orUndefined(this), Arguments: args}))
}

// Construct is `new constructor(...args)`, and lets its exception through.
func (r *Realm) Construct(constructor Value, args ...Value) *Object {
	object, err := r.VM.New(constructor, args...)
	r.Check(err)
	return object
}
