package page

import (
	"slices"
	"time"

	"miniagent/agent/cost"
	"miniagent/scheduler"
)

// A Message is what postMessage carries from one realm to another.
type Message struct {
	// Data is a serialized value, which only the script engine reads.
	Data  any
	Ports []*Port
}

// A Port is one end of a message channel. It moves between threads with the
// messages that wait in it.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type Port struct {
	peer   *Port
	inbox  []Message
	reader *portReader // nil until the port is started, and while it is in transit
	// eager ports, those of a worker, queue a task for each message at once.
	eager bool
}

type portReader struct {
	scope   *Scope
	receive func(Message)
	tasks   int // queued or running
	next    func()
}

// NewChannel makes two entangled ports.
func NewChannel() (*Port, *Port) {
	a, b := new(Port), new(Port)
	a.peer, b.peer = b, a
	return a, b
}

// NewWorkerChannel makes the hidden ports between a worker and its owner.
func NewWorkerChannel() (*Port, *Port) {
	a, b := NewChannel()
	a.eager, b.eager = true, true
	return a, b
}

// Post sends a message to the other end.
func (p *Port) Post(sender *Scope, m Message) {
	sender.Meter.Add(cost.Message, 1)
	peer := p.peer
	if peer == nil {
		return
	}
	if len(peer.inbox) >= scheduler.MaxTasks {
		sender.Loop.Stop(scheduler.ErrTooManyTasks)
		return
	}
	peer.inbox = append(peer.inbox, m)
	peer.wake(sender)
}

// Start has each message given to receive in a task of scope.
func (p *Port) Start(scope *Scope, receive func(Message)) {
	if p.reader != nil {
		return
	}
	reader := &portReader{scope: scope, receive: receive}
	reader.next = func() { p.deliver(reader) }
	p.reader = reader
	p.wake(scope)
}

// wake queues the task for a first message. As in Chromium, those behind it get
// their tasks only when it has been handled, so other tasks may come between.
func (p *Port) wake(sender *Scope) {
	switch {
	case p.reader == nil:
	case p.eager:
		p.queueTasks(sender, len(p.inbox))
	default:
		p.queueTasks(sender, min(len(p.inbox), 1))
	}
}

func (p *Port) queueTasks(sender *Scope, total int) {
	for reader := p.reader; reader.tasks < total; reader.tasks++ {
		reader.scope.Tasks.Messages.PostFrom(sender.Loop, "message", reader.next)
	}
}

func (p *Port) deliver(reader *portReader) {
	if p.reader != reader {
		return
	}
	m := p.inbox[0]
	p.inbox[0] = Message{}
	if len(p.inbox) == 1 {
		p.inbox = p.inbox[:0] // keeps the storage, for a port that is used in turns
	} else {
		p.inbox = p.inbox[1:]
	}
	reader.receive(m)
	reader.tasks--
	if p.reader == reader {
		p.queueTasks(reader.scope, len(p.inbox))
	}
}

// Detach stops delivery, for a transfer. The messages stay.
func (p *Port) Detach() { p.reader = nil }

// Close disentangles the port. What it has sent is still delivered.
func (p *Port) Close() {
	if p.peer != nil {
		p.peer.peer = nil
	}
	p.peer, p.reader, p.inbox = nil, nil, nil
}

// broadcastDelay is a broadcast's trip through the browser's own process.
const broadcastDelay = 400 * time.Microsecond

// broadcasts holds a page's open broadcast channels, oldest first.
type broadcasts []*Broadcast

// A Broadcast is an open BroadcastChannel.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
type Broadcast struct {
	Name    string
	scope   *Scope
	receive func(Message)
	closed  bool
}

// OpenBroadcast joins the channels of a name in the scope's origin.
func (s *Scope) OpenBroadcast(name string, receive func(Message)) *Broadcast {
	b := &Broadcast{Name: name, scope: s, receive: receive}
	s.Page.broadcasts = append(s.Page.broadcasts, b)
	return b
}

// Post sends a message to each of the others.
func (b *Broadcast) Post(m Message) {
	b.scope.Meter.Add(cost.Message, 1)
	for _, other := range b.scope.Page.broadcasts {
		to := other.scope
		if other == b || other.Name != b.Name || to.Client.Origin() != b.scope.Client.Origin() || to.closed {
			continue
		}
		to.Loop.At(b.scope.Loop.Clock.Now()+broadcastDelay, func() {
			to.Tasks.Messages.Post("broadcast", func() {
				if !other.closed {
					other.receive(m)
				}
			})
		})
	}
}

// Closed reports whether Close has been called.
func (b *Broadcast) Closed() bool { return b.closed }

// Close leaves the channel. Messages on their way to it are dropped.
func (b *Broadcast) Close() {
	b.closed = true
	page := b.scope.Page
	page.broadcasts = slices.DeleteFunc(page.broadcasts, func(other *Broadcast) bool { return other.closed || other.scope.closed })
}
