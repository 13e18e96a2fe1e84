package raster

import (
	"image"

	"golang.org/x/image/vector"

	"miniagent/render/paint/display"
	"miniagent/render/text"
)

// A view is where and how items are drawn.
type view struct {
	dst  *image.RGBA
	clip image.Rectangle // the pixels to draw, all within dst
	// extent is what clip would be if everything were damaged. Shapes are cut
	// to it, since cutting them to clip would make rounding depend on the damage.
	extent   image.Rectangle
	toDevice display.Matrix
}

func (v view) clipped(r image.Rectangle) view {
	v.clip, v.extent = v.clip.Intersect(r), v.extent.Intersect(r)
	return v
}

// A canvas holds the caches and scratch memory of a surface.
type canvas struct {
	items  []*display.Item // one for each level of nesting
	depth  int
	layers int      // how many are being drawn into
	spare  [][]byte // the memory of finished layers

	scanner vector.Rasterizer
	shaped  []text.Glyph
	colors  []pixel
	cover   []uint8

	glyphs   cache[glyphKey, *image.Alpha]
	corners  cache[cornerKey, []uint8]
	shadows  cache[shadowKey, *image.Alpha]
	pictures cache[pictureKey, *image.RGBA]
}

// maxNesting bounds recursion; deeper groups draw nothing.
const maxNesting = 1024

func (c *canvas) list(v view, l *display.List) {
	toLocal, ok := v.toDevice.Invert()
	if !ok || v.clip.Empty() || c.depth == maxNesting {
		return
	}
	if c.depth == len(c.items) {
		c.items = append(c.items, new(display.Item))
	}
	c.depth++
	for it := range l.Items(toLocal.Bounds(rectOf(v.clip.Inset(-2*bleed))), c.items[c.depth-1]) {
		// Drawing nothing outside an item's bounds is what makes them safe to use as damage.
		if within := v.clipped(touched(v.toDevice, it.Bounds)); !within.clip.Empty() {
			c.item(within, it)
		}
	}
	c.depth--
}

func (c *canvas) item(v view, it *display.Item) {
	switch it.Op {
	case display.OpFill:
		c.fillShape(v, v.place(it.Shape), ink{color: premultiply(it.Color)})
	case display.OpGradient:
		c.fillShape(v, v.place(it.Shape), gradientInk(&it.Brush.Gradient, v.toDevice))
	case display.OpBorder:
		c.border(v, it.Shape, it.Border)
	case display.OpShadow:
		c.shadow(v, it.Shape, it.Shadow)
	case display.OpPath:
		c.path(v, it)
	case display.OpText:
		c.text(v, &it.Run, it.Color)
	case display.OpImage:
		c.image(v, it)
	case display.OpGroup:
		c.list(v, it.List)
	case display.OpTransform:
		v.toDevice = v.toDevice.Mul(it.Matrix)
		c.list(v, it.List)
	case display.OpClip:
		c.clip(v, it)
	case display.OpOpacity:
		c.opacity(v, it)
	case display.OpFilter:
		c.filter(v, it)
	case display.OpMask:
		c.mask(v, it)
	case display.OpTile:
		c.tile(v, it)
	}
}

func rectOf(r image.Rectangle) display.Rect {
	return display.Rect{X: float32(r.Min.X), Y: float32(r.Min.Y), W: float32(r.Dx()), H: float32(r.Dy())}
}

func round(v float32) int { return display.Floor(v + 0.5) }

// A cache keeps what was used lately: when its newer half is full, the older
// half is dropped.
type cache[K comparable, V interface {
	*image.Alpha | *image.RGBA | []uint8
}] struct {
	newer, older map[K]V
	size         int
}

// get returns the value for key, calling create if it is not held. The halves
// turn over at limit bytes.
func (c *cache[K, V]) get(key K, limit int, size func(V) int, create func() V) V {
	v, ok := c.newer[key]
	if ok {
		return v
	}
	if v, ok = c.older[key]; !ok {
		v = create()
	}
	if c.newer == nil || c.size > limit {
		c.older, c.newer, c.size = c.newer, map[K]V{}, 0
	}
	const overhead = 128
	c.newer[key] = v
	c.size += overhead + size(v)
	return v
}

func alphaSize(m *image.Alpha) int { return len(m.Pix) }
func rgbaSize(m *image.RGBA) int   { return len(m.Pix) }
