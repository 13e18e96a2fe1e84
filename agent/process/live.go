package process

import (
	"encoding/json"
	"time"

	"miniagent/agent/steps"
	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// The frames that only a live job uses.
const (
	controlFrame frameKind = iota + 64 // to the child: a Control, as JSON
	newsFrame                          // to the parent: News, as JSON
)

// Live makes a job one that a person watches. It keeps pace with the wall, takes
// a [Control] at any moment, and goes on until it is stopped. It sends every
// record, a debugger's too, and every picture.
type Live struct {
	Pace Pace
	// Hurry plays the job's steps as fast as it can, before the pace applies.
	Hurry bool
}

// A Pace says how page time passes.
type Pace struct {
	// Speed is page time over wall time. Zero pauses the page.
	Speed float64
	// Until, if set, pauses the page at the next stop of that grain.
	Until Grain
}

// A Grain is a size of step.
type Grain uint8

// The grains, finest first.
const (
	ByLine Grain = iota + 1
	ByCallback
	ByMicrotask
	ByTask
	ByFrame
)

func (g Grain) String() string {
	return [...]string{"", "line", "callback", "microtask", "task", "frame"}[g]
}

// StopsAt reports whether a step of this grain ends just after a record. A step
// by microtask also stops at each task, since the next may have no microtasks.
func (g Grain) StopsAt(r *timeline.Record) bool {
	if r.Thread != timeline.Main || r.Edge == timeline.End {
		return false
	}
	switch r.Kind {
	case timeline.Line:
		return g == ByLine || g == ByCallback && r.Name != "" || g == ByMicrotask && r.Name == timeline.MicrotaskEntered
	case timeline.Task:
		return g == ByMicrotask || g == ByTask
	case timeline.Presented:
		return g == ByFrame
	}
	return false
}

// A Control is something done to a live page. One of its fields is set.
type Control struct {
	Pace     *Pace                   `json:",omitzero"`
	Input    *tasksources.InputEvent `json:",omitzero"`
	Viewport steps.Size              `json:",omitzero"`
	Hidden   *bool                   `json:",omitzero"`
	CPU      float64                 `json:",omitzero"`
	Policy   string                  `json:",omitzero"`
}

// News is what a live page tells besides records and pictures, in order with
// them. One of its fields is set.
type News struct {
	Status *Status `json:",omitzero"`
	// Step is the line of a steps file that repeats a Control at its page time.
	Step   string  `json:",omitzero"`
	Source *Source `json:",omitzero"`
	// Files are the paths on disk that the page has read or looked for.
	Files []string `json:",omitzero"`
	// Relaid are the innermost boxes in view that the last Layout record laid out.
	Relaid []display.Rect `json:",omitzero"`
}

// A Status says how far a live page has got.
type Status struct {
	Now time.Duration
	// Paces counts the changes of pace that the page has heard of.
	Paces    int
	Paused   bool
	Hurrying bool
	// Late says that this engine cannot run the page as fast as the pace asks.
	Late bool
}

// A Source is the text of a script, sent before the first record that needs it.
type Source struct{ URL, Text string }

// Send passes a control to a live job, from any goroutine. It blocks while the
// child is not reading.
func (p *Process) Send(control Control) {
	_ = sendJSON(p.out, controlFrame, control) // a number that is not finite is no input
	p.out.flush()
}

func (r *reader) news(payload []byte) error {
	var news News
	err := json.Unmarshal(payload, &news)
	if err == nil {
		r.News(news)
	}
	return err
}
