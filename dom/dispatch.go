package dom

import "golang.org/x/net/html/atom"

// pathItem is one stop on an event's way, with the targets as they look from there.
type pathItem struct {
	current, target, related *EventTarget
}

// Dispatch sends e to n and reports whether it was not cancelled.
func (n *Node) Dispatch(e *Event) bool { return n.Doc.Agent.Dispatch(&n.EventTarget, e) }

// Fire dispatches a plain trusted event and reports whether it was not cancelled.
func (n *Node) Fire(kind string, flags EventFlags) bool { return n.Dispatch(NewEvent(kind, flags)) }

// Dispatch sends e to any target and reports whether it was not cancelled. If e
// is a click with Mouse set, activation behaviour follows. An event that has a
// Target already keeps it, which is how load at the window names the document.
//
// https://dom.spec.whatwg.org/#concept-event-dispatch
func (a *Agent) Dispatch(target *EventTarget, e *Event) bool {
	if e.TimeStamp == 0 && e.Trusted && a.Now != nil {
		e.TimeStamp = a.Now()
	}
	if a.DispatchBegan != nil {
		a.DispatchBegan(e, target)
	}
	path := e.buildPath(target)
	a.Work.Visited += len(path)
	e.path = path
	activation := beginActivation(e)

	for i := len(path) - 1; i >= 0 && !e.stopped; i-- {
		a.invoke(e, &path[i], Capturing)
	}
	for i := 0; i < len(path) && !e.stopped; i++ {
		a.invoke(e, &path[i], Bubbling)
	}

	e.path, e.Phase, e.CurrentTarget, e.stopped, e.stoppedAtOnce = nil, NoPhase, nil, false, false
	if len(path) > 0 {
		last := path[len(path)-1]
		e.Target, e.RelatedTarget = last.target, last.related
		if last.target.inShadowTree() || last.related.inShadowTree() {
			e.Target, e.RelatedTarget = nil, nil
		}
	}
	activation.finish(e)
	if a.DispatchEnded != nil {
		a.DispatchEnded(e, target)
	}
	return !e.cancelled
}

func (t *EventTarget) inShadowTree() bool { return t.Node() != nil && t.node.InShadowTree() }

func (e *Event) buildPath(start *EventTarget) []pathItem {
	origin := start.node
	if origin == nil {
		item := pathItem{start, start, e.relatedFrom(nil)}
		if e.Trusted && e.Target != nil {
			item.target = e.Target
		}
		return []pathItem{item}
	}
	length := 1
	for n := origin; n != nil; n = n.Parent {
		length++
	}
	path := make([]pathItem, 0, length)
	target := origin
	for n := origin; n != nil; {
		related := e.relatedFrom(n)
		if related == &target.EventTarget && (target != origin || related != e.RelatedTarget) {
			break // seen from here, it moved from the target to itself
		}
		if e.StopsAtDisabled && n.Tag != atom.Fieldset && n.IsDisabled() {
			break
		}
		path = append(path, pathItem{&n.EventTarget, &target.EventTarget, related})
		switch {
		case n.slot != nil:
			n = n.slot
		case n.Parent != nil:
			n = n.Parent
		case n.IsShadowRoot() && target.Root() != n:
			n = n.Host()
		case n.IsShadowRoot() && e.Composed:
			n = n.Host()
			target = n
		case n.Type == DocumentNode && n.Doc.Window != nil && e.Type != "load":
			return append(path, pathItem{n.Doc.Window, &target.EventTarget, related})
		default:
			return path
		}
	}
	return path
}

func (e *Event) relatedFrom(viewer *Node) *EventTarget {
	if related := e.RelatedTarget.Node(); related != nil {
		return related.Retarget(viewer).AsTarget()
	}
	return e.RelatedTarget
}

// legacyType is the older name under which a target hears an event, if it does not listen for the newer.
func legacyType(kind string) string {
	switch kind {
	case "animationend":
		return "webkitAnimationEnd"
	case "animationiteration":
		return "webkitAnimationIteration"
	case "animationstart":
		return "webkitAnimationStart"
	case "transitionend":
		return "webkitTransitionEnd"
	case "wheel":
		return "mousewheel"
	}
	return ""
}

// https://dom.spec.whatwg.org/#concept-event-listener-invoke
func (a *Agent) invoke(e *Event, item *pathItem, phase Phase) {
	listeners := item.current.listeners(e.Type)
	if legacy := legacyType(e.Type); len(listeners) == 0 && e.Trusted && legacy != "" {
		defer func(modern string) { e.Type = modern }(e.Type)
		e.Type, listeners = legacy, item.current.listeners(legacy)
	}
	if len(listeners) == 0 {
		return
	}
	e.Phase = phase
	if item.current == item.target || item == &e.path[0] {
		e.Phase = AtTarget
	} else if phase == Bubbling && !e.Bubbles {
		return
	}
	e.CurrentTarget, e.Target, e.RelatedTarget = item.current, item.target, item.related
	for _, l := range listeners {
		if l.removed || l.Capture != (phase == Capturing) {
			continue
		}
		if l.Once {
			item.current.RemoveListener(l)
		}
		e.inPassive = l.Passive
		if l.handler == nil {
			l.Handle(e)
		} else if a.CallHandler != nil {
			a.CallHandler(l.handler, e)
		}
		e.inPassive = false
		if e.stoppedAtOnce {
			return
		}
	}
}
