package dom

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Limits on markup, well above what real pages bring.
const (
	// MaxMarkupBytes is the size of the largest document or fragment.
	MaxMarkupBytes = 64 << 20
	// MaxMarkupNodes is the most nodes that one document or fragment may make.
	MaxMarkupNodes = 2_000_000
	// maxRootTags is how many html and body tags may add attributes; merging them is quadratic.
	maxRootTags = 64
	// plainFormatting is how many formatting elements may be open before their copies are counted.
	plainFormatting = 8
)

// x/net/html gives up beyond 512 open elements, where Chromium makes deeper
// elements siblings. After a failure the markup is flattened to each of these
// depths in turn: elements that the tree builder implies do not show in it.
var nestingLimits = [...]int{0, 500, 240, 100}

// x/net/html keeps no positions and sorts some attributes, so a first pass over
// the tokens notes both, and points to the note with this attribute.
const noteAttribute = "\uFDD0"

// A note is what the first pass knows about a start tag.
type note struct {
	offset, line, column int
	attributeLines       map[string]int
	order                []string
}

// markup is a source text on its way through x/net/html.
type markup struct {
	source    string
	context   *html.Node // nil for a document
	scripting bool
	notes     []note
	doctype   string
}

func (m *markup) parse() ([]*html.Node, error) {
	if len(m.source) > MaxMarkupBytes {
		return nil, fmt.Errorf("the HTML has %d bytes, over the limit of %d", len(m.source), MaxMarkupBytes)
	}
	var failure error
	for _, limit := range nestingLimits {
		annotated, err := m.annotate(limit)
		if err != nil {
			return nil, err
		}
		var nodes []*html.Node
		if nodes, failure = m.build(annotated); failure == nil {
			return nodes, nil
		}
	}
	return nil, fmt.Errorf("the HTML is nested too deeply: %w", failure)
}

func (m *markup) build(annotated []byte) ([]*html.Node, error) {
	option := html.ParseOptionEnableScripting(m.scripting)
	if m.context != nil {
		return html.ParseFragmentWithOptions(bytes.NewReader(annotated), m.context, option)
	}
	root, err := html.ParseWithOptions(bytes.NewReader(annotated), option)
	if err != nil {
		return nil, err
	}
	return slices.Collect(root.ChildNodes()), nil
}

// quirks asks the library, which does not say, by the one thing that it does
// differently in that mode: a table stays inside a paragraph.
func (m *markup) quirks() bool {
	if strings.EqualFold(m.doctype, "<!doctype html>") {
		return false
	}
	root, err := html.Parse(strings.NewReader(m.doctype + "<p><table>"))
	return err != nil || root.LastChild.LastChild.FirstChild.FirstChild != nil
}

// annotator is the state of the first pass.
type annotator struct {
	*markup
	tokens *html.Tokenizer
	out    []byte
	nest   nesting

	offset, line, lineStart int
	nodes, rootTags, svg    int
	orders                  map[string]int
}

func (m *markup) annotate(depthLimit int) ([]byte, error) {
	a := annotator{markup: m, line: 1, out: make([]byte, 0, len(m.source)+len(m.source)/16)}
	a.nest.limit, m.notes = depthLimit, nil
	contextTag := ""
	if m.context != nil && m.context.Namespace == "" {
		contextTag = m.context.Data
	}
	a.tokens = html.NewTokenizerFragment(strings.NewReader(m.source), contextTag)
	for kind := a.tokens.Next(); kind != html.ErrorToken; kind = a.tokens.Next() {
		raw := m.source[a.offset : a.offset+len(a.tokens.Raw())]
		a.token(kind, raw)
		a.line, a.lineStart = a.lineAt(raw, len(raw))
		a.offset += len(raw)
		if a.nodes > MaxMarkupNodes {
			return nil, fmt.Errorf("the HTML makes more than the limit of %d nodes", MaxMarkupNodes)
		}
	}
	return append(a.out, m.source[a.offset:]...), nil
}

// lineAt is the line of index i in the present token, and the offset at which that line starts.
func (a *annotator) lineAt(raw string, i int) (line, start int) {
	if last := strings.LastIndexByte(raw[:i], '\n'); last >= 0 {
		return a.line + strings.Count(raw[:i], "\n"), a.offset + last + 1
	}
	return a.line, a.lineStart
}

func (a *annotator) token(kind html.TokenType, raw string) {
	switch kind {
	case html.StartTagToken, html.SelfClosingTagToken:
		a.startTag(raw, kind == html.SelfClosingTagToken)
		return
	case html.EndTagToken:
		name, _ := a.tokens.TagName()
		tag := atom.Lookup(name)
		if tag == atom.Svg && a.svg > 0 {
			a.svg--
			a.tokens.AllowCDATA(a.svg > 0)
		}
		a.nodes += a.nest.copies(tag)
		if !a.nest.close(name, tag) {
			return
		}
	case html.DoctypeToken:
		if a.doctype == "" {
			a.doctype = raw
		}
	default:
		a.nodes++
	}
	a.out = append(a.out, raw...)
}

func (a *annotator) startTag(raw string, selfClosing bool) {
	name, hasAttributes := a.tokens.TagName()
	tag := atom.Lookup(name)
	switch {
	case tag == atom.Html || tag == atom.Body:
		if a.rootTags++; a.rootTags > maxRootTags {
			return
		}
	case tag == atom.Svg && !selfClosing:
		a.svg++
		a.tokens.AllowCDATA(true)
	case selfClosing && a.svg > 0, tag == atom.Noscript && !a.scripting:
		a.tokens.NextIsNotRawText()
	}
	a.nodes += 1 + a.nest.copies(tag)
	if !selfClosing || a.svg == 0 {
		if closed := a.nest.open(name, tag, raw); closed != "" {
			a.out = append(a.out, "</"+closed+">"...)
		}
	}
	index := a.noteTag(tag, raw, hasAttributes)
	if index < 0 {
		a.out = append(a.out, raw...)
		return
	}
	nameEnd := strings.IndexAny(raw, whitespace+"/>")
	a.out = append(append(a.out, raw[:nameEnd]...), " "+noteAttribute+`="`...)
	a.out = append(strconv.AppendInt(a.out, int64(index), 10), '"')
	a.out = append(a.out, raw[nameEnd:]...)
}

// IsEmbedding reports whether a tag shows another document, or media.
func IsEmbedding(tag atom.Atom) bool {
	return slices.Contains([]atom.Atom{atom.Iframe, atom.Frame, atom.Embed, atom.Object, atom.Audio, atom.Video}, tag)
}

// noteTag returns the index of the note for a start tag, or -1 if it needs none.
func (a *annotator) noteTag(tag atom.Atom, raw string, more bool) int {
	var n note
	positions := a.context == nil
	for more && (positions || isFormatting(tag)) {
		var key []byte
		key, _, more = a.tokens.TagAttr()
		if isFormatting(tag) {
			n.order = append(n.order, string(key))
		}
		if positions && bytes.HasPrefix(key, []byte("on")) {
			if n.attributeLines == nil {
				n.attributeLines = map[string]int{}
			}
			n.attributeLines[string(key)], _ = a.lineAt(raw, max(0, strings.Index(LowerASCII(raw), string(key))))
		}
	}
	switch {
	case positions && (tag == atom.Script || tag == atom.Style || tag == atom.Link):
		end := len(raw)
		if tag == atom.Link {
			end = 0
		}
		line, start := a.lineAt(raw, end)
		n.offset, n.line, n.column = a.offset+end, line, a.offset+end-start+1
	case positions && IsEmbedding(tag):
		n.line, _ = a.lineAt(raw, 0)
	case n.attributeLines != nil:
	case slices.IsSorted(n.order):
		return -1
	default:
		// Equal tags share a note, so that the tree builder still sees them as equal.
		key := strings.Join(n.order, " ")
		if index, ok := a.orders[key]; ok {
			return index
		}
		if a.orders == nil {
			a.orders = map[string]int{}
		}
		a.orders[key] = len(a.notes)
	}
	a.notes = append(a.notes, n)
	return len(a.notes) - 1
}
