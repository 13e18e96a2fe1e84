package style

// Each row gives a name, an initial value, what a change invalidates, a codec and a field.

func (t *table) addText() {
	t.group = textGroup
	row(t, "font-family", `"Times New Roman"`, DamageLayout, fontFamily(), func(s *Style) *string { return &s.Font.Family })
	row(t, "font-size", "medium", DamageLayout, fontSizes(), func(s *Style) *fontSize { return &s.fontSize })
	row(t, "font-weight", "normal", DamageLayout, fontWeight(), func(s *Style) *int { return &s.Font.Weight })
	row(t, "font-style", "normal", DamageLayout, fontStyle(), func(s *Style) *FontStyle { return &s.Font.Style })
	row(t, "font-stretch", "normal", DamageLayout, fontStretch(), func(s *Style) *float64 { return &s.Font.Stretch })
	row(t, "font-variant-caps", "normal", DamageLayout, flag("normal small-caps all-small-caps petite-caps all-petite-caps"), func(s *Style) *bool { return &s.Font.SmallCaps }).missing = true
	row(t, "font-kerning", "auto", DamageLayout, aliased(flag("auto none"), "normal", false), func(s *Style) *bool { return &s.Font.NoKerning })
	t.lastFont = row(t, "font-variant-ligatures", "normal", DamageLayout, aliased(flag("normal none no-common-ligatures"), "common-ligatures contextual", false, false), func(s *Style) *bool { return &s.Font.NoLigatures })
	row(t, "color", "black", DamagePaint, textColor(), func(s *Style) *Color { return &s.Color })
	row(t, "line-height", "normal", DamageLayout, lineHeight(), func(s *Style) *LineHeight { return &s.LineHeight })
	row(t, "letter-spacing", "normal", DamageLayout, orKeyword(spacing(), "normal", 0), func(s *Style) *float64 { return &s.LetterSpacing })
	row(t, "word-spacing", "normal", DamageLayout, aliased(spacing(), "normal", 0), func(s *Style) *float64 { return &s.WordSpacing })
	row(t, "text-indent", "0px", DamageLayout, length(anyLength|quirky), func(s *Style) *Length { return &s.TextIndent })
	row(t, "text-align", "start", DamageLayout, textAlign(), func(s *Style) *TextAlign { return &s.TextAlign })
	row(t, "text-align-last", "auto", DamageLayout, keyword[TextAlign](), func(s *Style) *TextAlign { return &s.TextAlignLast })
	row(t, "text-transform", "none", DamageLayout, keyword[TextTransform](), func(s *Style) *TextTransform { return &s.TextTransform })
	row(t, "white-space-collapse", "collapse", DamageLayout, keyword[WhiteSpaceCollapse](), func(s *Style) *WhiteSpaceCollapse { return &s.WhiteSpace })
	row(t, "text-wrap-mode", "wrap", DamageLayout, keyword[TextWrapMode](), func(s *Style) *TextWrapMode { return &s.TextWrap })
	row(t, "word-break", "normal", DamageLayout, keyword[WordBreak](), func(s *Style) *WordBreak { return &s.WordBreak })
	row(t, "overflow-wrap", "normal", DamageLayout, keyword[OverflowWrap](), func(s *Style) *OverflowWrap { return &s.OverflowWrap })
	row(t, "direction", "ltr", DamageLayout, keyword[Direction](), func(s *Style) *Direction { return &s.Direction })
	row(t, "visibility", "visible", DamagePaint, visibility(), func(s *Style) *Visibility { return &s.Visibility })
}

func (t *table) addContext() {
	t.group = contextGroup
	row(t, "writing-mode", "horizontal-tb", DamageLayout, keyword[WritingMode](), func(s *Style) *WritingMode { return &s.WritingMode }).missing = true
	row(t, "text-wrap-style", "auto", DamageLayout, keyword[TextWrapStyle](), func(s *Style) *TextWrapStyle { return &s.TextWrapStyle })
	row(t, "hyphens", "manual", DamageLayout, keyword[Hyphens](), func(s *Style) *Hyphens { return &s.Hyphens })
	row(t, "tab-size", "8", DamageLayout, tabSize(), func(s *Style) *TabSize { return &s.TabSize })
	row(t, "text-shadow", "none", DamagePaint, shadows(false), func(s *Style) *[]Shadow { return &s.TextShadow })
	row(t, "text-underline-offset", "auto", DamagePaint, length(anyLength, LengthAuto), func(s *Style) *Length { return &s.TextUnderlineOffset })
	row(t, "-webkit-text-fill-color", "currentcolor", DamagePaint, color(), func(s *Style) *Color { return &s.TextFillColor })
	row(t, "quotes", "auto", DamageRebuild, quotes(), func(s *Style) *Quotes { return &s.Quotes })
	row(t, "list-style-position", "outside", DamageRebuild, keyword[ListStylePosition](), func(s *Style) *ListStylePosition { return &s.ListStylePosition })
	row(t, "list-style-image", "none", DamageRebuild, image(), func(s *Style) **Image { return &s.ListStyleImage })
	row(t, "list-style-type", "disc", DamageRebuild, listStyleType(), func(s *Style) *ListStyleType { return &s.ListStyleType })
	row(t, "border-collapse", "separate", DamageLayout, keyword[BorderCollapse](), func(s *Style) *BorderCollapse { return &s.BorderCollapse })
	row(t, "-webkit-border-horizontal-spacing", "0px", DamageLayout, pixels(quirky), func(s *Style) *float64 { return &s.BorderSpacingX })
	row(t, "-webkit-border-vertical-spacing", "0px", DamageLayout, pixels(quirky), func(s *Style) *float64 { return &s.BorderSpacingY })
	row(t, "caption-side", "top", DamageLayout, keyword[CaptionSide](), func(s *Style) *CaptionSide { return &s.CaptionSide })
	row(t, "empty-cells", "show", DamagePaint, keyword[EmptyCells](), func(s *Style) *EmptyCells { return &s.EmptyCells })
	row(t, "cursor", "auto", DamageNone, cursor(), func(s *Style) *string { return &s.Cursor })
	row(t, "pointer-events", "auto", DamageNone, keyword[PointerEvents](), func(s *Style) *PointerEvents { return &s.PointerEvents })
	row(t, "user-select", "auto", DamageNone, keyword[UserSelect](), func(s *Style) *UserSelect { return &s.UserSelect })
	row(t, "caret-color", "auto", DamagePaint, aliased(color(), "auto", currentColor), func(s *Style) *Color { return &s.CaretColor })
	row(t, "accent-color", "auto", DamagePaint, orKeyword(color(), "auto", Color{}), func(s *Style) *Color { return &s.AccentColor })
	row(t, "image-rendering", "auto", DamagePaint, keyword[ImageRendering](), func(s *Style) *ImageRendering { return &s.ImageRendering })
}

func (t *table) addPainting() {
	t.group = paintingGroup
	row(t, "fill", "black", DamagePaint, paint(), func(s *Style) *Paint { return &s.Fill })
	row(t, "fill-opacity", "1", DamagePaint, alpha(), func(s *Style) *float64 { return &s.FillOpacity })
	row(t, "fill-rule", "nonzero", DamagePaint, keyword[FillRule](), func(s *Style) *FillRule { return &s.FillRule })
	row(t, "clip-rule", "nonzero", DamagePaint, keyword[FillRule](), func(s *Style) *FillRule { return &s.ClipRule })
	row(t, "stroke", "none", DamagePaint, paint(), func(s *Style) *Paint { return &s.Stroke })
	row(t, "stroke-opacity", "1", DamagePaint, alpha(), func(s *Style) *float64 { return &s.StrokeOpacity })
	row(t, "stroke-width", "1px", DamagePaint, length(percents|userUnits), func(s *Style) *Length { return &s.StrokeWidth })
	row(t, "stroke-dasharray", "none", DamagePaint, dashes(), func(s *Style) *[]Length { return &s.StrokeDashArray })
	row(t, "stroke-dashoffset", "0px", DamagePaint, length(anyLength|userUnits), func(s *Style) *Length { return &s.StrokeDashOffset })
	row(t, "stroke-linecap", "butt", DamagePaint, keyword[LineCap](), func(s *Style) *LineCap { return &s.StrokeLineCap })
	row(t, "stroke-linejoin", "miter", DamagePaint, keyword[LineJoin](), func(s *Style) *LineJoin { return &s.StrokeLineJoin })
	row(t, "stroke-miterlimit", "4", DamagePaint, number(0), func(s *Style) *float64 { return &s.StrokeMiterLimit })
	row(t, "text-anchor", "start", DamagePaint, keyword[TextAnchor](), func(s *Style) *TextAnchor { return &s.TextAnchor })
	row(t, "dominant-baseline", "auto", DamagePaint, keyword[DominantBaseline](), func(s *Style) *DominantBaseline { return &s.DominantBaseline })
}
