package style

import "math"

func (t *table) addVisuals() {
	t.group = backgroundGroup
	row(t, "background-color", "transparent", DamagePaint, color(), func(s *Style) *Color { return &s.BackgroundColor })
	row(t, "background-image", "none", DamagePaint, commaList(image()), func(s *Style) *[]*Image { return &s.BackgroundImage })
	row(t, "background-position-x", "0%", DamagePaint, commaList(positionAxis(horizontalEdges)), func(s *Style) *[]Length { return &s.backgroundX })
	row(t, "background-position-y", "0%", DamagePaint, commaList(positionAxis(verticalEdges)), func(s *Style) *[]Length { return &s.backgroundY })
	row(t, "background-size", "auto", DamagePaint, commaList(backgroundSize()), func(s *Style) *[]BackgroundSize { return &s.backgroundSize })
	row(t, "background-repeat", "repeat", DamagePaint, commaList(backgroundRepeat()), func(s *Style) *[][2]Repeat { return &s.backgroundRepeat })
	row(t, "background-attachment", "scroll", DamagePaint, commaList(keyword[Attachment]()), func(s *Style) *[]Attachment { return &s.backgroundAttachment })
	row(t, "background-origin", "padding-box", DamagePaint, commaList(keyword[VisualBox]()), func(s *Style) *[]VisualBox { return &s.backgroundOrigin })
	row(t, "background-clip", "border-box", DamagePaint, commaList(keyword[VisualBox]()), func(s *Style) *[]VisualBox { return &s.backgroundClip })

	t.group = effectsGroup
	row(t, "opacity", "1", DamagePaint, alpha(), func(s *Style) *float64 { return &s.Opacity })
	row(t, "transform", "none", DamageOverflow, transformList(), func(s *Style) *[]TransformFunction { return &s.Transform })
	row(t, "transform-origin", "50% 50%", DamageOverflow, transformOrigin(), func(s *Style) *Pair { return &s.TransformOrigin })
	row(t, "transform-box", "view-box", DamageOverflow, keyword[VisualBox](), func(s *Style) *VisualBox { return &s.TransformBox })
	row(t, "translate", "none", DamageOverflow, translation(), func(s *Style) *[]TransformFunction { return &s.Translate })
	row(t, "rotate", "none", DamageOverflow, rotation(), func(s *Style) *[]TransformFunction { return &s.Rotate })
	row(t, "scale", "none", DamageOverflow, scaling(), func(s *Style) *[]TransformFunction { return &s.Scale })
	row(t, "box-shadow", "none", DamagePaint, shadows(true), func(s *Style) *[]Shadow { return &s.BoxShadow })
	row(t, "filter", "none", DamagePaint, filters(), func(s *Style) *[]FilterFunction { return &s.Filter })
	row(t, "backdrop-filter", "none", DamagePaint, filters(), func(s *Style) *[]FilterFunction { return &s.BackdropFilter })
}

func (t *table) addExtras() {
	t.group = extrasGroup
	row(t, "outline-color", "currentcolor", DamagePaint, color(), func(s *Style) *Color { return &s.OutlineColor })
	row(t, "outline-style", "none", DamagePaint, keyword[LineStyle](), func(s *Style) *LineStyle { return &s.OutlineStyle })
	row(t, "outline-width", "medium", DamagePaint, lineWidth(), func(s *Style) *float64 { return &s.OutlineWidth })
	row(t, "outline-offset", "0px", DamagePaint, pixels(signed), func(s *Style) *float64 { return &s.OutlineOffset })
	row(t, "text-decoration-line", "none", DamagePaint, flags[DecorationLine]("underline overline line-through blink"), func(s *Style) *DecorationLine { return &s.TextDecorationLine })
	row(t, "text-decoration-thickness", "auto", DamagePaint, aliased(length(anyLength, LengthAuto), "from-font", Length{Kind: LengthAuto}), func(s *Style) *Length { return &s.TextDecorationThickness })
	row(t, "text-decoration-style", "solid", DamagePaint, keyword[DecorationStyle](), func(s *Style) *DecorationStyle { return &s.TextDecorationStyle })
	row(t, "text-decoration-color", "currentcolor", DamagePaint, color(), func(s *Style) *Color { return &s.TextDecorationColor })
	row(t, "content", "normal", DamageRebuild, content(), func(s *Style) *Content { return &s.Content })
	row(t, "counter-reset", "none", DamageRebuild, counterChanges(0), func(s *Style) *[]CounterChange { return &s.CounterReset })
	row(t, "counter-increment", "none", DamageRebuild, counterChanges(1), func(s *Style) *[]CounterChange { return &s.CounterIncrement })
	row(t, "counter-set", "none", DamageRebuild, counterChanges(0), func(s *Style) *[]CounterChange { return &s.CounterSet })
	row(t, "contain-intrinsic-width", "none", DamageLayout, intrinsicSize(), func(s *Style) *IntrinsicSize { return &s.ContainIntrinsicWidth })
	row(t, "contain-intrinsic-height", "none", DamageLayout, intrinsicSize(), func(s *Style) *IntrinsicSize { return &s.ContainIntrinsicHeight })
	row(t, "container-name", "none", DamageNone, orKeyword(spaceList(identifier()), "none", nil), func(s *Style) *[]string { return &s.ContainerName })
	row(t, "object-fit", "fill", DamagePaint, keyword[ObjectFit](), func(s *Style) *ObjectFit { return &s.ObjectFit })
	row(t, "object-position", "50% 50%", DamagePaint, position(), func(s *Style) *Pair { return &s.ObjectPosition })
	row(t, "-webkit-line-clamp", "none", DamageLayout, orKeyword(integer(1), "none", 0), func(s *Style) *int { return &s.LineClamp })
	row(t, "-webkit-box-orient", "horizontal", DamageRebuild, keyword[BoxOrient](), func(s *Style) *BoxOrient { return &s.BoxOrient })
	row(t, "clip", "auto", DamagePaint, clipRect(), func(s *Style) *ClipRect { return &s.Clip })
	row(t, "clip-path", "none", DamagePaint, shape(), func(s *Style) **Shape { return &s.ClipPath })
	row(t, "mask-image", "none", DamagePaint, commaList(image()), func(s *Style) *[]*Image { return &s.MaskImage })
	row(t, "isolation", "auto", DamagePaint, keyword[Isolation](), func(s *Style) *Isolation { return &s.Isolation })
	row(t, "will-change", "auto", DamagePaint, orKeyword(commaList(identifier()), "auto", nil), func(s *Style) *[]string { return &s.WillChange })
	row(t, "resize", "none", DamagePaint, keyword[Resize](), func(s *Style) *Resize { return &s.Resize })
	row(t, "field-sizing", "fixed", DamageLayout, keyword[FieldSizing](), func(s *Style) *FieldSizing { return &s.FieldSizing })
	rows(t, "scroll-margin-*", sideNames, "0px", DamageNone, length(signed), func(s *Style) *[4]Length { return &s.ScrollMargin })
	rows(t, "scroll-padding-*", sideNames, "auto", DamageNone, length(percents, LengthAuto), func(s *Style) *[4]Length { return &s.ScrollPadding })
	row(t, "scroll-behavior", "auto", DamageNone, keyword[ScrollBehavior](), func(s *Style) *ScrollBehavior { return &s.ScrollBehavior })
	row(t, "scrollbar-width", "auto", DamagePaint, keyword[ScrollbarWidth](), func(s *Style) *ScrollbarWidth { return &s.ScrollbarWidth })
	row(t, "overscroll-behavior-x", "auto", DamageNone, keyword[OverscrollBehavior](), func(s *Style) *OverscrollBehavior { return &s.OverscrollBehaviorX })
	row(t, "overscroll-behavior-y", "auto", DamageNone, keyword[OverscrollBehavior](), func(s *Style) *OverscrollBehavior { return &s.OverscrollBehaviorY })
	row(t, "column-width", "auto", DamageRebuild, length(0, LengthAuto), func(s *Style) *Length { return &s.ColumnWidth })
	row(t, "column-count", "auto", DamageRebuild, autoInt(1), func(s *Style) *AutoInt { return &s.ColumnCount })
	row(t, "column-fill", "balance", DamageLayout, keyword[ColumnFill](), func(s *Style) *ColumnFill { return &s.ColumnFill })
	row(t, "column-span", "none", DamageRebuild, keyword[ColumnSpan](), func(s *Style) *ColumnSpan { return &s.ColumnSpan }).missing = true
	row(t, "column-rule-width", "medium", DamagePaint, lineWidth(), func(s *Style) *float64 { return &s.ColumnRuleWidth })
	row(t, "column-rule-style", "none", DamagePaint, keyword[LineStyle](), func(s *Style) *LineStyle { return &s.ColumnRuleStyle })
	row(t, "column-rule-color", "currentcolor", DamagePaint, color(), func(s *Style) *Color { return &s.ColumnRuleColor })
	row(t, "break-inside", "auto", DamageLayout, keyword[Break](), func(s *Style) *Break { return &s.BreakInside })
	row(t, "break-before", "auto", DamageLayout, aliased(keyword[Break](), "always", BreakPage), func(s *Style) *Break { return &s.BreakBefore })
	row(t, "break-after", "auto", DamageLayout, aliased(keyword[Break](), "always", BreakPage), func(s *Style) *Break { return &s.BreakAfter })
	row(t, "stop-color", "black", DamagePaint, color(), func(s *Style) *Color { return &s.StopColor })
	row(t, "stop-opacity", "1", DamagePaint, alpha(), func(s *Style) *float64 { return &s.StopOpacity })
}

func (t *table) addMotion() {
	t.group = motionGroup
	row(t, "transition-property", "all", DamageNone, commaList(identifier()), func(s *Style) *[]string { return &s.transitionProperty })
	row(t, "transition-duration", "0s", DamageNone, commaList(milliseconds(0)), func(s *Style) *[]float64 { return &s.transitionDuration })
	row(t, "transition-timing-function", "ease", DamageNone, commaList(easing()), func(s *Style) *[]Easing { return &s.transitionEasing })
	row(t, "transition-delay", "0s", DamageNone, commaList(milliseconds(-unbounded)), func(s *Style) *[]float64 { return &s.transitionDelay })
	row(t, "transition-behavior", "normal", DamageNone, commaList(flag("normal allow-discrete")), func(s *Style) *[]bool { return &s.transitionDiscrete })
	row(t, "animation-name", "none", DamageNone, commaList(keyframesName()), func(s *Style) *[]string { return &s.animationName })
	row(t, "animation-duration", "0s", DamageNone, commaList(aliased(milliseconds(0), "auto", 0)), func(s *Style) *[]float64 { return &s.animationDuration })
	row(t, "animation-timing-function", "ease", DamageNone, commaList(easing()), func(s *Style) *[]Easing { return &s.animationEasing })
	row(t, "animation-delay", "0s", DamageNone, commaList(milliseconds(-unbounded)), func(s *Style) *[]float64 { return &s.animationDelay })
	row(t, "animation-iteration-count", "1", DamageNone, commaList(orKeyword(number(0), "infinite", math.Inf(1))), func(s *Style) *[]float64 { return &s.animationIterations })
	row(t, "animation-direction", "normal", DamageNone, commaList(keyword[PlaybackDirection]()), func(s *Style) *[]PlaybackDirection { return &s.animationDirection })
	row(t, "animation-fill-mode", "none", DamageNone, commaList(keyword[FillMode]()), func(s *Style) *[]FillMode { return &s.animationFill })
	row(t, "animation-play-state", "running", DamageNone, commaList(flag("running paused")), func(s *Style) *[]bool { return &s.animationPaused })
}
