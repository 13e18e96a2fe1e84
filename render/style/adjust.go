package style

import (
	"slices"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
)

// A placement is what, about an element and its place, changes its computed values.
type placement struct {
	kind elementKind
	// isItem says that the parent box is a flex or grid container.
	isItem, isRoot, inTopLayer, hasPlaceholder bool
}

type elementKind uint8

const (
	ordinaryElement elementKind = iota
	replacedElement
	buttonElement
	fieldElement
	textareaElement
	tableElement
)

func kindOf(el *dom.Node) elementKind {
	switch el.Tag {
	case atom.Img, atom.Video, atom.Audio, atom.Canvas, atom.Iframe, atom.Embed, atom.Object, atom.Br, atom.Wbr:
		return replacedElement
	case atom.Button:
		return buttonElement
	case atom.Input, atom.Select, atom.Meter, atom.Progress:
		return fieldElement
	case atom.Textarea:
		return textareaElement
	case atom.Table:
		return tableElement
	}
	return ordinaryElement
}

// finishFont settles the font size, before anything is measured in em.
func (b *builder) finishFont() {
	if s := b.style; b.owned[textGroup] {
		s.fontSize.px = s.fontSize.resolve(s.Font.Family, b.parent.Font.Family)
		s.Font.Size = s.fontSize.px
	}
}

// adjust makes the computed values that depend on other properties.
func (b *builder) adjust(at placement) {
	s := b.style
	box := *s.Box
	box.adjust(at)
	if box != *s.Box {
		b.own(boxGroup)
		*s.Box = box
	}
	if at.kind == tableElement && s.TextAlign >= TextAlignWebkitLeft {
		b.own(textGroup)
		s.TextAlign = TextAlignStart
	}
	b.adjustBorders()
	b.propagateDecorations()
}

func (box *Box) adjust(at placement) {
	if at.inTopLayer && box.Position != PositionFixed {
		box.Position = PositionAbsolute
	}
	isControl := at.kind == buttonElement || at.kind == fieldElement || at.kind == textareaElement
	switch {
	case box.Display == DisplayContents && at.isRoot:
		box.Display = DisplayBlock
	case box.Display == DisplayContents && (at.kind == replacedElement || isControl && at.kind != buttonElement):
		box.Display = DisplayNone
	case box.Display == DisplayInline && isControl:
		box.Display = DisplayInlineBlock
	}
	box.OriginalDisplay = box.Display
	outOfFlow := box.Position == PositionAbsolute || box.Position == PositionFixed
	if outOfFlow {
		box.Float = FloatNone
	}
	if outOfFlow || box.Float != FloatNone || at.isItem || at.isRoot {
		box.Display = box.Display.blockified()
	}

	scrolls := func(o Overflow) bool { return o != OverflowVisible && o != OverflowClip }
	if scrolls(box.OverflowX) || scrolls(box.OverflowY) || at.kind == textareaElement {
		scrolling := [...]Overflow{OverflowAuto, OverflowHidden, OverflowHidden, OverflowScroll, OverflowAuto}
		box.OverflowX, box.OverflowY = scrolling[box.OverflowX], scrolling[box.OverflowY]
	}
}

// https://drafts.csswg.org/css-display/#blockify
func (d Display) blockified() Display {
	switch {
	case d == DisplayInlineFlex:
		return DisplayFlex
	case d == DisplayInlineGrid:
		return DisplayGrid
	case d == DisplayInlineTable:
		return DisplayTable
	case d == DisplayWebkitInlineBox:
		return DisplayWebkitBox
	case d.IsInlineLevel(), d.IsTablePart():
		return DisplayBlock
	}
	return d
}

func (d Display) blockifiesChildren() bool {
	return d.IsFlex() || d.IsGrid()
}

func (b *builder) adjustBorders() {
	if s := b.style; b.owned[borderGroup] {
		for side, line := range s.BorderStyle {
			if s.BorderWidth[side] = snapLineWidth(s.specifiedBorderWidth[side]); line == LineNone || line == LineHidden {
				s.BorderWidth[side] = 0
			}
		}
	}
}

// https://drafts.csswg.org/css-text-decor/#line-decoration
func (b *builder) propagateDecorations() {
	s := b.style
	if s.Decorations != nil && (s.IsOutOfFlow() || s.Float != FloatNone || s.Display.IsInlineLevel() && s.Display != DisplayInline) {
		b.own(contextGroup)
		s.Decorations = nil
	}
	if s.TextDecorationLine != 0 {
		own := Decoration{s.TextDecorationLine, s.TextDecorationStyle, s.Resolve(s.TextDecorationColor), s.TextDecorationThickness}
		b.own(contextGroup)
		s.Decorations = append(slices.Clip(s.Decorations), own)
	}
}
