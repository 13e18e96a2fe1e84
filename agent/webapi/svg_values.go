package webapi

import (
	"miniagent/agent/script"
	"miniagent/dom"
)

// An svgAttribute is the value behind an object that reflects one attribute of an SVG element.
type svgAttribute struct {
	element *dom.Node
	name    string
}

func (a *svgAttribute) text() string {
	value, ok := a.element.LookupAttr(a.name)
	if !ok && a.name == "href" {
		value, _ = a.element.LookupAttrNS(dom.XLinkNamespace, a.name)
	}
	return value
}

func (a *svgAttribute) write(g *Global, text string) {
	a.element.SetAttr(a.name, text)
	g.commitDOM()
}

func svgReflection(class, name, attribute string) script.Member {
	return sameObject(name, func(g *Global, n *dom.Node) *script.Object { return g.Realm.Wrap(class, &svgAttribute{n, attribute}) })
}

func animatedString(name, attribute string) script.Member {
	return svgReflection("SVGAnimatedString", name, attribute)
}

// https://svgwg.org/svg2-draft/types.html#DOMInterfacesForReflectingSVGAttributes
func svgValueInterfaces() []script.Interface {
	text := func(_ *Global, a *svgAttribute) string { return a.text() }
	return []script.Interface{
		{Name: "SVGAnimatedString", Members: []script.Member{
			script.Attribute("baseVal", text, func(g *Global, a *svgAttribute, text string) { a.write(g, text) }),
			script.Getter("animVal", text),
		}},
		{Into: []string{"SVGAElement", "SVGUseElement", "SVGImageElement", "SVGScriptElement", "SVGTextPathElement", "SVGPatternElement", "SVGGradientElement"},
			Members: []script.Member{animatedString("href", "href")}},
		{Into: []string{"SVGAElement"}, Members: []script.Member{animatedString("target", "target")}},
	}
}
