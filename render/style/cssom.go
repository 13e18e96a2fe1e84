package style

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"miniagent/dom"
	"miniagent/dom/csstoken"
	"miniagent/render/css"
)

// The changes that script can make to sheets and rules.

// NewSheet makes a constructed sheet.
func (e *Engine) NewSheet() *Sheet {
	return &Sheet{engine: e, source: e.embeddedSource("", 0), list: &ruleList{}, constructed: true}
}

// IsConstructed reports whether the sheet came from NewSheet.
func (s *Sheet) IsConstructed() bool { return s.constructed }

// Replace is replaceSync, on a constructed sheet.
func (s *Sheet) Replace(text string) {
	for _, r := range s.list.rules {
		r.detach()
	}
	s.source = s.engine.embeddedSource(text, 0)
	rules := ruleParser{sheet: s, source: s.source}.topLevel(text)
	s.list = &ruleList{rules: slices.DeleteFunc(rules, func(r *Rule) bool { return r.Kind == ImportRule })}
	s.engine.rulesChanged()
}

// Rules gives the top-level rules, which from then on are the sheet's own.
func (s *Sheet) Rules() []*Rule {
	if s.list.shared {
		s.load(s.source)
		s.engine.rulesChanged()
	}
	return s.list.rules
}

// SetMedia replaces the media that a sheet applies to.
func (s *Sheet) SetMedia(media css.MediaList) {
	s.Media = media
	s.engine.rulesChanged()
}

// SetDisabled turns a sheet off or on.
func (s *Sheet) SetDisabled(disabled bool) {
	if s.Disabled != disabled {
		s.Disabled = disabled
		s.engine.rulesChanged()
	}
}

// InsertRule is https://drafts.csswg.org/cssom/#insert-a-css-rule.
func (s *Sheet) InsertRule(text string, index int) error {
	s.Rules()
	return s.insert(&s.list.rules, nil, text, index)
}

// DeleteRule is https://drafts.csswg.org/cssom/#remove-a-css-rule.
func (s *Sheet) DeleteRule(index int) error {
	s.Rules()
	return s.remove(&s.list.rules, index)
}

// InsertRule adds a rule inside r.
func (r *Rule) InsertRule(text string, index int) error {
	return r.Sheet.insert(&r.Rules, r, text, index)
}

// DeleteRule removes a rule from inside r.
func (r *Rule) DeleteRule(index int) error { return r.Sheet.remove(&r.Rules, index) }

func indexError(index, most int) error {
	return &dom.Exception{Name: "IndexSizeError", Message: fmt.Sprintf("The index provided (%d) is larger than the maximum index (%d).", index, most)}
}

func (s *Sheet) insert(rules *[]*Rule, parent *Rule, text string, index int) error {
	if index > len(*rules) {
		return indexError(index, len(*rules))
	}
	var r *Rule
	if items := css.ParseRules(text, 0); len(items) == 1 {
		r = ruleParser{sheet: s, source: s.scriptSource()}.rule(items[0], parent)
	}
	switch {
	case r == nil:
		return &dom.Exception{Name: "SyntaxError", Message: "Failed to parse the rule '" + text + "'."}
	case r.Kind == ImportRule && s.constructed:
		return &dom.Exception{Name: "SyntaxError", Message: "Can't insert @import rules into a constructed stylesheet."}
	case r.Kind == ImportRule && index > 0 && !(*rules)[index-1].isPreamble(),
		!r.isPreamble() && index < len(*rules) && (*rules)[index].Kind == ImportRule:
		return &dom.Exception{Name: "HierarchyRequestError", Message: "Failed to insert the rule."}
	}
	*rules = slices.Insert(*rules, index, r)
	s.requestImport(r)
	s.changed(parent)
	return nil
}

// scriptSource is for text that script adds to the sheet, and that has no line.
func (s *Sheet) scriptSource() *source {
	if s.source.line == 0 {
		return s.source
	}
	return &source{url: s.source.url, base: s.source.base, quirks: s.source.quirks}
}

func (s *Sheet) remove(rules *[]*Rule, index int) error {
	if index >= len(*rules) {
		return indexError(index, len(*rules)-1)
	}
	removed := (*rules)[index]
	*rules = slices.Delete(*rules, index, index+1)
	removed.detach()
	s.changed(removed.Parent)
	return nil
}

// changed follows a change to the rules inside parent, which may be nil.
func (s *Sheet) changed(parent *Rule) {
	s.engine.rulesChanged()
	if parent != nil && parent.Kind == KeyframesRule {
		s.engine.restyleAll()
	}
}

func (r *Rule) detach() {
	r.Deleted = true
	for _, child := range r.Rules {
		child.detach()
	}
}

// EditStyle calls edit, which changes the declarations of r and reports whether it did.
func (r *Rule) EditStyle(edit func(*Declarations) bool) {
	if !edit(r.Style) || r.Deleted {
		return
	}
	e := r.Sheet.engine
	clear(e.matchSets)
	if r.Kind == KeyframeRule || r.styleRule() == nil {
		e.restyleAll()
		return
	}
	keys := &keySet{}
	keys.addSubjects(r, e.doc.Quirks)
	e.invalidateTree(e.doc.DocumentElement(), keys)
	e.announce()
}

// SetMedia replaces the media of an @media or @import rule.
func (r *Rule) SetMedia(media css.MediaList) {
	r.Media = media
	r.Sheet.engine.rulesChanged()
}

// SelectorText serializes the selectors of a style or page rule, or the offsets of a keyframe.
func (r *Rule) SelectorText() string {
	switch r.Kind {
	case KeyframeRule:
		return joinEach(r.offsets, ", ", func(offset float64) string { return formatNumber(offset*100) + "%" })
	case StyleRule:
		return r.selectors.String()
	}
	return r.prelude
}

// SetSelectorText replaces what SelectorText gives. It reports whether text was valid.
func (r *Rule) SetSelectorText(text string) bool {
	if r.Kind == KeyframeRule {
		offsets, ok := parseKeyframeOffsets(text)
		if ok {
			r.offsets = offsets
			r.Sheet.changed(r.Parent)
		}
		return ok
	}
	e := r.Sheet.engine
	if r.Kind == StyleRule && !r.parseSelectors(text) {
		return false
	}
	r.prelude = text
	r.reparseNested()
	e.rulesChanged()
	e.restyleAll()
	return true
}

func (r *Rule) reparseNested() {
	for _, child := range r.Rules {
		if child.Kind == StyleRule {
			child.parseSelectors(child.prelude)
		}
		child.reparseNested()
	}
}

// Rename changes the name of keyframes.
func (r *Rule) Rename(name string) {
	r.Name = name
	r.Sheet.changed(r)
}

// FindKeyframe gives the index of the last keyframe with the offsets in text, or -1.
func (r *Rule) FindKeyframe(text string) int {
	offsets, ok := parseKeyframeOffsets(text)
	for i, frame := range slices.Backward(r.Rules) {
		if ok && slices.Equal(frame.offsets, offsets) {
			return i
		}
	}
	return -1
}

// Layers names the cascade layers that r declares.
func (r *Rule) Layers() []string { return r.layers }

// ConditionText serializes the condition of a conditional rule.
func (r *Rule) ConditionText() string {
	switch r.Kind {
	case MediaRule:
		return r.Media.String()
	case ContainerRule:
		return words(csstoken.EscapeIdent(r.Name), r.Query())
	}
	return r.prelude
}

// Query serializes the condition of @container, or of an import's supports().
func (r *Rule) Query() string {
	if r.Kind == ImportRule && r.condition != nil {
		return csstoken.Serialize(r.condition[0].Children)
	}
	return css.MediaList{r.condition}.String()
}

// DescriptorText serializes the descriptors of r.
func (r *Rule) DescriptorText() string {
	return joinEach(r.descriptors, " ", func(item css.Item) string {
		return strings.ToLower(item.Name) + ": " + csstoken.Serialize(csstoken.Parse(item.Body)) + ";"
	})
}

// String is cssText.
//
// https://drafts.csswg.org/cssom/#serialize-a-css-rule
func (r *Rule) String() string {
	switch r.Kind {
	case NestedDeclarationsRule:
		return r.Style.String()
	case StyleRule, KeyframeRule:
		if len(r.Rules) == 0 {
			return words(r.SelectorText(), "{", r.Style.String(), "}")
		}
		return r.SelectorText() + " {" + when(r.Style.Len() > 0, "\n  "+r.Style.String()) + r.childrenText()
	case ImportRule:
		return r.importText()
	case NamespaceRule:
		return "@namespace " + csstoken.Serialize(csstoken.Parse(r.prelude)) + ";"
	case LayerStatementRule:
		return "@layer " + strings.Join(r.layers, ", ") + ";"
	case LayerBlockRule:
		return words("@layer", r.Name, "{") + r.childrenText()
	case KeyframesRule:
		return "@keyframes " + csstoken.EscapeIdent(r.Name) + " { " + r.childrenText()
	case PageRule:
		return words("@page", r.prelude, "{", r.Style.String(), "}")
	case FontFaceRule, PropertyRule, CounterStyleRule:
		return words(r.atKeyword(), r.Name, "{", r.DescriptorText(), "}")
	}
	return words(r.atKeyword(), r.ConditionText(), "{") + r.childrenText()
}

func (r *Rule) atKeyword() string {
	return "@" + [...]string{
		MediaRule: "media", SupportsRule: "supports", ContainerRule: "container", ScopeRule: "scope", StartingStyleRule: "starting-style",
		FontFaceRule: "font-face", PropertyRule: "property", CounterStyleRule: "counter-style",
	}[r.Kind]
}

func (r *Rule) childrenText() string {
	return joinEach(r.Rules, "", func(child *Rule) string { return "\n  " + child.String() }) + "\n}"
}

func (r *Rule) importText() string {
	layer := ""
	if r.layers != nil {
		layer = "layer" + when(r.layers[0] != "", "("+r.layers[0]+")")
	}
	return words("@import", "url("+strconv.Quote(r.Name)+")", layer, when(r.condition != nil, "supports("+r.Query()+")"), r.Media.String()) + ";"
}
