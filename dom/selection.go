package dom

// A Selection is the range that script has selected in a document, if any.
type Selection struct {
	Range    *Range
	Backward bool
	// Script is the wrapper. This package never reads it.
	Script any

	doc     *Document
	pending bool
}

// Selection is the document's selection.
func (d *Document) Selection() *Selection {
	if d.selection == nil {
		d.selection = &Selection{doc: d}
	}
	return d.selection
}

// Ends are where the selection began and where it ends. They are zero if there is none.
func (s *Selection) Ends() (anchor, focus Boundary) {
	switch {
	case s.Range == nil:
		return anchor, focus
	case s.Backward:
		return s.Range.End, s.Range.Start
	}
	return s.Range.Start, s.Range.End
}

// SetRange selects r, or nothing if it is nil, and queues selectionchange.
func (s *Selection) SetRange(r *Range) {
	if r == s.Range {
		return
	}
	if s.Range, s.Backward = r, false; !s.pending {
		s.pending = true
		s.doc.queueTask("selectionchange", func() {
			s.pending = false
			s.doc.Fire("selectionchange", 0)
		})
	}
}

// Select is Selection.setBaseAndExtent.
func (s *Selection) Select(anchor, focus Boundary) error {
	for _, b := range [...]Boundary{anchor, focus} {
		if err := b.Check(); err != nil || b.Node.Doc != s.doc || !b.Node.IsConnected() {
			return err
		}
	}
	if anchor.Node.Root() != focus.Node.Root() {
		anchor = focus
	}
	r, backward := s.doc.NewRange(), focus.Compare(anchor) < 0
	if r.Start, r.End = anchor, focus; backward {
		r.Start, r.End = focus, anchor
	}
	s.SetRange(r)
	s.Backward = backward
	return nil
}

// Contains is Selection.containsNode.
func (s *Selection) Contains(n *Node, partly bool) bool {
	if s.Range == nil || n.Root() != s.Range.Root() {
		return false
	}
	first, last := Boundary{n, 0}, Boundary{n, n.Length()}
	if partly {
		first, last = last, first
	}
	return s.Range.Start.Compare(first) <= 0 && s.Range.End.Compare(last) >= 0
}
