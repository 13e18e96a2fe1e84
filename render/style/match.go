package style

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"miniagent/dom"
	"miniagent/dom/selector"
)

// A filter is a Bloom filter of the names, ids and classes of some elements. Bit 0 is always set.
type filter [filterBits / 64]uint64

const filterBits = 512

// filterBit ignores letter case, which only lets more through.
func filterBit(kind selector.FeatureKind, name string) uint16 {
	hash := uint32(kind)
	for i := range len(name) {
		hash = (hash ^ uint32(name[i]|0x20)) * 16777619
	}
	return uint16((hash ^ hash>>15) % filterBits)
}

func (f *filter) add(kind selector.FeatureKind, name string) {
	bit := filterBit(kind, name)
	f[bit/64] |= 1 << (bit % 64)
}

func (f *filter) admits(bits *[4]uint16) bool {
	for _, bit := range bits {
		if f[bit/64%(filterBits/64)]&(1<<(bit%64)) == 0 {
			return false
		}
	}
	return true
}

// An ancestor is an element with the filter of itself and its flat-tree ancestors.
type ancestor struct {
	element *dom.Node
	filter  filter
}

var (
	noAncestors  = filter{1}
	anyAncestors = filter{ones, ones, ones, ones, ones, ones, ones, ones}
)

const ones = math.MaxUint64

// filterAt gives the filter for the children of el, which is at the given depth.
func (e *Engine) filterAt(el *dom.Node, depth int) *filter {
	if !el.IsElement() || depth < 0 {
		return &noAncestors
	}
	for len(e.ancestors) <= depth {
		e.ancestors = append(e.ancestors, ancestor{})
	}
	if e.ancestors[depth].element != el {
		a := ancestor{el, *e.filterAt(el.FlatParent(), depth-1)}
		a.filter.add(selector.Type, el.Local)
		if id := el.ID(); id != "" {
			a.filter.add(selector.ID, id)
		}
		for _, class := range el.Classes() {
			a.filter.add(selector.Class, class)
		}
		e.ancestors[depth] = a
	}
	return &e.ancestors[depth].filter
}

// A matchSet is the blocks, weakest first, that apply to an element and its pseudo-elements,
// apart from its style attribute. Elements that match the same rules share one.
type matchSet struct {
	engine *Engine
	blocks []matchedBlock
	// selected has a bit for each pseudo-element that a block is for, and generated for each that is given content.
	selected, generated uint16
	declarations        int
	important           propertySet
}

// A matching is the search for one element's rules.
type matching struct {
	*Engine
	element   *dom.Node
	ancestors *filter
	tried     int
	// starting includes the rules in @starting-style, and sawStarting says that one matched.
	starting, sawStarting bool
}

func (m *matching) run() *matchSet {
	el := m.element
	m.blocks = m.blocks[:0]
	m.matcher.Host = nil
	for _, rules := range userAgent().rulesFor(el, m.doc.Quirks) {
		m.tryBuckets(rules, false)
	}
	m.addFound(userAgentTier)
	if hints := m.hintsOf(el); hints != nil {
		m.blocks = append(m.blocks, matchedBlock{block: hints, level: hintTier})
	}
	if el.ShadowRoot() != nil {
		m.matcher.Host = el
		m.try(m.rulesWithin(el).host)
		m.addFound(hostTier)
	}
	m.addSlotted(el.AssignedSlot())

	host := hostOf(el)
	m.matcher.Host = host
	m.tryBuckets(m.rulesWithin(host), m.doc.Quirks)
	if host != nil && el.HasAttr("part") {
		m.try(m.rulesWithin(host).parts)
		m.addFound(authorTier)
		m.matcher.Host = hostOf(host)
		m.try(m.rulesWithin(m.matcher.Host).parts)
		m.addFound(partTier)
	}
	m.addFound(authorTier)
	return m.intern(m.blocks)
}

// addSlotted adds the ::slotted rules of the innermost tree first.
func (m *matching) addSlotted(slot *dom.Node) {
	if slot != nil {
		m.addSlotted(slot.AssignedSlot())
		m.matcher.Host = hostOf(slot)
		m.try(m.rulesWithin(m.matcher.Host).slotted)
		m.addFound(slottedTier)
	}
}

func (m *matching) tryBuckets(s *ruleSet, quirks bool) {
	el := m.element
	m.try(s.universal)
	if el.Tag != 0 {
		m.try(s.byKey[selector.Type][el.Local])
	} else {
		m.try(s.byKey[selector.Type][dom.LowerASCII(el.Local)])
	}
	if id := el.ID(); id != "" {
		m.try(s.byKey[selector.ID][foldKey(id, quirks)])
	}
	if classes := s.byKey[selector.Class]; classes != nil {
		for _, class := range el.Classes() {
			m.try(classes[foldKey(class, quirks)])
		}
	}
	if attributes := s.byKey[selector.Attribute]; attributes != nil {
		for name := range el.AttributeNames {
			m.try(attributes[foldKey(name, el.Tag == 0)])
		}
	}
}

func (m *matching) try(entries []*entry) {
	for _, e := range entries {
		if !m.ancestors.admits(&e.ancestors) {
			continue
		}
		m.tried++
		if !m.matcher.Matches(e.selector, m.element) || e.inContainer && !m.containersMatch(e, m.element) {
			continue
		}
		m.sawStarting = m.sawStarting || e.starting
		if m.starting || !e.starting {
			m.found = append(m.found, e)
		}
	}
}

// addFound sorts what was found, and moves it to the blocks.
func (m *matching) addFound(tier level) {
	if len(m.found) > 1 {
		slices.SortFunc(m.found, func(a, b *entry) int {
			if a.rank != b.rank {
				return cmp.Compare(a.rank, b.rank)
			}
			return cmp.Compare(a.order, b.order)
		})
	}
	for _, e := range m.found {
		m.blocks = append(m.blocks, matchedBlock{block: e.rule.Style, level: tier + e.level, pseudo: e.pseudo})
	}
	m.found = m.found[:0]
}

func (m *matching) triedCount() uint16 { return uint16(min(m.tried, math.MaxUint16)) }

func (e *Engine) intern(blocks []matchedBlock) *matchSet {
	var hash uint64
	for _, m := range blocks {
		hash = hash*31 + maphash.Comparable(e.seed, m.block) + uint64(m.level) + uint64(m.pseudo)
	}
	if set := e.matchSets[hash]; set != nil && slices.Equal(set.blocks, blocks) {
		return set
	}
	set, content := &matchSet{engine: e, blocks: slices.Clone(blocks)}, properties().content
	for _, m := range blocks {
		set.selected |= 1 << m.pseudo
		list := m.block.parsed()
		if m.pseudo == NoPseudo {
			set.declarations += len(list)
		}
		for i := range list {
			d := &list[i]
			if d.property == content {
				set.generated |= 1 << m.pseudo
			}
			if d.important && d.property != nil {
				set.important.add(d.property.in(DirectionLTR))
				set.important.add(d.property.in(DirectionRTL))
			}
			if m.pseudo >= FirstLine && (d.property == nil || d.property.damage >= DamageLayout) {
				e.report("CSS "+m.pseudo.String(), d.source.url, d.source.lineAt(int(d.offset)))
			}
		}
	}
	e.matchSets.put(hash, set)
	return set
}
