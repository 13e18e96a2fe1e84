package style

// The keyword types of properties that are inherited. Each lists its CSS
// keywords in the order of its constants.

// FontStyle is one of the keywords below.
type FontStyle uint8

const (
	FontStyleNormal FontStyle = iota
	FontStyleItalic
	FontStyleOblique
)

func (FontStyle) keywords() string { return "normal italic oblique" }

// TextAlign is one of the keywords below.
type TextAlign uint8

const (
	TextAlignStart TextAlign = iota
	TextAlignEnd
	TextAlignLeft
	TextAlignRight
	TextAlignCenter
	TextAlignJustify
	TextAlignWebkitLeft
	TextAlignWebkitRight
	TextAlignWebkitCenter
	TextAlignAuto
)

func (TextAlign) keywords() string {
	return "start end left right center justify -webkit-left -webkit-right -webkit-center auto"
}

// TextTransform is one of the keywords below.
type TextTransform uint8

const (
	TextTransformNone TextTransform = iota
	TextTransformCapitalize
	TextTransformUppercase
	TextTransformLowercase
)

func (TextTransform) keywords() string { return "none capitalize uppercase lowercase" }

// WhiteSpaceCollapse is one of the keywords below.
type WhiteSpaceCollapse uint8

const (
	WhiteSpaceCollapsed WhiteSpaceCollapse = iota
	WhiteSpacePreserve
	WhiteSpacePreserveBreaks
	WhiteSpaceBreakSpaces
)

func (WhiteSpaceCollapse) keywords() string { return "collapse preserve preserve-breaks break-spaces" }

// TextWrapMode is one of the keywords below.
type TextWrapMode uint8

const (
	TextWrap TextWrapMode = iota
	TextNoWrap
)

func (TextWrapMode) keywords() string { return "wrap nowrap" }

// TextWrapStyle is one of the keywords below.
type TextWrapStyle uint8

const (
	TextWrapStyleAuto TextWrapStyle = iota
	TextWrapStyleBalance
	TextWrapStylePretty
	TextWrapStyleStable
)

func (TextWrapStyle) keywords() string { return "auto balance pretty stable" }

// WordBreak is one of the keywords below.
type WordBreak uint8

const (
	WordBreakNormal WordBreak = iota
	WordBreakBreakAll
	WordBreakKeepAll
	WordBreakBreakWord
)

func (WordBreak) keywords() string { return "normal break-all keep-all break-word" }

// OverflowWrap is one of the keywords below.
type OverflowWrap uint8

const (
	OverflowWrapNormal OverflowWrap = iota
	OverflowWrapBreakWord
	OverflowWrapAnywhere
)

func (OverflowWrap) keywords() string { return "normal break-word anywhere" }

// Hyphens is one of the keywords below.
type Hyphens uint8

const (
	HyphensManual Hyphens = iota
	HyphensNone
	HyphensAuto
)

func (Hyphens) keywords() string { return "manual none auto" }

// Direction is one of the keywords below.
type Direction uint8

const (
	DirectionLTR Direction = iota
	DirectionRTL
)

func (Direction) keywords() string { return "ltr rtl" }

// WritingMode is one of the keywords below.
type WritingMode uint8

const (
	WritingModeHorizontalTB WritingMode = iota
	WritingModeVerticalRL
	WritingModeVerticalLR
)

func (WritingMode) keywords() string { return "horizontal-tb vertical-rl vertical-lr" }

// Visibility is one of the keywords below.
type Visibility uint8

const (
	VisibilityVisible Visibility = iota
	VisibilityHidden
	VisibilityCollapse
)

func (Visibility) keywords() string { return "visible hidden collapse" }

// ListStylePosition is one of the keywords below.
type ListStylePosition uint8

const (
	ListStyleOutside ListStylePosition = iota
	ListStyleInside
)

func (ListStylePosition) keywords() string { return "outside inside" }

// BorderCollapse is one of the keywords below.
type BorderCollapse uint8

const (
	BorderSeparate BorderCollapse = iota
	BorderCollapsed
)

func (BorderCollapse) keywords() string { return "separate collapse" }

// CaptionSide is one of the keywords below.
type CaptionSide uint8

const (
	CaptionTop CaptionSide = iota
	CaptionBottom
)

func (CaptionSide) keywords() string { return "top bottom" }

// EmptyCells is one of the keywords below.
type EmptyCells uint8

const (
	EmptyCellsShow EmptyCells = iota
	EmptyCellsHide
)

func (EmptyCells) keywords() string { return "show hide" }

// PointerEvents is one of the keywords below.
type PointerEvents uint8

const (
	PointerEventsAuto PointerEvents = iota
	PointerEventsNone
	PointerEventsAll
	PointerEventsVisible
	PointerEventsVisiblePainted
	PointerEventsVisibleFill
	PointerEventsVisibleStroke
	PointerEventsPainted
	PointerEventsFill
	PointerEventsStroke
	PointerEventsBoundingBox
)

func (PointerEvents) keywords() string {
	return "auto none all visible visiblepainted visiblefill visiblestroke painted fill stroke bounding-box"
}

// UserSelect is one of the keywords below.
type UserSelect uint8

const (
	UserSelectAuto UserSelect = iota
	UserSelectNone
	UserSelectText
	UserSelectAll
)

func (UserSelect) keywords() string { return "auto none text all" }

// ImageRendering is one of the keywords below.
type ImageRendering uint8

const (
	ImageRenderingAuto ImageRendering = iota
	ImageRenderingPixelated
	ImageRenderingCrispEdges
	ImageRenderingWebkitOptimizeContrast
)

func (ImageRendering) keywords() string {
	return "auto pixelated crisp-edges -webkit-optimize-contrast"
}

// FillRule is one of the keywords below.
type FillRule uint8

const (
	FillRuleNonZero FillRule = iota
	FillRuleEvenOdd
)

func (FillRule) keywords() string { return "nonzero evenodd" }

// LineCap is one of the keywords below.
type LineCap uint8

const (
	LineCapButt LineCap = iota
	LineCapRound
	LineCapSquare
)

func (LineCap) keywords() string { return "butt round square" }

// LineJoin is one of the keywords below.
type LineJoin uint8

const (
	LineJoinMiter LineJoin = iota
	LineJoinRound
	LineJoinBevel
)

func (LineJoin) keywords() string { return "miter round bevel" }

// TextAnchor is one of the keywords below.
type TextAnchor uint8

const (
	TextAnchorStart TextAnchor = iota
	TextAnchorMiddle
	TextAnchorEnd
)

func (TextAnchor) keywords() string { return "start middle end" }

// DominantBaseline is one of the keywords below.
type DominantBaseline uint8

const (
	BaselineAuto DominantBaseline = iota
	BaselineAlphabetic
	BaselineMiddle
	BaselineCentral
	BaselineHanging
	BaselineMathematical
	BaselineIdeographic
	BaselineTextBeforeEdge
	BaselineTextAfterEdge
)

func (DominantBaseline) keywords() string {
	return "auto alphabetic middle central hanging mathematical ideographic text-before-edge text-after-edge"
}
