package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// nesting estimates, from tags alone, which elements the tree builder has open.
type nesting struct {
	// limit is the depth to flatten to, or 0 to leave the markup as it is.
	limit      int
	stack      []string
	early      map[string]int // elements closed ahead of their end tags
	formatting []openFormatting
}

type openFormatting struct {
	tag atom.Atom
	raw string
}

func isFormatting(tag atom.Atom) bool {
	switch tag {
	case atom.A, atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small,
		atom.Strike, atom.Strong, atom.Tt, atom.U:
		return true
	}
	return false
}

func isVoid(tag atom.Atom) bool {
	switch tag {
	case atom.Area, atom.Base, atom.Basefont, atom.Bgsound, atom.Br, atom.Col, atom.Embed, atom.Frame, atom.Hr,
		atom.Img, atom.Input, atom.Keygen, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}

func endIsImplied(tag atom.Atom) bool {
	switch tag {
	case atom.Html, atom.Head, atom.Body, atom.P, atom.Li, atom.Dt, atom.Dd, atom.Option, atom.Optgroup, atom.Rt, atom.Rp,
		atom.Caption, atom.Colgroup, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr, atom.Td, atom.Th:
		return true
	}
	return false
}

// copies is how many formatting elements the tree builder may have to make again after a tag.
func (s *nesting) copies(tag atom.Atom) int {
	switch {
	case tag == atom.Td || tag == atom.Th || tag == atom.Table:
		s.formatting = s.formatting[:0]
	case len(s.formatting) > plainFormatting && !isFormatting(tag) && !isVoid(tag):
		return len(s.formatting)
	}
	return 0
}

// open notes a start tag. At the limit it returns the name of the element to close first.
func (s *nesting) open(name []byte, tag atom.Atom, raw string) (closed string) {
	// The builder copies at most three equal elements, one link, and what fits on its stack.
	if f := (openFormatting{tag, raw}); isFormatting(tag) && tag != atom.A && len(s.formatting) < nestingLimits[1] && !slices.Contains(s.formatting, f) {
		s.formatting = append(s.formatting, f)
	}
	if s.limit == 0 || isVoid(tag) || endIsImplied(tag) {
		return ""
	}
	if len(s.stack) >= s.limit {
		closed, s.stack = s.stack[len(s.stack)-1], s.stack[:len(s.stack)-1]
		if s.early == nil {
			s.early = map[string]int{}
		}
		s.early[closed]++
	}
	s.stack = append(s.stack, string(name))
	return closed
}

// close notes an end tag, and reports false if its element was closed early.
func (s *nesting) close(name []byte, tag atom.Atom) bool {
	for i, f := range slices.Backward(s.formatting) {
		if f.tag == tag {
			s.formatting = slices.Delete(s.formatting, i, i+1)
			break
		}
	}
	for i, open := range slices.Backward(s.stack) {
		if i < len(s.stack)-1 && s.early[string(name)] > 0 {
			s.early[string(name)]--
			return false
		}
		if open == string(name) {
			// Formatting elements inside it are opened again.
			reopened := slices.DeleteFunc(s.stack[i+1:], func(inner string) bool { return !isFormatting(atom.Lookup([]byte(inner))) })
			s.stack = append(s.stack[:i], reopened...)
			break
		}
	}
	return true
}

// isBalanced reports whether source closes every tag and element that it opens.
func isBalanced(source string) bool {
	s := nesting{limit: len(source) + 1}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			return len(s.stack) == 0 && len(tokens.Raw()) == 0
		case html.StartTagToken:
			name, _ := tokens.TagName()
			s.open(name, atom.Lookup(name), "")
		case html.EndTagToken:
			name, _ := tokens.TagName()
			s.close(name, atom.Lookup(name))
		}
	}
}
