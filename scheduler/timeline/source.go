package timeline

// Source is a task source. Tasks of one source and priority run in the order
// in which they were queued.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#task-source
type Source uint8

// The task sources of a browser, then the phases of Node that hold callbacks.
const (
	FromInput Source = iota + 1
	FromRendering
	FromTimer
	FromNetwork
	FromMessage
	FromPostTask
	FromIdle
	FromDOM
	FromLoading
	FromHistory
	FromPending
	FromPoll
	FromCheck
	FromClose

	// SourceCount sizes an array that is indexed by Source.
	SourceCount = iota + 1
)

var sourceNames = [SourceCount]string{
	FromInput:     "input",
	FromRendering: "rendering",
	FromTimer:     "timer",
	FromNetwork:   "networking",
	FromMessage:   "message",
	FromPostTask:  "postTask",
	FromIdle:      "idle",
	FromDOM:       "DOM",
	FromLoading:   "loading",
	FromHistory:   "history",
	FromPending:   "pending",
	FromPoll:      "poll",
	FromCheck:     "check",
	FromClose:     "close",
}

func (s Source) String() string { return sourceNames[s] }

// Priority orders queues as Chromium's main-thread scheduler does. A greater
// value runs first. A scheduler.yield continuation ranks just above the tasks
// of the priority that it inherits.
type Priority uint8

// The priorities, lowest first.
const (
	BestEffort Priority = iota
	Low
	LowContinuation
	Normal
	NormalContinuation
	High
	HighContinuation
	VeryHigh
	Highest
)

var priorityNames = [...]string{
	BestEffort:         "best-effort",
	Low:                "low",
	LowContinuation:    "low continuation",
	Normal:             "normal",
	NormalContinuation: "normal continuation",
	High:               "high",
	HighContinuation:   "high continuation",
	VeryHigh:           "very high",
	Highest:            "highest",
}

func (p Priority) String() string { return priorityNames[p] }
