package report

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"path"
	"strconv"
	"strings"

	"miniagent/agent/perf"
	"miniagent/scheduler/timeline"
)

var (
	//go:embed page/report.html
	pageTemplate string
	//go:embed page/parts.html
	partsTemplate string
	//go:embed page/report.css
	pageStyle string
	//go:embed page/chart.js
	pageScript string
)

// shownMessages is how much of the console the HTML report has.
const shownMessages = 2000

type htmlPage struct {
	*Report
	Conditions      string
	Headlines       []headline
	Caveats         []string
	Findings        []finding
	InteractionRows [][]string
	Queues          [][]string
	Hotspots        [][]string
	Messages        []Message
	MoreMessages    int
	Filmstrip       []htmlFrame
	Chart           chart
	Style           template.CSS
	Script          template.JS
}

type htmlFrame struct {
	Time  Millis
	Image template.URL
}

// A chart is the flame chart's data. Bars are many, so each is a row of numbers:
// start, duration, thread, depth, and an index into Kinds.
type chart struct {
	End          Millis        `json:"end"`
	Threads      []string      `json:"threads"`
	Kinds        []barKind     `json:"kinds"`
	Bars         [][5]float64  `json:"bars"`
	Interactions []Interaction `json:"interactions"`
	Focus        *Interaction  `json:"focus"`
}

type barKind struct {
	Class  string `json:"class"`
	Label  string `json:"label"`
	Detail string `json:"detail"`
}

// parseTemplate parses a page along with the parts that all pages share.
func parseTemplate(page string) (*template.Template, error) {
	return template.New("page").Funcs(template.FuncMap{"neutral": Neutral}).Parse(partsTemplate + page)
}

// WriteHTML writes the findings, a filmstrip and a flame chart as one page that
// needs no network.
func (rec *Recording) WriteHTML(w io.Writer, r *Report) error {
	layout, err := parseTemplate(pageTemplate)
	if err != nil {
		return err
	}
	strip, err := rec.filmstrip()
	if err != nil {
		return err
	}
	return layout.Execute(w, htmlPage{
		Report: r, Conditions: r.conditions(), Headlines: r.headlines(), Caveats: r.caveats(),
		Findings: append(r.budgetFindings(), r.findings()...), InteractionRows: r.interactionRows(),
		Queues:   r.queueRows(),
		Hotspots: convert(r.Costs, Cost.row),
		Messages: first(r.Console, shownMessages), MoreMessages: max(0, len(r.Console)-shownMessages),
		Filmstrip: convert(strip, func(t thumbnail) htmlFrame {
			return htmlFrame{millis(t.Time), template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(t.JPEG))}
		}),
		Chart: rec.chart(r), Style: template.CSS(pageStyle), Script: template.JS(pageScript),
	})
}

func (rec *Recording) chart(r *Report) chart {
	c := chart{
		End: max(r.Loop.Duration, millis(rec.now)), Threads: []string{"Main thread"}, Kinds: []barKind{},
		Interactions: r.Interactions, Focus: r.Slowest(),
	}
	kinds := map[barKind]int{}
	c.Bars = convert(rec.bars(), func(b bar) [5]float64 {
		for len(c.Threads) <= int(b.Thread) {
			c.Threads = append(c.Threads, "Worker "+strconv.Itoa(len(c.Threads)))
		}
		kind := b.kind()
		if _, known := kinds[kind]; !known {
			kinds[kind] = len(c.Kinds)
			c.Kinds = append(c.Kinds, kind)
		}
		return [5]float64{float64(millis(b.start)), float64(millis(b.end - b.start)), float64(b.Thread), float64(b.depth), float64(kinds[kind])}
	})
	return c
}

func (b bar) kind() barKind {
	switch b.Kind {
	case timeline.Task:
		class := "task"
		if b.Duration() >= perf.LongThreshold && b.Thread == timeline.Main {
			class = "long"
		}
		return barKind{class, fmt.Sprintf("%s task: %s", b.Source, b.Name), b.Explain()}
	case timeline.Checkpoint:
		return barKind{"microtask", "Microtasks", ""}
	case timeline.Script:
		return barKind{"script", strings.TrimSpace(path.Base(b.Name)), fileAndLine(b.At)}
	case timeline.Sample:
		return barKind{"function", cmp.Or(b.function.Function, "(anonymous)"), fileAndLine(b.function)}
	case timeline.Dispatch:
		return barKind{"event", b.Name + " event", b.Text}
	case timeline.Style, timeline.Layout:
		label := map[timeline.Kind]string{timeline.Style: "Style", timeline.Layout: "Layout"}[b.Kind]
		if b.Name != "" {
			return barKind{"forced", label + " forced by " + b.Name, fileAndLine(b.Stack.Top())}
		}
		return barKind{"layout", label, ""}
	case timeline.Paint:
		return barKind{"paint", "Paint", ""}
	case timeline.Parse:
		return barKind{"parse", "Parse " + b.Name, fileAndLine(b.At)}
	}
	return barKind{"frame", "Update the rendering", ""}
}

func fileAndLine(at timeline.Location) string {
	if at.URL == "" {
		return ""
	}
	at.URL = shorten(path.Base(at.URL), 80)
	return at.String()
}
