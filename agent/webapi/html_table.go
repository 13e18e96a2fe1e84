package webapi

import (
	"slices"

	"golang.org/x/net/html/atom"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
)

// tableItemMembers declares a list of rows or cells, with its insert and delete methods.
func tableItemMembers(list, noun string, items func(*dom.Node) []*dom.Node) []script.Member {
	return []script.Member{
		collectionAttribute(list, collected(dom.OnElements, items)),
		nodeMethod("insert"+noun, 0, func(_ *Global, n *dom.Node, c script.Call) (*dom.Node, error) {
			index := -1
			if c.Has(0) {
				index = c.Int(0)
			}
			if index == -1 && n.Tag != atom.Table {
				return n.InsertTableItem(nil, index) // appending needs no list
			}
			return n.InsertTableItem(items(n), index)
		}).Costs(cost.DOMInsert),
		domAction("delete"+noun, 1, func(_ *Global, n *dom.Node, c script.Call) error {
			index := c.Int(0)
			return dom.DeleteTableItem(items(n), index)
		}).Costs(cost.DOMRemove),
	}
}

func createTablePart(n *dom.Node, tag atom.Atom) (*dom.Node, error) {
	part := n.Doc.CreateElement(tag.String())
	return part, n.InsertTablePart(part)
}

// tablePartMembers declares a table's caption, head or foot.
func tablePartMembers(name, noun string, tag atom.Atom) []script.Member {
	remove := func(n *dom.Node) {
		if part := n.ChildWithTag(tag); part != nil {
			part.Remove()
		}
	}
	return []script.Member{
		checkedAttribute(name, func(g *Global, n *dom.Node) *script.Object { return g.wrapNode(n.ChildWithTag(tag)) },
			func(g *Global, n *dom.Node, v script.Value) error {
				part, _ := script.Unwrap[*dom.Node](g.Realm, v)
				if !script.IsNullish(v) && !part.Is(tag) {
					return &dom.Exception{Name: "HierarchyRequestError", Message: "Not a " + tag.String() + " element."}
				}
				if remove(n); part == nil {
					return nil
				}
				return n.InsertTablePart(part)
			}),
		nodeMethod("create"+noun, 0, func(_ *Global, n *dom.Node, _ script.Call) (*dom.Node, error) {
			if part := n.ChildWithTag(tag); part != nil {
				return part, nil
			}
			return createTablePart(n, tag)
		}),
		nodeCommand("delete"+noun, remove),
	}
}

// https://html.spec.whatwg.org/multipage/tables.html#the-table-element
func tableMembers() []script.Member {
	return slices.Concat(tableSectionMembers(),
		tablePartMembers("caption", "Caption", atom.Caption), tablePartMembers("tHead", "THead", atom.Thead), tablePartMembers("tFoot", "TFoot", atom.Tfoot),
		[]script.Member{
			collectionAttribute("tBodies", collected(dom.OnElements, func(n *dom.Node) []*dom.Node { return n.ChildrenWithTags(atom.Tbody) })),
			nodeMethod("createTBody", 0, func(_ *Global, n *dom.Node, _ script.Call) (*dom.Node, error) { return createTablePart(n, atom.Tbody) }),
		})
}

func tableSectionMembers() []script.Member { return tableItemMembers("rows", "Row", (*dom.Node).Rows) }

func isTableSection(n *dom.Node) bool {
	return n.Is(atom.Tbody) || n.Is(atom.Thead) || n.Is(atom.Tfoot)
}

func tableRowMembers() []script.Member {
	return append(tableItemMembers("cells", "Cell", (*dom.Node).Cells),
		nodeGetter("rowIndex", func(n *dom.Node) int {
			table := n.Parent
			if isTableSection(table) {
				table = table.Parent
			}
			if !table.Is(atom.Table) {
				return -1
			}
			return slices.Index(table.Rows(), n)
		}),
		nodeGetter("sectionRowIndex", func(n *dom.Node) int {
			if !isTableSection(n.Parent) && !n.Parent.Is(atom.Table) {
				return -1
			}
			return slices.Index(n.Parent.Rows(), n)
		}))
}

func columnSpans() intRange { return intRange{least: 1, greatest: 1000, fallback: 1, clamps: true} }

func columnMembers() []script.Member { return []script.Member{reflectInt("span", columnSpans())} }

func tableCellMembers() []script.Member {
	return []script.Member{
		reflectInt("colSpan", columnSpans()), reflectInt("rowSpan", intRange{greatest: 65534, fallback: 1, clamps: true}),
		nodeGetter("cellIndex", func(n *dom.Node) int {
			if !n.Parent.Is(atom.Tr) {
				return -1
			}
			return slices.Index(n.Parent.Cells(), n)
		}),
	}
}
