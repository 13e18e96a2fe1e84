package demos_test

import (
	"regexp"
	"strings"
	"testing"

	"miniagent/agent"
	"miniagent/agent/report"
	"miniagent/demos"
)

// A claim is what a demo's lesson says will happen when its own input is played.
type claim struct {
	// console matches the whole console, its lines joined by " | ".
	console string
	holds   func(*report.Report) bool
}

func quick(interactions []report.Interaction) bool {
	for _, i := range interactions {
		if i.Duration > 48 {
			return false
		}
	}
	return len(interactions) > 0
}

// The Node demos have their claims tested in package nodeapi, and those that
// need a search in package explore.
var claims = map[string]claim{
	"ordering":       {console: `script starts \| script ends \| promise 1 \| queueMicrotask \| promise 2 \| animation frame \| timer task`},
	"await-splits":   {console: `click: order \| brew: grind \| click: pay \| brew: heat \| brew: pour \| then: espresso served`},
	"foreach-await":  {console: `all saved( \| saved \S+){6} \| all saved`},
	"lost-update":    {console: `A reads 100 \| B reads 100 .* balance 110 .* balance 120`},
	"combinators":    {console: `race: north is down \| all: north is down \| any: east \| allSettled: rejected, fulfilled, fulfilled`},
	"timer-clamp":    {console: `timers: 24 of 30 waited 4 ms \| messages: 0 of 30 waited 4 ms`},
	"animation":      {console: `the timer's ball stood still in [345]\d of 12\d frames`},
	"scripted-click": {console: `first listener \| first microtask \| second listener \| second microtask \| first listener \| second listener \| click\(\) returns \| first microtask \| second microtask`},

	"fetch-concurrency":     {console: `sequential: 12\d\d ms \| parallel: 2\d\d ms \| bounded: 6\d\d ms`},
	"microtask-starvation":  {console: `microtasks: 0 frames while counting \| tasks: [56]\d frames while counting`},
	"background-throttling": {console: `visible 2.0 s: 20 ticks, 12\d frames \| hidden 3.0 s: 3 ticks, 0 frames \| visible .*`},

	"input-first": {`liked ahead of [34]\d jobs`, func(r *report.Report) bool { return quick(r.Interactions) }},
	"long-task": {`blocking: .* timer: .* message: .* yielding: .* worker: .*`, func(r *report.Report) bool {
		return r.LongTaskCount == 1 && r.Interactions[0].Duration >= 600 && quick(r.Interactions[1:])
	}},
	"inp-phases": {`.*`, func(r *report.Report) bool {
		return r.Interactions[0].InputDelay > 280 && r.Interactions[1].ProcessingDuration > 280 && r.Interactions[2].PresentationDelay > 280
	}},
	"layout-thrashing": {`interleaved: .* batched: .* transform: .*`, func(r *report.Report) bool {
		return r.ForcedLayouts.Count == 599 && r.INP.Rating != "good" && quick(r.Interactions[1:])
	}},
}

func TestEachDemoShowsWhatItsLessonSays(t *testing.T) {
	all, err := demos.All()
	if err != nil {
		t.Fatal(err)
	}
	tested := 0
	for _, demo := range all {
		want, claimed := claims[demo.Name]
		if claimed {
			tested++
		}
		if demo.Node {
			continue
		}
		t.Run(demo.Name, func(t *testing.T) {
			t.Parallel()
			result, err := agent.Run(t.Context(), "demo:"+demo.Name, agent.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if err := result.Err(false); err != nil || len(result.Unsupported) > 0 || result.INP == nil {
				t.Fatalf("it does not run cleanly: %v, %v, INP %v", err, result.Unsupported, result.INP)
			}
			var lines []string
			for _, message := range result.Console {
				lines = append(lines, message.Text)
			}
			if got := strings.Join(lines, " | "); !regexp.MustCompile("^" + want.console + "$").MatchString(got) {
				t.Errorf("the console is\n%s\nwhich does not match\n%s", got, want.console)
			}
			if want.holds != nil && !want.holds(result) {
				t.Errorf("the claim does not hold for %+v", result.Interactions)
			}
		})
	}
	if tested != len(claims) {
		t.Errorf("%d of the %d claims have a demo", tested, len(claims))
	}
}
