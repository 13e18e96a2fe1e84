package selector

import (
	"math"

	"miniagent/dom"
)

// FeatureKind says what a Feature is. The kinds up to ID can serve as keys, the most telling last.
type FeatureKind uint8

const (
	Any       FeatureKind = iota // nothing in particular
	Type                         // Name, in lower case
	Attribute                    // Name, in lower case
	Class                        // Name
	ID                           // Name
	State                        // State
	Control                      // a pseudo-class that follows from attributes or a form control's value
	Locale                       // :lang or :dir, which are inherited
	Structure                    // the place among siblings, or emptiness
	Has                          // the result of :has
)

// A Feature is something about an element that selectors can test.
type Feature struct {
	Name  string
	State dom.State
	Kind  FeatureKind
}

func (s *simple) feature() Feature {
	switch s.kind {
	case typeSelector:
		return Feature{Kind: Type, Name: s.name}
	case idSelector:
		return Feature{Kind: ID, Name: s.name}
	case classSelector:
		return Feature{Kind: Class, Name: s.name}
	case attributeSelector:
		return Feature{Kind: Attribute, Name: s.name}
	case partSelector:
		return Feature{Kind: Attribute, Name: "part"}
	case stateSelector:
		if s.pseudo.state != 0 {
			return Feature{Kind: State, State: s.pseudo.state}
		}
		return Feature{Kind: s.pseudo.depends}
	case customStateSelector:
		return Feature{Kind: State, State: dom.CustomStates}
	case langSelector, dirSelector:
		return Feature{Kind: Locale}
	case nthSelector:
		return Feature{Kind: Structure}
	case hasSelector:
		return Feature{Kind: Has}
	}
	return Feature{}
}

func (c *compound) key() (best Feature) {
	for i := range c.simples {
		s := &c.simples[i]
		f := s.feature()
		if s.kind == isSelector && len(s.list) == 1 {
			f = s.list[0].Key()
		}
		if f.Kind <= ID && f.Kind > best.Kind {
			best = f
		}
	}
	return best
}

// Key is the most telling feature that every element which c selects must have.
func (c *Complex) Key() Feature { return c.subject().key() }

// AncestorKeys yields a feature for each ancestor that a selected element must have.
func (c *Complex) AncestorKeys(yield func(Feature) bool) {
	for i := len(c.compounds) - 1; i > 0; i-- {
		if joint := c.compounds[i].joint; joint != descendant && joint != child {
			continue
		}
		if key := c.compounds[i-1].key(); key.Kind != Any && key.Kind != Attribute && !yield(key) {
			return
		}
	}
}

// Crossing says how a selector reaches an element outside its own tree.
type Crossing uint8

const (
	NoCrossing Crossing = iota
	ToSlotted
	ToPart
)

// Crosses says where the elements that c selects are.
func (c *Complex) Crosses() Crossing {
	switch {
	case len(c.compounds) == 0:
		return NoCrossing
	case c.subject().joint == slotted:
		return ToSlotted
	case c.subject().joint == part:
		return ToPart
	}
	return NoCrossing
}

// SelectsHost reports whether c may select the host of its tree.
func (c *Complex) SelectsHost() bool {
	for _, s := range c.subject().simples {
		if s.kind == hostSelector || s.kind == hostContextSelector {
			return true
		}
		for i := 0; s.kind == isSelector && i < len(s.list); i++ {
			if s.list[i].SelectsHost() {
				return true
			}
		}
	}
	return false
}

// AllSiblings is the sibling distance of the ~ combinator.
const AllSiblings = math.MaxInt32

// A reach is where combinators lead: across at most so many siblings, and then perhaps down.
type reach struct {
	siblings int
	descends bool
}

func (r reach) then(joint combinator) reach {
	switch joint {
	case nextSibling:
		return r.plus(reach{siblings: 1})
	case laterSibling:
		return r.plus(reach{siblings: AllSiblings})
	}
	return r.plus(reach{descends: true})
}

func (r reach) plus(next reach) reach {
	if r.descends {
		return r
	}
	return reach{siblings: min(r.siblings+next.siblings, AllSiblings), descends: next.descends}
}

// A Dependency says which elements may start or stop matching a selector when
// a Feature of some element changes. With no other field set, it is that element.
type Dependency struct {
	Feature Feature
	// Siblings, if not 0, moves to at most that many following siblings; with
	// AllSiblings, to any sibling. Descendants then moves to their descendants.
	Siblings    int
	Descendants bool
	// InHas says instead that the result of :has may change for the element's
	// ancestors and for their and its earlier siblings.
	InHas bool
	// Anywhere says instead that any element may be affected.
	Anywhere bool
}

// Dependencies yields what c depends on.
func (c *Complex) Dependencies(yield func(Dependency)) { c.dependencies(reach{}, Dependency{}, yield) }

// dependencies walks c, whose subject is at the given reach from the outermost subject.
func (c *Complex) dependencies(to reach, within Dependency, yield func(Dependency)) {
	for i := len(c.compounds) - 1; i >= 0; i-- {
		compound := &c.compounds[i]
		d := within
		d.Siblings, d.Descendants = to.siblings, to.descends
		for j := range compound.simples {
			s := &compound.simples[j]
			if d.Feature = s.feature(); d.Feature.Kind > Type {
				yield(d)
			}
			if s.arguments != nil {
				s.argumentDependencies(to, within, yield)
			}
		}
		if i > 0 && compound.joint.isSibling() {
			d.Feature = Feature{Kind: Structure}
			yield(d)
		}
		to = reach{}.then(compound.joint).plus(to)
	}
}

func (s *simple) argumentDependencies(to reach, within Dependency, yield func(Dependency)) {
	for _, argument := range s.list {
		inner, to := within, to
		// Inside :has, a nested combinator can look outside the anchor's subtree.
		inner.Anywhere = within.Anywhere || within.InHas && (len(argument.compounds) > 1 || s.kind == nthSelector)
		switch s.kind {
		case hasSelector:
			inner.InHas = true
		case hostContextSelector:
			argument.dependencies(reach{descends: true}, inner, yield)
		case nthSelector:
			to = reach{siblings: AllSiblings, descends: to.descends}
		}
		argument.dependencies(to, inner, yield)
	}
}
