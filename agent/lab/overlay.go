package lab

import (
	"fmt"
	"slices"
	"time"

	"miniagent/demos"
)

// A sheet is what covers the panels.
type sheet uint8

const (
	noSheet sheet = iota
	gallerySheet
	helpSheet
)

// A notice is a message that goes away by itself.
type notice struct {
	text  string
	until time.Time
}

func (l *Lab) say(text string) {
	const perCharacter = 50 * time.Millisecond
	l.notice, l.stale = notice{text, time.Now().Add(2*time.Second + time.Duration(min(len(text), 200))*perCharacter)}, true
}

// expire reports, once, that the notice has had its time.
func (n *notice) expire(now time.Time) bool {
	if n.text == "" || now.Before(n.until) {
		return false
	}
	n.text = ""
	return true
}

func (l *Lab) toggle(s sheet) {
	switch {
	case l.sheet != s:
		l.sheet = s
	case l.tab == nil:
		l.sheet = gallerySheet
	default:
		l.sheet = noSheet
	}
}

// sheetKey reports whether the open sheet has a use for a key.
func (l *Lab) sheetKey(key string) bool {
	move := map[string]int{"ArrowUp": -1, "ArrowDown": 1, "ArrowLeft": -1, "ArrowRight": 1, "Tab": 1}[key]
	switch {
	case key == "Escape":
		l.toggle(l.sheet)
	case l.sheet != gallerySheet:
		return false
	case move != 0:
		l.pointedDemo = (max(l.pointedDemo+move, 0)+len(l.demos)-1)%len(l.demos) + 1
	case key == "Enter" && l.pointedDemo > 0:
		l.visit("demo:" + l.demos[l.pointedDemo-1].Name)
	default:
		return false
	}
	return true
}

func (l *Lab) overlays() *element {
	all := box("overlays")
	switch l.sheet {
	case gallerySheet:
		all.add(l.gallery())
	case helpSheet:
		all.add(l.help())
	default:
		all.add(l.stageNote())
	}
	return all.add(box("notices", label("notice", l.notice.text)).named("notice"), l.tip())
}

func (l *Lab) tip() *element {
	p, window := &l.pointer, l.screen.bounds
	if !p.tipShown || p.control == nil {
		return nil
	}
	pixels := func(n float32) string { return fmt.Sprintf("%.0fpx", n) }
	tip := box("tip", label("", p.control.tip))
	if p.tipAt.Y < window.H/2 {
		tip.styled("top", pixels(p.tipAt.Bottom()+6))
	} else {
		tip.styled("bottom", pixels(window.H-p.tipAt.Y+6))
	}
	if p.tipAt.X < window.W/2 {
		return tip.styled("left", pixels(p.tipAt.X))
	}
	return tip.styled("right", pixels(window.W-p.tipAt.Right()))
}

func (l *Lab) gallery() *element {
	topics := box("topics")
	var tiles *element
	for i, demo := range l.demos {
		if i == 0 || demo.Topic != l.demos[i-1].Topic {
			tiles = box("tiles")
			color := topicColors[len(topics.children)%len(topicColors)]
			topics.add(box("topic", box("subhead", swatch(color), label("heading", demo.Topic)), tiles))
		}
		tiles.add(l.tile(demo).is("pointed", l.pointedDemo == i+1))
	}
	return box("gallery",
		box("masthead",
			label("brand", "miniagent"),
			label("muted grow", "Watch, step and rewind a real page's event loop. Pick a demo, or drop an HTML file on this window."),
			when(l.tab != nil, box("button", label("", "Back to the page")).named("close").onPress(func() { l.sheet = noSheet })),
			l.button("help", label("", "Shortcuts")),
		),
		topics,
	).named("demos")
}

func (l *Lab) tile(demo demos.Demo) *element {
	page := "demo:" + demo.Name
	return box("tile", label("strong", demo.Title), label("muted", demo.Pitch())).named(page).onPress(func() { l.visit(page) })
}

func (l *Lab) help() *element {
	groups := box("groups")
	for _, group := range l.commands {
		list := section("", group.title)
		for _, c := range group.commands {
			keys := box("keys")
			for _, key := range slices.DeleteFunc(slices.Clone(c.keys), func(key string) bool { return key == "=" }) {
				keys.add(label("key", keyName(key)))
			}
			list.add(box("row", keys, label("", c.help)))
		}
		groups.add(list)
	}
	return box("veil", box("card help",
		box("masthead", label("brand", "Shortcuts"), spacer(), label("muted", "Esc closes this")),
		groups,
		label("muted", "A click on the page gives it the keyboard. Then add Alt to a shortcut, or use the function keys; "+
			"while it is paused, Space and the arrows work as they are. On the timeline, click a task, drag to scrub, "+
			"scroll to zoom, and scroll with Shift to pan."),
	)).named("shortcuts").onPress(func() { l.toggle(helpSheet) })
}
