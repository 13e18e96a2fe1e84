package steps

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"miniagent/dom"
	"miniagent/scheduler/timeline"
	"miniagent/tasksources"
)

// A drag is a press, a move in each of so many frames, and a release.
const (
	dragMoves    = 10
	dragInterval = 17 * time.Millisecond
)

// perform does a step, and calls next when it has sent the last of its input.
func (p *Player) perform(step *Step, at aim, next func()) {
	switch step.Verb {
	case Click:
		p.move(at.from)
		p.click(step, 1, next)
	case Drag:
		p.move(at.from)
		p.send(tasksources.InputEvent{Kind: tasksources.MouseDown, Clicks: 1})
		p.drag(at, 1, next)
	case Type:
		p.typeText(step.Text, next)
	case Wait:
		p.after(step.Length, next)
	case Expect:
		p.retry(step, p.between, func() error { return p.expect(step) }, next)
	case Fill:
		p.fill(step, next)
	case ScrollTo:
		p.withTarget(step, func(el *dom.Node) {
			p.tab.ScrollTo(el, step.Distance)
			next()
		})
	case Navigate:
		p.inTask(func() { p.proceed(step, p.tab.Navigate(step.Text), next) })
	case Evaluate:
		p.retry(step, p.inTask, func() error { return p.evaluate(step.Text) }, next)
	default:
		p.proceed(step, p.performAtOnce(step, at), next)
	}
}

func (p *Player) performAtOnce(step *Step, at aim) error {
	switch step.Verb {
	case Hover:
		p.move(at.from)
	case Press:
		p.press(step.Input.Key, step.Input.Modifiers)
	case Scroll:
		p.send(tasksources.InputEvent{Kind: tasksources.Wheel, DeltaX: step.Distance.X, DeltaY: step.Distance.Y})
	case Hide, Show:
		p.tab.SetHidden(step.Verb == Hide)
	case Resize:
		p.tab.Resize(step.Size.Width, step.Size.Height)
	case Raw:
		if kind := step.Input.Kind; !isKey(kind) && kind != tasksources.InsertText {
			p.pointer = Point{step.Input.X, step.Input.Y}
		}
		p.input.Deliver(step.Input)
	case Unsupported:
		p.loop.Emit(timeline.Record{Kind: timeline.Unsupported, Name: step.Text})
	default:
		return fmt.Errorf("unknown step %q", step.Verb)
	}
	return nil
}

func (p *Player) proceed(step *Step, err error, next func()) {
	if err != nil {
		p.fail(step, err)
		return
	}
	next()
}

// send delivers mouse input at the pointer.
func (p *Player) send(event tasksources.InputEvent) {
	event.X, event.Y = p.pointer.X, p.pointer.Y
	p.input.Deliver(event)
}

func (p *Player) move(to Point) {
	p.pointer = to
	p.send(tasksources.InputEvent{Kind: tasksources.MouseMove})
}

func (p *Player) click(step *Step, nth int, next func()) {
	event := step.Input
	event.Kind, event.Clicks = tasksources.MouseDown, nth
	p.send(event)
	p.after(step.Length, func() {
		event.Kind = tasksources.MouseUp
		p.send(event)
		if nth < step.Input.Clicks {
			p.click(step, nth+1, next)
		} else {
			next()
		}
	})
}

func (p *Player) drag(path aim, nth int, next func()) {
	p.after(dragInterval, func() {
		if nth > dragMoves {
			p.send(tasksources.InputEvent{Kind: tasksources.MouseUp, Clicks: 1})
			next()
			return
		}
		along := func(from, to float64) float64 { return from + (to-from)*float64(nth)/dragMoves }
		p.move(Point{along(path.from.X, path.to.X), along(path.from.Y, path.to.Y)})
		p.drag(path, nth+1, next)
	})
}

// press holds the modifiers down around one key.
func (p *Player) press(key string, modifiers tasksources.Modifiers) {
	keys := append(heldKeys(modifiers), key)
	var held tasksources.Modifiers
	for _, key := range keys {
		held |= modifierOf(key)
		p.input.Deliver(tasksources.InputEvent{Kind: tasksources.KeyDown, Key: key, Modifiers: held})
	}
	for _, key := range slices.Backward(keys) {
		held &^= modifierOf(key)
		p.input.Deliver(tasksources.InputEvent{Kind: tasksources.KeyUp, Key: key, Modifiers: held})
	}
}

func (p *Player) typeText(text string, next func()) {
	switch character, size := utf8.DecodeRuneInString(text); {
	case size == 0:
	case character == '\n':
		p.press("Enter", 0)
		text = text[size:]
	default:
		p.press(string(character), 0)
		text = text[size:]
	}
	if text == "" {
		next()
		return
	}
	p.after(keyInterval, func() { p.typeText(text, next) })
}

// withTarget calls use from a task, with nil if the step has no target.
func (p *Player) withTarget(step *Step, use func(*dom.Node)) {
	var el *dom.Node
	find := func() error {
		if found := step.Target.find(p.tab.Document()); found != nil {
			el = found[0]
		} else if step.Target != nil {
			return errNoMatch
		}
		return nil
	}
	p.retry(step, p.inTask, find, func() { use(el) })
}

func (p *Player) fill(step *Step, next func()) {
	p.withTarget(step, func(el *dom.Node) {
		rest, err := p.tab.Fill(el, step.Text)
		p.proceed(step, err, func() { p.after(Reaction, func() { p.typeText(rest, next) }) })
	})
}

func (p *Player) expect(step *Step) error {
	switch matches := step.Target.find(p.tab.Document()); {
	case step.Condition.holds(matches):
		return nil
	case len(matches) == 0:
		return errNoMatch
	default:
		return fmt.Errorf("the %d matching elements are not as expected", len(matches))
	}
}

func (p *Player) evaluate(expression string) error {
	truthy, err := p.tab.Evaluate(expression)
	if err == nil && !truthy {
		return errors.New("the expression is still false")
	}
	return err
}
