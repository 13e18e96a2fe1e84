package dom

import (
	"cmp"
	"slices"
)

// A MutationObserver collects records, and has them delivered in a microtask.
type MutationObserver struct {
	agent   *Agent
	deliver func([]*MutationRecord)
	order   int
	records []*MutationRecord
	// A registration lapses when the epoch that it was made in ends. So the
	// observer needs no list of its nodes, which would keep them alive.
	epoch, transientEpoch int
	pending               bool
}

// ObserveOptions are MutationObserverInit. A nil Filter passes all attributes.
type ObserveOptions struct {
	ChildList, Attributes, CharacterData, Subtree bool
	AttributeOldValue, CharacterDataOldValue      bool
	Filter                                        []string
}

// A MutationRecord describes one change.
type MutationRecord struct {
	Type                     string
	Target                   *Node
	Added, Removed           []*Node
	PrevSibling, NextSibling *Node
	Name, Namespace          string
	OldValue                 string
	HasOldValue              bool
}

type registration struct {
	observer  *MutationObserver
	options   *ObserveOptions
	epoch     int
	transient bool
}

func (r registration) lapsed() bool {
	if r.transient {
		return r.epoch != r.observer.transientEpoch
	}
	return r.epoch != r.observer.epoch
}

type mutationQueue struct {
	created   int
	scheduled bool
	observers []*MutationObserver
	slots     []*Node
}

// NewMutationObserver returns an observer that watches nothing yet.
func (a *Agent) NewMutationObserver(deliver func([]*MutationRecord)) *MutationObserver {
	a.mutations.created++
	return &MutationObserver{agent: a, deliver: deliver, order: a.mutations.created}
}

// Observe watches n, in place of any earlier options for it.
func (o *MutationObserver) Observe(n *Node, options ObserveOptions) {
	rare := n.ensureRare()
	rare.observers = slices.DeleteFunc(rare.observers, func(r registration) bool { return r.lapsed() || r.observer == o && !r.transient })
	rare.observers = append(rare.observers, registration{observer: o, options: &options, epoch: o.epoch})
}

// Disconnect stops all watching and drops the records.
func (o *MutationObserver) Disconnect() {
	o.epoch++
	o.transientEpoch++
	o.records = nil
}

// TakeRecords empties the queue.
func (o *MutationObserver) TakeRecords() []*MutationRecord {
	records := o.records
	o.records = nil
	return records
}

func (o *MutationObserver) markPending() {
	if !o.pending {
		o.pending = true
		o.agent.mutations.observers = append(o.agent.mutations.observers, o)
	}
}

// registrations calls visit with each registration that covers n.
func (n *Node) registrations(visit func(registration)) {
	if n.Doc.Agent.mutations.created == 0 {
		return
	}
	for a := n; a != nil; a = a.Parent {
		if a.rare == nil {
			continue
		}
		for _, r := range a.rare.observers {
			if !r.lapsed() && (a == n || r.options.Subtree) {
				visit(r)
			}
		}
	}
}

// record queues a record from build for each observer that wants one.
//
// https://dom.spec.whatwg.org/#queue-a-mutation-record
func (n *Node) record(wants func(*ObserveOptions) (record, oldValue bool), build func() MutationRecord) {
	type interest struct {
		observer *MutationObserver
		oldValue bool
	}
	var interests []interest
	n.registrations(func(r registration) {
		if wanted, oldValue := wants(r.options); wanted {
			if i := slices.IndexFunc(interests, func(in interest) bool { return in.observer == r.observer }); i < 0 {
				interests = append(interests, interest{r.observer, oldValue})
			} else if oldValue {
				interests[i].oldValue = true
			}
		}
	})
	for _, in := range interests {
		record := build()
		record.Target, record.HasOldValue = n, record.HasOldValue && in.oldValue
		in.observer.records = append(in.observer.records, &record)
		in.observer.markPending()
		n.Doc.Agent.scheduleDelivery()
	}
}

func (n *Node) recordChildren(added, removed []*Node, prev, next *Node) {
	n.record(func(o *ObserveOptions) (bool, bool) { return o.ChildList, false }, func() MutationRecord {
		return MutationRecord{Type: "childList", Added: append([]*Node(nil), added...), Removed: append([]*Node(nil), removed...), PrevSibling: prev, NextSibling: next}
	})
}

func (n *Node) recordData(old string) {
	n.record(func(o *ObserveOptions) (bool, bool) { return o.CharacterData, o.CharacterDataOldValue }, func() MutationRecord {
		return MutationRecord{Type: "characterData", OldValue: old, HasOldValue: true}
	})
}

func (o *ObserveOptions) covers(namespace, name string) bool {
	return o.Attributes && (o.Filter == nil || namespace == "" && slices.Contains(o.Filter, name))
}

// recordAttribute tells mutation observers and a custom element of a change.
func (n *Node) recordAttribute(c *attributeChange) {
	n.record(func(o *ObserveOptions) (bool, bool) { return o.covers(c.namespace, c.name), o.AttributeOldValue }, func() MutationRecord {
		return MutationRecord{Type: "attributes", Name: c.name, Namespace: c.namespace, OldValue: c.old, HasOldValue: c.had}
	})
	if n.observesAttribute(c.name) {
		n.react(c.reaction())
	}
}

func (n *Node) attributeIsWatched(name string) bool {
	watched := n.observesAttribute(name)
	n.registrations(func(r registration) { watched = watched || r.options.covers("", name) })
	return watched
}

// observeTransiently keeps n, just removed from parent, watched until the next delivery.
func (n *Node) observeTransiently(parent *Node) {
	parent.registrations(func(r registration) {
		if r.options.Subtree {
			rare := n.ensureRare()
			r.transient, r.epoch = true, r.observer.transientEpoch
			if rare.observers = slices.DeleteFunc(rare.observers, registration.lapsed); !slices.Contains(rare.observers, r) {
				rare.observers = append(rare.observers, r)
			}
			r.observer.markPending()
			n.Doc.Agent.scheduleDelivery()
		}
	})
}

func (n *Node) signalSlotChange() {
	if a := n.Doc.Agent; a.QueueMicrotask != nil && !slices.Contains(a.mutations.slots, n) {
		a.mutations.slots = append(a.mutations.slots, n)
		a.scheduleDelivery()
	}
}

func (a *Agent) scheduleDelivery() {
	if !a.mutations.scheduled && a.QueueMicrotask != nil {
		a.mutations.scheduled = true
		a.QueueMicrotask("MutationObserver", a.notifyObservers)
	}
}

// https://dom.spec.whatwg.org/#notify-mutation-observers
func (a *Agent) notifyObservers() {
	observers, slots := a.mutations.observers, a.mutations.slots
	a.mutations.observers, a.mutations.slots, a.mutations.scheduled = nil, nil, false
	slices.SortFunc(observers, func(x, y *MutationObserver) int { return cmp.Compare(x.order, y.order) })
	for _, o := range observers {
		o.pending = false
	}
	for _, o := range observers {
		o.transientEpoch++
		if records := o.TakeRecords(); len(records) > 0 {
			o.deliver(records)
		}
	}
	for _, slot := range slots {
		slot.Fire("slotchange", Bubbles)
	}
}
