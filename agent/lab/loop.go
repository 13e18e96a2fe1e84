package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"miniagent/agent/lab/history"
	"miniagent/render/paint/display"
	"miniagent/render/text"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// How much of each list there is room for.
const (
	stackRows   = 4
	waitingRows = 4
	// chipRoom is the width of a row of chips beside a name, and nameRoom that of the name.
	chipRoom, nameRoom = 250, 84
	chipPadding        = 16
	longestChip        = 26
)

// usualSources are listed even while their queues have had no task.
var usualSources = []timeline.Source{
	timeline.FromInput, timeline.FromRendering, timeline.FromTimer, timeline.FromNetwork, timeline.FromMessage,
}

func (l *Lab) loopPanel(m moment) *element {
	s := m.state
	microtasks := func(id, heading string, waiting history.Waiting) *element {
		return section(id, heading, tally(len(waiting))).add(box("row", chips(waiting, microtaskColor, chipRoom+nameRoom, m.queuedName)))
	}
	return box("card loop",
		stackSection(m),
		when(m.node(), microtasks("ticks", "nextTick queue", s.Ticks)),
		microtasks("microtasks", "Microtask queue", s.Microtasks),
		queuesSection(m),
		waitingSection(m),
	)
}

func section(id, heading string, extras ...*element) *element {
	return box("section", box("subhead", label("heading", heading)).add(extras...)).named(id)
}

func tally(n int) *element {
	switch n {
	case 0:
		return nil
	case history.MaxWaiting:
		return label("tally", strconv.Itoa(n)+"+")
	}
	return label("tally", strconv.Itoa(n))
}

// stackSection lists script's frames above what the loop called them from.
func stackSection(m moment) *element {
	s, stack := m.state, box("stack")
	var base []*element
	if task := s.Task(); task != nil {
		base = append(base, box("frame base", label("strong", task.Source.String()+" task"), label("grow", task.Name)).
			styled("background", css(sourceColors[task.Source])))
	}
	var native *element
	for _, span := range s.Running {
		switch span.Kind {
		case timeline.Microtask:
			base = append(base, box("frame base", label("strong", "microtask"), label("grow", span.Name)).
				styled("background", css(microtaskColor)))
		case timeline.Style, timeline.Layout, timeline.Paint:
			native = renderingFrame(&span.Record)
		}
	}
	var frames []*element
	if native != nil {
		frames = append(frames, native)
	}
	calls, room := s.Stack(), max(1, stackRows-len(base)-len(frames))
	for _, call := range calls[:min(len(calls), room)] {
		frames = append(frames, box("frame", label("mono grow", cmp.Or(call.Function, "(anonymous)")), label("muted", m.place(call))))
	}
	slices.Reverse(base)
	if stack.add(frames...).add(base...); len(stack.children) == 0 {
		stack.add(label("empty", "Empty. The loop is waiting for a task."))
	}
	return section("stack", "Call stack", when(len(calls) > room, label("muted", count(len(calls)-room, "more call")+" below"))).add(stack)
}

func renderingFrame(r *timeline.Record) *element {
	color, name := sourceColors[timeline.FromRendering], renderingName(r)
	if r.Name != "" {
		color = alarmColor
	}
	return box("frame base", label("strong", name), label("grow", r.Name)).styled("background", css(color))
}

func renderingName(r *timeline.Record) string {
	name := map[timeline.Kind]string{timeline.Style: "style", timeline.Layout: "layout", timeline.Paint: "paint"}[r.Kind]
	if r.Name != "" {
		return "forced " + name
	}
	return name
}

func queuesSection(m moment) *element {
	var queues [timeline.SourceCount]history.Waiting
	for _, task := range m.state.Tasks {
		queues[task.Source] = append(queues[task.Source], task)
	}
	sources := slices.Clone(usualSources)
	if m.node() {
		sources = nil
		for _, phase := range tasksources.NodePhases {
			sources = append(sources, phase.Source)
		}
	}
	for source, queue := range queues {
		if len(queue) > 0 && !slices.Contains(sources, timeline.Source(source)) {
			sources = append(sources, timeline.Source(source))
		}
	}
	all := section("queues", "Task queues", tally(len(m.state.Tasks)))
	for _, source := range sources {
		all.add(box("row",
			box("name", swatch(sourceColors[source]), label("", source.String())),
			chips(queues[source], sourceColors[source], chipRoom, m.queuedName),
		).named("queue-" + source.String()))
	}
	return all
}

// queuedName calls a task or microtask by what queued it, and from which line.
func (m moment) queuedName(r *timeline.Record) string {
	if r.At.Line == 0 || m.helper(r.At.URL) {
		return r.Name
	}
	return r.Name + " :" + strconv.Itoa(r.At.Line)
}

// chips shows the front of a queue in a width, and counts the rest.
func chips(queue history.Waiting, color display.Color, room float32, name func(*timeline.Record) string) *element {
	const tallyRoom = 36
	row, font := box("chips"), text.NewFont(text.Sans, 400, false, 12)
	for i, r := range queue {
		words := shorten(name(r), longestChip)
		room -= font.Width(words) + chipPadding
		if i > 0 && (room < 0 || room < tallyRoom && i < len(queue)-1) {
			return row.add(label("muted", "+"+strconv.Itoa(len(queue)-i)))
		}
		row.add(chip(color, words))
	}
	return row
}

// waitingSection lists what is in no queue yet: timers, soonest first, and requests.
func waitingSection(m moment) *element {
	s, heading := m.state, "Timers and requests"
	if m.node() {
		heading = "Timers"
	}
	all := section("waiting", heading,
		when(len(s.Timers) > 0, label("tally", count(len(s.Timers), "timer"))),
		when(len(s.Requests) > 0, label("tally", strconv.Itoa(len(s.Requests))+" in flight")),
	).is("grow", true)
	list := box("list")
	requests := min(len(s.Requests), max(waitingRows/2, 2*waitingRows-len(s.Timers)))
	for _, timer := range soonest(s.Timers, 2*waitingRows-requests) {
		list.add(timerRow(m, timer))
	}
	for _, request := range s.Requests[:requests] {
		list.add(box("row",
			swatch(sourceColors[timeline.FromNetwork]),
			label("grow", request.Name+" "+m.plan.Site.DisplayName(request.Text)),
			label("muted", "for "+length(m.now-request.Time)),
		))
	}
	if len(list.children) == 0 {
		list.add(label("empty", "None pending."))
	}
	return all.add(list)
}

func due(timer *timeline.Record) time.Duration { return timer.Time + timer.Delay }

func soonest(timers history.Waiting, n int) (first history.Waiting) {
	for _, timer := range timers {
		at, _ := slices.BinarySearchFunc(first, due(timer)+1, func(other *timeline.Record, t time.Duration) int { return cmp.Compare(due(other), t) })
		if at < n {
			first = slices.Insert(first, at, timer)
			first = first[:min(len(first), n)]
		}
	}
	return first
}

func timerRow(m moment, timer *timeline.Record) *element {
	name, wait := timer.Name+" "+length(timer.Since), "due"
	if m.node() {
		name = timer.Name
	}
	if left := due(timer) - m.now; left > 0 {
		wait = "in " + length(left)
	} else if m.state.Hidden {
		wait = "throttled"
	}
	return box("row",
		swatch(sourceColors[timer.Source]),
		label("grow", name),
		when(timer.Delay > timer.Since, label("fair strong", "clamped to "+length(timer.Delay))),
		when(timer.Count > 0, label("muted", fmt.Sprintf("level %d", timer.Count))),
		label("muted due", wait),
	)
}
