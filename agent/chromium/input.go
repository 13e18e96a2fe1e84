package chromium

import (
	"cmp"
	"errors"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"miniagent/tasksources"
)

// headStart is how long one input has to get on its way before the next is sent.
// A command returns only once the page has handled it, and input must not wait.
const headStart = 500 * time.Microsecond

func (t *tab) sendAtPointer(event tasksources.InputEvent) {
	event.X, event.Y = t.pointer.X, t.pointer.Y
	t.send(event)
}

// send gives the page trusted input, however busy it is.
func (t *tab) send(event tasksources.InputEvent) {
	command := t.command(event)
	started, handled := make(chan struct{}), make(chan error, 1)
	go func() {
		close(started)
		handled <- command()
	}()
	<-started
	t.sleep(headStart)
	t.unhandled = append(t.unhandled, handled)
}

func (t *tab) awaitHandled() (err error) {
	for _, handled := range t.unhandled {
		err = errors.Join(err, <-handled)
	}
	t.unhandled = nil
	return err
}

func (t *tab) command(event tasksources.InputEvent) func() error {
	switch event.Kind {
	case tasksources.InsertText:
		return func() error { return call(t, input.InsertText, input.InsertTextParams{Text: event.Text}) }
	case tasksources.KeyDown, tasksources.KeyUp:
		params := keyParams(event)
		return func() error { return call(t, input.DispatchKeyEvent, params) }
	}
	params := t.mouseParams(event)
	return func() error { return call(t, input.DispatchMouseEvent, params) }
}

func (t *tab) mouseParams(event tasksources.InputEvent) input.DispatchMouseEventParams {
	params := input.DispatchMouseEventParams{X: event.X, Y: event.Y, Modifiers: modifierBits(event.Modifiers), Button: t.held}
	switch event.Kind {
	case tasksources.MouseMove:
		params.Type = "mouseMoved"
	case tasksources.Wheel:
		params.Type, params.DeltaX, params.DeltaY = "mouseWheel", event.DeltaX, event.DeltaY
	default:
		params.Button = [...]input.MouseButton{"left", "middle", "right"}[event.Button%3]
		params.Type, params.ClickCount, t.held = "mouseReleased", int64(event.Clicks), ""
		if event.Kind == tasksources.MouseDown {
			params.Type, t.held = "mousePressed", params.Button
		}
	}
	params.Buttons = map[input.MouseButton]int64{"left": 1, "right": 2, "middle": 4}[t.held]
	return params
}

func keyParams(event tasksources.InputEvent) input.DispatchKeyEventParams {
	params := input.DispatchKeyEventParams{Type: "keyUp", Key: event.Key, Code: event.Code, Modifiers: modifierBits(event.Modifiers)}
	for _, key := range kb.Keys {
		if key.Key == event.Key {
			params.Code, params.WindowsVirtualKeyCode = cmp.Or(event.Code, key.Code), key.Windows
		}
	}
	if event.Kind == tasksources.KeyUp {
		return params
	}
	params.Type = "keyDown"
	switch {
	case event.Key == "Enter":
		params.Text = "\r"
	case utf8.RuneCountInString(event.Key) == 1 && event.Modifiers&^tasksources.Shift == 0:
		params.Text = event.Key
	default:
		params.Type = "rawKeyDown"
	}
	return params
}

// modifierBits numbers the modifiers as the protocol does.
func modifierBits(held tasksources.Modifiers) (bits int64) {
	for i, modifier := range [...]tasksources.Modifiers{tasksources.Alt, tasksources.Control, tasksources.Meta, tasksources.Shift} {
		if held&modifier != 0 {
			bits |= 1 << i
		}
	}
	return bits
}
