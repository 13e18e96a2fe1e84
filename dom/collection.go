package dom

import (
	"math"
	"slices"
)

// A Collection is a list of nodes that follows the tree. It finds its nodes
// only as far as they are asked for, and again only after a change that could
// alter them, so that a loop over it takes linear time.
type Collection struct {
	root       *Node
	dependency Dependency
	// Either next finds the nodes one by one, or collect finds them all.
	next    func(after *Node) *Node
	collect func() []*Node

	version  uint64
	nodes    []*Node
	complete bool

	names        map[string]*Node
	namesVersion uint64
}

// A Dependency says which changes can alter a Collection.
type Dependency uint8

// Each dependency includes those before it.
const (
	OnNothing Dependency = iota
	onChildren
	onChildElements
	OnElements
	OnClasses
	OnAttributes
)

// StaticCollection never changes.
func StaticCollection(nodes []*Node) *Collection { return &Collection{nodes: nodes, complete: true} }

// ChildNodes is the live list of n's children.
func (n *Node) ChildNodes() *Collection {
	return &Collection{root: n, dependency: onChildren, next: func(after *Node) *Node {
		if after == nil {
			return n.FirstChild
		}
		return after.NextSibling
	}}
}

// ChildElements is the live list of n's children that are elements.
func (n *Node) ChildElements() *Collection {
	return &Collection{root: n, dependency: onChildElements, next: func(after *Node) *Node {
		if after == nil {
			return n.FirstElementChild()
		}
		return after.NextElementSibling()
	}}
}

// ElementsWhere is the live list of n's descendants that match.
func (n *Node) ElementsWhere(dependency Dependency, matches func(*Node) bool) *Collection {
	return &Collection{root: n, dependency: dependency, next: func(d *Node) *Node {
		if d == nil {
			d = n
		}
		for d = d.Following(n); d != nil; d = d.Following(n) {
			if d.Type == ElementNode {
				if n.Doc.Agent.Work.Visited++; matches(d) {
					break
				}
			}
		}
		return d
	}}
}

// Collected is the live list of what collect returns.
func (n *Node) Collected(dependency Dependency, collect func() []*Node) *Collection {
	return &Collection{root: n, dependency: dependency, collect: collect}
}

// ElementsByTagName is getElementsByTagName.
func (n *Node) ElementsByTagName(name string) *Collection {
	lower := name
	if !n.Doc.XML {
		lower = LowerASCII(name)
	}
	return n.ElementsWhere(OnElements, func(e *Node) bool {
		if e.IsHTML() {
			return name == "*" || e.QualifiedName() == lower
		}
		return name == "*" || e.QualifiedName() == name
	})
}

// ElementsByTagNameNS is getElementsByTagNameNS.
func (n *Node) ElementsByTagNameNS(namespace, local string) *Collection {
	return n.ElementsWhere(OnElements, func(e *Node) bool {
		return (namespace == "*" || e.Namespace == namespace) && (local == "*" || e.Local == local)
	})
}

// ElementsByClassName is getElementsByClassName.
func (n *Node) ElementsByClassName(names string) *Collection {
	classes := SplitTokens(names)
	return n.ElementsWhere(OnClasses, func(e *Node) bool {
		for _, class := range classes {
			if !e.HasClass(class) {
				return false
			}
		}
		return len(classes) > 0
	})
}

// versionFor is never zero, and changes with whatever the dependency covers.
func (c *Collection) versionFor(dependency Dependency) uint64 {
	a := c.root.Doc.Agent
	switch dependency {
	case onChildren, onChildElements:
		return 1 + uint64(c.root.childVersion)
	case OnAttributes:
		return 1 + a.version
	}
	// Building a detached tree leaves the document's collections alone.
	version := a.documentElementsVersion
	if !c.root.IsConnected() {
		version = a.elementsVersion
	}
	if dependency == OnClasses {
		version = max(version, a.classesVersion)
	}
	return 1 + version
}

// find makes sure that nodes has the one at an index, if there is such a node.
func (c *Collection) find(index int) {
	if c.dependency == OnNothing {
		return
	}
	if version := c.versionFor(c.dependency); version != c.version {
		clear(c.nodes)
		c.version, c.nodes, c.complete = version, c.nodes[:0], false
	}
	if c.collect != nil && !c.complete {
		c.nodes, c.complete = c.collect(), true
		c.root.Doc.Agent.Work.Visited += len(c.nodes)
	}
	for !c.complete && len(c.nodes) <= index {
		var last *Node
		if len(c.nodes) > 0 {
			last = c.nodes[len(c.nodes)-1]
		}
		if next := c.next(last); next != nil {
			c.nodes = append(c.nodes, next)
		} else {
			c.complete = true
		}
	}
}

// Nodes lists them all. The slice is valid until the tree changes.
func (c *Collection) Nodes() []*Node {
	c.find(math.MaxInt)
	return c.nodes
}

// Len is the number of nodes.
func (c *Collection) Len() int {
	switch c.dependency {
	case onChildren:
		return c.root.ChildCount()
	case onChildElements:
		return c.root.ChildElementCount()
	}
	return len(c.Nodes())
}

// At is the node at an index, or nil.
func (c *Collection) At(index int) *Node {
	switch {
	case c.dependency == onChildren && index == c.Len()-1:
		return c.root.LastChild
	case c.dependency == onChildElements && index == c.Len()-1:
		return c.root.LastElementChild()
	}
	if c.find(index); index < 0 || index >= len(c.nodes) {
		return nil
	}
	return c.nodes[index]
}

// Named is the first element with an id or name, or nil.
func (c *Collection) Named(name string) *Node {
	if c.root == nil {
		return nil
	}
	if version := c.versionFor(OnAttributes); version != c.namesVersion {
		c.names, c.namesVersion = map[string]*Node{}, version
		for _, e := range slices.Backward(c.Nodes()) {
			for _, key := range e.itemNames() {
				if key != "" {
					c.names[key] = e
				}
			}
		}
	}
	return c.names[name]
}

// AllNamed lists the elements with an id or name.
func (c *Collection) AllNamed(name string) []*Node {
	var named []*Node
	for _, e := range c.Nodes() {
		if names := e.itemNames(); name != "" && slices.Contains(names[:], name) {
			named = append(named, e)
		}
	}
	return named
}

// Names lists the elements' ids and names, with repeats.
func (c *Collection) Names() []string {
	var names []string
	for _, e := range c.Nodes() {
		for _, name := range e.itemNames() {
			if name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

func (n *Node) itemNames() [2]string {
	if !n.IsHTML() {
		return [2]string{n.id}
	}
	return [2]string{n.id, n.Attr("name")}
}

// noteChildChange dates the collections that a child's coming or going affects.
func (n *Node) noteChildChange(child *Node) {
	a := n.Doc.Agent
	a.version++
	n.childVersion++
	if child.Type == ElementNode {
		if a.elementsVersion = a.version; n.IsConnected() {
			a.documentElementsVersion = a.version
		}
	}
}
