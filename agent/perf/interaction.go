package perf

import "time"

// The upper bounds of a good INP, and of one that needs improvement.
const (
	GoodINP = 200 * time.Millisecond
	PoorINP = 500 * time.Millisecond
)

// interactionsPerOutlier is how many interactions excuse one slow one from INP.
const interactionsPerOutlier = 50

// An Interaction is a click, tap or key press, measured by its slowest event.
// Its three phases are never negative and add up to its Duration.
type Interaction struct {
	ID     int
	Type   string // of the slowest event that had the most to do
	Target string // as it was described at the time, so it outlives the element
	Start  time.Duration

	Duration          time.Duration
	InputDelay        time.Duration
	Processing        time.Duration
	PresentationDelay time.Duration

	// DelayedBy is the task that kept the input waiting longest, if any did.
	DelayedBy *ProfiledTask
	// Costs is what the main thread did meanwhile, longest first.
	Costs []Cost
	// Waited is how much of that was busy-waiting, which takes as long on any device.
	Waited time.Duration

	handling time.Duration // the processing time of the event named by Type
}

// Rating is "good", "needs-improvement" or "poor".
func Rating(inp time.Duration) string {
	switch {
	case inp <= GoodINP:
		return "good"
	case inp <= PoorINP:
		return "needs-improvement"
	}
	return "poor"
}

// Interactions lists the interactions in order of time.
func (a *Analysis) Interactions() []Interaction { return a.interactions }

// INP is the slowest interaction, passing over one for every fifty.
//
// https://web.dev/articles/inp
func (a *Analysis) INP() (Interaction, bool) {
	if len(a.interactions) == 0 {
		return Interaction{}, false
	}
	slowest := longestFirst(a.interactions, Interaction.length)
	// Like the web-vitals library, look no further than the tenth slowest.
	return slowest[min(a.Totals.Interactions/interactionsPerOutlier, len(slowest)-1, 9)], true
}

func (i Interaction) length() time.Duration { return i.Duration }

func (a *Analysis) addEvent(event Event) {
	if event.InteractionID == 0 {
		return
	}
	known := a.interaction(event.InteractionID)
	if known != nil && !event.standsFor(known) {
		return
	}
	interaction := a.explain(event)
	if known != nil {
		*known = interaction
	} else {
		a.interactions = keepLongest(a.interactions, interaction, Interaction.length)
	}
	if event.InteractionID > a.newest {
		a.newest = event.InteractionID
		a.Totals.Interactions++
	}
	if a.OnInteraction != nil {
		a.OnInteraction(interaction)
	}
}

func (a *Analysis) interaction(id int) *Interaction {
	if id > a.newest {
		return nil
	}
	for i := len(a.interactions) - 1; i >= 0; i-- {
		if a.interactions[i].ID == id {
			return &a.interactions[i]
		}
	}
	return nil
}

// standsFor reports whether the event describes its interaction better than
// the one seen before. The events of one quick press often tie. Then the name
// that people know wins, unless another event's listeners did clearly more.
func (e Event) standsFor(known *Interaction) bool {
	if e.Duration() != known.Duration {
		return e.Duration() > known.Duration
	}
	more := e.ProcessingEnd - e.ProcessingStart - known.handling
	if e.Name == "click" && known.Type != "keydown" {
		return more > -eventGranularity
	}
	return more > eventGranularity
}

// explain divides an event's duration as the web-vitals library does: the
// processing phase covers every event that the same paint shows.
func (a *Analysis) explain(event Event) Interaction {
	duration := event.Duration()
	began := min(max(event.FrameStart-event.Start, 0), duration)
	ended := min(max(event.FrameEnd-event.Start, began), duration)
	costs, waited := a.profile.between(event.Start, event.End)
	return Interaction{
		ID: event.InteractionID, Type: event.Name, Target: event.Target, Start: event.Start,
		Duration: duration, InputDelay: began, Processing: ended - began, PresentationDelay: duration - ended,
		DelayedBy: a.profile.blocker(event.Start, event.ProcessingStart),
		Costs:     costs, Waited: waited,
		handling: event.ProcessingEnd - event.ProcessingStart,
	}
}
