package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

type domState struct {
	// event is window.event.
	event *dom.Event
	// isTrusted is the getter that every event has as its own.
	isTrusted *script.Object
}

// startDOM prepares a new global.
func (g *Global) startDOM() {}

// domInterfaces lists events and, for a window, the tree and its elements.
func domInterfaces(global string) []script.Interface {
	shared := slices.Concat([]script.Interface{eventTargetInterface(), eventInterface()}, sharedEventClasses(), abortInterfaces())
	if global != windowGlobal {
		return shared
	}
	return slices.Concat(shared, windowEventClasses(), uiEventClasses(), []script.Interface{windowInterface()})
}
