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
	clock   *scheduler.Clock // nil on the real clock
	cpu     float64
	weights Weights
	efforts *Weights
	counts  Counts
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
		m.clock.Exert(m.efforts[op] * float64(n))
		m.clock.Charge(m.weights[op] * float64(n))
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
