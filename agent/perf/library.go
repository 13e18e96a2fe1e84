package perf

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"miniagent/scheduler/timeline"
)

// Whose code a script is, from the most to the least worth pointing at.
const (
	ownCode = iota
	minifiedCode
	libraryCode
)

// minifiedColumn is a column that no line written by a person reaches.
const minifiedColumn = 500

// maxOwners bounds the cache of a page that makes scripts without end.
const maxOwners = 4096

var (
	libraryFolders = []string{"node_modules", "bower_components", "vendor", "vendors", "third_party", "third-party", "deps"}
	libraryHosts   = []string{"cdn", "cdnjs", "unpkg", "esm", "jsdelivr", "skypack", "jquery", "googleapis", "jspm"}
	libraryNames   = []string{
		"jquery", "zepto", "cash", "react", "react-dom", "preact", "vue", "angular", "svelte", "lit", "alpine", "alpinejs",
		"lodash", "underscore", "backbone", "ember", "knockout", "mootools", "fastdom", "gsap", "bootstrap",
		"popper", "htmx", "web-vitals", "vendor", "vendors", "chunk-vendors", "polyfills",
	}
)

// ownership tells a page's own scripts from the libraries that they call.
type ownership struct {
	byURL map[string]int
}

// blame picks the frame that a developer can act on: the innermost one in the
// page's own code or, failing that, in the code that is closest to being so.
func (o *ownership) blame(stack timeline.Stack) timeline.Location {
	best, bestOwner := stack.Top(), libraryCode
	for _, frame := range stack {
		owner := o.of(frame.URL)
		if owner == ownCode && frame.Column > minifiedColumn {
			owner = minifiedCode
		}
		if owner == ownCode {
			return frame
		}
		if owner < bestOwner {
			best, bestOwner = frame, owner
		}
	}
	return best
}

func (o *ownership) of(address string) int {
	owner, known := o.byURL[address]
	if !known {
		if o.byURL == nil || len(o.byURL) >= maxOwners {
			o.byURL = map[string]int{}
		}
		owner = ownerOf(address)
		o.byURL[address] = owner
	}
	return owner
}

func ownerOf(address string) int {
	u, err := url.Parse(strings.ToLower(address))
	if err != nil || address == "" {
		return libraryCode
	}
	folder, file := path.Split(u.Path)
	if strings.HasSuffix(file, ".html") {
		return ownCode
	}
	// "jquery-3.7.1.slim.min.js" and "vue.global.js" are named by what precedes
	// the version or the first dot; "react-app.js" is not React.
	name, _, _ := strings.Cut(file, ".")
	name = strings.TrimRight(strings.TrimRight(name, "0123456789"), "-_@")
	switch {
	case sharesWord(folder, "/", libraryFolders), sharesWord(u.Hostname(), ".", libraryHosts),
		slices.Contains(libraryNames, name), strings.HasPrefix(file, "d3."), strings.HasPrefix(file, "jquery-ui"):
		return libraryCode
	case strings.Contains(file, ".min."):
		return minifiedCode
	}
	return ownCode
}

func sharesWord(text, separator string, words []string) bool {
	for word := range strings.SplitSeq(text, separator) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}
