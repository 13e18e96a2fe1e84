package page

import (
	"iter"
	"slices"
	"weak"

	"miniagent/dom"
)

// An observation is what a resize or intersection observer last saw of an element.
type observation[State any] struct {
	target weak.Pointer[dom.Node]
	// held keeps the target alive while there may be something to report of it.
	held  *dom.Node
	ended bool
	state State
}

// observations are one observer's, in the order of their starting.
type observations[State any] struct {
	list     []*observation[State]
	byTarget map[weak.Pointer[dom.Node]]*observation[State]
}

func (o *observations[State]) find(target *dom.Node) *observation[State] {
	return o.byTarget[weak.Make(target)]
}

func (o *observations[State]) start(target *dom.Node, state State) {
	if o.byTarget == nil {
		o.byTarget = map[weak.Pointer[dom.Node]]*observation[State]{}
	}
	started := &observation[State]{target: weak.Make(target), held: target, state: state}
	o.list, o.byTarget[started.target] = append(o.list, started), started
}

func (o *observations[State]) end(each *observation[State]) {
	if each != nil && !each.ended {
		each.ended, each.held = true, nil
		delete(o.byTarget, each.target)
	}
}

func (o *observations[State]) endAll() {
	for _, each := range o.list {
		o.end(each)
	}
}

// live yields the observations that may have something to report, with held
// set. Once its leaving the document has been seen, a target may be collected.
func (o *observations[State]) live() iter.Seq[*observation[State]] {
	return func(yield func(*observation[State]) bool) {
		o.list = slices.DeleteFunc(o.list, func(each *observation[State]) bool { return each.ended })
		for _, each := range o.list {
			if each.held == nil {
				target := each.target.Value()
				if target == nil {
					o.end(each)
				}
				if target == nil || !target.IsConnected() {
					continue
				}
				each.held = target
			}
			if !yield(each) {
				return
			}
		}
	}
}

// seen says that the observer is up to date with the target.
func (each *observation[State]) seen() {
	if !each.held.IsConnected() {
		each.held = nil
	}
}

// An observerList holds the observers that have observations, in the order of their making.
type observerList[Observer interface {
	comparable
	serial() int
	idle() bool
}] struct {
	list []Observer
	made int
}

func (l *observerList[Observer]) add(o Observer) {
	if i, found := slices.BinarySearchFunc(l.list, o, func(a, b Observer) int { return a.serial() - b.serial() }); !found {
		l.list = slices.Insert(l.list, i, o)
	}
}

// active is a list that callbacks cannot change.
func (l *observerList[Observer]) active() []Observer {
	l.list = slices.DeleteFunc(l.list, Observer.idle)
	return slices.Clone(l.list)
}

// observing is the part that both kinds of observer share.
type observing[State any] struct {
	window *Window
	number int
	observations[State]
}

func (o *observing[State]) serial() int { return o.number }

func (o *observing[State]) idle() bool { return len(o.byTarget) == 0 }
