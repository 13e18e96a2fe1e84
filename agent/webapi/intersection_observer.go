package webapi

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render"
	"miniagent/render/style"
	"miniagent/scheduler/timeline"
)

type intersectionEntry struct {
	page.IntersectionEntry
	objects sameObjects
}

// https://w3c.github.io/IntersectionObserver/#intersection-observer-api
func intersectionObserverInterfaces() []script.Interface {
	type observer = page.IntersectionObserver
	rect := func(name string, get func(*intersectionEntry) render.Rect) script.Member {
		return script.Getter(name, func(g *Global, e *intersectionEntry) *script.Object {
			return e.objects.get(name, func() *script.Object { return g.wrapReadOnlyRect(get(e)) })
		})
	}
	return []script.Interface{
		{Name: "IntersectionObserver", Members: []script.Member{
			script.Constructor(1, newIntersectionObserver),
			script.Getter("root", func(g *Global, o *observer) *script.Object { return g.wrapNode(o.Root) }),
			script.Getter("rootMargin", func(_ *Global, o *observer) string { return formatMargin(o.RootMargin) }),
			script.Getter("scrollMargin", func(_ *Global, o *observer) string { return formatMargin(o.ScrollMargin) }),
			script.Getter("thresholds", func(g *Global, o *observer) *script.Object {
				return g.Realm.Freeze(script.ArrayOf(g.Realm, o.Thresholds, g.Realm.Float))
			}),
			fixedNumber("delay", 0),
			script.Getter("trackVisibility", func(*Global, *observer) bool { return false }),
			script.Action("observe", 1, func(_ *Global, o *observer, c script.Call) { o.Observe(script.Arg[*dom.Node](c, 0, "Element")) }),
			script.Action("unobserve", 1, func(_ *Global, o *observer, c script.Call) { o.Unobserve(script.Arg[*dom.Node](c, 0, "Element")) }),
			script.Action("disconnect", 0, func(_ *Global, o *observer, _ script.Call) { o.Disconnect() }),
			script.Method("takeRecords", 0, func(g *Global, o *observer, _ script.Call) *script.Object {
				return g.wrapIntersections(o.TakeRecords())
			}),
		}},
		{Name: "IntersectionObserverEntry", Members: []script.Member{
			script.Getter("time", func(_ *Global, e *intersectionEntry) time.Duration { return e.Time }),
			rect("rootBounds", func(e *intersectionEntry) render.Rect { return e.Root }),
			rect("boundingClientRect", func(e *intersectionEntry) render.Rect { return e.Target }),
			rect("intersectionRect", func(e *intersectionEntry) render.Rect { return e.Shown }),
			script.Getter("isIntersecting", func(_ *Global, e *intersectionEntry) bool { return e.Intersecting }),
			script.Getter("isVisible", func(*Global, *intersectionEntry) bool { return false }),
			script.Getter("intersectionRatio", func(_ *Global, e *intersectionEntry) float64 { return e.Ratio }),
			script.Getter("target", func(g *Global, e *intersectionEntry) *script.Object { return g.wrapNode(e.Element) }),
		}},
	}
}

func (g *Global) wrapIntersections(entries []page.IntersectionEntry) *script.Object {
	return script.ArrayOf(g.Realm, entries, func(e page.IntersectionEntry) *script.Object {
		return g.Realm.Wrap("IntersectionObserverEntry", &intersectionEntry{IntersectionEntry: e})
	})
}

func newIntersectionObserver(g *Global, c script.Call) *page.IntersectionObserver {
	callback, self, options := c.Callback(0), c.Object(), c.Dictionary(1)
	view := render.View{Root: script.DictionaryArg[*dom.Node](options, "root", "Node")}
	if view.Root != nil && !view.Root.IsElement() && view.Root.Type != dom.DocumentNode {
		c.ThrowTypeError("The provided value is not of type '(Document or Element)'.")
	}
	view.RootMargin, view.ScrollMargin = parseMargin(c, options, "rootMargin"), parseMargin(c, options, "scrollMargin")
	if options.Bool("trackVisibility") || options.Int("delay", 0) > 0 {
		g.lacks("IntersectionObserver trackVisibility and delay")
	}
	return g.Window.NewIntersectionObserver(view, parseThresholds(c, options.Get("threshold")), func(entries []page.IntersectionEntry) {
		g.Realm.Call(script.Entry{Name: "IntersectionObserverCallback", Type: timeline.UserCallback}, callback, self, g.wrapIntersections(entries), self)
	})
}

func parseThresholds(c script.Call, given script.Value) []float64 {
	var values []script.Value
	if object, ok := given.(*script.Object); ok && script.IsIterable(object) {
		values = c.Realm.Sequence(given)
	} else if given != nil {
		values = []script.Value{given}
	}
	thresholds := make([]float64, max(1, len(values)))
	for i, v := range values {
		switch thresholds[i] = v.ToFloat(); {
		case finiteOrZero(thresholds[i]) != thresholds[i]:
			c.ThrowTypeError("The provided double value is non-finite.")
		case thresholds[i] < 0 || thresholds[i] > 1:
			c.Throw("RangeError", "Threshold values must be numbers between 0 and 1")
		}
	}
	slices.Sort(thresholds)
	return thresholds
}

// https://w3c.github.io/IntersectionObserver/#parse-a-margin
func parseMargin(c script.Call, options script.Dictionary, name string) (sides [4]style.Length) {
	parts := dom.SplitTokens(dom.LowerASCII(options.String(name, "")))
	if len(parts) > len(sides) {
		c.Throw("SyntaxError", "Extra text found at the end of "+name+".")
	}
	for i := range sides {
		if i >= len(parts) {
			sides[i] = sides[max(0, i-2)]
			continue
		}
		number, isPercent := strings.CutSuffix(parts[i], "%")
		if !isPercent {
			number = strings.TrimSuffix(number, "px")
		}
		v, err := strconv.ParseFloat(number, 64)
		switch {
		case err != nil || number == parts[i] || finiteOrZero(v) != v:
			c.Throw("SyntaxError", name+" must be specified in pixels or percent.")
		case isPercent:
			sides[i] = style.Percent(v)
		default:
			sides[i] = style.Px(math.Floor(v))
		}
	}
	return sides
}

func formatMargin(sides [4]style.Length) string {
	var parts [4]string
	for i, side := range sides {
		if parts[i] = dom.FormatNumber(side.Px) + "px"; side.HasPercent() {
			parts[i] = dom.FormatNumber(side.Percent) + "%"
		}
	}
	return strings.Join(parts[:], " ")
}
