package layout

import (
	"cmp"
	"slices"
)

// A growth is one step in making room for items that span several tracks.
// https://drafts.csswg.org/css-grid/#algo-spanning-items
type growth uint8

const (
	intrinsicMinimums growth = iota
	contentMinimums
	maxContentMinimums
	intrinsicMaximums
	maxContentMaximums
)

func (g growth) ofLimits() bool { return g >= intrinsicMaximums }

func (g growth) asked(c *contribution) Unit {
	switch g {
	case intrinsicMinimums:
		return c.least
	case contentMinimums, intrinsicMaximums:
		return c.Min
	}
	return c.Max
}

func (g growth) affects(tr *track) bool {
	switch g {
	case intrinsicMinimums:
		return tr.min >= autoSizing
	case contentMinimums:
		return tr.min >= minContentSizing
	case maxContentMinimums:
		return tr.min == maxContentSizing
	case intrinsicMaximums:
		return tr.max >= autoSizing
	}
	return tr.max >= autoSizing && tr.max != minContentSizing
}

// exceeds reports whether a track may grow past its limit.
func (g growth) exceeds(tr *track) bool {
	return tr.max >= autoSizing && (g != maxContentMinimums || tr.max != minContentSizing)
}

// current is the size that the step grows.
func (g growth) current(tr *track) Unit {
	if g.ofLimits() && tr.limit != Unbounded {
		return tr.limit
	}
	return tr.size
}

// potential is how much more a track can grow, within its limit or past it.
func (g growth) potential(tr *track, withinLimit bool) Unit {
	most := Unbounded
	switch {
	case !withinLimit:
	case !g.ofLimits():
		most = tr.limit
	case tr.limit != Unbounded && !tr.growable:
		return 0
	}
	if g.ofLimits() {
		most = min(most, tr.fit)
	}
	if most == Unbounded {
		return most
	}
	return most - g.current(tr) - tr.incurred
}

// fitSpanningItems takes the items in groups, from the shortest span to the
// longest, and last those that cross a flexible track.
func (x *gridAxis) fitSpanningItems() {
	for i := range x.tracks {
		tr := &x.tracks[i]
		tr.limit, tr.planned = max(tr.limit, tr.size), Indefinite
	}
	group := func(it spanningItem) int32 {
		if it.flexible {
			return maxTracks + 1
		}
		return it.size()
	}
	slices.SortStableFunc(x.spanning, func(a, b spanningItem) int { return cmp.Compare(group(a), group(b)) })
	for items := x.spanning; len(items) > 0; {
		n := 1
		for n < len(items) && group(items[n]) == group(items[0]) {
			n++
		}
		for step := range maxContentMaximums + 1 {
			x.grow(step, items[:n])
		}
		items = items[n:]
	}
}

// https://drafts.csswg.org/css-grid/#extra-space
func (x *gridAxis) grow(step growth, items []spanningItem) {
	var affected, touched []*track
	for i := range items {
		it := &items[i]
		space := step.asked(&it.contribution) - x.gap*Unit(it.size()-1)
		affected = affected[:0]
		for j := it.start; j < it.end; j++ {
			tr := &x.tracks[j]
			if space -= step.current(tr); step.affects(tr) && (!it.flexible || tr.max == flexSizing) {
				tr.incurred, affected = 0, append(affected, tr)
			}
		}
		step.share(affected, max(0, space))
		for _, tr := range affected {
			if tr.planned == Indefinite {
				touched = append(touched, tr)
			}
			tr.planned = max(tr.planned, tr.incurred)
		}
	}
	for _, tr := range touched {
		if step.ofLimits() {
			tr.growable = step == intrinsicMaximums && tr.limit == Unbounded
			tr.limit = step.current(tr) + tr.planned
		} else {
			tr.size += tr.planned
			tr.limit = max(tr.limit, tr.size)
		}
		tr.planned = Indefinite
	}
}

func (g growth) share(tracks []*track, space Unit) {
	var factors float64
	for _, tr := range tracks {
		factors += tr.flex
	}
	if factors > 0 {
		for _, tr := range tracks {
			tr.incurred = Unit(float64(space) * tr.flex / factors)
		}
		return
	}
	space = shareEqually(tracks, space, func(tr *track) Unit { return g.potential(tr, true) })
	if space == 0 {
		return
	}
	if slices.ContainsFunc(tracks, g.exceeds) {
		tracks = slices.DeleteFunc(slices.Clone(tracks), func(tr *track) bool { return !g.exceeds(tr) })
	}
	shareEqually(tracks, space, func(tr *track) Unit { return g.potential(tr, false) })
}
