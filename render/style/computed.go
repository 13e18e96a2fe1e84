package style

import (
	"maps"
	"slices"

	"miniagent/dom"
)

// A UsedValue gives the resolved value of a physical longhand where that is not the computed one.
type UsedValue func(name string) (text string, ok bool)

// Value serializes a property of a style, as getComputedStyle does. Used may be nil.
//
// https://drafts.csswg.org/cssom/#resolved-values
func (e *Engine) Value(s *Style, name string, used UsedValue) string {
	if isCustomName(name) {
		return e.variableOf(s, name).text
	}
	target := lookup(name)
	if target.longhand != nil {
		return target.longhand.resolved(s, used)
	}
	if target.shorthand == nil || target.shorthand.name == "all" {
		return ""
	}
	values := make([]string, len(target.shorthand.longhands))
	for i, p := range target.shorthand.longhands {
		values[i] = p.resolved(s, used)
	}
	return target.shorthand.join(target.shorthand.longhands, values, true)
}

func (p *property) resolved(s *Style, used UsedValue) string {
	p = p.in(s.Direction)
	if used != nil {
		if text, ok := used(p.name); ok {
			return text
		}
	}
	if p.shown != nil {
		return p.shown(s)
	}
	return p.format(s)
}

// PhysicalLonghands names what a property stands for in a style.
func PhysicalLonghands(s *Style, name string, yield func(string)) {
	for _, p := range lookup(name).longhands() {
		yield(p.in(s.Direction).name)
	}
}

// CustomNames lists the custom properties that have a value in a style.
func (e *Engine) CustomNames(s *Style) []string {
	names := map[string]bool{}
	for _, table := range [...]*customProperties{s.custom, s.ownCustom} {
		for ; table != nil; table = table.inherited {
			for name := range table.values {
				names[name] = true
			}
		}
	}
	maps.DeleteFunc(names, func(name string, _ bool) bool { return !e.variableOf(s, name).valid })
	return slices.Sorted(maps.Keys(names))
}

// IsStale reports whether a Recalc might change the style of el. As in Chromium,
// reading one element's style leaves changes elsewhere for later.
func (e *Engine) IsStale(el *dom.Node) bool {
	if !e.Dirty() {
		return false
	}
	if len(e.pending)+len(e.staleScopes) > 0 {
		return true
	}
	for ; el != nil; el = el.FlatParent() {
		if r := RecordOf(el); r != nil && r.need != needsNothing {
			return true
		}
	}
	return false
}

// IsItem reports whether an element is the child of a flex or grid container.
func IsItem(el *dom.Node) bool {
	above := RecordOf(el.FlatParent())
	return above != nil && above.blockifiesChildren
}
