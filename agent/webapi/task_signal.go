package webapi

import (
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/tasksources"
)

// A taskSignal is an abort signal that also has a priority.
//
// https://wicg.github.io/scheduling-apis/#sec-task-signal
type taskSignal struct {
	abortSignal
	group    tasksources.PriorityGroup
	changing bool
	// source is the controller's signal that the priority comes from, or nil if
	// the priority is fixed. Only such a signal has dependents.
	source     *taskSignal
	dependents []*taskSignal
}

func (g *Global) newTaskSignal() *taskSignal {
	s := new(taskSignal)
	g.bindSignal(&s.abortSignal, g.Realm.Wrap("TaskSignal", s))
	return s
}

func taskSignalInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "TaskController", Parent: "AbortController", Members: []script.Member{
			script.Constructor(0, func(g *Global, c script.Call) *abortController {
				s := g.newTaskSignal()
				if s.source = s; c.Dictionary(0).Has("priority") {
					s.group.Priority = toPriority(c, c.Dictionary(0).Get("priority"))
				}
				return &abortController{s}
			}),
			script.Action("setPriority", 1, func(g *Global, a *abortController, c script.Call) {
				g.changePriority(a.signal.(*taskSignal), toPriority(c, c.Arg(0)), c)
			}),
		}},
		{Name: "TaskSignal", Parent: "AbortSignal", Members: append(eventHandlers("prioritychange"),
			script.Getter("priority", func(_ *Global, s *taskSignal) string { return s.group.Priority.String() }),
			script.Static("any", 1, dependentTaskSignal),
		)},
	}
}

// https://wicg.github.io/scheduling-apis/#create-a-dependent-task-signal
func dependentTaskSignal(g *Global, c script.Call) *script.Object {
	s := g.newTaskSignal()
	followSignals(&s.abortSignal, c)
	priority := c.Dictionary(1).Get("priority")
	if priority == nil {
		return s.object
	}
	other, isSignal := script.Unwrap[*taskSignal](g.Realm, priority)
	if !isSignal {
		s.group.Priority = toPriority(c, priority)
		return s.object
	}
	if s.group.Priority, s.source = other.group.Priority, other.source; s.source != nil {
		s.source.dependents = append(s.source.dependents, s)
	}
	return s.object
}

// https://wicg.github.io/scheduling-apis/#tasksignal-signal-priority-change
func (g *Global) changePriority(s *taskSignal, priority tasksources.TaskPriority, c script.Call) {
	if s.changing {
		c.Throw("NotAllowedError", "Cannot change priority when a prioritychange event is in progress.")
	}
	previous := s.group.Priority
	if priority == previous {
		return
	}
	s.changing = true
	g.Scope.Posted.SetPriority(&s.group, priority)
	event := dom.NewEvent("prioritychange", 0).As("TaskPriorityChangeEvent", dom.Fields{"previousPriority": previous.String()})
	g.Scope.Agent.Dispatch(&s.EventTarget, event)
	for _, dependent := range s.dependents {
		g.changePriority(dependent, priority, c)
	}
	s.changing = false
}
