package display

import (
	"image/color"

	"miniagent/render/text"
)

// A Color is sRGB with straight alpha.
type Color = color.NRGBA

// An Op says what an Item draws.
type Op uint8

// Each Op names the fields of Item that it uses.
const (
	OpFill     Op = iota + 1 // Shape in Color
	OpGradient               // Shape in Brush.Gradient
	OpBorder                 // Border inside Shape
	OpShadow                 // Shadow of Shape
	OpPath                   // Path in Brush: its Stroke if that has a width, else filled by Rule
	OpText                   // Run in Color
	OpImage                  // Image stretched over Shape's rectangle, by Sampling

	OpGroup     // List
	OpTransform // List through Matrix
	OpClip      // List inside Shape
	OpOpacity   // List, flattened, at Opacity
	OpFilter    // List, flattened, through Filter
	OpMask      // List, flattened, times the alpha of Mask
	OpTile      // the Cell of List, repeated over Shape's rectangle
)

// An Item is one drawing operation, unpacked. Fields that its Op does not use
// hold leftovers.
type Item struct {
	Op     Op
	Bounds Rect // around all that it may touch

	Shape    RoundRect
	Color    Color
	Brush    Brush
	Border   Border
	Shadow   Shadow
	Path     Path
	Rule     FillRule
	Stroke   Stroke
	Run      Run
	Image    *Image
	Sampling Sampling

	List    *List
	Matrix  Matrix
	Opacity float32
	Filter  Filter
	Mask    *List
	Cell    Rect
}

// A Brush is a Gradient if that has stops, and otherwise a Color.
type Brush struct {
	Color    Color
	Gradient Gradient
}

// A GradientKind says how a point is turned into an offset among the stops.
type GradientKind uint8

// In a gradient's own space, the offset of (x, y) is:
const (
	Linear GradientKind = iota // x
	Radial                     // its distance from the origin
	Conic                      // its angle clockwise from straight up, in turns
)

// A Gradient is a ramp of colours over the plane.
type Gradient struct {
	Kind   GradientKind
	Repeat bool   // from the first stop to the last, again and again
	Space  Matrix // from the gradient's own space to the item's
	Stops  []Stop // in order of Offset
}

// A Stop is one colour of a gradient.
type Stop struct {
	Offset float32
	Color  Color
}

// LinearGradient has offset 0 at from and offset 1 at to.
func LinearGradient(from, to Point, stops ...Stop) Gradient {
	dx, dy := to.X-from.X, to.Y-from.Y
	return Gradient{Space: Matrix{dx, dy, -dy, dx, from.X, from.Y}, Stops: stops}
}

// A LineStyle is a visible value of CSS's border-style.
type LineStyle uint8

// The line styles.
const (
	Solid LineStyle = iota
	Dashed
	Dotted
	Double
	Groove
	Ridge
	Inset
	Outset
)

// An Edge is one side of a border.
type Edge struct {
	Width float32
	Color Color
	Style LineStyle
}

// A Border has a top, a right, a bottom and a left edge.
type Border [4]Edge

// Widths returns the width of each edge.
func (b *Border) Widths() [4]float32 {
	return [4]float32{b[0].Width, b[1].Width, b[2].Width, b[3].Width}
}

// A Shadow is a CSS box shadow: it falls only outside its box or, if Inset,
// only inside.
type Shadow struct {
	Offset       Point
	Blur, Spread float32
	Color        Color
	Inset        bool
}

// A Filter blurs and then recolours.
type Filter struct {
	Blur   float32     // standard deviation
	Colors ColorMatrix // the zero value leaves colours alone
}

// A ColorMatrix gives new red, green and blue from the old ones and a constant,
// all from 0 to 1.
type ColorMatrix [3][4]float32

// A Run is text in one font on one baseline. It is shaped when it is drawn.
type Run struct {
	Origin Point   // the start of the baseline
	Width  float32 // of Text in Font
	Font   text.Font
	Text   string
}

// Sampling says how an image is resized.
type Sampling uint8

// The ways to resize.
const (
	Smooth Sampling = iota
	Pixelated
)
