package script

import (
	"slices"

	"github.com/dop251/goja"

	"miniagent/scheduler/timeline"
)

const (
	// maxStackFrames is how many of the innermost frames a Stack has.
	maxStackFrames = 64
	// maxCachedLocations bounds the cache for a page that keeps making code.
	maxCachedLocations = 1 << 16
)

// stacks makes call stacks cheap: a page that thrashes asks for the same few
// again and again.
type stacks struct {
	frames    []goja.StackFrame
	locations map[goja.StackFrame]timeline.Location
	recent    [8]recentStack
	oldest    int
}

type recentStack struct {
	frames []goja.StackFrame
	stack  timeline.Stack
}

// Stack is the running script's call stack, through source maps. It must not be changed.
func (r *Realm) Stack() timeline.Stack {
	if !r.Running() {
		return nil
	}
	s := &r.stacks
	s.frames = r.VM.CaptureCallStack(maxStackFrames, s.frames[:0])
	for i := range s.recent {
		if slices.Equal(s.recent[i].frames, s.frames) {
			return s.recent[i].stack
		}
	}
	entry := &s.recent[s.oldest]
	s.oldest = (s.oldest + 1) % len(s.recent)
	entry.frames, entry.stack = append(entry.frames[:0], s.frames...), r.resolve(s.frames)
	return entry.stack
}

func (r *Realm) resolve(frames []goja.StackFrame) timeline.Stack {
	s := &r.stacks
	if s.locations == nil || len(s.locations) > maxCachedLocations {
		s.locations = map[goja.StackFrame]timeline.Location{}
	}
	frames = frames[:min(len(frames), maxStackFrames)]
	stack := make(timeline.Stack, 0, len(frames))
	for _, frame := range frames {
		at, known := s.locations[frame]
		if !known {
			at = r.locate(frame)
			s.locations[frame] = at
		}
		if at.URL != "" {
			stack = append(stack, at)
		}
	}
	return stack
}

// locate gives the zero Location for a builtin or a frame of our own.
func (r *Realm) locate(frame goja.StackFrame) timeline.Location {
	position := frame.Position()
	return r.locateIn(frame.SrcName(), position.Line, position.Column, frame.FuncName())
}

func (r *Realm) locateIn(source string, line, column int, function string) timeline.Location {
	in := r.named[source]
	if in == nil {
		return timeline.Location{}
	}
	at := in.locate(line, column)
	if function != "<anonymous>" {
		at.Function = function
	}
	return at
}
