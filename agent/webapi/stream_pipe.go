package webapi

import "miniagent/agent/script"

func pipeMembers() []script.Member {
	return []script.Member{
		script.Method("pipeTo", 1, func(g *Global, s *readableStream, c script.Call) *script.Promise {
			return g.pipe(c, s, script.Arg[*writableStream](c, 0, "WritableStream"), g.Realm.NewPromise())
		}).Rejects(),
		script.Method("pipeThrough", 1, func(g *Global, s *readableStream, c script.Call) script.Value {
			pair := c.Dictionary(0)
			to := script.DictionaryArg[*writableStream](pair, "writable", "WritableStream")
			if to == nil {
				c.ThrowTypeError("The provided value is not of type 'ReadableWritablePair'.")
			}
			g.pipe(c, s, to, unheeded(g.Realm))
			return pair.Get("readable")
		}),
	}
}

// pipe moves chunks one at a time, and then settles done. Its options are the
// second argument.
//
// https://streams.spec.whatwg.org/#readable-stream-pipe-to
func (g *Global) pipe(c script.Call, from *readableStream, to *writableStream, done *script.Promise) *script.Promise {
	r, options := g.Realm, c.Dictionary(1)
	closes, aborts, cancels := !options.Bool("preventClose"), !options.Bool("preventAbort"), !options.Bool("preventCancel")
	signal := signalOption(c, options)
	to.mustBeUnlocked()
	reader, writer := from.lock(), to.lock()
	end := func(failure script.Value) {
		if writer.released {
			return
		}
		writer.release()
		if reader.release(); failure == nil {
			done.Resolve(nil)
			return
		}
		if aborts {
			r.Then(to.abortWith(failure), nil, nil)
		}
		if cancels {
			r.Then(from.cancelWith(failure).Object, nil, nil)
		}
		done.Reject(failure)
	}
	var move readRequest
	move = func(chunk, failure script.Value) {
		r.QueueMicrotask("ReadableStream.pipeTo", func() {
			switch {
			case failure != nil || writer.released || chunk == nil && !closes:
				end(failure)
			case chunk == nil:
				r.Then(to.request(nil).Object, func(script.Value) { end(nil) }, end)
			default:
				r.Then(to.request(chunk).Object, func(script.Value) {
					if !writer.released {
						reader.read(move)
					}
				}, end)
			}
		})
	}
	r.Then(to.closed.Object, nil, end)
	if signal != nil && signal.Aborted {
		end(signal.reason())
	} else {
		signal.onAbort(end)
		reader.read(move)
	}
	return done
}

// https://streams.spec.whatwg.org/#qs
func queuingStrategyInterfaces() []script.Interface {
	type strategy struct{ highWaterMark float64 }
	class := func(name string, size func(chunk script.Dictionary) float64) script.Interface {
		return script.Interface{Name: name, Members: []script.Member{
			script.Constructor(1, func(_ *Global, c script.Call) strategy { return strategy{c.Dictionary(0).Float("highWaterMark", 1)} }),
			script.Getter("highWaterMark", func(_ *Global, s strategy) float64 { return s.highWaterMark }),
			script.Function("size", 0, func(_ *Global, c script.Call) float64 {
				chunk, _ := c.Arg(0).(*script.Object)
				return size(script.Dictionary{Object: chunk})
			}),
		}}
	}
	return []script.Interface{
		class("CountQueuingStrategy", func(script.Dictionary) float64 { return 1 }),
		class("ByteLengthQueuingStrategy", func(chunk script.Dictionary) float64 { return chunk.Float("byteLength", 0) }),
	}
}
