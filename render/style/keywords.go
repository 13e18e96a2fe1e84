package style

// The keyword types of properties that are not inherited. Each lists its CSS
// keywords in the order of its constants.

// Display is one of the keywords below.
type Display uint8

const (
	DisplayInline Display = iota
	DisplayBlock
	DisplayListItem
	DisplayInlineBlock
	DisplayFlowRoot
	DisplayFlex
	DisplayInlineFlex
	DisplayGrid
	DisplayInlineGrid
	DisplayTable
	DisplayInlineTable
	DisplayTableRowGroup
	DisplayTableHeaderGroup
	DisplayTableFooterGroup
	DisplayTableRow
	DisplayTableColumnGroup
	DisplayTableColumn
	DisplayTableCell
	DisplayTableCaption
	DisplayWebkitBox
	DisplayWebkitInlineBox
	DisplayContents
	DisplayNone
)

func (Display) keywords() string {
	return "inline block list-item inline-block flow-root flex inline-flex grid inline-grid table inline-table table-row-group table-header-group table-footer-group table-row table-column-group table-column table-cell table-caption -webkit-box -webkit-inline-box contents none"
}

// Position is one of the keywords below.
type Position uint8

const (
	PositionStatic Position = iota
	PositionRelative
	PositionAbsolute
	PositionFixed
	PositionSticky
)

func (Position) keywords() string { return "static relative absolute fixed sticky" }

// Float is one of the keywords below.
type Float uint8

const (
	FloatNone Float = iota
	FloatLeft
	FloatRight
)

func (Float) keywords() string { return "none left right" }

// Clear is one of the keywords below.
type Clear uint8

const (
	ClearNone Clear = iota
	ClearLeft
	ClearRight
	ClearBoth
)

func (Clear) keywords() string { return "none left right both" }

// BoxSizing is one of the keywords below.
type BoxSizing uint8

const (
	BoxSizingContentBox BoxSizing = iota
	BoxSizingBorderBox
)

func (BoxSizing) keywords() string { return "content-box border-box" }

// Overflow is one of the keywords below.
type Overflow uint8

const (
	OverflowVisible Overflow = iota
	OverflowHidden
	OverflowClip
	OverflowScroll
	OverflowAuto
)

func (Overflow) keywords() string { return "visible hidden clip scroll auto" }

// TextOverflow is one of the keywords below.
type TextOverflow uint8

const (
	TextOverflowClip TextOverflow = iota
	TextOverflowEllipsis
)

func (TextOverflow) keywords() string { return "clip ellipsis" }

// TableLayout is one of the keywords below.
type TableLayout uint8

const (
	TableLayoutAuto TableLayout = iota
	TableLayoutFixed
)

func (TableLayout) keywords() string { return "auto fixed" }

// UnicodeBidi is one of the keywords below.
type UnicodeBidi uint8

const (
	UnicodeBidiNormal UnicodeBidi = iota
	UnicodeBidiEmbed
	UnicodeBidiIsolate
	UnicodeBidiBidiOverride
	UnicodeBidiIsolateOverride
	UnicodeBidiPlaintext
)

func (UnicodeBidi) keywords() string {
	return "normal embed isolate bidi-override isolate-override plaintext"
}

// Appearance is one of the keywords below.
type Appearance uint8

const (
	AppearanceNone Appearance = iota
	AppearanceAuto
	AppearanceTextfield
	AppearanceMenulistButton
	AppearanceButton
	AppearanceCheckbox
	AppearanceRadio
	AppearanceMenulist
	AppearanceListbox
	AppearanceSearchfield
	AppearanceTextarea
	AppearanceMeter
	AppearanceProgressBar
)

func (Appearance) keywords() string {
	return "none auto textfield menulist-button button checkbox radio menulist listbox searchfield textarea meter progress-bar"
}

// ContentVisibility is one of the keywords below.
type ContentVisibility uint8

const (
	ContentVisibilityVisible ContentVisibility = iota
	ContentVisibilityAuto
	ContentVisibilityHidden
)

func (ContentVisibility) keywords() string { return "visible auto hidden" }

// ContainerType is one of the keywords below.
type ContainerType uint8

const (
	ContainerNormal ContainerType = iota
	ContainerInlineSize
	ContainerSize
)

func (ContainerType) keywords() string { return "normal inline-size size" }

// VerticalAlignKind is one of the keywords below.
type VerticalAlignKind uint8

const (
	VerticalAlignBaseline VerticalAlignKind = iota
	VerticalAlignSub
	VerticalAlignSuper
	VerticalAlignTextTop
	VerticalAlignTextBottom
	VerticalAlignMiddle
	VerticalAlignTop
	VerticalAlignBottom
	VerticalAlignWebkitBaselineMiddle
	VerticalAlignLength
)

func (VerticalAlignKind) keywords() string {
	return "baseline sub super text-top text-bottom middle top bottom -webkit-baseline-middle length"
}

// LineStyle is one of the keywords below.
type LineStyle uint8

const (
	LineNone LineStyle = iota
	LineHidden
	LineInset
	LineGroove
	LineOutset
	LineRidge
	LineDotted
	LineDashed
	LineSolid
	LineDouble
	LineAuto
)

func (LineStyle) keywords() string {
	return "none hidden inset groove outset ridge dotted dashed solid double auto"
}

// FlexDirection is one of the keywords below.
type FlexDirection uint8

const (
	FlexRow FlexDirection = iota
	FlexRowReverse
	FlexColumn
	FlexColumnReverse
)

func (FlexDirection) keywords() string { return "row row-reverse column column-reverse" }

// FlexWrap is one of the keywords below.
type FlexWrap uint8

const (
	FlexWrapNoWrap FlexWrap = iota
	FlexWrapWrap
	FlexWrapReverse
)

func (FlexWrap) keywords() string { return "nowrap wrap wrap-reverse" }

// AlignKind is one of the keywords below.
type AlignKind uint8

const (
	AlignNormal AlignKind = iota
	AlignAuto
	AlignStretch
	AlignBaseline
	AlignLastBaseline
	AlignStart
	AlignEnd
	AlignSelfStart
	AlignSelfEnd
	AlignFlexStart
	AlignFlexEnd
	AlignCenter
	AlignLeft
	AlignRight
	AlignSpaceBetween
	AlignSpaceAround
	AlignSpaceEvenly
)

func (AlignKind) keywords() string {
	return "normal auto stretch baseline last_baseline start end self-start self-end flex-start flex-end center left right space-between space-around space-evenly"
}

// Repeat is one of the keywords below.
type Repeat uint8

const (
	RepeatRepeat Repeat = iota
	RepeatNoRepeat
	RepeatSpace
	RepeatRound
)

func (Repeat) keywords() string { return "repeat no-repeat space round" }

// VisualBox is one of the keywords below.
type VisualBox uint8

const (
	BorderBox VisualBox = iota
	PaddingBox
	ContentBox
	TextBox
	FillBox
	StrokeBox
	ViewBox
)

func (VisualBox) keywords() string {
	return "border-box padding-box content-box text fill-box stroke-box view-box"
}

// Attachment is one of the keywords below.
type Attachment uint8

const (
	AttachmentScroll Attachment = iota
	AttachmentFixed
	AttachmentLocal
)

func (Attachment) keywords() string { return "scroll fixed local" }

// DecorationStyle is one of the keywords below.
type DecorationStyle uint8

const (
	DecorationSolid DecorationStyle = iota
	DecorationDouble
	DecorationDotted
	DecorationDashed
	DecorationWavy
)

func (DecorationStyle) keywords() string { return "solid double dotted dashed wavy" }

// ObjectFit is one of the keywords below.
type ObjectFit uint8

const (
	ObjectFitFill ObjectFit = iota
	ObjectFitContain
	ObjectFitCover
	ObjectFitNone
	ObjectFitScaleDown
)

func (ObjectFit) keywords() string { return "fill contain cover none scale-down" }

// BoxOrient is one of the keywords below.
type BoxOrient uint8

const (
	BoxOrientHorizontal BoxOrient = iota
	BoxOrientVertical
)

func (BoxOrient) keywords() string { return "horizontal vertical" }

// Isolation is one of the keywords below.
type Isolation uint8

const (
	IsolationAuto Isolation = iota
	IsolationIsolate
)

func (Isolation) keywords() string { return "auto isolate" }

// Resize is one of the keywords below.
type Resize uint8

const (
	ResizeNone Resize = iota
	ResizeBoth
	ResizeHorizontal
	ResizeVertical
	ResizeBlock
	ResizeInline
)

func (Resize) keywords() string { return "none both horizontal vertical block inline" }

// FieldSizing is one of the keywords below.
type FieldSizing uint8

const (
	FieldSizingFixed FieldSizing = iota
	FieldSizingContent
)

func (FieldSizing) keywords() string { return "fixed content" }

// ScrollBehavior is one of the keywords below.
type ScrollBehavior uint8

const (
	ScrollBehaviorAuto ScrollBehavior = iota
	ScrollBehaviorSmooth
)

func (ScrollBehavior) keywords() string { return "auto smooth" }

// ScrollbarWidth is one of the keywords below.
type ScrollbarWidth uint8

const (
	ScrollbarWidthAuto ScrollbarWidth = iota
	ScrollbarWidthThin
	ScrollbarWidthNone
)

func (ScrollbarWidth) keywords() string { return "auto thin none" }

// OverscrollBehavior is one of the keywords below.
type OverscrollBehavior uint8

const (
	OverscrollAuto OverscrollBehavior = iota
	OverscrollContain
	OverscrollNone
)

func (OverscrollBehavior) keywords() string { return "auto contain none" }

// ColumnFill is one of the keywords below.
type ColumnFill uint8

const (
	ColumnFillBalance ColumnFill = iota
	ColumnFillAuto
)

func (ColumnFill) keywords() string { return "balance auto" }

// ColumnSpan is one of the keywords below.
type ColumnSpan uint8

const (
	ColumnSpanNone ColumnSpan = iota
	ColumnSpanAll
)

func (ColumnSpan) keywords() string { return "none all" }

// Break is one of the keywords below.
type Break uint8

const (
	BreakAuto Break = iota
	BreakAvoid
	BreakAvoidColumn
	BreakAvoidPage
	BreakColumn
	BreakPage
	BreakLeft
	BreakRight
)

func (Break) keywords() string { return "auto avoid avoid-column avoid-page column page left right" }
