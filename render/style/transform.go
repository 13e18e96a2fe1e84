package style

import "math"

// A Matrix is a 2D affine transform, as in matrix(A, B, C, D, E, F):
// x' = A*x + C*y + E and y' = B*x + D*y + F.
type Matrix struct{ A, B, C, D, E, F float64 }

// Identity changes nothing.
var Identity = Matrix{A: 1, D: 1}

// Mul gives the transform that applies n and then m.
func (m Matrix) Mul(n Matrix) Matrix {
	return Matrix{
		A: m.A*n.A + m.C*n.B, B: m.B*n.A + m.D*n.B,
		C: m.A*n.C + m.C*n.D, D: m.B*n.C + m.D*n.D,
		E: m.A*n.E + m.C*n.F + m.E, F: m.B*n.E + m.D*n.F + m.F,
	}
}

// Apply maps a point.
func (m Matrix) Apply(x, y float64) (float64, float64) {
	return m.A*x + m.C*y + m.E, m.B*x + m.D*y + m.F
}

// Invert gives the inverse, if there is one.
func (m Matrix) Invert() (Matrix, bool) {
	det := m.A*m.D - m.B*m.C
	if det == 0 {
		return Matrix{}, false
	}
	return Matrix{
		A: m.D / det, B: -m.B / det, C: -m.C / det, D: m.A / det,
		E: (m.C*m.F - m.D*m.E) / det, F: (m.B*m.E - m.A*m.F) / det,
	}, true
}

type transformKind uint8

const (
	translateFunction transformKind = iota // offset
	scaleFunction                          // x, y
	rotateFunction                         // x degrees
	rotateXFunction
	rotateYFunction
	skewFunction // x, y degrees
	matrixFunction
)

// A TransformFunction is one step of a transform. 3D functions are flattened.
type TransformFunction struct {
	kind   transformKind
	offset Pair
	x, y   float64
	matrix Matrix
}

func (f *TransformFunction) resolve(width, height float64) Matrix {
	switch f.kind {
	case translateFunction:
		return Matrix{A: 1, D: 1, E: f.offset.X.Resolve(width), F: f.offset.Y.Resolve(height)}
	case scaleFunction:
		return Matrix{A: f.x, D: f.y}
	case skewFunction:
		return Matrix{A: 1, B: math.Tan(f.y * math.Pi / 180), C: math.Tan(f.x * math.Pi / 180), D: 1}
	case matrixFunction:
		return f.matrix
	}
	sin, cos := math.Sincos(f.x * math.Pi / 180)
	if math.Mod(f.x, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	switch f.kind {
	case rotateXFunction:
		return Matrix{A: 1, D: cos}
	case rotateYFunction:
		return Matrix{A: cos, D: 1}
	}
	return Matrix{A: cos, B: sin, C: -sin, D: cos}
}

func compose(m Matrix, list []TransformFunction, width, height float64) Matrix {
	for i := range list {
		m = m.Mul(list[i].resolve(width, height))
	}
	return m
}

// HasTransform reports whether any of transform, translate, rotate and scale is set.
func (s *Style) HasTransform() bool {
	return len(s.Transform)+len(s.Translate)+len(s.Rotate)+len(s.Scale) > 0
}

// TransformMatrix gives the whole transform, origin included, of a box of the given
// size, in coordinates that start at the box's top left corner.
func (s *Style) TransformMatrix(width, height float64) Matrix {
	x, y := s.TransformOrigin.X.Resolve(width), s.TransformOrigin.Y.Resolve(height)
	m := Matrix{A: 1, D: 1, E: x, F: y}
	for _, list := range [...][]TransformFunction{s.Translate, s.Rotate, s.Scale, s.Transform} {
		m = compose(m, list, width, height)
	}
	return m.Mul(Matrix{A: 1, D: 1, E: -x, F: -y})
}
