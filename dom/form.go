package dom

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// FormData is an entry list that script can see.
type FormData struct {
	Entries []Entry
	// Script is the wrapper. This package never reads it.
	Script any
}

// IsListed reports whether n is of a kind that form.elements lists.
func (n *Node) IsListed() bool {
	switch n.Tag {
	case atom.Button, atom.Fieldset, atom.Input, atom.Object, atom.Output, atom.Select, atom.Textarea:
		return true
	}
	return n.IsFormAssociatedCustom()
}

// Form is the form owner of a control, or nil.
func (n *Node) Form() *Node {
	if id, ok := n.LookupAttr("form"); ok && n.IsConnected() {
		if form := n.Root().ElementByID(id); form.Is(atom.Form) {
			return form
		}
		return nil
	}
	return n.Ancestor(atom.Form)
}

// Controls lists the listed elements that a form owns or a fieldset contains.
func (n *Node) Controls() []*Node {
	root := n
	if n.Tag == atom.Form && n.id != "" && n.Doc.Agent.formAttributeUsed {
		root = n.Root()
	}
	var controls []*Node
	for e := range root.Elements() {
		if e.IsListed() && (n.Tag != atom.Form || e.Form() == n) {
			controls = append(controls, e)
		}
	}
	return controls
}

// IsLabelable reports whether a label can be for n.
func (n *Node) IsLabelable() bool {
	switch n.Tag {
	case atom.Button, atom.Meter, atom.Output, atom.Progress, atom.Select, atom.Textarea:
		return true
	case atom.Input:
		return n.InputType() != "hidden"
	}
	return n.IsFormAssociatedCustom()
}

// LabeledControl is the control of the label n, or nil.
func (n *Node) LabeledControl() *Node {
	if id, ok := n.LookupAttr("for"); ok {
		if control := n.Root().ElementByID(id); control != nil && control.IsLabelable() {
			return control
		}
		return nil
	}
	for e := range n.Elements() {
		if e.IsLabelable() {
			return e
		}
	}
	return nil
}

// Labels lists the labels of a control.
func (n *Node) Labels() []*Node {
	var labels []*Node
	root := n.Root()
	for d := root; d != nil; d = d.Following(root) {
		if d.Tag == atom.Label && d.LabeledControl() == n {
			labels = append(labels, d)
		}
	}
	return labels
}

// Reset is HTMLFormElement.reset.
func (n *Node) Reset() {
	c := n.control()
	if c.resetting {
		return
	}
	c.resetting = true
	if n.Fire("reset", Bubbles|Cancelable) {
		for _, control := range n.Controls() {
			control.resetControl()
		}
	}
	c.resetting = false
}

func (n *Node) resetControl() {
	c := n.control()
	n.SetState(UserInteracted, false)
	switch {
	case n.Tag == atom.Select:
		n.resetSelect()
	case n.Tag == atom.Output:
		n.SetTextContent(n.DefaultText())
	case n.Tag == atom.Input:
		n.setCheckedness(n.HasAttr("checked"))
	case n.IsFormAssociatedCustom():
		n.react(Reaction{Callback: "formResetCallback"})
	}
	c.text, c.dirty, c.dirtyChecked, c.edited, c.uncommitted = "", false, false, false, false
	n.controlChanged()
}

// EntryList is the data of the form n, after its formdata event. submitter may be nil.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set
func (n *Node) EntryList(submitter *Node) ([]Entry, error) {
	c := n.control()
	if c.collecting {
		return nil, &Exception{"InvalidStateError", "The form is constructing its entry list."}
	}
	c.collecting = true
	data := new(FormData)
	for _, control := range n.Controls() {
		if !control.IsDisabled() && control.Ancestor(atom.Datalist) == nil && (control.ButtonType() == "" || control == submitter) {
			data.Entries = control.appendEntries(data.Entries)
		}
	}
	n.Dispatch(NewEvent("formdata", Bubbles).As("FormDataEvent", Fields{"formData": data}))
	c.collecting = false
	return slices.Clone(data.Entries), nil
}

func (n *Node) appendEntries(entries []Entry) []Entry {
	name, kind := n.Attr("name"), n.InputType()
	switch {
	case n.IsFormAssociatedCustom():
		for _, entry := range n.Internals().FormValue {
			if entry.Name == "" {
				entry.Name = name
			}
			if entry.Name != "" {
				entries = append(entries, entry)
			}
		}
	case kind == "image":
		if name != "" {
			name += "."
		}
		return append(entries, Entry{Name: name + "x", Value: "0"}, Entry{Name: name + "y", Value: "0"})
	case name == "", n.Tag == atom.Fieldset, n.Tag == atom.Output, n.Tag == atom.Object:
	case (kind == "checkbox" || kind == "radio") && !n.Has(Checked):
	case n.Tag == atom.Select:
		for option := range n.options() {
			if option.Has(Checked) && !option.IsDisabled() {
				entries = append(entries, Entry{Name: name, Value: option.Value()})
			}
		}
	case kind == "hidden" && LowerASCII(name) == "_charset_":
		return append(entries, Entry{Name: name, Value: "UTF-8"})
	default:
		return append(entries, Entry{Name: name, Value: n.Value(), IsFile: kind == "file"})
	}
	return entries
}

// CheckSubmitter refuses a submitter that is not a submit button of the form n. nil is fine.
func (n *Node) CheckSubmitter(submitter *Node) error {
	switch {
	case submitter == nil:
	case submitter.ButtonType() != "submit":
		return &Exception{"TypeError", "The specified element is not a submit button."}
	case submitter.Form() != n:
		return notFoundError("The specified element is not owned by this form element.")
	}
	return nil
}

// RequestSubmit validates the form n, fires submit and submits it. submitter may be nil.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-submit
func (n *Node) RequestSubmit(submitter *Node) {
	c := n.control()
	if !n.IsConnected() || c.submitting || c.collecting {
		return
	}
	c.submitting = true
	for _, control := range n.Controls() {
		control.SetState(UserInteracted, true)
	}
	unchecked := n.HasAttr("novalidate") || submitter != nil && submitter.HasAttr("formnovalidate")
	proceed := (unchecked || n.CheckValidity(true)) &&
		n.Dispatch(NewEvent("submit", Bubbles|Cancelable).As("SubmitEvent", Fields{"submitter": submitter}))
	if c.submitting = false; proceed {
		n.Submit(submitter)
	}
}

// Enctypes are the encodings of a form, the default first.
var Enctypes = []string{"application/x-www-form-urlencoded", "multipart/form-data", "text/plain"}

// Submit submits the form n with no validation and no submit event. submitter may be nil.
func (n *Node) Submit(submitter *Node) {
	if !n.IsConnected() {
		return
	}
	entries, err := n.EntryList(submitter)
	if err != nil {
		return // a formdata listener asked for it
	}
	// A submitter's formaction and the like override the form's attributes.
	source := func(name string) (*Node, string) {
		if submitter != nil && submitter.HasAttr("form"+name) {
			return submitter, "form" + name
		}
		return n, name
	}
	keyword := func(name string, keywords ...string) string {
		element, name := source(name)
		return element.Keyword(name, keywords[0], keywords...)
	}
	s := &Submission{Form: n, Entries: entries, Method: keyword("method", "get", "post", "dialog"), Enctype: keyword("enctype", Enctypes...)}
	if s.Method == "dialog" {
		n.closeOwnDialog(submitter)
		return
	}
	s.Target, s.Action = (*Node).Attr(source("target")), n.Doc.URL
	if action := (*Node).Attr(source("action")); action != "" {
		s.Action = n.Doc.ResolveURL(action)
	}
	if n.Doc.Host != nil {
		n.Doc.Host.SubmitForm(s)
	}
}

func (n *Node) closeOwnDialog(submitter *Node) {
	if dialog := n.Ancestor(atom.Dialog); dialog != nil {
		if submitter != nil && submitter.HasAttr("value") && dialog.HasAttr("open") {
			dialog.SetReturnValue(submitter.Attr("value"))
		}
		dialog.CloseDialog()
	}
}

func (n *Node) defaultButton() *Node {
	for _, control := range n.Controls() {
		if control.ButtonType() == "submit" {
			return control
		}
	}
	return nil
}

// ImplicitSubmit does what Enter does in the input n: it commits the value,
// then clicks the form's default button or submits a form with one field.
func (n *Node) ImplicitSubmit() {
	n.CommitChange()
	form := n.Form()
	if form == nil {
		return
	}
	if button := form.defaultButton(); button != nil {
		button.Click(true)
		return
	}
	fields := slices.DeleteFunc(form.Controls(), func(c *Node) bool {
		return c.Tag != atom.Input || !c.IsTextControl() && !isDateType(c.InputType())
	})
	if len(fields) == 1 {
		form.RequestSubmit(nil)
	}
}
