package style

import "math"

// PlaybackDirection is animation-direction.
type PlaybackDirection uint8

const (
	PlayNormal PlaybackDirection = iota
	PlayReverse
	PlayAlternate
	PlayAlternateReverse
)

func (PlaybackDirection) keywords() string { return "normal reverse alternate alternate-reverse" }

// FillMode is animation-fill-mode. Its values are bits.
type FillMode uint8

const (
	FillModeNone FillMode = iota
	FillModeForwards
	FillModeBackwards
	FillModeBoth
)

func (FillMode) keywords() string { return "none forwards backwards both" }

func (d PlaybackDirection) String() string { return keywordName(d) }
func (f FillMode) String() string          { return keywordName(f) }

// Timing says when an effect plays. Times are milliseconds.
//
// https://drafts.csswg.org/web-animations-1/#timing-model
type Timing struct {
	Delay, EndDelay, Duration  float64
	IterationStart, Iterations float64
	Direction                  PlaybackDirection
	Fill                       FillMode
	Easing                     Easing
}

// Unresolved is a time that is not known.
var Unresolved = math.NaN()

func isResolved(time float64) bool { return !math.IsNaN(time) }

// ActiveDuration is the time of all iterations.
func (t *Timing) ActiveDuration() float64 {
	if t.Duration == 0 || t.Iterations == 0 {
		return 0
	}
	return t.Duration * t.Iterations
}

// EndTime is when the effect and its delays are over.
func (t *Timing) EndTime() float64 { return max(0, t.Delay+t.ActiveDuration()+t.EndDelay) }

type phase uint8

const (
	idlePhase phase = iota
	beforePhase
	activePhase
	afterPhase
)

// A Progress is where an effect stands. Its numbers are Unresolved where it has no effect.
type Progress struct {
	Iteration, Value float64
	phase            phase
}

// timeTolerance absorbs the rounding of frame times.
const timeTolerance = 0.001

// at gives the progress at a local time, for an animation that may be playing backward.
func (t *Timing) at(time float64, backward bool) Progress {
	p := Progress{Iteration: Unresolved, Value: Unresolved}
	if !isResolved(time) {
		return p
	}
	duration, end := t.ActiveDuration(), t.EndTime()
	from, to := max(0, min(t.Delay, end)), max(0, min(t.Delay+duration, end))
	switch {
	case time < from-timeTolerance || backward && time <= from+timeTolerance:
		p.phase = beforePhase
	case time > to+timeTolerance || !backward && time >= to-timeTolerance:
		p.phase, time = afterPhase, max(time, to)
	default:
		p.phase = activePhase
	}
	if p.phase == beforePhase && t.Fill&FillModeBackwards == 0 || p.phase == afterPhase && t.Fill&FillModeForwards == 0 {
		return p
	}
	active := max(0, min(time-t.Delay, duration))
	overall := t.IterationStart
	if p.phase == afterPhase && (t.Duration == 0 || to == t.Delay+duration) {
		overall, active = overall+t.Iterations, duration
	} else if t.Duration != 0 {
		overall += active / t.Duration
	}
	p.Iteration, p.Value = math.Floor(overall), math.Mod(overall, 1)
	if math.IsInf(overall, 0) {
		p.Value = math.Mod(t.IterationStart, 1)
	}
	if p.Value == 0 && p.phase != beforePhase && active == duration && t.Iterations != 0 {
		p.Iteration, p.Value = p.Iteration-1, 1
	}
	reversed := t.Direction == PlayReverse || t.Direction == PlayAlternateReverse
	if t.Direction >= PlayAlternate && math.Mod(p.Iteration, 2) == 1 {
		reversed = !reversed
	}
	if reversed {
		p.Value = 1 - p.Value
	}
	p.Value = t.Easing.at(p.Value, !reversed && p.phase == beforePhase || reversed && p.phase == afterPhase)
	return p
}
