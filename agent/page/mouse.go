package page

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/agent/cost"
	"miniagent/dom"
	"miniagent/tasksources"
)

// mousePointerID is the pointerId of the only pointer there is.
const mousePointerID = 1

// mouse is the state of the pointer over one document.
//
// https://w3c.github.io/pointerevents/#the-pointerevent-interface
type mouse struct {
	last    tasksources.InputEvent // the latest input that had a position
	present bool
	buttons int // as MouseEvent.buttons

	// over is the element under the pointer and its ancestors, innermost first.
	// They are kept, as a listener may remove the element.
	over    []*dom.Node
	pressed *dom.Node
	// silenced is set by a cancelled pointerdown, until the release.
	silenced bool
	// stale says that layout or scrolling may have moved something under it.
	stale bool

	capture, wantedCapture *dom.Node
}

func buttonMask(button int) int {
	switch button {
	case tasksources.MiddleButton:
		return 4
	case tasksources.RightButton:
		return 2
	}
	return 1 << button
}

func (w *Window) mouseMove(input tasksources.InputEvent) {
	from := w.mouse.last
	moved := w.mouse.present
	target := w.pointAt(input)
	for _, name := range [...]string{"pointermove", "mousemove"} {
		event := w.newMouseEvent(input, name, uiEvent)
		if moved {
			event.Mouse.MovementX, event.Mouse.MovementY = input.X-from.X, input.Y-from.Y
		}
		w.dispatchMouse(target, event)
	}
	if w.mouse.buttons&1 != 0 {
		w.dragControl(w.mouse.pressed, input)
	}
}

func (w *Window) mouseDown(input tasksources.InputEvent) {
	m := &w.mouse
	target := w.pointAt(input)
	first := m.buttons == 0
	m.buttons |= buttonMask(input.Button)
	dom.MoveState(dom.Active, m.pressed, target)
	m.pressed = target

	if first {
		m.silenced = !w.dispatchMouse(target, w.newMouseEvent(input, "pointerdown", uiEvent))
	}
	target = w.survivor(target)
	if w.dispatchMouse(target, w.newMouseEvent(input, "mousedown", uiEvent)) {
		w.Document.FocusByPointer(w.survivor(target))
		if input.Button == tasksources.LeftButton {
			w.pressControl(target, input)
		}
	}
	if input.Button == tasksources.RightButton {
		w.dispatchMouse(w.survivor(target), w.newMouseEvent(input, "contextmenu", uiEvent))
	}
}

func (w *Window) mouseUp(input tasksources.InputEvent) {
	m := &w.mouse
	target := w.pointAt(input)
	pressed := m.pressed
	m.buttons &^= buttonMask(input.Button)
	dom.MoveState(dom.Active, pressed, nil)
	m.pressed = nil

	if m.buttons == 0 {
		w.dispatchMouse(target, w.newMouseEvent(input, "pointerup", uiEvent))
	}
	w.dispatchMouse(w.survivor(target), w.newMouseEvent(input, "mouseup", uiEvent))
	if m.buttons == 0 {
		m.silenced, m.wantedCapture = false, nil
	}
	captured := m.capture != nil
	if captured && m.buttons == 0 {
		w.updateCapture(input)
		defer w.pointAt(input)
	}
	if pressed != nil && pressed.InputType() == "range" {
		pressed.CommitChange()
	}

	w.Document.LightDismiss(target)
	if pressed == nil || !pressed.IsConnected() || !target.IsConnected() {
		return
	}
	if !captured {
		target = dom.CommonFlatAncestor(pressed, target)
	}
	if target != nil {
		w.click(target, input)
	}
}

func (w *Window) click(target *dom.Node, input tasksources.InputEvent) {
	if target.IsDisabled() && !target.Is(atom.Fieldset) {
		return
	}
	if input.Button != tasksources.LeftButton {
		w.dispatchMouse(target, w.newMouseEvent(input, "auxclick", uiEvent))
		return
	}
	w.dispatchMouse(target, w.newMouseEvent(input, "click", uiEvent))
	if input.Clicks == 2 {
		w.dispatchMouse(target, w.newMouseEvent(input, "dblclick", uiEvent))
	}
}

func (w *Window) wheel(input tasksources.InputEvent) {
	target := w.pointAt(input)
	event := w.newMouseEvent(input, "wheel", uiEvent)
	event.Mouse.DeltaX, event.Mouse.DeltaY = input.DeltaX, input.DeltaY
	// Unless a listener may cancel it, scrolling does not wait for the page.
	mayCancel := func(t *dom.EventTarget) bool {
		return t.HasActiveListeners("wheel") || t.HasActiveListeners("mousewheel")
	}
	event.Cancelable = mayCancel(w.Target) || slices.ContainsFunc(w.mouse.over, func(n *dom.Node) bool { return mayCancel(&n.EventTarget) })
	if target.Dispatch(event) {
		w.Flush()
		w.Renderer.ScrollBy(w.survivor(target), input.DeltaX, input.DeltaY)
	}
}

// pointAt finds the target of mouse input, and first tells the elements that
// the pointer has left and entered.
func (w *Window) pointAt(input tasksources.InputEvent) *dom.Node {
	m := &w.mouse
	m.last, m.present = input, true
	captured := w.updateCapture(input)
	target := m.capture
	if target == nil {
		w.Flush()
		w.Meter.Add(cost.HitTest, 1)
		target = w.elementUnderPointer()
	}
	m.stale = false
	sendBoundaryEvents := w.crossBoundaries(target, input)
	sendBoundaryEvents("pointer")
	if captured {
		target.Dispatch(w.newMouseEvent(input, "gotpointercapture", dom.Bubbles|dom.Composed))
	}
	sendBoundaryEvents("mouse")
	return target
}

func (w *Window) elementUnderPointer() *dom.Node {
	if hit := w.Renderer.HitTest(w.mouse.last.X, w.mouse.last.Y); hit != nil {
		return hit
	}
	if root := w.Document.DocumentElement(); root != nil {
		return root
	}
	return &w.Document.Node
}

// survivor is target or, if a listener has removed it, its nearest ancestor
// that is still in the document.
func (w *Window) survivor(target *dom.Node) *dom.Node {
	if target.IsConnected() {
		return target
	}
	if i := slices.IndexFunc(w.mouse.over, (*dom.Node).IsConnected); i >= 0 {
		return w.mouse.over[i]
	}
	return &w.Document.Node
}

// crossBoundaries moves :hover. The result fires out, leave, over and enter, for
// the "pointer" or the "mouse".
//
// https://w3c.github.io/uievents/#events-mouseevent-event-order
func (w *Window) crossBoundaries(to *dom.Node, input tasksources.InputEvent) func(kind string) {
	var from *dom.Node
	before := w.mouse.over
	if len(before) > 0 {
		from = before[0]
	}
	if from == to {
		return func(string) {}
	}
	var after []*dom.Node
	for n := to; n != nil; n = n.FlatParent() {
		after = append(after, n)
	}
	w.mouse.over = after
	left, entered := before, after
	for len(left) > 0 && len(entered) > 0 && left[len(left)-1] == entered[len(entered)-1] {
		left, entered = left[:len(left)-1], entered[:len(entered)-1]
	}
	setHover(left, false)
	setHover(entered, true)

	input.Button = tasksources.LeftButton
	send := func(target, related *dom.Node, name string, flags dom.EventFlags) {
		if target != nil && target.IsConnected() {
			event := w.newMouseEvent(input, name, flags)
			event.RelatedTarget = related.AsTarget()
			target.Dispatch(event)
		}
	}
	return func(kind string) {
		send(from, to, kind+"out", uiEvent)
		for _, n := range left {
			send(n, to, kind+"leave", 0)
		}
		send(to, from, kind+"over", uiEvent)
		for _, n := range slices.Backward(entered) {
			send(n, from, kind+"enter", 0)
		}
	}
}

func setHover(nodes []*dom.Node, on bool) {
	for _, n := range nodes {
		if n.IsElement() {
			n.SetState(dom.Hover, on)
		}
	}
}

// hoverIsStale reports whether the page has moved under a still pointer.
func (w *Window) hoverIsStale() bool {
	m := &w.mouse
	m.stale = m.stale && m.present && m.capture == nil && w.elementUnderPointer() != m.over[0]
	return m.stale
}

// updateHover follows what the last frame moved under the pointer.
func (w *Window) updateHover() {
	if m := &w.mouse; m.stale && m.present && !w.Renderer.NeedsStyle() && !w.Renderer.NeedsLayout() {
		input := m.last
		input.Time = w.Loop.Clock.Now()
		w.pointAt(input)
	}
}

func (w *Window) newMouseEvent(input tasksources.InputEvent, name string, flags dom.EventFlags) *dom.Event {
	event := w.newInputEvent(input, "MouseEvent", name, flags)
	mouse := &dom.Mouse{ClientX: input.X, ClientY: input.Y, Buttons: w.mouse.buttons}
	switch name {
	case "mousedown", "mouseup", "dblclick", "click", "auxclick":
		mouse.Button, event.Detail, event.StopsAtDisabled = input.Button, max(input.Clicks, 1), true
	case "pointerdown", "pointerup", "contextmenu":
		mouse.Button = input.Button
	case "pointermove", "pointerover", "pointerout", "pointerenter", "pointerleave":
		mouse.Button = -1
	}
	switch {
	case name == "wheel":
		event.Interface = "WheelEvent"
	case name != "dblclick" && !isLegacyMouseEvent(name):
		event.Interface = "PointerEvent"
		mouse.PointerID, mouse.PointerType, mouse.Width, mouse.Height = mousePointerID, "mouse", 1, 1
		mouse.IsPrimary = strings.Contains(name, "pointer")
		if mouse.Buttons != 0 {
			mouse.Pressure = 0.5
		}
	}
	// Only the pointer events proper keep fractions of a pixel.
	if !strings.HasPrefix(name, "pointer") {
		mouse.ClientX, mouse.ClientY = math.Floor(input.X), math.Floor(input.Y)
		mouse.FractionX, mouse.FractionY = input.X-mouse.ClientX, input.Y-mouse.ClientY
	}
	mouse.ScreenX, mouse.ScreenY = mouse.ClientX, mouse.ClientY
	mouse.ScrollX, mouse.ScrollY = w.Renderer.ScrollPosition(&w.Document.Node)
	event.Mouse = mouse
	return event
}

func isLegacyMouseEvent(name string) bool { return strings.HasPrefix(name, "mouse") }

// dispatchMouse reports whether the event's default action should follow.
func (w *Window) dispatchMouse(target *dom.Node, event *dom.Event) bool {
	if w.mouse.silenced && isLegacyMouseEvent(event.Type) {
		return false
	}
	return target.Dispatch(event)
}
