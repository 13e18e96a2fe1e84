package perf

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"miniagent/agent/fixture"
	"miniagent/scheduler/timeline"
)

func TestMain(m *testing.M) { fixture.RunSeeded(m, 200) }

const ms = time.Millisecond

// A stream writes records by hand, keeping the time.
type stream struct {
	timeline.Sink
	now time.Duration
	id  timeline.ID
}

func (s *stream) emit(r timeline.Record) {
	r.Time = s.now
	s.Record(&r)
}

func (s *stream) span(r timeline.Record, body func()) {
	s.id++
	r.ID, r.Edge, r.Start = s.id, timeline.Begin, s.now
	s.emit(r)
	body()
	r.Edge = timeline.End
	s.emit(r)
}

func (s *stream) pass(d time.Duration) func() { return func() { s.now += d } }

func (s *stream) task(source timeline.Source, body func()) {
	s.span(timeline.Record{Kind: timeline.Task, Source: source, Name: source.String(), Since: s.now}, body)
}

func (s *stream) script(line int, body func()) {
	s.span(timeline.Record{Kind: timeline.Script, Name: "callback", Text: timeline.UserCallback, At: at("app.js", line)}, body)
}

// input handles one event, which takes work and may change the page.
func (s *stream) input(name string, id int, stamp, work time.Duration, changes bool) {
	s.task(timeline.FromInput, func() {
		s.span(timeline.Record{Kind: timeline.Dispatch, Source: timeline.FromInput, Name: name, Text: "#go", Count: id, Since: stamp},
			func() { s.script(3, s.pass(work)) })
		if changes {
			s.emit(timeline.Record{Kind: timeline.FrameRequested})
		}
	})
}

func (s *stream) frame(layout, delay time.Duration) {
	s.task(timeline.FromRendering, func() {
		s.span(timeline.Record{Kind: timeline.Frame}, func() { s.span(timeline.Record{Kind: timeline.Layout}, s.pass(layout)) })
		s.emit(timeline.Record{Kind: timeline.Presented, Delay: delay, Count: 1})
	})
}

func (s *stream) force(read, write timeline.Stack) {
	s.span(timeline.Record{Kind: timeline.Layout, Name: "offsetWidth", Stack: read, Write: write}, s.pass(ms))
}

func at(url string, line int) timeline.Location { return timeline.Location{URL: url, Line: line} }

func analyse() (*Analysis, *stream) {
	a := NewAnalysis()
	return a, &stream{Sink: a}
}

func TestInteractionIsExplained(t *testing.T) {
	a, s := analyse()
	s.task(timeline.FromTimer, func() { s.script(9, s.pass(200*ms)) })
	s.input("pointerdown", 7, 100*ms, 0, true)
	s.input("click", 7, 100*ms, 120*ms, true)
	s.frame(16*ms, 4*ms)

	got, ok := a.INP()
	if !ok || got.Type != "click" || got.Duration != 240*ms ||
		got.InputDelay != 100*ms || got.Processing != 120*ms || got.PresentationDelay != 20*ms {
		t.Fatalf("INP = %+v", got)
	}
	if got.DelayedBy == nil || got.DelayedBy.Source != timeline.FromTimer {
		t.Errorf("delayed by %+v, want the timer", got.DelayedBy)
	}
	want := []Cost{{Scripting, at("app.js", 3), 120 * ms}, {Scripting, at("app.js", 9), 100 * ms}, {LayingOut, timeline.Location{}, 16 * ms}}
	if !slices.Equal(got.Costs, want) {
		t.Errorf("costs = %v, want %v", got.Costs, want)
	}
	if totals := a.Totals; totals.LongTasks != 2 || totals.Blocking != 220*ms || totals.Interactions != 1 {
		t.Errorf("totals = %+v", totals)
	}
}

func TestEventEndsWithItsTaskIfNothingChanged(t *testing.T) {
	a, s := analyse()
	s.input("keydown", 1, 0, 64*ms, false)
	s.now += time.Second
	s.frame(ms, 0)
	if got, _ := a.INP(); got.Duration != 64*ms {
		t.Errorf("INP = %v, want 64ms", got.Duration)
	}
}

func TestINPPassesOverOneInFifty(t *testing.T) {
	for count, want := range map[int]time.Duration{49: 400 * ms, 50: 304 * ms, 100: 8 * ms, 3 * MaxListed: 8 * ms} {
		a, s := analyse()
		for id := 1; id <= count; id++ {
			work := max(map[int]time.Duration{5: 400 * ms, 6: 304 * ms}[id], 8*ms)
			s.input("keydown", id, s.now, work, false)
		}
		if got, _ := a.INP(); got.Duration != want || a.Totals.Interactions != count || len(a.Interactions()) > MaxListed {
			t.Errorf("%d interactions: INP = %v, want %v; counted %d", count, got.Duration, want, a.Totals.Interactions)
		}
	}
}

func TestPhasesAddUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, s := analyse()
		length := rapid.Map(rapid.Int64Range(0, int64(90*ms)), func(n int64) time.Duration { return time.Duration(n) })
		for id := range rapid.IntRange(1, 12).Draw(t, "events") {
			stamp := max(0, s.now-length.Draw(t, "waited"))
			s.input("keydown", 1+id/2, stamp, length.Draw(t, "work"), rapid.Bool().Draw(t, "changes"))
			if rapid.Bool().Draw(t, "frame") {
				s.frame(length.Draw(t, "layout"), length.Draw(t, "delay"))
			}
		}
		for _, i := range a.Interactions() {
			if min(i.InputDelay, i.Processing, i.PresentationDelay) < 0 || i.InputDelay+i.Processing+i.PresentationDelay != i.Duration {
				t.Fatalf("%+v", i)
			}
		}
	})
}

func TestLongFrame(t *testing.T) {
	var m Monitor
	s := &stream{Sink: &m}
	s.input("click", 1, 0, 55*ms, true)
	s.task(timeline.FromTimer, func() {
		s.script(5, s.pass(60*ms))
		s.span(timeline.Record{Kind: timeline.Checkpoint}, s.pass(5*ms))
	})
	s.frame(20*ms, 0)
	if len(m.Buffered.LongFrames) != 1 {
		t.Fatalf("long frames = %+v", m.Buffered.LongFrames)
	}
	frame := m.Buffered.LongFrames[0]
	if frame.Duration != 140*ms || frame.BlockingDuration != 40*ms || frame.RenderStart != 120*ms ||
		len(frame.Scripts) != 2 || frame.Scripts[1].Duration != 65*ms {
		t.Errorf("frame = %+v", frame)
	}
	if len(m.Buffered.Paints) != 2 || len(m.Buffered.FirstInput) != 1 || m.InteractionCount != 1 {
		t.Errorf("buffered = %+v", m.Buffered)
	}
}

func TestSamplesClaimScriptTimeButNotLayout(t *testing.T) {
	a, s := analyse()
	s.task(timeline.FromTimer, func() {
		s.script(1, func() {
			s.now += 3 * ms
			s.force(timeline.Stack{at("app.js", 4)}, nil)
			s.emit(timeline.Record{Kind: timeline.Sample, Delay: 4 * ms, Stack: timeline.Stack{at("/vendor/x.js", 1), at("app.js", 2)}})
			s.now += 2 * ms
		})
	})
	want := []Cost{{Scripting, at("app.js", 2), 3 * ms}, {Scripting, at("app.js", 1), 2 * ms}, {ForcedLayout, at("app.js", 4), ms}}
	if got := a.Costs(); !slices.Equal(got, want) {
		t.Errorf("costs = %v, want %v", got, want)
	}
}

func TestThrashingNeedsRepeatsWithinATask(t *testing.T) {
	a, s := analyse()
	jquery := at("https://example.com/js/jquery-3.7.1.js", 900)
	for range 10 {
		s.task(timeline.FromTimer, func() { s.force(timeline.Stack{at("app.js", 20)}, nil) })
	}
	s.task(timeline.FromTimer, func() {
		for range 30 {
			s.force(timeline.Stack{jquery, at("app.js", 8)}, timeline.Stack{jquery, at("app.js", 5)})
		}
	})
	sites := a.ForcedSites()
	if len(sites) != 2 || a.Totals.ForcedLayouts != 40 {
		t.Fatalf("sites = %+v", sites)
	}
	if site := sites[0]; !site.Thrashing || site.Count != 30 || site.Read.Line != 8 || site.Write.Line != 5 || sites[1].Thrashing {
		t.Errorf("sites = %+v", sites)
	}
}

func TestOwnerOf(t *testing.T) {
	for address, want := range map[string]int{
		"http://localhost/app.js":                    ownCode,
		"http://localhost/react-app.js":              ownCode,
		"http://localhost/jquery.html":               ownCode,
		"http://localhost/app.min.js":                minifiedCode,
		"http://localhost/lib/jQuery-3.7.1.js":       libraryCode,
		"http://localhost/d3.v7.js":                  libraryCode,
		"https://unpkg.com/thing@1/index.js":         libraryCode,
		"webpack:///./node_modules/thing/measure.js": libraryCode,
	} {
		if got := ownerOf(address); got != want {
			t.Errorf("ownerOf(%q) = %d, want %d", address, got, want)
		}
	}
}

func TestPercentilesAreWithinOnePercent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		waits := rapid.SliceOfN(rapid.Int64Range(0, int64(time.Hour)), 1, 200).Draw(t, "waits")
		var h histogram
		for _, wait := range waits {
			h.add(time.Duration(wait))
		}
		slices.Sort(waits)
		want := time.Duration(waits[(len(waits)-1)/2])
		if got := h.percentile(0.5); (got - want).Abs() > want/100+time.Microsecond {
			t.Fatalf("median = %v, want %v", got, want)
		}
	})
}

func BenchmarkSmallTask(b *testing.B) {
	_, s := analyse()
	for b.Loop() {
		s.task(timeline.FromTimer, func() { s.script(1, func() { s.now += time.Microsecond }) })
	}
}
