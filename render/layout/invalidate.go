package layout

import (
	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/style"
)

// markDirty says that b needs layout, and so do the boxes around it.
func (t *Tree) markDirty(b *Box) {
	t.selectScrollAnchors(b)
	t.geometryChanged = true
	if t.remembering {
		t.remembered = append(t.remembered, b)
	}
	bypassed := false
	for ; b != nil && (!b.dirty || b.bypassed && !bypassed); b = b.Parent {
		if !b.dirty {
			b.dirty = true
			if b.frame != nil {
				b.widthsValid, b.measured = false, b.measured[:0]
			}
			if b.Parent != nil && b.Parent.frame != nil {
				b.Parent.dirtyChildren = append(b.Parent.dirtyChildren, b)
			}
		}
		b.bypassed = bypassed
		bypassed = bypassed || b.isRelayoutBoundary()
	}
}

// isRelayoutBoundary reports whether Blink would start its layout at b for a
// change inside it, since nothing in b can change b's size.
func (b *Box) isRelayoutBoundary() bool {
	if b.frame == nil || b.restyled || b.Parent == nil || b.Kind >= Table || b.Parent.Kind == Flex || b.Parent.Kind == Grid {
		return false
	}
	const sealed = style.ContainSize | style.ContainLayout
	return b.control.isField() || b.containment()&sealed == sealed || b.scrolls && b.Style.Width.IsFixed() && b.Style.Height.IsFixed()
}

// markChanged says that b itself needs layout, whatever its parent asks of it.
func (t *Tree) markChanged(b *Box) {
	b.restyled = true
	if b.frame != nil {
		b.state, b.edgesBase, b.widthsValid = nil, unresolved, false
		if !b.isBlockContainer() {
			b.contentValid = false
		}
	}
	t.markDirty(b)
}

// forget makes b's next layout run in full. It is for a parent in the middle
// of its own layout.
func (b *Box) forget() {
	b.resultValid, b.contentValid, b.widthsValid, b.measured, b.edgesBase = false, false, false, b.measured[:0], unresolved
}

// markPaint says that b looks different.
func (t *Tree) markPaint(b *Box) {
	if b.frame != nil {
		b.ownVersion = t.version
	}
	t.looksChanged = true
	t.bumpVersion(b)
}

func (t *Tree) bumpVersion(b *Box) {
	if b.version == t.version {
		return
	}
	b.version = t.version
	if b.frame != nil {
		clear(b.changed)
		b.changed = b.changed[:0]
	}
	if p := b.Parent; p != nil {
		t.bumpVersion(p)
		if p.frame != nil && !p.dirty && p.ownVersion != t.version {
			p.changed = append(p.changed, b)
		}
	}
}

// Changes tells what is new in b's latest Version: b itself, in which case any
// child may be too, or else only the given children and its scroll position.
func (b *Box) Changes() (children []*Box, own bool) {
	if b.frame == nil || b.ownVersion == b.version {
		return nil, true
	}
	return b.changed, false
}

// markStale queues b, which may be nil, to have its list of children rebuilt.
func (t *Tree) markStale(b *Box) {
	if b == nil || b.Kind == LineBreak || b.Kind == Replaced {
		return
	}
	if t.geometryChanged = true; !b.stale {
		b.stale = true
		t.staleBoxes = append(t.staleBoxes, b)
	}
}

// ownerOf is the box that holds the boxes of n's children, or nil.
func (t *Tree) ownerOf(n *dom.Node) *Box {
	for ; n != nil; n = n.FlatParent() {
		if n.Type == dom.DocumentNode {
			return t.Root
		}
		if b := BoxOf(n); b != nil {
			return b
		}
		if s := style.Of(n); s == nil || s.Display != style.DisplayContents {
			break
		}
	}
	return nil
}

// contentChanged handles a change among the descendants of n, which may be
// content that a select, a textarea or an svg shows without their boxes.
func (t *Tree) contentChanged(n *dom.Node) {
	for p := n; p != nil && BoxOf(p) == nil; p = p.Parent {
		if !p.IsSVG() && !p.Is(atom.Option) && !p.Is(atom.Optgroup) {
			break
		}
		n = p.Parent
	}
	switch b := t.ownerOf(n); {
	case b == nil:
	case b.Widget == SVG:
		t.markPaint(b)
	case b.Widget == Dropdown:
		t.markChanged(b)
		t.markStale(b)
	default:
		t.markStale(b)
	}
}

// Inserted follows the insertion of n. An element gets its box once it has a style.
func (t *Tree) Inserted(n *dom.Node) {
	if n.IsText() || n.IsSVG() || n.Is(atom.Option) || n.Is(atom.Optgroup) {
		t.contentChanged(n.FlatParent())
	}
}

// Removing comes before n leaves its parent.
func (t *Tree) Removing(n *dom.Node) {
	if !n.IsElement() && !n.IsText() {
		return
	}
	if s := style.Of(n); n.IsText() || n.IsSVG() || s == nil && n.Is(atom.Option) || s != nil && s.Display != style.DisplayNone {
		t.contentChanged(n.FlatParent())
	}
	if len(t.Root.Children) > 1 {
		t.markStale(t.Root)
	}
	n.Walk(func(n *dom.Node) {
		if slotOf(n) != nil {
			setSlot(n, nil)
		}
	})
}

// TextChanged follows a change to the data of n.
func (t *Tree) TextChanged(n *dom.Node) {
	if b := BoxOf(n); b != nil && !isBlank(n.Data) && !isBlank(b.text) {
		t.setText(b, n.Data)
		if !n.Parent.Is(atom.Option) {
			return
		}
	}
	if n.IsText() {
		t.contentChanged(n.FlatParent())
	}
}

func (t *Tree) setText(b *Box, text string) {
	if b.text != text {
		b.text = text
		t.markDirty(b)
	}
}

// SlotsChanged says that n has other children in the flat tree.
func (t *Tree) SlotsChanged(n *dom.Node) { t.contentChanged(n) }

// StateChanged follows a change to the given states of n.
func (t *Tree) StateChanged(n *dom.Node, changed dom.State) {
	if changed&(dom.Modal|dom.PopoverOpen) != 0 {
		t.discard(n)
		t.markStale(t.Root)
	}
	// Controls draw their states, and the caret follows focus.
	if b := BoxOf(n); b != nil && (b.Widget != NoWidget || b.frame != nil && b.control != noControl) {
		t.markPaint(b)
	}
}

// ControlChanged follows a change to the value or selection of a form control.
func (t *Tree) ControlChanged(n *dom.Node) {
	if b := BoxOf(n); b != nil {
		t.markPaint(b)
		if b.frame != nil && b.control != noControl {
			t.markStale(b)
		}
	}
}

// AttributeChanged follows a change to an attribute of n. Style sees to most.
func (t *Tree) AttributeChanged(n *dom.Node, name string) {
	if name == "class" || name == "style" || name == "id" {
		return
	}
	b := BoxOf(n)
	switch {
	case b == nil && (n.IsSVG() || n.Is(atom.Option) || n.Is(atom.Optgroup)):
		t.contentChanged(n)
	case b == nil:
	case name == "type" && n.Is(atom.Input), name == "data" && n.Is(atom.Object), n.Is(atom.Select) && (name == "size" || name == "multiple"):
		t.discard(n)
	case b.Kind == Replaced:
		t.ImageChanged(n)
	case b.Kind >= Cell && (name == "colspan" || name == "rowspan" || name == "span"):
		t.markChanged(b)
	case name == "open" && n.Is(atom.Details), name == "contenteditable", name == "label" && n.Is(atom.Option):
		t.markStale(b)
	case n.Is(atom.Ol) && (name == "start" || name == "reversed"), n.Is(atom.Li) && name == "value":
		t.recount, t.geometryChanged = true, true
	case b.frame != nil && b.control != noControl:
		if name == "size" || name == "rows" || name == "cols" {
			t.markChanged(b)
		}
		t.ControlChanged(n)
	}
}

// ImageChanged says that what a replaced element shows may have changed.
func (t *Tree) ImageChanged(n *dom.Node) {
	if b := BoxOf(n); b != nil && b.Kind == Replaced {
		t.refreshNaturalSize(b)
	}
}

// StyleImageLoaded says that an image that a style names has arrived.
func (t *Tree) StyleImageLoaded(url string) {
	t.Root.walk(func(b *Box) bool {
		if b.Kind == Replaced && b.text == url {
			t.refreshNaturalSize(b)
		}
		return true
	})
	t.markPaint(t.Root)
}

func (t *Tree) refreshNaturalSize(b *Box) {
	t.markPaint(b)
	if size := t.naturalSizeOf(b); size != b.rare.natural {
		wasText := b.rare.natural.isText
		b.rare.natural = size
		if wasText || size.isText || !b.Style.Width.IsFixed() || !b.Style.Height.IsFixed() || b.Parent.Kind == Flex {
			t.markChanged(b)
		}
	}
}

// discard has the boxes of element n built anew.
func (t *Tree) discard(n *dom.Node) {
	if b := BoxOf(n); b != nil {
		t.markStale(b.owner())
		b.vacate()
	}
	t.contentChanged(n.FlatParent())
	if n.Has(dom.Modal|dom.PopoverOpen) || len(t.Root.Children) > 1 {
		t.markStale(t.Root)
	}
}

// StyleChanged follows a change to the style of element n or its pseudo-elements.
func (t *Tree) StyleChanged(n *dom.Node, old *style.Style, damage style.Damage) {
	now, b := style.Of(n), BoxOf(n)
	hadNone, hasNone := old == nil || old.Display == style.DisplayNone, now == nil || now.Display == style.DisplayNone
	switch {
	case b == nil && hadNone && hasNone:
	case b == nil && !hadNone && !hasNone && old.Display == now.Display && now.Display != style.DisplayContents:
		// An ancestor keeps it from having a box.
		if n.IsSVG() {
			t.contentChanged(n)
		}
	case b == nil || old == nil || hasNone || needsNewBox(b, now, damage):
		t.discard(n)
	default:
		if damage == style.DamageRebuild {
			t.markStale(b)
		}
		if damage > style.DamagePaint && b.hasPseudos {
			damage = style.Diff(b.Style, now)
		}
		t.restyle(b, now, damage)
	}
}

func needsNewBox(b *Box, now *style.Style, damage style.Damage) bool {
	old := b.Style
	if damage == style.DamageRebuild && style.Diff(old, now) == style.DamageRebuild {
		return true
	}
	if old.Box != now.Box && (old.Display != now.Display || old.IsOutOfFlow() != now.IsOutOfFlow() || old.Appearance != now.Appearance ||
		(old.Float == style.FloatNone) != (now.Float == style.FloatNone) ||
		b.Node.Is(atom.Html) && (old.OverflowX != now.OverflowX || old.OverflowY != now.OverflowY || old.Containment() != now.Containment())) {
		return true
	}
	return old.BoxOrient != now.BoxOrient
}

// countOverflow counts the children of each box around b, once in a style pass.
func (t *Tree) countOverflow(b *Box) {
	for around := b.Parent; around != nil && !t.overflowCounted[around]; around = around.Parent {
		t.overflowCounted[around] = true
		t.work.OverflowChildren += len(around.Children)
	}
}

// restyle gives b a style that needs the same kind of box.
func (t *Tree) restyle(b *Box, now *style.Style, damage style.Damage) {
	old := b.Style
	b.Style = now
	if old.Box != now.Box || old.Effects != now.Effects || old.Extras != now.Extras {
		if old.Position != now.Position || old.ContainsFixed() != now.ContainsFixed() {
			t.unanchorAll(b)
		}
	}
	if damage >= style.DamageLayout {
		t.relayout(b, old)
	} else if damage == style.DamageOverflow {
		b.invalidateOverflow()
		t.countOverflow(b)
	}
	if damage > style.DamageNone {
		t.markPaint(b)
	}
	if old.Text != now.Text || old.Context != now.Context || b.hasPseudos || b.Legend() != nil {
		t.restyleDerived(b, damage)
	}
}

func (t *Tree) relayout(b *Box, old *style.Style) {
	now := b.Style
	if b.frame != nil {
		if differs(old.Box, now.Box) || differs(old.Text, now.Text) || old.Context != now.Context || old.Extras != now.Extras ||
			differs(old.Alignment, now.Alignment) || old.Padding != now.Padding || old.BorderWidth != now.BorderWidth {
			b.contentValid = false
		}
		if differs(old.Sizes, now.Sizes) || differs(old.Spacing, now.Spacing) || differs(old.Insets, now.Insets) {
			b.movedIn = t.pass + 1
		}
		t.classify(b)
		if b.Kind == Replaced && old.Font != now.Font {
			b.rare.natural = t.naturalSizeOf(b)
		}
	}
	if old.WhiteSpace != now.WhiteSpace && b.Role != Anonymous && b.Kind != Text {
		t.markStale(b)
	}
	t.markChanged(b)
}

func differs[T comparable](a, b *T) bool { return a != b && *a != *b }

// restyleDerived updates the children whose styles follow from b's.
func (t *Tree) restyleDerived(b *Box, damage style.Damage) {
	for _, child := range b.Children {
		if child.Role == Principal && child.Kind != Text {
			continue
		}
		now := t.derivedStyle(child)
		switch {
		case now == nil || now == child.Style:
		case child.Kind == Text:
			old := child.Style
			child.Style = now
			if damage >= style.DamageLayout && differs(old.Text, now.Text) {
				t.markDirty(child)
			}
			if child.version != t.version {
				t.bumpVersion(child)
			}
		case style.Diff(child.Style, now) == style.DamageRebuild && child.Role != Anonymous || needsNewBox(child, now, style.DamageNone):
			t.markStale(child.owner())
		default:
			t.restyle(child, now, min(style.DamageLayout, style.Diff(child.Style, now)))
		}
	}
}

// unanchorAll has the out-of-flow boxes in b find their containing blocks anew.
func (t *Tree) unanchorAll(b *Box) {
	b.walk(func(b *Box) bool {
		if b.level == outOfFlow {
			b.unanchor()
			t.markChanged(b)
		}
		return true
	})
}
