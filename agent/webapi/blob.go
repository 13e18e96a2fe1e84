package webapi

import (
	"bytes"
	"math"
	"strings"
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/script"
)

// blobDelay is the time that it takes to get a blob's bytes from the browser's own process.
const blobDelay = 500 * time.Microsecond

// A blob is a Blob or a File. It never changes, so threads may share it.
type blob struct {
	content      []byte
	mediaType    string
	name         string
	lastModified float64
}

// https://w3c.github.io/FileAPI/#blob-section
func blobInterface() script.Interface {
	read := func(name string, convert func(*Global, []byte) script.Value) script.Member {
		return script.Method(name, 0, func(g *Global, b *blob, _ script.Call) *script.Promise {
			promise := g.Realm.NewPromise()
			g.afterIO("Blob."+name, blobDelay, func() {
				g.settle(promise, "Blob."+name, func() script.Value { return convert(g, b.content) })
			})
			return promise
		})
	}
	return script.Interface{Name: "Blob", Members: []script.Member{
		script.Constructor(0, func(g *Global, c script.Call) *blob { return g.newBlob(c, c.Dictionary(1)) }),
		script.Getter("size", func(_ *Global, b *blob) int { return len(b.content) }),
		script.Getter("type", func(_ *Global, b *blob) string { return b.mediaType }),
		script.Method("slice", 0, func(g *Global, b *blob, c script.Call) *script.Object {
			size := len(b.content)
			position := func(i, missing int) int {
				if !c.Has(i) {
					return missing
				}
				at := math.RoundToEven(c.Float(i))
				switch {
				case at < 0:
					return int(max(float64(size)+at, 0))
				case at > 0:
					return int(min(at, float64(size)))
				}
				return 0
			}
			start, end := position(0, 0), position(1, size)
			return g.Realm.Wrap("Blob", &blob{content: b.content[start:max(start, end)], mediaType: blobType(c.StringOr(2, ""))})
		}),
		script.Method("stream", 0, func(g *Global, b *blob, _ script.Call) *script.Object { return g.streamOf(b.content).object }),
		read("text", asText), read("arrayBuffer", asBuffer), read("bytes", asBytes),
	}}
}

// https://w3c.github.io/FileAPI/#file-section
func fileInterface() script.Interface {
	return script.Interface{Name: "File", Parent: "Blob", Members: []script.Member{
		script.Constructor(2, func(g *Global, c script.Call) *blob {
			b := g.newBlob(c, c.Dictionary(2))
			b.name, b.lastModified = c.String(1), math.Trunc(c.Dictionary(2).Float("lastModified", g.dateNow()))
			return b
		}),
		script.Getter("name", func(_ *Global, b *blob) string { return b.name }),
		script.Getter("lastModified", func(_ *Global, b *blob) float64 { return b.lastModified }),
		script.Getter("lastModifiedDate", func(g *Global, b *blob) *script.Object {
			return g.Realm.NewBuiltin("Date", g.Realm.Float(b.lastModified))
		}),
		fixed("webkitRelativePath", ""),
	}}
}

func (g *Global) dateNow() float64 {
	return float64(g.Realm.Epoch.Add(g.Scope.Loop.Clock.Now()).UnixMilli())
}

// newBlob takes its parts from the first argument.
func (g *Global) newBlob(c script.Call, options script.Dictionary) *blob {
	b := new(blob)
	var parts []script.Value
	if _, ok := c.Arg(0).(*script.Object); ok {
		parts = c.Sequence(0)
	} else if c.Has(0) {
		c.ThrowTypeError("The provided value cannot be converted to a sequence.")
	}
	nativeEndings := options.Enum("endings", "EndingType", "transparent", "native") == "native"
	for _, part := range parts {
		if _, ok := part.(*script.Object); !ok && nativeEndings {
			part = g.Realm.String(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(script.ToString(part)))
		}
		content, _ := g.bytesOf(part)
		if len(b.content)+len(content) > script.MaxBufferBytes {
			c.Throw("RangeError", "The blob is too large.")
		}
		b.content = append(b.content, content...)
	}
	g.Scope.Meter.Add(cost.CloneByte, len(b.content))
	b.mediaType = blobType(options.String("type", ""))
	return b
}

// bytesOf gives the bytes of a blob, a buffer or a string, and the type that they imply.
func (g *Global) bytesOf(v script.Value) (content []byte, mediaType string) {
	if b, ok := script.Unwrap[*blob](g.Realm, v); ok {
		return b.content, b.mediaType
	}
	if content, ok := g.Realm.Bytes(v); ok {
		return bytes.Clone(content), ""
	}
	return []byte(script.ToString(v)), "text/plain;charset=UTF-8"
}

func blobType(mediaType string) string {
	if strings.ContainsFunc(mediaType, func(r rune) bool { return r < ' ' || r > '~' }) {
		return ""
	}
	return strings.ToLower(mediaType)
}

func asText(g *Global, content []byte) script.Value { return g.Realm.String(g.decodeUTF8(content)) }

func asBuffer(g *Global, content []byte) script.Value { return g.Realm.NewBuffer(bytes.Clone(content)) }

func asBytes(g *Global, content []byte) script.Value { return g.Realm.NewBytes(bytes.Clone(content)) }

func asJSON(g *Global, content []byte) script.Value {
	return g.Realm.CallBuiltin("JSON", "parse", asText(g, content))
}

// afterIO queues a networking task once work off the thread has taken its time.
func (g *Global) afterIO(name string, delay time.Duration, task func()) {
	loop, queue := g.Scope.Loop, g.Scope.Tasks.Networking
	if delay <= 0 {
		queue.Post(name, task)
		return
	}
	loop.At(loop.Clock.Now()+delay, func() { queue.Post(name, task) })
}

// Content implements page.FormFile.
func (b *blob) Content() (mediaType string, content []byte) { return b.mediaType, b.content }
