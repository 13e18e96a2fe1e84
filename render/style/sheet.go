package style

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/css"
)

// MaxImports bounds the sheets that one link or style element may import, at any depth.
const MaxImports = 1024

// A Sheet is a style sheet.
//
// https://drafts.csswg.org/cssom/#css-style-sheets
type Sheet struct {
	// Owner is the link or style element, and OwnerRule the import. A constructed sheet has neither.
	Owner     *dom.Node
	OwnerRule *Rule
	// URL is "" for a sheet that was not fetched.
	URL      string
	Media    css.MediaList
	Disabled bool
	// Script is the sheet's wrapper.
	Script any

	engine      *Engine
	source      *source
	list        *ruleList
	constructed bool
	imports     int
}

// A ruleList is the top-level rules of a sheet.
type ruleList struct {
	rules []*Rule
	// shared says that the rules serve every shadow tree with the same text, and so must not change.
	shared bool
}

// An Import is a request for the sheet of an @import rule.
type Import struct {
	// Owner is the link or style element that the request is for.
	Owner *dom.Node
	URL   string
	rule  *Rule
}

// Resolve gives the import its sheet.
func (i *Import) Resolve(url, text string) {
	if parent := i.rule.Sheet; !i.rule.Deleted {
		i.rule.Imported = &Sheet{engine: parent.engine, OwnerRule: i.rule, URL: url}
		i.rule.Imported.load(parent.engine.fetchedSource(url, text))
		parent.engine.rulesChanged()
	}
}

func (e *Engine) fetchedSource(url, text string) *source {
	return &source{url: url, base: url, text: text, line: 1, quirks: e.doc.Quirks}
}

// embeddedSource is for CSS in the document, or from script if line is 0.
func (e *Engine) embeddedSource(text string, line int) *source {
	return &source{url: e.doc.URL, base: e.doc.BaseURL(), text: text, line: line, quirks: e.doc.Quirks}
}

func (s *Sheet) load(from *source) {
	s.source = from
	s.list = &ruleList{rules: ruleParser{sheet: s, source: from}.topLevel(from.text)}
	for _, r := range s.list.rules {
		s.requestImport(r)
	}
}

// ParentSheet is the sheet that imports s, or nil.
func (s *Sheet) ParentSheet() *Sheet {
	if s.OwnerRule == nil {
		return nil
	}
	return s.OwnerRule.Sheet
}

// requestImport asks for the sheet of r if it is an import, unless that would make a cycle.
func (s *Sheet) requestImport(r *Rule) {
	if r.Kind != ImportRule || s.engine.OnImport == nil || !r.isSupported() {
		return
	}
	url, top := s.source.resolve(r.Name), s
	for ; top.URL != url && top.ParentSheet() != nil; top = top.ParentSheet() {
	}
	if top.URL == url || top.Owner == nil {
		return
	}
	if top.imports++; top.imports > MaxImports {
		s.engine.report("CSS @import of more than 1024 sheets", s.source.url, s.source.lineAt(r.offset))
		return
	}
	s.engine.OnImport(&Import{Owner: top.Owner, URL: url, rule: r})
}

// A scope is the document or a shadow tree, with its sheets.
type scope struct {
	root    *dom.Node
	owners  []*dom.Node // link and style elements
	adopted []*Sheet
	rules   *ruleSet
	stale   bool
	script  any
}

// scopeOf takes a document's node or a shadow root.
func (e *Engine) scopeOf(root *dom.Node) *scope {
	if root == &e.doc.Node {
		return &e.document
	}
	if !root.IsShadowRoot() {
		// No window shows this document, so nothing in it has a sheet.
		return &scope{root: root, rules: &ruleSet{}, stale: true}
	}
	extra := ensureRecord(root.Host()).ensureExtra()
	if extra.shadow == nil {
		extra.shadow = &scope{root: root, rules: &ruleSet{}}
	}
	return extra.shadow
}

// rulesWithin gives the rules of the shadow tree of host, or of the document if host is nil.
func (e *Engine) rulesWithin(host *dom.Node) *ruleSet {
	if host == nil {
		return e.document.rules
	}
	return e.scopeOf(host.ShadowRoot()).rules
}

// hostOf gives the host of the tree that n is in, or nil.
func hostOf(n *dom.Node) *dom.Node {
	if !n.InShadowTree() {
		return nil
	}
	return n.Root().Host()
}

func (e *Engine) scopeChanged(s *scope) {
	e.hasShadowSheets = e.hasShadowSheets || s != &e.document
	if !s.stale {
		s.stale, e.staleScopes = true, append(e.staleScopes, s)
	}
	e.invalidated(true)
}

// rulesChanged has every scope look at its sheets again.
func (e *Engine) rulesChanged() {
	clear(e.ruleSets)
	e.scopeChanged(&e.document)
	if !e.hasShadowSheets {
		return
	}
	e.doc.Walk(func(n *dom.Node) {
		if r := RecordOf(n); r != nil && r.extra != nil && r.extra.shadow != nil {
			e.scopeChanged(r.extra.shadow)
		}
	})
}

func isStyleElement(n *dom.Node) bool {
	return n.Is(atom.Style) || n != nil && n.Tag == 0 && n.Local == "style" && n.IsSVG()
}

func (e *Engine) addOwner(el *dom.Node) *recordExtra {
	s := e.scopeOf(el.Root())
	if i, found := slices.BinarySearchFunc(s.owners, el, compareInTree); !found {
		s.owners = slices.Insert(s.owners, i, el)
	}
	e.scopeChanged(s)
	return ensureRecord(el).ensureExtra()
}

func compareInTree(a, b *dom.Node) int {
	switch {
	case a == b:
		return 0
	case a.Precedes(b):
		return -1
	}
	return 1
}

// removeOwner drops the sheet of a link or style element, if it has one.
func (e *Engine) removeOwner(el *dom.Node) {
	r := RecordOf(el)
	if r == nil || r.extra == nil || r.extra.sheet == nil && !r.extra.sheetStale {
		return
	}
	r.extra.setSheet(nil)
	s := e.scopeOf(el.Root())
	s.owners = slices.DeleteFunc(s.owners, func(owner *dom.Node) bool { return owner == el })
	e.scopeChanged(s)
}

func (x *recordExtra) setSheet(s *Sheet) {
	if x.sheet != nil {
		x.sheet.Owner = nil
	}
	x.sheet, x.sheetStale = s, false
}

// SetLinkSheet gives a link element the sheet that it asked for.
func (e *Engine) SetLinkSheet(link *dom.Node, url, text string) {
	if !link.IsConnected() {
		return
	}
	s := &Sheet{engine: e, Owner: link, URL: url, Media: css.ParseMedia(link.Attr("media"))}
	e.addOwner(link).setSheet(s)
	s.load(e.fetchedSource(url, text))
}

// RemoveLinkSheet drops the sheet of a link element, if it has one.
func (e *Engine) RemoveLinkSheet(link *dom.Node) { e.removeOwner(link) }

// styleTextChanged puts off parsing, unless there may be imports to ask for.
func (e *Engine) styleTextChanged(el, text *dom.Node) {
	e.addOwner(el).sheetStale = true
	for ; text != nil; text = text.NextSibling {
		if strings.Contains(text.Data, "@import") {
			e.SheetOf(el)
			return
		}
	}
}

// SheetOf gives the sheet of a link or style element, or nil.
func (e *Engine) SheetOf(el *dom.Node) *Sheet {
	r := RecordOf(el)
	if r == nil || r.extra == nil {
		return nil
	}
	if r.extra.sheetStale {
		r.extra.setSheet(e.parseStyleElement(el))
	}
	return r.extra.sheet
}

func (e *Engine) parseStyleElement(el *dom.Node) *Sheet {
	s := &Sheet{engine: e, Owner: el, Media: css.ParseMedia(el.Attr("media"))}
	line, _ := el.Position()
	from := e.embeddedSource(el.ChildText(), line)
	if !el.InShadowTree() || strings.Contains(from.text, "@import") {
		s.load(from)
		return s
	}
	s.source, s.list = from, e.sheetTexts.get(from.text, func() *ruleList {
		s.load(from)
		s.list.shared = true
		return s.list
	})
	return s
}

func isCSSType(el *dom.Node) bool {
	kind := el.Attr("type")
	return kind == "" || strings.EqualFold(kind, "text/css")
}

// Sheets is styleSheets of a document's node or a shadow root.
func (e *Engine) Sheets(root *dom.Node) []*Sheet {
	var sheets []*Sheet
	for _, el := range e.scopeOf(root).owners {
		sheets = append(sheets, e.SheetOf(el))
	}
	return sheets
}

// TreeSlot is where script keeps the lists of sheets of a document's node or a shadow root.
func (e *Engine) TreeSlot(root *dom.Node) *any { return &e.scopeOf(root).script }

// Adopt sets adoptedStyleSheets.
func (e *Engine) Adopt(root *dom.Node, sheets []*Sheet) {
	s := e.scopeOf(root)
	s.adopted = sheets
	e.scopeChanged(s)
}
