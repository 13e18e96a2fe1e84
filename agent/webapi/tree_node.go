package webapi

import (
	"miniagent/agent/script"
	"miniagent/dom"
)

// wrapNode is a node's object, or nil for nil.
func (g *Global) wrapNode(n *dom.Node) *script.Object {
	if n == nil {
		return nil
	}
	if object, ok := n.Script.(*script.Object); ok {
		return object
	}
	return g.bindTarget(&n.EventTarget, g.Realm.Wrap("Node", n))
}
