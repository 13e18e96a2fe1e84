package process

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"miniagent/agent"
	"miniagent/agent/process/spawn"
	"miniagent/agent/report"
	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
)

const (
	// stopGrace is how long a child that was told to stop has before it is killed.
	stopGrace = 2 * time.Second
	// keptCrashOutput is how much of a child's standard error is kept.
	keptCrashOutput = 16 << 10
)

// A Process is a child that runs one job.
type Process struct {
	child *spawn.Child
	out   *sender
	in    *receiver
	crash head
	wait  func() error
}

// A Listener hears from a child while it runs, on the goroutine that called
// Run. Nil fields are skipped.
type Listener struct {
	// Message is given each console message. The report has them all too.
	Message func(report.Message)
	// Notice is given what the user should hear at once, such as a slow line.
	Notice func(string)
	// Records and Picture are given what the job asked for.
	Records timeline.Sink
	Picture func(report.Picture)
	// Progress and Exploration hear of a search. The report is its plain run's.
	Progress    func(done int)
	Exploration func(*report.Exploration)
	// News is for a live job.
	News func(News)
}

// Start starts a child, which readies itself while the caller makes the job.
func Start() (*Process, error) {
	child, err := spawn.Start()
	if err != nil {
		return nil, fmt.Errorf("cannot start the page's process: %w", err)
	}
	p := &Process{child: child, out: newSender(child.Stdin), in: newReceiver(child.Stdout)}
	var copying sync.WaitGroup
	copying.Go(func() { _, _ = io.Copy(&p.crash, child.Stderr) }) // whatever arrives will do
	p.wait = sync.OnceValue(func() error {
		defer child.ClosePipes()
		defer copying.Wait()
		state, err := child.Wait()
		if err == nil && !state.Success() {
			err = errors.New(state.String())
		}
		return err
	})
	return p, nil
}

// Close kills the child if it is still there, and waits until it is gone.
func (p *Process) Close() {
	p.kill()
	_ = p.wait() // how it ended has been reported, or no longer matters
}

func (p *Process) kill() { _ = p.child.Kill() } // it may have ended already

// Run gives the child its job, and returns the report. If ctx ends first, or the
// child dies, that is the report so far, and names the cause. The error is for a
// job that could not begin.
func (p *Process) Run(ctx context.Context, job Job, listener Listener) (*report.Report, error) {
	if err := sendJSON(p.out, jobFrame, job); err != nil {
		return nil, err
	}
	p.out.flush()
	defer context.AfterFunc(ctx, func() {
		time.AfterFunc(stopGrace, p.kill)
		p.out.send(stopFrame, []byte(context.Cause(ctx).Error()))
		p.out.flush()
	})()

	r := &reader{Listener: listener, console: []report.Message{}}
	for {
		kind, payload, err := p.in.receive()
		switch {
		case err != nil:
		case kind == refusalFrame:
			return nil, errors.New(string(payload))
		case kind == reportFrame:
			return r.report(payload)
		default:
			err = r.take(kind, payload)
		}
		if err != nil {
			return r.salvage(job, p.causeOfDeath(ctx, err))
		}
	}
}

// A reader keeps what a child has sent so far.
type reader struct {
	Listener
	console  []report.Message
	draft    []byte
	records  recordDecoder
	pictures display.Decoder
}

func (r *reader) take(kind frameKind, payload []byte) error {
	switch {
	case kind == draftFrame:
		r.draft = append(r.draft[:0], payload...)
	case kind == messageFrame:
		var message report.Message
		if err := json.Unmarshal(payload, &message); err != nil {
			return err
		}
		r.console = append(r.console, message)
		if r.Message != nil {
			r.Message(message)
		}
	case kind == progressFrame:
		return decodeFor(r.Progress, payload)
	case kind == explorationFrame:
		return decodeFor(r.Exploration, payload)
	case kind == noticeFrame && r.Notice != nil:
		r.Notice(string(payload))
	case kind == recordsFrame && r.Records != nil:
		return r.records.decode(payload, r.Records)
	case kind == pictureFrame && r.Picture != nil:
		return r.picture(payload)
	case kind == newsFrame && r.News != nil:
		return r.news(payload)
	}
	return nil
}

func (r *reader) picture(payload []byte) error {
	var header pictureHeader
	size, err := binary.Decode(payload, binary.LittleEndian, &header)
	if err != nil {
		return err
	}
	list, err := r.pictures.Decode(payload[size:])
	if err == nil {
		r.Picture(report.Picture{Time: time.Duration(header.Time), Width: int(header.Width), Height: int(header.Height), List: list})
	}
	return err
}

func (r *reader) report(payload []byte) (*report.Report, error) {
	result, err := report.Parse(string(payload))
	if err == nil {
		result.Console = r.console
	}
	return result, err
}

// salvage makes the report of a child that ended without sending one.
func (r *reader) salvage(job Job, cause string) (*report.Report, error) {
	if result, err := r.report(r.draft); err == nil && result.Failure != nil {
		result.Failure.Message = cause
		return result, nil
	}
	plan, err := agent.Prepare(job.Page, job.Options)
	if err != nil {
		return nil, err
	}
	result := report.Failed(plan.Page, plan.Profile, cause)
	result.Console = r.console
	return result, nil
}

func (p *Process) causeOfDeath(ctx context.Context, readErr error) string {
	if !errors.Is(readErr, io.EOF) && !errors.Is(readErr, io.ErrUnexpectedEOF) {
		p.Close()
		return fmt.Sprintf("the page's process could not be understood: %v", readErr)
	}
	exit := p.wait()
	switch output := p.crash.String(); {
	case strings.Contains(output, "stack overflow"):
		return "stack overflow: a builtin recursed without end, or too deeply"
	case strings.Contains(output, "out of memory"), strings.Contains(output, "cannot allocate memory"):
		return "the page's process ran out of memory"
	case ctx.Err() != nil:
		return context.Cause(ctx).Error()
	case output != "":
		return "the page's process crashed, which is a fault in miniagent: " + strings.TrimSpace(output)
	case exit != nil:
		return fmt.Sprintf("the page's process died (%v)", exit)
	}
	return "the page's process ended without a report"
}

// A head keeps the start of what is written to it.
type head struct{ kept bytes.Buffer }

func (h *head) Write(data []byte) (int, error) {
	h.kept.Write(data[:min(len(data), keptCrashOutput-h.kept.Len())])
	return len(data), nil
}

// String gives the runtime's message and the stack of the goroutine that failed.
func (h *head) String() string {
	paragraphs := strings.SplitN(h.kept.String(), "\n\n", 3)
	return strings.Join(paragraphs[:min(len(paragraphs), 2)], "\n")
}
