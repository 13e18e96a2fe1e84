package chromium

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/chromedp"

	"miniagent/agent/network"
	"miniagent/agent/steps"
	"miniagent/tasksources"
)

const (
	retryInterval = 50 * time.Millisecond
	keyInterval   = 100 * time.Millisecond
	dragMoves     = 10
	dragInterval  = 17 * time.Millisecond
)

var errNoMatch = errors.New("nothing matches in Chromium")

// Check refuses the steps that a headless Chromium cannot be made to play.
func Check(list []steps.Step) error {
	for _, step := range list {
		if step.Verb == steps.Hide || step.Verb == steps.Show {
			return stepError(step, errors.New("a headless Chromium cannot hide or show a tab"))
		}
	}
	return nil
}

func stepError(step steps.Step, err error) error {
	return &steps.Error{Place: step.Place, Spelling: step.Spelling, Err: err}
}

// play keeps the pace of steps.Player.
func (t *tab) play(list []steps.Step) error {
	opened := time.Now().Add(-steps.FirstPause)
	for len(list) > 0 {
		end := 1
		for end < len(list) && list[end].Anchor == steps.Previous {
			end++
		}
		if list[0].Anchor == steps.Opening {
			t.sleep(time.Until(opened.Add(list[0].Offset)))
		}
		if err := t.playTogether(list[:end]); err != nil {
			return err
		}
		if list = list[end:]; len(list) > 0 && list[0].Anchor == steps.Opening {
			continue
		}
		if err := t.awaitHandled(); err != nil {
			return err
		}
		t.sleep(steps.Pause)
	}
	return nil
}

// An aim is where a step points and, for a drag, where it ends.
type aim struct{ from, to steps.Point }

// playTogether finds every target first, while the page can still answer.
func (t *tab) playTogether(list []steps.Step) (err error) {
	aims := make([]aim, len(list))
	for i, step := range list {
		if aims[i], err = t.aim(step); err != nil {
			return stepError(step, err)
		}
	}
	var began time.Time
	for i, step := range list {
		if i > 0 {
			t.sleep(time.Until(began.Add(step.Offset)))
		}
		began = time.Now()
		if err := t.perform(step, aims[i]); err != nil {
			return stepError(step, err)
		}
	}
	return nil
}

func (t *tab) aim(step steps.Step) (at aim, err error) {
	if step.Verb != steps.Click && step.Verb != steps.Hover && step.Verb != steps.Drag {
		return at, nil
	}
	at.from, err = await[steps.Point](t, step, "locate", step.Target, step.Within)
	at.to = steps.Point{X: at.from.X + step.Distance.X, Y: at.from.Y + step.Distance.Y}
	if err == nil && step.Drop != nil {
		at.to, err = await[steps.Point](t, step, "locate", step.Drop)
	}
	return at, err
}

// await asks the probe until its answer is neither null nor false.
func await[T comparable](t *tab, step steps.Step, function string, args ...any) (result T, err error) {
	deadline := time.Now().Add(cmp.Or(step.Timeout, steps.DefaultTimeout))
	for t.ctx.Err() == nil {
		// A question fails while the page navigates, so that too is worth another try.
		answer, err := ask[*T](t, function, args...)
		if err == nil && answer != nil && any(*answer) != false {
			return *answer, nil
		}
		if time.Now().After(deadline) {
			return result, cmp.Or(err, errNoMatch)
		}
		t.sleep(retryInterval)
	}
	return result, t.ctx.Err()
}

func (t *tab) perform(step steps.Step, at aim) (err error) {
	switch step.Verb {
	case steps.Hover:
		t.move(at.from)
	case steps.Click:
		t.click(step, at.from)
	case steps.Drag:
		t.drag(at)
	case steps.Type:
		t.typeText(step.Text)
	case steps.Press:
		t.press(step.Input.Key, step.Input.Modifiers)
	case steps.Scroll:
		t.sendAtPointer(tasksources.InputEvent{Kind: tasksources.Wheel, DeltaX: step.Distance.X, DeltaY: step.Distance.Y})
	case steps.Raw:
		t.send(step.Input)
	case steps.Wait:
		t.sleep(step.Length)
	case steps.Resize:
		err = t.resize(step.Size)
	case steps.Expect:
		_, err = await[bool](t, step, "expect", step.Target, step.Condition)
	case steps.Evaluate:
		_, err = await[bool](t, step, "evaluate", step.Text)
	case steps.ScrollTo:
		_, err = await[bool](t, step, "scrollTo", step.Target, step.Distance)
	case steps.Fill:
		var rest string
		rest, err = await[string](t, step, "fill", step.Target, step.Text)
		t.typeText(rest)
	case steps.Navigate:
		var url string
		if url, err = network.Resolve(step.Text, t.url); err == nil {
			err = chromedp.Do(t.ctx, chromedp.Navigate(url))
		}
	case steps.Unsupported:
	default:
		err = fmt.Errorf("cannot play %q in Chromium", step.Verb)
	}
	return err
}

func (t *tab) move(to steps.Point) {
	t.pointer = to
	t.sendAtPointer(tasksources.InputEvent{Kind: tasksources.MouseMove})
}

func (t *tab) click(step steps.Step, at steps.Point) {
	t.move(at)
	event := step.Input
	for event.Clicks = 1; event.Clicks <= max(step.Input.Clicks, 1); event.Clicks++ {
		event.Kind = tasksources.MouseDown
		t.sendAtPointer(event)
		t.sleep(step.Length)
		event.Kind = tasksources.MouseUp
		t.sendAtPointer(event)
	}
}

func (t *tab) drag(path aim) {
	t.move(path.from)
	t.sendAtPointer(tasksources.InputEvent{Kind: tasksources.MouseDown, Clicks: 1})
	for nth := range dragMoves {
		t.sleep(dragInterval)
		share := float64(nth+1) / dragMoves
		t.move(steps.Point{X: path.from.X + (path.to.X-path.from.X)*share, Y: path.from.Y + (path.to.Y-path.from.Y)*share})
	}
	t.sleep(dragInterval)
	t.sendAtPointer(tasksources.InputEvent{Kind: tasksources.MouseUp, Clicks: 1})
}

func (t *tab) typeText(text string) {
	for i, character := range text {
		if i > 0 {
			t.sleep(keyInterval)
		}
		if character == '\n' {
			t.press("Enter", 0)
		} else {
			t.press(string(character), 0)
		}
	}
}

func (t *tab) press(key string, modifiers tasksources.Modifiers) {
	t.send(tasksources.InputEvent{Kind: tasksources.KeyDown, Key: key, Modifiers: modifiers})
	t.send(tasksources.InputEvent{Kind: tasksources.KeyUp, Key: key, Modifiers: modifiers})
}
