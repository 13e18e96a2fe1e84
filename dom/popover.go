package dom

import "slices"

// PopoverType is "auto", "hint" or "manual", or "" if n is no popover.
func (n *Node) PopoverType() string {
	if !n.HasAttr("popover") {
		return ""
	}
	if kind := n.Keyword("popover", "manual", "", "auto", "hint"); kind != "" {
		return kind
	}
	return "auto"
}

// PopoverTarget is the popover that the button n controls, or nil.
func (n *Node) PopoverTarget() *Node {
	if target := n.AttrElement("popovertarget"); target != nil && target.PopoverType() != "" {
		return target
	}
	return nil
}

func (n *Node) checkPopover() error {
	switch {
	case n.PopoverType() == "":
		return notSupported("Not supported on elements that are not popovers.")
	case !n.IsConnected() || n.Has(Modal):
		return &Exception{"InvalidStateError", "Invalid on popover elements that are disconnected or open as modal dialogs."}
	}
	return nil
}

// ShowPopover is HTMLElement.showPopover.
func (n *Node) ShowPopover() error {
	if err := n.checkPopover(); err != nil || n.Has(PopoverOpen) || !n.fireBeforeToggle(true) {
		return err
	}
	if n.PopoverType() == "auto" {
		n.Doc.hidePopoversOutside(n)
	}
	if err := n.checkPopover(); err != nil || n.Has(PopoverOpen) {
		return err // a listener changed it
	}
	n.openState().previousFocus = n.Doc.Focused()
	n.Doc.topLayer = append(n.Doc.topLayer, n)
	n.SetState(PopoverOpen, true)
	if n.HasAttr("autofocus") {
		n.Focus(FocusOptions{})
	} else if inner := n.focusDelegate(false); inner != nil {
		inner.Focus(FocusOptions{})
	}
	n.queueToggle(true)
	return nil
}

// HidePopover is HTMLElement.hidePopover.
func (n *Node) HidePopover() error {
	if n.PopoverType() == "" {
		return n.checkPopover()
	}
	n.hidePopover(true)
	return nil
}

func (n *Node) hidePopover(restoreFocus bool) {
	if !n.Has(PopoverOpen) {
		return
	}
	if n.PopoverType() != "manual" {
		n.Doc.hidePopoversAbove(n)
	}
	if n.fireBeforeToggle(false); !n.Has(PopoverOpen) {
		return
	}
	n.Doc.leaveTopLayer(n)
	n.SetState(PopoverOpen, false)
	if n.queueToggle(false); restoreFocus {
		n.restoreFocus(false)
	}
}

// hidePopoversAbove hides the self-dismissing popovers over keep, or all of them if it is nil.
func (d *Document) hidePopoversAbove(keep *Node) {
	for _, n := range slices.Backward(slices.Clone(d.topLayer)) {
		if n == keep {
			return
		}
		if n.PopoverType() != "manual" {
			n.hidePopover(false)
		}
	}
}

// hidePopoversOutside hides those that neither contain n nor have a button for it.
func (d *Document) hidePopoversOutside(n *Node) {
	for _, open := range slices.Backward(d.topLayer) {
		nested := open != n && open.ContainsComposed(n)
		for e := range open.Elements() {
			nested = nested || e.PopoverTarget() == n
		}
		if nested {
			d.hidePopoversAbove(open)
			return
		}
	}
	d.hidePopoversAbove(nil)
}

// LightDismiss hides the popovers that a click on target, which may be nil, is
// outside of. Call it when the button is released, ahead of the click event.
func (d *Document) LightDismiss(target *Node) {
	for ; target != nil && !target.Has(PopoverOpen); target = target.FlatParent() {
		if popover := target.PopoverTarget(); popover != nil && popover.Has(PopoverOpen) {
			target = popover
			break
		}
	}
	d.hidePopoversAbove(target)
}
