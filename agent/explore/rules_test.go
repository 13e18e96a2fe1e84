package explore_test

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"

	"miniagent/agent"
	"miniagent/agent/explore"
	"miniagent/agent/report"
)

// TestSchedulesKeepTheRulesAndReplay holds every run of a few seeded searches to
// the standards' ordering rules, and replays each from its token.
func TestSchedulesKeepTheRulesAndReplay(t *testing.T) {
	t.Parallel()
	const page = "testdata/rules.html"
	var mu sync.Mutex
	orders := map[string]bool{}
	for seed := range uint64(3) {
		options := agent.Options{Steps: []string{"click #go", "click #go"}, Seed: seed}
		plan, err := agent.Prepare(page, options)
		if err != nil {
			t.Fatal(err)
		}
		check := func(session *agent.Session) {
			replay := options
			replay.Replay = session.Plan.Schedule.String()
			explored := session.Report()
			order, err := checkRules(explored.Console)
			if err != nil {
				t.Errorf("%s: %v", replay.Replay, err)
			}
			if replayed, err := agent.Run(t.Context(), page, replay); err != nil || !bytes.Equal(encode(t, replayed), encode(t, explored)) {
				t.Errorf("%s does not replay to the same bytes (%v)", replay.Replay, err)
			}
			mu.Lock()
			defer mu.Unlock()
			orders[order] = true
		}
		_, err = explore.Search(t.Context(), plan, explore.Options{Runs: 120, Watch: func(session *agent.Session) func() {
			return func() {
				// The runs that look ahead for long tasks play only some steps.
				if len(session.Plan.Steps) == len(plan.Steps) {
					check(session)
				}
			}
		}})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(orders) < 30 {
		t.Errorf("the searches came to only %d orders", len(orders))
	}
}

func encode(t *testing.T, r *report.Report) []byte {
	var out bytes.Buffer
	if err := report.WriteJSON(&out, r); err != nil {
		t.Error(err)
	}
	return out.Bytes()
}

// checkRules reads the console of rules.html, and returns its order of tasks.
func checkRules(console []report.Message) (string, error) {
	want := map[string]int{"timer": 8, "port": 8, "window": 8, "worker": 8, "frame": 8, "idle": 8, "posted": 6, "click": 2, "a": 2, "ab": 2}
	ran := map[string]int{}
	var order strings.Builder
	for i := 0; i < len(console); i += 2 {
		line := console[i].Text
		source, _, _ := strings.Cut(line, " ")
		if line != fmt.Sprint(source, " ", ran[source]) {
			return "", fmt.Errorf("%q is out of order in its source", line)
		}
		if i+1 == len(console) || console[i+1].Text != "microtask" {
			return "", fmt.Errorf("no checkpoint follows %q", line)
		}
		ran[source]++
		order.WriteString(source)
	}
	if !maps.Equal(ran, want) {
		return "", fmt.Errorf("these ran: %v", ran)
	}
	return order.String(), nil
}
