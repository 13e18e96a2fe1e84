package lab

import (
	"math"
	"time"

	"miniagent/agent/lab/history"
	"miniagent/agent/perf"
	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

const (
	// usualSpan is the wall time that the timeline shows of a playing page.
	usualSpan = 4 * time.Second
	// stepSpan is the least page time that it shows by itself of a paused one.
	stepSpan         = 2 * time.Millisecond
	minSpan, maxSpan = 20 * time.Microsecond, 24 * time.Hour
	// clickReach is how many pixels from a task a click still selects it.
	clickReach = 5
)

// A timelineView is the stretch of page time that is in view.
type timelineView struct {
	bounds      display.Rect
	start, span time.Duration
	// zoomed says that the user has chosen the span.
	zoomed bool
	// cursor is the time that the view last followed. held keeps it from following.
	cursor time.Duration
	held   bool

	// selected is the position of a task that the user picked, which lasts while
	// the transport stays at selectedAt.
	selected   *int
	selectedAt int
	origin     history.Origin // of the task that was last inspected
}

// plot is where the lanes are: the bounds without their names.
func (v *timelineView) plot() display.Rect { return v.bounds.Inset([4]float32{0, 0, 0, laneNameWidth}) }

func (v *timelineView) x(t time.Duration) float32 {
	plot := v.plot()
	return plot.X + float32(min(max(float64(t-v.start)/float64(v.span), -1), 2))*plot.W
}

func (v *timelineView) timeAt(x float32) time.Duration {
	plot := v.plot()
	return v.start + time.Duration(float64((x-plot.X)/plot.W)*float64(v.span))
}

func (v *timelineView) perPixel() time.Duration {
	return max(1, v.span/time.Duration(max(v.plot().W, 1)))
}

func (v *timelineView) zoomBy(factor float64) { v.zoomAround(v.cursor, factor) }

func (v *timelineView) zoomAround(t time.Duration, factor float64) {
	v.zoomed = true
	v.setSpan(t, time.Duration(float64(v.span)*factor))
}

// setSpan keeps t where it is.
func (v *timelineView) setSpan(t, span time.Duration) {
	span = min(max(span, minSpan), maxSpan)
	if v.span > 0 {
		v.start = t - time.Duration(float64(t-v.start)/float64(v.span)*float64(span))
	}
	v.span = span
}

// frame shows a stretch of time with a margin.
func (v *timelineView) frame(from, to time.Duration) {
	v.span, v.zoomed = max((to-from)*3/2, stepSpan), true
	v.start = from - (v.span-(to-from))/2
}

// followCursor moves the view so that it shows the transport's moment.
func (l *Lab) followCursor() {
	v, t, h := &l.timeline, &l.transport, l.tab.history
	position, now := t.at()
	usual := time.Duration(float64(usualSpan) * t.speed)
	if !t.rewound && h.StateAt(position).AtRest() {
		// The last thing that happened stays in view, however long ago it was.
		now = min(now, h.EndTime()+min(usual, max(v.span, stepSpan))/8)
	}
	moved := now != v.cursor
	v.cursor = now
	switch {
	case v.held:
		return
	case v.zoomed:
	case l.tab.ending != nil && !t.rewound && l.tab.node():
		v.span = max((now-h.StartTime())*21/20, stepSpan)
		v.start = h.StartTime()
	case t.playing || v.span == 0:
		v.setSpan(now, usual)
	case t.stepped:
		v.setSpan(now, spanFor(h, now))
	}
	t.stepped = false
	switch {
	case t.playing:
		v.start = max(now-v.span*24/25, min(h.StartTime(), now))
	case moved && (now < v.start || now > v.start+v.span*24/25):
		v.start = now - v.span/2
	}
}

// spanFor is a span in which the task at a time can be made out. There are few,
// so that the view keeps still from step to step.
func spanFor(h *history.History, now time.Duration) time.Duration {
	span := stepSpan
	if task, ok := h.Lanes.Tasks.Near(now, stepSpan); ok {
		for span < 2*(min(task.End, h.EndTime())-task.Start) {
			span *= 4
		}
	}
	return span
}

func (l *Lab) pointAtTimeline(input tasksources.InputEvent) {
	v, at := &l.timeline, l.pointer.at
	switch {
	case input.Kind == tasksources.Wheel && (input.DeltaX != 0 || input.Modifiers&tasksources.Shift != 0):
		if l.transport.playing {
			l.transport.setPlaying(false)
		}
		v.start += time.Duration(input.DeltaX+input.DeltaY) * v.perPixel()
	case input.Kind == tasksources.Wheel:
		v.zoomAround(v.timeAt(at.X), math.Pow(2, input.DeltaY/200))
	case input.Kind != tasksources.MouseDown || at.X < v.plot().X:
		return
	case at.Y < v.bounds.Y+overviewHeight:
		l.pointer.drag = l.scrubOverview
		l.scrubOverview(input)
	default:
		l.pointer.drag = l.scrub
		l.scrub(input)
		l.selectTask()
	}
	l.stale = true
}

func (l *Lab) scrub(input tasksources.InputEvent) {
	v, x := &l.timeline, l.pointer.at.X
	if v.held, l.stale = input.Kind != tasksources.MouseUp, true; !v.held {
		return
	}
	t := v.timeAt(x)
	v.start = min(max(v.start, t-v.span), t) // dragging past an edge scrolls
	l.transport.seekTime(t)
}

func (l *Lab) scrubOverview(tasksources.InputEvent) {
	v, plot := &l.timeline, l.timeline.plot()
	from, to := l.tab.history.StartTime(), l.transport.present()
	t := from + time.Duration(float64(min(max((l.pointer.at.X-plot.X)/plot.W, 0), 1))*float64(to-from))
	l.transport.seekTime(t)
	v.start, l.stale = t-v.span/2, true
}

// selectTask picks the task of the bar under the pointer, which may be too thin to hit.
func (l *Lab) selectTask() {
	v, h := &l.timeline, l.tab.history
	lane := &h.Lanes.Tasks
	for _, row := range l.laneRows() {
		if row.kind == threadLane && row.bounds.Contains(l.pointer.at) {
			lane = row.lane
		}
	}
	t := v.timeAt(l.pointer.at.X)
	span, ok := lane.Near(t, clickReach*v.perPixel())
	if v.selected = nil; !ok || span.Kind != timeline.Task {
		return
	}
	if lane == &h.Lanes.Tasks && (t < span.Start || t >= span.End) {
		l.transport.seek(span.Position + 1)
	}
	v.selected = &span.Position
	v.selectedAt, _ = l.transport.at()
}

// inspected is the task that the user picked, or else the one that is running in a
// page that is paused or slowed.
func (l *Lab) inspected() (position int, ok bool) {
	v, tasks := &l.timeline, &l.tab.history.Lanes.Tasks
	at, now := l.transport.at()
	if v.selected != nil && at == v.selectedAt {
		return *v.selected, true
	}
	if l.transport.playing && l.transport.speed >= 1 {
		return 0, false
	}
	next := tasks.From(now - 1)
	for i := min(next+2, len(tasks.Spans)) - 1; i >= max(next, 0); i-- {
		if span := tasks.Spans[i]; span.Position < at {
			return span.Position, true
		}
	}
	return 0, false
}

func (l *Lab) timelinePanel(m moment) *element {
	dropped := when(m.history.Start() > 0, label("fair", "History before "+instant(m.history.StartTime(), 100*time.Millisecond)+" was dropped"))
	return card("timeline", "Timeline",
		l.clock(m),
		box("", dropped).named("dropped"),
		spacer(),
		when(l.transport.rewound, l.button("present", label("", "To the present")).is("small", true)),
		box("choices",
			l.button("zoom-out", label("glyph", "−")).is("small", true),
			l.button("zoom-auto", label("", "Auto zoom")).is("small", true).is("chosen", !l.timeline.zoomed),
			l.button("zoom-in", label("glyph", "+")).is("small", true),
		),
		when(!m.node(), l.button("save-steps", label("", "Save steps")).is("small", true)),
		l.button("save-trace", label("", "Save trace")).is("small", true),
	).add(box("lanes").named("lanes"), l.inspector(m).named("inspector"))
}

// inspector says of one task who queued it, how long it waited and why it ran.
func (l *Lab) inspector(m moment) *element {
	v := &l.timeline
	position, ok := l.inspected()
	task := m.history.At(position)
	if !ok || task == nil {
		return box("inspector", legend(m), label("muted", "Click a task to see why it ran when it did. Drag to go back in time, and scroll to zoom."))
	}
	if v.origin.Task != task || v.origin.Ended == nil {
		v.origin = m.history.OriginOf(position)
	}
	took, verb := m.history.EndTime()-task.Start, "Has run for "
	if v.origin.Ended != nil {
		took, verb = v.origin.Ended.Duration(), "Ran for "
	}
	long := took >= perf.LongThreshold && task.Thread == timeline.Main
	return box("inspector",
		box("facts",
			chip(sourceColors[task.Source], task.Source.String()),
			label("strong", shorten(task.Name, longestChip)),
			when(long, chip(alarmColor, "long task")),
			label("grow", verb+length(max(took, 0))+" after waiting "+length(task.Time-task.Since)+". "+queuedBy(m, v.origin)),
		),
		box("facts", label("accent strong", "Why it ran:"), label("grow", task.Explain())),
	)
}

func queuedBy(m moment, o history.Origin) string {
	where := ""
	if o.At.URL != "" {
		where = " at " + m.place(o.At)
	}
	if o.By != nil {
		where += " in the task “" + o.By.Name + "”"
	}
	switch {
	case o.Task.Source == timeline.FromInput:
		return "Queued by the user's input."
	case o.Via != nil && o.Via.Kind == timeline.TimerArmed:
		return "Queued by a timer set" + where + "."
	case o.Via != nil && o.Via.Kind == timeline.Request:
		return "Queued by the response for " + m.name(o.Via.Text) + "."
	case o.Via != nil:
		return "Queued by the pool, for a job begun" + where + "."
	case o.Task.Source == timeline.FromRendering && where != "":
		return "Queued for a frame asked for" + where + "."
	case where != "":
		return "Queued" + where + "."
	case o.Task.Cause != 0:
		return "What queued it is no longer kept."
	}
	return "Queued by the host."
}

func legend(m moment) *element {
	all := box("legend")
	for source, seen := range m.history.Lanes.Sources {
		if seen {
			all.add(swatch(sourceColors[source]), label("", timeline.Source(source).String()))
		}
	}
	return all.add(swatch(microtaskColor), label("", "microtask"), swatch(alarmColor), label("", "long or forced"))
}
