package lab

import (
	"bytes"
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"miniagent/agent"
	"miniagent/agent/lab/history"
	"miniagent/agent/steps"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

func TestStepsForwardAndBack(t *testing.T) {
	u := open(t, Config{})
	u.click("demo:ordering")
	u.awaitLoad()
	u.awaitRest()
	u.pause()
	blank := u.picture("stage")
	u.clickPage()
	u.await("queue-input", "mouse down")

	u.step(1)
	u.expectIn("stack", "run app.js:2", "input task")
	u.expectIn("inspector", "Queued by the user's input", "Why it ran:")
	u.step(1)
	panels := []string{"stack", "microtasks", "queues", "console", "line"}
	second := u.Outline()
	u.expectIn("stack", "microtask then")
	u.expectIn("microtasks", "queueMicrotask :10")
	u.expectIn("queue-timer", "setTimeout :5")
	u.expectIn("console", "script ends")

	u.click("by-frame")
	u.step(1)
	u.expectIn("console", "promise 2", "animation frame")
	u.expectIn("inspector", "A frame follows a click or key at once, so the timer task had to wait.")
	if bytes.Equal(u.picture("stage"), blank) {
		t.Error("the frame did not change the page's pixels")
	}

	u.click("by-callback")
	u.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft")
	for _, panel := range panels {
		u.expect(panel, second[panel].Text)
	}
	if !bytes.Equal(u.picture("stage"), blank) {
		t.Error("stepping back did not bring back the page's pixels")
	}

	u.press(" ")
	u.await("console", "timer task")
	u.await("clock", "live")
}

func TestStepsByLineInThePagesOwnCode(t *testing.T) {
	u := open(t, Config{Page: "demo:await-splits"})
	u.awaitRest()
	u.pause()
	u.clickPage()
	u.click("by-line")
	var lines []string
	for range 9 {
		u.step(1)
		number, _, _ := strings.Cut(u.text("line"), " ")
		lines = append(lines, number)
	}
	// Into brew as far as its await, back to the listener, and into brew again.
	if got, want := strings.Join(lines, " "), "11 12 13 2 3 14 4 5 6"; got != want {
		t.Errorf("stepped through lines %s, want %s", got, want)
	}
}

func TestPausedTimeAndAHeldButtonDoNotCount(t *testing.T) {
	u := open(t, Config{Page: writePage(t, "", "busy(100); b.textContent = 'done'")})
	u.awaitRest()
	u.mouse(tasksources.MouseDown, u.onPage(50, 50))
	u.await("interactions", "#b")
	held := u.locked(func() bool { return u.tab.status.Now > u.tab.history.EndTime()+300*time.Millisecond })
	u.until("time to pass", held)
	u.press("F8")
	u.awaitPause()
	u.mouse(tasksources.MouseUp, u.onPage(50, 50))
	u.step(1)
	time.Sleep(300 * time.Millisecond)
	u.click("play")
	u.await("interactions", "click #b")
	u.awaitRest()
	if got := u.text("inp"); got != "104 ms good" && got != "112 ms good" {
		t.Errorf("INP shows %q for 100 ms of work", got)
	}
}

func TestAnswersDuringAndStopsWhatDoesNotEnd(t *testing.T) {
	for name, script := range map[string]string{
		"a long task":          "busy(5000)",
		"an endless loop":      "busy(60); for (let i = 0; ; i++);",
		"a microtask chain":    "busy(60); (function again() { Promise.resolve().then(again) })()",
		"a builtin that hangs": "busy(60); new Array(2**32-1).includes(1)",
	} {
		t.Run(name, func(t *testing.T) {
			u := open(t, Config{Page: writePage(t, "", script)})
			u.awaitRest()
			u.clickPage()
			u.await("foot", "Blocked for")
			u.press("F1")
			u.expectIn("shortcuts", "Step back")
			u.press("Escape")
			u.click("stop")
			u.await("ending", "You stopped it")
			u.click("reload-page")
			u.awaitLoad()
			u.expect("ending", "")
		})
	}
}

func TestPausesInsideAnEndlessChain(t *testing.T) {
	u := open(t, Config{Page: writePage(t, "", "(function again() { queueMicrotask(again) })()")})
	u.awaitRest()
	u.clickPage()
	u.await("stack", "input task")
	u.pause()
	u.step(2)
	u.expectIn("stack", "microtask queueMicrotask", "input task")
}

func TestOutlivesThePagesProcess(t *testing.T) {
	page := writePage(t, "", "console.log('last words'); for (const all = []; ; ) all.push(new Uint8Array(1 << 22).fill(1))")
	u := open(t, Config{Page: page, MaxMemory: 100 << 20})
	u.awaitRest()
	u.clickPage()
	u.await("ending", "memory")
	u.expectIn("console", "last words")
	u.click("look-back")
	u.expectIn("stack", "input task")
	u.expect("ending", "")
}

func TestThrashingIsMarked(t *testing.T) {
	u := open(t, Config{Page: "demo:layout-thrashing"})
	u.awaitRest()
	u.clickPage()
	u.await("interactions", "click #interleaved")
	u.awaitRest()
	u.expectIn("source", "bar.offsetWidth", "read forced 599 layouts", "write made the layout stale for app.js:4")

	u.click("interaction-1")
	u.expectIn("inspector", "long task")
	flashing := u.picture("stage")
	if u.press("f"); bytes.Equal(u.picture("stage"), flashing) {
		t.Error("no box that was laid out is marked")
	}
}

func TestSavedInputGivesTheSameINPWithoutAWindow(t *testing.T) {
	u := open(t, Config{Page: "demo:input-first"})
	u.click("device")
	u.click("policy")
	u.clickPage()
	u.await("queue-timer", "setTimeout")
	u.clickAt(u.onPage(190, 95))
	u.await("interactions", "#like") // named for its longest event, which is the press if a frame follows that
	u.awaitRest()
	u.expectIn("console", "liked ahead of 0 jobs")
	u.click("save-steps")
	u.await("notice", "miniagent run demo:input-first --steps input-first.steps --device mid-range-phone --policy fifo")

	script, err := steps.ReadFile(filepath.Join(u.saved, "input-first.steps"))
	if err != nil {
		t.Fatal(err)
	}
	result, err := agent.Run(t.Context(), "demo:input-first", agent.Options{Script: script, Device: "mid-range-phone", Policy: "fifo"})
	if err != nil {
		t.Fatal(err)
	}
	u.expectIn("inp", length(time.Duration(result.INP.Value)*time.Millisecond))

	u.click("save-trace")
	u.await("notice", "Saved input-first.trace.json")
	var trace struct{ TraceEvents []struct{ Name string } }
	content, err := os.ReadFile(filepath.Join(u.saved, "input-first.trace.json"))
	if err == nil {
		err = json.Unmarshal(content, &trace)
	}
	if timers := strings.Count(string(content), `"source":"timer"`); err != nil || timers != 60 {
		t.Errorf("the trace has %d timers, want 60 (%v)", timers, err)
	}
}

func TestReloadsOnSaveAndComparesINP(t *testing.T) {
	page := writePage(t, "", "busy(297); console.log('slow')")
	u := open(t, Config{Page: page})
	u.awaitRest()
	u.clickPage()
	u.await("inp", "needs improvement")
	u.awaitRest()
	before := strings.TrimSuffix(u.text("inp"), " needs improvement")
	writePage(t, page, "console.log('quick')")
	u.await("console", "quick")
	u.await("inp", "good was "+before)
}

func TestOpensWhatIsDropped(t *testing.T) {
	u := open(t, Config{})
	u.Open(filepath.Join(t.TempDir(), "missing.html"))
	u.await("notice", "missing.html")
	u.Open(writePage(t, "", `console.log('<b>as text</b>'); missing()`))
	u.awaitLoad()
	u.awaitRest()
	u.clickPage()
	u.await("console", "missing is not defined at index.html:4")
	u.expectIn("console", "<b>as text</b>")
}

func TestKeysGoToThePageAfterAClick(t *testing.T) {
	u := open(t, Config{Page: writePage(t, "", "onkeydown = (e) => console.log('key', e.key)")})
	u.awaitRest()
	u.clickPage()
	u.press("x")
	u.await("console", "key x")
	u.press("F6", "x")
	u.await("ending", "stopped")
}

func TestAHiddenTabGetsNoFrames(t *testing.T) {
	u := open(t, Config{Page: "demo:background-throttling"})
	u.awaitRest()
	u.clickAt(u.onPage(45, 118))
	u.await("waiting", "setInterval 100 ms")
	u.click("hide")
	u.await("waiting", "throttled")
	u.click("show")
	u.await("console", "ticks, 0 frames")
}

func TestShowsTheClampAndRequests(t *testing.T) {
	u := open(t, Config{Page: writePage(t, "", "fetch('?delay=500'); (function again() { setTimeout(again) })()")})
	u.awaitRest()
	u.pause()
	u.clickPage()
	u.click("by-task")
	u.until("the clamp", func() bool {
		u.step(1)
		return strings.Contains(u.text("inspector"), "timer") && u.locked(func() bool {
			return u.transport.present()-u.tab.history.Lanes.Input.Spans[0].Start > 12*time.Millisecond
		})()
	})
	u.expectIn("inspector", "Queued by a timer set at index.html:4 in the task “setTimeout”")
	u.locked(func() bool {
		u.transport.seekTime(u.transport.present() - time.Millisecond)
		u.stale = true
		return true
	})()
	u.see()
	u.expectIn("waiting", "setTimeout 0 ms clamped to 4 ms level", "1 in flight", "GET")
}

func TestAnAnimationGetsEveryFrameAndTheTimelineScrubs(t *testing.T) {
	u := open(t, Config{Page: writePage(t, "", `const began = performance.now(); let frames = 0;
		requestAnimationFrame(function draw(now) {
			b.textContent = ++frames;
			if (frames <= 60) requestAnimationFrame(draw); else console.log('took', Math.round((performance.now() - began) / 100) / 10, 's');
		})`)})
	u.awaitRest()
	u.clickPage()
	u.await("console", "took 1 s")
	u.awaitRest()

	var frames []history.Span
	u.locked(func() bool { frames = u.tab.history.Lanes.Frames.Spans; return true })()
	at := func(span history.Span) image.Point {
		return image.Pt(int(u.timeline.x(span.Start)), u.Outline()["lanes"].Bounds.Max.Y-20)
	}
	u.mouse(tasksources.MouseDown, at(frames[len(frames)-20]))
	u.expectIn("inspector", "update the rendering", "Queued for a frame")
	u.expectIn("clock", "ago")
	u.expect("console", "Nothing logged.")
	later := u.picture("stage")
	if u.mouse(tasksources.MouseMove, at(frames[len(frames)-40])); bytes.Equal(u.picture("stage"), later) {
		t.Error("scrubbing did not change the page's pixels")
	}
}

func TestShowsNodesPhasesAndPool(t *testing.T) {
	u := open(t, Config{Page: "demo:node-saturated-pool"})
	u.await("clock", "ended")
	u.press("Home", "4", "ArrowRight", "ArrowRight")
	u.expectIn("phases", "timers setTimeout and setInterval now")
	u.expectIn("pool", "thread 4 crypto.pbkdf2", "waiting crypto.pbkdf2 crypto.pbkdf2")

	u.click("gallery")
	u.click("demo:node-four-queues")
	u.await("clock", "ended")
	u.press("Home", "1")
	u.until("a tick", func() bool {
		u.press("ArrowRight")
		return strings.Contains(u.text("ticks"), "process.nextTick")
	})
}

func TestSaysWhenHistoryIsDropped(t *testing.T) {
	u := longHistory(t, 2<<20)
	u.expectIn("dropped", "was dropped")
	u.press("Home")
	u.expectIn("clock", "ago")
}

func TestRefusesWhatItCannotShow(t *testing.T) {
	for want, config := range map[string]Config{
		"no demo is called": {Page: "demo:nothing"},
		"model clock":       {Options: agent.Options{RealClock: true}},
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

// longHistory opens a page, stops it, and fills a history beyond a limit with frames.
func longHistory(t testing.TB, limit int) *user {
	u := open(t, Config{Page: "demo:animation"})
	u.awaitRest()
	u.click("stop")
	u.await("ending", "stopped")
	u.locked(func() bool {
		h := history.New(limit)
		for n := timeline.ID(1); h.Start() == 0; n += 2 {
			start := time.Duration(n) * 4 * time.Millisecond
			task := timeline.Record{Kind: timeline.Task, ID: n, Source: timeline.FromTimer, Name: "setTimeout", Start: start, Since: start}
			script := timeline.Record{Kind: timeline.Script, ID: n + 1, Start: start}
			for i, r := range []timeline.Record{task, script, script, task} {
				r.Edge, r.Time = timeline.Begin+timeline.Edge(i/2), start+time.Duration(i)*time.Millisecond
				h.Record(&r)
			}
		}
		u.tab.history, u.stale = h, true
		return true
	})()
	u.see()
	return u
}

// BenchmarkScrub is one move of the pointer along a full history, all of it in view, to pixels.
func BenchmarkScrub(b *testing.B) {
	u := longHistory(b, history.DefaultLimit)
	u.timeline.frame(u.tab.history.StartTime(), u.tab.history.EndTime())
	lanes := u.Outline()["lanes"].Bounds
	at := image.Pt(lanes.Min.X+300, lanes.Max.Y-20)
	u.mouse(tasksources.MouseDown, at)
	for i := 0; b.Loop(); i++ {
		u.mouse(tasksources.MouseMove, at.Add(image.Pt(i*37%400, 0)))
	}
	b.ReportMetric(float64(u.tab.history.End()-u.tab.history.Start()), "records")
}
