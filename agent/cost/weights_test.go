package cost_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"miniagent/agent"
	"miniagent/agent/cost"
)

func TestWeightsMustAllBePositive(t *testing.T) {
	text := cost.Fitted().String()
	if again, err := cost.ParseWeights(text); err != nil || again != cost.Fitted() {
		t.Errorf("the weights do not read back: %v", err)
	}
	if _, err := cost.ParseWeights(text + "Cold 0\n"); err == nil || !strings.Contains(err.Error(), "Cold") {
		t.Errorf("a weight of zero gives %v", err)
	}
}

func inp(t *testing.T, onClick string, options agent.Options) float64 {
	t.Helper()
	file := filepath.Join(t.TempDir(), "index.html")
	if err := os.WriteFile(file, []byte("<button id=b>Go</button><script>b.onclick = () => {"+onClick+"}</script>"), 0o666); err != nil {
		t.Fatal(err)
	}
	options.Steps = []string{"click #b"}
	return float64(agent.Assert(t, file, options, "inp=100000").INP.Value)
}

func TestNoWayOfRunningScriptIsFree(t *testing.T) {
	t.Parallel()
	const work = "const all = []; for (let i = 0; i < 1e5; i++) all.push({ i })"
	slow := agent.Options{CPU: 100}
	plain := inp(t, work, slow)
	for _, disguised := range []string{"eval('" + work + "')", "(0, eval)('" + work + "')", "new Function('" + work + "')()", "with ({}) {" + work + "}"} {
		if got := inp(t, disguised, slow); got < plain/2 || plain < 200 {
			t.Errorf("%s takes %v ms, and the plain loop %v ms", disguised, got, plain)
		}
	}
}

func TestADeviceSlowsWorkAndNotWaiting(t *testing.T) {
	t.Parallel()
	phone := agent.Options{Device: "mid-range-phone"}
	const work, wait = "JSON.parse(JSON.stringify('x'.repeat(2e7)))", "for (const end = performance.now() + 200; performance.now() < end;);"
	if ratio := inp(t, work, phone) / inp(t, work, agent.Options{}); ratio < 3.5 || ratio > 4.5 {
		t.Errorf("work takes %.1f times as long on the phone", ratio)
	}
	if got := inp(t, wait, phone); got < 200 || got > 232 {
		t.Errorf("a wait of 200 ms takes %v ms on the phone", got)
	}
}
