// Package display defines the display list: what to draw, as plain data.
//
// A List never changes once built, and is known by a hash of its content. Long
// lists are cut into parts at places that their content decides, so that two
// similar frames have most parts in common. Those parts are stored once, sent
// once, and skipped when the frames are compared.
package display

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// A List is a sequence of items, drawn first to last. A nil List is empty.
type List struct {
	words  []uint32 // packed items: see coder
	lists  []*List  // in the order that the items refer to them
	images []*Image // likewise
	bounds Rect
	hash   uint64
}

// Bounds returns a rectangle around all that the list draws.
func (l *List) Bounds() Rect {
	if l == nil {
		return Rect{}
	}
	return l.bounds
}

// Hash identifies the list by its content.
func (l *List) Hash() uint64 {
	if l == nil {
		return 0
	}
	return l.hash
}

// Items yields the items whose bounds overlap area, unpacking each in turn
// into the one Item that the caller lends.
func (l *List) Items(area Rect, it *Item) iter.Seq[*Item] {
	return func(yield func(*Item) bool) {
		for r := range l.records() {
			if r.bounds().Overlaps(area) {
				r.unpack(it)
				if !yield(it) {
					return
				}
			}
		}
	}
}

// Footprint counts the bytes held by those parts of the list that are not yet
// in seen, and adds them to it. A history uses it to weigh what it keeps.
func (l *List) Footprint(seen map[uint64]bool) int {
	if l == nil || seen[l.hash] {
		return 0
	}
	seen[l.hash] = true
	size := l.size()
	for _, part := range l.lists {
		size += part.Footprint(seen)
	}
	for _, m := range l.images {
		if !seen[m.hash] {
			seen[m.hash] = true
			size += len(m.Data)
		}
	}
	return size
}

func (l *List) size() int {
	const overhead = 96
	return overhead + 4*len(l.words) + 8*(len(l.lists)+len(l.images))
}

// A record is one packed item: a word with its Op and length, its bounds, and
// then its fields.
type record struct {
	words  []uint32
	lists  []*List
	images []*Image
}

const (
	headerWords = 5
	opBits      = 4
)

func (r record) op() Op { return Op(r.words[0] & (1<<opBits - 1)) }

func (r record) bounds() Rect { return rectAt(r.words[1:headerWords]) }

func (r record) unpack(it *Item) {
	it.Op, it.Bounds = r.op(), r.bounds()
	c := coder{record: record{r.words[headerWords:], r.lists, r.images}, reading: true}
	c.item(it)
}

// references says how many lists and images an item refers to.
func (op Op) references() (lists, images int) {
	switch {
	case op == OpMask:
		return 2, 0
	case op >= OpGroup:
		return 1, 0
	case op == OpImage:
		return 0, 1
	}
	return 0, 0
}

// records stops at the first record that does not fit, which only damaged wire
// data can hold.
func (l *List) records() iter.Seq[record] {
	return func(yield func(record) bool) {
		if l == nil {
			return
		}
		rest := record{l.words, l.lists, l.images}
		for len(rest.words) > 0 {
			words := int(rest.words[0] >> opBits)
			lists, images := rest.op().references()
			if words < headerWords || words > len(rest.words) || lists > len(rest.lists) || images > len(rest.images) {
				return
			}
			if !yield(record{rest.words[:words], rest.lists[:lists], rest.images[:images]}) {
				return
			}
			rest = record{rest.words[words:], rest.lists[lists:], rest.images[images:]}
		}
	}
}

// hash covers everything that the record draws. It has a fixed seed, unlike
// hash/maphash, because two processes must agree on it.
func (r record) hash() uint64 {
	h := uint64(len(r.words))
	words := r.words
	for ; len(words) > 1; words = words[2:] {
		h = mix(h, uint64(words[0])<<32|uint64(words[1]))
	}
	for _, w := range words {
		h = mix(h, uint64(w))
	}
	for _, l := range r.lists {
		h = mix(h, l.hash)
	}
	for _, m := range r.images {
		h = mix(h, m.hash)
	}
	return h
}

func hashBytes(data []byte) uint64 {
	h := ^uint64(len(data))
	for ; len(data) >= 8; data = data[8:] {
		h = mix(h, binary.LittleEndian.Uint64(data))
	}
	for _, b := range data {
		h = mix(h, uint64(b))
	}
	return h
}

func mix(h, v uint64) uint64 {
	hi, lo := bits.Mul64(h^v^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	return hi ^ lo
}
