package tasksources_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

const ms = time.Millisecond

// A tab is a loop with the sources that depend on one another.
type tab struct {
	*scheduler.Loop
	timers  *tasksources.Timers
	frames  *tasksources.Frames
	input   *tasksources.Input
	idle    *tasksources.Idle
	onFrame func()
	onInput func(tasksources.InputEvent)
	log     []string
}

func newTab() *tab {
	t := &tab{Loop: scheduler.New(new(timeline.Recorder)), onFrame: func() {}}
	t.timers = tasksources.NewTimers(t.Loop)
	t.frames = tasksources.NewFrames(t.Loop, func(time.Duration, int) {
		t.input.Flush()
		t.note("frame")
		t.onFrame()
	})
	t.input = tasksources.NewInput(t.Loop, t.frames, func(e tasksources.InputEvent) { t.onInput(e) })
	t.idle = tasksources.NewIdle(t.Loop, t.frames)
	t.OnIdle = t.idle.StartPeriod
	return t
}

func (t *tab) note(what string) {
	t.log = append(t.log, fmt.Sprintf("%s@%d", what, t.Clock.Now().Milliseconds()))
}

func (t *tab) noting(what string) func() { return func() { t.note(what) } }

func (t *tab) work(d time.Duration) { t.Clock.Charge(float64(d)) }

func (t *tab) send(at time.Duration, event tasksources.InputEvent) {
	t.At(at, func() { t.input.Deliver(event) })
}

func (t *tab) expect(test *testing.T, limit time.Duration, want string) {
	test.Helper()
	t.RunUntil(limit)
	if got := strings.Join(t.log, " "); got != want {
		test.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestSeventhNestedTimerIsClamped(t *testing.T) {
	const want = "t@0 t@0 t@0 t@0 t@0 t@0 t@4 t@8"
	nested := newTab()
	var again func()
	again = func() {
		nested.note("t")
		nested.timers.Set(again, 0, false)
	}
	nested.timers.Set(again, 0, false)
	nested.expect(t, 10*ms, want)

	interval := newTab()
	interval.timers.Set(interval.noting("t"), 0, true)
	interval.expect(t, 10*ms, want)
}

func TestIntervalKeepsItsBeatAndSkipsWhatItMissed(t *testing.T) {
	tab := newTab()
	tab.timers.Set(tab.noting("t"), 50*ms, true)
	tab.timers.Set(func() { tab.work(170 * ms) }, 60*ms, false)
	tab.expect(t, 310*ms, "t@50 t@230 t@250 t@300")
}

func TestHiddenPageWakesOnceASecondThenOnceAMinute(t *testing.T) {
	tab := newTab()
	tab.timers.SetHidden(true)
	tab.timers.Set(tab.noting("t"), 100*ms, true)
	tab.timers.Set(tab.noting("zero"), 0, false)
	tab.expect(t, 2500*ms, "zero@0 t@1000 t@2000")
	tab.RunUntil(60*time.Second + ms)
	tab.log = nil
	tab.expect(t, 130*time.Second, "t@120000")
	tab.timers.SetHidden(false)
	tab.expect(t, 130*time.Second+150*ms, "t@120000 t@130000 t@130100")
}

func TestAnimationGetsSixtyFramesASecond(t *testing.T) {
	for work, want := range map[time.Duration]int{0: 60, 10 * ms: 60, 20 * ms: 50} {
		tab := newTab()
		tab.onFrame = func() {
			tab.frames.Request()
			tab.work(work)
		}
		tab.frames.Request()
		tab.RunUntil(time.Second)
		if len(tab.log) != want {
			t.Errorf("%v of work a frame gave %d frames, want %d", work, len(tab.log), want)
		}
	}
}

func TestFrameFollowsAClickBeforeItsTimer(t *testing.T) {
	tab := newTab()
	tab.onInput = func(tasksources.InputEvent) {
		tab.timers.Set(tab.noting("timer"), 0, false)
		tab.frames.Request()
		tab.work(2 * ms)
	}
	tab.send(101*ms, tasksources.InputEvent{Kind: tasksources.MouseDown})
	// The second press falls in a refresh that has had its frame.
	tab.send(105*ms, tasksources.InputEvent{Kind: tasksources.MouseDown})
	tab.expect(t, scheduler.Never, "frame@103 timer@103 frame@116 timer@116")
}

func TestMovesWaitForTheFrameUnlessAPressFollows(t *testing.T) {
	tab := newTab()
	tab.onInput = func(e tasksources.InputEvent) { tab.note(fmt.Sprintf("%s(%v,%v)", e.Kind, e.X, e.DeltaY)) }
	tab.frames.Request()
	tab.send(1*ms, tasksources.InputEvent{Kind: tasksources.MouseMove, X: 1})
	tab.send(2*ms, tasksources.InputEvent{Kind: tasksources.Wheel, DeltaY: 10})
	tab.send(3*ms, tasksources.InputEvent{Kind: tasksources.MouseMove, X: 2})
	tab.send(4*ms, tasksources.InputEvent{Kind: tasksources.Wheel, DeltaY: 5})
	tab.send(20*ms, tasksources.InputEvent{Kind: tasksources.MouseMove, X: 3})
	tab.send(21*ms, tasksources.InputEvent{Kind: tasksources.MouseDown, X: 3})
	tab.expect(t, scheduler.Never, "frame@0 mouse move(2,0)@16 wheel(0,15)@16 frame@16 mouse move(3,0)@21 mouse down(3,0)@21 frame@33")
}

func TestIdlePeriods(t *testing.T) {
	tab := newTab()
	var remaining []time.Duration
	var again func(tasksources.IdleDeadline)
	again = func(deadline tasksources.IdleDeadline) {
		tab.note("idle")
		remaining = append(remaining, deadline.Remaining())
		tab.idle.Request(again, 0)
	}
	tab.idle.Request(again, 0)
	tab.timers.Set(tab.noting("timer"), 70*ms, false)
	tab.expect(t, 100*ms, "idle@0 idle@50 timer@70 idle@70")
	if want := []time.Duration{50 * ms, 20 * ms, 50 * ms}; !slices.Equal(remaining, want) {
		t.Errorf("deadlines %v, want %v", remaining, want)
	}
}

func TestPostedTasksFollowTheirGroup(t *testing.T) {
	tab := newTab()
	posted := tasksources.NewPosted(tab.Loop)
	group := &tasksources.PriorityGroup{Priority: tasksources.Background}
	posted.Post(tasksources.UserVisible, nil, 0, tab.noting("visible"))
	posted.Post(tasksources.UserVisible, group, 0, tab.noting("moved"))
	posted.Post(tasksources.UserBlocking, nil, 0, tab.noting("blocking"))
	posted.Yield(tasksources.UserVisible, nil, tab.noting("yield"))
	posted.SetPriority(group, tasksources.UserBlocking)
	tab.expect(t, scheduler.Never, "moved@0 blocking@0 yield@0 visible@0")
}
