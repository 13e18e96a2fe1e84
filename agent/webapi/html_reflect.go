package webapi

import (
	"math"
	"strconv"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
)

// The functions here declare properties that reflect a content attribute, which
// has the property's name in lower case unless another is given.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflect

// reflectWith declares one whose setter stores the text as it is.
func reflectWith[R any](name, attribute string, get func(*dom.Node) R) script.Member {
	return nodeAttribute(name, get, func(n *dom.Node, value string) { n.SetAttr(attribute, value) }).Costs(cost.DOMAttribute)
}

func reflectStringAs(name, attribute string) script.Member {
	return reflectWith(name, attribute, func(n *dom.Node) string { return n.Attr(attribute) })
}

func reflectString(name string) script.Member { return reflectStringAs(name, dom.LowerASCII(name)) }

func reflectStrings(names string) []script.Member { return eachName(names, reflectString) }

func setOrRemove(attribute string) func(*dom.Node, *string) {
	return func(n *dom.Node, value *string) {
		if value == nil {
			n.RemoveAttr(attribute)
		} else {
			n.SetAttr(attribute, *value)
		}
	}
}

func reflectNullable(name, attribute string) script.Member {
	return nodeAttribute(name, func(n *dom.Node) *string { return present(n.LookupAttr(attribute)) }, setOrRemove(attribute)).Costs(cost.DOMAttribute)
}

func reflectBoolAs(name, attribute string) script.Member {
	return nodeAttribute(name, func(n *dom.Node) bool { return n.HasAttr(attribute) },
		func(n *dom.Node, on bool) { n.ToggleAttr(attribute, on) }).Costs(cost.DOMAttribute)
}

func reflectBool(name string) script.Member { return reflectBoolAs(name, dom.LowerASCII(name)) }

func reflectBools(names string) []script.Member { return eachName(names, reflectBool) }

func reflectURL(name string) script.Member {
	attribute := dom.LowerASCII(name)
	return reflectWith(name, attribute, func(n *dom.Node) string {
		if ref, ok := n.LookupAttr(attribute); ok {
			return n.Doc.ResolveURL(ref)
		}
		return ""
	})
}

// reflectKeyword gives fallback for an attribute that is missing or none of the keywords.
func reflectKeyword(name, fallback string, keywords ...string) script.Member {
	attribute := dom.LowerASCII(name)
	return reflectWith(name, attribute, func(n *dom.Node) string { return n.Keyword(attribute, fallback, keywords...) })
}

// reflectSwitch is a boolean that is stored as one of two keywords.
func reflectSwitch(name, on, off string, get func(*dom.Node) bool) script.Member {
	return nodeAttribute(name, get, func(n *dom.Node, value bool) {
		if value {
			n.SetAttr(name, on)
		} else {
			n.SetAttr(name, off)
		}
	})
}

// An intRange is the values that a reflected integer may have.
type intRange struct {
	least, greatest, fallback int
	// clamps moves other values into the range, and throws refuses to set those below it.
	clamps, throws bool
}

func unsigned(fallback int) intRange { return intRange{greatest: math.MaxInt32, fallback: fallback} }

func positive(fallback int) intRange {
	return intRange{least: 1, greatest: math.MaxInt32, fallback: fallback}
}

func signed(fallback int) intRange {
	return intRange{least: math.MinInt32, greatest: math.MaxInt32, fallback: fallback}
}

func reflectInt(name string, r intRange) script.Member {
	attribute := dom.LowerASCII(name)
	return checkedAttribute(name, func(_ *Global, n *dom.Node) int {
		value, ok := n.IntAttr(attribute)
		if ok && r.clamps && value >= 0 {
			return min(max(value, r.least), r.greatest)
		} else if ok && r.least <= value && value <= r.greatest {
			return value
		}
		return r.fallback
	}, func(_ *Global, n *dom.Node, value int) error {
		if value < r.least && r.throws {
			return &dom.Exception{Name: "IndexSizeError", Message: "The value provided (" + strconv.Itoa(value) + ") is too small for " + name + "."}
		} else if value < r.least && (value < 0 || !r.clamps) {
			value = r.fallback
		}
		n.SetAttr(attribute, strconv.Itoa(value))
		return nil
	})
}

func reflectFloat(name string, get func(*dom.Node) float64) script.Member {
	return checkedAttribute(name, ofNode(get), func(_ *Global, n *dom.Node, value float64) error {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return &dom.Exception{Name: "TypeError", Message: "The provided double value is non-finite."}
		}
		n.SetAttr(name, dom.FormatNumber(value))
		return nil
	})
}

// reflectElement is an element that the attribute names by id, or that script has set.
func reflectElement(name, attribute string) script.Member {
	return checkedAttribute(name, func(g *Global, n *dom.Node) *script.Object { return g.wrapNode(n.AttrElement(attribute)) },
		func(g *Global, n *dom.Node, v script.Value) error {
			element, ok := script.Unwrap[*dom.Node](g.Realm, v)
			if !script.IsNullish(v) && (!ok || !element.IsElement()) {
				return &dom.Exception{Name: "TypeError", Message: "The provided value is not of type 'Element'."}
			}
			n.SetAttrElement(attribute, element)
			return nil
		})
}

func crossOriginMember() script.Member {
	return nodeAttribute("crossOrigin", func(n *dom.Node) *string {
		return present(n.Keyword("crossorigin", "anonymous", "use-credentials"), n.HasAttr("crossorigin"))
	}, setOrRemove("crossorigin"))
}

func referrerPolicyMember() script.Member {
	return reflectKeyword("referrerPolicy", "", "no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
		"origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url")
}

// fetchMembers are those of an element that fetches a resource.
func fetchMembers() []script.Member {
	return []script.Member{crossOriginMember(), referrerPolicyMember(), reflectKeyword("fetchPriority", "auto", "high", "low")}
}
