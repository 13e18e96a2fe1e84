package webapi

import (
	"cmp"
	"slices"
	"strings"

	"miniagent/agent/network"
	"miniagent/agent/script"
)

func xhrResponseMembers() []script.Member {
	received := func(x *xhr) *network.Response { return cmp.Or(x.response, &network.Response{}) }
	return []script.Member{
		script.Getter("status", func(_ *Global, x *xhr) int { return received(x).Status }),
		script.Getter("statusText", func(_ *Global, x *xhr) string { return received(x).StatusText }),
		script.Getter("responseURL", func(_ *Global, x *xhr) string { return received(x).URL }),
		script.Method("getResponseHeader", 1, func(_ *Global, x *xhr, c script.Call) *string { return combined(received(x).Header, c.String(0)) }),
		script.Method("getAllResponseHeaders", 0, func(_ *Global, x *xhr, _ script.Call) string {
			var lines strings.Builder
			for _, pair := range sortedAndCombined(received(x).Header) {
				lines.WriteString(pair.Name + ": " + pair.Value + "\r\n")
			}
			return lines.String()
		}),
		script.Action("overrideMimeType", 1, func(_ *Global, x *xhr, c script.Call) {
			if x.state >= xhrLoading {
				c.Throw("InvalidStateError", "MimeType cannot be overridden when the state is LOADING or DONE.")
			}
			x.overrideType = c.String(0)
		}),
		script.Attribute("responseType", func(_ *Global, x *xhr) string { return x.responseType }, func(g *Global, x *xhr, kind string) {
			if x.state >= xhrLoading {
				g.Realm.Throw("InvalidStateError", "The response type cannot be set if the object's state is LOADING or DONE.")
			}
			x.mustNotBlockWindow(x.synchronous)
			if slices.Contains([]string{"", "text", "json", "arraybuffer", "blob", "document"}, kind) {
				x.responseType = kind
			}
		}),
		script.Getter("response", func(_ *Global, x *xhr) script.Value { return x.value() }),
		script.Getter("responseText", func(g *Global, x *xhr) script.Value {
			if !x.wantsText() {
				g.Realm.Throw("InvalidStateError", "The value is only accessible if the object's 'responseType' is '' or 'text'.")
			}
			return x.value()
		}),
		script.Getter("responseXML", func(g *Global, x *xhr) script.Value {
			switch {
			case x.responseType == "document":
				return x.value()
			case x.responseType != "":
				g.Realm.Throw("InvalidStateError", "The value is only accessible if the object's 'responseType' is '' or 'document'.")
			case x.state == xhrDone && strings.HasSuffix(received(x).MediaType(), "xml"):
				return x.document()
			}
			return script.Null()
		}),
	}
}

func (x *xhr) wantsText() bool { return x.responseType == "" || x.responseType == "text" }

func (x *xhr) contentType() string {
	return cmp.Or(x.overrideType, x.response.Header.Get("Content-Type"))
}

// https://xhr.spec.whatwg.org/#the-response-attribute
func (x *xhr) value() script.Value {
	g := x.g
	switch {
	case x.converted != nil:
	case x.wantsText() && (x.state < xhrLoading || x.response == nil):
		return g.Realm.String("")
	case x.wantsText():
		x.converted = g.Realm.String(network.Decode(x.response.Body, x.contentType()))
	case x.state != xhrDone || x.response == nil:
		return script.Null()
	case x.responseType == "arraybuffer":
		x.converted = asBuffer(g, x.response.Body)
	case x.responseType == "blob":
		x.converted = g.Realm.Wrap("Blob", &blob{content: x.response.Body, mediaType: blobType(x.contentType())})
	case x.responseType == "document":
		x.converted = x.document()
	case g.Realm.Try(func() { x.converted = asJSON(g, x.response.Body) }) != nil:
		x.converted = script.Null()
	}
	return x.converted
}

// document gives null if DOMParser, which a worker lacks, cannot read the response.
func (x *xhr) document() script.Value {
	r, parsed := x.g.Realm, script.Null()
	if x.g.Window != nil {
		r.Try(func() {
			parser := r.Construct(r.InterfaceObject("DOMParser"))
			parsed = r.Callback(parser.Get("parseFromString")).Invoke(parser, r.String(x.response.Text()), r.String(x.response.MediaType()))
		})
	}
	return parsed
}
