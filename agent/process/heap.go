package process

import (
	"runtime/debug"
	"runtime/metrics"
)

// How much garbage may pile up between collections.
const (
	// smallHeadroom keeps the many short runs small.
	smallHeadroom = 8 << 20
	// A run that has allocated largeAfter is one where the collector's time counts.
	// It gets three times its live heap, between these bounds, and never less than that heap.
	largeAfter                  = 32 << 20
	leastHeadroom, mostHeadroom = 64 << 20, 256 << 20
	// leastHeap is the size for which the runtime takes a heap that is smaller.
	leastHeap = 4 << 20
)

// A heap paces the collector of a page's process.
type heap struct {
	limit   int64
	large   bool
	percent int
	usage   []metrics.Sample
}

// newHeap is given large for a run whose collections would show in its figures.
func newHeap(limit int64, large bool) *heap {
	h := &heap{limit: limit}
	for _, name := range [...]string{"/memory/classes/total", "/memory/classes/heap/released", "/memory/classes/heap/free", "/gc/heap/live", "/gc/heap/allocs"} {
		h.usage = append(h.usage, metrics.Sample{Name: name + ":bytes"})
	}
	// Near the limit the collector works harder, so that garbage alone never reaches it.
	debug.SetMemoryLimit(limit / 10 * 8)
	if large {
		h.enlarge()
	}
	h.pace(0)
	return h
}

// overLimit sets the pace anew, and reports whether more than the limit is in use.
func (h *heap) overLimit() bool {
	metrics.Read(h.usage)
	figure := func(i int) uint64 { return h.usage[i].Value.Uint64() }
	total, released, free, live, allocated := figure(0), figure(1), figure(2), figure(3), figure(4)
	if !h.large && allocated > largeAfter {
		h.enlarge()
	}
	h.pace(live)
	return total-released-free > uint64(h.limit)
}

func (h *heap) enlarge() {
	h.large = true
	reserveHugePages(min(mostHeadroom, h.limit/4))
}

func (h *heap) pace(live uint64) {
	headroom := uint64(smallHeadroom)
	if h.large {
		headroom = min(max(3*live, leastHeadroom), mostHeadroom)
	}
	if percent := int(max(100, 100*headroom/max(live, leastHeap))); percent != h.percent {
		h.percent = percent
		debug.SetGCPercent(percent)
	}
}
