package script

import (
	"encoding/base64"
	"errors"
	"net/url"
	"strings"
	"sync"

	"github.com/go-sourcemap/sourcemap"

	"miniagent/agent/network"
	"miniagent/scheduler/timeline"
)

// A lazyMap is a source map that is read when a position is first looked up.
type lazyMap struct {
	consumer func() *sourcemap.Consumer // nil if the map cannot be had
	skip     int                        // lines that were put ahead of the mapped text
}

func newLazyMap(base string, load func() ([]byte, error)) *lazyMap {
	return &lazyMap{consumer: sync.OnceValue(func() *sourcemap.Consumer {
		// A missing or broken map is no fault of the page: its own lines serve.
		data, err := load()
		if err != nil {
			return nil
		}
		consumer, _ := sourcemap.Parse(base, data)
		return consumer
	})}
}

func (m *lazyMap) find(line, column int) (timeline.Location, bool) {
	c := m.consumer()
	if c == nil || line <= m.skip {
		return timeline.Location{}, false
	}
	source, _, line, column, ok := c.Source(line-m.skip, column-1)
	return timeline.Location{URL: source, Line: line, Column: column + 1}, ok
}

// sourceMapComment finds the comment that ends a script and names its map.
func sourceMapComment(text string) (start int, reference string) {
	const marker = "//# sourceMappingURL="
	start = strings.LastIndex(text, marker)
	if start < 0 {
		return len(text), ""
	}
	reference, rest, _ := strings.Cut(text[start+len(marker):], "\n")
	reference, rest = strings.TrimSpace(reference), strings.TrimSpace(rest)
	if strings.ContainsAny(reference, " \"'`") || rest != "" && (!strings.HasPrefix(rest, "//") || strings.Contains(rest, "\n")) {
		return len(text), ""
	}
	return start, reference
}

// withoutSourceMapComment keeps esbuild from composing the author's map with its own.
func withoutSourceMapComment(text string) string {
	start, _ := sourceMapComment(text)
	return text[:start]
}

// authoredMap returns the map that a script's author supplied, or nil.
func (r *Realm) authoredMap(u *unit) *lazyMap {
	_, reference := sourceMapComment(u.Text)
	if reference == "" || u.URL == "" {
		return nil
	}
	if header, data, ok := strings.Cut(reference, ","); ok && strings.HasPrefix(header, "data:") {
		return newLazyMap(u.URL, func() ([]byte, error) {
			if strings.HasSuffix(header, ";base64") {
				return base64.StdEncoding.DecodeString(data)
			}
			text, err := url.PathUnescape(data)
			return []byte(text), err
		})
	}
	address, err := network.Resolve(reference, u.URL)
	return newLazyMap(address, func() ([]byte, error) {
		if err != nil || r.LoadSourceMap == nil {
			return nil, errors.ErrUnsupported
		}
		return r.LoadSourceMap(address)
	})
}

// locate turns a position in compiled text into the one that its author sees.
func (in *instance) locate(line, column int) timeline.Location {
	at := in.unit.locate(line, column)
	if in.authored == nil || at.URL == "" {
		return at
	}
	original, ok := in.authored.find(at.Line-max(in.Line-1, 0), at.Column)
	if !ok {
		return at
	}
	in.realm.originals[original.URL] = in.authored
	return original
}

// OriginalSource returns the text that a source map holds for a URL in a Stack.
func (r *Realm) OriginalSource(url string) (string, bool) {
	m := r.originals[url]
	if m == nil {
		return "", false
	}
	text := m.consumer().SourceContent(url)
	return text, text != ""
}
