package style

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
)

// Recalc brings every style up to date. It calls changed, parents first, for
// each element whose style or whose pseudo-elements' styles are now different.
func (e *Engine) Recalc(changed func(el *dom.Node, old *Style, damage Damage)) Counts {
	e.onChange, e.recalculating = changed, true
	e.timeline.generation++
	for _, s := range e.staleScopes {
		e.updateScope(s)
	}
	clear(e.staleScopes)
	e.staleScopes = e.staleScopes[:0]
	e.runSearches()

	// An element that an ancestor's change reaches is clean by the time its own turn comes.
	if len(e.dirty) > 1 {
		slices.SortStableFunc(e.dirty, func(a, b *dom.Node) int { return cmp.Compare(depthOf(a), depthOf(b)) })
	}
	for _, el := range e.dirty {
		if r := RecordOf(el); r != nil && r.need != needsNothing {
			if parent := el.FlatParent(); e.stylesChildrenOf(parent) {
				e.restyle(el, r, parent, needsNothing)
			}
			r.need = needsNothing
		}
	}
	clear(e.dirty)
	e.dirty = e.dirty[:0]
	e.endMatching()
	counts := e.counts
	e.counts, e.recalculating = Counts{}, false
	return counts
}

// endMatching forgets what holds only while the tree stays as it is.
func (e *Engine) endMatching() {
	e.matcher.Reset()
	clear(e.ancestors)
	e.ancestors = e.ancestors[:0]
}

func depthOf(el *dom.Node) int32 {
	if r := RecordOf(el); r != nil {
		return r.depth
	}
	return -1
}

func (e *Engine) stylesChildrenOf(parent *dom.Node) bool {
	return parent == &e.doc.Node || RecordOf(parent).stylesChildren()
}

// restyle brings el up to date, and then those of its descendants that the change reaches.
func (e *Engine) restyle(el *dom.Node, r *Record, parent *dom.Node, least need) {
	need, old, oldPseudos, blockified := max(r.need, least), r.Style, r.pseudos, r.blockifiesChildren
	if old == nil || r.parent != parent {
		need = needsSubtree
	}
	above := RecordOf(parent)
	r.need, r.parent, r.depth = needsNothing, parent, depthOf(parent)+1
	e.counts.Elements++
	if need >= needsMatch {
		m := matching{Engine: e, element: el, ancestors: e.filterAt(parent, int(r.depth)-1)}
		r.matched = m.run()
		r.tried, r.hasStartingStyle = m.triedCount(), m.sawStarting
	}
	now, pseudos := e.resolve(el, r, above, need)
	now, pseudos = e.animate(el, r, above, now, pseudos)

	d := compare(old, now)
	if !d.changed {
		now = old
	} else if !d.inherited {
		now = keepInherited(now, old)
	}
	r.Style, r.pseudos = now, pseudos
	r.blockifiesChildren = now.Display.blockifiesChildren() || now.Display == DisplayContents && above != nil && above.blockifiesChildren
	if d.changed {
		need = max(need, e.published(el, r, old))
	}
	if damage, differ := comparePseudos(oldPseudos, pseudos); (d.changed || differ) && e.onChange != nil {
		e.onChange(el, old, max(d.damage, damage))
	}

	switch wasShown := old != nil && old.Display != DisplayNone; {
	case now.Display == DisplayNone:
		if wasShown {
			e.unstyleChildren(el)
		}
	case need == needsSubtree || !wasShown:
		e.restyleChildren(el, needsSubtree)
	case d.inherited || blockified != r.blockifiesChildren || d.changed && r.childInheritsExplicitly:
		e.restyleChildren(el, needsCascade)
	}
}

func (e *Engine) restyleChildren(parent *dom.Node, least need) {
	for child := parent.FlatFirstChild(); child != nil; child = child.FlatNextSibling() {
		if child.Type == dom.ElementNode {
			e.restyle(child, ensureRecord(child), parent, least)
		}
	}
}

// published follows a change to an element's style, and says if all its descendants depend on that.
func (e *Engine) published(el *dom.Node, r *Record, old *Style) need {
	now, need := r.Style, needsNothing
	if r.depth == 0 {
		if was := e.rootStyle; was == nil || was.Font != now.Font || was.LineHeight != now.LineHeight {
			clear(e.results)
			need = needsSubtree
		}
		e.rootStyle = now
	}
	if now.ContainerType != ContainerNormal {
		e.noteContainer(el, r)
	}
	if old != nil && (old.ContainerType != now.ContainerType || !slices.Equal(old.ContainerName, now.ContainerName) ||
		r.extra != nil && r.extra.queried && !old.custom.equal(now.custom)) {
		need = needsSubtree
	}
	return need
}

// keepInherited gives now with the inherited groups of old, which have the same values, since descendants share those.
func keepInherited(now, old *Style) *Style {
	if now.Text == old.Text && now.Context == old.Context && now.Painting == old.Painting && now.custom == old.custom {
		return now
	}
	s := *now
	s.Text, s.Context, s.Painting, s.custom = old.Text, old.Context, old.Painting, old.custom
	return &s
}

func comparePseudos(old, now *pseudoStyles) (damage Damage, differ bool) {
	for p := Before; old != now && p <= Placeholder; p++ {
		damage = max(damage, Diff(old.get(p), now.get(p)))
	}
	return damage, old != now
}

// unstyleChildren takes the styles from the descendants of an element that is no longer rendered.
func (e *Engine) unstyleChildren(el *dom.Node) {
	for child := el.FlatFirstChild(); child != nil; child = child.FlatNextSibling() {
		e.unstyle(child)
	}
}

func (e *Engine) unstyle(el *dom.Node) {
	if r := RecordOf(el); r != nil && r.Style != nil {
		r.Style, r.pseudos, r.matched, r.parent = nil, nil, nil, nil
		r.stopMotion()
		e.unstyleChildren(el)
	}
}

// A resultKey is all that the style of an element usually depends on.
type resultKey struct {
	matched  *matchSet
	inline   *Declarations
	text     *Text
	context  *Context
	painting *Painting
	custom   *customProperties
	at       placement
}

// A result is the styles of an element and of those of its pseudo-elements that make boxes.
type result struct {
	style   *Style
	pseudos *pseudoStyles
	// parent is set if the style inherits a property that is not usually inherited.
	parent                          *Style
	readsAttributes, readsContainer bool
}

// resolve gives the styles that the matched rules make, without animations.
func (e *Engine) resolve(el *dom.Node, r, above *Record, need need) (*Style, *pseudoStyles) {
	base, pseudos := r.Style, r.pseudos
	if motion := r.motion(); motion != nil && motion[NoPseudo].base != nil {
		base, pseudos = motion[NoPseudo].base, r.extra.basePseudos
	}
	if need == needsSample {
		return base, pseudos
	}
	inline := e.inlineOf(el)
	if inline != nil && !inline.shared {
		edits := inline.edits
		inline.edits = noEdits
		if need == needsInline && pseudos == nil && !edits.overlap(r.matched) {
			e.counts.Declarations += len(inline.list)
			return edits.apply(base, inline), nil
		}
	}
	parent, at := Initial(), placementOf(el)
	if above != nil {
		parent, at.isItem = above.Style, above.blockifiesChildren
	}
	key := resultKey{r.matched, inline, parent.Text, parent.Context, parent.Painting, parent.custom, at}
	sharable := inline == nil || inline.shared
	var found *result
	if sharable {
		found = e.results[key]
	}
	if found == nil || found.parent != nil && found.parent != parent {
		found = e.compute(el, r.matched, inline, parent, at)
		if sharable && !found.readsAttributes && !found.readsContainer {
			e.results.put(key, found)
		}
	}
	if r.readsAttributes = found.readsAttributes; found.parent != nil && above != nil {
		above.childInheritsExplicitly = true
	}
	e.count(r, inline, found.pseudos)
	return found.style, found.pseudos
}

func (e *Engine) count(r *Record, inline *Declarations, pseudos *pseudoStyles) {
	e.counts.Rules += int(r.tried)
	e.counts.Declarations += r.matched.declarations
	if inline != nil {
		e.counts.Declarations += inline.Len()
	}
	for p := Before; pseudos != nil && p <= Placeholder; p++ {
		if pseudos[p] != nil {
			e.counts.Elements++
		}
	}
}

func placementOf(el *dom.Node) placement {
	return placement{
		kind: kindOf(el), isRoot: el.Parent == &el.Doc.Node, inTopLayer: el.Has(dom.Modal | dom.PopoverOpen),
		hasPlaceholder: el.Tag == atom.Input || el.Tag == atom.Textarea,
	}
}

// withInline puts the style attribute in its place among the blocks.
func (e *Engine) withInline(matched *matchSet, inline *Declarations) []matchedBlock {
	if inline == nil {
		return matched.blocks
	}
	at := len(matched.blocks)
	for at > 0 && matched.blocks[at-1].level > inlineLevel {
		at--
	}
	e.blocks = slices.Insert(append(e.blocks[:0], matched.blocks...), at, matchedBlock{block: inline, level: inlineLevel})
	return e.blocks
}

func (e *Engine) compute(el *dom.Node, matched *matchSet, inline *Declarations, parent *Style, at placement) *result {
	found := &result{}
	found.style = e.build(el, NoPseudo, e.withInline(matched, inline), parent, at, found)
	s := found.style
	for p := Before; p <= Placeholder && s.Display != DisplayNone; p++ {
		if !makesBox(p, matched, s, at) {
			continue
		}
		pseudo := e.build(el, p, matched.blocks, s, at.ofPseudo(p, s), found)
		if p <= After && (pseudo.Content.Items == nil || pseudo.Display == DisplayNone) {
			continue
		}
		if found.pseudos == nil {
			found.pseudos = new(pseudoStyles)
		}
		found.pseudos[p] = pseudo
	}
	return found
}

// makesBox reports whether a pseudo-element of an element with style s is worth computing.
func makesBox(p Pseudo, matched *matchSet, s *Style, at placement) bool {
	switch selected := matched.selected&(1<<p) != 0; p {
	case Marker:
		return selected && s.Display == DisplayListItem
	case Backdrop:
		return selected && at.inTopLayer
	case Placeholder:
		return selected && at.hasPlaceholder
	}
	return matched.generated&(1<<p) != 0
}

func (at placement) ofPseudo(p Pseudo, s *Style) placement {
	isItem := s.Display.blockifiesChildren() || s.Display == DisplayContents && at.isItem
	return placement{isItem: isItem && (p == Before || p == After)}
}

// build runs the cascade, and notes in deps what else the style depends on.
func (e *Engine) build(el *dom.Node, pseudo Pseudo, blocks []matchedBlock, parent *Style, at placement, deps *result) *Style {
	b := inheritFrom(parent)
	b.engine, b.element, b.pseudo = e, el, pseudo
	e.cascade.apply(&b, blocks)
	b.adjust(at)
	if b.inheritsExplicitly && pseudo == NoPseudo {
		deps.parent = parent
	}
	deps.readsAttributes, deps.readsContainer = deps.readsAttributes || b.readsAttributes, deps.readsContainer || b.readsContainer
	if fonts := e.document.rules.webFonts; fonts != nil && b.style.Font.Family != parent.Font.Family {
		family := b.style.Font.Families()[0]
		if rule := fonts[strings.ToLower(family)]; rule != nil {
			rule.report("CSS @font-face: text in " + family + " is measured in a built-in font")
		}
	}
	return b.style
}

// Computed gives the style of any element or pseudo-element in the flat tree of
// the document, rendered or not, and otherwise nil. The engine must not be Dirty.
func (e *Engine) Computed(el *dom.Node, pseudo Pseudo) *Style {
	if r := RecordOf(el); r != nil && r.Style != nil {
		if pseudo == NoPseudo {
			return r.Style
		}
		if s := r.Pseudo(pseudo); s != nil {
			return s
		}
	}
	defer e.endMatching()
	r := e.unrendered(el)
	if r == nil {
		return nil
	}
	if pseudo == NoPseudo {
		return r.Style
	}
	return e.build(el, pseudo, r.matched.blocks, r.Style, placement{}.ofPseudo(pseudo, r.Style), &result{})
}

// unrendered gives the record of el, or one that stands in for it where it has no style.
func (e *Engine) unrendered(el *dom.Node) *Record {
	if r := RecordOf(el); r != nil && r.Style != nil {
		return r
	}
	if !el.IsElement() {
		return nil
	}
	parent := el.FlatParent()
	above := e.unrendered(parent)
	if above == nil {
		return nil
	}
	m := matching{Engine: e, element: el, ancestors: e.filterAt(parent, int(above.depth))}
	r := &Record{matched: m.run(), depth: above.depth + 1}
	r.Style, _ = e.resolve(el, r, above, needsMatch)
	r.blockifiesChildren = r.Style.Display.blockifiesChildren()
	return r
}
