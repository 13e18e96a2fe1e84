package layout

import (
	"slices"

	"miniagent/render/style"
)

const ellipsis = "…"

// truncateLines ends overflowing lines, and the last line of a clamp, in an
// ellipsis. The fragments that this cuts stay, because script still measures them.
func (l *lineBuilder) truncateLines() {
	b := l.flow.box
	owner := b
	if b.Role == Editor || b.Role == Placeholder || b.passesHeightThrough() {
		owner = b.Parent
	}
	elides := owner.Style.TextOverflow == style.TextOverflowEllipsis && owner.ClipsX()
	clamp := b.lineClamp()
	if !elides && clamp == 0 {
		return
	}
	// Lines gain fragments, so all of them are copied in order.
	whole := slices.Clone(b.Fragments)
	b.Fragments = b.Fragments[:0]
	for i := range b.Lines {
		line := &b.Lines[i]
		start := len(b.Fragments)
		b.Fragments = append(b.Fragments, whole[line.Start:line.End]...)
		if line.Start < line.End && (elides && line.Rect.W > l.flow.in.Width+1 || i+1 == clamp && clamp < len(b.Lines)) {
			l.truncate(line, start)
		}
		line.Start, line.End = start, len(b.Fragments)
	}
	for i := len(b.Fragments) - 1; i >= 0; i-- {
		b.Fragments[i].Box.first = int32(i)
	}
	for i := range b.Fragments {
		b.Fragments[i].Box.last = int32(i + 1)
	}
}

// truncate cuts the fragments from start on where the ellipsis has to begin.
func (l *lineBuilder) truncate(line *Line, start int) {
	b, rtl := l.flow.box, l.flow.box.isRTL()
	width := ceilPx(l.font.Width(ellipsis))
	// Distances run from the line's start edge, whichever that is.
	from := func(r Rect) Unit {
		if rtl {
			return l.flow.left + l.flow.in.Width - r.Right()
		}
		return r.X - l.flow.left
	}
	at := func(distance, w Unit) Unit {
		if rtl {
			return l.flow.left + l.flow.in.Width - distance - w
		}
		return l.flow.left + distance
	}
	limit := l.flow.in.Width - width
	var reached Unit
	var owner *Box
	for i, end := start, len(b.Fragments); i < end; i++ {
		f := &b.Fragments[i]
		if f.Box.Kind == Text && (owner == nil || f.Box.Parent == b) {
			owner = f.Box
		}
		begins := from(f.Rect)
		switch {
		case f.Box.Kind == Inline:
			f.Cut = begins >= limit
		case begins+f.Rect.W <= limit, f.Box.frame != nil && reached == 0:
			reached = max(reached, begins+f.Rect.W)
		case f.Box.frame != nil:
			f.Cut, f.Box.hidden = true, true
		default:
			f.Cut = true
			if kept := l.shorten(*f, limit-begins, f.RTL != rtl); kept.Text != "" {
				kept.Rect.X = at(begins, kept.Rect.W)
				reached = max(reached, begins+kept.Rect.W)
				b.Fragments = append(b.Fragments, kept)
			}
		}
	}
	if owner != nil {
		glyphs := l.font.glyphs
		rect := Rect{at(reached, width), line.Baseline - glyphs.ascent, width, glyphs.height()}
		b.Fragments = append(b.Fragments, Fragment{Box: owner, Rect: rect, Baseline: line.Baseline, Text: ellipsis, Elided: true})
	}
}

// shorten gives as much of a text fragment as fits room, from its start or its end.
func (l *lineBuilder) shorten(f Fragment, room Unit, fromEnd bool) Fragment {
	font := l.flow.tree.fontOf(f.Box.Style)
	advances := font.Advances(nil, f.Text)
	ends := append([]int32{0}, l.paragraph.graphemeBreaks(f.Text)...)
	if fromEnd {
		slices.Reverse(ends)
	}
	var width float32
	kept := ends[0]
	for _, next := range ends[1:] {
		wider := width
		for _, advance := range advances[min(kept, next):max(kept, next)] {
			wider += advance
		}
		if Px(wider) > room {
			break
		}
		width, kept = wider, next
	}
	f.Text = f.Text[min(kept, ends[0]):max(kept, ends[0])]
	f.Rect.W, f.Cut, f.Elided = ceilPx(width), false, true
	return f
}
