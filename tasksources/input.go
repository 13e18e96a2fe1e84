package tasksources

import (
	"slices"
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// InputKind is what a person did.
type InputKind uint8

// The kinds of input. InsertText is text that came without a key, as from an
// input method or a paste.
const (
	MouseMove InputKind = iota
	MouseDown
	MouseUp
	Wheel
	KeyDown
	KeyUp
	InsertText
)

func (k InputKind) String() string {
	return [...]string{"mouse move", "mouse down", "mouse up", "wheel", "key down", "key up", "text"}[k]
}

// Discrete reports whether the input is handled at once, rather than merged
// with its like and held for the next frame.
func (k InputKind) Discrete() bool { return k != MouseMove && k != Wheel }

// Modifiers is a set of held modifier keys.
type Modifiers uint8

// The modifier keys.
const (
	Shift Modifiers = 1 << iota
	Control
	Alt
	Meta
)

// Mouse buttons, numbered as MouseEvent.button numbers them.
const (
	LeftButton = iota
	MiddleButton
	RightButton
)

// An InputEvent is raw input, before the page turns it into DOM events.
type InputEvent struct {
	Kind      InputKind
	Modifiers Modifiers
	Time      time.Duration // when it arrived; Deliver sets it

	X, Y           float64 // the pointer, in CSS pixels from the viewport's corner
	Button         int
	Clicks         int // 2 for the second press and release of a double click
	DeltaX, DeltaY float64

	Key    string // KeyboardEvent.key
	Code   string // KeyboardEvent.code; if empty, that of Key on a US keyboard
	Text   string // for InsertText
	Repeat bool
}

// Input is the user interaction task source.
//
// As in Chromium, events wait in one list. A task handles all those that were
// waiting when it began, and so does the start of each frame. Moves and wheel
// turns queue no task of their own: they wait for the frame.
type Input struct {
	loop    *scheduler.Loop
	queue   *scheduler.Queue
	frames  *Frames
	handle  func(InputEvent)
	waiting []InputEvent
	busy    bool
	task    *scheduler.Task
	settled []func()
}

// NewInput makes the source. Its tasks call handle with each event.
func NewInput(loop *scheduler.Loop, frames *Frames, handle func(InputEvent)) *Input {
	return &Input{loop: loop, queue: loop.NewQueue(timeline.FromInput, timeline.Highest), frames: frames, handle: handle}
}

// Deliver takes input that happens now. It may be called from an arrival.
func (s *Input) Deliver(event InputEvent) {
	event.Time = s.loop.Clock.Now()
	s.loop.Emit(timeline.Record{Kind: timeline.Input, Source: timeline.FromInput, Name: event.Kind.String(), Text: event.Key})
	if !s.coalesce(event) {
		s.waiting = append(s.waiting, event)
	}
	if !event.Kind.Discrete() {
		s.frames.Request()
		if s.frames.Wanted() {
			return
		}
	}
	if !s.task.Pending() {
		s.task = s.queue.Post(event.Kind.String(), s.Flush)
	}
}

// Pending reports whether a click or key is waiting, or else any input if moves count.
func (s *Input) Pending(movesCount bool) bool {
	return slices.ContainsFunc(s.waiting, func(e InputEvent) bool { return movesCount || e.Kind.Discrete() })
}

// coalesce merges a move or wheel turn into a waiting one of its kind, if no
// discrete input lies between them.
func (s *Input) coalesce(event InputEvent) bool {
	for i := len(s.waiting) - 1; i >= 0 && !s.waiting[i].Kind.Discrete(); i-- {
		if older := &s.waiting[i]; older.Kind == event.Kind && older.Modifiers == event.Modifiers {
			event.DeltaX += older.DeltaX
			event.DeltaY += older.DeltaY
			*older = event
			return true
		}
	}
	return false
}

// Flush handles the events that are waiting. Those that arrive meanwhile wait
// for the next task or frame.
func (s *Input) Flush() {
	events, discrete := s.waiting, false
	s.waiting, s.busy = nil, true
	s.task.Cancel()
	for _, event := range events {
		s.handle(event)
		discrete = discrete || event.Kind.Discrete()
	}
	s.busy = false
	if discrete {
		s.frames.Hurry()
	}
	s.notifySettled()
}

// WhenHandled calls done, between tasks, once the page has handled all input
// delivered so far.
func (s *Input) WhenHandled(done func()) {
	s.settled = append(s.settled, done)
	s.notifySettled()
}

func (s *Input) notifySettled() {
	if s.busy || len(s.waiting) > 0 {
		return
	}
	for _, done := range s.settled {
		s.loop.Between(s.loop.Clock.Now(), done)
	}
	s.settled = nil
}
