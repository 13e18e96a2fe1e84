package style

import (
	"slices"
	"strconv"
	"strings"

	"miniagent/dom/csstoken"
	"miniagent/render/css"
)

// A fontSize remembers where a size came from, since one that derives from a
// keyword is smaller in the monospace family.
type fontSize struct {
	px       float64
	keyword  int // counted from 1 in fontSizeKeywords, or 0
	absolute bool
}

const (
	fontSizeKeywords = "xx-small x-small small medium large x-large xx-large xxx-large"
	maxFontSize      = 10000
)

// resolve gives the size in the given family, for an element whose parent has the other.
func (f fontSize) resolve(family, parentFamily string) float64 {
	const monospaceRatio = 13.0 / 16
	isMonospace := family == "monospace"
	switch {
	case f.keyword > 0 && isMonospace:
		return [...]float64{9, 10, 12, 13, 16, 20, 26, 39}[f.keyword-1]
	case f.keyword > 0:
		return [...]float64{9, 10, 13, 16, 18, 24, 32, 48}[f.keyword-1]
	case f.absolute || isMonospace == (parentFamily == "monospace"):
		return f.px
	case isMonospace:
		return f.px * monospaceRatio
	}
	return f.px / monospaceRatio
}

func readFontSize(r *reader) (fontSize, bool) {
	if i, ok := r.oneOf(fontSizeKeywords); ok {
		return fontSize{keyword: i + 1}, true
	}
	if i, ok := r.oneOf("smaller larger"); ok {
		return fontSize{px: min(r.parent().Font.Size*[...]float64{1 / 1.2, 1.2}[i], maxFontSize), absolute: r.parent().fontSize.absolute}, true
	}
	t := r.peek()
	relative := t.Kind == csstoken.Percentage || t.Text == "em" || t.Text == "ex" || t.Text == "ch"
	r.parentFont = true
	l, ok := r.length(percents | quirky)
	r.parentFont = false
	if l.HasPercent() {
		l.Px = l.Resolve(r.parent().Font.Size)
	}
	return fontSize{px: min(l.Px, maxFontSize), absolute: !relative || r.parent().fontSize.absolute}, ok
}

func fontSizes() codec[fontSize] {
	return codec[fontSize]{
		parse: readFontSize, equal: same[fontSize],
		format: func(_ fontSize, s *Style) string { return FormatPixels(s.Font.Size) },
		blend: func(a, b fontSize, at float64, _ *Style) (fontSize, bool) {
			return fontSize{px: max(0, lerp(a.px, b.px, at)), absolute: true}, true
		},
	}
}

const genericFamilies = "serif sans-serif monospace cursive fantasy system-ui math"

func readFamily(r *reader) (string, bool) {
	if i, ok := attempt(r, func(r *reader) (int, bool) {
		i, ok := r.oneOf(genericFamilies)
		return i, ok && r.peek().Kind != csstoken.Ident
	}); ok {
		return word(genericFamilies, i), true
	}
	t, ok := r.take(csstoken.String)
	name := t.Text
	if !ok {
		var parts []string
		parts, ok = several(r, (*reader).customIdent)
		name = strings.Join(parts, " ")
	}
	if name == "" || csstoken.EscapeIdent(name) != name || slices.Contains(strings.Fields(genericFamilies), name) {
		return csstoken.Quote(name), ok
	}
	return name, ok
}

func fontFamily() codec[string] {
	return canonical(simple(func(r *reader) (string, bool) {
		families, ok := commaSeparated(r, readFamily)
		return strings.Join(families, ", "), ok
	}, strings.Clone))
}

func fontWeight() codec[int] {
	c := integer(1)
	c.parse = func(r *reader) (int, bool) {
		i, relative := r.oneOf("bolder lighter")
		if !relative {
			v, ok := r.typed(css.Number, 1)
			return int(v), ok && v <= 1000
		}
		// https://drafts.csswg.org/css-fonts/#relative-weights
		step, _ := slices.BinarySearch([]int{349, 549, 749}, r.parent().Font.Weight)
		return [...][2]int{{400, 100}, {700, 100}, {900, 400}, {900, 700}}[step][i], true
	}
	return aliased(c, "normal bold", 400, 700)
}

func fontStyle() codec[FontStyle] {
	return simple(func(r *reader) (FontStyle, bool) {
		v, ok := readKeyword[FontStyle](r)
		if v == FontStyleOblique {
			r.typed(css.Angle, -90)
		}
		return v, ok
	}, keywordName[FontStyle])
}

const fontStretchKeywords = "normal ultra-condensed extra-condensed condensed semi-condensed semi-expanded expanded extra-expanded ultra-expanded"

func fontStretch() codec[float64] {
	return aliased(simple(func(r *reader) (float64, bool) {
		t, ok := r.take(csstoken.Percentage)
		return t.Number, ok && t.Number >= 0
	}, func(v float64) string { return formatNumber(v) + "%" }), fontStretchKeywords, 100, 50, 62.5, 75, 87.5, 112.5, 125, 150, 200)
}

// fontRelative reads a length whose percentages refer to the font size.
func (r *reader) fontRelative(rules lengthRules) (float64, bool) {
	l, ok := r.length(rules | percents)
	if l.HasPercent() {
		return l.Resolve(r.style().Font.Size), ok
	}
	return l.Px, ok
}

func lineHeight() codec[LineHeight] {
	return orKeyword(codec[LineHeight]{
		parse: func(r *reader) (LineHeight, bool) {
			if factor, ok := r.typed(css.Number, 0); ok {
				return LineHeight{Value: min(factor, maxFontSize), IsFactor: true}, true
			}
			px, ok := r.fontRelative(0)
			return LineHeight{Value: px}, ok
		},
		format: func(h LineHeight, s *Style) string { return FormatPixels(h.Resolve(s.Font.Size)) },
		equal:  same[LineHeight],
		blend: func(a, b LineHeight, at float64, _ *Style) (LineHeight, bool) {
			a.Value = max(0, lerp(a.Value, b.Value, at))
			return a, !a.Normal && !b.Normal && a.IsFactor == b.IsFactor
		},
	}, "normal", LineHeight{Normal: true})
}

func spacing() codec[float64] {
	return numeric(func(r *reader) (float64, bool) { return r.fontRelative(signed | quirky) }, FormatPixels, -maxLength, maxLength)
}

func tabSize() codec[TabSize] {
	return simple(func(r *reader) (TabSize, bool) {
		if spaces, ok := r.typed(css.Number, 0); ok {
			return TabSize{Value: spaces}, true
		}
		l, ok := r.length(0)
		return TabSize{Value: l.Px, IsLength: true}, ok
	}, func(v TabSize) string { return formatNumber(v.Value) + when(v.IsLength, "px") })
}

func textAlign() codec[TextAlign] {
	c := keyword[TextAlign]()
	c.parse = func(r *reader) (TextAlign, bool) {
		switch i, special := r.oneOf("match-parent -webkit-match-parent -internal-center"); {
		case !special:
			v, ok := readKeyword[TextAlign](r)
			return v, ok && v != TextAlignAuto
		case i == 2 && r.parent().TextAlign == TextAlignStart:
			return TextAlignCenter, true
		}
		return r.parent().TextAlign, true
	}
	return c
}

func verticalAlign() codec[VerticalAlign] {
	return simple(func(r *reader) (VerticalAlign, bool) {
		if kind, ok := readKeyword[VerticalAlignKind](r); ok {
			return VerticalAlign{Kind: kind}, kind != VerticalAlignLength
		}
		l, ok := r.length(anyLength | quirky)
		return VerticalAlign{VerticalAlignLength, l}, ok
	}, func(v VerticalAlign) string {
		if v.Kind == VerticalAlignLength {
			return v.Offset.String()
		}
		return keywordName(v.Kind)
	})
}

func readString(r *reader) (string, bool) {
	t, ok := r.take(csstoken.String)
	return t.Text, ok
}

func quotes() codec[Quotes] {
	return orKeyword(orKeyword(codec[Quotes]{
		parse: func(r *reader) (Quotes, bool) {
			marks, ok := several(r, readString)
			return Quotes{Marks: marks}, ok && len(marks)%2 == 0
		},
		format: plain(func(q Quotes) string { return joinEach(q.Marks, " ", csstoken.Quote) }),
		equal:  func(a, b Quotes) bool { return a.Auto == b.Auto && slices.Equal(a.Marks, b.Marks) },
	}, "none", Quotes{}), "auto", Quotes{Auto: true})
}

func listStyleType() codec[ListStyleType] {
	return simple(func(r *reader) (ListStyleType, bool) {
		if text, ok := readString(r); ok {
			return ListStyleType{text, true}, true
		}
		name, ok := r.customIdent()
		return ListStyleType{Name: strings.ToLower(name)}, ok
	}, func(v ListStyleType) string {
		if v.IsString {
			return csstoken.Quote(v.Name)
		}
		return v.Name
	})
}

func counterChanges(implied int) codec[[]CounterChange] {
	return canonical(orKeyword(spaceList(simple(func(r *reader) (CounterChange, bool) {
		name, ok := r.customIdent()
		value, given := r.integer(-unbounded)
		if !given {
			value = implied
		}
		return CounterChange{name, value}, ok
	}, func(c CounterChange) string { return c.Name + " " + strconv.Itoa(c.Value) })), "none", nil))
}

const quoteKeywords = "open-quote close-quote no-open-quote no-close-quote"

func readContentItem(r *reader) (ContentItem, bool) {
	if text, ok := readString(r); ok {
		return ContentItem{Text: text}, true
	}
	if i, ok := r.oneOf(quoteKeywords); ok {
		return ContentItem{Kind: ContentOpenQuote + ContentKind(i)}, true
	}
	if image, ok := attempt(r, readImage); ok {
		return ContentItem{Kind: ContentImage, Image: image}, true
	}
	name := r.peek().Text
	if r.peek().Kind != csstoken.Function {
		return ContentItem{}, false
	}
	return inside(r, func(r *reader) (item ContentItem, ok bool) {
		item.Text, ok = r.customIdent()
		switch name {
		case "attr":
			value, present := r.attribute(item.Text)
			if r.delim(",") {
				if fallback, _ := readString(r); !present {
					value = fallback
				}
			}
			return ContentItem{Text: value}, ok
		case "counters":
			if item.Kind = ContentCounters; ok && r.delim(",") {
				item.Separator, ok = readString(r)
			}
		case "counter":
			item.Kind = ContentCounter
		default:
			return item, false
		}
		if item.Style = "decimal"; ok && r.delim(",") {
			item.Style, ok = r.customIdent()
		}
		return item, ok
	})
}

func (item ContentItem) format(s *Style) string {
	style := when(item.Style != "decimal", ", "+item.Style)
	switch item.Kind {
	case ContentText:
		return csstoken.Quote(item.Text)
	case ContentImage:
		return item.Image.format(s)
	case ContentCounter:
		return "counter(" + item.Text + style + ")"
	case ContentCounters:
		return "counters(" + item.Text + ", " + csstoken.Quote(item.Separator) + style + ")"
	}
	return word(quoteKeywords, int(item.Kind-ContentOpenQuote))
}

func (item ContentItem) equal(other ContentItem) bool {
	sameImage := item.Image.equal(other.Image)
	item.Image = other.Image
	return sameImage && item == other
}

func content() codec[Content] {
	items := spaceList(codec[ContentItem]{parse: readContentItem, format: ContentItem.format, equal: ContentItem.equal})
	return orKeyword(orKeyword(codec[Content]{
		parse: func(r *reader) (Content, bool) {
			list, ok := items.parse(r)
			if ok && r.delim("/") {
				_, ok = items.parse(r) // alternative text, which is not shown
			}
			return Content{Items: list}, ok
		},
		format: func(c Content, s *Style) string { return items.format(c.Items, s) },
		equal:  func(a, b Content) bool { return a.None == b.None && items.equal(a.Items, b.Items) },
	}, "normal", Content{}), "none", Content{None: true})
}

const cursorKeywords = "auto default none context-menu help pointer progress wait cell crosshair text vertical-text alias copy " +
	"move no-drop not-allowed grab grabbing e-resize n-resize ne-resize nw-resize s-resize se-resize sw-resize w-resize " +
	"ew-resize ns-resize nesw-resize nwse-resize col-resize row-resize all-scroll zoom-in zoom-out"

// cursor passes over the images, and keeps the fallback keyword.
func cursor() codec[string] {
	return simple(func(r *reader) (string, bool) {
		choices := csstoken.Split(r.tokens, ",")
		r.tokens = choices[len(choices)-1]
		i, ok := r.oneOf(cursorKeywords)
		return word(cursorKeywords, i), ok
	}, strings.Clone)
}

func keyframesName() codec[string] {
	return simple(func(r *reader) (string, bool) {
		if name, ok := readString(r); ok {
			return name, true
		}
		return r.customIdent()
	}, csstoken.EscapeIdent)
}
