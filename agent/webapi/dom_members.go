package webapi

import (
	"strings"

	"miniagent/agent/script"
	"miniagent/dom"
)

// commitDOM ends a call that may have changed the tree: it charges the work and
// runs the custom elements' callbacks.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#cereactions
func (g *Global) commitDOM() {
	g.Scope.ChargeDOM()
	g.Scope.Agent.RunReactions()
}

// nodeGetter declares a read-only attribute of a node.
func nodeGetter[R any](name string, get func(*dom.Node) R) script.Member {
	return script.Getter(name, func(_ *Global, n *dom.Node) R { return get(n) })
}

// nodeLink declares a read-only attribute that is another node, or null.
func nodeLink(name string, get func(*dom.Node) *dom.Node) script.Member {
	return script.Getter(name, func(g *Global, n *dom.Node) *script.Object { return g.wrapNode(get(n)) })
}

// nodeAttribute declares an attribute whose setter changes the tree.
func nodeAttribute[R, V any](name string, get func(*dom.Node) R, set func(*dom.Node, V)) script.Member {
	return script.Attribute(name, func(_ *Global, n *dom.Node) R { return get(n) }, func(g *Global, n *dom.Node, v V) {
		set(n, v)
		g.commitDOM()
	})
}

// checkedAttribute is a nodeAttribute whose setter can fail, and whose getter may do work.
func checkedAttribute[R, V any](name string, get func(*Global, *dom.Node) R, set func(*Global, *dom.Node, V) error) script.Member {
	return script.Attribute(name, func(g *Global, n *dom.Node) R {
		result := get(g, n)
		g.Scope.ChargeDOM()
		return result
	}, func(g *Global, n *dom.Node, v V) {
		err := set(g, n, v)
		g.commitDOM()
		g.Realm.Check(err)
	})
}

// ofNode lets a method of dom.Node be the getter of a checkedAttribute.
func ofNode[R any](get func(*dom.Node) R) func(*Global, *dom.Node) R {
	return func(_ *Global, n *dom.Node) R { return get(n) }
}

// domMethod declares an operation that may change or walk the tree, and may fail.
func domMethod[T, R any](name string, required int, f func(*Global, T, script.Call) (R, error)) script.Member {
	return script.Method(name, required, func(g *Global, this T, c script.Call) R {
		result, err := f(g, this, c)
		g.commitDOM()
		c.Check(err)
		return result
	})
}

// domAction is a domMethod that returns undefined.
func domAction[T any](name string, required int, f func(*Global, T, script.Call) error) script.Member {
	return script.Action(name, required, func(g *Global, this T, c script.Call) {
		err := f(g, this, c)
		g.commitDOM()
		c.Check(err)
	})
}

// nodeCommand is a domAction that takes no arguments and cannot fail.
func nodeCommand(name string, f func(*dom.Node)) script.Member {
	return domAction(name, 0, func(_ *Global, n *dom.Node, _ script.Call) error {
		f(n)
		return nil
	})
}

// nodeMethod is a domMethod that returns a node, or null.
func nodeMethod[T any](name string, required int, f func(*Global, T, script.Call) (*dom.Node, error)) script.Member {
	return script.Method(name, required, func(g *Global, this T, c script.Call) *script.Object {
		result, err := f(g, this, c)
		g.commitDOM()
		c.Check(err)
		return g.wrapNode(result)
	})
}

// sameObject declares an attribute whose value is made once for a node.
func sameObject(name string, create func(*Global, *dom.Node) *script.Object) script.Member {
	return script.Getter(name, keptObject(name, create))
}

func keptObject(name string, create func(*Global, *dom.Node) *script.Object) func(*Global, *dom.Node) *script.Object {
	return func(g *Global, n *dom.Node) *script.Object {
		object, ok := n.Kept(name).(*script.Object)
		if !ok {
			object = create(g, n)
			n.Keep(name, object)
		}
		return object
	}
}

// eachName makes a member of each word in names.
func eachName(names string, member func(name string) script.Member) []script.Member {
	members := make([]script.Member, 0, strings.Count(names, " ")+1)
	for name := range strings.FieldsSeq(names) {
		members = append(members, member(name))
	}
	return members
}

func nodeArgument(c script.Call, i int) *dom.Node { return script.Arg[*dom.Node](c, i, "Node") }

func nullableNodeArgument(c script.Call, i int) *dom.Node {
	return script.NullableArg[*dom.Node](c, i, "Node")
}

// emptyAsNull is for the strings that the DOM keeps as "" where script sees null.
func emptyAsNull(s string) *string { return present(s, s != "") }

func present(s string, ok bool) *string {
	if !ok {
		return nil
	}
	return &s
}

// nullAsEmpty converts a string for which null, but not undefined, means "".
func nullAsEmpty(v script.Value) string {
	if v == script.Null() {
		return ""
	}
	return script.ToString(v)
}

func orEmpty(s *string) string {
	if s == nil {
		return ""
	}
	return *s
}
