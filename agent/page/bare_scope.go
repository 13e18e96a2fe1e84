package page

import "miniagent/agent/cost"

// NewScope makes a scope outside any tab, for a host that shows no documents.
func NewScope(config Config, url string) *Scope {
	config.Loop.OnTask = func() { config.Meter.Add(cost.Task, 1) }
	return (&Page{Config: config}).newScope(config.Loop, config.Meter, url, 0)
}
