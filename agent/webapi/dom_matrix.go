package webapi

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render/style"
)

type domPoint struct{ x, y, z, w float64 }

func pointFrom(d script.Dictionary) domPoint {
	return domPoint{w: d.Float("w", 1), x: d.Float("x", 0), y: d.Float("y", 0), z: d.Float("z", 0)}
}

func (p domPoint) transformed(m style.Matrix) *domPoint {
	return &domPoint{m.A*p.x + m.C*p.y + m.E*p.w, m.B*p.x + m.D*p.y + m.F*p.w, p.z, p.w}
}

func matrixFrom(d script.Dictionary) style.Matrix {
	either := func(letter, position string, missing float64) float64 {
		return d.Float(letter, d.Float(position, missing))
	}
	return style.Matrix{
		A: either("a", "m11", 1), B: either("b", "m12", 0), C: either("c", "m21", 0),
		D: either("d", "m22", 1), E: either("e", "m41", 0), F: either("f", "m42", 0),
	}
}

// domMatrixInterfaces declares points, and matrices in two dimensions.
// https://drafts.fxtf.org/geometry/
func domMatrixInterfaces() []script.Interface {
	readOnly, mutable := geometryMembers([]geometryField[domPoint]{
		{name: "x", address: func(p *domPoint) *float64 { return &p.x }},
		{name: "y", address: func(p *domPoint) *float64 { return &p.y }},
		{name: "z", address: func(p *domPoint) *float64 { return &p.z }},
		{name: "w", address: func(p *domPoint) *float64 { return &p.w }},
	})
	readOnly = append(readOnly, script.Method("matrixTransform", 0, func(g *Global, p *domPoint, c script.Call) *script.Object {
		return g.Realm.Wrap("DOMPoint", p.transformed(matrixFrom(c.Dictionary(0))))
	}))
	point := func(name, parent string, members []script.Member) script.Interface {
		return script.Interface{Name: name, Parent: parent, Members: append(members,
			script.Constructor(0, func(_ *Global, c script.Call) *domPoint {
				return &domPoint{floatOr(c, 0, 0), floatOr(c, 1, 0), floatOr(c, 2, 0), floatOr(c, 3, 1)}
			}),
			script.Static("fromPoint", 0, func(g *Global, c script.Call) *script.Object {
				return g.Realm.Wrap(name, new(pointFrom(c.Dictionary(0))))
			}),
		)}
	}
	matrix := func(name, parent string, members []script.Member) script.Interface {
		return script.Interface{Name: name, Parent: parent, Members: append(members,
			script.Constructor(0, constructMatrix),
			script.Static("fromMatrix", 0, func(g *Global, c script.Call) *script.Object {
				return g.Realm.Wrap(name, new(matrixFrom(c.Dictionary(0))))
			}),
		)}
	}
	readOnlyMatrix, mutableMatrix := matrixMembers()
	return []script.Interface{
		point("DOMPointReadOnly", "", readOnly), point("DOMPoint", "DOMPointReadOnly", mutable),
		matrix("DOMMatrixReadOnly", "", readOnlyMatrix), matrix("DOMMatrix", "DOMMatrixReadOnly", mutableMatrix),
		{Name: "WindowGeometryAliases", Into: []string{"Window"}, Members: []script.Member{
			script.Property("WebKitCSSMatrix", func(g *Global) *script.Object { return g.Realm.InterfaceObject("DOMMatrix") }),
		}},
	}
}

func (g *Global) wrapMatrix(m style.Matrix) *script.Object { return g.Realm.Wrap("DOMMatrix", &m) }

func constructMatrix(g *Global, c script.Call) *style.Matrix {
	if !c.Has(0) {
		return new(style.Identity)
	}
	if object, ok := c.Arg(0).(*script.Object); !ok || !script.IsIterable(object) {
		list := cmp.Or(c.String(0), "none")
		if !style.Supports("transform", list) {
			c.Throw("SyntaxError", "Failed to parse '"+list+"'.")
		}
		return new(style.Parse(style.Initial(), "transform:"+list).TransformMatrix(0, 0))
	}
	var v []float64
	for _, item := range c.Sequence(0) {
		v = append(v, item.ToFloat())
	}
	switch len(v) {
	case 6:
		return &style.Matrix{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]}
	case 16:
		g.lacks("DOMMatrix in three dimensions")
		return &style.Matrix{A: v[0], B: v[1], C: v[4], D: v[5], E: v[12], F: v[13]}
	}
	c.ThrowTypeError("The sequence must contain 6 elements for a 2D matrix or 16 elements for a 3D matrix.")
	return nil
}

func matrixFields() []geometryField[style.Matrix] {
	type matrix = style.Matrix
	fields := []geometryField[matrix]{
		{name: "a", address: func(m *matrix) *float64 { return &m.A }},
		{name: "b", address: func(m *matrix) *float64 { return &m.B }},
		{name: "c", address: func(m *matrix) *float64 { return &m.C }},
		{name: "d", address: func(m *matrix) *float64 { return &m.D }},
		{name: "e", address: func(m *matrix) *float64 { return &m.E }},
		{name: "f", address: func(m *matrix) *float64 { return &m.F }},
	}
	aliases := []string{"m11", "m12", "m21", "m22", "m41", "m42"}
	for _, row := range "1234" {
		for _, column := range "1234" {
			f := geometryField[matrix]{name: "m" + string(row) + string(column), derive: func(*matrix) float64 { return 0 }}
			if i := slices.Index(aliases, f.name); i >= 0 {
				f.address = fields[i].address
			} else if row == column {
				f.derive = func(*matrix) float64 { return 1 }
			}
			fields = append(fields, f)
		}
	}
	return fields
}

func matrixMembers() (readOnly, mutable []script.Member) {
	type matrix = style.Matrix
	readOnly, mutable = geometryMembers(matrixFields())
	// Each operation makes a new matrix, and has a twin that changes this one.
	operation := func(name, twin string, apply func(matrix, script.Call) matrix) {
		readOnly = append(readOnly, script.Method(name, 0, func(g *Global, m *matrix, c script.Call) *script.Object {
			return g.wrapMatrix(apply(*m, c))
		}))
		mutable = append(mutable, script.Method(twin, 0, func(_ *Global, m *matrix, c script.Call) script.Value {
			*m = apply(*m, c)
			return c.This
		}))
	}
	radians := func(c script.Call) float64 { return floatOr(c, 0, 0) * math.Pi / 180 }
	operation("multiply", "multiplySelf", func(m matrix, c script.Call) matrix { return m.Mul(matrixFrom(c.Dictionary(0))) })
	operation("translate", "translateSelf", func(m matrix, c script.Call) matrix {
		return m.Mul(matrix{A: 1, D: 1, E: floatOr(c, 0, 0), F: floatOr(c, 1, 0)})
	})
	operation("scale", "scaleSelf", func(m matrix, c script.Call) matrix {
		x, originX, originY := floatOr(c, 0, 1), floatOr(c, 3, 0), floatOr(c, 4, 0)
		y := floatOr(c, 1, x)
		return m.Mul(matrix{A: x, D: y, E: originX * (1 - x), F: originY * (1 - y)})
	})
	operation("rotate", "rotateSelf", func(m matrix, c script.Call) matrix {
		sin, cos := math.Sincos(radians(c))
		return m.Mul(matrix{A: cos, B: sin, C: -sin, D: cos})
	})
	operation("skewX", "skewXSelf", func(m matrix, c script.Call) matrix { return m.Mul(matrix{A: 1, C: math.Tan(radians(c)), D: 1}) })
	operation("skewY", "skewYSelf", func(m matrix, c script.Call) matrix { return m.Mul(matrix{A: 1, B: math.Tan(radians(c)), D: 1}) })
	operation("inverse", "invertSelf", func(m matrix, _ script.Call) matrix {
		if inverse, ok := m.Invert(); ok {
			return inverse
		}
		nan := math.NaN()
		return matrix{A: nan, B: nan, C: nan, D: nan, E: nan, F: nan}
	})
	return append(readOnly,
		script.Getter("is2D", func(*Global, *matrix) bool { return true }),
		script.Getter("isIdentity", func(_ *Global, m *matrix) bool { return *m == style.Identity }),
		script.Method("transformPoint", 0, func(g *Global, m *matrix, c script.Call) *script.Object {
			return g.Realm.Wrap("DOMPoint", pointFrom(c.Dictionary(0)).transformed(*m))
		}),
		script.Method("toString", 0, func(_ *Global, m *matrix, _ script.Call) string {
			var parts []string
			for _, v := range [...]float64{m.A, m.B, m.C, m.D, m.E, m.F} {
				parts = append(parts, dom.FormatNumber(v))
			}
			return "matrix(" + strings.Join(parts, ", ") + ")"
		}),
	), mutable
}
