package webapi

import (
	"miniagent/agent/script"
	"miniagent/dom"
)

// A nodeCollection is a dom.Collection, or a value that embeds one.
type nodeCollection interface {
	Len() int
	At(index int) *dom.Node
	Named(name string) *dom.Node
	Names() []string
}

func (g *Global) staticNodeList(nodes []*dom.Node) *script.Object {
	return g.Realm.Wrap("NodeList", dom.StaticCollection(nodes))
}

func (g *Global) nodeArray(nodes []*dom.Node) *script.Object {
	return script.ArrayOf(g.Realm, nodes, g.wrapNode)
}

func nodeListAttribute(name string, list func(*dom.Node) *dom.Collection) script.Member {
	return sameObject(name, func(g *Global, n *dom.Node) *script.Object { return g.Realm.Wrap("NodeList", list(n)) })
}

func collectionAttribute(name string, list func(*dom.Node) *dom.Collection) script.Member {
	return sameObject(name, func(g *Global, n *dom.Node) *script.Object { return g.Realm.Wrap("HTMLCollection", list(n)) })
}

// collected makes a live list of what a function finds.
func collected(dependency dom.Dependency, find func(*dom.Node) []*dom.Node) func(*dom.Node) *dom.Collection {
	return func(n *dom.Node) *dom.Collection {
		return n.Collected(dependency, func() []*dom.Node { return find(n) })
	}
}

// descendantsWhere makes a live list of the elements that match.
func descendantsWhere(dependency dom.Dependency, matches func(*dom.Node) bool) func(*dom.Node) *dom.Collection {
	return func(n *dom.Node) *dom.Collection { return n.ElementsWhere(dependency, matches) }
}

// recentQueries is the latest results of one getElementsBy method on one node.
// Asking again gives the same list, with what it has found so far.
type recentQueries map[string]*script.Object

const maxRecentQueries = 32

func liveQuery(name, class string, find func(*dom.Node, string) *dom.Collection) script.Member {
	return script.Method(name, 1, func(g *Global, n *dom.Node, c script.Call) *script.Object {
		key := c.String(0)
		recent, _ := n.Kept(name).(recentQueries)
		if recent[key] == nil {
			if recent == nil || len(recent) == maxRecentQueries {
				recent = recentQueries{}
				n.Keep(name, recent)
			}
			recent[key] = g.Realm.Wrap(class, find(n, key))
		}
		return recent[key]
	})
}

func collectionMembers() []script.Member {
	return []script.Member{
		script.Indexed(func(g *Global, list nodeCollection) int {
			length := list.Len()
			g.Scope.ChargeDOM()
			return length
		}, func(g *Global, list nodeCollection, i int) *script.Object { return g.wrapNode(list.At(i)) }),
		script.Method("item", 1, func(g *Global, list nodeCollection, c script.Call) *script.Object {
			return g.wrapNode(list.At(c.Uint(0)))
		}),
	}
}

// namedItems declares namedItem and the named properties. find returns nil for an unknown name.
func namedItems[T nodeCollection](find func(*Global, T, string) *script.Object) []script.Member {
	return []script.Member{
		script.Method("namedItem", 1, func(g *Global, list T, c script.Call) *script.Object { return find(g, list, c.String(0)) }),
		script.Named(script.Names[*Global, T]{
			List: func(_ *Global, list T) []string { return list.Names() },
			Get:  func(g *Global, list T, name string) script.Value { return orNil(find(g, list, name)) },
		}),
	}
}

// orNil is a named property's value: nil if there is none.
func orNil(object *script.Object) script.Value {
	if object == nil {
		return nil
	}
	return object
}

func firstNamed(g *Global, list nodeCollection, name string) *script.Object {
	return g.wrapNode(list.Named(name))
}

// https://dom.spec.whatwg.org/#old-style-collections
func collectionInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "NodeList", Members: append(collectionMembers(), script.ValueIterable())},
		{Name: "HTMLCollection", Members: append(collectionMembers(), namedItems(firstNamed)...)},
	}
}
