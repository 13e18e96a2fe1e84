package style

import "strings"

func (t *table) addBox() {
	t.group = boxGroup
	row(t, "display", "inline", DamageRebuild, display(), func(s *Style) *Display { return &s.Display })
	row(t, "position", "static", DamageRebuild, aliased(keyword[Position](), "-webkit-sticky", PositionSticky), func(s *Style) *Position { return &s.Position })
	row(t, "float", "none", DamageRebuild, aliased(keyword[Float](), "inline-start inline-end", FloatLeft, FloatRight), func(s *Style) *Float { return &s.Float })
	row(t, "clear", "none", DamageLayout, aliased(keyword[Clear](), "inline-start inline-end", ClearLeft, ClearRight), func(s *Style) *Clear { return &s.Clear })
	row(t, "box-sizing", "content-box", DamageLayout, keyword[BoxSizing](), func(s *Style) *BoxSizing { return &s.BoxSizing })
	overflow := aliased(keyword[Overflow](), "overlay", OverflowAuto)
	row(t, "overflow-x", "visible", DamageLayout, overflow, func(s *Style) *Overflow { return &s.OverflowX })
	row(t, "overflow-y", "visible", DamageLayout, overflow, func(s *Style) *Overflow { return &s.OverflowY })
	row(t, "text-overflow", "clip", DamageLayout, keyword[TextOverflow](), func(s *Style) *TextOverflow { return &s.TextOverflow })
	row(t, "table-layout", "auto", DamageLayout, keyword[TableLayout](), func(s *Style) *TableLayout { return &s.TableLayout })
	row(t, "unicode-bidi", "normal", DamageLayout, keyword[UnicodeBidi](), func(s *Style) *UnicodeBidi { return &s.UnicodeBidi })
	row(t, "appearance", "none", DamageLayout, keyword[Appearance](), func(s *Style) *Appearance { return &s.Appearance })
	row(t, "contain", "none", DamageLayout, containment(), func(s *Style) *Containment { return &s.Contain })
	row(t, "content-visibility", "visible", DamageLayout, keyword[ContentVisibility](), func(s *Style) *ContentVisibility { return &s.ContentVisibility })
	row(t, "container-type", "normal", DamageLayout, keyword[ContainerType](), func(s *Style) *ContainerType { return &s.ContainerType })
	row(t, "z-index", "auto", DamagePaint, autoInt(-unbounded), func(s *Style) *AutoInt { return &s.ZIndex })
	row(t, "vertical-align", "baseline", DamageLayout, verticalAlign(), func(s *Style) *VerticalAlign { return &s.VerticalAlign })
	row(t, "aspect-ratio", "auto", DamageLayout, aspectRatio(), func(s *Style) *AspectRatio { return &s.AspectRatio })
}

func (t *table) addGeometry() {
	t.group = sizesGroup
	preferred, limit := size(LengthAuto), size(LengthNone)
	row(t, "width", "auto", DamageLayout, preferred, func(s *Style) *Length { return &s.Width })
	row(t, "height", "auto", DamageLayout, preferred, func(s *Style) *Length { return &s.Height })
	row(t, "min-width", "auto", DamageLayout, preferred, func(s *Style) *Length { return &s.MinWidth })
	row(t, "min-height", "auto", DamageLayout, preferred, func(s *Style) *Length { return &s.MinHeight })
	row(t, "max-width", "none", DamageLayout, limit, func(s *Style) *Length { return &s.MaxWidth })
	row(t, "max-height", "none", DamageLayout, limit, func(s *Style) *Length { return &s.MaxHeight })

	t.group = spacingGroup
	rows(t, "margin-*", sideNames, "0px", DamageLayout, length(anyLength|quirky, LengthAuto), func(s *Style) *[4]Length { return &s.Margin })
	rows(t, "padding-*", sideNames, "0px", DamageLayout, length(percents|quirky), func(s *Style) *[4]Length { return &s.Padding })

	t.group = insetsGroup
	rows(t, "*", sideNames, "auto", DamageLayout, length(anyLength|quirky, LengthAuto), func(s *Style) *[4]Length { return &s.Inset })

	t.group = borderGroup
	// Layout depends on the widths that remain once the styles are known, which Diff compares.
	rows(t, "border-*-width", sideNames, "medium", DamagePaint, lineWidth(), func(s *Style) *[4]float64 { return &s.specifiedBorderWidth })
	for side, name := range strings.Fields(expand("border-*-width", sideNames)) {
		t.longhand(name).shown = func(s *Style) string { return FormatPixels(s.BorderWidth[side]) }
	}
	rows(t, "border-*-style", sideNames, "none", DamagePaint, only(keyword[LineStyle](), func(v LineStyle) bool { return v != LineAuto }), func(s *Style) *[4]LineStyle { return &s.BorderStyle })
	rows(t, "border-*-color", sideNames, "currentcolor", DamagePaint, color(), func(s *Style) *[4]Color { return &s.BorderColor })
	rows(t, "border-*-radius", cornerNames, "0px", DamagePaint, radius(), func(s *Style) *[4]Pair { return &s.BorderRadius })
}

func (t *table) addFlexAndGrid() {
	t.group = alignmentGroup
	row(t, "flex-direction", "row", DamageLayout, keyword[FlexDirection](), func(s *Style) *FlexDirection { return &s.FlexDirection })
	row(t, "flex-wrap", "nowrap", DamageLayout, keyword[FlexWrap](), func(s *Style) *FlexWrap { return &s.FlexWrap })
	row(t, "flex-grow", "0", DamageLayout, number(0), func(s *Style) *float64 { return &s.FlexGrow })
	row(t, "flex-shrink", "1", DamageLayout, number(0), func(s *Style) *float64 { return &s.FlexShrink })
	row(t, "flex-basis", "auto", DamageLayout, size(LengthAuto, LengthContent), func(s *Style) *Length { return &s.FlexBasis })
	row(t, "order", "0", DamageLayout, integer(-unbounded), func(s *Style) *int { return &s.Order })
	row(t, "align-content", "normal", DamageLayout, alignment(AlignSpaceBetween, AlignSpaceAround, AlignSpaceEvenly), func(s *Style) *Align { return &s.AlignContent })
	row(t, "align-items", "normal", DamageLayout, alignment(AlignSelfStart, AlignSelfEnd), func(s *Style) *Align { return &s.AlignItems })
	row(t, "align-self", "auto", DamageLayout, alignment(AlignSelfStart, AlignSelfEnd, AlignAuto), func(s *Style) *Align { return &s.AlignSelf })
	row(t, "justify-content", "normal", DamageLayout, alignment(AlignSpaceBetween, AlignSpaceAround, AlignSpaceEvenly, AlignLeft, AlignRight), func(s *Style) *Align { return &s.JustifyContent })
	row(t, "justify-items", "normal", DamageLayout, alignment(AlignSelfStart, AlignSelfEnd, AlignLeft, AlignRight), func(s *Style) *Align { return &s.JustifyItems })
	row(t, "justify-self", "auto", DamageLayout, alignment(AlignSelfStart, AlignSelfEnd, AlignLeft, AlignRight, AlignAuto), func(s *Style) *Align { return &s.JustifySelf })
	row(t, "row-gap", "normal", DamageLayout, length(percents, LengthNormal), func(s *Style) *Length { return &s.RowGap })
	row(t, "column-gap", "normal", DamageLayout, length(percents, LengthNormal), func(s *Style) *Length { return &s.ColumnGap })

	t.group = gridGroup
	row(t, "grid-template-rows", "none", DamageLayout, trackList(), func(s *Style) *TrackList { return &s.GridTemplateRows })
	row(t, "grid-template-columns", "none", DamageLayout, trackList(), func(s *Style) *TrackList { return &s.GridTemplateColumns })
	row(t, "grid-template-areas", "none", DamageLayout, gridAreas(), func(s *Style) **GridAreas { return &s.GridTemplateAreas })
	row(t, "grid-auto-flow", "row", DamageLayout, gridAutoFlow(), func(s *Style) *GridAutoFlow { return &s.GridAutoFlow })
	row(t, "grid-auto-rows", "auto", DamageLayout, trackSizes(), func(s *Style) *[]TrackSize { return &s.GridAutoRows })
	row(t, "grid-auto-columns", "auto", DamageLayout, trackSizes(), func(s *Style) *[]TrackSize { return &s.GridAutoColumns })
	row(t, "grid-row-start", "auto", DamageLayout, gridLine(), func(s *Style) *GridLine { return &s.GridRowStart })
	row(t, "grid-row-end", "auto", DamageLayout, gridLine(), func(s *Style) *GridLine { return &s.GridRowEnd })
	row(t, "grid-column-start", "auto", DamageLayout, gridLine(), func(s *Style) *GridLine { return &s.GridColumnStart })
	row(t, "grid-column-end", "auto", DamageLayout, gridLine(), func(s *Style) *GridLine { return &s.GridColumnEnd })
}

// addLogical maps the logical properties as horizontal text does.
func (t *table) addLogical() {
	for _, pattern := range []string{"margin-*", "padding-*", "scroll-margin-*", "scroll-padding-*", "border-*-width", "border-*-style", "border-*-color", "*"} {
		logical := pattern
		if pattern == "*" {
			logical = "inset-*"
		}
		t.logical(expand(logical, "block-start"), expand(pattern, "top"), expand(pattern, "top"))
		t.logical(expand(logical, "block-end"), expand(pattern, "bottom"), expand(pattern, "bottom"))
		t.logical(expand(logical, "inline-start"), expand(pattern, "left"), expand(pattern, "right"))
		t.logical(expand(logical, "inline-end"), expand(pattern, "right"), expand(pattern, "left"))
	}
	for _, prefix := range []string{"", "min-", "max-", "contain-intrinsic-"} {
		t.logical(prefix+"inline-size", prefix+"width", prefix+"width")
		t.logical(prefix+"block-size", prefix+"height", prefix+"height")
	}
	t.logical("border-start-start-radius", "border-top-left-radius", "border-top-right-radius")
	t.logical("border-start-end-radius", "border-top-right-radius", "border-top-left-radius")
	t.logical("border-end-start-radius", "border-bottom-left-radius", "border-bottom-right-radius")
	t.logical("border-end-end-radius", "border-bottom-right-radius", "border-bottom-left-radius")
}
