package dom

import "time"

// Phase has the values of Event.eventPhase.
type Phase uint8

// The phases of a dispatch.
const (
	NoPhase Phase = iota
	Capturing
	AtTarget
	Bubbling
)

// EventFlags say how an event travels.
type EventFlags uint8

// The flags of EventInit.
const (
	Bubbles EventFlags = 1 << iota
	Cancelable
	Composed
)

// An Event is something that is dispatched to listeners.
type Event struct {
	Type string
	// Interface names the event's class, such as "PointerEvent". "" is "Event".
	Interface string

	Bubbles, Cancelable, Composed, Trusted bool
	// Uninitialized is set from document.createEvent until Init.
	Uninitialized bool
	// StopsAtDisabled ends the event's path below a disabled form control, as for a real click.
	StopsAtDisabled bool
	// TimeStamp counts from the time origin. Dispatch sets it if it is zero.
	TimeStamp time.Duration

	Target, CurrentTarget, RelatedTarget *EventTarget
	Phase                                Phase

	// Detail is UIEvent.detail: for a click, how many there have been.
	Detail    int
	Modifiers Modifiers
	// Mouse is set for mouse, pointer and wheel events, and Key for keyboard events.
	Mouse *Mouse
	Key   *Key
	// Fields has the attributes of every other class.
	Fields Fields

	// Script is the event's wrapper. This package never reads it.
	Script any

	path                                         []pathItem
	cancelled, stopped, stoppedAtOnce, inPassive bool
}

// Fields holds an event's attributes by their names in the standards, such as
// "inputType", "animationName" or "newURL". A value is a string, bool, int,
// float64, *Node, *EventTarget or a script's value. nil is null, and a field
// that is left out has its default.
type Fields map[string]any

// Modifiers are the modifier keys that were down.
type Modifiers uint8

// The modifier keys.
const (
	Shift Modifiers = 1 << iota
	Control
	Alt
	Meta
	CapsLock
	NumLock
	AltGraph
)

// Mouse has the attributes of MouseEvent, PointerEvent and WheelEvent.
type Mouse struct {
	ClientX, ClientY, ScreenX, ScreenY, MovementX, MovementY float64
	// ScrollX and ScrollY turn client coordinates into page coordinates.
	ScrollX, ScrollY float64
	// FractionX and FractionY are what rounding down took from the client coordinates.
	FractionX, FractionY float64
	Button, Buttons      int

	PointerID               int
	PointerType             string
	IsPrimary               bool
	Width, Height, Pressure float64

	DeltaX, DeltaY, DeltaZ float64
	DeltaMode              int
}

// Key has the attributes of KeyboardEvent.
type Key struct {
	Key, Code                   string
	KeyCode, CharCode, Location int
	Repeat, IsComposing         bool
}

// NewEvent returns a trusted event.
func NewEvent(kind string, flags EventFlags) *Event {
	return &Event{Type: kind, Trusted: true, Bubbles: flags&Bubbles != 0, Cancelable: flags&Cancelable != 0, Composed: flags&Composed != 0}
}

// As gives e a class and that class's fields, and returns e.
func (e *Event) As(class string, fields Fields) *Event {
	e.Interface, e.Fields = class, fields
	return e
}

// PreventDefault cancels the event, if it can be cancelled here.
func (e *Event) PreventDefault() {
	if e.Cancelable && !e.inPassive {
		e.cancelled = true
	}
}

// DefaultPrevented reports whether the event was cancelled.
func (e *Event) DefaultPrevented() bool { return e.cancelled }

// StopPropagation keeps the event from further targets.
func (e *Event) StopPropagation() { e.stopped = true }

// StopImmediatePropagation keeps the event from all further listeners.
func (e *Event) StopImmediatePropagation() { e.stopped, e.stoppedAtOnce = true, true }

// Stopped reports whether propagation was stopped.
func (e *Event) Stopped() bool { return e.stopped }

// Dispatching reports whether the event is on its way.
func (e *Event) Dispatching() bool { return e.path != nil }

// Init is Event.initEvent. It reports false, and does nothing, during a dispatch.
func (e *Event) Init(kind string, bubbles, cancelable bool) bool {
	if e.Dispatching() {
		return false
	}
	e.Type, e.Bubbles, e.Cancelable, e.Uninitialized = kind, bubbles, cancelable, false
	e.Trusted, e.Target, e.cancelled, e.stopped, e.stoppedAtOnce = false, nil, false, false, false
	return true
}

// ComposedPath is the event's path without the closed trees that the current target is outside of.
func (e *Event) ComposedPath() []*EventTarget {
	var path []*EventTarget
	for _, item := range e.path {
		if n := item.current.node; n == nil || !n.hiddenFrom(e.CurrentTarget.Node()) {
			path = append(path, item.current)
		}
	}
	return path
}

// hiddenFrom reports whether n is inside a closed shadow tree that viewer is not.
func (n *Node) hiddenFrom(viewer *Node) bool {
	for n.InShadowTree() {
		root := n.Root()
		if root.ContainsComposed(viewer) {
			return false
		}
		if root.ShadowOptions().Closed {
			return true
		}
		n = root.Host()
	}
	return false
}
