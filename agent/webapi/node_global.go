package webapi

import (
	"miniagent/agent/page"
	"miniagent/agent/script"
)

// NewNodeGlobal makes a global with the interfaces that Node shares with the
// web, and the host's own. It has no timers, and its console prints as Node's.
func NewNodeGlobal(scope *page.Scope, own []script.Interface) *Global {
	global := []script.Interface{{Name: NodeGlobal, Hidden: true, Members: []script.Member{
		missing("", "fetch Headers Request Response FormData MessageChannel BroadcastChannel WebAssembly"),
	}}}
	g := newGlobal(scope, nil, script.NewCatalog(NodeGlobal, global, domInterfaces(NodeGlobal), universalInterfaces(NodeGlobal), own))
	g.web.console.node = true
	return g
}
