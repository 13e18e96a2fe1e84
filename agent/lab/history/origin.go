package history

import "miniagent/scheduler/timeline"

// An Origin says how a task came to run. What is no longer kept is nil.
type Origin struct {
	// Task is its Begin record, and Ended its End record if it has ended.
	Task, Ended *timeline.Record
	// Via is the timer, request or pool job that queued it, if one did.
	Via *timeline.Record
	// By is the task that queued it, or that began Via.
	By *timeline.Record
	// At is the line that did so, if it is known.
	At timeline.Location
}

// OriginOf traces the task whose Begin record follows a position.
func (h *History) OriginOf(position int) Origin {
	o := Origin{Task: h.At(position)}
	if o.Task == nil {
		return o
	}
	for _, r := range h.After(position + 1) {
		if r.ID == o.Task.ID && r.Edge == timeline.End {
			o.Ended = r
			break
		}
	}
	wanted := o.Task.ID
	for _, r := range h.Before(position) {
		if r.ID != wanted {
			continue
		}
		switch r.Kind {
		case timeline.Task:
			o.By = r
			return o
		case timeline.TimerArmed, timeline.Request, timeline.PoolJobQueued:
			o.Via = r
		case timeline.TaskQueued:
		default:
			continue
		}
		if o.At = r.At; r.Cause == 0 {
			break
		}
		wanted = r.Cause
	}
	return o
}
