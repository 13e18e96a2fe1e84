package layout

import "miniagent/render/style"

// markerStyle is the style of a list item's marker, or nil if it has none.
func markerStyle(item *Box) *style.Style {
	base := item.Style
	if base.Display != style.DisplayListItem {
		return nil
	}
	var content style.Content
	if pseudo := pseudoStyle(item.Node, Marker); pseudo != nil && item.Role == Principal {
		base, content = pseudo, pseudo.Content
	}
	kind := item.Style.ListStyleType
	if content.None || len(content.Items) == 0 && item.Style.ListStyleImage == nil && kind.Name == "none" && !kind.IsString {
		return nil
	}
	display := style.DisplayBlock
	if item.Style.ListStylePosition == style.ListStyleInside {
		display = style.DisplayInline
	}
	s := *style.Anonymous(base, display)
	s.Text = new(*s.Text)
	if s.TextTransform = style.TextTransformNone; display == style.DisplayBlock {
		s.WhiteSpace, s.TextWrap = style.WhiteSpacePreserve, style.TextNoWrap
	}
	s.TextIndent, s.TextAlign = style.Length{}, style.TextAlignStart
	if len(content.Items) > 0 {
		s.Extras = new(*s.Extras)
		s.Content = content
	}
	if len(s.Decorations) > 0 && display == style.DisplayBlock {
		s.Context = new(*s.Context)
		s.Decorations = nil
	}
	return &s
}

func (l *childList) addMarker() {
	if l.owner.Style.Display != style.DisplayListItem {
		return
	}
	t, item := l.tree, l.owner
	s := t.markers.styleOf(item)
	if s == nil {
		return
	}
	item.hasPseudos = true
	b := l.reuse(item.Node, Marker, s)
	if b == nil {
		b = t.newBox(kindOf(s), Marker, item.Node, s, item)
		if b.frame != nil {
			b.level = outsideMarker
			t.classify(b)
		}
		t.buildChildren(b)
	}
	l.add(b)
}

// A markerCache lets the items of a list share one marker style.
type markerCache struct {
	text, pseudoText *style.Text
	context          *style.Context
	pseudoExtras     *style.Extras
	style            *style.Style
}

func (c *markerCache) styleOf(item *Box) *style.Style {
	key := markerCache{text: item.Style.Text, context: item.Style.Context, style: c.style}
	if pseudo := pseudoStyle(item.Node, Marker); pseudo != nil && item.Role == Principal {
		key.pseudoText, key.pseudoExtras = pseudo.Text, pseudo.Extras
	}
	if key != *c {
		key.style = markerStyle(item)
		*c = key
	}
	return c.style
}

func symbolOf(kind style.ListStyleType) Widget {
	if !kind.IsString {
		switch kind.Name {
		case "disc":
			return Disc
		case "circle":
			return Circle
		case "square":
			return Square
		case "disclosure-open":
			return DisclosureOpen
		case "disclosure-closed":
			return DisclosureClosed
		}
	}
	return NoWidget
}

func (l *childList) addMarkerContent() {
	s := l.owner.Style
	switch kind := s.ListStyleType; {
	case s.ListStyleImage != nil && s.ListStyleImage.URL != "":
		l.addGeneratedWidget(Image, s.ListStyleImage.URL)
		l.addGeneratedText(" ")
	case symbolOf(kind) != NoWidget:
		l.addGeneratedWidget(symbolOf(kind), "")
	case kind.IsString:
		l.addGeneratedText(kind.Name)
	default:
		l.addGeneratedText("")
	}
}

// isNumbered reports whether b is a marker that shows its item's ordinal.
func (b *Box) isNumbered() bool {
	s := b.Style
	return b.Role == Marker && len(s.Content.Items) == 0 && s.ListStyleImage == nil && !s.ListStyleType.IsString && symbolOf(s.ListStyleType) == NoWidget
}

func (b *Box) isSymbol() bool { return b.Widget >= Disc && b.Widget <= DisclosureClosed }

// symbolSize is the side of a bullet, which Blink derives from the ascent in whole pixels.
func (t *Tree) symbolSize(b *Box) Unit {
	if b.Widget >= DisclosureOpen {
		return Px(b.Style.Font.Size * 0.66)
	}
	return (t.symbolOffset(b)/Pixel + 1) / 2 * Pixel
}

func (t *Tree) symbolOffset(b *Box) Unit { return (t.fontOf(b.Style).glyphs.ascent * 2 / 3).Floor() }

// symbolBaseline is how far the baseline lies below the top of a bullet.
func (t *Tree) symbolBaseline(b *Box) Unit {
	if b.Widget >= DisclosureOpen {
		return b.rare.natural.H
	}
	ascent := t.fontOf(b.Style).glyphs.ascent
	return ascent - (3 * (ascent - t.symbolOffset(b)) / 2).Floor()
}

// symbolMargins separate a bullet from the item's content.
func (b *Box) symbolMargins() Edges {
	side, em := b.rare.natural.W, Px(b.Style.Font.Size)
	gap := em + Pixel
	switch {
	case b.Widget >= DisclosureOpen:
		gap = em * 2 / 5
	case b.Parent.level == outsideMarker:
		gap = side + 7*Pixel
	}
	if b.isRTL() {
		return Edges{Left: gap}
	}
	return Edges{Right: gap}
}

// waitingMarker is the laid-out outside marker of the flow's list item, until it has found its line.
func (f *flow) waitingMarker() *Box {
	if b := f.box; !f.marked && len(b.Children) > 0 && b.Children[0].level == outsideMarker {
		f.tree.layout(b.Children[0], Within(Indefinite, Indefinite))
		return b.Children[0]
	}
	return nil
}

// roomForMarker is how far content must move down for a waiting marker to share
// its first baseline, which lies ascent below its top.
func (f *flow) roomForMarker(ascent Unit) Unit {
	if marker := f.waitingMarker(); marker != nil && ascent != NoBaseline {
		return max(0, marker.result.First-ascent)
	}
	return 0
}

// placeMarker hangs an outside marker beside the first line of its list item.
// An item without lines is at least as tall as its marker, and this gives the
// least bottom of its content.
func (f *flow) placeMarker(got *content) (bottom Unit) {
	b := f.box
	f.marked = false
	marker := f.waitingMarker()
	if marker == nil {
		return 0
	}
	ascent := max(0, marker.result.First)
	if got.First == NoBaseline {
		top := b.contentOrigin().Y
		got.First, got.Last, bottom = top+ascent, top+ascent, top+marker.Size.H
		if b.lastInFlow() != nil {
			bottom = marker.Size.H - b.edges().Bottom
		}
		if f.open {
			b.flow.top, f.open = f.strut, false
		}
	}
	y := got.First - ascent
	room := f.band(y, marker.Size.H)
	x := room.left - f.left - marker.Size.W
	if b.isRTL() {
		x = room.right + b.edges().Right
	}
	marker.place(x, y)
	return bottom
}
