package layout

import (
	"golang.org/x/net/html/atom"
)

// fillsViewport reports whether quirks mode stretches b to the viewport's height.
// https://quirks.spec.whatwg.org/#the-html-element-fills-the-viewport-quirk
func (t *Tree) fillsViewport(b *Box) bool {
	return b.Role == Principal && b.level == blockLevel && b.Style.Height.IsAuto() &&
		(b.Node.Is(atom.Html) && b.Parent == t.Root || b.Node.Is(atom.Body) && b.Parent.Parent == t.Root)
}

// dropsMargin reports whether quirks mode ignores the default margin of child,
// which may be nil, at one end of a body or table cell.
// https://html.spec.whatwg.org/multipage/rendering.html#margin-collapsing-quirks
func (t *Tree) dropsMargin(container, child *Box, side int) bool {
	if !t.quirks || child == nil || child.Role != Principal || container.Kind != Cell && !container.Node.Is(atom.Body) {
		return false
	}
	// A computed style does not tell where a margin came from, so its size must.
	var ems float64
	switch child.Node.Tag {
	case atom.P, atom.Ul, atom.Ol, atom.Dl, atom.Menu, atom.Dir, atom.Blockquote, atom.Pre, atom.H3, atom.Form:
		ems = 1
	case atom.H1:
		ems = 0.67
	case atom.H2:
		ems = 0.83
	case atom.H4:
		ems = 1.33
	case atom.H5:
		ems = 1.67
	case atom.H6:
		ems = 2.33
	}
	return ems != 0 && resolve(child.Style.Margin[side], 0) == Px(ems*child.Style.Font.Size)
}
