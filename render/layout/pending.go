package layout

import "miniagent/render/style"

func (t *Tree) layoutFlex(b *Box, in inner) content  { return t.layoutFlow(b, in, nil, false) }
func (t *Tree) layoutGrid(b *Box, in inner) content  { return t.layoutFlow(b, in, nil, false) }
func (t *Tree) layoutTable(b *Box, in inner) content { return t.layoutFlow(b, in, nil, false) }
func (t *Tree) flexWidths(b *Box) Range              { return t.blockWidths(b) }
func (t *Tree) gridWidths(b *Box) Range              { return t.blockWidths(b) }
func (t *Tree) tableWidths(b *Box) Range             { return t.blockWidths(b) }
func collapsedBorder(*Box) (Edges, bool)             { return Edges{}, false }

// A CollapsedEdge is one side of a cell in a table with collapsed borders.
type CollapsedEdge struct {
	Width Unit
	Color style.Color
	Style style.LineStyle
}

// CollapsedEdges gives the borders that won at a cell's sides.
func (b *Box) CollapsedEdges() ([4]CollapsedEdge, bool) { return [4]CollapsedEdge{}, false }
