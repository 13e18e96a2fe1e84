package scheduler

import (
	"math"
	"time"
)

// Never is later than any page time.
const Never = time.Duration(math.MaxInt64)

// A Clock gives one thread's page time.
//
// A model clock advances only by the work that is charged to it, and jumps
// over idle time, so a page gives the same times on every run. A real clock
// reads the wall and ignores charges.
type Clock struct {
	now    float64 // nanoseconds; fractions matter, as a hot operation costs less than one
	alarm  float64 // when the loop next wants to hear of the time
	effort float64
	loop   *Loop

	real   bool
	origin time.Time
}

// Real reports whether the clock reads the wall.
func (c *Clock) Real() bool { return c.real }

// Now is the time since the page was opened.
func (c *Clock) Now() time.Duration {
	// While arrivals are delivered, the time stands at each one's own moment.
	if c.real && !c.loop.ringing {
		before := c.now
		c.now = float64(time.Since(c.origin))
		if c.now >= c.alarm {
			c.loop.ring(before)
		}
	}
	return time.Duration(c.now)
}

// lastRead is Now for a caller that has just asked, as a reading of the wall takes time itself.
func (c *Clock) lastRead() time.Duration { return time.Duration(c.now) }

// Charge advances a model clock by work that takes ns nanoseconds. What happens
// off the thread in that time, such as a click, is delivered before it returns.
func (c *Clock) Charge(ns float64) {
	if c.real {
		return
	}
	c.now += ns
	if c.now >= c.alarm {
		c.loop.ring(c.now - ns)
	}
}

// Exert counts work toward the limit on one task. A unit is about a nanosecond
// of this engine's own time, which page time says little about: a busy-wait
// passes page time quickly, and arithmetic slowly.
func (c *Clock) Exert(units float64) { c.effort += units }

// skipTo lets idle time pass.
func (c *Clock) skipTo(t time.Duration) {
	if c.real {
		time.Sleep(t - c.Now())
		c.Now()
		return
	}
	before := c.now
	c.now = max(c.now, float64(t))
	if c.now >= c.alarm {
		c.loop.ring(before)
	}
}
