package webapi

import "miniagent/agent/script"

type coreState struct{}

// startCore prepares a new global.
func (g *Global) startCore() {}

// coreInterfaces lists the ways onto the event loop, for a window or a worker.
func coreInterfaces(global string) []script.Interface { return nil }
