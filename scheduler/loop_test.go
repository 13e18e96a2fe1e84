package scheduler_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"miniagent/agent/fixture"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

func TestMain(m *testing.M) { fixture.RunSeeded(m, 200) }

const ms = time.Millisecond

// A bench is a loop that keeps its records.
type bench struct {
	*scheduler.Loop
	records []timeline.Record
}

func newBench() *bench {
	b := &bench{Loop: scheduler.New(new(timeline.Recorder))}
	b.Recorder.Add(timeline.SinkFunc(func(r *timeline.Record) { b.records = append(b.records, *r) }))
	return b
}

func (b *bench) work(d time.Duration) func() { return func() { b.Clock.Charge(float64(d)) } }

// tasks runs the loop to rest, and returns the tasks that began.
func (b *bench) tasks() []timeline.Record {
	b.RunUntil(scheduler.Never)
	return slices.DeleteFunc(slices.Clone(b.records), func(r timeline.Record) bool {
		return r.Kind != timeline.Task || r.Edge != timeline.Begin
	})
}

func (b *bench) expectOrder(t *testing.T, want string) {
	t.Helper()
	var names []string
	for _, task := range b.tasks() {
		names = append(names, task.Name)
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("tasks ran as %q, want %q", got, want)
	}
}

func after(d time.Duration) scheduler.Delay { return scheduler.Delay{Asked: d, Granted: d} }

func nothing() {}

func TestChromiumPolicy(t *testing.T) {
	task := func(source timeline.Source, priority timeline.Priority, order uint64) scheduler.Candidate {
		return scheduler.Candidate{Source: source, Priority: priority, Order: order}
	}
	message := task(timeline.FromMessage, timeline.Normal, 2)
	frame := task(timeline.FromRendering, timeline.Normal, 3)
	input := task(timeline.FromInput, timeline.Highest, 4)
	urgent := task(timeline.FromPostTask, timeline.High, 5)
	timer := scheduler.Candidate{Source: timeline.FromTimer, Priority: timeline.Normal, Order: 1, Delayed: true}
	type ready = []scheduler.Candidate
	for _, c := range []struct {
		name   string
		view   scheduler.View
		index  int
		reason timeline.Reason
	}{
		{"alone", scheduler.View{Ready: ready{message}}, 0, timeline.OnlyTask},
		{"age", scheduler.View{Ready: ready{message, timer, frame}}, 1, timeline.Oldest},
		{"priority", scheduler.View{Ready: ready{timer, urgent}}, 1, timeline.HigherPriority},
		{"input", scheduler.View{Ready: ready{timer, urgent, input}}, 2, timeline.InputFirst},
		{"frame after input", scheduler.View{Ready: ready{urgent, frame}, InputAwaitsFrame: true}, 1, timeline.FrameAfterInput},
		{"pause after input", scheduler.View{Ready: ready{urgent}, InputAwaitsFrame: true, SinceInput: 49 * ms}, scheduler.Wait, 0},
		{"end of the pause", scheduler.View{Ready: ready{urgent}, InputAwaitsFrame: true, SinceInput: 50 * ms}, 0, timeline.OnlyTask},
		{"frame in its turn", scheduler.View{Ready: ready{urgent, frame}, SinceFrame: 100 * ms}, 0, timeline.HigherPriority},
		{"starved frame", scheduler.View{Ready: ready{urgent, frame}, SinceFrame: 101 * ms}, 1, timeline.FrameOverdue},
		{"timers held back", scheduler.View{Ready: ready{timer, message}, Overtakes: 3}, 1, timeline.TimersHeldBack},
	} {
		if index, choice := scheduler.Chromium(&c.view); index != c.index || choice.Reason != c.reason {
			t.Errorf("%s: chose %d for reason %d, want %d for %d", c.name, index, choice.Reason, c.index, c.reason)
		}
	}
}

func TestFirstComeIgnoresPriority(t *testing.T) {
	b := newBench()
	b.Policy = scheduler.FirstCome
	b.NewQueue(timeline.FromIdle, timeline.BestEffort).Post("idle", nothing)
	b.NewQueue(timeline.FromPostTask, timeline.Low).Post("background", nothing)
	b.NewQueue(timeline.FromInput, timeline.Highest).Post("click", nothing)
	b.expectOrder(t, "background click idle")
}

func TestArrivalDuringATaskKeepsItsOwnTime(t *testing.T) {
	b := newBench()
	input := b.NewQueue(timeline.FromInput, timeline.Highest)
	timers := b.NewQueue(timeline.FromTimer, timeline.Normal)
	timers.Post("long", b.work(300*ms))
	timers.Post("next", nothing)
	b.At(120*ms, func() { input.Post("click", nothing) })
	click := b.tasks()[1]
	if click.Name != "click" || click.Since != 120*ms || click.Time != 300*ms {
		t.Errorf("second task is %s, queued at %v and run at %v", click.Name, click.Since, click.Time)
	}
	if want := "Input has the highest priority, so it went ahead of the waiting timer task."; click.Explain() != want {
		t.Errorf("explained as %q", click.Explain())
	}
}

func TestDueTimerJoinsBehindWhatTheTaskPosted(t *testing.T) {
	b := newBench()
	timers := b.NewQueue(timeline.FromTimer, timeline.Normal)
	messages := b.NewQueue(timeline.FromMessage, timeline.Normal)
	messages.Post("first", func() {
		timers.PostAfter(after(ms), "timer", nothing)
		b.work(10 * ms)()
		messages.Post("message", nothing)
	})
	b.expectOrder(t, "first message timer")
}

func TestAdoptKeepsAge(t *testing.T) {
	b := newBench()
	low, high := b.NewQueue(timeline.FromPostTask, timeline.Low), b.NewQueue(timeline.FromPostTask, timeline.High)
	a := low.Post("a", nothing)
	high.Post("b", nothing)
	low.Post("stays", nothing)
	c := low.Post("c", nothing)
	high.Post("d", nothing)
	high.Adopt([]*scheduler.Task{c, a})
	b.expectOrder(t, "a b c d stays")
}

func TestClosedQueueRunsNothing(t *testing.T) {
	b := newBench()
	queue := b.NewQueue(timeline.FromTimer, timeline.Normal)
	queue.Post("ready", nothing)
	queue.PostAfter(after(ms), "delayed", nothing)
	queue.Close()
	queue.Post("late", nothing)
	b.expectOrder(t, "")
}

func TestEndlessTaskStopsTheLoop(t *testing.T) {
	b := newBench()
	b.TaskLimit = 1e6
	b.NewQueue(timeline.FromTimer, timeline.Normal).Post("spin", func() {
		for b.Err() == nil {
			b.Clock.Exert(1000)
			b.Clock.Charge(1000)
		}
	})
	if outcome := b.RunUntil(scheduler.Never); outcome != scheduler.Stopped || !errors.Is(b.Err(), scheduler.ErrEndlessTask) {
		t.Errorf("outcome %d, error %v", outcome, b.Err())
	}
}

func TestTooManyTasksStopTheLoop(t *testing.T) {
	loop := scheduler.New(new(timeline.Recorder))
	queue := loop.NewQueue(timeline.FromMessage, timeline.Normal)
	for range scheduler.MaxTasks + 1 {
		queue.Post("flood", nothing)
	}
	if !errors.Is(loop.Err(), scheduler.ErrTooManyTasks) {
		t.Errorf("error %v", loop.Err())
	}
}

func TestWorkerRunsBesideTheMainThread(t *testing.T) {
	b := newBench()
	worker := b.Spawn("worker.js")
	inbox, workerInbox := b.NewQueue(timeline.FromMessage, timeline.Normal), worker.NewQueue(timeline.FromMessage, timeline.Normal)
	workerInbox.PostFrom(b.Loop, "compute", func() {
		worker.Clock.Charge(float64(100 * ms))
		inbox.PostFrom(worker, "result", nothing)
	})
	b.NewQueue(timeline.FromTimer, timeline.Normal).PostAfter(after(20*ms), "timer", b.work(30*ms))
	b.expectOrder(t, "compute timer result")
	if now := b.Clock.Now(); now < 100*ms || now > 101*ms {
		t.Errorf("rested at %v; the two threads should overlap", now)
	}
	b.Stop(scheduler.ErrTerminated)
}

func TestEndlessWorkerCanBeTerminated(t *testing.T) {
	b := newBench()
	worker := b.Spawn("worker.js")
	unwound := false
	worker.NewQueue(timeline.FromMessage, timeline.Normal).PostFrom(b.Loop, "spin", func() {
		for worker.Err() == nil {
			worker.Clock.Charge(1000)
		}
		unwound = true
	})
	b.NewQueue(timeline.FromTimer, timeline.Normal).PostAfter(after(5*ms), "terminate", func() { worker.Stop(scheduler.ErrTerminated) })
	if outcome := b.RunUntil(scheduler.Never); outcome != scheduler.Rested || !unwound {
		t.Errorf("outcome %d, unwound %v", outcome, unwound)
	}
}

// Whatever is posted and cancelled, and on whichever thread: time never runs
// backwards, a queue is first in first out, and no timer is early.
func TestOrderingRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := newBench()
		defer b.Stop(scheduler.ErrTerminated)
		worker := b.Spawn("worker.js")
		queues := []*scheduler.Queue{
			b.NewQueue(timeline.FromInput, timeline.Highest), b.NewQueue(timeline.FromTimer, timeline.Normal),
			b.NewQueue(timeline.FromMessage, timeline.Normal), b.NewQueue(timeline.FromPostTask, timeline.Low),
			worker.NewQueue(timeline.FromNetwork, timeline.Normal),
		}
		wanted := 0
		for i := range rapid.IntRange(1, 40).Draw(t, "tasks") {
			queue := rapid.SampledFrom(queues).Draw(t, "queue")
			when := time.Duration(rapid.IntRange(0, 20).Draw(t, "when")) * ms
			length := rapid.IntRange(0, 5000).Draw(t, "length")
			name, run := fmt.Sprint(i), func() { queue.Loop().Clock.Charge(float64(length) * 1000) }
			switch rapid.IntRange(0, 2).Draw(t, "how") {
			case 0:
				b.At(when, func() { queue.PostFrom(b.Loop, name, run) })
				wanted++
			case 1:
				queue.PostAfter(after(when), name, run)
				wanted++
			default:
				queue.PostAfter(after(when), name, run).Cancel()
			}
		}
		if ran := len(b.tasks()); ran != wanted {
			t.Fatalf("%d tasks ran, want %d", ran, wanted)
		}
		latest, lastRun, due := map[timeline.Thread]time.Duration{}, map[timeline.Source]timeline.ID{}, map[timeline.ID]time.Duration{}
		for _, r := range b.records {
			if r.Time < latest[r.Thread] {
				t.Fatalf("time ran backwards at %+v", r)
			}
			latest[r.Thread] = r.Time
			if r.Kind == timeline.TimerArmed {
				due[r.ID] = r.Time + r.Delay
			}
			if r.Kind == timeline.Task && r.Edge == timeline.Begin {
				if r.ID < lastRun[r.Source] || r.Time < due[r.Cause] {
					t.Fatalf("ran out of turn: %+v", r)
				}
				lastRun[r.Source] = r.ID
			}
		}
	})
}

func BenchmarkTask(b *testing.B) {
	loop := scheduler.New(new(timeline.Recorder))
	queue := loop.NewQueue(timeline.FromMessage, timeline.Normal)
	for b.Loop() {
		queue.Post("task", nothing)
		loop.Turn(scheduler.Never)
	}
}
