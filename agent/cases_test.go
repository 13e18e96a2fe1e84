package agent_test

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"miniagent/agent"
	"miniagent/agent/fixture"
	"miniagent/agent/report"
	"miniagent/agent/steps"
)

// TestCases holds every page in testdata/cases against what Chromium did on it.
// The README there gives the rules. Run one with -run TestCases/order/NAME.
func TestCases(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"order", "dom", "layout", "apps"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			eachCase(t, kind, checkConsole)
		})
	}
	t.Run("inp", func(t *testing.T) {
		t.Parallel()
		scores := new(inpScores)
		t.Cleanup(func() { scores.check(t) })
		scores.total = eachCase(t, "inp", scores.add)
	})
}

// eachCase runs the cases of a kind in parallel, and returns how many there are.
func eachCase(t *testing.T, kind string, check func(*testing.T, fixture.Case, fixture.Recording, *report.Report)) int {
	cases, err := fixture.Cases(kind + "/*")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			want, err := c.Recorded()
			if err != nil {
				t.Fatal(err)
			}
			got := runCase(t, c)
			if got.Partial {
				t.Fatalf("the run was cut short: %v", got.Failure)
			}
			if len(got.Errors) != want.UncaughtErrors {
				t.Errorf("%d uncaught errors, want %d: %v", len(got.Errors), want.UncaughtErrors, got.Errors)
			}
			check(t, c, want, got)
		})
	}
	return len(cases)
}

func runCase(t *testing.T, c fixture.Case) *report.Report {
	page, release, err := c.Open()
	fixture.Have(t, err)
	defer release()
	var options agent.Options
	if c.Steps != "" {
		if options.Script, err = steps.ReadFile(c.Steps); err != nil {
			t.Fatal(err)
		}
	}
	plan, err := agent.Prepare(page, options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := plan.Start(agent.Hooks{}).Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func logged(r *report.Report) []string {
	var lines []string
	for _, message := range r.Console {
		if message.Level == "log" {
			lines = append(lines, message.Text)
		}
	}
	return lines
}

func checkConsole(t *testing.T, c fixture.Case, recorded fixture.Recording, result *report.Report) {
	const shown = 8
	got, want, wrong := logged(result), recorded.Console, 0
	for i := 0; i < min(len(got), len(want)) && wrong < shown; i++ {
		if got[i] != want[i] && (c.Kind != "layout" || !withinAPixel(got[i], want[i])) {
			wrong++
			t.Errorf("line %d\n got %s\nwant %s", i+1, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Errorf("%d lines, want %d", len(got), len(want))
	}
}

var number = regexp.MustCompile(`-?\d+(\.\d+)?`)

// withinAPixel compares two lines of the form "LABEL: numbers".
func withinAPixel(got, want string) bool {
	split := func(line string) (label, figures string) {
		at := strings.Index(line, ": ") + 1
		return line[:at] + number.ReplaceAllString(line[at:], "#"), line[at:]
	}
	gotForm, gotFigures := split(got)
	wantForm, wantFigures := split(want)
	return gotForm == wantForm && slices.EqualFunc(number.FindAllString(gotFigures, -1), number.FindAllString(wantFigures, -1), func(a, b string) bool {
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		return errX == nil && errY == nil && math.Abs(x-y) <= 1
	})
}

// inpScores gathers the inp cases. Those that only wait must each match. The
// others depend on the cost model, and are held to its error as a whole.
type inpScores struct {
	mu         sync.Mutex
	total, ran int
	modelled   int       // layout- and app- cases
	missed     []string  // those among them that are out of tolerance
	cpuErrors  []float64 // as factors
}

func (s *inpScores) add(t *testing.T, c fixture.Case, want fixture.Recording, got *report.Report) {
	if got.INP == nil {
		t.Fatal("no interaction was measured")
	}
	if off := math.Abs(float64(got.ForcedLayouts.Count - want.ForcedLayouts)); off > max(2, 0.02*float64(want.ForcedLayouts)) {
		t.Errorf("%d forced layouts, want %d", got.ForcedLayouts.Count, want.ForcedLayouts)
	}
	inp := float64(got.INP.Value)
	near := func(to, share float64) bool { return math.Abs(inp-to) <= max(24, share*to) }
	factor := max(inp/want.INP, want.INP/inp)
	t.Logf("INP %v, Chromium %v", inp, want.INP)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.ran++
	switch group, _, _ := strings.Cut(c.Name, "-"); group {
	case "sched":
		if !slices.ContainsFunc(want.INPRuns, func(run float64) bool { return near(run, 0.05) }) {
			t.Errorf("INP is not within 24 ms or 5%% of any of %v", want.INPRuns)
		}
	case "cpu":
		if s.cpuErrors = append(s.cpuErrors, factor); factor > 3 && !near(want.INP, 0) {
			t.Errorf("INP is off by %.2fx, more than 3x", factor)
		}
	default:
		if s.modelled++; !near(want.INP, 0.3) {
			if s.missed = append(s.missed, c.Name); factor > 2 {
				t.Errorf("INP is off by %.2fx, more than 2x", factor)
			}
		}
	}
}

func (s *inpScores) check(t *testing.T) {
	if s.ran < s.total {
		return // some were left out, or have failed already
	}
	if 10*len(s.missed) > s.modelled {
		t.Errorf("more than a tenth of the %d layout and app cases are not within 24 ms or 30%%: %v", s.modelled, s.missed)
	}
	slices.Sort(s.cpuErrors)
	if median := s.cpuErrors[len(s.cpuErrors)/2]; median > 1.3 {
		t.Errorf("the median error on the cpu cases is %.2fx, more than 1.3x", median)
	}
}
