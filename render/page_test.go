package render_test

import (
	"fmt"
	"strings"
	"testing"

	"miniagent/dom"
	"miniagent/render"
	"miniagent/render/layout"
)

// A page is a document with its renderer.
type page struct {
	*dom.Document
	*render.Renderer
}

// open parses markup, and leaves style and layout to be done.
func open(markup string) (page, error) {
	doc := dom.NewDocument("http://test.invalid/")
	p := page{doc, render.New(doc, 800, 600)}
	return p, doc.Load(markup)
}

func mustOpen(t testing.TB, markup string) page {
	t.Helper()
	p, err := open("<!doctype html>" + markup)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// geometry describes everything that script can measure, one node a line.
func (p page) geometry() []string {
	p.UpdateLayout()
	var lines []string
	for n := range p.Descendants() {
		b := layout.BoxOf(n)
		switch {
		case b == nil:
		case b.InSkippedContent():
		case n.IsText():
			lines = append(lines, fmt.Sprintf("%.12q %v", n.Data, p.Tree.TextRects(b, 0, len(n.Data))))
		default:
			lines = append(lines, fmt.Sprint(n.Local, p.ClientRects(n), p.Tree.ScrollSize(n), p.Tree.ClientBox(n), p.Tree.OffsetPosition(b)))
		}
	}
	return append(lines, layout.InnerText(p.DocumentElement()))
}

func repeat(count int, format string) string {
	var markup strings.Builder
	for i := range count {
		fmt.Fprintf(&markup, format, i)
	}
	return markup.String()
}
