package layout

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/style"
)

// InnerText is the text of an element as it is rendered. The tree must be built.
// https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute
func InnerText(n *dom.Node) string {
	if s := style.Of(n); s == nil || s.Display == style.DisplayNone {
		return n.TextContent()
	}
	if b := BoxOf(n); b != nil && b.IsLocked() {
		return ""
	}
	w := textWriter{lineStart: true}
	w.children(n)
	return w.out.String()
}

// IsLocked reports whether content-visibility: hidden on b or an ancestor hides b's content.
func (b *Box) IsLocked() bool {
	for ; b != nil; b = b.Parent {
		if b.SkipsContents() && b.Style.ContentVisibility == style.ContentVisibilityHidden {
			return true
		}
	}
	return false
}

type textWriter struct {
	out       strings.Builder
	breaks    int  // line breaks that must come before any more text
	space     bool // a collapsible space waits for more on its line
	lineStart bool
}

func (w *textWriter) write(s string) {
	if s == "" {
		return
	}
	if w.out.Len() > 0 {
		w.out.WriteString(strings.Repeat("\n", w.breaks))
	}
	w.breaks = 0
	w.out.WriteString(s)
}

// content adds something that keeps the spaces around it, though it may have no text.
func (w *textWriter) content(s string) {
	if w.space {
		w.write(" ")
	}
	w.write(s)
	w.space, w.lineStart = false, false
}

func (w *textWriter) endLine(breaks int) {
	w.breaks, w.space, w.lineStart = max(w.breaks, breaks), false, true
}

func (w *textWriter) children(n *dom.Node) {
	if n.Is(atom.Select) {
		for _, option := range n.Options() {
			w.endLine(1)
			w.content(option.OptionLabel())
			w.endLine(1)
		}
		return
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if b := BoxOf(child); b != nil && b.owner().SkipsContents() && b.owner().Role == DetailsContent {
			continue
		} else if child.IsElement() {
			w.element(child)
		} else if b != nil {
			w.text(b)
		}
	}
}

func (w *textWriter) text(b *Box) {
	s := b.Style
	if s.Visibility != style.VisibilityVisible {
		if !isBlank(b.text) {
			w.content("")
		}
		return
	}
	previous, _ := utf8.DecodeLastRuneInString(w.out.String())
	if w.space || w.lineStart {
		previous = ' '
	}
	text := transformText(b.text, s.TextTransform, previous)
	switch s.WhiteSpace {
	case style.WhiteSpaceCollapsed:
		w.collapsible(text)
	case style.WhiteSpacePreserveBreaks:
		for line := range strings.Lines(text) {
			if w.collapsible(line); strings.HasSuffix(line, "\n") {
				w.endLine(0)
				w.write("\n")
			}
		}
	default:
		w.content(text)
	}
}

func (w *textWriter) collapsible(text string) {
	text = collapseSpaces(text)
	w.space = w.space || !w.lineStart && strings.HasPrefix(text, " ")
	if words := strings.Trim(text, " "); words != "" {
		w.content(words)
		w.space = strings.HasSuffix(text, " ")
	}
}

func (w *textWriter) element(n *dom.Node) {
	b := BoxOf(n)
	if b == nil {
		if s := style.Of(n); s != nil && s.Display == style.DisplayContents {
			w.children(n)
		}
		return
	}
	visible := b.Style.Visibility == style.VisibilityVisible
	breaks := 0
	switch {
	case !visible:
	case n.Is(atom.P):
		breaks = 2
	case b.level != inlineLevel && (!b.isTablePart() || b.Kind == Caption):
		breaks = 1
	}
	edge := func() {
		if b.IsAtomicInline() {
			w.content("")
		} else if b.frame != nil || breaks > 0 {
			w.endLine(breaks)
		}
	}
	edge()
	w.lineStart = w.lineStart || b.frame != nil
	if !n.Is(atom.Textarea) && b.Style.ContentVisibility != style.ContentVisibilityHidden {
		w.children(n)
	}
	w.space = w.space && b.frame == nil
	edge()
	switch {
	case !visible:
	case n.Is(atom.Br):
		w.endLine(0)
		w.write("\n")
	case b.Kind == Cell && b.Index < len(b.Parent.Children)-1:
		w.write("\t")
	case b.Kind == Row && !b.isLastRow():
		w.write("\n")
	}
}

func (b *Box) isLastRow() bool {
	group := b.Parent
	for _, later := range group.Parent.Children[group.Index+1:] {
		if later.Kind == RowGroup && len(later.Children) > 0 {
			return false
		}
	}
	return b.Index == len(group.Children)-1
}
