package network

import (
	"fmt"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// MaxBodySize limits a file or a response, after decompression.
const MaxBodySize = 128 << 20

// Destination says what a response is for.
type Destination uint8

// The destinations. Data is for fetch and XMLHttpRequest.
const (
	Data Destination = iota
	Document
	Script
	Style
	Image
	Font
	Worker
)

func (d Destination) accepts(mediaType string) bool {
	switch d {
	case Script:
		return mediaType == scriptType
	case Style:
		return mediaType == styleType
	case Image:
		return strings.HasPrefix(mediaType, "image/")
	case Font:
		return strings.HasPrefix(mediaType, "font/")
	}
	return false
}

// Mode says what happens when a request goes to another origin.
type Mode uint8

// The modes. Classic scripts, style sheets and images use NoCORS; modules use CORS.
const (
	NoCORS Mode = iota
	CORS
	SameOriginOnly
)

// Credentials says which requests carry cookies.
type Credentials uint8

// The credentials modes.
const (
	IncludeCredentials Credentials = iota
	SameOriginCredentials
	OmitCredentials
)

// Redirect says what to do about a redirect.
type Redirect uint8

// The redirect modes.
const (
	FollowRedirects Redirect = iota
	RefuseRedirects
	ManualRedirects
)

// A Request asks for a resource. Only URL is required.
//
// https://fetch.spec.whatwg.org/#requests
type Request struct {
	URL         string // absolute
	Method      string // GET if empty
	Header      http.Header
	Body        []byte
	Destination Destination
	Mode        Mode
	Credentials Credentials
	Redirect    Redirect
	// Markup is set when the document's own markup, not script, asks for a
	// script, style sheet or image. That may come from above a local folder.
	Markup bool
	// Initiator is the initiatorType of the resource timing entry, if
	// Destination does not imply it.
	Initiator string
}

// ResponseType says how much of a response script may see.
type ResponseType uint8

// The response types. Script sees nothing of the last two.
const (
	BasicResponse ResponseType = iota
	CORSResponse
	OpaqueResponse
	OpaqueRedirect
)

// A Response is a whole answer. Runs share responses, so it must not be changed.
type Response struct {
	URL        string // after redirects, without a fragment
	Status     int
	StatusText string
	Header     http.Header // those that script may read
	Body       []byte
	Type       ResponseType
	Redirected bool

	file       string        // the path on disk that was read or missed
	delay      time.Duration // asked for by a local URL
	roundTrips int           // beyond the first, for redirects and preflights
	space      addressSpace
	cookies    []receivedCookie
}

func (r *Response) answer(status int, mediaType string, body []byte) *Response {
	r.Status, r.StatusText, r.Body = status, http.StatusText(status), body
	if r.Header == nil {
		r.Header = http.Header{}
	}
	r.Header.Set("Content-Type", mediaType)
	r.Header.Set("Content-Length", strconv.Itoa(len(body)))
	return r
}

// OK reports whether the status is 2xx.
func (r *Response) OK() bool { return r.Status/100 == 2 }

// StatusError is nil for a 2xx status, and otherwise reads like "404 Not Found".
func (r *Response) StatusError() error {
	if r.OK() {
		return nil
	}
	return fmt.Errorf("%d %s", r.Status, http.StatusText(r.Status))
}

// MediaType is the Content-Type in lower case, without parameters.
func (r *Response) MediaType() string {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	return mediaType
}

// Text decodes the body of a document, script or style sheet.
func (r *Response) Text() string { return Decode(r.Body, r.Header.Get("Content-Type")) }
