package dom

import (
	"fmt"
	"slices"

	"golang.org/x/net/html/atom"
)

// ChildrenWithTags lists the children that are HTML elements with one of the tags.
func (n *Node) ChildrenWithTags(tags ...atom.Atom) []*Node {
	var children []*Node
	for c := range n.Children() {
		if slices.Contains(tags, c.Tag) {
			children = append(children, c)
		}
	}
	return children
}

// Rows lists the rows of a table section, or those of a table: the head's first and the foot's last.
func (n *Node) Rows() []*Node {
	if n.Tag != atom.Table {
		return n.ChildrenWithTags(atom.Tr)
	}
	var rows []*Node
	for _, part := range slices.Concat(n.ChildrenWithTags(atom.Thead), n.ChildrenWithTags(atom.Tbody, atom.Tr), n.ChildrenWithTags(atom.Tfoot)) {
		if part.Tag == atom.Tr {
			rows = append(rows, part)
		} else {
			rows = append(rows, part.Rows()...)
		}
	}
	return rows
}

// Cells lists the cells of a row.
func (n *Node) Cells() []*Node { return n.ChildrenWithTags(atom.Td, atom.Th) }

func indexError(index, greatest int) error {
	return &Exception{"IndexSizeError", fmt.Sprintf("The provided index (%d) is outside the range [-1, %d].", index, greatest)}
}

// InsertTableItem is insertRow or insertCell. items are n's rows or cells, and an index of -1 appends.
func (n *Node) InsertTableItem(items []*Node, index int) (*Node, error) {
	if index < -1 || index > len(items) {
		return nil, indexError(index, len(items))
	}
	parent, item := n, n.Doc.CreateElement("tr")
	if n.Tag == atom.Tr {
		item = n.Doc.CreateElement("td")
	}
	switch {
	case index >= 0 && index < len(items):
		return item, items[index].Parent.InsertBefore(item, items[index])
	case len(items) > 0:
		parent = items[len(items)-1].Parent
	case n.Tag == atom.Table:
		if bodies := n.ChildrenWithTags(atom.Tbody); len(bodies) > 0 {
			parent = bodies[len(bodies)-1]
		} else {
			parent = n.Doc.CreateElement("tbody")
			n.Append(parent)
		}
	}
	return item, parent.AppendChild(item)
}

// DeleteTableItem is deleteRow or deleteCell. An index of -1 is the last item, if there is one.
func DeleteTableItem(items []*Node, index int) error {
	if index < -1 || index >= len(items) {
		return indexError(index, len(items)-1)
	}
	if index == -1 {
		index += len(items)
	}
	if index >= 0 {
		items[index].Remove()
	}
	return nil
}

// InsertTablePart puts a caption, head, body or foot in its place in the table n.
func (n *Node) InsertTablePart(part *Node) error {
	var before *Node
	switch part.Tag {
	case atom.Caption:
		before = n.FirstChild
	case atom.Thead:
		for before = n.FirstElementChild(); before.Is(atom.Caption) || before.Is(atom.Colgroup); {
			before = before.NextElementSibling()
		}
	case atom.Tbody:
		if bodies := n.ChildrenWithTags(atom.Tbody); len(bodies) > 0 {
			before = bodies[len(bodies)-1].NextSibling
		}
	}
	return n.InsertBefore(part, before)
}
