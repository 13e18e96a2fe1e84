package page

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"miniagent/tasksources"
)

// A physicalKey is a key of a US keyboard.
type physicalKey struct {
	values   string // its KeyboardEvent.key; for a symbol key, plain and shifted
	code     string
	keyCode  int
	location int
}

var namedKeys = [...]physicalKey{
	{"Backspace", "Backspace", 8, 0}, {"Tab", "Tab", 9, 0}, {"Enter", "Enter", 13, 0},
	{"Shift", "ShiftLeft", 16, 1}, {"Control", "ControlLeft", 17, 1}, {"Alt", "AltLeft", 18, 1}, {"Meta", "MetaLeft", 91, 1},
	{"Pause", "Pause", 19, 0}, {"CapsLock", "CapsLock", 20, 0}, {"Escape", "Escape", 27, 0},
	{"PageUp", "PageUp", 33, 0}, {"PageDown", "PageDown", 34, 0}, {"End", "End", 35, 0}, {"Home", "Home", 36, 0},
	{"ArrowLeft", "ArrowLeft", 37, 0}, {"ArrowUp", "ArrowUp", 38, 0}, {"ArrowRight", "ArrowRight", 39, 0}, {"ArrowDown", "ArrowDown", 40, 0},
	{"Insert", "Insert", 45, 0}, {"Delete", "Delete", 46, 0}, {"ContextMenu", "ContextMenu", 93, 0},
}

var symbolKeys = [...]physicalKey{
	{" ", "Space", 32, 0},
	{"0)", "Digit0", 48, 0}, {"1!", "Digit1", 49, 0}, {"2@", "Digit2", 50, 0}, {"3#", "Digit3", 51, 0}, {"4$", "Digit4", 52, 0},
	{"5%", "Digit5", 53, 0}, {"6^", "Digit6", 54, 0}, {"7&", "Digit7", 55, 0}, {"8*", "Digit8", 56, 0}, {"9(", "Digit9", 57, 0},
	{";:", "Semicolon", 186, 0}, {"=+", "Equal", 187, 0}, {",<", "Comma", 188, 0}, {"-_", "Minus", 189, 0},
	{".>", "Period", 190, 0}, {"/?", "Slash", 191, 0}, {"`~", "Backquote", 192, 0}, {"[{", "BracketLeft", 219, 0},
	{`\|`, "Backslash", 220, 0}, {"]}", "BracketRight", 221, 0}, {`'"`, "Quote", 222, 0},
}

// findKey gives the key that produces a KeyboardEvent.key value, or the zero
// key for a character that a US keyboard lacks.
func findKey(value string) physicalKey {
	if len(value) == 1 {
		if upper := unicode.ToUpper(rune(value[0])); 'A' <= upper && upper <= 'Z' {
			return physicalKey{value, "Key" + string(upper), int(upper), 0}
		}
		for _, key := range symbolKeys {
			if strings.Contains(key.values, value) {
				return key
			}
		}
	}
	for _, key := range namedKeys {
		if key.values == value {
			return key
		}
	}
	if number, err := strconv.Atoi(strings.TrimPrefix(value, "F")); err == nil && value[0] == 'F' && 1 <= number && number <= 24 {
		return physicalKey{value, value, 111 + number, 0}
	}
	return physicalKey{}
}

// typedCharacter is the character of a key's keypress event, or 0 if it has none.
func typedCharacter(input tasksources.InputEvent) rune {
	if input.Key == "Enter" {
		return '\r'
	}
	character, size := utf8.DecodeRuneInString(input.Key)
	if size == 0 || size != len(input.Key) || input.Modifiers&(tasksources.Control|tasksources.Alt|tasksources.Meta) != 0 {
		return 0
	}
	return character
}
