package network

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"time"
)

const (
	// StallTimeout is the wall time in which a server must send a whole response.
	StallTimeout = 30 * time.Second
	// UserAgent is what servers and navigator.userAgent are told. Pages choose
	// code paths by it, so it follows Chromium's.
	UserAgent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36 miniagent"

	maxRedirects = 20
)

// An httpFetch carries one request through its preflights and redirects. It
// runs off the loop, on copies of all that it needs.
type httpFetch struct {
	ctx        context.Context
	internet   *internet
	request    Request
	origin     string // empty if the user asked, not a page
	publicOnly bool
	jar        jar
	date       time.Time

	tainting      ResponseType
	taintedOrigin bool
	roundTrips    int
	cookies       []receivedCookie
}

// https://fetch.spec.whatwg.org/#main-fetch
func (f *httpFetch) run() (*Response, error) {
	for redirects := 0; redirects <= maxRedirects; redirects++ {
		response, err := f.send()
		if err != nil {
			return nil, err
		}
		switch {
		case !isRedirect(response):
		case f.request.Redirect == RefuseRedirects:
			return nil, errors.New("it redirects, which the request forbids")
		case f.request.Redirect == ManualRedirects:
			f.tainting = OpaqueRedirect
		default:
			if err := f.follow(response); err != nil {
				return nil, err
			}
			continue
		}
		f.hideHeaders(response.Header)
		response.Type, response.Redirected = f.tainting, redirects > 0
		response.roundTrips, response.cookies = f.roundTrips-1, f.cookies
		return response, nil
	}
	return nil, fmt.Errorf("it redirects more than %d times", maxRedirects)
}

// send makes the request to its current URL.
func (f *httpFetch) send() (*Response, error) {
	r := &f.request
	if f.origin != "" && r.Destination != Document && !SameOrigin(f.origin, r.URL) {
		switch r.Mode {
		case SameOriginOnly:
			return nil, errors.New("it belongs to another origin")
		case NoCORS:
			f.tainting = OpaqueResponse
		case CORS:
			f.tainting = CORSResponse
		}
	}
	if f.tainting == CORSResponse {
		if err := f.preflight(); err != nil {
			return nil, err
		}
	}
	response, err := f.roundTrip(r.Method, f.header(), r.Body)
	if err != nil {
		return nil, err
	}
	if f.sendsCookies() {
		for _, line := range response.Header.Values("Set-Cookie") {
			received := receivedCookie{r.URL, line}
			f.cookies, f.jar = append(f.cookies, received), f.jar.with(received, f.date, false)
		}
	}
	if f.tainting == CORSResponse {
		err = f.checkCORS(response.Header)
	}
	return response, err
}

func (f *httpFetch) sendsCookies() bool {
	credentials := f.request.Credentials
	return credentials == IncludeCredentials || credentials == SameOriginCredentials && f.tainting == BasicResponse
}

func (f *httpFetch) requestOrigin() string {
	if f.taintedOrigin {
		return OpaqueOrigin
	}
	return f.origin
}

func (f *httpFetch) header() http.Header {
	r := &f.request
	header := http.Header{"Accept": {"*/*"}, "Accept-Language": {"en-US,en;q=0.9"}}
	if r.Destination == Document {
		header.Set("Accept", "text/html,*/*;q=0.8")
	}
	for name, values := range r.Header {
		if f.tainting != OpaqueResponse || IsSafeHeader(name, strings.Join(values, ", ")) {
			header[name] = values
		}
	}
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead
	if f.origin != "" && (f.tainting == CORSResponse || !reads) {
		header.Set("Origin", f.requestOrigin())
	}
	if f.sendsCookies() {
		keep := func(c cookie) bool {
			return c.crossSite || f.origin == "" || r.Destination == Document && reads || sameSite(f.origin, r.URL)
		}
		if cookies := f.jar.header(r.URL, f.date, keep); cookies != "" {
			header.Set("Cookie", cookies)
		}
	}
	return header
}

func (f *httpFetch) roundTrip(method string, header http.Header, body []byte) (*Response, error) {
	f.roundTrips++
	response := &Response{URL: f.request.URL}
	ctx := httptrace.WithClientTrace(f.ctx, &httptrace.ClientTrace{
		GotConn: func(info httptrace.GotConnInfo) { response.space = spaceOf(info.Conn) },
	})
	request, err := http.NewRequestWithContext(ctx, method, f.request.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	header.Set("User-Agent", UserAgent)
	transport := f.internet.anywhere
	if f.publicOnly {
		transport = f.internet.publicOnly
	}
	reply, err := transport.RoundTrip(request)
	if err != nil {
		return nil, f.explain(err)
	}
	defer func() { _ = reply.Body.Close() }() // all that matters has been read
	if reply.ContentLength > MaxBodySize && method != http.MethodHead {
		return nil, errTooLarge()
	}
	if response.Body, err = io.ReadAll(io.LimitReader(reply.Body, MaxBodySize+1)); err != nil {
		return nil, f.explain(err)
	}
	if len(response.Body) > MaxBodySize {
		return nil, errTooLarge()
	}
	response.Status, response.Header = reply.StatusCode, reply.Header
	_, response.StatusText, _ = strings.Cut(reply.Status, " ")
	return response, nil
}

// explain prefers the reason why the request was cut short to the error that this caused.
func (f *httpFetch) explain(err error) error { return cmp.Or(context.Cause(f.ctx), err) }

func isRedirect(response *Response) bool {
	switch response.Status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther,
		http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return response.Header.Get("Location") != ""
	}
	return false
}

// https://fetch.spec.whatwg.org/#http-redirect-fetch
func (f *httpFetch) follow(redirect *Response) error {
	r := &f.request
	target, err := Resolve(redirect.Header.Get("Location"), r.URL)
	if err != nil {
		return fmt.Errorf("it redirects, and %w", err)
	}
	if !isHTTP(target) || isLocal(target) {
		return fmt.Errorf("it redirects to %s, which is not on the web", target)
	}
	if Origin(target) != Origin(r.URL) {
		r.Header.Del("Authorization")
		f.taintedOrigin = f.taintedOrigin || f.tainting != BasicResponse
	}
	if redirect.Status == http.StatusSeeOther && r.Method != http.MethodHead ||
		redirect.Status <= http.StatusFound && r.Method == http.MethodPost {
		r.Method, r.Body = http.MethodGet, nil
		r.Header.Del("Content-Type")
	}
	// The user chose the first address; a public server chose this one.
	f.publicOnly = f.publicOnly || redirect.space == publicSpace
	r.URL = WithoutFragment(target)
	return nil
}
