package dom

import (
	"cmp"
	"slices"
	"strings"
	"weak"
)

// A Boundary is a place between the children or code units of a node.
type Boundary struct {
	Node   *Node
	Offset int
}

// A Range is the content between two boundaries, which follow changes to the tree.
type Range struct {
	Start, End Boundary
	// Script is the wrapper. This package never reads it.
	Script any
}

// NewRange returns a range at the start of the document.
func (d *Document) NewRange() *Range {
	r := &Range{Start: Boundary{Node: &d.Node}, End: Boundary{Node: &d.Node}}
	d.Agent.ranges = append(d.Agent.ranges, weak.Make(r))
	return r
}

// eachLive visits what is still alive in a list, and returns the list without the rest.
func eachLive[T any](list []weak.Pointer[T], visit func(*T)) []weak.Pointer[T] {
	return slices.DeleteFunc(list, func(p weak.Pointer[T]) bool {
		value := p.Value()
		if value != nil {
			visit(value)
		}
		return value == nil
	})
}

func (a *Agent) eachBoundary(visit func(*Boundary)) {
	if len(a.ranges) > 0 {
		a.ranges = eachLive(a.ranges, func(r *Range) {
			visit(&r.Start)
			visit(&r.End)
		})
	}
}

func (d *Document) rangesInserted(n *Node) {
	d.Agent.eachBoundary(func(b *Boundary) {
		if b.Node == n.Parent && b.Offset > 0 && b.Offset > n.Index() {
			b.Offset++
		}
	})
}

func (d *Document) rangesRemoving(n *Node) {
	d.Agent.eachBoundary(func(b *Boundary) {
		if n.Contains(b.Node) {
			*b = n.boundaryBefore()
		} else if b.Node == n.Parent && b.Offset > 0 && b.Offset > n.Index() {
			b.Offset--
		}
	})
	if len(d.Agent.iterators) > 0 {
		d.Agent.iterators = eachLive(d.Agent.iterators, func(it *NodeIterator) { it.removing(n) })
	}
}

func (n *Node) rangesReplacing(offset, count, length int) {
	n.Doc.Agent.eachBoundary(func(b *Boundary) {
		if b.Node == n && b.Offset > offset+count {
			b.Offset += length - count
		} else if b.Node == n && b.Offset > offset {
			b.Offset = offset
		}
	})
}

func (n *Node) boundaryBefore() Boundary { return Boundary{n.Parent, n.Index()} }
func (n *Node) boundaryAfter() Boundary  { return Boundary{n.Parent, n.Index() + 1} }

// Beside is the boundary just before n, or just after it.
func (n *Node) Beside(after bool) (Boundary, error) {
	switch {
	case n.Parent == nil:
		return Boundary{}, &Exception{"InvalidNodeTypeError", "The given Node has no parent."}
	case after:
		return n.boundaryAfter(), nil
	}
	return n.boundaryBefore(), nil
}

// Check refuses a boundary that no range can have.
func (b Boundary) Check() error {
	if b.Node.Type == DoctypeNode {
		return &Exception{"InvalidNodeTypeError", "The node provided is a doctype."}
	}
	return b.Node.checkOffset(b.Offset)
}

// Compare is -1, 0 or 1 as b is before, at or after a boundary of the same tree.
func (b Boundary) Compare(other Boundary) int {
	switch position := b.Node.ComparePosition(other.Node); {
	case position == 0:
		return cmp.Compare(b.Offset, other.Offset)
	case position&PositionFollowing == 0:
		return -other.Compare(b)
	case position&PositionContainedBy != 0 && b.Node.childToward(other.Node).Index() < b.Offset:
		return 1
	}
	return -1
}

// Collapsed reports whether the range is empty.
func (r *Range) Collapsed() bool { return r.Start == r.End }

// Root is the root of the range's tree.
func (r *Range) Root() *Node { return r.Start.Node.Root() }

// CommonAncestor is the deepest node that contains both boundaries.
func (r *Range) CommonAncestor() *Node { return commonAncestor(r.Start.Node, r.End.Node, parentOf) }

// Set moves the start, or the end, and takes the other boundary along if it would be on the wrong side.
func (r *Range) Set(b Boundary, end bool) error {
	if err := b.Check(); err != nil {
		return err
	}
	switch {
	case r.Root() != b.Node.Root(), end && b.Compare(r.Start) < 0, !end && b.Compare(r.End) > 0:
		r.Start, r.End = b, b
	case end:
		r.End = b
	default:
		r.Start = b
	}
	return nil
}

// SelectNode is Range.selectNode.
func (r *Range) SelectNode(n *Node) error {
	start, err := n.Beside(false)
	if err == nil {
		r.Start, r.End = start, n.boundaryAfter()
	}
	return err
}

// SelectContents is Range.selectNodeContents.
func (r *Range) SelectContents(n *Node) error {
	start := Boundary{Node: n}
	err := start.Check()
	if err == nil {
		r.Start, r.End = start, Boundary{n, n.Length()}
	}
	return err
}

// ComparePoint is -1, 0 or 1 as b is before, in or after the range.
func (r *Range) ComparePoint(b Boundary) (int, error) {
	if b.Node.Root() != r.Root() {
		return 0, &Exception{"WrongDocumentError", "The node provided and the Range are not in the same tree."}
	}
	if err := b.Check(); err != nil {
		return 0, err
	}
	if b.Compare(r.Start) < 0 {
		return -1, nil
	}
	return max(0, b.Compare(r.End)), nil
}

// Intersects is Range.intersectsNode.
func (r *Range) Intersects(n *Node) bool {
	return n.Root() == r.Root() && (n.Parent == nil || n.boundaryBefore().Compare(r.End) < 0 && n.boundaryAfter().Compare(r.Start) > 0)
}

// next is the first node that starts at or after b.
func (b Boundary) next() *Node {
	if child := b.Node.ChildAt(b.Offset); child != nil {
		return child
	}
	return b.Node.FollowingSubtree(nil)
}

// EachNode visits, in tree order, every node that starts in the range and the
// character data that it starts in. For character data, from and to are the
// code units that are inside.
func (r *Range) EachNode(visit func(n *Node, from, to int)) {
	n, stop := r.Start.next(), r.End.next()
	if r.Start.Node.IsCharacterData() {
		n = r.Start.Node
	}
	for ; n != nil && n != stop; n = n.Following(nil) {
		from, to := 0, n.Length()
		if n == r.Start.Node {
			from = r.Start.Offset
		}
		if n == r.End.Node {
			to = r.End.Offset
		}
		visit(n, from, to)
	}
}

// String is the text in the range.
func (r *Range) String() string {
	var text strings.Builder
	r.EachNode(func(n *Node, from, to int) {
		if n.IsText() {
			text.WriteString(n.substring(from, to))
		}
	})
	return text.String()
}

// CloneContents is Range.cloneContents.
func (r *Range) CloneContents() (*Node, error) { return contents(r.Start, r.End, false) }

// ExtractContents is Range.extractContents.
func (r *Range) ExtractContents() (*Node, error) {
	rest := r.Start
	if common := r.CommonAncestor(); common != rest.Node {
		rest = common.childToward(rest.Node).boundaryAfter()
	}
	fragment, err := contents(r.Start, r.End, true)
	if err == nil {
		r.Start, r.End = rest, rest
	}
	return fragment, err
}

// contents copies what is between two boundaries into a fragment, or moves it there.
//
// https://dom.spec.whatwg.org/#concept-range-extract
func contents(start, end Boundary, move bool) (*Node, error) {
	doc := start.Node.Doc
	fragment := doc.CreateFragment()
	common := commonAncestor(start.Node, end.Node, parentOf)
	if start == end {
		return fragment, nil
	}
	if common.IsCharacterData() {
		fragment.Append(doc.CreateCharacterData(common.Type, common.Local, common.substring(start.Offset, end.Offset)))
		if move {
			common.replaceData(start.Offset, end.Offset-start.Offset, "")
		}
		return fragment, nil
	}

	// first and last are the children that are only partly inside.
	var first, last *Node
	from, stop := common.ChildAt(start.Offset), common.ChildAt(end.Offset)
	if start.Node != common {
		first = common.childToward(start.Node)
		from = first.NextSibling
	}
	if end.Node != common {
		last = common.childToward(end.Node)
		stop = last
	}
	var whole []*Node
	for c := from; c != nil && c != stop; c = c.NextSibling {
		if c.Type == DoctypeNode {
			return nil, hierarchyError("The Range contains a doctype node.")
		}
		whole = append(whole, c)
	}
	if first != nil {
		fragment.Append(partOf(first, start, Boundary{first, first.Length()}, move))
	}
	for _, c := range whole {
		if !move {
			c = c.Clone(doc, true)
		}
		fragment.Append(c)
	}
	if last != nil {
		fragment.Append(partOf(last, Boundary{Node: last}, end, move))
	}
	return fragment, nil
}

// partOf is a copy of n with just its content between two boundaries.
func partOf(n *Node, start, end Boundary, move bool) *Node {
	clone := n.Clone(n.Doc, false)
	inner, _ := contents(start, end, move) // only a document has a doctype to refuse
	if n.IsCharacterData() {
		clone.Data = ""
		if inner.FirstChild != nil {
			clone.Data = inner.FirstChild.Data
		}
	} else {
		clone.Append(inner)
	}
	return clone
}

// InsertNode is Range.insertNode.
//
// https://dom.spec.whatwg.org/#concept-range-insert
func (r *Range) InsertNode(n *Node) error {
	start := r.Start.Node
	parent, before := start, start.ChildAt(r.Start.Offset)
	if start.IsText() {
		parent, before = start.Parent, start
	}
	if parent == nil || start == n {
		return hierarchyError("The node cannot be inserted at the start of this Range.")
	}
	err := parent.checkInsertion(n, before, false)
	if err == nil && start.IsText() {
		before, err = start.SplitText(r.Start.Offset)
	}
	if err != nil {
		return err
	}
	if before == n {
		before = n.NextSibling
	}
	if parent.insert(n, before); r.Collapsed() {
		if r.End = (Boundary{parent, parent.ChildCount()}); before != nil {
			r.End = before.boundaryBefore()
		}
	}
	return nil
}

// SurroundContents is Range.surroundContents.
func (r *Range) SurroundContents(parent *Node) error {
	common := r.CommonAncestor()
	for _, n := range [...]*Node{r.Start.Node, r.End.Node} {
		if n != common && (!n.IsText() || n.Parent != common) {
			return &Exception{"InvalidStateError", "The Range has partially selected a non-Text node."}
		}
	}
	if parent.Type == DocumentNode || parent.Type == DoctypeNode || parent.Type == FragmentNode {
		return &Exception{"InvalidNodeTypeError", "The node provided is of type '" + parent.Name() + "'."}
	}
	fragment, err := r.ExtractContents()
	if err != nil {
		return err
	}
	parent.ReplaceAll(nil)
	if err := r.InsertNode(parent); err != nil {
		return err
	}
	if err := parent.AppendChild(fragment); err != nil {
		return err
	}
	return r.SelectNode(parent)
}

// DeleteContents is Range.deleteContents.
func (r *Range) DeleteContents() error {
	_, err := r.ExtractContents()
	return err
}
