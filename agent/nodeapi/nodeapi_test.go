package nodeapi_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"miniagent/agent/cost"
	"miniagent/agent/fixture"
	"miniagent/agent/network"
	"miniagent/agent/nodeapi"
	"miniagent/agent/page"
	"miniagent/demos"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// failed ends the expected output of a script whose exit status is not zero.
const failed = "(failed)\n"

// An outcome holds the Name or Text of a run's records, by kind.
type outcome struct {
	console, errors, unsupported, phases []string
}

func run(t *testing.T, site *network.Site, err error) (o outcome) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	recorder := new(timeline.Recorder)
	recorder.Add(timeline.SinkFunc(func(r *timeline.Record) {
		switch r.Kind {
		case timeline.Console:
			o.console = append(o.console, r.Text)
		case timeline.Error:
			o.errors = append(o.errors, r.Text)
		case timeline.Unsupported:
			o.unsupported = append(o.unsupported, r.Name+" at line "+strconv.Itoa(r.At.Line))
		case timeline.Phase:
			o.phases = append(o.phases, r.Name)
		}
	}))
	loop := scheduler.New(recorder)
	if err := nodeapi.Start(page.Config{Loop: loop, Meter: cost.NewMeter(loop.Clock, 1), Network: network.New(site, network.Config{})}); err != nil {
		t.Fatal(err)
	}
	if loop.RunUntil(scheduler.Never) != scheduler.Rested {
		t.Fatal(loop.Err())
	}
	return o
}

func runSource(t *testing.T, source string) outcome {
	t.Helper()
	site, err := network.OpenFS(fstest.MapFS{"main.js": {Data: []byte(source)}}, "main.js")
	return run(t, site, err)
}

func runDemo(t *testing.T, name string) []string {
	t.Helper()
	site, err := network.OpenFS(demos.Files, name+"/main.js")
	o := run(t, site, err)
	if o.errors != nil || o.unsupported != nil {
		t.Fatal(o.errors, o.unsupported)
	}
	return o.console
}

// eachScript checks what output gives for each script against the .out file beside it.
func eachScript(t *testing.T, output func(t *testing.T, script string) string) {
	scripts, _ := filepath.Glob("../../testdata/node/*.*js")
	if len(scripts) < 30 {
		t.Fatalf("found only %d scripts", len(scripts))
	}
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			want, err := os.ReadFile(strings.TrimSuffix(script, filepath.Ext(script)) + ".out")
			if err != nil {
				t.Fatal(err)
			}
			if got := output(t, script); got != string(want) {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
}

func TestScripts(t *testing.T) {
	eachScript(t, func(t *testing.T, script string) (output string) {
		site, err := network.Open(script, "")
		o := run(t, site, err)
		for _, line := range o.console {
			output += line + "\n"
		}
		if o.errors != nil {
			t.Log(o.errors)
			output += failed
		}
		return output
	})
}

func TestRealNodePrintsTheSame(t *testing.T) {
	t.Parallel()
	fixture.Need(t, "node")
	eachScript(t, func(_ *testing.T, script string) string {
		output, err := exec.Command("node", script).Output()
		if err != nil {
			return string(output) + failed
		}
		return string(output)
	})
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	for source, want := range map[string]string{
		"\nrequire('http')":               "Node module 'http' at line 2",
		"import 'node:net'":               "Node module 'node:net' at line 0",
		"process.memoryUsage()":           "process.memoryUsage at line 1",
		"fetch('/')":                      "fetch at line 1",
		"require('fs').writeFileSync('')": "fs.writeFileSync at line 1",
	} {
		if o := runSource(t, source); !slices.Equal(o.unsupported, []string{want}) || len(o.errors) != 1 {
			t.Errorf("%q gave %q and the errors %q, want %s and one error", source, o.unsupported, o.errors, want)
		}
	}
}

func TestFilesOutsideTheFolderAreNotRead(t *testing.T) {
	dir := t.TempDir()
	script := filepath.Join(dir, "app", "main.js")
	source := `for (const name of ['../secret', 'link']) require('fs').readFile(name, (error) => console.log(error.code))`
	if err := errors.Join(
		os.Mkdir(filepath.Dir(script), 0o755), os.WriteFile(script, []byte(source), 0o644),
		os.WriteFile(filepath.Join(dir, "secret"), nil, 0o644), os.Symlink("../secret", filepath.Join(dir, "app", "link")),
	); err != nil {
		t.Fatal(err)
	}
	site, err := network.Open(script, "")
	if got, want := run(t, site, err).console, []string{"ENOENT", "EACCES"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPhasesAreRecorded(t *testing.T) {
	got := runSource(t, `setTimeout(() => setImmediate(() => setTimeout(() => {}, 5)))`).phases
	if want := []string{"timers", "check", "poll", "timers", "close"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFourQueuesDemo(t *testing.T) {
	if lines := runDemo(t, "node-four-queues"); len(lines) != 5 || !slices.IsSorted(lines) {
		t.Errorf("the numbered lines came as %q", lines)
	}
}

func TestTimeoutOrImmediateDemo(t *testing.T) {
	want := []string{
		"main script: timeout, then immediate",
		"check phase, no work: immediate, then timeout",
		"check phase, 2 ms of work: timeout, then immediate",
		"I/O callback, 2 ms of work: immediate, then timeout",
	}
	if got := runDemo(t, "node-timeout-or-immediate"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// timesOf reads lines of the form "WHAT after N ms".
func timesOf(lines []string) map[string]float64 {
	times := map[string]float64{}
	for _, line := range lines {
		what, ms, _ := strings.Cut(strings.TrimSuffix(line, " ms"), " after ")
		times[what], _ = strconv.ParseFloat(ms, 64)
	}
	return times
}

func TestTickStarvationDemo(t *testing.T) {
	times := timesOf(runDemo(t, "node-tick-starvation"))
	if sliced := times["setImmediate: the 10 ms timer ran"]; times["nextTick: the 10 ms timer ran"] < 200 || sliced < 10 || sliced > 12 {
		t.Error(times)
	}
}

func TestSaturatedPoolDemo(t *testing.T) {
	times := timesOf(runDemo(t, "node-saturated-pool"))
	hash := times["hash 1"]
	if hash < 50 || times["hash 4"] > hash+2 || times["hash 5"] < 1.9*hash || times["small file"] < hash || times["10 ms timer"] > 12 {
		t.Error(times)
	}
}

func TestQueueingDemoFollowsTheFormula(t *testing.T) {
	t.Parallel()
	lines := runDemo(t, "node-queueing")
	if len(lines) != 5 {
		t.Fatalf("got %q", lines)
	}
	var previous float64
	for _, line := range lines[1:] {
		var rate, service, shown, wait float64
		if _, err := fmt.Sscan(line, &rate, &service, &shown, &wait); err != nil {
			t.Fatal(line, err)
		}
		load := rate * service / 1000
		formula := service * load / (2 * (1 - load))
		if rate < 99 && math.Abs(wait/formula-1) > 0.1 || wait < 2*previous {
			t.Errorf("at %v a second the wait is %v ms, after %v; the formula gives %.1f", rate, wait, previous, formula)
		}
		previous = wait
	}
}
