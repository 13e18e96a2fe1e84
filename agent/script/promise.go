package script

import (
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"miniagent/scheduler/timeline"
)

// A Promise is one that Go settles. Its reactions run at the next checkpoint.
type Promise struct {
	Object *Object

	realm           *Realm
	resolve, reject Value
}

// NewPromise makes a pending promise.
func (r *Realm) NewPromise() *Promise {
	made := &r.rejections.making
	if made.executor == nil {
		made.executor = r.VM.ToValue(func(c goja.FunctionCall) Value {
			made.promise.resolve, made.promise.reject = c.Argument(0), c.Argument(1)
			return nil
		})
	}
	p := &Promise{realm: r}
	made.promise = p
	p.Object = r.Construct(r.intrinsic("Promise"), made.executor)
	return p
}

// Resolve resolves the promise with v, or with undefined if v is nil.
func (p *Promise) Resolve(v Value) {
	if _, mayReject := v.(*Object); mayReject || p.Object != nil {
		p.settle(p.made().resolve, v)
	}
}

// Reject rejects the promise.
func (p *Promise) Reject(reason Value) { p.settle(p.made().reject, reason) }

// made gives a discarded promise its object.
func (p *Promise) made() *Promise {
	if p.Object == nil {
		*p = *p.realm.NewPromise()
	}
	return p
}

// Fail rejects the promise with the exception that Check would throw.
func (p *Promise) Fail(err error) { p.Reject(p.realm.ErrorValue(err)) }

func (p *Promise) settle(with, v Value) {
	if !p.realm.stopped.Load() {
		p.realm.microtasks.possible = true
		with.Export().(native)(goja.FunctionCall{This: goja.Undefined(), Arguments: []Value{orUndefined(v)}})
	}
}

// Then calls one of two functions, in a microtask, once v has settled. A value
// that is not a promise counts as fulfilled. Either function may be nil.
func (r *Realm) Then(v Value, fulfilled, rejected func(Value)) {
	promise, ok := v.(*Object)
	if !ok || AsPromise(v) == nil {
		p := r.NewPromise()
		p.Resolve(v)
		promise = p.Object
	}
	handler := func(f func(Value)) Value {
		return r.VM.ToValue(func(c goja.FunctionCall) Value {
			if f != nil {
				value := c.Argument(0)
				r.Enter(Entry{}, func() { f(value) })
			}
			return goja.Undefined()
		})
	}
	r.microtasks.possible = true
	r.detail.next = reaction{name: "then", promise: AsPromise(promise)}
	r.intrinsics.then.Invoke(promise, handler(fulfilled), handler(rejected))
}

// AsPromise returns the state of a promise, or nil if v is not one.
func AsPromise(v Value) *goja.Promise {
	if object, ok := v.(*Object); ok && object.ExportType() == reflect.TypeFor[*goja.Promise]() {
		return object.Export().(*goja.Promise)
	}
	return nil
}

// rejections tracks promises that were rejected with no handler.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
type rejections struct {
	fresh []*goja.Promise // rejected since the last checkpoint, in order
	// waiting holds those that are still unhandled, and not yet notified about.
	waiting  map[*goja.Promise]bool
	notified []*goja.Promise

	making struct {
		executor Value
		promise  *Promise
	}
}

// maxNotifiedRejections is how many unhandled rejections are remembered in case
// they get a handler later.
const maxNotifiedRejections = 1000

func (r *Realm) trackRejection(p *goja.Promise, operation goja.PromiseRejectionOperation) {
	t := &r.rejections
	switch {
	case operation == goja.PromiseRejectionReject:
		if t.waiting == nil {
			t.waiting = map[*goja.Promise]bool{}
		}
		t.fresh, t.waiting[p] = append(t.fresh, p), true
	case t.waiting[p]:
		delete(t.waiting, p)
	default:
		if i := slices.Index(t.notified, p); i >= 0 && r.RejectionHandled != nil {
			t.notified = slices.Delete(t.notified, i, i+1)
			r.later("rejectionhandled", func() { r.RejectionHandled(r.VM.ToValue(p).(*Object), p.Result()) })
		}
	}
}

func (r *Realm) notifyAboutRejections() {
	t := &r.rejections
	if len(t.fresh) == 0 {
		return
	}
	batch := slices.DeleteFunc(t.fresh, func(p *goja.Promise) bool { return !t.waiting[p] })
	if t.fresh = nil; len(batch) == 0 {
		return
	}
	r.later("unhandledrejection", func() {
		for _, p := range batch {
			if t.waiting[p] && !r.stopped.Load() {
				r.notifyAboutRejection(p)
			}
		}
	})
}

func (r *Realm) notifyAboutRejection(p *goja.Promise) {
	if r.Rejection == nil || !r.Rejection(r.VM.ToValue(p).(*Object), p.Result()) {
		thrown := r.Describe(p.Result())
		r.Loop.Emit(timeline.Record{Kind: timeline.Error, Text: "Unhandled rejection: " + thrown.Message, Stack: thrown.Stack})
	}
	if t := &r.rejections; t.waiting[p] {
		delete(t.waiting, p)
		t.notified = append(t.notified[max(0, len(t.notified)+1-maxNotifiedRejections):], p)
	}
}

func (r *Realm) later(name string, f func()) {
	if r.QueueTask == nil {
		f()
		return
	}
	r.QueueTask(name, f)
}
