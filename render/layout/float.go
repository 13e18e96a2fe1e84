package layout

import "miniagent/render/style"

// A float is the margin box of a floating box, which lines and formatting roots avoid.
type float struct {
	rect Rect
	side style.Float
	// lowest is the lowest bottom edge of this float and those before it, so
	// that a search can stop early however many floats there are.
	lowest Unit
}

// A floatList holds floats in the order of their placing.
type floatList []float

func (l floatList) with(rect Rect, side style.Float) floatList {
	return append(l, float{rect, side, max(rect.Bottom(), l.lowest())})
}

func (l floatList) lowest() Unit {
	if len(l) == 0 {
		return -Unbounded
	}
	return l[len(l)-1].lowest
}

// reaching is the part of l that holds every float that ends below y.
func (l floatList) reaching(y Unit) floatList {
	i := len(l)
	for i > 0 && l[i-1].lowest > y {
		i--
	}
	return l[i:]
}

// seenFrom gives the floats that reach below origin, relative to it.
func (l floatList) seenFrom(origin Point) floatList {
	var seen floatList
	for _, f := range l.reaching(origin.Y) {
		if f.rect.Bottom() > origin.Y {
			seen = seen.with(f.rect.Moved(Point{}.Sub(origin)), f.side)
		}
	}
	return seen
}

// A band is the room that floats leave over a range of heights.
type band struct {
	left, right Unit
	// next is where the first of the floats in the way ends, or Unbounded.
	next Unit
}

func (b band) width() Unit { return b.right - b.left }

func (b band) narrowed() bool { return b.next != Unbounded }

// band narrows the range from left to right by the floats beside [y, y+height).
func (l floatList) band(left, right, y, height Unit) band {
	b := band{left, right, Unbounded}
	for _, f := range l.reaching(y) {
		r := f.rect
		if r.Bottom() <= y || r.Y >= y+max(height, 1) || r.H <= 0 {
			continue
		}
		switch {
		case f.side == style.FloatLeft && r.Right() > left:
			b.left, b.next = max(b.left, r.Right()), min(b.next, r.Bottom())
		case f.side == style.FloatRight && r.X < right:
			b.right, b.next = min(b.right, r.X), min(b.next, r.Bottom())
		}
	}
	return b
}

func clears(c style.Clear, side style.Float) bool {
	return c == style.ClearBoth || c == style.ClearLeft && side == style.FloatLeft || c == style.ClearRight && side == style.FloatRight
}

// cleared is the first position from y down that is below the floats that c names.
func (l floatList) cleared(c style.Clear, y Unit) Unit {
	if c == style.ClearNone {
		return y
	}
	for _, f := range l.reaching(y) {
		if clears(c, f.side) {
			y = max(y, f.rect.Bottom())
		}
	}
	return y
}

// layoutFloat sizes a float, and gives the size of its margin box.
func (f *flow) layoutFloat(child *Box) Size {
	size := f.layoutChild(child, Within(f.in.Width, f.in.Base.H), nil).Size
	return Size{size.W + child.Margin.Horizontal(), size.H + child.Margin.Vertical()}
}

// placeFloat puts a float as high as it fits from y down.
// https://www.w3.org/TR/CSS2/visuren.html#float-position
func (f *flow) placeFloat(child *Box, y Unit) {
	size := f.layoutFloat(child)
	if n := len(f.floats); n > 0 {
		y = max(y, f.floats[n-1].rect.Y)
	}
	y = f.floats.cleared(child.Style.Clear, y)
	room := f.band(y, size.H)
	for room.narrowed() && room.width() < size.W {
		y = room.next
		room = f.band(y, size.H)
	}
	x := room.left
	if child.Style.Float == style.FloatRight {
		x = room.right - size.W
	}
	child.place(x+child.Margin.Left, y+child.Margin.Top)
	f.floats = f.floats.with(Rect{x, y, size.W, max(0, size.H)}, child.Style.Float)
}

func (f *flow) band(y, height Unit) band {
	return f.floats.band(f.left, f.left+f.in.Width, y, height)
}

// avoidFloats lays out a formatting root in the first band from y down that
// holds it, and gives its position.
func (f *flow) avoidFloats(child *Box, c Constraints, y Unit) Point {
	for height := Unit(0); ; {
		room := f.band(y, height)
		if height > 0 && room.width() < 0 {
			y, height = room.next, 0
			continue
		}
		// Margins may lie under the floats.
		left, right := f.left, f.left+f.in.Width
		if room.narrowed() {
			room.right = max(room.left, room.right)
			left, right = max(left, room.left-child.Margin.Left), min(right, room.right+child.Margin.Right)
		}
		c.Available = max(0, right-left)
		size := f.layoutChild(child, c, nil).Size
		x := left + f.alignBlock(child, c.Available)
		whole := f.band(y, size.H)
		switch {
		case max(0, whole.width()) < room.width():
			height = size.H
		case room.left > f.left && x < room.left, room.right < f.left+f.in.Width && x+size.W > room.right,
			room.narrowed() && size.W > room.width():
			y, height = room.next, 0
		default:
			return Point{x, y}
		}
	}
}
