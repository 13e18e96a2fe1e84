package webapi

import (
	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render"
	"miniagent/render/paint/svg"
	"miniagent/render/style"
)

// pathTolerance is how far, in user units, a measured curve may be from the true one.
const pathTolerance = 0.01

// https://svgwg.org/svg2-draft/types.html#DOMInterfacesForSVGElements
func svgGeometryInterfaces() []script.Interface {
	return append(svgAnimatedInterfaces(), []script.Interface{
		{Name: "SVGGeometry", Into: []string{"SVGGraphicsElement"}, Members: []script.Member{
			script.Method("getBBox", 0, func(g *Global, n *dom.Node, _ script.Call) *script.Object {
				g.layOutFor(n, "getBBox()", false)
				return g.Realm.Wrap("SVGRect", new(render.BBox(n)))
			}).Costs(cost.GeometryRead),
			userSpaceMethod("getCTM", false), userSpaceMethod("getScreenCTM", true),
		}},
		{Name: "SVGGeometryFactories", Into: []string{"SVGSVGElement"}, Members: []script.Member{
			script.Function("createSVGPoint", 0, func(g *Global, _ script.Call) *script.Object { return g.Realm.Wrap("DOMPoint", &domPoint{w: 1}) }),
			script.Function("createSVGMatrix", 0, func(g *Global, _ script.Call) *script.Object { return g.wrapMatrix(style.Identity) }),
			script.Function("createSVGRect", 0, func(g *Global, _ script.Call) *script.Object { return g.Realm.Wrap("SVGRect", new(render.Rect)) }),
		}},
		{Into: []string{"SVGGeometryElement"}, Members: []script.Member{
			script.Method("getTotalLength", 0, func(g *Global, n *dom.Node, _ script.Call) float64 {
				g.layOutFor(n, "getTotalLength()", false)
				return float64(svg.Outline(n).Length(pathTolerance))
			}).Costs(cost.GeometryRead),
			script.Method("getPointAtLength", 1, func(g *Global, n *dom.Node, c script.Call) *script.Object {
				g.layOutFor(n, "getPointAtLength()", false)
				at := svg.Outline(n).PointAt(float32(c.Finite(0)), pathTolerance)
				return g.Realm.Wrap("DOMPoint", &domPoint{x: float64(at.X), y: float64(at.Y), w: 1})
			}).Costs(cost.GeometryRead),
		}},
		{Into: []string{"SVGTextContentElement"}, Members: []script.Member{
			script.Method("getComputedTextLength", 0, func(g *Global, n *dom.Node, _ script.Call) float64 {
				g.layOutFor(n, "getComputedTextLength()", false)
				return render.BBox(n).W
			}).Costs(cost.GeometryRead),
		}},
	}...)
}

// svgAnimatedInterfaces declares the typed forms of the attributes that give geometry.
func svgAnimatedInterfaces() []script.Interface {
	animated := func(class string, value func(*Global, *svgAttribute) *script.Object) script.Interface {
		return script.Interface{Name: "SVGAnimated" + class, Members: []script.Member{script.Getter("baseVal", value), script.Getter("animVal", value)}}
	}
	lengths := func(class string, names ...string) script.Interface {
		mixin := script.Interface{Into: []string{"SVG" + class + "Element"}}
		for _, name := range names {
			mixin.Members = append(mixin.Members, svgReflection("SVGAnimatedLength", name, name))
		}
		return mixin
	}
	return []script.Interface{
		lengths("SVG", "x", "y", "width", "height"), lengths("Rect", "x", "y", "width", "height", "rx", "ry"),
		lengths("Circle", "cx", "cy", "r"), lengths("Ellipse", "cx", "cy", "rx", "ry"), lengths("Line", "x1", "y1", "x2", "y2"),
		{Into: []string{"SVGSVGElement"}, Members: []script.Member{svgReflection("SVGAnimatedRect", "viewBox", "viewBox")}},
		{Into: []string{"SVGGraphicsElement"}, Members: []script.Member{svgReflection("SVGAnimatedTransformList", "transform", "transform")}},

		animated("Length", func(g *Global, a *svgAttribute) *script.Object { return g.Realm.Wrap("SVGLength", a) }),
		animated("TransformList", func(g *Global, a *svgAttribute) *script.Object { return g.Realm.Wrap("SVGTransformList", a) }),
		animated("Rect", func(g *Global, a *svgAttribute) *script.Object {
			return g.Realm.Wrap("SVGRect", new(render.ViewBox(a.element)))
		}),
		{Name: "SVGLength", Members: []script.Member{
			script.Attribute("value", func(g *Global, a *svgAttribute) float64 {
				g.layOutFor(a.element, "SVGLength.value", false)
				return render.SVGLength(a.element, a.name)
			}, func(g *Global, a *svgAttribute, pixels string) { a.write(g, pixels) }),
			script.Attribute("valueAsString", func(_ *Global, a *svgAttribute) string { return a.text() }, func(g *Global, a *svgAttribute, text string) { a.write(g, text) }),
		}},
		{Name: "SVGTransformList", Members: []script.Member{
			script.Method("consolidate", 0, func(g *Global, a *svgAttribute, _ script.Call) *script.Object {
				if a.text() == "" {
					return nil
				}
				return g.Realm.Wrap("SVGTransform", new(render.SVGTransform(a.text())))
			}),
			missing("SVGTransformList.", "numberOfItems length getItem appendItem initialize clear"),
		}},
		{Name: "SVGTransform", Members: []script.Member{
			script.Getter("matrix", func(g *Global, m *style.Matrix) *script.Object { return g.wrapMatrix(*m) }),
		}},
	}
}

func userSpaceMethod(name string, toViewport bool) script.Member {
	return script.Method(name, 0, func(g *Global, n *dom.Node, _ script.Call) *script.Object {
		g.layOutFor(n, name+"()", false)
		return g.wrapMatrix(render.UserSpace(n, toViewport))
	}).Costs(cost.GeometryRead)
}
