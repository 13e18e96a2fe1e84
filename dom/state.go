package dom

// State is the set of pseudo-classes that attributes alone do not decide.
type State uint16

// The states of an element. Checked also marks a selected option, and
// Undefined an element that :defined does not match.
const (
	Hover State = 1 << iota
	Active
	Focus
	FocusVisible
	FocusWithin
	Target
	Checked
	Indeterminate
	Undefined
	Modal
	PopoverOpen
	// UserInteracted is what :user-valid and :user-invalid wait for.
	UserInteracted
	// CustomStates is never set. It tells the Observer that :state() changed.
	CustomStates
)

// State is all the states that n is in.
func (n *Node) State() State { return n.state }

// Has reports whether n is in any of the states.
func (n *Node) Has(states State) bool { return n.state&states != 0 }

// SetState turns states on or off and tells the Observer what changed.
func (n *Node) SetState(states State, on bool) {
	old := n.state
	if on {
		n.state |= states
	} else {
		n.state &^= states
	}
	if o := n.observer(); o != nil && old != n.state {
		o.StateChanged(n, old^n.state)
	}
}

// MoveState takes a state such as Hover from one element and its flat-tree
// ancestors, and gives it to another and its ancestors. Either may be nil.
func MoveState(state State, from, to *Node) {
	common := CommonFlatAncestor(from, to)
	for n := from; n != common; n = n.FlatParent() {
		if n.IsElement() {
			n.SetState(state, false)
		}
	}
	for n := to; n != nil; n = n.FlatParent() {
		if n.IsElement() {
			n.SetState(state, true)
		}
	}
}
