package agent

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/agent/network"
	"miniagent/agent/page"
	"miniagent/agent/script"
	"miniagent/agent/steps"
	"miniagent/dom"
	"miniagent/render"
)

// tab is a page as the player of steps sees it: it implements steps.Tab.
type tab struct{ *page.Page }

var errNoDocument = errors.New("no document has arrived")

func (t tab) Document() *dom.Node {
	if t.Window == nil {
		return nil
	}
	return &t.Window.Document.Node
}

func (t tab) Shown() bool { return t.Window != nil && !t.Window.Renderer.NeedsPaint() }

func (t tab) Viewport() steps.Size { return steps.Size{Width: t.Width, Height: t.Height} }

func (t tab) Aim(el *dom.Node, within *steps.Point, scroll bool) (at steps.Point, inView, ok bool) {
	t.Window.Flush()
	if !t.Window.Renderer.IsRendered(el) {
		return at, false, false
	}
	at, inView = t.pointOf(el, within)
	if !inView && scroll {
		t.Window.Renderer.ScrollIntoView(el, render.AlignCenter, render.AlignNearest)
		t.Window.Flush()
		at, inView = t.pointOf(el, within)
	}
	return at, inView, true
}

// pointOf is the centre of an element, or a point counted from its corner.
func (t tab) pointOf(el *dom.Node, within *steps.Point) (at steps.Point, inView bool) {
	r := t.Window.Renderer
	box := r.BoundingRect(el)
	// The middle of a link that wraps may lie between its lines.
	if lines := r.ClientRects(el); len(lines) > 1 && within == nil && lines[0].W > 0 {
		box = lines[0]
	}
	at = steps.Point{X: box.X + box.W/2, Y: box.Y + box.H/2}
	// A recording's offset may not fit an element that has since become smaller.
	if within != nil && within.X >= 0 && within.X < box.W && within.Y >= 0 && within.Y < box.H {
		at = steps.Point{X: box.X + within.X, Y: box.Y + within.Y}
	}
	shown, ok := r.VisibleRect(el)
	inView = ok && at.X >= shown.X && at.X <= shown.X+shown.W && at.Y >= shown.Y && at.Y <= shown.Y+shown.H
	return at, inView && at.X < float64(t.Width) && at.Y < float64(t.Height)
}

// Fill does what the Recorder's player does: a field is typed into, keeping what
// it holds if the value goes on from that, and any other control is set at once.
func (t tab) Fill(el *dom.Node, value string) (rest string, err error) {
	el.Focus(dom.FocusOptions{})
	switch {
	case el.IsDisabled():
		return "", errors.New("the control is disabled")
	case el.Is(atom.Select):
		for _, option := range el.Options() {
			if option.Value() == value {
				el.ChooseOption(option)
				return "", nil
			}
		}
		return "", fmt.Errorf("no option has the value %q", value)
	case el.IsTextControl():
		rest, kept := strings.CutPrefix(value, el.EditText())
		held := value[:len(value)-len(rest)]
		el.Edit(held, dom.TextLength(held))
		if !kept {
			el.Fire("input", dom.Bubbles|dom.Composed)
		}
		return rest, nil
	case el.IsContentEditable():
		rest, kept := strings.CutPrefix(value, el.TextContent())
		if !kept {
			el.SetTextContent("")
		}
		return rest, nil
	case el.Is(atom.Input):
		if err := el.SetValue(value); err != nil {
			return "", err
		}
		el.Fire("input", dom.Bubbles|dom.Composed)
		el.Fire("change", dom.Bubbles)
		return "", nil
	}
	return "", errors.New("the element is not a form control")
}

func (t tab) ScrollTo(el *dom.Node, position steps.Point) {
	if t.Window == nil {
		return
	}
	if el == nil {
		el = t.Document()
	}
	t.Window.Flush()
	t.Window.Renderer.ScrollTo(el, position.X, position.Y)
}

func (t tab) Navigate(ref string) error {
	url, err := network.Resolve(ref, t.Network.Site.Start)
	if err == nil {
		t.Open(url)
	}
	return err
}

// Evaluate takes a promise for its value once that is there, as the Recorder's
// player does.
func (t tab) Evaluate(expression string) (truthy bool, err error) {
	realm, ok := t.Loop.Script.(*script.Realm)
	if !ok {
		return false, errNoDocument
	}
	failed := func(reason script.Value) { err = errors.New(realm.Describe(reason).Message) }
	realm.Enter(script.Entry{}, func() {
		thrown := realm.Try(func() {
			realm.Then(realm.Evaluate(script.Source{Text: expression}), func(v script.Value) { truthy = v.ToBoolean() }, failed)
		})
		if thrown != nil {
			failed(thrown)
		}
	})
	return truthy, err
}
