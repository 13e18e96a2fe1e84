package dom

import "slices"

// An EventTarget has listeners. The zero value is ready to use, alone or embedded.
type EventTarget struct {
	// Script is the target's wrapper. This package never reads it.
	Script any

	node   *Node
	groups []listenerGroup
}

// listenerGroup has the listeners for one type. A dispatch holds on to the
// slice that it started with, so removal makes a new one.
type listenerGroup struct {
	kind      string
	listeners []*Listener
}

// A Listener is one registration for one type of event.
type Listener struct {
	Type                   string
	Capture, Once, Passive bool
	Handle                 func(*Event)
	// Callback, if not nil, identifies the listener, so that it is added only once.
	Callback any

	handler *Handler
	removed bool
}

// Node is the node that t is, or nil. t may be nil.
func (t *EventTarget) Node() *Node {
	if t == nil {
		return nil
	}
	return t.node
}

// AsEventTarget is t. It lets an interface stand for any type that embeds one.
func (t *EventTarget) AsEventTarget() *EventTarget { return t }

// AsTarget is n as an event target, or nil if n is nil.
func (n *Node) AsTarget() *EventTarget {
	if n == nil {
		return nil
	}
	return &n.EventTarget
}

func (t *EventTarget) group(kind string) *listenerGroup {
	for i := range t.groups {
		if t.groups[i].kind == kind {
			return &t.groups[i]
		}
	}
	return nil
}

func (t *EventTarget) listeners(kind string) []*Listener {
	if group := t.group(kind); group != nil {
		return group.listeners
	}
	return nil
}

// HasListeners reports whether t itself listens for the type.
func (t *EventTarget) HasListeners(kind string) bool { return len(t.listeners(kind)) > 0 }

// HasActiveListeners reports whether t has a listener for the type that may cancel it.
func (t *EventTarget) HasActiveListeners(kind string) bool {
	return slices.ContainsFunc(t.listeners(kind), func(l *Listener) bool { return !l.Passive })
}

// On adds a listener for the target and bubbling phases.
func (t *EventTarget) On(kind string, handle func(*Event)) *Listener {
	l := &Listener{Type: kind, Handle: handle}
	t.AddListener(l)
	return l
}

// AddListener adds l, unless its Callback is there already for that type and phase.
func (t *EventTarget) AddListener(l *Listener) {
	if group := t.group(l.Type); group == nil {
		t.groups = append(t.groups, listenerGroup{l.Type, []*Listener{l}})
	} else if l.Callback == nil || t.FindListener(l.Type, l.Callback, l.Capture) == nil {
		group.listeners = append(group.listeners, l)
	}
}

// FindListener is the listener with that type, Callback and phase, or nil.
func (t *EventTarget) FindListener(kind string, callback any, capture bool) *Listener {
	for _, l := range t.listeners(kind) {
		if l.Callback == callback && l.Capture == capture {
			return l
		}
	}
	return nil
}

// RemoveListener removes l, also from a dispatch that has begun.
func (t *EventTarget) RemoveListener(l *Listener) {
	l.removed = true
	if group := t.group(l.Type); group != nil {
		if i := slices.Index(group.listeners, l); i == 0 {
			group.listeners = group.listeners[1:]
		} else if i > 0 {
			group.listeners = slices.Concat(group.listeners[:i], group.listeners[i+1:])
		}
	}
}
