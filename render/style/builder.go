package style

import (
	"miniagent/dom"
	"miniagent/dom/csstoken"
	"miniagent/render/css"
)

// A builder makes one Style. It copies a group only when a value in it changes.
type builder struct {
	style, parent *Style
	owned         [groupCount]bool
	ownsCustom    [2]bool

	// Both are nil for a style that belongs to no document.
	engine  *Engine
	element *dom.Node
	pseudo  Pseudo

	// pendingCustom holds the winning declarations of custom properties not yet computed. Of
	// those being computed, in resolving, the ones from cycleFrom on depend on themselves.
	pendingCustom map[string]*declaration
	resolving     []string
	cycleFrom     int

	// What the style depends on besides its declarations and the inherited groups.
	inheritsExplicitly, readsAttributes, readsContainer bool

	reader reader
}

// inheritFrom starts a style with nothing declared.
func inheritFrom(parent *Style) builder {
	s := *Initial()
	s.Text, s.Context, s.Painting, s.custom = parent.Text, parent.Context, parent.Painting, parent.custom
	return builder{style: &s, parent: parent, cycleFrom: noCycle}
}

// derive starts from a copy of a finished style.
func derive(from *Style) builder {
	s := *from
	return builder{style: &s, parent: from, cycleFrom: noCycle}
}

// Anonymous gives the style of a box that has no element.
func Anonymous(parent *Style, display Display) *Style {
	b := inheritFrom(parent)
	if display != DisplayInline {
		b.own(boxGroup)
		b.style.Display, b.style.OriginalDisplay = display, display
	}
	return b.style
}

// Parse gives the style that declarations make for an element outside any
// document. Parent may be nil.
func Parse(parent *Style, declarations string) *Style {
	if parent == nil {
		parent = Initial()
	}
	b := inheritFrom(parent)
	(&cascade{}).apply(&b, []matchedBlock{{block: &Declarations{text: declarations, source: &source{}}}})
	b.adjust(placement{})
	return b.style
}

func clone[T any](group **T) {
	copied := **group
	*group = &copied
}

// own makes a group safe to write to.
func (b *builder) own(g group) {
	if b.owned[g] {
		return
	}
	b.owned[g] = true
	switch s := b.style; g {
	case textGroup:
		clone(&s.Text)
	case contextGroup:
		clone(&s.Context)
	case paintingGroup:
		clone(&s.Painting)
	case boxGroup:
		clone(&s.Box)
	case sizesGroup:
		clone(&s.Sizes)
	case spacingGroup:
		clone(&s.Spacing)
	case insetsGroup:
		clone(&s.Insets)
	case borderGroup:
		clone(&s.Border)
	case alignmentGroup:
		clone(&s.Alignment)
	case gridGroup:
		clone(&s.Grid)
	case backgroundGroup:
		clone(&s.Background)
	case effectsGroup:
		clone(&s.Effects)
	case extrasGroup:
		clone(&s.Extras)
	case motionGroup:
		clone(&s.Motion)
	}
}

func (b *builder) set(p *property, v value) {
	if b.owned[p.group] || !p.holds(b.style, v) {
		b.own(p.group)
		p.set(b.style, v)
	}
}

func (b *builder) compute(p *property, tokens []csstoken.Token, from *source) (value, bool) {
	b.reader = reader{tokens: tokens, source: from, builder: b}
	v, ok := p.parse(&b.reader)
	return v, ok && b.reader.done()
}

// declare applies d to p, which is d's property or the physical one that it stands for.
func (b *builder) declare(p *property, d *declaration) {
	if d.template != nil {
		d = b.substituted(d)
	}
	switch {
	case d.value != nil:
		b.set(p, d.value)
	case d.wide == notWide:
		if v, ok := b.compute(p, d.tokens, d.source); ok {
			b.set(p, v)
		}
	case d.wide == wideInherit || d.wide != wideInitial && p.group.isInherited():
		b.inheritsExplicitly = b.inheritsExplicitly || !p.group.isInherited()
		b.set(p, p.get(b.parent))
	default:
		b.set(p, p.get(Initial()))
	}
}

type substitution struct {
	name, text string
	source     *source
}

// unset is what a declaration means if it is invalid once its var()s are replaced.
var unset = declaration{wide: wideUnset}

func (b *builder) substituted(d *declaration) *declaration {
	text, ok := b.substitute(d.template)
	if !ok {
		return &unset
	}
	key := substitution{d.name, text, d.source}
	if d.shorthand != nil {
		key.name = d.shorthand.name
	}
	parse := func() []declaration { return appendDeclarations(nil, key.name, text, false, d.source) }
	var list []declaration
	if b.engine != nil && len(text) < maxCachedText {
		list = b.engine.substitutions.get(key, parse)
	} else {
		list = parse()
	}
	for i := range list {
		if list[i].property == d.property && list[i].template == nil {
			return &list[i]
		}
	}
	return &unset
}

func (b *builder) isRoot() bool {
	return b.pseudo == NoPseudo && b.element.Parent == &b.element.Doc.Node
}

func (b *builder) metrics(f Font) FontMetrics {
	if b.engine == nil || b.engine.options.FontMetrics == nil {
		return FontMetrics{XHeight: f.Size / 2, ZeroAdvance: f.Size / 2, LineHeight: f.Size * 1.15}
	}
	return b.engine.options.FontMetrics(f)
}

func (b *builder) viewport() css.Media {
	if b.engine == nil {
		return css.Media{}
	}
	b.engine.usesViewportUnits = true
	return b.engine.media
}

// containerUnit resolves a cq* unit, given as the viewport unit of the same axis.
func (b *builder) containerUnit(unit string) (float64, bool) {
	size := b.viewport()
	if b.engine != nil {
		b.readsContainer = true
		if c := b.engine.containerOf(b.element, b.pseudo, "", ContainerInlineSize); c != nil {
			if size.Width = c.extra.containerSize.Width; c.Style.ContainerType == ContainerSize {
				size.Height = c.extra.containerSize.Height
			}
		}
	}
	return size.Pixels(unit)
}

// attribute serves attr().
func (r *reader) attribute(name string) (string, bool) {
	r.contextual = true
	if r.builder == nil || r.builder.element == nil {
		return "", false
	}
	r.builder.readsAttributes = true
	return r.builder.element.LookupAttr(dom.LowerASCII(name))
}

const (
	cacheSize     = 4096
	maxCachedText = 4096
)

// A cache forgets everything when it is full.
type cache[K comparable, V any] map[K]V

func (c cache[K, V]) put(key K, v V) {
	if len(c) >= cacheSize {
		clear(c)
	}
	c[key] = v
}

func (c cache[K, V]) get(key K, compute func() V) V {
	v, ok := c[key]
	if !ok {
		v = compute()
		c.put(key, v)
	}
	return v
}
