package tasksources

import (
	"maps"
	"slices"
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// A NodePhase is one stop on the round of Node's loop.
type NodePhase struct {
	Name   string
	Source timeline.Source
}

// NodePhases lists the phases in the order in which the loop visits them.
//
// https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop
var NodePhases = [...]NodePhase{
	{"timers", timeline.FromTimer},
	{"pending", timeline.FromPending},
	{"poll", timeline.FromPoll},
	{"check", timeline.FromCheck},
	{"close", timeline.FromClose},
}

// Indexes into NodePhases.
const (
	pollPhase  = 2
	closePhase = 4
)

// Node is Node's loop. Where a browser picks tasks by priority, it goes round
// its phases, and in each runs the callbacks that were ready when it got there.
type Node struct {
	// OnDrained is called when nothing keeps the loop alive. Unless it starts
	// more work, the loop then ends, and calls OnExit as its last act.
	OnDrained, OnExit func()
	// PoolSize is asked once, when the thread pool gets its first job.
	PoolSize func() int

	loop               *scheduler.Loop
	poll, check, close *scheduler.Queue
	timerLists         map[time.Duration]*timerList
	pool               pool

	place    phasePlace
	refs     int // the handles and jobs that keep the loop alive
	draining *scheduler.Task
	ended    bool

	busy, busySince time.Duration
}

// A phasePlace is where the loop is on its round.
type phasePlace struct {
	phase int
	// Tasks with this ID or a later one came during the phase, and wait for the
	// next round. It is zero while the loop is blocked in poll.
	cutoff timeline.ID
	last   string // the name of the task that ran last
}

// NewNode takes over a loop's policy.
func NewNode(loop *scheduler.Loop) *Node {
	queue := func(source timeline.Source) *scheduler.Queue { return loop.NewQueue(source, timeline.Normal) }
	n := &Node{
		loop: loop, poll: queue(timeline.FromPoll), check: queue(timeline.FromCheck), close: queue(timeline.FromClose),
		timerLists: map[time.Duration]*timerList{}, place: phasePlace{phase: closePhase},
	}
	loop.Policy, loop.OnIdle = n.choose, n.block
	return n
}

// Start queues the main script, which runs before the first round.
func (n *Node) Start(main func()) {
	n.loop.NewQueue(timeline.FromLoading, timeline.Normal).Post("main script", n.callback(main))
}

// choose is the loop's Policy.
func (n *Node) choose(view *scheduler.View) (int, timeline.Choice) {
	if n.place.cutoff == 0 && n.place.phase == pollPhase {
		n.place.cutoff = n.loop.Recorder.NewID()
	}
	index := n.place.pick(view.Ready)
	if index == scheduler.Wait {
		n.enter(nextPhase(n.place.phase, view.Ready, n.refs > 0))
		index = n.place.pick(view.Ready)
	}
	n.place.last = view.Ready[index].Name
	choice := timeline.Choice{Reason: timeline.OnlyTask}
	for i, rival := range view.Ready {
		if rival.Source != view.Ready[index].Source {
			return index, timeline.Choice{Reason: timeline.PhaseOrder, Over: rival.Source}
		} else if i != index {
			choice = timeline.Choice{Reason: timeline.Oldest, Over: rival.Source}
		}
	}
	return index, choice
}

// pick finds the next callback of the present phase: the oldest, except that
// Node finishes the due timers of one duration before it turns to another.
func (p phasePlace) pick(ready []scheduler.Candidate) int {
	best := scheduler.Wait
	for i, c := range ready {
		switch {
		case c.Source == timeline.FromLoading:
			return i
		case phaseOf(c) != p.phase || c.ID >= p.cutoff:
		case c.Name == p.last:
			return i
		case best == scheduler.Wait || c.Order < ready[best].Order:
			best = i
		}
	}
	return best
}

// phaseOf puts the tasks of web APIs, which have no phase of their own, in poll.
func phaseOf(c scheduler.Candidate) int {
	if phase := slices.IndexFunc(NodePhases[:], func(p NodePhase) bool { return p.Source == c.Source }); phase >= 0 {
		return phase
	}
	return pollPhase
}

// nextPhase is the first phase after the present one that has a callback ready.
// A loop that nothing keeps alive goes straight to its end.
func nextPhase(phase int, ready []scheduler.Candidate, alive bool) int {
	has := func(phase int) bool {
		return slices.ContainsFunc(ready, func(c scheduler.Candidate) bool { return phaseOf(c) == phase })
	}
	if !alive && has(closePhase) && !has(pollPhase) {
		return closePhase
	}
	for range NodePhases {
		if phase = (phase + 1) % len(NodePhases); has(phase) {
			break
		}
	}
	return phase
}

func (n *Node) enter(phase int) {
	n.place = phasePlace{phase: phase, cutoff: n.loop.Recorder.NewID()}
	n.loop.Emit(timeline.Record{Kind: timeline.Phase, Name: NodePhases[phase].Name})
}

// block notes that the loop has nothing to do, and so waits in poll.
func (n *Node) block() {
	if n.ended {
		return
	}
	if n.place.phase != pollPhase {
		n.enter(pollPhase)
	}
	n.place.cutoff = 0
	n.queueExit()
}

// callback wraps a task, to see after it whether the loop has cause to go on.
func (n *Node) callback(run func()) func() {
	return func() {
		n.busySince = n.loop.Clock.Now()
		run()
		n.loop.Checkpoint()
		n.busy += n.loop.Clock.Now() - n.busySince
		n.queueExit()
	}
}

// queueExit lets the loop end, if nothing keeps it alive.
func (n *Node) queueExit() {
	if n.refs == 0 && !n.draining.Pending() {
		n.draining = n.close.Post("exit", n.drain)
	}
}

// Busy is the time spent in callbacks so far, the running one included.
func (n *Node) Busy() time.Duration { return n.busy + n.loop.Clock.Now() - n.busySince }

func (n *Node) drain() {
	if n.refs > 0 {
		return
	}
	n.OnDrained()
	n.loop.Checkpoint()
	if n.refs == 0 && !n.ended {
		n.OnExit()
		n.End()
	}
}

// End drops all that is pending, and lets nothing more be queued.
func (n *Node) End() {
	n.ended = true
	for _, duration := range slices.Sorted(maps.Keys(n.timerLists)) {
		n.timerLists[duration].queue.Close()
	}
	n.poll.Close()
	n.check.Close()
	n.close.Close()
	n.pool.stop()
}
