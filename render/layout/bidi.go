package layout

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"

	"miniagent/render/style"
)

// direction is what the bidirectional algorithm makes of a character.
type direction uint8

const (
	neutral direction = iota
	leftToRight
	rightToLeft
	number
)

func directionOf(r rune) direction {
	properties, _ := bidi.LookupRune(r)
	switch properties.Class() {
	case bidi.L:
		return leftToRight
	case bidi.R, bidi.AL:
		return rightToLeft
	case bidi.EN, bidi.AN:
		return number
	}
	return neutral
}

func hasRightToLeft(s string) bool {
	const firstRightToLeft = 0x590
	for _, r := range s {
		if r >= firstRightToLeft && directionOf(r) == rightToLeft {
			return true
		}
	}
	return false
}

// resolveLevels gives each item an embedding level, splitting text where that
// changes. It covers the implicit rules of UAX 9, and treats every kind of
// unicode-bidi on an inline box as an isolate. x/text's paragraph type gives
// only directions, not levels, and knows nothing of boxes.
func (p *paragraph) resolveLevels() {
	levels := make([]uint8, len(p.text)+1)
	base := uint8(0)
	if p.box.isRTL() {
		base = 1
	}
	levels[len(p.text)] = base
	p.resolveIsolate(0, p.box, base, levels)

	var split []item
	for _, it := range p.items {
		it.level = levels[it.start]
		if it.kind == closeItem && it.start > 0 {
			it.level = levels[it.start-1]
		}
		for at := it.start + 1; it.kind == textItem && at < it.end; at++ {
			if levels[at] != it.level {
				head, n := it, at-it.start
				head.text, head.end = it.text[:n], at
				split = append(split, head)
				it.text, it.start, it.offset, it.level = it.text[n:], at, it.offset+n, levels[at]
				it.wrapsBefore = wraps(it.box.Style)
			}
		}
		split = append(split, it)
	}
	p.items = split
}

// resolveIsolate resolves the items from i to the end of box, and gives the index of that end.
func (p *paragraph) resolveIsolate(i int, box *Box, base uint8, levels []uint8) int {
	var offsets []int
	var directions []direction
	mode := box.Style.UnicodeBidi
	overrides := mode == style.UnicodeBidiBidiOverride || mode == style.UnicodeBidiIsolateOverride
	for ; i < len(p.items) && (p.items[i].kind != closeItem || p.items[i].box != box); i++ {
		it := &p.items[i]
		if it.kind == openItem && it.box.Style.UnicodeBidi != style.UnicodeBidiNormal {
			inner := base + 1
			if inner%2 == 1 != it.box.isRTL() {
				inner++
			}
			i = p.resolveIsolate(i+1, it.box, inner, levels)
			continue
		}
		for at, r := range it.text {
			d := directionOf(r)
			if overrides || r == '\n' {
				d = leftToRight + direction(base%2)
			}
			offsets, directions = append(offsets, it.start+at), append(directions, d)
		}
	}
	for k, level := range implicitLevels(directions, base) {
		_, size := utf8.DecodeRune(p.text[offsets[k]:])
		for n := range size {
			levels[offsets[k]+n] = level
		}
	}
	return i
}

func implicitLevels(directions []direction, base uint8) []uint8 {
	outside := leftToRight + direction(base%2)
	strong := outside
	for i, d := range directions {
		switch {
		case d == leftToRight || d == rightToLeft:
			strong = d
		case d == number && strong == leftToRight:
			directions[i] = leftToRight
		case d == neutral && i > 0 && i+1 < len(directions) && directions[i-1] == number && directions[i+1] == number:
			directions[i] = number
		}
	}
	side := func(i int) direction {
		if i < 0 || i == len(directions) {
			return outside
		}
		return min(directions[i], rightToLeft)
	}
	levels := make([]uint8, len(directions))
	for i := 0; i < len(directions); {
		d, end := directions[i], i+1
		if d == neutral {
			for end < len(directions) && directions[end] == neutral {
				end++
			}
			if d = side(i - 1); d != side(end) {
				d = outside
			}
		}
		level := base
		if d == number && outside == leftToRight {
			level += 2
		} else if d != outside {
			level++
		}
		for ; i < end; i++ {
			levels[i] = level
		}
	}
	return levels
}

// reorder sorts the line's pieces from left to right. The edges of an inline box
// go to the sides of its content, wherever that comes to lie.
func (l *lineBuilder) reorder() {
	visualOrder(l.order, l.pieces)
	// An edge lies beside the piece with its rank, and further out than the edges inside it.
	type place struct{ rank, beside int }
	type extent struct{ open, left, right int }
	places, none := make([]place, len(l.pieces)), extent{-1, len(l.pieces), -1}
	for rank, i := range l.order {
		places[i].rank = rank
	}
	stack := slices.Repeat([]extent{none}, len(l.open)+1)
	pop := func(closing int) {
		box := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if own := max(box.open, closing); box.right < 0 && own >= 0 {
			box.left, box.right = places[own].rank, places[own].rank
		}
		for _, i := range [...]int{box.open, closing} {
			if outward := len(l.pieces) + len(l.open) + 1 - len(stack); i >= 0 && l.pieces[i].isLeftEdge() {
				places[i] = place{box.left, -outward}
			} else if i >= 0 {
				places[i] = place{box.right, outward}
			}
		}
		outer := &stack[len(stack)-1]
		outer.left, outer.right = min(outer.left, box.left), max(outer.right, box.right)
	}
	for i := range l.pieces {
		switch box := &stack[len(stack)-1]; l.pieces[i].kind {
		case openItem:
			stack = append(stack, extent{i, none.left, none.right})
		case closeItem:
			pop(i)
		default:
			box.left, box.right = min(box.left, places[i].rank), max(box.right, places[i].rank)
		}
	}
	for len(stack) > 1 {
		pop(-1)
	}
	slices.SortFunc(l.order, func(a, b int) int {
		return cmp.Or(places[a].rank-places[b].rank, places[a].beside-places[b].beside)
	})
}

// visualOrder sorts the indexes of a line's pieces from left to right.
func visualOrder(order []int, pieces []piece) {
	var highest uint8
	for i := range pieces {
		highest = max(highest, pieces[i].level)
	}
	for level := highest; level > 0; level-- {
		for i := 0; i < len(order); i++ {
			start := i
			for i < len(order) && pieces[order[i]].level >= level {
				i++
			}
			slices.Reverse(order[start:i])
		}
	}
}
