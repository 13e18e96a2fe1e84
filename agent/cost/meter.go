// Package cost turns counted work into page time.
//
// Each unit of work has a weight, fitted to what Chromium takes for it on the
// reference device. A Meter multiplies counts by weights and advances a clock.
package cost

import (
	"time"

	"miniagent/scheduler"
)

// Counts holds how many of each Op were done.
type Counts [OpCount]float64

// A Meter charges one thread's clock for work. On the real clock, where work
// takes the time that it takes, it does nothing.
type Meter struct {
	// Counting asks for script's own operations to be counted too, which slows
	// script down. Calibration needs it.
	Counting bool

	clock   *scheduler.Clock // nil on the real clock
	cpu     float64
	weights Weights
	efforts *Weights
	counts  Counts
	// alarm is called once left, in nanoseconds, has been charged.
	alarm func()
	left  float64
}

// NewMeter returns a meter for a device on which work takes cpu times as long
// as on the reference device.
func NewMeter(clock *scheduler.Clock, cpu float64) *Meter {
	m := &Meter{efforts: efforts()}
	if !clock.Real() {
		m.clock = clock
	}
	m.SetCPU(cpu)
	return m
}

// For returns a meter for another thread of the same device.
func (m *Meter) For(clock *scheduler.Clock) *Meter { return NewMeter(clock, m.cpu) }

// SetCPU changes the device's slowdown for all later work.
func (m *Meter) SetCPU(cpu float64) {
	m.cpu = cpu
	m.weights = Fitted()
	for op := range m.weights {
		m.weights[op] *= cpu
	}
}

// CPU is the device's slowdown.
func (m *Meter) CPU() float64 { return m.cpu }

// Modelled reports whether work is counted, as it is on the model clock.
func (m *Meter) Modelled() bool { return m.clock != nil }

// Add counts n units of work and charges the clock for them.
func (m *Meter) Add(op Op, n int) {
	if m.clock != nil {
		m.counts[op] += float64(n)
		m.charge(float64(m.weights[op]*float64(n)), m.efforts[op]*float64(n))
	}
}

// Spend charges for work that was priced ahead of time on the reference device.
// effort is what it takes this engine, as for Clock.Exert.
func (m *Meter) Spend(ns, effort float64) { m.charge(float64(ns*m.cpu), effort) }

// Count adds to the counts the work that Spend charges for.
func (m *Meter) Count(op Op, n float64) { m.counts[op] += n }

// Wait lets time pass that is the same on every device, as in a busy-wait.
func (m *Meter) Wait(d time.Duration) { m.charge(float64(d), 0) }

// After calls alarm from within the charge that makes up d. It replaces any
// earlier alarm.
func (m *Meter) After(d time.Duration, alarm func()) { m.left, m.alarm = float64(d), alarm }

// charge's callers convert their products, so that no processor fuses them with
// these sums and page time is the same on all.
func (m *Meter) charge(ns, effort float64) {
	m.clock.Exert(effort)
	m.clock.Charge(ns)
	if m.left -= ns; m.left <= 0 && m.alarm != nil {
		alarm := m.alarm
		m.alarm = nil
		alarm()
	}
}

// Time is how long n units of work take, for work that happens off the thread.
// It is zero on the real clock.
func (m *Meter) Time(op Op, n int) time.Duration {
	if m.clock == nil {
		return 0
	}
	return time.Duration(m.weights[op] * float64(n))
}

// Counts returns the work counted so far.
func (m *Meter) Counts() Counts { return m.counts }
