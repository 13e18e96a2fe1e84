package webapi

import (
	"errors"
	"slices"

	"miniagent/agent/script"
)

// A readableStream is a default stream together with its controller.
//
// https://streams.spec.whatwg.org/#rs-model
type readableStream struct {
	realm  *script.Realm
	object *script.Object

	// The source. Each function may be nil, and may return a promise.
	pull   func() script.Value
	cancel func(reason script.Value) script.Value
	size   *script.Callback

	queue                 []streamChunk
	queued, highWaterMark float64
	started, pulling      bool
	pullAgain             bool
	closing, closed       bool
	failure               script.Value // set once the stream has errored
	disturbed             bool
	reader                *streamReader
}

type streamChunk struct {
	value script.Value
	size  float64
}

// A readRequest gets a chunk, or else an error, or else neither at the end.
type readRequest func(chunk, failure script.Value)

type streamReader struct {
	stream   *readableStream // nil once released
	requests []readRequest
	closed   *script.Promise
}

var (
	errStreamLocked   = errors.New("the stream is locked")
	errReaderReleased = errors.New("the reader has been released")
	errStreamClosed   = errors.New("the stream is closed")
)

func (g *Global) newStream() *readableStream {
	s := &readableStream{realm: g.Realm, started: true}
	s.object = g.Realm.Wrap("ReadableStream", s)
	return s
}

// streamOf makes a stream that gives content as one chunk.
func (g *Global) streamOf(content []byte) *readableStream {
	s := g.newStream()
	s.pull = func() script.Value {
		g.Realm.QueueMicrotask("ReadableStream", func() {
			if len(content) > 0 {
				s.enqueue(asBytes(g, content))
			}
			s.close()
		})
		s.pull = nil
		return nil
	}
	return s
}

func (s *readableStream) readable() bool { return !s.closed && s.failure == nil }

func (s *readableStream) accepts() bool { return s.readable() && !s.closing }

func (s *readableStream) awaited() bool { return s.reader != nil && len(s.reader.requests) > 0 }

func (s *readableStream) wantsMore() bool { return s.awaited() || s.queued < s.highWaterMark }

func (s *readableStream) pullIfNeeded() {
	switch {
	case s.pull == nil || !s.started || !s.accepts() || !s.wantsMore():
	case s.pulling:
		s.pullAgain = true
	default:
		s.pulling = true
		s.realm.Then(promiseOf(s.realm, s.pull), func(script.Value) {
			if s.pulling = false; s.pullAgain {
				s.pullAgain = false
				s.pullIfNeeded()
			}
		}, s.fail)
	}
}

// promiseOf gives what f returns as a promise, which is rejected if f throws.
func promiseOf(r *script.Realm, f func() script.Value) script.Value {
	var result script.Value
	thrown := r.Try(func() { result = f() })
	if script.AsPromise(result) != nil {
		return result
	}
	promise := r.NewPromise()
	if thrown != nil {
		promise.Reject(thrown)
	} else {
		promise.Resolve(result)
	}
	return promise.Object
}

func (s *readableStream) enqueue(chunk script.Value) {
	switch {
	case !s.accepts():
		return
	case s.awaited():
		request := s.reader.requests[0]
		s.reader.requests = s.reader.requests[1:]
		request(chunk, nil)
	default:
		size := 1.0
		if s.size != nil {
			size = s.size.Invoke(nil, chunk).ToFloat()
		}
		s.queue, s.queued = append(s.queue, streamChunk{chunk, size}), s.queued+size
	}
	s.pullIfNeeded()
}

// close ends the stream once what is queued has been read.
func (s *readableStream) close() {
	if s.closing = true; len(s.queue) == 0 && s.readable() {
		s.closed = true
		s.reader.finish(nil)
	}
}

func (s *readableStream) fail(reason script.Value) {
	if s.readable() {
		s.failure, s.queue = reason, nil
		s.reader.finish(reason)
	}
}

func (s *readableStream) cancelWith(reason script.Value) *script.Promise {
	promise := s.realm.NewPromise()
	s.disturbed = true
	if s.failure != nil {
		promise.Reject(s.failure)
		return promise
	}
	cancel := s.cancel
	if cancel == nil || s.closed {
		cancel = func(script.Value) script.Value { return nil }
	}
	s.queue = nil
	s.close()
	cancelled := promiseOf(s.realm, func() script.Value { return cancel(reason) })
	s.realm.Then(cancelled, func(script.Value) { promise.Resolve(nil) }, promise.Reject)
	return promise
}

func (s *readableStream) lock() *streamReader {
	if s.reader != nil {
		s.realm.Check(errStreamLocked)
	}
	s.reader = &streamReader{stream: s, closed: unheeded(s.realm)}
	if !s.readable() {
		s.reader.finish(s.failure)
	}
	return s.reader
}

// finish tells a reader, if there is one, that no more chunks will come.
func (r *streamReader) finish(failure script.Value) {
	if r == nil {
		return
	}
	if failure == nil {
		r.closed.Resolve(nil)
	} else {
		r.closed.Reject(failure)
	}
	requests := r.requests
	r.requests = nil
	for _, request := range requests {
		request(nil, failure)
	}
}

func (r *streamReader) read(request readRequest) {
	s := r.stream
	s.disturbed = true
	switch {
	case !s.readable():
		request(nil, s.failure)
	case len(s.queue) == 0:
		r.requests = append(r.requests, request)
		s.pullIfNeeded()
	default:
		chunk := s.queue[0]
		s.queue, s.queued = s.queue[1:], s.queued-chunk.size
		if s.closing {
			s.close()
		}
		s.pullIfNeeded()
		request(chunk.value, nil)
	}
}

func (r *streamReader) release() {
	if s := r.stream; s != nil {
		r.stream, s.reader = nil, nil
		r.finish(s.realm.ErrorValue(errReaderReleased))
	}
}

// readAll gathers a stream of bytes.
func (s *readableStream) readAll(done func([]byte), fail func(script.Value)) {
	reader := s.lock()
	var content []byte
	var gather readRequest
	gather = func(chunk, failure script.Value) {
		more, isBytes := s.realm.Bytes(chunk)
		switch {
		case failure != nil:
			fail(failure)
		case chunk == nil:
			done(content)
		case !isBytes:
			fail(s.realm.NewError("TypeError", "A chunk of the body is not a Uint8Array."))
		default:
			content = append(content, more...)
			s.realm.QueueMicrotask("ReadableStream", func() { reader.read(gather) })
		}
	}
	reader.read(gather)
}

// https://streams.spec.whatwg.org/#readable-stream-tee
func (g *Global) tee(s *readableStream) []*readableStream {
	reader, reading := s.lock(), false
	branches := []*readableStream{g.newStream(), g.newStream()}
	forward := func(chunk, failure script.Value) {
		g.Realm.QueueMicrotask("ReadableStream", func() {
			reading = false
			for _, branch := range branches {
				switch {
				case failure != nil:
					branch.fail(failure)
				case chunk == nil:
					branch.close()
				default:
					branch.enqueue(chunk)
				}
			}
		})
	}
	for _, branch := range branches {
		branch.pull = func() script.Value {
			if !reading {
				reading = true
				reader.read(forward)
			}
			return nil
		}
		branch.cancel = func(reason script.Value) script.Value {
			if slices.ContainsFunc(branches, (*readableStream).readable) {
				return nil
			}
			return s.cancelWith(reason).Object
		}
	}
	return branches
}
