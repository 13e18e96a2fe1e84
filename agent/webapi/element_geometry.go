package webapi

import (
	"math"
	"slices"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render"
	"miniagent/render/layout"
)

// shows reports whether n is in the document that the window renders.
func (g *Global) shows(n *dom.Node) bool { return n.Doc == g.Window.Document && n.IsConnected() }

// layOutFor brings layout up to date for a question about n, or also about its
// content. It reports false, and forces nothing, if n is not in the document.
func (g *Global) layOutFor(n *dom.Node, api string, inside bool) bool {
	if !g.shows(n) {
		return false
	}
	g.Window.ForceLayout(api)
	if g.Window.Renderer.Tree.Unskip(n, inside) {
		g.Window.ForceLayout(api)
	}
	return true
}

// boxFor is the laid-out box of an element, or nil.
func (g *Global) boxFor(n *dom.Node, api string) *layout.Box {
	if !g.layOutFor(n, api, false) {
		return nil
	}
	return layout.BoxOf(n)
}

func wholePixels(u layout.Unit) int { return int(min(u.Round()/layout.Pixel, math.MaxInt32)) }

// https://drafts.csswg.org/cssom-view/
func elementGeometryInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "ElementGeometry", Into: []string{"Element"}, Members: elementGeometryMembers()},
		{Name: "HTMLElementGeometry", Into: []string{"HTMLElement"}, Members: htmlElementGeometryMembers()},
		{Name: "PointQueries", Into: []string{"Document", "ShadowRoot"}, Members: []script.Member{
			script.Method("elementFromPoint", 2, func(g *Global, scope *dom.Node, c script.Call) *script.Object {
				if hits := g.elementsAt(scope, c, "elementFromPoint()"); len(hits) > 0 {
					return g.wrapNode(hits[0])
				}
				return nil
			}).Costs(cost.HitTest),
			script.Method("elementsFromPoint", 2, func(g *Global, scope *dom.Node, c script.Call) *script.Object {
				return script.ArrayOf(g.Realm, g.elementsAt(scope, c, "elementsFromPoint()"), g.wrapNode)
			}).Costs(cost.HitTest),
		}},
		{Name: "RangeGeometry", Into: []string{"Range"}, Members: []script.Member{
			script.Method("getClientRects", 0, func(g *Global, r *dom.Range, _ script.Call) *script.Object {
				return g.wrapRects(g.rangeRects(r, "getClientRects()"))
			}).Costs(cost.GeometryRead),
			script.Method("getBoundingClientRect", 0, func(g *Global, r *dom.Range, _ script.Call) *script.Object {
				return g.wrapRect(layout.Bounding(g.rangeRects(r, "getBoundingClientRect()")))
			}).Costs(cost.GeometryRead),
		}},
		{Name: "MouseEventGeometry", Into: []string{"MouseEvent"}, Members: mouseGeometryMembers()},
	}
}

// measure declares an attribute in whole pixels, which is 0 outside the document.
func measure(name string, inside bool, get func(*layout.Tree, *dom.Node) layout.Unit) script.Member {
	return script.Getter(name, func(g *Global, n *dom.Node) int {
		if !g.layOutFor(n, name, inside) {
			return 0
		}
		return wholePixels(get(g.Window.Renderer.Tree, n))
	}).Costs(cost.GeometryRead)
}

func elementGeometryMembers() []script.Member {
	return []script.Member{
		measure("clientTop", false, func(t *layout.Tree, n *dom.Node) layout.Unit { return t.ClientBox(n).Y }),
		measure("clientLeft", false, func(t *layout.Tree, n *dom.Node) layout.Unit { return t.ClientBox(n).X }),
		measure("clientWidth", false, func(t *layout.Tree, n *dom.Node) layout.Unit { return t.ClientBox(n).W }),
		measure("clientHeight", false, func(t *layout.Tree, n *dom.Node) layout.Unit { return t.ClientBox(n).H }),
		measure("scrollWidth", true, func(t *layout.Tree, n *dom.Node) layout.Unit { return t.ScrollSize(n).W }),
		measure("scrollHeight", true, func(t *layout.Tree, n *dom.Node) layout.Unit { return t.ScrollSize(n).H }),
		script.Getter("currentCSSZoom", func(*Global, *dom.Node) int { return 1 }),
		script.Method("getBoundingClientRect", 0, func(g *Global, n *dom.Node, _ script.Call) *script.Object {
			if !g.layOutFor(n, "getBoundingClientRect()", false) {
				return g.wrapRect(render.Rect{})
			}
			return g.wrapRect(g.Window.Renderer.BoundingRect(n))
		}).Costs(cost.GeometryRead),
		script.Method("getClientRects", 0, func(g *Global, n *dom.Node, _ script.Call) *script.Object {
			if !g.layOutFor(n, "getClientRects()", false) {
				return g.wrapRects(nil)
			}
			return g.wrapRects(g.Window.Renderer.ClientRects(n))
		}).Costs(cost.GeometryRead),
		script.Method("checkVisibility", 0, func(g *Global, n *dom.Node, c script.Call) bool {
			d := c.Dictionary(0)
			checks := render.VisibilityChecks{
				Opacity:    d.Bool("checkOpacity") || d.Bool("opacityProperty"),
				Visibility: d.Bool("checkVisibilityCSS") || d.Bool("visibilityProperty"),
				Skipping:   d.Bool("contentVisibilityAuto"),
			}
			if !g.shows(n) {
				return false
			}
			g.Window.ForceStyle("checkVisibility()")
			return render.IsVisible(n, checks)
		}),
	}
}

func htmlElementGeometryMembers() []script.Member {
	offset := func(name string, get func(*layout.Tree, *layout.Box) layout.Unit) script.Member {
		return script.Getter(name, func(g *Global, n *dom.Node) int {
			if b := g.boxFor(n, name); b != nil {
				return wholePixels(get(g.Window.Renderer.Tree, b))
			}
			return 0
		}).Costs(cost.GeometryRead)
	}
	renderedText := func(name string, set func(*Global, *dom.Node, *dom.Node)) script.Member {
		return script.Attribute(name, func(g *Global, n *dom.Node) string {
			var text string
			if g.layOutFor(n, name, false) {
				text = layout.InnerText(n)
			} else {
				text = n.TextContent()
			}
			g.Scope.Meter.Add(cost.DOMSerialize, len(text))
			return text
		}, func(g *Global, n *dom.Node, v script.Value) {
			text := ""
			if v != script.Null() {
				text = script.ToString(v)
			}
			set(g, n, n.Doc.RenderedText(text))
			g.Scope.Agent.RunReactions()
			g.Scope.ChargeDOM()
		})
	}
	return []script.Member{
		offset("offsetWidth", func(t *layout.Tree, b *layout.Box) layout.Unit { return t.OffsetSize(b).W }),
		offset("offsetHeight", func(t *layout.Tree, b *layout.Box) layout.Unit { return t.OffsetSize(b).H }),
		offset("offsetLeft", func(t *layout.Tree, b *layout.Box) layout.Unit { return t.OffsetPosition(b).X }),
		offset("offsetTop", func(t *layout.Tree, b *layout.Box) layout.Unit { return t.OffsetPosition(b).Y }),
		script.Getter("offsetParent", func(g *Global, n *dom.Node) *script.Object {
			if b := g.boxFor(n, "offsetParent"); b != nil {
				return g.wrapNode(b.OffsetParent())
			}
			return nil
		}).Costs(cost.GeometryRead),
		renderedText("innerText", func(_ *Global, n, text *dom.Node) { n.ReplaceAll(text) }),
		renderedText("outerText", replaceWithText),
	}
}

// https://html.spec.whatwg.org/multipage/dom.html#dom-outertext
func replaceWithText(g *Global, n, text *dom.Node) {
	if n.Parent == nil {
		g.Realm.Throw("NoModificationAllowedError", "Failed to set the 'outerText' property on 'HTMLElement': The element has no parent.")
	}
	if text.FirstChild == nil {
		text.Append(n.Doc.CreateText(""))
	}
	previous, last := n.PrevSibling, text.LastChild
	g.Realm.Check(n.Parent.ReplaceChild(text, n))
	for _, before := range [...]*dom.Node{last, previous} {
		if before != nil && before.IsText() && before.NextSibling != nil && before.NextSibling.IsText() {
			before.AppendData(before.NextSibling.Data)
			before.NextSibling.Remove()
		}
	}
}

// elementsAt lists what a document or shadow root can see at a point, topmost first.
func (g *Global) elementsAt(scope *dom.Node, c script.Call, api string) []*dom.Node {
	x, y := c.Finite(0), c.Finite(1)
	width, height := g.Window.Renderer.Viewport()
	if !g.layOutFor(scope, api, false) || x < 0 || y < 0 || math.Round(x) >= float64(width) || math.Round(y) >= float64(height) {
		return nil
	}
	var hits []*dom.Node
	for _, hit := range g.Window.Renderer.ElementsAt(x, y) {
		hits = append(hits, hit.Retarget(scope))
	}
	if root := scope.Doc.DocumentElement(); root != nil {
		hits = append(hits, root)
	}
	return slices.Compact(hits)
}

func (g *Global) rangeRects(r *dom.Range, api string) []render.Rect {
	if !g.layOutFor(r.CommonAncestor(), api, true) {
		return nil
	}
	return g.Window.Renderer.RangeRects(r)
}

func mouseGeometryMembers() []script.Member {
	// axes measures from the first box around the event's target that accept takes, or else from the page.
	axes := func(name string, half float64, accept func(*layout.Box) bool) []script.Member {
		at := func(g *Global, e *dom.Event, api string) (x, y float64) {
			mouse := mouseOf(e)
			if e.Target != nil && e.Target.Node() != nil && g.layOutFor(e.Target.Node(), api, false) {
				for n := e.Target.Node(); n != nil; n = n.FlatParent() {
					if b := layout.BoxOf(n); b != nil && accept(b) {
						return b.FromViewport(mouse.ClientX+mouse.FractionX, mouse.ClientY+mouse.FractionY)
					}
				}
			}
			return mouse.ClientX + mouse.ScrollX, mouse.ClientY + mouse.ScrollY
		}
		axis := func(api string, pick func(x, y float64) float64) script.Member {
			return script.Getter(api, func(g *Global, e *dom.Event) float64 {
				position := pick(at(g, e, api))
				if eventCoordinate(e, position) == position {
					return position
				}
				return eventCoordinate(e, position+half)
			}).Costs(cost.GeometryRead)
		}
		return []script.Member{axis(name+"X", func(x, _ float64) float64 { return x }), axis(name+"Y", func(_, y float64) float64 { return y })}
	}
	return slices.Concat(
		axes("offset", 0.5, func(b *layout.Box) bool { return !b.IsFragmented() }),
		axes("layer", 0, func(b *layout.Box) bool { return b.IsPositioned() || b.IsScrollContainer() }),
	)
}
