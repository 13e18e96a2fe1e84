package layout

func (t *Tree) layoutFlex(b *Box, in inner) content  { return t.layoutFlow(b, in, nil, false) }
func (t *Tree) layoutGrid(b *Box, in inner) content  { return t.layoutFlow(b, in, nil, false) }
func (t *Tree) layoutTable(b *Box, in inner) content { return t.layoutFlow(b, in, nil, false) }
func (t *Tree) flexWidths(b *Box) Range              { return t.blockWidths(b) }
func (t *Tree) gridWidths(b *Box) Range              { return t.blockWidths(b) }
func (t *Tree) tableWidths(b *Box) Range             { return t.blockWidths(b) }
func collapsedBorder(*Box) (Edges, bool)             { return Edges{}, false }
