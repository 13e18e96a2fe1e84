package report

import (
	"math"
	"slices"
	"strings"
	"time"

	"miniagent/agent/perf"
	"miniagent/scheduler/timeline"
)

const (
	// leastCost is the time below which a line is not worth listing.
	leastCost = 5 * time.Microsecond
	// excerptWidth is how many bytes of a long line an excerpt keeps.
	excerptWidth = 120
)

// figures converts an analysis to the report's own types.
type figures struct {
	*Collector
	source func(url string) (string, bool)
	lines  map[string][]string
}

func (f *figures) fill(r *Report) {
	a, totals := f.analysis, f.analysis.Totals
	r.InteractionCount, r.ScriptedClicks = totals.Interactions, totals.ScriptedClicks
	r.Interactions = convert(a.Interactions(), f.interaction)
	if slowest, ok := a.INP(); ok {
		r.INP = &INP{
			Value: millis(slowest.Duration), Rating: perf.Rating(slowest.Duration),
			Interaction: slices.IndexFunc(a.Interactions(), func(i perf.Interaction) bool { return i.ID == slowest.ID }),
		}
		r.INP.Low, r.INP.High = r.Profile.band(r.INP.Value, millis(slowest.Waited))
	}

	r.LongTaskCount, r.LongTasks, r.TotalBlockingTime = totals.LongTasks, convert(a.LongTasks(), f.task), millis(totals.Blocking)
	if task, ok := a.RunningTask(); ok {
		// A run that is cut short must not look better for it.
		totals.Busy += task.Duration
		if task.Duration >= perf.LongThreshold {
			r.LongTaskCount++
			r.LongTasks = append(r.LongTasks, f.task(task))
			r.TotalBlockingTime = millis(totals.Blocking + task.Duration - perf.LongThreshold)
		}
	}
	r.LongFrames = convert(a.LongFrames(), f.longFrame)
	r.Frames = Frames{totals.Frames, totals.DroppedFrames}
	r.ForcedLayouts = ForcedLayouts{totals.ForcedLayouts, millis(totals.ForcedTime), convert(a.ForcedSites(), f.site)}
	r.Costs = f.costs(a.Costs())
	r.Loop = Loop{Duration: millis(totals.Elapsed), Busy: millis(totals.Busy), Tasks: totals.Tasks, QueueDelays: convert(a.QueueDelays(), queueDelay)}
	if totals.Elapsed > 0 {
		r.Loop.Utilization = math.Round(1e4*float64(totals.Busy)/float64(totals.Elapsed)) / 1e4
	}
}

// band is the range in which Chromium is likely to measure a modelled time, of
// which some part is exact. Where frames fall adds a little either way.
func (p Profile) band(value, exact Millis) (low, high Millis) {
	if p.ErrorFactor == 0 {
		return value, value
	}
	const frameJitter = 8
	modelled := float64(max(value-exact, 0))
	below, above := modelled-modelled/p.ErrorFactor, modelled*p.ErrorFactor-modelled
	return max(value-Millis(math.Round(max(below, frameJitter))), min(value, frameJitter)), value + Millis(math.Round(max(above, frameJitter)))
}

// interaction rounds the phases' boundaries, so that they still add up exactly.
func (f *figures) interaction(i perf.Interaction) Interaction {
	began, ended := i.InputDelay.Round(time.Millisecond), (i.InputDelay + i.Processing).Round(time.Millisecond)
	interaction := Interaction{
		Type: i.Type, Target: i.Target, StartTime: millis(i.Start), Duration: millis(i.Duration),
		InputDelay: millis(began), ProcessingDuration: millis(ended - began), PresentationDelay: millis(i.Duration - ended),
		Costs: f.costs(i.Costs),
	}
	if i.DelayedBy != nil {
		interaction.DelayedBy = new(f.task(*i.DelayedBy))
	}
	return interaction
}

func (f *figures) task(t perf.ProfiledTask) Task {
	return Task{millis(t.Start), millis(t.Duration), t.Source.String(), t.Name, f.Locate(t.Callback), f.costs(t.Costs)}
}

func (f *figures) costs(costs []perf.Cost) []Cost {
	if small := slices.IndexFunc(costs, func(c perf.Cost) bool { return c.Time < leastCost }); small >= 0 {
		costs = costs[:small]
	}
	return convert(costs, func(c perf.Cost) Cost { return Cost{string(c.Activity), millis(c.Time), f.Locate(c.At)} })
}

func (f *figures) longFrame(frame perf.LongFrame) LongFrame {
	long := LongFrame{
		StartTime: millis(frame.Start), Duration: millis(frame.Duration), BlockingDuration: millis(frame.BlockingDuration),
		Scripts: convert(frame.Scripts, func(s perf.Script) FrameScript {
			return FrameScript{s.Invoker, s.InvokerType, millis(s.Duration), millis(s.ForcedStyleAndLayout), f.Locate(s.At)}
		}),
	}
	if frame.RenderStart > 0 {
		long.RenderDuration = millis(frame.Start + frame.Duration - frame.RenderStart)
	}
	return long
}

func (f *figures) site(s perf.ForcedSite) Site {
	return Site{s.Count, millis(s.Time), s.API, s.Thrashing, f.quote(s.Read), f.quote(s.Write)}
}

func queueDelay(d perf.QueueDelay) QueueDelay {
	return QueueDelay{d.Source.String(), d.Tasks, millis(d.Mean), millis(d.P50), millis(d.P99), millis(d.Max)}
}

// quote locates a line and adds its text.
func (f *figures) quote(at timeline.Location) Location {
	location := f.Locate(at)
	if f.source == nil || at.Line < 1 {
		return location
	}
	lines, known := f.lines[at.URL]
	if !known {
		text, _ := f.source(at.URL) // without the text there is no excerpt
		lines = strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
		if f.lines == nil {
			f.lines = map[string][]string{}
		}
		f.lines[at.URL] = lines
	}
	if at.Line <= len(lines) {
		location.Excerpt = excerpt(lines[at.Line-1], at.Column)
	}
	return location
}

// excerpt cuts a long line down to the part around a column.
func excerpt(line string, column int) string {
	if short := strings.TrimSpace(line); len(short) <= excerptWidth {
		return short
	}
	from := max(0, min(column-excerptWidth/2, len(line)-excerptWidth))
	cut := strings.ToValidUTF8(strings.TrimSpace(line[from:from+excerptWidth]), "")
	if strings.TrimSpace(line[:from]) != "" {
		cut = "…" + cut
	}
	if from+excerptWidth < len(line) {
		cut += "…"
	}
	return cut
}
