package style

import (
	"maps"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"miniagent/dom/csstoken"
)

// A group names one of the structs that a Style points to.
type group uint8

const (
	textGroup group = iota
	contextGroup
	paintingGroup
	boxGroup
	sizesGroup
	spacingGroup
	insetsGroup
	borderGroup
	alignmentGroup
	gridGroup
	backgroundGroup
	effectsGroup
	extrasGroup
	motionGroup
	groupCount
)

func (g group) isInherited() bool { return g <= paintingGroup }

// A property is one longhand.
type property struct {
	field
	name    string
	initial string
	id      int
	group   group
	damage  Damage
	// physical is set for a logical property: what it means left to right, and right to left.
	physical []*property
	// shorthands are those that set it, the widest first.
	shorthands []*shorthand
	// missing says that a value other than the initial one would change geometry in Chromium, but not here.
	missing bool
	// shown, if set, is what getComputedStyle gives in place of the field.
	shown func(*Style) string
}

// A value is a computed value, of the type that its property's field has.
type value any

// A field joins a codec to a place in a Style.
type field interface {
	parse(*reader) (value, bool)
	// accept consumes a value or, of a list, one item.
	accept(*reader) bool
	get(*Style) value
	holds(*Style, value) bool
	set(*Style, value)
	equal(a, b *Style) bool
	format(*Style) string
	// formatSpecified gives false unless the value's canonical form is the specified one too.
	formatSpecified(value) (string, bool)
	blend(a, b value, at float64, s *Style) (value, bool)
}

type typedField[T any] struct {
	codec codec[T]
	at    func(*Style) *T
}

func (f *typedField[T]) parse(r *reader) (value, bool) { return f.codec.parse(r) }
func (f *typedField[T]) get(s *Style) value            { return *f.at(s) }
func (f *typedField[T]) holds(s *Style, v value) bool  { return f.codec.equal(*f.at(s), v.(T)) }
func (f *typedField[T]) set(s *Style, v value)         { *f.at(s) = v.(T) }
func (f *typedField[T]) equal(a, b *Style) bool        { return f.codec.equal(*f.at(a), *f.at(b)) }
func (f *typedField[T]) format(s *Style) string        { return f.codec.format(*f.at(s), s) }

func (f *typedField[T]) accept(r *reader) (ok bool) {
	saved := r.tokens
	if f.codec.item != nil {
		ok = f.codec.item(r)
	} else {
		_, ok = f.codec.parse(r)
	}
	if !ok {
		r.tokens = saved
	}
	return ok
}

func (f *typedField[T]) formatSpecified(v value) (string, bool) {
	if !f.codec.canonical {
		return "", false
	}
	return f.codec.format(v.(T), Initial()), true
}

func (f *typedField[T]) blend(a, b value, at float64, s *Style) (value, bool) {
	if f.codec.blend == nil {
		return nil, false
	}
	return f.codec.blend(a.(T), b.(T), at, s)
}

// maxProperties bounds the longhands in the table.
const maxProperties = 384

// A propertySet has a bit for each id.
type propertySet [maxProperties / 64]uint64

func (s *propertySet) add(p *property)      { s[p.id/64] |= 1 << (p.id % 64) }
func (s *propertySet) has(p *property) bool { return s[p.id/64]&(1<<(p.id%64)) != 0 }

// each yields the properties in the order of the table.
func (s *propertySet) each(yield func(*property) bool) {
	longhands := properties().longhands
	for i, set := range s {
		for ; set != 0; set &= set - 1 {
			if !yield(longhands[i*64+bits.TrailingZeros64(set)]) {
				return
			}
		}
	}
}

// A named is what a property's name stands for: one of the two.
type named struct {
	longhand  *property
	shorthand *shorthand
}

// A table holds every property. It never changes once built.
type table struct {
	longhands []*property
	byName    map[string]named
	byGroup   [groupCount][]*property
	initial   Style

	// The longhands up to lastFont make the font, and so are applied first.
	lastFont, fontSize, direction, display, content *property

	group group // of the rows being added
}

var (
	tableOnce sync.Once
	theTable  table
)

func properties() *table {
	tableOnce.Do(theTable.build)
	return &theTable
}

// Initial is the style in which every property has its initial value.
func Initial() *Style { return &properties().initial }

func (t *table) build() {
	t.byName = make(map[string]named, 2*maxProperties)
	t.initial = Style{
		Box: &Box{}, Sizes: &Sizes{}, Spacing: &Spacing{}, Insets: &Insets{}, Border: &Border{}, Alignment: &Alignment{},
		Grid: &Grid{}, Background: &Background{}, Effects: &Effects{}, Extras: &Extras{}, Motion: &Motion{},
		Text: &Text{}, Context: &Context{}, Painting: &Painting{},
	}
	t.addText()
	t.addContext()
	t.addPainting()
	t.addBox()
	t.addGeometry()
	t.addFlexAndGrid()
	t.addVisuals()
	t.addExtras()
	t.addMotion()
	t.addInert()
	t.addLogical()
	t.addShorthands()
	t.addAliases()
	t.initial.Font.Size = t.initial.fontSize.resolve("", "")
	t.fontSize, t.display = t.longhand("font-size"), t.longhand("display")
	t.direction, t.content = t.longhand("direction"), t.longhand("content")
}

func (t *table) longhand(name string) *property { return t.byName[name].longhand }

func (t *table) add(p *property) *property {
	p.id = len(t.longhands)
	t.longhands = append(t.longhands, p)
	t.byName[p.name] = named{longhand: p}
	if p.physical == nil {
		t.byGroup[p.group] = append(t.byGroup[p.group], p)
	}
	return p
}

// row adds a longhand to the group being built, which says whether it is inherited.
func row[T any](t *table, name, initial string, damage Damage, c codec[T], at func(*Style) *T) *property {
	*at(&t.initial), _ = c.parse(&reader{tokens: csstoken.Parse(initial)})
	return t.add(&property{field: &typedField[T]{c, at}, name: name, initial: initial, group: t.group, damage: damage})
}

const (
	sideNames   = "top right bottom left"
	cornerNames = "top-left top-right bottom-right bottom-left"
)

// rows adds four longhands, with each of the names in place of the * in pattern.
func rows[T any](t *table, pattern, names, initial string, damage Damage, c codec[T], at func(*Style) *[4]T) {
	for i, name := range strings.Fields(expand(pattern, names)) {
		row(t, name, initial, damage, c, func(s *Style) *T { return &at(s)[i] })
	}
}

// expand puts each of the names, which are separated by spaces, in place of the * in pattern.
func expand(pattern, names string) string {
	before, after, _ := strings.Cut(pattern, "*")
	return before + strings.ReplaceAll(names, " ", after+" "+before) + after
}

func (t *table) logical(name, ltr, rtl string) {
	p := *t.longhand(ltr)
	p.name, p.physical = name, []*property{t.longhand(ltr), t.longhand(rtl)}
	t.add(&p)
}

// lookup finds a property by a name in any letter case.
func lookup(name string) named {
	t := properties()
	if n, ok := t.byName[name]; ok {
		return n
	}
	return t.byName[strings.ToLower(name)]
}

func (n named) longhands() []*property {
	if n.shorthand != nil {
		return n.shorthand.longhands
	}
	if n.longhand != nil {
		return []*property{n.longhand}
	}
	return nil
}

func isCustomName(name string) bool { return len(name) > 2 && strings.HasPrefix(name, "--") }

// IsProperty reports whether a longhand, shorthand or alias has exactly this name.
func IsProperty(name string) bool { return properties().byName[name] != named{} }

// PropertyNames lists the longhands, shorthands and aliases, in no order.
func PropertyNames() []string { return slices.Collect(maps.Keys(properties().byName)) }

// LonghandNames lists the longhands in alphabetical order, prefixed ones last. The list must not be changed.
var LonghandNames = sync.OnceValue(func() []string {
	var plain, prefixed []string
	for _, p := range properties().longhands {
		if p.name[0] == '-' {
			prefixed = append(prefixed, p.name)
		} else {
			plain = append(plain, p.name)
		}
	}
	slices.Sort(plain)
	slices.Sort(prefixed)
	return append(plain, prefixed...)
})
