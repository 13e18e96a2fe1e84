package process

import (
	"sync/atomic"
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// All of these are wall time.
const (
	// statusInterval is how often a moving page says so: twice in each refresh.
	statusInterval = 8 * time.Millisecond
	// After lingering with nothing to do, a page tells the time only every
	// quietInterval, and not at all if nothing is pending. That lets the window rest.
	lingering     = 500 * time.Millisecond
	quietInterval = 500 * time.Millisecond
	// maxLag is how much lost time a page makes up for by running fast.
	maxLag = 200 * time.Millisecond
	// leastWait is the shortest lead over the wall that is worth sleeping off.
	leastWait = time.Millisecond
	// longestStepWait is how much of an idle stretch a step sits through.
	longestStepWait = 300 * time.Millisecond
	// maxControls is how many controls may wait for the page's goroutine.
	maxControls = 4096
)

// A pacer is the scheduler.Pacer of a live page. It holds the page's goroutine
// back, so a pause takes no page time, and applies controls while it does.
type pacer struct {
	controls chan Control
	apply    func(Control)
	publish  func(Status)
	// rest is called when nothing is pending, and reports whether that ends the run.
	rest    func() bool
	waiting atomic.Bool

	pace     Pace
	paces    int
	hurrying bool
	late     bool // since it last had time to wait
	received []Control
	// At wallOrigin, page time was to be pageOrigin.
	wallOrigin time.Time
	pageOrigin time.Duration
	published  time.Time
	shown      time.Duration
}

// Busy implements scheduler.Pacer.
func (p *pacer) Busy(now time.Duration) {
	for {
		p.applyControls(now)
		if p.paused() {
			p.tell(now)
			p.wait(scheduler.Never)
			continue
		}
		lead := p.lead(now)
		if time.Since(p.published) >= statusInterval {
			p.tell(min(now, p.due()))
		}
		if lead < leastWait {
			return
		}
		p.wait(min(lead, statusInterval))
	}
}

// Idle implements scheduler.Pacer. It leaves controls to the Busy that follows,
// when the clock has reached their time.
func (p *pacer) Idle(now, until time.Duration) time.Duration {
	switch {
	case until == scheduler.Never && p.rest():
		return now
	case until == scheduler.Never && (p.hurrying || p.pace.Until != 0):
		p.hurrying = false
		p.endStep()
		p.anchor(now)
		return now
	case p.hurrying:
		return until
	case p.pace.Until != 0 && until-now > longestStepWait:
		p.anchor(until - longestStepWait)
	}
	for began := time.Now(); ; {
		reached := max(now, p.due())
		if reached >= until || len(p.received)+len(p.controls) > 0 {
			return min(reached, until)
		}
		p.tell(reached)
		patience := statusInterval
		if time.Since(began) > lingering && p.pace.Speed >= 1 {
			patience = quietInterval
		}
		if until != scheduler.Never {
			patience = min(patience, time.Duration(min(float64(until-reached)/p.pace.Speed, float64(time.Hour))))
		} else if time.Since(began) > lingering {
			patience = scheduler.Never
		}
		p.wait(patience)
	}
}

// passed ends a step, if it stops at the record that has just been sent.
func (p *pacer) passed(r *timeline.Record) {
	if !p.hurrying && p.pace.Until.StopsAt(r) {
		p.endStep()
		p.Busy(r.Time)
	}
}

func (p *pacer) endStep() {
	if p.pace.Until != 0 {
		p.pace = Pace{}
	}
}

func (p *pacer) paused() bool { return p.pace.Speed == 0 && !p.hurrying }

func (p *pacer) anchor(now time.Duration) { p.wallOrigin, p.pageOrigin = time.Now(), now }

// due is the page time that the wall has reached.
func (p *pacer) due() time.Duration {
	return p.pageOrigin + time.Duration(float64(time.Since(p.wallOrigin))*p.pace.Speed)
}

// lead is the wall time by which the page is early. A page that is too late for
// that to be made up is forgiven the rest.
func (p *pacer) lead(now time.Duration) time.Duration {
	if p.hurrying {
		p.anchor(now)
		return 0
	}
	lead := time.Duration(float64(now-p.due()) / p.pace.Speed)
	if lead < -maxLag {
		p.wallOrigin, p.late = p.wallOrigin.Add(-lead-maxLag), true
	}
	return lead
}

func (p *pacer) tell(now time.Duration) {
	p.published, p.shown = time.Now(), max(p.shown, now)
	p.publish(Status{Now: p.shown, Paces: p.paces, Paused: p.paused(), Hurrying: p.hurrying, Late: p.late})
}

// wait sleeps until a control comes, or for patience.
func (p *pacer) wait(patience time.Duration) {
	p.late = false
	p.waiting.Store(true)
	defer p.waiting.Store(false)
	select {
	case control := <-p.controls:
		p.received = append(p.received, control)
	case <-time.After(patience):
	}
}

func (p *pacer) applyControls(now time.Duration) {
	for len(p.controls) > 0 {
		p.received = append(p.received, <-p.controls)
	}
	for _, control := range p.received {
		if control.Pace == nil {
			p.apply(control)
			continue
		}
		p.pace, p.hurrying = *control.Pace, false
		p.paces++
		p.anchor(now)
	}
	p.received = p.received[:0]
}
