package lab

import (
	"strconv"
	"time"

	"miniagent/scheduler/timeline"
)

// consoleRows is how many messages are laid out: more than the panel has room for.
const consoleRows = 24

// A consoleView is how many messages the console is scrolled back.
type consoleView struct{ back float64 }

func (l *Lab) consolePanel(m moment) *element {
	v, messages := &l.console, m.history.Messages.Until(m.position)
	v.back = min(max(v.back, 0), float64(max(len(messages)-1, 0)))
	end, list := len(messages)-int(v.back), box("messages")
	for i := max(0, end-consoleRows); i < end; i++ {
		list.add(message(m, &messages[i]))
	}
	if end == 0 {
		list.add(label("empty", "Nothing logged."))
	}
	view := box("log", list).named("console")
	view.wheel = func(pixels float64) { v.back -= pixels / (2 * codeLineHeight) }
	newer := when(end < len(messages), label("tally", strconv.Itoa(len(messages)-end)+" newer"))
	return card("console", "Console", newer).add(view).is("tall", m.node())
}

func message(m moment, r *timeline.Record) *element {
	level, text := r.Name, r.Text
	switch r.Kind {
	case timeline.Error:
		if level = "error"; len(r.Stack) > 0 {
			text += " at " + m.place(r.Stack.Top())
		}
	case timeline.LoadFailure:
		level, text = "error", "The "+r.Name+" "+m.plan.Site.DisplayName(r.At.URL)+" did not load: "+r.Text
	case timeline.Unsupported:
		level, text = "warn", "Not supported: "+r.Name
	}
	return box("message", box("text", label("", text)), label("when", instant(r.Time, time.Millisecond))).
		is("poor", level == "error").is("fair", level == "warn" || level == "warning")
}
