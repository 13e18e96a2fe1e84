package steps_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"miniagent/agent"
	"miniagent/agent/report"
	"miniagent/agent/steps"
)

func run(t *testing.T, page string, script steps.Script) (console string, result *report.Report) {
	t.Helper()
	result, err := agent.Run(t.Context(), page, agent.Options{Script: script})
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, message := range result.Console {
		lines = append(lines, message.Text)
	}
	return strings.Join(lines, "; "), result
}

func play(t *testing.T, markup, text string) (string, *report.Report) {
	t.Helper()
	page := filepath.Join(t.TempDir(), "index.html")
	script, err := steps.Parse("input", text)
	if err == nil {
		err = os.WriteFile(page, []byte("<!doctype html><script>const log = console.log</script>"+markup), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	return run(t, page, script)
}

func TestVerbs(t *testing.T) {
	for _, test := range []struct{ name, markup, steps, want string }{
		{"pace", `<button onclick="log(Math.round(event.timeStamp / 50) * 50)">b</button>`,
			"click button\nclick button\n+50ms click button\nwait 1s\nclick button", "500; 700; 750; 2150"},
		{"double click", `<p onclick="log(event.detail)" ondblclick="log('double')">p`, "dblclick p", "1; 2; double"},
		{"right click", `<p onclick="log('click')" oncontextmenu="log('menu')">p`, "rightclick p", "menu"},
		{"below the fold", `<div style="height: 3000px"></div><button onclick="log(scrollY > 2000)">b</button>`, "click button", "true"},
		{"inside a scroller", `<div style="height: 50px; overflow: auto"><p style="height: 200px"></p><button onclick="log('hit')">b</button></div>`,
			"click button", "hit"},
		{"larger than the viewport", `<div style="height: 3000px" onclick="log('hit')"></div>`, "click div", "hit"},
		{"a link that wraps", `<p style="width: 100px">some words <a onclick="log('hit')">a b cd</a> more words`, "click a", "hit"},
		{"the first that is displayed", `<b hidden>a</b><b onclick="log('hit')">b</b>`, "click b", "hit"},
		{"late target", `<script>setTimeout(() => document.body.innerHTML = '<p onclick="log(1)">p', 3000)</script>`, "click p", "1"},
		{"type", `<input autofocus oninput="log(value)">`, "type é!\npress Backspace", "é; é!; é"},
		{"chord", `<body onkeydown="log(event.key, event.ctrlKey)" onkeyup="log('up', event.key)">`,
			"press Control+k", "Control true; k true; up k; up Control"},
		{"drag to", `<p id=a onpointerdown="log('down')">a<p id=b onpointerup="log('up')">b`, "drag #a to #b", "down; up"},
		{"drag by", `<p>a<script>let from; onmousedown = (e) => from = e.x; onmouseup = (e) => log(e.x - from)</script>`, "drag p by 120,0", "120"},
		{"scroll", `<body style="height: 3000px" onscroll="log(scrollY)">`, "scroll 300", "300"},
		{"hide and show", `<script>document.onvisibilitychange = () => log(document.hidden)</script>`, "hide\nshow", "true; false"},
		{"resize", `<body onresize="log(innerWidth, innerHeight)">`, "resize 320x480", "320 480"},
		{"expect", `<script>setTimeout(() => { document.body.className = 'on'; log('on') }, 2000); onkeyup = () => log('key')</script>`,
			"expect .on\npress a", "on; key"},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, result := play(t, test.markup, test.steps)
			if err := result.Err(false); err != nil || got != test.want {
				t.Errorf("the page logs %q, want %q; error: %v", got, test.want, err)
			}
		})
	}
}

func TestFailedStepsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"wait 1s\nclick #none":    "input:2: click #none: nothing matches the selector after 5s",
		"click p\n+5ms hover b":   "input:2: +5ms hover b: the element that matches is still not displayed after 5s",
		"expect .done":            "input:1: expect .done: nothing matches the selector after 5s",
		"drag p to #nowhere else": "input:1: drag p to #nowhere else: nothing matches the selector after 5s",
	} {
		_, result := play(t, "<p>p<b hidden>b</b>", text)
		if result.Status(true) != report.PageFailed || result.Failure.Message != want {
			t.Errorf("%q fails with %v, want %q", text, result.Failure, want)
		}
	}
}

func TestRecordingPlaysUnchanged(t *testing.T) {
	script, err := steps.ReadFile("testdata/flow.json")
	if err != nil {
		t.Fatal(err)
	}
	got, result := run(t, "testdata/flow.html", script)
	const want = "width 640; click 5; change name Ada; change size l; change volume 70; hover; dblclick; contextmenu; " +
		"scrolled 250; width 320; next /next.html"
	if err := result.Err(false); err != nil || got != want {
		t.Errorf("the page logs\n%s, want\n%s; error: %v", got, want, err)
	}
	if len(result.Unsupported) != 2 {
		t.Errorf("unsupported: %v, want the network conditions and the custom step", result.Unsupported)
	}
}
