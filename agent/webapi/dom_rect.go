package webapi

import (
	"math"

	"miniagent/agent/script"
	"miniagent/render"
)

// A geometryField is a numeric attribute of a geometry interface. It is writable
// in the mutable interface if it has an address.
type geometryField[T any] struct {
	name    string
	address func(*T) *float64
	derive  func(*T) float64
}

func (f geometryField[T]) get(_ *Global, of *T) float64 {
	if f.address != nil {
		return *f.address(of)
	}
	return f.derive(of)
}

// geometryMembers declares fields and toJSON for a read-only interface, and setters for its mutable heir.
func geometryMembers[T any](fields []geometryField[T]) (readOnly, mutable []script.Member) {
	for _, f := range fields {
		readOnly = append(readOnly, script.Getter(f.name, f.get))
		if f.address != nil {
			mutable = append(mutable, script.Attribute(f.name, f.get, func(_ *Global, of *T, v float64) { *f.address(of) = v }))
		}
	}
	return append(readOnly, script.Method("toJSON", 0, func(g *Global, of *T, _ script.Call) *script.Object {
		values := make([]script.Field, len(fields))
		for i, f := range fields {
			values[i] = script.Field{Name: f.name, Value: f.get(g, of)}
		}
		return g.Realm.NewObject(values...)
	})), mutable
}

// floatOr converts an optional unrestricted double.
func floatOr(c script.Call, i int, missing float64) float64 {
	if c.Has(i) {
		return c.Float(i)
	}
	return missing
}

// https://drafts.fxtf.org/geometry/#DOMRect
func domRectInterfaces() []script.Interface {
	type rect = render.Rect
	readOnly, mutable := geometryMembers([]geometryField[rect]{
		{name: "x", address: func(r *rect) *float64 { return &r.X }},
		{name: "y", address: func(r *rect) *float64 { return &r.Y }},
		{name: "width", address: func(r *rect) *float64 { return &r.W }},
		{name: "height", address: func(r *rect) *float64 { return &r.H }},
		{name: "top", derive: func(r *rect) float64 { return math.Min(r.Y, r.Y+r.H) }},
		{name: "right", derive: func(r *rect) float64 { return math.Max(r.X, r.X+r.W) }},
		{name: "bottom", derive: func(r *rect) float64 { return math.Max(r.Y, r.Y+r.H) }},
		{name: "left", derive: func(r *rect) float64 { return math.Min(r.X, r.X+r.W) }},
	})
	declare := func(name, parent string, members []script.Member) script.Interface {
		return script.Interface{Name: name, Parent: parent, Members: append(members,
			script.Constructor(0, func(_ *Global, c script.Call) *rect {
				return &rect{X: floatOr(c, 0, 0), Y: floatOr(c, 1, 0), W: floatOr(c, 2, 0), H: floatOr(c, 3, 0)}
			}),
			script.Static("fromRect", 0, func(g *Global, c script.Call) *script.Object {
				d := c.Dictionary(0)
				return g.Realm.Wrap(name, &rect{H: d.Float("height", 0), W: d.Float("width", 0), X: d.Float("x", 0), Y: d.Float("y", 0)})
			}),
		)}
	}
	return []script.Interface{
		declare("DOMRectReadOnly", "", readOnly),
		declare("DOMRect", "DOMRectReadOnly", mutable),
		{Name: "SVGRect", Members: mutable},
		{Name: "DOMRectList", Members: []script.Member{
			script.Indexed(func(_ *Global, list []*script.Object) int { return len(list) },
				func(_ *Global, list []*script.Object, i int) *script.Object { return list[i] }),
			script.Method("item", 1, func(_ *Global, list []*script.Object, c script.Call) *script.Object {
				if i := c.Uint(0); i < len(list) {
					return list[i]
				}
				return nil
			}),
		}},
	}
}

func (g *Global) wrapRect(r render.Rect) *script.Object { return g.Realm.Wrap("DOMRect", &r) }

func (g *Global) wrapReadOnlyRect(r render.Rect) *script.Object {
	return g.Realm.Wrap("DOMRectReadOnly", &r)
}

func (g *Global) wrapRects(rects []render.Rect) *script.Object {
	list := make([]*script.Object, len(rects))
	for i, r := range rects {
		list[i] = g.wrapRect(r)
	}
	return g.Realm.Wrap("DOMRectList", list)
}
