package style

import (
	_ "embed"
	"sync"

	"miniagent/dom"
	"miniagent/render/css"
)

var (
	//go:embed useragent/html.css
	htmlSheet string
	//go:embed useragent/controls.css
	controlsSheet string
	//go:embed useragent/quirks.css
	quirksSheet string
	//go:embed useragent/svg.css
	svgSheet string
)

// userAgentRules are the built-in sheets, which every engine of the process shares.
type userAgentRules struct {
	// Each list is the sheets for one kind of element. All but the first are parsed when first needed.
	html                  []*ruleSet
	controls, quirks, svg func() []*ruleSet
	features              features
}

var userAgent = sync.OnceValue(func() *userAgentRules {
	u := &userAgentRules{html: []*ruleSet{builtinRules(htmlSheet, 0)}}
	for _, active := range u.html[0].active {
		u.features.add(active.rule, false)
	}
	u.controls = sync.OnceValue(func() []*ruleSet { return []*ruleSet{u.html[0], builtinRules(controlsSheet, 1)} })
	u.quirks = sync.OnceValue(func() []*ruleSet { return append(u.controls()[:2:2], builtinRules(quirksSheet, 2)) })
	u.svg = sync.OnceValue(func() []*ruleSet { return []*ruleSet{builtinRules(svgSheet, 0)} })
	return u
})

// builtinRules parses a sheet, whose rules come after those of lower position.
func builtinRules(text string, position int) *ruleSet {
	sheet := &Sheet{}
	sheet.list = &ruleList{rules: ruleParser{sheet: sheet, source: &source{}}.topLevel(text)}
	rules := collect([]*Sheet{sheet}, css.Media{})
	rules.firstOrder = position << 16
	rules.index(0, false)
	return rules
}

func (u *userAgentRules) rulesFor(el *dom.Node, quirks bool) []*ruleSet {
	switch {
	case el.IsSVG():
		return u.svg()
	case !el.IsHTML():
		return nil
	case quirks:
		return u.quirks()
	case hasControlRules(el):
		return u.controls()
	}
	return u.html
}

// hasControlRules reports whether controls.css is about el.
func hasControlRules(el *dom.Node) bool {
	switch el.Local {
	case "input", "button", "select", "textarea", "option", "optgroup", "meter", "progress":
		return true
	}
	return false
}
