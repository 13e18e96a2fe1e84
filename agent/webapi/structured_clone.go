package webapi

import (
	"fmt"
	"slices"

	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render"
)

// https://html.spec.whatwg.org/multipage/structured-data.html#dom-structuredclone
func structuredCloneMember() script.Member {
	return script.Function("structuredClone", 1, func(g *Global, c script.Call) script.Value {
		return g.structuredClone(c, c.Arg(0), c.Dictionary(1).Get("transfer"))
	})
}

func (g *Global) structuredClone(c script.Call, v, transfer script.Value) script.Value {
	data, _ := g.unpack(g.pack(c, v, transfer))
	return data
}

// cloner handles platform objects. A transferred port is cloned as its place in
// the list of those that are leaving, or arriving.
func (g *Global) cloner(leaving []*messagePort, arriving []script.Value) script.Cloner {
	return script.Cloner{
		Serialize: func(wrapper *script.Object) any {
			switch value, _ := script.Unwrap[any](g.Realm, wrapper); value := value.(type) {
			case *blob, *dom.Exception:
				return value
			case *render.Rect:
				return *value
			case *messagePort:
				if i := slices.Index(leaving, value); i >= 0 {
					return i
				}
			}
			return nil
		},
		Deserialize: func(name string, value any) *script.Object {
			switch value := value.(type) {
			case int:
				return arriving[value].(*script.Object)
			case render.Rect:
				if g.Window == nil {
					g.lacks("DOMRect in a worker")
					return g.Realm.NewObject()
				}
				return g.Realm.Wrap(name, &value)
			}
			return g.Realm.Wrap(name, value)
		},
	}
}

// pack makes a message. transfer is a sequence, or nil.
//
// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
func (g *Global) pack(c script.Call, v, transfer script.Value) page.Message {
	var objects []*script.Object
	var ports []*messagePort
	if !script.IsNullish(transfer) {
		for i, item := range g.Realm.Sequence(transfer) {
			object, ok := item.(*script.Object)
			if !ok {
				c.ThrowTypeError(fmt.Sprintf("Value at index %d of the transfer list is not an object.", i))
			}
			port, isPort := script.Unwrap[*messagePort](g.Realm, object)
			if slices.Contains(objects, object) || isPort && port.port == nil || !isPort && script.KindOf(object) != script.BufferKind {
				c.Throw("DataCloneError", fmt.Sprintf("Value at index %d cannot be transferred.", i))
			}
			if objects = append(objects, object); isPort {
				ports = append(ports, port)
			}
		}
	}
	message := page.Message{Data: g.serialize(c, v, objects, ports)}
	for _, p := range ports {
		if p.port == nil {
			c.Throw("DataCloneError", "A port was transferred while it was being cloned.")
		}
		p.port.Detach()
		message.Ports, p.port = append(message.Ports, p.port), nil
	}
	return message
}

// serialize says which call failed, if v cannot be cloned.
func (g *Global) serialize(c script.Call, v script.Value, transfer []*script.Object, ports []*messagePort) (clone script.Clone) {
	var cloner script.Cloner
	if _, isObject := v.(*script.Object); isObject {
		cloner = g.cloner(ports, nil)
	}
	if thrown := g.Realm.Try(func() { clone = g.Realm.Serialize(v, transfer, cloner) }); thrown != nil {
		if refusal, ok := script.Unwrap[*dom.Exception](g.Realm, thrown); ok && refusal.Name == "DataCloneError" {
			c.Check(refusal)
		}
		panic(thrown)
	}
	return clone
}

func (g *Global) unpack(m page.Message) (data script.Value, ports []script.Value) {
	for _, port := range m.Ports {
		ports = append(ports, g.newMessagePort(port))
	}
	return g.Realm.Deserialize(m.Data.(script.Clone), g.cloner(nil, ports)), ports
}

// packArguments takes those of postMessage: a value, then a transfer list or options.
func (g *Global) packArguments(c script.Call) page.Message {
	if options, ok := c.Arg(1).(*script.Object); ok && script.IsIterable(options) {
		return g.pack(c, c.Arg(0), options)
	}
	return g.pack(c, c.Arg(0), c.Dictionary(1).Get("transfer"))
}
