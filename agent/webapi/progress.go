package webapi

import "miniagent/dom"

var progressEvents = []string{"loadstart", "progress", "abort", "error", "load", "timeout", "loadend"}

// fireProgress fires events that each say how much of a total has been loaded.
//
// https://xhr.spec.whatwg.org/#concept-event-fire-progress
func (g *Global) fireProgress(target *dom.EventTarget, loaded, total int, kinds ...string) {
	for _, kind := range kinds {
		fields := dom.Fields{"loaded": loaded, "total": total, "lengthComputable": total > 0}
		g.Scope.Agent.Dispatch(target, dom.NewEvent(kind, 0).As("ProgressEvent", fields))
	}
}
