package lab

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"miniagent/agent/lab/history"
	"miniagent/agent/perf"
	"miniagent/render/paint/display"
	"miniagent/render/text"
	"miniagent/scheduler/timeline"
)

// The measures of the timeline, in CSS pixels.
const (
	laneNameWidth  = 76
	overviewHeight = 10
	rulerHeight    = 18
	tallestLane    = 30
	thinnestBar    = 2
	tickSpacing    = 96
	stripeSpacing  = 7
	laneFontSize   = 11.5
)

type laneKind uint8

const (
	inputLane laneKind = iota
	taskLane
	scriptLane
	renderingLane
	frameLane
	threadLane
)

// A laneRow is a lane and where it is drawn.
type laneRow struct {
	kind   laneKind
	name   string
	lane   *history.Lane
	weight float32
	bounds display.Rect
}

func (l *Lab) laneRows() []laneRow {
	lanes, thread := &l.tab.history.Lanes, "Worker "
	rows := []laneRow{
		{kind: inputLane, name: "Input", lane: &lanes.Input, weight: 1},
		{kind: taskLane, name: "Tasks", lane: &lanes.Tasks, weight: 1.3},
		{kind: scriptLane, name: "Script", lane: &lanes.Script, weight: 1},
		{kind: renderingLane, name: "Layout", lane: &lanes.Rendering, weight: 1},
		{kind: frameLane, name: "Frames", lane: &lanes.Frames, weight: 0.9},
	}
	if l.tab.node() {
		rows, thread = rows[taskLane:scriptLane+1], "Pool "
	}
	for i := range lanes.Threads {
		rows = append(rows, laneRow{kind: threadLane, name: thread + strconv.Itoa(i+1), lane: &lanes.Threads[i], weight: 0.9})
	}
	area, weights := l.timeline.plot().Inset([4]float32{overviewHeight + rulerHeight}), float32(0)
	for _, row := range rows {
		weights += row.weight
	}
	for i := range rows {
		height := float32(display.Floor(min(area.H/weights, tallestLane) * rows[i].weight))
		rows[i].bounds = display.Rect{X: area.X, Y: area.Y, W: area.W, H: height - 2}
		area.Y += height
	}
	return rows
}

// A lanePainter draws the timeline. Its work depends on the pixels in view, and
// not on how many spans they stand for.
type lanePainter struct {
	*display.Builder
	view    *timelineView
	history *history.History
	theme   *theme
	font    text.Font
	present time.Duration
}

func (l *Lab) drawTimeline(b *display.Builder) {
	v := &l.timeline
	if v.plot().Empty() {
		return
	}
	l.followCursor()
	p := lanePainter{b, v, l.tab.history, l.theme(), text.NewFont(text.Sans, 400, false, laneFontSize), l.transport.present()}
	rows := l.laneRows()
	for _, row := range rows {
		p.write(display.Rect{X: v.bounds.X - 4, Y: row.bounds.Y, W: laneNameWidth, H: row.bounds.H}, row.name, p.theme.muted)
		b.Rect(row.bounds, p.theme.well)
	}
	p.write(display.Rect{X: v.bounds.X - 4, Y: v.bounds.Y, W: laneNameWidth, H: overviewHeight}, "History", p.theme.muted)
	p.overview()

	area := v.plot().Inset([4]float32{overviewHeight})
	b.PushClip(display.RoundRect{Rect: area})
	p.ruler(area)
	selected, isSelected := l.inspected()
	for _, row := range rows {
		if row.kind == inputLane {
			p.interactions(row.bounds)
		}
		p.bars(row.lane, func(run history.Span, spans int) {
			bar := p.bar(row, run, spans)
			if isSelected && run.Position == selected && spans == 1 {
				b.Frame(display.RoundRect{Rect: bar.Grown(1)}, display.Edge{Width: 2, Color: p.theme.ink})
			}
		})
	}
	_, now := l.transport.at()
	p.cursor(area, now, l.transport.rewound)
	b.Pop()
}

// write draws as many words of a text as fit a box, or none if that is too few to read.
func (p *lanePainter) write(in display.Rect, words string, color display.Color) {
	const padding, fewest = 4, 5
	room := in.W - 2*padding
	if room < fewest*laneFontSize/2 {
		return
	}
	words = shorten(words, 80)
	for p.font.Width(words) > room {
		cut := strings.LastIndexByte(words, ' ')
		if cut < fewest {
			return
		}
		words = words[:cut]
	}
	p.Text(display.Point{X: float32(display.Floor(in.X + padding)), Y: float32(display.Floor(in.Y + in.H/2 + 4.5))}, words, p.font, color)
}

// overview is all that is kept, with its long tasks and the part that is in view.
func (p *lanePainter) overview() {
	v, from := p.view, p.history.StartTime()
	whole := timelineView{bounds: v.bounds, start: from, span: max(p.present-from, 1)}
	strip := v.plot()
	strip.Y, strip.H = strip.Y+1, overviewHeight-3
	p.Rect(strip, p.theme.well)
	p.Rect(whole.between(v.start, v.start+v.span, strip).Intersect(strip), faded(p.theme.accent, 0.55))
	all := *p
	all.view = &whole
	all.bars(&p.history.Lanes.LongTasks, func(run history.Span, _ int) {
		p.Rect(whole.between(run.Start, run.End, strip).Inset([4]float32{2, 0, 2, 0}).Intersect(strip), alarmColor)
	})
}

// between is the part of a row from one time to another, and never too thin to see.
func (v *timelineView) between(from, to time.Duration, row display.Rect) display.Rect {
	row.X = v.x(from)
	row.W = max(v.x(to)-row.X, thinnestBar)
	return row
}

func (p *lanePainter) ruler(area display.Rect) {
	v, step := p.view, time.Duration(1)
	for i := 0; step < tickSpacing*v.perPixel(); i++ {
		step = step * [...]time.Duration{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10
	}
	for t := max(v.start, 0).Truncate(step); t < v.start+v.span; t += step {
		x := v.x(t)
		p.Rect(display.Rect{X: x, Y: area.Y + 3, W: 1, H: area.H - 5}, p.theme.line)
		if words := instant(t, step); x >= area.X && x+p.font.Width(words)+8 <= area.Right() {
			p.write(display.Rect{X: x, Y: area.Y, W: 2 * tickSpacing, H: rulerHeight}, words, p.theme.muted)
		}
	}
}

// bars calls draw with each bar in view. Spans that look alike and touch on the
// screen make one bar.
func (p *lanePainter) bars(lane *history.Lane, draw func(run history.Span, spans int)) {
	v := p.view
	pixel := v.perPixel()
	var run history.Span
	spans := 0
	for i := lane.From(v.start - thinnestBar*pixel); i < len(lane.Spans) && lane.Spans[i].Start < v.start+v.span; {
		span := lane.Spans[i]
		if span.Kind != timeline.PoolJobStarted {
			span.End = min(span.End, max(p.present, span.Start))
		}
		thin := span.End-span.Start < 3*thinnestBar*pixel
		if spans > 0 && thin && span.Start-run.End < pixel && span.Source == run.Source && span.Flagged == run.Flagged &&
			(span.Kind == run.Kind || span.Flagged) && (spans > 1 || run.End-run.Start < 3*thinnestBar*pixel) {
			run.End, spans = span.End, spans+1
		} else {
			if spans > 0 {
				draw(run, spans)
			}
			run, spans = span, 1
		}
		// Of the spans that end in the same pixel, only one that stands out is worth a look.
		next := max(i+1, lane.From(span.End+pixel))
		for i++; i < next && (next-i > 8 || lane.Spans[i].Flagged == span.Flagged); {
			i = max(i+1, next-8)
		}
	}
	if spans > 0 {
		draw(run, spans)
	}
}

func (p *lanePainter) bar(row laneRow, run history.Span, spans int) display.Rect {
	bar, color := p.view.between(run.Start, run.End, row.bounds), sourceColors[run.Source]
	switch {
	case row.kind == inputLane && !run.Flagged:
		bar, color = bar.Inset([4]float32{bar.H * 0.7}), faded(color, 0.6)
	case row.kind == scriptLane && run.Kind == timeline.Microtask:
		color = microtaskColor
	case row.kind == scriptLane:
		color = scriptColor
	case row.kind == renderingLane && run.Flagged:
		color = alarmColor
	case row.kind == renderingLane, row.kind == frameLane:
		color = sourceColors[timeline.FromRendering]
	}
	if bar.W > 3*thinnestBar {
		bar.W-- // a gap tells neighbours apart
	}
	p.Rect(bar, color)
	visible := bar.Intersect(row.bounds)
	if row.kind == taskLane && spans == 1 && run.End-run.Start >= perf.LongThreshold {
		p.stripe(visible)
		visible.H -= 5
	}
	if visible.W > 8*thinnestBar && row.kind != inputLane && row.bounds.H >= laneFontSize {
		p.write(visible, p.caption(row.kind, run, spans), onFill)
	}
	return bar
}

// stripe underlines a long task with a pattern, which needs no colour to be seen.
func (p *lanePainter) stripe(bar display.Rect) {
	band := bar.Inset([4]float32{bar.H - 6})
	p.Rect(band, alarmColor)
	for x := band.X + 2; x < band.Right()-2; x += stripeSpacing {
		p.Rect(display.Rect{X: x, Y: band.Y + 1, W: 2, H: band.H - 1}, onFill)
	}
}

func (p *lanePainter) caption(kind laneKind, run history.Span, spans int) string {
	r, took := p.history.At(run.Position), run.End-run.Start
	switch {
	case kind == renderingLane && run.Flagged && spans > 1:
		return "forced layouts"
	case run.Kind == timeline.Microtask && spans > 1:
		return "microtasks"
	case r == nil || spans > 1:
		return ""
	case kind == renderingLane:
		return renderingName(r)
	case kind == frameLane:
		return "frame"
	case kind == scriptLane:
		return cmp.Or(r.At.Function, r.Name)
	case kind == taskLane && took >= perf.LongThreshold:
		return length(took) + " " + r.Name
	}
	return r.Name
}

func (p *lanePainter) interactions(row display.Rect) {
	v := p.view
	for _, i := range p.history.Interactions.Until(p.history.End()) {
		if i.Start+i.Duration < v.start || i.Start > v.start+v.span {
			continue
		}
		from := i.Start
		for _, phase := range phasesOf(i.Interaction) {
			if phase.length > 0 {
				p.Rect(v.between(from, from+phase.length, row), phase.color)
			}
			from += phase.length
		}
		p.write(v.between(i.Start, from, row).Intersect(row), length(i.Duration)+" "+i.Type, onFill)
	}
}

func (p *lanePainter) cursor(area display.Rect, now time.Duration, rewound bool) {
	x := p.view.x(now)
	if rewound {
		p.Rect(display.Rect{X: x, Y: area.Y + rulerHeight, W: area.Right() - x, H: area.H}, faded(p.theme.card, 0.5))
	}
	p.Rect(display.Rect{X: x - 1, Y: area.Y + rulerHeight - 4, W: 2, H: area.H}, p.theme.ink)
}
