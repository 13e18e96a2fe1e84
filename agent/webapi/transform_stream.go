package webapi

import (
	"github.com/dop251/goja"

	"miniagent/agent/script"
)

// A transformStream is a pair of streams, and the controller between them.
//
// https://streams.spec.whatwg.org/#ts-model
type transformStream struct {
	readable *readableStream
	writable *writableStream
	input    *script.Object  // of writable
	wanted   *script.Promise // resolved once the readable side asks for more

	// The transformer. Each function may return a promise, and flush may be nil.
	transform func(chunk script.Value) script.Value
	flush     func() script.Value
}

func settled(p *script.Promise) bool {
	return script.AsPromise(p.Object).State() != goja.PromiseStatePending
}

// newTransform makes a stream that passes chunks on unchanged.
func (g *Global) newTransform() *transformStream {
	r := g.Realm
	t := &transformStream{readable: g.newStream(), writable: newWritable(r, 1), wanted: r.NewPromise()}
	t.input = r.Wrap("WritableStream", t.writable)
	t.transform = t.enqueue
	t.readable.pull = func() script.Value {
		t.wanted.Resolve(nil)
		return nil
	}
	t.readable.cancel, t.writable.abort = t.fail, t.fail
	t.writable.write = func(chunk script.Value) script.Value {
		return t.step(t.wanted.Object, func() script.Value { return t.transform(chunk) })
	}
	t.writable.finish = func() script.Value {
		return t.step(t.step(nil, t.flush), func() script.Value {
			t.readable.close()
			return nil
		})
	}
	return t
}

// step calls next, if any, once previous is fulfilled. A failure errors both sides.
func (t *transformStream) step(previous script.Value, next func() script.Value) script.Value {
	r := t.readable.realm
	done := r.NewPromise()
	fail := func(reason script.Value) {
		t.fail(reason)
		done.Reject(reason)
	}
	r.Then(previous, func(script.Value) {
		if next == nil {
			done.Resolve(nil)
		} else {
			r.Then(promiseOf(r, next), done.Resolve, fail)
		}
	}, fail)
	return done.Object
}

func (t *transformStream) enqueue(chunk script.Value) script.Value {
	if t.readable.enqueue(chunk); !t.readable.wantsMore() && settled(t.wanted) {
		t.wanted = t.readable.realm.NewPromise()
	}
	return nil
}

func (t *transformStream) fail(reason script.Value) script.Value {
	t.readable.fail(reason)
	t.writable.fail(reason)
	return nil
}

func newTransformStream(g *Global, c script.Call) *transformStream {
	r, transformer, t := g.Realm, c.Dictionary(0), g.newTransform()
	controller := r.Wrap("TransformStreamDefaultController", t)
	if transform := underlying(r, transformer, "transform", controller); transform != nil {
		t.transform = transform
	}
	t.flush = withArgument(underlying(r, transformer, "flush"), controller)
	t.writable.highWaterMark, t.readable.highWaterMark = c.Dictionary(1).Float("highWaterMark", 1), c.Dictionary(2).Float("highWaterMark", 0)
	t.writable.await(t.step(startWith(r, transformer, controller), nil), t.readable.pullIfNeeded)
	return t
}

// https://encoding.spec.whatwg.org/#interface-textdecoderstream
func newDecoderStream(g *Global, c script.Call) *transformStream {
	t, decoder := g.newTransform(), newTextDecoder(g, c)
	decode := func(content []byte, last bool) script.Value {
		text, ok := decoder.decode(content, last)
		if !ok {
			g.Realm.ThrowTypeError(invalidEncodedData)
		} else if text != "" {
			t.enqueue(g.Realm.String(text))
		}
		return nil
	}
	t.flush = func() script.Value { return decode(nil, true) }
	t.transform = func(chunk script.Value) script.Value {
		content, ok := g.Realm.Bytes(chunk)
		if !ok {
			g.Realm.ThrowTypeError(notBytes)
		}
		return decode(content, false)
	}
	return t
}

// https://encoding.spec.whatwg.org/#interface-textencoderstream
func newEncoderStream(g *Global, _ script.Call) *transformStream {
	t := g.newTransform()
	t.transform = func(chunk script.Value) script.Value {
		return t.enqueue(g.Realm.NewBytes([]byte(script.ToString(chunk))))
	}
	return t
}

// https://streams.spec.whatwg.org/#ts-class
func transformStreamInterfaces() []script.Interface {
	class := func(name string, construct func(*Global, script.Call) *transformStream) script.Interface {
		return script.Interface{Name: name, Members: []script.Member{
			script.Constructor(0, construct),
			script.Getter("readable", func(_ *Global, t *transformStream) *script.Object { return t.readable.object }),
			script.Getter("writable", func(_ *Global, t *transformStream) *script.Object { return t.input }),
		}}
	}
	return []script.Interface{
		class("TransformStream", newTransformStream), class("TextDecoderStream", newDecoderStream), class("TextEncoderStream", newEncoderStream),
		{Name: "TransformStreamDefaultController", Members: []script.Member{
			script.Getter("desiredSize", func(_ *Global, t *transformStream) float64 { return t.readable.highWaterMark - t.readable.queued }),
			script.Action("enqueue", 0, func(_ *Global, t *transformStream, c script.Call) { t.enqueue(c.Arg(0)) }),
			script.Action("error", 0, func(_ *Global, t *transformStream, c script.Call) { t.fail(c.Arg(0)) }),
			script.Action("terminate", 0, func(g *Global, t *transformStream, _ script.Call) {
				t.readable.close()
				t.writable.fail(g.Realm.ErrorValue(errStreamClosed))
			}),
		}},
	}
}
