package lab

import (
	"strconv"

	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// maxPoolRows is how many pool threads are listed.
const maxPoolRows = 8

var phasePurposes = [timeline.SourceCount]string{
	timeline.FromTimer:   "setTimeout and setInterval",
	timeline.FromPending: "I/O callbacks that were put off",
	timeline.FromPoll:    "waits for I/O, and runs its callbacks",
	timeline.FromCheck:   "setImmediate",
	timeline.FromClose:   "close callbacks",
}

// nodePanel stands in for the page: the round of phases, and the thread pool.
func nodePanel(m moment) *element {
	phases := box("phases").named("phases")
	for _, phase := range tasksources.NodePhases {
		current := phase.Name == m.state.Phase
		phases.add(box("phase",
			chip(sourceColors[phase.Source], phase.Name),
			label("muted grow", phasePurposes[phase.Source]),
			when(current, label("strong", "now")),
		).is("current", current))
	}
	aside := "nextTick and microtasks run after every callback"
	switch {
	case m.state.Phase == "":
		aside = "the main script runs before the first round"
	case m.ending != nil && m.position == m.history.End():
		aside = "nothing is left, so the process has ended"
	}
	return box("node", section("", "Phases", label("muted", aside)).add(phases), poolSection(m))
}

func poolSection(m moment) *element {
	pool, threads := m.state.Pool, box("threads")
	for thread := range min(max(len(pool), tasksources.DefaultPoolSize), maxPoolRows) {
		row := box("row", label("name muted", "thread "+strconv.Itoa(thread+1)))
		if thread >= len(pool) || pool[thread] == nil {
			threads.add(row.add(box("track", label("muted", "free"))))
			continue
		}
		job := pool[thread]
		done := box("done").styled("background", css(faded(sourceColors[timeline.FromPoll], 0.35)))
		done.share("width", float64(m.now-job.Time)/float64(max(job.Delay, 1)))
		threads.add(row.add(box("track", done, label("", job.Name+", "+length(job.Delay)))))
	}
	waiting := chips(m.state.Jobs, waitingColor, chipRoom, func(job *timeline.Record) string { return job.Name })
	return section("pool", "Thread pool", when(len(pool) > maxPoolRows, label("muted", count(len(pool), "thread")+" in all"))).
		add(threads, box("row", label("name muted", "waiting"), waiting))
}
