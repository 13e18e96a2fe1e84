package script

import (
	"time"

	"miniagent/agent/cost"
	"miniagent/scheduler/timeline"
)

const (
	// MaxCallDepth is about as many frames as V8's stack holds.
	MaxCallDepth = 10_000
	// depthCheckInterval is how many calls go by between looks at the depth.
	depthCheckInterval = 512
	// effortPerOperation is roughly goja's nanoseconds for one operation, and
	// effortPerTick those for a tick.
	effortPerOperation, effortPerTick = 20, 50
)

// metering is the state that ticks share.
type metering struct {
	ticked          Value // what a tick evaluates to
	untilDepth      int
	awaitsFirst     bool // the next tick is the first of an entry
	spin            spin
	sampler         sampler
	nativeRecursion int
}

// Get is a tick: the block at a site is about to run.
func (in *instance) Get(index int) Value {
	if uint(index) >= uint(len(in.sites)) {
		return nil
	}
	s, r := &in.sites[index], in.realm
	m := &r.metering
	switch s.kind {
	case lineSite:
		r.reachLine()
		return m.ticked
	case entrySite:
		if in.heat[s.function] == 0 {
			r.Meter.Add(cost.Compile, int(in.sizes[s.function]))
		}
		if m.untilDepth--; m.untilDepth <= 0 {
			r.checkDepth()
		}
	case waitSite:
		m.spin.waiting = true
	}
	if m.awaitsFirst {
		r.firstTick()
	}
	level, heat, size := hot, in.heat[s.function], in.sizes[s.function]
	if heat < hotAfter*size {
		if level = warm; heat < warmAfter*size {
			level = cold
		}
		in.heat[s.function] = heat + s.ops
	}
	m.spin.operations += s.ops
	m.spin.progress, m.spin.looped = m.spin.progress || s.progress, m.spin.looped || s.inLoop
	if r.Meter.Counting {
		for class, n := range s.counts {
			r.Meter.Count(classOps[class][level], float64(n))
		}
	}
	r.Meter.Spend(float64(s.ns[level]), effortPerTick+effortPerOperation*float64(s.ops))
	return m.ticked
}

// Len, Set and SetLen complete goja.DynamicArray.
func (in *instance) Len() int            { return 0 }
func (in *instance) Set(int, Value) bool { return false }
func (in *instance) SetLen(int) bool     { return false }

// checkDepth throws the RangeError that script can catch. goja's own limit
// throws something that it cannot.
func (r *Realm) checkDepth() {
	r.metering.untilDepth = depthCheckInterval
	s := &r.stacks
	if s.frames = r.VM.CaptureCallStack(0, s.frames[:0]); len(s.frames) > MaxCallDepth {
		r.Throw("RangeError", overflowMessage)
	}
}

// A spin recognises a busy-wait, so that the clock can take longer steps through
// it. Readings taken in the course of real work each cost what they would in V8.
type spin struct {
	// Since the last reading:
	operations float32
	progress   bool
	looped     bool
	waiting    bool

	readings int
	began    time.Duration
}

const (
	spinReadings   = 16 // in a row, before the step grows
	spinOperations = 32 // at most, between two of them
	// The step is a share of the wait so far. It grows quickly to middleSpinStep, and then slowly.
	earlySpinShare, lateSpinShare = 32, 256
	middleSpinStep                = 47 * time.Microsecond
	// The step is at most maxSpinStep, or maxSlowSpinStep if the loop does sums as it waits.
	maxSpinStep, maxSlowSpinStep = 100 * time.Microsecond, time.Millisecond
)

// ReadClock is the page time for script that asks for it. It charges for the
// reading, and lets a busy-wait pass quickly.
func (r *Realm) ReadClock() time.Duration {
	if !r.Meter.Modelled() {
		return r.Loop.Clock.Now()
	}
	r.Meter.Add(cost.ClockRead, 1)
	s, now := &r.metering.spin, r.Loop.Clock.Now()
	limit := maxSpinStep
	if s.operations > spinOperations {
		limit = maxSlowSpinStep
	}
	if s.readings == 0 || !s.waiting && (s.progress || s.operations > spinOperations) {
		s.readings, s.began = 0, now
	}
	// Readings in straight-line code, or in an array's callback, have no turn of a loop between them.
	if s.looped || s.readings == 0 {
		s.readings++
	}
	if s.readings > spinReadings && s.looped {
		spun := now - s.began
		step := min(spun/earlySpinShare, max(spun/lateSpinShare, middleSpinStep), limit)
		r.metering.sampler.waited += step
		r.Meter.Wait(step)
	}
	s.operations, s.progress, s.looped, s.waiting = 0, false, false, false
	return r.Loop.Clock.Now()
}

// A sampler shares the time that script runs among its call stacks.
type sampler struct {
	began, last time.Duration
	// first is where the entry began. It takes the time after the last sample,
	// which for a small listener is all of it.
	first    timeline.Stack
	waited   time.Duration // in busy-waits, since the last sample
	regexped bool
}

// Samples come this often at first, then at a share of the time so far.
const (
	minSampleInterval, maxSampleInterval = 50 * time.Microsecond, time.Millisecond
	sampleShare                          = 32
)

// beginMetering starts on an outermost entry, or the jobs of a checkpoint.
func (r *Realm) beginMetering() {
	if r.Meter.Modelled() {
		now := r.Loop.Clock.Now()
		r.metering.sampler, r.metering.spin = sampler{began: now, last: now}, spin{}
		r.Meter.After(minSampleInterval, r.onSample)
	}
}

func (r *Realm) firstTick() {
	stack := r.Stack()
	if len(stack) == 0 {
		return
	}
	m := &r.metering
	if m.awaitsFirst = false; m.sampler.first == nil {
		m.sampler.first = stack
	}
	if r.Loop.Depth() > 0 {
		if span := r.Loop.Open(); span.Kind == timeline.Script && span.At.URL == "" {
			span.At = stack[0]
		}
	}
}

func (r *Realm) sample() {
	s := &r.metering.sampler
	stack := r.Stack()
	if len(stack) == 0 {
		stack = s.first // between two microtasks
	}
	if len(stack) > 0 {
		r.emitSample(stack)
	}
	r.Meter.After(min(max((s.last-s.began)/sampleShare, minSampleInterval), maxSampleInterval), r.onSample)
}

func (r *Realm) emitSample(stack timeline.Stack) {
	s, now := &r.metering.sampler, r.Loop.Clock.Now()
	if delay := now - s.last; delay > 0 {
		waited := s.waited
		s.last, s.waited = now, 0
		r.Loop.Emit(timeline.Record{Kind: timeline.Sample, Stack: stack, Delay: delay, Since: waited})
	}
}

func (r *Realm) endMetering() {
	if r.Meter.Modelled() {
		r.Meter.After(0, nil)
		if first := r.metering.sampler.first; first != nil {
			r.emitSample(first)
		}
	}
}
