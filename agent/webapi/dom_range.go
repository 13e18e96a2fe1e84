package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

func (g *Global) wrapRange(r *dom.Range) *script.Object {
	if r.Script == nil {
		r.Script = g.Realm.Wrap("Range", r)
	}
	return r.Script.(*script.Object)
}

func boundaryArguments(c script.Call, first int) dom.Boundary {
	return dom.Boundary{Node: nodeArgument(c, first), Offset: c.Uint(first + 1)}
}

// boundaryMembers declares the node and the offset of a boundary.
func boundaryMembers[T any](node, offset string, get func(T) dom.Boundary) []script.Member {
	return []script.Member{
		script.Getter(node, func(g *Global, this T) *script.Object { return g.wrapNode(get(this).Node) }),
		script.Getter(offset, func(_ *Global, this T) int { return get(this).Offset }),
	}
}

// https://dom.spec.whatwg.org/#ranges
func rangeInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "AbstractRange", Members: slices.Concat(
			boundaryMembers("startContainer", "startOffset", func(r *dom.Range) dom.Boundary { return r.Start }),
			boundaryMembers("endContainer", "endOffset", func(r *dom.Range) dom.Boundary { return r.End }),
			[]script.Member{script.Getter("collapsed", func(_ *Global, r *dom.Range) bool { return r.Collapsed() })})},
		{Name: "StaticRange", Parent: "AbstractRange", Members: []script.Member{script.Constructor(1, newStaticRange)}},
		{Name: "Range", Parent: "AbstractRange", Members: slices.Concat(
			constants("START_TO_START", "START_TO_END", "END_TO_END", "END_TO_START"),
			rangeEndSetters("Start", false), rangeEndSetters("End", true), rangeQueries(), rangeEdits())},
		{Into: []string{"Document"}, Members: []script.Member{
			script.Method("createRange", 0, func(g *Global, n *dom.Node, _ script.Call) *script.Object { return g.wrapRange(n.Doc.NewRange()) }),
		}},
	}
}

func newStaticRange(_ *Global, c script.Call) *dom.Range {
	init := c.Dictionary(0)
	boundary := func(end string) dom.Boundary {
		n := script.DictionaryArg[*dom.Node](init, end+"Container", "Node")
		if n == nil || !init.Has(end+"Offset") {
			c.ThrowTypeError("Failed to read the '" + end + "' boundary from 'StaticRangeInit': Required member is undefined.")
		} else if n.Type == dom.DoctypeNode || n.Type == dom.AttributeNode {
			c.Throw("InvalidNodeTypeError", "A container must not be a DocumentType or Attr node.")
		}
		return dom.Boundary{Node: n, Offset: init.Int(end+"Offset", 0)}
	}
	return &dom.Range{Start: boundary("start"), End: boundary("end")}
}

func rangeEndSetters(noun string, end bool) []script.Member {
	beside := func(name string, after bool) script.Member {
		return domAction(name, 1, func(_ *Global, r *dom.Range, c script.Call) error {
			b, err := nodeArgument(c, 0).Beside(after)
			c.Check(err)
			return r.Set(b, end)
		})
	}
	return []script.Member{
		domAction("set"+noun, 2, func(_ *Global, r *dom.Range, c script.Call) error { return r.Set(boundaryArguments(c, 0), end) }),
		beside("set"+noun+"Before", false), beside("set"+noun+"After", true),
	}
}

func rangeQueries() []script.Member {
	return []script.Member{
		script.Constructor(0, func(g *Global, c script.Call) *dom.Range {
			r := g.Window.Document.NewRange()
			r.Script = c.Object()
			return r
		}),
		script.Getter("commonAncestorContainer", func(g *Global, r *dom.Range) *script.Object { return g.wrapNode(r.CommonAncestor()) }),
		script.Method("cloneRange", 0, func(g *Global, r *dom.Range, _ script.Call) *script.Object {
			clone := r.Start.Node.Doc.NewRange()
			clone.Start, clone.End = r.Start, r.End
			return g.wrapRange(clone)
		}),
		script.Method("compareBoundaryPoints", 2, func(_ *Global, r *dom.Range, c script.Call) int {
			how, other := uint16(c.Uint(0)), script.Arg[*dom.Range](c, 1, "Range")
			pairs := [...][2]dom.Boundary{{r.Start, other.Start}, {r.End, other.Start}, {r.End, other.End}, {r.Start, other.End}}
			if int(how) >= len(pairs) {
				c.Throw("NotSupportedError", "The comparison method provided must be one of 'START_TO_START', 'START_TO_END', 'END_TO_END', or 'END_TO_START'.")
			} else if r.Root() != other.Root() {
				c.Throw("WrongDocumentError", "The two ranges are not in the same tree.")
			}
			return pairs[how][0].Compare(pairs[how][1])
		}),
		domMethod("comparePoint", 2, func(_ *Global, r *dom.Range, c script.Call) (int, error) {
			return r.ComparePoint(boundaryArguments(c, 0))
		}),
		domMethod("isPointInRange", 2, func(_ *Global, r *dom.Range, c script.Call) (bool, error) {
			b := boundaryArguments(c, 0)
			if b.Node.Root() != r.Root() {
				return false, nil
			}
			position, err := r.ComparePoint(b)
			return position == 0, err
		}),
		script.Method("intersectsNode", 1, func(_ *Global, r *dom.Range, c script.Call) bool { return r.Intersects(nodeArgument(c, 0)) }),
		script.Method("toString", 0, func(_ *Global, r *dom.Range, _ script.Call) string { return r.String() }),
	}
}

func rangeEdits() []script.Member {
	withNode := func(name string, edit func(*dom.Range, *dom.Node) error) script.Member {
		return domAction(name, 1, func(_ *Global, r *dom.Range, c script.Call) error { return edit(r, nodeArgument(c, 0)) })
	}
	return []script.Member{
		withNode("selectNode", (*dom.Range).SelectNode), withNode("selectNodeContents", (*dom.Range).SelectContents),
		withNode("insertNode", (*dom.Range).InsertNode), withNode("surroundContents", (*dom.Range).SurroundContents),
		script.Action("collapse", 0, func(_ *Global, r *dom.Range, c script.Call) {
			if c.Bool(0) {
				r.End = r.Start
			}
			r.Start = r.End
		}),
		nodeMethod("cloneContents", 0, func(_ *Global, r *dom.Range, _ script.Call) (*dom.Node, error) { return r.CloneContents() }),
		nodeMethod("extractContents", 0, func(_ *Global, r *dom.Range, _ script.Call) (*dom.Node, error) { return r.ExtractContents() }),
		domAction("deleteContents", 0, func(_ *Global, r *dom.Range, _ script.Call) error { return r.DeleteContents() }),
		nodeMethod("createContextualFragment", 1, func(_ *Global, r *dom.Range, c script.Call) (*dom.Node, error) {
			context := r.Start.Node
			if context.IsCharacterData() && context.Parent != nil {
				context = context.Parent
			}
			return context.FragmentContext().ParseFragment(c.String(0), dom.FragmentOptions{RunScripts: true})
		}),
		script.Action("detach", 0, func(*Global, *dom.Range, script.Call) {}),
	}
}
