// Package network gets a page's resources: from a folder that it serves in
// process, from the web, and from data: and blob: URLs.
//
// Real I/O starts as soon as a request is made, but the response arrives on the
// page's clock, after a modelled latency and transfer time. Page time waits for
// a slow server, so the same responses always give the same run.
package network

import (
	"crypto/sha256"
	"maps"
	"slices"
	"sync/atomic"
	"time"
)

// Config holds the choices for one run. The zero value is usable.
type Config struct {
	// Profile is the modelled connection, by default that of a local server.
	Profile Profile
	// Epoch is the date at page time zero, by which cookies expire.
	Epoch time.Time
	// Cache, if set, is shared with other runs of the same site.
	Cache *Cache
	// Delay, if set, is asked how much later than usual the response to the
	// run's n-th request should arrive, counting from 0.
	Delay func(n int) time.Duration
}

// A Network is the state that all the documents and workers of one run share.
// It belongs to the run's goroutine.
type Network struct {
	Site *Site

	config   Config
	internet func() *internet
	stall    time.Duration
	awaiting atomic.Bool

	requests  int
	repeats   map[[sha256.Size]byte]int
	busyUntil time.Duration // when the modelled link is next free
	public    bool          // the document came from a public address
	jar       jar
	blobs     map[string]*Response
	blobCount int
	sources   map[string]*Response
	files     map[string]bool
}

// New makes the network for one run of a site.
func New(site *Site, config Config) *Network {
	if config.Profile.BytesPerSecond <= 0 {
		config.Profile = Profiles()[0]
	}
	return &Network{
		Site: site, config: config, internet: realInternet, stall: StallTimeout,
		repeats: map[[sha256.Size]byte]int{}, blobs: map[string]*Response{},
		sources: map[string]*Response{}, files: map[string]bool{},
	}
}

// Source is the text of a document, script or style sheet that the run loaded.
func (n *Network) Source(url string) (string, bool) {
	response := n.sources[WithoutFragment(url)]
	if response == nil {
		return "", false
	}
	return response.Text(), true
}

// AwaitsServer reports whether the run is standing still for a real response.
// Any goroutine may ask.
func (n *Network) AwaitsServer() bool { return n.awaiting.Load() }

// Files lists the paths on disk that the run has read or looked for, sorted.
func (n *Network) Files() []string { return slices.Sorted(maps.Keys(n.files)) }

// receive takes note of a response at the moment when it arrives.
func (n *Network) receive(r *Request, response *Response, date time.Time) {
	for _, received := range response.cookies {
		n.jar = n.jar.with(received, date, false)
	}
	if r.Destination == Document && response.space != noAddress {
		n.public = response.space == publicSpace
	}
	n.keep(r, response)
}

// keep remembers what Files and Source give.
func (n *Network) keep(r *Request, response *Response) {
	if response.file != "" {
		n.files[response.file] = true
	}
	switch r.Destination {
	case Document, Script, Style, Worker:
		if response.OK() {
			n.sources[r.URL], n.sources[response.URL] = response, response
		}
	}
}
