package window

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"miniagent/tasksources"
)

const (
	// A press this soon after another, and this close to it, continues its count of clicks.
	doubleClickTime  = 400 * time.Millisecond
	doubleClickReach = 4
	// wheelNotch is how many CSS pixels one notch scrolls.
	wheelNotch = 60
)

var mouseButtons = [...]ebiten.MouseButton{
	tasksources.LeftButton:   ebiten.MouseButtonLeft,
	tasksources.MiddleButton: ebiten.MouseButtonMiddle,
	tasksources.RightButton:  ebiten.MouseButtonRight,
}

// A mouse makes events of the state that Ebiten gives once a tick.
type mouse struct {
	at   image.Point
	down [len(mouseButtons)]bool

	clicks    int
	pressed   time.Time
	pressedAt image.Point
}

func (m *mouse) poll(now time.Time, handle func(tasksources.InputEvent)) {
	at := image.Pt(ebiten.CursorPosition())
	send := func(event tasksources.InputEvent) {
		event.X, event.Y, event.Modifiers = float64(at.X), float64(at.Y), modifiers()
		handle(event)
	}
	if at != m.at {
		m.at = at
		send(tasksources.InputEvent{Kind: tasksources.MouseMove})
	}
	for number, button := range mouseButtons {
		// A quick hand can release and press, or press and release, within one tick.
		pressed, released := inpututil.IsMouseButtonJustPressed(button), inpututil.IsMouseButtonJustReleased(button)
		up := func() {
			if released && m.down[number] {
				m.down[number], released = false, false
				send(tasksources.InputEvent{Kind: tasksources.MouseUp, Button: number, Clicks: m.clicks})
			}
		}
		if up(); pressed {
			m.down[number] = true
			send(tasksources.InputEvent{Kind: tasksources.MouseDown, Button: number, Clicks: m.count(now)})
			up()
		}
	}
	if x, y := ebiten.Wheel(); x != 0 || y != 0 {
		send(tasksources.InputEvent{Kind: tasksources.Wheel, DeltaX: 0 - x*wheelNotch, DeltaY: 0 - y*wheelNotch})
	}
}

func (m *mouse) count(now time.Time) int {
	near := image.Rectangle{m.pressedAt, m.pressedAt}.Inset(-doubleClickReach)
	if now.Sub(m.pressed) > doubleClickTime || !m.at.In(near) {
		m.clicks = 0
	}
	m.clicks, m.pressed, m.pressedAt = m.clicks+1, now, m.at
	return m.clicks
}
