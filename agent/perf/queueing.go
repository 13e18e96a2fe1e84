package perf

import (
	"math"
	"math/bits"
	"time"

	"miniagent/scheduler/timeline"
)

// A QueueDelay says how long the tasks of one source waited between becoming
// ready and running. The percentiles are within 1%; the rest is exact.
type QueueDelay struct {
	Source              timeline.Source
	Tasks               int
	Mean, P50, P99, Max time.Duration
}

// QueueDelays lists the sources that ran a task.
func (a *Analysis) QueueDelays() []QueueDelay {
	var delays []QueueDelay
	for source, h := range a.waits {
		if h != nil {
			delays = append(delays, QueueDelay{
				Source: timeline.Source(source), Tasks: h.count, Mean: time.Duration(h.sum / float64(h.count)),
				P50: h.percentile(0.5), P99: h.percentile(0.99), Max: h.max,
			})
		}
	}
	return delays
}

func (a *Analysis) addWait(source timeline.Source, wait time.Duration) {
	if a.waits[source] == nil {
		a.waits[source] = &histogram{}
	}
	a.waits[source].add(max(wait, 0))
}

// precision is how many leading bits of a wait, in microseconds, are kept.
const precision = 7

// A histogram counts waits in buckets that widen with their size.
type histogram struct {
	buckets []uint32
	count   int
	sum     float64
	max     time.Duration
}

func (h *histogram) add(wait time.Duration) {
	micros := uint64(wait / time.Microsecond)
	shift := max(bits.Len64(micros)-precision, 0)
	bucket := shift<<(precision-1) + int(micros>>shift)
	if bucket >= len(h.buckets) {
		h.buckets = append(h.buckets, make([]uint32, bucket+1-len(h.buckets))...)
	}
	h.buckets[bucket]++
	h.count++
	h.sum += float64(wait)
	h.max = max(h.max, wait)
}

func (h *histogram) percentile(share float64) time.Duration {
	left := int(math.Ceil(share * float64(h.count)))
	for bucket, count := range h.buckets {
		if left -= int(count); left <= 0 {
			shift := max(bucket>>(precision-1)-1, 0)
			middle := (bucket-shift<<(precision-1))<<shift + 1<<shift/2
			return min(time.Duration(middle)*time.Microsecond, h.max)
		}
	}
	return h.max
}
