package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

func (g *Global) selection() *script.Object {
	return g.singleton("selection", func(g *Global) *script.Object { return g.Realm.Wrap("Selection", g.Window.Document.Selection()) })
}

// https://w3c.github.io/selection-api/
func selectionInterfaces() []script.Interface {
	anchor := func(s *dom.Selection) dom.Boundary {
		b, _ := s.Ends()
		return b
	}
	focus := func(s *dom.Selection) dom.Boundary {
		_, b := s.Ends()
		return b
	}
	return []script.Interface{
		{Name: "Selection", Members: slices.Concat(
			boundaryMembers("anchorNode", "anchorOffset", anchor), boundaryMembers("baseNode", "baseOffset", anchor),
			boundaryMembers("focusNode", "focusOffset", focus), boundaryMembers("extentNode", "extentOffset", focus),
			selectionQueries(), selectionChanges())},
		{Into: []string{windowGlobal}, Members: []script.Member{
			script.Function("getSelection", 0, func(g *Global, _ script.Call) *script.Object { return g.selection() }),
		}},
		{Into: []string{"Document", "ShadowRoot"}, Members: []script.Member{
			script.Method("getSelection", 0, func(g *Global, n *dom.Node, _ script.Call) *script.Object {
				if n.Doc.Window == nil {
					return nil
				}
				return g.selection()
			}),
		}},
	}
}

func selectionQueries() []script.Member {
	collapsed := func(s *dom.Selection) bool { return s.Range == nil || s.Range.Collapsed() }
	return []script.Member{
		script.Getter("isCollapsed", func(_ *Global, s *dom.Selection) bool { return collapsed(s) }),
		script.Getter("rangeCount", func(_ *Global, s *dom.Selection) int {
			if s.Range == nil {
				return 0
			}
			return 1
		}),
		script.Getter("type", func(_ *Global, s *dom.Selection) string {
			if s.Range == nil {
				return "None"
			} else if collapsed(s) {
				return "Caret"
			}
			return "Range"
		}),
		script.Getter("direction", func(_ *Global, s *dom.Selection) string {
			if collapsed(s) {
				return "none"
			} else if s.Backward {
				return "backward"
			}
			return "forward"
		}),
		script.Method("getRangeAt", 1, func(g *Global, s *dom.Selection, c script.Call) *script.Object {
			if c.Uint(0) > 0 || s.Range == nil {
				c.Throw("IndexSizeError", c.String(0)+" is not a valid index.")
			}
			return g.wrapRange(s.Range)
		}),
		script.Method("containsNode", 1, func(_ *Global, s *dom.Selection, c script.Call) bool {
			return s.Contains(nodeArgument(c, 0), c.Bool(1))
		}),
		script.Method("toString", 0, func(_ *Global, s *dom.Selection, _ script.Call) string {
			if s.Range == nil {
				return ""
			}
			return s.Range.String()
		}),
	}
}

func selectionChanges() []script.Member {
	change := func(name string, required int, f func(*dom.Selection, script.Call) error) script.Member {
		return domAction(name, required, func(_ *Global, s *dom.Selection, c script.Call) error { return f(s, c) })
	}
	ofRange := func(name string, required int, f func(*dom.Selection, script.Call) error) script.Member {
		return change(name, required, func(s *dom.Selection, c script.Call) error {
			if s.Range == nil {
				c.Throw("InvalidStateError", "There is no selection.")
			}
			return f(s, c)
		})
	}
	empty := func(s *dom.Selection, _ script.Call) error {
		s.SetRange(nil)
		return nil
	}
	collapse := func(s *dom.Selection, c script.Call) error {
		if script.IsNullish(c.Arg(0)) {
			return empty(s, c)
		}
		b := boundaryArguments(c, 0)
		return s.Select(b, b)
	}
	return []script.Member{
		change("removeAllRanges", 0, empty), change("empty", 0, empty), change("collapse", 1, collapse), change("setPosition", 1, collapse),
		change("addRange", 1, func(s *dom.Selection, c script.Call) error {
			if r := script.Arg[*dom.Range](c, 0, "Range"); s.Range == nil && r.Root().IsConnected() {
				s.SetRange(r)
			}
			return nil
		}),
		change("removeRange", 1, func(s *dom.Selection, c script.Call) error {
			if script.Arg[*dom.Range](c, 0, "Range") != s.Range {
				c.Throw("NotFoundError", "The given range isn't in the selection.")
			}
			return empty(s, c)
		}),
		ofRange("collapseToStart", 0, func(s *dom.Selection, _ script.Call) error { return s.Select(s.Range.Start, s.Range.Start) }),
		ofRange("collapseToEnd", 0, func(s *dom.Selection, _ script.Call) error { return s.Select(s.Range.End, s.Range.End) }),
		ofRange("extend", 1, func(s *dom.Selection, c script.Call) error {
			anchor, _ := s.Ends()
			return s.Select(anchor, boundaryArguments(c, 0))
		}),
		change("setBaseAndExtent", 4, func(s *dom.Selection, c script.Call) error {
			return s.Select(boundaryArguments(c, 0), boundaryArguments(c, 2))
		}),
		change("selectAllChildren", 1, func(s *dom.Selection, c script.Call) error {
			n := nodeArgument(c, 0)
			return s.Select(dom.Boundary{Node: n}, dom.Boundary{Node: n, Offset: n.ChildCount()})
		}),
		change("deleteFromDocument", 0, func(s *dom.Selection, _ script.Call) error {
			if s.Range == nil {
				return nil
			}
			return s.Range.DeleteContents()
		}),
	}
}
