// Package style computes the style of every element of a document, and keeps it
// up to date as the document and its style sheets change.
//
// An Engine owns the sheets and the dirty flags. Each property is one row of
// the table in the properties_*.go files.
package style

// A Style is the computed style of an element, a pseudo-element or an anonymous
// box. It never changes once published, and neither do its groups, which styles
// share: two equal group pointers mean equal values.
//
// Lengths are CSS pixels, and logical properties are already mapped to physical ones.
type Style struct {
	*Box
	*Sizes
	*Spacing
	*Insets
	*Border
	*Alignment
	*Grid
	*Background
	*Effects
	*Extras
	*Motion

	// These groups are inherited.
	*Text
	*Context
	*Painting

	// custom holds the inherited custom properties, and ownCustom those registered not to inherit.
	custom, ownCustom *customProperties
}

// Physical sides, in the order of the margin shorthand.
const (
	Top = iota
	Right
	Bottom
	Left
)

// Corners, in the order of the border-radius shorthand.
const (
	TopLeft = iota
	TopRight
	BottomRight
	BottomLeft
)

// Box holds what decides the kind of box and how it is placed.
type Box struct {
	Display Display // blockified where CSS says so
	// OriginalDisplay is Display before blockification, which decides the
	// static position of an out-of-flow box.
	OriginalDisplay      Display
	Position             Position
	Float                Float // FloatNone on out-of-flow boxes
	Clear                Clear
	BoxSizing            BoxSizing
	OverflowX, OverflowY Overflow // as computed: visible beside auto is auto
	TextOverflow         TextOverflow
	TableLayout          TableLayout
	UnicodeBidi          UnicodeBidi
	Appearance           Appearance
	Contain              Containment // as written; see Style.Containment
	ContentVisibility    ContentVisibility
	ContainerType        ContainerType
	ZIndex               AutoInt
	VerticalAlign        VerticalAlign
	AspectRatio          AspectRatio

	restyled bool // a control whose background or border the author has set
}

// Sizes holds the preferred, minimum and maximum sizes.
type Sizes struct {
	Width, Height       Length
	MinWidth, MinHeight Length // initially LengthAuto
	MaxWidth, MaxHeight Length // initially LengthNone
}

// Spacing holds margins and padding, indexed by side.
type Spacing struct {
	Margin, Padding [4]Length
}

// Insets holds top, right, bottom and left.
type Insets struct {
	Inset [4]Length
}

// Border holds borders, indexed by side, and radii, indexed by corner.
type Border struct {
	BorderWidth  [4]float64 // whole pixels; 0 where the style is none or hidden
	BorderStyle  [4]LineStyle
	BorderColor  [4]Color
	BorderRadius [4]Pair

	specifiedBorderWidth [4]float64
}

// Alignment holds the flexbox and box alignment properties.
type Alignment struct {
	FlexDirection                       FlexDirection
	FlexWrap                            FlexWrap
	FlexGrow, FlexShrink                float64
	FlexBasis                           Length // may be LengthContent
	Order                               int
	AlignContent, AlignItems, AlignSelf Align
	JustifyContent, JustifyItems        Align
	JustifySelf                         Align
	RowGap, ColumnGap                   Length // initially LengthNormal
}

// Grid holds the properties of grid containers and items.
type Grid struct {
	GridTemplateColumns, GridTemplateRows TrackList
	GridTemplateAreas                     *GridAreas  // nil for none
	GridAutoColumns, GridAutoRows         []TrackSize // never empty
	GridAutoFlow                          GridAutoFlow
	GridRowStart, GridRowEnd              GridLine
	GridColumnStart, GridColumnEnd        GridLine
}

// Background holds the background, as one list per property. Style.BackgroundLayer
// lines the lists up.
type Background struct {
	BackgroundColor Color
	BackgroundImage []*Image // topmost first, never empty; nil entries are none

	backgroundX, backgroundY         []Length
	backgroundSize                   []BackgroundSize
	backgroundRepeat                 [][2]Repeat
	backgroundOrigin, backgroundClip []VisualBox
	backgroundAttachment             []Attachment
}

// Effects holds what animations usually change without layout.
type Effects struct {
	Opacity         float64
	Transform       []TransformFunction // see Style.TransformMatrix
	TransformOrigin Pair
	TransformBox    VisualBox
	// Translate, Rotate and Scale hold one function each, or none.
	Translate, Rotate, Scale []TransformFunction
	BoxShadow                []Shadow // topmost first
	Filter, BackdropFilter   []FilterFunction
}

// Extras holds the properties that are not inherited and are seldom set.
type Extras struct {
	OutlineWidth  float64
	OutlineStyle  LineStyle // may be LineAuto, the focus ring
	OutlineColor  Color
	OutlineOffset float64

	TextDecorationLine      DecorationLine
	TextDecorationStyle     DecorationStyle
	TextDecorationColor     Color
	TextDecorationThickness Length

	Content                                    Content
	CounterReset, CounterIncrement, CounterSet []CounterChange

	ContainIntrinsicWidth, ContainIntrinsicHeight IntrinsicSize
	ContainerName                                 []string

	ObjectFit      ObjectFit
	ObjectPosition Pair
	LineClamp      int // 0 for none
	BoxOrient      BoxOrient
	Clip           ClipRect
	ClipPath       *Shape   // nil for none
	MaskImage      []*Image // never empty; nil entries are none
	Isolation      Isolation
	WillChange     []string
	Resize         Resize
	FieldSizing    FieldSizing

	ScrollMargin, ScrollPadding              [4]Length // padding is initially LengthAuto
	ScrollBehavior                           ScrollBehavior
	ScrollbarWidth                           ScrollbarWidth
	OverscrollBehaviorX, OverscrollBehaviorY OverscrollBehavior

	ColumnCount     AutoInt
	ColumnWidth     Length
	ColumnFill      ColumnFill
	ColumnSpan      ColumnSpan
	ColumnRuleWidth float64
	ColumnRuleStyle LineStyle
	ColumnRuleColor Color
	BreakInside     Break
	BreakBefore     Break
	BreakAfter      Break

	StopColor   Color
	StopOpacity float64

	// inert holds the values of properties that are kept only to be read back.
	inert []inertValue
}

// Motion holds the transition and animation properties.
type Motion struct {
	transitionProperty                  []string
	transitionDuration, transitionDelay []float64 // milliseconds
	transitionEasing                    []Easing
	transitionDiscrete                  []bool

	animationName                     []string
	animationDuration, animationDelay []float64
	animationEasing                   []Easing
	animationIterations               []float64
	animationDirection                []PlaybackDirection
	animationFill                     []FillMode
	animationPaused                   []bool
}

// Text holds the inherited properties that text layout reads.
type Text struct {
	Font          Font
	LineHeight    LineHeight
	Color         Color // never currentcolor
	LetterSpacing float64
	WordSpacing   float64
	TextIndent    Length
	TextAlign     TextAlign
	TextAlignLast TextAlign // TextAlignAuto unless set
	TextTransform TextTransform
	WhiteSpace    WhiteSpaceCollapse // white-space is this and TextWrap
	TextWrap      TextWrapMode
	WordBreak     WordBreak
	OverflowWrap  OverflowWrap
	Direction     Direction
	Visibility    Visibility

	fontSize fontSize
}

// Context holds the inherited properties that are seldom set.
type Context struct {
	WritingMode   WritingMode
	TextWrapStyle TextWrapStyle
	Hyphens       Hyphens
	TabSize       TabSize
	TextShadow    []Shadow
	// Decorations are the lines that this box and its ancestors draw across
	// its text, outermost first.
	Decorations         []Decoration
	TextUnderlineOffset Length
	TextFillColor       Color
	Quotes              Quotes

	ListStyleType     ListStyleType
	ListStylePosition ListStylePosition
	ListStyleImage    *Image

	BorderCollapse                 BorderCollapse
	BorderSpacingX, BorderSpacingY float64
	CaptionSide                    CaptionSide
	EmptyCells                     EmptyCells

	Cursor         string // a CSS keyword
	PointerEvents  PointerEvents
	UserSelect     UserSelect
	CaretColor     Color // currentcolor for auto
	AccentColor    Color // transparent for auto
	ImageRendering ImageRendering

	inheritedInert []inertValue
}

// Painting holds SVG's inherited presentation properties.
type Painting struct {
	Fill, Stroke                  Paint
	FillOpacity, StrokeOpacity    float64
	FillRule, ClipRule            FillRule
	StrokeWidth, StrokeDashOffset Length
	StrokeDashArray               []Length
	StrokeLineCap                 LineCap
	StrokeLineJoin                LineJoin
	StrokeMiterLimit              float64
	TextAnchor                    TextAnchor
	DominantBaseline              DominantBaseline
}
