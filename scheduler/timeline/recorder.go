package timeline

// A Sink consumes records. The record is valid only during the call. A sink may
// block, which holds the page still: that is how a page is stepped.
type Sink interface {
	Record(*Record)
}

// SinkFunc makes a Sink of a function.
type SinkFunc func(*Record)

// Record calls f.
func (f SinkFunc) Record(r *Record) { f(r) }

// A Recorder hands out IDs and passes records to its sinks. All the threads of
// a page share one. The zero value is ready to use.
type Recorder struct {
	// Detailed asks for the records that only a debugger needs. It never
	// changes page time or the order of anything.
	Detailed bool

	sinks  []Sink
	lastID ID
}

// Add subscribes a sink to all later records.
func (r *Recorder) Add(s Sink) { r.sinks = append(r.sinks, s) }

// NewID returns an ID that no earlier record has.
func (r *Recorder) NewID() ID {
	r.lastID++
	return r.lastID
}

// Emit passes a record to each sink, in the order in which they were added.
func (r *Recorder) Emit(record *Record) {
	for _, sink := range r.sinks {
		sink.Record(record)
	}
}
