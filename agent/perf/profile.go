package perf

import (
	"slices"
	"time"

	"miniagent/scheduler/timeline"
)

const (
	// maxCosts bounds the distinct lines of one profile; the rest go to Other.
	maxCosts = 400
	// listedCosts is how many lines explain a task or an interaction.
	listedCosts = 12
	// recentTasks is how many tasks are remembered, for an interaction that is
	// yet to be painted to look back on.
	recentTasks = 1024
	// noticeable is the length below which a task that is not input or
	// rendering is not remembered.
	noticeable = 100 * time.Microsecond
	// minDelay is the least wait that is blamed on a task.
	minDelay = time.Millisecond
)

// An Activity is a kind of work on the main thread.
type Activity string

// The activities of a Cost.
const (
	Scripting    Activity = "script"
	Microtasks   Activity = "microtasks"
	Styling      Activity = "style"
	LayingOut    Activity = "layout"
	ForcedStyle  Activity = "forced-style"
	ForcedLayout Activity = "forced-layout"
	Painting     Activity = "paint"
	Parsing      Activity = "parse"
	Other        Activity = "other"
)

// A Cost is the time that one activity took at one line. Time inside a library
// is put on the line of the page's own code that called it, if there is one.
type Cost struct {
	Activity Activity
	At       timeline.Location
	Time     time.Duration
}

func (c Cost) length() time.Duration { return c.Time }

// A ProfiledTask is a task and what it spent its time on, longest first.
type ProfiledTask struct {
	LongTask
	Costs []Cost
	// Callback is where the longest script that the task entered starts.
	Callback timeline.Location

	callbackTime time.Duration
	waited       time.Duration // in busy-waits
}

func (t *ProfiledTask) snapshot() ProfiledTask {
	return t.withCosts(topCosts(t.Costs))
}

func (t ProfiledTask) withCosts(costs []Cost) ProfiledTask {
	t.Costs = costs
	return t
}

func (t *ProfiledTask) overlap(from, to time.Duration) time.Duration {
	return min(to, t.Start+t.Duration) - max(from, t.Start)
}

// profiler gives each moment of a task to one Cost. Spans of style, layout,
// paint and parsing take their own time. Samples claim the script time since
// the last one, and what no sample claims goes to the start of the running
// callback, which is how a listener too short to be sampled still shows.
type profiler struct {
	task    ProfiledTask
	running bool
	cursor  time.Duration // the time up to which the task is accounted for
	open    []openSpan    // innermost last
	recent  []ProfiledTask
	oldest  int // index into recent, which is a ring once it is full
	total   []Cost
	owner   ownership
}

type openSpan struct {
	scripted  bool
	unclaimed time.Duration
}

// Costs is what the main thread spent the whole run on, longest first.
func (a *Analysis) Costs() []Cost { return topCosts(a.profile.total) }

func (p *profiler) record(r *timeline.Record) {
	switch r.Kind {
	case timeline.Task:
		if r.Edge == timeline.Begin {
			p.task = ProfiledTask{LongTask: LongTask{ID: r.ID, Name: r.Name, Source: r.Source, Start: r.Time}, Costs: p.task.Costs[:0]}
			p.open, p.cursor, p.running = p.open[:0], r.Time, true
		} else {
			p.endTask(r)
		}
	case timeline.Script, timeline.Checkpoint, timeline.Style, timeline.Layout, timeline.Paint, timeline.Parse:
		p.advance(r.Time)
		if r.Edge == timeline.Begin {
			p.open = append(p.open, openSpan{scripted: r.Kind == timeline.Script || r.Kind == timeline.Checkpoint})
		} else if last := len(p.open) - 1; last >= 0 {
			if unclaimed := p.open[last].unclaimed; unclaimed > 0 {
				activity, at := p.describe(r)
				p.task.Costs = addCost(p.task.Costs, Cost{activity, at, unclaimed})
			}
			if p.open = p.open[:last]; last == 0 && r.Kind == timeline.Script && r.Duration() > p.task.callbackTime {
				p.task.Callback, p.task.callbackTime = r.At, r.Duration()
			}
		}
	case timeline.Sample:
		p.advance(r.Time)
		p.sample(r)
	}
}

// sample claims script time only, although it may be taken inside a forced layout.
func (p *profiler) sample(r *timeline.Record) {
	p.task.waited += r.Since
	for i := len(p.open) - 1; i >= 0 && len(r.Stack) > 0; i-- {
		if span := &p.open[i]; span.scripted {
			claimed := min(span.unclaimed, r.Delay)
			span.unclaimed -= claimed
			p.task.Costs = addCost(p.task.Costs, Cost{Scripting, p.owner.blame(r.Stack), claimed})
			return
		}
	}
}

func (p *profiler) advance(now time.Duration) {
	if last := len(p.open) - 1; last >= 0 {
		p.open[last].unclaimed += now - p.cursor
	}
	p.cursor = now
	p.task.Duration = now - p.task.Start
}

func (p *profiler) describe(span *timeline.Record) (Activity, timeline.Location) {
	switch {
	case span.Kind == timeline.Script:
		return Scripting, span.At
	case span.Kind == timeline.Checkpoint:
		return Microtasks, timeline.Location{}
	case span.Kind == timeline.Parse:
		return Parsing, timeline.Location{URL: span.At.URL}
	case span.Kind == timeline.Paint:
		return Painting, timeline.Location{}
	case span.Name != "" && span.Kind == timeline.Style:
		return ForcedStyle, p.owner.blame(span.Stack)
	case span.Name != "":
		return ForcedLayout, p.owner.blame(span.Stack)
	case span.Kind == timeline.Style:
		return Styling, timeline.Location{}
	}
	return LayingOut, timeline.Location{}
}

func (p *profiler) endTask(r *timeline.Record) {
	p.task.Duration, p.running = r.Duration(), false
	for _, cost := range p.task.Costs {
		p.total = addCost(p.total, cost)
	}
	if r.Duration() < noticeable && r.Source != timeline.FromInput && r.Source != timeline.FromRendering {
		return
	}
	if len(p.recent) < recentTasks {
		p.recent = append(p.recent, p.task.withCosts(slices.Clone(p.task.Costs)))
		return
	}
	slot := &p.recent[p.oldest]
	*slot = p.task.withCosts(append(slot.Costs[:0], p.task.Costs...))
	p.oldest = (p.oldest + 1) % recentTasks
}

// since yields the remembered tasks that ended after from, newest first.
func (p *profiler) since(from time.Duration) func(yield func(*ProfiledTask) bool) {
	return func(yield func(*ProfiledTask) bool) {
		if p.running && !yield(&p.task) {
			return
		}
		for i := len(p.recent) - 1; i >= 0; i-- {
			task := &p.recent[(p.oldest+i)%len(p.recent)]
			if task.Start+task.Duration <= from || !yield(task) {
				return
			}
		}
	}
}

// between adds up the costs of a stretch of time, and how much of it went to
// busy-waits. A task that lies partly outside it counts in proportion.
func (p *profiler) between(from, to time.Duration) (costs []Cost, waited time.Duration) {
	for task := range p.since(from) {
		overlap := task.overlap(from, to)
		if overlap <= 0 {
			continue
		}
		share := float64(overlap) / float64(task.Duration)
		waited += time.Duration(float64(task.waited) * share)
		for _, cost := range task.Costs {
			cost.Time = time.Duration(float64(cost.Time) * share)
			costs = addCost(costs, cost)
		}
	}
	return topCosts(costs), waited
}

// blocker is the task that ran for longest between an input's arrival and its
// handling. Input that arrived with it, such as its own press, is not blamed.
func (p *profiler) blocker(arrived, handled time.Duration) *ProfiledTask {
	var worst *ProfiledTask
	longest := minDelay
	for task := range p.since(arrived) {
		own := task.Source == timeline.FromInput && task.Start >= arrived
		if overlap := task.overlap(arrived, handled); !own && overlap >= longest {
			worst, longest = task, overlap
		}
	}
	if worst == nil {
		return nil
	}
	return new(worst.snapshot())
}

func addCost(costs []Cost, cost Cost) []Cost {
	if cost.Time <= 0 {
		return costs
	}
	for i := range costs {
		if known := &costs[i]; sameLine(known.At, cost.At) && known.Activity == cost.Activity {
			known.Time += cost.Time
			return costs
		}
	}
	if len(costs) >= maxCosts && cost.Activity != Other {
		return addCost(costs, Cost{Activity: Other, Time: cost.Time})
	}
	return append(costs, cost)
}

func sameLine(a, b timeline.Location) bool {
	return a.Line == b.Line && a.Function == b.Function && a.URL == b.URL
}

func topCosts(costs []Cost) []Cost {
	return slices.Clone(longestFirst(costs, Cost.length)[:min(len(costs), listedCosts)])
}
