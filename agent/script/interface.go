package script

import "slices"

// An Interface declares a Web IDL interface, mixin or namespace.
type Interface struct {
	Name   string
	Parent string
	// Into makes this a mixin or a partial interface: it has no object of its
	// own, and its members join each of these interfaces that the catalog has.
	Into []string
	// Hidden keeps the name off the global object.
	Hidden bool
	// Namespace makes a plain object, such as console, of the static members.
	Namespace bool
	Members   []Member
}

// A Catalog is the set of interfaces that one kind of global object exposes.
// It is immutable, so that one serves every realm of the process.
type Catalog struct {
	byName map[string]*definition
	all    []*definition
	global *definition
	// globals are the names that the global object gets when they are first used.
	globals     map[string]lazyGlobal
	globalNames []string
}

// A definition is an Interface with its mixins merged and its parents found.
type definition struct {
	Interface
	index int
	// lineage runs from the root interface down to this one, which makes a
	// brand check one comparison.
	lineage   []*definition
	construct *Member
	indexed   *indexedProperties
	named     *namedProperties
}

// A lazyGlobal is an interface object, or else a member of the global's interface.
type lazyGlobal struct {
	owner  *definition
	member *Member
}

// NewCatalog gathers interfaces for a global object that implements the one
// named global. It panics if they do not fit together, which is a bug in a table.
func NewCatalog(global string, lists ...[]Interface) *Catalog {
	interfaces := slices.Concat(append([][]Interface{languageInterfaces()}, lists...)...)
	c := &Catalog{byName: make(map[string]*definition, len(interfaces))}
	for _, i := range interfaces {
		if i.Into != nil {
			continue
		}
		if c.byName[i.Name] != nil {
			panic("script: interface " + i.Name + " is declared twice")
		}
		d := &definition{Interface: i, index: len(c.all)}
		d.Members = slices.Clip(d.Members)
		c.byName[i.Name] = d
		c.all = append(c.all, d)
	}
	for _, mixin := range interfaces {
		for _, name := range mixin.Into {
			if d := c.byName[name]; d != nil {
				d.Members = append(d.Members, mixin.Members...)
			}
		}
	}
	for _, d := range c.all {
		c.link(d)
	}
	c.global = c.definition(global)
	c.listGlobals()
	return c
}

// Has reports whether the catalog declares an interface.
func (c *Catalog) Has(name string) bool { return c.byName[name] != nil }

func (c *Catalog) definition(name string) *definition {
	d := c.byName[name]
	if d == nil {
		panic("script: interface " + name + " is not declared")
	}
	return d
}

func (c *Catalog) link(d *definition) {
	if d.lineage != nil {
		return
	}
	if d.Parent != "" && d.Parent != "Error" {
		parent := c.definition(d.Parent)
		c.link(parent)
		d.lineage, d.indexed, d.named = slices.Clone(parent.lineage), parent.indexed, parent.named
	}
	d.lineage = append(d.lineage, d)
	for i := range d.Members {
		switch m := &d.Members[i]; m.kind {
		case constructorMember:
			d.construct = m
		case indexedMember:
			d.indexed = m.indexed
		case namedMember:
			d.named = m.named
		}
	}
}

func (c *Catalog) listGlobals() {
	c.globals = make(map[string]lazyGlobal, len(c.all)+len(c.global.Members))
	add := func(name string, g lazyGlobal) {
		if _, listed := c.globals[name]; !listed {
			c.globalNames = append(c.globalNames, name)
		}
		c.globals[name] = g
	}
	for _, d := range c.all {
		if !d.Hidden {
			add(d.Name, lazyGlobal{owner: d})
		}
	}
	for i := range c.global.Members {
		if m := &c.global.Members[i]; m.onInstance() {
			add(m.name, lazyGlobal{c.global, m})
		}
	}
}

func (d *definition) inherits(ancestor *definition) bool {
	depth := len(ancestor.lineage)
	return len(d.lineage) >= depth && d.lineage[depth-1] == ancestor
}
