package webapi

import (
	"cmp"
	"encoding/base64"
	"slices"

	"golang.org/x/text/encoding/charmap"

	"miniagent/agent/network"
	"miniagent/agent/script"
	"miniagent/dom"
)

// The values of readyState.
const (
	readerEmpty = iota
	readerLoading
	readerDone
)

// https://w3c.github.io/FileAPI/#APIASynch
type fileReader struct {
	dom.EventTarget
	state           int
	result, failure script.Value
	attempt         int // changes when a read is aborted
}

func fileReaderInterface() script.Interface {
	read := func(name string, convert func(g *Global, b *blob, encoding string) script.Value) script.Member {
		return script.Action(name, 1, func(g *Global, r *fileReader, c script.Call) {
			b, encoding := script.Arg[*blob](c, 0, "Blob"), c.StringOr(1, "utf-8")
			if r.state == readerLoading {
				c.Throw("InvalidStateError", "The object is already busy reading Blobs.")
			}
			r.start(g, len(b.content), func() script.Value { return convert(g, b, encoding) })
		})
	}
	return script.Interface{Name: "FileReader", Parent: "EventTarget", Members: slices.Concat(
		eventHandlers(progressEvents...), constants("EMPTY", "LOADING", "DONE"), []script.Member{
			script.Constructor(0, func(g *Global, c script.Call) *fileReader {
				r := &fileReader{result: script.Null(), failure: script.Null()}
				g.bindTarget(&r.EventTarget, c.Object())
				return r
			}),
			script.Getter("readyState", func(_ *Global, r *fileReader) int { return r.state }),
			script.Getter("result", func(_ *Global, r *fileReader) script.Value { return r.result }),
			script.Getter("error", func(_ *Global, r *fileReader) script.Value { return r.failure }),
			read("readAsArrayBuffer", func(g *Global, b *blob, _ string) script.Value { return asBuffer(g, b.content) }),
			read("readAsBinaryString", func(g *Global, b *blob, _ string) script.Value {
				return g.Realm.String(g.decode(charmap.ISO8859_1, b.content))
			}),
			read("readAsText", func(g *Global, b *blob, encoding string) script.Value {
				return g.Realm.String(network.Decode(b.content, "text/plain; charset="+encoding))
			}),
			read("readAsDataURL", func(g *Global, b *blob, _ string) script.Value {
				return g.Realm.String("data:" + cmp.Or(b.mediaType, "application/octet-stream") + ";base64," + base64.StdEncoding.EncodeToString(b.content))
			}),
			script.Action("abort", 0, func(g *Global, r *fileReader, _ script.Call) {
				if r.result = script.Null(); r.state == readerLoading {
					r.attempt++
					r.state, r.failure = readerDone, g.Realm.NewError("AbortError", "The read was aborted.")
					g.fireProgress(&r.EventTarget, 0, 0, "abort", "loadend")
				}
			}),
		},
	)}
}

func (r *fileReader) start(g *Global, size int, convert func() script.Value) {
	r.state, r.result, r.failure = readerLoading, script.Null(), script.Null()
	attempt := r.attempt
	g.afterIO("FileReader", blobDelay, func() {
		if r.attempt == attempt {
			g.fireProgress(&r.EventTarget, 0, size, "loadstart")
		}
		g.afterIO("FileReader", 0, func() {
			if r.attempt == attempt && size > 0 {
				g.fireProgress(&r.EventTarget, size, size, "progress")
			}
			if r.attempt != attempt {
				return
			}
			g.Realm.Enter(script.Entry{}, func() { r.state, r.result = readerDone, convert() })
			if g.fireProgress(&r.EventTarget, size, size, "load"); r.state != readerLoading {
				g.fireProgress(&r.EventTarget, size, size, "loadend")
			}
		})
	})
}
