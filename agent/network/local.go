package network

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	indexFile = "index.html"
	// parentSegment stands for ".." at the start of a local URL's path.
	parentSegment = "@parent"
	// delayParameter holds a local response back by so many milliseconds. A
	// real static server ignores it, so the page still works in a browser.
	delayParameter = "delay"
	maxLocalDelay  = time.Hour
)

var (
	errOutside  = errors.New("it is outside the page's folder; serve a wider one with --root")
	errNotAFile = errors.New("it is not a regular file")
	errFolder   = errors.New("it is a folder")
)

// serve answers a request for the local origin as a static server would.
func (s *Site) serve(r *Request) (*Response, error) {
	location, query, _ := strings.Cut(strings.TrimPrefix(r.URL, LocalOrigin), "?")
	response := &Response{URL: r.URL, Header: http.Header{}, delay: requestedDelay(query), space: privateSpace}
	if r.URL == s.Start && s.wrapper != nil {
		return response.answer(http.StatusOK, htmlType, s.wrapper), nil
	}
	above, location := splitParents(location)
	name := PercentDecode(location[1:])
	if name == "" || strings.HasSuffix(name, "/") {
		name += indexFile
	}
	content, file, err := s.read(r, above, name)
	response.file = file
	switch {
	case errors.Is(err, errFolder):
		redirected := *r
		redirected.URL = strings.TrimSuffix(LocalOrigin+location+"/?"+query, "?")
		if response, err = s.serve(&redirected); err == nil {
			response.Redirected = true
		}
		return response, err
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrInvalid), errors.Is(err, syscall.ENOTDIR):
		return response.answer(http.StatusNotFound, plainType, []byte("Not Found")), nil
	case err != nil:
		return nil, cause(err)
	}
	kind := typeByExtension(name)
	if r.URL == s.Start {
		kind = htmlType
	}
	response.answer(http.StatusOK, kind, content)
	if r.Method == http.MethodHead {
		response.Body = nil
	}
	return response, nil
}

func requestedDelay(query string) time.Duration {
	if !strings.Contains(query, delayParameter) {
		return 0
	}
	values, _ := url.ParseQuery(query) // the well-formed pairs are enough
	ms, err := strconv.ParseFloat(values.Get(delayParameter), 64)
	if err != nil || !(ms > 0) {
		return 0
	}
	return time.Duration(min(ms*float64(time.Millisecond), float64(maxLocalDelay)))
}

// splitParents counts and removes the parent segments that start a path.
func splitParents(location string) (above int, rest string) {
	for strings.HasPrefix(location, "/"+parentSegment+"/") {
		location = location[1+len(parentSegment):]
		above++
	}
	return above, location
}

// read returns the content of a file and its path on disk. Only markup reaches
// outside the folder, and only for a file of the kind that it asks for, so a
// page cannot read a secret by calling it a style sheet.
func (s *Site) read(r *Request, above int, name string) ([]byte, string, error) {
	if above == 0 {
		content, file, err := s.readInside(name)
		if !errors.Is(err, errOutside) {
			return content, file, err
		}
	}
	local, err := filepath.Localize(name)
	if !r.Markup || s.Dir == "" || err != nil {
		return nil, "", errOutside
	}
	file := filepath.Join(s.Dir, strings.Repeat("../", above), local)
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		return nil, file, err
	}
	if !r.Destination.accepts(typeByExtension(target)) {
		return nil, "", errOutside
	}
	content, err := readFile(os.DirFS(filepath.Dir(target)), filepath.Base(target))
	return content, target, err
}

func (s *Site) readInside(name string) ([]byte, string, error) {
	name = strings.TrimPrefix(path.Clean("/"+name), "/")
	if s.files != nil {
		content, err := readFile(s.files, name)
		return content, "", err
	}
	local, err := filepath.Localize(name)
	if err != nil {
		return nil, "", fs.ErrInvalid
	}
	file := filepath.Join(s.Dir, local)
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		return nil, file, err
	}
	inside, err := filepath.Rel(s.Dir, target)
	if err != nil || !filepath.IsLocal(inside) {
		return nil, "", errOutside
	}
	content, err := readFile(os.DirFS(s.Dir), filepath.ToSlash(inside))
	return content, target, err
}

// readFile refuses devices and pipes, which may never end.
func readFile(files fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(files, name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errFolder
	case !info.Mode().IsRegular():
		return nil, errNotAFile
	case info.Size() > MaxBodySize:
		return nil, errTooLarge()
	}
	return fs.ReadFile(files, name)
}

func errTooLarge() error { return fmt.Errorf("it is larger than the limit of %d MB", MaxBodySize>>20) }

const (
	htmlType   = "text/html"
	scriptType = "text/javascript"
	styleType  = "text/css"
	plainType  = "text/plain"
	binaryType = "application/octet-stream"
)

// typeByExtension does not ask package mime, whose answers differ between machines.
func typeByExtension(name string) string {
	switch extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")); extension {
	case "html", "htm", "xhtml":
		return htmlType
	case "js", "mjs", "cjs":
		return scriptType
	case "css", "csv", "xml":
		return "text/" + extension
	case "txt", "md":
		return plainType
	case "json", "map":
		return "application/json"
	case "wasm", "pdf", "zip":
		return "application/" + extension
	case "png", "gif", "webp", "jpeg", "avif", "bmp":
		return "image/" + extension
	case "jpg":
		return "image/jpeg"
	case "svg":
		return "image/svg+xml"
	case "ico":
		return "image/x-icon"
	case "woff", "woff2", "ttf", "otf":
		return "font/" + extension
	}
	return binaryType
}
