package selector

import (
	"slices"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
)

// A pseudoClass is one row of the table of pseudo-classes that take no arguments.
type pseudoClass struct {
	name    string
	state   dom.State // it matches in this state, or else by test
	test    func(*Matcher, *dom.Node) bool
	depends FeatureKind
}

func (p *pseudoClass) matches(m *Matcher, el *dom.Node) bool {
	if p.test == nil {
		return el.Has(p.state)
	}
	return p.test(m, el)
}

var noNamespace = pseudoClass{test: func(_ *Matcher, el *dom.Node) bool { return el.Namespace == "" }}

var pseudoClasses = [...]pseudoClass{
	{name: "hover", state: dom.Hover},
	{name: "focus", state: dom.Focus},
	{name: "active", state: dom.Active},
	{name: "focus-visible", state: dom.FocusVisible},
	{name: "focus-within", state: dom.FocusWithin},
	{name: "target", state: dom.Target},
	{name: "checked", state: dom.Checked},
	{name: "modal", state: dom.Modal},
	{name: "popover-open", state: dom.PopoverOpen},
	{name: "defined", state: dom.Undefined, test: func(_ *Matcher, el *dom.Node) bool { return !el.Has(dom.Undefined) }},

	{name: "root", test: func(_ *Matcher, el *dom.Node) bool { return el.Parent == &el.Doc.Node }},
	{name: "scope", test: func(m *Matcher, el *dom.Node) bool {
		return el == m.scope || m.scope == nil && el.Parent == &el.Doc.Node
	}},
	{name: "empty", depends: Structure, test: (*Matcher).isEmpty},
	{name: "first-child", depends: Structure, test: (*Matcher).isFirstChild},
	{name: "last-child", depends: Structure, test: (*Matcher).isLastChild},
	{name: "only-child", depends: Structure, test: func(m *Matcher, el *dom.Node) bool { return m.isFirstChild(el) && m.isLastChild(el) }},
	{name: "first-of-type", depends: Structure, test: (*Matcher).isFirstOfType},
	{name: "last-of-type", depends: Structure, test: (*Matcher).isLastOfType},
	{name: "only-of-type", depends: Structure, test: func(m *Matcher, el *dom.Node) bool { return m.isFirstOfType(el) && m.isLastOfType(el) }},

	{name: "link", depends: Control, test: isLink},
	{name: "any-link", depends: Control, test: isLink},
	{name: "-webkit-any-link", depends: Control, test: isLink},
	{name: "open", depends: Control, test: func(_ *Matcher, el *dom.Node) bool {
		return (el.Is(atom.Details) || el.Is(atom.Dialog)) && el.HasAttr("open")
	}},
	{name: "disabled", depends: Control, test: func(_ *Matcher, el *dom.Node) bool { return el.IsDisabled() }},
	{name: "enabled", depends: Control, test: func(_ *Matcher, el *dom.Node) bool { return el.CanBeDisabled() && !el.IsDisabled() }},
	{name: "required", depends: Control, test: func(_ *Matcher, el *dom.Node) bool { return el.IsRequired() }},
	{name: "optional", depends: Control, test: func(_ *Matcher, el *dom.Node) bool { return el.IsOptional() }},
	{name: "read-write", depends: Control, test: func(_ *Matcher, el *dom.Node) bool { return el.IsReadWrite() }},
	{name: "read-only", depends: Control, test: func(_ *Matcher, el *dom.Node) bool { return el.IsHTML() && !el.IsReadWrite() }},
	{name: "default", depends: Control, test: func(_ *Matcher, el *dom.Node) bool { return el.IsDefault() }},
	{name: "indeterminate", depends: Control, test: func(_ *Matcher, el *dom.Node) bool { return el.IsIndeterminate() }},
	{name: "placeholder-shown", depends: Control, test: func(_ *Matcher, el *dom.Node) bool { return el.PlaceholderShown() }},
	{name: "valid", depends: Control, test: isValid},
	{name: "invalid", depends: Control, test: isInvalid},
	{name: "user-valid", depends: Control, test: func(m *Matcher, el *dom.Node) bool { return el.Has(dom.UserInteracted) && isValid(m, el) }},
	{name: "user-invalid", depends: Control, test: func(m *Matcher, el *dom.Node) bool { return el.Has(dom.UserInteracted) && isInvalid(m, el) }},
	{name: "in-range", depends: Control, test: func(_ *Matcher, el *dom.Node) bool {
		applies, inRange := el.MatchesRange()
		return applies && inRange
	}},
	{name: "out-of-range", depends: Control, test: func(_ *Matcher, el *dom.Node) bool {
		applies, inRange := el.MatchesRange()
		return applies && !inRange
	}},

	// Nothing here ever enters these states.
	{name: "visited"}, {name: "autofill"}, {name: "-webkit-autofill"}, {name: "fullscreen"}, {name: "-webkit-full-screen"},
	{name: "picture-in-picture"}, {name: "window-inactive"}, {name: "active-view-transition"}, {name: "past"}, {name: "future"},
}

func findPseudoClass(name string) *pseudoClass {
	for i := range pseudoClasses {
		if pseudoClasses[i].name == name {
			return &pseudoClasses[i]
		}
	}
	return nil
}

func isLink(_ *Matcher, el *dom.Node) bool { return el.IsLink() }

func isValid(_ *Matcher, el *dom.Node) bool {
	applies, valid := el.MatchesValidity()
	return applies && valid
}

func isInvalid(_ *Matcher, el *dom.Node) bool {
	applies, valid := el.MatchesValidity()
	return applies && !valid
}

func language(el *dom.Node) string {
	for n := el; n != nil; n = n.ParentOrHost() {
		if !n.IsElement() {
			continue
		}
		if lang, ok := n.LookupAttr("lang"); ok {
			return lang
		}
	}
	return ""
}

func direction(el *dom.Node) string {
	for n := el; n != nil; n = n.ParentOrHost() {
		if !n.IsHTML() {
			continue
		}
		if dir := dom.LowerASCII(n.Attr("dir")); slices.Contains([]string{"ltr", "rtl"}, dir) {
			return dir
		}
	}
	return "ltr"
}
