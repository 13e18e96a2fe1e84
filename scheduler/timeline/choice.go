package timeline

import "fmt"

// Reason is the rule by which a policy picked a task.
type Reason uint8

// The rules that a policy can give.
const (
	OnlyTask Reason = iota
	HigherPriority
	Oldest
	InputFirst
	FrameAfterInput
	FrameOverdue
	TimersHeldBack
	IdlePeriod
	FirstCome
	PhaseOrder
	Explored
)

// A Choice explains why a task ran before the others that were ready.
type Choice struct {
	Reason Reason
	Over   Source // the source that would have run otherwise, if any
}

// Explain says in one sentence why the task of a Task record ran when it did.
func (r *Record) Explain() string {
	over := r.Choice.Over
	switch r.Choice.Reason {
	case HigherPriority:
		return fmt.Sprintf("Its %s priority outranks the waiting %s task.", r.Priority, over)
	case Oldest:
		return fmt.Sprintf("At equal priority the older task goes first, and it was queued before the %s task.", over)
	case InputFirst:
		return fmt.Sprintf("Input has the highest priority, so it went ahead of the waiting %s task.", over)
	case FrameAfterInput:
		return fmt.Sprintf("A frame follows a click or key at once, so the %s task had to wait.", over)
	case FrameOverdue:
		return fmt.Sprintf("100 ms had passed without a frame, so rendering went ahead of the %s task.", over)
	case TimersHeldBack:
		return fmt.Sprintf("Three delayed tasks had overtaken it, which is the limit, so the next %s task had to wait.", over)
	case IdlePeriod:
		return "Nothing else was ready, so the loop had an idle period."
	case FirstCome:
		return fmt.Sprintf("First come, first served: it was queued before the %s task.", over)
	case PhaseOrder:
		return fmt.Sprintf("The loop reached its phase before that of the waiting %s callback.", over)
	case Explored:
		return fmt.Sprintf("The standard lets either source go first, and this schedule puts it before the %s task.", over)
	default:
		return "It was the only task ready."
	}
}
