package dom

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/net/html/atom"
)

type focusState struct {
	element *Node
	// start is where Tab goes on from while nothing has focus.
	start *Node
	// byPointer says that the last input was no key, so that a focus ring is not needed.
	byPointer     bool
	autofocus     []*Node
	autofocusDone bool
}

// FocusOptions vary Focus.
type FocusOptions struct {
	PreventScroll bool
	// Visible forces :focus-visible.
	Visible bool
}

// Focused is the element with focus, inside whatever shadow trees, or nil.
func (d *Document) Focused() *Node { return d.focus.element }

// ActiveElement is the activeElement of a document or shadow root.
func (n *Node) ActiveElement() *Node {
	if focused := n.Doc.Focused(); focused != nil {
		if seen := focused.Retarget(n); seen.Root() == n {
			return seen
		}
	}
	if n.Type == DocumentNode {
		return n.Doc.Body()
	}
	return nil
}

// TabIndex is the tabIndex property.
func (n *Node) TabIndex() int {
	if index, ok := n.IntAttr("tabindex"); ok {
		return index
	}
	if n.Tag == atom.A || n.focusableByNature() {
		return 0
	}
	return -1
}

func (n *Node) focusableByNature() bool {
	switch n.Tag {
	case atom.Button, atom.Select, atom.Textarea, atom.Iframe:
		return true
	case atom.Input:
		return n.InputType() != "hidden"
	case atom.Summary:
		return n.isDetailsSummary()
	case atom.Audio, atom.Video:
		return n.HasAttr("controls")
	}
	editable := n.ContentEditable()
	return n.IsLink() || editable != "inherit" && editable != "false"
}

// IsFocusable reports whether n can take focus now.
func (n *Node) IsFocusable() bool {
	_, hasIndex := n.IntAttr("tabindex")
	if !hasIndex && !n.focusableByNature() && n.Tag != atom.Dialog || !n.IsConnected() || n.IsDisabled() || n.IsInert() {
		return false
	}
	return n.Doc.Host == nil || n.Doc.Host.IsRendered(n)
}

func (n *Node) delegatesFocus() bool {
	return n.ShadowRoot() != nil && n.ShadowRoot().ShadowOptions().DelegatesFocus
}

// focusDelegate is the descendant that takes focus for n: the first with
// autofocus or else, if anyWillDo is set, the first that can have it.
func (n *Node) focusDelegate(anyWillDo bool) *Node {
	for e := range n.Elements() {
		if e.HasAttr("autofocus") {
			if area := e.focusArea(); area != nil {
				return area
			}
		}
	}
	if anyWillDo {
		for e := range n.Elements() {
			if area := e.focusArea(); area != nil && (n.Tag != atom.Dialog || area.TabIndex() >= 0) {
				return area
			}
		}
	}
	return nil
}

// focusArea is the element that takes focus when n is asked to, or nil.
func (n *Node) focusArea() *Node {
	switch {
	case n.delegatesFocus() && n.ShadowRoot().ContainsComposed(n.Doc.Focused()):
		return n.Doc.Focused()
	case n.delegatesFocus():
		return n.ShadowRoot().focusDelegate(true)
	case n.IsFocusable():
		return n
	}
	return nil
}

// Focus is HTMLElement.focus.
func (n *Node) Focus(options FocusOptions) {
	area := n.focusArea()
	if area == nil && n.Tag == atom.Label && n.LabeledControl() != nil {
		area = n.LabeledControl().focusArea()
	}
	d := n.Doc
	if area == nil {
		return
	}
	d.moveFocus(area, options.Visible || !d.focus.byPointer)
	if !options.PreventScroll && d.Host != nil && d.Focused() == area {
		d.Host.ScrollIntoView(area)
	}
}

// Blur is HTMLElement.blur.
func (n *Node) Blur() {
	if focused := n.Doc.Focused(); focused != nil && focused.Retarget(n) == n {
		n.Doc.moveFocus(nil, false)
	}
}

// FocusByPointer moves focus as a press on target does: to its nearest focusable ancestor, or to nothing.
func (d *Document) FocusByPointer(target *Node) {
	d.focus.byPointer = true
	var area *Node
	for n := target; n != nil && area == nil; n = n.FlatParent() {
		area = n.focusArea()
	}
	if d.moveFocus(area, false); d.Focused() == nil {
		d.focus.start = target
	}
}

// NoteKeyPress says that the keyboard is in use, so that focus should show.
func (d *Document) NoteKeyPress() {
	if d.focus.byPointer = false; d.Focused() != nil {
		d.Focused().SetState(FocusVisible, true)
	}
}

// moveFocus fires change, blur and focusout, then focus and focusin. It stops
// where a listener moves focus somewhere else.
func (d *Document) moveFocus(to *Node, visible bool) {
	from := d.focus.element
	if from == to {
		return
	}
	if from != nil {
		d.setFocused(nil, false)
		from.CommitChange()
		for _, kind := range [...]string{"blur", "focusout"} {
			if d.Focused() != nil {
				to = nil
			}
			from.fireFocus(kind, to)
		}
	}
	if to == nil || d.Focused() != nil || !to.IsConnected() {
		return
	}
	d.setFocused(to, visible || to.IsTextControl() || to.IsContentEditable())
	if to.IsTextControl() {
		to.selectionMoved()
	}
	if to.fireFocus("focus", from); d.Focused() == to {
		to.fireFocus("focusin", from)
	}
}

func (n *Node) fireFocus(kind string, related *Node) {
	e := NewEvent(kind, Composed).As("FocusEvent", nil)
	e.Bubbles, e.RelatedTarget = kind == "focusin" || kind == "focusout", related.AsTarget()
	n.Dispatch(e)
}

func (d *Document) setFocused(n *Node, visible bool) {
	old := d.focus.element
	d.focus.element, d.focus.start = n, old
	if old != nil {
		for a := old; a != nil; a = a.ParentOrHost() {
			a.SetState(Focus|FocusVisible, false)
		}
	}
	MoveState(FocusWithin, old, n)
	if n == nil {
		return
	}
	n.SetState(FocusVisible, visible)
	// The hosts around the focused element match :focus too.
	for ; n != nil; n = n.Root().Host() {
		n.SetState(Focus, true)
	}
}

// blurWithin takes focus from a subtree before it is removed, with the events
// that Chromium fires and the standard does not. It reports whether it had to.
func (n *Node) blurWithin() bool {
	focused := n.Doc.Focused()
	if focused == nil || n.Parent == nil || !n.ContainsComposed(focused) {
		return false
	}
	n.Doc.moveFocus(nil, false)
	return true
}

func (n *Node) blurChildren() {
	child := n.Doc.Focused()
	for child != nil && child.Parent != n {
		child = child.ParentOrHost()
	}
	if child != nil {
		child.blurWithin()
	}
}

// focusRemoving lets go of focus inside a subtree that is about to be removed.
func (d *Document) focusRemoving(n *Node) {
	if d.focus.element != nil && n.ContainsComposed(d.focus.element) {
		d.setFocused(nil, false)
	}
	if d.focus.start != nil && n.ContainsComposed(d.focus.start) {
		d.focus.start = n.Preceding(nil)
	}
}

// FixUpFocus takes focus from an element that can no longer have it. It is a rendering step.
func (d *Document) FixUpFocus() {
	if focused := d.Focused(); focused != nil && !focused.IsFocusable() {
		d.moveFocus(nil, false)
	}
}

func (d *Document) offerAutofocus(n *Node) {
	if !d.focus.autofocusDone && d.Host != nil && !slices.Contains(d.focus.autofocus, n) {
		d.focus.autofocus = append(d.focus.autofocus, n)
	}
}

// Autofocus focuses the first autofocus element, once for a document. It is a rendering step.
//
// https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates
func (d *Document) Autofocus() {
	candidates := d.focus.autofocus
	d.focus.autofocus = nil
	for _, n := range candidates {
		if d.Focused() == nil && n.Doc == d {
			n.Focus(FocusOptions{})
		}
		if d.Focused() != nil {
			d.focus.autofocusDone = true
			return
		}
	}
}

// FocusNext does what Tab does, or Shift+Tab if backward is set. After the last element, nothing has focus.
func (d *Document) FocusNext(backward bool) {
	d.focus.byPointer = false
	from := cmp.Or(d.Focused(), d.focus.start)
	order := d.tabOrder(from, nil)
	if backward {
		slices.Reverse(order)
	}
	for _, n := range order[slices.Index(order, from)+1:] {
		if n.isTabStop() {
			if n.Tag == atom.Input && n.IsTextControl() {
				n.MoveSelection(0, math.MaxInt32, "")
			}
			n.Focus(FocusOptions{})
			return
		}
	}
	d.moveFocus(nil, false)
	d.focus.start = nil
}

// tabOrder appends the elements of the focus scope that n owns, and those of
// the scopes inside it, by tab index. from is listed whatever it is.
func (n *Node) tabOrder(from *Node, order []*Node) []*Node {
	ownsScope := func(e *Node) bool { return e.ShadowRoot() != nil || e.Tag == atom.Slot }
	var members []*Node
	var collect func(*Node)
	collect = func(parent *Node) {
		for c := range parent.FlatChildren() {
			index, explicit := c.IntAttr("tabindex")
			skipped := explicit && index < 0 && !c.ContainsComposed(from)
			if c == from || c.TabIndex() >= 0 || ownsScope(c) && !skipped {
				members = append(members, c)
			}
			if !ownsScope(c) {
				collect(c)
			}
		}
	}
	collect(n)
	rank := func(e *Node) int { return cmp.Or(max(0, e.TabIndex()), math.MaxInt32) }
	slices.SortStableFunc(members, func(a, b *Node) int { return cmp.Compare(rank(a), rank(b)) })
	for _, member := range members {
		if order = append(order, member); ownsScope(member) {
			order = member.tabOrder(from, order)
		}
	}
	return order
}

func (n *Node) isTabStop() bool {
	if n.TabIndex() < 0 || n.delegatesFocus() || !n.IsFocusable() {
		return false
	}
	if n.InputType() != "radio" || n.Has(Checked) {
		return true
	}
	// A group of radio buttons is one stop: the checked one, or the first that is reached.
	return n.checkedInGroup() == nil && !slices.Contains(n.RadioGroup(), n.Doc.Focused())
}
