package layout

import "miniagent/render/style"

// intrinsic gives the min-content and max-content widths of b's border box,
// whatever its width, min-width and max-width.
func (t *Tree) intrinsic(b *Box) Range {
	if b.edgesBase == unresolved {
		b.resolveEdges(0)
	}
	if b.Kind == Replaced {
		w := t.replacedAutoWidth(b, Within(Indefinite, b.knownBaseHeight()))
		return Range{w, w}
	}
	return t.contentWidths(b).Plus(b.edges().Horizontal())
}

// knownBaseHeight is the base of b's percentage heights as far as styles alone
// tell it, for use while widths are still being found.
func (b *Box) knownBaseHeight() Unit {
	if !b.Style.Height.HasPercent() && !b.Style.MaxHeight.HasPercent() {
		return Indefinite
	}
	p := b.Container()
	for p.passesHeightThrough() {
		p = p.Parent
	}
	if p.Role == Viewport || p.Kind == Grid || p.Kind == Cell {
		return Indefinite
	}
	if h := p.definiteHeight(Within(Indefinite, p.knownBaseHeight())); h != Indefinite {
		return h - p.edges().Vertical()
	}
	return Indefinite
}

// contentWidths gives the min-content and max-content widths of b's content box.
func (t *Tree) contentWidths(b *Box) Range {
	if b.widthsValid {
		return b.widths
	}
	runs := t.runs
	b.widths, b.widthsValid = t.measureWidths(b), true
	if t.runs != runs {
		// Finding the widths laid out descendants for constraints that are not their own.
		b.resultValid, b.contentValid, b.state = false, false, nil
	}
	return b.widths
}

func (t *Tree) measureWidths(b *Box) Range {
	if b.containment()&style.ContainInlineSize != 0 {
		w := Px(b.Style.ContainIntrinsicWidth.Px)
		if b.Style.ContainIntrinsicWidth.Auto && b.skipped && b.rare.hasMemory {
			w = b.rare.remembered.W
		}
		return Range{w, w}
	}
	if w, ok := t.controlWidth(b); ok {
		return Range{w, w}
	}
	defer restoreEdges(b)
	switch {
	case b.Kind == Flex:
		return t.flexWidths(b)
	case b.Kind == Grid:
		return t.gridWidths(b)
	case b.Kind == Table:
		return t.tableWidths(b)
	case b.hasLines:
		return b.columnWidths(t.inlineWidths(b))
	}
	return b.columnWidths(t.blockWidths(b))
}

// restoreEdges undoes the resolving of percentages against nothing, since the
// cached layouts of b's children may outlive the measuring of b.
func restoreEdges(b *Box) {
	b.eachPlaced(func(child *Box) {
		if child.Kind == RowGroup || child.Kind == Row {
			restoreEdges(child)
		} else {
			child.restoreOwnEdges()
		}
	})
}

func (b *Box) restoreOwnEdges() {
	if b.resultValid && b.edgesBase != b.constraints.Base.W {
		b.resolveEdges(b.constraints.Base.W)
	}
}

// contribution gives what b's margin box adds to its parent's intrinsic widths.
// https://drafts.csswg.org/css-sizing-3/#intrinsic-contribution
func (t *Tree) contribution(b *Box) Range {
	return t.contributionIn(b, Within(Indefinite, b.knownBaseHeight()))
}

// contributionIn is contribution for a parent that knows more of b's height.
func (t *Tree) contributionIn(b *Box, c Constraints) Range {
	b.resolveEdges(0)
	defer b.restoreOwnEdges()
	s := b.Style
	var r Range
	switch w := t.styleWidth(b, s.Width, c); {
	case b.Kind == Replaced:
		w = t.replacedSize(b, c).W
		r = Range{w, w}
	case w != Indefinite:
		r = Range{w, w}
	case b.ratio() != 0 && b.definiteHeight(c) != Indefinite:
		w = t.autoWidth(b, c)
		r = Range{w, w}
	default:
		r = t.itemWidths(b, c)
	}
	if b.isCompressible() {
		r.Min = b.edges().Horizontal()
	}
	limits := t.widthLimits(b, c)
	r = Range{limits.Clamp(r.Min), limits.Clamp(r.Max)}
	if b.Kind == Table {
		least := t.intrinsic(b).Min
		r = r.Cover(Range{least, least})
	}
	return r.Plus(b.Margin.Horizontal())
}

// isCompressible reports whether a percentage lets b shrink to nothing.
// https://drafts.csswg.org/css-sizing-3/#min-content-zero
func (b *Box) isCompressible() bool {
	if b.Kind == Replaced {
		return b.Style.Width.HasPercent() || b.Style.MaxWidth.HasPercent()
	}
	return b.control.isField() && b.Style.Width.HasPercent()
}

// blockWidths measures block-level children. Floats that follow each other
// share a row until one clears, and a formatting root may sit beside them.
func (t *Tree) blockWidths(b *Box) Range {
	var widths Range
	var left, right Unit
	for _, child := range b.Children {
		if child.level == outOfFlow || child.level == outsideMarker {
			continue
		}
		if child.level == floated || child.isRoot {
			widths.Max = max(widths.Max, left+right)
			if clears(child.Style.Clear, style.FloatLeft) {
				left = 0
			}
			if clears(child.Style.Clear, style.FloatRight) {
				right = 0
			}
		}
		r := t.contribution(child)
		switch {
		case child.level == floated:
			if child.Style.Float == style.FloatLeft {
				left += r.Max
			} else {
				right += r.Max
			}
			r.Max = left + right
		case child.isRoot && left+right > 0:
			r.Max += max(0, left-max(0, child.Margin.Left)) + max(0, right-max(0, child.Margin.Right))
			fallthrough
		default:
			left, right = 0, 0
		}
		widths = widths.Cover(r)
	}
	widths.Max = max(widths.Max, widths.Min)
	return widths
}
