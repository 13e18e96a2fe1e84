package style

// A Color is sRGB with straight alpha, or currentcolor; Style.Resolve replaces the latter.
type Color struct {
	R, G, B, A uint8
	Current    bool
}

// An AutoInt is an integer or auto.
type AutoInt struct {
	Value int
	Auto  bool
}

// VerticalAlign is a keyword or, with VerticalAlignLength, an Offset upward
// whose percentages refer to the line height.
type VerticalAlign struct {
	Kind   VerticalAlignKind
	Offset Length
}

// AspectRatio is aspect-ratio. With Auto, a natural ratio wins over the given one.
type AspectRatio struct {
	Width, Height float64
	Auto          bool
}

// Ratio is width over height, or 0 if there is none.
func (r AspectRatio) Ratio() float64 {
	if r.Height == 0 {
		return 0
	}
	return r.Width / r.Height
}

// Containment is a set of kinds of containment.
type Containment uint8

const (
	ContainInlineSize Containment = 1 << iota
	ContainBlockSize
	ContainLayout
	ContainStyle
	ContainPaint

	ContainSize    = ContainInlineSize | ContainBlockSize
	ContainContent = ContainLayout | ContainStyle | ContainPaint
	ContainStrict  = ContainSize | ContainContent
)

// IntrinsicSize is one axis of contain-intrinsic-size.
type IntrinsicSize struct {
	Px   float64
	Set  bool // false for none
	Auto bool // the last remembered size wins
}

// Align is a value of the align-* and justify-* properties.
type Align struct {
	Kind AlignKind
	Safe bool
}

// A Font selects a face and a size. Fonts can be compared and used as map keys.
type Font struct {
	// Family is the list as CSS serializes it; see Families.
	Family      string
	Size        float64
	Weight      int
	Stretch     float64 // percent
	Style       FontStyle
	SmallCaps   bool
	NoKerning   bool
	NoLigatures bool
}

// FontMetrics are what the ex, ch and lh units measure, in pixels.
type FontMetrics struct{ XHeight, ZeroAdvance, LineHeight float64 }

// LineHeight is normal, a factor of the font size, or pixels.
type LineHeight struct {
	Value            float64
	Normal, IsFactor bool
}

// Resolve gives a line height other than normal in pixels.
func (h LineHeight) Resolve(fontSize float64) float64 {
	if h.IsFactor {
		return h.Value * fontSize
	}
	return h.Value
}

// TabSize is a number of spaces, or pixels.
type TabSize struct {
	Value    float64
	IsLength bool
}

// DecorationLine is a set of text decoration lines.
type DecorationLine uint8

const (
	Underline DecorationLine = 1 << iota
	Overline
	LineThrough
)

// A Decoration is what one decorating box draws.
type Decoration struct {
	Line      DecorationLine
	Style     DecorationStyle
	Color     Color // never currentcolor
	Thickness Length
}

// A Shadow is one entry of box-shadow or text-shadow.
type Shadow struct {
	X, Y, Blur, Spread float64
	Color              Color
	Inset              bool
}

// A FilterFunction is one entry of filter: Amount is pixels for blur, degrees
// for hue-rotate, and otherwise a factor. Only drop-shadow has a Shadow.
type FilterFunction struct {
	Name   string
	Amount float64
	Shadow Shadow
}

// ClipRect is the clip property: offsets from the border box's top left
// corner, indexed by side, each of which may be auto.
type ClipRect struct {
	Edges [4]Length
	Set   bool
}

// ShapeKind names a basic shape.
type ShapeKind uint8

const (
	ShapeInset   ShapeKind = iota // Inset and Radii
	ShapeCircle                   // Center and Radius.X, which is auto for the closest side
	ShapeEllipse                  // Center and Radius
	ShapePolygon                  // Points
	ShapeURL                      // URL
)

// A Shape is a value of clip-path, relative to the border box.
type Shape struct {
	Kind           ShapeKind
	Inset          [4]Length
	Radii          [4]Pair
	Center, Radius Pair
	Points         []Pair
	URL            string
}

// An Image is either an absolute URL or a gradient.
type Image struct {
	URL      string
	Gradient *Gradient
}

// GradientKind names a gradient function.
type GradientKind uint8

const (
	LinearGradient GradientKind = iota
	RadialGradient
	ConicGradient
)

// RadialExtent says how a radial gradient is sized.
type RadialExtent uint8

const (
	FarthestCorner RadialExtent = iota
	FarthestSide
	ClosestCorner
	ClosestSide
	ExplicitRadius
)

// A Gradient is a gradient image.
type Gradient struct {
	Kind      GradientKind
	Repeating bool
	// Angle is in degrees clockwise from up. If CornerX is not 0 a linear gradient
	// points to a corner instead: -1 is left or top, and 1 is right or bottom.
	Angle            float64
	CornerX, CornerY int
	Center           Pair
	Circle           bool
	Extent           RadialExtent
	Radius           Pair // with ExplicitRadius
	Stops            []ColorStop
}

// A ColorStop has a Position that is auto if none was given. A conic
// gradient's positions are percentages of a turn.
type ColorStop struct {
	Color    Color
	Position Length
}

// BackgroundSize is cover, contain, or a Size whose parts may be auto.
type BackgroundSize struct {
	Size           Pair
	Cover, Contain bool
}

// A BackgroundLayer is one image of the background and how it is placed.
type BackgroundLayer struct {
	Image            *Image // nil for none
	Position         Pair   // percentages refer to the area less the image
	Size             BackgroundSize
	RepeatX, RepeatY Repeat
	Origin, Clip     VisualBox
	Attachment       Attachment
}

// A Paint is SVG's fill or stroke. With a URL such as "#id", Color or None is the fallback.
type Paint struct {
	Color Color
	URL   string
	None  bool
}

// ListStyleType is a counter style's name ("none", "disc", "decimal") or, if
// IsString, the marker's text.
type ListStyleType struct {
	Name     string
	IsString bool
}

// Quotes lists opening and closing marks in turn, outermost first.
type Quotes struct {
	Marks []string
	Auto  bool
}

// ContentKind says what a ContentItem holds.
type ContentKind uint8

const (
	ContentText     ContentKind = iota // Text; attr() is already replaced
	ContentImage                       // Image
	ContentCounter                     // the counter named Text, in Style
	ContentCounters                    // the same, nested counters joined by Separator
	ContentOpenQuote
	ContentCloseQuote
	ContentNoOpenQuote
	ContentNoCloseQuote
)

// A ContentItem is one part of generated content.
type ContentItem struct {
	Kind                   ContentKind
	Text, Separator, Style string
	Image                  *Image
}

// Content is the content property: normal has no Items and is not None.
type Content struct {
	Items []ContentItem
	None  bool
}

// A CounterChange is one entry of counter-reset, counter-increment or counter-set.
type CounterChange struct {
	Name  string
	Value int
}

// A TrackSize is minmax(Min, Max). A plain size fills both, except that 1fr is
// minmax(auto, 1fr). With FitContent, Min is auto and Max is the limit.
type TrackSize struct {
	Min, Max   Length
	FitContent bool
}

// AutoRepeat says how a track list repeats to fill its container.
type AutoRepeat uint8

const (
	NoAutoRepeat AutoRepeat = iota
	AutoFill
	AutoFit
)

// A TrackList is grid-template-rows or -columns with counted repeat()s expanded.
type TrackList struct {
	Tracks []TrackSize
	// Names holds the names of each line, len(Tracks)+1 lists, or is nil if no line has one.
	Names [][]string

	// RepeatTracks are repeated before Tracks[RepeatAt]. Names[RepeatAt] names the line before
	// the repetitions and NamesAfterRepeat the one after; RepeatNames is to
	// RepeatTracks as Names is to Tracks.
	Repeat           AutoRepeat
	RepeatAt         int
	RepeatTracks     []TrackSize
	RepeatNames      [][]string
	NamesAfterRepeat []string

	Subgrid bool

	text string // the computed value, with repeat() as written
}

// GridAreas is grid-template-areas.
type GridAreas struct {
	Rows, Columns int
	Areas         []GridArea

	text string
}

// A GridArea lies between lines counted from 0.
type GridArea struct {
	Name                                     string
	RowStart, RowEnd, ColumnStart, ColumnEnd int
}

// GridAutoFlow is grid-auto-flow.
type GridAutoFlow struct{ Column, Dense bool }

// A GridLine places one edge of a grid item. The zero value is auto. Index is 0
// where only a Name was given, except that a Span is at least 1.
type GridLine struct {
	Name  string
	Index int
	Span  bool
}

// IsAuto reports whether l is auto.
func (l GridLine) IsAuto() bool { return l == GridLine{} }
