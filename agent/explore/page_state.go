package explore

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"

	"miniagent/agent/page"
	"miniagent/agent/report"
	"miniagent/dom"
	"miniagent/render/style"
)

// failurePlace is where a failed step or a limit shows.
const failurePlace = "the end of the run"

// A pageState is what a page came to: the text that it shows, its form values
// and its uncaught errors, in document order.
type pageState struct{ facts []fact }

// A fact is the text that one element has of its own, or its value.
type fact struct {
	// path finds the same element in another run.
	path path
	// place names it for a person, by the nearest id.
	place string
	text  string
}

// A path is a hash of the tags and positions from the root to an element.
type path uint64

func (p path) child(name string, nth int) path {
	const prime = 1099511628211 // of FNV
	for i := range len(name) {
		p = (p ^ path(name[i])) * prime
	}
	return (p ^ path(nth+1)<<8) * prime
}

// readPage describes a window, and the errors in a report if there is one.
func readPage(w *page.Window, result *report.Report) *pageState {
	state := new(pageState)
	state.add(path(0).child("title", 0), "the title", w.Document.Title())
	if root := w.Document.DocumentElement(); root != nil {
		state.readElement(root, 1, "")
	}
	if result == nil {
		return state
	}
	var messages []string
	for _, e := range result.Errors {
		headline, _, _ := strings.Cut(e.Message, "\n")
		messages = append(messages, headline)
	}
	slices.Sort(messages)
	state.add(path(0).child(report.ErrorsPlace, 0), report.ErrorsPlace, strings.Join(slices.Compact(messages), "; "))
	if result.Failure != nil {
		state.add(path(0).child(failurePlace, 0), failurePlace, result.Failure.Message)
	}
	return state
}

func (s *pageState) add(at path, place, text string) {
	if text = strings.Join(strings.Fields(text), " "); text != "" {
		s.facts = append(s.facts, fact{at, place, text})
	}
}

// readElement adds an element's facts. owner is the nearest id around it.
func (s *pageState) readElement(n *dom.Node, at path, owner string) {
	if n.ID() != "" {
		owner = "#" + n.ID()
	}
	place := owner
	if place == "" {
		place = strings.Join(append([]string{n.Local}, n.Classes()...), ".")
	}
	if n.Tag == atom.Input || n.Tag == atom.Textarea || n.Tag == atom.Select {
		s.add(at.child("value", 0), place, valueOf(n))
	}
	computed := style.Of(n)
	if n.Tag == atom.Head || n.Tag == atom.Textarea || n.Tag != atom.Option && (computed == nil || computed.Display == style.DisplayNone) {
		return
	}
	var seen map[string]int
	var text strings.Builder
	runs := 0
	endText := func() {
		if computed == nil || computed.Visibility == style.VisibilityVisible {
			s.add(at.child("text", runs), place, text.String())
		}
		text.Reset()
		runs++
	}
	for child := range n.FlatChildren() {
		if child.IsText() {
			text.WriteString(child.Data)
		} else if child.IsElement() {
			if endText(); seen == nil {
				seen = map[string]int{}
			}
			seen[child.Local]++
			s.readElement(child, at.child(child.Local, seen[child.Local]), owner)
		}
	}
	endText()
}

func valueOf(control *dom.Node) string {
	if kind := control.InputType(); kind == "checkbox" || kind == "radio" {
		return "checked=" + strconv.FormatBool(control.Has(dom.Checked))
	}
	return control.Value()
}

// A pageSet keeps one copy of each state, since most runs end alike.
type pageSet struct {
	mu     sync.Mutex
	byHash map[uint64]*pageState
}

func (set *pageSet) share(state *pageState) *pageState {
	hash := fnv.New64a()
	var buffer []byte
	for _, f := range state.facts {
		buffer = append(strconv.AppendUint(buffer[:0], uint64(f.path), 36), f.text...)
		hash.Write(buffer)
	}
	set.mu.Lock()
	defer set.mu.Unlock()
	if known := set.byHash[hash.Sum64()]; known != nil && slices.Equal(known.facts, state.facts) {
		return known
	}
	if set.byHash == nil {
		set.byHash = map[uint64]*pageState{}
	}
	set.byHash[hash.Sum64()] = state
	return state
}
