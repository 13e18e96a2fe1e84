package lab

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"miniagent/agent"
	"miniagent/agent/report"
	"miniagent/agent/steps"
	"miniagent/scheduler/timeline"
)

func (l *Lab) saveSteps() {
	t := l.tab
	if t.node() {
		l.say("A Node script takes no input, so there are no steps to save.")
		return
	}
	name := t.freeName(".steps")
	text := "# " + t.command(name) + "\n"
	if t.inexact != "" {
		text += "# That may give another INP: " + t.inexact + ".\n"
	}
	text += steps.Format(t.options.Script.Steps) + strings.Join(slices.Concat(t.options.Steps, t.input), "\n") + "\n"
	if _, err := steps.Parse(name, text); err != nil {
		l.say("The steps of a DevTools recording cannot be saved as text.")
		return
	}
	done := "Saved " + name + ". To repeat it: " + t.command(name)
	if t.inexact != "" {
		done = "Saved " + name + ". It may give another INP: " + t.inexact + "."
	}
	l.save(name, done, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// command is the one that plays a steps file under the tab's conditions.
func (t *tab) command(stepsFile string) string {
	o, words := t.options, []string{"miniagent run", quoted(t.page), "--steps", stepsFile}
	flag := func(name, value string, wanted bool) {
		if wanted && value != "" {
			words = append(words, "--"+name, quoted(value))
		}
	}
	flag("viewport", t.plan.Viewport.String(), t.plan.Viewport != steps.Size{Width: agent.DefaultWidth, Height: agent.DefaultHeight})
	flag("root", o.Root, true)
	flag("device", o.Device, true)
	flag("cpu", fmt.Sprint(o.CPU), o.CPU != 0)
	flag("network", o.Network, true)
	flag("policy", o.Policy, true)
	flag("replay", o.Replay, true)
	flag("seed", fmt.Sprint(o.Seed), o.Seed != 0)
	return strings.Join(words, " ")
}

func plain(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' }

// quoted keeps a word whole in a shell, and on one line.
func quoted(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return !plain(r) && !strings.ContainsRune("./:", r) }) {
		return word
	}
	return "'" + strings.NewReplacer("'", `'\''`, "\n", " ", "\r", " ").Replace(word) + "'"
}

// saveTrace writes what the history holds, so it works after the page has died too.
func (l *Lab) saveTrace() {
	t, h := l.tab, l.tab.history
	recording := &report.Recording{URL: t.plan.Site.Start}
	collector := report.NewCollector(t.page, t.plan.Profile, t.plan.Site.DisplayName)
	// Where the oldest part is gone, each thread starts with its next task.
	begun := map[timeline.Thread]bool{}
	for _, r := range h.After(h.Start()) {
		begun[r.Thread] = begun[r.Thread] || h.Start() == 0 || r.Kind == timeline.Task && r.Edge == timeline.Begin
		if begun[r.Thread] {
			recording.Record(r)
			collector.Record(r)
		}
	}
	for _, picture := range h.Pictures.Until(h.End()) {
		recording.AddPicture(picture)
	}
	name, result := t.freeName(".trace.json"), collector.Report(nil)
	l.save(name, "Saved "+name+". Load it in the Performance panel of Chrome DevTools, or in Perfetto.",
		func(w io.Writer) error { return recording.WriteTrace(w, result) })
}

// save writes a file while the window goes on, and then says how that went.
func (l *Lab) save(name, done string, write func(io.Writer) error) {
	l.running.Go(func() {
		if err := l.config.WriteFile(name, write); err != nil {
			done = sentence(err.Error())
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		l.say(done)
	})
}

// freeName names a file after the page that the working folder does not have yet.
func (t *tab) freeName(extension string) string {
	base := path.Base(filepath.ToSlash(strings.TrimPrefix(t.page, "demo:")))
	base = strings.Join(strings.FieldsFunc(strings.TrimSuffix(base, path.Ext(base)), func(r rune) bool { return !plain(r) }), "-")
	if base = strings.Trim(base, "-"); base == "" {
		base = "page"
	}
	name := base + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = base + "-" + strconv.Itoa(n) + extension
	}
}
