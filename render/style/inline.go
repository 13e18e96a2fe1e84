package style

import (
	"miniagent/dom"
)

// edits are the changes made to a block of declarations.
type edits struct {
	// set holds the longhands that were given a value which nothing else depends on.
	set propertySet
	// other says that there were more changes than those.
	other bool
	// latest is the damage that the latest change can do.
	latest Damage
}

var noEdits edits

// isIndependent reports whether d can be applied to a finished style without running the cascade.
func (d *declaration) isIndependent() bool {
	if d.value == nil || d.property.physical != nil {
		return false
	}
	switch d.property.group {
	case sizesGroup, spacingGroup, insetsGroup, alignmentGroup, gridGroup, effectsGroup:
		return true
	}
	return false
}

func (s *edits) note(d *declaration) {
	if !d.isIndependent() {
		s.noteRemoval(d)
		return
	}
	s.set.add(d.property)
	s.latest = max(s.latest, d.property.damage)
}

func (s *edits) noteRemoval(d *declaration) {
	s.other = true
	if d.property == nil {
		s.latest = DamageLayout
	} else {
		s.latest = max(s.latest, d.property.damage)
	}
}

// overlap reports whether the cascade must decide what the edits lead to.
func (s *edits) overlap(matched *matchSet) bool {
	for i, bits := range s.set {
		if bits&matched.important[i] != 0 {
			return true
		}
	}
	return s.other || len(matched.blocks) > 0 && matched.blocks[len(matched.blocks)-1].level > inlineLevel
}

func (s *edits) apply(to *Style, from *Declarations) *Style {
	b := derive(to)
	for i := range from.list {
		if d := &from.list[i]; d.property != nil && s.set.has(d.property) {
			b.set(d.property, d.value)
		}
	}
	return b.style
}

// inlineOf gives the parsed style attribute, or nil. Elements with the same text share it.
func (e *Engine) inlineOf(el *dom.Node) *Declarations {
	if parsed, ok := el.InlineStyle().(*Declarations); ok {
		return parsed
	}
	text := el.Attr("style")
	if text == "" {
		return nil
	}
	e.counts.Bytes += len(text)
	parsed := e.inlineStyles.get(text, func() *Declarations { return &Declarations{source: e.attributeSource(), text: text, shared: true} })
	el.SetInlineStyle(parsed)
	return parsed
}

func (e *Engine) attributeSource() *source {
	if e.inlineSource == nil {
		e.inlineSource = e.embeddedSource("", 0)
	}
	return e.inlineSource
}

// Inline gives the declarations of an element's style attribute, for reading.
func (e *Engine) Inline(el *dom.Node) *Declarations {
	if parsed := e.inlineOf(el); parsed != nil {
		return parsed
	}
	return &Declarations{source: e.attributeSource()}
}

// EditInline calls edit, which changes the declarations of an element's style attribute and reports whether it did.
func (e *Engine) EditInline(el *dom.Node, edit func(*Declarations) bool) {
	block := e.Inline(el)
	if block.shared {
		block = block.copy()
	}
	block.edits.latest = DamageNone
	el.ChangeInlineStyle(block, func() bool {
		if !edit(block) {
			return false
		}
		e.inlineEdited(el, block)
		return true
	})
}

func (e *Engine) inlineEdited(el *dom.Node, block *Declarations) {
	r := RecordOf(el)
	if r == nil || el.Doc != e.doc || !el.IsConnected() {
		return
	}
	if set := e.features.named[attributeFeature("style")]; set != nil {
		e.invalidate(el, set)
	}
	if r.Style == nil {
		return
	}
	for i := range block.list {
		block.edits.other = block.edits.other || block.list[i].important
	}
	e.enqueue(el, r, needsInline)
	e.invalidated(block.edits.latest >= DamageLayout)
}

func (b *Declarations) copy() *Declarations {
	copied := &Declarations{source: b.source}
	copied.parsed()
	copied.list = append(copied.list, b.parsed()...)
	return copied
}
