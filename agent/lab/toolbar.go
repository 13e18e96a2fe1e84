package lab

import (
	"fmt"
	"time"

	"miniagent/agent/process"
)

func (l *Lab) toolbar(m moment) *element {
	t := &l.transport
	play := l.button("play", icon(playIcon), label("", "Play"))
	if t.playing {
		play = l.button("play", icon(pauseIcon), label("", "Pause"))
	}
	grains := box("choices")
	for grain := process.ByLine; grain <= process.ByFrame; grain++ {
		grains.add(l.button("by-"+grain.String(), label("", grain.String())).is("chosen", grain == t.grain))
	}
	paces := box("choices")
	for _, speed := range speeds {
		choice := box("button", label("", speedName(speed))).named("speed-"+speedName(speed)).is("chosen", speed == t.speed)
		choice.tip = "Slower ([) or faster (])"
		paces.add(choice.onPress(func() { t.setSpeed(speed) }))
	}
	return box("toolbar",
		l.button("gallery", icon(galleryIcon), label("", "Demos")),
		label("title", m.title()),
		box("group", l.button("back", icon(backIcon)), play.is("primary", true), l.button("step", icon(forwardIcon))),
		box("group", label("caption", "Step by"), grains),
		box("group", label("caption", "Speed"), paces),
		box("group",
			l.button("stop", icon(stopIcon)).is("spent", m.ending != nil),
			l.button("reload", icon(reloadIcon)),
			l.button("help", label("glyph", "?")),
		),
	)
}

func speedName(speed float64) string {
	if speed < 1 {
		return fmt.Sprintf("1/%.0f", 1/speed)
	}
	return fmt.Sprintf("%.0f×", speed)
}

// clock says what the transport is doing, and the page time.
func (l *Lab) clock(m moment) *element {
	t, class, state := &l.transport, "paused", "paused"
	switch {
	case t.rewound:
		class, state = "past", length(t.present()-m.now)+" ago"
	case m.ending != nil:
		state = "ended"
	case m.status.Hurrying:
		class, state = "live", "replaying"
	case t.stepping:
		state = "stepping"
	case t.playing:
		class, state = "live", "live"
	}
	now := instant(m.now, 10*time.Microsecond)
	if t.playing && t.speed >= 1 {
		now = instant(m.now, 100*time.Millisecond)
	}
	resting := t.playing && !t.rewound && m.state.AtRest()
	return box("clock", label("state "+class, state), when(!resting, label("time", now))).named("clock")
}

func (l *Lab) lesson() *element {
	demo := l.tab.demo
	if demo == nil || l.look.hideLesson {
		return nil
	}
	list := func(class, heading string, items []string, extra *element) *element {
		part := box("part " + class)
		for _, item := range items {
			part.add(box("item", box("bullet"), label("", item)))
		}
		return box("point "+class, box("lead", label("heading", heading), extra), part)
	}
	return box("card lesson",
		box("summary", label("", demo.Summary)),
		list("try", "Try", demo.Try, when(demo.Steps != "", l.button("perform", icon(playIcon)).is("small", true))),
		list("watch", "Watch", demo.Watch, nil),
	).named("lesson")
}
