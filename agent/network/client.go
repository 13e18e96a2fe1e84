package network

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

const (
	// MaxRequests is how many requests a document or worker may have in flight.
	MaxRequests = 10_000

	inMemoryLatency = 300 * time.Microsecond // of a data: or blob: URL
	pollInterval    = 500 * time.Microsecond // for a real response, on a real clock
	timingBuffer    = 250                    // the size that a resource timing buffer starts with

)

// A Client makes the requests of one document or worker.
type Client struct {
	// Timings has the first MaxTimings finished requests, and OnTiming hears of every one.
	// It is called as an Arrival is, and so may only queue tasks.
	Timings    []Timing
	MaxTimings int
	OnTiming   func(Timing)

	network  *Network
	loop     *scheduler.Loop
	queue    *scheduler.Queue
	origin   string
	inFlight map[timeline.ID]*Fetch
}

// A Timing describes a finished request, in page time.
type Timing struct {
	Request               *Request
	Start, FirstByte, End time.Duration
	Status, Size          int // zero if it failed, or if the page may not know
}

// NewClient makes the client of the document or worker at url, whose responses
// become tasks in queue. An empty url stands for the user, who may go anywhere:
// use that only to open, reload or go back to a page.
func (n *Network) NewClient(queue *scheduler.Queue, url string) *Client {
	c := &Client{network: n, loop: queue.Loop(), queue: queue, inFlight: map[timeline.ID]*Fetch{}, MaxTimings: timingBuffer}
	if url != "" {
		c.origin = Origin(url)
	}
	return c
}

// Network is the network that the client belongs to.
func (c *Client) Network() *Network { return c.network }

// Origin is the origin on whose behalf the client asks.
func (c *Client) Origin() string { return c.origin }

// Close aborts every request in flight.
func (c *Client) Close() {
	for _, id := range slices.Sorted(maps.Keys(c.inFlight)) {
		c.inFlight[id].Abort()
	}
}

func (c *Client) date() time.Time { return c.network.config.Epoch.Add(c.loop.Clock.Now()) }

// A Fetch is a request in flight.
type Fetch struct {
	client   *Client
	id       timeline.ID
	request  Request
	exchange *exchange
	cancel   context.CancelFunc // nil unless real I/O is ours alone to stop
	timing   Timing
	arrival  *scheduler.Arrival
	task     *scheduler.Task
	arrived  bool
}

// An exchange is the real I/O behind a request.
type exchange struct {
	done     chan struct{}
	response *Response
	err      error
}

func newExchange() *exchange { return &exchange{done: make(chan struct{})} }

// Fetch starts a request, and calls done from a networking task unless it is
// aborted. An error means that there was no response: a 404 is not one.
func (c *Client) Fetch(r Request, done func(*Response, error)) *Fetch {
	return c.FetchOn(c.queue, r, done)
}

// FetchOn is Fetch with another queue of the same loop, as for a load that blocks rendering.
func (c *Client) FetchOn(queue *scheduler.Queue, r Request, done func(*Response, error)) *Fetch {
	f, due := c.start(r)
	c.inFlight[f.id] = f
	arrive := func() {
		f.finish()
		f.task = queue.PostFor(f.id, "response", func() {
			delete(c.inFlight, f.id)
			done(f.exchange.response, f.exchange.err)
		})
	}
	f.whenAnswered(due, func() {
		f.arrival = c.loop.At(c.loop.Clock.Now()+f.remainingDelay(), func() {
			f.arrival = c.loop.At(f.transfer(), arrive)
		})
	})
	return f
}

// FetchSync blocks the thread until the response has arrived.
func (c *Client) FetchSync(r Request) (*Response, error) {
	f, due := c.start(r)
	f.await()
	c.blockUntil(due + f.remainingDelay())
	c.blockUntil(f.transfer())
	f.finish()
	return f.exchange.response, f.exchange.err
}

// Peek gets a resource for a tool, such as a source map for a report. It obeys
// the page's rules, but takes no page time and leaves no record.
func (c *Client) Peek(r Request) (*Response, error) {
	f := c.newFetch(r)
	f.begin()
	f.await()
	if f.exchange.err == nil {
		c.network.keep(&f.request, f.exchange.response)
	}
	return f.exchange.response, f.exchange.err
}

func (c *Client) blockUntil(t time.Duration) {
	c.loop.Clock.Charge(float64(max(0, t-c.loop.Clock.Now())))
}

// Abort drops a request, so that nothing more is heard of it. A nil Fetch is ignored.
func (f *Fetch) Abort() {
	if f == nil || f.client.inFlight[f.id] == nil {
		return
	}
	delete(f.client.inFlight, f.id)
	f.task.Cancel()
	if f.arrived {
		return
	}
	f.arrival.Cancel()
	if f.cancel != nil {
		f.cancel()
	}
	f.client.loop.Emit(timeline.Record{Kind: timeline.Response, ID: f.id, Text: "aborted"})
}

func (c *Client) newFetch(r Request) *Fetch {
	r.URL, r.Method, r.Header = WithoutFragment(r.URL), cmp.Or(r.Method, http.MethodGet), r.Header.Clone()
	maps.DeleteFunc(r.Header, func(name string, _ []string) bool { return IsForbiddenHeader(name) })
	return &Fetch{client: c, request: r}
}

// start sends a request, and says when its first byte is due at the earliest.
func (c *Client) start(r Request) (*Fetch, time.Duration) {
	n := c.network
	f := c.newFetch(r)
	f.id = c.loop.Recorder.NewID()
	f.timing = Timing{Request: &f.request, Start: c.loop.Clock.Now()}
	c.loop.Emit(timeline.Record{Kind: timeline.Request, ID: f.id, Cause: c.loop.Task(), Name: f.request.Method, Text: f.request.URL})
	f.begin()
	latency := inMemoryLatency
	if isHTTP(f.request.URL) {
		latency = n.config.Profile.Latency
	}
	if n.config.Delay != nil {
		latency += n.config.Delay(n.requests)
	}
	n.requests++
	return f, f.timing.Start + latency
}

// whenAnswered calls next at the due time, once the real I/O is over. A model
// clock stands still for that; a real one cannot, so it looks again later.
func (f *Fetch) whenAnswered(due time.Duration, next func()) {
	loop := f.client.loop
	f.arrival = loop.At(due, func() {
		if loop.Clock.Real() {
			select {
			case <-f.exchange.done:
			default:
				f.whenAnswered(due+pollInterval, next)
				return
			}
		}
		f.await()
		next()
	})
}

// await holds the run still until the real I/O is over.
func (f *Fetch) await() {
	awaiting := &f.client.network.awaiting
	awaiting.Store(true)
	<-f.exchange.done
	awaiting.Store(false)
}

func (f *Fetch) remainingDelay() time.Duration {
	response := f.exchange.response
	if response == nil {
		return 0
	}
	return response.delay + time.Duration(response.roundTrips)*f.client.network.config.Profile.Latency
}

// transfer puts the body on the modelled link, which carries one at a time, and
// says when it will be through.
func (f *Fetch) transfer() time.Duration {
	n, now := f.client.network, f.client.loop.Clock.Now()
	f.timing.FirstByte = now
	if f.exchange.response == nil || !isHTTP(f.request.URL) {
		return now
	}
	n.busyUntil = max(n.busyUntil, now) + n.config.Profile.transferTime(len(f.exchange.response.Body))
	return n.busyUntil
}

func (f *Fetch) finish() {
	c := f.client
	f.arrived, f.timing.End = true, c.loop.Clock.Now()
	record := timeline.Record{Kind: timeline.Response, ID: f.id}
	if response := f.exchange.response; response != nil {
		c.network.receive(&f.request, response, c.date())
		record.Count = response.Status
		if response.Type < OpaqueResponse {
			f.timing.Status, f.timing.Size = response.Status, len(response.Body)
		}
	} else {
		record.Text = f.exchange.err.Error()
	}
	c.loop.Emit(record)
	if !isHTTP(f.request.URL) {
		return
	}
	if len(c.Timings) < c.MaxTimings {
		c.Timings = append(c.Timings, f.timing)
	}
	if c.OnTiming != nil {
		c.OnTiming(f.timing)
	}
}

// begin starts the real I/O, unless the cache has it already.
func (f *Fetch) begin() {
	c, r := f.client, &f.request
	n := c.network
	local := n.Site.Local() && isLocal(r.URL)
	cache := n.config.Cache
	if cache == nil || !isHTTP(r.URL) || len(c.inFlight) >= MaxRequests {
		cache, f.exchange = nil, newExchange()
	} else {
		key := cacheKey{request: digest(r, c.origin)}
		if !local {
			key.repeat = n.repeats[key.request]
			n.repeats[key.request]++
		}
		var fresh bool
		if f.exchange, fresh = cache.find(key); !fresh {
			return
		}
	}
	e := f.exchange
	settle := func(response *Response, err error) {
		if cache != nil {
			cache.count(response)
		}
		e.response, e.err = response, err
		close(e.done)
	}
	switch {
	case len(c.inFlight) >= MaxRequests:
		settle(nil, fmt.Errorf("more than %d requests are in flight", MaxRequests))
	case local:
		settle(c.serveLocal(r))
	case isHTTP(r.URL):
		cancel := c.sendHTTP(*r, settle)
		if cache == nil {
			f.cancel = cancel
		}
	default:
		settle(c.serveOtherScheme(r.URL))
	}
}

func (c *Client) serveLocal(r *Request) (*Response, error) {
	if c.origin != "" && c.origin != LocalOrigin {
		return nil, errors.New("a page from another origin may not read local files")
	}
	return c.network.Site.serve(r)
}

func (c *Client) serveOtherScheme(url string) (*Response, error) {
	switch scheme, _, _ := strings.Cut(url, ":"); {
	case scheme == "data":
		return serveData(url)
	case scheme == "blob":
		return c.serveBlob(url)
	case url == "about:blank":
		return (&Response{URL: url}).answer(http.StatusOK, htmlType, nil), nil
	case scheme == "file":
		return nil, errors.New("a page may not read file: URLs")
	default:
		return nil, fmt.Errorf("%s: URLs are not supported", scheme)
	}
}

func (c *Client) sendHTTP(r Request, settle func(*Response, error)) context.CancelFunc {
	n := c.network
	stalled := fmt.Errorf("the server did not answer in full within %v", n.stall)
	ctx, cancel := context.WithTimeoutCause(context.Background(), n.stall, stalled)
	r.Header = r.Header.Clone()
	fetch := &httpFetch{
		ctx: ctx, internet: n.internet(), request: r, origin: c.origin,
		publicOnly: n.public && c.origin != "", jar: n.jar, date: c.date(),
	}
	go func() {
		defer cancel()
		settle(fetch.run())
	}()
	return cancel
}
