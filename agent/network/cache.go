package network

import (
	"crypto/sha256"
	"fmt"
	"sync"
)

// maxCacheSize bounds a Cache. Past it, new responses are fetched every time.
const maxCacheSize = 512 << 20

// A Cache gives many runs of one page the same responses, without repeating
// their I/O. It is safe for concurrent use, and the zero value is empty.
type Cache struct {
	mu      sync.Mutex
	entries map[cacheKey]*exchange
	size    int
}

// A cacheKey counts repeats, so that a page that polls a server sees each of
// its answers in turn rather than the first one for ever.
type cacheKey struct {
	request [sha256.Size]byte
	repeat  int
}

func digest(r *Request, origin string) [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %d %d %d %d %t %s", origin, r.Method, r.URL, r.Header,
		r.Destination, r.Mode, r.Credentials, r.Redirect, r.Markup, r.Body))
}

// find returns the exchange for key, and whether the caller must carry it out.
func (c *Cache) find(key cacheKey) (e *exchange, fresh bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.entries[key]; e != nil {
		return e, false
	}
	e = newExchange()
	if c.size < maxCacheSize {
		if c.entries == nil {
			c.entries = map[cacheKey]*exchange{}
		}
		c.entries[key] = e
	}
	return e, true
}

func (c *Cache) count(response *Response) {
	const overhead = 1 << 10
	c.mu.Lock()
	defer c.mu.Unlock()
	c.size += overhead
	if response != nil {
		c.size += len(response.Body)
	}
}
