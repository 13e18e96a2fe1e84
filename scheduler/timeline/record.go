// Package timeline defines the flat records that an event loop emits.
//
// Every metric, report, trace and panel is a fold over this one stream, so
// nothing is measured twice and any view can be rebuilt from what was kept.
package timeline

import (
	"strconv"
	"time"
)

// ID names a task, span, timer, microtask or request. Zero means none.
type ID uint64

// Thread names an event loop: the page's is Main, and workers count from 1.
type Thread uint16

// Main is the thread that owns the document.
const Main Thread = 0

// Edge says whether a record is a moment or one end of a span.
type Edge uint8

// An End record repeats its Begin record and adds what is known by then, so a
// fold that wants finished spans can ignore Begin.
const (
	Instant Edge = iota
	Begin
	End
)

// A Record is one thing that happened. Each Kind documents the fields it uses.
// Records are in order of Time within a thread.
type Record struct {
	Kind     Kind
	Edge     Edge
	Source   Source
	Priority Priority
	Thread   Thread
	Choice   Choice

	Time  time.Duration // page time
	Start time.Duration // on an End record, when the span began
	Since time.Duration // when the wait before this began
	Delay time.Duration // a length of time that the Kind defines

	ID     ID
	Parent ID // the span that was open
	Cause  ID

	Count int
	Name  string
	Text  string
	At    Location
	Stack Stack // never changed once emitted
	Write Stack // likewise
}

// Duration is the length of the span that an End record closes.
func (r *Record) Duration() time.Duration { return r.Time - r.Start }

// A Location is a place in a script. Lines and columns count from 1; an inline
// script's are those of its document.
type Location struct {
	URL      string
	Line     int
	Column   int
	Function string
}

// String gives "url:line", or the URL alone if the line is unknown.
func (l Location) String() string {
	if l.Line == 0 {
		return l.URL
	}
	return l.URL + ":" + strconv.Itoa(l.Line)
}

// A Stack lists script frames, innermost first.
type Stack []Location

// Top is the innermost frame, or the zero Location.
func (s Stack) Top() Location {
	if len(s) == 0 {
		return Location{}
	}
	return s[0]
}
