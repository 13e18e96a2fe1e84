package style

import (
	"slices"
	"strings"

	"miniagent/dom/csstoken"
)

// addInert adds properties that Chromium has and that do nothing here. They take
// any value, so that pages can set them and read them back.
func (t *table) addInert() {
	// These would change geometry, so using one is reported.
	t.inert(extrasGroup, true, "zoom:1 shape-outside:none offset-path:none position-anchor:auto position-area:none perspective:none "+
		"initial-letter:normal text-box:normal text-box-trim:none -webkit-box-flex:0 scroll-snap-type:none animation-timeline:auto "+
		"line-clamp:none overflow-clip-margin:0px")
	t.inert(contextGroup, true, "font-size-adjust:none text-orientation:mixed text-combine-upright:none text-emphasis:none "+
		"interpolate-size:numeric-only")

	t.inert(extrasGroup, false, "mix-blend-mode:normal background-blend-mode:normal backface-visibility:visible transform-style:flat "+
		"perspective-origin:center touch-action:auto overflow-anchor:auto scrollbar-gutter:auto scroll-snap-align:none "+
		"scroll-snap-stop:normal border-image:none border-image-source:none border-image-slice:100% border-image-width:1 "+
		"border-image-repeat:stretch mask-size:auto mask-repeat:repeat mask-position:center mask-composite:add mask-type:luminance "+
		"box-decoration-break:slice view-transition-name:none anchor-name:none animation-composition:replace shape-margin:0px "+
		"offset-distance:0px vector-effect:none flood-color:black flood-opacity:1 alignment-baseline:auto baseline-shift:0px "+
		"-webkit-box-align:stretch -webkit-box-pack:start -webkit-user-drag:auto")
	t.inert(contextGroup, false, "color-scheme:normal text-rendering:auto font-feature-settings:normal font-variation-settings:normal "+
		"font-variant-numeric:normal font-optical-sizing:auto font-synthesis:weight text-size-adjust:auto line-break:auto "+
		"text-decoration-skip-ink:auto text-underline-position:auto orphans:2 widows:2 scrollbar-color:auto print-color-adjust:economy "+
		"forced-color-adjust:auto shape-rendering:auto paint-order:normal marker-start:none marker-mid:none marker-end:none "+
		"-webkit-font-smoothing:auto -webkit-tap-highlight-color:transparent -webkit-text-stroke:0px -webkit-text-security:none")
}

// inert adds properties given as name:initial.
func (t *table) inert(g group, missing bool, list string) {
	for entry := range strings.FieldsSeq(list) {
		name, initial, _ := strings.Cut(entry, ":")
		t.add(&property{field: &inertField{inertValue{name, initial}, g}, name: name, initial: initial, group: g, missing: missing})
	}
}

type inertValue struct{ name, text string }

// An inertField keeps its text in a list that holds only what was set.
type inertField struct {
	initial inertValue
	group   group
}

func (f *inertField) list(s *Style) *[]inertValue {
	if f.group.isInherited() {
		return &s.inheritedInert
	}
	return &s.inert
}

func (f *inertField) format(s *Style) string {
	for _, v := range slices.Backward(*f.list(s)) {
		if v.name == f.initial.name {
			return v.text
		}
	}
	return f.initial.text
}

func (f *inertField) parse(r *reader) (value, bool) {
	text := csstoken.Serialize(r.tokens)
	return text, f.accept(r)
}

func (f *inertField) accept(r *reader) bool {
	ok := !r.done()
	r.tokens = nil
	return ok
}

func (f *inertField) set(s *Style, v value) {
	others := slices.DeleteFunc(slices.Clone(*f.list(s)), func(v inertValue) bool { return v.name == f.initial.name })
	*f.list(s) = append(others, inertValue{f.initial.name, v.(string)})
}

func (f *inertField) get(s *Style) value                                  { return f.format(s) }
func (f *inertField) holds(s *Style, v value) bool                        { return f.format(s) == v.(string) }
func (f *inertField) equal(a, b *Style) bool                              { return f.format(a) == f.format(b) }
func (f *inertField) formatSpecified(value) (string, bool)                { return "", false }
func (f *inertField) blend(_, _ value, _ float64, _ *Style) (value, bool) { return nil, false }

// addAliases adds the legacy names that Chromium still takes.
func (t *table) addAliases() {
	for name := range strings.FieldsSeq("align-content align-items align-self animation animation-delay animation-direction " +
		"animation-duration animation-fill-mode animation-iteration-count animation-name animation-play-state " +
		"animation-timing-function appearance backface-visibility background-clip background-size border-radius box-shadow " +
		"box-sizing clip-path column-count column-gap column-width columns filter flex flex-basis flex-direction flex-flow " +
		"flex-grow flex-shrink flex-wrap justify-content mask mask-image mask-position mask-repeat mask-size opacity order " +
		"perspective print-color-adjust text-size-adjust transform transform-origin transform-style transition transition-delay " +
		"transition-duration transition-property transition-timing-function user-select") {
		t.byName["-webkit-"+name] = t.byName[name]
	}
	for entry := range strings.FieldsSeq("word-wrap:overflow-wrap grid-gap:gap grid-row-gap:row-gap grid-column-gap:column-gap " +
		"page-break-inside:break-inside page-break-before:break-before page-break-after:break-after " +
		"-webkit-margin-start:margin-inline-start -webkit-margin-end:margin-inline-end " +
		"-webkit-padding-start:padding-inline-start -webkit-padding-end:padding-inline-end") {
		alias, name, _ := strings.Cut(entry, ":")
		t.byName[alias] = t.byName[name]
	}
}

// AnchorsScroll reports whether overflow-anchor lets the element take part in scroll anchoring.
func (s *Style) AnchorsScroll() bool {
	return !slices.Contains(s.inert, inertValue{"overflow-anchor", "none"})
}
