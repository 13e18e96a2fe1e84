package webapi

import (
	"bytes"
	"encoding/base64"
	"errors"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"miniagent/agent/cost"
	"miniagent/agent/network"
	"miniagent/agent/script"
)

const (
	notBytes           = "The provided value is not of type '(ArrayBuffer or ArrayBufferView)'."
	invalidEncodedData = "The encoded data was not valid."
)

// https://html.spec.whatwg.org/multipage/webappapis.html#atob
func base64Members() []script.Member {
	return []script.Member{
		script.Function("btoa", 1, func(g *Global, c script.Call) string {
			content, err := charmap.ISO8859_1.NewEncoder().Bytes([]byte(c.String(0)))
			if err != nil {
				c.Throw("InvalidCharacterError", "The string to be encoded contains characters outside of the Latin1 range.")
			}
			g.Scope.Meter.Add(cost.Character, len(content))
			return base64.StdEncoding.EncodeToString(content)
		}),
		script.Function("atob", 1, func(g *Global, c script.Call) string {
			content, ok := network.DecodeBase64(c.String(0))
			if !ok {
				c.Throw("InvalidCharacterError", "The string to be decoded is not correctly encoded.")
			}
			return g.decode(charmap.ISO8859_1, content)
		}),
	}
}

// decode replaces what is not valid in the encoding.
func (g *Global) decode(e encoding.Encoding, content []byte) string {
	g.Scope.Meter.Add(cost.Character, len(content))
	text, _ := e.NewDecoder().Bytes(content) // decoders do not fail
	return string(text)
}

// decodeUTF8 is how fetch and Blob read text, whatever its type says.
func (g *Global) decodeUTF8(content []byte) string { return g.decode(unicode.UTF8BOM, content) }

type textEncoder struct{}

// https://encoding.spec.whatwg.org/#interface-textencoder
func textEncoderInterface() script.Interface {
	return script.Interface{Name: "TextEncoder", Members: []script.Member{
		script.Constructor(0, func(*Global, script.Call) textEncoder { return textEncoder{} }),
		script.Getter("encoding", func(*Global, textEncoder) string { return "utf-8" }),
		script.Method("encode", 0, func(g *Global, _ textEncoder, c script.Call) *script.Object {
			text := c.StringOr(0, "")
			g.Scope.Meter.Add(cost.Character, len(text))
			return g.Realm.NewBytes([]byte(text))
		}),
		script.Method("encodeInto", 2, func(g *Global, _ textEncoder, c script.Call) *script.Object {
			text, room := c.String(0), bytesArgument(c, 1)
			read, written := 0, 0
			for _, r := range text {
				if written+utf8.RuneLen(r) > len(room) {
					break
				}
				read, written = read+utf16.RuneLen(r), written+utf8.EncodeRune(room[written:], r)
			}
			g.Scope.Meter.Add(cost.Character, written)
			return g.Realm.NewObject(script.Field{Name: "read", Value: read}, script.Field{Name: "written", Value: written})
		}),
	}}
}

func bytesArgument(c script.Call, i int) []byte {
	content, ok := c.Realm.Bytes(c.Arg(i))
	if !ok {
		c.ThrowTypeError(notBytes)
	}
	return content
}

// A textDecoder decodes a stream whose chunks may split a character.
type textDecoder struct {
	name             string
	decoder          *encoding.Decoder
	fatal, ignoreBOM bool
	pending          []byte
	started          bool
}

// https://encoding.spec.whatwg.org/#interface-textdecoder
func textDecoderInterface() script.Interface {
	return script.Interface{Name: "TextDecoder", Members: []script.Member{
		script.Constructor(0, newTextDecoder),
		script.Getter("encoding", func(_ *Global, d *textDecoder) string { return d.name }),
		script.Getter("fatal", func(_ *Global, d *textDecoder) bool { return d.fatal }),
		script.Getter("ignoreBOM", func(_ *Global, d *textDecoder) bool { return d.ignoreBOM }),
		script.Method("decode", 0, func(g *Global, d *textDecoder, c script.Call) string {
			var content []byte
			if c.Has(0) {
				content = bytesArgument(c, 0)
			}
			g.Scope.Meter.Add(cost.Character, len(content))
			text, ok := d.decode(content, !c.Dictionary(1).Bool("stream"))
			if !ok {
				c.ThrowTypeError(invalidEncodedData)
			}
			return text
		}),
	}}
}

func newTextDecoder(_ *Global, c script.Call) *textDecoder {
	label, options := c.StringOr(0, "utf-8"), c.Dictionary(1)
	e, name := charset.Lookup(label)
	if e == nil || name == "replacement" {
		c.Throw("RangeError", "The encoding label provided ('"+label+"') is invalid.")
	}
	return &textDecoder{name: name, decoder: e.NewDecoder(), fatal: options.Bool("fatal"), ignoreBOM: options.Bool("ignoreBOM")}
}

func (d *textDecoder) decode(content []byte, last bool) (text string, ok bool) {
	content = append(d.pending, content...)
	// No byte becomes more than a replacement character's three.
	decoded := make([]byte, 3*len(content)+utf8.UTFMax)
	written, read, err := d.decoder.Transform(decoded, content, last)
	text = string(decoded[:written])
	if !d.started && !d.ignoreBOM {
		text = strings.TrimPrefix(text, "\ufeff")
	}
	d.pending, d.started = bytes.Clone(content[read:]), !last && (d.started || written > 0)
	if last {
		d.decoder.Reset()
	}
	replaced := strings.ContainsRune(text, utf8.RuneError) && (d.name != "utf-8" || !utf8.Valid(content[:read]))
	if d.fatal && replaced || err != nil && !errors.Is(err, transform.ErrShortSrc) {
		return "", false
	}
	return text, true
}
