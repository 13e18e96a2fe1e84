package webapi

import (
	"slices"
	"strings"

	"miniagent/agent/script"
	"miniagent/dom"
)

// An svgFamily is the SVG elements whose interfaces have one parent.
type svgFamily struct{ parent, tags string }

// https://svgwg.org/svg2-draft/idlindex.html
var svgFamilies = [...]svgFamily{
	{"SVGGeometryElement", "circle ellipse line path polygon polyline rect"},
	{"SVGGraphicsElement", "a defs foreignObject g image svg switch symbol use"},
	{"SVGTextPositioningElement", "text tspan"},
	{"SVGTextContentElement", "textPath"},
	{"SVGGradientElement", "linearGradient radialGradient"},
	{"SVGElement", "animate animateMotion animateTransform clipPath desc filter marker mask metadata pattern script set stop style title view " +
		"feBlend feColorMatrix feComposite feDropShadow feFlood feGaussianBlur feMerge feMergeNode feOffset"},
}

func svgClassName(tag string) string {
	switch {
	case tag == "svg":
		return "SVGSVGElement"
	case tag == "tspan":
		return "SVGTSpanElement"
	case strings.HasPrefix(tag, "fe"):
		return "SVGFE" + tag[2:] + "Element"
	}
	return "SVG" + dom.UpperASCII(tag[:1]) + tag[1:] + "Element"
}

func interfaceOfSVGElement(local string) string {
	for _, family := range svgFamilies {
		for tag := range strings.FieldsSeq(family.tags) {
			if tag == local {
				return svgClassName(tag)
			}
		}
	}
	return "SVGElement"
}

func svgInterfaces() []script.Interface {
	viewport := func(n *dom.Node) *dom.Node {
		for n = n.ParentOrHost(); n != nil && (n.Local != "svg" || !n.IsSVG()); {
			n = n.ParentOrHost()
		}
		return n
	}
	list := []script.Interface{
		{Name: "SVGElement", Parent: "Element", Members: []script.Member{
			animatedString("className", "class"), nodeLink("ownerSVGElement", viewport), nodeLink("viewportElement", viewport),
		}},
		{Name: "SVGGraphicsElement", Parent: "SVGElement"},
		{Name: "SVGGeometryElement", Parent: "SVGGraphicsElement"},
		{Name: "SVGTextContentElement", Parent: "SVGGraphicsElement"},
		{Name: "SVGTextPositioningElement", Parent: "SVGTextContentElement"},
		{Name: "SVGGradientElement", Parent: "SVGElement"},
	}
	for _, family := range svgFamilies {
		for tag := range strings.FieldsSeq(family.tags) {
			list = append(list, script.Interface{Name: svgClassName(tag), Parent: family.parent})
		}
	}
	return slices.Concat(list, svgValueInterfaces())
}
