package layout

import (
	"cmp"
	"slices"

	"miniagent/render/style"
)

// A gridAxis is the columns or the rows of a grid.
type gridAxis struct {
	alignAxis
	gridLines
	auto      []style.TrackSize
	gapLength style.Length

	tracks []track
	gap    Unit
	// collapsed marks the auto-fit tracks that no item occupies.
	collapsed []bool
	spanning  []spanningItem

	// needsItems says that some track is sized by its content.
	needsItems bool
	// estimated says that the tracks are not sized yet, and have only their fixed maximums.
	estimated           bool
	estimatedIn         Unit
	hasFlex, hasPercent bool
	// hasFreeRange says that some track's size depends on the free space.
	hasFreeRange bool
}

// A sizing is the kind of a track sizing function.
type sizing uint8

const (
	fixedSizing sizing = iota
	flexSizing
	autoSizing
	minContentSizing
	maxContentSizing
	fitContentSizing
)

// A track is a row or a column. Its size is the base size until sizing ends.
type track struct {
	at, size Unit
	limit    Unit // the growth limit; Unbounded until something sets it
	fit      Unit // the argument of fit-content(), or Unbounded
	// wanted is the largest max-content contribution to a flexible track.
	wanted Unit
	// planned is the increase that a group of spanning items asks for, and incurred that of one item.
	planned, incurred Unit
	flex              float64
	first, last       baselineGroup

	min, max                        sizing
	collapsed, growable, needsItems bool
}

func (x *gridAxis) repeated() (from, to int) {
	from = x.leading + x.list.RepeatAt
	return from, from + x.repeats*len(x.list.RepeatTracks)
}

// definition is the sizing function of track i.
func (x *gridAxis) definition(i int) *style.TrackSize {
	from, to := x.repeated()
	switch n := len(x.auto); {
	case i < x.leading:
		return &x.auto[n-1-(x.leading-1-i)%n]
	case i >= x.leading+x.listed:
		if n == 1 {
			return &x.auto[0]
		}
		return &x.auto[(i-x.leading-x.listed)%n]
	case i < from || from == to:
		return &x.list.Tracks[i-x.leading]
	case i < to:
		return &x.list.RepeatTracks[(i-from)%len(x.list.RepeatTracks)]
	}
	return &x.list.Tracks[i-x.leading-(to-from)]
}

func (x *gridAxis) findCollapsed(items []*record[gridItem], axis int) {
	if x.collapsed = nil; x.list.Repeat != style.AutoFit || x.repeats == 0 {
		return
	}
	x.collapsed = make([]bool, x.count)
	from, to := x.repeated()
	for i := from; i < to; i++ {
		x.collapsed[i] = true
	}
	for _, it := range items {
		clear(x.collapsed[it.own.span[axis].start:it.own.span[axis].end])
	}
}

func sizingOf(l style.Length, base Unit) sizing {
	switch {
	case resolvable(l, base):
		return fixedSizing
	case l.Kind == style.LengthFlex:
		return flexSizing
	case l.Kind == style.LengthMinContent:
		return minContentSizing
	case l.Kind == style.LengthMaxContent:
		return maxContentSizing
	}
	return autoSizing
}

// https://drafts.csswg.org/css-grid/#algo-init
func newTrack(d *style.TrackSize, base Unit) track {
	tr := track{min: sizingOf(d.Min, base), max: sizingOf(d.Max, base), limit: Unbounded, fit: Unbounded}
	if tr.min == fixedSizing {
		tr.size = max(0, resolve(d.Min, base))
	}
	switch {
	case d.FitContent:
		if tr.max = fitContentSizing; resolvable(d.Max, base) {
			tr.fit = resolve(d.Max, base)
		}
	case tr.max == fixedSizing:
		tr.limit = max(tr.size, resolve(d.Max, base))
	case tr.max == flexSizing:
		tr.flex = min(d.Max.Px, maxLength)
	}
	tr.needsItems = tr.min != fixedSizing || tr.max >= autoSizing || tr.max == flexSizing && base == Indefinite
	return tr
}

// reset readies the tracks to be sized in a content box, whose size may be Indefinite.
func (x *gridAxis) reset(base Unit) {
	x.tracks, x.spanning = slices.Grow(x.tracks[:0], x.count)[:x.count], x.spanning[:0]
	x.gap, x.hasPercent = resolve(x.gapLength, base), x.gapLength.HasPercent()
	x.estimated, x.needsItems, x.hasFlex, x.hasFreeRange = false, false, false, false
	var last *style.TrackSize
	var tr track
	for i := range x.tracks {
		if d := x.definition(i); d != last {
			last, tr = d, newTrack(d, base)
			x.needsItems, x.hasFlex = x.needsItems || tr.needsItems, x.hasFlex || tr.max == flexSizing
			x.hasPercent = x.hasPercent || d.Min.HasPercent() || d.Max.HasPercent()
		}
		if x.tracks[i] = tr; x.collapsed != nil && x.collapsed[i] {
			x.tracks[i] = track{collapsed: true}
		}
	}
}

// estimate stands in for sizing the rows while the columns are sized.
func (x *gridAxis) estimate(r room) { x.estimated, x.estimatedIn = true, r.size }

// area is where a span starts, and its size, which is Indefinite if only
// estimated and not fixed.
func (x *gridAxis) area(s lineSpan) (at, size Unit) {
	if x.estimated {
		return 0, x.estimatedSize(s)
	}
	first, last := &x.tracks[s.start], &x.tracks[s.end-1]
	return first.at, max(0, last.at+last.size-first.at)
}

func (x *gridAxis) estimatedSize(s lineSpan) Unit {
	size := resolve(x.gapLength, x.estimatedIn) * Unit(s.size()-1)
	for i := s.start; i < s.end; i++ {
		tr := newTrack(x.definition(int(i)), x.estimatedIn)
		if tr.max != fixedSizing || x.inherited {
			return Indefinite
		}
		size += tr.limit
	}
	return size
}

// extent is the size of all the tracks and the gaps between them.
func (x *gridAxis) extent() Unit {
	if x.inherited && !x.estimated && len(x.tracks) > 0 {
		_, size := x.area(lineSpan{0, int32(len(x.tracks))})
		return size
	}
	size, _ := x.total()
	return size
}

func (x *gridAxis) total() (size Unit, tracks int) {
	for i := range x.tracks {
		if tr := &x.tracks[i]; !tr.collapsed {
			size, tracks = size+tr.size, tracks+1
		}
	}
	return size + x.gap*Unit(max(0, tracks-1)), tracks
}

// dependsOnRoom reports whether tracks that were sized without a definite room
// may differ in one, which may not be the size that they came to.
func (x *gridAxis) dependsOnRoom(resized bool) bool {
	return !x.inherited && (x.hasPercent || x.hasFlex || resized && x.hasFreeRange)
}

// align positions the tracks in the content box.
func (x *gridAxis) align(a style.Align, size Unit) {
	if x.inherited {
		return
	}
	var spaces distribution
	if size != Indefinite && !stretches(a.Kind) {
		used, n := x.total()
		spaces = x.distribute(a, size-used, n)
	}
	var at Unit
	n := 0
	for i := range x.tracks {
		tr := &x.tracks[i]
		if tr.at = at + spaces.before(n); !tr.collapsed {
			at, n = at+tr.size+x.gap, n+1
		}
	}
}

// needs reports whether any track of a span is sized by its content.
func (x *gridAxis) needs(s lineSpan) bool {
	for i := s.start; i < s.end; i++ {
		if x.tracks[i].needsItems {
			return true
		}
	}
	return false
}

// A spanningItem asks for room in several tracks.
type spanningItem struct {
	lineSpan
	contribution
	flexible bool
}

// add takes an item's contribution: at once if it lies in one track.
// https://drafts.csswg.org/css-grid/#algo-single-span-items
func (x *gridAxis) add(s lineSpan, c contribution) {
	if s.size() > 1 {
		x.addSpanning(s, c)
		return
	}
	tr := &x.tracks[s.start]
	switch tr.min {
	case autoSizing:
		if c.autoMin && tr.max == fixedSizing {
			c.least = max(c.least, min(c.Min, tr.limit))
		} else if c.autoMin {
			c.least = c.Min
		}
		tr.size = max(tr.size, c.least)
	case minContentSizing:
		tr.size = max(tr.size, c.Min)
	case maxContentSizing:
		tr.size = max(tr.size, c.Max)
	}
	switch tr.max {
	case minContentSizing:
		c.Max = c.Min
	case fitContentSizing:
		c.Max = min(c.Max, tr.fit)
	}
	if tr.max >= autoSizing && (tr.limit == Unbounded || c.Max > tr.limit) {
		tr.limit = max(0, c.Max)
	}
	tr.wanted = max(tr.wanted, c.Max)
}

func (x *gridAxis) addSpanning(s lineSpan, c contribution) {
	var flexible, hasAuto bool
	most := x.gap * Unit(s.size()-1)
	for i := s.start; i < s.end; i++ {
		tr := &x.tracks[i]
		flexible, hasAuto = flexible || tr.max == flexSizing, hasAuto || tr.min == autoSizing
		if most += tr.limit; tr.max != fixedSizing || most > Unbounded {
			most = Unbounded
		}
	}
	if c.autoMin && hasAuto && !flexible {
		c.least = max(c.least, min(c.Min, most))
	}
	x.spanning = append(x.spanning, spanningItem{s, c, flexible})
}

// size finishes the track sizing algorithm, once the items have been added.
// https://drafts.csswg.org/css-grid/#algo-track-sizing
func (x *gridAxis) size(r room, stretch bool) {
	if len(x.spanning) > 0 {
		x.fitSpanningItems()
	}
	var growing []*track
	for i := range x.tracks {
		tr := &x.tracks[i]
		if tr.limit == Unbounded || tr.limit < tr.size {
			tr.limit = tr.size
		}
		if tr.limit == tr.size || r.minContent {
			continue
		}
		if x.hasFreeRange = true; r.size == Indefinite {
			tr.size = tr.limit
		} else {
			tr.incurred, growing = 0, append(growing, tr)
		}
	}
	if len(growing) > 0 {
		used, _ := x.total()
		shareEqually(growing, r.size-used, func(tr *track) Unit { return tr.limit - tr.size })
		for _, tr := range growing {
			tr.size += tr.incurred
		}
	}
	if x.hasFlex && !r.minContent {
		x.expandFlexible(r.size)
	}
	if stretch && (r.size != Indefinite || r.limits.Min > 0) {
		x.stretchAuto(max(r.size, r.limits.Min))
	}
}

// shareEqually adds space to the tracks' incurred increases, to none more than
// its potential, and returns what is left.
func shareEqually(tracks []*track, space Unit, potential func(*track) Unit) Unit {
	if space <= 0 {
		return 0
	}
	slices.SortStableFunc(tracks, func(a, b *track) int { return cmp.Compare(potential(a), potential(b)) })
	for i, tr := range tracks {
		share := min(space/Unit(len(tracks)-i), max(0, potential(tr)))
		tr.incurred, space = tr.incurred+share, space-share
	}
	return space
}

// https://drafts.csswg.org/css-grid/#algo-flex-tracks
func (x *gridAxis) expandFlexible(size Unit) {
	var fr float64
	if size != Indefinite {
		fr = x.frSize(x.tracks, size)
	} else {
		for i := range x.tracks {
			if tr := &x.tracks[i]; tr.max == flexSizing {
				fr = max(fr, float64(tr.size)/max(1, tr.flex), x.frSize(x.tracks[i:i+1], tr.wanted))
			}
		}
		for _, it := range x.spanning {
			if it.flexible {
				fr = max(fr, x.frSize(x.tracks[it.start:it.end], it.Max))
			}
		}
	}
	// The fractions of a Unit are carried on, so that the tracks fill the room.
	var carried float64
	for i := range x.tracks {
		if tr := &x.tracks[i]; tr.max == flexSizing {
			share := min(fr*tr.flex+carried, maxLength)
			if whole := Unit(share + 1e-6); whole >= tr.size {
				tr.size, carried = whole, max(0, share-float64(whole))
			}
		}
	}
}

// frSize is the size of 1fr with which some tracks fill a space.
// https://drafts.csswg.org/css-grid/#algo-find-fr-size
func (x *gridAxis) frSize(tracks []track, space Unit) float64 {
	for fr := float64(Unbounded); ; {
		left, factors := space+x.gap, 0.0
		for i := range tracks {
			tr := &tracks[i]
			if !tr.collapsed {
				left -= x.gap
			}
			if tr.max == flexSizing && tr.flex*fr >= float64(tr.size) {
				factors += tr.flex
			} else {
				left -= tr.size
			}
		}
		if factors == 0 {
			return 0
		}
		next := max(0, float64(left)) / max(1, factors)
		if next >= fr {
			return fr
		}
		fr = next
	}
}

// https://drafts.csswg.org/css-grid/#algo-stretch
func (x *gridAxis) stretchAuto(size Unit) {
	used, _ := x.total()
	free := size - used
	if free <= 0 {
		return
	}
	var n Unit
	for i := range x.tracks {
		if x.tracks[i].max == autoSizing {
			n++
		}
	}
	for i := range x.tracks {
		if tr := &x.tracks[i]; tr.max == autoSizing {
			share := free / n
			tr.size, free, n = tr.size+share, free-share, n-1
		}
	}
}
