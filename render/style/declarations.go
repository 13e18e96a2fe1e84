package style

import (
	"slices"
	"strings"
	"sync"

	"miniagent/dom/csstoken"
	"miniagent/render/css"
)

// Declarations are those of a rule or a style attribute. They are parsed when first needed.
//
// https://drafts.csswg.org/cssom/#css-declaration-blocks
type Declarations struct {
	source *source
	offset int
	// Either text or items waits to be parsed. The user agent's rules serve
	// every page of the process, hence the Once.
	text  string
	items []css.Item
	once  sync.Once

	list []declaration
	// shared says that several elements have this as their style attribute, so that it must not change.
	shared bool
	// edits says what has changed since the engine last looked.
	edits edits
}

func (b *Declarations) parsed() []declaration {
	b.once.Do(func() {
		if b.items == nil && b.text != "" {
			b.items = css.ParseBlock(b.text, b.offset)
		}
		b.addItems(b.items)
		b.text, b.items = "", nil
	})
	return b.list
}

// addItems keeps the last of the declarations of a name, or the last important one.
func (b *Declarations) addItems(items []css.Item) {
	var normal, important []declaration
	for _, item := range items {
		if item.Kind != css.Declaration {
			continue
		}
		list := &normal
		if item.Important {
			list = &important
		}
		from := len(*list)
		*list = appendDeclarations(*list, item.Name, item.Body, item.Important, b.source)
		for i := from; i < len(*list); i++ {
			(*list)[i].offset = int32(item.Offset)
		}
	}
	all := append(normal, important...)
	var seen propertySet
	var seenCustom map[string]bool
	kept := len(all)
	for _, d := range slices.Backward(all) {
		switch {
		case d.property == nil && !seenCustom[d.name]:
			if seenCustom == nil {
				seenCustom = map[string]bool{}
			}
			seenCustom[d.name] = true
		case d.property != nil && !seen.has(d.property):
			seen.add(d.property)
		default:
			continue
		}
		kept--
		all[kept] = d
	}
	b.list = all[kept:]
}

func (b *Declarations) index(name string) int {
	list := b.parsed()
	for i := range list {
		if list[i].name == name {
			return i
		}
	}
	return -1
}

// find gives the declarations of all the longhands of a property, or nil if any is absent.
func (b *Declarations) find(name string) (found []*declaration) {
	for _, name := range longhandNames(name) {
		i := b.index(name)
		if i < 0 {
			return nil
		}
		found = append(found, &b.list[i])
	}
	return found
}

func longhandNames(name string) (names []string) {
	if isCustomName(name) {
		return []string{name}
	}
	for _, p := range lookup(name).longhands() {
		names = append(names, p.name)
	}
	return names
}

// Len is the number of longhands.
func (b *Declarations) Len() int { return len(b.parsed()) }

// Names lists the longhands.
func (b *Declarations) Names() []string {
	names := make([]string, b.Len())
	for i := range names {
		names[i] = b.list[i].name
	}
	return names
}

// Value is getPropertyValue.
func (b *Declarations) Value(name string) string {
	found := b.find(name)
	if found == nil {
		return ""
	}
	if s := lookup(name).shorthand; s != nil {
		return s.serialize(found)
	}
	return found[0].text()
}

func (s *shorthand) serialize(list []*declaration) string {
	first, values := list[0], make([]string, len(list))
	for i, d := range list {
		if d.important != first.important || d.wide != first.wide || d.template != first.template {
			return ""
		}
		values[i] = d.text()
	}
	switch {
	case first.wide != notWide:
		return values[0]
	case first.template != nil:
		return when(first.shorthand == s, first.template.text)
	}
	return s.join(s.longhands, values, false)
}

// IsImportant reports whether all the longhands of a property are important.
func (b *Declarations) IsImportant(name string) bool {
	found := b.find(name)
	return found != nil && !slices.ContainsFunc(found, func(d *declaration) bool { return !d.important })
}

// Set is setProperty. It reports whether anything changed.
func (b *Declarations) Set(name, text string, important bool) (changed bool) {
	if text == "" {
		return b.Remove(name)
	}
	var room [1]declaration
	list := appendDeclarations(room[:0], name, csstoken.Trim(text), important, b.source)
	for _, d := range list {
		i := b.index(d.name)
		switch {
		case i < 0:
			b.list = append(b.list, d)
		case slices.ContainsFunc(b.list[i+1:], d.competesWith):
			b.list = append(slices.Delete(b.list, i, i+1), d)
		case b.list[i].equal(&d):
			continue
		default:
			b.list[i] = d
		}
		changed = true
		b.edits.note(&d)
	}
	return changed
}

// competesWith reports whether one of the two is a logical property that may stand for the other.
func (d *declaration) competesWith(e declaration) bool {
	return d.property != nil && e.property != nil &&
		(slices.Contains(d.property.physical, e.property) || slices.Contains(e.property.physical, d.property))
}

// Remove is removeProperty. It reports whether anything changed.
func (b *Declarations) Remove(name string) bool {
	names, before := longhandNames(name), b.Len()
	b.list = slices.DeleteFunc(b.list, func(d declaration) bool {
		removed := slices.Contains(names, d.name)
		if removed {
			b.edits.noteRemoval(&d)
		}
		return removed
	})
	return len(b.list) != before
}

// SetText is the setter of cssText.
func (b *Declarations) SetText(text string) {
	for i := range b.parsed() {
		b.edits.noteRemoval(&b.list[i])
	}
	b.addItems(css.ParseBlock(text, 0))
	for i := range b.list {
		b.edits.note(&b.list[i])
	}
}

// String is https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block.
func (b *Declarations) String() string {
	var texts []string
	var done propertySet
	for i := range b.parsed() {
		d := &b.list[i]
		if d.property != nil && done.has(d.property) {
			continue
		}
		name, text := b.shortestForm(d, &done)
		texts = append(texts, csstoken.EscapeIdent(name)+": "+text+when(d.important, " !important")+";")
	}
	return strings.Join(texts, " ")
}

// shortestForm serializes d as part of a shorthand if it can, and marks that shorthand's longhands as done.
func (b *Declarations) shortestForm(d *declaration, done *propertySet) (name, text string) {
	if d.property == nil {
		return d.name, d.text()
	}
	for _, s := range d.property.shorthands {
		if len(s.longhands) == 1 || len(s.longhands) > len(b.list) || slices.ContainsFunc(s.longhands, done.has) {
			continue
		}
		if text := b.Value(s.name); text != "" {
			for _, p := range s.longhands {
				done.add(p)
			}
			return s.name, text
		}
	}
	return d.name, d.text()
}
