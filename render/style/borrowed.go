package style

import "miniagent/dom"

// Under gives the style that an SVG element has as a child of parent, which a
// use element or a paint server lends it.
func Under(el *dom.Node, parent *Style) *Style { return Parse(parent, el.Attr("style")) }
