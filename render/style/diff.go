package style

import "slices"

// Damage says how much of the rendering a change of style invalidates. Each level implies those before it.
type Damage uint8

const (
	DamageNone     Damage = iota
	DamagePaint           // only pixels change
	DamageOverflow        // a transform moves what is drawn, and no box's layout
	DamageLayout
	DamageRebuild // boxes come, go or change their kind
)

// A difference is how two styles differ.
type difference struct {
	damage Damage
	// changed is set if anything differs, and inherited if something does that children inherit.
	changed, inherited bool
}

func (d *difference) note(differs bool, g group, damage Damage) {
	if differs {
		d.changed, d.inherited, d.damage = true, d.inherited || g.isInherited(), max(d.damage, damage)
	}
}

// Diff gives the damage of changing from one style to another. Either may be nil.
func Diff(a, b *Style) Damage { return compare(a, b).damage }

// sharedGroups says which groups the two styles have the very same copy of.
func sharedGroups(a, b *Style) [groupCount]bool {
	return [...]bool{
		a.Text == b.Text, a.Context == b.Context, a.Painting == b.Painting, a.Box == b.Box, a.Sizes == b.Sizes,
		a.Spacing == b.Spacing, a.Insets == b.Insets, a.Border == b.Border, a.Alignment == b.Alignment, a.Grid == b.Grid,
		a.Background == b.Background, a.Effects == b.Effects, a.Extras == b.Extras, a.Motion == b.Motion,
	}
}

// changedProperties yields the longhands whose values differ.
func changedProperties(a, b *Style, yield func(*property)) {
	for g, shared := range sharedGroups(a, b) {
		if shared {
			continue
		}
		for _, p := range properties().byGroup[g] {
			if !p.equal(a, b) {
				yield(p)
			}
		}
	}
}

func compare(a, b *Style) (d difference) {
	if a == b || a == nil || b == nil {
		d.note(a != b, textGroup, DamageRebuild)
		return d
	}
	changedProperties(a, b, func(p *property) {
		damage := p.damage
		if p.group == insetsGroup && a.Position == PositionStatic {
			damage = DamageNone
		}
		d.note(true, p.group, damage)
	})
	// What follows is derived from properties rather than held by one.
	d.note(a.BorderWidth != b.BorderWidth, borderGroup, DamageLayout)
	d.note(a.OriginalDisplay != b.OriginalDisplay || a.restyled != b.restyled, boxGroup, DamageLayout)
	d.note(a.Visibility != b.Visibility && max(a.Visibility, b.Visibility) == VisibilityCollapse, textGroup, DamageLayout)
	d.note(!slices.Equal(a.Decorations, b.Decorations), contextGroup, DamagePaint)
	d.note(!a.custom.equal(b.custom), contextGroup, DamageNone)
	d.note(!a.ownCustom.equal(b.ownCustom), extrasGroup, DamageNone)
	if d.changed && (a.Effects != b.Effects || a.Extras != b.Extras) {
		d.note(a.ContainsFixed() != b.ContainsFixed(), effectsGroup, DamageOverflow)
	}
	return d
}
