package tasksources

import (
	"math"
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// A Handle is one of Node's timeouts, intervals or immediates. While it is
// pending it keeps the loop alive, unless SetRef says otherwise.
type Handle struct {
	node     *Node
	callback func()
	asked    time.Duration
	delay    time.Duration // zero for an immediate
	repeats  bool
	task     *scheduler.Task
	list     *timerList
	pending  bool
	unrefed  bool
	cleared  bool
}

// A timerList holds the timers of one duration, which are due in the order in
// which they were armed. Its name is that of its tasks.
type timerList struct {
	name    string
	queue   *scheduler.Queue
	members int
}

// SetTimer is setTimeout or, if repeats is true, setInterval. The delay is in
// milliseconds; Node cuts it to a whole number, and makes it 1 if it is less,
// or too large. There is no nesting clamp.
func (n *Node) SetTimer(callback func(), ms float64, repeats bool) *Handle {
	h := &Handle{node: n, callback: callback, delay: time.Millisecond, repeats: repeats}
	if ms >= 0 && ms <= math.MaxInt32 {
		h.asked = time.Duration(ms * float64(time.Millisecond))
		h.delay = max(h.delay, h.asked.Truncate(time.Millisecond))
	}
	h.Refresh()
	return h
}

// SetImmediate queues a callback for the check phase.
func (n *Node) SetImmediate(callback func()) *Handle {
	h := &Handle{node: n, callback: callback}
	h.task = n.check.Post("setImmediate", n.callback(h.fire))
	h.set(true, h.unrefed)
	return h
}

// Refresh starts a timer's wait again from now, even if it has fired.
func (h *Handle) Refresh() { h.arm(h.delay) }

func (h *Handle) arm(wait time.Duration) {
	n := h.node
	if h.cleared || n.ended {
		return
	}
	h.disarm()
	if h.list = n.timerLists[h.delay]; h.list == nil {
		h.list = &timerList{name: h.delay.String() + " timer", queue: n.loop.NewQueue(timeline.FromTimer, timeline.Normal)}
		n.timerLists[h.delay] = h.list
	}
	h.list.members++
	h.task = h.list.queue.PostAfter(scheduler.Delay{Asked: h.asked, Granted: wait}, h.list.name, n.callback(h.fire))
	h.set(true, h.unrefed)
}

func (h *Handle) disarm() {
	h.task.Cancel()
	h.set(false, h.unrefed)
	if h.list != nil {
		if h.list.members--; h.list.members == 0 {
			delete(h.node.timerLists, h.delay)
		}
		h.list = nil
	}
}

// fire runs the callback. An interval's next wait counts from when this run
// began, so it drifts and never catches up.
func (h *Handle) fire() {
	clock := h.node.loop.Clock
	start := clock.Now()
	h.disarm()
	h.callback()
	if h.repeats {
		h.arm(max(1, start+h.delay-clock.Now()))
	}
}

// Clear cancels the handle for good.
func (h *Handle) Clear() {
	h.cleared = true
	h.disarm()
}

// SetRef is ref() or unref().
func (h *Handle) SetRef(ref bool) { h.set(h.pending, !ref) }

// HasRef reports whether the handle keeps the loop alive while it is pending.
func (h *Handle) HasRef() bool { return !h.unrefed }

// Pending reports whether the callback has yet to run.
func (h *Handle) Pending() bool { return h.pending }

func (h *Handle) set(pending, unrefed bool) {
	if h.pending && !h.unrefed {
		h.node.refs--
	}
	h.pending, h.unrefed = pending, unrefed
	if h.pending && !h.unrefed {
		h.node.refs++
	}
}
