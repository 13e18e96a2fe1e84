package style

import (
	"math"
	"slices"
	"strings"

	"miniagent/dom/csstoken"
)

func (m Matrix) String() string {
	return "matrix(" + joinEach([]float64{m.A, m.B, m.C, m.D, m.E, m.F}, ", ", formatNumber) + ")"
}

// arguments reads between least and most arguments.
func arguments[T any](r *reader, least, most int, parse func(*reader) (T, bool)) ([]T, bool) {
	list, ok := commaSeparated(r, parse)
	return list, ok && len(list) >= least && len(list) <= most
}

// axisArguments reads the arguments of translate, scale or skew, or of the form with the given suffix.
func axisArguments[T any](r *reader, suffix string, neutral T, parse func(*reader) (T, bool)) (x, y T, count int) {
	least, most := 1, 1
	switch suffix {
	case "":
		most = 2
	case "3d":
		least, most = 3, 3
	case "x", "y", "z":
	default:
		return x, y, 0
	}
	list, ok := arguments(r, least, most, parse)
	switch {
	case !ok:
		return x, y, 0
	case suffix == "y":
		return neutral, list[0], 1
	case suffix == "z":
		return neutral, neutral, 1
	}
	return list[0], append(list, neutral)[1], len(list)
}

func readTransformFunction(r *reader) (TransformFunction, bool) {
	t := r.peek()
	if t.Kind != csstoken.Function {
		return TransformFunction{}, false
	}
	name := t.Text
	if last := len(name) - 1; r.normalize && strings.ContainsAny(name[last:], "xyz") && name != "matrix" {
		t.Text = name[:last] + strings.ToUpper(name[last:])
	}
	return inside(r, func(r *reader) (f TransformFunction, ok bool) {
		var count int
		if suffix, found := strings.CutPrefix(name, "translate"); found {
			f.offset.X, f.offset.Y, count = axisArguments(r, suffix, Length{}, readAnyLength)
		} else if suffix, found := strings.CutPrefix(name, "scale"); found {
			f.kind = scaleFunction
			if f.x, f.y, count = axisArguments(r, suffix, 1, readFactor); count == 1 && suffix == "" {
				f.y = f.x
			}
		} else if suffix, found := strings.CutPrefix(name, "skew"); found {
			f.kind = skewFunction
			f.x, f.y, count = axisArguments(r, suffix, 0, readAngle)
		} else {
			return readOtherTransform(r, name)
		}
		return f, count > 0
	})
}

func readOtherTransform(r *reader, name string) (f TransformFunction, ok bool) {
	switch name {
	case "rotate", "rotatez":
		f.kind = rotateFunction
	case "rotatex":
		f.kind = rotateXFunction
	case "rotatey":
		f.kind = rotateYFunction
	case "rotate3d":
		var axis [3]float64
		for i := range axis {
			if axis[i], ok = readNumber(r); !ok || !r.delim(",") {
				return f, false
			}
		}
		angle, ok := readAngle(r)
		return rotationAbout(axis, angle), ok
	case "perspective":
		_, ok = readPixels(r)
		return f, ok || r.keyword("none")
	case "matrix", "matrix3d":
		v, _ := commaSeparated(r, readNumber)
		if len(v) == 16 && name == "matrix3d" {
			v = []float64{v[0], v[1], v[4], v[5], v[12], v[13]}
		} else if len(v) != 6 || name != "matrix" {
			return f, false
		}
		return TransformFunction{kind: matrixFunction, matrix: Matrix{v[0], v[1], v[2], v[3], v[4], v[5]}}, true
	default:
		return f, false
	}
	f.x, ok = readAngle(r)
	return f, ok
}

// rotationAbout rotates about whichever coordinate axis is nearest to the given one.
func rotationAbout(axis [3]float64, angle float64) TransformFunction {
	nearest := 2
	for i := range axis {
		if math.Abs(axis[i]) > math.Abs(axis[nearest]) {
			nearest = i
		}
	}
	return TransformFunction{kind: [...]transformKind{rotateXFunction, rotateYFunction, rotateFunction}[nearest], x: angle * math.Copysign(1, axis[nearest])}
}

func (f TransformFunction) equal(g TransformFunction) bool {
	return f.kind == g.kind && f.x == g.x && f.y == g.y && f.matrix == g.matrix && f.offset.equal(g.offset)
}

func (f TransformFunction) neutral() TransformFunction {
	switch f.kind {
	case scaleFunction:
		return TransformFunction{kind: f.kind, x: 1, y: 1}
	case matrixFunction:
		return TransformFunction{kind: f.kind, matrix: Identity}
	}
	return TransformFunction{kind: f.kind}
}

func blendTransformFunctions(a, b TransformFunction, at float64, _ *Style) (TransformFunction, bool) {
	f := TransformFunction{kind: a.kind, x: lerp(a.x, b.x, at), y: lerp(a.y, b.y, at)}
	f.offset, _ = blendPairs(a.offset, b.offset, at, nil)
	if f.kind == matrixFunction {
		f.matrix = blendMatrices(a.matrix, b.matrix, at)
	}
	return f, a.kind == b.kind
}

// blendMatrices interpolates the translation, rotation, shear and scale that make up each matrix.
func blendMatrices(a, b Matrix, at float64) Matrix {
	decompose := func(m Matrix) (angle float64, rest Matrix) {
		angle = math.Atan2(m.B, m.A) * 180 / math.Pi
		return angle, (&TransformFunction{kind: rotateFunction, x: -angle}).resolve(0, 0).Mul(m)
	}
	angleA, restA := decompose(a)
	angleB, restB := decompose(b)
	rotation := TransformFunction{kind: rotateFunction, x: angleA + math.Remainder(angleB-angleA, 360)*at}
	m := rotation.resolve(0, 0).Mul(Matrix{A: lerp(restA.A, restB.A, at), C: lerp(restA.C, restB.C, at), D: lerp(restA.D, restB.D, at)})
	m.E, m.F = lerp(a.E, b.E, at), lerp(a.F, b.F, at)
	return m
}

func transformsOf(parse func(*reader) (TransformFunction, bool), format func(TransformFunction) string) codec[[]TransformFunction] {
	return padded(spaceList(codec[TransformFunction]{
		parse: parse, format: plain(format), equal: TransformFunction.equal, blend: blendTransformFunctions,
	}), TransformFunction.neutral)
}

// FormatTransform serializes the transform property for a box of the given size.
func (s *Style) FormatTransform(width, height float64) string {
	if len(s.Transform) == 0 {
		return "none"
	}
	return compose(Identity, s.Transform, width, height).String()
}

func transformList() codec[[]TransformFunction] {
	c := transformsOf(readTransformFunction, nil)
	c.format = func(_ []TransformFunction, s *Style) string { return s.FormatTransform(0, 0) }
	byFunction := c.blend
	c.blend = func(a, b []TransformFunction, at float64, s *Style) ([]TransformFunction, bool) {
		if list, ok := byFunction(a, b, at, s); ok {
			return list, true
		}
		return []TransformFunction{{kind: matrixFunction, matrix: blendMatrices(compose(Identity, a, 0, 0), compose(Identity, b, 0, 0), at)}}, true
	}
	return c
}

func translation() codec[[]TransformFunction] {
	return transformsOf(func(r *reader) (TransformFunction, bool) {
		list, ok := several(r, readAnyLength)
		list = append(list, Length{}, Length{})
		return TransformFunction{offset: Pair{list[0], list[1]}}, ok && len(list) <= 5
	}, func(f TransformFunction) string {
		return words(f.offset.X.String(), when(f.offset.Y != Length{}, f.offset.Y.String()))
	})
}

func scaling() codec[[]TransformFunction] {
	return transformsOf(func(r *reader) (TransformFunction, bool) {
		list, ok := several(r, readFactor)
		if !ok || len(list) > 3 {
			return TransformFunction{}, false
		}
		return TransformFunction{kind: scaleFunction, x: list[0], y: slices.Repeat(list, 2)[1]}, true
	}, func(f TransformFunction) string { return words(formatNumber(f.x), when(f.x != f.y, formatNumber(f.y))) })
}

func rotation() codec[[]TransformFunction] {
	return transformsOf(func(r *reader) (TransformFunction, bool) {
		var axis [3]float64
		if i, ok := r.oneOf("x y z"); ok {
			axis[i] = 1
		} else if len(r.tokens) == 4 {
			list, _ := several(r, readNumber)
			copy(axis[:], list)
		}
		angle, ok := readAngle(r)
		return rotationAbout(axis, angle), ok
	}, func(f TransformFunction) string {
		return words(when(f.kind == rotateXFunction, "x"), when(f.kind == rotateYFunction, "y"), formatNumber(f.x)+"deg")
	})
}
