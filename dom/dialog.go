package dom

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// openState belongs to a dialog, details or popover.
type openState struct {
	returnValue   string
	previousFocus *Node
	// toggle is the event that is queued, if one is. Changes before it fires share it.
	toggle *Event
}

func (n *Node) openState() *openState {
	rare := n.ensureRare()
	if rare.lifecycle == nil {
		rare.lifecycle = new(openState)
	}
	return rare.lifecycle
}

func toggleEvent(kind string, flags EventFlags, opening bool) *Event {
	from, to := "open", "closed"
	if opening {
		from, to = to, from
	}
	return NewEvent(kind, flags).As("ToggleEvent", Fields{"oldState": from, "newState": to})
}

func (n *Node) fireBeforeToggle(opening bool) bool {
	if opening {
		return n.Dispatch(toggleEvent("beforetoggle", Cancelable, true))
	}
	return n.Dispatch(toggleEvent("beforetoggle", 0, false))
}

func (n *Node) queueToggle(opening bool) {
	state, e := n.openState(), toggleEvent("toggle", 0, opening)
	if state.toggle != nil {
		e.Fields["oldState"] = state.toggle.Fields["oldState"]
	}
	state.toggle = e
	n.Doc.queueTask("toggle", func() {
		if state.toggle == e {
			state.toggle = nil
			n.Dispatch(e)
		}
	})
}

func (n *Node) isDetailsSummary() bool {
	return n.Parent.Is(atom.Details) && n.Parent.ChildWithTag(atom.Summary) == n
}

func (n *Node) detailsAttributeChanged(c *attributeChange) {
	if c.name != "open" || c.had == c.has {
		return
	}
	if n.queueToggle(c.has); c.has {
		for _, other := range n.openInDetailsGroup() {
			other.RemoveAttr("open")
		}
	}
}

// openInDetailsGroup lists the other open details that have n's name.
func (n *Node) openInDetailsGroup() []*Node {
	var open []*Node
	if name := n.Attr("name"); name != "" {
		for e := range n.Root().Elements() {
			if e.Tag == atom.Details && e != n && e.Attr("name") == name && e.HasAttr("open") {
				open = append(open, e)
			}
		}
	}
	return open
}

// ReturnValue is HTMLDialogElement.returnValue.
func (n *Node) ReturnValue() string { return n.openState().returnValue }

// SetReturnValue is its setter.
func (n *Node) SetReturnValue(value string) { n.openState().returnValue = value }

// ShowDialog is HTMLDialogElement.show or showModal.
func (n *Node) ShowDialog(modal bool) error {
	switch {
	case n.HasAttr("open") && n.Has(Modal) == modal:
		return nil
	case n.HasAttr("open"):
		return &Exception{"InvalidStateError", "The dialog is already open, and cannot change whether it is modal."}
	case modal && (!n.IsConnected() || n.Has(PopoverOpen)):
		return &Exception{"InvalidStateError", "The element is not in a Document, or is open as a popover."}
	case !n.fireBeforeToggle(true) || n.HasAttr("open") || modal && !n.IsConnected():
		return nil
	}
	n.queueToggle(true)
	n.SetAttr("open", "")
	n.Doc.hidePopoversOutside(n)
	if modal {
		n.Doc.topLayer = append(n.Doc.topLayer, n)
		n.SetState(Modal, true)
	}
	n.openState().previousFocus = n.Doc.Focused()
	target := n
	if !n.HasAttr("autofocus") {
		if inner := n.focusDelegate(true); inner != nil {
			target = inner
		}
	}
	if target.Focus(FocusOptions{}); modal {
		n.Doc.FixUpFocus()
	}
	return nil
}

// CloseDialog is HTMLDialogElement.close.
func (n *Node) CloseDialog() {
	if !n.HasAttr("open") {
		return
	}
	if n.fireBeforeToggle(false); !n.HasAttr("open") {
		return
	}
	n.queueToggle(false)
	n.RemoveAttr("open")
	wasModal := n.Has(Modal)
	n.Doc.leaveTopLayer(n)
	n.SetState(Modal, false)
	n.restoreFocus(wasModal)
	n.Doc.queueFrameEvent(func() { n.Fire("close", 0) })
}

func (n *Node) restoreFocus(always bool) {
	state := n.openState()
	previous := state.previousFocus
	if state.previousFocus = nil; previous != nil && (always || n.ContainsComposed(n.Doc.Focused())) {
		previous.Focus(FocusOptions{PreventScroll: true})
	}
}

// ModalDialog is the topmost modal dialog, or nil.
func (d *Document) ModalDialog() *Node {
	for _, n := range slices.Backward(d.topLayer) {
		if n.Has(Modal) {
			return n
		}
	}
	return nil
}

// IsInert reports whether n is shut off from input, by the inert attribute or by a modal dialog.
func (n *Node) IsInert() bool {
	modal := n.Doc.ModalDialog()
	for a := n; a != nil; a = a.FlatParent() {
		if a.HasAttr("inert") {
			return true
		}
		if a == modal {
			return false
		}
	}
	return modal != nil
}

// RequestClose does what Escape does: it closes the topmost popover or modal dialog.
func (d *Document) RequestClose() {
	for _, n := range slices.Backward(d.topLayer) {
		switch {
		case n.Has(Modal):
			if n.ClosedBy() != "none" && n.Fire("cancel", Cancelable) {
				n.CloseDialog()
			}
			return
		case n.PopoverType() != "manual":
			n.hidePopover(true)
			return
		}
	}
}

// ClosedBy is HTMLDialogElement.closedBy.
func (n *Node) ClosedBy() string {
	automatic := "none"
	if n.Has(Modal) {
		automatic = "closerequest"
	}
	return n.Keyword("closedby", automatic, "any", "closerequest", "none")
}
