package process

import (
	"encoding/binary"
	"errors"
	"time"

	"miniagent/scheduler/timeline"
)

// Both ends number the short strings and the stacks that they have seen, and
// start again when either table is full.
const (
	maxInterned       = 1 << 14
	maxInternedLength = 256
)

// A string or a stack is written as one of these, or as firstReference plus its number.
const (
	absent = iota
	spelledOut
	firstReference
)

// A recordEncoder writes a stream of records compactly. One recordDecoder must
// read all that it writes, in order.
type recordEncoder struct {
	buffer  []byte
	time    time.Duration
	strings map[string]int
	stacks  map[stackIdentity]int
}

// A stackIdentity works as a key because a stack never changes once emitted.
type stackIdentity struct {
	top    *timeline.Location
	length int
}

func (e *recordEncoder) encode(r *timeline.Record) {
	if e.strings == nil || max(len(e.strings), len(e.stacks)) >= maxInterned {
		e.strings, e.stacks = map[string]int{}, map[stackIdentity]int{}
	}
	e.buffer = append(e.buffer, byte(r.Kind), byte(r.Edge), byte(r.Source), byte(r.Priority), byte(r.Choice.Reason), byte(r.Choice.Over))
	for _, n := range [...]int64{
		int64(r.Thread), int64(r.Time - e.time), int64(r.Start), int64(r.Since), int64(r.Delay),
		int64(r.ID), int64(r.Parent), int64(r.Cause), int64(r.Count),
	} {
		e.number(n)
	}
	e.time = r.Time
	e.string(r.Name)
	e.string(r.Text)
	e.location(r.At)
	e.stack(r.Stack)
	e.stack(r.Write)
}

func (e *recordEncoder) number(n int64) { e.buffer = binary.AppendVarint(e.buffer, n) }

func (e *recordEncoder) string(s string) {
	if s == "" {
		e.number(absent)
		return
	}
	if len(s) <= maxInternedLength {
		if n, known := e.strings[s]; known {
			e.number(firstReference + int64(n))
			return
		}
		e.strings[s] = len(e.strings)
	}
	e.number(spelledOut)
	e.number(int64(len(s)))
	e.buffer = append(e.buffer, s...)
}

func (e *recordEncoder) location(at timeline.Location) {
	e.string(at.URL)
	e.string(at.Function)
	e.number(int64(at.Line))
	e.number(int64(at.Column))
}

func (e *recordEncoder) stack(stack timeline.Stack) {
	if len(stack) == 0 {
		e.number(absent)
		return
	}
	identity := stackIdentity{&stack[0], len(stack)}
	if n, known := e.stacks[identity]; known {
		e.number(firstReference + int64(n))
		return
	}
	e.stacks[identity] = len(e.stacks)
	e.number(spelledOut)
	e.number(int64(len(stack)))
	for _, at := range stack {
		e.location(at)
	}
}

var errDamagedRecords = errors.New("the records are damaged")

type recordDecoder struct {
	data    []byte
	err     error
	record  timeline.Record
	strings []string
	stacks  []timeline.Stack
}

// decode passes each record of a payload to a sink.
func (d *recordDecoder) decode(payload []byte, sink timeline.Sink) error {
	for d.data = payload; len(d.data) > 0 && d.err == nil; {
		if max(len(d.strings), len(d.stacks)) >= maxInterned {
			d.strings, d.stacks = nil, nil
		}
		head := d.bytes(6)
		if d.err != nil {
			break
		}
		d.record = timeline.Record{
			Kind: timeline.Kind(head[0]), Edge: timeline.Edge(head[1]), Source: timeline.Source(head[2]), Priority: timeline.Priority(head[3]),
			Choice: timeline.Choice{Reason: timeline.Reason(head[4]), Over: timeline.Source(head[5])},
			Thread: timeline.Thread(d.number()), Time: d.record.Time + time.Duration(d.number()),
			Start: time.Duration(d.number()), Since: time.Duration(d.number()), Delay: time.Duration(d.number()),
			ID: timeline.ID(d.number()), Parent: timeline.ID(d.number()), Cause: timeline.ID(d.number()), Count: int(d.number()),
			Name: d.string(), Text: d.string(), At: d.location(), Stack: d.stack(), Write: d.stack(),
		}
		if d.err == nil {
			sink.Record(&d.record)
		}
	}
	return d.err
}

func (d *recordDecoder) number() int64 {
	n, size := binary.Varint(d.data)
	if size <= 0 {
		d.err = errDamagedRecords
		return 0
	}
	d.data = d.data[size:]
	return n
}

// within reports whether n is from 0 to most, and otherwise fails the decoder.
func (d *recordDecoder) within(n int64, most int) bool {
	if n < 0 || n > int64(most) {
		d.err = errDamagedRecords
	}
	return d.err == nil
}

func (d *recordDecoder) bytes(n int64) []byte {
	if !d.within(n, len(d.data)) {
		return nil
	}
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

func (d *recordDecoder) string() string {
	switch tag := d.number(); {
	case tag == spelledOut:
		s := string(d.bytes(d.number()))
		if len(s) <= maxInternedLength {
			d.strings = append(d.strings, s)
		}
		return s
	case tag != absent && d.within(tag-firstReference, len(d.strings)-1):
		return d.strings[tag-firstReference]
	}
	return ""
}

func (d *recordDecoder) location() timeline.Location {
	return timeline.Location{URL: d.string(), Function: d.string(), Line: int(d.number()), Column: int(d.number())}
}

func (d *recordDecoder) stack() timeline.Stack {
	switch tag := d.number(); {
	case tag == spelledOut:
		length := d.number()
		if !d.within(length, len(d.data)) {
			return nil
		}
		stack := make(timeline.Stack, length)
		for i := range stack {
			stack[i] = d.location()
		}
		d.stacks = append(d.stacks, stack)
		return stack
	case tag != absent && d.within(tag-firstReference, len(d.stacks)-1):
		return d.stacks[tag-firstReference]
	}
	return nil
}
