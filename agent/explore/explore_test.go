package explore_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"miniagent/agent"
	"miniagent/agent/explore"
	"miniagent/agent/report"
)

// A subject is a page of testdata. Its comments give its steps and what a search
// finds. Its twin is the same page with the constant "fixed" set.
type subject struct {
	page, twin string
	options    agent.Options
	finds      *regexp.Regexp
}

var comment = regexp.MustCompile(`<!-- (step|finds): (.*) -->`)

func forEachSubject(t *testing.T, kind string, test func(*testing.T, subject)) {
	t.Parallel()
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	pages, _ := filepath.Glob(filepath.Join(root, kind, "*.html"))
	if pages == nil {
		t.Fatalf("no pages in %s", kind)
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			s := subject{page: page, twin: page + ".fixed.html", options: agent.Options{Root: root}}
			text, err := os.ReadFile(page)
			if err == nil {
				err = os.WriteFile(s.twin, bytes.Replace(text, []byte("fixed = false"), []byte("fixed = true"), 1), 0o666)
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range comment.FindAllStringSubmatch(string(text), -1) {
				if match[1] == "step" {
					s.options.Steps = append(s.options.Steps, match[2])
				} else {
					s.finds = regexp.MustCompile(match[2])
				}
			}
			test(t, s)
		})
	}
}

func search(t testing.TB, page string, options agent.Options, runs int) *report.Exploration {
	t.Helper()
	plan, err := agent.Prepare(page, options)
	if err != nil {
		t.Fatal(err)
	}
	found, err := explore.Search(t.Context(), plan, explore.Options{Runs: runs})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func text(found *report.Exploration) string {
	var out strings.Builder
	report.Terminal{Out: &out}.Exploration(found)
	return out.String()
}

func mustBeClean(t *testing.T, found *report.Exploration) {
	t.Helper()
	if found.Err(false) != nil || found.WorstINP != nil && found.WorstINP.Rating != "good" {
		t.Errorf("a sound page has a finding:\n%s", text(found))
	}
}

func TestFindsEachRaceAndNoneInItsTwin(t *testing.T) {
	forEachSubject(t, "races", func(t *testing.T, s subject) {
		found := search(t, s.page, s.options, 0)
		if len(found.Races) != 1 || !s.finds.MatchString(found.Races[0].Message) || found.Status(false) != report.OverBudget {
			t.Errorf("want one race, %q:\n%s", s.finds, text(found))
		}
		mustBeClean(t, search(t, s.twin, s.options, 0))
	})
}

func TestFindsTheWorstINPAndItsCause(t *testing.T) {
	forEachSubject(t, "timing", func(t *testing.T, s subject) {
		found := search(t, s.page, s.options, 0)
		worst := found.WorstINP
		if found.INP.Rating != "good" || worst.Value < 296 || worst.Value > 330 || worst.Interaction.DelayedBy == nil {
			t.Fatalf("want an input that waits for all of a 300 ms task:\n%s", text(found))
		}
		if !s.finds.MatchString(text(found)) {
			t.Errorf("%q is not named:\n%s", s.finds, text(found))
		}
		if found.Judge(report.Budget{{Metric: "inp", Max: 200}}); found.Status(false) != report.OverBudget {
			t.Error("the budget is not held against the worst run")
		}
		s.options.Replay = worst.Replay
		if replayed, err := agent.Run(t.Context(), s.page, s.options); err != nil || !reflect.DeepEqual(*replayed.Slowest(), worst.Interaction) {
			t.Errorf("%s replays as %+v, %v; want %+v", worst.Replay, replayed.Slowest(), err, worst.Interaction)
		}
		s.options.Replay = ""
		mustBeClean(t, search(t, s.twin, s.options, 0))
	})
}

func TestClocksAndAnimationsAreNoRaces(t *testing.T) {
	forEachSubject(t, "sound", func(t *testing.T, s subject) { mustBeClean(t, search(t, s.page, s.options, 0)) })
}

func TestDemosShowTheirFaultAndItsCure(t *testing.T) {
	t.Parallel()
	for name, claim := range map[string]string{
		"stale-search":   `q=a&.* arrived after the one for .*q=ap&.*#results differs(?s:.*)this order +apple apricot avocado`,
		"double-booking": `arrived after the click on #book(?s:.*)this order +-1`,
		"periodic-sync":  `Worst INP +4\d\d ms(?s:.*)waited for a task of 40\d ms`,
	} {
		if got := text(search(t, "demo:"+name, agent.Options{}, 60)); !regexp.MustCompile(claim).MatchString(got) {
			t.Errorf("%s does not show %q:\n%s", name, claim, got)
		}
		mustBeClean(t, search(t, "demo:"+name+"-fixed", agent.Options{}, 60))
	}
}

func TestSearchRepeats(t *testing.T) {
	t.Parallel()
	first := search(t, "demo:double-booking", agent.Options{Seed: 7}, 40)
	if again := search(t, "demo:double-booking", agent.Options{Seed: 7}, 40); !reflect.DeepEqual(first, again) {
		t.Errorf("two searches differ:\n%s\n%s", text(first), text(again))
	}
	if searched := first.Search.TimingRuns + first.Search.OrderRuns; searched != 40 {
		t.Errorf("it tried %d schedules, want 40", searched)
	}
}

func BenchmarkSearch(b *testing.B) {
	runs := 0
	for b.Loop() {
		runs += search(b, "demo:stale-search", agent.Options{}, 0).Search.TotalRuns
	}
	b.ReportMetric(float64(runs)/b.Elapsed().Seconds(), "runs/s")
}
