package text

import (
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/sfnt"
)

// Pen receives an outline. *vector.Rasterizer of golang.org/x/image is one.
type Pen interface {
	MoveTo(x, y float32)
	LineTo(x, y float32)
	QuadTo(x1, y1, x, y float32)
	CubeTo(x1, y1, x2, y2, x, y float32)
	ClosePath()
}

// Outline draws the glyph's closed contours at a size in pixels, with its
// origin at (x, y) and y down. They are filled by the non-zero rule.
func (id GlyphID) Outline(pen Pen, size, x, y float32) {
	segments, em := id.segments()
	scale := size / em
	for i, s := range segments {
		var p [3]opentype.SegmentPoint
		for j, point := range s.Args {
			p[j] = opentype.SegmentPoint{X: x + point.X*scale, Y: y - point.Y*scale}
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			pen.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			pen.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
		if i == len(segments)-1 || segments[i+1].Op == opentype.SegmentOpMoveTo {
			pen.ClosePath()
		}
	}
}

// segments returns the outline in font units, y up, and the units in an em.
func (id GlyphID) segments() ([]font.Segment, float32) {
	if int(id.typeface) < faceCount {
		return faceAt(int(id.typeface)).segments(sfnt.GlyphIndex(id.index)), unitsPerEm
	}
	shaper.Lock()
	defer shaper.Unlock()
	face := shaper.system.loaded[int(id.typeface)-faceCount].Face()
	outline, _ := face.GlyphDataOutline(font.GID(id.index))
	return outline.Segments, float32(face.Upem())
}

func (f *face) segments(glyph sfnt.GlyphIndex) []font.Segment {
	f.mu.Lock()
	defer f.mu.Unlock()
	loaded := embedded(f.sfnt.LoadGlyph(&f.buffer, glyph, unitsPerEm, nil))
	segments := make([]font.Segment, len(loaded))
	for i, s := range loaded {
		// Both libraries number the operations move, line, quad, cube.
		segments[i].Op = opentype.SegmentOp(s.Op)
		for j, point := range s.Args {
			segments[i].Args[j] = opentype.SegmentPoint{X: float32(point.X), Y: -float32(point.Y)}
		}
	}
	return segments
}
