package dom

import "slices"

// An AbortSignal tells work that it is no longer wanted.
type AbortSignal struct {
	EventTarget
	Aborted bool
	// Reason is a script's value. This package never reads it.
	Reason any

	algorithms          []*func()
	sources, dependents []*AbortSignal
}

// OnAbort has run called when the signal aborts, ahead of its abort event. The
// function that it returns takes that back.
func (s *AbortSignal) OnAbort(run func()) (cancel func()) {
	s.algorithms = append(s.algorithms, &run)
	return func() {
		if i := slices.Index(s.algorithms, &run); i >= 0 {
			s.algorithms = slices.Delete(s.algorithms, i, i+1)
		}
	}
}

// Follow makes s abort when any of the signals does.
//
// https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
func (s *AbortSignal) Follow(signals ...*AbortSignal) {
	for _, signal := range signals {
		if signal.Aborted {
			s.Aborted, s.Reason = true, signal.Reason
			return
		}
	}
	for _, signal := range signals {
		sources := signal.sources
		if sources == nil {
			sources = []*AbortSignal{signal}
		}
		for _, source := range sources {
			if !slices.Contains(s.sources, source) {
				s.sources, source.dependents = append(s.sources, source), append(source.dependents, s)
			}
		}
	}
}

// Abort aborts s and the signals that follow it.
//
// https://dom.spec.whatwg.org/#abortsignal-signal-abort
func (a *Agent) Abort(s *AbortSignal, reason any) {
	if s.Aborted {
		return
	}
	signals := slices.DeleteFunc(append([]*AbortSignal{s}, s.dependents...), func(d *AbortSignal) bool { return d.Aborted })
	for _, signal := range signals {
		signal.Aborted, signal.Reason = true, reason
	}
	for _, signal := range signals {
		algorithms := signal.algorithms
		signal.algorithms, signal.dependents = nil, nil
		for _, run := range algorithms {
			(*run)()
		}
		a.Dispatch(&signal.EventTarget, NewEvent("abort", 0))
	}
}
