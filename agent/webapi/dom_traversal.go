package webapi

import (
	"math"

	"miniagent/agent/script"
	"miniagent/dom"
)

// A traversal is the value behind a TreeWalker or a NodeIterator.
type traversal struct {
	*dom.Traversal
	filter   *script.Object
	walker   *dom.TreeWalker
	iterator *dom.NodeIterator
}

func traversalArguments(g *Global, c script.Call) (t dom.Traversal, filter *script.Object) {
	t = dom.Traversal{Root: nodeArgument(c, 0), Show: math.MaxUint32}
	if c.Has(1) {
		t.Show = script.ToUnsignedLong(c.Arg(1))
	}
	filter, ok := c.Arg(2).(*script.Object)
	if ok {
		t.Filter = g.nodeFilter(filter)
	} else if !script.IsNullish(c.Arg(2)) {
		c.ThrowTypeError("parameter 3 is not of type 'Object'.")
	}
	return t, filter
}

// https://dom.spec.whatwg.org/#concept-node-filter
func (g *Global) nodeFilter(filter *script.Object) func(*dom.Node) dom.Verdict {
	function, active := g.Realm.Callback(filter), false
	return func(n *dom.Node) dom.Verdict {
		if active {
			g.Realm.Throw("InvalidStateError", "Filter function can't be recursive")
		}
		active = true
		defer func() { active = false }()
		accept, this := function, script.Undefined()
		if accept == nil {
			if accept, this = g.Realm.Callback(filter.Get("acceptNode")), filter; accept == nil {
				g.Realm.ThrowTypeError("The provided callback's acceptNode is not a function.")
			}
		}
		return dom.Verdict(uint16(script.ToUnsignedLong(accept.Invoke(this, g.wrapNode(n)))))
	}
}

// https://dom.spec.whatwg.org/#traversal
func traversalInterfaces() []script.Interface {
	move := func(name string, step func(*traversal) *dom.Node) script.Member {
		return nodeMethod(name, 0, func(_ *Global, t *traversal, _ script.Call) (*dom.Node, error) { return step(t), nil })
	}
	bit := 0
	filterConstants := append(
		eachName("ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY PROCESSING_INSTRUCTION COMMENT DOCUMENT DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION",
			func(name string) script.Member {
				bit++
				return script.Constant("SHOW_"+name, 1<<(bit-1))
			}),
		script.Constant("SHOW_ALL", math.MaxUint32),
		script.Constant("FILTER_ACCEPT", int(dom.Accept)), script.Constant("FILTER_REJECT", int(dom.Reject)), script.Constant("FILTER_SKIP", int(dom.Skip)))
	return []script.Interface{
		{Name: "NodeFilter", Members: filterConstants},
		{Into: []string{"Document"}, Members: []script.Member{
			script.Method("createTreeWalker", 1, func(g *Global, _ *dom.Node, c script.Call) *script.Object {
				t, filter := traversalArguments(g, c)
				walker := &dom.TreeWalker{Traversal: t, Current: t.Root}
				return g.Realm.Wrap("TreeWalker", &traversal{Traversal: &walker.Traversal, filter: filter, walker: walker})
			}),
			script.Method("createNodeIterator", 1, func(g *Global, _ *dom.Node, c script.Call) *script.Object {
				t, filter := traversalArguments(g, c)
				iterator := dom.NewNodeIterator(t)
				return g.Realm.Wrap("NodeIterator", &traversal{Traversal: &iterator.Traversal, filter: filter, iterator: iterator})
			}),
		}},
		{Into: []string{"TreeWalker", "NodeIterator"}, Members: []script.Member{
			script.Getter("root", func(g *Global, t *traversal) *script.Object { return g.wrapNode(t.Root) }),
			script.Getter("whatToShow", func(_ *Global, t *traversal) int { return int(t.Show) }),
			script.Getter("filter", func(_ *Global, t *traversal) *script.Object { return t.filter }),
		}},
		{Name: "TreeWalker", Members: []script.Member{
			script.Attribute("currentNode", func(g *Global, t *traversal) *script.Object { return g.wrapNode(t.walker.Current) },
				func(g *Global, t *traversal, v script.Value) {
					n, ok := script.Unwrap[*dom.Node](g.Realm, v)
					if !ok {
						g.Realm.ThrowTypeError("Failed to set the 'currentNode' property on 'TreeWalker': Failed to convert value to 'Node'.")
					}
					t.walker.Current = n
				}),
			move("parentNode", func(t *traversal) *dom.Node { return t.walker.Parent() }),
			move("firstChild", func(t *traversal) *dom.Node { return t.walker.Child(true) }),
			move("lastChild", func(t *traversal) *dom.Node { return t.walker.Child(false) }),
			move("previousSibling", func(t *traversal) *dom.Node { return t.walker.Sibling(false) }),
			move("nextSibling", func(t *traversal) *dom.Node { return t.walker.Sibling(true) }),
			move("previousNode", func(t *traversal) *dom.Node { return t.walker.Previous() }),
			move("nextNode", func(t *traversal) *dom.Node { return t.walker.Next() }),
		}},
		{Name: "NodeIterator", Members: []script.Member{
			script.Getter("referenceNode", func(g *Global, t *traversal) *script.Object { return g.wrapNode(t.iterator.Reference) }),
			script.Getter("pointerBeforeReferenceNode", func(_ *Global, t *traversal) bool { return t.iterator.Before }),
			move("nextNode", func(t *traversal) *dom.Node { return t.iterator.Step(true) }),
			move("previousNode", func(t *traversal) *dom.Node { return t.iterator.Step(false) }),
			script.Action("detach", 0, func(*Global, *traversal, script.Call) {}),
		}},
	}
}
