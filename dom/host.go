package dom

import (
	"time"
	"weak"
)

// An Observer hears at once of every change to a connected node. It must not
// change the tree or run script. The renderer is one.
type Observer interface {
	// Inserted follows the insertion of n, with its subtree.
	Inserted(n *Node)
	// Removing comes before n, with its subtree, leaves its parent.
	Removing(n *Node)
	// AttributeChanged follows a change to the attribute with the local name.
	// old is "" if there was none. ChangeInlineStyle does not call it.
	AttributeChanged(n *Node, name, old string)
	// TextChanged follows a change to the Data of n.
	TextChanged(n *Node)
	// StateChanged follows a change to the given states.
	StateChanged(n *Node, changed State)
	// SlotsChanged says that n, a slot or a new shadow host, has other
	// flat-tree children. A child that is inserted or removed is also
	// reported by Inserted or Removing.
	SlotsChanged(n *Node)
	// ControlChanged follows a change to the value, text selection or
	// validity of a form control, or to which option a select shows.
	ControlChanged(n *Node)
}

// A Host is the page that shows a document. Its methods may run script.
//
// The Element methods are called only for elements that load or embed
// something: script, link, style (also SVG's script and style), img, source,
// meta, base, title, iframe, frame, embed, object, audio, video and canvas.
type Host interface {
	// ElementConnected follows the whole insertion that connected n. For a
	// script that the Parser returns from Next, it is not called.
	ElementConnected(n *Node)
	// ElementDisconnected follows the removal of n. It must not run script.
	ElementDisconnected(n *Node)
	// ElementChildrenChanged follows a change to the children of a connected n or to their text.
	ElementChildrenChanged(n *Node)
	// ElementAttributeChanged follows a change to an attribute of n, connected or not.
	ElementAttributeChanged(n *Node, name string)

	// QueueTask queues run on the DOM manipulation task source.
	QueueTask(name string, run func())
	// QueueFrameEvent has fire called in the next frame, before its callbacks.
	QueueFrameEvent(fire func())
	// FollowLink navigates to the absolute URL of an activated link.
	FollowLink(link *Node, url string)
	// SubmitForm plans the navigation of a submitted form.
	SubmitForm(*Submission)
	// IsRendered reports whether n has a box and is visible, as focus needs it
	// to be. It brings style and layout up to date first.
	IsRendered(n *Node) bool
	// ScrollIntoView reveals an element that has just taken focus.
	ScrollIntoView(n *Node)
	// Unsupported reports that the page used a feature that is missing.
	Unsupported(feature string)
}

// A Submission is a form's data and where it is to go.
type Submission struct {
	Form    *Node
	Action  string // an absolute URL
	Method  string // "get" or "post"
	Enctype string
	Target  string
	Entries []Entry
}

// An Entry is one item of a form's entry list.
type Entry struct {
	Name, Value string
	// IsFile says that Value is a file name. File is then the script's File
	// object, or nil for a file input with nothing chosen.
	IsFile bool
	File   any
}

// An Agent is what the documents and event targets of one thread share. All
// its functions may be nil.
type Agent struct {
	// Now gives the time stamp of a new event, from the time origin.
	Now func() time.Duration
	// DispatchBegan and DispatchEnded bracket every dispatch. At the end,
	// activation behaviour has run.
	DispatchBegan, DispatchEnded func(e *Event, target *EventTarget)
	// QueueMicrotask is how mutation observers and slotchange are delivered.
	QueueMicrotask func(name string, run func())
	// CallHandler runs an on* handler, compiling it first if need be.
	CallHandler func(h *Handler, e *Event)
	// MatchesPattern tests a whole value against a script's regular expression. One that is not valid matches.
	MatchesPattern func(pattern, value string) bool

	// ElementNamed is told of an element that a window's document may now have a property for.
	ElementNamed func(element *Node)

	// Work counts what tree operations have done. Whoever charges for it resets it.
	Work Work

	// version changes whenever any live collection may have.
	version uint64
	// These are the versions at which an element last came or went, anywhere or
	// in a document, and at which a class last changed.
	elementsVersion, documentElementsVersion, classesVersion uint64

	serials int
	// formAttributeUsed says that a control may be outside its form.
	formAttributeUsed bool
	ranges            []weak.Pointer[Range]
	iterators         []weak.Pointer[NodeIterator]
	mutations         mutationQueue
	reactions         reactionQueue
}

// Work counts nodes, and the bytes of markup read or written.
type Work struct {
	Created, Inserted, Removed, Visited int
	Parsed, Serialized                  int
}

func (n *Node) observer() Observer {
	if n.flags&connected == 0 {
		return nil
	}
	return n.Doc.Observer
}
