package lab

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"miniagent/render/paint/display"
)

// maxLabel is how many bytes of a page's text one label shows.
const maxLabel = 600

// An element describes a part of a panel. Panels are made afresh from the lab's
// state, and a document changes only the nodes that differ. A page's text is never
// parsed on the way.
type element struct {
	tag, id, class, style string
	// content is the text of a span, or the path of an icon.
	content  string
	children []*element

	press func()
	wheel func(pixels float64)
	tip   string
}

// box makes a block. Nil children are left out.
func box(class string, children ...*element) *element {
	return (&element{tag: "div", class: class}).add(children...)
}

// label makes a run of text, or nil if there is none.
func label(class, text string) *element {
	if text == "" {
		return nil
	}
	return &element{tag: "span", class: class, content: shorten(text, maxLabel)}
}

// shorten cuts a text to at most some bytes, and marks the cut.
func shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most] + "…"
}

// icon draws an SVG path of 16 by 16 pixels in the colour of the text.
func icon(path string) *element { return &element{tag: "svg", class: "icon", content: path} }

// card makes a panel with a heading, beside which the extras go.
func card(class, heading string, extras ...*element) *element {
	return box("card "+class, box("head", label("heading", heading)).add(extras...))
}

func spacer() *element { return box("spacer") }

func (e *element) add(children ...*element) *element {
	e.children = append(e.children, slices.DeleteFunc(children, func(child *element) bool { return child == nil })...)
	return e
}

func (e *element) named(id string) *element {
	e.id = id
	return e
}

// is adds a class if a condition holds.
func (e *element) is(class string, condition bool) *element {
	if condition {
		e.class += " " + class
	}
	return e
}

func (e *element) styled(property, value string) *element {
	e.style += property + ":" + value + ";"
	return e
}

// share sets a property to a fraction of the parent.
func (e *element) share(property string, fraction float64) *element {
	return e.styled(property, fmt.Sprintf("%.1f%%", 100*min(max(fraction, 0), 1)))
}

// at places an absolutely positioned element.
func (e *element) at(r display.Rect) *element {
	e.style += fmt.Sprintf("left:%.0fpx;top:%.0fpx;width:%.0fpx;height:%.0fpx;", r.X, r.Y, r.W, r.H)
	return e
}

func (e *element) onPress(press func()) *element {
	e.press = press
	return e
}

// when gives an element only if a condition holds.
func when(condition bool, e *element) *element {
	if !condition {
		return nil
	}
	return e
}

// The paths of icons.
const (
	playIcon    = "M4 2l10 6-10 6z"
	pauseIcon   = "M3.5 2.5h3.5v11h-3.5zM9 2.5h3.5v11h-3.5z"
	backIcon    = "M13 3v10l-8-5zM2.5 3h2v10h-2z"
	forwardIcon = "M3 3v10l8-5zM11.5 3h2v10h-2z"
	stopIcon    = "M3 3h10v10h-10z"
	reloadIcon  = "M8 2a6 6 0 1 0 6 6h-2a4 4 0 1 1-4-4v2.5l4.5-3.5-4.5-3z"
	galleryIcon = "M2 2h5v5h-5zM9 2h5v5h-5zM2 9h5v5h-5zM9 9h5v5h-5z"
)
