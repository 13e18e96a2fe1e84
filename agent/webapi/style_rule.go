package webapi

import (
	"miniagent/agent/script"
	"miniagent/render/css"
	"miniagent/render/style"
)

// A ruleList is the value behind a CSSRuleList.
type ruleList func() []*style.Rule

// ruleClasses gives the interface and the legacy type of each kind of rule.
var ruleClasses = [...]struct {
	name string
	code int
}{
	style.StyleRule: {"CSSStyleRule", 1}, style.NestedDeclarationsRule: {"CSSNestedDeclarations", 0}, style.ImportRule: {"CSSImportRule", 3},
	style.NamespaceRule: {"CSSNamespaceRule", 10}, style.MediaRule: {"CSSMediaRule", 4}, style.SupportsRule: {"CSSSupportsRule", 12},
	style.ContainerRule: {"CSSContainerRule", 0}, style.LayerBlockRule: {"CSSLayerBlockRule", 0}, style.LayerStatementRule: {"CSSLayerStatementRule", 0},
	style.ScopeRule: {"CSSScopeRule", 0}, style.StartingStyleRule: {"CSSStartingStyleRule", 0}, style.KeyframesRule: {"CSSKeyframesRule", 7},
	style.KeyframeRule: {"CSSKeyframeRule", 8}, style.FontFaceRule: {"CSSFontFaceRule", 5}, style.PropertyRule: {"CSSPropertyRule", 0},
	style.PageRule: {"CSSPageRule", 6}, style.CounterStyleRule: {"CSSCounterStyleRule", 11},
}

func (g *Global) wrapRule(r *style.Rule) *script.Object {
	if r == nil {
		return nil
	}
	return wrapOnce(g, &objectsIn(&r.Script).self, ruleClasses[r.Kind].name, r)
}

func ruleText(name string, get func(*style.Rule) string) script.Member {
	return script.Getter(name, func(_ *Global, r *style.Rule) string { return get(r) })
}

func ruleName(r *style.Rule) string { return r.Name }

func childRules(g *Global, r *style.Rule) *script.Object {
	return wrapOnce(g, &objectsIn(&r.Script).rules, "CSSRuleList", ruleList(func() []*style.Rule { return r.Rules }))
}

func styleObjectOf(r *style.Rule) styleObject {
	if r.Style == nil {
		return descriptorStyle{r}
	}
	return ruleStyle{r}
}

// https://drafts.csswg.org/cssom/#css-rules
func ruleInterfaces() []script.Interface {
	declarations := script.Attribute("style", func(g *Global, r *style.Rule) *script.Object {
		objects := objectsIn(&r.Script)
		if objects.style == nil {
			objects.style = g.wrapStyle(styleObjectOf(r))
		}
		return objects.style
	}, func(g *Global, r *style.Rule, v script.Value) { setCSSText(g, styleObjectOf(r), v) })
	media := script.Attribute("media", func(g *Global, r *style.Rule) *script.Object {
		return wrapOnce(g, &objectsIn(&r.Script).media, "MediaList", mediaList{&r.Media, r.SetMedia})
	}, func(_ *Global, r *style.Rule, text string) { r.SetMedia(css.ParseMedia(text)) })
	selectorText := script.Attribute("selectorText", func(_ *Global, r *style.Rule) string { return r.SelectorText() },
		func(_ *Global, r *style.Rule, text string) { r.SetSelectorText(text) })
	rule := func(name, parent string, members ...script.Member) script.Interface {
		return script.Interface{Name: name, Parent: parent, Members: members}
	}
	return []script.Interface{
		rule("CSSRuleList", "", liveList[ruleList]((*Global).wrapRule)...),
		rule("CSSRule", "", baseRuleMembers()...),
		{Into: []string{"CSSGroupingRule", "CSSStyleRule"}, Members: []script.Member{
			script.Getter("cssRules", childRules),
			script.Method("insertRule", 1, func(g *Global, r *style.Rule, c script.Call) int { return g.insertRule(r.InsertRule, c) }),
			script.Action("deleteRule", 1, func(_ *Global, r *style.Rule, c script.Call) { c.Check(r.DeleteRule(c.Uint(0))) }),
		}},
		rule("CSSGroupingRule", "CSSRule"),
		rule("CSSStyleRule", "CSSRule", selectorText, declarations),
		rule("CSSNestedDeclarations", "CSSRule", declarations),
		rule("CSSConditionRule", "CSSGroupingRule", ruleText("conditionText", (*style.Rule).ConditionText)),
		rule("CSSMediaRule", "CSSConditionRule", media),
		rule("CSSSupportsRule", "CSSConditionRule"),
		rule("CSSContainerRule", "CSSConditionRule", ruleText("containerName", ruleName), ruleText("containerQuery", (*style.Rule).Query)),
		rule("CSSLayerBlockRule", "CSSGroupingRule", ruleText("name", ruleName)),
		rule("CSSLayerStatementRule", "CSSRule", script.Getter("nameList", func(_ *Global, r *style.Rule) []string { return r.Layers() })),
		rule("CSSScopeRule", "CSSGroupingRule"),
		rule("CSSStartingStyleRule", "CSSGroupingRule"),
		rule("CSSPageRule", "CSSGroupingRule", selectorText, declarations),
		rule("CSSFontFaceRule", "CSSRule", declarations),
		rule("CSSNamespaceRule", "CSSRule"),
		rule("CSSCounterStyleRule", "CSSRule", ruleText("name", ruleName)),
		rule("CSSPropertyRule", "CSSRule", ruleText("name", ruleName),
			ruleText("syntax", func(r *style.Rule) string { return registrationOf(r).Syntax }),
			script.Getter("inherits", func(_ *Global, r *style.Rule) bool { return registrationOf(r).Inherits }),
			script.Getter("initialValue", func(_ *Global, r *style.Rule) *string { return registrationOf(r).Initial })),
		rule("CSSImportRule", "CSSRule", ruleText("href", ruleName), media,
			script.Getter("styleSheet", func(g *Global, r *style.Rule) *script.Object { return g.wrapSheet(r.Imported) }),
			script.Getter("supportsText", func(_ *Global, r *style.Rule) *string { return nullIfEmpty(r.Query()) }),
			script.Getter("layerName", func(_ *Global, r *style.Rule) *string {
				if r.Layers() == nil {
					return nil
				}
				return &r.Layers()[0]
			})),
		rule("CSSKeyframesRule", "CSSRule", keyframesRuleMembers()...),
		rule("CSSKeyframeRule", "CSSRule", declarations,
			script.Attribute("keyText", func(_ *Global, r *style.Rule) string { return r.SelectorText() }, func(g *Global, r *style.Rule, text string) {
				if !r.SetSelectorText(text) {
					g.Realm.Throw("SyntaxError", "The key '"+text+"' is invalid and cannot be parsed")
				}
			})),
	}
}

func registrationOf(r *style.Rule) style.Registration {
	registration, _ := r.Registration() // an invalid one makes no rule
	return registration
}

func baseRuleMembers() []script.Member {
	return []script.Member{
		script.Getter("type", func(_ *Global, r *style.Rule) int { return ruleClasses[r.Kind].code }),
		script.Attribute("cssText", func(_ *Global, r *style.Rule) string { return r.String() }, func(*Global, *style.Rule, string) {}),
		script.Getter("parentRule", func(g *Global, r *style.Rule) *script.Object {
			if r.Deleted && (r.Parent == nil || !r.Parent.Deleted) {
				return nil
			}
			return g.wrapRule(r.Parent)
		}),
		script.Getter("parentStyleSheet", func(g *Global, r *style.Rule) *script.Object {
			if r.Deleted {
				return nil
			}
			return g.wrapSheet(r.Sheet)
		}),
		script.Constant("STYLE_RULE", 1), script.Constant("CHARSET_RULE", 2), script.Constant("IMPORT_RULE", 3),
		script.Constant("MEDIA_RULE", 4), script.Constant("FONT_FACE_RULE", 5), script.Constant("PAGE_RULE", 6),
		script.Constant("KEYFRAMES_RULE", 7), script.Constant("KEYFRAME_RULE", 8), script.Constant("NAMESPACE_RULE", 10),
		script.Constant("COUNTER_STYLE_RULE", 11), script.Constant("SUPPORTS_RULE", 12),
	}
}

// https://drafts.csswg.org/css-animations/#interface-csskeyframesrule
func keyframesRuleMembers() []script.Member {
	return []script.Member{
		script.Attribute("name", func(_ *Global, r *style.Rule) string { return r.Name }, func(_ *Global, r *style.Rule, name string) { r.Rename(name) }),
		script.Getter("cssRules", childRules),
		script.Indexed(func(_ *Global, r *style.Rule) int { return len(r.Rules) },
			func(g *Global, r *style.Rule, i int) *script.Object { return g.wrapRule(r.Rules[i]) }),
		script.Action("appendRule", 1, func(_ *Global, r *style.Rule, c script.Call) {
			_ = r.InsertRule(c.String(0), len(r.Rules)) // an invalid keyframe is ignored
		}),
		script.Action("deleteRule", 1, func(_ *Global, r *style.Rule, c script.Call) {
			if i := r.FindKeyframe(c.String(0)); i >= 0 {
				c.Check(r.DeleteRule(i))
			}
		}),
		script.Method("findRule", 1, func(g *Global, r *style.Rule, c script.Call) *script.Object {
			if i := r.FindKeyframe(c.String(0)); i >= 0 {
				return g.wrapRule(r.Rules[i])
			}
			return nil
		}),
	}
}
