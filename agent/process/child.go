package process

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"

	"miniagent/agent"
	"miniagent/agent/process/spawn"
	"miniagent/agent/report"
	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
)

const (
	// promptMessages is how many console messages are sent without delay. Later
	// ones go in batches, so that a page that prints a lot is not slowed.
	promptMessages = 1000
	recordBatch    = 32 << 10
)

// Main serves a job and exits if this process is a child. Otherwise it returns.
func Main() {
	if !spawn.IsChild() {
		return
	}
	debug.SetMaxStack(MaxStack)
	c := &child{in: newReceiver(os.Stdin), out: newSender(os.Stdout)}
	_, payload, err := c.in.receive()
	if err != nil {
		os.Exit(0) // the parent had no job after all
	}
	if err := json.Unmarshal(payload, &c.job); err != nil {
		c.refuse(err)
	}
	c.heap = newHeap(cmp.Or(c.job.MaxMemory, DefaultMaxMemory), c.job.Options.RealClock)
	c.serve()
}

// child is the page process's side of the protocol.
type child struct {
	in      *receiver
	out     *sender
	job     Job
	session *agent.Session
	heap    *heap // the watchdog's
	// onControl is set for a live job.
	onControl func(payload []byte)

	messages int
	pictures display.Encoder

	mu      sync.Mutex // guards what follows, which the watchdog sends too
	records recordEncoder
	unsent  picture

	ending sync.Mutex // held for good by whichever goroutine ends the run
}

type picture struct {
	header pictureHeader
	list   *display.List
}

// A pictureHeader comes before a display list, in little-endian order.
type pictureHeader struct {
	Time          int64
	Width, Height int32
}

func (c *child) serve() {
	plan, err := agent.Prepare(c.job.Page, c.job.Options)
	if err != nil {
		c.refuse(err)
	}
	if c.job.Explore > 0 {
		c.explore(plan)
	}
	if c.job.Live != nil {
		c.serveLive(plan)
	}
	hooks := agent.Hooks{BestCase: true}
	if c.job.Records {
		hooks.Sinks = []timeline.Sink{timeline.SinkFunc(c.record)}
	}
	if c.job.Pictures != NoPictures {
		hooks.OnPaint = c.paint
	}
	c.session = plan.Start(hooks)
	c.session.Collector.OnMessage = c.message
	go c.listen()
	go (&watchdog{child: c}).run()

	result, err := c.session.Run(context.Background())
	if err != nil {
		c.refuse(err)
	}
	c.ending.Lock()
	c.conclude(result)
}

// listen takes control from the parent. The pipe closes when the parent dies.
func (c *child) listen() {
	// Ctrl-C reaches both processes, and it is for the parent to act on.
	signal.Ignore(os.Interrupt)
	for {
		switch kind, payload, err := c.in.receive(); {
		case err != nil:
			os.Exit(0)
		case kind == stopFrame:
			c.abort(string(payload))
		case kind == controlFrame && c.onControl != nil:
			c.onControl(payload)
		}
	}
}

func (c *child) message(m report.Message) {
	_ = sendJSON(c.out, messageFrame, m) // strings and a finite number always encode
	if c.messages++; c.messages <= promptMessages && !c.session.Loop.Clock.Real() {
		c.out.flush()
	}
}

func (c *child) record(r *timeline.Record) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.records.encode(r); len(c.records.buffer) >= recordBatch {
		c.sendRecords()
	}
}

func (c *child) sendRecords() {
	if len(c.records.buffer) > 0 {
		c.out.send(recordsFrame, c.records.buffer)
		c.records.buffer = c.records.buffer[:0]
	}
}

func (c *child) paint(list *display.List) {
	header := pictureHeader{int64(c.session.Loop.Clock.Now()), int32(c.session.Page.Width), int32(c.session.Page.Height)}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unsent = picture{header, list}
	if c.job.Pictures == EveryPicture {
		c.sendRecords()
		c.sendPicture()
	}
}

func (c *child) sendPicture() {
	if c.unsent != (picture{}) {
		payload, _ := binary.Append(nil, binary.LittleEndian, c.unsent.header) // it has a fixed size
		c.out.send(pictureFrame, c.pictures.Append(payload, c.unsent.list))
		c.unsent = picture{}
	}
}

// flush sends all that has been held back.
func (c *child) flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sendRecords()
	c.sendPicture()
	c.out.flush()
}

// draft is the report of a run that is cut short now.
func (c *child) draft(cause string) *report.Report {
	activity, _ := c.session.Watch()
	result := c.session.Collector.Report(nil)
	result.Fail(cause, c.session.Collector.Locate(activity.At))
	return result
}

// abort ends the run from outside the page's goroutine, which may never return.
func (c *child) abort(cause string) {
	c.ending.Lock()
	result := c.draft(cause)
	c.send(draftFrame, result)
	if at := c.runningLine(); at.URL != "" {
		result.Failure.Location = c.session.Collector.Locate(at)
	}
	c.conclude(result)
}

// runningLine reads the script's stack while another goroutine owns it. There is
// no other way to learn the line of a builtin that does not return, and then the
// stack stands still. If it does not and the read goes wrong, nothing is lost:
// the draft has been sent, and the process was about to end.
func (c *child) runningLine() (at timeline.Location) {
	defer func() { _ = recover() }()
	if !c.standsStill() {
		return at
	}
	return c.session.Loop.Stack().Top()
}

func (c *child) send(kind frameKind, result *report.Report) {
	c.flush()
	if err := sendJSON(c.out, kind, result); err != nil {
		panic(fmt.Errorf("the report cannot be encoded: %w", err))
	}
	c.out.flush()
}

func (c *child) conclude(result *report.Report) {
	c.send(reportFrame, result)
	os.Exit(0)
}

func (c *child) refuse(err error) {
	c.out.send(refusalFrame, []byte(err.Error()))
	c.out.flush()
	os.Exit(0)
}
