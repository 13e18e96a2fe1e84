package scheduler

import (
	"container/heap"
	"time"
)

// slot is a place in an agenda.
type slot struct {
	when  time.Duration
	due   time.Duration // breaks ties among slots that were put off to one moment
	seq   uint64
	index int // in the heap, counted from 1; zero when not in one
}

func (s *slot) place() *slot { return s }

// An agenda keeps things in the order of their time, then of their making.
type agenda[T interface{ place() *slot }] []T

func (a agenda[T]) Len() int { return len(a) }

func (a agenda[T]) Less(i, j int) bool {
	x, y := a[i].place(), a[j].place()
	if x.when != y.when {
		return x.when < y.when
	}
	if x.due != y.due {
		return x.due < y.due
	}
	return x.seq < y.seq
}

func (a agenda[T]) Swap(i, j int) {
	a[i], a[j] = a[j], a[i]
	a[i].place().index, a[j].place().index = i+1, j+1
}

// Push and Pop have the signatures that container/heap asks for.
func (a *agenda[T]) Push(item any) {
	*a = append(*a, item.(T))
	item.(T).place().index = len(*a)
}

func (a *agenda[T]) Pop() any {
	var none T
	last := len(*a) - 1
	item := (*a)[last]
	(*a)[last], *a = none, (*a)[:last]
	item.place().index = 0
	return item
}

func (a *agenda[T]) add(item T) { heap.Push(a, item) }

func (a *agenda[T]) takeFirst() T { return heap.Pop(a).(T) }

func (a *agenda[T]) remove(item T) {
	if index := item.place().index; index != 0 {
		heap.Remove(a, index-1)
	}
}

// next is the time of the first item, or Never.
func (a agenda[T]) next() time.Duration {
	if len(a) == 0 {
		return Never
	}
	return a[0].place().when
}
