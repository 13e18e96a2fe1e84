package style

import (
	"cmp"
	"maps"
	"slices"
)

// A level orders normal declarations before specificity does: the tier in the
// high bits, and the cascade layer in the low.
type level int32

const (
	layerBits = 20
	unlayered = level(1<<layerBits - 2)
)

// The tiers, weakest first.
const (
	userAgentTier level = iota << layerBits
	hintTier
	hostTier    // :host rules of the element's own shadow tree
	slottedTier // ::slotted rules of the trees that show it
	authorTier
	partTier // ::part rules of the tree around its host

	inlineLevel = authorTier + unlayered + 1
)

// importance orders important declarations, for which tiers and layers are
// reversed but the style attribute still beats the rules of its tree.
func (l level) importance() level {
	if l == inlineLevel {
		return 1 - authorTier
	}
	return -l
}

// A matchedBlock is declarations that apply to an element or one of its pseudo-elements.
type matchedBlock struct {
	block  *Declarations
	level  level
	pseudo Pseudo
}

// A cascade picks the declaration that wins for each property. It is kept only to reuse its memory.
//
// https://drafts.csswg.org/css-cascade-5/#cascade-sort
type cascade struct {
	// ordered lists the declarations weakest first.
	ordered  []rankedDeclaration
	declared propertySet
	winners  [maxProperties]int32 // indexes into ordered
}

type rankedDeclaration struct {
	*declaration
	level level
}

// apply takes blocks in the order of their normal declarations.
func (c *cascade) apply(b *builder, blocks []matchedBlock) {
	c.order(blocks, b.pseudo)
	t := properties()
	direction := b.parent.Direction
	for _, d := range c.ordered {
		switch {
		case d.property == nil:
			if b.pendingCustom == nil {
				b.pendingCustom = map[string]*declaration{}
			}
			b.pendingCustom[d.name] = d.declaration
		case d.property == t.direction && d.value != nil:
			direction = d.value.(Direction)
		}
	}
	if b.pendingCustom != nil {
		for _, name := range slices.Sorted(maps.Keys(b.pendingCustom)) {
			b.variable(name)
		}
	}

	c.declared = propertySet{}
	for i, d := range c.ordered {
		if d.property != nil {
			p := d.property.in(direction)
			c.declared.add(p)
			c.winners[p.id] = int32(i)
		}
	}
	fontDone, restyled := false, false
	for p := range c.declared.each {
		if !fontDone && p.id > t.lastFont.id {
			b.finishFont()
			fontDone = true
		}
		d := c.unreverted(p, direction)
		b.declare(p, d.declaration)
		restyled = restyled || d.level >= hintTier && (p.group == borderGroup || p.group == backgroundGroup)
		if p.missing && b.engine != nil && d.isMissing() {
			b.engine.reportDeclaration(d.declaration, b.element)
		}
	}
	if !fontDone {
		b.finishFont()
	}
	if restyled && b.style.Appearance != AppearanceNone {
		b.own(boxGroup)
		b.style.restyled = true
	}
}

func (c *cascade) order(blocks []matchedBlock, pseudo Pseudo) {
	c.ordered = c.ordered[:0]
	var important []rankedDeclaration
	for _, m := range blocks {
		if m.pseudo != pseudo {
			continue
		}
		list := m.block.parsed()
		for i := range list {
			if d := (rankedDeclaration{&list[i], m.level}); d.important {
				important = append(important, d)
			} else {
				c.ordered = append(c.ordered, d)
			}
		}
	}
	slices.SortStableFunc(important, func(a, b rankedDeclaration) int { return cmp.Compare(a.level.importance(), b.level.importance()) })
	c.ordered = append(c.ordered, important...)
}

// in maps a logical property to a physical one.
func (p *property) in(direction Direction) *property {
	if p.physical != nil {
		return p.physical[direction]
	}
	return p
}

// unreverted gives the winner for p, or what it rolls back to with revert or revert-layer.
func (c *cascade) unreverted(p *property, direction Direction) rankedDeclaration {
	winner := c.winners[p.id]
	if d := c.ordered[winner]; d.wide < wideRevert {
		return d
	}
	below := partTier + unlayered + 1
	for _, d := range slices.Backward(c.ordered[:winner+1]) {
		switch {
		case d.property == nil || d.property.in(direction) != p || d.level >= below:
		case d.wide == wideRevert:
			below = min(d.level, hintTier)
		case d.wide == wideRevertLayer:
			below = d.level
		default:
			return d
		}
	}
	return rankedDeclaration{declaration: &unset}
}
