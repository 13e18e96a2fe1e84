// Package process runs a page in a child process of the same program, because
// one line of script can hang or kill its host.
//
// The two talk in frames over the child's standard input and output. A job and
// control go in; console messages, records, display lists and reports come out.
// The child folds the report itself and sends a draft now and then, so whatever
// ends it, the parent has the report so far.
//
// A program that uses this package calls [Main] before anything else.
package process

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"sync"

	"miniagent/agent"
)

// A Job is what a child is asked to run, and what to send back besides the report.
type Job struct {
	Page    string
	Options agent.Options
	// MaxMemory is in bytes. Zero is DefaultMaxMemory.
	MaxMemory int64

	// Explore, if above zero, asks for a search of so many runs.
	Explore int

	Records  bool
	Pictures Pictures
	// Live is set for a page that a person watches.
	Live *Live
}

// Pictures says which display lists a child sends.
type Pictures uint8

// The choices of pictures.
const (
	NoPictures Pictures = iota
	LastPicture
	EveryPicture
)

// A frameKind is the first byte of a frame. The payload's length follows, as a
// varint, and then the payload.
type frameKind byte

const (
	// To the child.
	jobFrame  frameKind = iota + 1 // a Job, as JSON
	stopFrame                      // why the run must end now, as text

	// To the parent.
	refusalFrame     // why the job cannot begin, as text; the last frame
	messageFrame     // a report.Message, as JSON
	noticeFrame      // text for the user
	recordsFrame     // from a recordEncoder
	pictureFrame     // a pictureHeader, then a display list from a display.Encoder
	progressFrame    // how many runs of a search are done, as JSON
	explorationFrame // a report.Exploration without its Report, as JSON
	draftFrame       // the report as it would be if the child died now, as JSON
	reportFrame      // the report, as JSON; the last frame
)

// maxFrame is far above any real payload. It stops a damaged length from being believed.
const maxFrame = 1 << 30

// A sender writes frames, from any goroutine. It ignores failed writes: they
// mean that the other process is gone, which the reading side finds out too.
type sender struct {
	mu  sync.Mutex
	out *bufio.Writer
}

func newSender(w io.Writer) *sender { return &sender{out: bufio.NewWriterSize(w, 32<<10)} }

func (s *sender) send(kind frameKind, payload []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _ = s.out.Write(binary.AppendUvarint(append(s.out.AvailableBuffer(), byte(kind)), uint64(len(payload))))
	_, _ = s.out.Write(payload)
}

func (s *sender) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.out.Flush()
}

func sendJSON[T any](s *sender, kind frameKind, value T) error {
	payload, err := json.Marshal(value)
	if err == nil {
		s.send(kind, payload)
	}
	return err
}

type receiver struct {
	in      *bufio.Reader
	payload []byte
}

func newReceiver(r io.Reader) *receiver { return &receiver{in: bufio.NewReaderSize(r, 32<<10)} }

// receive reads a frame. The payload is good until the next call.
func (r *receiver) receive() (frameKind, []byte, error) {
	kind, err := r.in.ReadByte()
	if err != nil {
		return 0, nil, err
	}
	size, err := binary.ReadUvarint(r.in)
	if err != nil {
		return 0, nil, err
	}
	if size > maxFrame {
		return 0, nil, fmt.Errorf("a frame claims to have %d bytes", size)
	}
	r.payload = slices.Grow(r.payload[:0], int(size))[:size]
	_, err = io.ReadFull(r.in, r.payload)
	return frameKind(kind), r.payload, err
}
