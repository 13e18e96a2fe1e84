package history

import "sort"

// A Series is a list of values, each of which came at a position.
type Series[T any] struct {
	positions []int
	values    []T
}

func (s *Series[T]) add(position int, value T) {
	s.positions, s.values = append(s.positions, position), append(s.values, value)
}

// Until lists the values that had come by a position, oldest first.
func (s *Series[T]) Until(position int) []T {
	return s.values[:sort.SearchInts(s.positions, position+1)]
}

// At is the last value that had come by a position.
func (s *Series[T]) At(position int) (value T, ok bool) {
	values := s.Until(position)
	if len(values) == 0 {
		return value, false
	}
	return values[len(values)-1], true
}

// dropBefore keeps only what At needs from a position on.
func (s *Series[T]) dropBefore(position int) {
	s.keepLast(len(s.values) - len(s.Until(position)) + 1)
}

func (s *Series[T]) keepLast(n int) {
	if extra := len(s.values) - n; extra > 0 {
		clear(s.values[:extra])
		s.positions, s.values = s.positions[extra:], s.values[extra:]
	}
}
