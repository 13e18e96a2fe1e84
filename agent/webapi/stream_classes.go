package webapi

import (
	"slices"

	"miniagent/agent/script"
)

func streamInterfaces() []script.Interface {
	return slices.Concat(
		[]script.Interface{readableStreamInterface(), streamControllerInterface(), streamReaderInterface()},
		writableStreamInterfaces(), transformStreamInterfaces(), queuingStrategyInterfaces(),
	)
}

// https://streams.spec.whatwg.org/#rs-class
func readableStreamInterface() script.Interface {
	return script.Interface{Name: "ReadableStream", Members: append(pipeMembers(),
		script.Constructor(0, newReadableStream),
		script.Getter("locked", func(_ *Global, s *readableStream) bool { return s.reader != nil }),
		script.Method("getReader", 0, func(g *Global, s *readableStream, c script.Call) *script.Object {
			if c.Dictionary(0).Has("mode") {
				g.lacks("ReadableStreamBYOBReader")
				c.ThrowTypeError("Only a default reader is supported.")
			}
			return g.Realm.Wrap("ReadableStreamDefaultReader", s.lock())
		}),
		script.Method("cancel", 0, func(_ *Global, s *readableStream, c script.Call) *script.Promise {
			if s.reader != nil {
				c.Check(errStreamLocked)
			}
			return s.cancelWith(c.Arg(0))
		}).Rejects(),
		script.Method("tee", 0, func(g *Global, s *readableStream, _ script.Call) *script.Object {
			return script.ArrayOf(g.Realm, g.tee(s), func(branch *readableStream) *script.Object { return branch.object })
		}),
		script.AsyncIterable(func(g *Global, s *readableStream, _ script.Call) (next, stop func() *script.Promise) {
			reader := s.lock()
			next = func() *script.Promise { return g.readResult(reader, reader.release) }
			return next, func() *script.Promise {
				defer reader.release()
				s.cancelWith(script.Undefined())
				return g.readResult(reader, nil)
			}
		}),
	)}
}

func newReadableStream(g *Global, c script.Call) *readableStream {
	r, source, strategy := g.Realm, c.Dictionary(0), c.Dictionary(1)
	s := &readableStream{realm: r, object: c.Object(), highWaterMark: strategy.Float("highWaterMark", 1), size: r.Callback(strategy.Get("size"))}
	controller := r.Wrap("ReadableStreamDefaultController", s)
	s.pull, s.cancel = withArgument(underlying(r, source, "pull"), controller), underlying(r, source, "cancel")
	r.Then(startWith(r, source, controller), func(script.Value) {
		s.started = true
		s.pullIfNeeded()
	}, s.fail)
	return s
}

// https://streams.spec.whatwg.org/#rs-default-controller-class
func streamControllerInterface() script.Interface {
	whileOpen := func(name string, f func(*readableStream, script.Value)) script.Member {
		return script.Action(name, 0, func(_ *Global, s *readableStream, c script.Call) {
			if !s.accepts() {
				c.Check(errStreamClosed)
			}
			f(s, c.Arg(0))
		})
	}
	return script.Interface{Name: "ReadableStreamDefaultController", Members: []script.Member{
		script.Getter("desiredSize", func(g *Global, s *readableStream) script.Value {
			switch {
			case s.failure != nil:
				return script.Null()
			case s.closed:
				return g.Realm.Int(0)
			}
			return g.Realm.Float(s.highWaterMark - s.queued)
		}),
		whileOpen("enqueue", (*readableStream).enqueue),
		whileOpen("close", func(s *readableStream, _ script.Value) { s.close() }),
		script.Action("error", 0, func(_ *Global, s *readableStream, c script.Call) { s.fail(c.Arg(0)) }),
	}}
}

// https://streams.spec.whatwg.org/#default-reader-class
func streamReaderInterface() script.Interface {
	return script.Interface{Name: "ReadableStreamDefaultReader", Members: []script.Member{
		script.Constructor(1, func(_ *Global, c script.Call) *streamReader {
			return script.Arg[*readableStream](c, 0, "ReadableStream").lock()
		}),
		script.Getter("closed", func(_ *Global, r *streamReader) *script.Promise { return r.closed }),
		script.Method("read", 0, func(g *Global, r *streamReader, _ script.Call) *script.Promise { return g.readResult(r, nil) }),
		script.Action("releaseLock", 0, func(_ *Global, r *streamReader, _ script.Call) { r.release() }),
		script.Method("cancel", 0, func(_ *Global, r *streamReader, c script.Call) *script.Promise {
			if r.stream == nil {
				c.Check(errReaderReleased)
			}
			return r.stream.cancelWith(c.Arg(0))
		}).Rejects(),
	}}
}

// readResult promises the next {value, done}. atEnd may be nil.
func (g *Global) readResult(r *streamReader, atEnd func()) *script.Promise {
	promise := g.Realm.NewPromise()
	if r.stream == nil {
		promise.Fail(errReaderReleased)
		return promise
	}
	r.read(func(chunk, failure script.Value) {
		done := chunk == nil
		if done {
			chunk = script.Undefined()
		}
		if failure != nil {
			promise.Reject(failure)
		} else {
			promise.Resolve(g.Realm.NewObject(script.Field{Name: "value", Value: chunk}, script.Field{Name: "done", Value: done}))
		}
		if done && atEnd != nil {
			atEnd()
		}
	})
	return promise
}
