package style

import (
	"slices"
	"strings"

	"miniagent/render/css"
)

// display also takes the forms with several keywords.
func display() codec[Display] {
	return canonical(simple(func(r *reader) (Display, bool) {
		if len(r.tokens) == 1 {
			return aliased(keyword[Display](), "flow ruby ruby-text math -webkit-flex -webkit-inline-flex",
				DisplayBlock, DisplayInline, DisplayInline, DisplayInline, DisplayFlex, DisplayInlineFlex).parse(r)
		}
		const parts = "block inline flow flow-root flex grid table list-item"
		set, ok := flags[uint8](parts).parse(r)
		inner := slices.Index([]uint8{0, 1 << 3, 1 << 4, 1 << 5, 1 << 6, 1 << 7}, set&^7)
		if !ok || set&3 == 3 || inner < 0 {
			return 0, false
		}
		return [...][2]Display{
			{DisplayBlock, DisplayInline}, {DisplayFlowRoot, DisplayInlineBlock}, {DisplayFlex, DisplayInlineFlex},
			{DisplayGrid, DisplayInlineGrid}, {DisplayTable, DisplayInlineTable}, {DisplayListItem, DisplayInline},
		}[inner][set>>1&1], true
	}, keywordName[Display]))
}

// visibility stays visible for all of a transition to or from visible.
func visibility() codec[Visibility] {
	c := keyword[Visibility]()
	c.blend = func(a, b Visibility, at float64, _ *Style) (Visibility, bool) {
		return throughout(a, b, at, VisibilityVisible), a == VisibilityVisible || b == VisibilityVisible
	}
	return c
}

func throughout[T any](from, to T, at float64, between T) T {
	switch {
	case at <= 0:
		return from
	case at >= 1:
		return to
	}
	return between
}

func aspectRatio() codec[AspectRatio] {
	return canonical(simple(func(r *reader) (v AspectRatio, ok bool) {
		v.Auto = r.keyword("auto")
		if v.Width, ok = r.typed(css.Number, 0); !ok {
			return AspectRatio{Auto: true}, v.Auto
		}
		if v.Height = 1; r.delim("/") {
			v.Height, ok = r.typed(css.Number, 0)
		}
		v.Auto = v.Auto || r.keyword("auto")
		return v, ok
	}, func(v AspectRatio) string {
		return words(when(v.Auto, "auto"), when(v != AspectRatio{Auto: true}, formatNumber(v.Width)+" / "+formatNumber(v.Height)))
	}))
}

func containment() codec[Containment] {
	// "size" has the bit of block-size containment, and implies the inline one.
	set := flags[Containment]("inline-size size layout style paint")
	c := simple(func(r *reader) (Containment, bool) {
		v, ok := set.parse(r)
		return v | v&ContainBlockSize>>1, ok
	}, func(v Containment) string { return set.format(v&^(v&ContainBlockSize>>1), nil) })
	return orKeyword(orKeyword(c, "strict", ContainStrict), "content", ContainContent)
}

func intrinsicSize() codec[IntrinsicSize] {
	return simple(func(r *reader) (IntrinsicSize, bool) {
		auto := r.keyword("auto")
		if r.keyword("none") {
			return IntrinsicSize{Auto: auto}, true
		}
		l, ok := r.length(0)
		return IntrinsicSize{Px: l.Px, Set: true, Auto: auto}, ok
	}, func(v IntrinsicSize) string {
		return words(when(v.Auto, "auto"), when(v.Set, FormatPixels(v.Px)), when(!v.Set, "none"))
	})
}

// alignment takes the positional keywords that all alignment properties share, and those given.
func alignment(extra ...AlignKind) codec[Align] {
	return simple(func(r *reader) (v Align, ok bool) {
		if i, ok := r.oneOf("first last"); ok {
			return Align{Kind: AlignBaseline + AlignKind(i)}, r.keyword("baseline")
		}
		if r.keyword("legacy") && r.done() {
			return v, true
		}
		i, _ := r.oneOf("unsafe safe")
		v.Kind, ok = readKeyword[AlignKind](r)
		v.Safe = i == 1
		switch v.Kind {
		case AlignAuto, AlignSelfStart, AlignSelfEnd, AlignLeft, AlignRight, AlignSpaceBetween, AlignSpaceAround, AlignSpaceEvenly:
			ok = slices.Contains(extra, v.Kind)
		}
		return v, ok
	}, func(v Align) string { return strings.TrimSpace(when(v.Safe, "safe ") + keywordName(v.Kind)) })
}
