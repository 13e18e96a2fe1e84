package agent

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/network"
	"miniagent/agent/report"
	"miniagent/agent/schedule"
	"miniagent/agent/steps"
	"miniagent/demos"
	"miniagent/scheduler"
)

// Defaults and bounds of Options.
const (
	DefaultWidth  = 800
	DefaultHeight = 600
	DefaultFor    = 5 * time.Second
	MinCPU        = 0.01
	MaxCPU        = 1000
)

// Options are the conditions of a run. The zero value is a desktop browser with
// an 800x600 viewport, on the model clock, that gives the page no input.
type Options struct {
	// Script is input from steps.ReadFile, and Steps is input in the text format,
	// such as "click #save", that follows it. With neither, a demo plays its own.
	Script steps.Script
	Steps  []string

	Viewport steps.Size
	// For is how long a page that never rests may go on after the last step.
	For time.Duration
	// Root is the folder from which a local page is served, if not its own.
	Root string

	// Device is "desktop", "mid-range-phone" or "low-end-phone".
	Device string
	// CPU is how many times slower than the desktop, in place of the device's figure.
	CPU float64
	// Network is "local", "cable", "fast-4g", "slow-4g" or "3g".
	Network string
	// RealClock makes page time wall time, which measures this engine and not Chromium.
	RealClock bool

	// Host is one of Hosts, and Policy one of Policies.
	Host   string
	Policy string
	// Seed decides Math.random.
	Seed uint64
	// Replay is a token from explore, which gives the run that it found.
	Replay string
}

// Policies lists the rules for picking the next task, the default first.
func Policies() []string { return []string{"chromium", "fifo"} }

// PolicyNamed finds one of Policies, and gives its proper name. "fcfs" and
// "first-come" also mean "fifo".
func PolicyNamed(name string) (string, scheduler.Policy, error) {
	switch strings.ToLower(name) {
	case "", "chromium":
		return "chromium", scheduler.Chromium, nil
	case "fifo", "fcfs", "first-come":
		return "fifo", scheduler.FirstCome, nil
	}
	return "", nil, fmt.Errorf("unknown policy %q; choose from %s", name, strings.Join(Policies(), ", "))
}

// A Plan is a page and options that have been checked. Any number of sessions
// may be started from it, at the same time too. To vary the steps, change a copy.
type Plan struct {
	Page     string // as the user named it
	Site     *network.Site
	Steps    []steps.Step
	Viewport steps.Size
	For      time.Duration
	Profile  report.Profile
	// Schedule is how the run differs from the plain one.
	Schedule schedule.Schedule
	// Cache, if set, gives every session the same responses.
	Cache *network.Cache

	network network.Profile
	policy  scheduler.Policy
}

// Prepare finds a page and checks the options.
func Prepare(page string, options Options) (*Plan, error) {
	plan := &Plan{Page: page}
	var err error
	if name, isDemo := strings.CutPrefix(page, "demo:"); isDemo {
		plan.Site, err = openDemo(name, &options)
	} else {
		plan.Site, err = network.Open(page, options.Root)
	}
	if err != nil {
		return nil, err
	}
	if err := plan.apply(options); err != nil {
		return nil, err
	}
	if err := plan.Schedule.Check(plan.Steps); err != nil {
		return nil, err
	}
	return plan, nil
}

// Check finds the mistakes in the options that do not depend on the page.
func (o Options) Check() error { return new(Plan).apply(o) }

func openDemo(name string, options *Options) (*network.Site, error) {
	demo, err := demos.Find(name)
	if err != nil {
		return nil, err
	}
	if demo.Node {
		options.Host = cmp.Or(options.Host, "node")
	}
	if len(options.Steps)+len(options.Script.Steps) == 0 {
		if options.Script, err = steps.Parse("demo:"+name+"/input.steps", demo.Steps); err != nil {
			return nil, err
		}
	}
	return network.OpenFS(demos.Files, demo.Entry)
}

func (p *Plan) apply(o Options) (err error) {
	p.Steps = slices.Clone(o.Script.Steps)
	for i, line := range o.Steps {
		step, err := steps.ParseStep("step "+strconv.Itoa(i+1), line)
		if err != nil {
			return err
		}
		p.Steps = append(p.Steps, step)
	}
	p.Viewport = cmp.Or(o.Viewport, o.Script.Viewport, steps.Size{Width: DefaultWidth, Height: DefaultHeight})
	p.Profile = report.Profile{Clock: "model", ErrorFactor: cost.ErrorFactor, Viewport: p.Viewport.String(), Seed: o.Seed}
	if err := p.Viewport.Check(); err != nil {
		return err
	}
	if p.network, err = network.ProfileNamed(o.Network); err != nil {
		return err
	}
	p.Profile.Network = p.network.Name
	if p.Profile.Policy, p.policy, err = PolicyNamed(o.Policy); err != nil {
		return err
	}
	if p.Profile.Host = strings.ToLower(cmp.Or(o.Host, Hosts()[0])); !slices.Contains(Hosts(), p.Profile.Host) {
		return fmt.Errorf("unknown host %q; choose from %s", o.Host, strings.Join(Hosts(), ", "))
	}
	if p.For = cmp.Or(o.For, DefaultFor); p.Profile.Host == "node" {
		p.For = cmp.Or(o.For, DefaultNodeFor)
	}
	if p.Schedule, err = schedule.Parse(o.Replay); err != nil {
		return err
	}
	if o.For < 0 {
		return errors.New("the time to run for is negative")
	}
	return p.applySpeed(o)
}

func (p *Plan) applySpeed(o Options) error {
	device, err := cost.DeviceNamed(cmp.Or(o.Device, cost.Devices()[0].Name))
	if err != nil {
		return err
	}
	p.Profile.Device, p.Profile.CPU = device.Name, cmp.Or(o.CPU, device.CPU)
	switch {
	case !(p.Profile.CPU >= MinCPU && p.Profile.CPU <= MaxCPU):
		return fmt.Errorf("the CPU slowdown %g is not from %g to %d", o.CPU, MinCPU, MaxCPU)
	case o.RealClock && p.Profile.CPU != 1:
		return errors.New("a slower device or CPU needs the model clock: the real clock cannot be slowed")
	case o.RealClock:
		p.Profile.Clock, p.Profile.ErrorFactor = "real", 0
	}
	return nil
}
