package dom

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"
)

// Validity is the set of constraints that a control breaks.
type Validity uint16

// The flags of ValidityState, in the order of ValidityNames.
const (
	ValueMissing Validity = 1 << iota
	TypeMismatch
	PatternMismatch
	TooLong
	TooShort
	RangeUnderflow
	RangeOverflow
	StepMismatch
	BadInput
	CustomError
)

// ValidityNames has the name of flag 1<<i at index i.
var ValidityNames = []string{
	"valueMissing", "typeMismatch", "patternMismatch", "tooLong", "tooShort",
	"rangeUnderflow", "rangeOverflow", "stepMismatch", "badInput", "customError",
}

var emailAddress = sync.OnceValue(func() *regexp.Regexp {
	const label = `[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?`
	return regexp.MustCompile("^[a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]+@" + label + `(?:\.` + label + `)*$`)
})

// WillValidate reports whether n is a candidate for constraint validation.
func (n *Node) WillValidate() bool {
	submits := n.Tag == atom.Input || n.Tag == atom.Select || n.Tag == atom.Textarea || n.Tag == atom.Button || n.IsFormAssociatedCustom()
	if kind, button := n.InputType(), n.ButtonType(); !submits || kind == "hidden" || kind == "image" || button == "reset" || button == "button" {
		return false
	}
	readOnly := n.HasAttr("readonly") && n.Tag != atom.Select && n.Tag != atom.Button
	return !readOnly && !n.IsDisabled() && n.Ancestor(atom.Datalist) == nil
}

// SetCustomValidity sets or, with "", clears a custom error.
func (n *Node) SetCustomValidity(message string) {
	n.control().customError = message
	n.controlChanged()
}

// Validity is the constraints that n breaks now.
func (n *Node) Validity() Validity {
	if n.IsFormAssociatedCustom() {
		return n.Internals().Validity
	}
	var v Validity
	set := func(flag Validity, broken bool) {
		if broken {
			v |= flag
		}
	}
	kind, value, c := n.InputType(), n.Value(), n.control()
	set(CustomError, c.customError != "")
	set(ValueMissing, n.valueMissing(kind, value))
	set(BadInput, kind == "number" && value == "" && n.EditText() != "")
	if value == "" {
		return v
	}
	if c.edited && n.IsTextControl() && kind != "number" {
		most, limited := n.IntAttr("maxlength")
		least, _ := n.IntAttr("minlength")
		set(TooLong, limited && most >= 0 && TextLength(value) > most)
		set(TooShort, TextLength(value) < least)
	}
	if isNumericType(kind) {
		r, number := n.stepRange(kind), n.ValueAsNumber()
		set(RangeUnderflow, number < r.min)
		set(RangeOverflow, number > r.max)
		set(StepMismatch, r.mismatches(number))
	} else if n.Tag == atom.Input && n.IsTextControl() {
		values := []string{value}
		if kind == "email" && n.HasAttr("multiple") {
			values = strings.Split(value, ",")
		}
		pattern, hasPattern := n.LookupAttr("pattern")
		matches := n.Doc.Agent.MatchesPattern
		for _, value := range values {
			set(TypeMismatch, kind == "email" && !emailAddress().MatchString(value) || kind == "url" && parseURL(nil, value) == nil)
			set(PatternMismatch, hasPattern && matches != nil && !matches(pattern, value))
		}
	}
	return v
}

func (n *Node) valueMissing(kind, value string) bool {
	switch {
	case kind == "radio":
		return slices.ContainsFunc(n.RadioGroup(), (*Node).IsRequired) && n.checkedInGroup() == nil
	case !n.IsRequired():
		return false
	case kind == "checkbox":
		return !n.Has(Checked)
	case n.Tag == atom.Select:
		option := n.SelectedOption()
		return option == nil || value == "" && n.IsDropDown() && option.Parent == n && n.SelectedIndex() == 0
	}
	return value == "" && (kind == "file" || n.IsReadWrite())
}

// ValidationMessage says in Chromium's English why n is invalid, or is "".
func (n *Node) ValidationMessage() string {
	v, kind, length := n.Validity(), n.InputType(), TextLength(n.Value())
	switch {
	case v == 0 || !n.WillValidate():
		return ""
	case n.IsFormAssociatedCustom():
		return n.Internals().Message
	case v&CustomError != 0:
		return n.control().customError
	case v&BadInput != 0:
		return "Please enter a number."
	case v&ValueMissing != 0 && kind == "checkbox":
		return "Please check this box if you want to proceed."
	case v&ValueMissing != 0 && kind == "radio":
		return "Please select one of these options."
	case v&ValueMissing != 0 && n.Tag == atom.Select:
		return "Please select an item in the list."
	case v&ValueMissing != 0:
		return "Please fill out this field."
	case v&TypeMismatch != 0 && kind == "url":
		return "Please enter a URL."
	case v&TypeMismatch != 0 && !strings.Contains(n.Value(), "@"):
		return fmt.Sprintf("Please include an '@' in the email address. '%s' is missing an '@'.", n.Value())
	case v&TypeMismatch != 0:
		return "Please enter an email address."
	case v&PatternMismatch != 0:
		return "Please match the requested format."
	case v&TooLong != 0:
		return fmt.Sprintf("Please shorten this text to %s characters or less (you are currently using %d characters).", n.Attr("maxlength"), length)
	case v&TooShort != 0:
		return fmt.Sprintf("Please lengthen this text to %s characters or more (you are currently using %d characters).", n.Attr("minlength"), length)
	case v&RangeUnderflow != 0:
		return fmt.Sprintf("Value must be greater than or equal to %s.", n.Attr("min"))
	case v&RangeOverflow != 0:
		return fmt.Sprintf("Value must be less than or equal to %s.", n.Attr("max"))
	}
	r, number := n.stepRange(kind), n.ValueAsNumber()
	return fmt.Sprintf("Please enter a valid value. The two nearest valid values are %s and %s.",
		fromNumber(kind, r.snap(number, math.Floor)), fromNumber(kind, r.snap(number, math.Ceil)))
}

// invalidControls lists the invalid controls of a form, or n itself if it is one.
func (n *Node) invalidControls() []*Node {
	controls := []*Node{n}
	if n.Tag == atom.Form {
		controls = n.Controls()
	}
	return slices.DeleteFunc(controls, func(c *Node) bool { return !c.isInvalid() })
}

func (n *Node) isInvalid() bool { return n.WillValidate() && n.Validity() != 0 }

// CheckValidity fires invalid at each invalid control of a form, or at the
// control n. With report, the first whose event is not cancelled takes focus.
func (n *Node) CheckValidity(report bool) bool {
	invalid := n.invalidControls()
	var unhandled []*Node
	for _, control := range invalid {
		if control.Fire("invalid", Cancelable) {
			unhandled = append(unhandled, control)
		}
	}
	if report {
		if i := slices.IndexFunc(unhandled, (*Node).IsFocusable); i >= 0 {
			unhandled[i].Focus(FocusOptions{})
		}
	}
	return len(invalid) == 0
}

// MatchesValidity says whether :valid or :invalid applies to n, and which.
func (n *Node) MatchesValidity() (applies, valid bool) {
	switch n.Tag {
	case atom.Form:
		return true, len(n.invalidControls()) == 0
	case atom.Fieldset:
		return true, !slices.ContainsFunc(n.Controls(), (*Node).isInvalid)
	}
	return n.WillValidate(), !n.isInvalid()
}

// MatchesRange says whether :in-range or :out-of-range applies to n, and which.
func (n *Node) MatchesRange() (applies, inRange bool) {
	kind := n.InputType()
	if !isNumericType(kind) || !n.WillValidate() || kind != "range" && !n.HasAttr("min") && !n.HasAttr("max") {
		return false, false
	}
	return true, n.Validity()&(RangeUnderflow|RangeOverflow) == 0
}
