package layout

import "miniagent/render/style"

// An alignment is a box alignment value reduced to one axis, whose start is
// that of the container's writing mode.
// https://drafts.csswg.org/css-align/
type alignment struct {
	at   staticEdge
	safe bool // overflow goes toward the end
}

// An alignAxis tells what the keywords mean on one axis of a container.
type alignAxis struct {
	horizontal bool
	rtl        bool // the axis is horizontal, and starts on the right
	reversed   bool // flex-start is the end
}

func (e staticEdge) flippedIf(flip bool) staticEdge {
	if flip {
		return staticEnd - e
	}
	return e
}

// position resolves a keyword, or the fallback of one that stretches,
// distributes or aligns baselines.
func (x alignAxis) position(a style.Align, subject *Box) alignment {
	at, safe := staticStart, a.Safe
	switch a.Kind {
	case style.AlignStart, style.AlignBaseline:
	case style.AlignEnd, style.AlignLastBaseline:
		at = staticEnd
	case style.AlignCenter:
		at = staticCenter
	case style.AlignSpaceAround, style.AlignSpaceEvenly:
		at, safe = staticCenter, true
	case style.AlignFlexEnd:
		at = staticEnd.flippedIf(x.reversed)
	case style.AlignSelfStart:
		at = staticStart.flippedIf(x.horizontal && subject.isRTL() != x.rtl)
	case style.AlignSelfEnd:
		at = staticEnd.flippedIf(x.horizontal && subject.isRTL() != x.rtl)
	case style.AlignLeft:
		at = staticStart.flippedIf(x.rtl)
	case style.AlignRight:
		if x.horizontal {
			at = staticEnd.flippedIf(x.rtl)
		}
	default:
		at = staticStart.flippedIf(x.reversed)
	}
	return alignment{at, safe}
}

// offset is how much of the free space comes before the subject.
func (a alignment) offset(free Unit) Unit {
	if a.safe && free < 0 {
		return 0
	}
	return free * Unit(a.at) / 2
}

// withAutoMargins lets auto margins at the start and end override a.
func (a alignment) withAutoMargins(start, end bool) alignment {
	switch {
	case start && end:
		return alignment{staticCenter, true}
	case start:
		return alignment{staticEnd, true}
	case end:
		return alignment{staticStart, true}
	}
	return a
}

// A distribution shares free space around and between subjects.
type distribution struct {
	first Unit
	// spread is shared among parts gaps.
	spread, parts Unit
}

// before is the free space that precedes subject i.
func (d distribution) before(i int) Unit {
	if d.spread == 0 {
		return d.first
	}
	return d.first + d.spread*Unit(i)/d.parts
}

// distribute applies align-content or justify-content. On a reversed axis the
// result counts from the end.
func (x alignAxis) distribute(a style.Align, free Unit, subjects int) distribution {
	if n := Unit(subjects); free > 0 && n > 0 {
		switch {
		case a.Kind == style.AlignSpaceBetween && n > 1:
			return distribution{0, free, n - 1}
		case a.Kind == style.AlignSpaceAround:
			return distribution{free / (2 * n), free, n}
		case a.Kind == style.AlignSpaceEvenly:
			return distribution{free / (n + 1), free, n + 1}
		}
	}
	offset := x.position(a, nil).offset(free)
	if x.reversed {
		offset = free - offset
	}
	return distribution{first: offset}
}

// selfAlignment is align-self or justify-self, with auto replaced by the container's value.
func selfAlignment(self, items style.Align) style.Align {
	if self.Kind == style.AlignAuto {
		return items
	}
	return self
}

func stretches(kind style.AlignKind) bool { return kind <= style.AlignStretch }

// sides gives the physical sides at the start and end of the axis.
func (x alignAxis) sides() (start, end int) {
	switch {
	case !x.horizontal:
		return style.Top, style.Bottom
	case x.rtl:
		return style.Right, style.Left
	}
	return style.Left, style.Right
}

// autoMargins reports which of b's margins on the axis are auto.
func (x alignAxis) autoMargins(b *Box) (start, end bool) {
	before, after := x.sides()
	return b.Style.Margin[before].IsAuto(), b.Style.Margin[after].IsAuto()
}

// of gives the start and end of e on the axis.
func (x alignAxis) of(e Edges) (start, end Unit) {
	switch {
	case !x.horizontal:
		return e.Top, e.Bottom
	case x.rtl:
		return e.Right, e.Left
	}
	return e.Left, e.Right
}

// A baselineGroup is the items of a line or row that share a baseline.
type baselineGroup struct {
	// above and below reach from the baseline to the margin edges.
	above, below Unit
	used         bool
}

func (g *baselineGroup) add(above, below Unit) {
	if !g.used {
		*g = baselineGroup{above, below, true}
	}
	g.above, g.below = max(g.above, above), max(g.below, below)
}

// baselineOf is the first or last baseline of a flex or grid item, made up from
// its bottom edge if it has none.
func baselineOf(b *Box, r Result, last bool) Unit {
	baseline := r.First
	if last {
		baseline = r.Last
	}
	switch {
	case baseline == NoBaseline:
		return r.Size.H
	case b.scrolls:
		return max(0, min(baseline, r.Size.H))
	}
	return baseline
}
