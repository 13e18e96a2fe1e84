package scheduler

import (
	"time"

	"miniagent/scheduler/timeline"
)

// A Candidate is the oldest ready task of one queue.
type Candidate struct {
	ID       timeline.ID
	Name     string
	Source   timeline.Source
	Priority timeline.Priority
	Order    uint64 // lower for a task that was queued earlier
	Delayed  bool   // it waited out a delay before it was queued
}

// A View is all that a policy may know.
type View struct {
	// Ready has one candidate for each queue with a task. It is never empty.
	Ready []Candidate
	Now   time.Duration
	// SinceFrame is the time since the last frame ended.
	SinceFrame time.Duration
	// InputAwaitsFrame says that a click or key has yet to be painted, and
	// SinceInput is the time since it was handled.
	InputAwaitsFrame bool
	SinceInput       time.Duration
	// Overtakes counts the delayed tasks in a row that ran while an immediate
	// task of their priority waited.
	Overtakes int
}

// Wait is the index by which a policy leaves every ready task waiting.
const Wait = -1

// A Policy picks the next task: it returns an index into View.Ready, and why.
// The standard leaves this choice to the browser.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
type Policy func(*View) (int, timeline.Choice)

// Chromium's limits on how long one kind of work may hold back another.
const (
	frameStarvation = 100 * time.Millisecond
	pauseAfterInput = 50 * time.Millisecond
	maxOvertakes    = 3
)

// Chromium picks as Chromium's main-thread scheduler does: by priority, then by
// age. Rendering rises in priority after input and when it is starved, and the
// page's own tasks pause between a click or key and the frame that shows it.
func Chromium(view *View) (int, timeline.Choice) {
	best, second := rank(len(view.Ready), view.precedes)
	winner := &view.Ready[best]
	if view.InputAwaitsFrame && view.SinceInput < pauseAfterInput &&
		winner.Source != timeline.FromInput && winner.Source != timeline.FromRendering {
		return Wait, timeline.Choice{}
	}
	if second == Wait {
		return best, unopposed(winner)
	}
	rival := &view.Ready[second]
	return best, timeline.Choice{Reason: view.reason(winner, rival), Over: rival.Source}
}

// priority is a candidate's priority as things stand.
func (v *View) priority(c *Candidate) timeline.Priority {
	switch {
	case c.Source != timeline.FromRendering:
		return c.Priority
	case v.InputAwaitsFrame:
		return timeline.Highest
	case v.SinceFrame > frameStarvation:
		return timeline.VeryHigh
	}
	return c.Priority
}

func (v *View) precedes(i, j int) bool {
	a, b := &v.Ready[i], &v.Ready[j]
	if pa, pb := v.priority(a), v.priority(b); pa != pb {
		return pa > pb
	}
	if v.Overtakes >= maxOvertakes && a.Delayed != b.Delayed {
		return b.Delayed
	}
	return a.Order < b.Order
}

func (v *View) reason(winner, rival *Candidate) timeline.Reason {
	if v.priority(winner) == v.priority(rival) {
		if winner.Order > rival.Order {
			return timeline.TimersHeldBack
		}
		return timeline.Oldest
	}
	switch {
	case winner.Source == timeline.FromInput:
		return timeline.InputFirst
	case winner.Source != timeline.FromRendering || winner.Priority > rival.Priority:
		return timeline.HigherPriority
	case v.InputAwaitsFrame:
		return timeline.FrameAfterInput
	}
	return timeline.FrameOverdue
}

// FirstCome picks the oldest task, whatever its source. It shows what
// priorities are for. Idle callbacks still wait until nothing else is ready.
func FirstCome(view *View) (int, timeline.Choice) {
	older := func(i, j int) bool {
		a, b := &view.Ready[i], &view.Ready[j]
		if aIdle, bIdle := a.Source == timeline.FromIdle, b.Source == timeline.FromIdle; aIdle != bIdle {
			return bIdle
		}
		return a.Order < b.Order
	}
	best, second := rank(len(view.Ready), older)
	if second == Wait {
		return best, unopposed(&view.Ready[best])
	}
	return best, timeline.Choice{Reason: timeline.FirstCome, Over: view.Ready[second].Source}
}

// rank finds the first two of n candidates. The second is Wait if n is 1.
func rank(n int, precedes func(i, j int) bool) (best, second int) {
	best, second = 0, Wait
	for i := 1; i < n; i++ {
		if precedes(i, best) {
			best, second = i, best
		} else if second == Wait || precedes(i, second) {
			second = i
		}
	}
	return best, second
}

func unopposed(c *Candidate) timeline.Choice {
	if c.Source == timeline.FromIdle {
		return timeline.Choice{Reason: timeline.IdlePeriod}
	}
	return timeline.Choice{Reason: timeline.OnlyTask}
}

// countOvertake updates Overtakes for the candidate that is about to run.
func (v *View) countOvertake(chosen *Candidate) {
	if chosen.Delayed {
		for i := range v.Ready {
			if c := &v.Ready[i]; !c.Delayed && v.priority(c) == v.priority(chosen) {
				v.Overtakes++
				return
			}
		}
	}
	v.Overtakes = 0
}
