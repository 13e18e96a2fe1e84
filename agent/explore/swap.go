package explore

import (
	"fmt"
	"math"
	"slices"

	"miniagent/agent/schedule"
	"miniagent/scheduler/timeline"
)

// describeSwap finds the two events that a change has made trade places, and says
// so plainly. An event that a run does not have counts as coming after its end.
func describeSwap(sound, racy *log, change schedule.Change) (string, bool) {
	inSound, inRacy := positions(sound), positions(racy)
	var late, early *event
	best := -1
	// The events that the change puts off come first in the sound run, so the
	// search stops soon after the two runs part.
	const most = 200
	same := 0
	for same < min(len(sound.events), len(racy.events)) && sound.events[same].id == racy.events[same].id {
		same++
	}
	for i := same; i < min(len(sound.events), same+most); i++ {
		a := &sound.events[i]
		for j := same; j < min(len(racy.events), inRacy(a.id), same+most); j++ {
			b := &racy.events[j]
			if inSound(b.id) <= i || a.ticks && b.ticks && a.what == b.what {
				continue
			}
			score := interest(a) + interest(b)
			if a.isMovedBy(change) {
				score += 10
			}
			if score > best {
				late, early, best = a, b, score
			}
		}
	}
	if late == nil {
		return "", false
	}
	// The last to tip over may be the reading of a body, but people think of the response.
	if i := slices.IndexFunc(sound.events, func(e event) bool { return e.isMovedBy(change) }); i >= 0 && late.source == timeline.FromNetwork {
		late = &sound.events[i]
	}
	if i := inSound(early.id); i < len(sound.events) {
		early = &sound.events[i] // for its number in the same run
	}
	verb, second := "ran", racy.describe(early)
	if late.request != 0 {
		verb = "arrived"
		if early.request != 0 {
			second = "the one" + second[len("the response"):]
		}
	}
	text := fmt.Sprintf("%s %s after %s", sound.describe(late), verb, second)
	if change.Kind == schedule.Seed {
		text = "with other values from Math.random, " + text
	}
	return text, true
}

func positions(l *log) func(uint64) int {
	index := make(map[uint64]int, len(l.events))
	for i, e := range l.events {
		index[e.id] = i
	}
	return func(key uint64) int {
		if i, ok := index[key]; ok {
			return i
		}
		return math.MaxInt
	}
}

func (e *event) isMovedBy(c schedule.Change) bool {
	switch c.Kind {
	case schedule.Response:
		return e.request == c.N
	case schedule.Hold:
		return e.source == c.Source && e.nth == c.N
	}
	return c.Kind == schedule.Worker && e.source == timeline.FromMessage
}

// interest ranks events by how well a person will recognize them.
func interest(e *event) int {
	switch {
	case e.what.subject != "":
		return 3
	case e.ticks:
		return 1
	case e.what.at.URL != "":
		return 2
	}
	return 0
}

func (l *log) describe(e *event) string {
	var text string
	switch {
	case e.request != 0:
		text = "the response for '" + l.displayName(e.what.subject) + "'"
	case e.what.subject != "":
		text = "the " + e.what.task + " on " + e.what.subject
	case e.source == timeline.FromRendering:
		text = "the frame"
	case e.source == timeline.FromMessage:
		text = "the message"
	case e.source == timeline.FromTimer || e.source == timeline.FromPostTask || e.source == timeline.FromIdle:
		text = "the " + e.what.task + " callback"
	default:
		text = "the " + e.source.String() + " task '" + e.what.task + "'"
	}
	at := e.what.at
	at.URL = l.displayName(at.URL)
	switch repeats := l.counts[e.what] > 1; {
	case e.what.at.URL != "" && repeats:
		text += fmt.Sprintf(" (%s, number %d)", at, e.occurrence)
	case e.what.at.URL != "":
		text += " (" + at.String() + ")"
	case repeats:
		text += fmt.Sprintf(" (number %d)", e.occurrence)
	}
	return text
}
