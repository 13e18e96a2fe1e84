package dom

import "golang.org/x/net/html/atom"

// Click sends n a click that no pointer made: a trusted one for a key that
// activates it, or the one of HTMLElement.click.
func (n *Node) Click(trusted bool) { n.clickLike(&Event{Trusted: trusted}) }

// clickLike clicks n with the trust, modifiers and place of another event.
func (n *Node) clickLike(cause *Event) {
	c := n.control()
	if c.clicking || n.Tag != atom.Fieldset && n.IsDisabled() {
		return
	}
	e := NewEvent("click", Bubbles|Cancelable|Composed).As("PointerEvent", nil)
	e.Trusted, e.Modifiers, e.Mouse = cause.Trusted, cause.Modifiers, &Mouse{PointerID: -1, Width: 1, Height: 1}
	if cause.Mouse != nil {
		*e.Mouse, e.Detail = *cause.Mouse, cause.Detail
	}
	if now := n.Doc.Agent.Now; now != nil {
		e.TimeStamp = now()
	}
	c.clicking = true
	n.Dispatch(e)
	c.clicking = false
}

// An activation is what a click will do unless it is cancelled.
//
// https://dom.spec.whatwg.org/#eventtarget-activation-behavior
type activation struct {
	target *Node
	// origin is the node that was clicked.
	origin *Node
	// A checkbox or radio button changes before the listeners run, and changes back if they cancel.
	before   State
	previous *Node
}

func beginActivation(e *Event) activation {
	if e.Mouse == nil || e.Type != "click" {
		return activation{}
	}
	for _, item := range e.path {
		n := item.current.node
		if n == nil || !e.Bubbles && item.current != item.target || !n.hasActivationBehaviour() {
			continue
		}
		a := activation{target: n, origin: e.path[0].current.node, before: n.state}
		switch n.InputType() {
		case "checkbox":
			n.SetChecked(!n.Has(Checked))
			n.SetState(Indeterminate, false)
		case "radio":
			a.previous = n.checkedInGroup()
			n.SetChecked(true)
		}
		return a
	}
	return activation{}
}

func (n *Node) hasActivationBehaviour() bool {
	switch n.Tag {
	case atom.Input:
		kind := n.InputType()
		return kind == "checkbox" || kind == "radio" || kind == "file" || n.ButtonType() != ""
	case atom.Button, atom.Label, atom.Summary:
		return true
	}
	return n.IsLink()
}

func (a activation) finish(e *Event) {
	n := a.target
	if n == nil {
		return
	}
	switch kind := n.InputType(); {
	case e.cancelled && kind == "checkbox":
		n.SetChecked(a.before&Checked != 0)
		n.SetState(Indeterminate, a.before&Indeterminate != 0)
	case e.cancelled && kind == "radio":
		n.SetChecked(a.previous == n)
		if a.previous != nil {
			a.previous.SetChecked(true)
		}
	case e.cancelled:
	case kind == "checkbox" || kind == "radio":
		if n.IsConnected() && a.before&Checked != n.state&Checked {
			n.announceChange()
		}
	case kind == "file":
		n.Doc.unsupported("choosing a file for <input type=file>")
	case n.Tag == atom.Label:
		n.activateLabel(e, a.origin)
	case n.Tag == atom.Summary:
		if n.isDetailsSummary() {
			n.Parent.ToggleAttr("open", !n.Parent.HasAttr("open"))
		}
	case n.ButtonType() != "":
		n.activateButton()
	default:
		if href, ok := n.linkHref(); ok && n.Doc.Host != nil && n.Doc.ParseURL(href) != nil {
			n.Doc.Host.FollowLink(n, n.Doc.ResolveURL(href))
		}
	}
}

func (n *Node) activateLabel(e *Event, origin *Node) {
	control := n.LabeledControl()
	if control == nil || control.ContainsComposed(origin) {
		return
	}
	for inner := origin; inner != nil && inner != n; inner = inner.FlatParent() {
		if inner.isInteractive() {
			return
		}
	}
	if e.Trusted {
		control.Focus(FocusOptions{})
	}
	control.clickLike(e)
}

func (n *Node) isInteractive() bool {
	switch n.Tag {
	case atom.Button, atom.Details, atom.Embed, atom.Iframe, atom.Input, atom.Select, atom.Textarea:
		return true
	}
	return n.IsLink()
}

func (n *Node) activateButton() {
	if n.IsDisabled() {
		return
	}
	switch form, kind := n.Form(), n.ButtonType(); {
	case form != nil && kind == "submit":
		form.RequestSubmit(n)
	case form != nil && kind == "reset":
		form.Reset()
	case n.HasAttr("commandfor"):
		n.invokeCommand()
	default:
		if popover := n.PopoverTarget(); popover != nil {
			popover.command(n.Keyword("popovertargetaction", "toggle", "show", "hide")+"-popover", n)
		}
	}
}

func (n *Node) invokeCommand() {
	target, command := n.AttrElement("commandfor"), n.Attr("command")
	if target != nil && target.Dispatch(NewEvent("command", Cancelable).As("CommandEvent", Fields{"command": command, "source": n})) {
		target.command(LowerASCII(command), n)
	}
}

// command carries out what a button asks of n. One that does not fit n's state does nothing.
func (n *Node) command(name string, button *Node) {
	switch {
	case name == "show-popover" || name == "toggle-popover" && !n.Has(PopoverOpen):
		_ = n.ShowPopover()
	case name == "hide-popover" || name == "toggle-popover":
		_ = n.HidePopover()
	case n.Tag != atom.Dialog:
	case name == "show-modal":
		_ = n.ShowDialog(true)
	case name == "close" || name == "request-close":
		if name == "request-close" && !n.Fire("cancel", Cancelable) {
			return
		}
		if value, ok := button.LookupAttr("value"); ok {
			n.SetReturnValue(value)
		}
		n.CloseDialog()
	}
}
