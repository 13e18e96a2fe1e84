package schedule

import (
	"fmt"
	"slices"
	"time"

	"miniagent/agent/steps"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// Check reports a step that the schedule moves and the list does not have.
func (s Schedule) Check(list []steps.Step) error {
	if move, ok := s.Find(Step); ok && move.N > uint64(len(list)) {
		return fmt.Errorf("the replay token moves step %d, but there are %d; give the steps that explore was given", move.N, len(list))
	}
	return nil
}

// Steps returns the list with the schedule's step at its new time. The waits
// just before that step are dropped, or it could come no earlier than their end.
func (s Schedule) Steps(list []steps.Step) []steps.Step {
	move, ok := s.Find(Step)
	if !ok {
		return list
	}
	moved := list[move.N-1]
	moved.Anchor, moved.Offset = steps.Opening, move.Time
	return slices.Concat(Before(list, int(move.N-1)), []steps.Step{moved}, list[move.N:])
}

// Before lists the steps that still precede the one at an index if it is moved.
func Before(list []steps.Step, index int) []steps.Step {
	for index > 0 && list[index-1].Verb == steps.Wait {
		index--
	}
	return list[:index]
}

// Policy is base with the schedule's holds. A hold covers a whole task source,
// so the tasks of one source never change places. It serves one run.
func (s Schedule) Policy(base scheduler.Policy) scheduler.Policy {
	h := &holder{base: base}
	for _, c := range s {
		if c.Kind == Hold {
			h.holds = append(h.holds, c)
		}
	}
	if h.holds == nil {
		return base
	}
	return h.choose
}

type holder struct {
	base  scheduler.Policy
	holds []Change
	// For each source: how many tasks have run, and until when the next is held.
	ran   [timeline.SourceCount]uint64
	until [timeline.SourceCount]time.Duration
	free  []scheduler.Candidate
}

func (h *holder) choose(view *scheduler.View) (int, timeline.Choice) {
	rest := *view
	rest.Ready = h.free[:0]
	var held timeline.Source
	for _, c := range view.Ready {
		if !h.holdsBack(c.Source, view.Now) {
			rest.Ready = append(rest.Ready, c)
			continue
		}
		held = c.Source
		rest.InputAwaitsFrame = rest.InputAwaitsFrame && held != timeline.FromRendering
	}
	if h.free = rest.Ready; len(rest.Ready) == 0 {
		return scheduler.Wait, timeline.Choice{}
	}
	index, choice := h.base(&rest)
	if index == scheduler.Wait {
		return index, choice
	}
	chosen := rest.Ready[index]
	h.ran[chosen.Source]++
	h.until[chosen.Source] = 0
	if held != 0 {
		choice = timeline.Choice{Reason: timeline.Explored, Over: held}
	}
	return slices.Index(view.Ready, chosen), choice
}

func (h *holder) holdsBack(source timeline.Source, now time.Duration) bool {
	if h.until[source] == 0 {
		for _, hold := range h.holds {
			if hold.Source == source && hold.N == h.ran[source]+1 {
				h.until[source] = max(h.until[source], now+hold.Time)
			}
		}
	}
	return now < h.until[source]
}
