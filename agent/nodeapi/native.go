package nodeapi

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"path"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"miniagent/agent/network"
	"miniagent/agent/script"
)

// nativeInterface is what the modules in lib are given.
func (h *host) nativeInterface() script.Interface {
	text := func(name string, f func(script.Call) string) script.Member {
		return export(name, func(c script.Call) script.Value { return h.realm.String(f(c)) })
	}
	return namespace("native",
		export("builtin", func(c script.Call) script.Value { return h.builtin(c.String(0)) }),
		export("encode", func(c script.Call) script.Value {
			return h.realm.NewBuffer(h.encode(c.String(0), c.StringOr(1, "utf8")))
		}),
		text("decode", func(c script.Call) string { return h.decode(h.bytes("buffer", c.Arg(0)), c.StringOr(1, "utf8")) }),
		text("format", func(c script.Call) string { return h.global.Inspector().Format(c.Rest(0)) }),
		text("inspect", func(c script.Call) string {
			in := h.global.Inspector()
			if options, ok := c.Arg(1).(*script.Object); ok {
				in.SetDepth(options.Get("depth"))
			}
			return in.Value(c.Arg(0))
		}),
		text("pathOf", func(c script.Call) string { return h.pathOf(c.String(0)) }),
		text("join", func(c script.Call) string { return path.Clean(path.Join(c.Strings(0)...)) }),
		text("dirname", func(c script.Call) string { return path.Dir(path.Clean(c.String(0))) }),
		text("basename", func(c script.Call) string { return strings.TrimSuffix(path.Base(c.String(0)), c.StringOr(1, "")) }),
		text("extname", func(c script.Call) string { return path.Ext(c.String(0)) }),
	)
}

func (h *host) newBuffer(content []byte) *script.Object {
	return h.realm.Construct(h.builtin("buffer").Get("Buffer"), h.realm.NewBuffer(content))
}

// bytes converts an argument that is a string or binary data.
func (h *host) bytes(name string, v script.Value) []byte {
	if goja.IsString(v) {
		return []byte(v.String())
	}
	content, ok := h.realm.Bytes(v)
	if !ok {
		h.wrongArgument(name, "a string, a Buffer or a typed array", v)
	}
	return bytes.Clone(content)
}

// encode, as Node does, makes what it can of bad input.
func (h *host) encode(text, encoding string) (content []byte) {
	switch strings.ToLower(encoding) {
	case "utf8", "utf-8":
		content = []byte(text)
	case "hex":
		content, _ = hex.DecodeString(text)
	case "base64":
		content, _ = network.DecodeBase64(text)
	case "latin1", "binary", "ascii":
		content, _ = charmap.ISO8859_1.NewEncoder().Bytes([]byte(text))
	default:
		h.unknownEncoding(encoding)
	}
	return content
}

func (h *host) decode(content []byte, encoding string) string {
	switch strings.ToLower(encoding) {
	case "utf8", "utf-8":
		content, _ = unicode.UTF8.NewDecoder().Bytes(content)
	case "hex":
		return hex.EncodeToString(content)
	case "base64":
		return base64.StdEncoding.EncodeToString(content)
	case "latin1", "binary", "ascii":
		content, _ = charmap.ISO8859_1.NewDecoder().Bytes(content)
	default:
		h.unknownEncoding(encoding)
	}
	return string(content)
}

func (h *host) unknownEncoding(name string) {
	panic(h.newError("TypeError", "ERR_UNKNOWN_ENCODING", "Unknown encoding: "+name))
}
