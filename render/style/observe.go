package style

import (
	"slices"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/dom/selector"
	"miniagent/render/css"
)

// The methods of dom.Observer.

var (
	structureFeature = selector.Feature{Kind: selector.Structure}
	controlFeature   = selector.Feature{Kind: selector.Control}
)

// Inserted follows the insertion of n.
func (e *Engine) Inserted(n *dom.Node) {
	if n.IsElement() {
		e.markNew(n)
		n.Walk(e.connected)
	}
	e.childrenChanged(n)
	if isStyleElement(n.Parent) && isCSSType(n.Parent) {
		e.styleTextChanged(n.Parent, n)
	}
	e.announce()
}

func (e *Engine) connected(n *dom.Node) {
	if isStyleElement(n) && isCSSType(n) {
		e.styleTextChanged(n, n.FirstChild)
	} else if r := RecordOf(n); r != nil && r.extra != nil && r.extra.shadow != nil {
		e.scopeChanged(r.extra.shadow)
	}
}

// Removing comes before n leaves its parent.
func (e *Engine) Removing(n *dom.Node) {
	e.childrenChanged(n)
	if isStyleElement(n.Parent) && isCSSType(n.Parent) {
		e.styleTextChanged(n.Parent, nil)
	}
	if n.IsElement() {
		e.changed = e.changed || Of(n) != nil
		n.Walk(e.disconnecting)
	}
	e.announce()
}

func (e *Engine) disconnecting(n *dom.Node) {
	if n.Tag == atom.Slot && n.InShadowTree() {
		e.unstyleChildren(n)
		e.schedule(search{kind: amongSlotted, from: hostOf(n)})
	}
	r := RecordOf(n)
	if r == nil {
		return
	}
	if r.extra == nil && r.script == nil {
		n.Render = nil
		return
	}
	if r.extra != nil {
		e.removeOwner(n)
		r.stopMotion()
		r.extra.sized, r.extra.queried = false, false
	}
	*r = Record{extra: r.extra, script: r.script}
}

// childrenChanged invalidates what depends on n being among its siblings.
func (e *Engine) childrenChanged(n *dom.Node) {
	parent := n.Parent
	marks := marksOf(parent)
	if marks&selector.EmptinessMatters != 0 {
		e.invalidateFeature(parent, structureFeature)
	}
	if e.features.named[selector.Feature{Kind: selector.Has}] != nil {
		e.schedule(search{kind: amongAnchors, from: parent})
	}
	set := e.features.named[structureFeature]
	if set != nil && set.anywhere {
		e.markDirty(e.doc.DocumentElement(), needsSubtree)
	}
	if !n.IsElement() {
		return
	}
	if e.features.named[controlFeature] != nil && (n.IsListed() || n.FirstChild != nil) {
		e.validityChanged(parent)
	}
	if marks == 0 {
		return
	}
	before, after := n.PrevElementSibling(), n.NextElementSibling()
	if marks&selector.AdjacentSiblingsMatter != 0 || before == nil && marks&selector.FirstChildMatters != 0 {
		e.invalidateFeature(after, structureFeature)
	}
	if after == nil && marks&selector.LastChildMatters != 0 {
		e.invalidateFeature(before, structureFeature)
	}
	if marks&selector.EarlierSiblingsMatter != 0 {
		e.invalidateRun(after, amongFollowing, set)
		e.invalidateRun(after, amongFollowing, userAgent().features.named[structureFeature])
	}
	if marks&selector.LaterSiblingsMatter != 0 {
		e.invalidateRun(before, amongEarlier, set)
	}
}

// TextChanged follows a change to the data of n.
func (e *Engine) TextChanged(n *dom.Node) {
	if isStyleElement(n.Parent) && isCSSType(n.Parent) {
		e.styleTextChanged(n.Parent, n)
	}
	if marksOf(n.Parent)&selector.EmptinessMatters != 0 {
		e.childrenChanged(n)
	}
	e.announce()
}

// AttributeChanged follows a change to an attribute of el.
func (e *Engine) AttributeChanged(el *dom.Node, name, old string) {
	defer e.announce()
	e.invalidateFeature(el, attributeFeature(dom.LowerASCII(name)))
	if r := RecordOf(el); r != nil && r.readsAttributes {
		e.markDirty(el, needsCascade)
	}
	switch name {
	case "class":
		e.classesChanged(el, dom.SplitTokens(old))
	case "id":
		e.invalidateName(el, selector.ID, old)
		e.invalidateName(el, selector.ID, el.ID())
	case "style":
		e.markDirty(el, needsCascade)
	case "lang", "dir":
		e.subtreeChanged(el, selector.Feature{Kind: selector.Locale})
	case "disabled", "contenteditable":
		e.subtreeChanged(el, controlFeature)
	case "href", "open", "required", "readonly", "checked", "selected", "placeholder", "type", "min", "max", "step", "pattern", "value", "name", "multiple":
		e.ControlChanged(el)
	case "media":
		if s := e.SheetOf(el); s != nil {
			s.SetMedia(css.ParseMedia(el.Attr("media")))
		}
	}
	if need := hintNeed(el, name); need != needsNothing {
		e.markDirty(el, need)
	} else if hasControlRules(el) && name == "multiple" {
		e.markDirty(el, needsMatch)
	}
}

func (e *Engine) invalidateName(el *dom.Node, kind selector.FeatureKind, name string) {
	e.invalidate(el, e.features.named[selector.Feature{Kind: kind, Name: foldKey(name, e.doc.Quirks)}])
}

func (e *Engine) classesChanged(el *dom.Node, old []string) {
	now := el.Classes()
	for _, class := range old {
		if !slices.Contains(now, class) {
			e.invalidateName(el, selector.Class, class)
		}
	}
	for _, class := range now {
		if !slices.Contains(old, class) {
			e.invalidateName(el, selector.Class, class)
		}
	}
}

// subtreeChanged follows a change to a feature that descendants take from top.
func (e *Engine) subtreeChanged(top *dom.Node, f selector.Feature) {
	top.Walk(func(n *dom.Node) {
		if n.IsElement() {
			e.invalidateFeature(n, f)
		}
		if f == controlFeature && hasControlRules(n) {
			e.markDirty(n, needsMatch)
		}
	})
	e.validityChanged(top.Parent)
}

// validityChanged tells the forms and fieldsets from n up, which are valid if their controls are.
func (e *Engine) validityChanged(n *dom.Node) {
	for ; n != nil; n = n.Parent {
		if n.Tag == atom.Form || n.Tag == atom.Fieldset {
			e.invalidateFeature(n, controlFeature)
		}
	}
}

// StateChanged follows a change to the given states of el.
func (e *Engine) StateChanged(el *dom.Node, changed dom.State) {
	for rest := changed; rest != 0; rest &= rest - 1 {
		e.invalidateFeature(el, selector.Feature{Kind: selector.State, State: rest & -rest})
	}
	if changed&(dom.Modal|dom.PopoverOpen) != 0 {
		e.markDirty(el, needsMatch)
	}
	if changed&(dom.Checked|dom.Indeterminate|dom.UserInteracted) != 0 {
		e.ControlChanged(el)
	}
	e.announce()
}

// ControlChanged follows a change to the value or validity of a form control.
func (e *Engine) ControlChanged(el *dom.Node) {
	e.invalidateFeature(el, controlFeature)
	if e.features.named[controlFeature] != nil {
		e.validityChanged(el.Parent)
		if el.Is(atom.Input) && el.InputType() == "radio" {
			for _, radio := range el.RadioGroup() {
				e.invalidateFeature(radio, controlFeature)
			}
		}
	}
	e.announce()
}

// SlotsChanged says that n, a slot or a new shadow host, has other children in the flat tree.
func (e *Engine) SlotsChanged(n *dom.Node) {
	e.schedule(search{kind: amongSlotted, from: n})
	if n.Tag == atom.Slot {
		e.schedule(search{kind: amongSlotted, from: hostOf(n)})
	}
	e.announce()
}
