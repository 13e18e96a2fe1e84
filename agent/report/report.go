// Package report holds the result of a run, and writes it for people and tools:
// as text, JSON, JUnit XML, a DevTools trace and an HTML page.
//
// A [Collector] folds the record stream into a [Report]. The JSON form is the
// Report itself, so a saved one reopens whole.
package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"
)

// Version is that of the JSON format. Keys may be added without changing it.
const Version = 1

// Millis is a page time or a duration, in milliseconds.
type Millis float64

func millis(d time.Duration) Millis { return Millis(d.Round(time.Microsecond)/time.Microsecond) / 1000 }

// Duration converts m.
func (m Millis) Duration() time.Duration { return time.Duration(math.Round(float64(m) * 1e6)) }

// String rounds m to what a person wants to read, and adds the unit.
func (m Millis) String() string { return m.figure() + " ms" }

func (m Millis) figure() string {
	if math.Abs(float64(m)) < 10 {
		return strconv.FormatFloat(math.Round(float64(m)*10)/10, 'f', -1, 64)
	}
	return strconv.FormatFloat(float64(m), 'f', 0, 64)
}

// A Report is all that one run found. Its lists are never nil.
type Report struct {
	Version int     `json:"version"`
	Page    string  `json:"page"`
	Profile Profile `json:"profile"`
	// Partial is true if the run was cut short, for the reason in Failure.
	Partial bool     `json:"partial"`
	Failure *Failure `json:"failure,omitempty"`
	// StoppedAfter is set if the page never rested: it is how long the run went
	// on after the last step.
	StoppedAfter *Millis `json:"stoppedAfter,omitempty"`

	Console      []Message     `json:"console"`
	Errors       []PageError   `json:"errors"`
	LoadFailures []LoadFailure `json:"loadFailures"`
	Unsupported  []Unsupported `json:"unsupported"`

	// INP is nil if nothing was interacted with.
	INP              *INP          `json:"inp"`
	InteractionCount int           `json:"interactionCount"`
	Interactions     []Interaction `json:"interactions"`
	ScriptedClicks   int           `json:"scriptedClicks"`

	LongTaskCount     int           `json:"longTaskCount"`
	LongTasks         []Task        `json:"longTasks"`
	TotalBlockingTime Millis        `json:"totalBlockingTime"`
	LongFrames        []LongFrame   `json:"longAnimationFrames"`
	Frames            Frames        `json:"frames"`
	ForcedLayouts     ForcedLayouts `json:"forcedLayouts"`
	Costs             []Cost        `json:"costs"`
	Loop              Loop          `json:"loop"`

	Budgets []Verdict `json:"budgets,omitempty"`
}

// A Profile says under what conditions the page ran.
type Profile struct {
	Host     string  `json:"host"`
	Clock    string  `json:"clock"` // "model" or "real"
	Device   string  `json:"device"`
	CPU      float64 `json:"cpu"`
	Network  string  `json:"network"`
	Policy   string  `json:"policy"`
	Viewport string  `json:"viewport"`
	Seed     uint64  `json:"seed"`
	// Replay is the token of the schedule, unless the run is the plain one.
	Replay string `json:"replay,omitempty"`
	// ErrorFactor is how far modelled times may be from Chromium's, as a ratio.
	// It is zero on the real clock.
	ErrorFactor float64 `json:"errorFactor,omitempty"`
}

// A Location is a line of a script. URL is relative to the page where it can be.
type Location struct {
	URL      string `json:"url,omitempty"`
	Line     int    `json:"line,omitempty"`
	Column   int    `json:"column,omitempty"`
	Function string `json:"function,omitempty"`
	// Excerpt is the text of the line, where the report shows it.
	Excerpt string `json:"excerpt,omitempty"`
}

// Place gives "url:line", or as much of it as is known.
func (l Location) Place() string {
	if l.Line == 0 {
		return l.URL
	}
	return l.URL + ":" + strconv.Itoa(l.Line)
}

// A Failure is why a run was cut short: a failed step or a limit.
type Failure struct {
	Message string `json:"message"`
	Location
}

func (f *Failure) Error() string { return withPlace(f.Message, f.Location) }

func withPlace(text string, at Location) string {
	if at.URL == "" {
		return text
	}
	return text + " (" + at.Place() + ")"
}

// A Message is one call to the console.
type Message struct {
	Level string `json:"level"`
	Text  string `json:"text"`
	Time  Millis `json:"time"`
}

// A PageError is an exception or a rejection that the page did not handle.
type PageError struct {
	Message string `json:"message"`
	Time    Millis `json:"time"`
	Location
	Stack []Location `json:"stack,omitempty"`
}

// A LoadFailure is a script, style sheet or worker that did not load.
type LoadFailure struct {
	URL    string `json:"url"`
	Type   string `json:"type"`
	Reason string `json:"reason"`
}

// Unsupported is a feature that the page used and that is missing here. The
// location is that of its first use.
type Unsupported struct {
	Feature string `json:"feature"`
	Count   int    `json:"count"`
	Location
}

// INP is Interaction to Next Paint.
type INP struct {
	Value  Millis `json:"value"`
	Rating string `json:"rating"`
	// Low and High bound what Chromium is likely to measure.
	Low  Millis `json:"low"`
	High Millis `json:"high"`
	// BestCase is the INP with reads and writes batched, if the page thrashes.
	BestCase *Millis `json:"bestCase,omitempty"`
	// Interaction is an index into Report.Interactions.
	Interaction int `json:"interaction"`
}

// An Interaction is a click or a key press. Its phases add up to its duration.
type Interaction struct {
	Type               string `json:"type"`
	Target             string `json:"target"`
	StartTime          Millis `json:"startTime"`
	Duration           Millis `json:"duration"`
	InputDelay         Millis `json:"inputDelay"`
	ProcessingDuration Millis `json:"processingDuration"`
	PresentationDelay  Millis `json:"presentationDelay"`
	DelayedBy          *Task  `json:"delayedBy,omitempty"`
	Costs              []Cost `json:"costs"`
}

// A Task is one turn of the event loop, with its microtasks.
type Task struct {
	StartTime Millis `json:"startTime"`
	Duration  Millis `json:"duration"`
	Source    string `json:"source"`
	Name      string `json:"name"`
	// Callback is the listener, callback or script that took most of the task.
	Callback Location `json:"callback,omitzero"`
	Costs    []Cost   `json:"costs"`
}

// A Cost is the time that one activity took, at one line if it has one.
type Cost struct {
	Activity string `json:"activity"`
	Duration Millis `json:"duration"`
	Location
}

// A LongFrame is a rendering update that came over 50 ms after its first task began.
type LongFrame struct {
	StartTime        Millis        `json:"startTime"`
	Duration         Millis        `json:"duration"`
	BlockingDuration Millis        `json:"blockingDuration"`
	RenderDuration   Millis        `json:"renderDuration"`
	Scripts          []FrameScript `json:"scripts"`
}

// A FrameScript is a script or callback that took over 5 ms of a long frame.
type FrameScript struct {
	Invoker              string `json:"invoker"`
	InvokerType          string `json:"invokerType"`
	Duration             Millis `json:"duration"`
	ForcedStyleAndLayout Millis `json:"forcedStyleAndLayoutDuration"`
	Location
}

// Frames counts rendering updates, and the ones that were wanted and missed.
type Frames struct {
	Count   int `json:"count"`
	Dropped int `json:"dropped"`
}

// ForcedLayouts are the layouts that a script's read of geometry caused.
type ForcedLayouts struct {
	Count    int    `json:"count"`
	Duration Millis `json:"duration"`
	Sites    []Site `json:"sites"`
}

// A Site is a line that reads geometry, and the line that had changed the page.
type Site struct {
	Count     int      `json:"count"`
	Duration  Millis   `json:"duration"`
	API       string   `json:"api"`
	Thrashing bool     `json:"thrashing"`
	Read      Location `json:"read"`
	Write     Location `json:"write"`
}

// Loop describes the main thread's event loop over the whole run.
type Loop struct {
	Duration    Millis       `json:"duration"`
	Busy        Millis       `json:"busy"`
	Utilization float64      `json:"utilization"` // from 0 to 1
	Tasks       int          `json:"tasks"`
	QueueDelays []QueueDelay `json:"queueingDelay"`
}

// A QueueDelay is how long the tasks of one source waited to run.
type QueueDelay struct {
	Source string `json:"source"`
	Tasks  int    `json:"tasks"`
	Mean   Millis `json:"mean"`
	P50    Millis `json:"p50"`
	P99    Millis `json:"p99"`
	Max    Millis `json:"max"`
}

// A Batch is the reports of several pages, in the order in which they were named.
type Batch struct {
	Version int       `json:"version"`
	Pages   []*Report `json:"pages"`
}

// Failed is the report of a run that left no figures.
func Failed(page string, profile Profile, cause string) *Report {
	r := NewCollector(page, profile, nil).Report(nil)
	r.Fail(cause, Location{})
	return r
}

// Fail marks the report as cut short. Only the first cause is kept.
func (r *Report) Fail(message string, at Location) {
	if r.Failure == nil {
		r.Partial, r.Failure = true, &Failure{message, at}
	}
}

// Thrashes reports whether some task forced layout over and over.
func (r *Report) Thrashes() bool {
	for _, site := range r.ForcedLayouts.Sites {
		if site.Thrashing {
			return true
		}
	}
	return false
}

// WriteJSON writes a report, or any value that holds reports, indented.
func WriteJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Parse reopens a report that was saved as JSON.
func Parse(text string) (*Report, error) {
	var r Report
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return nil, fmt.Errorf("not a report of one page: %w", err)
	}
	switch {
	case r.Version == 0:
		return nil, errors.New("not a report: it has no version")
	case r.Version == Version && r.Profile.Clock == "":
		return nil, errors.New("not the report of one page: it has no profile")
	case r.Version != Version:
		return nil, fmt.Errorf("the report has format version %d, and this program reads version %d", r.Version, Version)
	}
	return &r, nil
}

// Slowest is the interaction that INP stands for, or nil.
func (r *Report) Slowest() *Interaction {
	if r.INP == nil || r.INP.Interaction < 0 || r.INP.Interaction >= len(r.Interactions) {
		return nil
	}
	return &r.Interactions[r.INP.Interaction]
}
