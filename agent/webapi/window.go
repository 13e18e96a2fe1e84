package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
func windowInterface() script.Interface {
	self := func(name string) script.Member {
		return script.Getter(name, func(g *Global, _ any) *script.Object { return g.Realm.Global })
	}
	return script.Interface{Name: windowGlobal, Parent: "EventTarget", Members: slices.Concat(
		eventHandlers(dom.GlobalEvents...), eventHandlers(dom.WindowEvents...),
		[]script.Member{
			self("window"), self("top"), self("self").Replaceable(), self("frames").Replaceable(), self("parent").Replaceable(),
			script.Getter("event", func(g *Global, _ any) script.Value {
				if g.dom.event == nil {
					return nil
				}
				return g.wrapEvent(g.dom.event)
			}).Replaceable(),
		})}
}
