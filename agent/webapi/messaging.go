package webapi

import (
	"miniagent/agent/cost"
	"miniagent/agent/network"
	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/dom"
)

// deliver fires a message event. fields may be nil.
func (g *Global) deliver(target *dom.EventTarget, m page.Message, fields dom.Fields) {
	if fields == nil {
		fields = dom.Fields{}
	}
	if clone := m.Data.(script.Clone); clone.IsPrimitive() && m.Ports == nil {
		fields["data"] = g.Realm.Deserialize(clone, script.Cloner{})
	} else if !g.unpackInto(fields, m) {
		return
	}
	g.Scope.Agent.Dispatch(target, dom.NewEvent("message", 0).As("MessageEvent", fields))
}

func (g *Global) unpackInto(fields dom.Fields, m page.Message) bool {
	return g.Realm.Enter(script.Entry{}, func() {
		data, ports := g.unpack(m)
		if fields["data"] = data; ports != nil {
			fields["ports"] = g.Realm.Freeze(g.Realm.NewArray(ports))
		}
	})
}

type messagePort struct {
	dom.EventTarget
	port *page.Port // nil once it has been closed or transferred
}

func (g *Global) newMessagePort(port *page.Port) *script.Object {
	p := &messagePort{port: port}
	return g.bindTarget(&p.EventTarget, g.Realm.Wrap("MessagePort", p))
}

func (p *messagePort) start(g *Global) {
	if p.port != nil {
		p.port.Start(g.Scope, func(m page.Message) { g.deliver(&p.EventTarget, m, nil) })
	}
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
func messagePortInterface() script.Interface {
	return script.Interface{Name: "MessagePort", Parent: "EventTarget", Members: append(eventHandlers("messageerror"),
		script.Attribute("onmessage",
			func(g *Global, p *messagePort) script.Value { return g.handler(&p.EventTarget, "message") },
			func(g *Global, p *messagePort, handler script.Value) {
				g.setHandler(&p.EventTarget, "message", handler)
				p.start(g)
			}),
		script.Action("postMessage", 1, func(g *Global, p *messagePort, c script.Call) {
			port := p.port
			if port == nil {
				return
			}
			message := g.packArguments(c)
			if p.port == nil {
				p.port = port
				c.Throw("DataCloneError", "A port cannot be sent through itself.")
			}
			port.Post(g.Scope, message)
		}),
		script.Action("start", 0, func(g *Global, p *messagePort, _ script.Call) { p.start(g) }),
		script.Action("close", 0, func(_ *Global, p *messagePort, _ script.Call) {
			if p.port != nil {
				p.port.Close()
				p.port = nil
			}
		}),
	)}
}

type messageChannel struct{ port1, port2 *script.Object }

// https://html.spec.whatwg.org/multipage/web-messaging.html#message-channels
func messageChannelInterface() script.Interface {
	return script.Interface{Name: "MessageChannel", Members: []script.Member{
		script.Constructor(0, func(g *Global, _ script.Call) *messageChannel {
			a, b := page.NewChannel()
			return &messageChannel{g.newMessagePort(a), g.newMessagePort(b)}
		}),
		script.Getter("port1", func(_ *Global, c *messageChannel) *script.Object { return c.port1 }),
		script.Getter("port2", func(_ *Global, c *messageChannel) *script.Object { return c.port2 }),
	}}
}

type broadcastChannel struct {
	dom.EventTarget
	channel *page.Broadcast
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcastchannel
func broadcastChannelInterface() script.Interface {
	return script.Interface{Name: "BroadcastChannel", Parent: "EventTarget", Members: append(eventHandlers("message", "messageerror"),
		script.Constructor(1, func(g *Global, c script.Call) *broadcastChannel {
			b := new(broadcastChannel)
			g.bindTarget(&b.EventTarget, c.Object())
			b.channel = g.Scope.OpenBroadcast(c.String(0), func(m page.Message) {
				g.deliver(&b.EventTarget, m, dom.Fields{"origin": g.Scope.Client.Origin()})
			})
			return b
		}),
		script.Getter("name", func(_ *Global, b *broadcastChannel) string { return b.channel.Name }),
		script.Action("postMessage", 1, func(g *Global, b *broadcastChannel, c script.Call) {
			if b.channel.Closed() {
				c.Throw("InvalidStateError", "Channel is closed")
			}
			b.channel.Post(g.pack(c, c.Arg(0), nil))
		}),
		script.Action("close", 0, func(_ *Global, b *broadcastChannel, _ script.Call) { b.channel.Close() }),
	)}
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
func windowPostMessageMember() script.Member {
	return script.Function("postMessage", 1, func(g *Global, c script.Call) script.Value {
		origin := g.Scope.Client.Origin()
		var target string
		transfer := c.Arg(2)
		if _, isOptions := c.Arg(1).(*script.Object); len(c.Args) > 2 || !isOptions && !script.IsNullish(c.Arg(1)) {
			target = c.String(1)
		} else {
			target, transfer = c.Dictionary(1).String("targetOrigin", "/"), c.Dictionary(1).Get("transfer")
		}
		wanted := target == "*" || target == "/"
		if !wanted {
			url, err := network.Resolve(target, "")
			if err != nil {
				c.Throw("SyntaxError", "Invalid target origin '"+target+"' in a call to 'postMessage'.")
			}
			wanted = network.SameOrigin(origin, url)
		}
		if message := g.pack(c, c.Arg(0), transfer); wanted {
			g.Scope.Tasks.Messages.Post("message", func() {
				g.deliver(g.Scope.Target, message, dom.Fields{"origin": origin, "source": g.Realm.Global})
			})
		}
		return nil
	}).Costs(cost.Message)
}
