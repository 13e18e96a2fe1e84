package webapi

import (
	"slices"

	"miniagent/agent/script"
)

// coreInterfaces lists the ways onto the event loop, and what the tab tells a
// page about itself.
func coreInterfaces(global string) []script.Interface {
	shared := slices.Concat(schedulerInterfaces(global), []script.Interface{{Into: []string{global}, Members: timerMembers()}})
	if global != windowGlobal {
		return shared
	}
	return slices.Concat(shared, frameCallbackInterfaces(), tabInterfaces(), []script.Interface{imageStateInterface()})
}
