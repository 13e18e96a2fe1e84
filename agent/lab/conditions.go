package lab

import (
	"slices"
	"strings"

	"miniagent/agent"
	"miniagent/agent/cost"
	"miniagent/agent/process"
	"miniagent/agent/steps"
)

// Open replaces the page, as when a file is dropped on the window.
func (l *Lab) Open(page string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.visit(page)
}

// visit opens another page under the same conditions.
func (l *Lab) visit(page string) {
	now := l.config.Options
	if l.tab != nil {
		now = l.tab.options
	}
	options := agent.Options{
		Viewport: now.Viewport, Device: now.Device, CPU: now.CPU, Network: now.Network, Policy: now.Policy, Seed: now.Seed,
	}
	if strings.HasPrefix(page, "demo:") {
		options.Policy = l.config.Options.Policy // one lesson's experiment would spoil the next
	} else {
		options.Host = l.config.Options.Host
	}
	l.transport.speed = 1
	l.reopen(page, options, nil)
}

func (l *Lab) reopen(page string, options agent.Options, input []string) bool {
	err := l.open(page, options, input)
	if err != nil {
		l.say(sentence(err.Error()))
	}
	return err == nil
}

func (l *Lab) reload() { l.reopen(l.tab.page, l.tab.options, nil) }

// replay reloads the page and hurries it through the same input, so that its INP
// can be compared with the last run's.
func (l *Lab) replay() {
	old, input := l.tab, slices.Clone(l.tab.input)
	if old.options.Replay != "" {
		input = nil // a token is for its own steps alone
	}
	if !l.reopen(old.page, old.options, input) {
		return
	}
	l.tab.hurry, l.tab.hidden, l.tab.before = true, old.hidden, old.before
	l.tab.viewport = old.viewport
	if inp, ok := old.inp(old.history.End()); ok && !old.status.Hurrying {
		l.tab.before = &inp
	}
}

// perform reloads a demo, and plays the input that comes with it.
func (l *Lab) perform() {
	t := l.tab
	if t.demo == nil {
		return
	}
	script, err := steps.Parse(t.page, t.demo.Steps)
	if err != nil {
		l.say(sentence(err.Error()))
		return
	}
	var input []string
	for _, step := range script.Steps {
		input = append(input, step.Spelling)
	}
	l.reopen(t.page, t.options, input)
}

func (l *Lab) stopPage() {
	if l.tab.stop != nil {
		l.tab.stop(errStopped)
	}
}

func (l *Lab) switchDevice() {
	t, devices := l.tab, cost.Devices()
	at := slices.IndexFunc(devices, func(d cost.Device) bool { return d.Name == t.plan.Profile.Device })
	next := devices[(at+1)%len(devices)]
	t.options.Device, t.options.CPU = next.Name, 0
	t.plan.Profile.Device, t.plan.Profile.CPU = next.Name, next.CPU
	t.change("device", process.Control{CPU: next.CPU})
}

func (l *Lab) switchPolicy() {
	t, policies := l.tab, agent.Policies()
	if t.node() {
		return
	}
	next := policies[(slices.Index(policies, t.plan.Profile.Policy)+1)%len(policies)]
	t.options.Policy, t.plan.Profile.Policy = next, next
	t.change("policy", process.Control{Policy: next})
}

// change switches a condition that a steps file cannot.
func (t *tab) change(condition string, control process.Control) {
	if _, interacted := t.inp(t.history.End()); interacted {
		t.inexact = "the " + condition + " was switched during the run"
	}
	t.send(control)
}

func (l *Lab) switchVisibility() {
	if t := l.tab; !t.node() {
		t.hidden = !t.hidden
		t.send(process.Control{Hidden: new(t.hidden)})
	}
}
