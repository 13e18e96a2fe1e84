package layout

import (
	"miniagent/dom"
	"miniagent/render/style"
)

func pseudoStyle(n *dom.Node, role Role) *style.Style {
	record := style.RecordOf(n)
	if record == nil {
		return nil
	}
	switch role {
	case Before:
		return record.Pseudo(style.Before)
	case After:
		return record.Pseudo(style.After)
	case Marker:
		return record.Pseudo(style.Marker)
	case Backdrop:
		return record.Pseudo(style.Backdrop)
	}
	return record.Pseudo(style.Placeholder)
}

// derivedStyle is the present style of a box that is not an element's own, or
// nil if the box should be gone.
func (t *Tree) derivedStyle(b *Box) *style.Style {
	switch b.Role {
	case Principal:
		return style.Of(b.Node.FlatParent())
	case Generated:
		if b.Kind == Text {
			return b.Parent.Style
		}
		return style.Anonymous(b.Parent.Style, style.DisplayInline)
	case Anonymous:
		if b.Parent.Role == Principal && b.Node.Local == "fieldset" && b.Node.IsHTML() {
			return fieldsetContentStyle(b.Parent.Style)
		}
		return style.Anonymous(b.Parent.Style, b.Style.Display)
	case Editor, Placeholder:
		return editorStyle(b.Parent, b.Role)
	case DetailsContent:
		return detailsContentStyle(b.Node)
	case Marker:
		return t.markers.styleOf(b.owner())
	}
	return pseudoStyle(b.Node, b.Role)
}

// existing finds a box that the owner had in a role for n before this rebuild.
func (l *childList) existing(n *dom.Node, role Role) *Box {
	var find func(parent *Box) *Box
	find = func(parent *Box) *Box {
		for i := range parent.Children {
			if role == After {
				i = len(parent.Children) - 1 - i
			}
			b := parent.Children[i]
			if b.Role == Anonymous {
				b = find(b)
			}
			if b != nil && b.Role == role && b.Node == n && !b.kept {
				return b
			}
		}
		return nil
	}
	if l.owner.fresh {
		return nil
	}
	return find(l.owner)
}

// reuse gives the box that the owner had in a role, if a new style still fits it.
func (l *childList) reuse(n *dom.Node, role Role, s *style.Style) *Box {
	b := l.existing(n, role)
	if b == nil || b.Style == s {
		return b
	}
	damage := style.Diff(b.Style, s)
	if damage == style.DamageRebuild || needsNewBox(b, s, damage) {
		return nil
	}
	l.tree.restyle(b, s, damage)
	return b
}

// addPseudo adds ::before, ::after or ::backdrop, if n has it.
func (l *childList) addPseudo(n *dom.Node, role Role) {
	s := pseudoStyle(n, role)
	if s == nil || s.Display == style.DisplayNone {
		return
	}
	l.owner.hasPseudos = true
	b := l.reuse(n, role, s)
	if b == nil {
		t := l.tree
		b = t.newBox(kindIn(s, l.parent), role, n, s, l.parent)
		if s.Display == style.DisplayContents {
			b = t.newBox(Inline, role, n, s, l.parent)
		}
		if b.frame != nil {
			t.classify(b)
		}
		t.buildChildren(b)
		t.recount = t.recount || changesCounters(s) || b.showsCounters()
	}
	l.add(b)
}

// addPseudoContent fills a pseudo-element with a box for each part of its
// content. The text of counters and quotes is left to updateCounters.
func (l *childList) addPseudoContent() {
	b := l.owner
	switch {
	case b.Role == Editor || b.Role == Placeholder:
		l.addGeneratedText(editorText(b))
	case b.Role == Marker && len(b.Style.Content.Items) == 0:
		l.addMarkerContent()
	case b.Role != Backdrop:
		l.addMarker()
		for _, part := range b.Style.Content.Items {
			if part.Kind != style.ContentImage {
				l.addGeneratedText(part.Text)
			} else if part.Image != nil && part.Image.URL != "" {
				l.addGeneratedWidget(Image, part.Image.URL)
			}
		}
	}
	l.tree.recount = l.tree.recount || b.showsCounters()
}

func (l *childList) addGeneratedText(text string) {
	n, s := l.owner.Node, l.owner.Style
	b := l.existing(n, Generated)
	if b == nil || b.Kind != Text {
		b = l.tree.newBox(Text, Generated, n, s, l.parent)
		b.text = text
	}
	l.tree.refreshText(b, text, s)
	l.add(b)
}

func (l *childList) addGeneratedWidget(widget Widget, url string) {
	t := l.tree
	b := t.newBox(Replaced, Generated, l.owner.Node, style.Anonymous(l.owner.Style, style.DisplayInline), l.parent)
	b.Widget, b.text = widget, url
	t.classify(b)
	b.ensureRare().natural = t.naturalSizeOf(b)
	l.add(b)
}
