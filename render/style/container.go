package style

import (
	"slices"

	"miniagent/dom"
	"miniagent/dom/csstoken"
	"miniagent/render/css"
)

// containerOf finds the nearest query container that has the name, if one is given, and is at least of the given type.
//
// https://drafts.csswg.org/css-conditional-5/#container-queries
func (e *Engine) containerOf(el *dom.Node, pseudo Pseudo, name string, least ContainerType) *Record {
	if pseudo == NoPseudo {
		el = el.FlatParent()
	}
	for ; el != nil; el = el.FlatParent() {
		r := RecordOf(el)
		if r == nil || r.Style == nil || name != "" && !slices.Contains(r.Style.ContainerName, name) {
			continue
		}
		if kind := r.Style.ContainerType; least == ContainerNormal || kind == ContainerSize || kind == least {
			r.ensureExtra().queried = true
			return r
		}
	}
	return nil
}

// containersMatch evaluates the @container rules around an entry.
func (e *Engine) containersMatch(entry *entry, el *dom.Node) bool {
	for r := entry.rule; r != nil; r = r.Parent {
		if r.Kind != ContainerRule {
			continue
		}
		container := e.containerOf(el, entry.pseudo, r.Name, containerTypeFor(r.condition))
		if container == nil {
			return false
		}
		if result, _ := css.EvaluateCondition(r.condition, func(t *csstoken.Token) css.Truth { return e.containerFeature(container, t) }); result != css.True {
			return false
		}
	}
	return true
}

// containerTypeFor gives the least type of container that can answer a query.
func containerTypeFor(condition []csstoken.Token) ContainerType {
	mentions := func(names string) bool {
		return csstoken.Contains(condition, func(t *csstoken.Token) bool {
			_, ok := (&reader{tokens: []csstoken.Token{*t}}).oneOf(names)
			return ok
		})
	}
	switch {
	case mentions("height min-height max-height block-size min-block-size max-block-size aspect-ratio min-aspect-ratio max-aspect-ratio orientation"):
		return ContainerSize
	case mentions("width min-width max-width inline-size min-inline-size max-inline-size"):
		return ContainerInlineSize
	}
	return ContainerNormal
}

func (e *Engine) containerFeature(container *Record, t *csstoken.Token) css.Truth {
	inner := t.Children
	switch {
	case t.Kind == csstoken.Function && t.Text == "style" && len(inner) > 0 && isCustomName(inner[0].Text):
		v := e.variableOf(container.Style, inner[0].Text)
		return css.TruthOf(v.valid && (len(inner) < 3 || slices.EqualFunc(csstoken.Parse(v.text), inner[2:], sameToken)))
	case container.extra.sized:
		return container.extra.containerSize.Feature(t)
	}
	return css.Unknown
}

// noteContainer keeps track of an element whose size can be queried.
func (e *Engine) noteContainer(el *dom.Node, r *Record) {
	if extra := r.ensureExtra(); !extra.isContainer {
		extra.isContainer, e.containers = true, append(e.containers, el)
	}
}

// DependsOnLayout reports whether the style of el may change when layout is brought up to date.
func (e *Engine) DependsOnLayout(el *dom.Node) bool {
	for ; el != nil && len(e.containers) > 0; el = el.FlatParent() {
		if r := RecordOf(el); r != nil && r.extra != nil && r.extra.isContainer && r.extra.queried {
			return true
		}
	}
	return false
}

// ContainersResized follows a layout. It reports whether a query container has
// another size, so that style and layout must run again.
func (e *Engine) ContainersResized() bool {
	if len(e.containers) == 0 || e.options.ContainerSize == nil {
		return false
	}
	e.containers = slices.DeleteFunc(e.containers, func(el *dom.Node) bool {
		r := RecordOf(el)
		if r == nil || r.extra == nil {
			return true
		}
		if r.Style == nil || r.Style.ContainerType == ContainerNormal {
			r.extra.isContainer, r.extra.sized = false, false
			return true
		}
		width, height, ok := e.options.ContainerSize(el)
		if r.Style.ContainerType != ContainerSize {
			height = 0
		}
		if size := (css.Media{Width: width, Height: height, Scale: 1}); ok != r.extra.sized || size != r.extra.containerSize {
			r.extra.containerSize, r.extra.sized = size, ok
			if r.extra.queried {
				e.markDirty(el, needsSubtree)
			}
		}
		return false
	})
	return e.Dirty()
}
