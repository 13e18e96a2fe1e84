package process

import (
	"fmt"
	"time"

	"miniagent/agent/report"
	"miniagent/scheduler/timeline"
)

// The limits that a child enforces. The times are wall time.
const (
	DefaultMaxMemory = 2 << 30
	// NoticeAfter is when the user is told which line a long task is running.
	NoticeAfter = 3 * time.Second
	// StuckAfter is how long a page may go without doing any counted work.
	StuckAfter = 10 * time.Second
	// UncountedTaskLimit takes its place on the real clock, where nothing is counted.
	UncountedTaskLimit = time.Minute
	// MaxStack is the Go stack that deep recursion inside a builtin may use.
	MaxStack = 256 << 20
)

const (
	tick = 20 * time.Millisecond
	// draftShare is the most of its time, as a divisor, that a child spends on drafts.
	draftShare = 20
)

// A watchdog runs beside the page, and ends the run if the page hangs or takes
// too much memory. It counts time in ticks, so a suspended process is not a
// stuck one.
type watchdog struct {
	*child
	search *runningSessions // nil unless the job is a search

	seen      report.Activity
	sameTask  time.Duration
	noRecords time.Duration
	drafted   uint64 // how many records the last draft covers
	nextDraft time.Time
}

func (w *watchdog) run() {
	for range time.Tick(tick) {
		w.followSearch()
		w.checkMemory()
		w.checkProgress()
		w.sendDraft()
	}
}

func (w *watchdog) checkMemory() {
	if w.heap.overLimit() {
		w.abort(fmt.Sprintf("the page used more than the memory limit of %d MB (--max-memory)", w.heap.limit>>20))
	}
}

func (w *watchdog) checkProgress() {
	activity, awaitsServer := w.session.Watch()
	if awaitsServer {
		return
	}
	w.sameTask += tick
	if activity.Task == 0 || activity.Task != w.seen.Task {
		w.sameTask = 0
	}
	w.noRecords += tick
	if activity.Records != w.seen.Records {
		w.noRecords = 0
	}
	w.seen = activity

	switch counted := !w.session.Loop.Clock.Real(); {
	case w.sameTask == NoticeAfter:
		w.notice(activity.At)
	case counted && w.noRecords >= StuckAfter:
		w.abort(fmt.Sprintf("the page was stuck for %v in one operation, such as a runaway regular expression or a builtin on a huge input", StuckAfter))
	case !counted && w.sameTask >= UncountedTaskLimit:
		w.abort(fmt.Sprintf("a task did not end within %v: an endless loop or microtask chain?", UncountedTaskLimit))
	}
}

func (w *watchdog) notice(at timeline.Location) {
	text := fmt.Sprintf("one task has been running for %v", NoticeAfter)
	if at.URL != "" {
		text += ", now at " + w.session.Collector.Locate(at).Place()
	}
	w.out.send(noticeFrame, []byte(text))
}

func (w *watchdog) sendDraft() {
	began := time.Now()
	if w.seen.Records == w.drafted || began.Before(w.nextDraft) || !w.ending.TryLock() {
		w.out.flush()
		return
	}
	defer w.ending.Unlock()
	w.drafted = w.seen.Records
	w.send(draftFrame, w.draft("the page's process died"))
	w.nextDraft = time.Now().Add(draftShare * time.Since(began))
}

// standsStill reports whether the page does no counted work for a tick.
func (c *child) standsStill() bool {
	before := c.session.Collector.Activity()
	time.Sleep(tick)
	return before.Task != 0 && c.session.Collector.Activity() == before
}
