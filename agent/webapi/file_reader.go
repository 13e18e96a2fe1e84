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

// A blobReading is one of the forms in which a file reader gives a blob.
type blobReading struct {
	method  string
	convert func(g *Global, b *blob, encoding string) script.Value
}

func blobReadings() []blobReading {
	return []blobReading{
		{"readAsArrayBuffer", func(g *Global, b *blob, _ string) script.Value { return asBuffer(g, b.content) }},
		{"readAsBinaryString", func(g *Global, b *blob, _ string) script.Value {
			return g.Realm.String(g.decode(charmap.ISO8859_1, b.content))
		}},
		{"readAsText", func(g *Global, b *blob, encoding string) script.Value {
			return g.Realm.String(network.Decode(b.content, "text/plain; charset="+encoding))
		}},
		{"readAsDataURL", func(g *Global, b *blob, _ string) script.Value {
			return g.Realm.String("data:" + cmp.Or(b.mediaType, "application/octet-stream") + ";base64," + base64.StdEncoding.EncodeToString(b.content))
		}},
	}
}

// https://w3c.github.io/FileAPI/#FileReaderSync
func syncFileReaderInterface() script.Interface {
	members := []script.Member{script.Constructor(0, func(*Global, script.Call) struct{} { return struct{}{} })}
	for _, reading := range blobReadings() {
		members = append(members, script.Function(reading.method, 1, func(g *Global, c script.Call) script.Value {
			return reading.convert(g, script.Arg[*blob](c, 0, "Blob"), c.StringOr(1, "utf-8"))
		}))
	}
	return script.Interface{Name: "FileReaderSync", Members: members}
}

func fileReaderInterface() script.Interface {
	var reads []script.Member
	for _, reading := range blobReadings() {
		reads = append(reads, script.Action(reading.method, 1, func(g *Global, r *fileReader, c script.Call) {
			b, encoding := script.Arg[*blob](c, 0, "Blob"), c.StringOr(1, "utf-8")
			if r.state == readerLoading {
				c.Throw("InvalidStateError", "The object is already busy reading Blobs.")
			}
			r.start(g, len(b.content), func() script.Value { return reading.convert(g, b, encoding) })
		}))
	}
	return script.Interface{Name: "FileReader", Parent: "EventTarget", Members: slices.Concat(
		reads, eventHandlers(progressEvents...), constants("EMPTY", "LOADING", "DONE"), []script.Member{
			script.Constructor(0, func(g *Global, c script.Call) *fileReader {
				r := &fileReader{result: script.Null(), failure: script.Null()}
				g.bindTarget(&r.EventTarget, c.Object())
				return r
			}),
			script.Getter("readyState", func(_ *Global, r *fileReader) int { return r.state }),
			script.Getter("result", func(_ *Global, r *fileReader) script.Value { return r.result }),
			script.Getter("error", func(_ *Global, r *fileReader) script.Value { return r.failure }),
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
