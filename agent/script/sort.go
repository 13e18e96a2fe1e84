package script

import (
	"slices"
	"sort"

	"github.com/dop251/goja"
)

// maxInsertionRun is the length below which V8 sorts by insertion alone.
const maxInsertionRun = 64

// sort calls a comparator about as often as V8 does, and for a short array in
// the same order. goja's own calls it up to ten times as often, which would be
// charged to the page.
func (r *Realm) sort(c goja.FunctionCall, original native) Value {
	array, ok := c.This.(*Object)
	comparator := r.Callback(c.Argument(0))
	if !ok || comparator == nil || array.ClassName() != "Array" || isProxy(array) {
		return original(c)
	}
	items := make([]Value, r.length(array))
	for i := range items {
		if items[i] = array.GetIdx(int64(i)); items[i] == nil || goja.IsUndefined(items[i]) {
			return original(c)
		}
	}
	args := make([]Value, 2)
	mergeSort(items, func(a, b Value) bool {
		args[0], args[1] = a, b
		return comparator.Invoke(nil, args...).ToFloat() < 0
	})
	r.Callback(r.evaluateOwn(`(to, from) => { "use strict"; for (let i = 0; i < from.length; i++) to[i] = from[i] }`)).
		Invoke(nil, array, r.NewArray(items))
	return array
}

func mergeSort(items []Value, less func(a, b Value) bool) {
	if len(items) < maxInsertionRun {
		insertionSort(items, less)
		return
	}
	left, right := slices.Clone(items[:len(items)/2]), items[len(items)/2:]
	mergeSort(left, less)
	mergeSort(right, less)
	if !less(right[0], left[len(left)-1]) {
		copy(items, left)
		return
	}
	if less(right[len(right)-1], left[0]) {
		copy(items[copy(items, right):], left)
		return
	}
	for len(left) > 0 {
		if len(right) > 0 && less(right[0], left[0]) {
			items[0], right = right[0], right[1:]
		} else {
			items[0], left = left[0], left[1:]
		}
		items = items[1:]
	}
}

// insertionSort takes the run that the items start with, and inserts the rest into it.
func insertionSort(items []Value, less func(a, b Value) bool) {
	if len(items) < 2 {
		return
	}
	run, descending := 2, less(items[1], items[0])
	for run < len(items) && less(items[run], items[run-1]) == descending {
		run++
	}
	if descending {
		slices.Reverse(items[:run])
	}
	for ; run < len(items); run++ {
		pivot := items[run]
		at := sort.Search(run, func(i int) bool { return less(pivot, items[i]) })
		copy(items[at+1:], items[at:run])
		items[at] = pivot
	}
}
