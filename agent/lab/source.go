package lab

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"miniagent/agent/perf"
	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
)

// The measures of the source panel, as lab.css sets them.
const (
	codeLineHeight = 17
	codeAdvance    = 7.2
	codeGutter     = 52
	// maxColumns is how much of one line is shown, around the place of interest.
	maxColumns = 320
	// sourceTabs is how many files are offered at once.
	sourceTabs = 3
)

// A sourceFile is a script, which is cut into lines when it is first shown.
type sourceFile struct {
	text  string
	lines []string
}

func (f *sourceFile) split() []string {
	if f.lines == nil {
		f.lines = strings.Split(strings.TrimRight(f.text, "\r\n"), "\n")
	}
	return f.lines
}

// A sourceView is the part of a script that is in view.
type sourceView struct {
	choice        string  // the file's URL
	top           float64 // lines above the view
	followed      timeline.Location
	rows, columns int
}

// fit takes the panel's size, and reports whether that is news.
func (v *sourceView) fit(r display.Rect) bool {
	rows, columns := max(1, int(r.H/codeLineHeight)), max(10, int((r.W-codeGutter)/codeAdvance))
	if rows == v.rows && columns == v.columns {
		return false
	}
	v.rows, v.columns, v.followed = rows, columns, timeline.Location{}
	return true
}

func (l *Lab) sourcePanel(m moment) *element {
	v := &l.source
	current, running := m.ownFrame(m.state.Stack())
	focus, known := current, running
	if !running || l.transport.playing {
		if recent, ok := m.ownFrame(m.state.Recent); ok {
			focus, known = recent, true
		}
	}
	files := slices.DeleteFunc(slices.Clone(m.scripts), m.helper)
	moved := known && (focus.URL != v.followed.URL || focus.Line != v.followed.Line)
	if moved {
		v.show(focus.URL)
		v.followed = focus
	} else if m.sources[v.choice] == nil && len(files) > 0 {
		v.show(files[len(files)-1])
	}

	panel := card("source", "Source", v.tabs(m, files))
	file := m.sources[v.choice]
	if file == nil {
		return panel.add(box("lines", label("empty", "No script has run.")).named("source"))
	}
	lines, marks := file.split(), forcedMarks(m, v.choice)
	// Words wrap early, so a row is taken to hold a little less than it can.
	height := func(i int) int { return 1 + min(len(lines[i]), maxColumns)/(v.columns-v.columns/8) + len(marks[i+1]) }
	if moved {
		v.reveal(min(max(focus.Line, 1), len(lines))-1, len(lines), height)
	}
	v.top = min(max(v.top, 0), float64(v.topFor(len(lines)-1, v.rows, height)))

	view := box("lines").named("source")
	view.wheel = func(pixels float64) { v.top += pixels / codeLineHeight }
	for i := int(v.top); i < min(len(lines), int(v.top)+v.rows+1); i++ {
		column := 0
		if focus.URL == v.choice && focus.Line == i+1 {
			column = focus.Column
		}
		row := box("line", label("number", strconv.Itoa(i+1)), box("text", highlight(excerpt(lines[i], column))...))
		if running && current.URL == v.choice && current.Line == i+1 {
			row.named("line").is("current", true)
		}
		view.add(row.is("guilty", len(marks[i+1]) > 0)).add(marks[i+1]...)
	}
	return panel.add(view)
}

func (v *sourceView) show(url string) {
	if url != v.choice {
		v.choice, v.top = url, 0
	}
}

// topFor is the first line of a view that ends with the given one within rows.
func (v *sourceView) topFor(last, rows int, height func(int) int) int {
	top := last
	for rows -= height(last); top > 0 && rows >= height(top-1); top-- {
		rows -= height(top - 1)
	}
	return top
}

// reveal scrolls a line to the upper middle, unless it and the next are in view.
func (v *sourceView) reveal(line, lines int, height func(int) int) {
	if top := int(v.top); line < top || v.topFor(min(line+1, lines-1), v.rows, height) > top {
		v.top = float64(v.topFor(line, v.rows*2/5, height))
	}
}

func (v *sourceView) tabs(m moment, files []string) *element {
	tabs := box("tabs")
	first := min(max(slices.Index(files, v.choice)-1, 0), max(len(files)-sourceTabs, 0))
	for _, url := range files[first:min(len(files), first+sourceTabs)] {
		tab := box("button small", label("", shorten(m.name(url), 18))).is("chosen", url == v.choice).named("file:" + m.name(url))
		tab.tip = m.plan.Site.DisplayName(url)
		tabs.add(tab.onPress(func() { v.show(url) }))
	}
	return tabs.add(when(len(files) > sourceTabs, label("muted", "of "+strconv.Itoa(len(files)))))
}

// excerpt cuts a long line down to the part around a column.
func excerpt(line string, column int) string {
	line = strings.TrimRight(line, "\r")
	if from := min(column-maxColumns/8, len(line)-maxColumns); from > 0 {
		for from < len(line) && !utf8.RuneStart(line[from]) {
			from++
		}
		line = "…" + line[from:]
	}
	return strings.ReplaceAll(shorten(line, maxColumns), "\t", "  ")
}

// forcedMarks notes, by line, where a file thrashed layout.
func forcedMarks(m moment, url string) map[int][]*element {
	marks := map[int][]*element{}
	sites, _ := m.history.Forced.At(m.position)
	mark := func(at timeline.Location, role, text string) {
		if at.URL == url && len(marks[at.Line]) < 2 {
			marks[at.Line] = append(marks[at.Line], box("mark", label("role", role), label("", text)))
		}
	}
	for _, site := range sites {
		if site.Thrashing || forcing(m, site) {
			mark(site.Read, "read", fmt.Sprintf("forced %s, %s", count(site.Count, "layout"), length(site.Time)))
			mark(site.Write, "write", "made the layout stale for "+m.place(site.Read))
		}
	}
	return marks
}

// forcing reports whether a site is the one that the running task last forced layout from.
func forcing(m moment, site perf.ForcedSite) bool {
	return m.state.Task() != nil && slices.Contains(m.state.Recent, site.Read)
}
