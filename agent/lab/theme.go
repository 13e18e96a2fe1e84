package lab

import (
	"fmt"
	"strings"

	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
)

// A theme has the colours that both the style sheet and the timeline use.
type theme struct {
	ground, card, well, line    display.Color
	ink, muted, accent          display.Color
	good, fair, poor            display.Color
	keyword, literal, reference display.Color
}

func rgb(hex uint32) display.Color {
	return display.Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func faded(c display.Color, opacity float64) display.Color {
	c.A = uint8(255 * opacity)
	return c
}

func css(c display.Color) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

var (
	darkTheme = theme{
		ground: rgb(0x0d1119), card: rgb(0x171d2a), well: rgb(0x222a3b), line: rgb(0x323c52),
		ink: rgb(0xe9edf5), muted: rgb(0x9aa7bf), accent: rgb(0x7fa8ff),
		good: rgb(0x3fd0a0), fair: rgb(0xf5b83d), poor: rgb(0xff7a6b),
		keyword: rgb(0xc4a7ff), literal: rgb(0x93dcb0), reference: rgb(0xffc98a),
	}
	lightTheme = theme{
		ground: rgb(0xdfe4ee), card: rgb(0xffffff), well: rgb(0xeef1f7), line: rgb(0xc9d0de),
		ink: rgb(0x161c29), muted: rgb(0x526079), accent: rgb(0x2458d3),
		good: rgb(0x007a59), fair: rgb(0x9a6200), poor: rgb(0xc9321f),
		keyword: rgb(0x6d35c9), literal: rgb(0x0d7040), reference: rgb(0xa34d00),
	}
)

// These are fills for dark text, the same in both themes.
var (
	onFill         = rgb(0x10141d)
	alarmColor     = rgb(0xff6b5a)
	microtaskColor = rgb(0xd9ccff)
	scriptColor    = rgb(0xaebbd3)
	waitingColor   = rgb(0x8492ad)

	topicColors = []display.Color{microtaskColor, rgb(0x56b4e9), rgb(0xe69f00), rgb(0xd98ab6), rgb(0x1fb88d)}

	// sourceColors build on the Okabe-Ito palette, which the colour-blind can tell
	// apart. A colour is also never shown far from its name.
	sourceColors = [timeline.SourceCount]display.Color{
		timeline.FromInput:     rgb(0xe69f00),
		timeline.FromRendering: rgb(0x1fb88d),
		timeline.FromTimer:     rgb(0x56b4e9),
		timeline.FromNetwork:   rgb(0xf0e442),
		timeline.FromMessage:   rgb(0xd98ab6),
		timeline.FromPostTask:  rgb(0x9d8cff),
		timeline.FromIdle:      rgb(0xc7ccd4),
		timeline.FromDOM:       rgb(0xd8b999),
		timeline.FromLoading:   rgb(0xa5e3e0),
		timeline.FromHistory:   rgb(0xb5cc6a),
		timeline.FromPending:   rgb(0xd98ab6),
		timeline.FromPoll:      rgb(0xf0e442),
		timeline.FromCheck:     rgb(0x1fb88d),
		timeline.FromClose:     rgb(0xe69f00),
	}
)

func (l *Lab) theme() *theme {
	if l.look.light {
		return &lightTheme
	}
	return &darkTheme
}

// variables declares the theme's colours as custom properties.
func (t *theme) variables() string {
	var all strings.Builder
	for name, color := range map[string]display.Color{
		"ground": t.ground, "card": t.card, "well": t.well, "line": t.line, "ink": t.ink, "muted": t.muted,
		"accent": t.accent, "glow": faded(t.accent, 0.24), "good": t.good, "fair": t.fair, "poor": t.poor,
		"sore": faded(t.poor, 0.18), "keyword": t.keyword, "literal": t.literal, "reference": t.reference,
		"on-fill": onFill, "alarm": alarmColor, "veil": faded(t.ground, 0.85),
	} {
		fmt.Fprintf(&all, "--%s:%s;", name, css(color))
	}
	return all.String()
}

// chip is a label on a colour.
func chip(color display.Color, text string) *element {
	return box("chip", label("", text)).styled("background", css(color))
}

func swatch(color display.Color) *element { return box("swatch").styled("background", css(color)) }
