package network

import (
	"maps"
	"net/http"
	"time"
)

// ServeHTTP gives a real browser what a local site would give the page.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	response, err := s.serve(&Request{Method: r.Method, URL: LocalOrigin + r.URL.RequestURI()})
	if err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	select {
	case <-time.After(response.delay):
	case <-r.Context().Done():
		return
	}
	maps.Copy(w.Header(), response.Header)
	w.WriteHeader(response.Status)
	_, _ = w.Write(response.Body) // the browser may have lost interest
}
