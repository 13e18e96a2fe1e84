package nodeapi

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/dop251/goja"

	"miniagent/agent/network"
	"miniagent/agent/script"
	"miniagent/scheduler/timeline"
)

// What a file in the page cache costs: each trip to the pool, and each byte.
const (
	fileStep     = 100 * time.Microsecond
	fileByteRate = 2 // bytes a nanosecond
	// readChunk is how much Node reads in one job, so that a large file does
	// not keep a thread from others.
	readChunk = 512 << 10
)

func (h *host) fsInterface() script.Interface {
	return namespace("fs",
		export("readFile", func(c script.Call) script.Value {
			done := h.callback(c.Arg(max(1, len(c.Args)-1)))
			read := h.startRead(c)
			h.onPool(read.steps(), func() {
				h.realm.Enter(script.Entry{Name: "fs.readFile", Type: timeline.UserCallback}, func() {
					if data, failure := read.result(); failure != nil {
						done.Invoke(nil, failure)
					} else {
						done.Invoke(nil, script.Null(), data)
					}
				})
			})
			return nil
		}),
		export("readFileSync", func(c script.Call) script.Value {
			read := h.startRead(c)
			h.scope.Loop.Clock.Charge(float64(fileStep) + float64(len(read.content)/fileByteRate))
			data, failure := read.result()
			if failure != nil {
				panic(failure)
			}
			return data
		}),
		script.StaticProperty("promises", func(any) *script.Object { return h.builtin("fs/promises") }),
	)
}

func (h *host) fsPromisesInterface() script.Interface {
	return namespace("fs/promises", export("readFile", func(c script.Call) script.Value {
		read, promise := h.startRead(c), h.realm.NewPromise()
		h.onPool(read.steps(), func() {
			h.realm.Enter(script.Entry{Name: "fs.promises.readFile", Type: timeline.ResolvePromise}, func() {
				if data, failure := read.result(); failure != nil {
					promise.Reject(failure)
				} else {
					promise.Resolve(data)
				}
			})
		})
		return promise.Object
	}).Rejects())
}

// A step is one job of an operation that goes to the pool several times.
type step struct {
	name     string
	duration time.Duration
}

// onPool runs steps one after another, each from the poll phase, and then done.
func (h *host) onPool(steps []step, done func()) {
	if len(steps) == 0 {
		done()
		return
	}
	h.loop.Submit(steps[0].name, steps[0].duration, func() { h.onPool(steps[1:], done) })
}

// A fileRead has its content from the start. Only its timing is modelled.
type fileRead struct {
	host     *host
	path     string
	encoding string
	content  []byte
	err      error
}

func (h *host) startRead(c script.Call) *fileRead {
	read := &fileRead{host: h}
	switch name := c.Arg(0); {
	case goja.IsString(name):
		read.path = name.String()
	case h.realm.Implements(name, "URL"):
		read.path = h.pathOf(name.String())
	default:
		h.wrongArgument("path", "of type string or an instance of URL", name)
	}
	encoding := c.Arg(1)
	if options, ok := encoding.(*script.Object); ok {
		encoding = options.Get("encoding")
	}
	if !script.IsNullish(encoding) {
		read.encoding = encoding.String()
	}
	read.content, read.err = h.read(h.urlOf(read.path), network.Data)
	return read
}

func (r *fileRead) steps() []step {
	steps := []step{{"fs.open", fileStep}}
	if r.err != nil {
		return steps
	}
	steps = append(steps, step{"fs.fstat", fileStep})
	for left := max(len(r.content), 1); left > 0; left -= readChunk {
		steps = append(steps, step{"fs.read", fileStep + time.Duration(min(left, readChunk)/fileByteRate)})
	}
	return append(steps, step{"fs.close", fileStep})
}

func (r *fileRead) result() (data, failure script.Value) {
	h := r.host
	switch {
	case r.err == nil && r.encoding != "":
		return h.realm.String(h.decode(r.content, r.encoding)), nil
	case r.err == nil:
		return h.newBuffer(bytes.Clone(r.content)), nil
	}
	errno, code, reason := -13, "EACCES", r.err.Error()
	if errors.Is(r.err, fs.ErrNotExist) {
		errno, code, reason = -2, "ENOENT", "no such file or directory"
	}
	e := h.realm.NewError("Error", fmt.Sprintf("%s: %s, open '%s'", code, reason, r.path))
	h.realm.Check(errors.Join(e.Set("errno", errno), e.Set("code", code), e.Set("syscall", "open"), e.Set("path", r.path)))
	return nil, e
}
