package style

import (
	"slices"
	"strings"
)

// Resolve replaces currentcolor.
func (s *Style) Resolve(c Color) Color {
	if c.Current {
		return s.Color
	}
	return c
}

// IsOutOfFlow reports whether the box is absolutely positioned or fixed.
func (s *Style) IsOutOfFlow() bool {
	return s.Position == PositionAbsolute || s.Position == PositionFixed
}

// IsScrollContainer reports whether overflow makes the box a scroll container.
func (s *Style) IsScrollContainer() bool {
	return s.OverflowX != OverflowVisible && s.OverflowX != OverflowClip
}

// Containment gathers what contain, container-type and content-visibility ask
// for. The size containment of skipped content-visibility:auto is left to layout.
func (s *Style) Containment() Containment {
	c := s.Contain
	switch s.ContentVisibility {
	case ContentVisibilityAuto:
		c |= ContainContent
	case ContentVisibilityHidden:
		c |= ContainStrict
	}
	switch s.ContainerType {
	case ContainerInlineSize:
		c |= ContainStyle | ContainInlineSize
	case ContainerSize:
		c |= ContainStyle | ContainSize
	}
	return c
}

// ContainsFixed reports whether the box is the containing block of its fixed
// and absolutely positioned descendants, whatever its position.
func (s *Style) ContainsFixed() bool {
	return s.HasTransform() || len(s.Filter)+len(s.BackdropFilter) > 0 ||
		s.Containment()&(ContainLayout|ContainPaint) != 0 ||
		s.willChange("transform", "translate", "rotate", "scale", "perspective", "filter")
}

// IsStackingContext reports whether the style makes a stacking context. The
// root, the top layer and flex or grid items with a z-index are also such.
func (s *Style) IsStackingContext() bool {
	return s.Position == PositionFixed || s.Position == PositionSticky ||
		s.Position != PositionStatic && !s.ZIndex.Auto ||
		s.Opacity < 1 || s.Isolation == IsolationIsolate || s.ClipPath != nil ||
		s.ContainsFixed() || s.willChange("opacity")
}

func (s *Style) willChange(names ...string) bool {
	for _, name := range s.WillChange {
		if slices.Contains(names, name) {
			return true
		}
	}
	return false
}

// BackgroundLayer gives the layer of BackgroundImage[i]. The background colour
// is clipped as the last layer is.
func (s *Style) BackgroundLayer(i int) BackgroundLayer {
	repeat := cycle(s.backgroundRepeat, i)
	return BackgroundLayer{
		Image:    s.BackgroundImage[i],
		Position: Pair{cycle(s.backgroundX, i), cycle(s.backgroundY, i)},
		Size:     cycle(s.backgroundSize, i),
		RepeatX:  repeat[0], RepeatY: repeat[1],
		Origin: cycle(s.backgroundOrigin, i), Clip: cycle(s.backgroundClip, i),
		Attachment: cycle(s.backgroundAttachment, i),
	}
}

// cycle repeats a list that is shorter than the one it accompanies.
func cycle[T any](list []T, i int) T { return list[i%len(list)] }

// IsInlineLevel reports whether a box of this display sits on a line.
func (d Display) IsInlineLevel() bool {
	switch d {
	case DisplayInline, DisplayInlineBlock, DisplayInlineFlex, DisplayInlineGrid, DisplayInlineTable, DisplayWebkitInlineBox:
		return true
	}
	return false
}

// IsFlex reports whether d is flex or inline-flex.
func (d Display) IsFlex() bool { return d == DisplayFlex || d == DisplayInlineFlex }

// IsGrid reports whether d is grid or inline-grid.
func (d Display) IsGrid() bool { return d == DisplayGrid || d == DisplayInlineGrid }

// IsTablePart reports whether d is one of the displays that belong inside a table.
func (d Display) IsTablePart() bool { return d >= DisplayTableRowGroup && d <= DisplayTableCaption }

// Families lists the family names in order of preference, without quotes.
func (f Font) Families() []string {
	names := strings.Split(f.Family, ", ")
	for i, name := range names {
		names[i] = strings.Trim(name, `"`)
	}
	return names
}

// HasNativeLook reports whether a form control is drawn as the platform's: it has an
// appearance, and the author has set neither its background nor its border.
func (s *Style) HasNativeLook() bool { return s.Appearance != AppearanceNone && !s.restyled }
