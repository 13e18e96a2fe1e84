package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

// https://dom.spec.whatwg.org/#interface-shadowroot
func shadowInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "ShadowRoot", Parent: "DocumentFragment", Members: append(eventHandlers("slotchange"),
			nodeLink("host", (*dom.Node).Host),
			nodeGetter("mode", func(n *dom.Node) string { return n.ShadowOptions().Mode() }),
			nodeGetter("delegatesFocus", func(n *dom.Node) bool { return n.ShadowOptions().DelegatesFocus }),
			nodeGetter("clonable", func(n *dom.Node) bool { return n.ShadowOptions().Clonable }),
			nodeGetter("serializable", func(n *dom.Node) bool { return n.ShadowOptions().Serializable }),
			nodeGetter("slotAssignment", func(n *dom.Node) string {
				if n.ShadowOptions().ManualSlots {
					return "manual"
				}
				return "named"
			}),
		)},
		{Into: []string{"Document", "ShadowRoot"}, Members: []script.Member{nodeLink("activeElement", (*dom.Node).ActiveElement)}},
		{Into: []string{"Element"}, Members: []script.Member{
			nodeMethod("attachShadow", 1, attachShadow),
			nodeLink("shadowRoot", func(n *dom.Node) *dom.Node { return ifOpen(n.ShadowRoot()) }),
		}},
		{Into: []string{"Element", "Text"}, Members: []script.Member{
			nodeLink("assignedSlot", func(n *dom.Node) *dom.Node { return ifOpen(n.AssignedSlot()) }),
		}},
	}
}

// ifOpen hides a node of a closed shadow tree. n may be nil.
func ifOpen(n *dom.Node) *dom.Node {
	if n == nil || n.Root().ShadowOptions().Closed {
		return nil
	}
	return n
}

func attachShadow(g *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
	init := c.Dictionary(0)
	if !init.Has("mode") {
		c.ThrowTypeError("Failed to read the 'mode' property from 'ShadowRootInit': Required member is undefined.")
	}
	options := dom.ShadowOptions{
		Clonable: init.Bool("clonable"), DelegatesFocus: init.Bool("delegatesFocus"),
		Closed: init.Enum("mode", "ShadowRootMode", "open", "closed") == "closed", Serializable: init.Bool("serializable"),
		ManualSlots: init.Enum("slotAssignment", "SlotAssignmentMode", "named", "manual") == "manual",
	}
	if class := g.dom.registry.classOf(n); class != nil && slices.Contains(class.disabled, "shadow") {
		c.Throw("NotSupportedError", "attachShadow() is disabled by disabledFeatures static field.")
	}
	return n.AttachShadow(options)
}

// https://html.spec.whatwg.org/multipage/scripting.html#the-slot-element
func slotMembers() []script.Member {
	assigned := func(name string, skip func(*dom.Node) bool) script.Member {
		return script.Method(name, 0, func(g *Global, n *dom.Node, c script.Call) *script.Object {
			return g.nodeArray(slices.DeleteFunc(n.AssignedNodes(c.Dictionary(0).Bool("flatten")), skip))
		})
	}
	return []script.Member{
		assigned("assignedNodes", func(*dom.Node) bool { return false }),
		assigned("assignedElements", (*dom.Node).IsText),
		script.Action("assign", 0, func(_ *Global, n *dom.Node, c script.Call) {
			nodes := make([]*dom.Node, len(c.Args))
			for i := range nodes {
				nodes[i] = nodeArgument(c, i)
			}
			n.Assign(nodes)
		}),
	}
}
