package dom

// EventTarget receives events.
type EventTarget struct {
	// Script is the target's wrapper. This package never reads it.
	Script any
	node   *Node
}

// Event is an event.
type Event struct{}

// SetData replaces the text of character data.
func (n *Node) SetData(data string) {
	n.Data = data
	if o := n.observer(); o != nil {
		o.TextChanged(n)
	}
}

func (n *Node) recordAttribute(*attributeChange)        {}
func (n *Node) attributeChangeSteps(*attributeChange)   {}
func (n *Node) attributeIsWatched(string) bool          { return false }
func (n *Node) signalSlotChange()                       {}
func (n *Node) recordChildren(_, _ []*Node, _, _ *Node) {}
func (n *Node) childrenChanged()                        {}
func (n *Node) insertionSteps()                         {}
func (n *Node) connectionSteps()                        {}
func (n *Node) disconnectionSteps()                     {}
func (n *Node) removalSteps(*Node)                      {}
func (n *Node) adoptionSteps(*Document)                 {}
func (n *Node) observeTransiently(*Node)                {}
func (d *Document) rangesInserted(*Node)                {}
func (d *Document) rangesRemoving(*Node)                {}
func (d *Document) focusRemoving(*Node)                 {}
