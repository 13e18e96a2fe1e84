package webapi

import (
	"math"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render"
	"miniagent/render/layout"
)

// https://drafts.csswg.org/cssom-view/#scrolling
func scrollingInterfaces() []script.Interface {
	document := func(g *Global, _ any) *dom.Node { return &g.Window.Document.Node }
	window := scrollMethods(document)
	for _, name := range [...]string{"scrollX", "pageXOffset", "scrollY", "pageYOffset"} {
		vertical := name == "scrollY" || name == "pageYOffset"
		window = append(window, script.Getter(name, func(g *Global, _ any) float64 {
			return g.scrollOffset(document(g, nil), name, vertical)
		}).Costs(cost.GeometryRead).Replaceable())
	}
	return []script.Interface{
		{Name: "WindowScrolling", Into: []string{"Window"}, Members: window},
		{Name: "ElementScrolling", Into: []string{"Element"}, Members: append(
			scrollMethods(func(_ *Global, n *dom.Node) *dom.Node { return n }),
			scrollAttribute("scrollLeft", false), scrollAttribute("scrollTop", true),
			script.Action("scrollIntoView", 0, func(g *Global, n *dom.Node, c script.Call) {
				behavior, block, inline := scrollAlignments(c)
				g.reveal(n, "scrollIntoView()", behavior, block, inline)
			}),
			script.Action("scrollIntoViewIfNeeded", 0, func(g *Global, n *dom.Node, c script.Call) {
				align := layout.AlignIfNeeded
				if c.Has(0) && !c.Bool(0) {
					align = layout.AlignNearest
				}
				g.reveal(n, "scrollIntoViewIfNeeded()", "auto", align, align)
			}),
		)},
		{Name: "DocumentScrolling", Into: []string{"Document"}, Members: []script.Member{
			script.Getter("scrollingElement", func(g *Global, n *dom.Node) *script.Object {
				element := n.Doc.DocumentElement()
				if g.shows(n) && n.Doc.Quirks {
					g.Window.ForceStyle("scrollingElement")
					element = g.Window.Renderer.Tree.ScrollingElement()
				}
				return g.wrapNode(element)
			}),
		}},
	}
}

func (g *Global) scrollOffset(n *dom.Node, api string, vertical bool) float64 {
	if !g.layOutFor(n, api, true) {
		return 0
	}
	x, y := g.Window.Renderer.ScrollPosition(n)
	if vertical {
		return y
	}
	return x
}

// A scrollRequest has NaN for an axis that is to stay as it is.
type scrollRequest struct {
	x, y     float64
	relative bool
	behavior string
}

func finiteOrZero(v float64) float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return 0
	}
	return v
}

func (g *Global) scroll(n *dom.Node, api string, to scrollRequest) {
	// No layout can put the document's origin out of range.
	toOrigin := n.Type == dom.DocumentNode && to == scrollRequest{behavior: to.behavior}
	if !toOrigin && !g.layOutFor(n, api, true) {
		return
	}
	x, y := g.Window.Renderer.ScrollPosition(n)
	move := func(from, by float64) float64 {
		switch {
		case math.IsNaN(by):
			return from
		case to.relative:
			return from + by
		}
		return by
	}
	g.Window.ScrollAs(to.behavior, func() { g.Window.Renderer.ScrollTo(n, move(x, to.x), move(y, to.y)) })
}

func scrollAttribute(name string, vertical bool) script.Member {
	return script.Attribute(name, func(g *Global, n *dom.Node) float64 { return g.scrollOffset(n, name, vertical) },
		func(g *Global, n *dom.Node, v float64) {
			to := scrollRequest{x: finiteOrZero(v), y: math.NaN(), behavior: "auto"}
			if vertical {
				to.x, to.y = to.y, to.x
			}
			g.scroll(n, name, to)
		})
}

func scrollMethods[T any](scroller func(*Global, T) *dom.Node) []script.Member {
	method := func(name string, relative bool) script.Member {
		return script.Action(name, 0, func(g *Global, this T, c script.Call) {
			to := scrollRequest{math.NaN(), math.NaN(), relative, "auto"}
			if len(c.Args) >= 2 {
				to.x, to.y = finiteOrZero(c.Float(0)), finiteOrZero(c.Float(1))
			} else {
				options := c.Dictionary(0)
				to.behavior = scrollBehavior(options)
				if options.Has("left") {
					to.x = finiteOrZero(options.Float("left", 0))
				}
				if options.Has("top") {
					to.y = finiteOrZero(options.Float("top", 0))
				}
			}
			g.scroll(scroller(g, this), name+"()", to)
		})
	}
	return []script.Member{method("scroll", false), method("scrollTo", false), method("scrollBy", true)}
}

func scrollBehavior(options script.Dictionary) string {
	return options.Enum("behavior", "ScrollBehavior", "auto", "instant", "smooth")
}

func scrollAlignments(c script.Call) (behavior string, block, inline render.Align) {
	if _, isOptions := c.Arg(0).(*script.Object); !isOptions {
		if script.IsNullish(c.Arg(0)) || c.Bool(0) {
			return "auto", layout.AlignStart, layout.AlignNearest
		}
		return "auto", layout.AlignEnd, layout.AlignNearest
	}
	aligns := map[string]render.Align{"start": layout.AlignStart, "center": layout.AlignCenter, "end": layout.AlignEnd, "nearest": layout.AlignNearest}
	options := c.Dictionary(0)
	return scrollBehavior(options), aligns[options.Enum("block", "ScrollLogicalPosition", "start", "center", "end", "nearest")],
		aligns[options.Enum("inline", "ScrollLogicalPosition", "nearest", "start", "center", "end")]
}

func (g *Global) reveal(n *dom.Node, api, behavior string, block, inline render.Align) {
	if g.layOutFor(n, api, false) {
		g.Window.ScrollAs(behavior, func() { g.Window.Renderer.ScrollIntoView(n, block, inline) })
	}
}
