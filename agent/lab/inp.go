package lab

import (
	"strconv"
	"time"

	"miniagent/agent/lab/history"
	"miniagent/agent/perf"
	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
)

const (
	interactionRows = 4
	// meterEnd is the INP at the right end of the meter.
	meterEnd = 800 * time.Millisecond
)

// A phase is one of the three parts of an interaction.
type phase struct {
	name   string
	color  display.Color
	length time.Duration
}

func phasesOf(i perf.Interaction) [3]phase {
	return [...]phase{
		{"input delay", waitingColor, i.InputDelay},
		{"processing", sourceColors[timeline.FromInput], i.Processing},
		{"presentation delay", sourceColors[timeline.FromRendering], i.PresentationDelay},
	}
}

func rate(inp time.Duration) (class, words string) {
	switch rating := perf.Rating(inp); rating {
	case "good", "poor":
		return rating, rating
	}
	return "fair", "needs improvement"
}

func (l *Lab) inpPanel(m moment) *element {
	if m.node() {
		return delayPanel(m)
	}
	figure, meter := box("figure").named("inp"), box("meter")
	meter.add(
		box("zone good").share("width", float64(perf.GoodINP)/float64(meterEnd)),
		box("zone fair").share("width", float64(perf.PoorINP-perf.GoodINP)/float64(meterEnd)),
		box("zone poor grow"),
	)
	if inp, ok := m.inp(m.position); ok {
		class, words := rate(inp)
		figure.add(label("value "+class, length(inp)), label("strong "+class, words))
		meter.add(box("needle").share("left", float64(inp)/float64(meterEnd)))
	} else {
		figure.add(label("value muted", "–"), label("muted", "Click or type in the page."))
	}
	if m.before != nil {
		figure.add(spacer(), label("tally", "was "+length(*m.before)))
	}

	latest, longest := m.history.LatestInteractions(m.position, interactionRows), perf.GoodINP/2
	for _, i := range latest {
		longest = max(longest, i.Duration)
	}
	list, legend := box("interactions").named("interactions"), box("legend")
	for n, i := range latest {
		list.add(l.interactionRow(i, longest).named("interaction-" + strconv.Itoa(n+1)))
	}
	for _, p := range phasesOf(perf.Interaction{}) {
		legend.add(swatch(p.color), label("", p.name))
	}
	return card("inp", "INP", label("muted", "Interaction to Next Paint")).add(figure, meter, list, legend)
}

func (l *Lab) interactionRow(i history.Interaction, longest time.Duration) *element {
	bar, tip := box("bar"), i.Type+" on "+i.Target+":"
	for _, p := range phasesOf(i.Interaction) {
		bar.add(box("").styled("background", css(p.color)).share("width", float64(p.length)/float64(longest)))
		tip += " " + p.name + " " + length(p.length) + ","
	}
	row := box("row", label("what", i.Type+" "+i.Target), bar, label("took", length(i.Duration)))
	row.tip = tip[:len(tip)-1]
	return row.onPress(func() {
		l.transport.seekTime(i.Start + i.InputDelay + i.Processing/2)
		l.timeline.frame(i.Start, i.Start+i.Duration)
	})
}

// delayPanel is for a server what INP is for a page: how long callbacks wait for the loop.
func delayPanel(m moment) *element {
	const recent = 2000
	tasks := m.history.Lanes.Tasks.Spans
	tasks = tasks[:min(len(tasks), m.history.Lanes.Tasks.From(m.now)+1)]
	var waits [timeline.SourceCount]struct {
		n            int
		sum, longest time.Duration
	}
	var busy, longest time.Duration
	tasks = tasks[max(0, len(tasks)-recent):]
	for _, span := range tasks {
		if task := m.history.At(span.Position); task != nil && span.Position < m.position {
			w, waited := &waits[task.Source], task.Time-task.Since
			w.n, w.sum, w.longest = w.n+1, w.sum+waited, max(w.longest, waited)
			busy, longest = busy+min(span.End, m.now)-span.Start, max(longest, waited)
		}
	}
	figure, list := box("figure").named("utilization"), box("interactions")
	if busy > 0 {
		figure.add(label("value", strconv.Itoa(int(100*busy/(m.now-tasks[0].Start)))+"%"), label("muted", "of the time busy"))
	}
	for source, w := range waits {
		if w.n > 0 && timeline.Source(source) != timeline.FromLoading {
			mean := w.sum / time.Duration(w.n)
			bar := box("").styled("background", css(sourceColors[source])).share("width", float64(mean)/float64(max(longest, 1)))
			list.add(box("row", label("name", timeline.Source(source).String()), box("bar", bar),
				label("", "mean "+length(mean)), label("muted", "max "+length(w.longest))))
		}
	}
	return card("inp", "Loop delay", label("muted", "how long callbacks waited")).
		add(figure, list, box("legend", label("", "Over the last "+count(len(tasks), "callback")+".")))
}
