package lab

import (
	"slices"
	"strconv"
	"strings"

	"miniagent/agent/process"
)

// A command is something that the user can ask for, by a button or a key.
type command struct {
	name string
	// keys are KeyboardEvent.key values, with letters in lower case.
	keys []string
	help string
	run  func(*Lab)
}

// A commandGroup is one heading of the help.
type commandGroup struct {
	title     string
	needsPage bool
	commands  []command
}

// speeds are those on offer, as page time over wall time.
var speeds = []float64{0.001, 0.01, 0.1, 1, 10}

func commandGroups() []commandGroup {
	return []commandGroup{
		{"Time", true, []command{
			{"play", []string{" ", "F8"}, "Play or pause", func(l *Lab) { l.transport.setPlaying(!l.transport.playing) }},
			{"step", []string{"ArrowRight", "F10"}, "Step forward", (*Lab).stepForward},
			{"back", []string{"ArrowLeft", "F9"}, "Step back", func(l *Lab) { l.transport.stepBack() }},
			{"slower", []string{"["}, "Slower", func(l *Lab) { l.shiftSpeed(-1) }},
			{"faster", []string{"]"}, "Faster", func(l *Lab) { l.shiftSpeed(1) }},
			{"start", []string{"Home"}, "Go to the start", func(l *Lab) { l.transport.seek(0) }},
			{"present", []string{"End"}, "Go to the present", func(l *Lab) { l.transport.toPresent() }},
		}},
		{"Steps and timeline", true, append(grainCommands(),
			command{"zoom-in", []string{"+", "="}, "Zoom the timeline in", func(l *Lab) { l.timeline.zoomBy(0.5) }},
			command{"zoom-out", []string{"-"}, "Zoom the timeline out", func(l *Lab) { l.timeline.zoomBy(2) }},
			command{"zoom-auto", []string{"0"}, "Let the zoom follow the page", func(l *Lab) { l.timeline.zoomed = false }},
		)},
		{"Page", true, []command{
			{"reload", []string{"r", "F5"}, "Reload", (*Lab).reload},
			{"replay", []string{"a"}, "Reload and replay your input", (*Lab).replay},
			{"perform", []string{"p"}, "Play the demo's own input", (*Lab).perform},
			{"stop", []string{"x"}, "Stop the page", (*Lab).stopPage},
			{"device", []string{"d"}, "Switch the device", (*Lab).switchDevice},
			{"policy", []string{"q"}, "Switch how the next task is picked", (*Lab).switchPolicy},
			{"hide", []string{"v"}, "Hide or show the tab", (*Lab).switchVisibility},
			{"save-steps", []string{"s"}, "Save your input as a steps file", (*Lab).saveSteps},
			{"save-trace", []string{"t"}, "Save a trace for DevTools or Perfetto", (*Lab).saveTrace},
		}},
		{"Window", false, []command{
			{"gallery", []string{"g"}, "Demos", func(l *Lab) { l.toggle(gallerySheet) }},
			{"help", []string{"?", "F1"}, "This help", func(l *Lab) { l.toggle(helpSheet) }},
			{"keys", []string{"F6"}, "Give the keyboard to the page, or take it", func(l *Lab) { l.typing = !l.typing }},
			{"lesson", []string{"l"}, "Show or hide the lesson", func(l *Lab) { l.look.hideLesson = !l.look.hideLesson }},
			{"flash", []string{"f"}, "Flash the boxes that are laid out", func(l *Lab) { l.look.noFlash = !l.look.noFlash }},
			{"theme", []string{"c"}, "Light or dark colours", func(l *Lab) { l.look.light = !l.look.light }},
			{"larger", []string{"."}, "Larger text", func(l *Lab) { l.shiftZoom(1) }},
			{"smaller", []string{","}, "Smaller text", func(l *Lab) { l.shiftZoom(-1) }},
		}},
	}
}

func grainCommands() (commands []command) {
	for grain := process.ByLine; grain <= process.ByFrame; grain++ {
		commands = append(commands, command{
			"by-" + grain.String(), []string{strconv.Itoa(int(grain))}, "Step by " + grain.String(),
			func(l *Lab) { l.transport.grain = grain },
		})
	}
	return commands
}

// findCommand gives the first wanted command that applies at present.
func (l *Lab) findCommand(wanted func(command) bool) (command, bool) {
	for _, group := range l.commands {
		if i := slices.IndexFunc(group.commands, wanted); i >= 0 {
			return group.commands[i], !group.needsPage || l.tab != nil && l.sheet != gallerySheet
		}
	}
	return command{}, false
}

// button runs the command with a name.
func (l *Lab) button(name string, content ...*element) *element {
	c, _ := l.findCommand(func(c command) bool { return c.name == name })
	b := box("button", content...).named(name).onPress(func() { c.run(l) })
	b.tip = c.help + " (" + keyName(c.keys[0]) + ")"
	return b
}

func keyName(key string) string {
	switch key {
	case " ":
		return "Space"
	case "ArrowLeft":
		return "←"
	case "ArrowRight":
		return "→"
	}
	return strings.ToUpper(key[:1]) + key[1:]
}

func (l *Lab) stepForward() {
	t := &l.transport
	if state := l.tab.history.StateAt(l.tab.history.End()); !t.rewound && !t.playing && state.AtRest() {
		l.say("Nothing is waiting to run. Use the page, or step back.")
	}
	t.stepForward()
}

func (l *Lab) shiftSpeed(by int) {
	next := slices.Index(speeds, l.transport.speed) + by
	l.transport.setSpeed(speeds[min(max(next, 0), len(speeds)-1)])
}

func (l *Lab) shiftZoom(by int) {
	before := l.screen.scale
	l.look.zoomSteps += by
	if l.rescale(); l.screen.scale == before {
		l.look.zoomSteps -= by
	}
}
