package timeline

// Kind says what a Record is about.
type Kind uint8

// Kinds marked "detail" are emitted only while Recorder.Detailed is set.
const (
	// TaskQueued: task ID, called Name, joined a queue of Source at Priority.
	// Cause is the Timer or Request behind it, or else the task that queued it.
	// With detail, At is the line that queued it. The same ID is queued again
	// when its priority changes.
	TaskQueued Kind = iota + 1
	// TaskCancelled: task ID left its queue without running.
	TaskCancelled
	// Task is a span with the ID, Name, Source, Priority and Cause of its
	// TaskQueued. Since is when it became ready, and Choice is why it ran.
	Task
	// MicrotaskQueued (detail): microtask ID, called Name, was queued At a line.
	MicrotaskQueued
	// Microtask (detail) is a span with the ID of its MicrotaskQueued.
	Microtask
	// Checkpoint is a span around a microtask checkpoint that ran Count jobs.
	// An empty checkpoint leaves no record.
	Checkpoint
	// Script is a span around a script or callback entered from the host. Name
	// is the invoker, such as "BUTTON#save.onclick", Text is its Invoker type,
	// and At is where the script or function starts.
	Script
	// Line (detail): script reached Stack[0]. The first line of a Script or
	// Microtask span has the Name CallbackEntered or MicrotaskEntered.
	Line
	// Sample: Stack was running for the Delay that ends at Time. Since is how much
	// of that it spent waiting for the clock.
	Sample

	// TimerArmed: timer ID, called Name, will queue a task on Source after
	// Delay. Since is the delay that was asked for, and Count the nesting level.
	// With detail, At is the line that armed it.
	TimerArmed
	// TimerCleared: timer ID was cancelled before it was due.
	TimerCleared

	// Input: a person's input, called Name, reached the page.
	Input
	// Dispatch is a span around an event of type Name at the target that Text
	// describes. A trusted input event has Source FromInput, its time stamp in
	// Since, and its interaction id, if any, in Count.
	Dispatch

	// FrameRequested: the page has something to draw or a frame callback to run.
	FrameRequested
	// Frame is a span around the rendering steps for the opportunity at Since.
	// Count is how many opportunities went by while it was wanted.
	Frame
	// Style is a span that recomputed Count elements. If script forced it,
	// Name is the API, and Stack and Write are the read and the earlier write.
	Style
	// Layout is a span that laid out Count boxes, with Name, Stack and Write
	// as for Style.
	Layout
	// Paint is a span that recorded Count display items.
	Paint
	// Presented: the frame that just ended, Cause, reaches the screen after
	// Delay. Count is 1 if it has text or an image, and Name is "unchanged" if
	// nothing was painted.
	Presented
	// Parse is a span that parsed or compiled Count bytes of Name ("html",
	// "css" or "script") from At.URL.
	Parse

	// Request: request ID, with method Name, left for the URL in Text.
	Request
	// Response: request ID ended with status Count, or failed as Text says.
	Response
	// Navigation: a new document began to load from the URL in Text.
	Navigation
	// Lifecycle: the document reached Name: "DOMContentLoaded", "load",
	// "hidden" or "visible".
	Lifecycle
	// ThreadStarted: a worker, Thread, began to run the URL in Text.
	ThreadStarted
	// UserTiming: a mark called Name at Since or, if Text is "measure", a
	// measure from Since that lasted Delay.
	UserTiming
	// Step: scripted input step Count, spelled Text, began.
	Step

	// Phase: Node's loop entered the phase called Name.
	Phase
	// PoolJobQueued: job ID, called Name, began to wait for a pool thread.
	PoolJobQueued
	// PoolJobStarted: job ID took pool thread Count, which it holds for Delay.
	PoolJobStarted

	// Console: the page wrote Text at level Name, At a line.
	Console
	// Error: the message Text, thrown from Stack, was not caught or cancelled.
	Error
	// LoadFailure: the Name ("script", "stylesheet" or "worker") at At.URL did
	// not load, for the reason in Text.
	LoadFailure
	// Unsupported: the page used the feature Name, which we lack, At a line.
	Unsupported
)

// Names of a Line record.
const (
	CallbackEntered  = "callback"
	MicrotaskEntered = "microtask"
)

// Invoker types of a Script record, as long-animation-frame entries spell them.
const (
	ClassicScript  = "classic-script"
	ModuleScript   = "module-script"
	EventListener  = "event-listener"
	UserCallback   = "user-callback"
	ResolvePromise = "resolve-promise"
	RejectPromise  = "reject-promise"
)
