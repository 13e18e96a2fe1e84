package steps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"miniagent/dom"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// The pace of steps, in page time.
const (
	// FirstPause comes between load and the first step.
	FirstPause = 500 * time.Millisecond
	// Pause comes between the handling of a step and the next one.
	Pause = 200 * time.Millisecond
	// DefaultTimeout is how long a step waits for its target.
	DefaultTimeout = 5 * time.Second

	keyInterval   = 100 * time.Millisecond
	retryInterval = 50 * time.Millisecond
	// Reaction is the time from finding a target to the input. Without it, input
	// would always land in the gap between two tasks, and never have to wait.
	Reaction = 2 * time.Millisecond
	// glanceInterval is how often the target of a step at a fixed time is looked for.
	glanceInterval = 8 * time.Millisecond
)

// A Tab is what a player needs of a page. SetHidden and Resize may be called in
// the middle of a task. The other methods are not.
type Tab interface {
	// Loaded reports whether the document has loaded, and no other is on its way.
	Loaded() bool
	// Document is nil until the first has arrived.
	Document() *dom.Node
	// Shown reports whether the last frame shows the document as it is.
	Shown() bool
	// Aim gives a point of an element in the viewport, and whether it is in view.
	// If scroll is true it is brought into view. ok is false if it has no box.
	Aim(el *dom.Node, within *Point, scroll bool) (at Point, inView, ok bool)
	Viewport() Size
	SetHidden(hidden bool)
	Resize(width, height int)

	// These are called from a task.

	// Fill begins to give a control a value, and returns what is left to type.
	Fill(el *dom.Node, value string) (rest string, err error)
	// ScrollTo scrolls an element, or the page if el is nil.
	ScrollTo(el *dom.Node, position Point)
	Navigate(ref string) error
	Evaluate(expression string) (bool, error)
}

// A Player plays steps into a page, as a person would: on the page's clock, and
// without waiting for a busy page unless the step says so.
type Player struct {
	loop  *scheduler.Loop
	input *tasksources.Input
	tab   Tab
	queue *scheduler.Queue
	steps []Step

	pointer    Point
	onLoad     func()
	watched    *burst
	nextGlance time.Duration
	done       bool
	err        error
}

// A burst is a step and the ones after it that are timed from it. They are
// located together, while the page can still answer.
type burst struct {
	first int // index into the player's steps
	steps []Step
	aims  []aim // one for each step, once all have been found
}

type aim struct{ from, to Point }

// Play starts to play steps. Call Glance between the loop's turns until Done.
func Play(loop *scheduler.Loop, input *tasksources.Input, tab Tab, steps []Step) *Player {
	size := tab.Viewport()
	p := &Player{
		loop: loop, input: input, tab: tab, steps: steps, queue: loop.NewQueue(timeline.FromDOM, timeline.Normal),
		pointer: Point{float64(size.Width / 2), float64(size.Height / 2)},
	}
	p.schedule(0)
	return p
}

// Done reports whether the page has handled the last step, or one has failed.
func (p *Player) Done() bool { return p.done }

// Err is the *Error of the step that failed, or nil.
func (p *Player) Err() error { return p.err }

// Glance lets the player look at the page. It must be called between tasks.
func (p *Player) Glance() {
	if p.onLoad != nil && p.tab.Loaded() {
		resume := p.onLoad
		p.onLoad = nil
		resume()
	}
	if b := p.watched; b != nil && p.loop.Clock.Now() >= p.nextGlance && p.tab.Shown() {
		p.nextGlance = p.loop.Clock.Now() + glanceInterval
		b.aims, _ = p.aimAt(b, false) // a target that is not there yet is looked for again
	}
}

func (p *Player) after(delay time.Duration, run func()) { p.loop.At(p.loop.Clock.Now()+delay, run) }

// schedule arranges for the burst that starts at a step to be played.
func (p *Player) schedule(first int) {
	if first == len(p.steps) {
		p.done = first == 0
		if !p.done {
			p.input.WhenHandled(func() { p.done = true })
		}
		return
	}
	end := first + 1
	for end < len(p.steps) && p.steps[end].Anchor == Previous {
		end++
	}
	b := &burst{first: first, steps: p.steps[first:end]}
	if b.steps[0].Anchor == Opening {
		if b.pointsAtTarget() {
			p.watched, p.nextGlance = b, 0
		}
		p.loop.At(max(b.steps[0].Offset, p.loop.Clock.Now()), func() { p.begin(b) })
		return
	}
	pause := Pause
	if first == 0 {
		pause = FirstPause
	}
	p.input.WhenHandled(func() {
		p.onLoad = func() { p.after(pause, func() { p.begin(b) }) }
		p.Glance()
	})
}

func (b *burst) pointsAtTarget() bool { return slices.ContainsFunc(b.steps, Step.pointsAtTarget) }

func (s Step) pointsAtTarget() bool { return s.Verb == Click || s.Verb == Hover || s.Verb == Drag }

func (p *Player) begin(b *burst) {
	p.watched = nil
	if !b.pointsAtTarget() {
		b.aims = make([]aim, len(b.steps))
	}
	if b.aims != nil {
		p.play(b, 0)
		return
	}
	attempt := func() (err error) {
		b.aims, err = p.aimAt(b, true)
		return err
	}
	p.retry(&b.steps[0], p.between, attempt, func() { p.after(Reaction, func() { p.play(b, 0) }) })
}

func (p *Player) play(b *burst, i int) {
	began, step := p.loop.Clock.Now(), &b.steps[i]
	p.loop.Emit(timeline.Record{Kind: timeline.Step, Count: b.first + i, Text: step.Spelling})
	p.perform(step, b.aims[i], func() {
		if i+1 == len(b.steps) {
			p.schedule(b.first + len(b.steps))
			return
		}
		p.loop.At(max(began+b.steps[i+1].Offset, p.loop.Clock.Now()), func() { p.play(b, i+1) })
	})
}

// between and inTask are the two ways to get a look at the page.
func (p *Player) between(run func()) { p.loop.Between(p.loop.Clock.Now(), run) }
func (p *Player) inTask(run func())  { p.queue.Post("step", run) }

// retry makes attempts until one succeeds, and then goes on. If none has by the
// step's timeout, the last error fails the step.
func (p *Player) retry(step *Step, via func(func()), attempt func() error, next func()) {
	timeout := cmp.Or(step.Timeout, DefaultTimeout)
	deadline := scheduler.Never
	var try func()
	try = func() {
		// The wait counts from the first look, since a busy page is not a missing target.
		deadline = min(deadline, p.loop.Clock.Now()+timeout)
		switch err := attempt(); {
		case err == nil:
			next()
		case p.loop.Clock.Now() < deadline:
			p.after(retryInterval, func() { via(try) })
		default:
			if other, ok := errors.AsType[*Error](err); ok {
				p.fail(&Step{Place: other.Place, Spelling: other.Spelling}, fmt.Errorf("%w after %v", other.Err, timeout))
			} else {
				p.fail(step, fmt.Errorf("%w after %v", err, timeout))
			}
		}
	}
	via(try)
}

func (p *Player) fail(step *Step, err error) {
	p.done, p.err = true, &Error{step.Place, step.Spelling, err}
}

var (
	errNoMatch    = errors.New("nothing matches the selector")
	errNotVisible = errors.New("the element that matches is still not displayed")
)

func (p *Player) aimAt(b *burst, scroll bool) ([]aim, error) {
	aims := make([]aim, len(b.steps))
	for i, step := range b.steps {
		if !step.pointsAtTarget() {
			continue
		}
		from, inView, err := p.locate(step.Target, step.Within, scroll)
		if err == nil && !inView && !scroll {
			err = errNotVisible
		}
		to := Point{from.X + step.Distance.X, from.Y + step.Distance.Y}
		if err == nil && step.Drop != nil {
			to, _, err = p.locate(step.Drop, nil, false)
		}
		if err != nil {
			return nil, &Error{step.Place, step.Spelling, err}
		}
		aims[i] = aim{from, to}
	}
	return aims, nil
}

// locate aims at the first match that is displayed.
func (p *Player) locate(target Target, within *Point, scroll bool) (at Point, inView bool, err error) {
	err = errNoMatch
	for _, chain := range target {
		for _, el := range findChain(chain, p.tab.Document()) {
			if at, inView, ok := p.tab.Aim(el, within, scroll); ok {
				return at, inView, nil
			}
			err = errNotVisible
		}
	}
	return Point{}, false, err
}
