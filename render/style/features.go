package style

import (
	"miniagent/dom"
	"miniagent/dom/selector"
)

// A keySet selects the elements that have any of its keys. The nil set selects none.
type keySet struct {
	all  bool
	keys [selector.ID + 1]map[string]bool
}

var everyElement = &keySet{all: true}

func addKey(set **keySet, key selector.Feature, quirks bool) {
	if *set == nil {
		*set = new(keySet)
	}
	(*set).add(key, quirks)
}

func (s *keySet) add(key selector.Feature, quirks bool) {
	if key.Kind == selector.Any {
		s.all = true
	} else {
		put(&s.keys[key.Kind], foldKey(key.Name, quirks), true)
	}
}

// addSubjects adds what the selectors of a style rule may select.
func (s *keySet) addSubjects(r *Rule, quirks bool) {
	for _, c := range r.styleRule().selectors {
		s.add(c.Key(), quirks)
	}
}

func (s *keySet) isEmpty() bool {
	return !s.all && len(s.keys[selector.Type])+len(s.keys[selector.Attribute])+len(s.keys[selector.Class])+len(s.keys[selector.ID]) == 0
}

func (s *keySet) selects(el *dom.Node) bool {
	if s == nil {
		return false
	}
	quirks := el.Doc.Quirks
	if s.all || s.keys[selector.Type][foldKey(el.Local, el.Tag == 0)] || s.keys[selector.ID][foldKey(el.ID(), quirks)] {
		return true
	}
	if classes := s.keys[selector.Class]; classes != nil {
		for _, class := range el.Classes() {
			if classes[foldKey(class, quirks)] {
				return true
			}
		}
	}
	if attributes := s.keys[selector.Attribute]; attributes != nil {
		for name := range el.AttributeNames {
			if attributes[dom.LowerASCII(name)] {
				return true
			}
		}
	}
	return false
}

// An invalidationSet says which elements to restyle when one feature of an element changes.
type invalidationSet struct {
	self, descendants *keySet
	// siblings applies to at most distance following siblings.
	siblings *invalidationSet
	distance int
	// inHas and anywhere are as in selector.Dependency.
	inHas, anywhere bool
}

// features has a set for each thing that some selector tests. It only grows.
type features struct {
	named map[selector.Feature]*invalidationSet
}

func attributeFeature(name string) selector.Feature {
	return selector.Feature{Kind: selector.Attribute, Name: name}
}

func (f *features) add(r *Rule, quirks bool) {
	for _, c := range r.styleRule().selectors {
		subject := c.Key()
		c.Dependencies(func(d selector.Dependency) {
			d.Feature.Name = foldKey(d.Feature.Name, quirks)
			set := f.named[d.Feature]
			if set == nil {
				if set = new(invalidationSet); f.named == nil {
					f.named = map[selector.Feature]*invalidationSet{}
				}
				f.named[d.Feature] = set
			}
			set.add(d, subject, quirks)
		})
	}
}

func (s *invalidationSet) add(d selector.Dependency, subject selector.Feature, quirks bool) {
	if d.Anywhere || d.InHas {
		s.anywhere, s.inHas = s.anywhere || d.Anywhere, s.inHas || d.InHas
		return
	}
	if d.Siblings == 0 && !d.Descendants && d.Feature.Kind <= selector.ID {
		// The element may just have lost the very key that would select it.
		s.self = everyElement
		return
	}
	if d.Siblings > 0 {
		if s.distance = max(s.distance, d.Siblings); s.siblings == nil {
			s.siblings = new(invalidationSet)
		}
		s = s.siblings
	}
	if d.Descendants {
		addKey(&s.descendants, subject, quirks)
	} else {
		addKey(&s.self, subject, quirks)
	}
}
