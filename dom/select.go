package dom

import (
	"iter"
	"slices"

	"golang.org/x/net/html/atom"
)

// OwnerSelect is the select that an option or optgroup belongs to, or nil.
func (n *Node) OwnerSelect() *Node { return n.Ancestor(atom.Select) }

// options yields n if it is an option, and otherwise the options inside it.
func (n *Node) options() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for d := n; d != nil; d = d.Following(n) {
			if d.Tag == atom.Option && !yield(d) {
				return
			}
		}
	}
}

// Options lists the options of a select.
func (n *Node) Options() []*Node { return slices.Collect(n.options()) }

// IsDropDown reports whether the select n shows one option, and is no list box.
func (n *Node) IsDropDown() bool {
	size, _ := n.IntAttr("size")
	return size <= 1 && !n.HasAttr("multiple")
}

// SelectedOption is the first selected option of a select, or nil.
func (n *Node) SelectedOption() *Node {
	if !n.HasAttr("multiple") {
		return n.control().selected
	}
	for option := range n.options() {
		if option.Has(Checked) {
			return option
		}
	}
	return nil
}

// SelectedIndex is HTMLSelectElement.selectedIndex.
func (n *Node) SelectedIndex() int { return slices.Index(n.Options(), n.SelectedOption()) }

// SetSelectedIndex is its setter.
func (n *Node) SetSelectedIndex(index int) {
	n.selectWhere(func(i int, _ *Node) bool { return i == index })
}

// selectWhere selects the first option that matches, and no other.
func (n *Node) selectWhere(matches func(index int, option *Node) bool) {
	var chosen *Node
	for i, option := range n.Options() {
		if chosen == nil && matches(i, option) {
			chosen, option.control().dirtyChecked = option, true
		}
		option.SetState(Checked, option == chosen)
	}
	n.control().selected = chosen
	n.selectionChanged()
}

func (n *Node) selectionChanged() {
	n.Doc.Agent.version++ // for selectedOptions
	n.controlChanged()
}

// ChooseOption selects an option of the select n as a person does, with input and change if that changes it.
func (n *Node) ChooseOption(option *Node) {
	if n.SelectedOption() == option && !n.HasAttr("multiple") {
		return
	}
	n.selectWhere(func(_ int, o *Node) bool { return o == option })
	n.announceChange()
}

func (n *Node) announceChange() {
	n.SetState(UserInteracted, true)
	n.Fire("input", Bubbles|Composed)
	n.Fire("change", Bubbles)
}

// SetSelected is the setter of an option's selected property.
func (n *Node) SetSelected(on bool) {
	n.control().dirtyChecked = true
	n.setSelectedness(on)
}

func (n *Node) setSelectedness(on bool) {
	n.SetState(Checked, on)
	switch owner := n.OwnerSelect(); {
	case owner == nil:
	case on:
		owner.optionsInserted(n)
	default:
		owner.optionsRemoved(n)
	}
}

// optionsInserted keeps at most one option selected: a selected newcomer wins.
func (n *Node) optionsInserted(subtree *Node) {
	if c := n.control(); !n.HasAttr("multiple") {
		for option := range subtree.options() {
			if option.Has(Checked) && option != c.selected {
				if c.selected != nil {
					c.selected.SetState(Checked, false)
				}
				c.selected = option
			}
		}
	}
	n.selectDefault()
}

func (n *Node) optionsRemoved(subtree *Node) {
	if c := n.control(); subtree.Contains(c.selected) {
		c.selected = nil
	}
	n.selectDefault()
}

func (n *Node) selectDefault() {
	if c := n.control(); c.selected == nil && n.IsDropDown() {
		for option := range n.options() {
			if !option.IsDisabled() {
				c.selected = option
				option.SetState(Checked, true)
				break
			}
		}
	}
	n.selectionChanged()
}

func (n *Node) resetSelect() {
	for option := range n.options() {
		option.control().dirtyChecked = false
		option.SetState(Checked, option.HasAttr("selected"))
	}
	n.control().selected = nil
	n.optionsInserted(n)
}

func (n *Node) selectAttributeChanged(c *attributeChange) {
	switch {
	case n.Tag == atom.Option && c.name == "selected" && !n.control().dirtyChecked:
		n.setSelectedness(c.has)
	case n.Tag == atom.Select && (c.name == "multiple" || c.name == "size"):
		// An option that was selected only for want of another does not stay so in a list box.
		if s := n.control().selected; c.name == "size" && s != nil && !s.control().dirtyChecked && !s.HasAttr("selected") {
			s.SetState(Checked, false)
		}
		n.control().selected = nil
		n.optionsInserted(n)
	}
}

// OptionText is HTMLOptionElement.text.
func (n *Node) OptionText() string { return collapseSpace(n.TextContent()) }

// OptionLabel is the text that stands for an option.
func (n *Node) OptionLabel() string {
	if label := n.Attr("label"); label != "" {
		return label
	}
	return n.OptionText()
}
