package style

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"miniagent/dom/csstoken"
	"miniagent/render/css"
)

// A codec is how values of one type are parsed, compared, serialized and interpolated.
type codec[T any] struct {
	// parse consumes one value. It may consume tokens when it fails.
	parse  func(*reader) (T, bool)
	format func(T, *Style) string
	equal  func(a, b T) bool
	// blend is nil, or gives false, where the values cannot be interpolated.
	blend func(a, b T, at float64, s *Style) (T, bool)
	// item is set for a list, and consumes one of its items.
	item func(*reader) bool
	// canonical says that a specified value is serialized like the computed one.
	canonical bool
}

func same[T comparable](a, b T) bool { return a == b }

func plain[T any](format func(T) string) func(T, *Style) string {
	return func(v T, _ *Style) string { return format(v) }
}

// simple makes the codec of a comparable type that is not interpolated.
func simple[T comparable](parse func(*reader) (T, bool), format func(T) string) codec[T] {
	return codec[T]{parse: parse, format: plain(format), equal: same[T]}
}

func canonical[T any](c codec[T]) codec[T] {
	c.canonical = true
	return c
}

// An enum is a type whose constants count through its keywords.
type enum interface {
	~uint8
	keywords() string
}

// keywordName writes a space as an underscore does in the list.
func keywordName[T enum](v T) string { return strings.ReplaceAll(word(v.keywords(), int(v)), "_", " ") }

// word picks from a list separated by spaces.
func word(list string, index int) string {
	for range index {
		_, list, _ = strings.Cut(list, " ")
	}
	name, _, _ := strings.Cut(list, " ")
	return name
}

func readKeyword[T enum](r *reader) (v T, ok bool) {
	i, ok := r.oneOf(v.keywords())
	return T(i), ok
}

func keyword[T enum]() codec[T] { return simple(readKeyword[T], keywordName[T]) }

// aliased adds keywords, separated by spaces, that stand for the given values.
func aliased[T any](c codec[T], names string, values ...T) codec[T] {
	parse := c.parse
	c.parse = func(r *reader) (T, bool) {
		if i, ok := r.oneOf(names); ok {
			return values[i], true
		}
		return parse(r)
	}
	return c
}

// orKeyword adds a keyword for one value, which is also serialized as that keyword.
func orKeyword[T any](c codec[T], name string, value T) codec[T] {
	format := c.format
	c.format = func(v T, s *Style) string {
		if c.equal(v, value) {
			return name
		}
		return format(v, s)
	}
	return aliased(c, name, value)
}

// only keeps the values that allow accepts.
func only[T any](c codec[T], allow func(T) bool) codec[T] {
	parse := c.parse
	c.parse = func(r *reader) (T, bool) {
		v, ok := parse(r)
		return v, ok && allow(v)
	}
	return c
}

// flag is a bool written as one of two keywords, false first.
func flag(keywords string) codec[bool] {
	return simple(func(r *reader) (bool, bool) {
		i, ok := r.oneOf(keywords)
		return i > 0, ok
	}, func(on bool) string {
		if on {
			return word(keywords, 1)
		}
		return word(keywords, 0)
	})
}

// flags is a set of keywords in any order, each with the bit of its index.
func flags[T ~uint8](keywords string) codec[T] {
	return canonical(orKeyword(simple(func(r *reader) (set T, ok bool) {
		for i, ok := r.oneOf(keywords); ok; i, ok = r.oneOf(keywords) {
			set |= 1 << i
		}
		return set, set != 0
	}, func(set T) string {
		var names []string
		for i, name := range strings.Fields(keywords) {
			if set&(1<<i) != 0 {
				names = append(names, name)
			}
		}
		return strings.Join(names, " ")
	}), "none", 0))
}

func listOf[T any](c codec[T], separator string, read func(*reader, func(*reader) (T, bool)) ([]T, bool)) codec[[]T] {
	return codec[[]T]{
		parse:     func(r *reader) ([]T, bool) { return read(r, c.parse) },
		item:      func(r *reader) bool { _, ok := c.parse(r); return ok },
		equal:     func(a, b []T) bool { return slices.EqualFunc(a, b, c.equal) },
		canonical: c.canonical,
		format: func(list []T, s *Style) string {
			return joinEach(list, separator, func(v T) string { return c.format(v, s) })
		},
		blend: func(a, b []T, at float64, s *Style) ([]T, bool) {
			list, ok := make([]T, len(a)), c.blend != nil && len(a) == len(b)
			for i := 0; ok && i < len(a); i++ {
				list[i], ok = c.blend(a[i], b[i], at, s)
			}
			return list, ok
		},
	}
}

func commaList[T any](c codec[T]) codec[[]T] { return listOf(c, ", ", commaSeparated[T]) }

func spaceList[T any](c codec[T]) codec[[]T] { return listOf(c, " ", several[T]) }

// padded lets lists of different lengths blend, by filling the shorter with each item's neutral form.
func padded[T any](c codec[[]T], neutral func(T) T) codec[[]T] {
	blend := c.blend
	pad := func(short, long []T) []T {
		for i := len(short); i < len(long); i++ {
			short = append(slices.Clip(short), neutral(long[i]))
		}
		return short
	}
	c.blend = func(a, b []T, at float64, s *Style) ([]T, bool) { return blend(pad(a, b), pad(b, a), at, s) }
	return orKeyword(c, "none", nil)
}

func joinEach[T any](list []T, separator string, format func(T) string) string {
	texts := make([]string, len(list))
	for i, v := range list {
		texts[i] = format(v)
	}
	return strings.Join(texts, separator)
}

// words joins the texts that are not empty.
func words(texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), " ")
}

// when gives text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func formatNumber(v float64) string { return csstoken.FormatNumber(v) }

// FormatPixels serializes a length in pixels.
func FormatPixels(v float64) string { return formatNumber(v) + "px" }

func lerp(a, b, at float64) float64 { return a + (b-a)*at }

const unbounded = csstoken.MaxNumber

// numeric makes the codec of a number that stays within bounds while it is interpolated.
func numeric(parse func(*reader) (float64, bool), format func(float64) string, least, most float64) codec[float64] {
	c := simple(parse, format)
	c.blend = func(a, b, at float64, _ *Style) (float64, bool) { return max(least, min(lerp(a, b, at), most)), true }
	return c
}

func (r *reader) typed(kind css.Type, least float64) (float64, bool) {
	q, ok := r.quantity(least, func(q css.Quantity) bool { return q.Type == kind })
	return max(least, q.Value), ok
}

func readNumber(r *reader) (float64, bool) { return r.typed(css.Number, -unbounded) }

func number(least float64) codec[float64] {
	return numeric(func(r *reader) (float64, bool) { return r.typed(css.Number, least) }, formatNumber, least, unbounded)
}

// readFactor reads a number or a percentage of 1.
func readFactor(r *reader) (float64, bool) {
	t := r.peek()
	q, ok := r.quantity(-unbounded, func(q css.Quantity) bool { return q.Type <= css.Percentage })
	if ok && r.normalize && t.Kind == csstoken.Percentage {
		t.Kind, t.Number, t.IsInteger = csstoken.Number, t.Number/100, false
	}
	return q.Resolve(1), ok
}

func alpha() codec[float64] {
	return numeric(func(r *reader) (float64, bool) {
		v, ok := readFactor(r)
		return max(0, min(v, 1)), ok
	}, formatNumber, 0, 1)
}

func (r *reader) integer(least float64) (int, bool) {
	if t := r.peek(); t.Kind == csstoken.Number && !t.IsInteger {
		return 0, false
	}
	v, ok := r.typed(css.Number, least)
	return int(max(math.MinInt32, min(math.Floor(v+0.5), math.MaxInt32))), ok
}

func blendInts(a, b int, at float64, _ *Style) (int, bool) {
	return int(math.Floor(lerp(float64(a), float64(b), at) + 0.5)), true
}

func integer(least float64) codec[int] {
	c := simple(func(r *reader) (int, bool) { return r.integer(least) }, strconv.Itoa)
	c.blend = blendInts
	return c
}

func autoInt(least float64) codec[AutoInt] {
	c := simple(func(r *reader) (AutoInt, bool) {
		v, ok := r.integer(least)
		return AutoInt{Value: v}, ok
	}, func(v AutoInt) string { return strconv.Itoa(v.Value) })
	c.blend = func(a, b AutoInt, at float64, _ *Style) (AutoInt, bool) {
		v, _ := blendInts(a.Value, b.Value, at, nil)
		return AutoInt{Value: v}, !a.Auto && !b.Auto
	}
	return orKeyword(c, "auto", AutoInt{Auto: true})
}

// readAngle gives degrees.
func readAngle(r *reader) (float64, bool) {
	if t := r.peek(); t.Kind == csstoken.Number && t.Number == 0 {
		if r.normalize {
			t.Kind, t.Text = csstoken.Dimension, "deg"
		}
		r.skip()
		return 0, true
	}
	return r.typed(css.Angle, -unbounded)
}

// milliseconds is a time.
func milliseconds(least float64) codec[float64] {
	return simple(func(r *reader) (float64, bool) { return r.typed(css.Time, least) },
		func(ms float64) string { return formatNumber(ms/1000) + "s" })
}

func identifier() codec[string] { return simple((*reader).customIdent, csstoken.EscapeIdent) }
