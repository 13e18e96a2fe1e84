package process

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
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
	// heapHeadroom is how much garbage may pile up while the heap is small. Most
	// runs are short, and then need few collections or none.
	heapHeadroom = 16 << 20
	// leastHeap is the size for which the runtime takes a heap that is smaller.
	leastHeap = 4 << 20
)

func tuneRuntime() {
	debug.SetMaxStack(MaxStack)
	debug.SetGCPercent(gcPercent(0))
}

func gcPercent(live uint64) int { return int(max(100, 100*heapHeadroom/max(live, leastHeap))) }

// A watchdog runs beside the page, and ends the run if the page hangs or takes
// too much memory. It counts time in ticks, so a suspended process is not a
// stuck one.
type watchdog struct {
	*child
	maxMemory int64
	usage     []metrics.Sample
	percent   int
	search    *runningSessions // nil unless the job is a search

	seen      report.Activity
	sameTask  time.Duration
	noRecords time.Duration
	drafted   uint64 // how many records the last draft covers
	nextDraft time.Time
}

func newWatchdog(c *child) *watchdog {
	return &watchdog{
		child: c, maxMemory: cmp.Or(c.job.MaxMemory, DefaultMaxMemory), percent: gcPercent(0),
		usage: []metrics.Sample{
			{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
			{Name: "/memory/classes/heap/free:bytes"}, {Name: "/gc/heap/live:bytes"},
		},
	}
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
	// Near the limit the collector works harder, so that garbage alone never reaches it.
	if w.usage[0].Value.Kind() == metrics.KindBad {
		debug.SetMemoryLimit(w.maxMemory / 10 * 8)
	}
	metrics.Read(w.usage)
	total, released, free, live := w.usage[0].Value.Uint64(), w.usage[1].Value.Uint64(), w.usage[2].Value.Uint64(), w.usage[3].Value.Uint64()
	if total-released-free > uint64(w.maxMemory) {
		w.abort(fmt.Sprintf("the page used more than the memory limit of %d MB (--max-memory)", w.maxMemory>>20))
	}
	if percent := gcPercent(live); percent != w.percent {
		w.percent = percent
		debug.SetGCPercent(percent)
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
