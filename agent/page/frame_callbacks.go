package page

import (
	"cmp"
	"slices"
	"time"
)

// frameCallbacks is the list of animation frame callbacks, in order of id.
//
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames
type frameCallbacks struct {
	list   []frameCallback
	lastID uint32
}

type frameCallback struct {
	id  uint32
	run func(frameTime time.Duration) // nil once it has run or been cancelled
}

// RequestAnimationFrame has run called in the next frame, before its layout.
func (w *Window) RequestAnimationFrame(run func(frameTime time.Duration)) uint32 {
	callbacks := &w.frameCallbacks
	callbacks.lastID++
	callbacks.list = append(callbacks.list, frameCallback{callbacks.lastID, run})
	w.RequestFrame()
	return callbacks.lastID
}

// CancelAnimationFrame drops a callback, even one of the frame that is running.
func (w *Window) CancelAnimationFrame(id uint32) {
	list := w.frameCallbacks.list
	if i, found := slices.BinarySearchFunc(list, id, func(c frameCallback, id uint32) int { return cmp.Compare(c.id, id) }); found {
		list[i].run = nil
	}
}

// run calls the callbacks requested so far. Those that they request wait for
// the next frame.
func (c *frameCallbacks) run(frameTime time.Duration) {
	due := len(c.list)
	for i := range due {
		if run := c.list[i].run; run != nil {
			run(frameTime)
		}
	}
	c.list = slices.Delete(c.list, 0, due)
}
