package style

import "miniagent/dom"

// Under gives the style that an SVG element has as a child of parent, which a
// use element or a paint server lends it.
func Under(el *dom.Node, parent *Style) *Style {
	root := RecordOf(el.Doc.DocumentElement())
	if root == nil || root.matched == nil {
		return Parse(parent, el.Attr("style"))
	}
	e := root.matched.engine
	defer e.endMatching()
	matched := (&matching{Engine: e, element: el, ancestors: &anyAncestors}).run()
	return e.compute(el, matched, e.inlineOf(el), parent, placement{}).style
}
