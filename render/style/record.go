package style

import (
	"miniagent/dom"
	"miniagent/dom/selector"
	"miniagent/render/css"
)

// Pseudo names a pseudo-element that can have a style.
type Pseudo uint8

const (
	NoPseudo Pseudo = iota
	Before
	After
	Marker
	Backdrop
	Placeholder
	// These match rules, for getComputedStyle, and make no box.
	Selection
	FirstLine
	FirstLetter
	pseudoCount
)

func (Pseudo) keywords() string {
	return " before after marker backdrop placeholder selection first-line first-letter"
}

// PseudoNamed takes a name without colons. The empty name is NoPseudo.
func PseudoNamed(name string) (Pseudo, bool) {
	if name == "-webkit-input-placeholder" {
		return Placeholder, true
	}
	for p := range pseudoCount {
		if keywordName(p) == name {
			return p, true
		}
	}
	return NoPseudo, false
}

// String gives the name with its colons, or "" for NoPseudo.
func (p Pseudo) String() string { return when(p != NoPseudo, "::"+keywordName(p)) }

type pseudoStyles [Placeholder + 1]*Style

// A need says how much of an element's style is out of date. Each implies those before it.
type need uint8

const (
	needsNothing need = iota
	needsSample       // only animations have moved
	needsInline       // only declarations of the style attribute were set
	needsCascade      // the same rules match
	needsMatch
	needsSubtree // and so do all descendants
)

// A Record is what rendering keeps on an element.
type Record struct {
	// Style is nil inside display:none, and outside the flat tree.
	Style *Style
	// Box belongs to layout.
	Box any

	pseudos *pseudoStyles
	matched *matchSet
	parent  *dom.Node // in the flat tree, when last styled
	extra   *recordExtra
	script  any
	depth   int32
	tried   uint16 // selectors, in the last match
	need    need
	marks   selector.Marks

	blockifiesChildren, readsAttributes, childInheritsExplicitly, hasStartingStyle bool
}

// recordExtra is what few elements need.
type recordExtra struct {
	shadow *scope // of a host
	sheet  *Sheet // of a link or style element
	// sheetStale says that a style element's text has changed since it was parsed.
	sheetStale bool

	motion *elementMotion
	// basePseudos are the styles of the pseudo-elements without animations.
	basePseudos *pseudoStyles

	containerSize               css.Media
	isContainer, sized, queried bool
}

// RecordOf gives nil for a node that is not an element, or that rendering has not seen.
func RecordOf(n *dom.Node) *Record {
	if n == nil {
		return nil
	}
	r, _ := n.Render.(*Record)
	return r
}

// Of gives the style of a rendered element as of the last Recalc, or nil.
func Of(n *dom.Node) *Style {
	if r := RecordOf(n); r != nil {
		return r.Style
	}
	return nil
}

// Pseudo gives the style of a pseudo-element. It is nil for one that makes no
// box, and for a marker that no rule selects.
func (r *Record) Pseudo(p Pseudo) *Style { return r.pseudos.get(p) }

func (s *pseudoStyles) get(p Pseudo) *Style {
	if s == nil || int(p) >= len(s) {
		return nil
	}
	return s[p]
}

func ensureRecord(el *dom.Node) *Record {
	r := RecordOf(el)
	if r == nil {
		r = new(Record)
		el.Render = r
	}
	return r
}

func (r *Record) ensureExtra() *recordExtra {
	if r.extra == nil {
		r.extra = new(recordExtra)
	}
	return r.extra
}

// stylesChildren reports whether the element's children are given styles.
func (r *Record) stylesChildren() bool {
	return r != nil && r.Style != nil && r.Style.Display != DisplayNone
}

// markHolder is the element that keeps the marks of n: a host keeps its shadow root's.
func markHolder(n *dom.Node) *dom.Node {
	if n.IsElement() {
		return n
	}
	return n.Host()
}

func noteMarks(n *dom.Node, marks selector.Marks) {
	if el := markHolder(n); el != nil {
		ensureRecord(el).marks |= marks
	}
}

func marksOf(n *dom.Node) selector.Marks {
	if r := RecordOf(markHolder(n)); r != nil {
		return r.marks
	}
	return 0
}

// ScriptSlot is where script keeps the style object of an element.
func ScriptSlot(el *dom.Node) *any { return &ensureRecord(el).script }
