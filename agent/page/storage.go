package page

import (
	"slices"
	"unicode/utf8"

	"miniagent/dom"
)

// storageQuota is how many characters of keys and values one area holds, as in Chromium.
const storageQuota = 5 << 20

// Storages holds a tab's Web Storage. It starts empty, and lasts for the run.
type Storages struct {
	areas map[storageKey]*Storage
}

type storageKey struct {
	origin  string
	session bool
}

// Area is an origin's localStorage or sessionStorage.
func (s *Storages) Area(origin string, session bool) *Storage {
	key := storageKey{origin, session}
	if s.areas == nil {
		s.areas = map[storageKey]*Storage{}
	}
	if s.areas[key] == nil {
		s.areas[key] = &Storage{values: map[string]string{}}
	}
	return s.areas[key]
}

// A Storage is one area of keys and values.
//
// https://html.spec.whatwg.org/multipage/webstorage.html#the-storage-interface
type Storage struct {
	values map[string]string
	keys   []string // sorted
	size   int
}

// Len is the number of keys.
func (s *Storage) Len() int { return len(s.values) }

// Keys lists the keys. The standard leaves their order open.
func (s *Storage) Keys() []string { return s.keys }

// Get looks a key up.
func (s *Storage) Get(key string) (value string, ok bool) {
	value, ok = s.values[key]
	return value, ok
}

// Set stores a value, unless that would exceed the quota.
func (s *Storage) Set(key, value string) error {
	old, had := s.values[key]
	size := s.size + utf8.RuneCountInString(value) - utf8.RuneCountInString(old)
	if !had {
		size += utf8.RuneCountInString(key)
	}
	if size > storageQuota {
		return &dom.Exception{Name: "QuotaExceededError", Message: "Failed to execute 'setItem' on 'Storage': Setting the value of '" + key + "' exceeded the quota."}
	}
	if at, found := slices.BinarySearch(s.keys, key); !found {
		s.keys = slices.Insert(s.keys, at, key)
	}
	s.values[key], s.size = value, size
	return nil
}

// Remove deletes a key.
func (s *Storage) Remove(key string) {
	if old, had := s.values[key]; had {
		delete(s.values, key)
		at, _ := slices.BinarySearch(s.keys, key)
		s.keys = slices.Delete(s.keys, at, at+1)
		s.size -= utf8.RuneCountInString(key) + utf8.RuneCountInString(old)
	}
}

// Clear deletes every key.
func (s *Storage) Clear() { *s = Storage{values: map[string]string{}} }
