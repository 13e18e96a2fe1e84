package webapi

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"time"

	"miniagent/agent/network"
	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/dom"
)

var errBodyUsed = errors.New("body stream already read")

// A body is what a Request and a Response share. It is bytes until script asks
// for its stream.
//
// https://fetch.spec.whatwg.org/#body-mixin
type body struct {
	headers *headers
	content []byte // nil for a null body
	stream  *readableStream
	read    bool
	arrives time.Duration // for a fetched body, which comes just after its headers
	signal  *abortSignal  // of the fetch, if any
}

func (b *body) mixin() *body { return b }

type hasBody interface{ mixin() *body }

func (b *body) null() bool { return b.content == nil && b.stream == nil }

func (b *body) used() bool { return b.read || b.stream != nil && b.stream.disturbed }

func (b *body) unusable() bool { return b.used() || b.stream != nil && b.stream.reader != nil }

// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
func (g *Global) setBody(b *body, init script.Value) {
	if stream, ok := script.Unwrap[*readableStream](g.Realm, init); ok {
		b.stream = stream
	} else {
		b.content = g.extractBytes(init, b.headers.Header)
	}
}

// extractBytes converts a body other than a stream, and gives header its type
// unless it has one. The result is nil only for a null body.
func (g *Global) extractBytes(init script.Value, header http.Header) []byte {
	if script.IsNullish(init) {
		return nil
	}
	var content []byte
	var mediaType string
	if params, ok := script.Unwrap[*searchParams](g.Realm, init); ok {
		content, mediaType = []byte(params.pairs.Encode()), "application/x-www-form-urlencoded;charset=UTF-8"
	} else if form, ok := script.Unwrap[*dom.FormData](g.Realm, init); ok {
		content, mediaType = page.EncodeMultipart(form.Entries)
	} else {
		content, mediaType = g.bytesOf(init)
	}
	if mediaType != "" && header.Values("Content-Type") == nil {
		header.Set("Content-Type", mediaType)
	}
	return notNil(content)
}

func notNil(content []byte) []byte {
	if content == nil {
		return []byte{}
	}
	return content
}

func (g *Global) cloneBody(c script.Call, b *body) body {
	if b.unusable() {
		c.ThrowTypeError(c.Realm.InterfaceOf(c.This) + " body is already used")
	}
	clone := *b
	clone.headers = &headers{Header: b.headers.Clone(), guard: b.headers.guard}
	if b.stream != nil {
		branches := g.tee(b.stream)
		b.stream, clone.stream = branches[0], branches[1]
	}
	return clone
}

func bodyMixin() script.Interface {
	reader := func(name string, convert func(*Global, *body, []byte) script.Value) script.Member {
		return script.Method(name, 0, func(g *Global, owner hasBody, c script.Call) *script.Promise {
			b := owner.mixin()
			if b.unusable() {
				c.Check(errBodyUsed)
			}
			return g.consume(b, g.Realm.InterfaceOf(c.This)+"."+name, func(content []byte) script.Value { return convert(g, b, content) })
		}).Rejects()
	}
	plain := func(name string, convert func(*Global, []byte) script.Value) script.Member {
		return reader(name, func(g *Global, _ *body, content []byte) script.Value { return convert(g, content) })
	}
	return script.Interface{Into: []string{"Request", "Response"}, Members: []script.Member{
		script.Getter("headers", func(g *Global, owner hasBody) *script.Object { return g.wrapHeaders(owner.mixin().headers) }),
		script.Getter("bodyUsed", func(_ *Global, owner hasBody) bool { return owner.mixin().used() }),
		script.Getter("body", func(g *Global, owner hasBody) *script.Object {
			b := owner.mixin()
			if b.null() {
				return nil
			}
			if b.stream == nil {
				if b.stream = g.streamOf(b.content); b.read {
					b.stream.lock()
				}
				if b.signal.onAbort(b.stream.fail); b.signal != nil && b.signal.Aborted {
					b.stream.fail(b.signal.reason())
				}
			}
			return b.stream.object
		}),
		plain("text", asText), plain("json", asJSON), plain("arrayBuffer", asBuffer), plain("bytes", asBytes),
		reader("blob", func(g *Global, b *body, content []byte) script.Value {
			return g.Realm.Wrap("Blob", &blob{content: content, mediaType: blobType(b.headers.Get("Content-Type"))})
		}),
		reader("formData", func(g *Global, b *body, content []byte) script.Value {
			entries, err := g.parseForm(b.headers.Get("Content-Type"), content)
			g.Realm.Check(err)
			return g.wrapFormData(&dom.FormData{Entries: entries})
		}),
	}}
}

// consume reads a body. As in Chromium, the promise settles in a task of its
// own, unless the body is null.
//
// https://fetch.spec.whatwg.org/#concept-body-consume-body
func (g *Global) consume(b *body, name string, convert func([]byte) script.Value) *script.Promise {
	promise := g.Realm.NewPromise()
	finish := func(content []byte) {
		g.afterIO(name, b.arrives-g.Scope.Loop.Clock.Now(), func() {
			g.settle(promise, name, func() script.Value {
				b.signal.throwIfAborted()
				return convert(content)
			})
		})
	}
	switch {
	case b.null():
		promise.Resolve(convert(nil))
	case b.stream != nil:
		b.stream.readAll(finish, promise.Reject)
	default:
		b.signal.throwIfAborted()
		b.read = true
		finish(b.content)
	}
	return promise
}

func (g *Global) parseForm(contentType string, content []byte) (entries []dom.Entry, err error) {
	mediaType, parameters, _ := mime.ParseMediaType(contentType)
	if mediaType == "application/x-www-form-urlencoded" {
		for _, pair := range network.ParseQuery(string(content)) {
			entries = append(entries, dom.Entry{Name: pair.Name, Value: pair.Value})
		}
		return entries, nil
	}
	for reader := multipart.NewReader(bytes.NewReader(content), parameters["boundary"]); ; {
		part, err := reader.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a form that was cut short.
			return entries, nil
		} else if err != nil {
			return nil, errors.New("the body is not form data")
		}
		value, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		entry := dom.Entry{Name: part.FormName(), Value: string(value)}
		if name := part.FileName(); name != "" {
			file := &blob{content: value, name: name, mediaType: cmp.Or(part.Header.Get("Content-Type"), "text/plain"), lastModified: g.dateNow()}
			entry.Value, entry.IsFile, entry.File = name, true, file
		}
		entries = append(entries, entry)
	}
}
