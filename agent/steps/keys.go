package steps

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"miniagent/tasksources"
)

// modifierKeys are in the order in which a chord presses them.
var modifierKeys = []struct {
	key string
	bit tasksources.Modifiers
}{{"Control", tasksources.Control}, {"Alt", tasksources.Alt}, {"Meta", tasksources.Meta}, {"Shift", tasksources.Shift}}

var namedKeys = []string{
	"Enter", "Tab", "Backspace", "Delete", "Escape", "Insert", "Home", "End", "PageUp", "PageDown",
	"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Control", "Alt", "AltGraph", "Meta", "Shift",
	"CapsLock", "NumLock", "ScrollLock", "ContextMenu", "Pause", "PrintScreen", "Clear", "Dead", "Process", "Unidentified",
}

// parseKey gives the KeyboardEvent.key of a character or a key's name.
func parseKey(name string) (string, error) {
	if utf8.RuneCountInString(name) == 1 {
		return name, nil
	}
	lower := strings.ToLower(name)
	switch lower {
	case "":
		return "", errors.New("needs a key, such as a, Enter or Control+a")
	case "space":
		return " ", nil
	case "ctrl":
		return "Control", nil
	case "cmd", "command":
		return "Meta", nil
	case "option":
		return "Alt", nil
	case "esc":
		return "Escape", nil
	case "return":
		return "Enter", nil
	case "del":
		return "Delete", nil
	case "left", "right", "up", "down":
		lower = "arrow" + lower
	}
	for _, key := range namedKeys {
		if strings.EqualFold(key, lower) {
			return key, nil
		}
	}
	if n, err := strconv.Atoi(lower[1:]); err == nil && lower[0] == 'f' && n >= 1 && n <= 24 {
		return "F" + strconv.Itoa(n), nil
	}
	return "", fmt.Errorf("unknown key %q; use one character or a KeyboardEvent.key name such as Enter, or \"type\" for text", name)
}

// parseChord reads a key with the modifiers before it, as in Control+Shift+k.
func parseChord(chord string) (key string, held tasksources.Modifiers, err error) {
	// The last character is never a separator, which lets the key be "+".
	if at := strings.LastIndex(chord[:max(len(chord)-1, 0)], "+"); at >= 0 {
		if held, err = parseModifiers(chord[:at]); err != nil {
			return "", 0, err
		}
		chord = strings.TrimSpace(chord[at+1:])
	}
	if key, err = parseKey(chord); err != nil {
		return "", 0, err
	}
	// In a chord, a letter names its key cap: Shift alone decides the case.
	if len(key) == 1 && held&tasksources.Shift != 0 {
		key = strings.ToUpper(key)
	} else if len(key) == 1 && held != 0 {
		key = strings.ToLower(key)
	}
	return key, held, nil
}

func parseModifiers(text string) (tasksources.Modifiers, error) {
	var held tasksources.Modifiers
	for name := range strings.SplitSeq(text, "+") {
		key, _ := parseKey(strings.TrimSpace(name)) // an unknown key is no modifier
		if modifierOf(key) == 0 {
			return 0, fmt.Errorf("%q is not Control, Alt, Meta or Shift", name)
		}
		held |= modifierOf(key)
	}
	return held, nil
}

func modifierOf(key string) tasksources.Modifiers {
	for _, modifier := range modifierKeys {
		if modifier.key == key {
			return modifier.bit
		}
	}
	return 0
}

func heldKeys(held tasksources.Modifiers) []string {
	var keys []string
	for _, modifier := range modifierKeys {
		if held&modifier.bit != 0 {
			keys = append(keys, modifier.key)
		}
	}
	return keys
}
