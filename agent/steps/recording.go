package steps

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"time"

	"miniagent/tasksources"
)

// A recording is a user flow as Chrome DevTools' Recorder exports it.
//
// https://github.com/puppeteer/replay/blob/main/src/Schema.ts
type recording struct {
	Timeout float64
	Steps   []recordedStep
}

type recordedStep struct {
	Type      string
	Timeout   float64
	Target    string
	Frame     []int
	Selectors []selectorChain

	URL, Value, Key, Button, Name, Expression string
	Width, Height                             int
	OffsetX, OffsetY                          *float64
	X, Y, Duration                            float64

	Operator   string
	Count      *int
	Visible    *bool
	Attributes map[string]string
	Properties map[string]json.RawMessage
}

// A selectorChain is written as a list, or as a string if it has one part.
type selectorChain []string

func (c *selectorChain) UnmarshalJSON(data []byte) error {
	var single string
	if json.Unmarshal(data, &single) == nil {
		*c = selectorChain{single}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(c))
}

// A translator holds what earlier steps of a recording mean for later ones.
type translator struct {
	script Script
	opened bool
	home   *url.URL // the recording's first page, for which the page under test stands in
	held   tasksources.Modifiers
}

func parseRecording(name, text string) (Script, error) {
	var flow recording
	if err := json.Unmarshal([]byte(text), &flow); err != nil {
		return Script{}, describeJSONError(name, text, err)
	}
	if flow.Steps == nil {
		return Script{}, fmt.Errorf(`%s: not a Recorder file: it has no "steps" list`, name)
	}
	var t translator
	for i, recorded := range flow.Steps {
		step := Step{
			Place:    fmt.Sprintf("%s: step %d", name, i+1),
			Spelling: recorded.spelling(),
			Timeout:  milliseconds(cmp.Or(recorded.Timeout, flow.Timeout)),
		}
		if err := t.translate(&recorded, &step); err != nil {
			return Script{}, &Error{step.Place, step.Spelling, err}
		}
		if step.Verb != "" {
			t.script.Steps = append(t.script.Steps, step)
		}
	}
	return t.script, nil
}

func describeJSONError(name, text string, err error) error {
	offset := len(text)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset)
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = int(mismatch.Offset)
		err = fmt.Errorf("%s cannot be a JSON %s", cmp.Or(strings.ToLower(mismatch.Field), "the whole file"), mismatch.Value)
	}
	line := 1 + strings.Count(text[:min(offset, len(text))], "\n")
	return fmt.Errorf("%s:%d: not a Recorder file: %w", name, line, err)
}

func milliseconds(ms float64) time.Duration {
	return time.Duration(min(max(ms*float64(time.Millisecond), 0), float64(maxLength)))
}

func (r *recordedStep) spelling() string {
	subject := r.URL + r.Key + r.Name + r.Expression
	if len(r.Selectors) > 0 {
		subject = strings.Join(r.Selectors[0], " >>> ")
	}
	return strings.TrimSpace(r.Type + " " + subject)
}

// translate fills in step, and leaves it without a verb if it needs no playing.
func (t *translator) translate(r *recordedStep, step *Step) (err error) {
	if len(r.Frame) > 0 || r.Target != "" && r.Target != "main" {
		return errors.New("steps in a frame or in another tab are not supported")
	}
	if math.Abs(r.X) > maxDistance || math.Abs(r.Y) > maxDistance {
		return errors.New("the position is out of range")
	}
	switch r.Type {
	case "click", "doubleClick":
		err = t.click(r, step)
	case "hover":
		step.Verb = Hover
	case "change":
		step.Verb, step.Text = Fill, r.Value
	case "waitForElement":
		step.Verb = Expect
		step.Condition, err = r.condition()
	case "scroll":
		step.Verb, step.Distance = ScrollTo, Point{r.X, r.Y}
		if len(r.Selectors) == 0 {
			return nil
		}
	default:
		return t.translateUntargeted(r, step)
	}
	if err == nil {
		step.Target, err = recordedTarget(r.Selectors)
	}
	return err
}

func (t *translator) translateUntargeted(r *recordedStep, step *Step) error {
	switch r.Type {
	case "setViewport":
		size := Size{r.Width, r.Height}
		if len(t.script.Steps) == 0 {
			t.script.Viewport = size
		} else {
			step.Verb, step.Size = Resize, size
		}
		return size.Check()
	case "navigate":
		return t.navigate(r.URL, step)
	case "keyDown", "keyUp":
		return t.key(r, step)
	case "waitForExpression":
		step.Verb, step.Text = Evaluate, r.Expression
	case "emulateNetworkConditions":
		step.Verb, step.Text = Unsupported, "Recorder step emulateNetworkConditions (use --network)"
	case "customStep":
		step.Verb, step.Text = Unsupported, "Recorder custom step "+r.Name
	case "close":
	default:
		return fmt.Errorf("unknown step type %q", r.Type)
	}
	return nil
}

func (t *translator) click(r *recordedStep, step *Step) error {
	step.Verb, step.Length = Click, milliseconds(r.Duration)
	step.Input.Clicks, step.Input.Modifiers = 1, t.held
	if r.Type == "doubleClick" {
		step.Input.Clicks = 2
	}
	if r.OffsetX != nil && r.OffsetY != nil {
		step.Within = &Point{*r.OffsetX, *r.OffsetY}
	}
	step.Input.Button = slices.Index([]string{"primary", "auxiliary", "secondary"}, cmp.Or(r.Button, "primary"))
	if step.Input.Button < 0 {
		return fmt.Errorf("the %q button is not supported", r.Button)
	}
	return nil
}

func (t *translator) key(r *recordedStep, step *Step) error {
	key, err := parseKey(r.Key)
	if r.Type == "keyDown" {
		step.Input.Kind = tasksources.KeyDown
		t.held |= modifierOf(key)
	} else {
		// A person lets go of a key whether or not the page has dealt with it.
		step.Input.Kind, step.Anchor, step.Offset = tasksources.KeyUp, Previous, keyInterval/2
		t.held &^= modifierOf(key)
		if last := len(t.script.Steps) - 1; last < 0 || t.script.Steps[last].Verb != Raw {
			step.Anchor, step.Offset = Settled, 0
		}
	}
	step.Verb, step.Input.Key, step.Input.Modifiers = Raw, key, t.held
	return err
}

// navigate drops the opening navigation, since the page under test replaces it.
// A later one within the recorded site is made relative to that first page.
func (t *translator) navigate(address string, step *Step) error {
	to, err := url.Parse(address)
	if err != nil || !to.IsAbs() {
		return fmt.Errorf("%q is not an absolute URL", address)
	}
	acted := slices.ContainsFunc(t.script.Steps, func(s Step) bool { return s.Verb != Unsupported })
	if !t.opened && !acted {
		t.opened, t.home = true, to
		return nil
	}
	step.Verb, step.Text = Navigate, address
	if t.home == nil || to.Scheme != t.home.Scheme || to.Host != t.home.Host {
		return nil
	}
	relative := url.URL{RawQuery: to.RawQuery, Fragment: to.Fragment}
	if to.Path != t.home.Path {
		relative.Path = to.Path
		if inside, ok := strings.CutPrefix(to.Path, t.home.Path[:strings.LastIndex(t.home.Path, "/")+1]); ok {
			relative.Path = "./" + inside
		}
	}
	step.Text = relative.String()
	return nil
}

func (r *recordedStep) condition() (Condition, error) {
	c := Condition{
		Operator: cmp.Or(r.Operator, ">="), Count: 1, Negated: r.Visible != nil && !*r.Visible,
		Attributes: r.Attributes, Properties: map[string]string{},
	}
	if r.Count != nil {
		c.Count = *r.Count
	}
	if !slices.Contains([]string{">=", "==", "<="}, c.Operator) {
		return c, fmt.Errorf("the operator %q is not >=, == or <=", c.Operator)
	}
	for name, value := range r.Properties {
		if !slices.Contains(knownProperties, name) {
			return c, fmt.Errorf("only these properties can be waited for: %s", strings.Join(knownProperties, ", "))
		}
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		c.Properties[name] = text
	}
	return c, nil
}

// recordedTarget keeps the alternatives that can be read. One is enough.
func recordedTarget(chains []selectorChain) (Target, error) {
	var target Target
	err := errors.New("has no selectors")
	for _, chain := range chains {
		if err = checkChain(chain); err == nil {
			target = append(target, chain)
		}
	}
	if target == nil {
		return nil, err
	}
	return target, nil
}
