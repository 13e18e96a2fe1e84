package display

import (
	"encoding/binary"
	"math"
	"slices"

	"miniagent/render/text"
)

// A coder packs an item's fields into words, or unpacks them. Both directions
// run the same code, so they cannot disagree. Reading past the end gives zeros.
type coder struct {
	record
	reading bool
}

func (c *coder) item(it *Item) {
	switch it.Op {
	case OpFill:
		c.shape(&it.Shape)
		c.color(&it.Color)
	case OpGradient:
		c.shape(&it.Shape)
		c.gradient(&it.Brush.Gradient)
	case OpBorder:
		c.shape(&it.Shape)
		for i := range it.Border {
			c.float(&it.Border[i].Width)
			c.color(&it.Border[i].Color)
			integer(c, &it.Border[i].Style)
		}
	case OpShadow:
		c.shape(&it.Shape)
		c.point(&it.Shadow.Offset)
		c.float(&it.Shadow.Blur)
		c.float(&it.Shadow.Spread)
		c.color(&it.Shadow.Color)
		c.flags(&it.Shadow.Inset)
	case OpPath:
		c.path(&it.Path)
		integer(c, &it.Rule)
		c.stroke(&it.Stroke)
		c.color(&it.Brush.Color)
		c.gradient(&it.Brush.Gradient)
	case OpText:
		c.color(&it.Color)
		c.run(&it.Run)
	case OpImage:
		c.rect(&it.Shape.Rect)
		integer(c, &it.Sampling)
		reference(c, &c.images, &it.Image)
	case OpTransform:
		c.matrix(&it.Matrix)
	case OpClip:
		c.shape(&it.Shape)
	case OpOpacity:
		c.float(&it.Opacity)
	case OpFilter:
		c.float(&it.Filter.Blur)
		for i := range 12 {
			c.float(&it.Filter.Colors[i/4][i%4])
		}
	case OpMask:
		reference(c, &c.lists, &it.Mask)
	case OpTile:
		c.rect(&it.Shape.Rect)
		c.rect(&it.Cell)
	}
	if it.Op >= OpGroup {
		reference(c, &c.lists, &it.List)
	}
}

// word writes w and returns it, or reads the next word.
func (c *coder) word(w uint32) uint32 {
	switch {
	case !c.reading:
		c.words = append(c.words, w)
	case len(c.words) == 0:
		w = 0
	default:
		w, c.words = c.words[0], c.words[1:]
	}
	return w
}

func reference[T *List | *Image](c *coder, table *[]T, v *T) {
	if c.reading {
		*v, *table = (*table)[0], (*table)[1:]
	} else {
		*table = append(*table, *v)
	}
}

func integer[T ~uint8](c *coder, v *T) { *v = T(c.word(uint32(*v))) }

// length codes the length of a slice, and makes room for it when reading.
func length[S ~[]E, E Segment | Stop | float32](c *coder, s *S) {
	n := int(c.word(uint32(len(*s))))
	if c.reading {
		n = min(n, len(c.words))
		*s = slices.Grow((*s)[:0], n)[:n]
	}
}

func (c *coder) flags(flags ...*bool) {
	var w uint32
	for i, set := range flags {
		if *set {
			w |= 1 << i
		}
	}
	w = c.word(w)
	for i, set := range flags {
		*set = w>>i&1 != 0
	}
}

func (c *coder) float(v *float32) { *v = math.Float32frombits(c.word(math.Float32bits(*v))) }

func (c *coder) color(v *Color) {
	w := c.word(uint32(v.R) | uint32(v.G)<<8 | uint32(v.B)<<16 | uint32(v.A)<<24)
	*v = Color{R: uint8(w), G: uint8(w >> 8), B: uint8(w >> 16), A: uint8(w >> 24)}
}

func (c *coder) point(p *Point) {
	c.float(&p.X)
	c.float(&p.Y)
}

func (c *coder) rect(r *Rect) {
	c.float(&r.X)
	c.float(&r.Y)
	c.float(&r.W)
	c.float(&r.H)
}

func rectAt(w []uint32) Rect {
	return Rect{math.Float32frombits(w[0]), math.Float32frombits(w[1]), math.Float32frombits(w[2]), math.Float32frombits(w[3])}
}

func (c *coder) shape(r *RoundRect) {
	c.rect(&r.Rect)
	square := r.Square()
	if c.flags(&square); square {
		r.Radii = Radii{}
		return
	}
	for i := range r.Radii {
		c.point(&r.Radii[i])
	}
}

func (c *coder) matrix(m *Matrix) {
	for _, v := range [...]*float32{&m.A, &m.B, &m.C, &m.D, &m.E, &m.F} {
		c.float(v)
	}
}

func (c *coder) gradient(g *Gradient) {
	if length(c, &g.Stops); len(g.Stops) == 0 {
		return
	}
	integer(c, &g.Kind)
	c.flags(&g.Repeat)
	c.matrix(&g.Space)
	for i := range g.Stops {
		c.float(&g.Stops[i].Offset)
		c.color(&g.Stops[i].Color)
	}
}

func (c *coder) path(p *Path) {
	length(c, p)
	for i := range *p {
		s := &(*p)[i]
		if integer(c, &s.Verb); s.Verb == CubeTo {
			c.point(&s.C1)
			c.point(&s.C2)
		}
		if s.Verb != Close {
			c.point(&s.To)
		}
	}
}

func (c *coder) stroke(s *Stroke) {
	if c.float(&s.Width); s.Width == 0 {
		return
	}
	integer(c, &s.Cap)
	integer(c, &s.Join)
	c.float(&s.MiterLimit)
	c.float(&s.DashOffset)
	length(c, &s.Dashes)
	for i := range s.Dashes {
		c.float(&s.Dashes[i])
	}
}

func (c *coder) run(r *Run) {
	c.point(&r.Origin)
	c.float(&r.Width)
	c.font(&r.Font)
	c.text(&r.Text)
}

func (c *coder) font(f *text.Font) {
	integer(c, &f.Family)
	c.flags(&f.Bold, &f.Italic, &f.NoKerning)
	c.float(&f.Size)
	c.float(&f.LetterSpacing)
	c.float(&f.WordSpacing)
}

// text packs four bytes to a word.
func (c *coder) text(s *string) {
	n := int(c.word(uint32(len(*s))))
	if c.reading {
		n = min(n, 4*len(c.words))
		var room [128]byte
		data := room[:0]
		for len(data) < n {
			data = binary.LittleEndian.AppendUint32(data, c.word(0))
		}
		*s = string(data[:n])
		return
	}
	for rest := *s; rest != ""; {
		var four [4]byte
		rest = rest[copy(four[:], rest):]
		c.words = append(c.words, binary.LittleEndian.Uint32(four[:]))
	}
}
