package network

import (
	"errors"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"
)

// checkCORS says whether a response lets the requesting origin read it.
//
// https://fetch.spec.whatwg.org/#cors-check
func (f *httpFetch) checkCORS(header http.Header) error {
	allowed := strings.Join(header.Values("Access-Control-Allow-Origin"), ", ")
	credentials := f.request.Credentials == IncludeCredentials
	switch {
	case allowed == "*" && !credentials:
		return nil
	case allowed != f.requestOrigin():
		return fmt.Errorf("blocked by CORS: Access-Control-Allow-Origin does not name %s", f.requestOrigin())
	case credentials && header.Get("Access-Control-Allow-Credentials") != "true":
		return errors.New("blocked by CORS: Access-Control-Allow-Credentials is not true")
	}
	return nil
}

// preflight asks the server's leave for a request that a form could not send.
//
// https://fetch.spec.whatwg.org/#cors-preflight-fetch
func (f *httpFetch) preflight() error {
	r := &f.request
	unsafe := unsafeHeaders(r.Header)
	if IsSafeMethod(r.Method) && len(unsafe) == 0 {
		return nil
	}
	header := http.Header{"Origin": {f.requestOrigin()}, "Access-Control-Request-Method": {r.Method}}
	if len(unsafe) > 0 {
		header.Set("Access-Control-Request-Headers", strings.Join(unsafe, ","))
	}
	response, err := f.roundTrip(http.MethodOptions, header, nil)
	if err != nil {
		return err
	}
	if err := f.checkCORS(response.Header); err != nil {
		return err
	}
	if err := response.StatusError(); err != nil {
		return fmt.Errorf("blocked by CORS: the preflight got %w", err)
	}
	if !IsSafeMethod(r.Method) && !f.lists(response.Header, "Access-Control-Allow-Methods", r.Method) {
		return fmt.Errorf("blocked by CORS: the preflight does not allow the method %s", r.Method)
	}
	for _, name := range unsafe {
		if !f.lists(response.Header, "Access-Control-Allow-Headers", name) {
			return fmt.Errorf("blocked by CORS: the preflight does not allow the header %s", name)
		}
	}
	return nil
}

// lists reports whether a comma-separated header names item, or has a wildcard that counts.
func (f *httpFetch) lists(header http.Header, name, item string) bool {
	for entry := range strings.SplitSeq(strings.Join(header.Values(name), ","), ",") {
		entry = strings.TrimSpace(entry)
		if strings.EqualFold(entry, item) || entry == "*" && f.request.Credentials != IncludeCredentials {
			return true
		}
	}
	return false
}

// hideHeaders removes the response headers that script may not read.
func (f *httpFetch) hideHeaders(header http.Header) {
	header.Del("Set-Cookie")
	if f.tainting != CORSResponse {
		return
	}
	all := header.Clone()
	for name := range all {
		switch name {
		case "Cache-Control", "Content-Language", "Content-Length", "Content-Type", "Expires", "Last-Modified", "Pragma":
		default:
			if !f.lists(all, "Access-Control-Expose-Headers", name) {
				header.Del(name)
			}
		}
	}
}

// IsSafeMethod reports whether a method needs no preflight.
func IsSafeMethod(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodPost
}

func unsafeHeaders(header http.Header) []string {
	var names []string
	for name, values := range header {
		if !IsSafeHeader(name, strings.Join(values, ", ")) {
			names = append(names, strings.ToLower(name))
		}
	}
	slices.Sort(names)
	return names
}

// IsSafeHeader reports whether a request header needs no preflight.
//
// https://fetch.spec.whatwg.org/#cors-safelisted-request-header
func IsSafeHeader(name, value string) bool {
	switch name {
	case "Accept", "Accept-Language", "Content-Language", "Range":
		return len(value) <= 128
	case "Content-Type":
		mediaType, _, _ := mime.ParseMediaType(value)
		return mediaType == plainType || mediaType == "application/x-www-form-urlencoded" || mediaType == "multipart/form-data"
	}
	return false
}

// IsForbiddenHeader reports whether only the browser may set a request header.
//
// https://fetch.spec.whatwg.org/#forbidden-request-header
func IsForbiddenHeader(name string) bool {
	switch name {
	case "Accept-Charset", "Accept-Encoding", "Access-Control-Request-Headers", "Access-Control-Request-Method",
		"Connection", "Content-Length", "Cookie", "Cookie2", "Date", "Dnt", "Expect", "Host", "Keep-Alive", "Origin",
		"Referer", "Set-Cookie", "Te", "Trailer", "Transfer-Encoding", "Upgrade", "User-Agent", "Via":
		return true
	}
	return strings.HasPrefix(name, "Proxy-") || strings.HasPrefix(name, "Sec-")
}
