package lab

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/perf"
	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
)

const (
	// flashTime is the wall time for which a box that was laid out stays marked.
	flashTime = 400 * time.Millisecond
	// maxFlashes is how many boxes are marked at once.
	maxFlashes = 300
)

// stagePanel is the frame around the page, with the conditions that it runs under.
func (l *Lab) stagePanel(m moment) *element {
	device := l.button("device", label("", deviceName(m))).is("small", true)
	if m.node() {
		return card("stage", "Node's loop", spacer(), device).add(nodePanel(m).named("stage"))
	}
	policy := "Chromium order"
	if m.plan.Profile.Policy != "chromium" {
		policy = "First come"
	}
	visibility := "Tab visible"
	if m.hidden {
		visibility = "Tab hidden"
	}
	return card("stage", "Page",
		spacer(),
		device.is("altered", m.plan.Profile.CPU != 1),
		l.button("policy", label("", policy)).is("small", true).is("altered", m.plan.Profile.Policy != "chromium"),
		l.button("hide", label("", visibility)).is("small", true).is("altered", m.hidden),
	).add(box("viewport").named("stage"), l.stageFoot(m)).is("typing", l.typing)
}

func deviceName(m moment) string {
	profile := m.plan.Profile
	if device, err := cost.DeviceNamed(profile.Device); err != nil || device.CPU != profile.CPU {
		return fmt.Sprintf("CPU %g× slower", profile.CPU)
	}
	return strings.TrimSuffix(sentence(strings.Replace(profile.Device, "-phone", " phone", 1)), ".")
}

func (l *Lab) stageFoot(m moment) *element {
	foot := box("foot", label("", m.viewport.String())).named("foot")
	if task := m.state.Task(); task != nil && m.now-task.Start >= perf.LongThreshold {
		foot.add(label("poor strong", "Blocked for "+length(m.now-task.Start)))
	}
	if m.status.Late && l.transport.playing && m.ending == nil {
		return foot.add(spacer(), label("fair", "Running slower than real time"))
	}
	return foot.add(spacer(), when(l.typing, label("", "Keys go to the page. Add Alt for shortcuts.")))
}

// pagePlace is where a viewport of a size is drawn: in the middle of its panel,
// and smaller if it must be.
func (l *Lab) pagePlace(width, height int) (origin display.Point, scale float32) {
	stage, w, h := l.screen.stage, float32(width), float32(height)
	if !l.tab.fixed {
		return display.Point{X: float32(display.Floor(stage.X + 0.5)), Y: float32(display.Floor(stage.Y + 0.5))}, 1
	}
	scale = min(1, stage.W/w, stage.H/h)
	return display.Point{X: float32(display.Floor(stage.X + (stage.W-w*scale)/2)), Y: float32(display.Floor(stage.Y + (stage.H-h*scale)/2))}, scale
}

func (l *Lab) drawPage(b *display.Builder) {
	position, now := l.transport.at()
	picture, painted := l.tab.history.Pictures.At(position)
	if !painted {
		return
	}
	origin, scale := l.pagePlace(picture.Width, picture.Height)
	viewport := display.RoundRect{Rect: display.Rect{W: float32(picture.Width), H: float32(picture.Height)}}
	b.PushClip(display.RoundRect{Rect: l.screen.stage})
	b.PushTransform(display.Translate(origin.X, origin.Y).Mul(display.Scale(scale, scale)))
	b.PushClip(viewport)
	b.List(picture.List)
	if !l.look.noFlash {
		l.drawFlashes(b, position, now)
	}
	b.Pop()
	b.Pop()
	b.Pop()
}

// drawFlashes marks the boxes that were laid out a moment ago or, in a paused
// page, by the running task.
func (l *Lab) drawFlashes(b *display.Builder, position int, now time.Duration) {
	h, left := l.tab.history, maxFlashes
	lasts := time.Duration(float64(flashTime) * l.transport.speed)
	if !l.transport.playing {
		task, running := h.Lanes.Tasks.Near(now, 0)
		if !running || task.Position >= position {
			return
		}
		lasts = 2*(now-task.Start) + 1
	}
	for _, layout := range slices.Backward(h.Relayout.Until(position)) {
		strength := 1 - float64(now-layout.Time)/float64(lasts)
		if strength <= 0 || !l.transport.playing && strength < 0.5 {
			return
		}
		color, fill := sourceColors[timeline.FromRendering], 0.1
		if layout.Forced {
			color, fill = alarmColor, 0.45
		}
		for _, box := range layout.Boxes {
			if left--; left < 0 {
				return
			}
			b.Rect(box, faded(color, fill*strength))
			b.Frame(display.RoundRect{Rect: box}, display.Edge{Width: 1, Color: faded(color, strength)})
		}
	}
}

// stageNote covers the page when it is not simply running.
func (l *Lab) stageNote() *element {
	t := l.tab
	var note *element
	switch {
	case l.transport.rewound:
	case t.ending != nil && (t.ending.failed || !t.node()):
		note = box("note",
			label("lead", t.ending.title).is("poor", t.ending.failed), label("", t.ending.reason),
			box("group", l.button("reload", icon(reloadIcon), label("", "Reload")).named("reload-page").is("primary", true),
				l.button("back", icon(backIcon), label("", "Step back")).named("look-back")),
		).named("ending")
	case t.hidden:
		note = box("note",
			label("lead", "The tab is hidden"), label("", "It gets no frames, and its timers wake once a second."),
			box("group", l.button("hide", label("", "Show it")).named("show").is("primary", true)),
		)
	}
	if note == nil {
		return nil
	}
	return box("cover", note).at(l.screen.stage)
}
