package dom

import (
	"fmt"
	"unicode/utf16"
)

// TextLength counts UTF-16 code units, the unit of every offset in the DOM.
func TextLength(s string) int {
	length := 0
	for _, r := range s {
		length += utf16.RuneLen(r)
	}
	return length
}

// ByteOffset turns an offset in code units into one in bytes, at most len(s).
// The middle of a surrogate pair counts as its end.
func ByteOffset(s string, units int) int {
	for i, r := range s {
		if units <= 0 {
			return i
		}
		units -= utf16.RuneLen(r)
	}
	return len(s)
}

// Length is the number of offsets in n, less one: code units or children.
func (n *Node) Length() int {
	if n.IsCharacterData() {
		return TextLength(n.Data)
	}
	return n.ChildCount()
}

func (n *Node) checkOffset(offset int) error {
	if length := n.Length(); offset > length {
		return &Exception{"IndexSizeError", fmt.Sprintf("The offset %d is greater than the node's length (%d).", offset, length)}
	}
	return nil
}

// SetData replaces all the text of character data.
func (n *Node) SetData(data string) {
	if len(n.Doc.Agent.ranges) > 0 {
		n.rangesReplacing(0, n.Length(), TextLength(data))
	}
	n.writeData(data)
}

// SubstringData is CharacterData.substringData.
func (n *Node) SubstringData(offset, count int) (string, error) {
	if err := n.checkOffset(offset); err != nil {
		return "", err
	}
	return n.substring(offset, offset+count), nil
}

func (n *Node) substring(from, to int) string {
	return n.Data[ByteOffset(n.Data, from):ByteOffset(n.Data, to)]
}

// ReplaceData is CharacterData.replaceData.
func (n *Node) ReplaceData(offset, count int, data string) error {
	if err := n.checkOffset(offset); err != nil {
		return err
	}
	n.replaceData(offset, min(count, n.Length()-offset), data)
	return nil
}

// AppendData is CharacterData.appendData.
func (n *Node) AppendData(data string) { n.writeData(n.Data + data) }

// https://dom.spec.whatwg.org/#concept-cd-replace
func (n *Node) replaceData(offset, count int, data string) {
	n.rangesReplacing(offset, count, TextLength(data))
	n.writeData(n.Data[:ByteOffset(n.Data, offset)] + data + n.Data[ByteOffset(n.Data, offset+count):])
}

func (n *Node) writeData(data string) {
	old := n.Data
	n.recordData(old)
	if data == old {
		return
	}
	n.Data = data
	if o := n.observer(); o != nil {
		o.TextChanged(n)
	}
	if n.Parent != nil {
		n.Parent.childrenChanged()
	}
}

// SplitText is Text.splitText.
//
// https://dom.spec.whatwg.org/#concept-text-split
func (n *Node) SplitText(offset int) (*Node, error) {
	if err := n.checkOffset(offset); err != nil {
		return nil, err
	}
	length := n.Length()
	rest := n.Doc.CreateCharacterData(n.Type, "", n.substring(offset, length))
	if parent := n.Parent; parent != nil {
		parent.insert(rest, n.NextSibling)
		n.Doc.Agent.eachBoundary(func(b *Boundary) {
			if b.Node == n && b.Offset > offset {
				*b = Boundary{rest, b.Offset - offset}
			} else if b.Node == parent && b.Offset == n.Index()+1 {
				b.Offset++
			}
		})
	}
	n.replaceData(offset, length-offset, "")
	return rest, nil
}

// WholeText is Text.wholeText.
func (n *Node) WholeText() string {
	for n.PrevSibling.IsText() {
		n = n.PrevSibling
	}
	var text []byte
	for ; n.IsText(); n = n.NextSibling {
		text = append(text, n.Data...)
	}
	return string(text)
}

// Normalize is Node.normalize.
func (n *Node) Normalize() {
	for d := n.FirstChild; d != nil; {
		if d.Type == TextNode && d.Data == "" {
			empty := d
			d = d.Following(n)
			empty.Remove()
			continue
		}
		if d.Type == TextNode {
			d.absorbFollowingText()
		}
		d = d.Following(n)
	}
}

func (n *Node) absorbFollowingText() {
	var run []*Node
	var data []byte
	for s := n.NextSibling; s != nil && s.Type == TextNode; s = s.NextSibling {
		run, data = append(run, s), append(data, s.Data...)
	}
	if run == nil {
		return
	}
	length := n.Length()
	if len(data) > 0 {
		n.AppendData(string(data))
	}
	for _, s := range run {
		n.Doc.Agent.eachBoundary(func(b *Boundary) {
			if b.Node == s {
				*b = Boundary{n, b.Offset + length}
			} else if b.Node == s.Parent && b.Offset == s.Index() {
				*b = Boundary{n, length}
			}
		})
		length += s.Length()
		s.Remove()
	}
}
