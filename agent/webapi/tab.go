package webapi

import (
	"miniagent/agent/script"
	"miniagent/dom"
)

// tabInterfaces are the members that ask about the tab and its pointer.
func tabInterfaces() []script.Interface {
	hidden := func(g *Global, doc *dom.Node) bool { return doc.Doc != g.Window.Document || g.Window.Hidden() }
	return []script.Interface{
		// https://html.spec.whatwg.org/multipage/interaction.html#page-visibility
		{Into: []string{"Document"}, Members: []script.Member{
			script.Getter("hidden", hidden),
			script.Getter("visibilityState", func(g *Global, doc *dom.Node) string {
				if hidden(g, doc) {
					return "hidden"
				}
				return "visible"
			}),
			fixed("prerendering", false), fixed("wasDiscarded", false),
		}},
		// https://w3c.github.io/pointerevents/#extensions-to-the-element-interface
		{Into: []string{"Element"}, Members: []script.Member{
			script.Action("setPointerCapture", 1, func(g *Global, n *dom.Node, c script.Call) { c.Check(g.Window.SetPointerCapture(n, c.Int(0))) }),
			script.Action("releasePointerCapture", 1, func(g *Global, n *dom.Node, c script.Call) {
				c.Check(g.Window.ReleasePointerCapture(n, c.Int(0)))
			}),
			script.Method("hasPointerCapture", 1, func(g *Global, n *dom.Node, c script.Call) bool { return g.Window.HasPointerCapture(n, c.Int(0)) }),
		}},
		// There is one tab, and script may not close it.
		{Into: []string{windowGlobal}, Members: []script.Member{
			script.Function("open", 0, func(g *Global, _ script.Call) script.Value {
				g.lacks("opening a second window")
				return script.Null()
			}),
			script.Action("close", 0, func(g *Global, _ any, _ script.Call) {
				g.Print("warn", "Scripts may close only the windows that were opened by them.")
			}),
			fixed("closed", false),
		}},
	}
}
