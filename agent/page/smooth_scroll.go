package page

import (
	"math"
	"slices"
	"time"

	"miniagent/dom"
	"miniagent/render/style"
	"miniagent/tasksources"
)

// longestGlide is as in Chromium, where a smooth scroll takes as many frames as
// the square root of its distance.
const longestGlide = 700 * time.Millisecond

// A glide is a smooth scroll in progress.
type glide struct {
	scroller      *dom.Node
	from, to      [2]float64
	began, length time.Duration
}

// ScrollAs makes the moves that scroll does, at once or smoothly as a ScrollBehavior says.
//
// https://drafts.csswg.org/cssom-view/#perform-a-scroll
func (w *Window) ScrollAs(behavior string, scroll func()) {
	tree := w.Renderer.Tree
	for _, move := range tree.TryScrolling(scroll) {
		if behavior != "smooth" && (behavior != "auto" || tree.ScrollStyle(move.Box).ScrollBehavior != style.ScrollBehaviorSmooth) {
			tree.ScrollTo(move.Box, move.To)
			continue
		}
		g := glide{scroller: move.Box.Node, began: w.Now()}
		g.from, g.to = [2]float64{move.From.X.Px(), move.From.Y.Px()}, [2]float64{move.To.X.Px(), move.To.Y.Px()}
		frames := math.Sqrt(max(math.Abs(g.to[0]-g.from[0]), math.Abs(g.to[1]-g.from[1])))
		g.length = min(time.Duration(frames*float64(tasksources.FrameInterval)), longestGlide)
		w.endGlide(g.scroller)
		w.glides = append(w.glides, g)
		w.RequestFrame()
	}
}

func (w *Window) endGlide(scroller *dom.Node) {
	w.glides = slices.DeleteFunc(w.glides, func(g glide) bool { return g.scroller == scroller })
}

func (w *Window) isGliding(scroller *dom.Node) bool {
	return slices.ContainsFunc(w.glides, func(g glide) bool { return g.scroller == scroller })
}

// advanceGlides moves each to where it is at a frame's time, with an ease in and out.
func (w *Window) advanceGlides(now time.Duration) {
	moving := w.glides
	if w.glides = nil; len(moving) > 0 {
		w.Flush()
	}
	var remaining []glide
	for _, g := range moving {
		t := min(max(float64(now-g.began)/float64(g.length), 0), 1)
		eased := t * t * (3 - 2*t)
		w.Renderer.ScrollTo(g.scroller, g.from[0]+(g.to[0]-g.from[0])*eased, g.from[1]+(g.to[1]-g.from[1])*eased)
		if t < 1 {
			remaining = append(remaining, g)
		} else {
			w.noteScroll(g.scroller)
		}
	}
	w.glides = remaining
}
