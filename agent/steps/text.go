package steps

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"miniagent/dom"
	"miniagent/tasksources"
)

// Bounds that keep arithmetic on a step's figures from overflowing.
const (
	maxLength   = 1000 * time.Hour
	maxDistance = 1 << 25
	// MaxViewport is the greatest width or height of a viewport.
	MaxViewport = 16384
)

func parseText(name, text string) (Script, error) {
	var script Script
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		step, err := ParseStep(name+":"+strconv.Itoa(i+1), line)
		if err != nil {
			return Script{}, err
		}
		script.Steps = append(script.Steps, step)
	}
	return script, nil
}

// ParseStep reads one step of the text format. The place is for messages.
func ParseStep(place, line string) (Step, error) {
	step := Step{Place: place, Spelling: strings.ToValidUTF8(strings.TrimSpace(line), "\ufffd")}
	rest, err := step.parseTiming(step.Spelling)
	if err == nil {
		err = step.parseAction(cutWord(rest))
	}
	if err != nil {
		return Step{}, &Error{place, step.Spelling, err}
	}
	return step, nil
}

func cutWord(text string) (word, rest string) {
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

func (s *Step) parseTiming(line string) (rest string, err error) {
	switch {
	case strings.HasPrefix(line, "+"):
		s.Anchor = Previous
	case strings.HasPrefix(line, "@"):
		s.Anchor = Opening
	default:
		return line, nil
	}
	length, rest := cutWord(strings.TrimSpace(line[1:]))
	if unit, after := cutWord(rest); strings.EqualFold(unit, "ms") || strings.EqualFold(unit, "s") {
		length, rest = length+unit, after
	}
	s.Offset, err = ParseLength(length)
	return rest, err
}

func (s *Step) parseAction(word, argument string) (err error) {
	verb := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(word))
	if next, rest := cutWord(argument); (verb == "double" || verb == "right") && strings.EqualFold(next, "click") {
		verb, argument = verb+"click", rest
	}
	s.Verb = Verb(verb)
	switch verb {
	case "click":
		return s.parseClick(argument, tasksources.LeftButton, 1)
	case "dblclick", "doubleclick":
		return s.parseClick(argument, tasksources.LeftButton, 2)
	case "rightclick":
		return s.parseClick(argument, tasksources.RightButton, 1)
	case "hover", "expect":
		s.Target, err = parseTarget(argument)
	case "drag":
		err = s.parseDrag(argument)
	case "type":
		if s.Text = argument; argument == "" {
			err = errors.New("needs the text to type")
		}
	case "press":
		s.Input.Key, s.Input.Modifiers, err = parseChord(argument)
	case "scroll":
		s.Distance, err = parseScroll(argument)
	case "wait":
		s.Length, err = ParseLength(argument)
	case "resize":
		s.Size, err = ParseSize(argument)
	case "hide", "show":
		if argument != "" {
			err = errors.New("takes no argument: it is about the whole tab")
		}
	case "":
		err = errors.New("the step is missing")
	default:
		kind, ok := rawKind(verb)
		if !ok {
			return fmt.Errorf("unknown step %q; the steps are click, dblclick, rightclick, hover, drag, type, press, "+
				"scroll, wait, expect, hide, show and resize", word)
		}
		s.Verb = Raw
		s.Input, err = parseRaw(kind, argument)
	}
	return err
}

func (s *Step) parseClick(argument string, button, clicks int) (err error) {
	s.Verb, s.Input.Button, s.Input.Clicks = Click, button, clicks
	s.Target, err = parseTarget(argument)
	return err
}

func (s *Step) parseDrag(argument string) (err error) {
	if at := strings.LastIndex(dom.LowerASCII(argument), " by "); at >= 0 {
		if distance, err := parsePoint(argument[at+len(" by "):]); err == nil {
			s.Distance = distance
			s.Target, err = parseTarget(argument[:at])
			return err
		}
	}
	from, to := cutWord(argument)
	if at := strings.Index(dom.LowerASCII(argument), " to "); at >= 0 {
		from, to = argument[:at], argument[at+len(" to "):]
	} else if s.Distance, err = parsePoint(to); err == nil {
		s.Target, err = parseTarget(from)
		return err
	} else if len(strings.Fields(argument)) != 2 {
		return errors.New(`write "drag SELECTOR to SELECTOR" or "drag SELECTOR by X,Y"`)
	}
	if s.Target, err = parseTarget(from); err == nil {
		s.Drop, err = parseTarget(to)
	}
	return err
}

func parseScroll(argument string) (Point, error) {
	if y, err := parsePixels(argument); err == nil {
		return Point{Y: y}, nil
	}
	if distance, err := parsePoint(argument); err == nil {
		return distance, nil
	}
	return Point{}, errors.New("needs a distance in pixels, such as 300, -300 or X,Y")
}

// ParseLength reads a length of time, which must have a unit.
func ParseLength(text string) (time.Duration, error) {
	length, err := time.ParseDuration(strings.ToLower(strings.Join(strings.Fields(text), "")))
	if err != nil || length < 0 || length > maxLength {
		return 0, fmt.Errorf("%q is not a length of time such as 300ms or 2s", text)
	}
	return length, nil
}

// ParseSize reads WIDTHxHEIGHT.
func ParseSize(text string) (Size, error) {
	sides := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("xX×,", r) || unicode.IsSpace(r) })
	if len(sides) == 2 {
		width, errWidth := strconv.Atoi(sides[0])
		height, errHeight := strconv.Atoi(sides[1])
		if errWidth == nil && errHeight == nil {
			size := Size{width, height}
			return size, size.Check()
		}
	}
	return Size{}, fmt.Errorf("%q is not a size such as 800x600", text)
}

// Check refuses a size that no viewport can have.
func (s Size) Check() error {
	if min(s.Width, s.Height) < 1 || max(s.Width, s.Height) > MaxViewport {
		return fmt.Errorf("the size %s is out of range: each side is from 1 to %d", s, MaxViewport)
	}
	return nil
}

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

func parsePixels(text string) (float64, error) {
	text = strings.TrimSpace(strings.TrimSuffix(strings.ToLower(text), "px"))
	pixels, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(pixels) || math.Abs(pixels) > maxDistance {
		return 0, fmt.Errorf("%q is not a number of pixels", text)
	}
	return pixels, nil
}

func parsePoint(text string) (Point, error) {
	if parts := strings.Fields(strings.Replace(text, ",", " ", 1)); len(parts) == 2 {
		x, errX := parsePixels(parts[0])
		y, errY := parsePixels(parts[1])
		if errX == nil && errY == nil {
			return Point{x, y}, nil
		}
	}
	return Point{}, fmt.Errorf("%q is not a pair of pixel counts such as 120,40", text)
}

func (p Point) String() string { return decimal(p.X) + "," + decimal(p.Y) }

func decimal(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
