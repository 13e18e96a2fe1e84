package script

import (
	"errors"
	"slices"

	"github.com/dop251/goja"

	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

const overflowMessage = "Maximum call stack size exceeded"

// A Thrown is an exception that nothing caught.
type Thrown struct {
	Value Value
	// Message is the value as text, such as "TypeError: x is not a function".
	Message string
	Stack   timeline.Stack
}

// NewError makes the standard error with a name, or else a DOMException.
func (r *Realm) NewError(name, message string) *Object {
	switch name {
	case "Error", "TypeError", "RangeError":
		return r.Construct(r.intrinsic(name), r.String(message))
	}
	return r.newDOMException(name, message)
}

// locatedError makes a standard error that is about code which is not running.
func (r *Realm) locatedError(name, message string, at timeline.Location) Value {
	r.located = Thrown{Value: r.Construct(r.intrinsic(name), r.String(message))}
	if at.URL != "" {
		r.located.Stack = timeline.Stack{at}
	}
	return r.located.Value
}

func (r *Realm) throwSyntaxError(e *syntaxError) {
	panic(r.locatedError("SyntaxError", e.message, e.at))
}

// ErrorValue is the exception for a Go error: the named one for a
// *dom.Exception, and a TypeError for any other.
func (r *Realm) ErrorValue(err error) Value { return r.errorValue(err, "") }

func (r *Realm) errorValue(err error, context string) Value {
	if e, ok := errors.AsType[*dom.Exception](err); ok {
		return r.NewError(e.Name, context+e.Message)
	}
	if e, ok := errors.AsType[*goja.InterruptedError](err); ok {
		panic(e)
	}
	if e, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		panic(e)
	}
	if e, ok := errors.AsType[*goja.Exception](err); ok {
		return e.Value()
	}
	return r.NewError("TypeError", context+err.Error())
}

// Check throws err, unless it is nil. To throw any value, panic with it.
func (r *Realm) Check(err error) {
	if err == nil {
		return
	}
	if exception, ok := errors.AsType[*goja.Exception](err); ok {
		panic(exception)
	}
	panic(r.ErrorValue(err))
}

// Throw throws the DOMException, TypeError or RangeError with a name.
func (r *Realm) Throw(name, message string) { panic(r.NewError(name, message)) }

// ThrowTypeError throws a TypeError.
func (r *Realm) ThrowTypeError(message string) { r.Throw("TypeError", message) }

// ReportError treats v as an uncaught exception.
func (r *Realm) ReportError(v Value) { r.Enter(Entry{}, func() { panic(v) }) }

// Describe gives a value's text and, for an error, where it was made.
func (r *Realm) Describe(v Value) *Thrown {
	return r.thrown(v, r.VM.Try(func() { panic(v) }).Stack())
}

func (r *Realm) thrown(v Value, frames []goja.StackFrame) *Thrown {
	t := &Thrown{Value: v, Stack: r.resolve(frames)}
	if r.located.Value != nil && v.SameAs(r.located.Value) {
		t.Stack = slices.Concat(r.located.Stack, t.Stack)
	}
	if r.stopped.Load() || r.VM.Try(func() { t.Message = v.String() }) != nil {
		t.Message = "an exception that cannot be shown as text"
	}
	return t
}

func (r *Realm) overflow(e *goja.StackOverflowError) *Thrown {
	return r.thrown(r.NewError("RangeError", overflowMessage), e.Stack())
}

// report tells the host, then records the exception unless that cancelled it.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
func (r *Realm) report(t *Thrown) {
	cancelled := false
	if r.Error != nil && !r.reporting {
		r.reporting = true
		defer func() { r.reporting = false }()
		r.attempt(func() { cancelled = r.Error(t) })
	}
	if !cancelled {
		r.Loop.Emit(timeline.Record{Kind: timeline.Error, Text: t.Message, Stack: t.Stack})
	}
}
