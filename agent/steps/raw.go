package steps

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"miniagent/tasksources"
)

var rawVerbs = [...]string{
	tasksources.MouseMove:  "move",
	tasksources.MouseDown:  "down",
	tasksources.MouseUp:    "up",
	tasksources.Wheel:      "wheel",
	tasksources.KeyDown:    "keydown",
	tasksources.KeyUp:      "keyup",
	tasksources.InsertText: "insert",
}

var buttonNames = [...]string{tasksources.LeftButton: "left", tasksources.MiddleButton: "middle", tasksources.RightButton: "right"}

func rawKind(verb string) (tasksources.InputKind, bool) {
	kind := slices.Index(rawVerbs[:], verb)
	return tasksources.InputKind(kind), kind >= 0
}

func isKey(kind tasksources.InputKind) bool {
	return kind == tasksources.KeyDown || kind == tasksources.KeyUp
}

func isButton(kind tasksources.InputKind) bool {
	return kind == tasksources.MouseDown || kind == tasksources.MouseUp
}

// parseRaw reads a position, a key or a quoted text, and then options.
func parseRaw(kind tasksources.InputKind, argument string) (tasksources.InputEvent, error) {
	event := tasksources.InputEvent{Kind: kind}
	subject, options, err := cutSubject(argument)
	switch {
	case err != nil:
	case kind == tasksources.InsertText:
		event.Text = subject
	case isKey(kind) && strings.HasPrefix(argument, `"`) && subject != "":
		event.Key = subject
	case isKey(kind):
		event.Key, err = parseKey(subject)
	default:
		var at Point
		at, err = parsePoint(subject)
		event.X, event.Y = at.X, at.Y
	}
	if isButton(kind) {
		event.Clicks = 1
	}
	for option := range strings.FieldsSeq(options) {
		if err == nil {
			err = parseOption(&event, option)
		}
	}
	return event, err
}

func cutSubject(argument string) (subject, rest string, err error) {
	if !strings.HasPrefix(argument, `"`) {
		subject, rest = cutWord(argument)
		return subject, rest, nil
	}
	quoted, err := strconv.QuotedPrefix(argument)
	if err != nil {
		return "", "", errors.New("the quoted text is not closed, or has a bad escape")
	}
	subject, err = strconv.Unquote(quoted)
	return subject, argument[len(quoted):], err
}

func parseOption(event *tasksources.InputEvent, option string) (err error) {
	name, value, _ := strings.Cut(option, "=")
	switch strings.ToLower(name) {
	case "with":
		event.Modifiers, err = parseModifiers(value)
	case "by":
		var delta Point
		delta, err = parsePoint(value)
		event.DeltaX, event.DeltaY = delta.X, delta.Y
	case "button":
		if event.Button = slices.Index(buttonNames[:], strings.ToLower(value)); event.Button < 0 {
			err = fmt.Errorf("the button %q is not left, middle or right", value)
		}
	case "clicks":
		if event.Clicks, err = strconv.Atoi(value); err != nil || event.Clicks < 0 {
			err = fmt.Errorf("%q is not a count of clicks", value)
		}
	case "code":
		event.Code = value
	case "repeat":
		event.Repeat = true
	default:
		err = fmt.Errorf("unknown option %q; the options are with, by, button, clicks, code and repeat", name)
	}
	return err
}

// InputAt is the step that repeats raw input at its own page time.
func InputAt(event tasksources.InputEvent) Step {
	at := event.Time
	event.Time = 0
	return Step{Verb: Raw, Anchor: Opening, Offset: at, Input: event, Spelling: spellTime(at) + spellInput(event)}
}

// VisibilityAt is the step that hides or shows the tab at a page time.
func VisibilityAt(at time.Duration, hidden bool) Step {
	verb := Show
	if hidden {
		verb = Hide
	}
	return Step{Verb: verb, Anchor: Opening, Offset: at, Spelling: spellTime(at) + string(verb)}
}

// ResizeAt is the step that resizes the viewport at a page time.
func ResizeAt(at time.Duration, size Size) Step {
	return Step{Verb: Resize, Anchor: Opening, Offset: at, Size: size, Spelling: spellTime(at) + "resize " + size.String()}
}

// Format writes steps in the text format. It takes those that were read from
// text, or made by InputAt, VisibilityAt and ResizeAt.
func Format(steps []Step) string {
	var text strings.Builder
	for _, step := range steps {
		text.WriteString(step.Spelling + "\n")
	}
	return text.String()
}

func spellTime(at time.Duration) string {
	fraction := strings.TrimRight(fmt.Sprintf(".%06d", at%time.Millisecond), "0")
	return fmt.Sprintf("@%d%sms ", at/time.Millisecond, strings.TrimSuffix(fraction, "."))
}

func spellInput(event tasksources.InputEvent) string {
	words := []string{rawVerbs[event.Kind], Point{event.X, event.Y}.String()}
	if event.Kind == tasksources.InsertText {
		words[1] = strconv.Quote(event.Text)
	} else if isKey(event.Kind) {
		words[1] = spellKey(event.Key)
	}
	add := func(wanted bool, option string) {
		if wanted {
			words = append(words, option)
		}
	}
	add(event.Kind == tasksources.Wheel, "by="+Point{event.DeltaX, event.DeltaY}.String())
	if event.Button > tasksources.LeftButton && event.Button < len(buttonNames) {
		words = append(words, "button="+buttonNames[event.Button])
	}
	add(isButton(event.Kind) && event.Clicks != 1, "clicks="+strconv.Itoa(event.Clicks))
	add(event.Code != "", "code="+event.Code)
	add(event.Repeat, "repeat")
	add(event.Modifiers != 0, "with="+strings.Join(heldKeys(event.Modifiers), "+"))
	return strings.Join(words, " ")
}

func spellKey(key string) string {
	odd := func(r rune) bool { return r == '"' || unicode.IsSpace(r) || !unicode.IsPrint(r) }
	if parsed, err := parseKey(key); err != nil || parsed != key || strings.ContainsFunc(key, odd) {
		return strconv.Quote(key)
	}
	return key
}
