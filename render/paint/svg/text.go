package svg

import (
	"strings"

	"miniagent/dom"
	"miniagent/render/paint/display"
	"miniagent/render/style"
	"miniagent/render/text"
)

// A span is a run of text that a text or tspan element holds directly.
type span struct {
	display.Run
	owner *node
}

func (s *span) box() display.Rect {
	m := s.Font.Metrics()
	return display.Rect{X: s.Origin.X, Y: s.Origin.Y - m.Ascent, W: s.Width, H: m.Ascent + m.Descent}
}

// A typesetter lays out one text element, as chunks that each begin at an x or a y.
type typesetter struct {
	*resolver
	spans []span
	pen   display.Point
	chunk int  // the first span of the current chunk
	space bool // white space is owed before the next word
}

func (r *resolver) text(n *node) {
	t := typesetter{resolver: r}
	t.set(n)
	t.anchor()
	n.text = t.spans
	for i := range n.text {
		n.include(n.text[i].box())
	}
}

func (t *typesetter) set(n *node) {
	if n.el.HasAttr("x") || n.el.HasAttr("y") {
		t.anchor()
		t.pen = display.Point{X: n.lengthOr("x", n.viewport.X, t.pen.X), Y: n.lengthOr("y", n.viewport.Y, t.pen.Y)}
	}
	t.pen = display.Point{X: t.pen.X + n.x("dx"), Y: t.pen.Y + n.y("dy")}
	for child := range n.el.Children() {
		switch {
		case child.IsText():
			t.add(n, child.Data)
		case child.Local == "textPath":
			t.lack("SVG <textPath>")
		case child.Local == "tspan" || child.Local == "a":
			if inner := t.begin(child, n); inner != nil {
				if inner.style.Display != style.DisplayNone {
					t.set(inner)
				}
				t.end()
			}
		}
	}
}

func (t *typesetter) add(owner *node, data string) {
	words := strings.Join(dom.SplitTokens(data), " ")
	if words == "" {
		t.space = t.space || data != ""
		return
	}
	if (t.space || data[0] <= ' ') && t.chunk < len(t.spans) {
		words = " " + words
	}
	t.space = data[len(data)-1] <= ' '
	s := owner.style
	font := text.NewFont(text.ResolveFamily(s.Font.Families()), s.Font.Weight, s.Font.Style != style.FontStyleNormal, float32(s.Font.Size))
	font.LetterSpacing, font.WordSpacing = float32(s.LetterSpacing), float32(s.WordSpacing)
	origin := display.Point{X: t.pen.X, Y: t.pen.Y + baselineShift(s.DominantBaseline, font.Metrics())}
	run := display.Run{Origin: origin, Width: font.Width(words), Font: font, Text: words}
	t.spans = append(t.spans, span{run, owner})
	t.pen.X += run.Width
}

func baselineShift(baseline style.DominantBaseline, m text.Metrics) float32 {
	switch baseline {
	case style.BaselineMiddle:
		return m.XHeight / 2
	case style.BaselineCentral:
		return (m.Ascent - m.Descent) / 2
	case style.BaselineHanging:
		return m.Ascent * 0.8
	case style.BaselineMathematical:
		return m.Ascent / 2
	case style.BaselineTextBeforeEdge:
		return m.Ascent
	case style.BaselineTextAfterEdge, style.BaselineIdeographic:
		return -m.Descent
	}
	return 0
}

// anchor ends the current chunk, and moves it as text-anchor says.
func (t *typesetter) anchor() {
	chunk := t.spans[t.chunk:]
	if t.chunk = len(t.spans); len(chunk) == 0 {
		return
	}
	shift := t.pen.X - chunk[0].Origin.X
	switch chunk[0].owner.style.TextAnchor {
	case style.TextAnchorStart:
		return
	case style.TextAnchorMiddle:
		shift /= 2
	}
	for i := range chunk {
		chunk[i].Origin.X -= shift
	}
}
