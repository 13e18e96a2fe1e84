package agent_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"miniagent/agent"
	"miniagent/agent/report"
	"miniagent/scheduler"
)

// runLimited runs a script, which starts on line 2, with a limit on a task's work.
func runLimited(t *testing.T, script string, limit float64) *report.Report {
	t.Helper()
	file := filepath.Join(t.TempDir(), "index.html")
	if err := os.WriteFile(file, []byte("<body><script>console.log('before');\n"+script+"</script>"), 0o666); err != nil {
		t.Fatal(err)
	}
	plan, err := agent.Prepare(file, agent.Options{})
	if err != nil {
		t.Fatal(err)
	}
	session := plan.Start(agent.Hooks{})
	session.Loop.TaskLimit = limit
	result, err := session.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if result.Status(false) != report.PageFailed || len(result.Console) == 0 {
		t.Errorf("the status is %d, with %d console messages", result.Status(false), len(result.Console))
	}
	return result
}

func TestEndlessTaskIsStoppedAtItsLine(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"loop":          "for (;;);",
		"busy-wait":     "while (performance.now() >= 0);",
		"promises":      "(function again() { Promise.resolve().then(again) })()",
		"microtasks":    "(function again() { queueMicrotask(again) })()",
		"observer":      "new MutationObserver(() => document.body.id = 'a').observe(document.body, { attributes: true }); document.body.id = 'a'",
		"layouts":       "for (let i = 0; ; i++) { document.body.style.width = i % 99 + 'px'; document.body.offsetHeight }",
		"requests":      "for (;;) { const request = new XMLHttpRequest(); request.open('GET', '?', false); request.send() }",
		"caught in try": "for (;;) try { for (;;); } catch {} finally { continue }",
		"worker":        `new Worker(URL.createObjectURL(new Blob(['let n = 0;\nfor (;;) n++;'])))`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if failure := runLimited(t, script, 2e8).Failure; failure == nil || !strings.Contains(failure.Message, "did not end") || failure.Line != 2 {
				t.Errorf("the failure is %v", failure)
			}
		})
	}
}

func TestRunawayScriptGetsAnErrorThatNamesTheCause(t *testing.T) {
	t.Parallel()
	for script, cause := range map[string]string{
		"(function f() { f() })()":                                        "Maximum call stack",
		"'' + { toString() { return '' + this } }":                        "Maximum call stack",
		"onresize = () => dispatchEvent(new Event('resize')); onresize()": "Maximum call stack",
		"'x'.repeat(2 ** 33)":                                             "string length",
		"new ArrayBuffer(2 ** 40)":                                        "allocation failed",
		"new Array(2 ** 32 - 1).fill(0)":                                  "array length",
		"document.body.innerHTML = '<p>'.padEnd(65 << 20)":                "over the limit",
	} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			if err := runLimited(t, script, scheduler.DefaultTaskLimit).Err(false); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %.200v, want an error about %q", err, cause)
			}
		})
	}
}
