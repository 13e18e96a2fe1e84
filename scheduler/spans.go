package scheduler

import (
	"time"

	"miniagent/scheduler/timeline"
)

// Emit stamps a record with the time, the thread and the open span, and passes
// it to the recorder.
func (l *Loop) Emit(record timeline.Record) {
	l.stamp(&record, l.Clock.Now())
	l.send(&record)
}

// Begin opens a span, which gets an ID unless it has one. Spans nest.
func (l *Loop) Begin(record timeline.Record) {
	l.stamp(&record, l.Clock.Now())
	record.Edge, record.Start = timeline.Begin, record.Time
	if record.ID == 0 {
		record.ID = l.Recorder.NewID()
	}
	l.spans = append(l.spans, record)
	l.send(&record)
}

// Open is the innermost open span. What is written to it appears in its End
// record. The pointer is good until the next Begin.
func (l *Loop) Open() *timeline.Record { return &l.spans[len(l.spans)-1] }

// End closes the innermost span.
func (l *Loop) End() {
	now := l.Clock.Now()
	record := *l.Open()
	l.spans = l.spans[:len(l.spans)-1]
	record.Edge, record.Time = timeline.End, now
	l.send(&record)
}

// Depth is the number of open spans.
func (l *Loop) Depth() int { return len(l.spans) }

// EndTo closes spans until depth are open, as after an exception.
func (l *Loop) EndTo(depth int) {
	for len(l.spans) > depth {
		l.End()
	}
}

func (l *Loop) stamp(record *timeline.Record, now time.Duration) {
	record.Time, record.Thread = now, l.Thread
	// An arrival happens on another thread, so the open span is not its parent.
	if len(l.spans) > 0 && !l.ringing {
		record.Parent = l.Open().ID
	}
}

// send copies the record to storage that is reused, so that emitting allocates
// nothing. A sink may itself emit, as one that queues a task does.
func (l *Loop) send(record *timeline.Record) {
	if l.sending == len(l.scratch) {
		l.scratch = append(l.scratch, new(timeline.Record))
	}
	scratch := l.scratch[l.sending]
	*scratch = *record
	l.sending++
	l.Recorder.Emit(scratch)
	l.sending--
}

// Stack is the running script's call stack, or nil.
func (l *Loop) Stack() timeline.Stack {
	if l.Script == nil || l.task == 0 {
		return nil
	}
	return l.Script.Stack()
}

// detailedLine is the running line, if the recorder wants such detail.
func (l *Loop) detailedLine() timeline.Location {
	if !l.Recorder.Detailed || l.ringing {
		return timeline.Location{}
	}
	return l.Stack().Top()
}
