package webapi

import (
	"errors"

	"miniagent/agent/script"
)

var errWriterReleased = errors.New("the writer has been released")

// A writableStream is a stream together with its controller. It gives its sink
// one chunk at a time.
//
// https://streams.spec.whatwg.org/#ws-model
type writableStream struct {
	realm *script.Realm

	// The sink. Each function may be nil, and may return a promise.
	write, abort func(script.Value) script.Value
	finish       func() script.Value

	queue         []writeRequest
	highWaterMark float64
	busy          bool // the sink is starting, or has the first request
	closing       bool
	failure       script.Value
	locked        bool
	ready, closed *script.Promise
}

// A writeRequest has a chunk, or else asks to close.
type writeRequest struct {
	chunk script.Value
	done  *script.Promise
}

type streamWriter struct {
	stream   *writableStream
	released bool
}

func newWritable(r *script.Realm, highWaterMark float64) *writableStream {
	s := &writableStream{realm: r, highWaterMark: highWaterMark, ready: unheeded(r), closed: unheeded(r)}
	s.updateReady()
	return s
}

// unheeded makes a promise whose rejection nobody need listen for.
func unheeded(r *script.Realm) *script.Promise {
	promise := r.NewPromise()
	r.Then(promise.Object, nil, nil)
	return promise
}

func (s *writableStream) room() float64 { return s.highWaterMark - float64(len(s.queue)) }

func (s *writableStream) updateReady() {
	if s.room() > 0 || s.closing {
		s.ready.Resolve(nil)
	} else if settled(s.ready) {
		s.ready = unheeded(s.realm)
	}
}

// request queues a chunk or, if that is nil, the end.
func (s *writableStream) request(chunk script.Value) *script.Promise {
	done := s.realm.NewPromise()
	switch {
	case s.failure != nil:
		done.Reject(s.failure)
	case s.closing:
		done.Fail(errStreamClosed)
	default:
		s.queue, s.closing = append(s.queue, writeRequest{chunk, done}), chunk == nil
		s.updateReady()
		s.advance()
	}
	return done
}

func (s *writableStream) advance() {
	if s.busy || len(s.queue) == 0 {
		return
	}
	next := s.queue[0]
	s.await(promiseOf(s.realm, func() script.Value {
		switch {
		case next.chunk != nil && s.write != nil:
			return s.write(next.chunk)
		case next.chunk == nil && s.finish != nil:
			return s.finish()
		}
		return nil
	}), func() {
		s.queue = s.queue[1:]
		if next.done.Resolve(nil); next.chunk == nil {
			s.closed.Resolve(nil)
		}
		s.updateReady()
	})
}

// await keeps chunks from the sink until it has settled v.
func (s *writableStream) await(v script.Value, then func()) {
	s.busy = true
	s.realm.Then(v, func(script.Value) {
		if s.failure == nil {
			then()
			s.busy = false
			s.advance()
		}
	}, s.fail)
}

func (s *writableStream) writable() bool { return !settled(s.closed) }

func (s *writableStream) fail(reason script.Value) {
	if !s.writable() {
		return
	}
	for _, request := range s.queue {
		request.done.Reject(reason)
	}
	if settled(s.ready) {
		s.ready = unheeded(s.realm)
	}
	s.failure, s.queue = reason, nil
	s.ready.Reject(reason)
	s.closed.Reject(reason)
}

func (s *writableStream) abortWith(reason script.Value) script.Value {
	abort := s.abort
	if abort == nil || !s.writable() {
		abort = func(script.Value) script.Value { return nil }
	}
	s.fail(reason)
	return promiseOf(s.realm, func() script.Value { return abort(reason) })
}

func (s *writableStream) mustBeUnlocked() *writableStream {
	if s.locked {
		s.realm.Check(errStreamLocked)
	}
	return s
}

func (s *writableStream) lock() *streamWriter {
	s.mustBeUnlocked().locked = true
	return &streamWriter{stream: s}
}

func (w *streamWriter) held() *writableStream {
	if w.released {
		w.stream.realm.Check(errWriterReleased)
	}
	return w.stream
}

func (w *streamWriter) release() {
	if !w.released {
		w.released, w.stream.locked = true, false
	}
}

// underlying gives a method of an underlying source, sink or transformer, or nil.
func underlying(r *script.Realm, owner script.Dictionary, name string, rest ...script.Value) func(script.Value) script.Value {
	method := r.Callback(owner.Get(name))
	if method == nil {
		return nil
	}
	return func(first script.Value) script.Value {
		return method.Invoke(owner.Object, append([]script.Value{first}, rest...)...)
	}
}

func newWritableStream(g *Global, c script.Call) *writableStream {
	r, sink := g.Realm, c.Dictionary(0)
	s := newWritable(r, c.Dictionary(1).Float("highWaterMark", 1))
	controller := r.Wrap("WritableStreamDefaultController", s)
	s.write, s.abort = underlying(r, sink, "write", controller), underlying(r, sink, "abort")
	s.finish = withArgument(underlying(r, sink, "close"), script.Undefined())
	s.await(startWith(r, sink, controller), func() {})
	return s
}

// withArgument fixes the argument of a function that may be nil.
func withArgument(f func(script.Value) script.Value, v script.Value) func() script.Value {
	if f == nil {
		return nil
	}
	return func() script.Value { return f(v) }
}

func startWith(r *script.Realm, owner script.Dictionary, controller *script.Object) script.Value {
	if start := underlying(r, owner, "start"); start != nil {
		return start(controller)
	}
	return nil
}

// https://streams.spec.whatwg.org/#ws-class
func writableStreamInterfaces() []script.Interface {
	ending := func(stream func(any) *writableStream) []script.Member {
		return []script.Member{
			script.Method("close", 0, func(_ *Global, this any, _ script.Call) *script.Promise { return stream(this).request(nil) }).Rejects(),
			script.Method("abort", 0, func(_ *Global, this any, c script.Call) script.Value { return stream(this).abortWith(c.Arg(0)) }).Rejects(),
		}
	}
	return []script.Interface{
		{Name: "WritableStream", Members: append(ending(func(this any) *writableStream { return this.(*writableStream).mustBeUnlocked() }),
			script.Constructor(0, newWritableStream),
			script.Getter("locked", func(_ *Global, s *writableStream) bool { return s.locked }),
			script.Method("getWriter", 0, func(g *Global, s *writableStream, _ script.Call) *script.Object {
				return g.Realm.Wrap("WritableStreamDefaultWriter", s.lock())
			}),
		)},
		{Name: "WritableStreamDefaultController", Members: []script.Member{
			script.Action("error", 0, func(_ *Global, s *writableStream, c script.Call) { s.fail(c.Arg(0)) }),
		}},
		{Name: "WritableStreamDefaultWriter", Members: append(ending(func(this any) *writableStream { return this.(*streamWriter).held() }),
			script.Getter("ready", func(_ *Global, w *streamWriter) *script.Promise { return w.stream.ready }),
			script.Getter("closed", func(_ *Global, w *streamWriter) *script.Promise { return w.stream.closed }),
			script.Getter("desiredSize", func(_ *Global, w *streamWriter) float64 { return w.held().room() }),
			script.Method("write", 0, func(_ *Global, w *streamWriter, c script.Call) *script.Promise { return w.held().request(c.Arg(0)) }).Rejects(),
			script.Action("releaseLock", 0, func(_ *Global, w *streamWriter, _ script.Call) { w.release() }),
		)},
	}
}
