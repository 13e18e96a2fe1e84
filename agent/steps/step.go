// Package steps reads, writes and plays scripted input.
//
// A [Script] comes from the text format or from a Chrome DevTools Recorder
// file. A [Player] turns it into trusted input on the page's own clock.
package steps

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"miniagent/agent/network"
	"miniagent/tasksources"
)

// MaxFileSize bounds a steps file. An hour of raw input takes about a tenth of it.
const MaxFileSize = 64 << 20

// A Script is a list of steps. It is plain data, and playing never changes it.
type Script struct {
	// Viewport is the size that a recording began with, if it says.
	Viewport Size
	Steps    []Step
}

// A Size is a width and height in CSS pixels.
type Size struct{ Width, Height int }

// A Point is a position or a distance in CSS pixels.
type Point struct{ X, Y float64 }

// A Verb is what a step does.
type Verb string

// The verbs of the text format.
const (
	Click  Verb = "click"  // Input.Button on Target, Input.Clicks times, held for Length
	Hover  Verb = "hover"  // Target
	Drag   Verb = "drag"   // from Target to Drop, or else by Distance
	Type   Verb = "type"   // Text
	Press  Verb = "press"  // Input.Key, with Input.Modifiers held
	Scroll Verb = "scroll" // the wheel, by Distance
	Wait   Verb = "wait"   // for Length
	Expect Verb = "expect" // Target, as Condition says
	Hide   Verb = "hide"
	Show   Verb = "show"
	Resize Verb = "resize" // to Size
	Raw    Verb = "raw"    // Input as it is
)

// The verbs that only a recording has.
const (
	Fill        Verb = "fill"        // give the control at Target the value Text
	ScrollTo    Verb = "scroll-to"   // Target, or the page, to the position Distance
	Navigate    Verb = "navigate"    // to Text, which is relative to the first page
	Evaluate    Verb = "evaluate"    // wait until the expression Text is true
	Unsupported Verb = "unsupported" // report the feature Text
)

// An Anchor is what the time of a step is counted from.
type Anchor uint8

// The anchors.
const (
	// Settled is the usual pace: a pause after the page has handled the step before.
	Settled Anchor = iota
	// Previous is Offset after the step before began, however busy the page is.
	Previous
	// Opening is at page time Offset, even while the page is busy or loading.
	// A target is taken to be where the last frame showed it.
	Opening
)

// A Step is one thing that a person does. Each Verb says which fields it uses.
type Step struct {
	Verb   Verb
	Anchor Anchor
	Offset time.Duration

	Target    Target
	Drop      Target
	Within    *Point // where to aim from the target's corner; nil is its centre
	Condition Condition
	Timeout   time.Duration // for finding a target; zero is the default

	Input    tasksources.InputEvent
	Text     string
	Distance Point
	Size     Size
	Length   time.Duration

	// Place and Spelling say, for messages, where and how the step was written.
	Place    string
	Spelling string
}

// An Error is about one step, which could not be read or could not be played.
type Error struct {
	Place    string
	Spelling string
	Err      error
}

func (e *Error) Error() string {
	const longest = 120
	spelling := []rune(e.Spelling)
	if len(spelling) > longest {
		spelling = append(spelling[:longest], '…')
	}
	return fmt.Sprintf("%s: %s: %v", e.Place, string(spelling), e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// ReadFile reads a steps file or a recording, in any common encoding.
func ReadFile(name string) (Script, error) {
	content, err := readAtMost(name, MaxFileSize+1)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return Script{}, fmt.Errorf("cannot read the steps in %s: %w", name, err)
	}
	if len(content) > MaxFileSize {
		return Script{}, fmt.Errorf("cannot read the steps in %s: it is larger than %d MB", name, MaxFileSize>>20)
	}
	return Parse(filepath.ToSlash(name), network.Decode(content, ""))
}

func readAtMost(name string, limit int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, limit))
	return content, errors.Join(err, file.Close())
}

// Parse reads the text format or, if the text is JSON, a recording. The name is
// for messages.
func Parse(name, text string) (Script, error) {
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
		return parseRecording(name, text)
	}
	return parseText(name, text)
}
