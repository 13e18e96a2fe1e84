package display

import "slices"

// maxDamageRects keeps the cost of redrawing in rectangles below that of the
// pixels saved.
const maxDamageRects = 8

// Damage returns a few rectangles, none overlapping another, outside which the
// two lists draw the same within view.
func Damage(before, after *List, view Rect) []Rect {
	var d differ
	d.compare(before, after, Identity(), view)
	return d.rects
}

type differ struct {
	rects []Rect
	item  Item // scratch
}

// An entry is a record with a key that its counterpart in another list shares.
type entry struct {
	record
	key uint64
}

// compare pairs up the items of two lists in order. Wherever only paired items
// are drawn the pixels agree, so the rest is the damage.
func (d *differ) compare(before, after *List, toView Matrix, clip Rect) {
	if before.Hash() == after.Hash() || clip.Empty() {
		return
	}
	old, now := entries(before, after), entries(after, before)
	for len(old) > 0 && len(now) > 0 && old[0].key == now[0].key {
		d.descend(old[0], now[0], toView, clip)
		old, now = old[1:], now[1:]
	}
	for len(old) > 0 && len(now) > 0 && old[len(old)-1].key == now[len(now)-1].key {
		d.descend(old[len(old)-1], now[len(now)-1], toView, clip)
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	places := make(map[uint64][]int, len(old))
	for i, e := range old {
		places[e.key] = append(places[e.key], i)
	}
	next := 0
	for _, e := range now {
		candidates := places[e.key]
		at, _ := slices.BinarySearch(candidates, next)
		if at == len(candidates) {
			d.add(toView.Bounds(e.bounds()).Intersect(clip))
			continue
		}
		for ; next < candidates[at]; next++ {
			d.add(toView.Bounds(old[next].bounds()).Intersect(clip))
		}
		d.descend(old[next], e, toView, clip)
		next++
	}
	for _, e := range old[next:] {
		d.add(toView.Bounds(e.bounds()).Intersect(clip))
	}
}

// entries lists the items of l, opening the plain groups that other lacks.
func entries(l, other *List) []entry {
	shared := map[uint64]bool{}
	if other != nil {
		for _, part := range other.lists {
			shared[part.hash] = true
		}
	}
	var all []entry
	var open func(*List)
	open = func(l *List) {
		for r := range l.records() {
			switch op := r.op(); {
			case op == OpGroup && !shared[r.lists[0].hash]:
				open(r.lists[0])
			case op == OpTransform || op == OpClip || op == OpOpacity:
				all = append(all, entry{r, mix(uint64(op), record{words: r.words[headerWords:]}.hash())})
			default:
				all = append(all, entry{r, r.hash()})
			}
		}
	}
	open(l)
	return all
}

// descend compares the contents of two items that have the same effect on them.
func (d *differ) descend(old, now entry, toView Matrix, clip Rect) {
	if len(old.lists) != 1 || old.lists[0].hash == now.lists[0].hash {
		return
	}
	switch now.unpack(&d.item); d.item.Op {
	case OpTransform:
		toView = toView.Mul(d.item.Matrix)
	case OpClip:
		clip = clip.Intersect(toView.Bounds(d.item.Shape.Rect))
	}
	d.compare(old.lists[0], now.lists[0], toView, clip)
}

// add merges r with every rectangle that it overlaps and, when there are too
// many, with the one that wastes least.
func (d *differ) add(r Rect) {
	for !r.Empty() {
		i := slices.IndexFunc(d.rects, r.Overlaps)
		if i < 0 && len(d.rects) < maxDamageRects {
			d.rects = append(d.rects, r)
			return
		}
		if i < 0 {
			i = 0
			for k, s := range d.rects {
				if best := d.rects[i]; r.Union(s).Area()-s.Area() < r.Union(best).Area()-best.Area() {
					i = k
				}
			}
		}
		r = r.Union(d.rects[i])
		d.rects = slices.Delete(d.rects, i, i+1)
	}
}
