package tasksources

import (
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// Generic holds the task sources that are each a plain queue at normal
// priority: whoever has work for one posts it.
type Generic struct {
	// Networking runs what a response, or its failure, sets off.
	Networking *scheduler.Queue
	// Messages delivers postMessage of every kind: window, port, worker and
	// broadcast.
	Messages *scheduler.Queue
	// DOM fires the events and calls the observers that must not run at once.
	DOM *scheduler.Queue
	// Loading parses the document and runs its scripts.
	Loading *scheduler.Queue
	// History goes back and forward, and navigates.
	History *scheduler.Queue
}

// NewGeneric makes the sources.
func NewGeneric(loop *scheduler.Loop) Generic {
	queue := func(source timeline.Source) *scheduler.Queue { return loop.NewQueue(source, timeline.Normal) }
	return Generic{
		Networking: queue(timeline.FromNetwork),
		Messages:   queue(timeline.FromMessage),
		DOM:        queue(timeline.FromDOM),
		Loading:    queue(timeline.FromLoading),
		History:    queue(timeline.FromHistory),
	}
}

// Close cancels every task for good.
func (g Generic) Close() {
	for _, queue := range []*scheduler.Queue{g.Networking, g.Messages, g.DOM, g.Loading, g.History} {
		queue.Close()
	}
}
