package paint

import (
	"slices"

	"miniagent/dom"
	"miniagent/render/layout"
	"miniagent/render/paint/display"
	"miniagent/render/style"
)

// HitTest returns the elements at a point of the viewport, topmost first, with
// the root element among them. Layout must be up to date.
func (p *Painter) HitTest(tree *layout.Tree, x, y float64) []*dom.Node {
	// Chromium probes with the pixel that starts at the point.
	probe := display.Rect{X: float32(x), Y: float32(y), W: 1, H: 1}
	if !rectOf(tree.Root.BorderBox()).Contains(display.Point{X: probe.X, Y: probe.Y}) {
		return nil
	}
	p.prePaint(tree)
	var found []*dom.Node
	seen := map[*dom.Node]bool{}
	add := func(el *dom.Node) {
		if el.IsText() {
			el = el.FlatParent()
		}
		if el.IsElement() && !seen[el] {
			seen[el], found = true, append(found, el)
		}
	}
	for _, s := range slices.Backward(p.order.steps(tree.Root, probe, nil)) {
		if s.space.area.Empty() {
			continue
		}
		hits := s.hits()
		if len(hits) > 0 && s.space.admits() && (s.box.Role == layout.Backdrop || !s.box.Node.IsInert()) {
			for _, el := range slices.Backward(hits) {
				add(el)
			}
		}
	}
	add(tree.Root.Node.Doc.DocumentElement())
	return found
}

// hits returns the nodes that the step draws in its space's area, lowest first.
func (s *step) hits() []*dom.Node {
	b, area := s.box, s.space.area
	switch {
	case s.part == widget && b.Widget == layout.SVG:
		content := rectOf(b.ContentBox().Moved(s.origin))
		if b.Style.OverflowX != style.OverflowVisible && !overlaps(content, area) {
			return nil
		}
		return drawingOf(b).scene.Hit(nil, display.Point{X: area.X - content.X, Y: area.Y - content.Y})
	case s.part != decorations && s.part != fragment && s.part != widget,
		b.Style.PointerEvents == style.PointerEventsNone,
		// Rows and columns are reached only through their cells.
		b.Kind == layout.Row || b.Kind == layout.RowGroup || b.Kind == layout.Column || b.Kind == layout.ColumnGroup,
		s.part == widget && b.Kind != layout.Replaced:
		return nil
	}
	if shape := s.shape(); overlaps(shape.Rect, area) && (shape.Square() || shape.Contains(centreOf(area))) {
		return []*dom.Node{b.Node}
	}
	return nil
}
