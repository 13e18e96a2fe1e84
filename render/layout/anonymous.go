package layout

import (
	"slices"

	"golang.org/x/net/html/atom"

	"miniagent/render/style"
)

// arrange makes list the content of parent, inside the anonymous boxes that
// parent's kind of layout needs.
// https://www.w3.org/TR/CSS2/visuren.html#anonymous-block-level
// https://drafts.csswg.org/css-tables/#fixup-algorithm
func (t *Tree) arrange(parent *Box, list []*Box) {
	switch parent.Kind {
	case Table:
		list = t.wrapRuns(parent, list, style.DisplayTableRowGroup, func(b *Box) bool { return !b.isTablePart() || b.Kind == Row || b.Kind == Cell })
	case RowGroup:
		list = t.wrapRuns(parent, list, style.DisplayTableRow, func(b *Box) bool { return b.Kind != Row })
	case Row:
		list = t.wrapRuns(parent, list, style.DisplayTableCell, func(b *Box) bool { return b.Kind != Cell })
	case ColumnGroup, Column:
		list = t.keepColumns(parent, list)
	case Flex, Grid:
		list = t.wrapRuns(parent, list, style.DisplayBlock, (*Box).IsFragmented)
	case Inline:
		list = t.wrapRuns(parent, list, style.DisplayInlineTable, (*Box).isTablePart)
	default:
		list = t.wrapRuns(parent, list, style.DisplayTable, (*Box).isTablePart)
		hasLines := slices.ContainsFunc(list, func(b *Box) bool { return b.level == inlineLevel })
		if hasLines && slices.ContainsFunc(list, func(b *Box) bool { return b.level == blockLevel }) {
			list, hasLines = t.wrapLines(parent, list), false
		}
		if hasLines = hasLines || len(list) == 0 && parent.keepsLastLine(); hasLines != parent.hasLines {
			parent.hasLines, parent.contentValid = hasLines, false
			if !parent.fresh {
				t.markDirty(parent)
			}
		}
	}
	t.setChildren(parent, list)
}

func (b *Box) isTablePart() bool { return b.Kind > Table }

func (t *Tree) keepColumns(parent *Box, list []*Box) (columns []*Box) {
	for _, b := range list {
		if b.Kind == Column && parent.Kind == ColumnGroup {
			columns = append(columns, b)
		} else {
			t.destroy(b)
		}
	}
	return columns
}

// wrapLines wraps each run of inline content, with the floats and out-of-flow
// boxes around it, in a block.
func (t *Tree) wrapLines(parent *Box, list []*Box) []*Box {
	i, runEnd, hasInline := -1, 0, false
	return t.wrapRuns(parent, list, style.DisplayBlock, func(b *Box) bool {
		if i++; b.level == blockLevel || b.level == outsideMarker {
			return false
		}
		if i >= runEnd {
			for runEnd, hasInline = i, false; runEnd < len(list) && list[runEnd].level != blockLevel; runEnd++ {
				hasInline = hasInline || list[runEnd].level == inlineLevel
			}
		}
		return hasInline
	})
}

// wrapRuns replaces each run of boxes that match with one anonymous box around
// them. It asks about each box once, in order.
func (t *Tree) wrapRuns(parent *Box, list []*Box, display style.Display, matches func(*Box) bool) []*Box {
	var out []*Box
	done, start := 0, -1
	for i := 0; i <= len(list); i++ {
		if i < len(list) && matches(list[i]) {
			if start < 0 {
				start = i
			}
		} else if start >= 0 {
			out = append(append(out, list[done:start]...), t.wrap(parent, list[start:i], display))
			done, start = i, -1
		}
	}
	if out == nil {
		return list
	}
	for _, b := range out {
		b.claimed = false
	}
	return append(out, list[done:]...)
}

// wrap puts run in an anonymous box: the one that held its first box before, if it can.
func (t *Tree) wrap(parent *Box, run []*Box, display style.Display) *Box {
	var wrapper *Box
	for p := run[0].Parent; p.Role == Anonymous && p != parent && !run[0].fresh; p = p.Parent {
		if p.Parent == parent && p.Style.Display == display && !p.claimed {
			wrapper = p
		}
	}
	if wrapper == nil {
		s := style.Anonymous(parent.Style, display)
		wrapper = t.newBox(kindOf(s), Anonymous, parent.Node, s, parent)
		t.classify(wrapper)
	}
	wrapper.claimed = true
	t.arrange(wrapper, run)
	return wrapper
}

// addFieldsetContent gives a fieldset two children: its legend, and an anonymous
// box that lays out the rest as the fieldset's display says.
// https://html.spec.whatwg.org/multipage/rendering.html#the-fieldset-and-legend-elements
func (l *childList) addFieldsetContent() {
	t, fieldset := l.tree, l.owner
	n := len(fieldset.Children)
	if n > 0 {
		l.parent = fieldset.Children[n-1]
	} else {
		s := fieldsetContentStyle(fieldset.Style)
		l.parent = t.newBox(kindOf(s), Anonymous, fieldset.Node, s, fieldset)
		t.classify(l.parent)
	}
	l.addContent(fieldset.Node)
	children := []*Box{l.parent}
	rest := t.scratch[l.start:]
	fieldset.ensureRare().legend = nil
	if i := slices.IndexFunc(rest, isLegend); i >= 0 {
		legend := rest[i]
		// The legend stays on the stack, below the content, to be marked as kept.
		copy(rest[1:], rest[:i])
		rest[0], fieldset.rare.legend, legend.level = legend, legend, blockLevel
		children = []*Box{legend, l.parent}
		rest = rest[1:]
	}
	fieldset.hasPseudos = true
	t.arrange(l.parent, rest)
	t.setChildren(fieldset, children)
}

func isLegend(b *Box) bool {
	return b.Role == Principal && b.Node.Is(atom.Legend) && b.frame != nil && b.Style.Float == style.FloatNone && b.level != outOfFlow
}

func fieldsetContentStyle(fieldset *style.Style) *style.Style {
	display := style.DisplayBlock
	if fieldset.Display.IsFlex() {
		display = style.DisplayFlex
	} else if fieldset.Display.IsGrid() {
		display = style.DisplayGrid
	}
	s := *style.Anonymous(fieldset, display)
	s.Alignment, s.Grid = new(*fieldset.Alignment), fieldset.Grid
	s.JustifySelf = style.Initial().JustifySelf
	return &s
}
