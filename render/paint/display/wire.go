package display

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// A message is a series of definitions, each after those that it refers to,
// and ends with the hash of the list that it stands for.
const (
	wireImage = iota + 1
	wireList
	wireSweep // forget all that the root does not use
	wireRoot
)

// wireSlack is how many bytes the two ends may hold beyond twice what is in use.
const wireSlack = 16 << 20

// An Encoder turns a series of lists into messages that hold only the parts
// and images not sent before. Its zero value is ready to use.
type Encoder struct {
	sent       map[uint64]bool
	held, live int // bytes at the decoder, now and after the last sweep
}

// Append adds the message for l to buf. One Decoder must get every message, in order.
func (e *Encoder) Append(buf []byte, l *List) []byte {
	if e.sent == nil {
		e.sent = map[uint64]bool{}
	}
	buf = e.define(buf, l)
	if e.held > 2*e.live+wireSlack {
		clear(e.sent)
		e.live = l.Footprint(e.sent)
		e.held = e.live
		buf = append(buf, wireSweep)
	}
	return binary.LittleEndian.AppendUint64(append(buf, wireRoot), l.Hash())
}

func (e *Encoder) define(buf []byte, l *List) []byte {
	if l == nil || e.sent[l.hash] {
		return buf
	}
	for _, m := range l.images {
		if !e.sent[m.hash] {
			e.sent[m.hash] = true
			e.held += len(m.Data)
			buf = append(appendCounts(append(buf, wireImage), m.Width, m.Height, len(m.Data)), m.Data...)
		}
	}
	for _, part := range l.lists {
		buf = e.define(buf, part)
	}
	e.sent[l.hash] = true
	e.held += l.size()
	buf = appendCounts(append(buf, wireList), len(l.words), len(l.lists), len(l.images))
	for _, v := range [...]float32{l.bounds.X, l.bounds.Y, l.bounds.W, l.bounds.H} {
		buf = binary.LittleEndian.AppendUint32(buf, math.Float32bits(v))
	}
	for _, w := range l.words {
		buf = binary.LittleEndian.AppendUint32(buf, w)
	}
	for _, part := range l.lists {
		buf = binary.LittleEndian.AppendUint64(buf, part.hash)
	}
	for _, m := range l.images {
		buf = binary.LittleEndian.AppendUint64(buf, m.hash)
	}
	return buf
}

func appendCounts(buf []byte, counts ...int) []byte {
	for _, n := range counts {
		buf = binary.LittleEndian.AppendUint32(buf, uint32(n))
	}
	return buf
}

// A Decoder reads the messages of one Encoder. The lists that it returns share
// their common parts. Its zero value is ready to use.
type Decoder struct {
	lists  map[uint64]*List
	images map[uint64]*Image
}

var (
	errDamaged = errors.New("display list message is damaged")
	errUnknown = errors.New("display list message refers to a part that was never received")
)

// Decode returns the list that a message stands for. It keeps none of msg.
func (d *Decoder) Decode(msg []byte) (*List, error) {
	if d.lists == nil {
		d.lists, d.images = map[uint64]*List{}, map[uint64]*Image{}
	}
	in, sweep := reader{data: msg}, false
	for in.err == nil {
		switch tag := in.take(1, 1); {
		case in.err != nil:
		case tag[0] == wireImage:
			d.readImage(&in)
		case tag[0] == wireList:
			d.readList(&in)
		case tag[0] == wireSweep:
			sweep = true
		case tag[0] == wireRoot && len(in.data) == 8:
			hash := binary.LittleEndian.Uint64(in.data)
			root := d.lists[hash]
			if root == nil && hash != 0 {
				return nil, errUnknown
			}
			if sweep {
				d.sweep(root)
			}
			return root, nil
		default:
			in.err = errDamaged
		}
	}
	return nil, in.err
}

func (d *Decoder) readImage(in *reader) {
	if n := in.words(3); n != nil {
		m := newImage(slices.Clone(in.take(n[2], 1)), int(n[0]), int(n[1]))
		d.images[m.hash] = m
	}
}

func (d *Decoder) readList(in *reader) {
	if n := in.words(7); n != nil {
		r := record{in.words(n[0]), lookUp(in, n[1], d.lists), lookUp(in, n[2], d.images)}
		if hash := r.hash(); in.err == nil {
			d.lists[hash] = &List{r.words, r.lists, r.images, rectAt(n[3:]), hash}
		}
	}
}

func (d *Decoder) sweep(root *List) {
	live := map[uint64]bool{}
	root.Footprint(live)
	for hash := range d.lists {
		if !live[hash] {
			delete(d.lists, hash)
		}
	}
	for hash := range d.images {
		if !live[hash] {
			delete(d.images, hash)
		}
	}
}

// A reader returns nil from the first error on.
type reader struct {
	data []byte
	err  error
}

func (r *reader) take(count uint32, size int) []byte {
	if r.err == nil && uint64(count)*uint64(size) > uint64(len(r.data)) {
		r.err = errDamaged
	}
	if r.err != nil {
		return nil
	}
	taken := r.data[:int(count)*size]
	r.data = r.data[len(taken):]
	return taken
}

func (r *reader) words(count uint32) []uint32 {
	data := r.take(count, 4)
	if r.err != nil {
		return nil
	}
	words := make([]uint32, count)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return words
}

func lookUp[T List | Image](r *reader, count uint32, known map[uint64]*T) []*T {
	var found []*T
	for data := r.take(count, 8); len(data) > 0; data = data[8:] {
		v := known[binary.LittleEndian.Uint64(data)]
		if v == nil {
			r.err = errUnknown
			return nil
		}
		found = append(found, v)
	}
	return found
}
