package script

import "slices"

type moduleStatus uint8

const (
	unevaluated moduleStatus = iota
	evaluating
	evaluatingAsync // it awaits, or waits for a module that does
	evaluated
)

// evaluation is a module's progress.
//
// https://tc39.es/ecma262/#sec-cyclic-module-records
type evaluation struct {
	status  moduleStatus
	thrown  Value
	order   int       // among the modules that became asynchronous
	pending int       // imports that have not finished
	parents []*module // those that wait for this one
	settled []func(thrown Value)
}

// runModule links and evaluates a fetched graph, and calls done when it has finished.
func (r *Realm) runModule(root *module, done func(thrown Value)) {
	if thrown := r.Try(func() { r.link(root) }); thrown != nil {
		done(thrown)
		return
	}
	if r.evaluateModule(root); root.status == evaluated {
		done(root.thrown)
	} else {
		root.settled = append(root.settled, done)
	}
}

// https://tc39.es/ecma262/#sec-innermoduleevaluation
func (r *Realm) evaluateModule(m *module) {
	if m.status != unevaluated {
		return
	}
	m.status = evaluating
	for _, child := range m.requires {
		if r.evaluateModule(child); child.thrown != nil {
			r.failModule(m, child.thrown)
			return
		}
		if child.status == evaluatingAsync {
			m.pending++
			child.parents = append(child.parents, m)
		}
	}
	if m.pending > 0 || m.awaits() {
		r.modules.asyncOrder++
		m.status, m.order = evaluatingAsync, r.modules.asyncOrder
	}
	if m.pending == 0 {
		r.executeModule(m)
	}
}

func (m *module) awaits() bool { return m.instance != nil && m.instance.module.awaits }

func (r *Realm) executeModule(m *module) {
	if m.awaits() {
		r.Then(m.start(), func(Value) { r.fulfilModule(m) }, func(thrown Value) { r.failModule(m, thrown) })
		return
	}
	if m.start != nil {
		if thrown := r.Try(func() { m.start() }); thrown != nil {
			r.failModule(m, thrown)
			return
		}
	}
	m.finish(nil)
}

func (m *module) finish(thrown Value) {
	m.status, m.thrown = evaluated, thrown
	for _, done := range m.settled {
		done(thrown)
	}
	m.settled = nil
}

// https://tc39.es/ecma262/#sec-async-module-execution-fulfilled
func (r *Realm) fulfilModule(m *module) {
	if m.status == evaluated {
		return
	}
	m.finish(nil)
	ready := m.availableAncestors(nil)
	slices.SortFunc(ready, func(a, b *module) int { return a.order - b.order })
	for _, parent := range ready {
		if parent.status != evaluated {
			r.executeModule(parent)
		}
	}
}

func (m *module) availableAncestors(ready []*module) []*module {
	for _, parent := range m.parents {
		if parent.pending--; parent.pending == 0 && parent.status != evaluated {
			if ready = append(ready, parent); !parent.awaits() {
				ready = parent.availableAncestors(ready)
			}
		}
	}
	return ready
}

func (r *Realm) failModule(m *module, thrown Value) {
	if m.status != evaluated {
		m.finish(thrown)
		for _, parent := range m.parents {
			r.failModule(parent, thrown)
		}
	}
}
