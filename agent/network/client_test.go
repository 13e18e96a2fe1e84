package network

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// A run is a network and a loop. It reaches no address until connect is called.
type run struct {
	*Network
	loop *scheduler.Loop
}

func newRun(site *Site, config Config) *run {
	r := &run{New(site, config), scheduler.New(&timeline.Recorder{})}
	r.connect(nil)
	return r
}

// remoteConn pretends that a loopback connection goes to another address.
type remoteConn struct {
	net.Conn
	address netip.AddrPort
}

func (c remoteConn) RemoteAddr() net.Addr { return net.TCPAddrFromAddrPort(c.address) }

// connect makes every address lead to server. Names under .intranet resolve to
// a private address, and other names to a public one.
func (r *run) connect(server *httptest.Server) {
	lookup := func(_ context.Context, _, host string) ([]netip.Addr, error) {
		address, err := netip.ParseAddr(host)
		if strings.HasSuffix(host, ".intranet") {
			address = netip.MustParseAddr("10.0.0.1")
		} else if err != nil {
			address = netip.MustParseAddr("203.0.113.1")
		}
		return []netip.Addr{address}, nil
	}
	dial := func(_ context.Context, _, address string) (net.Conn, error) {
		if server == nil {
			return nil, errors.New("no server")
		}
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		return remoteConn{conn, netip.MustParseAddrPort(address)}, err
	}
	in := newInternet(lookup, dial)
	r.internet = func() *internet { return in }
}

func (r *run) client(url string) *Client {
	return r.NewClient(r.loop.NewQueue(timeline.FromNetwork, timeline.Normal), url)
}

// get gives "STATUS BODY", or the error.
func (r *run) get(from string, request Request) (result string) {
	r.client(from).Fetch(request, func(response *Response, err error) {
		if err != nil {
			result = err.Error()
		} else {
			result = fmt.Sprintf("%d %s", response.Status, response.Body)
		}
	})
	r.loop.RunUntil(scheduler.Never)
	return result
}

// startServer answers as its query says: parameters in capitals become headers.
func startServer(t *testing.T) *httptest.Server {
	var count atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, values := range r.URL.Query() {
			w.Header()[strings.Replace(name, "AC-", "Access-Control-", 1)] = values
		}
		switch r.URL.Path {
		case "/redirect":
			w.WriteHeader(http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/gzip":
			w.Header().Set("Content-Encoding", "gzip")
			zip := gzip.NewWriter(w)
			fmt.Fprint(zip, "unzipped")
			_ = zip.Close()
		case "/huge":
			w.Header().Set("Content-Length", fmt.Sprint(MaxBodySize+1))
		case "/stall":
			<-r.Context().Done()
		case "/count":
			fmt.Fprint(w, count.Add(1))
		case "/cookie":
			fmt.Fprint(w, r.Header.Get("Cookie"))
		default:
			body, _ := io.ReadAll(r.Body)
			fmt.Fprint(w, r.Method, string(body))
		}
	}))
	t.Cleanup(server.Close)
	return server
}

const home = "http://home.test/"

func remoteRun(t *testing.T, server *httptest.Server, config Config) *run {
	r := newRun(&Site{Start: home}, config)
	r.connect(server)
	if got := r.get("", Request{URL: home, Destination: Document}); got != "200 GET" {
		t.Fatal(got)
	}
	return r
}

func TestHTTP(t *testing.T) {
	server := startServer(t)
	cors := func(query, method string, header http.Header) Request {
		return Request{URL: "http://other.test/?" + query, Method: method, Header: header, Mode: CORS, Credentials: SameOriginCredentials}
	}
	private := errPrivateAddress.Error()
	for name, c := range map[string]struct {
		request Request
		want    string
	}{
		"body":                {Request{URL: home, Method: "PUT", Body: []byte(" it")}, "200 PUT it"},
		"gzip":                {Request{URL: home + "gzip"}, "200 unzipped"},
		"POST redirected":     {Request{URL: home + "redirect?Location=/", Method: "POST", Body: []byte("x")}, "200 GET"},
		"redirect loop":       {Request{URL: home + "loop"}, "more than 20 times"},
		"redirect refused":    {Request{URL: home + "loop", Redirect: RefuseRedirects}, "the request forbids"},
		"redirect to file":    {Request{URL: home + "redirect?Location=file:///x"}, "not on the web"},
		"redirect to local":   {Request{URL: home + "redirect?Location=" + LocalOrigin + "/x"}, "not on the web"},
		"too large":           {Request{URL: home + "huge"}, "limit of 128 MB"},
		"no CORS header":      {cors("", "", nil), "blocked by CORS"},
		"CORS wildcard":       {cors("AC-Allow-Origin=*", "", nil), "200 GET"},
		"CORS for another":    {cors("AC-Allow-Origin=http://third.test", "", nil), "blocked by CORS"},
		"CORS credentials":    {Request{URL: "http://other.test/?AC-Allow-Origin=*", Mode: CORS}, "blocked by CORS"},
		"CORS after redirect": {Request{URL: home + "redirect?Location=http://other.test/", Mode: CORS}, "blocked by CORS"},
		"method refused":      {cors("AC-Allow-Origin=*", "PUT", nil), "the method PUT"},
		"method allowed":      {cors("AC-Allow-Origin=*&AC-Allow-Methods=GET,PUT", "PUT", nil), "200 PUT"},
		"header refused":      {cors("AC-Allow-Origin=*", "", http.Header{"X-A": {"1"}}), "the header x-a"},
		"header allowed":      {cors("AC-Allow-Origin=*&AC-Allow-Headers=X-A", "", http.Header{"X-A": {"1"}}), "200 GET"},
		"same origin only":    {Request{URL: "http://other.test/", Mode: SameOriginOnly}, "another origin"},
		"private name":        {Request{URL: "http://wiki.intranet/"}, private},
		"loopback":            {Request{URL: "http://127.0.0.1/"}, private},
		"mapped loopback":     {Request{URL: "http://[::ffff:7f00:1]/"}, private},
		"private redirect":    {Request{URL: home + "redirect?Location=http://wiki.intranet/"}, private},
		"private navigation":  {Request{URL: "http://wiki.intranet/", Destination: Document}, private},
		"data":                {Request{URL: "data:,a%20b"}, "200 a b"},
		"base64 data":         {Request{URL: "data:text/plain;base64,aGk"}, "200 hi"},
	} {
		if got := remoteRun(t, server, Config{}).get(home, c.request); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestPrivatePageReachesPrivateAddresses(t *testing.T) {
	r := remoteRun(t, startServer(t), Config{})
	r.get("", Request{URL: "http://wiki.intranet/", Destination: Document})
	if got := r.get("http://wiki.intranet/", Request{URL: "http://api.intranet/"}); got != "200 GET" {
		t.Error(got)
	}
}

func TestStalledServerFails(t *testing.T) {
	r := remoteRun(t, startServer(t), Config{})
	r.stall = time.Millisecond
	if got := r.get(home, Request{URL: home + "stall"}); !strings.Contains(got, "did not answer") {
		t.Error(got)
	}
}

func TestCookies(t *testing.T) {
	r := remoteRun(t, startServer(t), Config{Epoch: time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)})
	if got := r.get(home, Request{URL: home + "redirect?Location=/cookie&Set-Cookie=id=1%3BHttpOnly"}); got != "200 id=1" {
		t.Errorf("the redirect sent %q", got)
	}
	c := r.client(home)
	for _, line := range []string{
		`json={"a":1}`, "id=2", "brief=1; max-age=1", "dated=1; expires=Thu, 02 Jan 2020 00:00:00 GMT",
		"gone=1", "gone=; max-age=0", "deep=1; path=/deep", "foreign=1; domain=other.test", "wide=1; domain=test",
	} {
		c.SetCookie(home, line)
	}
	r.loop.Clock.Charge(2e9)
	if got, want := c.Cookie(home), `json={"a":1}; dated=1`; got != want {
		t.Errorf("script sees %s, want %s", got, want)
	}
	if got := r.get("http://other.test/", Request{URL: home + "cookie"}); got != "200 " {
		t.Errorf("another site's request carried %q", got)
	}
}

func TestCacheRepeatsEachAnswerInTurn(t *testing.T) {
	server, cache := startServer(t), &Cache{}
	for range 2 {
		r := remoteRun(t, server, Config{Cache: cache})
		for _, want := range []string{"200 1", "200 2"} {
			if got := r.get(home, Request{URL: home + "count"}); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
}

func TestArrivalTimes(t *testing.T) {
	site, err := OpenFS(fstest.MapFS{"index.html": {}, "a": {Data: make([]byte, 1000)}}, ".")
	must(t, err)
	r := newRun(site, Config{
		Profile: Profile{Latency: 100 * time.Millisecond, BytesPerSecond: 100_000},
		Delay: func(n int) time.Duration {
			if n == 1 {
				return time.Second
			}
			return 0
		},
	})
	c := r.client(site.Start)
	var got []string
	for _, name := range []string{"a?delay=300", "a?hooked", "a?first", "a?second", "a?aborted"} {
		fetch := c.Fetch(Request{URL: LocalOrigin + "/" + name}, func(*Response, error) {
			got = append(got, fmt.Sprint(name, " ", r.loop.Clock.Now()))
		})
		if name == "a?aborted" {
			fetch.Abort()
		}
	}
	r.loop.RunUntil(scheduler.Never)
	if want := []string{"a?first 110ms", "a?second 120ms", "a?delay=300 410ms", "a?hooked 1.11s"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	_, err = c.FetchSync(Request{URL: LocalOrigin + "/a"})
	if now := r.loop.Clock.Now(); err != nil || now != 1220*time.Millisecond {
		t.Errorf("a synchronous request ended at %v with %v", now, err)
	}
}

func TestBlobURL(t *testing.T) {
	r := newRun(&Site{Start: home}, Config{})
	c := r.client(home)
	url := c.CreateBlobURL("text/plain", []byte("hi"))
	if got := r.get(home, Request{URL: url}); got != "200 hi" {
		t.Error(got)
	}
	if got := r.get("http://other.test/", Request{URL: url}); !strings.Contains(got, "another origin") {
		t.Error(got)
	}
	c.RevokeBlobURL(url)
	if got := r.get(home, Request{URL: url}); !strings.Contains(got, "revoked") {
		t.Error(got)
	}
}
