package agent_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"miniagent/agent"
	"miniagent/agent/fixture"
	"miniagent/agent/page"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// wptGroups has the percentage of each group's scored subtests that must pass.
var wptGroups = []struct {
	folder string
	least  int
}{
	{"html/webappapis/timers", 95}, {"html/webappapis/microtask-queuing", 95}, {"html/webappapis/animation-frames", 95},
	{"scheduler", 95}, {"requestidlecallback", 95}, {"user-timing", 95},
	{"longtask-timing", 85}, {"event-timing", 85}, {"resize-observer", 85}, {"dom/events", 85}, {"dom/nodes", 85},
}

// TestWPT runs groups of web-platform-tests from the checkout that MINIAGENT_WPT
// names. With -v it lists each failure and each group's totals. To run some
// pages of a group: -run TestWPT/nodes/Node-clone.
func TestWPT(t *testing.T) {
	dir := os.Getenv("MINIAGENT_WPT")
	if dir == "" {
		t.Skip("set MINIAGENT_WPT to a checkout of web-platform-tests")
	}
	checkout := os.DirFS(dir)
	server := serveWPT(checkout)
	defer server.Close()
	for _, group := range wptGroups {
		t.Run(path.Base(group.folder), func(t *testing.T) {
			pages, err := wptPages(checkout, group.folder)
			if err != nil {
				t.Fatal(err)
			}
			var score wptScore
			leftOut := readLeftOut(t, path.Base(group.folder))
			t.Cleanup(func() { score.check(t, group.folder, group.least) })
			for _, name := range pages {
				t.Run(strings.ReplaceAll(strings.TrimPrefix(name, group.folder+"/"), "/", ":"), func(t *testing.T) {
					t.Parallel()
					score.add(t, name, runWPT(t, server.URL+"/"+name), leftOut)
				})
			}
		})
	}
}

// An exclusion leaves out the subtests whose "page: name" matches, for a reason.
type exclusion struct {
	pattern *regexp.Regexp
	reason  string
}

func readLeftOut(t *testing.T, group string) (list []exclusion) {
	text, err := os.ReadFile(fixture.Path("testdata", "wpt", "left-out", group+".txt"))
	if err != nil && !os.IsNotExist(err) {
		t.Fatal(err)
	}
	reason := ""
	for line := range strings.Lines(string(text)) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			reason = strings.Trim(line, "[]")
		default:
			list = append(list, exclusion{regexp.MustCompile("^" + line), reason})
		}
	}
	return list
}

type wptSubtest struct{ Name, Failure string }

type wptScore struct {
	sync.Mutex
	passed, failed int
	leftOut        map[string]int
}

func (s *wptScore) add(t *testing.T, page string, subtests []wptSubtest, leftOut []exclusion) {
	s.Lock()
	defer s.Unlock()
	if s.leftOut == nil {
		s.leftOut = map[string]int{}
	}
	for _, subtest := range subtests {
		label := page + ": " + subtest.Name
		if i := slices.IndexFunc(leftOut, func(e exclusion) bool { return e.pattern.MatchString(label) }); i >= 0 {
			s.leftOut[leftOut[i].reason]++
		} else if subtest.Failure == "" {
			s.passed++
		} else {
			s.failed++
			t.Logf("failed %q: %.300q", label, subtest.Failure)
		}
	}
}

func (s *wptScore) check(t *testing.T, group string, least int) {
	summary := fmt.Sprintf("%s: %d passed, %d failed, left out %v", group, s.passed, s.failed, s.leftOut)
	if t.Log(summary); s.passed*100 < least*(s.passed+s.failed) {
		t.Errorf("%s passes under %d%%", group, least)
	}
}

// A wptRun hears what the scripts in testdata/wpt say through the console.
type wptRun struct {
	t       *testing.T
	session *agent.Session
	done    bool
	results struct {
		Failure  string
		Subtests []wptSubtest
	}
}

// runWPT counts a harness that fails or never ends as one more failed subtest.
func runWPT(t *testing.T, url string) []wptSubtest {
	defer func() {
		// One page's panic should not hide the results of the rest.
		if cause := recover(); cause != nil {
			t.Errorf("%s: panic: %v\n%s", url, cause, debug.Stack())
		}
	}()
	plan, err := agent.Prepare(url, agent.Options{For: 2 * time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	run := &wptRun{t: t}
	run.session = plan.Start(agent.Hooks{Sinks: []timeline.Sink{run}})
	for !run.done && run.session.Turn() {
	}
	if report, err := run.session.Finish(); err != nil {
		run.results.Failure = err.Error()
	} else if !run.done {
		run.results.Failure = fmt.Sprint("it did not finish: ", report.Err(false))
	}
	if run.results.Failure == "" {
		return run.results.Subtests
	}
	return append(run.results.Subtests, wptSubtest{"(harness)", run.results.Failure})
}

func (r *wptRun) Record(record *timeline.Record) {
	if record.Kind != timeline.Console {
		return
	}
	switch kind, message, _ := strings.Cut(record.Text, " "); kind {
	case "wpt-results":
		r.done = true
		r.decode(message, &r.results)
	case "wpt-input":
		r.deliver(message)
	}
}

func (r *wptRun) decode(message string, into any) {
	if err := json.Unmarshal([]byte(message), into); err != nil {
		r.t.Error(err)
	}
}

func (r *wptRun) deliver(message string) {
	var inputs []struct {
		tasksources.InputEvent
		After time.Duration // in milliseconds
	}
	r.decode(message, &inputs)
	loop, tab := r.session.Loop, r.session.Page
	// A driver takes some time to reach the browser, and between one input and the next.
	at := loop.Clock.Now() + time.Millisecond
	last := at
	for i, input := range inputs {
		last = at + (input.After+time.Duration(i))*time.Millisecond
		loop.At(last, func() { tab.Input.Deliver(input.InputEvent) })
	}
	loop.At(last+1, func() {
		tab.Input.WhenHandled(func() {
			tab.Window.Tasks.DOM.Post("testdriver", func() { tab.Window.Engine.RunScript(page.Script{Text: "wptInputHandled()"}) })
		})
	})
}
