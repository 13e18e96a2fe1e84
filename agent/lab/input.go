package lab

import (
	"slices"
	"strings"
	"time"

	"miniagent/agent/process"
	"miniagent/dom"
	"miniagent/render/paint/display"
	"miniagent/tasksources"
)

// tipDelay is how long the pointer rests on a control before its tip appears.
const tipDelay = 500 * time.Millisecond

// A pointer is what the mouse is doing.
type pointer struct {
	at display.Point
	// drag takes its moves and its release, from a press until then.
	drag    func(tasksources.InputEvent)
	buttons int
	// onPage is where the page last heard that it was, if on the page.
	onPage *display.Point

	control  *element // under it
	tipAt    display.Rect
	tipSince time.Time
	tipShown bool
}

// Handle takes input, with its position in device pixels.
func (l *Lab) Handle(input tasksources.InputEvent) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch input.Kind {
	case tasksources.KeyDown, tasksources.KeyUp, tasksources.InsertText:
		l.handleKey(input)
	default:
		l.pointer.at = display.Point{X: float32(input.X) / l.screen.scale, Y: float32(input.Y) / l.screen.scale}
		l.handlePointer(input)
	}
}

// OverControl reports whether the pointer is on something that can be pressed.
func (l *Lab) OverControl() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.pointer.control != nil && l.pointer.control.press != nil
}

func (l *Lab) handlePointer(input tasksources.InputEvent) {
	p := &l.pointer
	switch input.Kind {
	case tasksources.MouseDown:
		p.buttons++
	case tasksources.MouseUp:
		p.buttons = max(0, p.buttons-1)
	}
	if drag := p.drag; drag != nil {
		if p.buttons == 0 {
			p.drag = nil
		}
		drag(input)
		return
	}
	d, node := l.nodeAt(p.at)
	l.hover(d, node)
	target := ""
	if node != nil {
		target = d.shown[node].id
	}
	if input.Kind == tasksources.MouseDown {
		l.typing, l.stale = target == "stage" && !l.tab.node(), true
	}
	if target == "stage" {
		l.pointAtPage(input)
		if input.Kind == tasksources.MouseDown {
			p.drag = l.pointAtPage
		}
		return
	}
	l.leavePage()
	switch {
	case target == "lanes":
		l.pointAtTimeline(input)
	case input.Kind == tasksources.MouseDown && input.Button == tasksources.LeftButton && p.control != nil && p.control.press != nil:
		p.tipSince, p.tipShown = time.Time{}, false
		p.control.press()
	case input.Kind == tasksources.Wheel && node != nil:
		l.stale = true
		if scroller := d.around(node, func(e *element) bool { return e.wheel != nil }); scroller != nil {
			d.shown[scroller].wheel(input.DeltaY)
		} else {
			d.renderer.ScrollBy(node, 0, input.DeltaY)
		}
	}
}

func (l *Lab) nodeAt(at display.Point) (d *document, node *dom.Node) {
	for _, d = range l.documents() {
		if node = d.nodeAt(at); node != nil {
			break
		}
	}
	return d, node
}

func (l *Lab) hover(d *document, node *dom.Node) {
	p := &l.pointer
	node = d.around(node, func(e *element) bool { return e.press != nil || e.tip != "" })
	p.control = d.shown[node]
	moved := d.hover(node)
	for _, other := range l.documents() {
		moved = other != d && other.hover(nil) || moved
	}
	if moved {
		l.stale, p.tipAt, p.tipSince, p.tipShown = true, d.rectOf(node), l.now, false
	}
}

// tipDue reports, once, that the pointer has rested long enough for a tip.
func (p *pointer) tipDue(now time.Time) bool {
	due := p.control != nil && p.control.tip != "" && !p.tipShown && !p.tipSince.IsZero() && now.Sub(p.tipSince) >= tipDelay
	p.tipShown = p.tipShown || due
	return due
}

func (l *Lab) pointAtPage(input tasksources.InputEvent) {
	origin, scale := l.pagePlace(l.tab.viewport.Width, l.tab.viewport.Height)
	at := display.Point{X: (l.pointer.at.X - origin.X) / scale, Y: (l.pointer.at.Y - origin.Y) / scale}
	input.X, input.Y = float64(display.Floor(at.X)), float64(display.Floor(at.Y))
	last := l.pointer.onPage
	if input.Kind == tasksources.MouseMove {
		// A paused page's queues would fill with moves that nobody meant.
		if l.transport.pace().Speed > 0 && l.deliver(input) {
			l.pointer.onPage = &at
		}
		return
	}
	if (last == nil || *last != at) && l.deliver(tasksources.InputEvent{X: input.X, Y: input.Y, Modifiers: input.Modifiers}) {
		l.pointer.onPage = &at
	}
	l.deliver(input)
}

func (l *Lab) leavePage() {
	if l.pointer.onPage != nil && l.transport.pace().Speed > 0 {
		l.pointer.onPage = nil
		l.deliver(tasksources.InputEvent{X: -1, Y: -1})
	}
}

// deliver gives input to the page if it can take any. That happens in the present.
func (l *Lab) deliver(input tasksources.InputEvent) bool {
	t := l.tab
	if t.node() || t.hidden || t.ending != nil || t.status.Hurrying {
		return false
	}
	if l.transport.rewound {
		l.transport.toPresent()
		l.say("Back in the present: the past cannot take input.")
	}
	t.send(process.Control{Input: &input})
	return true
}

func (l *Lab) handleKey(input tasksources.InputEvent) {
	toPage := l.typing && l.tab != nil && l.sheet == noSheet
	switch input.Kind {
	case tasksources.InsertText:
		if toPage {
			l.deliver(input)
		}
		return
	case tasksources.KeyUp:
		if l.pageKeys[input.Code] {
			delete(l.pageKeys, input.Code)
			l.deliver(input)
		}
		return
	}
	c, isShortcut := l.findCommand(func(c command) bool {
		return slices.ContainsFunc(c.keys, func(key string) bool { return strings.EqualFold(key, input.Key) })
	})
	isShortcut = isShortcut && input.Modifiers&(tasksources.Control|tasksources.Meta) == 0
	switch {
	case l.sheet != noSheet && l.sheetKey(input.Key):
		l.stale = true
	case isShortcut && (!toPage || l.outranksPage(input, c)):
		if l.stale = true; !input.Repeat || repeats(c) {
			c.run(l)
		}
	case toPage && input.Key != "Alt" && (l.transport.playing || !isModifier(input.Key)):
		l.pageKeys[input.Code] = l.deliver(input)
	}
}

// outranksPage reports whether a shortcut works although the page has the keyboard.
func (l *Lab) outranksPage(input tasksources.InputEvent, c command) bool {
	functionKey := len(input.Key) > 1 && input.Key[0] == 'F'
	held := !l.transport.playing || l.transport.rewound
	return functionKey || input.Modifiers&tasksources.Alt != 0 || l.tab.ending != nil || l.tab.hidden ||
		held && (c.name == "play" || c.name == "step" || c.name == "back")
}

func repeats(c command) bool {
	return c.name == "step" || c.name == "back" || c.name == "zoom-in" || c.name == "zoom-out"
}

func isModifier(key string) bool { return key == "Shift" || key == "Control" || key == "Meta" }
