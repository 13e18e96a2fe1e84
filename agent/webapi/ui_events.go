package webapi

import (
	"cmp"
	"math"
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

// An eventReader copies one class's members of an init dictionary to an event.
type eventReader func(g *Global, c script.Call, e *dom.Event, init script.Dictionary)

// uiEventClass declares UIEvent or one of its heirs. read is for the members
// that are neither UIEvent's own nor fields, and may be nil.
func uiEventClass(name, parent string, read eventReader, fields []eventField, members ...script.Member) script.Interface {
	constructor := script.Constructor(1, func(g *Global, c script.Call) *dom.Event {
		e, init := g.constructEvent(c, name)
		e.Detail = init.Int("detail", 0)
		g.setView(c, e, init.Get("view"))
		if which := init.Int("which", 0); which != 0 {
			e.Fields["which"] = which
		}
		if read != nil {
			read(g, c, e, init)
		}
		g.readEventFields(c, e, init, fields)
		return e
	})
	return script.Interface{Name: name, Parent: parent, Members: slices.Concat(eventFieldGetters(fields), members, []script.Member{constructor})}
}

func (g *Global) setView(c script.Call, e *dom.Event, view script.Value) {
	if script.IsNullish(view) {
		view = script.Null()
	} else if view != g.Realm.Global {
		c.ThrowTypeError("Failed to read the 'view' property from 'UIEventInit': Failed to convert value to 'Window'.")
	}
	if e.Fields == nil {
		e.Fields = dom.Fields{}
	}
	e.Fields["view"] = view
}

func (g *Global) initUIEvent(e *dom.Event, c script.Call) bool {
	if !initEvent(e, c) {
		return false
	}
	g.setView(c, e, c.Arg(3))
	return true
}

// https://w3c.github.io/uievents/
func uiEventClasses() []script.Interface {
	data := eventField{"data", stringField}
	initWithData := func(name string) script.Member {
		return script.Action(name, 1, func(g *Global, e *dom.Event, c script.Call) {
			if g.initUIEvent(e, c) {
				e.Fields["data"] = c.StringOr(4, "")
			}
		})
	}
	return []script.Interface{
		uiEventClass("UIEvent", "Event", nil, nil,
			script.Getter("view", func(g *Global, e *dom.Event) script.Value {
				if view, ok := e.Fields["view"]; ok || e.Uninitialized || e.Mouse == nil && !e.Trusted || e.Interface == "InputEvent" {
					return g.domValue(view)
				}
				return g.Realm.Global
			}),
			script.Getter("detail", func(_ *Global, e *dom.Event) int { return e.Detail }),
			script.Getter("which", which),
			script.Action("initUIEvent", 1, func(g *Global, e *dom.Event, c script.Call) {
				if g.initUIEvent(e, c) {
					e.Detail = c.Int(4)
				}
			})),
		uiEventClass("FocusEvent", "UIEvent", readRelatedTarget, nil, relatedTargetMember()),
		uiEventClass("CompositionEvent", "UIEvent", nil, []eventField{data}, initWithData("initCompositionEvent")),
		{Name: "TextEvent", Parent: "UIEvent", Members: []script.Member{script.Getter("data", data.get), initWithData("initTextEvent")}},
		uiEventClass("InputEvent", "UIEvent", nil,
			[]eventField{{"data", nullableStringField}, {"isComposing", boolField}, {"inputType", stringField}, {"dataTransfer", valueField}},
			script.Method("getTargetRanges", 0, func(*Global, *dom.Event, script.Call) []script.Value { return nil })),
		uiEventClass("TouchEvent", "UIEvent", readModifiers,
			[]eventField{{"touches", listField}, {"targetTouches", listField}, {"changedTouches", listField}}, modifierMembers()...),
		keyboardEventClass(), mouseEventClass(), pointerEventClass(), wheelEventClass(),
		uiEventClass("DragEvent", "MouseEvent", readMouse, []eventField{{"dataTransfer", valueField}}),
	}
}

func which(_ *Global, e *dom.Event) int {
	switch {
	case e.Key != nil:
		return e.Key.KeyCode
	case e.Mouse != nil && e.Trusted && e.Detail == 0 && e.Mouse.Buttons == 0 && e.Mouse.Button <= 0 && !isButtonEvent(e.Type):
		return 0
	case e.Mouse != nil:
		return e.Mouse.Button + 1
	}
	given, _ := e.Fields["which"].(int)
	return given
}

func isButtonEvent(kind string) bool {
	return kind == "click" || kind == "pointerup" || kind == "mouseup"
}

func readRelatedTarget(_ *Global, _ script.Call, e *dom.Event, init script.Dictionary) {
	if related := script.DictionaryArg[eventTarget](init, "relatedTarget", "EventTarget"); related != nil {
		e.RelatedTarget = related.AsEventTarget()
	}
}

func relatedTargetMember() script.Member {
	return script.Getter("relatedTarget", func(g *Global, e *dom.Event) *script.Object { return g.wrapTarget(e.RelatedTarget) })
}

// modifierKeys starts with the four that have attributes, in the order of the legacy init methods.
var modifierKeys = [...]struct {
	key, member string
	bit         dom.Modifiers
}{
	{"Control", "ctrlKey", dom.Control}, {"Alt", "altKey", dom.Alt}, {"Shift", "shiftKey", dom.Shift}, {"Meta", "metaKey", dom.Meta},
	{"AltGraph", "modifierAltGraph", dom.AltGraph}, {"CapsLock", "modifierCapsLock", dom.CapsLock}, {"NumLock", "modifierNumLock", dom.NumLock},
}

func readModifiers(_ *Global, _ script.Call, e *dom.Event, init script.Dictionary) {
	for _, m := range modifierKeys {
		if init.Bool(m.member) {
			e.Modifiers |= m.bit
		}
	}
}

func modifierArguments(c script.Call, first int) (modifiers dom.Modifiers) {
	for i, m := range modifierKeys[:4] {
		if c.Bool(first + i) {
			modifiers |= m.bit
		}
	}
	return modifiers
}

func modifierMembers() []script.Member {
	var members []script.Member
	for _, m := range modifierKeys[:4] {
		members = append(members, script.Getter(m.member, func(_ *Global, e *dom.Event) bool { return e.Modifiers&m.bit != 0 }))
	}
	return append(members, script.Method("getModifierState", 1, func(_ *Global, e *dom.Event, c script.Call) bool {
		key := c.String(0)
		for _, m := range modifierKeys {
			if m.key == key {
				return e.Modifiers&m.bit != 0
			}
		}
		return false
	}))
}

func keyGetter[R any](name string, get func(*dom.Key) R) script.Member {
	return script.Getter(name, func(_ *Global, e *dom.Event) R {
		if e.Key == nil {
			e.Key = new(dom.Key)
		}
		return get(e.Key)
	})
}

func keyboardEventClass() script.Interface {
	read := func(g *Global, c script.Call, e *dom.Event, init script.Dictionary) {
		readModifiers(g, c, e, init)
		e.Key = &dom.Key{
			CharCode: init.Int("charCode", 0), Code: init.String("code", ""), IsComposing: init.Bool("isComposing"),
			Key: init.String("key", ""), KeyCode: init.Int("keyCode", 0), Location: init.Int("location", 0), Repeat: init.Bool("repeat"),
		}
	}
	return uiEventClass("KeyboardEvent", "UIEvent", read, nil, slices.Concat(
		modifierMembers(),
		constants("DOM_KEY_LOCATION_STANDARD", "DOM_KEY_LOCATION_LEFT", "DOM_KEY_LOCATION_RIGHT", "DOM_KEY_LOCATION_NUMPAD"),
		[]script.Member{
			keyGetter("key", func(k *dom.Key) string { return k.Key }),
			keyGetter("code", func(k *dom.Key) string { return k.Code }),
			keyGetter("location", func(k *dom.Key) int { return k.Location }),
			keyGetter("repeat", func(k *dom.Key) bool { return k.Repeat }),
			keyGetter("isComposing", func(k *dom.Key) bool { return k.IsComposing }),
			keyGetter("charCode", func(k *dom.Key) int { return k.CharCode }),
			keyGetter("keyCode", func(k *dom.Key) int { return k.KeyCode }),
			script.Action("initKeyboardEvent", 1, func(g *Global, e *dom.Event, c script.Call) {
				if g.initUIEvent(e, c) {
					e.Key, e.Modifiers = &dom.Key{Key: c.StringOr(4, ""), Location: c.Uint(5)}, modifierArguments(c, 6)
				}
			}),
		})...)
}

func mouseOf(e *dom.Event) *dom.Mouse {
	if e.Mouse == nil {
		e.Mouse = new(dom.Mouse)
	}
	return e.Mouse
}

func mouseGetter[R any](name string, get func(*dom.Mouse) R) script.Member {
	return script.Getter(name, func(_ *Global, e *dom.Event) R { return get(mouseOf(e)) })
}

// eventCoordinate drops a fraction, which only pointer events other than clicks keep.
func eventCoordinate(e *dom.Event, position float64) float64 {
	if e.Interface == "PointerEvent" && e.Type != "click" && e.Type != "auxclick" && e.Type != "contextmenu" {
		return position
	}
	return math.Floor(position)
}

func coordinateGetter(name string, get func(*dom.Mouse) float64) script.Member {
	return script.Getter(name, func(_ *Global, e *dom.Event) float64 { return eventCoordinate(e, get(mouseOf(e))) })
}

func readMouse(g *Global, c script.Call, e *dom.Event, init script.Dictionary) {
	readModifiers(g, c, e, init)
	e.Mouse = &dom.Mouse{
		Button: init.Int("button", 0), Buttons: init.Int("buttons", 0),
		ClientX: init.Float("clientX", 0), ClientY: init.Float("clientY", 0),
		MovementX: init.Float("movementX", 0), MovementY: init.Float("movementY", 0),
		ScreenX: init.Float("screenX", 0), ScreenY: init.Float("screenY", 0),
	}
	readRelatedTarget(g, c, e, init)
}

func mouseEventClass() script.Interface {
	clientX, clientY := func(m *dom.Mouse) float64 { return m.ClientX }, func(m *dom.Mouse) float64 { return m.ClientY }
	leaving := func(e *dom.Event) bool { return e.Type == "mouseout" || e.Type == "mouseleave" }
	end := func(name string, from bool) script.Member {
		return script.Getter(name, func(g *Global, e *dom.Event) *script.Object {
			if leaving(e) == from {
				return g.wrapTarget(e.Target)
			}
			return g.wrapTarget(e.RelatedTarget)
		})
	}
	return uiEventClass("MouseEvent", "UIEvent", readMouse, nil, append(modifierMembers(),
		coordinateGetter("screenX", func(m *dom.Mouse) float64 { return m.ScreenX }),
		coordinateGetter("screenY", func(m *dom.Mouse) float64 { return m.ScreenY }),
		coordinateGetter("clientX", clientX), coordinateGetter("clientY", clientY),
		coordinateGetter("x", clientX), coordinateGetter("y", clientY),
		coordinateGetter("pageX", func(m *dom.Mouse) float64 { return m.ClientX + m.ScrollX }),
		coordinateGetter("pageY", func(m *dom.Mouse) float64 { return m.ClientY + m.ScrollY }),
		coordinateGetter("movementX", func(m *dom.Mouse) float64 { return m.MovementX }),
		coordinateGetter("movementY", func(m *dom.Mouse) float64 { return m.MovementY }),
		mouseGetter("button", func(m *dom.Mouse) int { return m.Button }),
		mouseGetter("buttons", func(m *dom.Mouse) int { return m.Buttons }),
		relatedTargetMember(), end("fromElement", true), end("toElement", false),
		script.Action("initMouseEvent", 1, func(g *Global, e *dom.Event, c script.Call) {
			if !g.initUIEvent(e, c) {
				return
			}
			whole := func(i int) float64 { return float64(c.Int(i)) }
			e.Detail, e.Modifiers, e.RelatedTarget = c.Int(4), modifierArguments(c, 9), nil
			e.Mouse = &dom.Mouse{ScreenX: whole(5), ScreenY: whole(6), ClientX: whole(7), ClientY: whole(8), Button: c.Int(13)}
			if related := script.NullableArg[eventTarget](c, 14, "EventTarget"); related != nil {
				e.RelatedTarget = related.AsEventTarget()
			}
		}),
	)...)
}

// https://w3c.github.io/pointerevents/#pointerevent-interface
func pointerEventClass() script.Interface {
	read := func(g *Global, c script.Call, e *dom.Event, init script.Dictionary) {
		readMouse(g, c, e, init)
		m := e.Mouse
		m.PointerID, m.PointerType, m.IsPrimary = init.Int("pointerId", 0), init.String("pointerType", ""), init.Bool("isPrimary")
		m.Width, m.Height, m.Pressure = init.Float("width", 1), init.Float("height", 1), init.Float("pressure", 0)
	}
	pen := []eventField{{"tangentialPressure", numberField}, {"tiltX", numberField}, {"tiltY", numberField}, {"twist", numberField}}
	return uiEventClass("PointerEvent", "MouseEvent", read, pen,
		mouseGetter("pointerId", func(m *dom.Mouse) int { return m.PointerID }),
		mouseGetter("width", func(m *dom.Mouse) float64 { return m.Width }),
		mouseGetter("height", func(m *dom.Mouse) float64 { return m.Height }),
		mouseGetter("pressure", func(m *dom.Mouse) float64 { return m.Pressure }),
		mouseGetter("pointerType", func(m *dom.Mouse) string { return m.PointerType }),
		mouseGetter("isPrimary", func(m *dom.Mouse) bool { return m.IsPrimary }),
		script.Method("getCoalescedEvents", 0, func(_ *Global, e *dom.Event, c script.Call) []script.Value {
			if e.Trusted && e.Type == "pointermove" {
				return []script.Value{c.This}
			}
			return nil
		}),
		script.Method("getPredictedEvents", 0, func(*Global, *dom.Event, script.Call) []script.Value { return nil }),
	)
}

func wheelEventClass() script.Interface {
	read := func(g *Global, c script.Call, e *dom.Event, init script.Dictionary) {
		readMouse(g, c, e, init)
		m := e.Mouse
		m.DeltaMode, m.DeltaX, m.DeltaY, m.DeltaZ = init.Int("deltaMode", 0), init.Float("deltaX", 0), init.Float("deltaY", 0), init.Float("deltaZ", 0)
	}
	return uiEventClass("WheelEvent", "MouseEvent", read, nil, append(constants("DOM_DELTA_PIXEL", "DOM_DELTA_LINE", "DOM_DELTA_PAGE"),
		mouseGetter("deltaX", func(m *dom.Mouse) float64 { return m.DeltaX }),
		mouseGetter("deltaY", func(m *dom.Mouse) float64 { return m.DeltaY }),
		mouseGetter("deltaZ", func(m *dom.Mouse) float64 { return m.DeltaZ }),
		mouseGetter("deltaMode", func(m *dom.Mouse) int { return m.DeltaMode }),
		mouseGetter("wheelDeltaX", func(m *dom.Mouse) int { return -int(m.DeltaX) }),
		mouseGetter("wheelDeltaY", func(m *dom.Mouse) int { return -int(m.DeltaY) }),
		mouseGetter("wheelDelta", func(m *dom.Mouse) int { return -int(cmp.Or(m.DeltaY, m.DeltaX)) }),
	)...)
}
