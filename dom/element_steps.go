package dom

import "golang.org/x/net/html/atom"

// This file lists what particular elements do when the tree or their attributes change.

// ScriptFlags are the states that decide whether and when a script element runs.
type ScriptFlags struct {
	// AlreadyStarted is also set for scripts that must never run, such as those from innerHTML.
	AlreadyStarted bool
	ParserInserted bool
	// AsyncAssigned is set once the async property is, which ends "force async".
	AsyncAssigned bool
}

// ScriptFlags are those of the script element n, for the Host to read and set.
func (n *Node) ScriptFlags() *ScriptFlags { return &n.ensureRare().script }

// IsScript reports whether n is an HTML or SVG script element.
func (n *Node) IsScript() bool { return n.Tag == atom.Script || n.Local == "script" && n.IsSVG() }

// IsAsyncScript is HTMLScriptElement.async.
func (n *Node) IsAsyncScript() bool {
	flags := n.ScriptFlags()
	return n.HasAttr("async") || !flags.ParserInserted && !flags.AsyncAssigned
}

func (n *Node) attributeChangeSteps(c *attributeChange) {
	switch c.name {
	case "id", "class", "style":
		return
	case "slot":
		if n.Parent != nil && n.Parent.ShadowRoot() != nil {
			n.setSlot(n.Parent.ShadowRoot().findSlot(n))
		}
	case "popover":
		if n.Has(PopoverOpen) && (!c.has || LowerASCII(c.old) != LowerASCII(c.value)) {
			n.hidePopover(true)
		}
	case "name":
		n.announceName()
	case "disabled":
		n.disabledChanged(c)
	case "form":
		n.Doc.Agent.formAttributeUsed = true
		n.formOwnerMayHaveChanged()
	default:
		n.handlerAttributeChanged(c)
	}
	switch n.Tag {
	case atom.Slot:
		if c.name == "name" && n.InShadowTree() {
			n.Root().assignSlottables()
		}
	case atom.Base:
		n.Doc.base = nil
	case atom.Input:
		n.inputAttributeChanged(c)
	case atom.Option, atom.Select:
		n.selectAttributeChanged(c)
	case atom.Details:
		n.detailsAttributeChanged(c)
	}
	if n.Doc.Host != nil && n.isLoader() {
		n.Doc.Host.ElementAttributeChanged(n, c.name)
	}
}

// childrenChanged follows a change to n's children or to their text.
func (n *Node) childrenChanged() {
	switch n.Tag {
	case atom.Textarea:
		n.controlChanged()
	case atom.Option:
		if owner := n.OwnerSelect(); owner != nil {
			owner.controlChanged()
		}
	}
	if n.IsConnected() && n.Doc.Host != nil && n.isLoader() {
		n.Doc.Host.ElementChildrenChanged(n)
	}
}

// insertionSteps run for the root of a subtree that was inserted anywhere.
func (n *Node) insertionSteps() {
	switch n.Tag {
	case atom.Option, atom.Optgroup:
		if owner := n.OwnerSelect(); owner != nil {
			owner.optionsInserted(n)
		}
	case atom.Input:
		if !n.IsConnected() {
			n.uncheckRestOfGroup()
		}
	}
}

// removalSteps run for the root of a subtree that was removed from anywhere.
func (n *Node) removalSteps(parent *Node) {
	if n.Tag == atom.Option || n.Tag == atom.Optgroup {
		if !parent.Is(atom.Select) {
			parent = parent.OwnerSelect()
		}
		if parent != nil {
			parent.optionsRemoved(n)
		}
	}
}

// connectionSteps run for each element that has become connected.
func (n *Node) connectionSteps() {
	switch n.Tag {
	case atom.Base:
		n.Doc.base = nil
	case atom.Input:
		n.uncheckRestOfGroup()
	case atom.Details:
		if n.HasAttr("open") && len(n.openInDetailsGroup()) > 0 {
			n.RemoveAttr("open")
		}
	}
	n.announceName()
	if len(n.attrs) > 0 && n.HasAttr("autofocus") {
		n.Doc.offerAutofocus(n)
	}
	if n.Definition() != nil {
		n.react(Reaction{Callback: "connectedCallback"})
		n.formOwnerMayHaveChanged()
	} else {
		n.TryUpgrade()
	}
}

// disconnectionSteps run for each element that is no longer connected.
func (n *Node) disconnectionSteps() {
	if n.Tag == atom.Base {
		n.Doc.base = nil
	}
	if n.Has(Modal | PopoverOpen) {
		n.Doc.leaveTopLayer(n)
	}
	n.state &^= Hover | Active | Modal | PopoverOpen
	if n.Definition() != nil {
		n.react(Reaction{Callback: "disconnectedCallback"})
		n.formOwnerMayHaveChanged()
	}
}

func (n *Node) adoptionSteps(old *Document) {
	if n.Definition() != nil {
		n.react(Reaction{Callback: "adoptedCallback", Args: []any{&old.Node, &n.Doc.Node}})
	}
}

func (d *Document) queueTask(name string, run func()) {
	if d.Host != nil {
		d.Host.QueueTask(name, run)
	}
}

func (d *Document) queueFrameEvent(fire func()) {
	if d.Host != nil {
		d.Host.QueueFrameEvent(fire)
	}
}

func (d *Document) unsupported(feature string) {
	if d.Host != nil {
		d.Host.Unsupported(feature)
	}
}

// DocumentName is the name under which n is a property of its document and window, or "".
//
// https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem
func (n *Node) DocumentName() string {
	switch n.Tag {
	case atom.Form, atom.Img, atom.Embed, atom.Object, atom.Iframe:
		return n.Attr("name")
	}
	return ""
}

func (n *Node) announceName() {
	if named := n.Doc.Agent.ElementNamed; n.DocumentName() != "" && named != nil && n.inDocumentTree() && n.Doc.Window != nil {
		named(n)
	}
}
